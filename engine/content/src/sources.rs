//! Every file of one game and its mods.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use crate::diagnostic::nearest;
use crate::files::Reader;
use crate::names::{Asset, FOLDERS, folded, is_key};
use crate::{Diagnostic, Manifest, PackageFiles, Place, Root, SourceFile, order};

pub(crate) const LIB: &str = "lib";
/// The package of values that come from an [`Override`](crate::Override).
pub(crate) const OVERRIDE: &str = "(override)";

/// Where a mod's files are.
#[derive(Clone, Debug)]
pub enum ModSource {
    /// A folder or a zip on disk.
    Path(PathBuf),
    /// A zip in memory, with the path that it is shown as.
    Zip(PathBuf, Arc<[u8]>),
}

impl<P: AsRef<Path>> From<P> for ModSource {
    fn from(path: P) -> Self {
        Self::Path(path.as_ref().to_owned())
    }
}

impl ModSource {
    fn path(&self) -> &Path {
        let (Self::Path(path) | Self::Zip(path, _)) = self;
        path
    }
}

/// The shared library, a game or a mod.
#[derive(Clone, Debug)]
pub struct Package {
    /// What it says of itself.
    pub manifest: Manifest,
    /// Its scripts, content, art and tests.
    pub files: PackageFiles,
    /// About files that lie where nothing reads them.
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Package {
    /// The folder of a game's or a mod's content, as it is shown with its last slash, and on disk.
    pub(crate) fn content_folder(&self) -> Option<(String, Option<PathBuf>)> {
        let (manifest, inner) = self
            .files
            .get("mod.ron")
            .map(|file| (file, "content/"))
            .or_else(|| Some((self.files.get("content/game.ron")?, "")))?;
        let shown = &manifest.path[..manifest.path.rfind('/').map_or(0, |slash| slash + 1)];
        Some((format!("{shown}{inner}"), manifest.disk.as_ref().and_then(|disk| Some(disk.parent()?.join(inner)))))
    }

    /// The key of each script and RON file that is played, with a hash that leaves out its line endings.
    pub fn rule_hashes(&self) -> impl Iterator<Item = (&str, u64)> {
        self.files.iter().filter(|(key, _)| is_rule_file(key)).map(|(key, file)| {
            let mut hasher = Xxh3::new();
            file.lossy_text().trim_ascii_end().split('\r').for_each(|part| hasher.update(part.as_bytes()));
            (key.as_str(), hasher.digest())
        })
    }

    /// Makes a package of what `reader` found: a mod shown as `name`, or else the library or game of that id.
    pub(crate) fn assemble(reader: Reader, name: &str, is_mod: bool) -> Result<Self, Vec<Diagnostic>> {
        if !reader.faults.is_empty() {
            return Err(reader.faults);
        }
        let key = if is_mod { "mod.ron" } else { "content/game.ron" };
        let manifest = match reader.files.get(key) {
            _ if !is_mod && name == LIB => Manifest::named(LIB),
            Some(file) => Manifest::parse(file, (!is_mod).then_some(name))?,
            None => {
                let help =
                    r#"a mod is a folder or zip with a mod.ron: (id: "name", version: "1.0.0", game: "its-game")"#;
                return Err(vec![Diagnostic::error(format!("{name} has no {key}")).help(help).shown_bare()]);
            }
        };
        let mut package = Self { manifest, files: reader.files.into(), warnings: reader.warnings };
        package.warnings.extend(package.idle_entry_script().filter(|_| is_mod));
        package.warnings.extend(package.twin_assets());
        Ok(package)
    }

    /// Of two pictures or recordings that differ only in their endings, one is never used.
    fn twin_assets(&self) -> Vec<Diagnostic> {
        let twins = |kind: Asset| {
            self.under(kind.folder()).filter_map(move |(path, file)| {
                let (name, ending) = path.rsplit_once('.').filter(|(_, ending)| kind.endings().contains(ending))?;
                let mut earlier = kind.endings().iter().take_while(|own| **own != ending);
                let (_, used) = earlier.find_map(|own| self.find(&format!("{}{name}.{own}", kind.folder())))?;
                Some(
                    Diagnostic::warning(format!("{} is not used, as {} has its name", file.path, used.path))
                        .help("rename or remove one"),
                )
            })
        };
        [Asset::Art, Asset::Audio, Asset::Font].into_iter().flat_map(twins).collect()
    }

    /// A mod of modules alone is a library for other mods, unless one of them looks meant to run.
    fn idle_entry_script(&self) -> Option<Diagnostic> {
        let stems = || self.under("scripts/").filter_map(|(path, file)| Some((path.rsplit_once('.')?.0, file)));
        let runs = stems().any(|(stem, _)| matches!(stem, "main" | "app"));
        let looks_meant = |stem: &str| nearest(stem, ["main", "init"]).is_some() || stem.ends_with("/main");
        let (_, file) = stems().find(|(stem, _)| !runs && looks_meant(stem))?;
        let warning = Diagnostic::warning(format!("{} does not run", file.path));
        Some(warning.help("a mod starts from scripts/main.luau or scripts/main.lua"))
    }

    /// The file with this key, whatever its letter case and Unicode form, and the key as the package spells it.
    pub fn find(&self, key: &str) -> Option<(&String, &SourceFile)> {
        self.files.get_key_value(key).or_else(|| self.files.get_key_value(self.files.spelling(&folded(key))?))
    }

    /// The files whose keys start with `prefix`, each with the rest of its key.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a SourceFile)> {
        self.files.range(prefix.to_owned()..).map_while(move |(key, file)| Some((key.strip_prefix(prefix)?, file)))
    }

