//! Content as frozen Lua tables, and the way back from a table to where it was written.

use std::cell::RefCell;
use std::ffi::{c_int, c_void};

use mlua::{Error, Lua, Result, Table, Value, ffi};
use rustc_hash::FxHashMap;
use trellis_content::{Content, Kind, Node, Place, Value as Ron, nearest};

/// The entry's index within its kind, then each field's or item's.
type Route = (String, Vec<usize>);

/// Whether the keys of one map are numbers, and whether those of the maps inside it may be.
#[derive(Clone, Copy)]
struct Keys {
    are_numbers: bool,
    may_be_numbers: bool,
}

pub(crate) struct ContentTables {
    /// False for the first release's replays, whose scripts got every key as text, and no variant's name.
    has_number_keys: bool,
    kinds: RefCell<FxHashMap<String, Value>>,
    /// Filled on demand, for the kinds listed beside it.
    routes: RefCell<(FxHashMap<*const c_void, Route>, Vec<String>)>,
}

/// Every reload builds all the tables again, and mlua's checks on each field would be most of that work.
///
/// # Safety
/// `state` must be in a protected call. Lua may raise through these frames, which hold nothing to drop.
unsafe fn push_fields(state: *mut ffi::lua_State, fields: &[(String, Node)], keys: Keys) {
    unsafe {
        ffi::luaL_checkstack(state, 3, c"content nests too deeply".as_ptr());
        ffi::lua_createtable(state, 0, fields.len() as c_int);
        for (name, node) in fields {
            match name.parse().ok().filter(|_| keys.are_numbers) {
                Some(number) => ffi::lua_pushnumber(state, number),
                None => ffi::lua_pushlstring_(state, name.as_ptr().cast(), name.len()),
            }
            push(state, node, keys.may_be_numbers);
            ffi::lua_rawset(state, -3);
        }
        ffi::lua_setreadonly(state, -1, 1);
    }
}

/// # Safety
/// As for `push_fields`, and the stack must have room for one value.
unsafe fn push(state: *mut ffi::lua_State, node: &Node, may_be_numbers: bool) {
    unsafe {
        match &node.value {
            Ron::Bool(value) => ffi::lua_pushboolean(state, (*value).into()),
            Ron::Number(number) => ffi::lua_pushnumber(state, *number),
            Ron::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
            Ron::Record(fields) => {
                push_fields(
                    state,
                    fields,
                    Keys { are_numbers: may_be_numbers && node.has_number_keys, may_be_numbers },
                );
            }
            Ron::List(items) => {
                ffi::luaL_checkstack(state, 2, c"content nests too deeply".as_ptr());
                ffi::lua_createtable(state, items.len() as c_int, 0);
                for (index, item) in (1..).zip(items) {
                    push(state, item, may_be_numbers);
                    ffi::lua_rawseti_(state, -2, index);
                }
                ffi::lua_setreadonly(state, -1, 1);
            }
        }
        if let Some(name) = node.variant.as_ref().filter(|_| may_be_numbers) {
            ffi::lua_setreadonly(state, -1, 0);
            ffi::lua_pushlstring_(state, name.as_ptr().cast(), name.len());
            ffi::lua_rawsetfield(state, -2, c"variant".as_ptr());
            ffi::lua_setreadonly(state, -1, 1);
        }
    }
}

pub(super) fn find<'a>(content: &'a Content, name: &str) -> Result<&'a Kind> {
    content.kinds.get(name).ok_or_else(|| {
        let close = nearest(name, content.kinds.keys().map(String::as_str));
        let remedy =
            close.map_or_else(|| "declare it in schema.ron".to_owned(), |close| format!("did you mean \"{close}\"?"));
        Error::runtime(format!("there is no content kind \"{name}\"; {remedy}"))
    })
}

fn children(node: &Node) -> impl Iterator<Item = (Option<&str>, &Node)> {
    node.items()
        .iter()
        .map(|item| (None, item))
        .chain(node.fields().iter().map(|(name, field)| (Some(name.as_str()), field)))
}

