//! Tells taps, drags, long presses and pinches apart, and turns the first two into what a mouse would do.
//!
//! No press is sent until it is known to be one, so resting on a button or pinching over it never presses it.

use glam::Vec2;

use super::{
    buttons::Device,
    event::{Event, Phase},
};

/// A finger that has moved this many window units is dragging.
const SLOP: f32 = 10.0;
const LONG_PRESS_SECONDS: f64 = 0.45;
const MOST_FINGERS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// One finger, which landed there so many seconds ago.
    Resting(Vec2, f64),
    Dragging,
    /// From when a second finger lands until all have left.
    Pinching,
}

#[derive(Debug, Default)]
pub struct Fingers {
    /// Each finger's id and place, in the order that they landed.
    pub down: Vec<(u64, Vec2)>,
    gesture: Gesture,
}

impl Fingers {
    pub fn pass_time(&mut self, dt: f64) {
        if let Gesture::Resting(_, seconds) = &mut self.gesture {
            *seconds += dt;
        }
    }

    pub fn is_long_press(&self) -> bool {
        matches!(self.gesture, Gesture::Resting(_, seconds) if seconds >= LONG_PRESS_SECONDS)
    }

    /// The middle of the first two fingers, and the distance between them.
    fn span(&self) -> Option<(Vec2, f32)> {
        let [(_, first), (_, second)] = self.down.first_chunk()?;
        Some((first.midpoint(*second), first.distance(*second).max(1.0)))
    }

    /// The events that a finger's change comes to.
    pub fn follow(&mut self, id: u64, phase: Phase, at: Vec2) -> Vec<Event> {
        let (index, before) = (self.down.iter().position(|(own, _)| *own == id), self.span());
        match (phase, index) {
            (Phase::Landed, None) if self.down.len() < MOST_FINGERS => self.down.push((id, at)),
            (Phase::Moved, Some(index)) => self.down[index].1 = at,
            (Phase::Lifted | Phase::Cancelled, Some(index)) => drop(self.down.remove(index)),
            _ => return Vec::new(),
        }
        let Ok(left) = Device::Mouse.button("left") else { return Vec::new() };
        let (gesture, events) = match (self.gesture, phase) {
            (Gesture::None, _) => (Gesture::Resting(at, 0.0), vec![Event::Touched(at)]),
            (_, Phase::Landed | Phase::Cancelled) => (Gesture::Pinching, vec![Event::Drop(left.into()), Event::Leave]),
            (Gesture::Resting(start, _), Phase::Moved) if start.distance(at) > SLOP => {
                (Gesture::Dragging, vec![Event::Down(left), Event::Touched(at)])
            }
            (Gesture::Resting(..), Phase::Lifted) if self.is_long_press() => (Gesture::None, vec![Event::Leave]),
            (Gesture::Resting(..), Phase::Lifted) => {
                (Gesture::None, vec![Event::Down(left), Event::Up(left), Event::Leave])
            }
            (Gesture::Dragging, Phase::Moved) => (Gesture::Dragging, vec![Event::Touched(at)]),
            (Gesture::Dragging, Phase::Lifted) => {
                (Gesture::None, vec![Event::Touched(at), Event::Up(left), Event::Leave])
            }
            (Gesture::Pinching, Phase::Moved) => {
                let pinch = |((from, was), (to, is)): ((Vec2, f32), (Vec2, f32))| Event::Pinch(is / was, to - from, to);
                (Gesture::Pinching, Vec::from_iter(before.zip(self.span()).map(pinch)))
            }
            (gesture, _) => (gesture, Vec::new()),
        };
        self.gesture = if self.down.is_empty() { Gesture::None } else { gesture };
        events
    }
}
