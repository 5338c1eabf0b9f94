//! A game in a temporary folder, with the editor around it.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use trellis_core::{Data, Session};
use trellis_editor::Workbench;
use trellis_stage::Stage;

pub const FISH_FILE: &str = "content/pond/fish.ron";
pub const FISH: &str = r#"{
    // Quick to grow.
    "carp": (name: "Carp", growth: 2), // on purpose
    "pike": (
        name: "Pike",
        growth: 5,
        eats: ["carp"],
        habits: [(op: "rest", ticks: 3)],
    ),
}
"#;
const SCHEMA: &str = r#"{
    "fish": Kind(Fish),
    "banks": Single(Record(width: Int, height: Int, walk: List(of: Cell(grid: "square", route: true)),
        reeds: List(of: Cell(grid: "square"), default: []))),
    "Fish": Record(
        name: Text,
        growth: Int(min: 0, max: 9, default: 1),
        tint: Optional(Color),
        eats: List(of: Ref(to: "fish"), default: []),
        habits: List(of: Variants(by: "op", cases: { "rest": (ticks: Int), "dive": (depth: Number(min: 1)) }), default: []),
    ),
}"#;
const RULES: &str = r#"
local content, game, world = require("@engine/content"), require("@engine/game"), require("@engine/world")
local fish, Fish = content.kind("fish"), world.component("Fish", { kind = "carp", weight = 0 }, { kind = "fish" })
local fed = require("@engine/events").define("fed", "A fish was fed.")
local ration = require("@engine/rules").define("ration", "How much a fish gets.", function() return 3 end)
require("@engine/rules").wrap("ration", function(inner, ...) return inner(...) * 2 end)
require("@engine/events").on("fed", function(meal) world.need(meal.fish, Fish).weight += meal.amount end)
game.define({
    start = function() world.set(world.spawn(), Fish) end,
    setup = function() return {} end,
    outcome = function() return nil end,
    view = function() return {} end,
})
game.system("growing", function()
    for _, one in world.query(Fish) do one.weight += fish[one.kind].growth end
end)
require("@engine/commands").define("feed", {
    doc = "Feeds a fish that is not too heavy.",
    args = { fish = "integer" },
    check = function(args) return if world.need(args.fish, Fish).weight > 20 then "It is full." else nil end,
    apply = function(args) fed.emit({ fish = args.fish, amount = ration(args.fish) }) end,
})
game.explain(function(entity)
    local kind = fish[world.need(entity, Fish).kind]
    local base = { label = "Breed", op = "base", amount = kind.growth, entry = kind, field = "growth" }
    return { { name = "pace", value = kind.growth, parts = { base } } }
end)
content.check(function(report)
    local walk = content.kind("banks").walk
    for index = 2, #walk do
        if walk[index].x ~= walk[index - 1].x and walk[index].y ~= walk[index - 1].y then
            report.error(walk, index, "the walk must go in straight lines")
        end
    end
end)
"#;

pub struct Playing {
    pub session: Session,
    stage: Stage,
    workbench: Workbench,
}

pub struct Rig {
    pub harness: Harness<'static, Playing>,
    pub folder: tempfile::TempDir,
}

pub fn repository() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

impl Rig {
    /// A copy of a shipped game, with a run started.
    pub fn shipped(game: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for part in ["content", "scripts"] {
            copy(&repository().join(part).join(game), &folder.path().join(part).join(game));
        }
        Self::open(folder, game)
    }

    /// A tiny game in which one fish gains its kind's `growth` on every tick.
    pub fn pond() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("content/pond/game.ron", r#"(id: "pond", version: "1.0.0")"#),
            ("content/pond/schema.ron", SCHEMA),
            ("content/pond/banks.ron", "(width: 5, height: 5, walk: [(x: 0, y: 0), (x: 2, y: 0)])\n"),
            (FISH_FILE, FISH),
            ("scripts/pond/main.luau", RULES),
        ] {
            fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
            fs::write(folder.path().join(path), text).unwrap();
        }
        Self::open(folder, "pond")
    }

    fn open(folder: tempfile::TempDir, game: &str) -> Self {
        let project = crate::support::project_at(folder.path());
        let stage = Stage::headless((1280, 720), None);
        let mut session = Session::play(project, Rc::new(stage.clone()), Some(game), None).unwrap();
        session.start_run(1, &Data::Nil).unwrap();
        let draw = |ui: &mut egui::Ui, playing: &mut Playing| {
            playing.workbench.show(ui, &mut playing.session, &playing.stage);
        };
        let playing = Playing { session, stage, workbench: Workbench::default() };
        let mut harness = Harness::builder().with_size([1500.0, 1600.0]).build_ui_state(draw, playing);
        harness.run_steps(3);
        Self { harness, folder }
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.harness.state_mut().session
    }

    /// Starts the tools afresh, as if F1 had not been pressed yet.
    pub fn reopen(&mut self) {
        self.harness.state_mut().workbench = Workbench::default();
        self.settle();
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    /// Replaces the text in a box, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.harness.step();
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.harness.get_by_label(label).type_text(text);
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    /// Finds an entry such as `fish/carp` by searching, and opens its form.
    #[track_caller]
    pub fn open_entry(&mut self, entry: &str) {
        self.enter("Search", entry);
        self.click(&format!("Entry {entry}"));
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// What the running game makes of a line of Luau.
    #[track_caller]
    pub fn eval(&mut self, line: &str) -> String {
        self.session().eval(line).unwrap()
    }

    /// A value of the content that the game is running with, as RON.
    pub fn live(&mut self, path: &str) -> String {
        self.session().loaded().content.at(path).map_or("absent".into(), |node| node.to_ron())
    }

    pub fn file(&self, path: &str) -> String {
        fs::read_to_string(self.folder.path().join(path)).unwrap()
    }

    /// Saves a file as a text editor would.
    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.folder.path().join(path), text).unwrap();
    }
}
