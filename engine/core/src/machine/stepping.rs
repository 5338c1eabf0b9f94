//! Live play: starting a run, sending commands and ticking. Each step is recorded, and undone if it fails.

use mlua::{Error, Function, MultiValue, Result, Value};

use super::Machine;
use crate::Data;
use crate::host::unique_number;
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;

impl Machine {
    pub(crate) fn is_running(&self) -> bool {
        self.host().timeline.borrow().is_some()
    }

    pub(crate) fn with_timeline<R>(&self, work: impl FnOnce(&mut Timeline) -> R) -> Result<R> {
        let mut timeline = self.host().timeline.borrow_mut();
        timeline.as_mut().map(work).ok_or_else(|| Error::runtime("there is no run; start one with run.start"))
    }

    /// Starts a run. If its rules fail, the run that there was goes on.
    pub(crate) fn start(&self, seed: u64, setup: Snapshot) -> Result<()> {
        self.audit()?;
        let started = self.call::<Value>("start", (seed as f64, setup.clone()));
        let (awards, world) = match started.and_then(|awards| Ok((awards, self.capture()?))) {
            Ok(started) => started,
            Err(error) => return self.limits().apart(|| self.undo()).and(Err(error)),
        };
        self.open(Timeline::new(unique_number(), Some((seed, setup)), self.0.loaded.rules(), &world))?;
        self.pay(awards)
    }

    /// Makes a timeline the current one; its world is already attached.
    pub(crate) fn open(&self, timeline: Timeline) -> Result<()> {
        let host = self.host();
        host.timeline.replace(Some(timeline));
        host.speed.set(1.0);
        host.owed.set(0.0);
        host.world_was_replaced();
        self.mark_audited()
    }

    pub(crate) fn stop(&self) -> Result<()> {
        self.write_recording();
        self.host().timeline.take();
        self.host().world_was_replaced();
        self.call::<()>("forget_events", ())?;
        self.call("attach", Value::Nil)
    }

    /// Why a command would be refused.
    pub(crate) fn refusal(&self, name: &str, args: &Snapshot) -> Result<Option<String>> {
        if !self.is_running() {
            return Ok(Some("There is no run.".to_owned()));
        }
        self.call("check", (name, args.clone()))
    }

    /// Applies a command, or returns the reason for its refusal.
    pub(crate) fn send(&self, name: &str, args: &Snapshot) -> Result<Option<String>> {
        if self.host().imagining.get() {
            let refusal = self.refusal(name, args)?;
            return if refusal.is_some() {
                Ok(refusal)
            } else {
                self.call::<()>("apply", (name, args.clone())).map(|()| None)
            };
        } else if self.is_watching() {
            return Ok(Some("This is a replay.".to_owned()));
        }
        self.audit()?;
        let step = Some((name, args));
        let refusal = self.refusal(name, args).map_err(|error| self.fail(step, error))?;
        if let Some(difference) = self.unrecorded_change()? {
            return Err(Error::runtime(format!("the check of \"{name}\" changed the world: {difference}")));
        }
        if refusal.is_none() {
            let awards = self.call("apply", (name, args.clone())).map_err(|error| self.fail(step, error))?;
            self.commit(step, awards)?;
        }
        Ok(refusal)
    }

    /// Runs up to `ticks` ticks, and returns how many ran.
    pub(crate) fn step(&self, ticks: u64) -> Result<u64> {
        let imagining = self.host().imagining.get();
        if !self.is_running() || (self.is_watching() && !imagining) {
            return Ok(0);
        }
        self.audit()?;
        for done in 0..ticks {
            let (ticked, awards) = match self.tick() {
                Err(error) if !imagining => return Err(self.fail(None, error)),
                result => result?,
            };
            if !ticked {
                return Ok(done);
            } else if !imagining {
                self.commit(None, awards)?;
            }
        }
        Ok(ticks)
    }

    pub(super) fn tick(&self) -> Result<(bool, Value)> {
        self.warm_up()?;
        self.patiently(|| self.call_function(&self.kernel()?.1, ()))
    }

    /// A test may take as long as it needs, so long as each step that it takes keeps to the limit.
    pub(crate) fn patiently<R>(&self, work: impl FnOnce() -> R) -> R {
        if self.is_testing() { self.limits().apart(work) } else { work() }
    }

    fn commit(&self, step: Option<(&str, &Snapshot)>, awards: Value) -> Result<()> {
        let host = self.host();
        let due = host.hashing.get()
            && self.with_timeline(|timeline| timeline.wants_keyframe(self.tick_rate(), step.is_some()))?;
        let audited = host.audited.get().is_some();
        let world = if due || audited { Some(self.capture().map_err(|error| self.fail(step, error))?) } else { None };
        // Before it is recorded, so that a step whose award fails can be undone and taken again.
        self.pay(awards).map_err(|error| self.fail(step, error))?;
        self.with_timeline(|timeline| {
            timeline.record(step);
            if let Some(world) = world.as_ref().filter(|_| due) {
                timeline.add_keyframe(world, host.seekable.get());
                timeline.add_hash(world.hash());
            }
        })?;
        if audited {
            host.audited.set(world.map(|world| world.hash()));
        }
        Ok(())
    }

    /// Undoes a step that failed, and keeps a timeline that ends with it.
    fn fail(&self, step: Option<(&str, &Snapshot)>, error: Error) -> Error {
        if let Ok(mut timeline) = self.with_timeline(|timeline| timeline.clone()) {
            timeline.record(step);
            self.host().failure.replace(Some((self.fault(&error), timeline)));
        }
        if self.host().seekable.get()
            && let Err(second) = self.limits().apart(|| self.undo().and_then(|()| self.fall_back()))
        {
            self.host().notify(format!("The failed step could not be undone: {}", self.fault(&second)));
        }
        error
    }

    /// Runs `explore` on a copy of the world.
    pub(crate) fn imagine(&self, explore: Function) -> Result<MultiValue> {
        self.with_timeline(|_| ())?;
        let put_back: Function = self.call("stand_in", self.capture()?)?;
        let listening: bool = self.call("listen", false)?;
        let was_imagining = self.host().imagining.replace(true);
        let result = self.call("meddle", explore);
        self.host().imagining.set(was_imagining);
        let wake = || self.call::<()>("listen", listening).and_then(|()| self.call_function::<()>(&put_back, ()));
        // After an error the call may be out of time, and the real world must come back all the same.
        if result.is_ok() { wake().or_else(|_| self.limits().apart(wake)) } else { self.limits().apart(wake) }?;
        result
    }

    /// Asks the game one of its definition's questions, such as `outcome`.
    pub(crate) fn ask(&self, question: &str) -> Result<Data> {
        if self.is_running() { self.call("ask", question) } else { Ok(Data::Nil) }
    }
}
