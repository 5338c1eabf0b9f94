//! The round trip between two players, and the input delay that follows from it.

use std::collections::VecDeque;

const PING_SECONDS: f64 = 0.2;
const SAMPLES: usize = 25;
/// What is assumed until the first answer.
const FIRST_GUESS: f64 = 0.2;
/// Covers a frame that comes late.
const SPARE_SECONDS: f64 = 0.04;
const LONGEST_DELAY: f64 = 1.0;

#[derive(Default)]
pub(super) struct Timing {
    /// The seconds that this player has been awake for. It stands still while they are not, as in a hidden tab.
    pub clock: f64,
    next_ping: f64,
    trips: VecDeque<f64>,
}

impl Timing {
    pub fn take_ping(&mut self) -> Option<f64> {
        (self.clock >= self.next_ping).then(|| {
            self.next_ping = self.clock + PING_SECONDS;
            self.clock
        })
    }

    pub fn hear_pong(&mut self, sent: f64) {
        self.trips.push_front((self.clock - sent).max(0.0));
        self.trips.truncate(SAMPLES);
    }

    /// A slow one of the recent trips. The very slowest are left out, so that one hitch does not slow every command.
    pub fn round_trip(&self) -> f64 {
        let mut trips = Vec::from(self.trips.clone());
        trips.sort_by(f64::total_cmp);
        trips.get(trips.len().saturating_sub(1) * 4 / 5).copied().unwrap_or(FIRST_GUESS)
    }

    /// How many turns ahead a command must be posted, to reach the other player before its turn.
    pub fn delay(&self, tick_rate: u32) -> u64 {
        let seconds = (self.round_trip() / 2.0 + SPARE_SECONDS).min(LONGEST_DELAY);
        (seconds * f64::from(tick_rate)).ceil() as u64 + 1
    }
}
