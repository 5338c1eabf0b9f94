//! Decides at each line whether to stop, and carries out what the person at the debugger asks for.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Lua, Table};

use super::halt::Halt;
use super::past::{Mark, Past};
use super::trail::{Place, Spot, Trail, Watch};
use crate::player::Replay;
use crate::run::{Observer, SharedTimeline, Step, Taking, Timeline, observe};
use crate::state::Data;
use crate::vm::{Fault, Phase, Probe, Vm, attach, hear_lines};

/// A line to stop at.
#[derive(Clone)]
pub struct Breakpoint {
    /// From 1.
    pub line: u32,
    /// An expression that must hold.
    pub condition: Option<String>,
    /// With this it prints, and does not stop. Expressions go in braces.
    pub log: Option<String>,
}

/// Why scripts have stopped.
pub enum Reason {
    /// A step or a pause has come to its end.
    Step,
    /// A breakpoint.
    Breakpoint,
    /// A field that is watched, in these words.
    Change(String),
    /// An error, with its message.
    Error(String),
    /// Going through the past has ended here, for this reason.
    Limit(String),
}

/// How to go on.
pub enum Resume {
    /// To the next breakpoint.
    Continue,
    /// To the next line.
    In,
    /// To the next line that is not in a call from this one.
    Over,
    /// To the caller.
    Out,
    /// To the line before this one.
    Back,
    /// To the last breakpoint, or the last line that changed a watched field.
    Reverse,
    /// To the last line that changed the field of the world with these keys.
    LastChange(Vec<Data>),
}

/// The person at the debugger.
pub trait Client {
    /// Deals with what they have asked for while scripts run.
    fn poll(&self, debugger: &Debugger);

    /// Shows them a stop, and waits for what is to happen next. `tick` is the one under way or last run, with
    /// whether it is in the past of a live run.
    fn stopped(&self, debugger: &Debugger, halt: &Halt, reason: Reason, tick: Option<(u64, bool)>) -> Resume;

    /// Shows them a line of text.
    fn print(&self, text: &str);
}

enum Mode {
    Run,
    /// Stops at the next line that is no deeper than this. If that depth is in a step, it holds only until the step ends.
    Step(u32, bool),
    /// Stops at this spot of the step, or at its first line, and at nothing before.
    Reach(Option<Spot>, Reason),
    /// Stops nowhere, and gathers the places before this one at which it would have: every line, or with `hits` the
    /// breakpoints and changes.
    Search {
        until: Place,
        hits: bool,
        marks: Vec<Mark>,
    },
    Mute,
}

/// What is kept apart for the live run and for the copy.
struct Course {
    mode: Mode,
    trail: Trail,
    watches: Vec<Watch>,
    /// The run that last took a step, and that step while it is under way.
    timeline: Option<SharedTimeline>,
    step: Option<Taking>,
    /// In the copy, the moment at which the live run stands.
    present: Option<Place>,
    is_copy: bool,
}

impl Course {
    fn new(mode: Mode, watches: Vec<Watch>, is_copy: bool) -> Self {
        Self { mode, trail: Trail::default(), watches, timeline: None, step: None, present: None, is_copy }
    }

    fn timeline<R>(&self, read: impl FnOnce(&Timeline) -> R) -> Option<R> {
        self.timeline.as_ref()?.try_borrow().ok()?.as_ref().map(read)
    }

    fn place(&self, spot: Option<Spot>) -> Place {
        let position = self.timeline(|timeline| timeline.now.position()).unwrap_or_default();
        Place { position, spot: spot.filter(|_| self.step.is_some()) }
    }
}

