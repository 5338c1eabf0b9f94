//! The desktop's file dialogs and clipboard.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread::JoinHandle,
};

use trellis_core::{Errand, Session};

use super::app::System;

/// A window's surroundings on Linux, Windows or a Mac.
pub struct Desktop {
    stop: &'static AtomicBool,
    /// It is opened on first use, and kept, since on X11 what was copied goes when it does.
    clipboard: Option<arboard::Clipboard>,
    pasted: Option<String>,
    /// The dialog that is open, and what it is for. The game goes on meanwhile.
    dialog: Option<(Errand, JoinHandle<Option<PathBuf>>)>,
}

impl Desktop {
    /// Setting `stop` closes the window.
    pub fn new(stop: &'static AtomicBool) -> Self {
        Self { stop, clipboard: None, pasted: None, dialog: None }
    }

    fn with_clipboard<T>(
        &mut self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let opened = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok);
        let done = opened.and_then(|clipboard| work(self.clipboard.insert(clipboard)));
        done.inspect_err(|error| tracing::info!("the clipboard cannot be used: {error}")).ok()
    }
}

fn ask(dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> JoinHandle<Option<PathBuf>> {
    std::thread::spawn(|| pollster::block_on(dialog).map(PathBuf::from))
}

impl System for Desktop {
    fn serve(&mut self, session: &mut Session) -> bool {
        if let Some((errand, dialog)) = self.dialog.take_if(|(_, dialog)| dialog.is_finished()) {
            match (errand, dialog.join().ok().flatten()) {
                (Errand::Deliver(file), Some(path)) => session.deliver(&file, &path),
                (_, Some(path)) => session.drop_file(path),
                (_, None) => {}
            }
        }
        if let Some(errand) = session.take_errand().filter(|_| self.dialog.is_none()) {
            let dialog = rfd::AsyncFileDialog::new().add_filter("Saves and replays", &["json"]);
            let opened = match &errand {
                Errand::Deliver(file) => ask(dialog.set_file_name(&file.name).save_file()),
                _ => ask(dialog.pick_file()),
            };
            self.dialog = Some((errand, opened));
        }
        !self.stop.load(Relaxed)
    }

    fn copy(&mut self, text: String) {
        self.with_clipboard(|clipboard| clipboard.set_text(text));
    }

    fn paste(&mut self) {
        self.pasted = self.with_clipboard(arboard::Clipboard::get_text);
    }

    fn take_text(&mut self) -> Option<String> {
        self.pasted.take()
    }
}
