//! A grid over the bodies, counting-sorted by team, strip and column, so that a run of cells in a strip is one slice.

use std::ops::Range;

use super::{Body, SLACK, least, most};

/// Bodies of all teams to a square as high as a strip, on average. Fewer make more slices to visit; more, longer ones.
const CROWD: f64 = 3.5;
/// Narrow columns trim the ends of a slice, and cost little.
const COLUMNS_TO_A_SQUARE: f64 = 2.0;
/// Each strip fills a multiple of this many slots, by repeating its last entry in a column that no search reaches.
pub(super) const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub x: f64,
    pub y: f64,
    pub range: f64,
    /// The row above the slot, so that it sorts as ids do.
    pub rank: i64,
    pub layers: u32,
    pub seeks: u32,
}

impl Entry {
    pub fn row(&self) -> usize {
        (self.rank >> 32) as usize
    }
}

/// What only some sweeps need of a body, kept apart so that entries stay small.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    pub radius: f64,
    /// The squared distances that its sight and its detection cover.
    pub covers: [f64; 2],
    pub seen: u8,
}

/// Left, top, right and bottom.
pub(super) type Area = [f64; 4];

#[derive(Default)]
pub(crate) struct Index {
    /// By slot.
    pub(super) entries: Vec<Entry>,
    /// By slot; empty until `add_details`.
    pub(super) details: Vec<Detail>,
    /// The team of each run of `LANES` slots.
    pub(super) group_teams: Vec<u8>,
    /// By row.
    pub(super) ids: Vec<u32>,
    /// Each living body's slot, in row order; its team and then its cell, while the index is being built.
    pub(super) slots: Vec<u32>,
    /// The teams that have bodies, rising.
    pub(super) teams: Vec<usize>,
    pub(super) largest_radius: f64,
    /// The layers that every body is on.
    pub(super) common_layers: u32,
    /// Each team's longest sight and detection; set with the details.
    pub(super) longest: [[f64; 2]; 8],
    pub(super) strip_height: f64,
    /// In row order. Rows are large, so they are read only once.
    unsorted: Vec<Entry>,
    first_cell: [usize; 8],
    starts: Vec<u32>,
    origin: [f64; 2],
    scale: [f64; 2],
    columns: usize,
    strips: usize,
}

/// The squared distance that a radius covers; a radius of 0 covers nothing.
pub(super) fn cover(radius: f64) -> f64 {
    if radius > 0.0 { (radius + SLACK) * (radius + SLACK) } else { -1.0 }
}

impl Index {
    #[inline]
    fn column(&self, x: f64) -> usize {
        (((x - self.origin[0]) * self.scale[0]) as u32 as usize).min(self.columns - 1)
    }

    #[inline]
    fn strip(&self, y: f64) -> usize {
        (((y - self.origin[1]) * self.scale[1]) as u32 as usize).min(self.strips - 1)
    }

    /// Takes in the living bodies, and returns the area and the teams that they span.
    fn gather(&mut self, bodies: &[Body]) -> (Area, u8) {
        let (mut area, mut teams, mut largest, mut common) = ([f64::MAX, f64::MAX, f64::MIN, f64::MIN], 0, 0.0, !0);
        self.unsorted.resize(bodies.len(), Entry::default());
        self.slots.resize(bodies.len(), 0);
        self.ids.resize(bodies.len(), 0);
        let (unsorted, slots, mut count) = (&mut self.unsorted[..], &mut self.slots[..], 0);
        for ((row, body), id) in (0..).zip(bodies).zip(&mut self.ids).filter(|((_, body), _)| body.id != 0) {
            let Body { x, y, range, layers, seeks, .. } = *body;
            area = [least(area[0], x), least(area[1], y), most(area[2], x), most(area[3], y)];
            (largest, teams, common) = (most(largest, body.radius), teams | 1 << body.team(), common & layers);
            unsorted[count] = Entry { x, y, range, rank: row << 32, layers, seeks };
            (slots[count], *id) = (body.team() as u32, body.id);
            count += 1;
        }
        self.slots.truncate(count);
        (self.largest_radius, self.common_layers) = (largest, common);
        (area, teams)
    }

