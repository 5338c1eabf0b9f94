//! Walks a Lua value into bytes. It uses the C API, because a world is walked after every tick under test.

use std::ffi::{c_int, c_void};

use mlua::{Lua, Value, ffi};
use rustc_hash::FxHashSet;

use super::data::Data;
use super::encoding::{
    BYTES, FALSE, LIST, MAP, MAX_DEPTH, MAX_VALUES, NIL, TEXT, TRUE, write_bytes, write_count, write_number,
};
use super::key::{Key, string_at};

/// Tables that are allowed to be shared are copied, so a few could stand for a vast tree.
const MAX_BYTES: usize = 256 << 20;

struct Walk<'a> {
    state: *mut ffi::lua_State,
    strict: bool,
    out: Vec<u8>,
    values: usize,
    open: Vec<*const c_void>,
    seen: FxHashSet<*const c_void>,
    /// The keys of the open tables, each with the iteration index that leads to it.
    keys: Vec<(Key<'a>, c_int)>,
    /// After a refusal, the keys that lead to it, innermost first.
    path: Vec<Data>,
}

type Step = Result<(), &'static str>;

pub(super) fn capture(lua: &Lua, value: Value, name: &str, strict: bool) -> mlua::Result<Vec<u8>> {
    let mut outcome = Ok(Vec::new());
    // SAFETY: the walk only reads, with stack room reserved first, and runs no Lua code. The value stays on the stack,
    // which keeps alive every string that a `Key` borrows.
    unsafe {
        lua.exec_raw::<()>(value, |state| {
            ffi::luaL_checkstack(state, 2 * MAX_DEPTH as c_int + 8, c"too deep".as_ptr());
            let (out, open, seen, keys, path) = Default::default();
            let mut walk = Walk { state, strict, out, values: 0, open, seen, keys, path };
            outcome = match walk.value() {
                Ok(()) => Ok(walk.out),
                Err(why) => Err((walk.path.iter().rev().fold(name.to_owned(), |path, key| key.under(&path)), why)),
            };
            ffi::lua_settop(state, 0);
        })?;
    }
    outcome.map_err(|(path, why)| mlua::Error::runtime(format!("{path} {why}")))
}

impl<'a> Walk<'a> {
    fn text(&mut self, text: &[u8]) -> Step {
        if self.strict && !text.is_ascii() && str::from_utf8(text).is_err() {
            return Err("is a string that is not UTF-8; keep binary data in a buffer");
        }
        write_bytes(&mut self.out, TEXT, text);
        Ok(())
    }

    /// Writes the value on top of the stack.
    unsafe fn value(&mut self) -> Step {
        let state = self.state;
        self.values += 1;
        if self.out.len() > MAX_BYTES || self.values > MAX_VALUES {
            return Err("takes the data past 256 MiB or 16,000,000 values, which is the limit");
        }
        unsafe {
            match ffi::lua_type(state, -1) {
                ffi::LUA_TNIL => self.out.push(NIL),
                ffi::LUA_TBOOLEAN => self.out.push(if ffi::lua_toboolean(state, -1) == 0 { FALSE } else { TRUE }),
                ffi::LUA_TNUMBER => match ffi::lua_tonumber(state, -1) {
                    number if self.strict && number.is_nan() => return Err("is NaN; look for a division of 0 by 0"),
                    number => write_number(&mut self.out, number),
                },
                ffi::LUA_TSTRING => self.text(string_at(state, -1))?,
                ffi::LUA_TBUFFER if self.strict && !self.seen.insert(ffi::lua_topointer(state, -1)) => {
                    return Err("is a buffer that is also stored elsewhere; store a copy (data.copy)");
                }
                ffi::LUA_TBUFFER => {
                    let mut length = 0;
                    let start = ffi::lua_tobuffer(state, -1, &mut length);
                    write_bytes(&mut self.out, BYTES, std::slice::from_raw_parts(start.cast(), length));
                }
                ffi::LUA_TTABLE => self.table()?,
                ffi::LUA_TFUNCTION => return Err("is a function; state is plain data, so store a name for it instead"),
                _ => return Err("is not plain data; use tables, numbers, strings, booleans and buffers"),
            }
        }
        Ok(())
    }

    unsafe fn table(&mut self) -> Step {
        let state = self.state;
        unsafe {
            let table = ffi::lua_topointer(state, -1);
            if ffi::lua_getmetatable(state, -1) != 0 {
                return Err("has a metatable; state is plain data");
            } else if self.open.contains(&table) {
                return Err("holds itself; refer to an entity by its id instead");
            } else if self.open.len() >= MAX_DEPTH {
                return Err("is nested more than 32 tables deep, which is the limit");
            } else if self.strict && ffi::lua_getreadonly(state, -1) == 0 && !self.seen.insert(table) {
                return Err("is a table that is also stored elsewhere; store a copy (data.copy) or an id");
            }
            self.open.push(table);
            let first = self.keys.len();
            self.gather_keys()?;
            self.entries(first)?;
            self.keys.truncate(first);
            self.open.pop();
        }
        Ok(())
    }

    unsafe fn gather_keys(&mut self) -> Step {
        let (state, mut at) = (self.state, 0);
        unsafe {
            while let next @ 0.. = ffi::lua_rawiter(state, -1, at) {
                let key = Key::at(state, -2).ok_or("has a key that is not a string, number or boolean")?;
                self.keys.push((key, next - 1));
                ffi::lua_pop(state, 2);
                at = next;
            }
        }
        Ok(())
    }

    unsafe fn entries(&mut self, first: usize) -> Step {
        let keys = &mut self.keys[first..];
        keys.sort_unstable_by(|a, b| a.0.compare(&b.0));
        let is_list = keys.iter().zip(1u32..).all(|((key, _), index)| *key == Key::Number(index.into()));
        let count = keys.len();
        write_count(&mut self.out, if is_list { LIST } else { MAP }, count);
        for index in first..first + count {
            let (key, at) = self.keys[index];
            match key {
                _ if is_list => {}
                Key::Bool(key) => self.out.push(if key { TRUE } else { FALSE }),
                Key::Number(key) => write_number(&mut self.out, key),
                Key::Text(key) => self.text(key)?,
            }
            unsafe {
                ffi::lua_rawiter(self.state, -1, at);
                self.value().inspect_err(|_| {
                    self.path.push(match key {
                        Key::Bool(key) => Data::Bool(key),
                        Key::Number(key) => Data::Number(key),
                        Key::Text(key) => Data::Text(String::from_utf8_lossy(key).into()),
                    });
                })?;
                ffi::lua_pop(self.state, 2);
            }
        }
        Ok(())
    }
}
