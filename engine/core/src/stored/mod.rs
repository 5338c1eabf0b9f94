//! What players keep: saves, profiles, preferences and replays. All of it is read as untrusted.

mod envelope;
mod profile;
pub(crate) mod saves;
mod storage;

use std::io::{Read, Write};
use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) use envelope::{Format, backup_of, check_size};
use flate2::Compression;
pub(crate) use profile::ProfileFile;
pub(crate) use storage::{Storage, read_file, write_file};

/// The most that one stored file, or anything compressed inside one, may hold.
const MAX_BYTES: u64 = 256 << 20;

/// Content that stored state refers to: the kind, the id and the package that added it.
pub(crate) type Uses = Vec<[String; 3]>;

pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), Compression::fast());
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

pub(crate) fn inflate(bytes: &[u8]) -> Result<Vec<u8>, String> {
    read_capped(flate2::read::DeflateDecoder::new(bytes)).map_err(|error| format!("it cannot be unpacked: {error}"))
}

fn read_capped(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(std::io::Error::other("it holds over 256 MiB, which is the limit"));
    }
    Ok(bytes)
}

/// The time in UTC, as "2031-04-09 17:05".
pub(crate) fn now() -> String {
    date(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()))
}

fn date(seconds: u64) -> String {
    let (mut days, mut year) = (seconds / 86_400, 1970u64);
    let leap = |year: u64| u64::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)));
    while days >= 365 + leap(year) {
        (days, year) = (days - 365 - leap(year), year + 1);
    }
    let mut month = 1;
    for length in [31, 28 + leap(year), 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if days < length {
            break;
        }
        (days, month) = (days - length, month + 1);
    }
    format!("{year}-{month:02}-{:02} {:02}:{:02}", days + 1, seconds / 3600 % 24, seconds / 60 % 60)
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
