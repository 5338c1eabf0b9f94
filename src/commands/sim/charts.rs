//! The report's charts, as inline SVG.

use super::report::Rate;
use super::text::figure;

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 190.0;
/// The plot's left, top, right and bottom edges.
const PLOT: [f64; 4] = [52.0, 10.0, WIDTH - 14.0, HEIGHT - 26.0];
const BINS: usize = 16;

pub const COLORS: [&str; 6] = ["#1f6fb5", "#d9730d", "#2e8b57", "#b5348c", "#6b5bd2", "#7a6a53"];

/// A bar for the share, and a whisker for its interval.
pub fn rate(rate: Rate) -> String {
    let [share, low, high] = [rate.share, rate.low, rate.high].map(|share| 1.0 + share * 158.0);
    format!(
        "<svg class='rate' viewBox='0 0 160 14'><rect width='160' height='14' rx='3' fill='#e8ebef'/>\
         <rect width='{share:.1}' height='14' rx='3' fill='#86b7e2'/>\
         <path d='M{low:.1} 3v8m0-4H{high:.1}m0-4v8' stroke='#12304b' stroke-width='1.5' fill='none'/></svg>"
    )
}

struct Axes {
    x: [f64; 2],
    y: [f64; 2],
}

/// A range that holds the values, and is never empty.
fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    if low > high {
        [0.0, 1.0]
    } else if low == high {
        [low, low + 1.0]
    } else {
        [low, high]
    }
}

impl Axes {
    fn place(&self, x: f64, y: f64) -> [f64; 2] {
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
        [PLOT[0] + share(x, self.x) * (PLOT[2] - PLOT[0]), PLOT[3] - share(y, self.y) * (PLOT[3] - PLOT[1])]
    }

    fn frame(&self, marks: &str) -> String {
        let rule = |share: f64| {
            let [x, y] = [self.x, self.y].map(|[low, high]| low + (high - low) * share);
            let ([across, up], [left, _, right, bottom]) = (self.place(x, y), PLOT);
            let anchor = if share == 1.0 { "end" } else { "middle" };
            format!(
                "<path d='M{left} {up:.1}H{right}' stroke='#dde1e6'/><text x='{}' y='{:.1}' text-anchor='end'>{}</text>\
                 <text x='{across:.1}' y='{}' text-anchor='{anchor}'>{}</text>",
                left - 6.0,
                up + 4.0,
                figure(y),
                bottom + 18.0,
                figure(x)
            )
        };
        format!("<svg viewBox='0 0 {WIDTH} {HEIGHT}'>{}{marks}</svg>", [0.0, 0.5, 1.0].map(rule).concat())
    }
}

/// How many of each series' values fall in each of some equal ranges.
pub fn histogram(series: &[Vec<f64>]) -> String {
    let mut x = range(series.iter().flatten().copied());
    // Whole numbers in bins of a fractional width would leave some bins empty for no reason.
    if series.iter().flatten().all(|value| value.fract() == 0.0) {
        x[1] = x[0] + ((x[1] - x[0] + 1.0) / BINS as f64).ceil() * BINS as f64;
    }
    let count = |values: &Vec<f64>| {
        let mut counts = [0.0; BINS];
        values
            .iter()
            .for_each(|value| counts[(((value - x[0]) / (x[1] - x[0]) * BINS as f64) as usize).min(BINS - 1)] += 1.0);
        counts
    };
    let counts: Vec<_> = series.iter().map(count).collect();
    let axes = Axes { x, y: range(counts.iter().flatten().map(|count| (count / 2.0f64).ceil() * 2.0).chain([0.0])) };
    let bin_width = (PLOT[2] - PLOT[0]) / BINS as f64;
    let width = (bin_width - 2.0) / series.len() as f64;
    let mut bars = String::new();
    for (index, (counts, color)) in counts.iter().zip(COLORS.iter().cycle()).enumerate() {
        for (bin, count) in counts.iter().enumerate() {
            let (left, top) = (PLOT[0] + bin as f64 * bin_width + index as f64 * width, axes.place(x[0], *count)[1]);
            bars += &format!(
                "<rect x='{left:.1}' y='{top:.1}' width='{width:.1}' height='{:.1}' fill='{color}'/>",
                PLOT[3] - top
            );
        }
    }
    axes.frame(&bars)
}

/// Each series' median as a line, over a band from its first quartile to its third.
pub fn curves(series: &[Vec<(f64, [f64; 3])>]) -> String {
    let points = || series.iter().flatten();
    let axes =
        Axes { x: range(points().map(|point| point.0)), y: range(points().flat_map(|point| point.1).chain([0.0])) };
    let draw = |(points, color): (&Vec<(f64, [f64; 3])>, &&str)| {
        let along = |quartile: usize| {
            let placed = points.iter().map(|(x, quartiles)| axes.place(*x, quartiles[quartile]));
            placed.map(|[x, y]| format!("{x:.1},{y:.1} ")).collect::<Vec<_>>()
        };
        let band: String = along(0).into_iter().chain(along(2).into_iter().rev()).collect();
        let line = along(1).concat();
        format!(
            "<polygon points='{band}' fill='{color}' opacity='.16'/><polyline points='{line}' fill='none' stroke='{color}' stroke-width='2'/>"
        )
    };
    axes.frame(&series.iter().zip(COLORS.iter().cycle()).map(draw).collect::<String>())
}
