//! The globals that scripts see. Nothing here reaches a file, the clock or unseeded chance.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Error, Function, Lua, Result, Table, Value, ffi};

use super::iteration;
use super::phase::Phases;
use super::rewrite::{ASSIGN, BUILD, ITERATE};

/// The functions of `math` whose results differ between C libraries, and so come from the libm crate.
pub(super) const PORTABLE_MATH: [&str; 14] =
    ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log10", "log", "atan2", "pow"];

/// What every script has of the standard library, and the functions that rewritten rules call.
const KEPT: [&str; 27] = [
    ITERATE,
    BUILD,
    ASSIGN,
    "_VERSION",
    "assert",
    "bit32",
    "buffer",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "typeof",
    "unpack",
    "utf8",
];

const WHOLE_LIBRARY: &str = "trellis.library";

/// What scripts get in forms of the engine's own.
const REPLACED: [&str; 8] = ["coroutine", "debug", "loadstring", "os", "pcall", "print", "require", "xpcall"];
const WITHHELD: [&str; 7] = ["io", "load", "loadfile", "dofile", "getfenv", "setfenv", "package"];

/// Whether a `.luau` file may use this name without declaring it.
pub(super) fn is_global(name: &str) -> bool {
    KEPT.contains(&name) || REPLACED.contains(&name)
}

unsafe extern "C-unwind" fn portable<const FUNCTION: usize>(state: *mut ffi::lua_State) -> c_int {
    use libm::{acos, asin, atan, cos, cosh, exp, log10, sin, sinh, tan, tanh};
    const UNARY: [fn(f64) -> f64; 11] = [sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, log10];
    // SAFETY: a C function may read its arguments and push one result; an argument error unwinds nothing of ours.
    unsafe {
        let argument = |index| ffi::luaL_checknumber(state, index);
        let result = match FUNCTION {
            11 if ffi::lua_isnoneornil(state, 2) != 0 => libm::log(argument(1)),
            11 => match argument(2) {
                2.0 => libm::log2(argument(1)),
                10.0 => log10(argument(1)),
                base => libm::log(argument(1)) / libm::log(base),
            },
            12 => libm::atan2(argument(1), argument(2)),
            13 => libm::pow(argument(1), argument(2)),
            unary => UNARY[unary](argument(1)),
        };
        ffi::lua_pushnumber(state, result);
    }
    1
}

/// Adds the two functions that keep a rule from assigning a local which outlives its step. `rewrite` has the scheme.
fn guard_locals(lua: &Lua, phases: &Rc<Phases>) -> Result<()> {
    let own = phases.clone();
    lua.globals().set(BUILD, lua.create_function(move |_, ()| Ok(own.build()))?)?;
    let own = phases.clone();
    let assign = lua.create_function(move |_, (born_in, name): (u32, String)| match own.build() {
        Some(build) if build == born_in => Ok(()),
        _ => Err(Error::runtime(format!(
            "`{name}` was made as the rules loaded, so a save or a replay would not have what is assigned to it here; \
             keep state in world.resource, and a cache in data.memo or world.cache"
        ))),
    })?;
    lua.globals().set(ASSIGN, assign)
}

/// Makes `math` and the order of tables the same on every machine, and keeps scripts from the rest of the standard
/// library.
pub(crate) fn prepare_library(lua: &Lua, phases: &Rc<Phases>) -> Result<()> {
    iteration::install(lua, phases)?;
    guard_locals(lua, phases)?;
    macro_rules! each {
        ($($index:literal)*) => { [$(portable::<$index> as ffi::lua_CFunction),*] };
    }
    let math: Table = lua.globals().get("math")?;
    for (name, function) in PORTABLE_MATH.into_iter().zip(each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13)) {
        // SAFETY: see `portable`.
        math.set(name, unsafe { lua.create_c_function(function)? })?;
    }
    // Luau resolves a chunk's globals from the VM's own table as it loads it, whatever its environment. So that table
    // keeps only what every script may have, and the engine's modules get the whole library from a copy.
    let whole = lua.create_table()?;
    for (name, value) in lua.globals().pairs::<String, Value>().collect::<Result<Vec<_>>>()? {
        if !KEPT.contains(&name.as_str()) {
            lua.globals().raw_remove(name.as_str())?;
        }
        whole.raw_set(name, value)?;
    }
    lua.set_named_registry_value(WHOLE_LIBRARY, whole)
}

