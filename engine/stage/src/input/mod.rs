//! Turns a stream of events into what each frame sees.

pub mod buttons;

use std::collections::VecDeque;

use glam::Vec2;
use trellis_content::{Diagnostic, Node};

use self::buttons::{Buttons, Device};

const REPEAT_DELAY: f64 = 0.35;
const REPEAT_INTERVAL: f64 = 0.08;
/// Presses past this many waiting events are dropped, so that a stalled game does not replay minutes of them.
const MAX_WAITING: usize = 512;

/// An entry of the content kind `actions`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Action {
    pub buttons: Buttons,
    pub repeats: bool,
}

impl Action {
    /// The action, and a fault for each name that is no key or button.
    pub fn read(node: &Node) -> (Self, Vec<Diagnostic>) {
        let (mut buttons, mut faults) = (0, Vec::new());
        for (field, device) in [("keys", Device::Keyboard), ("pad", Device::Pad), ("mouse", Device::Mouse)] {
            for name in node.get(field).map_or(&[][..], Node::items) {
                match device.button(name.as_str().unwrap_or_default()) {
                    Ok(button) => buttons |= button,
                    Err(message) => faults.push(Diagnostic::error(message).at(name.place.clone())),
                }
            }
        }
        (Self { buttons, repeats: node.get("repeats").and_then(Node::as_bool) == Some(true) }, faults)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Down(Buttons),
    Up(Buttons),
    /// Lets go without a release being seen, as when a pad is unplugged.
    Drop(Buttons),
    Text(String),
    /// In logical units.
    Point(Vec2),
    Leave,
    Wheel(f32),
    Focus(bool),
}

impl Event {
    pub fn edge(button: Buttons, is_down: bool) -> Self {
        if is_down { Self::Down(button) } else { Self::Up(button) }
    }
}

#[derive(Debug, Default)]
pub struct Input {
    waiting: VecDeque<Event>,
    held: Buttons,
    pressed: Buttons,
    released: Buttons,
    repeated: Buttons,
    /// The button pressed last, and the seconds until it repeats.
    repeating: (Buttons, f64),
    is_hovered: bool,
    is_unfocused: bool,
    pub pointer: Vec2,
    pub wheel: f32,
    pub typed: String,
    pub device: Device,
}

impl Input {
    pub fn push(&mut self, event: Event) {
        let is_full = self.waiting.len() > MAX_WAITING;
        match (self.waiting.back_mut(), event) {
            (Some(Event::Point(last)), Event::Point(point)) => *last = point,
            (_, Event::Down(_) | Event::Text(_) | Event::Wheel(_)) if is_full => {}
            (_, event) => self.waiting.push_back(event),
        }
    }

    /// Takes waiting events up to the next press, so that on slow frames none is lost or seen out of order.
    pub fn begin_frame(&mut self, dt: f64) {
        (self.pressed, self.released, self.repeated, self.wheel) = (0, 0, 0, 0.0);
        self.typed.clear();
        while self.waiting.front().is_some_and(|event| self.belongs_to_this_frame(event)) {
            if let Some(event) = self.waiting.pop_front() {
                self.apply(event);
            }
        }
        let (button, seconds) = &mut self.repeating;
        if self.held & *button != 0 && self.pressed == 0 {
            *seconds -= dt;
            if *seconds <= 0.0 {
                (self.repeated, *seconds) = (*button, (*seconds + REPEAT_INTERVAL).max(0.0));
            }
        }
    }

