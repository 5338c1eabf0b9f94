//! Lays the panels out around the game, and carries out what they ask.

use egui::{Button, CentralPanel, Key, Modifiers, Panel, Rect, RichText, TextEdit, Ui};
use trellis_core::Session;
use trellis_stage::Stage;

use crate::content::{browser, entry::EntryPanel, graph::Graph, index::Index, map::MapPainter, table::Table};
use crate::desk::{Attention, Desk, Middle, Refusal, Request, Side};
use crate::drafts::Drafts;
use crate::previews::Previews;
use crate::run::{console::Console, inspector::Inspector, profiler::Profiler, timeline::Timeline, trace::Trace};
use crate::{source, style};

/// Something done to the drafts as a whole.
enum Command {
    Undo,
    Redo,
    Retry,
    Save,
    SaveAsMod(String),
}

/// All the tools, and their state.
#[derive(Default)]
pub struct Workbench {
    is_styled: bool,
    was_closed: bool,
    drafts: Option<Drafts>,
    attention: Attention,
    previews: Previews,
    panels: Panels,
    /// The name being typed for a new mod.
    mod_name: Option<String>,
    /// Runs a frame late, so that a value still being typed gets in first.
    command: Option<Command>,
}

#[derive(Default)]
struct Panels {
    index: Index,
    entry: EntryPanel,
    table: Table,
    map: MapPainter,
    graph: Graph,
    inspector: Inspector,
    timeline: Timeline,
    console: Console,
    profiler: Profiler,
    trace: Trace,
    hides_browser: bool,
    shows_console: bool,
}

impl Workbench {
    /// Draws one frame of the tools over all of `ui`. Returns the part left to the game, unless a tool covers it.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, stage: &Stage) -> Option<Rect> {
        if !std::mem::replace(&mut self.is_styled, true) {
            // Fonts take effect on the next frame.
            style::install(ui.ctx());
            return Some(ui.max_rect());
        }
        let mut drafts = self.drafts_for(session);
        self.previews.begin_frame();
        let waiting = self.command.take();
        Panel::top("bar").show(ui, |ui| self.bar(ui, &mut drafts));
        let marked = drafts.waiting_values();
        let mut desk = Desk {
            session,
            stage,
            loaded: &drafts.loaded,
            version: drafts.version,
            waiting: &marked,
            attention: &mut self.attention,
            previews: &mut self.previews,
            requests: Vec::new(),
        };
        let game = self.panels.show(ui, &mut desk);
        for Request { at, changes, typed } in desk.requests {
            self.attention.refusal =
                drafts.apply(session, &changes).err().map(|message| Refusal { at, typed, message });
        }
        waiting.into_iter().for_each(|command| self.run(command, &mut drafts, session));
        self.drafts = Some(drafts);
        game
    }

    /// Whether a click on the game would pick an entity.
    pub(crate) fn is_picking(&self, is_alt_down: bool) -> bool {
        self.panels.inspector.wants_pointer(is_alt_down)
    }

    /// Gives the game back its own pace.
    pub(crate) fn close(&mut self, session: &mut Session) {
        session.set_time_scale(1.0);
        self.panels.profiler.rest(session);
        (self.panels.timeline, self.was_closed) = (Timeline::default(), true);
    }

    /// A replay's viewer leaves the game's drafts waiting; another game starts afresh.
    fn drafts_for(&mut self, session: &mut Session) -> Drafts {
        let (game, is_replay) = (&session.disk_sources().game().id, session.disk_sources().bundled);
        match self.drafts.take().filter(|drafts| drafts.game() == game) {
            Some(drafts) if is_replay => drafts,
            Some(mut drafts) => {
                drafts.follow_disk(session);
                if std::mem::take(&mut self.was_closed) {
                    drafts.resume(session);
                }
                drafts
            }
            None => {
                (self.panels, self.attention) = Default::default();
                Drafts::new(session)
            }
        }
    }

    fn run(&mut self, command: Command, drafts: &mut Drafts, session: &mut Session) {
        drafts.notice = None;
        let outcome = match &command {
            _ if session.disk_sources().bundled => Err("A replay cannot be edited.".into()),
            Command::Undo | Command::Redo => {
                self.attention.refusal = None;
                drafts.travel(session, matches!(command, Command::Redo))
            }
            Command::Retry => {
                drafts.resume(session);
                Ok(())
            }
            Command::Save => drafts.save(session),
            Command::SaveAsMod(id) => drafts.save_as_mod(session, id).inspect(|()| self.mod_name = None),
        };
        drafts.notice = outcome.err().or(drafts.notice.take());
    }

    fn bar(&mut self, ui: &mut Ui, drafts: &mut Drafts) {
        ui.horizontal(|ui| {
            self.commands(ui, drafts);
            ui.separator();
            let views =
                [(Middle::Game, "Game"), (Middle::Table, "Table"), (Middle::Map, "Map"), (Middle::Graph, "Graph")];
            for (middle, title) in views.into_iter().chain([(Middle::Trace, "Trace"), (Middle::Source, "Source")]) {
                ui.selectable_value(&mut self.attention.middle, middle, title);
            }
            ui.separator();
            self.panels.hides_browser ^= ui.selectable_label(!self.panels.hides_browser, "Browser").clicked();
            ui.toggle_value(&mut self.panels.shows_console, "Console");
            ui.separator();
            match drafts.unsaved()[..] {
                [] => ui.weak("No unsaved edits. F1 closes the editor."),
                ref files => ui.add(
                    egui::Label::new(RichText::new(format!("Unsaved: {}", files.join(", "))).color(style::WARNING))
                        .truncate(),
                ),
            };
        });
        if let Some(why) = drafts.waiting() {
            ui.horizontal_wrapped(|ui| {
                self.command = ui.small_button("Try again").clicked().then_some(Command::Retry).or(self.command.take());
                ui.colored_label(
                    style::ERROR,
                    format!("The edits marked ◷ wait until the game accepts them together. {why}"),
                );
            });
        }
        if let Some(notice) = drafts.notice.clone() {
            ui.horizontal_wrapped(|ui| {
                if ui.small_button("×").accessible_name("Dismiss").clicked() {
                    drafts.notice = None;
                }
                ui.colored_label(style::WARNING, notice);
            });
        }
    }

    fn commands(&mut self, ui: &mut Ui, drafts: &Drafts) {
        let (has_edits, is_typing) = (!drafts.unsaved().is_empty(), ui.ctx().text_edit_focused());
        for (title, key, is_enabled, command) in [
            ("Undo", Key::Z, drafts.can_undo(), Command::Undo),
            ("Redo", Key::Y, drafts.can_redo(), Command::Redo),
            ("Save", Key::S, has_edits, Command::Save),
        ] {
            let is_pressed =
                (!is_typing || key == Key::S) && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
            let button = ui.add_enabled(is_enabled, Button::new(title)).on_hover_text(format!("Ctrl+{}", key.name()));
            if button.clicked() || is_pressed {
                ui.memory_mut(|memory| memory.stop_text_input());
                self.command = Some(command);
            }
        }
        let id = egui::Id::unique("mod name");
        if ui.add_enabled(has_edits, Button::new("Save as mod").selected(self.mod_name.is_some())).clicked() {
            self.mod_name = self.mod_name.is_none().then(String::new);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if let Some(name) = self.mod_name.as_mut().filter(|_| has_edits) {
            let edit = TextEdit::singleline(name).id(id).hint_text("Its name, then Enter").desired_width(140.0);
            if ui.add(edit).accessible_name("Mod name").lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
            {
                self.command = Some(Command::SaveAsMod(name.trim().into()));
            }
        }
    }
}