/// The globals of the engine's own modules.
pub(crate) fn for_engine(lua: &Lua) -> Result<Table> {
    lua.named_registry_value(WHOLE_LIBRARY)
}

/// The table behind every game's and mod's globals. `guards` and `standard` are the engine's modules of those names.
pub(crate) fn for_scripts(lua: &Lua, guards: &Table, standard: &Table) -> Result<Table> {
    let (real, globals) = (for_engine(lua)?, lua.create_table()?);
    for name in KEPT {
        globals.raw_set(name, real.get::<Value>(name)?)?;
    }
    for name in ["pcall", "xpcall", "print"] {
        globals.raw_set(name, guards.get::<Function>(name)?)?;
    }
    let coroutine = lua.create_table()?;
    real.get::<Table>("coroutine")?.for_each(|name: Value, function: Value| coroutine.raw_set(name, function))?;
    for name in ["resume", "wrap"] {
        coroutine.raw_set(name, guards.get::<Function>(name)?)?;
    }
    let debug = lua.create_table_from([("traceback", real.get::<Table>("debug")?.get::<Function>("traceback")?)])?;
    for (name, library) in [("coroutine", coroutine), ("debug", debug), ("os", standard.get("os")?)] {
        library.set_readonly(true);
        globals.raw_set(name, library)?;
    }
    Ok(globals)
}

/// Adds what Lua 5.1's libraries expect to the globals that a package's `.lua` files share.
pub(crate) fn add_plain_lua(lua: &Lua, shared: &Table, standard: &Table) -> Result<()> {
    // Libraries that key a table by each value of `math` cannot have Luau's `math.nan` there.
    let math = lua.create_table()?;
    shared.get::<Table>("math")?.for_each(|name: Value, value: Value| math.raw_set(name, value))?;
    math.raw_remove("nan")?;
    math.set_readonly(true);
    let package = lua.create_table_from([("config", "/\n;\n?\n!\n-\n"), ("path", ""), ("cpath", "")])?;
    package.raw_set("loaded", lua.create_table()?)?;
    package.raw_set("preload", lua.create_table()?)?;
    shared.raw_set("io", standard.get::<Table>("io")?)?;
    shared.raw_set("math", math)?;
    shared.raw_set("package", package)
}

/// The environment of a text that is loaded with globals of the script's own choosing.
pub(crate) fn confined(lua: &Lua, globals: &Table) -> Result<Table> {
    let environment = lua.create_table()?;
    [ITERATE, BUILD, ASSIGN]
        .iter()
        .try_for_each(|name| environment.raw_set(*name, lua.globals().get::<Value>(*name)?))?;
    environment.set_metatable(Some(locked(lua, globals, globals)?)).map(|()| environment)
}

/// A metatable that scripts can neither see nor replace.
pub(crate) fn locked(lua: &Lua, index: impl mlua::IntoLua, new_index: impl mlua::IntoLua) -> Result<Table> {
    let metatable = lua.create_table()?;
    metatable.raw_set("__index", index)?;
    metatable.raw_set("__newindex", new_index)?;
    metatable.raw_set("__metatable", false)?;
    Ok(metatable)
}

/// The metatable of a `.luau` module's environment, in which an undeclared global is an error.
pub(crate) fn strict(lua: &Lua, globals: &Table) -> Result<Table> {
    let read = lua.create_function(|_, (_, name): (Value, String)| -> Result<()> {
        Err(Error::runtime(if WITHHELD.contains(&name.as_str()) {
            format!("`{name}` is not available: scripts reach no files or processes, and cannot change their globals")
        } else {
            format!("`{name}` is not declared; check its spelling, or declare it with `local`")
        }))
    })?;
    let write = lua.create_function(|_, (_, name): (Value, String)| -> Result<()> {
        Err(Error::runtime(format!("`{name}` would be a global, and those cannot be set; declare it with `local`")))
    })?;
    let copy = lua.create_table()?;
    globals.for_each(|name: Value, value: Value| copy.raw_set(name, value))?;
    copy.set_metatable(Some(locked(lua, read, Value::Nil)?))?;
    locked(lua, copy, write)
}
