//! Moving a live run under other rules. The new VM is built beside the old one, so a refusal changes nothing.

use std::rc::Rc;

use trellis_content::Diagnostic;

use super::adoption::{Origin, adopt};
use super::current::Run;
use crate::state::Snapshot;
use crate::vm::{Loaded, Vm};

/// A reload that has been worked out and not yet made.
pub(crate) struct Reload {
    pub vm: Rc<Vm>,
    /// What the new rules cannot carry over. The reload may be made only if there is nothing.
    pub obstacles: Vec<String>,
    /// The world's hash before, and the world after, if there is a run.
    worlds: Option<(u64, Snapshot)>,
}

/// Loads the new rules and fits the world to them.
pub(crate) fn prepare_reload(run: &Run, loaded: Loaded) -> Result<Reload, Vec<Diagnostic>> {
    let vm = run.build_vm(loaded)?;
    if !run.is_active() {
        return Ok(Reload { vm, obstacles: Vec::new(), worlds: None });
    }
    let fit = || {
        run.fall_back()?;
        let before = run.vm().capture()?;
        Ok((before.hash(), adopt(&vm, before, &Origin::of(&run.vm(), vm.loaded())?)?))
    };
    let (before, adopted) = fit().map_err(|error| vm.refusal(&error))?;
    let losses = adopted.losses.iter().map(|loss| format!("nothing declares {loss} any more"));
    Ok(Reload { obstacles: losses.chain(adopted.faults).collect(), worlds: Some((before, adopted.world)), vm })
}

impl Reload {
    /// Has the run go on under the new rules.
    pub fn commit(self, run: &Run) -> Result<(), Vec<Diagnostic>> {
        run.switch_rules(self.vm.clone(), self.worlds).map_err(|error| self.vm.refusal(&error))
    }
}
