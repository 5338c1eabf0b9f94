//! One version of a game: its files, and the content that they give.

use std::sync::Arc;

use trellis_content::{Content, Diagnostic, Override, Sources};

/// Sources with their checked content.
#[derive(Clone)]
pub struct Loaded {
    /// The shared library, the game and its mods.
    pub sources: Arc<Sources>,
    /// Their content, with any overrides applied.
    pub content: Arc<Content>,
    pub(crate) overrides: Arc<[Override]>,
    pub(crate) warnings: Arc<[Diagnostic]>,
}

/// What it takes to make a [`Loaded`] again. Epochs keep this, as it is far smaller.
#[derive(Clone)]
pub(crate) struct Rules {
    pub sources: Arc<Sources>,
    pub overrides: Arc<[Override]>,
}

impl Loaded {
    /// Checks the content. On any error, returns all the diagnostics.
    pub fn new(sources: impl Into<Arc<Sources>>, overrides: &[Override]) -> Result<Self, Vec<Diagnostic>> {
        let sources = sources.into();
        let (content, diagnostics) = Content::load(&sources, overrides);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        Ok(Self { sources, content: content.into(), overrides: overrides.into(), warnings: diagnostics.into() })
    }

    /// Like `new`, but keeps this one's content if only scripts differ.
    pub(crate) fn updated(&self, sources: Sources) -> Result<Self, Vec<Diagnostic>> {
        if same_files(&sources, &self.sources, |key| !key.starts_with("scripts/")) {
            return Ok(Self { sources: sources.into(), ..self.clone() });
        }
        Self::new(sources, &self.overrides)
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { sources: self.sources.clone(), overrides: self.overrides.clone() }
    }

    /// Each id of the game's and its mods' own kinds, with its kind and the package that added it. The shared
    /// library's kinds are presentation, which no run refers to.
    pub(crate) fn own_ids(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let is_own =
            |name: &str| self.content.schema.kinds.get(name).is_some_and(|kind| &*kind.of.place.package != "lib");
        let kinds = self.content.kinds.iter().filter(move |(name, kind)| !kind.single && is_own(name));
        kinds.flat_map(|(name, kind)| kind.entries.iter().map(move |(id, node)| (&**id, &**name, &*node.place.package)))
    }

    pub(crate) fn has(&self, kind: &str, id: &str) -> bool {
        self.content.kinds.get(kind).is_some_and(|kind| kind.get(id).is_some())
    }
}

impl Rules {
    pub fn load(&self) -> Result<Loaded, Vec<Diagnostic>> {
        Loaded::new(self.sources.clone(), &self.overrides)
    }

    pub fn are(&self, loaded: &Loaded) -> bool {
        Arc::ptr_eq(&self.sources, &loaded.sources)
    }
}

/// Whether the files that `counts` picks by key are the same in both. Tests are no part of what is played.
pub(crate) fn same_files(first: &Sources, second: &Sources, counts: fn(&str) -> bool) -> bool {
    fn played(sources: &Sources, counts: fn(&str) -> bool) -> impl Iterator<Item = (&str, u64)> {
        let files = sources.packages.iter().flat_map(|package| &package.files);
        files
            .filter(move |(key, _)| !key.starts_with("tests/") && counts(key))
            .map(|(_, file)| (&*file.path, file.hash))
    }
    played(first, counts).eq(played(second, counts))
}
