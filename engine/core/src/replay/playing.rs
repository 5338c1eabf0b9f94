//! Playing a replay through, under its own rules.

use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Replay, hex};
use crate::host::Host;
use crate::stored::Format;
use crate::stored::saves::Save;
use crate::timeline::{Moment, Step, Timeline};
use crate::{Data, Fault, Machine};

/// What a replay came to.
#[derive(Debug, Serialize)]
pub struct Verified {
    /// How many ticks ran.
    pub ticks: u64,
    /// How many commands were sent.
    pub commands: usize,
    /// How the run ended, if it did.
    pub outcome: Option<String>,
    /// The final world's hash.
    pub hash: String,
}

impl Replay {
    /// Plays it through and checks every hash. With `restore_every`, the world goes through a save file into a fresh
    /// VM each time that many steps (ticks or commands) have passed.
    pub fn verify(&self, restore_every: Option<u64>) -> Result<Verified, Fault> {
        self.verify_within(restore_every, Duration::MAX)
    }

    pub(crate) fn verify_within(&self, restore_every: Option<u64>, patience: Duration) -> Result<Verified, Fault> {
        let started = Instant::now();
        let mut machine = begin(Host::bare(), self.timeline(None)?)?;
        let mut steps = 0u64;
        loop {
            if started.elapsed() > patience {
                return Err(format!("it takes over {} seconds to check, which is the limit", patience.as_secs()).into());
            } else if machine.play_next().map_err(|error| machine.fault(&error))? {
                steps += 1;
                if restore_every.is_some_and(|every| steps.is_multiple_of(every)) {
                    machine = through_a_save(&machine)?;
                }
            } else if let Some(next) = enter_next_epoch(&machine)? {
                machine = next;
            } else {
                return summarise(&machine).map_err(|error| machine.fault(&error));
            }
        }
    }
}

/// A machine at the start of a timeline. A run that has its set-up is started from that, so an illegal one is refused.
pub(crate) fn begin(host: Rc<Host>, mut timeline: Timeline) -> Result<Machine, Fault> {
    let machine = Machine::build(host, timeline.epochs[0].rules.load()?, None)?;
    (timeline.now, timeline.epoch) = (Moment::default(), 0);
    let (start, opening) = (timeline.start.clone(), timeline.epochs[0].opening.world());
    machine.host().timeline.replace(Some(timeline));
    let begun = match start {
        Some((seed, setup)) => machine.call::<()>("start", (seed as f64, setup)),
        None => machine.call("attach", opening),
    };
    begun.and_then(|()| machine.check_hash()).map_err(|error| machine.fault(&error))?;
    Ok(machine)
}

/// If the next epoch begins here, the machine that plays it.
pub(crate) fn enter_next_epoch(machine: &Machine) -> Result<Option<Machine>, Fault> {
    let next = machine.with_timeline(|timeline| {
        matches!(timeline.next(), Step::Epoch)
            .then(|| (timeline.epoch + 1, timeline.epochs[timeline.epoch + 1].clone()))
    });
    let Ok(Some((index, epoch))) = next else { return Ok(None) };
    let next =
        if epoch.rules.are(&machine.loaded()) { machine.clone() } else { machine.rebuilt(epoch.rules.load()?)? };
    next.restore(index, &epoch.opening).and_then(|()| next.check_hash()).map_err(|error| next.fault(&error))?;
    next.host().world_was_replaced();
    Ok(Some(next))
}

fn through_a_save(machine: &Machine) -> Result<Machine, Fault> {
    let fault = |error| machine.fault(&error);
    let (before, file) = (machine.capture().map_err(fault)?, Save::seal(machine, Data::Nil, None).map_err(fault)?);
    let save: Save = Format::Save.open(None, &file).map_err(|why| why.to_string())?;
    let fresh = machine.rebuilt(machine.loaded())?;
    save.examine(&fresh).1?.attach(&fresh).map_err(fault)?;
    let after = fresh.capture().map_err(fault)?;
    if after != before {
        let change = before.to_data().differences(&after.to_data(), 1).first().map(ToString::to_string);
        let remedy = "a field that has a default must never be set to nil";
        return Err(format!("saving and loading changed the world: {}; {remedy}", change.unwrap_or_default()).into());
    }
    Ok(fresh)
}

fn summarise(machine: &Machine) -> mlua::Result<Verified> {
    let end = machine.with_timeline(|timeline| timeline.now)?;
    let outcome = machine.ask("outcome")?.as_str().map(str::to_owned);
    Ok(Verified { ticks: end.ticks, commands: end.commands, outcome, hash: hex(machine.capture()?.hash()) })
}
