//! The native kernels of `space`, over the buffer that `luau/space/bodies.luau` keeps.

use std::cell::RefCell;
use std::ffi::c_int;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use mlua::{Buffer, Error, Function, LightUserData, Lua, Result, Table, Variadic, ffi};

use super::limits::Limits;
use crate::space::{Body, Filter, Look, Separation, Sweeper, in_sight};

/// What has happened to the bodies since they were last indexed, as `luau/space/space.luau` tells it.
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

fn bind(lua: &Lua, plane: &RefCell<Plane>, buffer: Buffer) -> Result<()> {
    let (mut start, mut length) = (std::ptr::null_mut::<Body>(), 0);
    // SAFETY: the one argument is a buffer.
    unsafe { lua.exec_raw::<()>(&buffer, |state| start = ffi::lua_tobuffer(state, -1, &mut length).cast())? };
    let start = NonNull::new(start).filter(|start| start.is_aligned());
    let start = start.ok_or_else(|| Error::runtime("a buffer is misaligned"))?;
    plane.borrow_mut().rows = Some((buffer, NonNull::slice_from_raw_parts(start, length / size_of::<Body>())));
    Ok(())
}

/// Makes a function of a pass over all bodies. Its first two arguments are their count and what has changed. Luau
/// cannot interrupt `work`, so that gets a flag which is set when the call runs out of time.
fn sweep<A: mlua::FromLuaMulti>(
    lua: &Lua,
    plane: &Rc<RefCell<Plane>>,
    limits: &Rc<Limits>,
    work: impl Fn(&mut Sweeper, &mut [Body], &AtomicBool, A) + 'static,
) -> Result<Function> {
    let (plane, limits) = (plane.clone(), limits.clone());
    lua.create_function(move |_, (count, change, args): (usize, u8, A)| {
        let mut plane = plane.borrow_mut();
        let (bodies, sweeper) = plane.indexed(count, change);
        work(sweeper, bodies, limits.expired(), args);
        limits.check_time()
    })
}

/// `within`, or `nearest`. Rules ask these many times a tick, so they keep to Luau's own stack: mlua would cost more
/// than the search.
unsafe extern "C-unwind" fn query<const NEAREST: bool>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the upvalue points at the VM's plane, which outlives every call into it. Luau's errors unwind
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

/// Builds `native.space`.
pub(super) fn module(lua: &Lua, plane: &Rc<RefCell<Plane>>, limits: &Rc<Limits>) -> Result<Table> {
    let separate = sweep(lua, plane, limits, |sweeper, bodies, expired, args| {
        let (spacing, pushers, pushed, falloff, strength, limit) = args;
        sweeper.separate(bodies, &Separation { spacing, pushers, pushed, falloff, strength, limit }, expired);
    })?;
    let sense = sweep(lua, plane, limits, |sweeper, bodies, expired, (edge, seen)| {
        sweeper.sense(bodies, edge, seen, expired);
    })?;
    let look = sweep(lua, plane, limits, |sweeper, bodies, expired, (hidden, known, zones): (_, _, Variadic<f64>)| {
        sweeper.look(bodies, &Look { zones: &zones, hidden, known }, expired);
    })?;
    let module = lua.create_table_from([("separate", separate), ("sense", sense), ("look", look)])?;
    let own = plane.clone();
    module.raw_set("bind", lua.create_function(move |lua, buffer| bind(lua, &own, buffer))?)?;
    let own = plane.clone();
    let advance = lua.create_function(move |_, (count, left, top, right, bottom)| {
        let mut plane = own.borrow_mut();
        let (bodies, sweeper) = plane.parts(count);
        sweeper.advance(bodies, [left, top, right, bottom]).map_err(|id| {
            Error::runtime(format!("space.move: the step of the entity {id} is not a number; look for a division by 0"))
        })
    })?;
    module.raw_set("move", advance)?;
    let own = plane.clone();
    let sees = move |_: &Lua, (count, team, x, y)| Ok(in_sight(own.borrow_mut().bodies(count), team, x, y));
    module.raw_set("in_sight", lua.create_function(sees)?)?;
    for (name, query) in [("within", query::<false> as ffi::lua_CFunction), ("nearest", query::<true>)] {
        let plane = LightUserData(Rc::as_ptr(plane).cast_mut().cast());
        // SAFETY: see `query`.
        let query: Function = unsafe { lua.exec_raw(plane, |state| ffi::lua_pushcclosure(state, query, 1))? };
        module.raw_set(name, query)?;
    }
    Ok(module)
}
