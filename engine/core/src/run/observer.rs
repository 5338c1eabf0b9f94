//! How a debugger learns which step of which run its lines belong to.

use std::cell::RefCell;
use std::rc::Rc;

use super::timeline::Timeline;
use crate::state::Snapshot;
use crate::vm::Vm;

pub(crate) type SharedTimeline = Rc<RefCell<Option<Timeline>>>;

/// A step that is about to be taken.
#[derive(Clone)]
pub(crate) enum Taking {
    Tick,
    Command(String, Snapshot),
    /// One that its timeline has already.
    Recorded,
}

pub(crate) trait Observer {
    fn begin_step(&self, timeline: &SharedTimeline, step: Taking);
    fn end_step(&self, vm: &Rc<Vm>);
}

thread_local!(static OBSERVER: RefCell<Option<Rc<dyn Observer>>> = RefCell::default());

pub(crate) fn observe(observer: Option<Rc<dyn Observer>>) {
    OBSERVER.set(observer);
}

/// Takes a step, and tells this thread's observer if there is one.
pub(super) fn observed<R>(
    vm: &Rc<Vm>,
    timeline: &SharedTimeline,
    step: impl FnOnce() -> Taking,
    take: impl FnOnce() -> R,
) -> R {
    let Some(observer) = OBSERVER.with_borrow(Clone::clone) else { return take() };
    observer.begin_step(timeline, step());
    let result = take();
    observer.end_step(vm);
    result
}
