//! Whatever a player earns is still there after any mix of saving, switching mods, renaming, quitting and being killed.

use std::fs;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use trellis_core::{Data, Session};
use trellis_stage::Stage;

use crate::support::Scratch;

/// How a prize is put into one game's own profile. In the Luau, `own` is the profile and `id` the prize.
struct Game {
    id: &'static str,
    /// The kind of the prizes, and the one that the game itself has.
    kind: &'static str,
    base: &'static str,
    /// Other files that the mod needs, in which `ID` is its entry.
    files: &'static [(&'static str, &'static str)],
    earn: &'static str,
    /// How many prizes have been earned, and whether one of them is owned.
    count: &'static str,
    owns: &'static str,
}

/// A mod that is always on. A prize is carried in the run, and awarded to the profile beside text that equals its id.
const LEDGER: &str = r#"
local commands, data = require("@engine/commands"), require("@engine/data")
local profile, world = require("@engine/profile"), require("@engine/world")
local pack = world.resource("ledger.pack", { prizes = {} }, { prizes = { { id = "KIND" } } })
local account = profile.define({ ledger = {} }, { ledger = { { id = "KIND" } } })
local args = { id = "string", number = "integer" }
profile.command("ledger.earn", { doc = "Earns.", args = args, apply = function(own, prize)
	local id = prize.id
	table.insert(own.ledger, { id = id, number = prize.number, typed = id })
	EARN
end })
commands.define("ledger.carry", { doc = "Carries.", args = args, apply = function(prize)
	table.insert(pack().prizes, data.copy(prize))
	profile.award(`prize {prize.number}`, "ledger.earn", data.copy(prize))
end })
return { pack = pack, account = account }
"#;
const READ: &str = "local ledger, saves = require('@ledger/main'), require('@engine/saves')";
/// Where the mod that is switched lies while it is on.
const EXTRA: &str = "data/mods/extra";

#[derive(Clone, Debug)]
enum Act {
    Earn {
        is_extra: bool,
    },
    Save,
    /// Saves a new run over the slot of an earlier one, if that slot cannot be loaded now.
    SaveOverBlocked,
    Switch,
    Rename,
    Quit,
    Kill,
}

/// A prize's number, and the name that the extra entry had when it was earned, if that is what it is.
type Prize = (usize, Option<u32>);

struct Player {
    game: &'static Game,
    session: Option<Session>,
    files: Scratch,
    is_on: bool,
    renames: u32,
    earned: Vec<Prize>,
    /// The prizes of the present run, if there is one.
    carried: Option<Vec<Prize>>,
    /// What each run held when it was last saved, by the slot that is named after its first prize.
    saved: Vec<(String, Vec<Prize>)>,
}

impl Player {
    fn new(game: &'static Game) -> Self {
        let files = Scratch::new();
        let ledger = LEDGER.replace("KIND", game.kind).replace("EARN", game.earn);
        files.write_mod("ledger", game.id, &[("scripts/main.luau", &ledger)]);
        files.copy(&files.path("ledger"), "data/mods/ledger");
        let (earned, saved) = Default::default();
        let mut player = Self { game, session: None, files, is_on: true, renames: 0, earned, carried: None, saved };
        player.install();
        player.open();
        player
    }

    fn install(&self) {
        let renames = (0..self.renames).map(|old| format!("game.rename('extra.{old}', 'extra.{}')\n", old + 1));
        let script = format!("local game = require('@engine/game')\n{}", renames.collect::<String>());
        let entry = format!("{{ \"extra.{}\": Derive({:?}, ()) }}", self.renames, self.game.base);
        let content = format!("content/{}.ron", self.game.kind);
        self.files.write_mod("extra", self.game.id, &[("scripts/main.luau", &script), (&content, &entry)]);
        for (path, text) in self.game.files {
            self.files.write(&format!("extra/{path}"), text.replace("ID", &self.id_of(Some(self.renames))));
        }
        if self.is_on {
            self.files.copy(&self.files.path("extra"), EXTRA);
        } else if self.files.path(EXTRA).exists() {
            fs::remove_dir_all(self.files.path(EXTRA)).unwrap();
        }
    }

    fn open(&mut self) {
        let stage = Rc::new(Stage::headless((1280, 720), None));
        self.session = Some(Session::play(self.files.project(), stage, Some(self.game.id), Some(1)).unwrap());
        self.carried = None;
        self.frame();
    }

    fn session(&mut self) -> &mut Session {
        self.session.as_mut().unwrap()
    }

    fn frame(&mut self) {
        self.session().frame(0.0);
        assert_eq!(self.session().fault(), None);
    }

    #[track_caller]
    fn lua(&mut self, source: &str) -> String {
        self.session().eval(&format!("{READ} {source}")).unwrap()
    }

    fn id_of(&self, name: Option<u32>) -> String {
        name.map_or(self.game.base.to_owned(), |name| format!("extra.{name}"))
    }

    /// Prizes as text, each under the name that it should have now.
    fn spell(&self, prizes: &[Prize]) -> String {
        prizes.iter().map(|(number, name)| format!("{number}={};", self.id_of(name.map(|_| self.renames)))).collect()
    }

    fn earn(&mut self, is_extra: bool) {
        if self.carried.is_none() {
            self.session().start_run(1, &Data::Nil).unwrap();
        }
        let prize = (self.earned.len() + 1, (is_extra && self.is_on).then_some(self.renames));
        self.lua(&format!(
            "assert(run.send('ledger.carry', {{ id = '{}', number = {} }}))",
            self.id_of(prize.1),
            prize.0
        ));
        self.earned.push(prize);
        self.carried.get_or_insert_default().push(prize);
    }

