//! The run itself. Each live step is recorded, and undone if it fails; what was recorded can be played again.
//!
//! Screens live in the same VM as the rules and call back into the run while it is calling them, so every method takes
//! `&self`, and no borrow is held across a call into Luau.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{Error, Result};
use trellis_content::Diagnostic;

use super::observer::{SharedTimeline, Taking, observed};
use super::timeline::{Cause, Future, Keyframe, Moment, Step, Timeline};
use crate::platform::unique_number;
use crate::state::Snapshot;
use crate::vm::{Audience, Award, Fault, Loaded, Vm};

/// Builds a run's VMs. A driver supplies it, and so decides what is loaded beside the rules.
pub(crate) trait Loader {
    /// `previous` is the VM that the new one will replace, from which it takes whatever is no part of the run.
    fn load(&self, loaded: Loaded, previous: Option<&Vm>) -> std::result::Result<Rc<Vm>, Vec<Diagnostic>>;
}

/// How much of its past a run keeps. Each keeps all that the one before it does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum History {
    /// Enough to play it again from the start.
    Commands,
    /// Hashes too, by which a replay is verified.
    Hashes,
    /// Snapshots too, by which a step is undone and a position is sought.
    Snapshots,
}

/// What came of a command or a tick.
pub(crate) enum Stepped {
    /// It was taken, and asked for these awards.
    Taken(Vec<Award>),
    /// Nothing changed, for this reason.
    Refused(String),
}

/// A step that raised an error. With [`History::Snapshots`] it has been undone.
pub(crate) struct Failure {
    pub error: Error,
    /// The run up to and including that step, which makes a replay that leads to the error.
    pub timeline: Option<Timeline>,
    /// What went wrong in undoing it, if anything did.
    pub undo_error: Option<Error>,
}

pub(crate) type StepResult = std::result::Result<Stepped, Box<Failure>>;

/// A command by its name and arguments, or else a tick.
type Order<'a> = Option<(&'a str, &'a Snapshot)>;

/// A VM and, from the start of a run until it is stopped, the timeline that leads to that VM's world.
pub(crate) struct Run {
    loader: Rc<dyn Loader>,
    history: History,
    vm: RefCell<Rc<Vm>>,
    timeline: SharedTimeline,
    /// How often the world has been replaced, apart from the present VM's own rewinds.
    replacements: Cell<u64>,
}

/// Takes a recorded step in a VM, and fails if the rules do not allow it. Returns false if it is no command or tick.
pub(crate) fn take_step(vm: &Vm, step: &Step) -> Result<bool> {
    match step {
        Step::Epoch | Step::End => return Ok(false),
        Step::Tick => {
            vm.warm_up()?;
            if !vm.kernel().tick()?.0 {
                return Err(Error::runtime("time passes in it while the game stands still"));
            }
        }
        Step::Command(command) => {
            let (name, tick) = (&command.name, command.tick);
            if let Some(reason) = vm.kernel().check(name, command.args.clone())? {
                return Err(Error::runtime(format!("its command \"{name}\" after tick {tick} is illegal: {reason}")));
            }
            vm.kernel().apply(name, command.args.clone())?;
        }
    }
    Ok(true)
}

impl Run {
    /// Loads the rules. There is no world until `start` or `resume`.
    pub fn new(loader: Rc<dyn Loader>, loaded: Loaded, history: History) -> std::result::Result<Self, Vec<Diagnostic>> {
        let vm = RefCell::new(loader.load(loaded, None)?);
        Ok(Self { loader, history, vm, timeline: Rc::default(), replacements: Cell::default() })
    }

    /// The VM as it is now. A reload or a seek may replace it.
    pub fn vm(&self) -> Rc<Vm> {
        self.vm.borrow().clone()
    }

    pub fn is_active(&self) -> bool {
        self.timeline.borrow().is_some()
    }

    /// Reads the timeline. It is an error if no run has been started.
    pub fn timeline<R>(&self, read: impl FnOnce(&Timeline) -> R) -> Result<R> {
        self.change_timeline(|timeline| read(timeline))
    }

    fn change_timeline<R>(&self, change: impl FnOnce(&mut Timeline) -> R) -> Result<R> {
        let mut timeline = self.timeline.borrow_mut();
        timeline.as_mut().map(change).ok_or_else(|| Error::runtime("there is no run; start one with run.start"))
    }

    /// Rises whenever the world is replaced, and not merely stepped.
    pub fn generation(&self) -> u64 {
        self.replacements.get() + self.vm().rewinds()
    }

    /// Tells whoever keeps something worked out from the world that it is stale.
    pub fn note_replacement(&self) {
        self.replacements.set(self.replacements.get() + 1);
    }

