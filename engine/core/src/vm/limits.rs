//! The limits on a call into Lua. Luau's interrupt slows scripts by a third, so it stays off until a watchdog thread
//! sees one call use up its time.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use mlua::{Error, Lua, Result, WeakLua, ffi};

use crate::platform::{HAS_THREADS, ThreadClock, repeat};

const TIME_LIMIT: Duration = Duration::from_secs(2);
const MEMORY_LIMIT: usize = 512 << 20;
/// Room to build the error's message in.
const MEMORY_GRACE: usize = 16 << 20;
/// A pause starts the clock again, so a loop of them would never be stopped. A call may have this many, and more only
/// while it has used under `TIME_LIMIT` in all.
const FREE_PAUSES: u32 = 16;
const TOO_MANY_PAUSES: &str =
    "this call kept the engine busy for over 2 seconds, which is the limit; look for an endless loop";
const PATROL: Duration = Duration::from_millis(50);

const TOO_LONG: &str = "this call ran for over 2 seconds, which is the limit; look for an endless loop";
const TOO_LARGE: &str =
    "scripts used over 512 MiB of memory, which is the limit; look for something that keeps growing";

type Interrupt = Option<unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int)>;

/// With no thread for the watchdog, the interrupt stays on, and goes its round now and then.
const AT_REST: Interrupt = if HAS_THREADS { None } else { Some(count_down) };

unsafe extern "C-unwind" fn count_down(_: *mut ffi::lua_State, _: c_int) {
    thread_local!(static LEFT: Cell<u32> = const { Cell::new(0) });
    if LEFT.replace(LEFT.get().checked_sub(1).unwrap_or(4096)) == 0 {
        patrol();
    }
}

#[derive(Default)]
struct Pulse {
    /// Odd while a call is being timed, and different for each.
    beat: AtomicU64,
    expired: AtomicBool,
    /// The microseconds of the call that were not the script's, and that the watchdog has yet to take off.
    excused: AtomicU64,
}

struct Watched {
    pulse: Arc<Pulse>,
    slot: *mut Interrupt,
    interrupt: Interrupt,
    clock: ThreadClock,
    last: (u64, Duration),
    spent: Duration,
}

// SAFETY: Luau allows its interrupt slot to be set from another thread, and `Limits::retire` removes the entry, under
// the lock, before the VM is closed.
unsafe impl Send for Watched {}

