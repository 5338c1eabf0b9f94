//! The typefaces that text is set in: those built in, and those that packages ship. System fonts are never used, so
//! text measures the same on every machine.

use std::{
    cell::{OnceCell, RefCell, RefMut},
    hash::BuildHasher,
    sync::Arc,
};

use cosmic_text::{Attrs, Fallback, Family, FontSystem, Weight, fontdb};
use resvg::usvg;
use rustc_hash::FxBuildHasher;
use skrifa::{FontRef, MetadataProvider, instance::Size, outline::pen::PathElement, raw::TableProvider};
use trellis_content::SourceFile;

/// The names of the built-in fonts, which a theme may give to others.
pub const ROLES: [&str; 5] = ["regular", "bold", "italic", "title", "mono"];

/// A font whose first letters can be drawn is taken to be whole.
const GLYPHS_TRIED: usize = 64;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One of some [`Fonts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font {
    face: usize,
    /// It then borrows bold letters, and a variable font is set bold.
    is_bold: bool,
}

struct Face {
    name: String,
    bytes: Bytes,
    /// The weights that it stands for. A package's font stands for both.
    weights: &'static [Weight],
}

/// Typefaces, in the order in which they are tried for a letter that a text's own font lacks.
pub struct Faces(Vec<Face>);

pub struct Fonts {
    /// Equal for the same files in the same order.
    pub key: u64,
    pub faces: Arc<Faces>,
    system: OnceCell<RefCell<FontSystem>>,
}

impl std::fmt::Debug for Fonts {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.faces.fmt(out)
    }
}

impl std::fmt::Debug for Faces {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_list().entries(self.0.iter().map(|face| &face.name)).finish()
    }
}

/// Leaves the order of fallbacks to [`Faces`]. The shaper's own lists differ from one system to another.
struct InOrder;

impl Fallback for InOrder {
    fn common_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn script_fallback(&self, _: unicode_script::Script, _: &str) -> &[&'static str] {
        &[]
    }
}

fn built_in() -> impl Iterator<Item = Face> {
    const NORMAL: &[Weight] = &[Weight::NORMAL];
    const BOLD: &[Weight] = &[Weight::BOLD];
    let files = [
        ("regular", notosans::REGULAR_TTF, NORMAL),
        ("bold", notosans::BOLD_TTF, BOLD),
        ("(symbols)", dejavu::sans::regular(), &[Weight::NORMAL, Weight::BOLD]),
        ("mono", dejavu::sans_mono::regular(), NORMAL),
        ("title", dejavu::serif::bold(), BOLD),
        ("italic", notosans::ITALIC_TTF, NORMAL),
    ];
    files.into_iter().map(|(name, bytes, weights)| Face { name: name.into(), bytes: Arc::new(bytes), weights })
}

/// Fails unless the file has all that setting and drawing text reads.
pub fn check_font(bytes: &[u8]) -> Result<(), String> {
    let read = || {
        let font = FontRef::from_index(bytes, 0)?;
        let is_whole = font.table_directory.table_records().iter().all(|table| font.table_data(table.tag()).is_some());
        let has_metrics = font.head()?.units_per_em() >= 16 && font.hhea().and(font.hmtx()).and(font.maxp()).is_ok();
        let has_letters = font.charmap().has_map() && font.outline_glyphs().format().is_some();
        let (outlines, mut pen) = (font.outline_glyphs(), Vec::<PathElement>::new());
        let mut draws = |glyph| outlines.get(glyph).is_some_and(|own| own.draw(Size::unscaled(), &mut pen).is_ok());
        let has_outlines =
            font.charmap().mappings().take(GLYPHS_TRIED).all(|(_, glyph)| draws(glyph)) && !pen.is_empty();
        Ok::<_, skrifa::raw::ReadError>(is_whole && has_metrics && has_letters && has_outlines)
    };
    match read() {
        Ok(true) => Ok(()),
        Ok(false) => Err("this font is damaged, or lacks outlines or metrics; export it again as TTF or OTF".into()),
        Err(_) => Err("this is not a TTF or OTF font that can be read; a WOFF must be converted".into()),
    }
}

impl Fonts {
    /// What `key` would be.
    pub fn key_of(files: &[(&str, &SourceFile)], fallbacks: &[String]) -> u64 {
        FxBuildHasher.hash_one((Vec::from_iter(files.iter().map(|(name, file)| (name, file.hash))), fallbacks))
    }

    /// The files named as `fallbacks` come first, then the built-in fonts, then the other files.
    pub fn new(files: &[(&str, &SourceFile)], fallbacks: &[String]) -> Self {
        let face = |(name, file): &(&str, &SourceFile)| Face {
            name: format!("/{name}"),
            bytes: Arc::new(file.bytes.clone()),
            weights: &[Weight::NORMAL, Weight::BOLD],
        };
        let readable = files.iter().filter(|(_, file)| check_font(&file.bytes).is_ok());
        let mut faces: Vec<_> = built_in().chain(readable.map(face)).collect();
        let rank = |face: &Face| fallbacks.iter().position(|name| face.is_file(name)).unwrap_or(usize::MAX);
        faces.sort_by_key(rank);
        Self { key: Self::key_of(files, fallbacks), faces: Arc::new(Faces(faces)), system: OnceCell::new() }
    }

    /// The font of one of the [`ROLES`], or else of a package's file.
    pub fn find(&self, name: &str) -> Option<Font> {
        let role = self.faces.0.iter().position(|face| face.name == name && ROLES.contains(&name));
        let role = role.map(|face| Font { face, is_bold: self.faces.0[face].weights == [Weight::BOLD] });
        role.or_else(|| self.file(name, Font::default()))
    }

    /// The font of a package's file, as bold as the one that it stands in for.
    pub fn file(&self, name: &str, instead_of: Font) -> Option<Font> {
        Some(Font { face: self.faces.0.iter().position(|face| face.is_file(name))?, ..instead_of })
    }

    pub fn attrs(&self, font: Font) -> Attrs<'_> {
        let weight = if font.is_bold { Weight::BOLD } else { Weight::NORMAL };
        Attrs::new().family(Family::Name(&self.faces.0[font.face].name)).weight(weight)
    }

    /// Whether it is one of the three Noto Sans.
    pub fn is_noto(&self, font: Font) -> bool {
        ROLES[..3].contains(&self.faces.0[font.face].name.as_str())
    }

    /// The shaper, which is set up on first use.
    pub fn system(&self) -> RefMut<'_, FontSystem> {
        let set_up = || {
            let mut database = fontdb::Database::new();
            for face in &self.faces.0 {
                for weight in face.weights {
                    database.push_face_info(face.describe(*weight));
                }
            }
            FontSystem::new_with_locale_and_db_and_fallback("en-US".into(), database, InOrder).into()
        };
        self.system.get_or_init(set_up).borrow_mut()
    }
}

impl Face {
    fn is_file(&self, name: &str) -> bool {
        self.name.strip_prefix('/').is_some_and(|own| trellis_content::folded(own) == trellis_content::folded(name))
    }

    fn has(&self, letter: char) -> bool {
        FontRef::from_index((*self.bytes).as_ref(), 0).is_ok_and(|font| font.charmap().map(letter).is_some())
    }

    /// What the file says of itself is left out, so that no two faces can be taken for each other.
    fn describe(&self, weight: Weight) -> fontdb::FaceInfo {
        fontdb::FaceInfo {
            id: fontdb::ID::dummy(),
            source: fontdb::Source::Binary(self.bytes.clone()),
            index: 0,
            families: vec![(self.name.clone(), fontdb::Language::English_UnitedStates)],
            post_script_name: String::new(),
            style: fontdb::Style::Normal,
            weight,
            stretch: fontdb::Stretch::Normal,
            monospaced: false,
        }
    }
}

impl Faces {
    /// Whether any of them can draw a letter.
    pub fn have(&self, letter: char) -> bool {
        self.0.iter().any(|face| face.has(letter))
    }
}

/// An SVG's `font-family` names a package's file. Any other family gets the nearest built-in font.
impl usvg::FontResolver for Faces {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        let role = |name: &str| self.0.iter().position(|face| face.name == name);
        let by_family = font.families().iter().find_map(|family| match family {
            usvg::FontFamily::Named(name) => self.0.iter().position(|face| face.is_file(name)),
            usvg::FontFamily::Monospace => role("mono"),
            _ => None,
        });
        let by_style = match font.style() {
            _ if font.weight() >= 600 => "bold",
            usvg::FontStyle::Normal => "regular",
            _ => "italic",
        };
        by_family.or_else(|| role(by_style)).map(|index| usvg::FontKey(index as u64))
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, used: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        let keys = (0..).map(usvg::FontKey).zip(&self.0);
        keys.filter(|(key, _)| !used.contains(key)).find(|(_, face)| face.has(letter)).map(|(key, _)| key)
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData { data: self.0.get(key.0 as usize)?.bytes.clone(), index: 0 })
    }
}
