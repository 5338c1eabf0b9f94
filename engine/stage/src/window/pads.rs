//! Translates gilrs's events, and gives each pad a place.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;

use crate::input::{
    Event,
    buttons::{Device, MAX_PADS},
};

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// A pad takes the first free place, so one that is plugged in again is the same player's.
    places: [Option<GamepadId>; MAX_PADS],
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| tracing::info!("playing without pads: {error}")).ok();
        Self { gilrs, places: [None; MAX_PADS] }
    }

    pub fn events(&mut self) -> Vec<Event> {
        let (Some(gilrs), mut events) = (&mut self.gilrs, Vec::new()) else { return Vec::new() };
        let changes: Vec<_> = std::iter::from_fn(|| gilrs.next_event()).collect();
        for (place, id) in self.places.iter_mut().enumerate() {
            if id.take_if(|id| gilrs.connected_gamepad(*id).is_none()).is_some() {
                events.push(Event::Plug(place, None));
            }
        }
        for (id, pad) in gilrs.gamepads() {
            let free = self.places.iter().position(Option::is_none).filter(|_| !self.places.contains(&Some(id)));
            free.into_iter().for_each(|place| self.places[place] = Some(id));
            events.extend(free.map(|place| Event::Plug(place, Some(pad.name().to_owned()))));
        }
        for gilrs::Event { id, event, .. } in changes {
            if let Some(place) = self.places.iter().position(|own| *own == Some(id)) {
                events.extend(translate(&gilrs.gamepad(id), place, event).unwrap_or_default());
            }
        }
        events
    }
}

fn translate(pad: &gilrs::Gamepad, place: usize, event: EventType) -> Option<Vec<Event>> {
    let own = |button| Device::Pad(place).button(button_name(button)?).ok();
    let stick = |name, across, up| Event::stick(place, name, Vec2::new(pad.value(across), -pad.value(up))).ok();
    match event {
        EventType::ButtonChanged(button, amount, _) => {
            own(button).filter(|own| own.is_analogue()).map(|own| vec![Event::Amount(own, amount)])
        }
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            let is_down = matches!(event, EventType::ButtonPressed(..));
            own(button).filter(|own| !own.is_analogue()).map(|own| vec![Event::edge(own, is_down)])
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            stick("ls", Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            stick("rs", Axis::RightStickX, Axis::RightStickY)
        }
        _ => None,
    }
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
        Button::LeftThumb => "ls",
        Button::RightThumb => "rs",
        Button::Start => "start",
        Button::Select => "select",
        Button::DPadUp => "up",
        Button::DPadDown => "down",
        Button::DPadLeft => "left",
        Button::DPadRight => "right",
        _ => return None,
    })
}
