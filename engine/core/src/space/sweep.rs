//! Work done for every body at once, four neighbours at a time. Each body's result is computed from the state before
//! the sweep, by slot, and then handed to its row.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{dispatch, f64x4, prelude::*};

use super::body::Sensed;
use super::hardware::ROWS_TO_A_JOB;
use super::index::{Area, Entry, LANES};
use super::{Body, Index, least, most};

const GROUPS_TO_A_JOB: usize = 32;

/// Four bodies of one team that lie side by side in a strip.
pub(super) struct Group<'a, S: Simd> {
    pub simd: S,
    pub first_slot: usize,
    pub entries: &'a [Entry; LANES],
    pub team: usize,
    pub area: Area,
    pub x: f64x4<S>,
    pub y: f64x4<S>,
}

impl<'a, S: Simd> Group<'a, S> {
    #[inline(always)]
    fn new(simd: S, index: &'a Index, number: usize) -> Self {
        let entries = &index.entries.as_chunks().0[number];
        let [a, b, c, d] = entries;
        let (x, y) = ([a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y]);
        let low = |[a, b, c, d]: [f64; LANES]| least(least(a, b), least(c, d));
        let high = |[a, b, c, d]: [f64; LANES]| most(most(a, b), most(c, d));
        let (area, team) = ([low(x), low(y), high(x), high(y)], usize::from(index.group_teams[number] & 7));
        Self { simd, first_slot: number * LANES, entries, team, area, x: x.simd_into(simd), y: y.simd_into(simd) }
    }

    #[inline(always)]
    pub fn squared_distances(&self, other: &Entry) -> f64x4<S> {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        dx * dx + dy * dy
    }
}

/// One kind of sweep.
pub(super) trait Kernel: Sync {
    type Outcome: Copy + Default + Send + Sync;

    /// Must be `#[inline(always)]`, with all that it calls on vectors, to be compiled for each instruction set.
    fn work<S: Simd>(&self, index: &Index, group: &Group<S>) -> [Self::Outcome; LANES];

    fn store(outcome: Self::Outcome, body: &mut Body);
}

/// The index, with what its sweeps keep from one tick to the next.
#[derive(Default)]
pub(crate) struct Sweeper {
    pub index: Index,
    pub(super) sensed: Vec<[Sensed; LANES]>,
    pub(super) pushes: Vec<[[f64; 2]; LANES]>,
    pub(super) seen: Vec<[u8; LANES]>,
}

#[inline(always)]
fn work_through<S: Simd, K: Kernel>(
    simd: S,
    (kernel, index, stop): (&K, &Index, &AtomicBool),
    first: usize,
    outcomes: &mut [[K::Outcome; LANES]],
) {
    for (number, outcome) in (first..).zip(outcomes) {
        if stop.load(Relaxed) {
            return;
        }
        *outcome = kernel.work(index, &Group::new(simd, index, number));
    }
}

impl Index {
    /// Once `stop` is set the results are void.
    pub(super) fn sweep<K: Kernel>(
        &self,
        kernel: &K,
        outcomes: &mut Vec<[K::Outcome; LANES]>,
        bodies: &mut [Body],
        stop: &AtomicBool,
    ) {
        outcomes.resize(self.group_teams.len(), Default::default());
        let level = self.hardware.level;
        self.hardware.search(bodies.len(), outcomes.chunks_mut(GROUPS_TO_A_JOB).enumerate(), |(job, outcomes)| {
            dispatch!(level, simd => work_through(simd, (kernel, self, stop), job * GROUPS_TO_A_JOB, outcomes));
        });
        let (outcomes, count) = (outcomes.as_flattened(), bodies.len());
        self.hardware.walk(
            count,
            bodies.chunks_mut(ROWS_TO_A_JOB).zip(self.slots.chunks(ROWS_TO_A_JOB)),
            |(bodies, slots)| {
                for (body, slot) in bodies.iter_mut().zip(slots) {
                    if let Some(outcome) = outcomes.get(*slot as usize) {
                        K::store(*outcome, body);
                    }
                }
            },
        );
    }
}
