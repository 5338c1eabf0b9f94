//! Bindings that read their arguments straight from Luau's stack.
//!
//! Screens make thousands of calls a frame, most with a table of options. mlua takes a reference for every table and
//! string that it passes, which would cost more than the drawing. All of the crate's `unsafe` is here, and it rests on
//! one rule: a [`Value`] names a stack slot that outlives it, and nothing that reads one can raise a Lua error.

use std::{ffi::c_int, marker::PhantomData, rc::Rc};

use mlua::{Function, Lua, ffi};

use super::context::Context;
use crate::draw::list::Scope;

pub type Result<T> = std::result::Result<T, String>;
pub type Body = fn(&Context, Arguments) -> Result<Reply>;

/// What a binding hands back.
pub enum Reply {
    Nothing,
    Flag(bool),
    Text(String),
    Pair(f32, f32),
    PairAndFlag(f32, f32, bool),
    /// Calls the second argument, then puts this scope back, even if the call fails.
    CallWithin(Scope),
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    state: *mut ffi::lua_State,
    count: c_int,
    call: PhantomData<&'a ()>,
}

impl<'a> Arguments<'a> {
    /// The argument at `position`, from 1, with the name that errors call it by.
    pub fn get(self, position: c_int, name: &'static str) -> Value<'a> {
        // SAFETY: the slot is within the call's arguments.
        let kind = if position <= self.count { unsafe { ffi::lua_type(self.state, position) } } else { ffi::LUA_TNIL };
        Value { state: self.state, slot: position, kind, name: name.as_bytes() }
    }

    pub fn lua(self) -> &'a Lua {
        // SAFETY: mlua made this state, and it outlives the call.
        unsafe { Lua::get_or_init_from_ptr(self.state) }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    state: *mut ffi::lua_State,
    slot: c_int,
    kind: c_int,
    name: &'a [u8],
}

impl<'a> Value<'a> {
    pub fn optional(self) -> Option<Self> {
        (self.kind != ffi::LUA_TNIL).then_some(self)
    }

    pub fn double(self) -> Result<f64> {
        self.expect(ffi::LUA_TNUMBER, "a number")?;
        // SAFETY: the slot holds a number.
        Ok(unsafe { ffi::lua_tonumber(self.state, self.slot) })
    }

    pub fn number(self) -> Result<f32> {
        Ok(self.double()? as f32)
    }

    pub fn flag(self) -> Result<bool> {
        self.expect(ffi::LUA_TBOOLEAN, "true or false")?;
        // SAFETY: the slot holds a boolean.
        Ok(unsafe { ffi::lua_toboolean(self.state, self.slot) } != 0)
    }

