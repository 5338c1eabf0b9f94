//! What a keyboard, a mouse, a pad or a finger has done.

use glam::Vec2;

use super::buttons::{Button, Buttons};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Landed,
    Moved,
    Lifted,
    /// The system has taken the finger for a gesture of its own.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Down(Button),
    Up(Button),
    /// Lets go without a release being seen.
    Drop(Buttons),
    /// How far an analogue button is pushed, from 0 to 1.
    Amount(Button, f32),
    /// A pad arrives in this place under this name, or leaves it.
    Plug(usize, Option<String>),
    Text(String),
    /// What an input method is still putting together.
    Composing(String),
    /// The mouse's place, in logical units.
    Point(Vec2),
    Leave,
    Wheel(f32),
    Focus(bool),
    Finger(u64, Phase, Vec2),
    /// The place of the finger that stands for the pointer.
    Touched(Vec2),
    /// Two fingers spread by a factor, while their middle moves so far, to there.
    Pinch(f32, Vec2, Vec2),
}
