//! Stands in for a window and a process around one game, for a script that plays it.
//!
//! That script runs inside the game's own VM and cannot move to another. So what a session does by opening a new VM
//! (starting again, watching a replay) is done here in place.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use mlua::{Error, Function, Lua, LuaString, Result, Table};

use super::friend::Friend;
use crate::bindings::{Driver, Extension, Game, GameSetup, Module, Request, open_game};
use crate::drivers::bot::{self, Ending};
use crate::drivers::editing::Editing;
use crate::drivers::live::{Live, settle};
use crate::drivers::online::Online;
use crate::drivers::viewer::Viewer;
use crate::platform::{Memory, Storage, ThreadClock};
use crate::player::{Player, Project};
use crate::run::Timeline;
use crate::state::Snapshot;
use crate::vm::{Audience, Entry, Fault, Loaded, Phase};

/// What the replay viewer has taken the place of.
struct BehindViewer {
    timeline: Option<Timeline>,
    player: Rc<Player>,
    profile: Snapshot,
    views: Snapshot,
}

pub(super) struct Harness {
    storage: Rc<Memory>,
    extension: Rc<dyn Extension>,
    live: Rc<Online>,
    editing: Rc<Editing>,
    behind_viewer: RefCell<Option<BehindViewer>>,
    friend: Friend,
}

/// How `@engine/player`, which another crate supplies, finds its way here.
#[derive(Clone)]
struct Handle(Rc<Harness>, std::rc::Weak<Game>);

fn find(lua: &Lua) -> Result<(Rc<Harness>, Rc<Game>)> {
    let found = lua.app_data_ref::<Handle>().and_then(|handle| Some((handle.0.clone(), handle.1.upgrade()?)));
    let found = found.filter(|(_, game)| game.run().vm().phase() == Phase::Direct);
    found.ok_or_else(|| Error::runtime("only a test's case or a shots script can act as the player"))
}

/// Runs one frame of `dt` seconds for the test or shots script that is calling a binding.
pub fn frame(lua: &Lua, dt: f64) -> Result<()> {
    let (harness, game) = find(lua)?;
    harness.record_changes(&game)?;
    game.run().vm().limits().with_watchdog_paused(|| {
        harness.play_frame(&game, dt)?;
        // A view that is not plain data would be lost at the next reload.
        game.run().vm().capture_views().map(drop)
    })
}

/// Times frames as play would run them: with all machine code made, and without the checks that a test adds. `begin`
/// readies each one.
pub fn time_frames(lua: &Lua, count: usize, dt: f64, begin: impl Fn()) -> Result<Vec<Duration>> {
    let (harness, game) = find(lua)?;
    let (vm, clock) = (game.run().vm(), ThreadClock::of_this_thread());
    let time_one = |_| {
        let started = clock.read();
        begin();
        harness.play_frame(&game, dt).map(|()| clock.read() - started)
    };
    harness.without_checks(&game, || {
        vm.limits().with_watchdog_paused(|| vm.finish_warming_up().and_then(|()| (0..count).map(time_one).collect()))
    })
}

impl Harness {
    pub fn open(
        loaded: Loaded,
        entry: Entry,
        extension: Rc<dyn Extension>,
        project: Option<Project>,
    ) -> std::result::Result<(Rc<Self>, Rc<Game>), Fault> {
        let (storage, live) = (Rc::<Memory>::default(), Rc::new(Online(Rc::<Live>::default())));
        let editing = Editing::over(live.clone());
        let (behind_viewer, friend) = Default::default();
        let harness = Rc::new(Self { storage, extension, live, editing, behind_viewer, friend });
        let (own, extension) = (harness.clone(), harness.extension.clone());
        let fill_test = Rc::new(move |module: &Module| own.fill(module));
        let setup = GameSetup { entry, extension, checks_assets: false, fill_test: Some(fill_test) };
        let game = open_game(setup, loaded, harness.storage.clone(), harness.editing.clone(), project)?;
        let vm = game.run().vm();
        vm.limits().allow_any_number_of_pauses();
        vm.lua().set_app_data(Handle(harness.clone(), Rc::downgrade(&game)));
        Ok((harness, game))
    }

    /// Starts again with nothing stored.
    pub fn start_afresh(&self, game: &Game) -> Result<()> {
        self.storage.set_full(false);
        self.storage.list("").iter().for_each(|path| self.storage.remove(path));
        game.set_next_seed(Some(1));
        self.friend.forget();
        self.restart(game)
    }

    /// Puts the game as it would be in a new process, with only its storage kept.
    fn restart(&self, game: &Game) -> Result<()> {
        let vm = game.run().vm();
        self.behind_viewer.take();
        game.replace_driver(self.editing.clone());
        game.meeting.take();
        self.editing.stop(game)?;
        vm.kernel().adopt_views(None)?;
        game.take_request();
        game.take_failure();
        self.extension.reset();
        game.replace_player(Rc::new(Player::open(self.storage.clone(), &vm, game.log().clone())?));
        Ok(())
    }

    fn is_watching(&self) -> bool {
        self.behind_viewer.borrow().is_some()
    }

    /// Records whatever the script has changed by hand, and fails if the world is not plain data.
    pub fn record_changes(&self, game: &Game) -> Result<()> {
        if self.is_watching() { Ok(()) } else { self.editing.record_changes(game).map(drop) }
    }

