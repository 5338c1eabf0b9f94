//! Where a step has got to, in terms that name the same moment when it is played again.

use mlua::{Table, Value};
use rustc_hash::FxHashMap;

use crate::state::{Data, Snapshot};
use crate::vm::Vm;

/// One run of one line within a step. It counts that line alone, as a cache that is cold in one playing and warm in
/// another changes which other lines run.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spot {
    file: u64,
    pub line: u32,
    count: u32,
}

impl Spot {
    /// The moment at which a step fails.
    pub const ERROR: Self = Self { file: 0, line: 0, count: 1 };
}

/// A moment of a run: a spot in the step at a position, or with none, just before that step.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub position: u64,
    pub spot: Option<Spot>,
}

#[derive(Default)]
pub(super) struct Trail {
    counts: FxHashMap<(u64, u32), u32>,
    /// The last line of each call that is under way, outermost first, with its depth.
    calls: Vec<(u32, Spot)>,
}

impl Trail {
    /// Notes a line. Returns its spot, and that of the line which has just finished.
    pub fn visit(&mut self, file: &str, line: u32, depth: u32) -> (Spot, Option<Spot>) {
        let file = xxhash_rust::xxh3::xxh3_64(file.as_bytes());
        let count = self.counts.entry((file, line)).or_default();
        *count += 1;
        let (spot, last) = (Spot { file, line, count: *count }, self.last());
        self.calls.retain(|(own, _)| *own <= depth);
        // After a return, it is the caller's line that has gone on, as in `unit.hp = heal()`.
        let finished = self.last().or(last);
        self.calls.pop_if(|(own, _)| *own == depth);
        self.calls.push((depth, spot));
        (spot, finished)
    }

    pub fn last(&self) -> Option<Spot> {
        self.calls.last().map(|(_, spot)| *spot)
    }
}

/// A field of the world, by its keys, and the value that it was last seen to have.
#[derive(Clone)]
pub(super) struct Watch {
    pub keys: Vec<Data>,
    seen: Option<Option<Snapshot>>,
}

impl Watch {
    pub fn new(keys: Vec<Data>) -> Self {
        Self { keys, seen: None }
    }

    pub fn name(&self) -> String {
        self.keys.iter().fold(String::new(), |path, key| key.under(&path))
    }

    pub fn forget(&mut self) {
        self.seen = None;
    }

    fn read(&self, vm: &Vm, state: &Table) -> Option<Snapshot> {
        let child = |value: Value, key: &Data| value.as_table()?.raw_get(key.clone()).ok();
        let value = self.keys.iter().try_fold(Value::Table(state.clone()), child).filter(|value| !value.is_nil())?;
        Snapshot::of(vm.lua(), value, "field").ok()
    }

    /// Whether it differs from when this was last asked.
    pub fn has_changed(&mut self, vm: &Vm, state: &Table) -> bool {
        let now = self.read(vm, state);
        self.seen.replace(now.clone()).is_some_and(|seen| seen != now)
    }
}
