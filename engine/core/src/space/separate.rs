//! Pushes the bodies of a team apart.

use std::sync::atomic::AtomicBool;

use fearless_simd::{f64x4, i64x4, prelude::*};

use super::index::{Entry, LANES};
use super::sweep::{Group, Kernel};
use super::{Body, Index, Sweeper};

pub(crate) struct Separation {
    pub spacing: f64,
    pub pushers: u32,
    pub pushed: u32,
    pub falloff: bool,
    pub strength: f64,
    pub limit: f64,
}

impl Separation {
    /// The push of one body on each of a group, as if all were near it.
    #[inline(always)]
    fn push<S: Simd>(&self, group: &Group<S>, ranks: i64x4<S>, other: &Entry) -> [f64x4<S>; 2] {
        let (distance, zero) = (group.squared_distances(other).sqrt(), f64x4::splat(group.simd, 0.0));
        let (mut x, mut y, mut parting) = ((group.x - other.x) / distance, (group.y - other.y) / distance, zero);
        if self.falloff {
            let force = (-distance + self.spacing) / self.spacing;
            (x, y, parting) = (x * force, y * force, ranks.simd_lt(other.rank).select(zero - 1.0, zero + 1.0));
        }
        let apart = distance.simd_gt(zero);
        [apart.select(x, zero), apart.select(y, parting)]
    }
}

impl Kernel for Separation {
    type Outcome = [f64; 2];

    #[inline(always)]
    fn work<S: Simd>(&self, index: &Index, group: &Group<S>) -> [[f64; 2]; LANES] {
        let (simd, zero) = (group.simd, f64x4::splat(group.simd, 0.0));
        let ranks: i64x4<S> = group.entries.map(|entry| entry.rank).simd_into(simd);
        let reach = |entry: Entry| if entry.layers & self.pushed != 0 { self.spacing * self.spacing } else { 0.0 };
        let reaches: f64x4<S> = group.entries.map(reach).simd_into(simd);
        let (mut x, mut y) = (zero, zero);
        for span in index.around(group.team, group.area, self.spacing) {
            for other in &index.entries[span] {
                let near = group.squared_distances(other).simd_lt(reaches) & !ranks.simd_eq(other.rank);
                if near.any_true() && other.layers & self.pushers != 0 {
                    let [push_x, push_y] = self.push(group, ranks, other);
                    (x, y) = (x + near.select(push_x, zero), y + near.select(push_y, zero));
                }
            }
        }
        (x, y) = (x * self.strength, y * self.strength);
        let squared = x * x + y * y;
        let too_strong = squared.simd_gt(self.limit * self.limit);
        if too_strong.any_true() {
            let held = too_strong.select((zero + self.limit) / squared.sqrt(), zero + 1.0);
            (x, y) = (x * held, y * held);
        }
        let (x, y) = (x.to_array(), y.to_array());
        std::array::from_fn(|lane| [x[lane], y[lane]])
    }

    fn store([x, y]: [f64; 2], body: &mut Body) {
        body.step = [body.step[0] + x, body.step[1] + y];
    }
}

impl Sweeper {
    pub fn separate(&mut self, bodies: &mut [Body], how: &Separation, stop: &AtomicBool) {
        self.index.sweep(how, &mut self.pushes, bodies, stop);
    }
}
