//! Shaping text, and breaking it into lines.

use std::{hash::BuildHasher, rc::Rc};

use cosmic_text::{Align, Buffer, Ellipsize, EllipsizeHeightLimit, Metrics, Shaping, Weight, Wrap, fontdb};
use glam::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    fonts::{Font, Fonts},
    word_breaks::with_word_breaks,
};

/// A line's height, in ems.
pub const LINE_HEIGHT: f32 = 1.3;
/// Text is shaped at this size and scaled, so that a size which animates shapes nothing anew.
const EM: f32 = 64.0;
/// Shaped bytes of text in one generation of the cache.
const GENERATION_BYTES: usize = 200_000;
/// The longest text that one call may draw.
pub const MAX_TEXT_BYTES: usize = 65_536;

/// All that decides where glyphs go, apart from the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    font: Font,
    /// In 64ths of an em, rounded up so that text fits the width that it measured.
    wrap: Option<u32>,
    lines: Option<u32>,
}

impl Setting {
    pub fn new(font: Font, wrap_ems: Option<f32>, lines: Option<u32>) -> Self {
        Self { font, wrap: wrap_ems.map(|ems| (ems * EM + 1.0) as u32), lines }
    }
}

#[derive(Debug)]
pub struct Glyph {
    pub font: fontdb::ID,
    pub weight: Weight,
    pub id: u16,
    /// Of its origin on the baseline, in ems from the text's top and its line's left.
    pub position: Vec2,
}

#[derive(Debug)]
pub struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub baseline: f32,
}

/// Text that is ready to draw, measured in ems.
#[derive(Debug)]
pub struct Shaped {
    pub text: String,
    /// Most text is one line, which is then held here and is quicker to reach.
    pub lines: SmallVec<[Line; 1]>,
    pub size: Vec2,
    /// Whether it ends in an ellipsis for want of room.
    pub is_cut: bool,
    pub fonts: Rc<Fonts>,
}

/// Recently shaped text.
#[derive(Default)]
pub struct Typesetter {
    recent: FxHashMap<u64, Rc<Shaped>>,
    older: FxHashMap<u64, Rc<Shaped>>,
    recent_bytes: usize,
}

impl Typesetter {
    pub fn shape(&mut self, fonts: &Rc<Fonts>, text: &[u8], setting: Setting) -> Rc<Shaped> {
        // The hash is strong enough to stand for the text, which saves fetching that to compare it.
        let key = xxh3_64_with_seed(text, FxBuildHasher.hash_one((setting, fonts.key)));
        if let Some(shaped) = self.recent.get(&key) {
            return shaped.clone();
        }
        let shaped = self.older.remove(&key);
        let shaped = shaped.unwrap_or_else(|| Rc::new(shape(fonts, &String::from_utf8_lossy(text), setting)));
        if self.recent_bytes > GENERATION_BYTES {
            self.older = std::mem::take(&mut self.recent);
            self.recent_bytes = 0;
        }
        self.recent_bytes += text.len() + 16;
        self.recent.insert(key, shaped.clone());
        shaped
    }
}

fn shape(fonts: &Rc<Fonts>, text: &str, setting: Setting) -> Shaped {
    let mut lines = SmallVec::<[Line; 1]>::new();
    let mut is_cut = false;
    let limit = setting.lines.map_or(usize::MAX, |lines| lines.max(1) as usize);
    let mut paragraphs = text.split('\n').map(|paragraph| paragraph.trim_end_matches('\r')).peekable();
    while let Some(paragraph) = paragraphs.next().filter(|_| !is_cut) {
        let (first, room) = (lines.len(), limit - lines.len());
        let mut set = set_paragraph(fonts, paragraph, setting, first, None);
        is_cut = set.len() > room || (set.len() == room && paragraphs.peek().is_some());
        if is_cut {
            set = set_paragraph(fonts, &format!("{paragraph}…"), setting, first, Some(room));
        }
        lines.extend(set);
    }
    let size = Vec2::new(lines.iter().map(|line| line.width).fold(0.0, f32::max), lines.len() as f32 * LINE_HEIGHT);
    Shaped { text: text.to_owned(), lines, size, is_cut, fonts: fonts.clone() }
}

