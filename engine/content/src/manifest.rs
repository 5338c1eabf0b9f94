//! `game.ron` and `mod.ron`.

use semver::{Prerelease, Version, VersionReq};
use serde::Serialize;

use crate::diagnostic::Faults;
use crate::names::composed;
use crate::syntax::{self, Entry, Expr, Form};
use crate::{Diagnostic, Place, SourceFile};

const GAME_FIELDS: [&str; 7] = ["id", "version", "title", "description", "authors", "tick_rate", "hidden"];
const MOD_FIELDS: [&str; 9] =
    ["id", "version", "game", "title", "description", "authors", "dependencies", "optional_dependencies", "conflicts"];

/// What a package says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Manifest {
    /// Names the package in `require`, saves and dependencies.
    pub id: String,
    /// A semantic version.
    pub version: String,
    /// For a mod, the id of its game, or `*` for every game.
    pub game: Option<String>,
    /// The name that a player sees; by default the id.
    pub title: String,
    /// A sentence or two for the launcher.
    pub description: String,
    /// Who made it.
    pub authors: Vec<String>,
    /// Ticks in a second of play; 60 by default.
    pub tick_rate: u32,
    /// Keeps a game out of the list of games.
    pub hidden: bool,
    /// Packages that must be loaded, and load first.
    pub dependencies: Vec<Dependency>,
    /// Packages that load first if they are present.
    pub optional_dependencies: Vec<Dependency>,
    /// Packages that must not be loaded with this one.
    pub conflicts: Vec<Dependency>,
    /// Where the id is written.
    #[serde(skip)]
    pub place: Place,
}

/// Some versions of another package.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dependency {
    /// The other package.
    pub id: String,
    /// A range such as `>=1.2, <2`, or `*`.
    pub range: String,
    /// Where it is written.
    #[serde(skip)]
    pub place: Place,
}

impl Dependency {
    /// Whether `version` is in the range. A pre-release also counts as the release that it leads to.
    pub fn accepts(&self, version: &str) -> bool {
        let parsed = VersionReq::parse(&self.range).ok().zip(Version::parse(version).ok());
        self.range == "*"
            || parsed.is_some_and(|(range, version)| {
                range.matches(&version) || range.matches(&Version { pre: Prerelease::EMPTY, ..version })
            })
    }
}

impl Manifest {
    /// Whether this is a mod that can be loaded with `game`.
    pub fn is_for(&self, game: &str) -> bool {
        self.game.as_deref().is_some_and(|wanted| wanted == game || wanted == "*")
    }

    /// Whether this is a later version than another's.
    pub fn is_newer_than(&self, other: &Self) -> bool {
        Version::parse(&self.version).ok() > Version::parse(&other.version).ok()
    }

    /// Whether `id` may name a package.
    pub fn is_valid_id(id: &str) -> bool {
        let allowed = id.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
        allowed && (1..=64).contains(&id.len()) && !["lib", "engine", "self"].contains(&id)
    }

    pub(crate) fn named(id: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self { id: id.into(), title: id.into(), version, tick_rate: 60, ..Self::default() }
    }

    /// Reads a mod's manifest, or that of the game in the folder `game_folder`.
    pub(crate) fn parse(file: &SourceFile, game_folder: Option<&str>) -> Result<Self, Vec<Diagnostic>> {
        let mut faults = Faults::default();
        let mut manifest = Self::named("");
        match syntax::parse_file(file, game_folder.unwrap_or("")) {
            Ok(root) => manifest.fill(&root, game_folder, &mut faults),
            Err(_) if file.utf8().is_some_and(|text| text.trim().is_empty()) => {
                manifest.fill(&Expr::empty_record(&Place::file_start(&file.path, "")), game_folder, &mut faults);
            }
            Err(found) => faults.list = found,
        }
        if faults.list.is_empty() {
            return Ok(manifest);
        }
        Err(faults.list.into_iter().map(|fault| fault.shown_with(|_| file.utf8())).collect())
    }

