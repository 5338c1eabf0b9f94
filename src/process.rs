//! What both programs set up around their work: the allocator, the log, signals and the report of a fault.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

/// Loading content and building a VM are mostly small allocations, which the system's allocator makes slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Call it before anything is printed.
pub fn start() {
    // A Windows program that opens no console on a double click has to join the one that it was started from.
    #[cfg(windows)]
    // SAFETY: it takes a number, and fails harmlessly where there is no such console.
    unsafe {
        windows_sys::Win32::System::Console::AttachConsole(windows_sys::Win32::System::Console::ATTACH_PARENT_PROCESS);
    }
    log(std::io::stderr).init();
}

/// The engine's log, as plain lines.
pub fn log(to: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) -> impl tracing::Subscriber + Send + Sync {
    let only_ours = tracing_subscriber::filter::filter_fn(|event| event.target().starts_with("trellis"));
    let plain = tracing_subscriber::fmt::layer().with_writer(to).without_time();
    tracing_subscriber::registry().with(plain.with_level(false).with_target(false).with_filter(only_ours))
}

/// Prints why the program is ending. On Windows, one that has nowhere to print shows it instead.
pub fn report(message: &str) {
    eprintln!("{}{message}", if message.starts_with("error") { "" } else { "error: " });
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_description(message).show();
    }
}

/// Returns a flag that Ctrl-C, SIGTERM or SIGHUP sets, so that a command can end in good order. A second signal ends
/// the process at once.
pub fn stop_on_signal() -> &'static AtomicBool {
    static STOP: AtomicBool = AtomicBool::new(false);
    let handled = ctrlc::set_handler(|| {
        if STOP.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
    handled.unwrap_or_else(|error| eprintln!("warning: Ctrl-C will end this without keeping its work: {error}"));
    &STOP
}
