//! A batch's runs, and the statistics drawn from them. It holds no timing, so any split of the work gives the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use trellis_core::simulation::RunReport;

use super::variants::Variant;
use crate::arguments::Sim;

/// For 95% intervals.
const Z: f64 = 1.96;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub variant: String,
    #[serde(skip_serializing_if = "Option::is_none", default)]
    pub replay: Option<PathBuf>,
    #[serde(flatten)]
    pub run: RunReport,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub game: String,
    pub bot: String,
    pub options: BTreeMap<String, String>,
    pub sets: Vec<(String, String)>,
    /// Each variant's name, and the digest of its scripts and RON.
    pub variants: Vec<(String, String)>,
    /// Every id of each kind that the game reports picks from.
    pub catalogue: BTreeMap<String, BTreeSet<String>>,
    pub interrupted: bool,
    pub runs: Vec<Record>,
}

/// A share, with Wilson's interval.
#[derive(Clone, Copy, Serialize)]
pub struct Rate {
    pub count: usize,
    pub of: usize,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn new(count: usize, of: usize) -> Self {
        let n = of.max(1) as f64;
        let share = count as f64 / n;
        let (centre, spread) =
            (share + Z * Z / (2.0 * n), Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt());
        let [low, high] = [centre - spread, centre + spread].map(|bound| (bound / (1.0 + Z * Z / n)).clamp(0.0, 1.0));
        Self { count, of, share, low, high }
    }

    pub fn of_wins(runs: &[&RunReport]) -> Self {
        Self::new(runs.iter().filter(|run| run.outcome == "win").count(), runs.len())
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|share| share * 100.0);
        write!(f, "{share:.0}% ({low:.0}-{high:.0}%), {} of {}", self.count, self.of)
    }
}

/// The first quartile, the median and the third.
pub fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [0.25, 0.5, 0.75].map(|share| {
        let at = share * values.len().saturating_sub(1) as f64;
        let value = |index: f64| values.get(index as usize).copied().unwrap_or_default();
        value(at.floor()) + (value(at.ceil()) - value(at.floor())) * at.fract()
    })
}

/// The mean, and the half-width of its interval, which takes two values.
pub fn mean(values: impl Iterator<Item = f64>) -> (f64, Option<f64>) {
    let values: Vec<_> = values.collect();
    let n = values.len().max(1) as f64;
    let mean = values.iter().sum::<f64>() / n;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0).max(1.0);
    (mean, (n > 1.0).then(|| Z * (variance / n).sqrt()))
}

/// The runs that have each value of each label.
pub fn by_label<'a>(runs: &[&'a RunReport]) -> BTreeMap<(&'a str, &'a str), Vec<&'a RunReport>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        run.labels.iter().for_each(|(name, value)| groups.entry((&**name, &**value)).or_default().push(*run));
    }
    groups
}

pub fn metric_names<'a>(runs: impl IntoIterator<Item = &'a RunReport>) -> BTreeSet<&'a str> {
    runs.into_iter().flat_map(|run| run.metrics.keys()).map(String::as_str).collect()
}

/// How often an id was used, and how the runs that used it went.
#[derive(Serialize)]
pub struct Pick<'a> {
    pub id: &'a str,
    pub picked: Rate,
    pub won: Rate,
}

impl Report {
    pub fn new(sim: &Sim, bot: String, variants: &[Variant], runs: Vec<Record>) -> Self {
        let ids = |kind: &String| {
            let kinds = variants.iter().filter_map(|variant| variant.loaded.content.kinds.get(kind));
            (kind.clone(), kinds.flat_map(|kind| kind.ids().map(str::to_owned)).collect())
        };
        let kinds: BTreeSet<_> = runs.iter().flat_map(|record| record.run.picks.keys()).collect();
        let describe = |variant: &Variant| (variant.name.clone(), format!("{:016x}", variant.loaded.digest));
        let mut report = Self {
            game: sim.game.clone(),
            bot,
            options: sim.options.iter().cloned().collect(),
            sets: sim.sets.clone(),
            variants: variants.iter().map(describe).collect(),
            catalogue: kinds.into_iter().map(ids).collect(),
            interrupted: false,
            runs,
        };
        report.sort();
        report
    }

    fn sort(&mut self) {
        let variants = &self.variants;
        self.runs
            .sort_by_key(|record| (variants.iter().position(|(name, _)| *name == record.variant), record.run.seed));
        self.runs.dedup_by(|later, earlier| (&later.variant, later.run.seed) == (&earlier.variant, earlier.run.seed));
    }

