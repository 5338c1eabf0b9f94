//! `./dev fuzz READER` runs this under libFuzzer.
#![no_main]

mod readers;

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("run this through ./dev fuzz"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    readers::read(&READER, input);
});
