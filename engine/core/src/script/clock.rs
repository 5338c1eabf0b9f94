//! A thread's CPU time where the system tells it, so that a busy machine does not count against a script. Elsewhere
//! it is the time that has passed.

pub(crate) use system::Clock;

#[cfg(target_os = "linux")]
mod system {
    use std::time::Duration;

    pub struct Clock(libc::clockid_t);

    impl Clock {
        pub fn of_this_thread() -> Self {
            let mut id = libc::CLOCK_MONOTONIC;
            // SAFETY: it only writes `id`.
            unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut id) };
            Self(id)
        }

        pub fn read(&self) -> Duration {
            let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
            // SAFETY: it only writes `time`, and fails harmlessly for a thread that has ended.
            unsafe { libc::clock_gettime(self.0, &mut time) };
            Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::time::{Duration, Instant};

    pub struct Clock(Instant);

    impl Clock {
        pub fn of_this_thread() -> Self {
            Self(Instant::now())
        }

        pub fn read(&self) -> Duration {
            self.0.elapsed()
        }
    }
}
