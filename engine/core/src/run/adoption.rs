//! Fitting a stored world to the rules that a VM has, and finding the content that state refers to.

use mlua::Result;

use crate::state::{Data, Snapshot};
use crate::vm::{Loaded, Mentions, Phase, Vm};

/// Content that stored state refers to: the kind, the id and the package that added it.
pub(crate) type Uses = Vec<[String; 3]>;

/// What must be known of the rules under which a world was stored.
pub(crate) struct Origin {
    /// The fields that had defaults, so that one which is missing is known to have been set to nil. `Nil` if unknown.
    pub fields: Data,
    /// The ids of the packages that were loaded. Only their migrations have anything to convert.
    pub packages: Vec<String>,
    /// Content that the world may refer to, and that the rules at hand lack.
    pub missing: Uses,
}

impl Origin {
    /// That of a world in a running VM, which is to move under the rules of `next`.
    pub fn of(vm: &Vm, next: &Loaded) -> Result<Self> {
        Ok(Self {
            fields: vm.kernel().fields()?,
            packages: vm.loaded().package_ids(),
            missing: missing(vm.loaded(), next),
        })
    }
}

/// A stored world, made to fit a VM's rules but not attached.
pub(crate) struct Adopted {
    pub world: Snapshot,
    /// What the rules no longer declare, and has been dropped.
    pub losses: Vec<String>,
    /// Why it cannot be played.
    pub faults: Vec<String>,
}

/// Follows renames, runs migrations and fills defaults. The VM's own world is left alone.
pub(crate) fn adopt(vm: &Vm, world: Snapshot, origin: &Origin) -> Result<Adopted> {
    let kernel = vm.kernel();
    vm.limits().with_spare_memory(|| {
        let adoption = kernel.begin_adoption(world, origin.fields.clone())?;
        kernel.migrate(&adoption, origin.packages.iter().map(|id| (id.as_str(), true)).collect())?;
        let (state, losses, faults) = kernel.finish_adoption(&adoption)?;
        let mentions = if origin.missing.is_empty() { Mentions::new() } else { kernel.mentions(Some(&state))? };
        // A world that cannot be indexed or hashed must fail here, while the real one is safe.
        let world = kernel.during(Phase::Engine, || vm.with_copy(state, || vm.capture()))?;
        Ok(Adopted { world, losses, faults: [orphans(&origin.missing, &mentions), faults].concat() })
    })
}

/// Where some state holds an id of a kind, if it does.
fn place_of<'a>(mentions: &'a Mentions, kind: &str, id: &str) -> Option<&'a String> {
    [kind, "*"].iter().find_map(|kind| mentions.get(*kind)?.get(id))
}

/// The content that some state refers to.
pub(crate) fn uses(loaded: &Loaded, mentions: &Mentions) -> Uses {
    let used = loaded.own_ids().filter(|(id, kind, _)| place_of(mentions, kind, id).is_some());
    used.map(|(id, kind, package)| [kind, id, package].map(str::to_owned)).collect()
}

/// The content that one set of rules has and the next lacks.
pub(crate) fn missing(before: &Loaded, after: &Loaded) -> Uses {
    let gone = before.own_ids().filter(|(id, kind, _)| !after.has(kind, id));
    gone.map(|(id, kind, package)| [kind, id, package].map(str::to_owned)).collect()
}

/// A sentence for each missing id that some state still holds.
pub(crate) fn orphans(missing: &Uses, mentions: &Mentions) -> Vec<String> {
    let describe = |[kind, id, package]: &[String; 3]| {
        let place = place_of(mentions, kind, id)?;
        Some(format!("\"{id}\" ({kind}, from \"{package}\") is gone, and {place} uses it"))
    };
    missing.iter().filter_map(describe).collect()
}