    fn fill(&mut self, root: &Expr, game_folder: Option<&str>, faults: &mut Faults) {
        let (known, needed, example) = match game_folder {
            Some(_) => (&GAME_FIELDS[..], 2, r#"write at least (id: "name", version: "1.0.0")"#),
            None => (&MOD_FIELDS[..], 3, r#"write at least (id: "name", version: "1.0.0", game: "its-game")"#),
        };
        let Some(entries) = root.entries() else {
            return faults.error(&root.place, format!("a manifest is a record, not {}", root.describe()), example);
        };
        for Entry { key, key_place, value, .. } in entries {
            if !known.contains(&key.as_str()) {
                faults.unknown(key_place, format!("a manifest has no field `{key}`"), key, known.iter().copied());
            } else if let Some(value) = value.present() {
                self.set(key, value, faults);
            }
        }
        for name in known[..needed].iter().filter(|name| root.field(name).and_then(Expr::present).is_none()) {
            faults.error(&root.place, format!("the manifest lacks `{name}`"), example);
        }
        if let Some(folder) = game_folder.filter(|folder| faults.list.is_empty() && *folder != self.id) {
            let message = format!("the id `{}` differs from the folder's name, `{folder}`", self.id);
            faults.error(&self.place, message, "make them the same");
        }
        if self.title.is_empty() {
            self.title = self.id.clone();
        }
    }

    fn set(&mut self, key: &str, value: &Expr, faults: &mut Faults) {
        let place = &value.place;
        match (key, &value.form) {
            ("id", Form::Text(id)) if Self::is_valid_id(&composed(id)) => {
                (self.id, self.place) = (composed(id), place.clone())
            }
            ("id", _) => {
                let help = "use up to 64 letters, digits, `-` and `_`, in quotes; `lib`, `engine` and `self` are taken";
                faults.error(place, format!("{} cannot be an id", value.describe()), help);
            }
            ("version", Form::Text(version)) if Version::parse(version).is_ok() => self.version = version.clone(),
            ("version", _) => {
                faults.error(
                    place,
                    format!("{} is not a version", value.describe()),
                    r#"write three numbers: "1.0.0""#,
                );
            }
            ("game", _) => self.game = Some(text(value, faults)),
            ("title", _) => self.title = text(value, faults),
            ("description", _) => self.description = text(value, faults),
            ("authors", Form::List(names)) => self.authors = names.iter().map(|name| text(name, faults)).collect(),
            ("authors", _) => self.authors = vec![text(value, faults)],
            ("tick_rate", &Form::Number(rate)) if rate.fract() == 0.0 && (1.0..=1000.0).contains(&rate) => {
                self.tick_rate = rate as u32;
            }
            ("tick_rate", _) => faults.error(place, "this is no tick rate", "write a whole number from 1 to 1000"),
            ("hidden", &Form::Bool(hidden)) => self.hidden = hidden,
            ("hidden", _) => faults.error(place, "`hidden` is a switch", "write true or false"),
            ("dependencies", _) => self.dependencies = dependencies(value, faults),
            ("optional_dependencies", _) => self.optional_dependencies = dependencies(value, faults),
            _ => self.conflicts = dependencies(value, faults),
        }
    }
}

fn text(value: &Expr, faults: &mut Faults) -> String {
    if let Form::Text(text) = &value.form {
        return text.clone();
    }
    faults.error(&value.place, format!("expected text, found {}", value.describe()), "put it in double quotes");
    String::new()
}

/// Reads `{ "a": ">=1.2" }` or `["a >=1.2", "b"]`.
fn dependencies(value: &Expr, faults: &mut Faults) -> Vec<Dependency> {
    let help = r#"write { "other-mod": ">=1.2, <2" }, or ["other-mod"] for any version"#;
    let mut found = Vec::new();
    let mut add = |id: &str, range: &str, place: &Place| {
        let range = if range.trim().is_empty() { "*" } else { range.trim() };
        found.push(Dependency { id: composed(id), range: range.into(), place: place.clone() });
    };
    match (&value.form, value.entries()) {
        (Form::List(items), _) => items.iter().for_each(|item| {
            let written = text(item, faults);
            let (id, range) = written.split_at(written.find([' ', '>', '<', '=', '^', '~']).unwrap_or(written.len()));
            add(id, range, &item.place);
        }),
        (_, Some(entries)) => entries.iter().for_each(|e| add(&e.key, &text(&e.value, faults), &e.value.place)),
        _ => faults.error(&value.place, format!("expected packages, found {}", value.describe()), help),
    }
    for Dependency { range, place, .. } in &found {
        if let Err(error) = VersionReq::parse(range) {
            faults.error(place, format!("`{range}` is not a range of versions: {error}"), help);
        }
    }
    found
}
