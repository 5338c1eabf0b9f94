//! What can be seen of a VM that has stopped: its stack, its variables and its world.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Result, Table, Value, ffi};

use crate::state::Data;
use crate::vm::{Vm, hear_lines};

const MOST_CHILDREN: usize = 2000;
const MOST_SHOWN_LETTERS: usize = 200;

/// A call to one of the packages' functions.
pub struct Frame {
    /// What [`Halt::scopes`] and [`Halt::evaluate`] know it by.
    pub level: usize,
    /// The function's name, if it has one.
    pub name: Option<String>,
    /// The id of the game or mod that its script is in, and that script's key there.
    pub package: String,
    /// See `package`.
    pub key: String,
    /// The script as it is running, which the file on disk may no longer be.
    pub text: String,
    /// The line that it has reached.
    pub line: u32,
}

/// A value with its name.
pub struct Variable {
    /// A variable's name, or a key.
    pub name: String,
    /// The value in short.
    pub shown: String,
    /// For a table, what [`Halt::children`] knows it by. It is 0 for any other value.
    pub handle: usize,
}

/// A VM that has stopped. Its handles last until it goes on.
pub struct Halt {
    vm: Rc<Vm>,
    tables: RefCell<Vec<Table>>,
}

/// The locals of a level of the stack, or its function's upvalues, as names and values in turn.
fn variables_at(lua: &Lua, level: usize, are_upvalues: bool) -> Result<Vec<(String, Value)>> {
    let mut names = Vec::new();
    // SAFETY: room is made for each value that is pushed. This call is itself a level of the stack.
    let values: MultiValue = unsafe {
        lua.exec_raw((), |state| {
            let (level, mut frame) = (level as c_int + 1, std::mem::zeroed());
            if ffi::lua_getinfo(state, level, c"f".as_ptr(), &mut frame) == 0 {
                return;
            }
            for index in 1.. {
                ffi::luaL_checkstack(state, 2, c"too many variables".as_ptr());
                let name = if are_upvalues {
                    ffi::lua_getupvalue(state, 1, index)
                } else {
                    ffi::lua_getlocal(state, level, index)
                };
                if name.is_null() {
                    break;
                }
                names.push(CStr::from_ptr(name).to_string_lossy().into_owned());
            }
            ffi::lua_remove(state, 1);
        })?
    };
    // The guards that `vm/rewrite.rs` adds have locals of their own.
    Ok(names.into_iter().zip(values).filter(|(name, _)| !name.starts_with("__trellis")).collect())
}

fn show(value: &Value, depth: usize) -> String {
    let text = match value {
        Value::Table(table) if depth > 0 => {
            let pair = |(key, value): (Value, Value)| match key {
                Value::String(name) => format!("{} = {}", name.to_string_lossy(), show(&value, depth - 1)),
                _ => show(&value, depth - 1),
            };
            format!("{{ {} }}", Vec::from_iter(pairs(table).into_iter().take(12).map(pair)).join(", "))
                .replace("{  }", "{}")
        }
        Value::Table(_) => "{…}".to_owned(),
        Value::String(text) => format!("{:?}", text.to_string_lossy()),
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => value.to_string().unwrap_or_default(),
        other => other.type_name().to_owned(),
    };
    if text.len() > MOST_SHOWN_LETTERS { format!("{text:.MOST_SHOWN_LETTERS$}…") } else { text }
}

fn name_of(key: &Value) -> String {
    key.as_string().map_or_else(|| format!("[{}]", show(key, 0)), |name| name.to_string_lossy())
}

/// A table's pairs in order. No metamethod runs.
fn pairs(table: &Table) -> Vec<(Value, Value)> {
    let mut pairs: Vec<(Value, Value)> = table.pairs().flatten().take(MOST_CHILDREN).collect();
    pairs.sort_by_cached_key(|(key, _)| (key.as_integer().or(key.as_f64().map(|number| number as _)), name_of(key)));
    pairs
}

/// The keys that lead from one table to another.
fn route(lua: &Lua, from: &Table, to: &Table, seen: &mut HashSet<usize>) -> Option<Vec<Data>> {
    if from.to_pointer() == to.to_pointer() {
        return Some(Vec::new());
    }
    let is_new = seen.insert(from.to_pointer() as usize);
    from.pairs::<Value, Value>().flatten().take_while(|_| is_new).find_map(|(key, value)| {
        let rest = route(lua, value.as_table()?, to, seen)?;
        Some([vec![lua.unpack(key).ok()?], rest].concat())
    })
}

