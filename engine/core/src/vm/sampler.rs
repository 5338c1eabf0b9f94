//! A sampling profiler: a thread interrupts every running VM now and then, and the VM notes its stack.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int};
use std::fmt::Write as _;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use mlua::ffi;

use super::limits::interrupt_all;
use crate::platform::repeat;

const INTERVAL: Duration = Duration::from_micros(400);
const SHOWN: usize = 40;

#[derive(Default)]
struct Tally {
    samples: u32,
    /// By function, with what it called.
    whole: BTreeMap<String, u32>,
    /// By function, and by line, without the Luau that it called.
    own: BTreeMap<String, u32>,
    lines: BTreeMap<String, u32>,
}

static TALLY: Mutex<Option<Tally>> = Mutex::new(None);

/// The Luau functions on a VM's stack, innermost first, each with the line that it has reached.
///
/// # Safety
/// `state` must be the running VM.
unsafe fn stack(state: *mut ffi::lua_State) -> Vec<(String, String)> {
    // SAFETY: a `lua_Debug` of zeros is valid, and Luau fills it with null or with strings that outlive this call.
    unsafe {
        let text =
            |text: *const c_char| if text.is_null() { "".into() } else { CStr::from_ptr(text).to_string_lossy() };
        let (mut frame, mut frames) = (std::mem::zeroed::<ffi::lua_Debug>(), Vec::new());
        let mut level = 0;
        while ffi::lua_getinfo(state, level, c"sln".as_ptr(), &mut frame) != 0 {
            if frame.currentline > 0 {
                let (file, name) = (text(frame.short_src), text(frame.name));
                frames.push((format!("{file}:{} {name}", frame.linedefined), format!("{file}:{}", frame.currentline)));
            }
            level += 1;
        }
        frames
    }
}

unsafe extern "C-unwind" fn take_sample(state: *mut ffi::lua_State, collecting: c_int) {
    // SAFETY: Luau calls this on the VM's own thread. If the watchdog has just set the slot, it sets it again.
    let mut frames = unsafe {
        (&raw mut (*ffi::lua_callbacks(state)).interrupt).write_volatile(None);
        stack(state)
    };
    // The collector interrupts with 0 before a step, and with the phase that it worked on after it.
    if collecting > 0 {
        frames.insert(0, ("(collecting garbage)".to_owned(), "(collecting garbage)".to_owned()));
    }
    let mut tally = TALLY.lock().unwrap_or_else(PoisonError::into_inner);
    let (Some(tally), Some((function, line))) = (tally.as_mut(), frames.first().cloned()) else { return };
    tally.samples += 1;
    *tally.own.entry(function).or_default() += 1;
    *tally.lines.entry(line).or_default() += 1;
    frames.sort();
    frames.dedup_by(|a, b| a.0 == b.0);
    frames.into_iter().for_each(|(function, _)| *tally.whole.entry(function).or_default() += 1);
}

/// Samples the scripts of every VM in the process. Luau can be interrupted only at a call, a return or the end of
/// a loop, so a line stands for the stretch that leads up to it, native calls included.
pub struct Sampler(Arc<AtomicBool>);

impl Sampler {
    /// Starts afresh.
    pub fn start() -> Self {
        *TALLY.lock().unwrap_or_else(PoisonError::into_inner) = Some(Tally::default());
        let finished = Arc::<AtomicBool>::default();
        let sampler = Self(finished.clone());
        repeat(INTERVAL, move || {
            interrupt_all(take_sample);
            !finished.load(Relaxed)
        });
        sampler
    }

    /// Stops, and lists where the most samples fell.
    pub fn finish(self) -> String {
        self.0.store(true, Relaxed);
        let tally = TALLY.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
        let mut report = format!("{} samples of Luau\n", tally.samples);
        for (title, counts) in
            [("Functions, with their calls", tally.whole), ("Functions alone", tally.own), ("Lines", tally.lines)]
        {
            let mut counts: Vec<_> = counts.into_iter().collect();
            counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            writeln!(report, "\n{title}").ok();
            for (place, count) in counts.iter().take(SHOWN) {
                writeln!(report, "{:5.1}%  {place}", 100.0 * f64::from(*count) / f64::from(tally.samples)).ok();
            }
        }
        report
    }
}