/// Breaks a paragraph into lines, the first of which is line number `first` of the whole text.
fn set_paragraph(fonts: &Fonts, text: &str, setting: Setting, first: usize, room: Option<usize>) -> Vec<Line> {
    let mut buffer = Buffer::new_empty(Metrics::new(EM, EM * LINE_HEIGHT));
    buffer.set_wrap(Wrap::WordOrGlyph);
    buffer.set_size(setting.wrap.map(|wrap| wrap as f32), None);
    buffer.set_ellipsize(room.map_or(Ellipsize::None, |room| Ellipsize::End(EllipsizeHeightLimit::Lines(room))));
    // The shaper takes some control characters for the end of a paragraph, and expects none inside one.
    let text = text.replace(|letter: char| (letter.is_control() && letter != '\t') || letter == '\u{2029}', " ");
    // This release of Noto Sans takes a backtick for an accent, and gives it no width.
    let text = if fonts.is_noto(setting.font) { text.replace('`', "\u{2035}") } else { text };
    let text = if setting.wrap.is_some() { with_word_breaks(text) } else { text };
    buffer.set_text(&text, &fonts.attrs(setting.font), Shaping::Advanced, Some(Align::Left));
    buffer.shape_until_scroll(&mut fonts.system(), false);
    let runs = buffer.layout_runs().take(room.unwrap_or(usize::MAX)).enumerate();
    runs.map(|(index, run)| {
        // A fixed baseline keeps a line level with its neighbours when it borrows a symbol from another font.
        let baseline = (first + index) as f32 * LINE_HEIGHT + 1.02;
        let glyphs = run.glyphs.iter().map(|glyph| Glyph {
            font: glyph.font_id,
            weight: glyph.font_weight,
            id: glyph.glyph_id,
            position: Vec2::new(glyph.x / EM + glyph.x_offset, baseline + glyph.y / EM - glyph.y_offset),
        });
        Line { glyphs: glyphs.collect(), width: run.line_w / EM, baseline }
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaped(text: &str, wrap_ems: Option<f32>, lines: Option<u32>) -> Rc<Shaped> {
        let fonts = Rc::new(Fonts::new(&[], &[]));
        Typesetter::default().shape(&fonts, text.as_bytes(), Setting::new(Font::default(), wrap_ems, lines))
    }

    #[test]
    fn text_fits_the_width_that_it_measured() {
        let width = shaped("one two three", None, None).size.x;
        assert_eq!(shaped("one two three", Some(width), None).lines.len(), 1);
        assert_eq!(shaped("one two three", Some(width - 0.1), None).lines.len(), 2);
    }

    #[test]
    fn a_line_limit_counts_across_paragraphs() {
        let cut = shaped("one\ntwo\nthree", None, Some(2));
        assert!(cut.is_cut && cut.lines.len() == 2);
        assert!(!shaped("one\ntwo", None, Some(2)).is_cut);
        let narrow = shaped("one two three four five", Some(4.0), Some(1));
        assert!(narrow.is_cut && narrow.lines.len() == 1 && narrow.size.x <= 4.02);
    }

    #[test]
    fn every_font_has_arrows_and_symbols() {
        let (mut typesetter, fonts) = (Typesetter::default(), Rc::new(Fonts::new(&[], &[])));
        for font in crate::draw::fonts::ROLES.map(|role| fonts.find(role).unwrap()) {
            let shaped = typesetter.shape(&fonts, "é←→★♥✓×−▲Жλ".as_bytes(), Setting::new(font, None, None));
            assert!(shaped.lines[0].glyphs.iter().all(|glyph| glyph.id != 0), "{font:?}");
        }
    }

    #[test]
    fn a_line_never_breaks_before_a_closing_mark() {
        let letter = shaped("森", None, None).size.x;
        let lengths =
            |text| Vec::from_iter(shaped(text, Some(3.2 * letter), None).lines.iter().map(|l| l.glyphs.len()));
        assert_eq!((lengths("森林火山水"), lengths("森林火。水")), (vec![3, 2], vec![2, 3]));
    }

    #[test]
    fn every_ascii_sign_takes_room() {
        let alone = shaped("l", None, None).size.x;
        for sign in '!'..='~' {
            assert!(shaped(&format!("l{sign}"), None, None).size.x > alone + 0.1, "{sign}");
        }
    }

    #[test]
    fn odd_text_and_widths_give_a_line() {
        for text in ["", "\0\u{1c}שלום\u{85}abc\u{2029}مرحبا", "\r\n", "\u{301}", "a\tb"] {
            for wrap in [None, Some(0.0), Some(-1.0), Some(f32::NAN), Some(f32::INFINITY)] {
                assert_eq!(shaped(text, wrap, Some(0)).lines.len(), 1, "{text:?} in {wrap:?}");
            }
        }
    }
}
