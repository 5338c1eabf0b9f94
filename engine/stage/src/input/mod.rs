//! Turns a stream of events into what each frame sees.

mod action;
pub mod buttons;
mod event;
mod touch;

use std::collections::VecDeque;

use glam::Vec2;
use rustc_hash::FxHashMap;

pub use self::{
    action::Action,
    event::{Event, Phase},
};
use self::{
    buttons::{Button, Buttons, Device, MAX_PADS},
    touch::Fingers,
};

const REPEAT_DELAY: f64 = 0.35;
const REPEAT_INTERVAL: f64 = 0.08;
/// Presses past this many waiting events are dropped, so that a stalled game does not replay minutes of them.
const MAX_WAITING: usize = 512;
/// A stick at rest strays this far from its centre.
const DEAD_ZONE: f32 = 0.15;
/// A stick or a trigger counts as pressed past the first of these, and until it is back inside the second.
const PRESSED: (f32, f32) = (0.47, 0.24);

impl Event {
    pub fn edge(button: Button, is_down: bool) -> Self {
        if is_down { Self::Down(button) } else { Self::Up(button) }
    }

    /// A stick, `ls` or `rs`, leaning right and down by so much.
    pub fn stick(pad: usize, stick: &str, lean: Vec2) -> Result<Vec<Self>, String> {
        let reach = ((lean.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let Vec2 { x, y } = lean.normalize_or_zero() * reach;
        let amount = |(way, amount): (&str, f32)| {
            Ok(Self::Amount(Device::Pad(pad).button(&format!("{stick}_{way}"))?, amount.max(0.0)))
        };
        [("left", -x), ("right", x), ("up", -y), ("down", y)].into_iter().map(amount).collect()
    }
}

/// What has happened in one frame.
#[derive(Debug, Default)]
pub struct Changes {
    pub pressed: Buttons,
    released: Buttons,
    repeated: Buttons,
    has_touched: bool,
    pub wheel: f32,
    pub typed: String,
    /// The factor by which two fingers have spread, and how far their middle has moved.
    pub pinch: Option<(f32, Vec2)>,
}

#[derive(Debug, Default)]
pub struct Input {
    waiting: VecDeque<Event>,
    held: Buttons,
    pub changes: Changes,
    /// The button pressed last, and the seconds until it repeats.
    repeating: Option<(Button, f64)>,
    /// Each analogue button's amount, and whether that counts as pressed. They do not wait for a frame.
    amounts: FxHashMap<Button, (f32, bool)>,
    is_hovered: bool,
    is_unfocused: bool,
    pub fingers: Fingers,
    /// Whether the player has touched the screen since they last used anything else.
    pub is_touching: bool,
    pub pointer: Vec2,
    pub composing: String,
    pub device: Option<Device>,
    pub pads: [Option<String>; MAX_PADS],
}

impl Input {
    /// Takes an event from a device.
    pub fn push(&mut self, event: Event) {
        if matches!(event, Event::Down(_) | Event::Point(_) | Event::Finger(..)) {
            self.is_touching = matches!(event, Event::Finger(..));
        }
        match event {
            Event::Finger(id, phase, at) => {
                self.fingers.follow(id, phase, at).into_iter().for_each(|own| self.queue(own))
            }
            Event::Amount(button, amount) => {
                let was_down = self.amounts.get(&button).is_some_and(|(_, is_down)| *is_down);
                let is_down = amount > if was_down { PRESSED.1 } else { PRESSED.0 };
                self.amounts.insert(button, (amount, is_down));
                if is_down != was_down {
                    self.push(Event::edge(button, is_down));
                }
            }
            Event::Plug(place, name) => {
                self.pads[place] = name;
                self.amounts.retain(|button, _| button.device() != Device::Pad(place));
                self.queue(Event::Drop(Device::Pad(place).all_buttons()));
            }
            Event::Focus(false) => {
                (self.amounts, self.fingers) = Default::default();
                self.queue(event);
            }
            event => self.queue(event),
        }
    }

    /// Has an event wait for its frame.
    pub fn queue(&mut self, event: Event) {
        let is_full = self.waiting.len() > MAX_WAITING;
        match (self.waiting.back_mut(), event) {
            (Some(Event::Point(last)), Event::Point(point)) | (Some(Event::Touched(last)), Event::Touched(point)) => {
                *last = point
            }
            (_, Event::Down(_) | Event::Text(_) | Event::Wheel(_) | Event::Pinch(..)) if is_full => {}
            (_, event) => self.waiting.push_back(event),
        }
    }

    /// Takes waiting events up to the next press, so that on slow frames none is lost or seen out of order.
    pub fn begin_frame(&mut self, dt: f64) {
        self.changes = Changes::default();
        self.fingers.pass_time(dt);
        while self.waiting.front().is_some_and(|event| self.belongs_to_this_frame(event)) {
            if let Some(event) = self.waiting.pop_front() {
                self.apply(event);
            }
        }
        let is_steady = |(button, _): &&mut (Button, f64)| self.held.has(*button) && self.changes.pressed.is_empty();
        if let Some((button, seconds)) = self.repeating.as_mut().filter(is_steady) {
            *seconds -= dt;
            if *seconds <= 0.0 {
                (self.changes.repeated, *seconds) = ((*button).into(), (*seconds + REPEAT_INTERVAL).max(0.0));
            }
        }
    }

    fn belongs_to_this_frame(&self, event: &Event) -> bool {
        let Changes { pressed, released, typed, has_touched, .. } = &self.changes;
        // Two pads are two players, and neither waits for the other.
        let is_first = |button: &Button| match button.device() {
            own @ Device::Pad(_) => {
                pressed.iter().all(|other| matches!(other.device(), Device::Pad(_)) && other.device() != own)
            }
            _ => pressed.is_empty(),
        };
        match event {
            // A widget learns that it is under the pointer a frame after the pointer arrives.
            Event::Down(button) => is_first(button) && !released.has(*button) && typed.is_empty() && !has_touched,
            Event::Up(button) => is_first(button) && !has_touched,
            Event::Drop(_) | Event::Focus(_) => pressed.is_empty(),
            Event::Point(_) | Event::Touched(_) | Event::Leave => {
                !(*pressed | *released).iter().any(|own| own.device() == Device::Mouse)
            }
            _ => true,
        }
    }

    fn apply(&mut self, event: Event) {
        let changes = &mut self.changes;
        match event {
            Event::Down(button) => {
                changes.pressed = changes.pressed | (Buttons::from(button) & !self.held);
                (self.held, self.repeating) = (self.held | button.into(), Some((button, REPEAT_DELAY)));
                self.device = Some(button.device());
            }
            Event::Up(button) => {
                changes.released = changes.released | (self.held & button.into());
                self.held = self.held & !Buttons::from(button);
            }
            Event::Drop(buttons) => self.held = self.held & !buttons,
            Event::Text(text) => changes.typed.extend(text.chars().filter(|letter| !letter.is_control())),
            Event::Composing(text) => self.composing = text,
            Event::Point(point) | Event::Touched(point) => {
                changes.has_touched |= matches!(event, Event::Touched(_));
                if point != self.pointer {
                    self.device = Some(Device::Mouse);
                }
                (self.pointer, self.is_hovered) = (point, true);
            }
            Event::Pinch(factor, shift, middle) => {
                let (so_far, shifted) = changes.pinch.unwrap_or((1.0, Vec2::ZERO));
                (changes.pinch, self.pointer) = (Some((so_far * factor, shifted + shift)), middle);
            }
            Event::Leave => self.is_hovered = false,
            Event::Wheel(lines) => (changes.wheel, self.device) = (changes.wheel + lines, Some(Device::Mouse)),
            Event::Focus(true) => self.is_unfocused = false,
            Event::Focus(false) => (self.is_unfocused, self.held) = (true, Buttons::NONE),
            Event::Amount(..) | Event::Plug(..) | Event::Finger(..) => {}
        }
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.changes.pressed.meets(action.buttons) || (action.repeats && self.changes.repeated.meets(action.buttons))
    }

    /// A frame sees one press, but every key of a chord is already held in it.
    fn all_held(&self) -> Buttons {
        let waiting = self.waiting.iter().take_while(|_| !self.changes.pressed.is_empty());
        let with_this_press = waiting.map_while(|event| match event {
            Event::Down(button) => Some((*button).into()),
            Event::Text(_) => Some(Buttons::NONE),
            _ => None,
        });
        with_this_press.fold(self.held, |held, button| held | button)
    }

    pub fn held(&self, action: Action) -> bool {
        self.all_held().meets(action.buttons)
    }

    pub fn released(&self, action: Action) -> bool {
        self.changes.released.meets(action.buttons) && !self.held(action)
    }

    /// How far an action is pushed, from 0 to 1. A key that is held is pushed all the way.
    pub fn amount(&self, action: Action) -> f32 {
        let is_full = (self.all_held() & action.buttons).iter().any(|button| !self.amounts.contains_key(&button));
        let amounts = self.amounts.iter().filter(|(button, _)| action.buttons.has(**button));
        amounts.map(|(_, (amount, _))| *amount).fold(f32::from(u8::from(is_full)), f32::max)
    }

    /// Whether anything was pressed or let go in this frame.
    pub fn has_edge(&self) -> bool {
        !(self.changes.pressed | self.changes.released).is_empty()
    }

    pub fn is_focused(&self) -> bool {
        !self.is_unfocused
    }

    pub fn is_pointing(&self) -> bool {
        self.is_hovered && self.is_focused()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(device: Device, name: &str) -> (Action, Button) {
        let (mut action, button) = (Action::default(), device.button(name).unwrap());
        action.buttons = button.into();
        (action, button)
    }

    #[test]
    fn taps_within_one_slow_frame_are_all_seen_in_order() {
        let (a, b) = (action(Device::Keyboard, "a"), action(Device::Keyboard, "b"));
        let mut input = Input::default();
        for (_, tapped) in [a, a, b, a] {
            input.push(Event::Down(tapped));
            input.push(Event::Up(tapped));
        }
        let mut seen = String::new();
        for _ in 0..8 {
            input.begin_frame(0.1);
            seen.extend([a, b].iter().filter(|(key, _)| input.pressed(*key)).map(|(_, key)| key.name()));
        }
        assert_eq!(seen, "aaba");
    }

    #[test]
    fn both_keys_of_a_chord_are_held_in_its_first_frame() {
        let (up, left) = (action(Device::Keyboard, "up"), action(Device::Keyboard, "left"));
        let mut input = Input::default();
        [up, left].iter().for_each(|(_, key)| input.push(Event::Down(*key)));
        input.begin_frame(0.1);
        assert!(input.held(up.0) && input.held(left.0) && !input.pressed(left.0));
    }

    #[test]
    fn a_quick_click_is_seen_where_it_was_made() {
        let (click, left) = action(Device::Mouse, "left");
        let mut input = Input::default();
        for event in [Event::Point(Vec2::ONE), Event::Down(left), Event::Up(left), Event::Point(Vec2::X)] {
            input.push(event);
        }
        input.begin_frame(0.1);
        assert!(input.pressed(click) && input.pointer == Vec2::ONE);
        input.begin_frame(0.1);
        assert!(input.released(click) && input.pointer == Vec2::ONE);
    }

    #[test]
    fn an_unplugged_pad_lets_go_without_a_release() {
        let (stick, other) = (action(Device::Pad(0), "ls_up"), action(Device::Pad(6), "select"));
        let mut input = Input::default();
        for event in [Event::Amount(stick.1, 1.0), Event::Down(other.1), Event::Plug(0, None)] {
            input.push(event);
            input.begin_frame(0.1);
        }
        assert!(
            !input.held(stick.0) && !input.released(stick.0) && input.amount(stick.0) == 0.0 && input.held(other.0)
        );
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let (mut input, (right, _)) = (Input::default(), action(Device::Pad(0), "ls_right"));
        let presses = [0.2, 0.6, 0.5, 0.6, 0.0].map(|lean| {
            Event::stick(0, "ls", Vec2::X * lean).unwrap().into_iter().for_each(|event| input.push(event));
            input.begin_frame(0.01);
            input.pressed(right)
        });
        assert_eq!(presses, [false, true, false, false, false]);
    }
}
