//! What scripts print, and what the engine says about them. It outlives reloads.

use std::cell::RefCell;
use std::collections::VecDeque;

const LENGTH: usize = 500;

/// Something printed by a script, or by the engine about one.
#[derive(Clone, Debug)]
pub struct LogLine {
    /// The message.
    pub text: String,
    /// The file and line that it is about.
    pub place: Option<(String, u32)>,
    /// Whether it reports a fault.
    pub is_error: bool,
}

/// The latest lines. Each also goes to the terminal.
#[derive(Default)]
pub(crate) struct Log(RefCell<VecDeque<LogLine>>);

impl Log {
    pub fn add(&self, line: LogLine) {
        if line.is_error {
            tracing::warn!("{}", line.text);
        } else {
            tracing::info!("{}", line.text);
        }
        let mut lines = self.0.borrow_mut();
        if lines.len() == LENGTH {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    pub fn info(&self, text: String) {
        self.add(LogLine { text, place: None, is_error: false });
    }

    pub fn error(&self, text: String) {
        self.add(LogLine { text, place: None, is_error: true });
    }

    /// Oldest first.
    pub fn lines(&self) -> Vec<LogLine> {
        self.0.borrow().iter().cloned().collect()
    }
}