    /// The scripts and RON, which are all that a run depends on.
    pub(crate) fn rule_files(&self) -> impl Iterator<Item = (&String, &SourceFile)> {
        self.files.iter().filter(|(key, _)| is_rule_file(key))
    }
}

pub(crate) fn is_rule_file(key: &str) -> bool {
    !key.starts_with("tests/") && [".luau", ".lua", ".ron"].iter().any(|ending| key.ends_with(ending))
}

/// Every file of one game and its mods. Cloning shares the bytes.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The library, the game, then the mods in load order.
    pub packages: Vec<Package>,
    /// Whether these came from a [`Bundle`](crate::Bundle), which holds no art or sound to check names against.
    pub bundled: bool,
}

impl Sources {
    /// Reads `game` from `root`, and the mods. `fallback` supplies the library and hidden games if `root` lacks them.
    pub fn load(
        root: &Root,
        fallback: &Root,
        game: &str,
        mods: impl IntoIterator<Item: Into<ModSource>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let has_game = |root: &Root| root.game_ids().iter().any(|id| id == game);
        let home = match () {
            () if has_game(root) => root,
            () if has_game(fallback) && fallback.manifest(game).hidden => fallback,
            () => return Err(vec![unknown_game(root, game)]),
        };
        let (mut lib, mut base) = (Reader::default(), Reader::default());
        for folder in FOLDERS {
            let from = if root.has(folder, LIB) || folder == "tests" { root } else { fallback };
            from.read(folder, LIB, &mut lib);
            home.read(folder, game, &mut base);
        }
        let mut packages = vec![Package::assemble(lib, LIB, false), Package::assemble(base, game, false)];
        let mut seen = BTreeSet::new();
        let is_new = |own: &ModSource| seen.insert(own.path().canonicalize().unwrap_or_else(|_| own.path().into()));
        packages.extend(mods.into_iter().map(Into::into).filter(is_new).map(|own| read_mod(&own, false)));
        Self::in_order(packages)
    }

    /// Sources held in memory, by paths such as `content/GAME/fires.ron`, `scripts/lib/x.luau` and `mods/ID/mod.ron`.
    /// The game gets a manifest if it has none.
    pub fn from_files(files: &[(&str, &str)], game: &str) -> Result<Self, Vec<Diagnostic>> {
        let (manifest_path, manifest) =
            (format!("content/{game}/game.ron"), format!("(id: {game:?}, version: \"1.0.0\")"));
        let (mut lib, mut base, mut mods) = (Reader::default(), Reader::default(), BTreeMap::<&str, Reader>::new());
        for &(path, text) in [(manifest_path.as_str(), manifest.as_str())].iter().chain(files) {
            let (reader, key) = match path.splitn(3, '/').collect::<Vec<_>>()[..] {
                ["mods", id, key] => (mods.entry(id).or_default(), key.to_owned()),
                [folder, LIB, rest] => (&mut lib, format!("{folder}/{rest}")),
                [folder, id, rest] if id == game => (&mut base, format!("{folder}/{rest}")),
                _ => continue,
            };
            reader.add(&key, path, None, Ok(text.as_bytes()));
        }
        let mut packages = vec![Package::assemble(lib, LIB, false), Package::assemble(base, game, false)];
        packages.extend(mods.into_iter().map(|(id, reader)| Package::assemble(reader, id, true)));
        Self::in_order(packages)
    }

