//! Renders sound without holding up a frame: on threads, or in a browser, which has none to give, for a few milliseconds
//! between frames.

use std::task::Poll;

pub use self::system::*;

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
    pub fn spawn_thread(work: impl FnOnce() + Send + 'static) {
        if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(work) {
            tracing::warn!("cannot start a thread for sound: {error}");
        }
    }

    pub fn spawn(job: impl Future<Output = ()> + Send + 'static) {
        spawn_thread(|| pollster::block_on(job));
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use std::{
        cell::RefCell,
        collections::VecDeque,
        pin::Pin,
        task::{Context, Waker},
        time::Duration,
    };

    const BUDGET: Duration = Duration::from_millis(4);

    thread_local!(static JOBS: RefCell<VecDeque<Pin<Box<dyn Future<Output = ()>>>>> = RefCell::default());

    pub fn spawn(job: impl Future<Output = ()> + 'static) {
        JOBS.with_borrow_mut(|jobs| jobs.push_front(Box::pin(job)));
    }

    /// The newest job goes first, since that is usually a short effect which is wanted now.
    pub fn advance() {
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
