//! Runs the speaker: on a thread, or in a browser between frames.

pub use self::system::{start, work};
use super::{
    jobs,
    speaker::{Request, Speaker},
};

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::{
        sync::mpsc::{self, RecvTimeoutError},
        time::{Duration, Instant},
    };

    use super::{Request, Speaker, jobs};

    /// How often the device is looked at.
    const WATCH: Duration = Duration::from_secs(2);

    pub fn start() -> mpsc::Sender<Request> {
        let (sender, requests) = mpsc::channel();
        let replies = sender.clone();
        jobs::spawn_thread(move || {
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
    use std::{cell::RefCell, sync::mpsc};

    use super::{Request, Speaker, jobs};

    thread_local! {
        static SPEAKER: RefCell<Option<(Speaker<kira::DefaultBackend>, mpsc::Receiver<Request>)>> = RefCell::default();
    }

    /// The browser itself moves the sound to another device.
    pub fn start() -> mpsc::Sender<Request> {
        let (sender, requests) = mpsc::channel();
        let mut speaker = Speaker::new(sender.clone());
        SPEAKER.set(speaker.look_for_device().then_some((speaker, requests)));
        sender
    }

    /// Call it once a frame.
    pub fn work() {
        SPEAKER.with_borrow_mut(|own| {
            own.iter_mut()
                .for_each(|(speaker, requests)| requests.try_iter().for_each(|request| speaker.serve(request)));
        });
        jobs::advance();
    }
}
