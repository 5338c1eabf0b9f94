//! Echo and reverb.

use kira::Frame;

use super::{recipe::Echo, voice::RATE};

/// Delays in samples, with no factor in common so that their repeats never line up.
const COMBS: [usize; 6] = [809, 877, 937, 1031, 1123, 1181];
const DIFFUSERS: [usize; 3] = [401, 317, 163];
/// The right side's delays are this much longer, which makes the room wide.
const SPREAD: usize = 18;

pub struct Room {
    echo: Option<Echo>,
    reverb: f32,
    sides: [Side; 2],
}

impl Room {
    pub fn new(echo: Option<Echo>, reverb: f32) -> Self {
        let echo_length = echo.map_or(1, |echo| (echo.seconds * RATE) as usize);
        let side = |extra| Side {
            echo: Delay::new(echo_length),
            combs: COMBS.map(|length| Delay::new(length + extra)),
            diffusers: DIFFUSERS.map(|length| Delay::new(length + extra)),
        };
        Self { echo, reverb, sides: [side(0), side(SPREAD)] }
    }

    /// The seconds until a sound has died away.
    pub fn tail(&self) -> f32 {
        let echo = self.echo.map_or(0.0, |echo| echo.seconds * (1.0 - 6.0 / echo.feedback.max(0.01).ln()));
        echo + if self.reverb > 0.0 { 1.2 + 2.0 * self.reverb } else { 0.0 }
    }

    pub fn pass(&mut self, frame: Frame) -> Frame {
        let (feedback, reverb) = (self.echo.map_or(0.0, |echo| echo.feedback), self.reverb);
        let [left, right] = &mut self.sides;
        Frame::new(left.pass(frame.left, feedback, reverb), right.pass(frame.right, feedback, reverb))
    }
}

struct Side {
    echo: Delay,
    combs: [Delay; 6],
    diffusers: [Delay; 3],
}

impl Side {
    fn pass(&mut self, sample: f32, feedback: f32, reverb: f32) -> f32 {
        // The faint offset keeps a dying tail out of denormal floats, which are very slow.
        let dry = sample + 1e-12 + feedback * self.echo.dulled();
        self.echo.write(dry);
        if reverb == 0.0 {
            return dry;
        }
        let mut wet = 0.0;
        for comb in &mut self.combs {
            let heard = comb.dulled();
            comb.write(dry + heard * (0.76 + 0.14 * reverb));
            wet += heard;
        }
        for diffuser in &mut self.diffusers {
            let heard = diffuser.line[diffuser.at];
            let kept = wet + 0.5 * heard;
            diffuser.write(kept);
            wet = heard - 0.5 * kept;
        }
        dry + 0.25 * reverb * wet
    }
}

struct Delay {
    line: Vec<f32>,
    at: usize,
    smoothed: f32,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { line: vec![0.0; length.max(1)], at: 0, smoothed: 0.0 }
    }

    /// The oldest sample, with some of its brightness gone.
    fn dulled(&mut self) -> f32 {
        self.smoothed += 0.65 * (self.line[self.at] - self.smoothed);
        self.smoothed
    }

    fn write(&mut self, sample: f32) {
        self.line[self.at] = sample;
        self.at = if self.at + 1 == self.line.len() { 0 } else { self.at + 1 };
    }
}
