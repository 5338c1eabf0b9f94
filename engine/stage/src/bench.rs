//! The benchmarks of drawing.

use std::time::Duration;

use trellis_core::{Session, testing};
use web_time::Instant;

use crate::stage::{Stage, Stopwatch};

/// Draws a frame of a session off screen, and returns the time until it has been handed to the GPU, and until the GPU has
/// finished it. Both include the frame's Lua.
pub fn time_frame(session: &mut Session, stage: &Stage) -> Result<(Duration, Duration), String> {
    let (started, mut submitted) = (Instant::now(), Duration::ZERO);
    stage.begin_frame(0.0);
    session.frame(0.0);
    if let Some(fault) = session.fault() {
        return Err(fault.to_string());
    }
    stage.submit(|target| {
        submitted = started.elapsed();
        target.gpu().wait()
    })?;
    Ok((submitted, started.elapsed()))
}

impl Stage {
    /// Runs `play`, and returns for each `player.shot` in it the median milliseconds of so many further frames: their
    /// ticks, Lua and layout, without the rendering.
    pub fn time_shots<E>(&self, frames: usize, play: impl FnOnce() -> Result<(), E>) -> Result<Vec<(String, f64)>, E> {
        self.shared.stopwatch.replace(Some(Stopwatch { frames: frames.max(1), shots: Vec::new() }));
        let played = play();
        let shots = self.shared.stopwatch.take().map(|stopwatch| stopwatch.shots);
        played.map(|()| shots.unwrap_or_default())
    }

    pub(crate) fn time_shot(&self, lua: &mlua::Lua, name: &str) -> mlua::Result<()> {
        let Some(mut stopwatch) = self.shared.stopwatch.take() else { return Ok(()) };
        let times = testing::time_frames(lua, stopwatch.frames, 1.0 / 60.0, || self.begin_frame(1.0 / 60.0))?;
        stopwatch.shots.push((name.to_owned(), median(times.iter().map(|time| time.as_secs_f64() * 1000.0).collect())));
        self.shared.stopwatch.replace(Some(stopwatch));
        Ok(())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
