//! `bench`: each workload is an ordinary game or mod on the public API.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use trellis_content::Root;
use trellis_core::simulation::{Timing, time_ticks};
use trellis_core::{Data, Project, Session};
use trellis_stage::Stage;

use super::{Failure, Outcome, known, load, print, write};
use crate::arguments::Benchmark;
use crate::embedded;

const GAMES: [&str; 3] = ["sprouts", "tower-merge", "summoner"];
/// The game seconds in a frame of Tower Merge at its fastest.
const TOP_SPEED: f64 = 2.0 / 60.0;
const DRAWN_FRAMES: usize = 41;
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

/// The project, with one of the games in `benches/` as its root, unless `--root` already names that game.
fn with_game(project: &Project, scratch: &Path, name: &str) -> Outcome<Project> {
    let mut project = Project { data: scratch.join("data"), ..project.clone() };
    if !project.root.game_ids().iter().any(|id| id == name) {
        embedded::unpack(&format!("benches/{name}/"), &scratch.join(name))?;
        project.root = Root::Disk(scratch.join(name));
    }
    Ok(project)
}

/// Times each operation of the game `growth` at three sizes, and gives how many times longer each takes than the last.
fn growth(project: &Project, scratch: &Path, largest: u64) -> Outcome<Value> {
    let loaded = load(&with_game(project, scratch, "growth")?, "growth")?;
    let batch = loaded.content.at("tuning/batch").and_then(|node| node.as_f64()).unwrap_or(1.0) as u64;
    let time = |operation: &str, count: u64| {
        let setup = Data::record([("operation", operation.into()), ("count", Data::Number(count as f64))]);
        let ticks = count.div_ceil(batch);
        let once = |_| Ok(time_ticks(&loaded, &setup, ticks, ticks)?.ticks.iter().sum());
        (0..5).map(once).collect::<Outcome<Vec<Duration>>>().map(|times| quantile(&times, 0.0))
    };
    let measure = |operation: &str| -> Outcome<Value> {
        let (small, medium) = (time(operation, (largest / 100).max(1))?, time(operation, (largest / 10).max(1))?);
        let large = time(operation, largest)?;
        Ok(json!({ "ms": large, "medium_over_small": medium / small, "large_over_medium": large / medium }))
    };
    let operations = loaded.content.kinds.get("operations").into_iter().flat_map(|kind| kind.ids());
    operations.map(|operation| Ok((operation, measure(operation)?))).collect()
}

fn draw(project: &Project, scratch: &Path, scene: &str, count: u64) -> Outcome<Value> {
    let (stage, project) = (Stage::headless((1280, 720), None), with_game(project, scratch, "sprites")?);
    let mut session = Session::play(project, Rc::new(stage.clone()), Some("sprites"), None)?;
    session.start_run(1, &Data::record([("scene", scene.into()), ("count", Data::Number(count as f64))]))?;
    session.finish_warming_up()?;
    let times =
        (0..DRAWN_FRAMES).map(|_| trellis_stage::time_frame(&mut session, &stage)).collect::<Result<Vec<_>, _>>()?;
    let (submitted, finished): (Vec<_>, Vec<_>) = times.into_iter().unzip();
    let (submit_ms, frame_ms) = (quantile(&submitted, 0.5), quantile(&finished, 0.5));
    Ok(json!({ "sprites": count, "submit_ms": submit_ms, "frame_ms": frame_ms }))
}

/// The ticks, Lua and layout of each frame in half a minute of a full board, once the first ten seconds have passed.
fn frames_at_top_speed(project: &Project, scratch: &Path) -> Outcome<Vec<Duration>> {
    let (stage, project) = (Stage::headless((1280, 720), None), with_workload(project, scratch, "tower-merge-full")?);
    let mut session = Session::play(project, Rc::new(stage.clone()), Some(LONG_GAME), None)?;
    session.start_run(1, &Data::Nil)?;
    session.finish_warming_up()?;
    let time_one = |_| {
        let started = Instant::now();
        stage.begin_frame(TOP_SPEED);
        session.frame(TOP_SPEED);
        session.fault().map_or(Ok(started.elapsed()), |fault| Err(fault.to_string().into()))
    };
    let mut frames = (0..1200).map(time_one).collect::<Outcome<Vec<_>>>()?;
    if session.timeline().is_none_or(|history| history.last_tick < 2000) {
        return Err("the screens paused the run, so its frames are not those of play".to_owned().into());
    }
    Ok(frames.split_off(300))
}

