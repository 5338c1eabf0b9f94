//! Turns source into functions. Bytecode is kept by the source's hash, since every reload builds a new VM.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Error, Function, Lua, Result, Table, ffi};
use rustc_hash::FxHashMap;

use super::globals::PORTABLE_MATH;
use crate::Machine;

const MOST_CACHED: usize = 1024;

static BYTECODE: LazyLock<Mutex<FxHashMap<u64, Arc<[u8]>>>> = LazyLock::new(Mutex::default);

/// What a line that Luau cannot parse may have meant in another Lua, and the Luau way.
const DIALECTS: [(&[&str], &str); 4] = [
    (&["goto ", "::continue::"], "Luau has no `goto` or labels; use `continue`, `break` or a function"),
    (&["<const>", "<close>"], "Luau has no `<const>` or `<close>`; use a plain local"),
    (
        &["<<", ">>", "&", "|", "~ ", " ~"],
        "Luau has no bitwise operators; use bit32.band, bor, bxor, bnot, lshift and rshift",
    ),
    (&["“", "”", "‘", "’"], "this line has curly quotes; use straight ones"),
];

fn syntax_error(name: &str, source: &str, error: Error) -> Error {
    let Error::SyntaxError { message, .. } = error else { return error };
    let line = message.split(':').next().and_then(|line| line.trim().parse::<usize>().ok());
    let text = line.and_then(|line| source.lines().nth(line.checked_sub(1)?)).unwrap_or_default().replace("~=", "");
    let dialect = DIALECTS.iter().find(|(signs, _)| signs.iter().any(|sign| text.contains(sign)));
    let remedy = dialect.map(|(_, remedy)| format!("; {remedy}")).unwrap_or_default();
    Error::runtime(format!("{name}:{message}{remedy}"))
}

/// The `--!native` modules of a VM that still run as bytecode. Making machine code takes longer than all the rest of a
/// reload, so it is done afterwards, a module at a time.
#[derive(Default)]
pub(crate) struct Backlog(RefCell<Vec<Function>>);

impl Backlog {
    /// Compiles the earliest module, if any is left. The functions that it has already made switch over too.
    pub fn compile_one(&self, lua: &Lua) -> Result<bool> {
        if self.0.borrow().is_empty() {
            return Ok(false);
        }
        // SAFETY: the one argument is a Lua function, and mlua has set the code generator up where it is supported.
        unsafe {
            lua.exec_raw::<()>(self.0.borrow_mut().remove(0), |state| {
                if ffi::luau_codegen_supported() != 0 {
                    ffi::luau_codegen_compile(state, -1);
                }
            })?;
        }
        Ok(true)
    }

    pub fn compile_all(&self, lua: &Lua) -> Result<()> {
        while self.compile_one(lua)? {}
        Ok(())
    }
}

/// A module that starts with `--!native` is inlined, and joins the machine's backlog.
pub(crate) fn compile(machine: &Machine, name: &str, source: &str, environment: Table) -> Result<Function> {
    let native = source.lines().take_while(|line| line.starts_with("--!")).any(|line| line.trim() == "--!native");
    let hash = xxhash_rust::xxh3::xxh3_64(source.as_bytes());
    let cache = || BYTECODE.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = cache().get(&hash).cloned();
    let bytecode = match cached {
        Some(bytecode) => bytecode,
        None => {
            // Native `lerp` fuses its multiply and add on some processors.
            let compiler = Compiler::new()
                .set_optimization_level(if native { 2 } else { 1 })
                .set_type_info_level(native.into())
                .set_disabled_builtins(PORTABLE_MATH.iter().chain(&["lerp"]).map(|name| format!("math.{name}")));
            let bytecode: Arc<[u8]> =
                compiler.compile(source).map_err(|error| syntax_error(name, source, error))?.into();
            let mut cache = cache();
            if cache.len() >= MOST_CACHED {
                cache.clear();
            }
            cache.insert(hash, bytecode.clone());
            bytecode
        }
    };
    let chunk = machine.lua().load(&*bytecode).set_name(format!("={name}")).set_mode(ChunkMode::Binary);
    let function = chunk.set_environment(environment).into_function()?;
    if native {
        machine.modules().backlog.0.borrow_mut().push(function.clone());
    }
    Ok(function)
}
