//! The parts of `test` that reach the machine. Outside a test they refuse, since they reach storage directly.

use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, LuaString, Result, Table};

use super::Bindings;
use crate::machine::Ending;
use crate::{Data, Machine};

/// Puts a machine as it would be in a new process, with only its storage kept.
pub(crate) fn restart(machine: &Machine) -> Result<()> {
    let host = machine.host();
    machine.leave_viewer()?;
    machine.stop()?;
    machine.call::<()>("adopt_views", Data::List(Vec::new()))?;
    host.notices.take();
    host.request.take();
    host.failure.take();
    host.extension.iter().for_each(|extension| extension.reset());
    machine.open_profile()
}

fn play(machine: &Machine, play: Table) -> Result<Option<String>> {
    let (host, stop) = (machine.host(), play.get::<Option<Function>>("stop")?);
    if let Some(seed) = play.get("seed")? {
        machine.start_for_bot(seed, play.get("options")?)?;
    }
    machine.audit()?;
    let audited = host.audited.take();
    let listening: bool = machine.call("listen", false)?;
    let go_on = || stop.as_ref().map_or(Ok(true), |stop| Ok(!machine.call_function::<bool>(stop, ())?));
    let ending = machine.pilot(play.get::<Option<String>>("bot")?.as_deref(), go_on);
    machine.call::<()>("listen", listening)?;
    host.audited.set(audited);
    machine.mark_audited()?;
    host.world_was_replaced();
    match ending? {
        Ending::Outcome(outcome) => Ok(Some(outcome)),
        Ending::Stopped => Ok(machine.ask("outcome")?.as_str().map(str::to_owned)),
        Ending::Timeout => Err(Error::runtime("the bot's run never ends")),
    }
}

fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
    module: &Bindings,
    name: &str,
    call: fn(&Machine, A) -> Result<R>,
) -> Result<()> {
    module.add(name, move |machine, args| match machine.is_testing() {
        true => machine.patiently(|| call(machine, args)),
        false => Err(Error::runtime("\"@engine/test\" works only under `trellis test` and `trellis shots`")),
    })
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "test")?;
    add(&module, "play", play)?;
    add(&module, "start", |machine, (seed, options): (Option<u64>, Data)| {
        machine.start_for_bot(seed.unwrap_or(1), options)
    })?;
    add(&module, "restart", |machine, ()| restart(machine))?;
    add(&module, "files", |machine, ()| Ok(machine.host().storage.list("")))?;
    add(&module, "read", |machine, path: String| {
        machine.host().storage.read(&path)?.map(|bytes| machine.lua().create_string(bytes)).transpose()
    })?;
    add(&module, "write", |machine, (path, contents): (String, Option<LuaString>)| match contents {
        Some(contents) => machine.host().storage.write(&path, &contents.as_bytes()).map_err(Error::runtime),
        None => {
            machine.host().storage.remove(&path);
            Ok(())
        }
    })?;
    add(&module, "fail_writes", |machine, failing: bool| {
        machine.host().storage.failing.set(failing);
        Ok(())
    })?;
    add(&module, "memory", |machine, ()| machine.lua().gc_collect().map(|()| machine.lua().used_memory()))?;
    Ok(module.table)
}
