//! Turns keys into buttons and text, whatever the keyboard's layout.

use rustc_hash::FxHashMap;
use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyLocation, ModifiersState, NamedKey, PhysicalKey},
};

use crate::input::{
    Event,
    buttons::{Button, Device, PUNCTUATION},
};

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// What each key that is down stands for. That can change before it comes up, if Shift is let go first.
    down: FxHashMap<PhysicalKey, Button>,
}

impl Keyboard {
    /// Windows reports AltGr, which types letters, as Ctrl with Alt.
    fn is_shortcut(&self) -> bool {
        self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key())
    }

    pub fn is_paste(&self, key: &KeyEvent) -> bool {
        key.state.is_pressed() && self.is_shortcut() && button_of(key).is_some_and(|button| button.name() == "v")
    }

    pub fn translate(&mut self, key: &KeyEvent) -> Vec<Event> {
        if !key.state.is_pressed() {
            return Vec::from_iter(self.down.remove(&key.physical_key).map(Event::Up));
        }
        let button = button_of(key).filter(|_| !key.repeat);
        self.down.extend(button.map(|button| (key.physical_key, button)));
        let text = key.text.as_ref().filter(|_| !self.is_shortcut()).map(|text| Event::Text(text.to_string()));
        button.map(Event::Down).into_iter().chain(text).collect()
    }
}

fn button_of(key: &KeyEvent) -> Option<Button> {
    #[cfg(not(target_family = "wasm"))]
    let bare = winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(key);
    #[cfg(target_family = "wasm")]
    let bare = key.logical_key.clone();
    // Num Lock is a modifier, and without it the number pad's point would always be Delete.
    let bare = if key.location == KeyLocation::Numpad { &key.logical_key } else { &bare };
    button(&key.logical_key, bare, key.physical_key)
}

/// A key is named for what it types, so that a hint which shows "/" is right wherever a layout has put that. Failing
/// that it is named for what it types with no modifier, and failing that for its place.
fn button(typed: &Key, bare: &Key, place: PhysicalKey) -> Option<Button> {
    let button = |name: &str| Device::Keyboard.button(name).ok();
    let by_meaning = |meaning: &Key| match meaning {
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
        let is_foreign = matches!(bare, Key::Character(text) if !text.is_ascii());
        match ["key", "digit", "numpad"].iter().find_map(|prefix| name.strip_prefix(prefix)) {
            Some(name) => button(name),
            None => button(if name == "equal" { "equals" } else { &name }).filter(|_| is_foreign),
        }
    };
    by_meaning(typed).or_else(|| by_meaning(bare)).or_else(by_place)
}

fn named(key: NamedKey) -> String {
    match key {
        NamedKey::PageUp => "page_up".into(),
        NamedKey::PageDown => "page_down".into(),
        NamedKey::Control => "ctrl".into(),
        _ => format!("{key:?}").trim_start_matches("Arrow").to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_what_it_types_or_else_by_its_place() {
        use winit::keyboard::KeyCode::{Comma, Digit0, Digit2, Digit6, Digit7, Equal, KeyQ, NumpadDecimal};
        for (layout, typed, bare, place, name) in [
            ("any", ".", ".", NumpadDecimal, "period"),
            ("US", "+", "=", Equal, "equals"),
            ("French", "a", "a", KeyQ, "a"),
            ("French", "é", "é", Digit2, "2"),
            ("French", "6", "-", Digit6, "6"),
            ("French", ".", ";", Comma, "period"),
            ("German", "/", "7", Digit7, "slash"),
            ("German", "=", "0", Digit0, "equals"),
            ("Russian", "й", "й", KeyQ, "q"),
            ("Russian", "б", "б", Comma, "comma"),
        ] {
            let found = button(&Key::Character(typed.into()), &Key::Character(bare.into()), place.into());
            assert_eq!(found.map(Button::name), Some(name), "{layout}");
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