    pub fn merge(mut self, other: Self) -> Result<Self, String> {
        let checks = [
            (self.game == other.game, "game"),
            (self.bot == other.bot, "bot"),
            (self.options == other.options, "--option"),
            (self.sets == other.sets, "--set"),
            (self.variants == other.variants, "rules, content, --sweep or --compare"),
        ];
        if let Some((_, what)) = checks.iter().find(|(same, _)| !same) {
            return Err(format!("they differ in their {what}"));
        }
        self.interrupted |= other.interrupted;
        self.catalogue.extend(other.catalogue);
        self.runs.extend(other.runs);
        self.sort();
        Ok(self)
    }

    pub fn by_variant(&self) -> Vec<(&str, Vec<&RunReport>)> {
        let of =
            |name: &str| self.runs.iter().filter(|record| record.variant == name).map(|record| &record.run).collect();
        self.variants.iter().map(|(name, _)| (name.as_str(), of(name))).collect()
    }

    /// The change in win rate from the first variant, over the seeds that both played: its mean and half-width.
    pub fn change(&self, runs: &[&RunReport]) -> (f64, Option<f64>) {
        let won = |run: &RunReport| f64::from(run.outcome == "win");
        let first: BTreeMap<_, _> =
            self.by_variant().iter().take(1).flat_map(|(_, runs)| runs).map(|run| (run.seed, won(run))).collect();
        mean(runs.iter().filter_map(|run| Some(won(run) - first.get(&run.seed)?)))
    }

    /// Each kind's ids, most used first.
    pub fn picks<'a>(&'a self, runs: &[&RunReport]) -> Vec<(&'a str, Vec<Pick<'a>>)> {
        let of_kind = |(kind, ids): (&'a String, &'a BTreeSet<String>)| {
            let pick = |id: &'a String| {
                let with: Vec<_> = runs
                    .iter()
                    .copied()
                    .filter(|run| run.picks.get(kind).is_some_and(|used| used.contains(id)))
                    .collect();
                Pick { id, picked: Rate::new(with.len(), runs.len()), won: Rate::of_wins(&with) }
            };
            let mut picks: Vec<_> = ids.iter().map(pick).collect();
            picks.sort_by_key(|pick| std::cmp::Reverse(pick.picked.count));
            (kind.as_str(), picks)
        };
        self.catalogue.iter().map(of_kind).collect()
    }

    pub fn faults(&self) -> impl Iterator<Item = &Record> {
        self.runs.iter().filter(|record| matches!(record.run.outcome.as_str(), "error" | "timeout"))
    }

    /// The shortest and the longest of the wins, and of the losses.
    pub fn outliers(&self) -> Vec<(String, &Record)> {
        let length =
            |a: &&Record, b: &&Record| a.run.progress.total_cmp(&b.run.progress).then(a.run.ticks.cmp(&b.run.ticks));
        let ends = |outcome: &'static str| {
            let alike = || self.runs.iter().filter(move |record| record.run.outcome == outcome);
            let found = [
                ("shortest", alike().min_by(length)),
                ("longest", alike().max_by(length).filter(|_| alike().count() > 1)),
            ];
            found.into_iter().filter_map(move |(end, record)| Some((format!("{end} {outcome}"), record?)))
        };
        ["win", "loss"].into_iter().flat_map(ends).collect()
    }

    /// The report, with a `summary` of each variant that merging ignores.
    pub fn to_json(&self) -> serde_json::Value {
        let summary = |(name, runs): (&str, Vec<&RunReport>)| {
            let picks: BTreeMap<_, _> = self.picks(&runs).into_iter().collect();
            serde_json::json!({ "variant": name, "wins": Rate::of_wins(&runs), "picks": picks })
        };
        let mut json = serde_json::json!(self);
        json["summary"] = self.by_variant().into_iter().map(summary).collect();
        json
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilsons_interval_has_its_known_values() {
        assert_eq!(Rate::new(50, 100).to_string(), "50% (40-60%), 50 of 100");
        assert_eq!(Rate::new(0, 10).to_string(), "0% (0-28%), 0 of 10");
    }

    #[test]
    fn quartiles_fall_between_values() {
        assert_eq!(quartiles([4.0, 1.0, 3.0, 2.0].into_iter()), [1.75, 2.5, 3.25]);
    }
}
