//! How a debugger hears of each line that scripts run. A VM is made for it only while one is attached to the thread, so
//! it costs nothing otherwise.
//!
//! Such a VM has its packages' scripts compiled with their locals, without inlining or machine code, and with one of
//! Luau's breakpoints on every line.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, Lua, Result, ffi};

const ON_LINE: &std::ffi::CStr = c"trellis line";

pub(crate) trait Probe {
    /// A line is about to run, so many calls deep. The function that it is in is at level 1 of the stack.
    fn line(&self, lua: &Lua, file: &str, line: u32, depth: u32);

    /// An error that no script catches has been raised, and the stack is still as it was.
    fn error(&self, lua: &Lua, message: &str);
}

thread_local! {
    static PROBE: RefCell<Option<Rc<dyn Probe>>> = RefCell::default();
    static HEARS_LINES: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn attach(probe: Option<Rc<dyn Probe>>) {
    PROBE.set(probe);
}

pub(super) fn is_attached() -> bool {
    PROBE.with_borrow(Option::is_some)
}

/// Lines run several times as fast while they are not heard. Returns whether they were.
pub(crate) fn hear_lines(hears: bool) -> bool {
    HEARS_LINES.replace(hears)
}

fn tell(work: impl FnOnce(&dyn Probe)) {
    PROBE.with_borrow(Clone::clone).inspect(|probe| work(&**probe));
}

unsafe extern "C-unwind" fn on_break(state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) {
    if !HEARS_LINES.get() {
        return;
    }
    // SAFETY: Luau calls this with room on the stack, and with a frame that it has given the line.
    unsafe {
        let (line, depth) = ((*frame).currentline, ffi::lua_stackdepth(state));
        ffi::lua_getinfo(state, 0, c"s".as_ptr(), frame);
        ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, ON_LINE.as_ptr());
        ffi::lua_pushstring(state, (*frame).source);
        ffi::lua_pushinteger(state, line.into());
        ffi::lua_pushinteger(state, depth.into());
        ffi::lua_call(state, 3, 0);
    }
}

/// Readies a new VM, and returns what it is to call with each error.
pub(super) fn install(lua: &Lua) -> Result<Function> {
    let on_line = lua.create_function(|lua, (source, line, depth): (mlua::BorrowedStr, u32, u32)| {
        tell(|probe| probe.line(lua, source.trim_start_matches('='), line, depth));
        Ok(())
    })?;
    // SAFETY: the one argument is stored, and the callbacks live as long as the VM.
    unsafe {
        lua.exec_raw::<()>(on_line, |state| {
            ffi::lua_rawsetfield(state, ffi::LUA_REGISTRYINDEX, ON_LINE.as_ptr());
            (*ffi::lua_callbacks(state)).debugbreak = Some(on_break);
        })?;
    }
    lua.create_function(|lua, message: mlua::LuaString| {
        tell(|probe| probe.error(lua, &message.to_string_lossy()));
        Ok(())
    })
}

/// Has each line of a chunk, and of the functions in it, be heard.
pub(super) fn arm(lua: &Lua, chunk: &Function, lines: usize) -> Result<()> {
    // SAFETY: the one argument is a Luau function.
    unsafe {
        lua.exec_raw(chunk, |state| {
            // Each call arms the first line with code from there on, and returns it.
            let mut line: c_int = 0;
            while (0..=lines as c_int).contains(&line) {
                line = ffi::lua_breakpoint(state, 1, line + 1, 1);
            }
        })
    }
}
