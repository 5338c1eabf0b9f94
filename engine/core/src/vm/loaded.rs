//! One version of a game: its files, and the content that they give.

use std::collections::BTreeSet;
use std::sync::Arc;

use trellis_content::{Content, Diagnostic, ENGLISH, Override, Sources, check_words, translate};

/// Sources with their checked content.
#[derive(Clone)]
pub struct Loaded {
    /// The shared library, the game and its mods.
    pub sources: Arc<Sources>,
    /// Their content, with any overrides applied, in the language.
    pub content: Arc<Content>,
    /// The content as it is written, in English.
    pub written: Arc<Content>,
    /// The language's tag.
    pub language: Arc<str>,
    /// The paths in content that the language has words for.
    pub(crate) translated: Arc<BTreeSet<String>>,
    /// Changes with whatever could change a run, and so not with a mod of words, art, sound or screens.
    pub digest: u64,
    pub(crate) overrides: Arc<[Override]>,
    pub(crate) warnings: Arc<[Diagnostic]>,
    /// Whether scripts are kept from state outside the world. The first release's replays carry scripts that keep
    /// caches in their modules, so they are played without, and only their hashes judge them. They also keep that
    /// release's `require` from an `init` file, and get the keys of every map as text.
    pub(crate) is_guarded: bool,
}

/// What it takes to make a [`Loaded`] again. Epochs keep this, as it is far smaller.
#[derive(Clone)]
pub(crate) struct Rules {
    pub sources: Arc<Sources>,
    pub overrides: Arc<[Override]>,
    pub language: Arc<str>,
    /// See `Loaded::digest`. In a timeline from a file it is only what that file claims, or 0.
    pub digest: u64,
    pub is_guarded: bool,
}

impl Loaded {
    /// Checks the content. On any error, returns all the diagnostics.
    pub fn new(sources: impl Into<Arc<Sources>>, overrides: &[Override]) -> Result<Self, Vec<Diagnostic>> {
        let sources = sources.into();
        let (content, mut diagnostics) = Content::load(&sources, overrides);
        // A replay's words were checked when it was played, by the rules of that time.
        if !diagnostics.iter().any(Diagnostic::is_error) && !sources.bundled {
            diagnostics.extend(check_words(&sources, &content));
        }
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        let content = Arc::new(content);
        Ok(Self {
            digest: sources.rules_digest(&content.cosmetic_mods),
            sources,
            written: content.clone(),
            content,
            language: ENGLISH.into(),
            translated: Arc::default(),
            overrides: overrides.into(),
            warnings: diagnostics.into(),
            is_guarded: true,
        })
    }

    /// The same rules in another language. What that language lacks stays in English.
    pub fn in_language(&self, tag: &str) -> Self {
        let (content, translated) = match tag {
            _ if *self.language == *tag => return self.clone(),
            ENGLISH => (self.written.clone(), BTreeSet::new()),
            _ => {
                let (content, translated) = translate(&self.written, tag);
                (content.into(), translated)
            }
        };
        Self { content, language: tag.into(), translated: translated.into(), ..self.clone() }
    }

    /// Like `new`, but keeps this one's content if it would come out the same: no RON differs, and no file has come or
    /// gone that content could name, or that decides whether a mod has rules.
    pub(crate) fn updated(&self, sources: Sources) -> Result<Self, Vec<Diagnostic>> {
        fn names(sources: &Sources) -> impl Iterator<Item = &str> {
            let files = sources.packages.iter().flat_map(|package| package.files.iter());
            let counts = |key: &str| key.starts_with("content/") || key.starts_with("scripts/main.");
            files.filter(move |(key, _)| counts(key)).map(|(_, file)| &*file.path)
        }
        if same_files(&sources, &self.sources, |key| key.ends_with(".ron")) && names(&sources).eq(names(&self.sources))
        {
            let digest = sources.rules_digest(&self.written.cosmetic_mods);
            return Ok(Self { sources: sources.into(), digest, ..self.clone() });
        }
        Self::new(sources, &self.overrides).map(|loaded| loaded.in_language(&self.language))
    }

    pub(crate) fn rules(&self) -> Rules {
        let Self { sources, overrides, language, digest, is_guarded, .. } = self.clone();
        Rules { sources, overrides, language, digest, is_guarded }
    }

    /// Each id of the game's and its mods' own kinds, with its kind and the package that added it. The shared
    /// library's kinds are presentation, which no run refers to.
    pub(crate) fn own_ids(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let is_own =
            |name: &str| self.content.schema.kinds.get(name).is_some_and(|kind| &*kind.of.place.package != "lib");
        let kinds = self.content.kinds.iter().filter(move |(name, kind)| !kind.single && is_own(name));
        kinds.flat_map(|(name, kind)| kind.entries.iter().map(move |(id, node)| (&**id, &**name, &*node.place.package)))
    }

    /// The ids of the library, the game and its mods.
    pub(crate) fn package_ids(&self) -> Vec<String> {
        self.sources.packages.iter().map(|package| package.manifest.id.clone()).collect()
    }

    /// The id of the package that holds a script, or "engine".
    pub(crate) fn package_of(&self, file: &str) -> &str {
        self.sources.locate(file).map_or("engine", |(package, ..)| &package.manifest.id)
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.sources.game().tick_rate.max(1)
    }

    pub(crate) fn has(&self, kind: &str, id: &str) -> bool {
        self.content.kinds.get(kind).is_some_and(|kind| kind.get(id).is_some())
    }
}

impl Rules {
    pub fn load(&self) -> Result<Loaded, Vec<Diagnostic>> {
        Ok(Loaded {
            is_guarded: self.is_guarded,
            ..Loaded::new(self.sources.clone(), &self.overrides)?.in_language(&self.language)
        })
    }

    /// Whether these are the very rules that `loaded` was made from.
    pub fn are(&self, loaded: &Loaded) -> bool {
        Arc::ptr_eq(&self.sources, &loaded.sources) && self.language == loaded.language
    }
}

/// Whether the files that `counts` picks by key are the same in both. Tests are no part of what is played.
pub(crate) fn same_files(first: &Sources, second: &Sources, counts: fn(&str) -> bool) -> bool {
    fn played(sources: &Sources, counts: fn(&str) -> bool) -> impl Iterator<Item = (&str, u64)> {
        let files = sources.packages.iter().flat_map(|package| package.files.iter());
        files
            .filter(move |(key, _)| !key.starts_with("tests/") && counts(key))
            .map(|(_, file)| (&*file.path, file.hash))
    }
    played(first, counts).eq(played(second, counts))
}
