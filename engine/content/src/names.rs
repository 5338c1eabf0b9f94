//! What a file's name means in a package: whether it is read, under which key, and what to say if it is not.

use unicode_normalization::UnicodeNormalization;

pub(crate) const FOLDERS: [&str; 3] = ["scripts", "content", "tests"];
const SCRIPT_ENDINGS: [&str; 2] = ["luau", "lua"];
/// The names that the engine itself looks for, which may be written in any letter case.
const FIXED: [&str; 13] = [
    "mod.ron",
    "content/art/",
    "content/audio/",
    "content/fonts/",
    "content/shaders/",
    "content/schema/",
    "content/schema.",
    "content/game.",
    "content/",
    "scripts/main.",
    "scripts/app.",
    "scripts/",
    "tests/",
];
const PAPERS: [&str; 9] =
    ["ofl.", "readme", "licen", "copying", "notice", "changelog", "authors", "credits", "unlicense"];
const LEFTOVERS: [&str; 8] = ["bak", "orig", "swp", "swo", "tmp", "thumbs.db", "desktop.ini", "4913"];

/// A kind of file that scripts ask for by name: its path in the kind's folder, without the ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// A picture.
    Art,
    /// What Aseprite exports beside a sheet.
    Frames,
    /// A recording.
    Audio,
    /// A typeface.
    Font,
    /// A shader in WGSL.
    Shader,
}

impl Asset {
    const ALL: [Self; 5] = [Self::Art, Self::Frames, Self::Audio, Self::Font, Self::Shader];

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Art | Self::Frames => "content/art/",
            Self::Audio => "content/audio/",
            Self::Font => "content/fonts/",
            Self::Shader => "content/shaders/",
        }
    }

    pub(crate) fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Art => &["png", "svg", "jpg", "jpeg", "jfif", "webp", "gif"],
            Self::Frames => &["json"],
            Self::Audio => &["ogg", "oga", "wav", "mp3", "flac"],
            Self::Font => &["ttf", "otf"],
            Self::Shader => &["wgsl"],
        }
    }

    fn of(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|asset| ends_in(name, asset.endings()))
    }
}

/// A name with each accent joined to its letter. macOS writes them apart.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// The form in which two names are compared, so that what matches on Windows or a Mac matches everywhere.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { composed(name).to_lowercase() }
}

/// The key of the file at a path inside a package.
pub(crate) fn key_of(path: &str) -> String {
    let mut key = composed(path);
    let starts = |fixed: &&&str| key.get(..fixed.len()).is_some_and(|start| start.eq_ignore_ascii_case(fixed));
    if let Some(fixed) = FIXED.iter().find(starts) {
        key.replace_range(..fixed.len(), fixed);
    }
    key
}

fn ends_in(name: &str, endings: &[&str]) -> bool {
    let ending = name.rsplit('.').next().unwrap_or_default();
    name.contains('.') && endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// Whether nobody would expect a file of this name to be used: it is hidden, a leftover, a readme or a licence.
pub fn is_beside_the_point(name: &str) -> bool {
    let plain = folded(name);
    let is_paper = PAPERS.iter().any(|start| plain.starts_with(start));
    is_hidden(name) || is_paper || ends_in(name, &LEFTOVERS) || LEFTOVERS.contains(&plain.as_str())
}

/// Whether a file of this name is read: it has a known ending and is no editor's swap, backup or hidden file.
pub fn is_source(name: &str) -> bool {
    !is_hidden(name) && (ends_in(name, &["ron"]) || ends_in(name, &SCRIPT_ENDINGS) || Asset::of(name).is_some())
}

/// Whether `key` is a path that a package may hold.
pub(crate) fn is_key(key: &str) -> bool {
    let Some((folder, _)) = key.split_once('/') else { return key == "mod.ron" };
    let plain = key.split('/').all(|part| !part.is_empty() && !is_hidden(part));
    plain && FOLDERS.contains(&folder) && key.rsplit('/').next().is_some_and(is_source)
}

/// If nothing uses the file at `key`, the nearest thing that would work.
pub(crate) fn remedy_if_unused(key: &str) -> Option<String> {
    let is_asset = ["content/art/", "content/audio/"].iter().any(|folder| key.starts_with(folder));
    let home = match () {
        () if key == "mod.ron" || key.starts_with("tests/") || key.split('/').any(is_beside_the_point) => return None,
        () if key.strip_suffix(".txt").is_some_and(is_source) => return Some("take `.txt` off its name".to_owned()),
        () if ends_in(key, &SCRIPT_ENDINGS) => "scripts/",
        () if ends_in(key, &["json"]) && !is_asset => {
            return Some(
                "write content as RON; if Aseprite made it, move it beside its sheet in content/art/".to_owned(),
            );
        }
        () if let Some(asset) = Asset::of(key) => asset.folder(),
        () if ends_in(key, &["ron"]) && is_asset => return Some("move it out into content/".to_owned()),
        () if ends_in(key, &["ron"]) => "content/",
        () => {
            let read = format!("ron, luau, lua, {}", Asset::ALL.map(Asset::endings).concat().join(", "));
            return Some(format!("convert it, or start its name with a dot; the endings that are read are {read}"));
        }
    };
    (!key.starts_with(home)).then(|| format!("move it into {home}"))
}
