//! The entries of the content kind `actions`.

use serde::Deserialize;
use trellis_content::{Diagnostic, Node};

use super::buttons::{Buttons, Device, MAX_PADS};

#[derive(Clone, Copy, Debug, Default)]
pub struct Action {
    pub buttons: Buttons,
    pub repeats: bool,
    /// The number, from 1, of the one pad that it listens to.
    only_pad: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    repeats: bool,
    only_pad: Option<usize>,
}

impl Action {
    /// The action, and a fault for each name that is no key or button.
    pub fn read(node: &Node) -> (Self, Vec<Diagnostic>) {
        let Written { repeats, only_pad } = node.read().unwrap_or_default();
        let (mut action, mut faults) = (Self { buttons: Buttons::NONE, repeats, only_pad }, Vec::new());
        for field in ["keys", "pad", "mouse"] {
            for name in node.get(field).map_or(&[][..], Node::items) {
                let added = action.add(field, name.as_str().unwrap_or_default());
                faults.extend(added.err().map(|message| Diagnostic::error(message).at(name.place.clone())));
            }
        }
        (action, faults)
    }

    /// The devices that the field `keys`, `pad` or `mouse` is about.
    fn devices(&self, field: &str) -> Vec<Device> {
        let pads = (0..MAX_PADS).filter(|place| self.only_pad.is_none_or(|number| number == place + 1));
        match field {
            "keys" => vec![Device::Keyboard],
            "mouse" => vec![Device::Mouse],
            _ => pads.map(Device::Pad).collect(),
        }
    }

    fn add(&mut self, field: &str, name: &str) -> Result<(), String> {
        self.devices(field)
            .iter()
            .try_for_each(|device| device.buttons(name).map(|own| self.buttons = self.buttons | own))
    }

    /// Puts other names in one of those fields.
    pub fn rebind(&mut self, field: &str, names: &[String]) -> Result<(), String> {
        self.devices(field).iter().for_each(|device| self.buttons = self.buttons & !device.all_buttons());
        names.iter().try_for_each(|name| self.add(field, name))
    }
}
