//! The native kernels of `space`, over the buffer that `luau/bodies.luau` keeps.

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use mlua::{Buffer, Error, Result, Table, Variadic, ffi};

use super::Bindings;
use crate::Machine;
use crate::script::limits::TOO_LONG;
use crate::space::{Body, Filter, Index, Look, Separation, Sweeper, advance, in_sight};

/// What has happened to the bodies since they were last indexed, as `luau/space.luau` tells it.
const ALTERED: u8 = 1;
const MOVED: u8 = 2;

#[derive(Default)]
pub(crate) struct Plane {
    /// The buffer, which this keeps alive, and its rows.
    rows: Option<(Buffer, NonNull<[Body]>)>,
    sweeper: Sweeper,
}

impl Plane {
    fn parts(&mut self, count: usize) -> (&mut [Body], &mut Sweeper) {
        // SAFETY: Luau never moves a buffer, every bit pattern is a `Body`, and no script runs during the borrow.
        let all = self.rows.as_mut().map_or(&mut [][..], |(_, rows)| unsafe { rows.as_mut() });
        let count = count.min(all.len());
        (&mut all[..count], &mut self.sweeper)
    }

    pub fn bodies(&mut self, count: usize) -> &[Body] {
        self.parts(count).0
    }
}

fn bind(machine: &Machine, buffer: Buffer) -> Result<()> {
    let (mut start, mut length) = (std::ptr::null_mut::<Body>(), 0);
    // SAFETY: the one argument is a buffer.
    unsafe { machine.lua().exec_raw::<()>(&buffer, |state| start = ffi::lua_tobuffer(state, -1, &mut length).cast())? };
    let start = NonNull::new(start)
        .filter(|start| start.is_aligned())
        .ok_or_else(|| Error::runtime("a buffer is misaligned"))?;
    machine.plane().borrow_mut().rows =
        Some((buffer, NonNull::slice_from_raw_parts(start, length / size_of::<Body>())));
    Ok(())
}

fn indexed<R>(
    machine: &Machine,
    count: usize,
    change: u8,
    work: impl FnOnce(&mut Sweeper, &mut [Body]) -> R,
) -> Result<R> {
    let mut plane = machine.plane().borrow_mut();
    let (bodies, sweeper) = plane.parts(count);
    match change {
        MOVED => sweeper.index.rebuild(bodies),
        ALTERED => sweeper.index.refresh(bodies),
        _ => {}
    }
    let result = work(sweeper, bodies);
    if machine.limits().expired().load(Relaxed) {
        Err(machine.limits().pass(machine.lua(), TOO_LONG))
    } else {
        Ok(result)
    }
}

type Query = (usize, u8, f64, f64, f64, u32, u32, i32, bool);

fn ask<R>(machine: &Machine, query: Query, answer: fn(&Index, &[Body], [f64; 2], f64, Filter) -> R) -> Result<R> {
    let (count, change, x, y, radius, teams, layers, seen_by, edge) = query;
    let filter = Filter { teams, layers, seen_by: usize::try_from(seen_by).ok().map(|team| team & 7), edge };
    indexed(machine, count, change, |sweeper, bodies| answer(&sweeper.index, bodies, [x, y], radius, filter))
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "space")?;
    module.add("bind", bind)?;
    module.add("separate", |machine, (count, change, spacing, pushers, pushed, falloff, strength, limit)| {
        let how = Separation { spacing, pushers, pushed, falloff, strength, limit };
        indexed(machine, count, change, |sweeper, bodies| sweeper.separate(bodies, &how, machine.limits().expired()))
    })?;
    module.add("sense", |machine, (count, change, edge, seen)| {
        indexed(machine, count, change, |sweeper, bodies| sweeper.sense(bodies, edge, seen, machine.limits().expired()))
    })?;
    module.add("look", |machine, (count, change, hidden, known, zones): (_, _, _, _, Variadic<f64>)| {
        let look = Look { zones: &zones, hidden, known };
        indexed(machine, count, change, |sweeper, bodies| sweeper.look(bodies, &look, machine.limits().expired()))
    })?;
    module.add("move", |machine, (count, left, top, right, bottom)| {
        advance(machine.plane().borrow_mut().parts(count).0, [left, top, right, bottom]).map_err(|id| {
            Error::runtime(format!("space.move: the step of the entity {id} is not a number; look for a division by 0"))
        })
    })?;
    module.add("in_sight", |machine, (count, team, x, y)| {
        Ok(in_sight(machine.plane().borrow_mut().bodies(count), team, x, y))
    })?;
    module.add("within", |machine, query| ask(machine, query, Index::within))?;
    module.add("nearest", |machine, query| {
        Ok(ask(machine, query, Index::nearest)?.map_or((None, f64::INFINITY), |(id, distance)| (Some(id), distance)))
    })?;
    Ok(module.table)
}
