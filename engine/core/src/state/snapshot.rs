//! A frozen copy of plain data, which is what gets hashed, kept in a timeline and moved between VMs.

use std::io::Write;
use std::sync::Arc;

use mlua::{FromLua, IntoLua, Lua, Value};

use super::capture::capture;
use super::data::Data;
use super::encoding::write_data;
use super::reader::Reader;
use crate::platform::read_capped;

/// Plain data in the bytes of [`super::encoding`]. Cloning shares them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot(Arc<[u8]>);

impl Snapshot {
    /// Captures a world. Besides what is not plain data, this refuses what would not come back as it was: a table
    /// stored in two places, NaN, and strings that are not UTF-8.
    pub fn of_world(lua: &Lua, value: Value) -> mlua::Result<Self> {
        capture(lua, value, "world", true).map(|bytes| Self(bytes.into()))
    }

    /// Captures any plain data. `name` starts the path in an error.
    pub fn of(lua: &Lua, value: Value, name: &str) -> mlua::Result<Self> {
        capture(lua, value, name, false).map(|bytes| Self(bytes.into()))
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

impl FromLua for Data {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Snapshot::from_lua(value, lua)?.to_data())
    }
}

impl IntoLua for Data {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Snapshot::from_data(&self).into_lua(lua)
    }
}

/// A hash as it is shown and stored.
pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

pub(crate) fn inflate(bytes: &[u8]) -> Result<Vec<u8>, String> {
    read_capped(flate2::read::DeflateDecoder::new(bytes)).map_err(|error| format!("it cannot be unpacked: {error}"))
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
