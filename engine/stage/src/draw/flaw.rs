//! The fault of a picture, a font, a shader or a recording.

use trellis_content::{Diagnostic, Place, Severity, SourceFile, Sources};

/// Why a file cannot be used. Its message ends with the remedy.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub message: String,
    pub line: u32,
}

impl From<String> for Flaw {
    fn from(message: String) -> Self {
        Self { message, line: 1 }
    }
}

impl Flaw {
    pub fn in_file(&self, sources: &Sources, file: &SourceFile) -> Diagnostic {
        let place = sources.place(&file.path, self.line).unwrap_or_else(|| Place::file_start(&file.path, ""));
        // A repository's zip holds these in place of its large files.
        if file.bytes.starts_with(b"version https://git-lfs.") {
            let help = "run `git lfs pull` in its repository, or download a release of the mod";
            return Diagnostic::error("this is a Git LFS pointer, and not the file itself").at(place).help(help);
        }
        Diagnostic::error(&self.message).at(place)
    }

    pub fn as_warning(&self, sources: &Sources, file: &SourceFile) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.in_file(sources, file) }
    }
}
