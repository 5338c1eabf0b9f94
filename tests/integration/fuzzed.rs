//! Replays the fuzzer's starting inputs, and all that it has found.

#[path = "../../fuzz/src/readers.rs"]
pub mod readers;

use crate::support::repository;

#[test]
fn sound_inputs_are_accepted_and_found_ones_refused_in_peace() {
    for reader in ["content", "archive", "save", "replay"] {
        let inputs: Vec<_> = repository().join("fuzz/corpus").join(reader).read_dir().unwrap().flatten().collect();
        assert!(!inputs.is_empty());
        for input in inputs {
            let is_sound = input.file_name().to_string_lossy().starts_with("sound-");
            assert_eq!(readers::read(reader, &std::fs::read(input.path()).unwrap()), is_sound, "{input:?}");
        }
    }
}
