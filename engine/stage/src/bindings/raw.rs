//! Bindings that read their arguments straight from Luau's stack.
//!
//! Screens set hundreds of texts a frame, each with a table of options. mlua takes a reference for every table and
//! string that it passes, which would cost more than the drawing. All of the crate's `unsafe` is here, and it rests on
//! one rule: a [`Value`] names a stack slot that outlives it, and nothing that reads one can raise a Lua error.

use std::{
    ffi::{CStr, c_int},
    marker::PhantomData,
    rc::Rc,
};

use mlua::{Function, Lua, ffi};

use super::context::Context;

pub type Result<T> = std::result::Result<T, String>;
pub type Body = fn(&Context, Arguments) -> Result<Reply>;

/// What a binding hands back.
pub enum Reply {
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    Pair(f32, f32),
    PairAndFlag(f32, f32, bool),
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

    pub fn buffer(self) -> Result<&'a [u8]> {
        self.expect(ffi::LUA_TBUFFER, "a buffer")?;
        let mut length = 0;
        // SAFETY: the slot holds a buffer, and no script runs to change it while this value lives.
        Ok(unsafe { std::slice::from_raw_parts(ffi::lua_tobuffer(self.state, self.slot, &mut length).cast(), length) })
    }

    pub fn is_table(self) -> bool {
        self.kind == ffi::LUA_TTABLE
    }

    /// The same value, which errors call by another name.
    pub fn named(self, name: &'a [u8]) -> Self {
        Self { name, ..self }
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

    pub fn text(self) -> Result<std::borrow::Cow<'a, str>> {
        self.bytes().map(String::from_utf8_lossy)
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
        let found = unsafe { CStr::from_ptr(ffi::lua_typename(self.state, self.kind)) };
        format!("{} must be {wanted} (got {})", self.name(), found.to_string_lossy())
    }
}

struct Binding {
    module: &'static str,
    name: &'static str,
    context: Rc<Context>,
    body: Body,
}

/// Makes a Lua function of `body`. Its errors start with the script's place, and the name that the script called.
pub fn function(
    lua: &Lua,
    (module, name): (&'static str, &'static str),
    context: &Rc<Context>,
    body: Body,
) -> mlua::Result<Function> {
    let binding = Rc::new(Binding { module, name, context: context.clone(), body });
    let address = mlua::LightUserData(Rc::as_ptr(&binding).cast_mut().cast());
    // SAFETY: the second upvalue owns what the first points at, and no script can reach either.
    unsafe { lua.exec_raw((address, lua.create_any_userdata(binding)?), |state| ffi::lua_pushcclosure(state, call, 2)) }
}

/// In a browser, a Luau error runs no Rust destructor on its way out, so nothing that has one is alive when it is raised.
unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `function` made this closure, and Luau gives it the stack room that the replies need.
    unsafe {
        let binding = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Binding>();
        let count = ffi::lua_gettop(state);
        match (binding.body)(&binding.context, Arguments { state, count, call: PhantomData }) {
            Ok(reply) => return push(state, reply),
            Err(message) => push_error(state, binding, &message),
        }
        ffi::lua_error(state)
    }
}

#[cold]
unsafe fn push_error(state: *mut ffi::lua_State, binding: &Binding, message: &str) {
    // SAFETY: as for `call`. Luau fills in the strings that `lua_getinfo` is asked for, and only a name may be null.
    unsafe {
        let (mut level, mut name, mut frame) = (1, binding.name.into(), std::mem::zeroed::<ffi::lua_Debug>());
        while ffi::lua_getinfo(state, level, c"sn".as_ptr(), &mut frame) != 0
            && CStr::from_ptr(frame.source).to_bytes().starts_with(b"=engine:drawing")
        {
            if !frame.name.is_null() {
                name = CStr::from_ptr(frame.name).to_string_lossy();
            }
            level += 1;
        }
        let message = format!("{}.{name}: {message}", binding.module);
        ffi::luaL_where(state, level);
        ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
        ffi::lua_concat(state, 2);
    }
}

/// Returns how many values it pushed.
unsafe fn push(state: *mut ffi::lua_State, reply: Reply) -> c_int {
    // SAFETY: as for `call`.
    unsafe {
        let top = ffi::lua_gettop(state);
        if let Reply::Pair(x, y) | Reply::PairAndFlag(x, y, _) = reply {
            ffi::lua_pushnumber(state, x.into());
            ffi::lua_pushnumber(state, y.into());
        }
        match reply {
            Reply::Flag(flag) | Reply::PairAndFlag(_, _, flag) => ffi::lua_pushboolean(state, flag.into()),
            Reply::Number(number) => ffi::lua_pushnumber(state, number),
            Reply::Text(text) => drop(ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len())),
            Reply::Nothing | Reply::Pair(..) => {}
        }
        ffi::lua_gettop(state) - top
    }
}
