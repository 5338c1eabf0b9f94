//! When the next frame is due. Vsync cannot be trusted to wait, so the window always keeps its own time.

use std::time::Duration;

/// With no input for this long, the window is idle.
const IDLE: Duration = Duration::from_secs(10);
/// Until this long, its player may well be watching.
const DESERTED: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The monitor's frames a second, or none with vsync off.
    pub refresh: Option<f64>,
    /// Whether the window has focus and can be seen.
    pub is_attended: bool,
    pub since_input: Duration,
}

impl Pace {
    /// The time from one frame's start to the next one's, given the processor time that the last one took.
    pub fn interval(self, work: Duration) -> Duration {
        // A little faster than the monitor, so that working vsync sets the pace and no refresh is missed.
        let fastest = Duration::from_secs_f64(1.0 / self.refresh.map_or(240.0, |hz| hz.clamp(30.0, 360.0) * 1.05));
        if !self.is_attended {
            Duration::from_millis(50).max(work * 6).min(Duration::from_millis(250))
        } else if self.since_input > DESERTED {
            fastest.max(work * 6).min(Duration::from_millis(250))
        } else if self.since_input > IDLE {
            fastest.max(work * 3).min(Duration::from_millis(100))
        } else {
            fastest
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_leave_the_core_mostly_free_unless_someone_is_playing() {
        let (work, playing) =
            (Duration::from_millis(20), Pace { refresh: None, is_attended: true, since_input: Duration::ZERO });
        assert!((Duration::from_millis(4)..work).contains(&playing.interval(work)));
        assert_eq!(Pace { since_input: IDLE * 2, ..playing }.interval(work), work * 3);
        assert_eq!(Pace { since_input: DESERTED * 2, ..playing }.interval(work), work * 6);
        assert_eq!(Pace { is_attended: false, ..playing }.interval(work), work * 6);
    }
}
