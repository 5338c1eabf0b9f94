//! A frame: the ticks that its time earns, then the screens.

use std::time::{Duration, Instant};

use mlua::Result;

use super::Machine;
use crate::host::Mode;
use crate::script::clock::Clock;
use crate::snapshot::Snapshot;

/// A slow frame earns no more game time than this, and its ticks stop after the budget, so lag cannot snowball.
const LONGEST_FRAME: f64 = 0.25;
const TICK_BUDGET: Duration = Duration::from_millis(120);

impl Machine {
    /// Runs the ticks that `dt` seconds earn, then the screens' frame.
    pub fn frame(&self, dt: f64) -> Result<()> {
        self.patiently(|| {
            self.pass_time(dt)?;
            self.draw(dt)?;
            if self.is_testing() { self.serve_in_place() } else { Ok(()) }
        })
    }

    /// Times frames as play would run them: with all machine code made, and without the checks that a test adds.
    /// `begin` readies each one.
    pub fn time_frames(&self, count: usize, dt: f64, begin: impl Fn()) -> Result<Vec<Duration>> {
        self.audit()?;
        self.patiently(|| self.modules().backlog.compile_all(self.lua()))?;
        let audited = self.host().audited.take();
        let clock = Clock::of_this_thread();
        let time_one = |_| {
            let started = clock.read();
            begin();
            self.frame(dt).map(|()| clock.read() - started)
        };
        let times = (0..count).map(time_one).collect();
        self.host().audited.set(audited);
        self.mark_audited().and(times)
    }

    pub(crate) fn pass_time(&self, dt: f64) -> Result<()> {
        let host = self.host();
        let dt = if host.mode == Mode::Test { dt } else { dt.min(LONGEST_FRAME) };
        let earned = dt.max(0.0) * host.speed.get() * host.time_scale.get() * f64::from(self.tick_rate());
        if earned == 0.0 || !self.is_running() {
            return Ok(());
        }
        let (mut owed, started) = (host.owed.take() + earned, Instant::now());
        // The allowance keeps sixty frames of 1/60 s from earning only fifty-nine ticks.
        while owed >= 1.0 - 1e-9 {
            let spent = if self.is_watching() { self.watch_one(owed)? } else { (self.step(1)? == 1).then_some(1.0) };
            match spent {
                Some(_) if host.mode != Mode::Test && started.elapsed() > TICK_BUDGET => owed = 0.0,
                Some(spent) => owed -= spent,
                None if self.is_watching() => break,
                None => owed = 0.0,
            }
        }
        host.owed.set(owed.max(0.0));
        Ok(())
    }

    pub(crate) fn draw(&self, dt: f64) -> Result<()> {
        self.audit()?;
        self.warm_up()?;
        self.host().drawing.set(true);
        let drawn = self.call::<()>("frame", dt).and_then(|()| self.audit());
        self.host().drawing.set(false);
        if self.host().audited.get().is_some() {
            Snapshot::of(self.lua(), self.call("views", ())?, "view")?;
        }
        drawn
    }
}
