//! Translates winit's events.

use glam::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{Ime, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
};

use super::keyboard::Keyboard;
use crate::{
    draw::rect::Rect,
    input::{Event, Phase, buttons::Device},
};

const PIXELS_A_LINE: f32 = 40.0;

/// The input that a window's event stands for. `viewport` is the game's part of the window in pixels, and `size` the
/// same in logical units.
pub fn translate(event: &WindowEvent, keyboard: &mut Keyboard, viewport: Rect, size: Vec2) -> Vec<Event> {
    let pixel = |position: &PhysicalPosition<f64>| Vec2::new(position.x as f32, position.y as f32);
    let logical = |position| (pixel(position) - viewport.min()) * size / viewport.size();
    match event {
        WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } => keyboard.translate(key),
        WindowEvent::ModifiersChanged(modifiers) => {
            keyboard.modifiers = modifiers.state();
            Vec::new()
        }
        WindowEvent::Ime(Ime::Commit(text)) => vec![Event::Text(text.clone())],
        WindowEvent::Ime(Ime::Preedit(text, _)) => vec![Event::Composing(text.clone())],
        WindowEvent::Ime(Ime::Disabled) => vec![Event::Composing(String::new())],
        WindowEvent::MouseInput { button, state, .. } => {
            let button = mouse_name(*button).and_then(|name| Device::Mouse.button(name).ok());
            Vec::from_iter(button.map(|button| Event::edge(button, state.is_pressed())))
        }
        WindowEvent::CursorMoved { position, .. } => {
            let outside = (!viewport.contains(pixel(position))).then_some(Event::Leave);
            [Event::Point(logical(position))].into_iter().chain(outside).collect()
        }
        WindowEvent::Touch(Touch { id, phase, location, .. }) => {
            let phase = match phase {
                TouchPhase::Started => Phase::Landed,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended => Phase::Lifted,
                TouchPhase::Cancelled => Phase::Cancelled,
            };
            vec![Event::Finger(*id, phase, logical(location))]
        }
        WindowEvent::CursorLeft { .. } => vec![Event::Leave],
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => vec![Event::Wheel(-lines)],
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            vec![Event::Wheel(-pixels.y as f32 / PIXELS_A_LINE)]
        }
        WindowEvent::Focused(is_focused) => vec![Event::Focus(*is_focused)],
        _ => Vec::new(),
    }
}

fn mouse_name(button: MouseButton) -> Option<&'static str> {
    match button {
        MouseButton::Left => Some("left"),
        MouseButton::Right => Some("right"),
        MouseButton::Middle => Some("middle"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_method_shows_its_draft_and_types_its_result() {
        let translate = |ime| translate(&WindowEvent::Ime(ime), &mut Keyboard::default(), Rect::UNIT, Vec2::ONE);
        assert_eq!(translate(Ime::Preedit("もり".into(), None)), [Event::Composing("もり".into())]);
        assert_eq!(translate(Ime::Commit("森".into())), [Event::Text("森".into())]);
    }
}