    /// Checks and sorts the mods, which follow the library and the game.
    pub(crate) fn in_order(read: Vec<Result<Package, Vec<Diagnostic>>>) -> Result<Self, Vec<Diagnostic>> {
        let (mut sources, mut faults) = (Self { packages: Vec::new(), bundled: false }, Vec::new());
        for package in read {
            package.map_or_else(|found| faults.extend(found), |package| sources.packages.push(package));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let mods: Vec<_> = sources.mods().iter().map(|package| &package.manifest).collect();
        let order = order::load_order(sources.game(), &mods)
            .map_err(|faults| faults.into_iter().map(|fault| fault.shown_in(&sources)).collect::<Vec<_>>())?;
        sources.packages[2..].sort_by_cached_key(|package| order.iter().position(|id| *id == package.manifest.id));
        Ok(sources)
    }

    /// The game's manifest.
    pub fn game(&self) -> &Manifest {
        &self.packages[1].manifest
    }

    /// The mods, in load order.
    pub fn mods(&self) -> &[Package] {
        &self.packages[2..]
    }

    /// The package of this id.
    pub fn package(&self, id: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.manifest.id == id)
    }

    /// The file that is shown as `path`.
    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.locate(path).map(|(_, _, file)| file)
    }

    /// The file that is shown as `path`, with its package and its key there.
    pub fn locate(&self, path: &str) -> Option<(&Package, &str, &SourceFile)> {
        self.packages.iter().find_map(|package| {
            let (key, file) = package.files.iter().find(|(_, file)| *file.path == *path)?;
            Some((package, key.as_str(), file))
        })
    }

    /// Gives the file that is shown as `path` other bytes, in memory, or adds it to the game's or a mod's content.
    /// False if it is neither.
    pub fn overlay(&mut self, path: &str, bytes: &[u8]) -> bool {
        let mut files = self.packages.iter_mut().flat_map(|package| package.files.values_mut());
        if let Some(file) = files.find(|file| *file.path == *path) {
            *file = SourceFile::new(path, file.disk.take(), bytes);
            return true;
        }
        self.packages[1..].iter_mut().rev().any(|package| {
            let Some(rest) = package.content_folder().and_then(|(shown, _)| path.strip_prefix(&shown)) else {
                return false;
            };
            let (key, disk) = (format!("content/{rest}"), package.content_folder().and_then(|(_, disk)| disk));
            if !is_key(&key) {
                return false;
            }
            package.files.insert(key, SourceFile::new(path, disk.map(|disk| disk.join(rest)), bytes)).is_none()
        })
    }

    /// Each place in a script or a test at which an id stands in quotes.
    pub fn scripts_naming(&self, id: &str) -> Vec<Place> {
        let mut places = Vec::new();
        for package in &self.packages {
            for file in package
                .files
                .iter()
                .filter(|(key, _)| key.ends_with(".luau") || key.ends_with(".lua"))
                .map(|(_, file)| file)
            {
                let (text, start) = (file.lossy_text(), Place::file_start(&file.path, &package.manifest.id));
                let is_quoted =
                    |at: &usize| text[..*at].ends_with(['"', '\'']) && text[at + id.len()..].starts_with(['"', '\'']);
                places.extend(
                    text.match_indices(id)
                        .map(|(at, _)| at)
                        .filter(is_quoted)
                        .map(|at| start.moved(text, at, at + id.len())),
                );
            }
        }
        places
    }

    /// Changes when any file's name or bytes do.
    pub fn digest(&self) -> u64 {
        self.hash_files(&BTreeSet::new(), |hasher, key, file| {
            hasher.update(key.as_bytes());
            hasher.update(&file.hash.to_le_bytes());
        })
    }

    /// Changes when a script or RON file does, whatever its line endings and wherever it lies. The packages that
    /// are `left_out` do not count.
    pub fn rules_digest(&self, left_out: &BTreeSet<String>) -> u64 {
        self.hash_files(left_out, |hasher, key, file| {
            if is_rule_file(key) {
                hasher.update(key.as_bytes());
                let bytes = file.lossy_text().as_bytes();
                bytes.trim_ascii_end().split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
                hasher.update(&[0]);
            }
        })
    }

    fn hash_files(&self, left_out: &BTreeSet<String>, add: impl Fn(&mut Xxh3, &str, &SourceFile)) -> u64 {
        let mut hasher = Xxh3::new();
        for package in self.packages.iter().filter(|package| !left_out.contains(&package.manifest.id)) {
            hasher.update(package.manifest.id.as_bytes());
            package.files.iter().for_each(|(key, file)| add(&mut hasher, key, file));
        }
        hasher.digest()
    }

    /// The picture of this name, from the last package that has one.
    pub fn art(&self, name: &str) -> Option<&SourceFile> {
        self.asset(Asset::Art, name)
    }

    /// The file of this kind and name, from the last package that has one.
    pub fn asset(&self, kind: Asset, name: &str) -> Option<&SourceFile> {
        let keys = kind.endings().iter().map(|ending| [kind.folder(), name, ".", ending].concat());
        let keys: Vec<_> = keys.map(|key| (folded(&key), key)).collect();
        self.packages.iter().rev().find_map(|package| {
            let (_, key) = keys.iter().find(|(plain, _)| package.files.spelling(plain).is_some())?;
            package.find(key).map(|(_, file)| file)
        })
    }

    /// The names of all files of a kind, sorted.
    pub fn asset_names(&self, kind: Asset) -> Vec<&str> {
        let paths = self.packages.iter().flat_map(|package| package.under(kind.folder()));
        let parts = paths.filter_map(|(path, _)| path.rsplit_once('.'));
        let names = parts.filter(|(_, ending)| kind.endings().contains(ending)).map(|(name, _)| name);
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// All files of a kind with their names, without those that a later package replaces.
    pub fn assets(&self, kind: Asset) -> impl Iterator<Item = (&str, &SourceFile)> {
        self.asset_names(kind).into_iter().filter_map(move |name| Some((name, self.asset(kind, name)?)))
    }

    /// A whole line, less its indent, of the file that is shown as `path`. A line past the end means the last.
    pub fn place(&self, path: &str, line: u32) -> Option<Place> {
        let (package, _, file) = self.locate(path)?;
        let (text, start) = (file.lossy_text(), Place::file_start(&file.path, &package.manifest.id));
        let (mut offset, mut found) = (0, "");
        for next in text.split_inclusive('\n').take(line.max(1) as usize) {
            (offset, found) = (offset + found.len(), next);
        }
        Some(start.moved(text, offset + found.trim_end().len() - found.trim().len(), offset + found.trim_end().len()))
    }
}

