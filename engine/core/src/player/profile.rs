//! The profile: reading it, applying its commands, paying a run's awards and writing it after each change.
//!
//! Its fields live in the VM. The file also lists the awards that have been paid, so that paying one and noting that
//! are a single write.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Error, Result, Value};

use super::envelope::{Format, Unreadable};
use super::forks::{self, Body, PROFILE};
use super::store::{Store, backup_of};
use crate::run::{Uses, missing, orphans, uses};
use crate::state::Snapshot;
use crate::vm::{Award, ProfileFindings, Vm};

/// A run older than this many others could be paid again.
const RUNS_REMEMBERED: usize = 256;

pub(crate) struct Profile {
    store: Rc<Store>,
    /// False if the stored file could not be opened and may be whole. It is then never written over.
    is_writable: bool,
    paid: RefCell<Vec<(u64, Vec<String>)>>,
    /// What it referred to when it was last written. This is how a missing id is traced to its mod.
    uses: RefCell<Uses>,
}

/// Falls back on the backup, and then on nothing, and tells the player if it does. Also returns whether it may be
/// written.
fn read(store: &Store) -> (Option<Body>, bool) {
    let backup = || store.read(Format::Profile, &backup_of(PROFILE)).and_then(std::result::Result::ok);
    match store.read(Format::Profile, PROFILE) {
        None => (backup(), true),
        Some(Ok(body)) => (Some(body), true),
        Some(Err(why @ (Unreadable::Newer(_) | Unreadable::OutOfReach(_)))) => {
            store.notify(format!("Your profile cannot be opened, so progress will not be saved. {why}"));
            (None, false)
        }
        Some(Err(why)) => {
            let backup = backup();
            let instead = if backup.is_some() { "its backup is in use" } else { "a new one has been started" };
            store.notify(format!("Your profile cannot be opened, so {instead}. {why} It is kept as it is."));
            (backup, true)
        }
    }
}

impl Profile {
    /// Gives the VM the stored profile, or a new one.
    pub(super) fn open(store: Rc<Store>, vm: &Vm) -> Result<Self> {
        let (stored, is_writable) = read(&store);
        let joined = stored.as_ref().and_then(|original| forks::join(&store, original));
        let (is_joined, body) = (joined.is_some(), joined.or(stored));
        let fields = body.as_ref().map(|body| Snapshot::from_data(&body.profile));
        let Body { paid, uses, .. } = body.unwrap_or_default();
        let loaded = vm.loaded().package_ids();
        let certain = loaded[..2].iter().chain(uses.iter().map(|[_, _, package]| package)).cloned().collect();
        let findings = vm.kernel().adopt_profile(fields, loaded, certain)?;
        if let Some(fault) = findings.faults.first() {
            return Err(Error::runtime(format!("the stored profile does not fit these rules: {fault}")));
        }
        let profile = Self { store, is_writable, paid: paid.into(), uses: uses.into() };
        if is_joined {
            profile.store.notify("Your profile had been split in two by turning a mod off. It is whole again.".into());
            profile.write_or_queue(vm)?;
        }
        profile.announce(vm, findings).map(|()| profile)
    }

    /// Gives a VM the profile that another has, fitted to its own rules.
    pub fn carry(from: &Vm, to: &Vm) -> Result<ProfileFindings> {
        to.kernel().adopt_profile(Some(from.kernel().profile()?), to.loaded().package_ids(), Vec::new())
    }

    /// Why an edit cannot be taken in, given what `carry` found. What belongs to a package that has gone is set aside.
    /// An id that has gone from a package which is still there is more likely a rename that nobody declared.
    pub fn obstacles(from: &Vm, to: &Vm, findings: &ProfileFindings) -> Result<Vec<String>> {
        let gone = missing(from.loaded(), to.loaded());
        let mut mentions = to.kernel().profile_mentions()?;
        mentions.retain(|kind, _| kind == "*");
        for [kind, id, package] in gone.iter().filter(|[_, id, _]| findings.departed.contains(id)) {
            if to.sources().package(package).is_some() {
                mentions.entry(kind.clone()).or_default().insert(id.clone(), "the profile".to_owned());
            }
        }
        Ok([findings.faults.clone(), orphans(&gone, &mentions)].concat())
    }