    /// How the run ended, if there is one and it has.
    pub fn outcome(&self) -> Result<Option<String>> {
        if self.is_active() { self.vm().kernel().outcome() } else { Ok(None) }
    }

    /// Starts a run. If its rules fail, the run that there was goes on.
    pub fn start(&self, seed: u64, setup: Snapshot) -> Result<Vec<Award>> {
        let vm = self.vm();
        vm.kernel().forget_events()?;
        let started = vm.kernel().start(seed as f64, setup.clone()).and_then(|awards| Ok((awards, vm.capture()?)));
        let (awards, world) =
            started.or_else(|error| vm.limits().with_watchdog_paused(|| self.undo()).and(Err(error)))?;
        self.swap_timeline(Some(Timeline::new(unique_number(), Some((seed, setup)), vm.loaded().rules(), &world)));
        Ok(awards.unwrap_or_default())
    }

    /// Marks the run as one player's part of a shared one. Its id is then not by chance, so that it is paid once however
    /// often it is started again.
    pub fn share(&self, run_id: u64, player: u8) -> Result<()> {
        self.change_timeline(|timeline| (timeline.run_id, timeline.player) = (run_id, player))
    }

    pub fn take_future(&self) -> Option<Future> {
        self.change_timeline(|timeline| timeline.future.take()).ok()?
    }

    /// Goes on from a stored world, which already fits these rules.
    pub fn resume(&self, run_id: u64, world: &Snapshot) -> Result<()> {
        let timeline = Timeline::new(run_id, None, self.vm().loaded().rules(), world);
        self.open(Some(timeline)).map(drop)
    }

    /// Ends the run and empties the world.
    pub fn stop(&self) -> Result<()> {
        self.open(None).map(drop)
    }

    /// Makes a timeline the current one, with the world as it has it at its present, and returns the one that there
    /// was. That present must be under this VM's rules.
    pub fn open(&self, timeline: Option<Timeline>) -> Result<Option<Timeline>> {
        let previous = self.swap_timeline(timeline);
        self.vm().kernel().forget_events()?;
        self.undo().map(|()| previous)
    }

    fn swap_timeline(&self, timeline: Option<Timeline>) -> Option<Timeline> {
        self.note_replacement();
        self.timeline.replace(timeline)
    }

    /// Why a command would be refused.
    pub fn refusal(&self, name: &str, args: &Snapshot) -> Result<Option<String>> {
        if !self.is_active() {
            return Ok(Some("There is no run.".to_owned()));
        }
        self.vm().kernel().check(name, args.clone())
    }

    /// Checks a command, and applies and records it if it passes.
    pub fn send(&self, name: &str, args: &Snapshot) -> StepResult {
        let order = Some((name, args));
        let take = || match self.refusal(name, args)? {
            Some(reason) => Ok(Stepped::Refused(reason)),
            None => self.record(order, self.vm().kernel().apply(name, args.clone())?),
        };
        let taking = || Taking::Command(name.to_owned(), args.clone());
        observed(&self.vm(), &self.timeline, taking, take).map_err(|error| self.fail(order, error))
    }

    /// Runs and records one tick, unless the game stands still.
    pub fn tick(&self) -> StepResult {
        let vm = self.vm();
        let take = || match self.is_active().then(|| vm.warm_up().and_then(|()| vm.kernel().tick())).transpose()? {
            Some((true, awards)) => self.record(None, awards),
            _ => Ok(Stepped::Refused("The game stands still.".to_owned())),
        };
        observed(&vm, &self.timeline, || Taking::Tick, take).map_err(|error| self.fail(None, error))
    }

    fn record(&self, order: Order, awards: Option<Vec<Award>>) -> Result<Stepped> {
        let is_keyframe = self.wants_keyframe(order.is_some())?;
        // In play, a command that stores what cannot be saved fails at once, and not when the player has built on it.
        let is_checked = is_keyframe || (order.is_some() && self.history == History::Snapshots);
        let world = is_checked.then(|| self.vm().capture()).transpose()?.filter(|_| is_keyframe);
        self.change_timeline(|timeline| {
            timeline.record(order);
            if let Some(world) = world {
                timeline.add_keyframe(&world, self.history == History::Snapshots);
                timeline.add_hash(world.hash());
            }
        })?;
        Ok(Stepped::Taken(awards.unwrap_or_default()))
    }

    fn wants_keyframe(&self, after_command: bool) -> Result<bool> {
        let tick_rate = self.vm.borrow().loaded().tick_rate();
        self.timeline(|timeline| self.history >= History::Hashes && timeline.wants_keyframe(tick_rate, after_command))
    }