    fn save(&mut self, slot: Option<String>) {
        let Some(carried) = self.carried.clone() else { return };
        let slot = slot.unwrap_or(format!("run{}", carried[0].0));
        self.lua(&format!("assert(saves.write('{slot}'))"));
        self.saved.retain(|(_, prizes)| prizes[0] != carried[0]);
        self.saved.push((slot, carried));
    }

    /// Loads every save in a slot or in the exchange folder, and returns what they hold. The files stay as they are.
    fn all_saves(&mut self) -> String {
        let slots =
            fs::read_dir(self.files.path(&format!("data/{}/saves", self.game.id))).into_iter().flatten().flatten();
        let slots = slots.filter_map(|file| Some(format!("'{}',", file.file_name().to_str()?.strip_suffix(".json")?)));
        self.lua(&format!(
            "local found = ''
            local function look(slot)
                for _, prize in if saves.load(slot) then ledger.pack().prizes else {{}} do found ..= `{{prize.number}}={{prize.id}};` end
                found ..= ' '
            end
            for _, slot in {{ {} }} do look(slot) end
            for _, offer in (saves.offers('save')) do if saves.import('imported', offer.id) then look('imported') end end
            run.stop() saves.delete('imported') return found",
            slots.collect::<String>()
        ))
    }

    fn expect_saved(&self, found: &str, prizes: &[Prize]) {
        let wanted = self.spell(prizes);
        assert!(found.split([' ', '"']).any(|save| save.starts_with(&wanted)), "no save holds {wanted}: {found}");
    }

    fn act(&mut self, act: &Act) {
        match act {
            Act::Earn { is_extra } => self.earn(*is_extra),
            Act::Save => self.save(None),
            Act::SaveOverBlocked => {
                let needs_mod = self.saved.iter().find(|(_, prizes)| prizes.iter().any(|prize| prize.1.is_some()));
                if let Some((slot, _)) = needs_mod.filter(|_| !self.is_on).cloned()
                    && self.lua(&format!("return saves.inspect('{slot}').state")) == "\"blocked\""
                {
                    self.earn(false);
                    self.save(Some(slot));
                }
            }
            Act::Switch => {
                (self.session, self.is_on) = (None, !self.is_on);
                self.install();
                self.open();
            }
            Act::Rename => {
                self.renames += 1;
                self.install();
                self.session().reload();
                assert_eq!(self.session().refusal(), []);
            }
            Act::Quit => {
                let carried = self.carried.take();
                self.session = None;
                self.open();
                if let Some(carried) = carried {
                    let found = self.all_saves();
                    self.expect_saved(&found, &carried);
                }
            }
            Act::Kill => {
                // What is on the disk at this moment is all that a killed process leaves.
                let left = Scratch::new();
                left.copy(&self.files.path(""), "");
                (self.session, self.files) = (None, left);
                self.open();
            }
        }
        self.frame();
    }

    fn expect_everything(mut self) {
        if !self.is_on {
            self.act(&Act::Switch);
        }
        let Game { count, owns, .. } = self.game;
        let ledger = self.lua(&format!(
            "local own, lines = ledger.account(), {{}}
            for _, prize in own.ledger do
                local id = prize.id
                lines[prize.number] = `{{prize.number}}={{id}};{{prize.typed}} {{{owns}}} `
            end
            return table.concat(lines), #own.ledger, {count} or 0"
        ));
        let line = |prize: &Prize| format!("{}{} true ", self.spell(&[*prize]), self.id_of(prize.1));
        let (lines, total): (String, _) = (self.earned.iter().map(line).collect(), self.earned.len());
        assert_eq!(ledger, format!("\"{lines}\"\t{total}\t{total}"));
        let found = self.all_saves();
        self.saved.iter().for_each(|(_, prizes)| self.expect_saved(&found, prizes));
    }
}

fn nothing_is_lost(game: &'static Game) {
    let act = prop_oneof![
        5 => prop::bool::weighted(0.6).prop_map(|is_extra| Act::Earn { is_extra }),
        3 => Just(Act::Save),
        2 => Just(Act::SaveOverBlocked),
        2 => Just(Act::Switch),
        1 => Just(Act::Rename),
        1 => Just(Act::Quit),
        1 => Just(Act::Kill),
    ];
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = ProptestConfig { cases: 4, max_shrink_iters: 24, rng_seed, failure_persistence, ..Default::default() };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(act, 20..30), |acts| {
        let mut player = Player::new(game);
        acts.iter().for_each(|act| player.act(act));
        player.expect_everything();
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn sprouts_loses_nothing() {
    nothing_is_lost(&Game {
        id: "sprouts",
        kind: "tiles",
        base: "tile.nature.whispering_pine_forest",
        files: &[],
        earn: "own.deeds.kept = (own.deeds.kept or 0) + 1",
        count: "own.deeds.kept",
        owns: "true",
    });
}

#[test]
fn tower_merge_loses_nothing() {
    nothing_is_lost(&Game {
        id: "tower-merge",
        kind: "species",
        base: "koromon",
        files: &[("content/stages.ron", r#"{ "in_training": Patch(pool: Append(["ID"])) }"#)],
        earn: "own.wins += 1 own.owned[id] = true",
        count: "own.wins",
        owns: "own.owned[id]",
    });
}

#[test]
fn summoner_loses_nothing() {
    nothing_is_lost(&Game {
        id: "summoner",
        kind: "heroes",
        base: "fire",
        files: &[],
        earn: "own.record.draw += 1 own.heroes[id] = own.heroes[id] or data.copy(own.heroes[own.fated])",
        count: "own.record.draw",
        owns: "own.heroes[id] ~= nil",
    });
}