/// Debugs the VMs that this thread makes from now on.
pub struct Debugger {
    client: Box<dyn Client>,
    /// By package and key, which a script keeps through a reload and in a replay.
    breakpoints: RefCell<BTreeMap<(String, String), Vec<Breakpoint>>>,
    stops_on_errors: Cell<bool>,
    /// The error that was last stopped at, which is raised again at each call that it leaves.
    last_error: RefCell<Option<String>>,
    course: RefCell<Course>,
    /// The copy's run is to end with its step, and go back from this place.
    leaving: RefCell<Option<(Place, Resume)>>,
    /// Whether the debugger's own work is under way, whose errors are not the scripts'.
    is_busy: Cell<bool>,
}

impl Debugger {
    /// Attaches it to this thread.
    pub fn attach(client: Box<dyn Client>) -> Rc<Self> {
        let (breakpoints, last_error, leaving, is_busy) = Default::default();
        let (stops_on_errors, course) = (Cell::new(true), Course::new(Mode::Run, Vec::new(), false).into());
        let debugger = Rc::new(Self { client, breakpoints, stops_on_errors, last_error, course, leaving, is_busy });
        attach(Some(debugger.clone()));
        observe(Some(debugger.clone()));
        debugger
    }

    /// Replaces the breakpoints of a package's script.
    pub fn set_breakpoints(&self, package: &str, key: &str, breakpoints: Vec<Breakpoint>) {
        self.breakpoints.borrow_mut().insert((package.to_owned(), key.to_owned()), breakpoints);
    }

    /// Replaces the fields of the world that are watched.
    pub fn set_watches(&self, fields: Vec<Vec<Data>>) {
        self.course.borrow_mut().watches = fields.into_iter().map(Watch::new).collect();
    }

    /// It does at first.
    pub fn stop_on_errors(&self, stops: bool) {
        self.stops_on_errors.set(stops);
    }

    /// Stops at the next line.
    pub fn pause(&self) {
        self.course.borrow_mut().mode = Mode::Step(u32::MAX, false);
    }

    /// Hears the client. Call it now and then while no script runs.
    pub fn poll(&self) {
        self.client.poll(self);
        self.attend();
    }

    /// Listens to lines only if one could matter.
    fn attend(&self) {
        let course = self.course.borrow();
        hear_lines(match course.mode {
            Mode::Mute => false,
            Mode::Run => {
                course.present.is_some()
                    || !course.watches.is_empty()
                    || self.breakpoints.borrow().values().any(|own| !own.is_empty())
            }
            _ => true,
        });
    }

    fn set_mode(&self, mode: Mode) -> Mode {
        let before = std::mem::replace(&mut self.course.borrow_mut().mode, mode);
        self.attend();
        before
    }

    fn busy<R>(&self, work: impl FnOnce() -> R) -> R {
        let was_busy = self.is_busy.replace(true);
        let result = work();
        self.is_busy.set(was_busy);
        result
    }

    /// Whether a breakpoint wants to stop here. One that logs does so, if `logs`.
    fn is_hit(&self, vm: &Rc<Vm>, file: &str, line: u32, logs: bool) -> bool {
        let is_here = |((package, key), _): &(&(String, String), _)| {
            vm.sources().package(package).and_then(|own| own.files.get(key)).is_some_and(|own| *own.path == *file)
        };
        let breakpoints = self.breakpoints.borrow();
        let on_line =
            breakpoints.iter().filter_map(|(script, own)| Some((script, own.iter().find(|own| own.line == line)?)));
        let Some(breakpoint) = on_line.into_iter().find(is_here).map(|(_, own): (_, &Breakpoint)| own.clone()) else {
            return false;
        };
        let halt = Halt::new(vm.clone());
        let holds = match breakpoint.condition.as_ref().map(|condition| self.busy(|| halt.values(1, condition))) {
            Some(Ok(values)) => {
                values.front().is_some_and(|value| !value.is_nil() && value.as_boolean() != Some(false))
            }
            Some(Err(why)) => {
                self.client.print(&format!("{file}:{line}: this breakpoint's condition fails: {why}"));
                true
            }
            None => true,
        };
        if let Some(log) = breakpoint.log.as_ref().filter(|_| holds && logs) {
            let values = self.busy(|| halt.values(1, &format!("`{}`", log.replace('`', "\\`"))));
            self.client.print(&values.map_or_else(
                |why| why,
                |values| values.front().and_then(|text| text.to_string().ok()).unwrap_or_default(),
            ));
        }
        holds && breakpoint.log.is_none()
    }