impl Halt {
    pub(super) fn new(vm: Rc<Vm>) -> Self {
        Self { vm, tables: RefCell::default() }
    }

    /// Innermost first. The engine's own calls are left out.
    pub fn frames(&self) -> Vec<Frame> {
        let read = |level| {
            self.vm.lua().inspect_stack(level, |frame| {
                let source = frame.source().source?;
                let (package, key, file) = self.vm.sources().locate(source.trim_start_matches('='))?;
                Some(Frame {
                    level,
                    name: frame.names().name.map(String::from),
                    package: package.manifest.id.clone(),
                    key: key.to_owned(),
                    text: file.text().unwrap_or_default().to_owned(),
                    line: frame.current_line()? as u32,
                })
            })
        };
        (0..).map_while(read).flatten().collect()
    }

    fn variable(&self, name: String, value: &Value) -> Variable {
        let mut tables = self.tables.borrow_mut();
        tables.extend(value.as_table().cloned());
        Variable { name, shown: show(value, 2), handle: if value.is_table() { tables.len() } else { 0 } }
    }

    fn world(&self) -> Result<Table> {
        self.vm.kernel().attached()?.raw_get("state")
    }

    /// A frame's locals and upvalues, and the world.
    pub fn scopes(&self, level: usize) -> Vec<Variable> {
        let lua = self.vm.lua();
        let own = |are_upvalues| lua.create_table_from(variables_at(lua, level, are_upvalues)?);
        let scopes = [("Locals", own(false)), ("Upvalues", own(true)), ("World", self.world())];
        scopes
            .into_iter()
            .filter_map(|(name, table)| Some(self.variable(name.into(), &Value::Table(table.ok()?))))
            .collect()
    }

    fn table(&self, handle: usize) -> Option<Table> {
        self.tables.borrow().get(handle.checked_sub(1)?).cloned()
    }

    /// What a table holds.
    pub fn children(&self, handle: usize) -> Vec<Variable> {
        self.table(handle).iter().flat_map(pairs).map(|(key, value)| self.variable(name_of(&key), &value)).collect()
    }

    /// The keys that lead to one of a table's children from the top of the world, if that table is in the world.
    pub fn field(&self, handle: usize, name: &str) -> Option<Vec<Data>> {
        let (lua, table) = (self.vm.lua(), self.table(handle)?);
        let key =
            pairs(&table).into_iter().find(|(key, _)| name_of(key) == name).and_then(|(key, _)| lua.unpack(key).ok());
        let route = route(lua, &self.world().ok()?, &table, &mut HashSet::new())?;
        Some([route, vec![key.unwrap_or_else(|| name.into())]].concat())
    }

    pub(super) fn values(&self, level: usize, expression: &str) -> std::result::Result<MultiValue, String> {
        let (lua, heard) = (self.vm.lua(), hear_lines(false));
        let evaluate = || {
            let variables = [variables_at(lua, level, true)?, variables_at(lua, level, false)?].concat();
            // A script's function could assign the locals around it, which no lock prevents. The engine's, such as a
            // resource's, keep to the phase.
            let withheld =
                lua.create_function(|_, ()| Err::<(), _>(mlua::Error::runtime("calling this could change the run")))?;
            let is_scripts =
                |function: &Function| function.info().source.is_none_or(|source| !source.starts_with("=engine:"));
            let safe = |(name, value): (String, Value)| match value {
                Value::Function(function) if is_scripts(&function) => (name, Value::Function(withheld.clone())),
                value => (name, value),
            };
            self.vm.evaluate(expression, variables.into_iter().map(safe).collect())
        };
        let values = self.vm.limits().with_watchdog_paused(evaluate);
        hear_lines(heard);
        values.map_err(|error| self.vm.fault(&error).message)
    }

    /// Works out an expression among a frame's variables. The world and those variables are read-only meanwhile.
    pub fn evaluate(&self, level: usize, expression: &str) -> std::result::Result<Variable, String> {
        Ok(self.variable(expression.to_owned(), self.values(level, expression)?.front().unwrap_or(&Value::Nil)))
    }
}
