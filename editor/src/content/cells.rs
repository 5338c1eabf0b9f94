//! An entry's cells as layers on one grid, and the changes that painting them comes to.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use trellis_content::{Address, Change, Content, Grid, Node, Shape};

pub type Cell = (i32, i32);

/// The most columns or rows that are drawn.
const MAX_SIDE: i32 = 256;

/// One cell, or one list of cells.
pub struct Layer {
    pub at: Address,
    pub cells: Vec<Cell>,
    pub is_list: bool,
    /// Whether its cells are the corners of a way, in order.
    pub is_route: bool,
}

/// The grid that an entry's cells lie on.
pub struct Board {
    pub grid: Grid,
    pub first: i32,
    pub columns: i32,
    pub rows: i32,
    pub layers: Vec<Layer>,
}

fn read(node: &Node) -> Cell {
    let axis = |name| node.get(name).and_then(Node::as_f64).unwrap_or_default() as i32;
    (axis("x"), axis("y"))
}

impl Board {
    /// The grid is as large as the entry's `width` and `height` say, or else a little larger than its cells need.
    pub fn of(content: &Content, entry: &Address) -> Option<Self> {
        let (mut layers, mut layout) = (Vec::<Layer>::new(), None);
        content.walk(entry, &mut |at, node, of| {
            let (shape, cells, is_list) = match content.schema.shape(of) {
                Shape::List { of, .. } => (content.schema.shape(of), node.items(), true),
                shape => (shape, std::slice::from_ref(node), false),
            };
            let is_item = layers.last().is_some_and(|last| last.is_list && at.path.starts_with(&last.at.path));
            if let (&Shape::Cell { grid, first, is_route, .. }, false) = (shape, is_item) {
                layout.get_or_insert((grid, first));
                layers.push(Layer { at: at.clone(), cells: cells.iter().map(read).collect(), is_list, is_route });
            }
        });
        let (grid, first) = layout?;
        let side = |field: &str, axis: fn(&Cell) -> i32| {
            let furthest = layers.iter().flat_map(|layer| &layer.cells).map(axis).max().unwrap_or(first);
            let given = content.get(&entry.join(field)).and_then(Node::as_f64);
            (given.unwrap_or((f64::from(furthest) - f64::from(first) + 4.0).max(8.0)) as i32).clamp(1, MAX_SIDE)
        };
        Some(Self { grid, first, columns: side("width", |cell| cell.0), rows: side("height", |cell| cell.1), layers })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |y| {
            (0..self.columns).map(move |x| (x.saturating_add(self.first), y.saturating_add(self.first)))
        })
    }

    /// The distance from one cell to the next along each axis, when a cell is 1 tall.
    fn pitch(&self) -> Vec2 {
        if self.grid == Grid::Hex { vec2(0.75_f32.sqrt(), 1.0) } else { Vec2::ONE }
    }

    /// The height of a cell and the grid's corner, to fill `area`.
    pub fn fit(&self, area: Rect) -> (f32, Pos2) {
        let extent = vec2(self.columns as f32, self.rows as f32) * self.pitch() + Vec2::splat(0.6);
        let size = (area.size() / extent).min_elem().min(64.0);
        (size, area.center() - (extent - Vec2::splat(0.6)) * size / 2.0)
    }

    /// Hexes are flat-topped, and odd columns sit half a hex higher.
    pub fn centre(&self, (x, y): Cell, (size, corner): (f32, Pos2)) -> Pos2 {
        let lift = if self.grid == Grid::Hex { 0.25 - 0.5 * x.rem_euclid(2) as f32 } else { 0.0 };
        let from_first = vec2(x as f32, y as f32 + lift) - Vec2::splat(self.first as f32 - 0.5);
        corner + from_first * self.pitch() * size
    }

    /// The cell at a place.
    pub fn cell_at(&self, at: Pos2, fit: (f32, Pos2)) -> Option<Cell> {
        let distance = |cell: &Cell| self.centre(*cell, fit).distance(at);
        self.cells().filter(|cell| distance(cell) < fit.0 * 0.72).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The cells on a line, in order.
    pub fn cells_between(&self, from: Pos2, to: Pos2, fit: (f32, Pos2)) -> Vec<Cell> {
        let steps = (from.distance(to) / fit.0 * 3.0).ceil().clamp(1.0, 1024.0);
        let mut cells =
            Vec::from_iter((0..=steps as u32).filter_map(|step| self.cell_at(from.lerp(to, step as f32 / steps), fit)));
        cells.dedup();
        cells
    }

    pub fn outline(&self, centre: Pos2, size: f32) -> Vec<Pos2> {
        let (corners, radius, turn) = if self.grid == Grid::Hex { (6, 0.577, 0.0) } else { (4, 0.707, 0.5) };
        let angle = |corner: i32| (corner as f32 + turn) / corners as f32 * std::f32::consts::TAU;
        (0..corners).map(angle).map(|angle| centre + pos2(angle.cos(), angle.sin()).to_vec2() * radius * size).collect()
    }
}

/// Where a new cell goes in a list: between two neighbours if it lies on the straight line from one to the other.
pub fn insertion(cells: &[Cell], (x, y): Cell) -> usize {
    let within = |value: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&value);
    let passes = |pair: &[Cell]| {
        let ((ax, ay), (bx, by)) = (pair[0], pair[1]);
        (ax == bx || ay == by) && within(x, ax, bx) && within(y, ay, by)
    };
    cells.windows(2).position(passes).map_or(cells.len(), |index| index + 1)
}

impl Layer {
    /// The changes that give this layer the cells `wanted`.
    pub fn changes(&self, wanted: &[Cell]) -> Vec<(Address, Change)> {
        let ron = |(x, y): &Cell| format!("(x: {x}, y: {y})");
        let item = |index: usize| if self.is_list { self.at.join(index + 1) } else { self.at.clone() };
        let (mut now, mut changes) = (self.cells.clone(), Vec::new());
        while now.len() > wanted.len() {
            let index = now.iter().zip(wanted).take_while(|(old, new)| old == new).count();
            now.remove(index);
            changes.push((item(index), Change::Remove));
        }
        for (index, cell) in wanted.iter().enumerate().filter(|(index, cell)| now.get(*index) != Some(cell)) {
            changes.push(if index < now.len() {
                (item(index), Change::Set(ron(cell)))
            } else {
                (self.at.clone(), Change::Append(ron(cell)))
            });
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_on_a_line_goes_between_its_ends() {
        let path = [(1, 1), (5, 1), (5, 4)];
        assert_eq!([(3, 1), (5, 2), (7, 4)].map(|cell| insertion(&path, cell)), [1, 2, 3]);
    }

    #[test]
    fn taking_out_a_cell_touches_no_other() {
        let layer = Layer {
            at: Address::new("maps", "a"),
            cells: vec![(1, 1), (2, 2), (3, 3)],
            is_list: true,
            is_route: false,
        };
        assert_eq!(layer.changes(&[(1, 1), (3, 3)]), [(layer.at.join(2), Change::Remove)]);
    }
}