    fn fit(&mut self, [left, top, right, bottom]: Area, teams: u8) {
        let [width, height] = [right - left, bottom - top].map(|length| least(most(0.0, length), 1e100));
        let share = CROWD / self.slots.len().max(1) as f64;
        self.strip_height = (width * height * share).sqrt().max(width.max(height) * share).max(1e-6);
        (self.origin, self.scale) = ([left, top], [COLUMNS_TO_A_SQUARE, 1.0].map(|cells| cells / self.strip_height));
        (self.columns, self.strips) = ((width * self.scale[0]) as usize + 1, (height * self.scale[1]) as usize + 1);
        self.teams.clear();
        for team in (0..8).filter(|team| teams >> team & 1 == 1) {
            self.first_cell[team] = self.teams.len() * (self.columns + 1) * self.strips;
            self.teams.push(team);
        }
    }

    /// Leaves the start of each cell one place late in `starts`, where filling the cell moves it on to the next's.
    fn count_cells(&mut self) {
        let (mut starts, mut slots) = (std::mem::take(&mut self.starts), std::mem::take(&mut self.slots));
        let width = self.columns + 1;
        starts.clear();
        starts.resize(self.teams.len() * width * self.strips + 1, 0);
        for (entry, slot) in self.unsorted.iter().zip(&mut slots) {
            let cell = self.first_cell[*slot as usize & 7] + self.strip(entry.y) * width + self.column(entry.x);
            *slot = cell as u32;
            starts[cell + 1] += 1;
        }
        self.group_teams.clear();
        let mut total = 0;
        for (strip, cells) in starts[1..].chunks_exact_mut(width).enumerate() {
            cells.iter_mut().for_each(|cell| (*cell, total) = (total, total + *cell));
            total = total.next_multiple_of(LANES as u32);
            cells[width - 1] = total;
            self.group_teams.resize(total as usize / LANES, self.teams[strip / self.strips] as u8);
        }
        (self.starts, self.slots) = (starts, slots);
    }

    pub fn rebuild(&mut self, bodies: &[Body]) {
        let (area, teams) = self.gather(bodies);
        self.fit(area, teams);
        self.count_cells();
        self.details.clear();
        self.entries.resize(self.group_teams.len() * LANES, Entry::default());
        let (entries, starts) = (&mut self.entries[..], &mut self.starts[1..]);
        for (entry, slot) in self.unsorted.iter().zip(&mut self.slots) {
            let next = &mut starts[*slot as usize];
            (*slot, *next) = (*next, *next + 1);
            entries[*slot as usize] = Entry { rank: entry.rank | i64::from(*slot), ..*entry };
        }
        for cells in starts.chunks_exact(self.columns + 1) {
            let padding = cells[self.columns - 1] as usize..cells[self.columns] as usize;
            padding.for_each(|slot| entries[slot] = entries[slot - 1]);
        }
    }

    /// Takes in the changes that move no body.
    pub fn refresh(&mut self, bodies: &[Body]) {
        self.details.clear();
        for entry in &mut self.entries {
            let body = &bodies[entry.row()];
            (entry.range, entry.layers, entry.seeks) = (body.range, body.layers, body.seeks);
            self.common_layers &= body.layers;
        }
    }

    pub(super) fn add_details(&mut self, bodies: &[Body]) {
        if !self.details.is_empty() {
            return;
        }
        self.longest = Default::default();
        self.details.extend(self.entries.iter().map(|entry| {
            let body = &bodies[entry.row()];
            let longest = &mut self.longest[body.team()];
            *longest = [most(longest[0], body.sight), most(longest[1], body.detect)];
            Detail { radius: body.radius, covers: [cover(body.sight), cover(body.detect)], seen: body.seen }
        }));
    }

    /// Runs of slots that hold all of a team's bodies within `reach` of an area, and others. The team must be in `teams`.
    #[inline(always)]
    pub(super) fn around(&self, team: usize, area: Area, reach: f64) -> impl Iterator<Item = Range<usize>> {
        let left = self.column(area[0] - reach);
        let right = self.column(area[2] + reach).max(left);
        (self.strip(area[1] - reach)..self.strip(area[3] + reach) + 1).map(move |strip| {
            let first = self.first_cell[team] + strip * (self.columns + 1);
            self.starts[first + left] as usize..self.starts[first + right + 1] as usize
        })
    }
}