/// Saves a changed number, rule and picture in turn, in a copy of the game with its board full, and waits as a window
/// would until the frame that has the change is with the GPU.
fn reload(project: &Project, scratch: &Path, count: u64) -> Outcome<Value> {
    const EDITED: &str = "tower-merge-edited";
    let project = with_workload(&with_workload(project, scratch, "tower-merge-full")?, scratch, EDITED)?;
    let stage = Stage::headless((1280, 720), None);
    let mut session = Session::play(project, Rc::new(stage.clone()), Some(LONG_GAME), None)?;
    session.start_run(1, &Data::Nil)?;
    (0..600).for_each(|_| session.step());
    let mut time = |key: &str, number: u64| {
        let path = scratch.join(EDITED).join(key);
        let text = std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        session.poll();
        trellis_stage::time_frame(&mut session, &stage)?;
        let (before, started) = (session.reloads(), Instant::now());
        write(&path, text.replace(&number.to_string(), &(number + 1).to_string()))?;
        while session.reloads() == before {
            if started.elapsed() > Duration::from_secs(20) {
                return Err(format!("the edit to {} was never taken in", path.display()).into());
            }
            std::thread::sleep(Duration::from_millis(1));
            session.poll();
        }
        Ok(started.elapsed() + trellis_stage::time_frame(&mut session, &stage)?.0)
    };
    let files = [
        ("number_ms", "content/tuning.ron"),
        ("rule_ms", "scripts/main.luau"),
        ("picture_ms", "content/art/edited.svg"),
    ];
    let median = |(name, key)| {
        let times = (1000..1000 + count).map(|number| time(key, number)).collect::<Outcome<Vec<_>>>()?;
        Ok((name, quantile(&times, 0.5)))
    };
    files.into_iter().map(median).collect()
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

fn screens(project: &Project, game: &str, frames: u64) -> Outcome<Value> {
    let stage = Stage::headless((1280, 720), None);
    let runner = super::test::runner(project, &load(project, game)?, stage.clone());
    let shots = stage.time_shots(frames as usize, || runner.shots().map(drop))?;
    let busiest = shots.iter().map(|(_, ms)| *ms).fold(0.0, f64::max);
    Ok(json!({ "busiest_ms": busiest, "ms": shots.into_iter().collect::<BTreeMap<_, _>>() }))
}

/// The process's resident memory, where the system tells it.
fn resident_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim_end_matches("kB");
    Some(kib.trim().parse::<f64>().ok()? / 1024.0)
}

/// Gives the most memory in use in each quarter of the time, with the screens loaded and the history kept.
fn memory(project: &Project, scratch: &Path, game: &str, minutes: u64) -> Outcome<Value> {
    let project = Project { data: scratch.to_owned(), ..project.clone() };
    let mut session = Session::play(project, super::blind_stage(), Some(game), None)?;
    let wanted = minutes.saturating_mul(60 * u64::from(session.loaded().sources.game().tick_rate));
    let (mut before, mut runs, mut quarters) = (0, 0, [0.0f64; 4]);
    while before < wanted {
        runs += 1;
        session.start_run(runs, &Data::Nil)?;
        let mut ticks = 0;
        for progress in 1.. {
            let has_ended = session.autoplay(f64::from(progress))?;
            ticks = session.timeline().map_or(0, |history| history.last_tick);
            let quarter = &mut quarters[((before + ticks) * 4 / wanted).min(3) as usize];
            *quarter = quarter.max(resident_mib().ok_or_else(|| "this benchmark needs Linux".to_owned())?);
            if has_ended || before + ticks >= wanted {
                break;
            }
        }
        before += ticks.max(1);
    }
    let mib: BTreeMap<_, _> = (1..).map(|quarter| format!("quarter_{quarter}")).zip(quarters).collect();
    Ok(json!({ "runs": runs, "mib": mib }))
}

fn measure(
    project: &Project,
    scratch: &Path,
    name: Benchmark,
    game: Option<String>,
    count: Option<u64>,
) -> Outcome<Value> {
    let for_games = |one: &dyn Fn(&str) -> Outcome<Value>| {
        let games = game.as_deref().map_or(GAMES.to_vec(), |game| vec![game]);
        games.into_iter().map(|game| Ok((game, one(known(project, game)?)?))).collect()
    };
    match name {
        Benchmark::Screens => for_games(&|game| screens(project, game, count.unwrap_or(21))),
        Benchmark::Memory => for_games(&|game| memory(project, scratch, game, count.unwrap_or(60))),
        _ if game.is_some() => Err(Failure::Usage("only `screens` and `memory` take a game".to_owned())),
        Benchmark::Skirmish => {
            let units = count.unwrap_or(10_000);
            let timing =
                time_ticks(&load(&with_game(project, scratch, "skirmish")?, "skirmish")?, &count_setup(units), 0, 120)?;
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
            let frames = frames_at_top_speed(project, scratch)?;
            let (median_frame_ms, slowest_frame_ms) = (quantile(&frames, 0.5), quantile(&frames, 1.0));
            Ok(json!({
                "ms_per_tick": ms, "times_real_time": 1000.0 / rate / ms,
                "median_frame_ms": median_frame_ms, "slowest_frame_ms": slowest_frame_ms,
            }))
        }
        Benchmark::Sprites => draw(project, scratch, "sprites", count.unwrap_or(10_000)),
        Benchmark::Styled => draw(project, scratch, "styled", count.unwrap_or(10_000)),
        Benchmark::Rectangles => draw(project, scratch, "rectangles", count.unwrap_or(10_000)),
        Benchmark::Labels => draw(project, scratch, "labels", count.unwrap_or(1000)),
        Benchmark::Growth => growth(project, scratch, count.unwrap_or(1_000_000)),
        Benchmark::Seek => seek(project, scratch, count.unwrap_or(100)),
        Benchmark::Reload => reload(project, scratch, count.unwrap_or(21)),
    }
}

fn print_figures(name: &str, figures: &Value) {
    match figures.as_object() {
        Some(parts) => parts.iter().for_each(|(part, figures)| print_figures(&format!("{name}{part} "), figures)),
        None => print(format_args!("{name}{}", figures.as_f64().map_or(0.0, |figure| (figure * 1e4).round() / 1e4))),
    }
}

pub fn bench(
    project: &Project,
    name: Benchmark,
    game: Option<String>,
    count: Option<NonZeroU64>,
    json: bool,
) -> Outcome {
    let scratch = tempfile::tempdir().map_err(|error| format!("there is no scratch folder to work in: {error}"))?;
    let figures = measure(project, scratch.path(), name, game, count.map(NonZeroU64::get))?;
    if json {
        print(figures);
    } else {
        print_figures("", &figures);
    }
    Ok(())
}
