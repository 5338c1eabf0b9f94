//! The native kernels of `space`, over the buffer that `luau/bodies.luau` keeps.

use std::cell::RefCell;
use std::ffi::c_int;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use mlua::{Buffer, Error, Function, LightUserData, Result, Table, Variadic, ffi};

use super::Bindings;
use crate::Machine;
use crate::script::limits::TOO_LONG;
use crate::space::{Body, Filter, Look, Separation, Sweeper, in_sight};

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

    fn indexed(&mut self, count: usize, change: u8) -> (&mut [Body], &mut Sweeper) {
        let (bodies, sweeper) = self.parts(count);
        match change {
            MOVED => sweeper.index.rebuild(bodies),
            ALTERED => sweeper.index.refresh(bodies),
            _ => {}
        }
        (bodies, sweeper)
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

fn sweep<R>(
    machine: &Machine,
    count: usize,
    change: u8,
    work: impl FnOnce(&mut Sweeper, &mut [Body]) -> R,
) -> Result<R> {
    let mut plane = machine.plane().borrow_mut();
    let (bodies, sweeper) = plane.indexed(count, change);
    let result = work(sweeper, bodies);
    if machine.limits().expired().load(Relaxed) {
        Err(machine.limits().pass(machine.lua(), TOO_LONG))
    } else {
        Ok(result)
    }
}

/// `within`, or `nearest`. Rules ask these many times a tick, so they keep to Luau's own stack: mlua would cost more
/// than the search.
unsafe extern "C-unwind" fn query<const NEAREST: bool>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the upvalue points at the machine's plane, which outlives every call into its VM. Luau's errors unwind
    // through this frame and run its destructors, and a C function has room for these few values.
    unsafe {
        let number = |index| ffi::luaL_checknumber(state, index);
        let (count, change, point, radius) = (number(1), number(2), [number(3), number(4)], number(5));
        let (teams, layers, seen_by) = (number(6) as u32, number(7) as i64 as u32, number(8));
        let seen_by = (seen_by >= 0.0).then_some(seen_by as usize & 7);
        let filter = Filter { teams, layers, seen_by, edge: ffi::lua_toboolean(state, 9) != 0 };
        let mut plane = (*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<RefCell<Plane>>()).borrow_mut();
        let (bodies, sweeper) = plane.indexed(count as usize, change as u8);
        if NEAREST {
            let found = sweeper.index.nearest(bodies, point, radius, filter);
            found.map_or_else(|| ffi::lua_pushnil(state), |(id, _)| ffi::lua_pushnumber(state, id.into()));
            ffi::lua_pushnumber(state, found.map_or(f64::INFINITY, |(_, distance)| distance));
            return 2;
        }
        let ids = sweeper.index.within(bodies, point, radius, filter);
        ffi::lua_createtable(state, ids.len() as c_int, 0);
        for (index, id) in (1..).zip(ids) {
            ffi::lua_pushnumber(state, id.into());
            ffi::lua_rawseti_(state, -2, index);
        }
        1
    }
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "space")?;
    module.add("bind", bind)?;
    module.add("separate", |machine, (count, change, spacing, pushers, pushed, falloff, strength, limit)| {
        let how = Separation { spacing, pushers, pushed, falloff, strength, limit };
        sweep(machine, count, change, |sweeper, bodies| sweeper.separate(bodies, &how, machine.limits().expired()))
    })?;
    module.add("sense", |machine, (count, change, edge, seen)| {
        sweep(machine, count, change, |sweeper, bodies| sweeper.sense(bodies, edge, seen, machine.limits().expired()))
    })?;
    module.add("look", |machine, (count, change, hidden, known, zones): (_, _, _, _, Variadic<f64>)| {
        let look = Look { zones: &zones, hidden, known };
        sweep(machine, count, change, |sweeper, bodies| sweeper.look(bodies, &look, machine.limits().expired()))
    })?;
    module.add("move", |machine, (count, left, top, right, bottom)| {
        let mut plane = machine.plane().borrow_mut();
        let (bodies, sweeper) = plane.parts(count);
        sweeper.advance(bodies, [left, top, right, bottom]).map_err(|id| {
            Error::runtime(format!("space.move: the step of the entity {id} is not a number; look for a division by 0"))
        })
    })?;
    module.add("in_sight", |machine, (count, team, x, y)| {
        Ok(in_sight(machine.plane().borrow_mut().bodies(count), team, x, y))
    })?;
    for (name, query) in [("within", query::<false> as ffi::lua_CFunction), ("nearest", query::<true>)] {
        let plane = LightUserData(std::ptr::from_ref(machine.plane()).cast_mut().cast());
        // SAFETY: see `query`.
        let query: Function = unsafe { machine.lua().exec_raw(plane, |state| ffi::lua_pushcclosure(state, query, 1))? };
        module.table.raw_set(name, query)?;
    }
    Ok(module.table)
}
