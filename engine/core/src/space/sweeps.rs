//! Work done for every body at once. Each body's result is computed from the state before the sweep.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::index::Detail;
use super::queries::covers;
use super::{Body, Index, SLACK};

/// Below this many bodies, waking other threads costs more than it saves.
const PARALLEL_FROM: usize = 4096;
const CHUNK: usize = 256;

#[derive(Clone, Copy)]
struct Sensing {
    edge: bool,
    /// The teams that must have seen a target.
    watchers: u8,
}

pub(crate) struct Separation {
    pub spacing: f64,
    pub pushers: u32,
    pub pushed: u32,
    pub falloff: bool,
    pub strength: f64,
    pub limit: f64,
}

pub(crate) struct Look<'a> {
    /// A team, then left, top, right and bottom, for each zone.
    pub zones: &'a [f64],
    pub hidden: u32,
    pub known: u32,
}

/// Works on every living body in place. Rows are large, so they are walked in order, and all that one body needs of
/// another comes from the index. Once `stop` is set the results are void.
fn sweep(bodies: &mut [Body], stop: &AtomicBool, work: impl Fn(u32, &mut Body) + Sync) {
    let on_chunk = |(chunk, bodies): (usize, &mut [Body])| {
        for (row, body) in ((chunk * CHUNK) as u32..).zip(bodies) {
            if body.id != 0 && !stop.load(Relaxed) {
                work(row, body);
            }
        }
    };
    if bodies.len() < PARALLEL_FROM {
        on_chunk((0, bodies));
    } else {
        bodies.par_chunks_mut(CHUNK).enumerate().for_each(on_chunk);
    }
}

impl Index {
    pub fn separate(&mut self, bodies: &mut [Body], how: &Separation, stop: &AtomicBool) {
        self.refresh(bodies, false);
        sweep(bodies, stop, |row, body| {
            if body.layers & how.pushed != 0 {
                let [x, y] = self.push(row, body, how);
                body.step = [body.step[0] + x, body.step[1] + y];
            }
        });
    }

    fn push(&self, row: u32, body: &Body, how: &Separation) -> [f64; 2] {
        let (mut x, mut y) = (0.0, 0.0);
        for span in self.around(body.team(), body.x, body.y, how.spacing) {
            for other in &self.entries[span] {
                let (dx, dy) = (body.x - other.x, body.y - other.y);
                let squared = dx * dx + dy * dy;
                // One rarely taken branch costs less than three that are hard to predict.
                let apart = select_unpredictable(other.row == row, f64::INFINITY, squared);
                if apart >= how.spacing * how.spacing || other.layers & how.pushers == 0 {
                    continue;
                }
                let distance = squared.sqrt();
                if distance > 0.0 {
                    let force = if how.falloff { (how.spacing - distance) / how.spacing } else { 1.0 };
                    (x, y) = (x + dx / distance * force, y + dy / distance * force);
                } else if how.falloff {
                    y += if row < other.row { -1.0 } else { 1.0 };
                }
            }
        }
        let (x, y) = (x * how.strength, y * how.strength);
        let squared = x * x + y * y;
        let held = if squared > how.limit * how.limit { how.limit / squared.sqrt() } else { 1.0 };
        [x * held, y * held]
    }

    pub fn sense(&mut self, bodies: &mut [Body], edge: bool, only_seen: bool, stop: &AtomicBool) {
        let detailed = edge || only_seen;
        self.refresh(bodies, detailed);
        sweep(bodies, stop, |_, body| {
            let how = Sensing { edge, watchers: if only_seen { 1 << body.team() } else { 0 } };
            let found = if detailed { self.target::<true>(body, how) } else { self.target::<false>(body, how) };
            let describe = |slot: usize| {
                let target = &self.entries[slot];
                let (dx, dy) = (target.x - body.x, target.y - body.y);
                let between = (dx * dx + dy * dy).sqrt();
                let toward = if between > 0.0 { [dx / between, dy / between] } else { [0.0; 2] };
                let distance = if edge { (between - self.details[slot].radius).max(0.0) } else { between };
                (self.ids[target.row as usize], distance, toward)
            };
            (body.target, body.distance, body.toward) = found.map(describe).unwrap_or_default();
        });
    }

    /// The slot of a body's nearest target. In a crowd, a look at the nearest cells usually settles it.
    fn target<const DETAILED: bool>(&self, body: &Body, how: Sensing) -> Option<usize> {
        if body.range <= 0.0 {
            return None;
        }
        let within = |range| self.target_within::<DETAILED>(body, how, range);
        (body.range > 2.0 * self.cell_size)
            .then(|| within(self.cell_size))
            .flatten()
            .or_else(|| within(body.range + SLACK))
    }

    #[inline]
    fn target_within<const DETAILED: bool>(&self, body: &Body, how: Sensing, range: f64) -> Option<usize> {
        let edge = DETAILED && how.edge;
        let reach = if edge { range + self.largest_radius } else { range };
        // Scores are never negative, so their bits sort as they do. With the row below them, one comparison settles
        // distance and ties, and the nearest is kept without a branch to mispredict.
        let rank = |score: f64, row: u32, slot: usize| {
            u128::from(score.to_bits()) << 64 | u128::from(u64::from(row) << 32 | slot as u64)
        };
        let none = rank(if edge { reach } else { range * range }, u32::MAX, u32::MAX as usize);
        let mut best = none;
        for &team in self.teams.iter().filter(|team| **team != body.team()) {
            for span in self.around(team, body.x, body.y, reach) {
                for (slot, other) in span.clone().zip(&self.entries[span]) {
                    let (mut score, mut sought) =
                        (body.squared_distance(other.x, other.y), other.layers & body.seeks != 0);
                    if DETAILED {
                        let detail = &self.details[slot];
                        sought &= detail.seen & how.watchers == how.watchers;
                        score = if edge { score.sqrt() + (self.largest_radius - detail.radius) } else { score };
                    }
                    let ranked = rank(score, other.row, slot);
                    best = select_unpredictable(sought & (ranked < best), ranked, best);
                }
            }
        }
        (best != none).then_some(best as u32 as usize)
    }