    /// Tells the player what fitting the profile has changed, and stores that.
    pub fn announce(&self, vm: &Vm, findings: ProfileFindings) -> Result<()> {
        let packages_of = |ids: &[String]| {
            let uses = self.uses.borrow();
            let package = |id: &String| uses.iter().find(|used| used[1] == *id).map(|used| used[2].clone());
            ids.iter().map(|id| package(id).unwrap_or_else(|| id.clone())).collect::<BTreeSet<_>>()
        };
        let departures = packages_of(&findings.departed).into_iter().map(|package| {
            format!("What you have of \"{package}\" is set aside in your profile, until the game has it again.")
        });
        let returns = packages_of(&findings.returned)
            .into_iter()
            .map(|package| format!("What you had of \"{package}\" is back."));
        let notices: Vec<_> = departures.chain(returns).chain(findings.notices).collect();
        if !notices.is_empty() {
            self.write_or_queue(vm)?;
        }
        notices.into_iter().for_each(|notice| self.store.notify(notice));
        Ok(())
    }

    fn body(&self, vm: &Vm) -> Result<Body> {
        let mut known = self.uses.borrow().clone();
        known.retain(|[kind, id, _]| !vm.loaded().has(kind, id));
        known.extend(uses(vm.loaded(), &vm.kernel().profile_mentions()?));
        known.sort();
        known.dedup();
        let profile = vm.kernel().profile()?.to_data();
        self.uses.replace(known.clone());
        Ok(Body { profile, paid: self.paid.borrow().clone(), uses: known })
    }

    fn write_or_queue(&self, vm: &Vm) -> Result<()> {
        let body = self.body(vm)?;
        if self.is_writable
            && let Err(why) = self.store.write_or_queue(Format::Profile, PROFILE, &body)
        {
            self.store.notify(format!("Your progress could not be saved yet: {why}. It will be tried again."));
        }
        Ok(())
    }

    /// Applies a command and stores the profile. Returns the command's result, or the reason for its refusal.
    pub fn send(&self, vm: &Vm, name: &str, args: &Snapshot) -> Result<std::result::Result<Value, String>> {
        self.change(vm, name, args, |result, is_durable| {
            if !is_durable {
                return self.write_or_queue(vm).map(|()| Ok(result));
            }
            let written = match self.is_writable {
                true => self.store.write(Format::Profile, PROFILE, &self.body(vm)?),
                false => Err("the stored one could not be opened".to_owned()),
            };
            Ok(written
                .map(|()| result)
                .map_err(|why| format!("This needs your profile to be saved, and it cannot be: {why}.")))
        })
    }

    /// Pays the awards that a live step asked for, each at most once in a run.
    pub fn pay(&self, vm: &Vm, run: u64, awards: &[Award]) -> Result<()> {
        for Award { key, command, args } in awards {
            if !self.paid.borrow().iter().any(|(own, keys)| *own == run && keys.contains(key)) {
                let store = |result, _| {
                    // Only a profile that is plain data can be stored, so that is known before the award counts.
                    vm.kernel().profile()?;
                    self.mark_paid(run, key);
                    self.write_or_queue(vm).map(|()| Ok(result))
                };
                // An award that the profile refuses is one that the player is not owed.
                self.change(vm, command, args, store)?.ok();
            }
        }
        Ok(())
    }

    /// Checks and applies a command, then calls `store` with its result and whether it is durable. Unless all of that
    /// succeeds, the profile goes back to how it was.
    fn change(
        &self,
        vm: &Vm,
        name: &str,
        args: &Snapshot,
        store: impl FnOnce(Value, bool) -> Result<std::result::Result<Value, String>>,
    ) -> Result<std::result::Result<Value, String>> {
        let kernel = vm.kernel();
        if let Some(reason) = kernel.check_profile(name, args.clone())? {
            return Ok(Err(reason));
        }
        let before = kernel.profile()?;
        let outcome =
            kernel.apply_profile(name, args.clone()).and_then(|(result, is_durable)| store(result, is_durable));
        if !matches!(outcome, Ok(Ok(_))) {
            vm.limits().with_watchdog_paused(|| kernel.restore_profile(before))?;
        }
        outcome
    }

    fn mark_paid(&self, run: u64, key: &str) {
        let mut paid = self.paid.borrow_mut();
        let known = paid.iter().position(|(own, _)| *own == run);
        let mut keys = known.map(|index| paid.remove(index).1).unwrap_or_default();
        keys.push(key.to_owned());
        paid.push((run, keys));
        let forgotten = paid.len().saturating_sub(RUNS_REMEMBERED);
        paid.drain(..forgotten);
    }
}
