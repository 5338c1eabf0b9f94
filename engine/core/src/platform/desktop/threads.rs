//! The ways in which the core uses other threads and stacks.

use std::sync::Mutex;
use std::time::Duration;

pub(crate) const HAS_THREADS: bool = true;

/// Does some work on a stack of so many bytes.
pub(crate) fn with_stack<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    stacker::grow(bytes, work)
}

/// Calls `work` on a thread of its own, at an interval, until it returns false.
pub(crate) fn repeat(interval: Duration, mut work: impl FnMut() -> bool + Send + 'static) {
    std::thread::spawn(move || {
        while work() {
            std::thread::sleep(interval);
        }
    });
}

/// Does each job once, on as many cores as help, in any order.
pub(crate) fn share_out<T>(jobs: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let (others, jobs) =
        (rayon_core::current_num_threads().min(jobs.len().div_ceil(2)).saturating_sub(1), Mutex::new(jobs));
    let drain = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
    // The calling thread works too, so that nothing waits while the others wake.
    rayon_core::in_place_scope(|scope| {
        (0..others).for_each(|_| scope.spawn(|_| drain()));
        drain();
    });
}