    pub fn look(&mut self, bodies: &mut [Body], look: &Look, stop: &AtomicBool) {
        self.refresh(bodies, true);
        let (mut sight, mut detect) = ([0.0f64; 8], [0.0f64; 8]);
        for body in bodies.iter() {
            sight[body.team()] = sight[body.team()].max(body.sight);
            detect[body.team()] = detect[body.team()].max(body.detect);
        }
        let seen = |body: &Body| {
            let mut seen = 0;
            for zone in look.zones.chunks_exact(5) {
                let inside = (zone[1]..=zone[3]).contains(&body.x) && (zone[2]..=zone[4]).contains(&body.y);
                seen |= u8::from(inside) << (zone[0] as u8 & 7);
            }
            let others = || self.teams.iter().copied().filter(|team| *team != body.team());
            for team in others() {
                let sighted = seen >> team & 1 == 0 && self.is_covered(body, team, sight[team], |by| by.sight);
                seen |= u8::from(sighted) << team;
            }
            if body.layers & look.hidden != 0 {
                let detecting = others().filter(|team| self.is_covered(body, *team, detect[*team], |by| by.detect));
                seen &= detecting.fold(0, |teams, team| teams | 1 << team);
            }
            seen
        };
        sweep(bodies, stop, |_, body| body.seen = if body.layers & look.known != 0 { u8::MAX } else { seen(body) });
    }

    fn is_covered(&self, body: &Body, team: usize, longest: f64, radius: impl Fn(&Detail) -> f64) -> bool {
        let covering = |slot: usize| {
            covers(radius(&self.details[slot]), body.squared_distance(self.entries[slot].x, self.entries[slot].y))
        };
        longest > 0.0 && self.around(team, body.x, body.y, longest + SLACK).flatten().any(covering)
    }
}

/// Takes every step. Fails with the id of a body whose step is not a number.
pub(crate) fn advance(bodies: &mut [Body], [left, top, right, bottom]: [f64; 4]) -> Result<(), u32> {
    let hold = |value: f64, low: f64, high: f64| {
        if value < low {
            low
        } else if value > high {
            high
        } else {
            value
        }
    };
    for body in bodies.iter_mut().filter(|body| body.id != 0) {
        let (x, y) = (body.x + body.step[0], body.y + body.step[1]);
        if !(x + y).is_finite() {
            return Err(body.id);
        }
        body.x = hold(x, left + body.radius, right - body.radius);
        body.y = hold(y, top + body.radius, bottom - body.radius);
        body.step = [0.0; 2];
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::space::Filter;

    fn crowd() -> impl Strategy<Value = Vec<Body>> {
        let body = (-40..40, -9..9, 0u8..3, 1u32..4, 0..4, 0..30, any::<bool>());
        prop::collection::vec(body, 0..90).prop_map(|bodies| {
            let make = |(id, (x, y, team, layers, radius, range, alive))| {
                let [x, y, radius, range] = [x, y, radius, range].map(f64::from);
                let body = Body { id, x, y, team, layers, radius, range, sight: range, seeks: 1, ..Body::default() };
                if alive { body } else { Body::default() }
            };
            (1..).zip(bodies).map(make).collect()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_grid_finds_what_comparing_every_pair_finds(mut bodies in crowd(), edge: bool) {
            let (mut index, stop) = (Index::default(), AtomicBool::new(false));
            index.rebuild(&bodies);
            index.look(&mut bodies, &Look { zones: &[], hidden: 0, known: 0 }, &stop);
            index.sense(&mut bodies, edge, false, &stop);
            for body in bodies.iter().filter(|body| body.id != 0 && body.range > 0.0) {
                let distance = |other: &Body| other.squared_distance(body.x, body.y).sqrt() - if edge { other.radius } else { 0.0 };
                let enemies = || bodies.iter().filter(|other| other.id != 0 && other.team != body.team);
                let near: Vec<_> = enemies().filter(|other| other.layers & 1 == 1 && distance(other) <= body.range).collect();
                let nearest = near.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|other| other.id);
                let filter = Filter { teams: !(1 << body.team), layers: 1, seen_by: None, edge };
                prop_assert_eq!(body.target, nearest.unwrap_or(0));
                prop_assert_eq!(index.nearest(&bodies, [body.x, body.y], body.range, filter).map(|found| found.0), nearest);
                prop_assert_eq!(index.within(&bodies, [body.x, body.y], body.range, filter), near.iter().map(|other| other.id).collect::<Vec<_>>());
                let watchers = enemies().filter(|other| covers(other.sight, other.squared_distance(body.x, body.y)));
                prop_assert_eq!(body.seen, watchers.fold(0, |teams, other| teams | 1 << other.team));
            }
        }
    }
}
