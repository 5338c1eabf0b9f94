//! The limits on a call into Lua. Luau's interrupt slows scripts by a third, so it stays off until a watchdog thread
//! sees one call use up its time.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use mlua::{Error, Lua, Result, ffi};

use super::clock::Clock;

const TIME_LIMIT: Duration = Duration::from_secs(2);
const MEMORY_LIMIT: usize = 512 << 20;
/// Room to build the error's message in.
const MEMORY_GRACE: usize = 16 << 20;
/// Each starts the clock again, so without a bound a loop of them would never be stopped.
const RESPITES: u32 = 16;
const TOO_MUCH: &str = "this call asked for slow work 16 times, which is the limit; look for an endless loop";
const PATROL: Duration = Duration::from_millis(50);

pub(crate) const TOO_LONG: &str = "this call ran for over 2 seconds, which is the limit; look for an endless loop";
const TOO_LARGE: &str =
    "scripts used over 512 MiB of memory, which is the limit; look for something that keeps growing";

type Interrupt = Option<unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int)>;

#[derive(Default)]
struct Pulse {
    /// Odd during a call, and different for each.
    beat: AtomicU64,
    expired: AtomicBool,
}

struct Watched {
    pulse: Arc<Pulse>,
    slot: *mut Interrupt,
    interrupt: Interrupt,
    clock: Clock,
    last: (u64, Duration),
    spent: Duration,
}

// SAFETY: Luau allows its interrupt slot to be set from another thread, and `Limits::drop` removes the entry, under
// the lock, before the VM is closed.
unsafe impl Send for Watched {}

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn patrol() {
    loop {
        std::thread::sleep(PATROL);
        for entry in watched().iter_mut() {
            let (beat, now) = (entry.pulse.beat.load(Relaxed), entry.clock.read());
            let same_call = beat % 2 == 1 && beat == entry.last.0;
            // The cap keeps a suspended machine from counting against the script.
            let used = now.saturating_sub(entry.last.1).min(4 * PATROL);
            entry.spent = if same_call { entry.spent + used } else { Duration::ZERO };
            entry.last = (beat, now);
            if entry.spent >= TIME_LIMIT {
                entry.pulse.expired.store(true, Relaxed);
                // SAFETY: see `Watched`.
                unsafe { entry.slot.write_volatile(entry.interrupt) };
            }
        }
    }
}

/// Has every VM that is in a call, and within its time, run `handler` at its next chance.
pub(super) fn interrupt_all(handler: unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int)) {
    for entry in watched().iter().filter(|entry| entry.pulse.beat.load(Relaxed) % 2 == 1) {
        if !entry.pulse.expired.load(Relaxed) {
            // SAFETY: see `Watched`.
            unsafe { entry.slot.write_volatile(Some(handler)) };
        }
    }
}

/// Must be dropped before its VM.
pub(crate) struct Limits {
    pulse: Arc<Pulse>,
    slot: *mut Interrupt,
    depth: Cell<u32>,
    /// How many more times the current call may have work done `apart`.
    respites: Cell<u32>,
    allowance: u32,
    /// The limit that the current call has passed, with the stack at that moment.
    passed: Rc<RefCell<Option<String>>>,
}

fn pass(lua: &Lua, passed: &RefCell<Option<String>>, message: &str) -> Error {
    if passed.borrow().is_none() {
        let traced = lua.traceback(Some(message), 0).map_or_else(|_| message.to_owned(), |text| text.to_string_lossy());
        passed.replace(Some(traced));
    }
    Error::runtime(passed.borrow().clone().unwrap_or_default())
}

impl Limits {
    /// A `patient` VM, which runs tests, may have any amount of work done `apart`.
    pub fn new(lua: &Lua, patient: bool) -> Result<Self> {
        static START: Once = Once::new();
        START.call_once(|| drop(std::thread::spawn(patrol)));
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let (pulse, passed) = (Arc::<Pulse>::default(), Rc::<RefCell<_>>::default());
        let shared = passed.clone();
        lua.set_interrupt(move |lua| Err(pass(lua, &shared, TOO_LONG)));
        let mut slot = std::ptr::null_mut();
        // SAFETY: the callbacks live as long as the VM. mlua has just installed its handler, which is taken out here
        // for the watchdog to put back.
        let interrupt = unsafe {
            lua.exec_raw::<()>((), |state| slot = &raw mut (*ffi::lua_callbacks(state)).interrupt)?;
            slot.replace(None)
        };
        let (clock, spent) = (Clock::of_this_thread(), Duration::ZERO);
        watched().push(Watched { pulse: pulse.clone(), slot, interrupt, clock, last: (0, spent), spent });
        let allowance = if patient { u32::MAX } else { RESPITES };
        Ok(Self { pulse, slot, depth: Cell::new(0), respites: Cell::new(allowance), allowance, passed })
    }

    fn beat(&self) {
        self.pulse.beat.store(self.pulse.beat.load(Relaxed) + 1, Relaxed);
    }

    fn disarm(&self) {
        if self.pulse.expired.load(Relaxed) {
            let _patrol = watched();
            self.pulse.expired.store(false, Relaxed);
            // SAFETY: see `Watched`.
            unsafe { self.slot.write_volatile(None) };
        }
    }

    /// Runs a call into Lua. Calls nested in it share its time.
    pub fn call<R>(&self, lua: &Lua, call: impl FnOnce() -> Result<R>) -> Result<R> {
        let outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if outermost {
            self.respites.set(self.allowance);
            self.disarm();
            self.beat();
        }
        let mut result = call();
        if let Err(Error::MemoryError(_)) = result {
            self.out_of_memory(lua);
        }
        if let Some(passed) = self.passed() {
            result = Err(Error::runtime(passed));
        }
        self.depth.set(self.depth.get() - 1);
        if outermost {
            self.beat();
            self.disarm();
            if self.passed.take().is_some() {
                lua.gc_collect()?;
                lua.set_memory_limit(MEMORY_LIMIT)?;
            }
        }
        result
    }

    /// Runs the engine's own long work inside a call: each call that it makes gets its own time, and the outer one
    /// then starts afresh. A limit already passed still ends the outer call.
    pub fn apart<R>(&self, work: impl FnOnce() -> R) -> R {
        let depth = self.depth.replace(0);
        if depth == 0 {
            return work();
        }
        let respites = self.respites.get().saturating_sub(1);
        let passed = self.passed.take().or_else(|| (respites == 0).then(|| TOO_MUCH.to_owned()));
        self.beat();
        self.disarm();
        let result = work();
        self.beat();
        self.depth.set(depth);
        self.respites.set(respites);
        self.passed.replace(passed);
        result
    }

    /// Ends the current call with an error that `pcall` cannot swallow.
    pub fn pass(&self, lua: &Lua, message: &str) -> Error {
        pass(lua, &self.passed, message)
    }

    pub fn out_of_memory(&self, lua: &Lua) {
        if lua.set_memory_limit(MEMORY_LIMIT + MEMORY_GRACE).is_ok() {
            self.pass(lua, TOO_LARGE);
        }
    }

    pub fn passed(&self) -> Option<String> {
        self.passed.borrow().clone()
    }

    /// Set once the call is out of time, for native loops that Luau cannot interrupt.
    pub fn expired(&self) -> &AtomicBool {
        &self.pulse.expired
    }
}

impl Drop for Limits {
    fn drop(&mut self) {
        watched().retain(|entry| entry.slot != self.slot);
    }
}
