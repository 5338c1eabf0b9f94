//! A grid over the bodies, counting-sorted by team and cell, so that a row of cells is one slice.

use std::ops::Range;

use super::Body;

/// Bodies of all teams to a cell, on average. Fewer make more slices to visit; more make longer ones.
const CROWD: f64 = 3.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub x: f64,
    pub y: f64,
    pub row: u32,
    pub layers: u32,
}

/// What only some sweeps need of a body, kept apart so that entries stay small.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    pub radius: f64,
    pub sight: f64,
    pub detect: f64,
    pub seen: u8,
}

#[derive(Default)]
pub(crate) struct Index {
    /// By slot.
    pub(super) entries: Vec<Entry>,
    pub(super) details: Vec<Detail>,
    /// By row.
    pub(super) ids: Vec<u32>,
    /// The teams that have bodies, rising.
    pub(super) teams: Vec<usize>,
    pub(super) largest_radius: f64,
    pub(super) cell_size: f64,
    first_cell: [usize; 8],
    starts: Vec<u32>,
    /// Each living body's slot, in row order; its cell, while the index is being built.
    slots: Vec<u32>,
    origin: [f64; 2],
    scale: f64,
    columns: usize,
    rows: usize,
}

impl Index {
    fn column(&self, x: f64) -> usize {
        (((x - self.origin[0]) * self.scale) as u32 as usize).min(self.columns - 1)
    }

    fn row(&self, y: f64) -> usize {
        (((y - self.origin[1]) * self.scale) as u32 as usize).min(self.rows - 1)
    }

    /// Fits the grid to the living bodies, and returns how many they are.
    fn measure(&mut self, bodies: &[Body]) -> usize {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        let (mut teams, mut count, mut largest) = (0u8, 0, 0.0);
        // Plain comparisons compile to single instructions, unlike `f64::min`.
        let least = |a: f64, b: f64| if b < a { b } else { a };
        let most = |a: f64, b: f64| if b > a { b } else { a };
        for body in bodies.iter().filter(|body| body.id != 0) {
            low = [least(low[0], body.x), least(low[1], body.y)];
            high = [most(high[0], body.x), most(high[1], body.y)];
            largest = most(largest, body.radius);
            teams |= 1 << body.team();
            count += 1;
        }
        let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis]).clamp(0.0, 1e100));
        let share = CROWD / count.max(1) as f64;
        self.cell_size = (width * height * share).sqrt().max(width.max(height) * share).max(1e-6);
        (self.origin, self.scale, self.largest_radius) = (low, 1.0 / self.cell_size, largest);
        (self.columns, self.rows) = ((width * self.scale) as usize + 1, (height * self.scale) as usize + 1);
        self.teams.clear();
        for team in (0..8).filter(|team| teams >> team & 1 == 1) {
            self.first_cell[team] = self.teams.len() * self.columns * self.rows;
            self.teams.push(team);
        }
        count
    }

    pub fn rebuild(&mut self, bodies: &[Body]) {
        let count = self.measure(bodies);
        self.starts.clear();
        self.starts.resize(self.teams.len() * self.columns * self.rows + 2, 0);
        self.slots.clear();
        let living = || (0..).zip(bodies).filter(|(_, body)| body.id != 0);
        for (_, body) in living() {
            let cell = self.first_cell[body.team()] + self.row(body.y) * self.columns + self.column(body.x);
            self.slots.push(cell as u32);
            self.starts[cell + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(count, Entry::default());
        self.ids.resize(bodies.len(), 0);
        for ((row, body), slot) in living().zip(&mut self.slots) {
            let next = &mut self.starts[*slot as usize + 1];
            (*slot, *next) = (*next, *next + 1);
            self.entries[*slot as usize] = Entry { x: body.x, y: body.y, row, layers: body.layers };
            self.ids[row as usize] = body.id;
        }
    }

    /// Takes in what may have changed without moving a body.
    pub(super) fn refresh(&mut self, bodies: &[Body], detailed: bool) {
        self.details.resize(if detailed { self.entries.len() } else { 0 }, Detail::default());
        for (body, slot) in bodies.iter().filter(|body| body.id != 0).zip(&self.slots) {
            self.entries[*slot as usize].layers = body.layers;
            if let Some(detail) = self.details.get_mut(*slot as usize) {
                *detail = Detail { radius: body.radius, sight: body.sight, detect: body.detect, seen: body.seen };
            }
        }
    }

    /// Runs of slots that hold all of a team's bodies within `reach` of a point, and others. The team must be in `teams`.
    #[inline]
    pub(super) fn around(&self, team: usize, x: f64, y: f64, reach: f64) -> impl Iterator<Item = Range<usize>> {
        let left = self.column(x - reach);
        let right = self.column(x + reach).max(left);
        (self.row(y - reach)..self.row(y + reach) + 1).map(move |row| {
            let first = self.first_cell[team] + row * self.columns;
            self.starts[first + left] as usize..self.starts[first + right + 1] as usize
        })
    }
}
