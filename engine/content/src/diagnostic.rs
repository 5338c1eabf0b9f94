//! Places in files, and the faults found at them.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// Bytes of a very long line that are shown on each side of a fault.
const SHOWN_BYTES: usize = 200;

/// A stretch of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The path as it is shown, such as `content/x/fires.ron`.
    pub file: Arc<str>,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// Offset of the first byte in [`SourceFile::text`](crate::SourceFile::text).
    pub start: usize,
    /// Offset past the last byte.
    pub end: usize,
    /// Id of the package that holds the file.
    pub package: Arc<str>,
}

impl Place {
    /// The start of a file.
    pub fn file_start(file: &Arc<str>, package: &str) -> Self {
        Self { file: file.clone(), line: 1, column: 1, start: 0, end: 0, package: package.into() }
    }

    /// The bytes `start..end` of `text`, which is the text of this place's file.
    pub(crate) fn moved(&self, text: &str, start: usize, end: usize) -> Self {
        let start = text.floor_char_boundary(start);
        let before = &text[..start];
        let line = before.matches('\n').count() as u32 + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
        Self { line, column, start, end: text.ceil_char_boundary(end.max(start)), ..self.clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut place = serializer.serialize_struct("Place", 4)?;
        place.serialize_field("file", &*self.file)?;
        place.serialize_field("line", &self.line)?;
        place.serialize_field("column", &self.column)?;
        place.serialize_field("package", &*self.package)?;
        place.end()
    }
}

/// Whether a fault refuses the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// A fault, with its place and its remedy.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    /// Whether it refuses the load.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Where it is.
    pub place: Option<Place>,
    /// Other places that bear on it, each with a label.
    pub related: Vec<(Place, String)>,
    /// All of the above with source lines, or empty before [`Diagnostic::shown_in`].
    pub rendered: String,
}

impl Diagnostic {
    /// A fault that refuses the load.
    pub fn error(message: impl Into<String>) -> Self {
        let (message, rendered) = (message.into(), String::new());
        Self { severity: Severity::Error, message, help: None, place: None, related: Vec::new(), rendered }
    }

    /// A fault that lets the load go on.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Sets the place.
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Sets the remedy.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds another place that bears on the fault.
    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push((place, label.into()));
        self
    }

    /// Sets the remedy to the candidate nearest to a mistyped `name`, or else to a list of the candidates.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let candidates: Vec<&str> = candidates.into_iter().collect();
        if let Some(near) = nearest(name, candidates.iter().copied()) {
            return self.help(format!("did you mean `{near}`?"));
        }
        let shown: Vec<String> = candidates.iter().take(16).map(|name| format!("`{name}`")).collect();
        match candidates.len() - shown.len() {
            _ if shown.is_empty() => self.help("there are none to choose from yet"),
            0 => self.help(format!("the choices are {}", shown.join(", "))),
            more => self.help(format!("the choices are {} and {more} more", shown.join(", "))),
        }
    }

    /// Whether it refuses the load.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Fills `rendered` with no source lines.
    pub(crate) fn shown_bare(self) -> Self {
        self.shown_with(|_| None)
    }

    pub(crate) fn shown_with<'a>(mut self, text_of: impl Fn(&str) -> Option<&'a str>) -> Self {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let (title, details) = self.message.split_once('\n').unwrap_or((&self.message, ""));
        let mut group = Group::with_title(level.primary_title(title));
        let primary = self.place.iter().map(|place| (place, "", AnnotationKind::Primary));
        let related = self.related.iter().map(|(place, label)| (place, label.as_str(), AnnotationKind::Context));
        for (place, label, kind) in primary.chain(related) {
            let origin = Origin::path(&*place.file).line(place.line as usize).char_column(place.column as usize);
            group = match text_of(&place.file).and_then(|text| excerpt(text, place)) {
                Some((line, span)) => {
                    let mark = kind.span(span).label((!label.is_empty()).then_some(label));
                    let snippet = Snippet::source(line).line_start(place.line as usize);
                    group.element(snippet.path(&*place.file).annotation(mark))
                }
                None if label.is_empty() => group.element(origin),
                None => group.element(Level::NOTE.message(format!("{place}: {label}"))),
            };
        }
        if !details.is_empty() {
            group = group.element(Level::NOTE.message(details));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        let rendered = Renderer::plain().render(&[group]);
        self.rendered = rendered;
        self
    }
}

/// The first line of `place`, and the place's bytes in it. `None` for a place far along a very long line.
fn excerpt<'a>(text: &'a str, place: &Place) -> Option<(&'a str, std::ops::Range<usize>)> {
    let (before, after) = text.split_at_checked(place.start)?;
    let lead = before.bytes().rev().take(SHOWN_BYTES * 5).take_while(|&byte| byte != b'\n').count();
    let after = &after[..after.floor_char_boundary(SHOWN_BYTES)];
    let rest = &after[..after.find(['\r', '\n']).unwrap_or(after.len())];
    let line = text.get(place.start - lead..place.start + rest.len())?;
    let width = rest.ceil_char_boundary(place.end.saturating_sub(place.start));
    (lead < SHOWN_BYTES * 5 && !line.is_empty()).then_some((line, lead..lead + width))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.rendered.is_empty() {
            return f.write_str(&self.rendered);
        }
        f.write_str(if self.is_error() { "error: " } else { "warning: " })?;
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {}

/// The candidate that `name` is most likely a typo of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.trim().to_lowercase();
    let reach = (name.chars().count() / 3).clamp(1, 6);
    let comparable = |candidate: &&str| name.len() <= 128 && candidate.len().abs_diff(name.len()) <= reach * 2;
    let distance = |candidate: &'a str| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate);
    let (distance, best) = candidates.into_iter().filter(comparable).map(distance).min()?;
    (distance <= reach).then_some(best)
}

/// Gathers the faults of one load: each once, and no more than anyone would read.
#[derive(Default)]
pub(crate) struct Faults {
    pub list: Vec<Diagnostic>,
}

impl Faults {
    const MOST: usize = 500;

    pub fn is_full(&self) -> bool {
        self.list.len() > Self::MOST
    }

    pub fn add(&mut self, fault: Diagnostic) {
        let same = |other: &Diagnostic| other.place == fault.place && other.message == fault.message;
        // Warnings get half of the room, so that they never crowd out an error.
        let room = if fault.is_error() { Self::MOST + 1 } else { Self::MOST / 2 };
        if self.list.len() >= room || self.list.iter().any(same) {
            return;
        }
        let enough = || Diagnostic::error(format!("stopped after {} faults", Self::MOST)).help("fix these first");
        self.list.push(if self.list.len() == Self::MOST { enough() } else { fault });
    }

    pub fn error(&mut self, place: &Place, message: impl Into<String>, help: impl Into<String>) {
        self.add(Diagnostic::error(message).at(place.clone()).help(help));
    }

    pub fn unknown<'a>(
        &mut self,
        place: &Place,
        message: String,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if !self.is_full() {
            self.add(Diagnostic::error(message).at(place.clone()).suggest(name, known));
        }
    }
}
