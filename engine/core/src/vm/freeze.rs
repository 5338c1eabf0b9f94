//! Making tables read-only, so that a write which no save or replay would repeat fails at its own line.
//!
//! What the rules' modules hold is *frozen* for good, once they have loaded. The world is *locked* while scripts that
//! may only read it run, and unlocked for the next step. Buffers and coroutines have no flag for this, so they go into
//! a set that the sandbox's own functions look at.

use std::ffi::{CStr, c_int, c_void};

use mlua::{Function, Lua, MultiValue, Result, Table, Value, ffi};
use rustc_hash::FxHashSet;

type State = *mut ffi::lua_State;

/// How far a freeze goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Through tables alone.
    Data,
    /// Also through what scripts' functions have captured.
    Closures,
    /// Also through the engine's tables, which are left as they are, to the functions that scripts have handed it.
    Everything,
}

/// The two sets that `luau/base/native.luau` describes. Their keys are weak.
#[derive(Clone)]
pub(super) struct Freezer {
    pub frozen: Table,
    pub engine_owned: Table,
}

// Where a freeze keeps its tables on the stack. The last two list what is yet to be visited, by whose it is.
const FROZEN: c_int = 1;
const ENGINE_OWNED: c_int = 2;
const SCRIPTS: c_int = 3;
const ENGINES: c_int = 4;

struct Freeze {
    state: State,
    reach: Reach,
    /// Each with whether it was reached as a script's, since one that the engine also holds must still be frozen.
    seen: FxHashSet<(*const c_void, bool)>,
    waiting: [c_int; 2],
}

/// Adds the value on top of the stack to a set, or takes it out.
unsafe fn mark(state: State, set: c_int, is_in: bool) {
    unsafe {
        ffi::lua_pushvalue(state, -1);
        if is_in {
            ffi::lua_pushboolean(state, 1)
        } else {
            ffi::lua_pushnil(state)
        }
        ffi::lua_rawset(state, set);
    }
}

impl Freeze {
    /// Pops the top of the stack, and lists it for a visit if it can hold anything.
    unsafe fn add(&mut self, is_scripts: bool) {
        unsafe {
            let can_hold = matches!(
                ffi::lua_type(self.state, -1),
                ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TBUFFER | ffi::LUA_TTHREAD
            );
            if can_hold && self.seen.insert((ffi::lua_topointer(self.state, -1), is_scripts)) {
                let count = &mut self.waiting[usize::from(is_scripts)];
                *count += 1;
                ffi::lua_rawseti_(self.state, if is_scripts { SCRIPTS } else { ENGINES }, *count);
            } else {
                ffi::lua_pop(self.state, 1);
            }
        }
    }

    unsafe fn visit_table(&mut self, is_scripts: bool) {
        let state = self.state;
        unsafe {
            ffi::lua_pushvalue(state, -1);
            let is_engine_owned = ffi::lua_rawget(state, ENGINE_OWNED) != ffi::LUA_TNIL;
            ffi::lua_pop(state, 1);
            if is_engine_owned {
                return;
            } else if is_scripts {
                ffi::lua_setreadonly(state, -1, 1);
            }
            if ffi::lua_getmetatable(state, -1) != 0 {
                self.add(is_scripts);
            }
            let mut at = 0;
            while let next @ 0.. = ffi::lua_rawiter(state, -1, at) {
                self.add(is_scripts);
                self.add(is_scripts);
                at = next;
            }
        }
    }

    /// What a function has captured is its author's, however the function was reached.
    unsafe fn visit_function(&mut self) {
        unsafe {
            let mut about = std::mem::zeroed::<ffi::lua_Debug>();
            ffi::lua_getinfo(self.state, -1, c"s".as_ptr(), &mut about);
            let is_scripts = !CStr::from_ptr(about.source).to_bytes().starts_with(b"=engine:");
            let is_wanted = self.reach == Reach::Everything || (is_scripts && self.reach == Reach::Closures);
            let mut index = 1;
            while is_wanted && !ffi::lua_getupvalue(self.state, -1, index).is_null() {
                self.add(is_scripts);
                index += 1;
            }
        }
    }

