//! A grid over the bodies, counting-sorted by team, strip and column, so that a run of cells in a strip is one slice.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::hardware::{Hardware, ROWS_TO_A_JOB};
use super::{Body, SLACK, least, most};

/// Bodies of all teams to a square as high as a strip, on average. Fewer make more slices to visit; more, longer ones.
const CROWD: f64 = 3.5;
/// Narrow columns trim the ends of a slice, and cost little.
const COLUMNS_TO_A_SQUARE: f64 = 2.0;
/// Each strip fills a multiple of this many slots, by repeating its last entry in a column that no search reaches.
pub(super) const LANES: usize = 4;
const GAP: u32 = u32::MAX;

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

/// What some bodies have between them.
#[derive(Clone, Copy)]
struct Extent {
    area: Area,
    largest_radius: f64,
    count: usize,
    teams: u8,
    common_layers: u32,
}

impl Extent {
    const EMPTY: Self = Self {
        area: [f64::MAX, f64::MAX, f64::MIN, f64::MIN],
        largest_radius: 0.0,
        count: 0,
        teams: 0,
        common_layers: !0,
    };

    fn of(body: &Body) -> Self {
        let area = [body.x, body.y, body.x, body.y];
        Self { area, largest_radius: body.radius, count: 1, teams: 1 << body.team(), common_layers: body.layers }
    }

    fn join(self, other: Self) -> Self {
        let (a, b) = (self.area, other.area);
        Self {
            area: [least(a[0], b[0]), least(a[1], b[1]), most(a[2], b[2]), most(a[3], b[3])],
            largest_radius: most(self.largest_radius, other.largest_radius),
            count: self.count + other.count,
            teams: self.teams | other.teams,
            common_layers: self.common_layers & other.common_layers,
        }
    }
}

#[derive(Default)]
pub(crate) struct Index {
    pub(super) hardware: Hardware,
    /// By slot.
    pub(super) entries: Vec<Entry>,
    /// By slot; empty until `add_details`.
    pub(super) details: Vec<Detail>,
    /// The team of each run of `LANES` slots.
    pub(super) group_teams: Vec<u8>,
    /// By row.
    pub(super) ids: Vec<u32>,
    /// Each row's slot, or `GAP`. While the index is being built it holds the team, and then the cell.
    pub(super) slots: Vec<u32>,
    /// The teams that have bodies, rising.
    pub(super) teams: Vec<usize>,
    pub(super) largest_radius: f64,
    /// The layers that every body is on.
    pub(super) common_layers: u32,
    /// Each team's longest sight and detection; set with the details.
    pub(super) longest: [[f64; 2]; 8],
    pub(super) strip_height: f64,
    /// By row. Rows are large, so sorting works on this copy.
    points: Vec<[f64; 2]>,
    /// By slot.
    rows: Vec<u32>,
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

    fn gather(&mut self, bodies: &[Body]) -> Extent {
        self.points.resize(bodies.len(), [0.0; 2]);
        self.slots.resize(bodies.len(), GAP);
        self.ids.resize(bodies.len(), 0);
        let columns = self.slots.chunks_mut(ROWS_TO_A_JOB).zip(self.ids.chunks_mut(ROWS_TO_A_JOB));
        let jobs = bodies.chunks(ROWS_TO_A_JOB).zip(self.points.chunks_mut(ROWS_TO_A_JOB)).zip(columns);
        let whole = Mutex::new(Extent::EMPTY);
        self.hardware.walk(bodies.len(), jobs, |((bodies, points), (slots, ids))| {
            let mut extent = Extent::EMPTY;
            for (index, body) in bodies.iter().enumerate() {
                (points[index], slots[index], ids[index]) = ([body.x, body.y], GAP, body.id);
                if body.id != 0 {
                    (slots[index], extent) = (body.team() as u32, extent.join(Extent::of(body)));
                }
            }
            let mut whole = whole.lock().unwrap_or_else(PoisonError::into_inner);
            *whole = whole.join(extent);
        });
        whole.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn fit(
        &mut self,
        Extent { area: [left, top, right, bottom], largest_radius, count, teams, common_layers }: Extent,
    ) {
        (self.largest_radius, self.common_layers) = (largest_radius, common_layers);
        let [width, height] = [right - left, bottom - top].map(|length| least(most(0.0, length), 1e100));
        let share = CROWD / count.max(1) as f64;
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
        for (&[x, y], slot) in self.points.iter().zip(&mut slots).filter(|(_, slot)| **slot != GAP) {
            let cell = self.first_cell[*slot as usize & 7] + self.strip(y) * width + self.column(x);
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

    /// Gives each row its slot, and each slot its row.
    fn deal_slots(&mut self) {
        self.rows.resize(self.group_teams.len() * LANES, 0);
        let (rows, starts) = (&mut self.rows[..], &mut self.starts[1..]);
        for (row, slot) in (0..).zip(&mut self.slots).filter(|(_, slot)| **slot != GAP) {
            let next = &mut starts[*slot as usize];
            (*slot, *next) = (*next, *next + 1);
            rows[*slot as usize] = row;
        }
        for cells in starts.chunks_exact(self.columns + 1) {
            let padding = cells[self.columns - 1] as usize..cells[self.columns] as usize;
            padding.for_each(|slot| rows[slot] = rows[slot - 1]);
        }
    }

    pub fn rebuild(&mut self, bodies: &[Body]) {
        let extent = self.gather(bodies);
        self.fit(extent);
        self.count_cells();
        self.deal_slots();
        self.details.clear();
        self.entries.resize(self.rows.len(), Entry::default());
        let jobs = self.entries.chunks_mut(ROWS_TO_A_JOB).zip(self.rows.chunks(ROWS_TO_A_JOB)).enumerate();
        self.hardware.walk(bodies.len(), jobs, |(job, (entries, rows))| {
            for ((slot, entry), row) in ((job * ROWS_TO_A_JOB) as i64..).zip(entries).zip(rows) {
                let Body { x, y, range, layers, seeks, .. } = bodies[*row as usize];
                *entry = Entry { x, y, range, rank: i64::from(*row) << 32 | slot, layers, seeks };
            }
        });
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
