//! One run: a VM and its timeline. It knows nothing of screens, profiles or tests. Each operation returns what
//! happened, and its driver decides what to do with that.

mod adoption;
mod current;
mod observer;
mod reload;
mod timeline;

pub(crate) use adoption::{Origin, Uses, adopt, missing, orphans, uses};
pub(crate) use current::{Failure, History, Loader, Run, StepResult, Stepped, take_step};
pub(crate) use observer::{Observer, SharedTimeline, Taking, observe};
pub(crate) use reload::prepare_reload;
pub use timeline::Cause;
pub(crate) use timeline::{Command, Epoch, Keyframe, Moment, Step, Timeline};