    fn belongs_to_this_frame(&self, event: &Event) -> bool {
        let mouse = Device::Mouse.all_buttons();
        match event {
            Event::Down(button) => self.pressed == 0 && self.released & button == 0 && self.typed.is_empty(),
            Event::Up(_) | Event::Drop(_) | Event::Focus(_) => self.pressed == 0,
            Event::Point(_) | Event::Leave => (self.pressed | self.released) & mouse == 0,
            Event::Text(_) | Event::Wheel(_) => true,
        }
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Down(button) => {
                self.pressed |= button & !self.held;
                self.held |= button;
                self.repeating = (button, REPEAT_DELAY);
                self.device = Device::of(button);
            }
            Event::Up(button) => {
                self.released |= button & self.held;
                self.held &= !button;
            }
            Event::Drop(buttons) => self.held &= !buttons,
            Event::Text(text) => self.typed.extend(text.chars().filter(|letter| !letter.is_control())),
            Event::Point(point) => {
                if point != self.pointer {
                    self.device = Device::Mouse;
                }
                (self.pointer, self.is_hovered) = (point, true);
            }
            Event::Leave => self.is_hovered = false,
            Event::Wheel(lines) => (self.wheel, self.device) = (self.wheel + lines, Device::Mouse),
            Event::Focus(true) => self.is_unfocused = false,
            Event::Focus(false) => (self.is_unfocused, self.held) = (true, 0),
        }
    }

    pub fn pressed(&self, action: Action) -> bool {
        (self.pressed | if action.repeats { self.repeated } else { 0 }) & action.buttons != 0
    }

    /// A frame sees one press, but every key of a chord is already held in it.
    pub fn held(&self, action: Action) -> bool {
        let with_this_press = self.waiting.iter().take_while(|_| self.pressed != 0).map_while(|event| match event {
            Event::Down(button) => Some(*button),
            Event::Text(_) => Some(0),
            _ => None,
        });
        with_this_press.fold(self.held, |held, button| held | button) & action.buttons != 0
    }

    pub fn released(&self, action: Action) -> bool {
        self.released & action.buttons != 0 && !self.held(action)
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

    fn action(device: Device, name: &str) -> Action {
        Action { buttons: device.button(name).unwrap(), repeats: true }
    }

    #[test]
    fn taps_within_one_slow_frame_are_all_seen_in_order() {
        let (a, b) = (action(Device::Keyboard, "a"), action(Device::Keyboard, "b"));
        let mut input = Input::default();
        for tapped in [a, a, b, a] {
            input.push(Event::Down(tapped.buttons));
            input.push(Event::Up(tapped.buttons));
        }
        let mut seen = String::new();
        for _ in 0..8 {
            input.begin_frame(0.1);
            seen.extend([(a, 'a'), (b, 'b')].iter().filter(|(key, _)| input.pressed(*key)).map(|(_, name)| name));
        }
        assert_eq!(seen, "aaba");
    }

    #[test]
    fn both_keys_of_a_chord_are_held_in_its_first_frame() {
        let (up, left) = (action(Device::Keyboard, "up"), action(Device::Keyboard, "left"));
        let mut input = Input::default();
        [up, left].iter().for_each(|key| input.push(Event::Down(key.buttons)));
        input.begin_frame(0.1);
        assert!(input.held(up) && input.held(left) && !input.pressed(left));
    }

    #[test]
    fn a_quick_click_is_seen_where_it_was_made() {
        let click = action(Device::Mouse, "left");
        let mut input = Input::default();
        for event in
            [Event::Point(Vec2::ONE), Event::Down(click.buttons), Event::Up(click.buttons), Event::Point(Vec2::X)]
        {
            input.push(event);
        }
        input.begin_frame(0.1);
        assert!(input.pressed(click) && input.pointer == Vec2::ONE);
        input.begin_frame(0.1);
        assert!(input.released(click) && input.pointer == Vec2::ONE);
    }

    #[test]
    fn an_unplugged_pad_lets_go_without_a_release() {
        let (stick, key) = (action(Device::Pad, "up"), action(Device::Keyboard, "up"));
        let mut input = Input::default();
        for event in [Event::Down(stick.buttons), Event::Down(key.buttons), Event::Drop(Device::Pad.all_buttons())] {
            input.push(event);
            input.begin_frame(0.1);
        }
        assert!(!input.held(stick) && !input.released(stick) && input.held(key));
    }
}
