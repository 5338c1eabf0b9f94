//! A script error, traced to the package, file and line that caused it.

use std::fmt;

use trellis_content::{Diagnostic, Place, Sources};

const TRACEBACK: &str = "stack traceback:";

/// Why a command, tick, frame or test stopped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// What went wrong.
    pub message: String,
    /// The innermost mod among the scripts that were running, else the game; empty if none was.
    pub package: String,
    /// That script's path; empty if none was running.
    pub file: String,
    /// The line in it, or 0.
    pub line: u32,
    /// The calls that led there, innermost first, one a line.
    pub stack: String,
}

/// Splits `path:line` off the front of a line of an error or a traceback.
fn split_place(text: &str) -> Option<(&str, u32, &str)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let rest = &text[colon + 1..];
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        Some((&text[..colon], rest[..digits].parse().ok()?, rest[digits..].trim_start_matches(':').trim_start()))
    })
}

/// The innermost error's text, then the first traceback taken after it.
fn flatten(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { traceback, cause } => format!("{}\n{traceback}", flatten(cause)),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}

impl Fault {
    pub(crate) fn new(error: &mlua::Error, sources: &Sources) -> Self {
        let text = flatten(error);
        let mut parts = text.split(TRACEBACK);
        let mut message = parts.next().unwrap_or_default().trim();
        let mut place = None;
        if let Some((file, line, rest)) = split_place(message) {
            place = sources.place(file, line);
            if place.is_some() || file.starts_with("engine:") {
                message = rest;
            }
        }
        let in_scripts = |frame: &str| split_place(frame).and_then(|(file, line, _)| sources.place(file, line));
        let traces = parts.map(|trace| trace.lines().map(str::trim).filter(|frame| in_scripts(frame).is_some()));
        let frames: Vec<_> =
            traces.map(|trace| trace.take(24).collect::<Vec<_>>()).find(|t| !t.is_empty()).unwrap_or_default();
        let place = place.or_else(|| in_scripts(frames.first()?));
        // An error inside the game is most likely the doing of a mod that called it.
        let in_a_mod = |place: &Place| sources.mods().iter().any(|package| *package.manifest.id == *place.package);
        let culprit = place.iter().cloned().chain(frames.iter().filter_map(|frame| in_scripts(frame))).find(in_a_mod);
        Self {
            message: message.to_owned(),
            package: culprit.as_ref().or(place.as_ref()).map(|place| place.package.to_string()).unwrap_or_default(),
            file: place.as_ref().map(|place| place.file.to_string()).unwrap_or_default(),
            line: place.map_or(0, |place| place.line),
            stack: frames.join("\n"),
        }
    }

    pub(crate) fn to_diagnostic(&self, sources: &Sources) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(self.message.clone());
        if let Some(place) = sources.place(&self.file, self.line) {
            let stack =
                if self.stack.contains('\n') { format!("; the calls were:\n{}", self.stack) } else { String::new() };
            diagnostic = diagnostic.at(place).help(format!("this happened in \"{}\"{stack}", self.package));
        }
        diagnostic.shown_in(sources)
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

impl From<Vec<Diagnostic>> for Fault {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n").into()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.file.is_empty() {
            return f.write_str(&self.message);
        }
        write!(f, "{}:{}: {} (in \"{}\")", self.file, self.line, self.message, self.package)?;
        self.stack.lines().try_for_each(|frame| write!(f, "\n    {frame}"))
    }
}

impl std::error::Error for Fault {}
