//! Takes the steps that bodies have been given.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::hardware::ROWS_TO_A_JOB;
use super::index::Area;
use super::{Body, Sweeper};

fn hold(value: f64, low: f64, high: f64) -> f64 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}

impl Sweeper {
    /// Fails with the lowest id of a body whose step is not a number.
    pub fn advance(&self, bodies: &mut [Body], [left, top, right, bottom]: Area) -> Result<(), u32> {
        let astray = AtomicU32::new(u32::MAX);
        self.index.hardware.walk(bodies.len(), bodies.chunks_mut(ROWS_TO_A_JOB), |bodies| {
            for body in bodies.iter_mut().filter(|body| body.id != 0) {
                let (x, y) = (body.x + body.step[0], body.y + body.step[1]);
                if !(x + y).is_finite() {
                    astray.fetch_min(body.id, Relaxed);
                    continue;
                }
                body.x = hold(x, left + body.radius, right - body.radius);
                body.y = hold(y, top + body.radius, bottom - body.radius);
                body.step = [0.0; 2];
            }
        });
        match astray.into_inner() {
            u32::MAX => Ok(()),
            id => Err(id),
        }
    }
}
