//! Reads snapshot bytes, which may come from a stranger's save.

use std::ffi::c_int;

use mlua::{Lua, Value, ffi};

use super::data::Data;
use super::encoding::{BYTES, FALSE, LIST, MAP, MAX_DEPTH, MAX_VALUES, NIL, NUMBER, TEXT, TRUE, WHOLE};

enum Token<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    Text(&'a [u8]),
    Bytes(&'a [u8]),
    List(usize),
    Map(usize),
}

/// Stops at twice the limit on values, as it counts keys too.
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    values: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, values: 0 }
    }

    fn count(&mut self) -> Option<usize> {
        let mut count = 0u64;
        for shift in (0..35).step_by(7) {
            let byte = *self.rest.split_off_first()?;
            count |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return usize::try_from(count).ok();
            }
        }
        None
    }

    /// A count of things that take a byte or more each.
    fn length(&mut self) -> Option<usize> {
        self.count().filter(|length| *length <= self.rest.len())
    }

    fn slice(&mut self) -> Option<&'a [u8]> {
        let length = self.length()?;
        self.rest.split_off(..length)
    }

    fn token(&mut self, depth: usize) -> Option<Token<'a>> {
        self.values += 1;
        Some(match *self.rest.split_off_first().filter(|_| self.values <= 2 * MAX_VALUES)? {
            NIL => Token::Nil,
            FALSE => Token::Bool(false),
            TRUE => Token::Bool(true),
            WHOLE => Token::Number(self.count()? as f64),
            NUMBER => Token::Number(f64::from_le_bytes(self.rest.split_off(..8)?.try_into().ok()?)),
            TEXT => Token::Text(self.slice()?),
            BYTES => Token::Bytes(self.slice()?),
            LIST if depth < MAX_DEPTH => Token::List(self.length()?),
            MAP if depth < MAX_DEPTH => Token::Map(self.length()?),
            _ => return None,
        })
    }

    pub fn data(&mut self, depth: usize) -> Option<Data> {
        Some(match self.token(depth)? {
            Token::Nil => Data::Nil,
            Token::Bool(value) => Data::Bool(value),
            Token::Number(number) => Data::Number(number),
            Token::Text(text) => Data::Text(String::from_utf8_lossy(text).into()),
            Token::Bytes(bytes) => Data::Bytes(bytes.to_vec()),
            Token::List(count) => Data::List((0..count).map(|_| self.data(depth + 1)).collect::<Option<_>>()?),
            Token::Map(count) => {
                let pairs = (0..count).map(|_| Some((self.data(depth + 1)?, self.data(depth + 1)?)));
                Data::Map(pairs.collect::<Option<_>>()?)
            }
        })
    }

    pub fn into_value(mut self, lua: &Lua) -> mlua::Result<Value> {
        let mut is_valid = false;
        // SAFETY: stack room is reserved first. Lua may raise (out of memory, a nil key) through these frames, which
        // hold nothing to drop.
        let value = unsafe {
            lua.exec_raw((), |state| {
                ffi::luaL_checkstack(state, 2 * MAX_DEPTH as c_int + 8, c"too deep".as_ptr());
                is_valid = self.push(state, 0).is_some();
            })?
        };
        if is_valid {
            Ok(value)
        } else {
            Err(mlua::Error::runtime("the stored data is malformed or nested too deeply"))
        }
    }

    unsafe fn push(&mut self, state: *mut ffi::lua_State, depth: usize) -> Option<()> {
        unsafe {
            match self.token(depth)? {
                Token::Nil => ffi::lua_pushnil(state),
                Token::Bool(value) => ffi::lua_pushboolean(state, value.into()),
                Token::Number(number) => ffi::lua_pushnumber(state, number),
                Token::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Token::Bytes(bytes) => {
                    ffi::lua_newbuffer(state, bytes.len()).cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
                }
                Token::List(count) => {
                    let count = c_int::try_from(count).ok()?;
                    ffi::lua_createtable(state, count, 0);
                    for index in 1..=count {
                        self.push(state, depth + 1)?;
                        ffi::lua_rawseti_(state, -2, index);
                    }
                }
                Token::Map(count) => {
                    ffi::lua_createtable(state, 0, c_int::try_from(count).ok()?);
                    for _ in 0..count {
                        self.push(state, depth + 1)?;
                        self.push(state, depth + 1)?;
                        ffi::lua_rawset(state, -3);
                    }
                }
            }
        }
        Some(())
    }
}
