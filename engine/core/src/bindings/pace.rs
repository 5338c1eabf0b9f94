//! How real time turns into ticks.

use std::cell::Cell;

/// The allowance keeps sixty frames of 1/60 s from earning only fifty-nine ticks.
const ALLOWANCE: f64 = 1e-9;

pub(crate) struct Pace {
    /// The game's own factor on time, and the editor's.
    speed: Cell<f64>,
    scale: Cell<f64>,
    /// Ticks that the clock has earned and that have not run.
    owed: Cell<f64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: Cell::new(1.0), scale: Cell::new(1.0), owed: Cell::default() }
    }
}

impl Pace {
    pub fn set_speed(&self, speed: f64) {
        self.speed.set(speed);
    }

    pub fn scale(&self) -> f64 {
        self.scale.get()
    }

    pub fn set_scale(&self, scale: f64) {
        self.scale.set(scale);
    }

    /// Adds what some time earns, and returns whether that was anything.
    pub fn earn(&self, seconds: f64, tick_rate: u32) -> bool {
        let earned = seconds.max(0.0) * self.speed.get() * self.scale.get() * f64::from(tick_rate);
        self.owed.set(self.owed.get() + earned);
        earned > 0.0
    }

    /// Whether so many ticks have been earned.
    pub fn covers(&self, ticks: f64) -> bool {
        self.owed.get() + ALLOWANCE >= ticks
    }

    pub fn spend(&self, ticks: f64) {
        self.owed.set((self.owed.get() - ticks).max(0.0));
    }

    /// Lets go of what has been earned, so that it is not caught up on later.
    pub fn forgive(&self) {
        self.owed.set(0.0);
    }

    /// For a run whose time is kept elsewhere.
    pub fn set_fraction(&self, fraction: f64) {
        self.owed.set(fraction);
    }

    /// The share of a tick that has passed since the last one.
    pub fn fraction(&self) -> f64 {
        self.owed.get().min(1.0)
    }
}
