//! `game.ron` and `mod.ron`.

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use semver::{Prerelease, Version, VersionReq};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnostic::Faults;
use crate::names::composed;
use crate::node::pairs_to_ron;
use crate::syntax::{Entry, Expr};
use crate::trees;
use crate::{Diagnostic, Place, SourceFile};

const GAME_FIELDS: [&str; 7] = ["id", "version", "title", "description", "authors", "tick_rate", "hidden"];
const MOD_FIELDS: [&str; 9] =
    ["id", "version", "game", "title", "description", "authors", "dependencies", "optional_dependencies", "conflicts"];

/// What a package says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default = "Manifest::blank")]
pub struct Manifest {
    /// Names the package in `require`, saves and dependencies.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// A semantic version.
    #[serde(deserialize_with = "version")]
    pub version: String,
    /// For a mod, the id of its game, or `*` for every game.
    pub game: Option<String>,
    /// The name that a player sees; by default the id.
    pub title: String,
    /// A sentence or two for the launcher.
    pub description: String,
    /// Who made it.
    #[serde(deserialize_with = "authors")]
    pub authors: Vec<String>,
    /// Ticks in a second of play; 60 by default.
    #[serde(deserialize_with = "tick_rate")]
    pub tick_rate: u32,
    /// Keeps a game out of the list of games.
    pub hidden: bool,
    /// Packages that must be loaded, and load first.
    #[serde(deserialize_with = "dependencies")]
    pub dependencies: Vec<Dependency>,
    /// Packages that load first if they are present.
    #[serde(deserialize_with = "dependencies")]
    pub optional_dependencies: Vec<Dependency>,
    /// Packages that must not be loaded with this one.
    #[serde(deserialize_with = "dependencies")]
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

    fn blank() -> Self {
        Self::named("")
    }

    pub(crate) fn named(id: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self { id: id.into(), title: id.into(), version, tick_rate: 60, ..Self::default() }
    }

    /// Reads a mod's manifest, or that of the game in the folder `game_folder`.
    pub(crate) fn parse(file: &SourceFile, game_folder: Option<&str>) -> Result<Self, Vec<Diagnostic>> {
        let (mut faults, package) = (Faults::default(), game_folder.unwrap_or(""));
        let manifest = match trees::parse_file(file, package) {
            _ if file.utf8().is_some_and(|text| text.trim().is_empty()) => {
                Self::read(&Expr::empty_record(&Place::file_start(&file.path, "")), game_folder, &mut faults)
            }
            Ok(root) => Self::read(&root, game_folder, &mut faults),
            Err(found) => {
                faults.list = found;
                None
            }
        };
        let manifest = manifest.filter(|_| faults.list.is_empty());
        manifest.ok_or_else(|| faults.list.into_iter().map(|fault| fault.shown_with(|_| file.utf8())).collect())
    }

    fn read(root: &Expr, game_folder: Option<&str>, faults: &mut Faults) -> Option<Self> {
        let entries = Self::check_fields(root, game_folder.is_some(), faults);
        let mut own = deserialize(&entries).ok().filter(|_| faults.list.is_empty())?;
        own.place = root.field("id")?.place.clone();
        if own.title.is_empty() {
            own.title = own.id.clone();
        }
        if let Some(folder) = game_folder.filter(|folder| *folder != own.id) {
            let message = format!("the id `{}` differs from the folder's name, `{folder}`", own.id);
            faults.error(&own.place, message, "make them the same");
        }
        let lists = [&mut own.dependencies, &mut own.optional_dependencies, &mut own.conflicts];
        for (list, written) in lists.into_iter().zip(MOD_FIELDS[6..].iter().map(|name| root.field(name))) {
            let Some(written) = written.and_then(Expr::present) else { continue };
            for (dependency, item) in list.iter_mut().zip(written.children()) {
                dependency.place = written.field(&dependency.id).unwrap_or(item).place.clone();
            }
        }
        Some(own)
    }