    unsafe fn finish(&mut self) {
        while let Some(side) = self.waiting.iter().position(|count| *count > 0) {
            let (state, is_scripts) = (self.state, side == 1);
            unsafe {
                let kind = ffi::lua_rawgeti_(state, if is_scripts { SCRIPTS } else { ENGINES }, self.waiting[side]);
                self.waiting[side] -= 1;
                match kind {
                    ffi::LUA_TTABLE => self.visit_table(is_scripts),
                    ffi::LUA_TFUNCTION if ffi::lua_isLfunction(state, -1) != 0 => self.visit_function(),
                    ffi::LUA_TBUFFER if is_scripts => mark(state, FROZEN, true),
                    ffi::LUA_TTHREAD => mark(state, FROZEN, true),
                    _ => {}
                }
                ffi::lua_pop(state, 1);
            }
        }
    }
}

/// `native.lock`. The list that it fills is also its queue, and a table's flag marks it as visited.
unsafe extern "C-unwind" fn lock(state: State) -> c_int {
    // SAFETY: only the engine calls it, with an empty list and then tables. Its upvalue is the frozen set.
    unsafe {
        let mut count = 0;
        let mut add = || match ffi::lua_type(state, -1) {
            ffi::LUA_TTABLE if ffi::lua_getreadonly(state, -1) == 0 => {
                count += 1;
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawseti_(state, 1, count);
                ffi::lua_setreadonly(state, -1, 1);
            }
            ffi::LUA_TBUFFER => {
                count += 1;
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawseti_(state, 1, count);
                mark(state, ffi::lua_upvalueindex(1), true);
            }
            _ => {}
        };
        while ffi::lua_gettop(state) > 1 {
            add();
            ffi::lua_settop(state, -2);
        }
        for index in 1.. {
            let (kind, mut at) = (ffi::lua_rawgeti_(state, 1, index), 0);
            if kind == ffi::LUA_TNIL {
                break;
            }
            while kind == ffi::LUA_TTABLE
                && let next @ 0.. = ffi::lua_rawiter(state, 2, at)
            {
                add();
                ffi::lua_settop(state, 2);
                at = next;
            }
            ffi::lua_settop(state, 1);
        }
    }
    0
}

/// `native.unlock`.
unsafe extern "C-unwind" fn unlock(state: State) -> c_int {
    // SAFETY: only the engine calls it, with a list that `lock` filled. Its upvalue is the frozen set.
    unsafe {
        for index in 1.. {
            match ffi::lua_rawgeti_(state, 1, index) {
                ffi::LUA_TTABLE => ffi::lua_setreadonly(state, -1, 0),
                ffi::LUA_TBUFFER => mark(state, ffi::lua_upvalueindex(1), false),
                _ => break,
            }
            ffi::lua_settop(state, 1);
        }
        ffi::lua_cleartable(state, 1);
    }
    0
}

impl Freezer {
    pub fn new(lua: &Lua) -> Result<Self> {
        let weak_set = || {
            let set = lua.create_table()?;
            set.set_metatable(Some(lua.create_table_from([("__mode", "k")])?)).map(|()| set)
        };
        Ok(Self { frozen: weak_set()?, engine_owned: weak_set()? })
    }

    /// Builds `native.lock` and `native.unlock`.
    pub fn lock_and_unlock(&self, lua: &Lua) -> Result<(Function, Function)> {
        // SAFETY: the one argument becomes the upvalue that each expects.
        let build = |body| unsafe { lua.exec_raw(&self.frozen, |state| ffi::lua_pushcclosure(state, body, 1)) };
        Ok((build(lock)?, build(unlock)?))
    }

    /// Freezes all that `scripts` lead to. `engines` are further roots, which are searched but not frozen themselves.
    /// `finished` are tables that are known to be frozen throughout.
    pub fn freeze(
        &self,
        lua: &Lua,
        reach: Reach,
        scripts: &[Value],
        engines: &[Value],
        finished: &[Value],
    ) -> Result<()> {
        let lists = [lua.create_sequence_from(scripts)?, lua.create_sequence_from(engines)?];
        let tables = [self.frozen.clone(), self.engine_owned.clone()].into_iter().chain(lists).map(Value::Table);
        let seen = finished.iter().flat_map(|table| [true, false].map(|side| (table.to_pointer(), side))).collect();
        let waiting = [engines.len() as c_int, scripts.len() as c_int];
        // SAFETY: the four tables are where `Freeze` expects them, stack room is reserved first, and no script runs.
        unsafe {
            lua.exec_raw(tables.collect::<MultiValue>(), |state| {
                ffi::luaL_checkstack(state, 8, c"too deep".as_ptr());
                Freeze { state, reach, seen, waiting }.finish();
                ffi::lua_settop(state, 0);
            })
        }
    }
}