    /// Plays at full speed, without hashing the world at each step.
    fn without_checks<R>(&self, game: &Game, work: impl FnOnce() -> Result<R>) -> Result<R> {
        if self.is_watching() {
            return work();
        }
        self.record_changes(game)?;
        let result = game.with_driver(self.live.clone(), work);
        self.editing.accept_world(game).and(result)
    }

    fn play_frame(&self, game: &Game, dt: f64) -> Result<()> {
        let vm = game.run().vm();
        let pass_time = || self.friend.frame(game, dt).and_then(|()| game.pass_time(dt, || true));
        vm.kernel().during(Phase::Engine, || vm.limits().with_watchdog_paused(pass_time))?;
        game.draw(dt)?;
        game.player().store().retry().ok();
        match game.take_request() {
            Some(Request::Watch(timeline)) => self.enter_viewer(game, *timeline),
            Some(Request::Seek(position)) => game.run().seek(position).map_err(Error::external),
            Some(Request::Quit) => self.leave_viewer(game),
            Some(Request::Launch(_) | Request::Reload | Request::Language(_)) | None => Ok(()),
        }
    }

    fn enter_viewer(&self, game: &Game, mut timeline: Timeline) -> Result<()> {
        self.leave_viewer(game)?;
        let vm = game.run().vm();
        for epoch in &mut timeline.epochs {
            if epoch.rules.digest != vm.loaded().digest {
                return Err(Error::runtime("a test can watch only a replay of the rules that it has loaded"));
            }
            epoch.rules = vm.loaded().rules();
        }
        let (profile, views) = (vm.kernel().profile()?, vm.capture_views()?);
        let stranger = Player::open(Player::scratch_storage(&*self.storage), &vm, game.log().clone())?;
        let (player, timeline) = (game.replace_player(Rc::new(stranger)), game.run().open(Some(timeline))?);
        self.behind_viewer.replace(Some(BehindViewer { timeline, player, profile, views }));
        game.replace_driver(Rc::new(Viewer));
        game.pace().set_speed(1.0);
        vm.kernel().adopt_views(None)
    }

    fn leave_viewer(&self, game: &Game) -> Result<()> {
        let Some(BehindViewer { timeline, player, profile, views }) = self.behind_viewer.take() else { return Ok(()) };
        let vm = game.run().vm();
        game.replace_driver(self.editing.clone());
        game.replace_player(player);
        vm.kernel().restore_profile(profile)?;
        vm.kernel().adopt_views(Some(views))?;
        game.run().open(timeline).map(drop)
    }

    fn play(&self, game: &Game, play: Table) -> Result<Option<String>> {
        let (vm, stop) = (game.run().vm(), play.get::<Option<Function>>("stop")?);
        if let Some(seed) = play.get("seed")? {
            start_for_bot(game, seed, play.get("options")?)?;
        }
        game.driver().prepare_to_store(game)?;
        let says_stop = |stop| vm.lua().unpack_multi::<bool>(vm.kernel().run_directly(stop)?);
        let go_on = || stop.as_ref().map_or(Ok(true), |stop| says_stop(stop).map(|stops: bool| !stops));
        let bot: Option<String> = play.get("bot")?;
        let ending = self.without_checks(game, || {
            vm.with_audience(Audience::Driver, || {
                bot::play(game.run(), bot.as_deref(), |step| settle(game, step), go_on)
            })
        });
        game.run().note_replacement();
        match ending? {
            Ending::Outcome(_) | Ending::Stopped => game.run().outcome(),
            Ending::Timeout => Err(Error::runtime("the bot's run never ends")),
        }
    }

    /// The Rust half of `@engine/test`.
    fn fill(self: &Rc<Self>, module: &Module) -> Result<()> {
        let own = self.clone();
        module.add_slow("play", move |game, play| own.play(game, play))?;
        let own = self.clone();
        module.add_slow("friend", move |game, who| own.friend.set(game, who))?;
        module.add_slow("start", |game, (seed, options): (Option<u64>, _)| {
            start_for_bot(game, seed.unwrap_or(1), options)
        })?;
        let own = self.clone();
        module.add_slow("restart", move |game, ()| own.restart(game))?;
        let own = self.clone();
        module.add_slow("close", move |game, ()| {
            own.leave_viewer(game)?;
            game.close();
            own.restart(game)
        })?;
        let storage = self.storage.clone();
        module.add("files", move |_, ()| Ok(storage.list("")))?;
        let storage = self.storage.clone();
        module.add("read", move |game, path: String| {
            storage.read(&path)?.map(|bytes| game.run().vm().lua().create_string(bytes)).transpose()
        })?;
        let storage = self.storage.clone();
        module.add("write", move |_, (path, contents): (String, Option<LuaString>)| {
            match contents {
                Some(contents) => storage.write(&path, &contents.as_bytes())?,
                None => storage.remove(&path),
            }
            Ok(())
        })?;
        let storage = self.storage.clone();
        module.add("fail_writes", move |_, is_full: bool| {
            storage.set_full(is_full);
            Ok(())
        })?;
        module.add_slow("memory", |game, ()| {
            let vm = game.run().vm();
            vm.lua().gc_collect().map(|()| vm.lua().used_memory())
        })
    }
}

fn start_for_bot(game: &Game, seed: u64, options: Option<std::collections::BTreeMap<String, String>>) -> Result<()> {
    let setup = game.run().vm().kernel().setup(seed as f64, options.unwrap_or_default())?;
    game.driver().start(game, seed, setup)
}