impl Panels {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Rect> {
        self.index.follow(&desk.loaded.content, desk.version);
        Panel::bottom("timeline").show(ui, |ui| self.timeline.show(ui, desk.session));
        if self.shows_console {
            Panel::bottom("console")
                .resizable(true)
                .default_size(170.0)
                .min_size(80.0)
                .show(ui, |ui| self.console.show(ui, desk));
        }
        if !self.hides_browser {
            Panel::left("browser")
                .default_size(200.0)
                .min_size(120.0)
                .show(ui, |ui| browser::show(ui, desk, &mut self.index));
        }
        Panel::right("side").default_size(370.0).min_size(280.0).show(ui, |ui| self.side(ui, desk));
        let (game, middle) = (ui.available_rect_before_wrap(), desk.attention.middle);
        if middle == Middle::Game {
            if self.inspector.pick(ui, &desk.stage.marks(), game, desk.attention.side == Side::Inspector) {
                desk.attention.side = Side::Inspector;
            }
            return Some(game);
        }
        CentralPanel::default_margins().show(ui, |ui| match middle {
            Middle::Table => self.table.show(ui, desk, &self.index),
            Middle::Map => self.map.show(ui, desk, &self.index),
            Middle::Graph => self.graph.show(ui, desk, &self.index),
            Middle::Trace => self.trace.show(ui, desk, self.inspector.entity),
            Middle::Game | Middle::Source => source::show(ui, desk),
        });
        None
    }

    fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.take_available_width();
        ui.horizontal(|ui| {
            for (side, title) in [(Side::Form, "Entry"), (Side::Inspector, "Inspector"), (Side::Profiler, "Profiler")] {
                ui.selectable_value(&mut desk.attention.side, side, title);
            }
        });
        ui.separator();
        if desk.attention.side != Side::Profiler {
            self.profiler.rest(desk.session);
        }
        // A child of its own keeps a deep or wide value from pushing the panel wider.
        let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
        match desk.attention.side {
            Side::Form => self.entry.show(&mut inner, desk, &self.index),
            Side::Inspector => self.inspector.show(&mut inner, desk),
            Side::Profiler => self.profiler.show(&mut inner, desk),
        }
    }
}
