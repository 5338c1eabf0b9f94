//! Time, and the one source of chance that no seed decides.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub(crate) use web_time::Instant;
use web_time::{SystemTime, UNIX_EPOCH};

/// A thread's CPU time where the system tells it, so that a busy machine does not count against a script. Elsewhere it
/// is the time that has passed.
pub(crate) type ThreadClock = system::Clock;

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

#[cfg(windows)]
mod system {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::time::Duration;

    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{
        GetCurrentThreadId, GetThreadTimes, OpenThread, THREAD_QUERY_LIMITED_INFORMATION,
    };

    pub struct Clock(Option<OwnedHandle>);

    impl Clock {
        pub fn of_this_thread() -> Self {
            // SAFETY: the handle is new or null, and so this one's to close.
            let handle = unsafe {
                HandleOrNull::from_raw_handle(OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, GetCurrentThreadId()))
            };
            Self(handle.try_into().ok())
        }

        pub fn read(&self) -> Duration {
            let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
            if let Some(thread) = &self.0 {
                // SAFETY: it only writes the four times.
                unsafe { GetThreadTimes(thread.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user) };
            }
            let nanoseconds =
                |time: FILETIME| (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)) * 100;
            Duration::from_nanos(nanoseconds(kernel) + nanoseconds(user))
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    use super::{Duration, Instant};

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

/// A number that no other call, in this process or another, is likely to give.
pub(crate) fn unique_number() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

/// The time in UTC, as "2031-04-09 17:05".
pub(crate) fn timestamp() -> String {
    date(seconds_since_1970())
}

pub(crate) fn seconds_since_1970() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn date(seconds: u64) -> String {
    let written = humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + Duration::from_secs(seconds)).to_string();
    written[.."2000-01-01T00:00".len()].replace('T', " ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_count_leap_years() {
        assert_eq!(super::date(0), "1970-01-01 00:00");
        assert_eq!(super::date(1_709_210_096), "2024-02-29 12:34");
        assert_eq!(super::date(1_735_689_599), "2024-12-31 23:59");
    }
}
