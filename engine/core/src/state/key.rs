//! The keys that a table can be sorted by. Snapshots and the loops of rules use this one order.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua::ffi;

/// Booleans come first, then numbers, then strings by their bytes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Key<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a [u8]),
}

/// # Safety
/// The value at `index` must be a string, and must stay alive for `'a`.
pub(super) unsafe fn string_at<'a>(state: *mut ffi::lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(state, index, &mut length).cast(), length) }
}

impl Key<'_> {
    /// The key on the stack, unless it is of a type that has no order, such as a table.
    ///
    /// # Safety
    /// `index` must be valid, and a string there must outlive the key.
    pub unsafe fn at(state: *mut ffi::lua_State, index: c_int) -> Option<Self> {
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TSTRING => Some(Key::Text(string_at(state, index))),
                // Adding zero makes -0 into 0, which is the same key.
                ffi::LUA_TNUMBER => Some(Key::Number(ffi::lua_tonumber(state, index) + 0.0)),
                ffi::LUA_TBOOLEAN => Some(Key::Bool(ffi::lua_toboolean(state, index) != 0)),
                _ => None,
            }
        }
    }

    /// No table has NaN as a key, so any two keys have an order.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}
