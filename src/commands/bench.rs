//! `bench`.
use super::*;
pub fn bench(
    project: &Project,
    name: crate::arguments::Benchmark,
    count: Option<std::num::NonZeroU64>,
    _json: bool,
) -> Outcome {
    use crate::arguments::Benchmark::*;
    use trellis_core::Data;
    let setup = Data::record([("count", Data::Number(count.map_or(1000, |c| c.get()) as f64))]);
    let (game, setup, warm, ticks) = match name {
        Skirmish => ("skirmish", setup, 0, 120),
        Summoner => ("summoner", setup, 240, 240),
        _ => ("tower-merge", Data::Nil, 600, 2000),
    };
    let timing = trellis_core::simulation::time_ticks(&load(project, game)?, &setup, warm, ticks)?;
    println!("{:?} per tick {:?}", timing.ticks.iter().sum::<std::time::Duration>() / ticks as u32, timing.metrics);
    Ok(())
}