fn add_routes(
    routes: &mut FxHashMap<*const c_void, Route>,
    route: &mut Route,
    node: &Node,
    value: &Value,
) -> Result<()> {
    let Value::Table(table) = value else { return Ok(()) };
    routes.insert(table.to_pointer(), route.clone());
    for (index, (name, child)) in
        children(node).enumerate().filter(|(_, (_, child))| matches!(child.value, Ron::List(_) | Ron::Record(_)))
    {
        route.1.push(index);
        let inner = match (name, name.and_then(|name| name.parse::<f64>().ok()).filter(|_| node.has_number_keys)) {
            (_, Some(number)) => table.raw_get(number)?,
            (Some(name), None) => table.raw_get(name)?,
            (None, None) => table.raw_get(index + 1)?,
        };
        add_routes(routes, route, child, &inner)?;
        route.1.pop();
    }
    Ok(())
}

impl ContentTables {
    pub(super) fn new(has_number_keys: bool) -> Self {
        Self { has_number_keys, kinds: RefCell::default(), routes: RefCell::default() }
    }

    /// The tables that have been built so far, one for each kind.
    pub(super) fn built(&self) -> Vec<Value> {
        self.kinds.borrow().values().cloned().collect()
    }

    pub(super) fn kind(&self, lua: &Lua, content: &Content, name: &str) -> Result<Value> {
        if let Some(known) = self.kinds.borrow().get(name) {
            return Ok(known.clone());
        }
        let kind = find(content, name)?;
        // SAFETY: `exec_raw` protects the call, and leaves room for its result.
        let value: Value = unsafe {
            lua.exec_raw((), |state| match kind.entries.first() {
                Some((_, record)) if kind.single => push(state, record, self.has_number_keys),
                _ => {
                    push_fields(state, &kind.entries, Keys { are_numbers: false, may_be_numbers: self.has_number_keys })
                }
            })?
        };
        self.kinds.borrow_mut().insert(name.to_owned(), value.clone());
        Ok(value)
    }

    fn route(&self, content: &Content, table: &Table) -> Result<Option<Route>> {
        let (routes, walked) = &mut *self.routes.borrow_mut();
        for (name, value) in self.kinds.borrow().iter() {
            if !walked.contains(name) {
                walked.push(name.clone());
                let kind = find(content, name)?;
                routes.insert(value.to_pointer(), (name.clone(), Vec::new()));
                for (index, (id, node)) in kind.entries.iter().enumerate() {
                    let entry = value
                        .as_table()
                        .filter(|_| !kind.single)
                        .map_or(Ok(value.clone()), |all| all.raw_get(id.as_str()))?;
                    add_routes(routes, &mut (name.clone(), vec![index]), node, &entry)?;
                }
            }
        }
        Ok(routes.get(&table.to_pointer()).cloned())
    }

    /// Where a table from content, or its field, was written, and its path such as `tiles/brook/effects/1`.
    pub fn locate(&self, content: &Content, entry: &Value, field: &Value) -> Result<Option<(Place, String)>> {
        let Some((name, route)) = entry.as_table().map_or(Ok(None), |table| self.route(content, table))? else {
            return Ok(None);
        };
        let field = if field.is_nil() { None } else { Some(field.to_string()?) };
        let walk = || {
            let kind = content.kinds.get(&name)?;
            let Some((first, rest)) = route.split_first() else {
                return Some((kind.get(field.as_ref()?)?.place.clone(), format!("{name}/{}", field.as_ref()?)));
            };
            let (id, node) = kind.entries.get(*first)?;
            let (mut node, mut path) = (node, if kind.single { name.clone() } else { format!("{name}/{id}") });
            for index in rest {
                let (key, child) = children(node).nth(*index)?;
                (node, path) =
                    (child, key.map_or_else(|| format!("{path}/{}", index + 1), |key| format!("{path}/{key}")));
            }
            Some(match field.as_ref().and_then(|field| Some((node.at([field])?, field))) {
                Some((inner, field)) => (inner.place.clone(), format!("{path}/{field}")),
                None => (node.place.clone(), path),
            })
        };
        Ok(walk())
    }
}
