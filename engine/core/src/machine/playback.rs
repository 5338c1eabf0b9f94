//! Re-running what the timeline holds: to undo, to seek, to watch and to verify. Nothing is paid or stored meanwhile.

use mlua::{Error, Result, Value};

use super::Machine;
use crate::Fault;
use crate::timeline::{Keyframe, Step, Timeline};

/// How long the viewer shows each command while the game is not ticking.
const COMMAND_SECONDS: f64 = 0.7;

impl Machine {
    /// Takes the next recorded step of this epoch, and checks its hash if one was recorded. Returns false at the
    /// epoch's end.
    pub(crate) fn play_next(&self) -> Result<bool> {
        let step = self.with_timeline(|timeline| timeline.next())?;
        let is_command = matches!(step, Step::Command(_));
        let keep = self.is_watching()
            && self.with_timeline(|timeline| timeline.wants_keyframe(self.tick_rate(), is_command))?;
        if !self.take_step(&step)? {
            return Ok(false);
        }
        self.with_timeline(|timeline| if is_command { timeline.now.commands += 1 } else { timeline.now.ticks += 1 })?;
        self.check_hash()?;
        if keep {
            let world = self.capture()?;
            self.with_timeline(|timeline| timeline.add_keyframe(&world, true))?;
        }
        Ok(true)
    }

    /// Takes a step without recording it. Returns false if there is none to take.
    pub(crate) fn take_step(&self, step: &Step) -> Result<bool> {
        match step {
            Step::Epoch | Step::End => return Ok(false),
            Step::Tick if !self.tick()?.0 => {
                return Err(Error::runtime("time passes in it while the game stands still"));
            }
            Step::Tick => {}
            Step::Command(command) => {
                if let Some(reason) = self.call::<Option<String>>("check", (&*command.name, command.args.clone()))? {
                    let (name, tick) = (&command.name, command.tick);
                    return Err(Error::runtime(format!(
                        "its command \"{name}\" after tick {tick} is illegal: {reason}"
                    )));
                }
                self.call::<()>("apply", (&*command.name, command.args.clone()))?;
            }
        }
        Ok(true)
    }

    pub(crate) fn check_hash(&self) -> Result<()> {
        let (recorded, now) = self.with_timeline(|timeline| (timeline.recorded_hash(), timeline.now))?;
        match recorded {
            Some(recorded) if recorded != self.capture()?.hash() => Err(Error::runtime(format!(
                "the world's checksum is not the recorded one after tick {} and {} commands; the replay was altered, or \
                 the rules keep state outside the world",
                now.ticks, now.commands
            ))),
            _ => Ok(()),
        }
    }

    /// Takes the viewer's next step if `owed` ticks of time cover it, and returns the time that it took.
    pub(super) fn watch_one(&self, owed: f64) -> Result<Option<f64>> {
        let cost = match self.with_timeline(|timeline| timeline.next())? {
            Step::Command(_) if self.call("is_ticking", ())? => 0.0,
            Step::Command(_) => COMMAND_SECONDS * f64::from(self.tick_rate()),
            _ => 1.0,
        };
        Ok((cost <= owed + 1e-9 && self.play_next()?).then_some(cost))
    }

    pub(crate) fn restore(&self, epoch: usize, keyframe: &Keyframe) -> Result<()> {
        self.call::<()>("attach", Value::Nil)?;
        self.call::<()>("attach", keyframe.world())?;
        self.with_timeline(|timeline| (timeline.epoch, timeline.now) = (epoch, keyframe.at))
    }

    /// Plays on to a position within the current epoch, unheard by the screens.
    fn play_to(&self, position: u64) -> Result<()> {
        let listening: bool = self.call("listen", false)?;
        let mut played = Ok(true);
        while matches!(played, Ok(true)) && self.with_timeline(|timeline| timeline.now.position() < position)? {
            played = self.play_next();
        }
        self.call::<()>("listen", listening)?;
        self.call::<()>("forget_events", ())?;
        self.host().world_was_replaced();
        played.and_then(|_| self.mark_audited())
    }

    /// Rebuilds the world as the timeline has it now, whatever state a failed step left.
    pub(crate) fn undo(&self) -> Result<()> {
        let Ok((epoch, position)) = self.with_timeline(|timeline| (timeline.epoch, timeline.now.position())) else {
            return self.call("attach", Value::Nil);
        };
        // What a runaway script filled the world with must go before there is room for the snapshot.
        self.call::<()>("attach", Value::Nil)?;
        self.lua().gc_collect()?;
        self.restore(epoch, &self.with_timeline(|timeline| timeline.keyframe_before(epoch, position).clone())?)?;
        self.play_to(position)
    }

    /// In play, what is not plain data is found only at the next snapshot. This goes back to just before it got in.
    pub(crate) fn fall_back(&self) -> Result<()> {
        if !self.is_running() || self.capture().is_ok() {
            return Ok(());
        }
        let (epoch, position) = self.with_timeline(|timeline| (timeline.epoch, timeline.now.position()))?;
        let keyframe = self.with_timeline(|timeline| timeline.keyframe_before(epoch, position).clone())?;
        self.restore(epoch, &keyframe)?;
        let mut sound = keyframe.at.position();
        while sound < position && self.play_next()? && self.capture().is_ok() {
            sound += 1;
        }
        self.restore(epoch, &keyframe)?;
        self.play_to(sound)?;
        self.with_timeline(Timeline::cut)
    }

    /// Goes to a position, and returns the machine that has that epoch's rules.
    pub(crate) fn seek(&self, position: u64) -> std::result::Result<Machine, Fault> {
        let plan = self.with_timeline(|timeline| {
            let epoch = timeline.epoch_at(position);
            let keyframe = timeline.keyframe_before(epoch, position).clone();
            let on_the_way =
                epoch == timeline.epoch && (keyframe.at.position()..=position).contains(&timeline.now.position());
            let was = (timeline.epoch, timeline.now);
            (was, epoch, timeline.epochs[epoch].rules.clone(), Some(keyframe).filter(|_| !on_the_way))
        });
        let (was, epoch, rules, keyframe) = plan.map_err(|error| self.fault(&error))?;
        let machine = if rules.are(&self.0.loaded) { self.clone() } else { self.rebuilt(rules.load()?)? };
        let arrive = || {
            keyframe.map_or(Ok(()), |keyframe| machine.restore(epoch, &keyframe))?;
            machine.play_to(position)
        };
        if let Err(error) = arrive() {
            self.with_timeline(|timeline| (timeline.epoch, timeline.now) = was).and_then(|()| self.undo()).ok();
            return Err(machine.fault(&error));
        }
        Ok(machine)
    }
}