    /// Returns the fields that are given. Each is read by itself, so that every fault is found, and has its line.
    fn check_fields<'a>(root: &'a Expr, is_game: bool, faults: &mut Faults) -> Vec<&'a Entry> {
        let (known, needed, example) = match is_game {
            true => (&GAME_FIELDS[..], 2, r#"write at least (id: "name", version: "1.0.0")"#),
            false => (&MOD_FIELDS[..], 3, r#"write at least (id: "name", version: "1.0.0", game: "its-game")"#),
        };
        for name in known[..needed].iter().filter(|name| root.field(name).and_then(Expr::present).is_none()) {
            faults.error(&root.place, format!("the manifest lacks `{name}`"), example);
        }
        let entries = root.entries().unwrap_or_default().iter();
        let given: Vec<_> = entries.filter(|entry| entry.value.present().is_some()).collect();
        for entry @ Entry { key, key_place, value, .. } in given.iter().copied() {
            if !known.contains(&key.as_str()) {
                faults.unknown(key_place, format!("a manifest has no field `{key}`"), key, known.iter().copied());
            } else if let Err(error) = deserialize(&[entry]) {
                let reason = error.code.to_string().replacen("Expected", "expected", 1);
                faults.error(&value.place, format!("`{key}` cannot be {}: {reason}", value.describe()), advice(key));
            }
        }
        given
    }
}

fn deserialize(entries: &[&Entry]) -> ron::error::SpannedResult<Manifest> {
    let text = pairs_to_ron(true, entries.iter().map(|entry| (entry.key.as_str(), entry.value.to_ron())));
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(&text)
}

fn advice(field: &str) -> &'static str {
    match field {
        "id" => "use up to 64 letters, digits, `-` and `_`, in quotes; `lib`, `engine` and `self` are taken",
        "version" => r#"write three numbers: "1.0.0""#,
        "tick_rate" => "write a whole number from 1 to 1000",
        "hidden" => "write true or false",
        "game" | "title" | "description" | "authors" => "put text in double quotes",
        _ => r#"write { "other-mod": ">=1.2, <2" }, or ["other-mod"] for any version"#,
    }
}

fn id<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let id = composed(&String::deserialize(from)?);
    if Manifest::is_valid_id(&id) { Ok(id) } else { Err(Error::custom("it cannot be an id")) }
}

fn version<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = String::deserialize(from)?;
    Version::parse(&text).map(|_| text).map_err(|_| Error::custom("it is not a version"))
}

fn tick_rate<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(from)?).filter(|rate| (1..=1000).contains(rate)).ok_or(Error::custom("it is no tick rate"))
}

fn authors<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text, or a list of it")]
    enum Written {
        One(String),
        Several(Vec<String>),
    }
    Ok(match Written::deserialize(from)? {
        Written::One(name) => vec![name],
        Written::Several(names) => names,
    })
}

/// Reads `{ "a": ">=1.2" }` or `["a >=1.2", "b"]`.
fn dependencies<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Dependency>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected packages")]
    enum Written {
        Listed(Vec<String>),
        Ranged(BTreeMap<String, String>),
        None(()),
    }
    let written = match Written::deserialize(from)? {
        Written::Listed(items) => items,
        Written::Ranged(pairs) => pairs.iter().map(|(id, range)| format!("{id} {range}")).collect(),
        Written::None(()) => Vec::new(),
    };
    let read = |written: &String| {
        let (id, range) = written.split_at(written.find([' ', '>', '<', '=', '^', '~']).unwrap_or(written.len()));
        let range = if range.trim().is_empty() { "*" } else { range.trim() };
        VersionReq::parse(range)
            .map_err(|why| Error::custom(format!("`{range}` is not a range of versions: {why}")))?;
        Ok(Dependency { id: composed(id), range: range.into(), place: Place::default() })
    };
    written.iter().map(read).collect()
}
