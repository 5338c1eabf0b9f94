//! The names of keys and buttons, and sets of them.

use crate::unknown;

/// What the player holds in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
}

const KEYS: &[&str] = &[
    "a",
    "b",
    "c",
    "d",
    "e",
    "f",
    "g",
    "h",
    "i",
    "j",
    "k",
    "l",
    "m",
    "n",
    "o",
    "p",
    "q",
    "r",
    "s",
    "t",
    "u",
    "v",
    "w",
    "x",
    "y",
    "z",
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
    "f12",
    "up",
    "down",
    "left",
    "right",
    "space",
    "enter",
    "escape",
    "tab",
    "backspace",
    "delete",
    "home",
    "end",
    "page_up",
    "page_down",
    "shift",
    "ctrl",
    "alt",
    "minus",
    "equals",
    "comma",
    "period",
    "slash",
];
const MOUSE: &[&str] = &["left", "right", "middle"];
const PAD: &[&str] = &["a", "b", "x", "y", "lb", "rb", "lt", "rt", "start", "select", "up", "down", "left", "right"];

/// The keys that are not named by what they type.
pub const PUNCTUATION: [(&str, &str); 6] =
    [("space", " "), ("minus", "-"), ("equals", "="), ("comma", ","), ("period", "."), ("slash", "/")];

/// A set of buttons, one bit each.
pub type Buttons = u128;

impl Device {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Mouse => "mouse",
            Self::Pad => "pad",
        }
    }

    /// The names of its buttons, and the first one's bit.
    fn layout(self) -> (&'static [&'static str], usize) {
        match self {
            Self::Keyboard => (KEYS, 0),
            Self::Mouse => (MOUSE, KEYS.len()),
            Self::Pad => (PAD, KEYS.len() + MOUSE.len()),
        }
    }

    pub fn button(self, name: &str) -> Result<Buttons, String> {
        let (names, first) = self.layout();
        let what = if self == Self::Keyboard { "key" } else { &format!("{} button", self.name()) };
        let index = names.iter().position(|known| *known == name);
        Ok(1 << (first + index.ok_or_else(|| unknown(what, name, names.iter().copied()))?))
    }

    pub fn all_buttons(self) -> Buttons {
        let (names, first) = self.layout();
        ((1 << names.len()) - 1) << first
    }

    pub fn of(button: Buttons) -> Self {
        [Self::Mouse, Self::Pad].into_iter().find(|device| device.all_buttons() & button != 0).unwrap_or_default()
    }
}
