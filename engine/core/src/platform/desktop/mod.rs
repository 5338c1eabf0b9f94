//! Linux, Windows and macOS.

mod files;
mod folder;
mod relay;
mod socket;
mod threads;
mod watcher;

pub(crate) use files::{data_folder, keep_aside, mod_at, paths_in, read_file, write_file, write_mod};
pub(crate) use folder::Folder;
use mlua::{Lua, ffi};
pub use relay::Relay;
pub(crate) use relay::own_address;
pub(crate) use socket::Socket;
pub(crate) use threads::{HAS_THREADS, repeat, share_out, with_stack};
pub(crate) use watcher::Watcher;

pub(crate) const CAN_LISTEN: bool = true;
/// Whether the player can open the folders that files are stored in.
pub(crate) const HAS_FOLDERS: bool = true;

/// Leaves machine code to `compile_natively`.
pub(crate) fn stop_compiling_on_load(lua: &Lua) {
    lua.enable_jit(false);
}

/// Makes machine code of the function on top of the stack, if this processor is one that Luau can do that for.
///
/// # Safety
/// That must be a Luau function, in a state that mlua has set up.
pub(crate) unsafe fn compile_natively(state: *mut ffi::lua_State) {
    unsafe {
        if ffi::luau_codegen_supported() != 0 {
            ffi::luau_codegen_compile(state, -1);
        }
    }
}
