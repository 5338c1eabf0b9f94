//! Translates winit's and gilrs's events.

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyLocation, NamedKey, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

use crate::{
    draw::{canvas::logical_size, rect::Rect},
    input::{
        Event,
        buttons::{Buttons, Device, PUNCTUATION},
    },
};

/// A stick counts as pushed past the first of these, and until it is back inside the second.
const STICK: (f32, f32) = (0.55, 0.35);
const PIXELS_A_LINE: f32 = 40.0;

/// The input that a window's event stands for. `viewport` is the game's part of the window, in pixels.
pub fn translate(event: &WindowEvent, viewport: Rect) -> Vec<Event> {
    match *event {
        WindowEvent::KeyboardInput { event: ref key, is_synthetic: false, .. } => {
            let KeyEvent { repeat, state, physical_key, location, .. } = *key;
            // With Ctrl held, this is a control character and not the letter.
            let text = key.text_with_all_modifiers().filter(|_| state.is_pressed());
            // Num Lock is a modifier, and without it the number pad's point would always be Delete.
            let meaning =
                if location == KeyLocation::Numpad { key.logical_key.clone() } else { key.key_without_modifiers() };
            let edge = key_button(&meaning, physical_key).map(|button| Event::edge(button, state.is_pressed()));
            edge.filter(|_| !repeat).into_iter().chain(text.map(|text| Event::Text(text.to_owned()))).collect()
        }
        WindowEvent::MouseInput { button, state, .. } => Vec::from_iter(mouse(button, state)),
        WindowEvent::CursorMoved { position, .. } => {
            let at = Vec2::new(position.x as f32, position.y as f32);
            let scale = logical_size(viewport.size().as_uvec2()) / viewport.size();
            let outside = (!viewport.contains(at)).then_some(Event::Leave);
            [Event::Point((at - viewport.min()) * scale)].into_iter().chain(outside).collect()
        }
        WindowEvent::CursorLeft { .. } => vec![Event::Leave],
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => vec![Event::Wheel(-lines)],
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            vec![Event::Wheel(-pixels.y as f32 / PIXELS_A_LINE)]
        }
        WindowEvent::Focused(is_focused) => vec![Event::Focus(is_focused)],
        _ => Vec::new(),
    }
}

fn key_button(meaning: &Key, place: PhysicalKey) -> Option<Buttons> {
    let button = |name: &str| Device::Keyboard.button(name).ok();
    let by_meaning = match meaning {
        Key::Named(key) => button(&named(*key)),
        Key::Character(text) => match PUNCTUATION.iter().find(|(_, typed)| *typed == text.as_str()) {
            Some((name, _)) => button(name),
            None => button(&text.to_lowercase()),
        },
        _ => None,
    };
    // A layout with other letters, or with its digits shifted, still has keys where those would be.
    let by_place = || {
        let PhysicalKey::Code(code) = place else { return None };
        let name = format!("{code:?}").to_lowercase();
        let is_foreign = matches!(meaning, Key::Character(text) if !text.is_ascii());
        match ["key", "digit", "numpad"].iter().find_map(|prefix| name.strip_prefix(prefix)) {
            Some(name) => button(name),
            None => button(if name == "equal" { "equals" } else { &name }).filter(|_| is_foreign),
        }
    };
    by_meaning.or_else(by_place)
}

fn named(key: NamedKey) -> String {
    match key {
        NamedKey::PageUp => "page_up".into(),
        NamedKey::PageDown => "page_down".into(),
        NamedKey::Control => "ctrl".into(),
        _ => format!("{key:?}").trim_start_matches("Arrow").to_lowercase(),
    }
}

fn mouse(button: MouseButton, state: ElementState) -> Option<Event> {
    let name = match button {
        MouseButton::Left => "left",
        MouseButton::Right => "right",
        MouseButton::Middle => "middle",
        _ => return None,
    };
    Some(Event::edge(Device::Mouse.button(name).ok()?, state.is_pressed()))
}

/// All pads, as one.
pub struct Pads {
    gilrs: Option<Gilrs>,
    /// The direction that the left stick is pushed in, across and up.
    stick: [Option<&'static str>; 2],
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| tracing::info!("playing without pads: {error}")).ok();
        Self { gilrs, stick: [None; 2] }
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(gilrs::Event { event, .. }) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            match event {
                EventType::ButtonPressed(button, _) => events.extend(pad(button_name(button), true)),
                EventType::ButtonReleased(button, _) => events.extend(pad(button_name(button), false)),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => events.extend(self.lean(0, value)),
                EventType::AxisChanged(Axis::LeftStickY, value, _) => events.extend(self.lean(1, value)),
                EventType::Disconnected => {
                    self.stick = [None; 2];
                    events.push(Event::Drop(Device::Pad.all_buttons()));
                }
                _ => {}
            }
        }
        events
    }

    fn lean(&mut self, axis: usize, value: f32) -> Vec<Event> {
        let (before, direction) =
            (self.stick[axis], [["left", "right"], ["down", "up"]][axis][usize::from(value > 0.0)]);
        let needed = if before == Some(direction) { STICK.1 } else { STICK.0 };
        self.stick[axis] = (value.abs() > needed).then_some(direction);
        let changes = [pad(before, false), pad(self.stick[axis], true)];
        changes.into_iter().flatten().filter(|_| before != self.stick[axis]).collect()
    }
}

fn pad(name: Option<&str>, is_down: bool) -> Option<Event> {
    Some(Event::edge(Device::Pad.button(name?).ok()?, is_down))
}

fn button_name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "a",
        Button::East => "b",
        Button::West => "x",
        Button::North => "y",
        Button::LeftTrigger => "lb",
        Button::RightTrigger => "rb",
        Button::LeftTrigger2 => "lt",
        Button::RightTrigger2 => "rt",
        Button::Start => "start",
        Button::Select => "select",
        Button::DPadUp => "up",
        Button::DPadDown => "down",
        Button::DPadLeft => "left",
        Button::DPadRight => "right",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let mut pads = Pads { gilrs: None, stick: [None; 2] };
        let events: Vec<Event> =
            [0.2, 0.6, 0.5, 0.6, -0.9, 0.0].into_iter().flat_map(|value| pads.lean(0, value)).collect();
        let [right, left] = ["right", "left"].map(|name| Device::Pad.button(name).unwrap());
        assert_eq!(events, [Event::Down(right), Event::Up(right), Event::Down(left), Event::Up(left)]);
    }

    #[test]
    fn a_key_goes_by_what_it_types_or_else_by_its_place() {
        use winit::keyboard::KeyCode::{Comma, Digit2, KeyQ, NumpadDecimal};
        for (typed, place, name) in [
            (".", NumpadDecimal, "period"),
            ("a", KeyQ, "a"),
            ("й", KeyQ, "q"),
            ("б", Comma, "comma"),
            ("é", Digit2, "2"),
        ] {
            assert_eq!(key_button(&Key::Character(typed.into()), place.into()), Device::Keyboard.button(name).ok());
        }
    }

    #[test]
    fn named_keys_have_the_names_that_actions_use() {
        use NamedKey::*;
        for key in
            [ArrowUp, ArrowLeft, Space, Enter, Escape, Tab, Backspace, Delete, Home, End, PageUp, Control, Alt, F12]
        {
            assert!(Device::Keyboard.button(&named(key)).is_ok(), "{key:?}");
        }
    }
}