    pub fn bytes(self) -> Result<&'a [u8]> {
        self.expect(ffi::LUA_TSTRING, "a string")?;
        let mut length = 0;
        // SAFETY: the slot holds a string, and keeps it alive for as long as this value lives.
        Ok(unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(self.state, self.slot, &mut length).cast(), length) })
    }

    pub fn function(self) -> Result<()> {
        self.expect(ffi::LUA_TFUNCTION, "a function")
    }

    /// Visits a table's fields in one pass. Its keys must be strings.
    pub fn fields(self, mut visit: impl FnMut(&[u8], Value) -> Result<()>) -> Result<()> {
        self.expect(ffi::LUA_TTABLE, "a table")?;
        // SAFETY: the slot holds a table. A call has 20 spare slots, and tables of options nest only four deep. Each
        // key and value stays on the stack while it is visited.
        unsafe {
            let top = ffi::lua_gettop(self.state);
            let mut cursor = ffi::lua_rawiter(self.state, self.slot, 0);
            while cursor >= 0 {
                let key = self.at(top + 1, b"each key").bytes()?;
                visit(key, self.at(top + 2, key))?;
                ffi::lua_settop(self.state, top);
                cursor = ffi::lua_rawiter(self.state, self.slot, cursor);
            }
        }
        Ok(())
    }

    pub fn length(self) -> Result<usize> {
        self.expect(ffi::LUA_TTABLE, "a list")?;
        // SAFETY: the slot holds a table.
        Ok(unsafe { ffi::lua_objlen(self.state, self.slot) })
    }

    /// Visits a list's items, which errors call `name`.
    pub fn items(self, name: &str, mut visit: impl FnMut(Value) -> Result<()>) -> Result<()> {
        for index in 1..=self.length()? {
            // SAFETY: the slot holds a table, and the item stays on the stack while it is visited.
            unsafe {
                ffi::lua_rawgeti(self.state, self.slot, index as _);
                visit(self.at(ffi::lua_gettop(self.state), name.as_bytes()))?;
                ffi::lua_pop(self.state, 1);
            }
        }
        Ok(())
    }

    /// Visits a list of numbers.
    pub fn numbers(self, mut visit: impl FnMut(f32)) -> Result<()> {
        for index in 1..=self.length()? {
            // SAFETY: the slot holds a table, and the item that is pushed is popped again.
            let (kind, number) = unsafe {
                let item = (ffi::lua_rawgeti(self.state, self.slot, index as _), ffi::lua_tonumber(self.state, -1));
                ffi::lua_pop(self.state, 1);
                item
            };
            if kind != ffi::LUA_TNUMBER {
                return Err(format!("item {index} of {} must be a number", self.name()));
            }
            visit(number as f32);
        }
        Ok(())
    }

    pub fn name(self) -> std::borrow::Cow<'a, str> {
        String::from_utf8_lossy(self.name)
    }

    /// # Safety
    /// `slot` must be on the stack for as long as the result lives.
    unsafe fn at<'b>(self, slot: c_int, name: &'b [u8]) -> Value<'b> {
        Value { state: self.state, slot, kind: unsafe { ffi::lua_type(self.state, slot) }, name }
    }

    #[inline]
    fn expect(self, kind: c_int, wanted: &str) -> Result<()> {
        if self.kind == kind { Ok(()) } else { Err(self.mismatch(wanted)) }
    }

    #[cold]
    fn mismatch(self, wanted: &str) -> String {
        // SAFETY: Luau's type names are static C strings.
        let found = unsafe { std::ffi::CStr::from_ptr(ffi::lua_typename(self.state, self.kind)) };
        format!("{} must be {wanted} (got {})", self.name(), found.to_string_lossy())
    }
}

struct Binding {
    name: String,
    context: Rc<Context>,
    body: Body,
}

/// Makes a Lua function of `body`. Its errors start with the caller's place and `name`.
pub fn function(lua: &Lua, name: String, context: &Rc<Context>, body: Body) -> mlua::Result<Function> {
    let binding = Rc::new(Binding { name, context: context.clone(), body });
    let address = mlua::LightUserData(Rc::as_ptr(&binding).cast_mut().cast());
    // SAFETY: the second upvalue owns what the first points at, and no script can reach either.
    unsafe { lua.exec_raw((address, lua.create_any_userdata(binding)?), |state| ffi::lua_pushcclosure(state, call, 2)) }
}

/// Luau's errors are C++ exceptions, so they unwind through this frame and run its destructors.
unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `function` made this closure, and Luau gives it the stack room that the replies need.
    unsafe {
        let binding = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Binding>();
        let count = ffi::lua_gettop(state);
        match (binding.body)(&binding.context, Arguments { state, count, call: PhantomData }) {
            Ok(reply) => push(state, &binding.context, reply),
            Err(message) => {
                let message = format!("{}: {message}", binding.name);
                ffi::luaL_where(state, 1);
                ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
                drop(message);
                ffi::lua_concat(state, 2);
                ffi::lua_error(state)
            }
        }
    }
}

/// Returns how many values it pushed.
unsafe fn push(state: *mut ffi::lua_State, context: &Context, reply: Reply) -> c_int {
    // SAFETY: as for `call`.
    unsafe {
        let top = ffi::lua_gettop(state);
        if let Reply::Pair(x, y) | Reply::PairAndFlag(x, y, _) = reply {
            ffi::lua_pushnumber(state, x.into());
            ffi::lua_pushnumber(state, y.into());
        }
        if let Reply::Flag(flag) | Reply::PairAndFlag(_, _, flag) = reply {
            ffi::lua_pushboolean(state, flag.into());
        }
        if let Reply::Text(text) = &reply {
            ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
        }
        if let Reply::CallWithin(outer) = reply {
            let _leave = Leave(context, outer);
            ffi::lua_pushvalue(state, 2);
            ffi::lua_call(state, 0, 0);
        }
        ffi::lua_gettop(state) - top
    }
}

struct Leave<'a>(&'a Context, Scope);

impl Drop for Leave<'_> {
    fn drop(&mut self) {
        self.0.canvas().scope = self.1;
    }
}
