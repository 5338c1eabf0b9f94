use std::sync::atomic::AtomicBool;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::hardware::Hardware;
use super::index::cover;
use super::*;

const HIDDEN: u32 = 2;
const SEPARATION: Separation =
    Separation { spacing: 7.5, pushers: 1, pushed: 2, falloff: true, strength: 0.3, limit: 0.4 };

/// Whole coordinates, which make many ties, times a scale.
fn crowd(most: usize) -> impl Strategy<Value = Vec<Body>> {
    let body = (-40..40, -9..9, 0u8..3, 1u32..4, 0..4, 0..30, any::<bool>());
    let scale = prop::sample::select(vec![1.0, 0.25, 4.0]);
    (prop::collection::vec(body, 0..most), scale, 0u32..2).prop_map(|(bodies, scale, common)| {
        let make = |(id, (x, y, team, layers, radius, range, alive))| {
            let layers = layers | common;
            let [x, y, radius, range] = [x, y, radius, range].map(f64::from);
            let (x, y, sight, detect) = (x * scale, y * scale, range, radius * 3.0);
            let body = Body { id, x, y, team, layers, radius, range, sight, detect, seeks: 1, ..Body::default() };
            if alive { body } else { Body::default() }
        };
        (1..).zip(bodies).map(make).collect()
    })
}

fn sweep_all(sweeper: &mut Sweeper, bodies: &mut [Body], edge: bool, only_seen: bool) {
    let stop = AtomicBool::new(false);
    sweeper.index.rebuild(bodies);
    sweeper.look(bodies, &Look { zones: &[], hidden: HIDDEN, known: 0 }, &stop);
    sweeper.sense(bodies, edge, only_seen, &stop);
    sweeper.separate(bodies, &SEPARATION, &stop);
}

fn push_by_every_ally(body: &Body, bodies: &[Body]) -> [f64; 2] {
    let pushes =
        |other: &&Body| other.id != body.id && other.team == body.team && other.layers & SEPARATION.pushers != 0;
    let (mut x, mut y) = (0.0, 0.0);
    for other in bodies.iter().filter(pushes).filter(|_| body.layers & SEPARATION.pushed != 0) {
        let distance = other.squared_distance(body.x, body.y).sqrt();
        let force = (1.0 - distance / SEPARATION.spacing).max(0.0);
        if distance > 0.0 {
            (x, y) = (x + (body.x - other.x) / distance * force, y + (body.y - other.y) / distance * force);
        } else {
            y += if body.id < other.id { -1.0 } else { 1.0 };
        }
    }
    let scale = SEPARATION.strength.min(SEPARATION.limit / f64::hypot(x, y));
    [x * scale, y * scale]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_grid_finds_what_comparing_every_pair_finds(mut bodies in crowd(160), edge: bool, only_seen: bool) {
        let mut sweeper = Sweeper::default();
        sweep_all(&mut sweeper, &mut bodies, edge, only_seen);
        for body in bodies.iter().filter(|body| body.id != 0) {
            let (index, at) = (&sweeper.index, [body.x, body.y]);
            let enemies = || bodies.iter().filter(|other| other.id != 0 && other.team != body.team);
            let covering = |radius: fn(&Body) -> f64| {
                let near = enemies().filter(|other| other.squared_distance(body.x, body.y) <= cover(radius(other)));
                near.fold(0, |teams, other| teams | 1 << other.team)
            };
            let uncovered = if body.layers & HIDDEN == 0 { u8::MAX } else { covering(|other| other.detect) };
            prop_assert_eq!(body.seen, covering(|other| other.sight) & uncovered);

            let push = push_by_every_ally(body, &bodies);
            prop_assert!(f64::hypot(push[0] - body.step[0], push[1] - body.step[1]) < 1e-9);

            let distance = |other: &Body| other.squared_distance(body.x, body.y).sqrt() - if edge { other.radius } else { 0.0 };
            let sought = |other: &&Body| other.layers & 1 == 1 && (!only_seen || other.is_seen_by(body.team()));
            let near: Vec<_> = enemies().filter(sought).filter(|other| distance(other) <= body.range).collect();
            let nearest = near.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let filter = Filter { teams: !(1 << body.team), layers: 1, seen_by: only_seen.then_some(body.team()), edge };
            let found = nearest.map(|other| (other.id, distance(other).max(0.0)));
            prop_assert_eq!((body.target, body.distance), found.filter(|_| body.range > 0.0).unwrap_or_default());
            prop_assert_eq!(index.nearest(&bodies, at, body.range, filter), found);
            prop_assert_eq!(index.within(&bodies, at, body.range, filter), near.iter().map(|other| other.id).collect::<Vec<_>>());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn threads_and_instruction_sets_change_no_bit(bodies in crowd(5000), edge: bool) {
        let play = |level, shared_from| {
            let (mut sweeper, mut bodies) = (Sweeper::default(), bodies.clone());
            sweeper.index.hardware = Hardware { level, shared_from };
            for _ in 0..3 {
                sweep_all(&mut sweeper, &mut bodies, edge, true);
                sweeper.advance(&mut bodies, [-1e3, -1e3, 1e3, 1e3]).unwrap();
            }
            // Debug prints each number exactly, and the sign of a zero.
            format!("{bodies:?}")
        };
        prop_assert!(play(Level::baseline(), usize::MAX) == play(Level::new(), 0));
    }
}
