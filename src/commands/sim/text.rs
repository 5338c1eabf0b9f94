//! The report for a terminal, and for a spreadsheet.

use std::collections::BTreeSet;

use trellis_core::simulation::RunReport;

use super::report::{Rate, Report, by_label, mean, metric_names, quartiles};

/// A number with about four figures that matter.
pub fn figure(value: f64) -> String {
    let places = if value.fract() == 0.0 || value.abs() >= 1000.0 {
        0
    } else if value.abs() >= 10.0 {
        1
    } else {
        2
    };
    format!("{value:.places$}")
}

pub fn spread(values: impl Iterator<Item = f64>) -> String {
    let [low, median, high] = quartiles(values).map(figure);
    format!("median {median} (middle half {low} to {high})")
}

pub fn outcomes(runs: &[&RunReport]) -> String {
    let count = |outcome: &str| runs.iter().filter(|run| run.outcome == outcome).count();
    let seen = ["win", "loss", "draw", "timeout", "error"].into_iter().filter(|outcome| count(outcome) > 0);
    seen.map(|outcome| format!("{outcome} {}", count(outcome))).collect::<Vec<_>>().join(", ")
}

pub fn change(report: &Report, runs: &[&RunReport]) -> String {
    let (change, margin) = report.change(runs);
    let margin = margin.map(|margin| format!(" ± {:.1}", margin * 100.0)).unwrap_or_default();
    format!("{:+.1}{margin} points on the same seeds", change * 100.0)
}

pub fn summary(report: &Report) -> String {
    let stopped = if report.interrupted { ", interrupted" } else { "" };
    let mut lines = vec![format!(
        "{}, played by \"{}\": {} runs{stopped}. Intervals are 95%.",
        report.game,
        report.bot,
        report.runs.len()
    )];
    for (index, (name, runs)) in report.by_variant().iter().enumerate() {
        lines.push(format!("\n{name}: {}", outcomes(runs)));
        let mut rows = vec![("wins".to_owned(), Rate::of_wins(runs).to_string())];
        rows.extend((index > 0).then(|| ("change".to_owned(), change(report, runs))));
        let groups = by_label(runs).into_iter().filter(|(_, own)| own.len() < runs.len());
        rows.extend(
            groups.map(|((label, value), own)| (format!("wins, {label} {value}"), Rate::of_wins(&own).to_string())),
        );
        rows.push(("progress".to_owned(), spread(runs.iter().map(|run| run.progress))));
        rows.push(("ticks".to_owned(), spread(runs.iter().map(|run| run.ticks as f64))));
        for metric in metric_names(runs.iter().copied()) {
            let (mean, margin) = mean(runs.iter().filter_map(|run| run.metrics.get(metric).copied()));
            let margin = margin.map(|margin| format!(" ± {}", figure(margin))).unwrap_or_default();
            rows.push((metric.to_owned(), format!("mean {}{margin}", figure(mean))));
        }
        for (kind, picks) in report.picks(runs) {
            let unused = picks.iter().filter(|pick| pick.picked.count == 0).count();
            rows.push((format!("{kind} never used"), format!("{unused} of {}", picks.len())));
        }
        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        lines.extend(rows.iter().map(|(name, value)| format!("  {name:width$}  {value}")));
    }
    for record in report.faults() {
        let why = record.run.error.as_deref().unwrap_or("the run never ends");
        lines.push(format!("\nseed {} ({}): {why}", record.run.seed, record.variant));
        lines.extend(record.replay.iter().map(|path| format!("  replay: {}", path.display())));
    }
    lines.join("\n").replace(|c: char| c.is_control() && c != '\n', "?") + "\n"
}

/// A spreadsheet would run text that starts like a formula, so an apostrophe goes before it.
fn cell(text: &str) -> String {
    let guard =
        if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

pub fn csv(report: &Report) -> String {
    let runs = || report.runs.iter().map(|record| &record.run);
    let labels: BTreeSet<_> = runs().flat_map(|run| run.labels.keys()).map(String::as_str).collect();
    let (metrics, kinds) = (metric_names(runs()), || report.catalogue.keys().map(String::as_str));
    let fixed = ["variant", "seed", "outcome", "ticks", "hash", "progress"].into_iter();
    let header = fixed.chain(labels.iter().copied()).chain(metrics.iter().copied()).chain(kinds()).map(cell);
    let mut rows = vec![header.collect::<Vec<_>>().join(",")];
    for record in &report.runs {
        let run = &record.run;
        let mut row = vec![cell(&record.variant), run.seed.to_string(), cell(&run.outcome), run.ticks.to_string()];
        row.extend([cell(&run.hash), run.progress.to_string()]);
        row.extend(labels.iter().map(|name| cell(run.labels.get(*name).map_or("", String::as_str))));
        row.extend(metrics.iter().map(|name| run.metrics.get(*name).map(f64::to_string).unwrap_or_default()));
        row.extend(kinds().map(|kind| cell(&run.picks.get(kind).map(|ids| ids.join(" ")).unwrap_or_default())));
        rows.push(row.join(","));
    }
    rows.join("\r\n") + "\r\n"
}
