//! Works out which teams see each body.

use std::sync::atomic::AtomicBool;

use fearless_simd::prelude::*;

use super::index::{Entry, LANES};
use super::sweep::{Group, Kernel};
use super::{Body, Index, SLACK, Sweeper};

const SIGHT: usize = 0;
const DETECTION: usize = 1;

pub(crate) struct Look<'a> {
    /// A team, then left, top, right and bottom, for each zone.
    pub zones: &'a [f64],
    pub hidden: u32,
    pub known: u32,
}

/// A bit for each lane that passes.
#[inline(always)]
fn lanes(passes: impl Fn(usize) -> bool) -> u64 {
    (0..LANES).fold(0, |lanes, lane| lanes | u64::from(passes(lane)) << lane)
}

/// Which of the `wanted` lanes one of a team's bodies covers with a sense. The nearest strips are tried first.
#[inline(always)]
fn covered<S: Simd>(index: &Index, group: &Group<S>, team: usize, sense: usize, wanted: u64) -> u64 {
    let (longest, mut found) = (index.longest[team][sense], 0);
    if wanted == 0 || longest == 0.0 {
        return 0;
    }
    for reach in [0.0, longest + SLACK] {
        for span in index.around(team, group.area, reach) {
            for (other, detail) in index.entries[span.clone()].iter().zip(&index.details[span]) {
                found |= group.squared_distances(other).simd_le(detail.covers[sense]).to_bitmask();
            }
            if found & wanted == wanted {
                return wanted;
            }
        }
    }
    found & wanted
}

impl Look<'_> {
    /// A bit for each team whose zones hold a body.
    #[inline(always)]
    fn zoned(&self, Entry { x, y, .. }: Entry) -> u8 {
        self.zones.as_chunks().0.iter().fold(0, |teams, &[team, left, top, right, bottom]| {
            teams | u8::from((left <= x) & (x <= right) & (top <= y) & (y <= bottom)) << (team as u8 & 7)
        })
    }
}

impl Kernel for Look<'_> {
    type Outcome = u8;

    #[inline(always)]
    fn work<S: Simd>(&self, index: &Index, group: &Group<S>) -> [u8; LANES] {
        let known = lanes(|lane| group.entries[lane].layers & self.known != 0);
        let hidden = lanes(|lane| group.entries[lane].layers & self.hidden != 0) & !known;
        let (mut seen, mut detected) = (group.entries.map(|entry| self.zoned(entry)), [0; LANES]);
        for &team in index.teams.iter().filter(|team| **team != group.team) {
            let sighted = covered(index, group, team, SIGHT, lanes(|lane| seen[lane] >> team & 1 == 0) & !known);
            let uncovered = covered(index, group, team, DETECTION, hidden);
            for lane in 0..LANES {
                seen[lane] |= (sighted as u8 >> lane & 1) << team;
                detected[lane] |= (uncovered as u8 >> lane & 1) << team;
            }
        }
        std::array::from_fn(|lane| match (known >> lane & 1, hidden >> lane & 1) {
            (1, _) => u8::MAX,
            (_, 1) => seen[lane] & detected[lane],
            _ => seen[lane],
        })
    }

    fn store(seen: u8, body: &mut Body) {
        body.seen = seen;
    }
}

impl Sweeper {
    pub fn look(&mut self, bodies: &mut [Body], look: &Look, stop: &AtomicBool) {
        self.index.add_details(bodies);
        self.index.sweep(look, &mut self.seen, bodies, stop);
        for (detail, seen) in self.index.details.iter_mut().zip(self.seen.as_flattened()) {
            detail.seen = *seen;
        }
    }
}
