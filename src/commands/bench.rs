//! `bench`: each workload is an ordinary game or mod on the public API.

use std::num::NonZeroU64;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use trellis_content::Root;
use trellis_core::simulation::{Timing, time_ticks};
use trellis_core::{Data, Project, Session};
use trellis_stage::Stage;

use super::{Outcome, load, print, write};
use crate::arguments::Benchmark;
use crate::embedded;

const LONG_GAME: &str = "tower-merge";

fn count_setup(count: u64) -> Data {
    Data::record([("count", Data::Number(count as f64))])
}

/// The time at a share of the way through them, sorted, in milliseconds.
fn quantile(times: &[Duration], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
}

fn per_tick(timing: &Timing) -> f64 {
    timing.ticks.iter().sum::<Duration>().as_secs_f64() * 1000.0 / timing.ticks.len() as f64
}

/// The project, with one of the mods in `benches/` unpacked into a scratch folder and turned on.
fn with_workload(project: &Project, scratch: &Path, name: &str) -> Outcome<Project> {
    embedded::unpack(&format!("benches/{name}/"), &scratch.join(name))?;
    let mut project = Project { data: scratch.join("data"), ..project.clone() };
    if project.mods.iter().all(|path| !path.ends_with(name)) {
        project.mods.push(scratch.join(name));
    }
    Ok(project)
}

fn sprites(project: &Project, scratch: &Path, count: u64) -> Outcome<Value> {
    let (stage, project) =
        (Stage::headless((1280, 720), None), Project { data: scratch.to_owned(), ..project.clone() });
    let mut session = Session::play(project, Rc::new(stage.clone()), Some("sprites"), None)?;
    session.start_run(1, &count_setup(count))?;
    let (submit_ms, frame_ms) = trellis_stage::bench_sprites(&mut session, &stage)?;
    Ok(json!({ "sprites": count, "submit_ms": submit_ms, "frame_ms": frame_ms }))
}

/// Saves a script and a content file in turn, in a copy of the game with its board full, and waits for each as a
/// window would.
fn reload(project: &Project, scratch: &Path, count: u64) -> Outcome<Value> {
    let root = scratch.join("root");
    super::share::copy_game(&project.sources(LONG_GAME)?, &root)?;
    let project = Project { root: Root::Disk(root.clone()), ..with_workload(project, scratch, "tower-merge-full")? };
    let stage = Stage::headless((1280, 720), None);
    let mut session = Session::play(project, Rc::new(stage), Some(LONG_GAME), None)?;
    session.start_run(1, &Data::Nil)?;
    (0..600).for_each(|_| session.step());
    let files = [
        (root.join("scripts").join(LONG_GAME).join("main.luau"), "--"),
        (root.join("content").join(LONG_GAME).join("tuning.ron"), "//"),
    ];
    let mut times = Vec::new();
    for (round, (path, comment)) in (0..count).zip(files.iter().cycle()) {
        let text = std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
        session.poll();
        let started = Instant::now();
        write(path, format!("{text}{comment} {round}\n"))?;
        while session.reloads() == round {
            if started.elapsed() > Duration::from_secs(20) {
                return Err(format!("the edit to {} was never taken in", path.display()).into());
            }
            std::thread::sleep(Duration::from_millis(1));
            session.poll();
        }
        times.push(started.elapsed());
    }
    Ok(json!({ "reloads": count, "ms": quantile(&times, 0.5), "slowest_ms": quantile(&times, 1.0) }))
}

/// Has the bot play, then seeks to the worst places, just short of a snapshot. Each seek is set against playing the ten
/// game seconds that follow.
fn seek(project: &Project, scratch: &Path, waves: u64) -> Outcome<Value> {
    let project = Project { data: scratch.to_owned(), ..project.clone() };
    let mut session = Session::play(project, super::blind_stage(), Some(LONG_GAME), None)?;
    session.start_run(1, &Data::Nil)?;
    session.autoplay(waves as f64 + 1.0)?;
    let history = session.timeline().ok_or_else(|| "the run is gone".to_owned())?;
    let stretch = 10 * u64::from(session.loaded().sources.game().tick_rate);
    let (mut seeks, mut plays) = (Vec::new(), Vec::new());
    for part in (1..40).rev() {
        let position = session.position_of_tick((history.last_tick * part / 40 / stretch * stretch).saturating_sub(1));
        let started = Instant::now();
        session.seek(position)?;
        seeks.push(started.elapsed());
        (0..stretch).for_each(|_| session.step());
        plays.push(started.elapsed() - seeks[seeks.len() - 1]);
    }
    let ratio = seeks.iter().sum::<Duration>().as_secs_f64() / plays.iter().sum::<Duration>().as_secs_f64();
    let (ticks, history_mib) = (history.last_tick, history.bytes as f64 / f64::from(1 << 20));
    Ok(
        json!({ "ticks": ticks, "history_mib": history_mib, "slowest_ms": quantile(&seeks, 1.0), "over_ten_seconds": ratio }),
    )
}

fn measure(project: &Project, scratch: &Path, name: Benchmark, count: Option<u64>) -> Outcome<Value> {
    match name {
        Benchmark::Skirmish => {
            let units = count.unwrap_or(10_000);
            let timing = time_ticks(&load(project, "skirmish")?, &count_setup(units), 0, 120)?;
            let hits = timing.metrics.get("hits").map(|hits| *hits as u64);
            Ok(json!({ "units": units, "ticks": 120, "ms_per_tick": per_tick(&timing), "hits": hits }))
        }
        Benchmark::Summoner => {
            let (units, project) = (count.unwrap_or(1000), with_workload(project, scratch, "summoner-crowd")?);
            let timing = time_ticks(&load(&project, "summoner")?, &count_setup(units), 240, 480)?;
            Ok(json!({ "units": units, "ticks": 480, "ms_per_tick": per_tick(&timing) }))
        }
        Benchmark::TowerMerge => {
            let loaded = load(&with_workload(project, scratch, "tower-merge-full")?, "tower-merge")?;
            let timing = time_ticks(&loaded, &Data::Nil, 600, count.unwrap_or(10_000))?;
            let (ms, rate) = (per_tick(&timing), f64::from(loaded.sources.game().tick_rate));
            let tail = quantile(&timing.ticks, 0.999) / quantile(&timing.ticks, 0.5);
            Ok(json!({ "ms_per_tick": ms, "times_real_time": 1000.0 / rate / ms, "slowest_in_1000_over_median": tail }))
        }
        Benchmark::Sprites => sprites(project, scratch, count.unwrap_or(10_000)),
        Benchmark::Seek => seek(project, scratch, count.unwrap_or(100)),
        Benchmark::Reload => reload(project, scratch, count.unwrap_or(21)),
    }
}

pub fn bench(project: &Project, name: Benchmark, count: Option<NonZeroU64>, json: bool) -> Outcome {
    let scratch = tempfile::tempdir().map_err(|error| format!("there is no scratch folder to work in: {error}"))?;
    let figures = measure(project, scratch.path(), name, count.map(NonZeroU64::get))?;
    if json {
        print(figures);
    } else {
        for (name, figure) in figures.as_object().into_iter().flatten() {
            print(format_args!("{name} {}", figure.as_f64().map_or(0.0, |figure| (figure * 1e4).round() / 1e4)));
        }
    }
    Ok(())
}
