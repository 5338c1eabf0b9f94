//! Runs the speaker and its rendering so that neither holds up a frame: on threads, or in a browser, which has none to
//! give, for a few milliseconds between frames.

use std::task::Poll;

pub use self::system::{spawn, start, work};
use super::speaker::{Request, Speaker};

/// Marks a place at which long work may be put down for a while.
pub async fn pause() {
    let mut has_paused = false;
    let once = std::future::poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    });
    once.await;
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::{
        sync::mpsc::{self, RecvTimeoutError},
        time::{Duration, Instant},
    };

    use super::{Request, Speaker};

    /// How often the device is looked at.
    const WATCH: Duration = Duration::from_secs(2);

    fn spawn_thread(work: impl FnOnce() + Send + 'static) {
        if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(work) {
            tracing::warn!("cannot start a thread for sound: {error}");
        }
    }

    pub fn spawn(job: impl Future<Output = ()> + Send + 'static) {
        spawn_thread(|| pollster::block_on(job));
    }

    pub fn start() -> mpsc::Sender<Request> {
        let (sender, requests) = mpsc::channel();
        let replies = sender.clone();
        spawn_thread(move || {
            // ALSA would print why it has no device each time that one is looked for.
            #[cfg(target_os = "linux")]
            let _quiet = alsa::Output::local_error_handler();
            let (mut speaker, mut next_look, mut had_device) =
                (Speaker::<kira::DefaultBackend>::new(replies), Instant::now(), true);
            loop {
                if Instant::now() >= next_look {
                    let has_device = speaker.look_for_device();
                    if had_device && !has_device {
                        tracing::info!("playing in silence: no sound device would open");
                    }
                    (next_look, had_device) = (Instant::now() + WATCH, has_device);
                }
                match requests.recv_timeout(WATCH) {
                    Ok(Request::Close) | Err(RecvTimeoutError::Disconnected) => return,
                    Ok(request) => speaker.serve(request),
                    Err(RecvTimeoutError::Timeout) => {}
                }
            }
        });
        sender
    }

    pub fn work() {}
}

#[cfg(target_family = "wasm")]
mod system {
    use std::{
        cell::RefCell,
        collections::VecDeque,
        pin::Pin,
        sync::mpsc,
        task::{Context, Waker},
        time::Duration,
    };

    use super::{Request, Speaker};

    const BUDGET: Duration = Duration::from_millis(4);

    thread_local! {
        static JOBS: RefCell<VecDeque<Pin<Box<dyn Future<Output = ()>>>>> = RefCell::default();
        static SPEAKER: RefCell<Option<(Speaker<kira::DefaultBackend>, mpsc::Receiver<Request>)>> = RefCell::default();
    }

    pub fn spawn(job: impl Future<Output = ()> + 'static) {
        JOBS.with_borrow_mut(|jobs| jobs.push_front(Box::pin(job)));
    }

    /// The browser itself moves the sound to another device.
    pub fn start() -> mpsc::Sender<Request> {
        let (sender, requests) = mpsc::channel();
        let mut speaker = Speaker::new(sender.clone());
        SPEAKER.set(speaker.look_for_device().then_some((speaker, requests)));
        sender
    }

    /// Call it once a frame. The newest job goes first, since that is usually a short effect which is wanted now.
    pub fn work() {
        SPEAKER.with_borrow_mut(|own| {
            own.iter_mut()
                .for_each(|(speaker, requests)| requests.try_iter().for_each(|request| speaker.serve(request)));
        });
        let (started, context) = (web_time::Instant::now(), &mut Context::from_waker(Waker::noop()));
        JOBS.with_borrow_mut(|jobs| {
            while let Some(job) = jobs.front_mut().filter(|_| started.elapsed() < BUDGET) {
                if job.as_mut().poll(context).is_ready() {
                    jobs.pop_front();
                }
            }
        });
    }
}
