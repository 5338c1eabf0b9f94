//! `run`, and the sending half of `profile`.

use mlua::{Error, Function, Result, Table, Value};

use super::Bindings;
use crate::replay::hex;
use crate::snapshot::Snapshot;
use crate::{Data, Machine};

fn arguments(machine: &Machine, args: Value) -> Result<Snapshot> {
    if args.is_nil() {
        Ok(Snapshot::from_data(&Data::List(Vec::new())))
    } else {
        Snapshot::of(machine.lua(), args, "args")
    }
}

/// A preview and a replay cannot swap the run that they stand on.
pub(super) fn may_replace_run(machine: &Machine) -> Result<bool> {
    if machine.host().imagining.get() {
        return Err(Error::runtime("the run cannot be replaced inside run.imagine"));
    }
    Ok(!machine.is_watching())
}

fn start(machine: &Machine, (setup, seed): (Value, Option<u64>)) -> Result<()> {
    if !may_replace_run(machine)? {
        return Ok(());
    }
    let setup = Snapshot::of(machine.lua(), setup, "setup")?;
    machine.call::<()>("forget_events", ())?;
    machine.patiently(|| machine.start(seed.unwrap_or_else(|| machine.host().fresh_seed()), setup))
}

fn send(machine: &Machine, (name, args): (String, Value)) -> Result<(bool, Option<String>)> {
    let args = arguments(machine, args)?;
    let refusal = machine.patiently(|| machine.send(&name, &args))?;
    Ok((refusal.is_none(), refusal))
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "run")?;
    module.add("start", start)?;
    module.add("send", send)?;
    module.add("stop", |machine, ()| if may_replace_run(machine)? { machine.stop() } else { Ok(()) })?;
    module.add("active", |machine, ()| Ok(machine.is_running()))?;
    module.add("check", |machine, (name, args): (String, Value)| machine.refusal(&name, &arguments(machine, args)?))?;
    module.add("step", |machine, ticks: f64| machine.patiently(|| machine.step(ticks as u64)))?;
    module.add("set_speed", |machine, speed: f64| {
        if !(0.0..=1000.0).contains(&speed) {
            return Err(Error::runtime(format!("run.set_speed: the speed must be from 0 to 1000, not {speed}")));
        }
        machine.host().speed.set(speed);
        Ok(())
    })?;
    module.add("fraction", |machine, ()| Ok(machine.host().owed.get().min(1.0)))?;
    module.add("outcome", |machine, ()| machine.ask("outcome"))?;
    module.add("imagine", |machine, explore: Function| machine.imagine(explore))?;
    module.add("generation", |machine, ()| Ok(machine.host().generation.get()))?;
    module.add("hash", |machine, ()| Ok(hex(machine.capture()?.hash())))?;
    module.add("fresh_seed", |machine, ()| Ok(machine.host().fresh_seed()))?;
    Ok(module.table)
}

pub(super) fn profile_module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "profile")?;
    module.for_screens("check", |machine, (name, args): (String, Value)| {
        machine.profile_refusal(&name, &arguments(machine, args)?)
    })?;
    module.for_screens("send", |machine, (name, args): (String, Value)| {
        match machine.patiently(|| machine.send_to_profile(&name, &arguments(machine, args)?, None))? {
            Ok(result) => Ok((true, result)),
            Err(reason) => Ok((false, machine.lua().pack(reason)?)),
        }
    })?;
    Ok(module.table)
}
