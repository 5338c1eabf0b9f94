//! Work done for every body at once. Each body's result is computed from the state before the sweep.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::index::Entry;
use super::queries::covers;
use super::{Body, Index, SLACK};

/// Below this many bodies, waking other threads costs more than it saves.
const PARALLEL_FROM: usize = 4096;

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

impl Index {
    fn set_masks(&mut self, bodies: &[Body], mask: impl Fn(&Body) -> u32) {
        for entry in &mut self.entries {
            entry.mask = mask(&bodies[entry.row as usize]);
        }
    }

    /// Works something out for each of a team's bodies, in cell order, then stores it. Once `stop` is set the results
    /// are void.
    fn sweep<T: Default + Send>(
        &self,
        bodies: &mut [Body],
        team: usize,
        stop: &AtomicBool,
        work: impl Fn(&[Body], &Entry) -> T + Sync,
        store: impl Fn(&mut Body, T),
    ) {
        let entries = &self.entries[self.of_team(team)];
        let work = |entry| if stop.load(Relaxed) { T::default() } else { work(bodies, entry) };
        let results: Vec<T> = if self.entries.len() < PARALLEL_FROM {
            entries.iter().map(work).collect()
        } else {
            entries.par_iter().with_min_len(256).map(work).collect()
        };
        for (entry, result) in entries.iter().zip(results) {
            store(&mut bodies[entry.row as usize], result);
        }
    }

    pub fn separate(&mut self, bodies: &mut [Body], how: &Separation, stop: &AtomicBool) {
        self.set_masks(bodies, |body| body.layers);
        for &team in &self.teams {
            let push =
                |_: &[Body], own: &Entry| if own.mask & how.pushed == 0 { [0.0; 2] } else { self.push(team, own, how) };
            self.sweep(bodies, team, stop, push, |body, [x, y]| body.step = [body.step[0] + x, body.step[1] + y]);
        }
    }

    fn push(&self, team: usize, own: &Entry, how: &Separation) -> [f64; 2] {
        let (mut x, mut y) = (0.0, 0.0);
        for span in self.around(team, own.x, own.y, how.spacing) {
            for other in span {
                let (dx, dy) = (own.x - other.x, own.y - other.y);
                let squared = dx * dx + dy * dy;
                if (squared >= how.spacing * how.spacing) | (other.mask & how.pushers == 0) | (other.row == own.row) {
                    continue;
                }
                let distance = squared.sqrt();
                if distance > 0.0 {
                    let force = if how.falloff { (how.spacing - distance) / how.spacing } else { 1.0 };
                    (x, y) = (x + dx / distance * force, y + dy / distance * force);
                } else if how.falloff {
                    y += if own.row < other.row { -1.0 } else { 1.0 };
                }
            }
        }
        let (x, y) = (x * how.strength, y * how.strength);
        let squared = x * x + y * y;
        let held = if squared > how.limit * how.limit { how.limit / squared.sqrt() } else { 1.0 };
        [x * held, y * held]
    }

    pub fn sense(&mut self, bodies: &mut [Body], edge: bool, only_seen: bool, stop: &AtomicBool) {
        for place in 0..self.teams.len() {
            let team = self.teams[place];
            if place == 0 || only_seen {
                self.set_masks(bodies, |body| if only_seen && !body.is_seen_by(team) { 0 } else { body.layers });
            }
            let find = |bodies: &[Body], own: &Entry| {
                let body = &bodies[own.row as usize];
                let found = if edge { self.target::<true>(bodies, body) } else { self.target::<false>(bodies, body) };
                let target = &bodies[found? as usize];
                let (dx, dy) = (target.x - own.x, target.y - own.y);
                let between = (dx * dx + dy * dy).sqrt();
                let toward = if between > 0.0 { [dx / between, dy / between] } else { [0.0; 2] };
                Some((target.id, if edge { (between - target.radius).max(0.0) } else { between }, toward))
            };
            self.sweep(bodies, team, stop, find, |body, found| {
                (body.target, body.distance, body.toward) = found.unwrap_or_default();
            });
        }
    }

    /// The row of a body's nearest target. In a crowd, a look at the nearest cells usually settles it.
    fn target<const EDGE: bool>(&self, bodies: &[Body], body: &Body) -> Option<u32> {
        if body.range <= 0.0 {
            return None;
        }
        let close =
            (body.range > 2.0 * self.cell_size).then(|| self.target_within::<EDGE>(bodies, body, self.cell_size));
        close.flatten().or_else(|| self.target_within::<EDGE>(bodies, body, body.range + SLACK))
    }

    #[inline]
    fn target_within<const EDGE: bool>(&self, bodies: &[Body], body: &Body, range: f64) -> Option<u32> {
        let reach = if EDGE { range + self.largest_radius } else { range };
        // A score's bits and a row, as one integer, let the nearest be kept without a branch to mispredict.
        let rank = |score: f64, row: u32| u128::from(score.to_bits()) << 32 | u128::from(row);
        let mut best = rank(if EDGE { reach } else { range * range }, u32::MAX);
        for &team in self.teams.iter().filter(|team| **team != body.team()) {
            for span in self.around(team, body.x, body.y, reach) {
                for other in span {
                    let squared = (other.x - body.x) * (other.x - body.x) + (other.y - body.y) * (other.y - body.y);
                    let score = match EDGE {
                        true => squared.sqrt() + (self.largest_radius - bodies[other.row as usize].radius),
                        false => squared,
                    };
                    best = best.min(if other.mask & body.seeks == 0 { u128::MAX } else { rank(score, other.row) });
                }
            }
        }
        Some(best as u32).filter(|row| *row != u32::MAX)
    }

    pub fn look(&self, bodies: &mut [Body], look: &Look, stop: &AtomicBool) {
        let (mut sight, mut detect) = ([0.0f64; 8], [0.0f64; 8]);
        for body in bodies.iter() {
            sight[body.team()] = sight[body.team()].max(body.sight);
            detect[body.team()] = detect[body.team()].max(body.detect);
        }
        let seen = |bodies: &[Body], own: &Entry| {
            let body = &bodies[own.row as usize];
            if body.layers & look.known != 0 {
                return u8::MAX;
            }
            let mut seen = 0;
            for zone in look.zones.chunks_exact(5) {
                let inside = (zone[1]..=zone[3]).contains(&body.x) && (zone[2]..=zone[4]).contains(&body.y);
                seen |= u8::from(inside) << (zone[0] as u8 & 7);
            }
            let others = || self.teams.iter().copied().filter(|team| *team != body.team());
            for team in others() {
                let sighted = seen >> team & 1 == 0 && self.is_covered(bodies, body, team, sight[team], |by| by.sight);
                seen |= u8::from(sighted) << team;
            }
            if body.layers & look.hidden != 0 {
                let detecting =
                    others().filter(|team| self.is_covered(bodies, body, *team, detect[*team], |by| by.detect));
                seen &= detecting.fold(0, |teams, team| teams | 1 << team);
            }
            seen
        };
        for &team in &self.teams {
            self.sweep(bodies, team, stop, seen, |body, seen| body.seen = seen);
        }
    }

    fn is_covered(
        &self,
        bodies: &[Body],
        body: &Body,
        team: usize,
        longest: f64,
        radius: impl Fn(&Body) -> f64,
    ) -> bool {
        longest > 0.0
            && self.around(team, body.x, body.y, longest + SLACK).flatten().any(|other| {
                let squared = body.squared_distance(other.x, other.y);
                covers(longest, squared) && covers(radius(&bodies[other.row as usize]), squared)
            })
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