fn unknown_game(root: &Root, game: &str) -> Diagnostic {
    let (fault, games) = (Diagnostic::error(format!("there is no game called `{game}`")), root.games());
    match root {
        Root::Disk(folder) if games.is_empty() => fault.help(format!("{} has no content/*/game.ron", folder.display())),
        _ => fault.suggest(game, games.iter().map(|manifest| manifest.id.as_str())),
    }
    .shown_bare()
}

fn read_mod(source: &ModSource, only_manifest: bool) -> Result<Package, Vec<Diagnostic>> {
    let (path, here) = (source.path(), std::env::current_dir().unwrap_or_default());
    let near = path.strip_prefix(&here).ok().filter(|near| !near.as_os_str().is_empty()).unwrap_or(path);
    let shown = near.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let shown = shown.trim_end_matches('/');
    let mut reader = Reader::default();
    match source {
        ModSource::Path(path) => reader.add_mod(path, shown, only_manifest),
        ModSource::Zip(_, bytes) => reader.add_zip(std::io::Cursor::new(bytes), shown, only_manifest),
    }
    Package::assemble(reader, shown, true)
}

/// Reads only the manifest of the mod in a folder or zip.
pub fn read_manifest(source: impl Into<ModSource>) -> Result<Manifest, Vec<Diagnostic>> {
    read_mod(&source.into(), true).map(|package| package.manifest)
}

impl Diagnostic {
    /// Fills `rendered`, taking source lines from `sources`.
    pub fn shown_in(self, sources: &Sources) -> Self {
        self.shown_with(|path| sources.file(path)?.utf8())
    }
}
