//! Puts the workbench in the game's window: shares out the input, and paints with wgpu.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, ImageDelta};
use egui::{Context, Pos2, TextureId, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use trellis_core::Session;
use trellis_stage::{Overlay, Rect, Stage, Target};
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

use crate::Workbench;

/// The tools, around the game in its window.
#[derive(Default)]
pub struct Editor {
    is_open: bool,
    /// It stays for one more frame after being closed, to give the game back its pace.
    is_closing: bool,
    /// Whether F1 may open it on a game that is built in.
    was_asked_for: bool,
    workbench: Workbench,
    context: Context,
    input: Option<egui_winit::State>,
    pointer: Pos2,
    modifiers: ModifiersState,
    /// The game's part of the window, in points, unless a tool covers it.
    game: Option<egui::Rect>,
    /// The last such part that it had.
    layout: Option<egui::Rect>,
    painting: Painting,
}

#[derive(Default)]
struct Painting {
    renderer: Option<Renderer>,
    primitives: Vec<ClippedPrimitive>,
    /// Every live texture's uploads, and how many of them the renderer has had. A new device needs them all again.
    textures: HashMap<TextureId, (Vec<ImageDelta>, usize)>,
    freed: Vec<TextureId>,
}

impl Editor {
    /// An editor that starts open, or else one that F1 opens for a game whose files come from disk.
    pub fn new(open: bool) -> Self {
        Self { is_open: open, was_asked_for: open, ..Self::default() }
    }

    fn has_pointer(&self) -> bool {
        let is_over_popup =
            self.context.layer_id_at(self.pointer).is_some_and(|layer| layer.order != egui::Order::Background);
        let is_over_game = self.game.is_some_and(|game| game.shrink(4.0).contains(self.pointer)) && !is_over_popup;
        let is_busy = self.context.egui_is_using_pointer() || self.context.any_popup_open();
        !is_over_game || is_busy || self.workbench.is_picking(self.modifiers.alt_key())
    }

    fn has_keys(&self) -> bool {
        let is_shortcut = self.modifiers.control_key() || self.modifiers.super_key();
        is_shortcut || self.game.is_none() || self.context.egui_wants_keyboard_input() || self.context.any_popup_open()
    }
}

impl Overlay for Editor {
    fn is_open(&self) -> bool {
        self.is_open
    }

    fn toggle(&mut self) {
        (self.is_closing, self.is_open) = (self.is_open && !self.is_closing, true);
    }

    fn event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let is_taken = match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Pos2::new(position.x as f32, position.y as f32) / self.context.pixels_per_point();
                self.has_pointer()
            }
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => self.has_pointer(),
            // The game's keys must not move egui's focus.
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !self.has_keys() => return false,
            WindowEvent::KeyboardInput { .. } => self.has_keys(),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                false
            }
            _ => false,
        };
        if let Some(input) = &mut self.input {
            // egui would claim Tab and every click, so its opinion on who takes the event is not used.
            let _opinion = input.on_window_event(window, event);
        }
        is_taken
    }

    fn update(&mut self, window: &Window, session: &mut Session, stage: &Stage) -> Option<Rect> {
        if self.is_closing || !(self.was_asked_for || session.is_editable()) {
            self.workbench.close(session);
            (self.is_open, self.is_closing, self.input, self.modifiers) = (false, false, None, ModifiersState::empty());
            return None;
        }
        let new_input = || egui_winit::State::new(self.context.clone(), ViewportId::ROOT, window, None, None, None);
        let input = self.input.get_or_insert_with(new_input);
        let mut raw = input.take_egui_input(window);
        raw.focused = window.has_focus();
        let mut output = self.context.run_ui(raw, |ui| self.game = self.workbench.show(ui, session, stage));
        input.handle_platform_output(window, output.platform_output);
        self.painting.primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.painting.keep(&mut output.textures_delta);
        // A covered game keeps its layout.
        self.layout = self.game.or(self.layout);
        let game = self.layout? * output.pixels_per_point;
        Some(Rect::new(game.min.x, game.min.y, game.width().max(0.0), game.height().max(0.0)))
    }

    fn paint(&mut self, target: Target<'_>) {
        self.painting.paint(target, self.context.pixels_per_point());
    }

    fn forget_device(&mut self) {
        self.painting.renderer = None;
        self.painting.textures.values_mut().for_each(|(_, sent)| *sent = 0);
    }
}

impl Painting {
    fn keep(&mut self, changes: &mut egui::TexturesDelta) {
        for (id, deltas) in changes.set.drain() {
            let texture = self.textures.entry(id).or_default();
            for delta in deltas {
                if delta.is_whole() {
                    *texture = Default::default();
                }
                texture.0.push(delta);
            }
        }
        self.freed.extend(changes.free.drain());
    }

    fn paint(&mut self, Target { device, queue, encoder, view, format, size }: Target<'_>, pixels_per_point: f32) {
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(device, format, RendererOptions::default()));
        for id in self.freed.drain(..) {
            self.textures.remove(&id);
            renderer.free_texture(&id);
        }
        for (id, (deltas, sent)) in &mut self.textures {
            let new = &deltas[std::mem::replace(sent, deltas.len())..];
            new.iter().for_each(|delta| renderer.update_texture(device, queue, *id, delta));
        }
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point };
        // Only paint callbacks make command buffers, and the tools have none.
        renderer.update_buffers(device, queue, encoder, &self.primitives, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        renderer.render(&mut pass.forget_lifetime(), &self.primitives, &screen);
    }
}
