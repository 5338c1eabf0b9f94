//! What every panel shares.

use egui::{RichText, Ui};
use trellis_content::{Address, Change, Place};
use trellis_core::{Loaded, Session};
use trellis_stage::Stage;

use crate::previews::Previews;
use crate::style;

/// What fills the middle of the window.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Middle {
    #[default]
    Game,
    Table,
    Map,
    Graph,
    Trace,
    Source,
}

/// What the panel on the right shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Side {
    #[default]
    Form,
    Inspector,
    Profiler,
}

/// Changes that are made, checked and undone together.
pub struct Request {
    /// Where a refusal is shown.
    pub at: Address,
    pub changes: Vec<(Address, Change)>,
    /// What was typed, to keep in its box if it is refused.
    pub typed: Option<String>,
}

/// The last request, if it was refused.
pub struct Refusal {
    pub at: Address,
    pub typed: Option<String>,
    pub message: String,
}

/// What the designer is looking at.
#[derive(Default)]
pub struct Attention {
    pub middle: Middle,
    pub side: Side,
    pub kind: String,
    pub entry: Option<Address>,
    /// A file and line for the source view.
    pub line: Option<(String, u32)>,
    /// Set when a link was followed, until the view that it leads to has scrolled there.
    pub should_scroll: bool,
    pub refusal: Option<Refusal>,
}

impl Attention {
    pub fn select(&mut self, at: &Address) {
        (self.kind, self.entry, self.side) = (at.kind.clone(), Some(at.entry()), Side::Form);
    }
}

/// One frame's view of the game, and what the panels ask of it.
pub struct Desk<'a> {
    pub session: &'a mut Session,
    pub stage: &'a Stage,
    /// The newest valid content, drafts included.
    pub loaded: &'a Loaded,
    /// Rises whenever `loaded` is replaced.
    pub version: u64,
    /// The values whose edits are waiting.
    pub waiting: &'a [Address],
    pub attention: &'a mut Attention,
    pub previews: &'a mut Previews,
    pub requests: Vec<Request>,
}

impl Desk<'_> {
    pub fn change(&mut self, at: &Address, change: Change) {
        self.requests.push(Request { at: at.clone(), changes: vec![(at.clone(), change)], typed: None });
    }

    pub fn refusal_at(&self, at: &Address) -> Option<&Refusal> {
        self.attention.refusal.as_ref().filter(|refusal| refusal.at == *at)
    }

    /// Says why the last change at `at` was refused, if it was.
    pub fn show_refusal(&mut self, ui: &mut Ui, at: &Address) {
        let Some(refusal) = self.refusal_at(at) else { return };
        style::error(ui, &refusal.message);
        if ui.small_button("Keep the old value").clicked() {
            self.attention.refusal = None;
        }
    }

    /// A link that opens a line in the source view.
    pub fn line_link(&mut self, ui: &mut Ui, file: &str, line: u32) {
        let name = file.rsplit('/').next().unwrap_or(file);
        if ui.link(RichText::new(format!("{name}:{line}")).small()).on_hover_text(file).clicked() {
            let attention = &mut *self.attention;
            (attention.line, attention.middle, attention.should_scroll) =
                (Some((file.into(), line)), Middle::Source, true);
        }
    }

    pub fn place_link(&mut self, ui: &mut Ui, place: &Place) {
        self.line_link(ui, &place.file, place.line);
    }

    /// A link that opens an entry's form.
    pub fn entry_link(&mut self, ui: &mut Ui, text: &str, at: &Address) {
        if ui.link(text).on_hover_text(format!("Open {}", at.entry())).clicked() {
            self.attention.select(at);
        }
    }

    /// The picture called `name`, in a square of this side.
    pub fn picture(&mut self, ui: &mut Ui, name: &str, side: f32) -> egui::Response {
        let (area, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        self.previews.paint(ui, self.stage, self.loaded, name, area);
        response
    }
}
