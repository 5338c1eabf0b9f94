//! One row of the packed columns.

/// `luau/space/space.luau` reads and writes this layout. Every bit pattern is valid, as rows may come from a save.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub x: f64,
    pub y: f64,
    pub step: [f64; 2],
    /// To the sensed target.
    pub distance: f64,
    pub toward: [f64; 2],
    pub radius: f64,
    pub range: f64,
    pub sight: f64,
    pub detect: f64,
    /// 0 in the row of a removed body.
    pub id: u32,
    pub target: u32,
    pub layers: u32,
    pub seeks: u32,
    pub team: u8,
    /// A bit for each team that saw it at the last look.
    pub seen: u8,
    /// Counted from 1; 0 is none.
    pub sprite: u16,
    pub spare: u32,
}

const _: () = assert!(size_of::<Body>() == 112 && cfg!(target_endian = "little"));

impl Body {
    pub fn team(&self) -> usize {
        usize::from(self.team & 7)
    }

    pub fn is_seen_by(&self, team: usize) -> bool {
        self.team() == team || self.seen >> team & 1 == 1
    }

    pub fn squared_distance(&self, x: f64, y: f64) -> f64 {
        (self.x - x) * (self.x - x) + (self.y - y) * (self.y - y)
    }
}

/// A body's nearest target, before it is stored in the row.
#[derive(Clone, Copy, Default)]
pub(super) struct Sensed {
    pub target: u32,
    pub distance: f64,
    pub toward: [f64; 2],
}