    /// The name of a watched field that has changed since the last line.
    fn change(&self, vm: &Vm) -> Option<String> {
        let mut course = self.course.borrow_mut();
        let is_stepping = course.step.is_some() && !course.watches.is_empty();
        let state: Table = is_stepping.then(|| vm.kernel().attached().ok()?.raw_get("state").ok())??;
        course
            .watches
            .iter_mut()
            .fold(None, |changed, watch| if watch.has_changed(vm, &state) { Some(watch.name()) } else { changed })
    }

    fn stop(&self, vm: &Rc<Vm>, spot: Spot, depth: u32, mut reason: Reason) {
        vm.limits().allow_any_number_of_pauses();
        let mode = vm.limits().with_watchdog_paused(|| {
            loop {
                let (place, is_copy, tick) = {
                    let course = self.course.borrow();
                    let is_tick = |timeline: &Timeline| match course.step {
                        Some(Taking::Recorded) => matches!(timeline.next(), Step::Tick),
                        ref step => matches!(step, Some(Taking::Tick)),
                    };
                    (
                        course.place(Some(spot)),
                        course.is_copy,
                        course.timeline(|own| (own.now.ticks + u64::from(is_tick(own)), course.present.is_some())),
                    )
                };
                match self.busy(|| self.client.stopped(self, &Halt::new(vm.clone()), reason, tick)) {
                    Resume::Continue => break Mode::Run,
                    Resume::In => break Mode::Step(u32::MAX, false),
                    Resume::Over => break Mode::Step(depth, place.spot.is_some()),
                    Resume::Out => break Mode::Step(depth.saturating_sub(1), place.spot.is_some()),
                    back if is_copy => {
                        self.leaving.replace(Some((place, back)));
                        break Mode::Mute;
                    }
                    back => {
                        reason =
                            Reason::Limit(self.leave_present(place, back).unwrap_or_else(|fault| fault.to_string()))
                    }
                }
            }
        });
        self.set_mode(mode);
        // A field that has just come to be watched is seen as it is before the next line changes it.
        self.change(vm);
    }

    /// Goes through the past of the live run, and returns what to say on coming back.
    fn leave_present(&self, present: Place, back: Resume) -> Result<String, Fault> {
        let (timeline, step) = (self.course.borrow().timeline(Timeline::clone), self.course.borrow().step.clone());
        let mut timeline =
            timeline.ok_or("No run has begun yet, so there is nothing to go back through.".to_owned())?;
        match step {
            Some(Taking::Tick) => timeline.record(None),
            Some(Taking::Command(name, args)) => timeline.record(Some((&name, &args))),
            _ => timeline.cut(),
        }
        self.in_copy(timeline, Some(present), Some((present, back))).map(|()| "Back in the present.".to_owned())
    }

    /// Plays a replay from its start. It stops at breakpoints, and at the error that it may lead to.
    pub fn play(&self, replay: &Replay) -> Result<(), Fault> {
        self.in_copy(replay.timeline(None)?, None, None)
    }

    fn in_copy(&self, timeline: Timeline, present: Option<Place>, back: Option<(Place, Resume)>) -> Result<(), Fault> {
        let watches = self.course.borrow().watches.clone();
        let live = self.course.replace(Course { present, ..Course::new(Mode::Mute, watches, true) });
        self.attend();
        let travelled = Past::new(timeline).and_then(|past| self.travel(&past, back));
        let mut watches = self.course.replace(live).watches;
        watches.iter_mut().for_each(Watch::forget);
        self.course.borrow_mut().watches = watches;
        travelled
    }