    /// Undoes a step that raised an error before it was recorded.
    fn fail(&self, order: Order, error: Error) -> Box<Failure> {
        let mut timeline = self.timeline(Timeline::clone).ok();
        timeline.iter_mut().for_each(|timeline| timeline.record(order));
        self.recover(error, timeline)
    }

    /// Undoes the step that was just taken, because the driver could not go on with it.
    pub fn take_back(&self, error: Error) -> Box<Failure> {
        let timeline = self.timeline(Timeline::clone).ok();
        self.change_timeline(Timeline::forget_last).ok();
        self.recover(error, timeline)
    }

    fn recover(&self, error: Error, timeline: Option<Timeline>) -> Box<Failure> {
        let undo = || self.vm().limits().with_watchdog_paused(|| self.undo().and_then(|()| self.fall_back()));
        let undo_error = (self.history == History::Snapshots).then(undo).and_then(Result::err);
        Box::new(Failure { error, timeline, undo_error })
    }

    /// Takes note of a world that was changed by hand, as the start of an epoch.
    pub fn record_edit(&self, world: &Snapshot) -> Result<()> {
        let rules = self.vm().loaded().rules();
        self.change_timeline(|timeline| timeline.begin_epoch(Cause::Edit, rules, world))
    }

    /// Notes the world's hash at the present, so that a replay made now ends with it.
    pub fn record_hash(&self) -> Result<()> {
        let hash = self.vm().capture()?.hash();
        self.change_timeline(|timeline| timeline.add_hash(hash))
    }

    /// A VM for other rules, with all of this one's that is no part of the run.
    pub fn build_vm(&self, loaded: Loaded) -> std::result::Result<Rc<Vm>, Vec<Diagnostic>> {
        self.loader.load(loaded, Some(&self.vm()))
    }

    /// Goes on in another VM, which must be given the world. Returns the one that there was.
    pub fn replace_vm(&self, vm: Rc<Vm>) -> Rc<Vm> {
        let previous = self.vm.replace(vm);
        self.replacements.set(self.replacements.get() + previous.rewinds() + 1);
        previous
    }

    /// Goes on under a VM's rules, as a new epoch. `worlds` has the hash before, and the world fitted to those rules.
    pub(super) fn switch_rules(&self, vm: Rc<Vm>, worlds: Option<(u64, Snapshot)>) -> Result<()> {
        if let Some((before, world)) = worlds {
            vm.kernel().attach(Some(world.clone()))?;
            self.change_timeline(|timeline| {
                timeline.set_future_aside();
                timeline.add_hash(before);
                timeline.begin_epoch(Cause::Reload, vm.loaded().rules(), &world);
            })?;
        }
        self.replace_vm(vm);
        Ok(())
    }

    /// Takes the next recorded step of this epoch, and checks its hash if one was recorded. Nothing is paid. Returns
    /// false at the epoch's end.
    pub fn play_next(&self) -> Result<bool> {
        let (vm, step) = (self.vm(), self.timeline(Timeline::next)?);
        let is_command = matches!(step, Step::Command(_));
        let keeps = self.history == History::Snapshots && self.wants_keyframe(is_command)?;
        if !observed(&vm, &self.timeline, || Taking::Recorded, || take_step(&vm, &step))? {
            return Ok(false);
        }
        self.change_timeline(|timeline| if is_command { timeline.now.commands += 1 } else { timeline.now.ticks += 1 })?;
        self.check_hash()?;
        if keeps {
            let world = vm.capture()?;
            self.change_timeline(|timeline| timeline.add_keyframe(&world, true))?;
        }
        Ok(true)
    }

    /// Fails if the timeline has a hash for the present, and the world has another.
    pub fn check_hash(&self) -> Result<()> {
        let (vm, (recorded, now)) = (self.vm(), self.timeline(|timeline| (timeline.recorded_hash(), timeline.now))?);
        if recorded.is_none() || recorded == Some(vm.capture()?.hash()) {
            return Ok(());
        }
        let cause = match vm.loaded().is_guarded {
            true => "the replay was altered, or a world.cache holds what the world does not",
            false => {
                "the replay was altered, or its rules leaned on what Trellis has since made the same everywhere: the \
                 order of a table's keys, or the last digit of `^`"
            }
        };
        let Moment { ticks, commands } = now;
        let place = format!("after tick {ticks} and {commands} commands");
        Err(Error::runtime(format!("the world's checksum is not the recorded one {place}; {cause}")))
    }

