//! The report as one page that needs no other file and runs no script.

use std::collections::BTreeMap;

use trellis_core::simulation::RunReport;

use super::report::{Rate, Record, Report, by_label, mean, metric_names, quartiles};
use super::{charts, text};

const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;color:#1b2430;max-width:1180px;margin:2em auto;padding:0 1.2em}\
    h1{margin-bottom:.1em}h2{margin-top:1.8em;border-bottom:1px solid #dde1e6}p{color:#4a5563}\
    table{border-collapse:collapse}th,td{padding:.25em 1.2em .25em 0;text-align:left;vertical-align:middle}\
    th{color:#4a5563;font-weight:600}tr+tr{border-top:1px solid #eef0f3}td{font-variant-numeric:tabular-nums;overflow-wrap:anywhere}\
    .rate{width:160px;height:14px;vertical-align:-2px;margin-right:.6em}svg text{font-size:11px;fill:#4a5563}\
    .charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(330px,1fr));gap:1.2em}figure{margin:0}\
    figcaption{font-weight:600}pre{white-space:pre-wrap;margin:0}";

type Variants<'a> = [(&'a str, Vec<&'a RunReport>)];

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: String = rows.map(|row| format!("<tr><td>{}</tr>", row.join("<td>"))).collect();
    if rows.is_empty() { rows } else { format!("<table><tr><th>{}</tr>{rows}</table>", header.join("<th>")) }
}

fn rate(rate: Rate) -> String {
    format!("{}{rate}", charts::rate(rate))
}

fn figure(caption: &str, chart: &str) -> String {
    format!("<figure><figcaption>{}</figcaption>{chart}</figure>", escape(caption))
}

fn win_rates(report: &Report, variants: &Variants) -> String {
    let rows = variants.iter().enumerate().flat_map(|(index, (name, runs))| {
        let color = charts::COLORS[index % charts::COLORS.len()];
        let note =
            text::outcomes(runs) + &if index > 0 { format!("; {}", text::change(report, runs)) } else { String::new() };
        let whole = [format!("<b style='color:{color}'>■ {}</b>", escape(name)), rate(Rate::of_wins(runs)), note];
        let groups = by_label(runs).into_iter().filter(|(_, own)| own.len() < runs.len());
        let group = |((label, value), own): (_, Vec<_>)| {
            [format!("&emsp;{}: {}", escape(label), escape(value)), rate(Rate::of_wins(&own)), text::outcomes(&own)]
        };
        [whole].into_iter().chain(groups.map(group)).collect::<Vec<_>>()
    });
    format!("<h2>Win rates</h2>{}", table(["Runs", "Won (95% interval)", "Outcomes"], rows))
}

fn lengths(variants: &Variants) -> String {
    let chart = |caption, length: fn(&RunReport) -> f64| {
        let series: Vec<_> = variants.iter().map(|(_, runs)| runs.iter().map(|run| length(run)).collect()).collect();
        figure(caption, &charts::histogram(&series))
    };
    let charts =
        [chart("Runs by progress reached", |run| run.progress), chart("Runs by ticks", |run| run.ticks as f64)];
    format!("<h2>Run lengths</h2><div class='charts'>{}</div>", charts.concat())
}

fn curve(runs: &[&RunReport], metric: &str) -> Vec<(f64, [f64; 3])> {
    let mut values = BTreeMap::<i64, Vec<f64>>::new();
    for (progress, metrics) in runs.iter().flat_map(|run| &run.curve) {
        metrics.get(metric).into_iter().for_each(|value| values.entry(*progress as i64).or_default().push(*value));
    }
    values.into_iter().map(|(progress, values)| (progress as f64, quartiles(values.into_iter()))).collect()
}

fn metrics(report: &Report, variants: &Variants) -> String {
    let chart = |metric: &str| {
        let at_end = |(_, runs): &(_, Vec<&RunReport>)| {
            text::figure(mean(runs.iter().filter_map(|run| run.metrics.get(metric).copied())).0)
        };
        let caption =
            format!("{metric}: ends at {} on average", variants.iter().map(at_end).collect::<Vec<_>>().join(" / "));
        let curves: Vec<_> = variants.iter().map(|(_, runs)| curve(runs, metric)).collect();
        // A metric that moves only at the end, or in few runs, has no curve to show.
        if curves.iter().flatten().all(|(_, quartiles)| *quartiles == [0.0; 3]) {
            (String::new(), format!("<li>{}</li>", escape(&caption)))
        } else {
            (figure(&caption, &charts::curves(&curves)), String::new())
        }
    };
    let names = metric_names(report.runs.iter().map(|record| &record.run));
    let (charts, others): (String, String) = names.into_iter().map(chart).unzip();
    let how = "The median and the middle half of the runs still going, against the game's progress.";
    format!("<h2>Metrics</h2><p>{how}</p><div class='charts'>{charts}</div><ul>{others}</ul>")
}

fn picks(report: &Report, variants: &Variants) -> String {
    let mut html = String::new();
    for (name, runs) in variants {
        for (kind, picks) in report.picks(runs) {
            let (used, unused): (Vec<_>, Vec<_>) = picks.iter().partition(|pick| pick.picked.count > 0);
            let rows = used.iter().map(|pick| [escape(pick.id), rate(pick.picked), rate(pick.won)]);
            let unused = unused.iter().map(|pick| escape(pick.id)).collect::<Vec<_>>().join(", ");
            html += &format!("<h2>Use of {} ({})</h2>", escape(kind), escape(name));
            html += &format!("<p><b>Never used:</b> {}</p>", if unused.is_empty() { "none" } else { &unused });
            html += &table(["Id", "Runs that used it", "Of those, won"], rows);
        }
    }
    html
}

fn outliers(report: &Report) -> String {
    let row = |(what, record): (String, &Record)| {
        let replay = record.replay.as_ref().map(|path| format!("trellis replay {}", path.display()));
        let run =
            format!("seed {} ({}), progress {}", record.run.seed, record.variant, text::figure(record.run.progress));
        let how = replay.unwrap_or_else(|| "not recorded; play this seed again with --record".to_owned());
        [format!("<pre>{}</pre>", escape(&what)), escape(&run), format!("<code>{}</code>", escape(&how))]
    };
    let faults =
        report.faults().map(|record| (record.run.error.clone().unwrap_or_else(|| "never ends".to_owned()), record));
    format!(
        "<h2>Outliers and faults</h2>{}",
        table(["What", "Run", "Replay"], faults.chain(report.outliers()).map(row))
    )
}

pub fn page(report: &Report) -> String {
    let (variants, game) = (report.by_variant(), escape(&report.game));
    let choices = report.options.iter().chain(report.sets.iter().map(|(path, value)| (path, value)));
    let choices: String = choices.map(|(name, value)| format!(", {name} = {value}")).collect();
    let stopped = if report.interrupted { " The batch was interrupted." } else { "" };
    let about = escape(&format!("{} runs played by the bot \"{}\"{choices}.{stopped}", report.runs.len(), report.bot));
    let sections = [
        win_rates(report, &variants),
        lengths(&variants),
        metrics(report, &variants),
        outliers(report),
        picks(report, &variants),
    ];
    format!(
        "<!doctype html><html lang='en'><meta charset='utf-8'><meta name='viewport' content='width=device-width'>\
         <title>Balance of {game}</title><style>{STYLE}</style><h1>Balance of {game}</h1><p>{about}</p>{}</html>\n",
        sections.concat()
    )
}
