//! Whole runs played by bots, with no screens and no profile.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::machine::Ending;
use crate::replay::{Replay, hex};
use crate::snapshot::Snapshot;
use crate::{Data, Fault, Loaded, Machine};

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
pub struct Run {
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

impl Plan {
    fn options(&self) -> Data {
        Data::record(self.options.iter().map(|(name, value)| (name.as_str(), value.as_str().into())))
    }

    /// Checks that the game has this bot and these options, and returns the bot's name.
    pub fn check(&self, loaded: &Loaded) -> Result<String, Fault> {
        let machine = Machine::build(Host::bare(), loaded.clone(), None)?;
        let seat = || {
            machine.call::<Data>("setup", (1, self.options())).and_then(|_| machine.call("seat", self.bot.as_deref()))
        };
        seat().map_err(|error| machine.fault(&error))
    }

    /// Plays one run in a machine of its own. Returns nothing if `stop` is set before it ends.
    pub fn play(&self, loaded: &Loaded, seed: u64, stop: &AtomicBool) -> Option<(Run, Option<Replay>)> {
        let mut run = Run { seed, outcome: "error".to_owned(), ..Run::default() };
        let machine = match Machine::build(Host::bare(), loaded.clone(), None) {
            Ok(machine) => machine,
            Err(faults) => return Some((Run { error: Some(Fault::from(faults).to_string()), ..run }, None)),
        };
        machine.host().hashing.set(self.record);
        match self.play_out(&machine, &mut run, stop) {
            Ok(Ending::Stopped) => return None,
            Ok(Ending::Outcome(outcome)) => run.outcome = outcome,
            Ok(Ending::Timeout) => run.outcome = "timeout".to_owned(),
            Err(error) => run.error = Some(machine.fault(&error).to_string()),
        }
        run.ticks = machine.with_timeline(|timeline| timeline.now.ticks).unwrap_or_default();
        let replay = match machine.host().failure.take() {
            Some((_, timeline)) => Some(Replay::new(&timeline, Data::Nil)),
            None if self.record || run.error.is_some() || run.outcome == "timeout" => {
                Replay::of(&machine, Data::Nil).ok()
            }
            None => None,
        };
        Some((run, replay))
    }

    fn play_out(&self, machine: &Machine, run: &mut Run, stop: &AtomicBool) -> mlua::Result<Ending> {
        machine.start_for_bot(run.seed, self.options())?;
        let ending = machine.pilot(self.bot.as_deref(), || {
            let progress = machine.ask("progress")?.as_f64().filter(|progress| progress.is_finite());
            if let Some(progress) =
                progress.map(f64::floor).filter(|progress| run.curve.last().is_none_or(|last| *progress > last.0))
            {
                run.curve.push((progress, metrics(&machine.ask("report")?)));
            }
            Ok(!stop.load(Relaxed))
        })?;
        let (report, text) = (machine.ask("report")?, |value: &Data| value.as_str().map(str::to_owned));
        run.hash = hex(machine.capture()?.hash());
        run.progress = machine.ask("progress")?.as_f64().filter(|progress| progress.is_finite()).unwrap_or_default();
        run.metrics = metrics(&report);
        run.labels = table(report.get("labels"), text);
        run.picks = table(report.get("picks"), |ids| Some(ids.items().iter().filter_map(text).collect()));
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
    let machine = Machine::build(Host::bare(), loaded.clone(), None)?;
    machine.host().hashing.set(false);
    let time_one = |_| {
        let started = Instant::now();
        match machine.step(1)? {
            1 => Ok(started.elapsed()),
            _ => Err(mlua::Error::runtime("the run stopped ticking before the benchmark's end")),
        }
    };
    let measure = || {
        match setup {
            Data::Nil => machine.start_for_bot(1, Data::Nil)?,
            setup => machine.start(1, Snapshot::from_data(setup))?,
        }
        machine.modules().backlog.compile_all(machine.lua())?;
        machine.step(warm_up)?;
        let ticks = (0..ticks).map(time_one).collect::<mlua::Result<_>>()?;
        Ok(Timing { ticks, metrics: metrics(&machine.ask("report")?) })
    };
    measure().map_err(|error| machine.fault(&error))
}
