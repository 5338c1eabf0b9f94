//! The fault of a picture.

/// Why a file cannot be drawn.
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
