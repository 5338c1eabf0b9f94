//! Turns source into functions. Bytecode is kept by the source's hash, since every reload builds a new VM.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Error, Function, Lua, Result, Table};
use rustc_hash::FxHashMap;

use super::globals::PORTABLE_MATH;
use super::probe;
use super::rewrite::rewrite;
use crate::platform::compile_natively;

const MOST_CACHED: usize = 2048;

/// Luau would compile these into instructions that go round the check in `luau/base/bounds.luau`.
const BUFFER_WRITES: [&str; 8] = ["i8", "u8", "i16", "u16", "i32", "u32", "f32", "f64"];

/// Whose code a chunk is, which decides what is added to it before it is compiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Author {
    Engine,
    /// A module that the rules load. Its loops get a fixed order, and its locals are guarded.
    Rules,
    /// A test, which may declare rules of its own. Its loops get a fixed order.
    Test,
    Screens,
}

/// Bytecode, by its source's hash, its author, and whether it is for a debugger.
type Cache = FxHashMap<(u64, Author, bool), Arc<[u8]>>;

static BYTECODE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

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
    /// Drawing goes first, since every frame leans on it.
    fn push(&self, name: &str, module: &Function) {
        let mut waiting = self.0.borrow_mut();
        let place = if name.starts_with("engine:drawing") { 0 } else { waiting.len() };
        waiting.insert(place, module.clone());
    }

    /// Compiles the earliest module, if any is left. The functions that it has already made switch over too.
    pub fn compile_one(&self, lua: &Lua) -> Result<bool> {
        if self.0.borrow().is_empty() {
            return Ok(false);
        }
        // SAFETY: the one argument is a Lua function.
        unsafe {
            lua.exec_raw::<()>(self.0.borrow_mut().remove(0), |state| compile_natively(state))?;
        }
        Ok(true)
    }

    pub fn compile_all(&self, lua: &Lua) -> Result<()> {
        while self.compile_one(lua)? {}
        Ok(())
    }
}

fn to_bytecode(name: &str, source: &str, author: Author, is_native: bool, is_debugged: bool) -> Result<Vec<u8>> {
    // Native `lerp` fuses its multiply and add on some processors.
    let math = PORTABLE_MATH.iter().chain(&["lerp"]).map(|name| format!("math.{name}"));
    let writes = BUFFER_WRITES.iter().filter(|_| author != Author::Engine).map(|form| format!("buffer.write{form}"));
    let compiler = Compiler::new()
        .set_optimization_level(if is_native { 2 } else { 1 })
        .set_debug_level(if is_debugged { 2 } else { 1 })
        .set_type_info_level(is_native.into())
        .set_disabled_builtins(math.chain(writes));
    let compile = |text: &str| compiler.compile(text).map_err(|error| syntax_error(name, source, error));
    // Luau goes first, since it has the better messages and bounds how deeply a script nests.
    let as_written = compile(source)?;
    if matches!(author, Author::Engine | Author::Screens) {
        return Ok(as_written);
    }
    let rewritten = rewrite(source, author == Author::Rules).map_err(|why| Error::runtime(format!("{name}:{why}")))?;
    rewritten.map_or(Ok(as_written), |text| compile(&text))
}

/// Makes a chunk into a function. One that starts with `--!native` is inlined, and joins the backlog.
pub(crate) fn compile(
    lua: &Lua,
    backlog: &Backlog,
    name: &str,
    source: &str,
    author: Author,
    environment: Table,
) -> Result<Function> {
    let is_debugged = probe::is_attached() && author != Author::Engine;
    let is_native = !is_debugged
        && source.lines().take_while(|line| line.starts_with("--!")).any(|line| line.trim() == "--!native");
    let key = (xxhash_rust::xxh3::xxh3_64(source.as_bytes()), author, is_debugged);
    let cache = || BYTECODE.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = cache().get(&key).cloned();
    let bytecode = match cached {
        Some(bytecode) => bytecode,
        None => {
            let bytecode: Arc<[u8]> = to_bytecode(name, source, author, is_native, is_debugged)?.into();
            let mut cache = cache();
            if cache.len() >= MOST_CACHED {
                cache.clear();
            }
            cache.insert(key, bytecode.clone());
            bytecode
        }
    };
    let chunk = lua.load(&*bytecode).set_name(format!("={name}")).set_mode(ChunkMode::Binary);
    let function = chunk.set_environment(environment).into_function()?;
    if is_native {
        backlog.push(name, &function);
    } else if is_debugged {
        probe::arm(lua, &function, source.lines().count())?;
    }
    Ok(function)
}