    /// Plays from one position to just before another, or until there is reason to leave. Returns the mode at the end.
    fn play_copy(&self, past: &Past, from: u64, to: u64, mode: Mode) -> Result<Mode, Fault> {
        past.seek(from)?;
        self.course.borrow_mut().watches.iter_mut().for_each(Watch::forget);
        self.last_error.take();
        self.set_mode(mode);
        let mut goes_on = true;
        while goes_on && past.position() < to && !matches!(self.course.borrow().mode, Mode::Mute) {
            goes_on = past.step()?;
        }
        let mode = self.set_mode(Mode::Mute);
        if goes_on { Ok(mode) } else { past.recover().map(|()| mode) }
    }

    /// The place that going back leads to.
    fn look_back(&self, past: &Past, from: Place, back: &Resume) -> Result<Option<Place>, Fault> {
        let is_step = matches!(back, Resume::Back);
        past.search(from, is_step, |start, end| {
            let search = Mode::Search { until: from, hits: !is_step, marks: Vec::new() };
            let Mode::Search { mut marks, .. } = self.play_copy(past, start, end, search)? else { return Ok(None) };
            // The search ends with the place itself, whose depth tells which lines were in calls from its own.
            let depth =
                marks.pop_if(|(place, _)| *place == from).filter(|_| is_step).map_or(u32::MAX, |(_, depth)| depth);
            Ok(marks.iter().rfind(|(_, own)| *own <= depth).map(|(place, _)| *place))
        })
    }

    fn travel(&self, past: &Past, mut back: Option<(Place, Resume)>) -> Result<(), Fault> {
        loop {
            let (position, mode) = match back {
                None => (0, Mode::Run),
                Some((from, Resume::LastChange(keys))) => {
                    let (watch, breakpoints) = (Watch::new(keys), self.breakpoints.take());
                    let (name, watches) =
                        (watch.name(), std::mem::replace(&mut self.course.borrow_mut().watches, vec![watch]));
                    let found = self.look_back(past, from, &Resume::Reverse);
                    (*self.breakpoints.borrow_mut(), self.course.borrow_mut().watches) = (breakpoints, watches);
                    let unchanged = format!("No step before this line has changed {name}, so this is where you were.");
                    match found? {
                        None if self.course.borrow().present == Some(from) => return Err(unchanged.into()),
                        None => aim(Some(from), Reason::Limit(unchanged)),
                        found => aim(found, Reason::Change(format!("This line was the last to change {name}."))),
                    }
                }
                Some((from, back @ Resume::Back)) => aim(self.look_back(past, from, &back)?, Reason::Step),
                Some((from, back)) => aim(self.look_back(past, from, &back)?, Reason::Breakpoint),
            };
            self.play_copy(past, position, u64::MAX, mode)?;
            back = self.leaving.take();
            if back.is_none() {
                return Ok(());
            }
        }
    }

    /// Deals with a line, or with the error at which a step ends. `finished` is the line that ran before it.
    fn arrive(
        &self,
        vm: &Rc<Vm>,
        (spot, finished): (Spot, Option<Spot>),
        depth: u32,
        own: impl FnOnce(bool) -> Option<Reason>,
    ) {
        let (place, present) = (self.course.borrow().place(Some(spot)), self.course.borrow().present);
        let change = self.change(vm);
        let mut mode = std::mem::replace(&mut self.course.borrow_mut().mode, Mode::Mute);
        let reason = match &mut mode {
            Mode::Mute => None,
            Mode::Search { until, marks, .. } if marks.last().is_some_and(|(last, _)| last == until) => None,
            Mode::Search { until, hits, marks } => {
                marks.extend(change.filter(|_| *hits).map(|_| (Place { spot: finished, ..place }, 0)));
                marks.extend((place == *until || !*hits || own(false).is_some()).then_some((place, depth)));
                None
            }
            _ if Some(place) == present => {
                mode = Mode::Mute;
                None
            }
            Mode::Reach(wanted, reason) => {
                wanted.is_none_or(|wanted| wanted == spot).then(|| std::mem::replace(reason, Reason::Step))
            }
            Mode::Run | Mode::Step(..) => {
                let change = change.map(|name| {
                    Reason::Change(format!("{name} has changed, in line {}.", finished.unwrap_or(spot).line))
                });
                own(true)
                    .or(change)
                    .or(matches!(mode, Mode::Step(deepest, _) if depth <= deepest).then_some(Reason::Step))
            }
        };
        self.course.borrow_mut().mode = mode;
        reason.into_iter().for_each(|reason| self.stop(vm, spot, depth, reason));
    }
}

