//! Verifies replays with the core alone, which needs no system library and so builds for any processor.

use trellis_core::{Replay, verify};

fn main() -> Result<(), String> {
    for path in std::env::args_os().skip(1) {
        let verified = verify(&Replay::read(path.as_ref())?, None).map_err(|fault| fault.to_string())?;
        println!("{}", serde_json::json!(verified));
    }
    Ok(())
}
