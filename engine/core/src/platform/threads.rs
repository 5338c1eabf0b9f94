//! The two ways in which the core uses other threads.

use std::sync::Mutex;
use std::time::Duration;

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
    let (others, jobs) = (rayon::current_num_threads().min(jobs.len().div_ceil(2)).saturating_sub(1), Mutex::new(jobs));
    let drain = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
    // The calling thread works too, so that nothing waits while the others wake.
    rayon::in_place_scope(|scope| {
        (0..others).for_each(|_| scope.spawn(|_| drain()));
        drain();
    });
}
