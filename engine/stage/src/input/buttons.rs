//! The names of keys and buttons, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

use crate::unknown;

/// How many pads can be told apart.
pub const MAX_PADS: usize = 7;

/// What the player holds in their hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Mouse,
    /// The pad in this place, from 0.
    Pad(usize),
}

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9",
    "f10", "f11", "f12", "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace", "delete", "home",
    "end", "page_up", "page_down", "shift", "ctrl", "alt", "minus", "equals", "comma", "period", "slash",
];
const MOUSE: &[&str] = &["left", "right", "middle"];
/// The analogue ones come first.
#[rustfmt::skip]
const PAD: &[&str] = &[
    "ls_left", "ls_right", "ls_up", "ls_down", "rs_left", "rs_right", "rs_up", "rs_down", "lt", "rt",
    "dpad_left", "dpad_right", "dpad_up", "dpad_down", "a", "b", "x", "y", "lb", "rb", "ls", "rs", "start", "select",
];
const ANALOGUE: usize = 10;
/// Each of these stands for both the D-pad and the left stick.
const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];

/// The keys that are not named by what they type.
pub const PUNCTUATION: [(&str, &str); 6] =
    [("space", " "), ("minus", "-"), ("equals", "="), ("comma", ","), ("period", "."), ("slash", "/")];

/// A key, a button, a trigger or one direction of a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Button(u8);

const _: () = assert!(KEYS.len() + MOUSE.len() + MAX_PADS * PAD.len() <= 256);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons([u128; 2]);

impl Device {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Mouse => "mouse",
            Self::Pad(_) => "pad",
        }
    }

    /// The names of its buttons, and the first one's number.
    fn layout(self) -> (&'static [&'static str], usize) {
        match self {
            Self::Keyboard => (KEYS, 0),
            Self::Mouse => (MOUSE, KEYS.len()),
            Self::Pad(place) => (PAD, KEYS.len() + MOUSE.len() + place * PAD.len()),
        }
    }

    fn is_direction(self, name: &str) -> bool {
        matches!(self, Self::Pad(_)) && DIRECTIONS.contains(&name)
    }

    /// The button of this name. A pad's plain direction is the D-pad's.
    pub fn button(self, name: &str) -> Result<Button, String> {
        if self.is_direction(name) {
            return self.button(&format!("dpad_{name}"));
        }
        let (names, first) = self.layout();
        let index = names.iter().position(|known| *known == name).ok_or_else(|| {
            let what = if self == Self::Keyboard { "key" } else { &format!("{} button", self.name()) };
            unknown(
                what,
                name,
                DIRECTIONS.into_iter().filter(|own| self.is_direction(own)).chain(names.iter().copied()),
            )
        })?;
        Ok(Button((first + index) as u8))
    }

    /// All that a name in an action stands for.
    pub fn buttons(self, name: &str) -> Result<Buttons, String> {
        let stick = self.is_direction(name).then(|| self.button(&format!("ls_{name}")));
        Ok(Buttons::from(self.button(name)?) | stick.transpose()?.map_or(Buttons::NONE, Buttons::from))
    }

    pub fn all_buttons(self) -> Buttons {
        let (names, first) = self.layout();
        (first..first + names.len()).fold(Buttons::NONE, |all, number| all | Button(number as u8).into())
    }
}

impl Button {
    pub fn device(self) -> Device {
        match usize::from(self.0).checked_sub(KEYS.len() + MOUSE.len()) {
            Some(past) => Device::Pad(past / PAD.len()),
            None if usize::from(self.0) < KEYS.len() => Device::Keyboard,
            None => Device::Mouse,
        }
    }

    fn index(self) -> usize {
        usize::from(self.0) - self.device().layout().1
    }

    pub fn name(self) -> &'static str {
        self.device().layout().0[self.index()]
    }

    /// Whether it can be pushed part of the way.
    pub fn is_analogue(self) -> bool {
        matches!(self.device(), Device::Pad(_)) && self.index() < ANALOGUE
    }
}

impl Buttons {
    pub const NONE: Self = Self([0; 2]);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn has(self, button: Button) -> bool {
        self.meets(button.into())
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Button> {
        std::iter::from_fn(move || {
            let half = self.0.iter().position(|bits| *bits != 0)?;
            let button = Button((half as u32 * 128 + self.0[half].trailing_zeros()) as u8);
            self = self & !Self::from(button);
            Some(button)
        })
    }
}

impl From<Button> for Buttons {
    fn from(Button(number): Button) -> Self {
        Self(if number < 128 { [1 << number, 0] } else { [0, 1 << (number - 128)] })
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, Self([low, high]): Self) -> Self {
        Self([self.0[0] | low, self.0[1] | high])
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, Self([low, high]): Self) -> Self {
        Self([self.0[0] & low, self.0[1] & high])
    }
}

impl Not for Buttons {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}
