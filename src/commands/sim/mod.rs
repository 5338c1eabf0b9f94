//! `sim`: bots play whole runs of the real rules.

mod charts;
mod html;
mod report;
mod text;
mod variants;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use report::{Record, Report};
use trellis_core::simulation::Plan;
use trellis_core::{Project, Replay};
use variants::Variant;

use super::output::expect_own;
use super::{Failure, Outcome, known, print, spread, stop_on_signal, write};
use crate::arguments::Sim;

struct Batch<'a> {
    sim: &'a Sim,
    variants: Vec<Variant>,
    plan: Plan,
    /// Where replays go when `--record` names no folder.
    spare_folder: PathBuf,
    stop: &'static AtomicBool,
}

/// Writes a replay under the first name that holds no other run: `STEM.replay.json`, then `STEM-2.replay.json`.
fn write_replay(replay: &Replay, folder: &Path, stem: &str) -> Outcome<PathBuf> {
    let stems = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let is_free = |path: &PathBuf| !path.exists() || Replay::read(path).is_ok_and(|old| old.is_same_run(replay));
    let path = stems.map(|stem| folder.join(format!("{stem}.replay.json"))).find(is_free).unwrap_or_default();
    write(&path, replay.to_bytes()?).map(|()| path)
}

impl Batch<'_> {
    fn play(&self, plan: &Plan, variant: usize, seed: u64) -> Option<Record> {
        let Variant { name, loaded } = &self.variants[variant];
        let (run, replay) = plan.play(loaded, seed, self.stop)?;
        let suffix = if self.variants.len() > 1 { format!("-variant-{}", variant + 1) } else { String::new() };
        let folder = self.sim.record.as_ref().unwrap_or(&self.spare_folder);
        let stem = format!("{}-{seed}{suffix}", self.sim.game);
        let replay = replay.and_then(|replay| match write_replay(&replay, folder, &stem) {
            Err(Failure::Fault(why)) => {
                eprintln!("warning: {why}");
                None
            }
            written => written.ok(),
        });
        Some(Record { variant: name.clone(), replay, run })
    }

    fn play_all(&self) -> Vec<Record> {
        let (first, runs, variants) = (self.sim.seed, self.sim.runs.get(), self.variants.len());
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
        let bar = ProgressBar::new(runs.saturating_mul(variants as u64))
            .with_style(style.unwrap_or(ProgressStyle::default_bar()));
        // Seed by seed, so that an interrupted batch has played each variant alike.
        let jobs =
            (first..first.saturating_add(runs)).flat_map(|seed| (0..variants).map(move |variant| (variant, seed)));
        let records = Mutex::new(Vec::new());
        spread(jobs.take_while(|_| !self.stop.load(Relaxed)), self.sim.jobs, |(variant, seed)| {
            let record = self.play(&self.plan, variant, seed);
            records.lock().into_iter().for_each(|mut records| records.extend(record.clone()));
            bar.inc(1);
        });
        bar.finish_and_clear();
        records.into_inner().unwrap_or_default()
    }

    /// Plays the outliers again, this time with replays.
    fn record_outliers(&self, report: &mut Report) {
        let plan = Plan { record: true, ..self.plan.clone() };
        let wanted: Vec<_> =
            report.outliers().into_iter().map(|(_, record)| (record.variant.clone(), record.run.seed)).collect();
        for record in report.runs.iter_mut().filter(|record| record.replay.is_none()) {
            let variant = self.variants.iter().position(|variant| variant.name == record.variant);
            if let Some(variant) = variant.filter(|_| wanted.contains(&(record.variant.clone(), record.run.seed))) {
                record.replay = self.play(&plan, variant, record.run.seed).and_then(|again| again.replay);
            }
        }
    }
}

fn play(project: &Project, sim: &Sim) -> Outcome<Report> {
    let variants = variants::load(project, sim)?;
    let plan =
        Plan { bot: sim.bot.clone(), options: sim.options.iter().cloned().collect(), record: sim.record.is_some() };
    let bots = variants.iter().map(|variant| plan.check(&variant.loaded)).collect::<Result<Vec<_>, _>>();
    // A fault with no place in a script is the engine's own word on a bot or an option that was asked for.
    let bot = bots
        .map_err(
            |fault| if fault.message.starts_with("there is no") { Failure::Usage(fault.message) } else { fault.into() },
        )?
        .remove(0);
    let beside_report = sim.html.as_deref().map(|html| html.with_extension("replays"));
    let spare_folder = beside_report.unwrap_or_else(|| project.data.join(&sim.game).join("sim"));
    let batch =
        Batch { sim, variants, plan: Plan { bot: Some(bot.clone()), ..plan }, spare_folder, stop: stop_on_signal() };
    let mut report = Report::new(sim, bot, &batch.variants, batch.play_all());
    report.interrupted = batch.stop.load(Relaxed);
    if sim.html.is_some() && !report.interrupted {
        batch.record_outliers(&mut report);
    }
    Ok(report)
}

fn read(path: &Path) -> Result<Report, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))
        .map_err(|error| format!("{} is not the output of `trellis sim --json`: {error}", path.display()))
}

pub fn sim(project: &Project, sim: &Sim) -> Outcome {
    known(project, &sim.game)?;
    for (path, mark) in [(&sim.csv, "variant,seed,outcome"), (&sim.html, "<title>Balance of ")] {
        path.iter().try_for_each(|path| expect_own(path, mark, "name another file"))?;
    }
    let report = match sim.merge.split_first() {
        None => play(project, sim)?,
        Some((first, rest)) => rest.iter().try_fold(read(first)?, |whole, path| {
            whole
                .merge(read(path)?)
                .map_err(|why| format!("{} cannot be merged with {}: {why}", path.display(), first.display()))
        })?,
    };
    eprint!("{}", text::summary(&report));
    if sim.json {
        print(report.to_json());
    }
    sim.csv.iter().try_for_each(|path| write(path, text::csv(&report)))?;
    sim.html.iter().try_for_each(|path| write(path, html::page(&report)))?;
    if report.faults().next().is_some() { Err(Failure::Reported) } else { Ok(()) }
}
