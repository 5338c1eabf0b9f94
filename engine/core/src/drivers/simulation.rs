//! Whole runs played by bots, with no screens and no profile.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bot::{self, Ending};
use crate::bindings::run_of_rules;
use crate::platform::Instant;
use crate::player::Replay;
use crate::run::{History, Run, StepResult, Stepped};
use crate::state::{Data, Snapshot, hex};
use crate::vm::{Fault, Loaded};

/// Who plays, and on what set-up.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The game's best bot by default.
    pub bot: Option<String>,
    /// The game's own set-up choices.
    pub options: BTreeMap<String, String>,
    /// Whether every run keeps a replay. One that errs or never ends always does.
    pub record: bool,
}

/// The game's metrics by name.
pub type Metrics = BTreeMap<String, f64>;

/// What one run came to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    /// Its seed.
    pub seed: u64,
    /// "win", "loss", "draw", "timeout" or "error".
    pub outcome: String,
    /// How many ticks ran.
    pub ticks: u64,
    /// The final world's hash.
    pub hash: String,
    /// How far it came, in the game's own unit.
    pub progress: f64,
    /// The metrics at its end.
    pub metrics: Metrics,
    /// What the game groups it by.
    pub labels: BTreeMap<String, String>,
    /// The ids that the player used, by content kind.
    pub picks: BTreeMap<String, Vec<String>>,
    /// The progress and the metrics, each time the progress rose.
    pub curve: Vec<(f64, Metrics)>,
    /// The script error that ended it.
    #[serde(skip_serializing_if = "Option::is_none", default)]
    pub error: Option<String>,
}

fn table<T>(data: &Data, convert: impl Fn(&Data) -> Option<T>) -> BTreeMap<String, T> {
    data.entries().iter().filter_map(|(key, value)| Some((key.as_str()?.to_owned(), convert(value)?))).collect()
}

fn metrics(report: &Data) -> Metrics {
    table(report.get("metrics"), |value| value.as_f64().filter(|number| number.is_finite()))
}

/// Nothing is paid, so all that matters of a step is whether it was refused.
fn refusal_of(stepped: Stepped) -> Option<String> {
    if let Stepped::Refused(reason) = stepped { Some(reason) } else { None }
}

impl Plan {
    /// Checks that the game has this bot and these options, and returns the bot's name.
    pub fn check(&self, loaded: &Loaded) -> Result<String, Fault> {
        let vm = run_of_rules(loaded.clone(), History::Commands)?.vm();
        let bot = vm.kernel().setup(1.0, self.options.clone()).and_then(|_| vm.kernel().find_bot(self.bot.as_deref()));
        bot.map_err(|error| vm.fault(&error))
    }

    /// Plays one run in a VM of its own. Returns nothing if `stop` is set before it ends.
    pub fn play(&self, loaded: &Loaded, seed: u64, stop: &AtomicBool) -> Option<(RunReport, Option<Replay>)> {
        let mut report = RunReport { seed, outcome: "error".to_owned(), ..RunReport::default() };
        let run = match run_of_rules(loaded.clone(), if self.record { History::Hashes } else { History::Commands }) {
            Ok(run) => run,
            Err(faults) => return Some((RunReport { error: Some(Fault::from(faults).to_string()), ..report }, None)),
        };
        let failed = RefCell::new(None);
        let settle = |stepped: StepResult| {
            stepped.map(refusal_of).map_err(|failure| {
                failed.replace(failure.timeline);
                failure.error
            })
        };
        match self.play_out(&run, &mut report, settle, stop) {
            Ok(Ending::Stopped) => return None,
            Ok(Ending::Outcome(outcome)) => report.outcome = outcome,
            Ok(Ending::Timeout) => report.outcome = "timeout".to_owned(),
            Err(error) => report.error = Some(run.vm().fault(&error).to_string()),
        }
        report.ticks = run.timeline(|timeline| timeline.now.ticks).unwrap_or_default();
        let is_wanted = self.record || report.error.is_some() || report.outcome == "timeout";
        let replay = match failed.take() {
            Some(timeline) => Some(Replay::new(&timeline, Data::Nil)),
            None => is_wanted.then(|| Replay::of(&run, Data::Nil).ok()).flatten(),
        };
        Some((report, replay))
    }

    fn play_out(
        &self,
        run: &Run,
        report: &mut RunReport,
        settle: impl Fn(StepResult) -> mlua::Result<Option<String>>,
        stop: &AtomicBool,
    ) -> mlua::Result<Ending> {
        let vm = run.vm();
        let kernel = vm.kernel();
        let progress = || kernel.progress().map(|progress| progress.as_f64().filter(|progress| progress.is_finite()));
        run.start(report.seed, kernel.setup(report.seed as f64, self.options.clone())?)?;
        let ending = bot::play(run, self.bot.as_deref(), settle, || {
            let is_new = |progress: &f64| report.curve.last().is_none_or(|last| *progress > last.0);
            if let Some(progress) = progress()?.map(f64::floor).filter(is_new) {
                report.curve.push((progress, metrics(&kernel.report()?)));
            }
            Ok(!stop.load(Relaxed))
        })?;
        let (last, text) = (kernel.report()?, |value: &Data| value.as_str().map(str::to_owned));
        report.hash = hex(vm.capture()?.hash());
        report.progress = progress()?.unwrap_or_default();
        report.metrics = metrics(&last);
        report.labels = table(last.get("labels"), text);
        report.picks = table(last.get("picks"), |ids| Some(ids.items().iter().filter_map(text).collect()));
        Ok(ending)
    }
}

/// What `time_ticks` measured.
pub struct Timing {
    /// How long each tick took.
    pub ticks: Vec<Duration>,
    /// The game's metrics at the end.
    pub metrics: Metrics,
}

/// Starts a run from a set-up, or from the game's own if it is `Nil`, and times ticks that follow `warm_up` others.
/// It keeps no history, and has all its machine code made first.
pub fn time_ticks(loaded: &Loaded, setup: &Data, warm_up: u64, ticks: u64) -> Result<Timing, Fault> {
    let run = run_of_rules(loaded.clone(), History::Commands)?;
    let vm = run.vm();
    let time_one = |_| {
        let started = Instant::now();
        match refusal_of(run.tick().map_err(|failure| failure.error)?) {
            None => Ok(started.elapsed()),
            Some(_) => Err(mlua::Error::runtime("the run stopped ticking before the benchmark's end")),
        }
    };
    let measure = || {
        let own = || vm.kernel().setup(1.0, BTreeMap::new());
        run.start(1, if *setup == Data::Nil { own()? } else { Snapshot::from_data(setup) })?;
        vm.finish_warming_up()?;
        let mut ticks = (0..warm_up + ticks).map(time_one).collect::<mlua::Result<Vec<_>>>()?;
        Ok(Timing { ticks: ticks.split_off(warm_up as usize), metrics: metrics(&vm.kernel().report()?) })
    };
    measure().map_err(|error| vm.fault(&error))
}
