//! Questions about one point.

use super::index::cover;
use super::{Body, Index, SLACK};

#[derive(Clone, Copy)]
pub(crate) struct Filter {
    /// A bit for each team that passes.
    pub teams: u32,
    pub layers: u32,
    pub seen_by: Option<usize>,
    pub edge: bool,
}

impl Index {
    /// Calls `found` with the id and distance of each body that passes, in no stated order.
    fn search(&self, bodies: &[Body], [x, y]: [f64; 2], radius: f64, filter: Filter, mut found: impl FnMut(u32, f64)) {
        let reach = radius + SLACK + if filter.edge { self.largest_radius } else { 0.0 };
        for team in self.teams.iter().filter(|team| filter.teams >> **team & 1 == 1) {
            for entry in self.around(*team, [x, y, x, y], reach).flat_map(|span| &self.entries[span]) {
                let squared = (entry.x - x) * (entry.x - x) + (entry.y - y) * (entry.y - y);
                if squared > reach * reach {
                    continue;
                }
                let body = &bodies[entry.row()];
                let distance = squared.sqrt() - if filter.edge { body.radius } else { 0.0 };
                let passes =
                    body.layers & filter.layers != 0 && filter.seen_by.is_none_or(|team| body.is_seen_by(team));
                if passes && distance <= radius + SLACK {
                    found(body.id, distance);
                }
            }
        }
    }

    pub fn within(&self, bodies: &[Body], point: [f64; 2], radius: f64, filter: Filter) -> Vec<u32> {
        let mut ids = Vec::with_capacity(32);
        self.search(bodies, point, radius, filter, |id, _| ids.push(id));
        ids.sort_unstable();
        ids
    }

    pub fn nearest(&self, bodies: &[Body], point: [f64; 2], radius: f64, filter: Filter) -> Option<(u32, f64)> {
        let mut best: Option<(f64, u32)> = None;
        self.search(bodies, point, radius, filter, |id, distance| {
            if best.is_none_or(|best| (distance, id) < best) {
                best = Some((distance, id));
            }
        });
        best.map(|(distance, id)| (id, distance.max(0.0)))
    }
}

pub(crate) fn in_sight(bodies: &[Body], team: usize, x: f64, y: f64) -> bool {
    bodies.iter().any(|body| body.team() == team && body.squared_distance(x, y) <= cover(body.sight))
}
