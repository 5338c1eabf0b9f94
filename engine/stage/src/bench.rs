//! The sprite benchmark.

use std::time::Instant;

use trellis_core::Session;

use crate::Stage;

const FRAMES: usize = 41;

/// Draws a session's frames off screen, and returns the median milliseconds until a frame has been handed to the GPU,
/// and until the GPU has finished it. Both include the frame's Lua.
pub fn bench_sprites(session: &mut Session, stage: &Stage) -> Result<(f64, f64), String> {
    let (mut submit_ms, mut frame_ms) = (Vec::new(), Vec::new());
    for _ in 0..FRAMES {
        let started = Instant::now();
        stage.begin_frame(0.0);
        session.frame(0.0);
        if let Some(fault) = session.fault() {
            return Err(fault.to_string());
        }
        stage.submit(|target| {
            submit_ms.push(started.elapsed().as_secs_f64() * 1000.0);
            target.gpu().wait()
        })?;
        frame_ms.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    Ok((median(submit_ms), median(frame_ms)))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