/// Where to play from, and how, to stop at what a search has found.
fn aim(found: Option<Place>, reason: Reason) -> (u64, Mode) {
    match found {
        Some(place) => (place.position, Mode::Reach(place.spot, reason)),
        None => (0, Mode::Reach(None, Reason::Limit("This is the first line of the run's first step.".to_owned()))),
    }
}

impl Probe for Debugger {
    fn line(&self, lua: &Lua, file: &str, line: u32, depth: u32) {
        let Some(vm) = Vm::of(lua).filter(|_| !self.is_busy.get()) else { return };
        // The copy runs rules outside its steps too, as it loads them; and a memo's work is done only once.
        if self.course.borrow().is_copy && (self.course.borrow().step.is_none() || vm.phase() == Phase::Constant) {
            return;
        }
        self.last_error.take();
        let visit = || self.course.borrow_mut().trail.visit(file, line, depth);
        let spots = if vm.phase() == Phase::Constant { Default::default() } else { visit() };
        self.arrive(&vm, spots, depth, |logs| self.is_hit(&vm, file, line, logs).then_some(Reason::Breakpoint));
    }

    fn error(&self, lua: &Lua, message: &str) {
        let Some(vm) = Vm::of(lua).filter(|_| !self.is_busy.get()) else { return };
        let message = vm.fault(&mlua::Error::runtime(message.trim_start_matches("runtime error: "))).message;
        if self.last_error.replace(Some(message.clone())).is_some_and(|last| message.contains(&last)) {
            return;
        }
        let finished = self.course.borrow().trail.last();
        let own = |is_stopping| (is_stopping && self.stops_on_errors.get()).then_some(Reason::Error(message));
        self.arrive(&vm, (Spot::ERROR, finished), u32::MAX, own);
    }
}

impl Observer for Debugger {
    fn begin_step(&self, timeline: &SharedTimeline, step: Taking) {
        if matches!(self.course.borrow().mode, Mode::Run | Mode::Step(..)) {
            self.poll();
        }
        let mut course = self.course.borrow_mut();
        // The live run plays recorded steps only to undo one or to seek, which nobody wants to stop in.
        self.is_busy.set(matches!(step, Taking::Recorded) && !course.is_copy);
        if !self.is_busy.get() {
            (course.timeline, course.step, course.trail) = (Some(timeline.clone()), Some(step), Trail::default());
        }
    }

    fn end_step(&self, vm: &Rc<Vm>) {
        let (change, is_busy) = (self.change(vm), self.is_busy.replace(false));
        let mut course = self.course.borrow_mut();
        let last = course.place(course.trail.last());
        // The step's last line has no next one to notice what it did.
        match (&mut course.mode, change) {
            (Mode::Search { until, hits: true, marks }, Some(_))
                if marks.last().is_none_or(|(own, _)| own != until) =>
            {
                marks.push((last, 0))
            }
            (mode @ Mode::Run, Some(name)) if !is_busy => {
                *mode = Mode::Reach(None, Reason::Change(format!("{name} has changed, at the end of the last step.")));
            }
            (Mode::Step(deepest, true), _) => *deepest = u32::MAX,
            _ => {}
        }
        course.step = None;
    }
}
