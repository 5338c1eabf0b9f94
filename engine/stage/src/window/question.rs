//! The question that comes before any connection. The engine draws it and takes its answer, so no script can hide the
//! address or answer for the player.

use glam::Vec2;

use super::notices::{DIM, GREEN, Pen, TEXT, dim_all, frame, paragraph};
use crate::draw::{list::Outline, rect::Rect};
use crate::input::{Event, Phase, buttons::Device};

/// A press that was meant for the game, and came just as the question did, is no answer.
const SECONDS_TO_READ: f32 = 0.5;

/// How long the question has been showing, and where the mouse is, as shares of the window.
#[derive(Default)]
pub struct Question {
    pub seconds: f32,
    pointer: Vec2,
}

/// Each answer, with its words and its button in a window of some size. They are large enough for a phone.
fn buttons(size: Vec2) -> [(bool, &'static str, Rect); 2] {
    let button = |left| Rect::new(size.x / 2.0 + left, size.y / 2.0 + 70.0, 300.0, 90.0);
    [(false, "Cancel (Esc)", button(-320.0)), (true, "Connect (Enter)", button(20.0))]
}

pub fn draw(pen: &mut Pen, words: &str, address: &str) {
    let size = pen.0.list.size;
    dim_all(pen);
    let area = Rect::new(size.x / 2.0 - 540.0, size.y / 2.0 - 190.0, 1080.0, 380.0);
    pen.0.add_shape(Outline::Rect(area), frame(GREEN, 1.0));
    let note = "Whoever runs it sees your network address, and what you play.";
    let lines = [(words, "bold", 32.0, TEXT, 1), (address, "mono", 26.0, GREEN, 2), (note, "regular", 24.0, DIM, 1)];
    let mut at = area.min() + 40.0;
    for (words, font, size, color, lines) in lines {
        at.y += pen.write(&paragraph(words, font, size, color, lines), at).y + 16.0;
    }
    for (agrees, words, button) in buttons(size) {
        pen.0.add_shape(Outline::Rect(button), frame(if agrees { GREEN } else { DIM }, 1.0));
        let label = paragraph(words, "bold", 28.0, TEXT, 1);
        let half = pen.measure(&label) / 2.0;
        pen.write(&label, button.center() - half);
    }
}

impl Question {
    /// The answer that an event gives, if any. Its places are in a game of size `game`, and the question was drawn at `size`.
    pub fn hear(&mut self, event: &Event, game: Vec2, size: Vec2) -> Option<bool> {
        if let Event::Point(at) | Event::Finger(_, Phase::Landed, at) = event {
            self.pointer = *at / game;
        }
        let pressed = || {
            buttons(size)
                .into_iter()
                .find(|(.., button)| button.contains(self.pointer * size))
                .map(|(agrees, ..)| agrees)
        };
        match event {
            _ if self.seconds < SECONDS_TO_READ => None,
            Event::Finger(_, Phase::Landed, _) => pressed(),
            Event::Down(button) => match (button.device(), button.name()) {
                (Device::Keyboard, "enter") | (Device::Pad(_), "a") => Some(true),
                (Device::Keyboard, "escape") | (Device::Pad(_), "b") => Some(false),
                (Device::Mouse, _) => pressed(),
                _ => None,
            },
            _ => None,
        }
    }
}
