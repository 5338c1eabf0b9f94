//! What some steps did: each command, system, rule, wrapper and event in order. It is found by playing them again in a
//! copy, so play itself records nothing.

use super::sitting::Session;
use crate::bindings::run_of_rules;
use crate::run::{History, Timeline};
use crate::state::Data;
use crate::vm::{Declaration, Fault};

/// One call in a trace.
#[derive(Clone, Debug)]
pub struct Call {
    /// The ticks run by the end of its step.
    pub tick: u64,
    /// How many calls in the trace it is inside.
    pub depth: usize,
    /// What was called, and where that is written.
    pub declaration: Declaration,
    /// Its arguments, as they were before it ran.
    pub arguments: String,
    /// What it returned.
    pub results: String,
}

impl Session {
    /// The calls made in the ticks up to the present, and in the commands among and after them. With an entity, it
    /// gives only those whose arguments or results hold its number.
    pub fn trace(&self, ticks: u64, entity: Option<u64>) -> Result<Vec<Call>, Fault> {
        let mut timeline = self.game().run().timeline(Timeline::clone).map_err(|error| self.vm().fault(&error))?;
        timeline.cut();
        let start = timeline.position_of_tick(timeline.now.ticks.saturating_sub(ticks));
        (timeline.epoch, timeline.now) =
            (timeline.epoch_at(start), timeline.keyframe_before(timeline.epoch_at(start), start).at);
        let run = run_of_rules(timeline.epochs[timeline.epoch].rules.load()?, History::Commands)?;
        let (fault, mut calls) = (|error| run.vm().fault(&error), Vec::new());
        run.open(Some(timeline)).map_err(fault)?;
        run.seek(start)?;
        loop {
            run.vm().kernel().begin_journal(entity).map_err(fault)?;
            if !run.play_next().map_err(fault)? && !run.enter_next_epoch()? {
                return Ok(calls);
            }
            let (vm, tick) = (run.vm(), run.timeline(|timeline| timeline.now.ticks).map_err(fault)?);
            let call = |call: &Data| Call {
                tick,
                depth: call.get("depth").as_f64().unwrap_or_default() as usize,
                declaration: vm.declaration(call.get("declaration")),
                arguments: call.get("arguments").as_str().unwrap_or_default().to_owned(),
                results: call.get("results").as_str().unwrap_or_default().to_owned(),
            };
            calls.extend(vm.kernel().take_journal().map_err(fault)?.items().iter().map(call));
        }
    }
}