    /// If the next recorded epoch begins here, goes into it, under its own rules. Returns whether it did.
    pub fn enter_next_epoch(&self) -> std::result::Result<bool, Fault> {
        let next = self.timeline(|timeline| {
            let index = timeline.epoch + 1;
            matches!(timeline.next(), Step::Epoch).then(|| (index, timeline.epochs[index].opening.clone()))
        });
        let Ok(Some((epoch, opening))) = next else { return Ok(false) };
        self.use_rules_of(epoch)?;
        self.restore(epoch, &opening).and_then(|()| self.check_hash()).map_err(|error| self.vm().fault(&error))?;
        self.note_replacement();
        Ok(true)
    }

    fn use_rules_of(&self, epoch: usize) -> std::result::Result<(), Fault> {
        let rules = self.timeline(|timeline| timeline.epochs[epoch].rules.clone());
        let rules = rules.map_err(|error| self.vm().fault(&error))?;
        if !rules.are(self.vm().loaded()) {
            self.replace_vm(self.build_vm(rules.load()?)?);
        }
        Ok(())
    }

    fn restore(&self, epoch: usize, keyframe: &Keyframe) -> Result<()> {
        let vm = self.vm();
        // The world that there was may have filled the memory, so it goes first.
        vm.kernel().attach(None)?;
        vm.limits().with_spare_memory(|| vm.kernel().attach(Some(keyframe.world())))?;
        self.change_timeline(|timeline| (timeline.epoch, timeline.now) = (epoch, keyframe.at))
    }

    /// Plays on to a position within the current epoch, unheard by the screens.
    fn play_to(&self, position: u64) -> Result<()> {
        let vm = self.vm();
        self.note_replacement();
        vm.kernel().forget_events()?;
        vm.with_audience(Audience::Nobody, || {
            while self.timeline(|timeline| timeline.now.position() < position)? && self.play_next()? {}
            Ok(())
        })
    }

    /// The present epoch and position, and the last snapshot before it.
    fn last_keyframe(&self) -> Result<(usize, u64, Keyframe)> {
        self.timeline(|timeline| {
            let (epoch, position) = (timeline.epoch, timeline.now.position());
            (epoch, position, timeline.keyframe_before(epoch, position).clone())
        })
    }

    /// Rebuilds the world as the timeline has it now, whatever state a failed step or edit left.
    pub fn undo(&self) -> Result<()> {
        let Ok((epoch, position, keyframe)) = self.last_keyframe() else { return self.vm().kernel().attach(None) };
        self.restore(epoch, &keyframe)?;
        self.play_to(position)
    }

    /// In play, what is not plain data is found only at the next snapshot. This goes back to just before it got in.
    pub fn fall_back(&self) -> Result<()> {
        let vm = self.vm();
        if !self.is_active() || vm.capture().is_ok() {
            return Ok(());
        }
        let (epoch, position, keyframe) = self.last_keyframe()?;
        self.restore(epoch, &keyframe)?;
        let mut last_valid = keyframe.at.position();
        while last_valid < position && self.play_next()? && vm.capture().is_ok() {
            last_valid += 1;
        }
        self.restore(epoch, &keyframe)?;
        self.play_to(last_valid)?;
        self.change_timeline(Timeline::cut)
    }

    /// Goes to a position, under the rules that the run had there. On a fault it stays where it was.
    pub fn seek(&self, position: u64) -> std::result::Result<(), Fault> {
        let vm = self.vm();
        let plan = self.timeline(|timeline| {
            let epoch = timeline.epoch_at(position);
            let keyframe = timeline.keyframe_before(epoch, position).clone();
            let is_on_the_way =
                epoch == timeline.epoch && (keyframe.at.position()..=position).contains(&timeline.now.position());
            ((timeline.epoch, timeline.now), epoch, Some(keyframe).filter(|_| !is_on_the_way))
        });
        let (was, epoch, keyframe) = plan.map_err(|error| vm.fault(&error))?;
        self.use_rules_of(epoch)?;
        let arrived = keyframe.map_or(Ok(()), |keyframe| self.restore(epoch, &keyframe));
        arrived.and_then(|()| self.play_to(position)).map_err(|error| {
            let fault = self.replace_vm(vm).fault(&error);
            self.change_timeline(|timeline| (timeline.epoch, timeline.now) = was).and_then(|()| self.undo()).ok();
            fault
        })
    }

    /// Runs `explore` on a fork of the world, which is then thrown away. The screens hear nothing of it.
    pub fn fork<R>(&self, explore: impl FnOnce(&Vm) -> Result<R>) -> Result<R> {
        self.timeline(|_| ())?;
        let vm = self.vm();
        vm.with_copy(vm.capture()?, || vm.with_audience(Audience::Nobody, || explore(&vm)))
    }
}
