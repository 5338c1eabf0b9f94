//! Recolouring an SVG.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::color::Color;

/// Colours to swap in an SVG.
#[derive(Debug, Default)]
pub struct Palette {
    pub hash: u64,
    swaps: Vec<(Color, Color)>,
}

impl Palette {
    pub fn new(swaps: &[(Color, Color)]) -> Self {
        Self { hash: Self::hash_of(swaps), swaps: swaps.to_vec() }
    }

    /// The hash of sorted swaps.
    pub fn hash_of(swaps: &[(Color, Color)]) -> u64 {
        FxBuildHasher.hash_one(swaps)
    }

    /// Swaps in one pass, so that a colour put in is never swapped again.
    pub fn apply(&self, svg: &str) -> String {
        let mut swapped = String::with_capacity(svg.len());
        let mut rest = svg;
        while let Some(start) = rest.find('#') {
            let length = 1 + rest[start + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            let (before, word) = (&rest[..start], &rest[start..start + length]);
            let is_link = ["(", "href=\"", "href='", "&"].iter().any(|lead| before.ends_with(lead));
            let color = Color::parse(word.as_bytes()).filter(|_| !is_link);
            swapped.push_str(before);
            match self.swaps.iter().find(|(from, _)| Some(*from) == color) {
                Some((_, to)) => swapped.push_str(&format!("#{:08x}", u32::from_be_bytes(to.0))),
                None => swapped.push_str(word),
            }
            rest = &rest[start + length..];
        }
        swapped + rest
    }
}