impl Watched {
    fn interrupt_now(&self) {
        self.pulse.expired.store(true, Relaxed);
        // SAFETY: see above.
        unsafe { self.slot.write_volatile(self.interrupt) };
    }
}

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One round of the watchdog thread.
fn patrol() -> bool {
    for entry in watched().iter_mut() {
        let (beat, now) = (entry.pulse.beat.load(Relaxed), entry.clock.read());
        let same_call = beat % 2 == 1 && beat == entry.last.0;
        // The cap keeps a suspended computer from counting against the script.
        let used = now.saturating_sub(entry.last.1).min(4 * PATROL);
        let excused = Duration::from_micros(entry.pulse.excused.swap(0, Relaxed));
        entry.spent = if same_call { (entry.spent + used).saturating_sub(excused) } else { Duration::ZERO };
        entry.last = (beat, now);
        if entry.spent >= TIME_LIMIT {
            entry.interrupt_now();
        }
    }
    true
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

/// One VM's time and memory. `retire` must be called before that VM closes.
pub(crate) struct Limits {
    lua: WeakLua,
    pulse: Arc<Pulse>,
    slot: *mut Interrupt,
    clock: ThreadClock,
    /// How many calls into Lua are under way, one inside another.
    depth: Cell<u32>,
    /// How often the outermost call has paused the watchdog, and when it first did.
    pauses: Cell<(u32, Duration)>,
    pauses_are_limited: Cell<bool>,
    memory: Cell<usize>,
    /// The message of the limit that the current call has exceeded, with the stack at that moment.
    exceeded: Rc<RefCell<Option<String>>>,
}

/// Notes a limit as exceeded, unless another was first, and returns the error to raise.
fn exceed(lua: &Lua, exceeded: &RefCell<Option<String>>, message: &str) -> Error {
    if exceeded.borrow().is_none() {
        let traced = lua.traceback(Some(message), 0).map_or_else(|_| message.to_owned(), |text| text.to_string_lossy());
        exceeded.replace(Some(traced));
    }
    Error::runtime(exceeded.borrow().clone().unwrap_or_default())
}

impl Limits {
    pub fn new(lua: &Lua) -> Result<Self> {
        static START: Once = Once::new();
        START.call_once(|| repeat(PATROL, patrol));
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let (pulse, exceeded) = (Arc::<Pulse>::default(), Rc::<RefCell<_>>::default());
        let shared = exceeded.clone();
        lua.set_interrupt(move |lua| Err(exceed(lua, &shared, TOO_LONG)));
        let mut slot = std::ptr::null_mut();
        // SAFETY: the callbacks live as long as the VM. mlua has just installed its handler, which is taken out here
        // for the watchdog to put back.
        let interrupt = unsafe {
            lua.exec_raw::<()>((), |state| slot = &raw mut (*ffi::lua_callbacks(state)).interrupt)?;
            slot.replace(AT_REST)
        };
        let (clock, spent) = (ThreadClock::of_this_thread(), Duration::ZERO);
        watched().push(Watched { pulse: pulse.clone(), slot, interrupt, clock, last: (0, spent), spent });
        Ok(Self {
            lua: lua.weak(),
            pulse,
            slot,
            clock: ThreadClock::of_this_thread(),
            depth: Cell::new(0),
            pauses: Cell::default(),
            pauses_are_limited: Cell::new(true),
            memory: Cell::new(MEMORY_LIMIT),
            exceeded,
        })
    }

    /// Takes the VM off the watchdog's list.
    pub fn retire(&self) {
        watched().retain(|entry| entry.slot != self.slot);
    }

    /// Lets a call go on for as long as it likes, so long as each stretch between two pauses keeps to the limit. A
    /// driver whose own script plays whole runs needs that.
    pub fn allow_any_number_of_pauses(&self) {
        self.pauses_are_limited.set(false);
    }

    /// Starts the clock afresh, or stops it. Returns whether it was running.
    fn set_timing(&self, on: bool) -> bool {
        let beat = self.pulse.beat.load(Relaxed);
        self.pulse.beat.store((beat | 1) + 1 + u64::from(on), Relaxed);
        if self.pulse.expired.load(Relaxed) {
            let _patrol = watched();
            self.pulse.expired.store(false, Relaxed);
            // SAFETY: see `Watched`.
            unsafe { self.slot.write_volatile(AT_REST) };
        }
        beat % 2 == 1
    }

    /// Runs a call into Lua. Calls nested in it share its time.
    pub fn call<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        self.enter(true, call)
    }

    /// Runs a call in which only the engine's own code works, which takes as long as the world is large.
    pub fn call_untimed<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        self.with_watchdog_paused(|| self.enter(false, call))
    }

    fn enter<R>(&self, is_timed: bool, call: impl FnOnce() -> Result<R>) -> Result<R> {
        let outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if outermost {
            self.pauses.take();
            self.set_timing(is_timed);
        }
        let mut result = call();
        if let Err(Error::MemoryError(_)) = result {
            self.out_of_memory();
        }
        if let Some(exceeded) = self.exceeded() {
            result = Err(Error::runtime(exceeded));
        }
        self.depth.set(self.depth.get() - 1);
        if outermost {
            self.set_timing(false);
            if self.exceeded.take().is_some() {
                let lua = self.lua.upgrade();
                lua.gc_collect()?;
                lua.set_memory_limit(self.memory.get())?;
            }
        }
        result
    }

    /// Runs the engine's own long work inside a call: each call that it makes gets its own time, and the outer one
    /// then starts afresh. A limit already exceeded still ends the outer call.
    pub fn with_watchdog_paused<R>(&self, work: impl FnOnce() -> R) -> R {
        let depth = self.depth.replace(0);
        if depth == 0 {
            return work();
        }
        let (exceeded, (count, first)) = (self.exceeded.take(), self.pauses.get());
        let was_timing = self.set_timing(false);
        let is_counted = was_timing && self.pauses_are_limited.get();
        let first = if is_counted && count == 0 { self.clock.read() } else { first };
        let result = work();
        self.set_timing(was_timing);
        self.depth.set(depth);
        self.pauses.set((count + u32::from(is_counted), first));
        self.exceeded.replace(exceeded);
        if is_counted && count >= FREE_PAUSES && self.clock.read() - first > TIME_LIMIT {
            self.exceed(TOO_MANY_PAUSES);
            watched().iter().filter(|entry| entry.slot == self.slot).for_each(Watched::interrupt_now);
        }
        result
    }

    /// Does a short piece of the engine's own work inside a call, and gives the call that time back.
    pub fn excuse<R>(&self, work: impl FnOnce() -> R) -> R {
        let (started, result) = (self.clock.read(), work());
        self.pulse.excused.fetch_add((self.clock.read() - started).as_micros() as u64, Relaxed);
        result
    }

    /// Makes room for a second world beside the live one, so that any world which fitted can also be loaded.
    pub fn with_spare_memory<R>(&self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let lua = self.lua.upgrade();
        let resize = |limit: usize| {
            if lua.used_memory() > MEMORY_LIMIT / 2 {
                lua.gc_collect()?;
            }
            self.memory.set(limit);
            lua.set_memory_limit(limit)
        };
        let usual = self.memory.get();
        let result = resize(2 * MEMORY_LIMIT).and_then(|_| work());
        resize(usual).and(result)
    }

    /// Ends the current call with an error that `pcall` cannot swallow.
    pub fn exceed(&self, message: &str) -> Error {
        exceed(&self.lua.upgrade(), &self.exceeded, message)
    }

    pub fn out_of_memory(&self) {
        if self.lua.upgrade().set_memory_limit(self.memory.get() + MEMORY_GRACE).is_ok() {
            self.exceed(TOO_LARGE);
        }
    }

    pub fn exceeded(&self) -> Option<String> {
        self.exceeded.borrow().clone()
    }

    /// Set once the call is out of time, for native loops that Luau cannot interrupt.
    pub fn expired(&self) -> &AtomicBool {
        &self.pulse.expired
    }

    /// Fails if the call ran out of time during such a loop.
    pub fn check_time(&self) -> Result<()> {
        if self.pulse.expired.load(Relaxed) { Err(self.exceed(TOO_LONG)) } else { Ok(()) }
    }
}
