//! `for`, `pairs` and `next` in a fixed order. Luau's own order depends on a table's history, which a load does not
//! restore. These use the C API, because every loop of the rules passes through them.

use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::{Function, LightUserData, Lua, Result, ffi};

use super::phase::Phases;
use super::rewrite::ITERATE;
use crate::state::Key;

type State = *mut ffi::lua_State;

/// The upvalues of the three functions: the VM's [`Phases`], and Luau's own `next`.
const PHASES: c_int = ffi::lua_upvalueindex(1);
const PLAIN_NEXT: c_int = ffi::lua_upvalueindex(2);

const NO_ORDER: &CStr = c"this table is keyed by tables or functions, so its order would differ from run to run; key \
    it by ids, or keep a list beside it";

/// Whether the table at index 1 holds nothing but its array part, which Luau already walks in order.
unsafe fn is_list(state: State) -> bool {
    unsafe {
        let has_more = ffi::lua_rawiter(state, 1, ffi::lua_objlen_(state, 1)) >= 0;
        if has_more {
            ffi::lua_pop(state, 2);
        }
        !has_more
    }
}

/// The keys of the table at index 1, each with the place from which `lua_rawiter` gives it. If one has no order, rules
/// get an error and screens get `None`. A lone key needs no order.
unsafe fn keys<'a>(state: State) -> Option<Vec<(Key<'a>, c_int)>> {
    let (mut keys, mut unordered, mut at) = (Vec::new(), 0, 0);
    unsafe {
        while let next @ 0.. = ffi::lua_rawiter(state, 1, at) {
            match Key::at(state, -2) {
                Some(key) => keys.push((key, next - 1)),
                None => unordered += 1,
            }
            ffi::lua_pop(state, 2);
            at = next;
        }
        let phases = &*ffi::lua_touserdata(state, PHASES).cast::<Phases>();
        if unordered > 0 && unordered + keys.len() > 1 && phases.is_guarded() && phases.current().is_rules() {
            ffi::luaL_error(state, c"%s".as_ptr(), NO_ORDER.as_ptr());
        }
    }
    (unordered == 0).then_some(keys)
}

/// One step of a sorted walk. Its upvalues are the table, its keys as they were, and how many have been visited.
unsafe extern "C-unwind" fn step(state: State) -> c_int {
    let [table, keys, visited] = [1, 2, 3].map(ffi::lua_upvalueindex);
    // SAFETY: `walk` made the upvalues, and a C function has room for these few values.
    unsafe {
        let mut index = ffi::lua_tonumber(state, visited) as c_int;
        loop {
            index += 1;
            if ffi::lua_rawgeti_(state, keys, index) == ffi::LUA_TNIL {
                return 1;
            }
            ffi::lua_pushvalue(state, -1);
            // A key that the loop has removed meanwhile is skipped.
            if ffi::lua_rawget(state, table) != ffi::LUA_TNIL {
                ffi::lua_pushnumber(state, index.into());
                ffi::lua_replace(state, visited);
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
    }
}

/// Pushes what a `for` needs to walk the table at index 1, and returns how many values that is.
unsafe fn walk(state: State) -> c_int {
    unsafe {
        let Some(mut keys) = (!is_list(state)).then(|| keys(state)).flatten() else {
            ffi::lua_pushvalue(state, PLAIN_NEXT);
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushnil(state);
            return 3;
        };
        keys.sort_unstable_by(|a, b| a.0.compare(&b.0));

        ffi::lua_pushvalue(state, 1);
        ffi::lua_createtable(state, keys.len() as c_int, 0);
        let mut count = 0;
        for (_, at) in keys {
            // Making the list may have let the collector clear an entry of a weak table.
            if ffi::lua_rawiter(state, 1, at) == at + 1 {
                count += 1;
                ffi::lua_pop(state, 1);
                ffi::lua_rawseti_(state, -2, count);
            }
            ffi::lua_settop(state, 3);
        }
        ffi::lua_pushnumber(state, 0.0);
        ffi::lua_pushcclosure(state, step, 3);
        1
    }
}

unsafe extern "C-unwind" fn pairs(state: State) -> c_int {
    // SAFETY: the argument is checked to be a table.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 1);
        walk(state)
    }
}

/// The least key that is greater than the one given. It looks at every key, so a long walk should use `for`.
unsafe extern "C-unwind" fn next(state: State) -> c_int {
    // SAFETY: the first argument is checked to be a table, and both stay on the stack while their keys are borrowed.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        let (is_first, after) = (ffi::lua_isnil(state, 2) != 0, Key::at(state, 2));
        let length = ffi::lua_objlen_(state, 1);
        let is_in_list = is_first || matches!(after, Some(Key::Number(at)) if at >= 1.0 && at <= length.into());
        let is_plain = (is_in_list && is_list(state)) || (!is_first && after.is_none());
        let found = match (!is_plain).then(|| keys(state)).flatten() {
            None => ffi::lua_next(state, 1) != 0,
            Some(keys) => {
                let later = keys.into_iter().filter(|(key, _)| after.is_none_or(|after| *key > after));
                later.min_by(|a, b| a.0.compare(&b.0)).is_some_and(|(_, at)| ffi::lua_rawiter(state, 1, at) >= 0)
            }
        };
        if !found {
            ffi::lua_pushnil(state);
        }
        1 + c_int::from(found)
    }
}

/// Takes what follows a loop's `in`, and returns the same unless that is a table with keys to sort.
unsafe extern "C-unwind" fn iterate(state: State) -> c_int {
    // SAFETY: each argument's type is tested before it is used.
    unsafe {
        let has = |method: &CStr| ffi::luaL_getmetafield_(state, 1, method.as_ptr()) != 0;
        let given = ffi::lua_gettop(state);
        if ffi::lua_istable(state, 1) != 0 {
            if is_list(state) || has(c"__iter") || has(c"__call") {
                ffi::lua_settop(state, given);
                return given;
            }
        } else if given == 2
            && ffi::lua_istable(state, 2) != 0
            && ffi::lua_tocfunction(state, 1).is_some_and(|own| std::ptr::fn_addr_eq(own, next as ffi::lua_CFunction))
        {
            ffi::lua_remove(state, 1);
        } else {
            return given;
        }
        ffi::lua_settop(state, 1);
        walk(state)
    }
}

/// Replaces `pairs` and `next` among the VM's globals, and adds the function that rewritten loops call.
pub(super) fn install(lua: &Lua, phases: &Rc<Phases>) -> Result<()> {
    // The VM keeps the phases alive for as long as the functions point at them.
    lua.set_app_data(phases.clone());
    let upvalues = (LightUserData(Rc::as_ptr(phases).cast_mut().cast()), lua.globals().get::<Function>("next")?);
    for (name, body) in [("pairs", pairs as ffi::lua_CFunction), ("next", next), (ITERATE, iterate)] {
        // SAFETY: the two arguments become the upvalues that `body` expects.
        let function: Function =
            unsafe { lua.exec_raw(upvalues.clone(), |state| ffi::lua_pushcclosure(state, body, 2))? };
        lua.globals().set(name, function)?;
    }
    Ok(())
}
