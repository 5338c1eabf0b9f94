//! The instruction set and the threads that bulk work may use.

use fearless_simd::Level;

use crate::platform::share_out;

pub(super) const ROWS_TO_A_JOB: usize = 1024;
/// Below this many bodies, waking other threads costs more than sharing a search saves.
const SEARCH_SHARED_FROM: usize = 4096;
/// A plain walk over the rows gains only once they are this many times more, and outgrow the caches.
const WALK_FACTOR: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Hardware {
    pub level: Level,
    pub shared_from: usize,
}

impl Default for Hardware {
    fn default() -> Self {
        Self { level: Level::new(), shared_from: SEARCH_SHARED_FROM }
    }
}

impl Hardware {
    /// Does jobs that search around each of so many bodies, in any order.
    pub fn search<T>(self, bodies: usize, jobs: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        if bodies < self.shared_from {
            return jobs.for_each(work);
        }
        share_out(jobs, work);
    }

    /// Does jobs that only read or write each of so many bodies, in any order.
    pub fn walk<T>(self, bodies: usize, jobs: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        self.search(bodies / WALK_FACTOR, jobs, work);
    }
}
