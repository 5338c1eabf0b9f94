//! Plain data as canonical bytes: equal data gives equal bytes, whatever its tables' history.
//!
//! A value is a tag and its payload. Counts and lengths are LEB128, other numbers little-endian `f64`. A map's keys are
//! sorted: booleans, numbers, then strings by their bytes. State hashes are XXH3 of these bytes, and checkpoints in
//! saves are these bytes, so the encoding is a stored format.

mod capture;
mod reader;

use std::sync::Arc;

use mlua::{FromLua, IntoLua, Lua, Value};

use crate::Data;
use reader::Reader;

const NIL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const WHOLE: u8 = 3;
const NUMBER: u8 = 4;
const TEXT: u8 = 5;
const BYTES: u8 = 6;
const LIST: u8 = 7;
const MAP: u8 = 8;

/// How deep tables may nest. The JSON form can take three levels for each, and readers stop at 128.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 16_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot(Arc<[u8]>);

impl Snapshot {
    /// Captures a world. Besides what is not plain data, this refuses what would not come back as it was: a table
    /// stored in two places, NaN, and strings that are not UTF-8.
    pub fn of_world(lua: &Lua, value: Value) -> mlua::Result<Self> {
        capture::capture(lua, value, "world", true).map(|bytes| Self(bytes.into()))
    }

    /// Captures any plain data. `name` starts the path in an error.
    pub fn of(lua: &Lua, value: Value, name: &str) -> mlua::Result<Self> {
        capture::capture(lua, value, name, false).map(|bytes| Self(bytes.into()))
    }

    /// Takes bytes from outside; they are checked as they are read.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }

    pub fn from_data(data: &Data) -> Self {
        let mut bytes = Vec::new();
        write_data(&mut bytes, data);
        Self(bytes.into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.0)
    }

    /// Malformed bytes give `Nil`.
    pub fn to_data(&self) -> Data {
        Reader::new(&self.0).data(0).unwrap_or_default()
    }
}

impl FromLua for Snapshot {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Self::of(lua, value, "data")
    }
}

impl IntoLua for Snapshot {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Reader::new(&self.0).into_value(lua)
    }
}

fn write_count(out: &mut Vec<u8>, tag: u8, mut count: usize) {
    out.push(tag);
    while count >= 0x80 {
        out.push(count as u8 | 0x80);
        count >>= 7;
    }
    out.push(count as u8);
}

fn write_number(out: &mut Vec<u8>, number: f64) {
    if f64::from(number as u32).to_bits() == number.to_bits() {
        write_count(out, WHOLE, number as usize);
    } else {
        out.push(NUMBER);
        out.extend(number.to_le_bytes());
    }
}

fn write_bytes(out: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    write_count(out, tag, bytes.len());
    out.extend_from_slice(bytes);
}

fn write_data(out: &mut Vec<u8>, data: &Data) {
    match data {
        Data::Nil => out.push(NIL),
        Data::Bool(value) => out.push(if *value { TRUE } else { FALSE }),
        Data::Number(number) => write_number(out, *number),
        Data::Text(text) => write_bytes(out, TEXT, text.as_bytes()),
        Data::Bytes(bytes) => write_bytes(out, BYTES, bytes),
        Data::List(items) => {
            write_count(out, LIST, items.len());
            items.iter().for_each(|item| write_data(out, item));
        }
        Data::Map(pairs) => {
            write_count(out, MAP, pairs.len());
            for (key, value) in pairs {
                write_data(out, key);
                write_data(out, value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn world(source: &str) -> mlua::Result<Snapshot> {
        let lua = Lua::new();
        Snapshot::of_world(&lua, lua.load(source).eval()?)
    }

    fn any_data() -> impl Strategy<Value = Data> {
        let key = prop_oneof![(-3..9_i32).prop_map(|n| Data::Number(n.into())), "[$a-cé]{0,2}".prop_map(Data::Text)];
        let leaf = prop_oneof![
            key.clone(),
            any::<bool>().prop_map(Data::Bool),
            prop_oneof![any::<f64>(), Just(f64::INFINITY), Just(-0.0)].prop_map(Data::Number),
            any::<Vec<u8>>().prop_map(Data::Bytes),
        ];
        leaf.prop_recursive(4, 48, 6, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..6).prop_map(Data::List),
                prop::collection::vec((key.clone(), inner), 0..6).prop_map(Data::Map),
            ]
        })
    }

    #[test]
    fn a_tables_history_does_not_change_its_bytes() {
        let grown = "local t = {} for i = 40, 1, -1 do t[i] = i t['k' .. i] = i end
            for i = 1, 40 do t['k' .. i] = nil if i > 2 then t[i] = nil end end return { b = t, a = 1 }";
        assert_eq!(world(grown).unwrap(), world("return { a = 1, b = { 1, 2 } }").unwrap());
    }

    #[test]
    fn what_would_not_come_back_is_refused_with_its_path() {
        for (source, expected) in [
            ("return { a = { [7] = { f = print } } }", "world.a[7].f is a function"),
            ("local t = {} t.me = t return { a = t }", "world.a.me holds itself"),
            ("local t = {} return { a = t, b = t }", "world.b is a table that is also stored elsewhere"),
            ("return { a = 0 / 0 }", "world.a is NaN"),
            ("return { a = setmetatable({}, {}) }", "world.a has a metatable"),
            ("return { [{}] = 1 }", "world has a key"),
        ] {
            let message = world(source).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn data_survives_lua_and_json(data in any_data()) {
            let lua = Lua::new();
            let captured = Snapshot::of(&lua, data.into_lua(&lua)?, "data")?;
            let read: Data = serde_json::from_str(&serde_json::to_string(&captured.to_data())?)?;
            prop_assert_eq!(Snapshot::of(&lua, read.into_lua(&lua)?, "data")?, captured);
        }

        #[test]
        fn whatever_lua_reads_is_readable_as_data(bytes in prop::collection::vec(0u8..12, 0..40)) {
            let lua = Lua::new();
            let in_lua = Snapshot::from_bytes(bytes.clone()).into_lua(&lua);
            prop_assert!(in_lua.is_err() || Reader::new(&bytes).data(0).is_some());
        }
    }
}
