//! Finds each body's nearest target.

use std::sync::atomic::AtomicBool;

use fearless_simd::{f64x4, i64x4, prelude::*};

use super::body::Sensed;
use super::index::LANES;
use super::sweep::{Group, Kernel};
use super::{Body, Index, SLACK, Sweeper, most};

/// In a crowd the nearest strips usually settle it, so the search widens by these, in strips, before it goes all the way.
const STAGES: [f64; 3] = [1.0, 4.0, f64::INFINITY];
const NOBODY: i64 = i64::MAX;

/// A score is the squared distance or, with `EDGE`, the distance to the edge plus the largest radius.
struct Sense<const EDGE: bool> {
    only_seen: bool,
}

struct Best<S: Simd> {
    score: f64x4<S>,
    rank: i64x4<S>,
}

impl<const EDGE: bool> Sense<EDGE> {
    #[inline(always)]
    fn search<S: Simd, const FILTERED: bool>(
        &self,
        index: &Index,
        group: &Group<S>,
        reach: f64,
        mut best: Best<S>,
    ) -> Best<S> {
        let simd = group.simd;
        let seeks: i64x4<S> = group.entries.map(|entry| i64::from(entry.seeks)).simd_into(simd);
        for &team in index.teams.iter().filter(|team| **team != group.team) {
            for span in index.around(team, group.area, reach) {
                for (slot, other) in span.clone().zip(&index.entries[span]) {
                    let (mut score, mut layers) = (group.squared_distances(other), other.layers);
                    if EDGE {
                        score = score.sqrt() + (index.largest_radius - index.details[slot].radius);
                    }
                    if FILTERED && self.only_seen {
                        layers *= u32::from(index.details[slot].seen >> group.team & 1);
                    }
                    let rank = i64x4::splat(simd, other.rank);
                    let nearer = score.simd_lt(best.score) | (score.simd_eq(best.score) & rank.simd_lt(best.rank));
                    let taken = if FILTERED { nearer & !(seeks & i64::from(layers)).simd_eq(0) } else { nearer };
                    best = Best { score: taken.select(score, best.score), rank: taken.select(rank, best.rank) };
                }
            }
        }
        best
    }

    #[inline(always)]
    fn describe<S: Simd>(index: &Index, group: &Group<S>, ranks: i64x4<S>) -> [Sensed; LANES] {
        let (simd, ranks) = (group.simd, ranks.to_array());
        let slots = ranks.map(|rank| if rank == NOBODY { group.first_slot } else { rank as u32 as usize });
        let targets = slots.map(|slot| &index.entries[slot]);
        let dx = f64x4::simd_from(simd, targets.map(|target| target.x)) - group.x;
        let dy = f64x4::simd_from(simd, targets.map(|target| target.y)) - group.y;
        let (between, zero) = ((dx * dx + dy * dy).sqrt(), f64x4::splat(simd, 0.0));
        let found = !i64x4::simd_from(simd, ranks).simd_eq(NOBODY);
        let apart = found & between.simd_gt(zero);
        let (x, y) = (apart.select(dx / between, zero), apart.select(dy / between, zero));
        let mut distance = between;
        if EDGE {
            distance -= f64x4::simd_from(simd, slots.map(|slot| index.details[slot].radius));
        }
        let distance = (found & distance.simd_gt(zero)).select(distance, zero);
        let (found, x, y, distance) = (found.to_vector().to_array(), x.to_array(), y.to_array(), distance.to_array());
        std::array::from_fn(|lane| Sensed {
            target: index.ids[targets[lane].row()] & found[lane] as u32,
            distance: distance[lane],
            toward: [x[lane], y[lane]],
        })
    }
}

impl<const EDGE: bool> Kernel for Sense<EDGE> {
    type Outcome = Sensed;

    #[inline(always)]
    fn work<S: Simd>(&self, index: &Index, group: &Group<S>) -> [Sensed; LANES] {
        let longest = group.entries.iter().fold(0.0, |longest, entry| most(longest, entry.range));
        if longest == 0.0 {
            return Default::default();
        }
        let margin = if EDGE { index.largest_radius } else { 0.0 };
        let limit = |range: f64| if EDGE { range + margin } else { range * range };
        let limits = group.entries.map(|entry| if entry.range > 0.0 { limit(entry.range + SLACK) } else { -1.0 });
        let mut best = Best { score: limits.simd_into(group.simd), rank: i64x4::splat(group.simd, NOBODY) };
        let seeks_everyone =
            !self.only_seen && group.entries.iter().all(|entry| entry.seeks & index.common_layers != 0);
        for strips in STAGES {
            let near = strips * index.strip_height;
            let range = if longest > 1.5 * near { near } else { longest + SLACK };
            best = if seeks_everyone {
                self.search::<S, false>(index, group, range + margin, best)
            } else {
                self.search::<S, true>(index, group, range + margin, best)
            };
            if best.score.simd_le(limit(range)).all_true() {
                break;
            }
        }
        Self::describe(index, group, best.rank)
    }

    fn store(sensed: Sensed, body: &mut Body) {
        (body.target, body.distance, body.toward) = (sensed.target, sensed.distance, sensed.toward);
    }
}

impl Sweeper {
    pub fn sense(&mut self, bodies: &mut [Body], edge: bool, only_seen: bool, stop: &AtomicBool) {
        if edge || only_seen {
            self.index.add_details(bodies);
        }
        if edge {
            self.index.sweep(&Sense::<true> { only_seen }, &mut self.sensed, bodies, stop);
        } else {
            self.index.sweep(&Sense::<false> { only_seen }, &mut self.sensed, bodies, stop);
        }
    }
}
