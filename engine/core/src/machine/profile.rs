//! The profile's commands, and the paying of a run's awards.

use mlua::{Error, Result, Table, Value};

use super::Machine;
use super::handover::Mentions;
use crate::host::Mode;
use crate::snapshot::Snapshot;
use crate::stored::ProfileFile;

impl Machine {
    /// Reads the stored profile, or makes a new one.
    pub(crate) fn open_profile(&self) -> Result<()> {
        let (host, game) = (self.host(), &self.sources().game().id);
        let (mut file, mut uses) = ProfileFile::read(host, game, "profile.json");
        // A copy may itself need content that has gone since.
        loop {
            let mentions = self.adopt_profile(&file)?;
            let Some(missing) = self.orphans(&uses, &mentions).into_iter().next() else { break };
            host.notify(format!(
                "Your profile needs content that is not loaded: {missing}. You are playing on a copy without it; the \
                 profile itself is untouched, and returns when that content does."
            ));
            uses.retain(|[kind, id, _]| mentions.contains_key(id) && !self.0.loaded.has(kind, id));
            (file, uses) = file.without(host, game, &uses);
        }
        file.current = Some(self.call("profile", ())?);
        host.profile.replace(file);
        Ok(())
    }

    fn adopt_profile(&self, file: &ProfileFile) -> Result<Mentions> {
        let (findings, mentions): (Table, Mentions) = self.call("adopt_profile", file.current.clone())?;
        match findings.get::<Vec<String>>("faults")?.first() {
            Some(fault) => Err(Error::runtime(format!("the stored profile does not fit these rules: {fault}"))),
            None => Ok(mentions),
        }
    }

    pub(crate) fn profile_refusal(&self, name: &str, args: &Snapshot) -> Result<Option<String>> {
        self.call("check_profile", (name, args.clone()))
    }

    /// Applies a profile command and stores the profile. Returns its result, or the reason for its refusal.
    /// `award` is the run and key that it pays, which are stored in the same write.
    pub(crate) fn send_to_profile(
        &self,
        name: &str,
        args: &Snapshot,
        award: Option<(u64, &str)>,
    ) -> Result<std::result::Result<Value, String>> {
        if self.host().imagining.get() {
            return Ok(Err("Nothing is kept from a preview.".to_owned()));
        } else if let Some(reason) = self.profile_refusal(name, args)? {
            return Ok(Err(reason));
        }
        let before: Snapshot = self.call("profile", ())?;
        let apply = || {
            let (result, durable): (Value, bool) = self.call("apply_profile", (name, args.clone()))?;
            Ok((result, durable, Snapshot::of(self.lua(), self.call("profile", ())?, "profile")?))
        };
        let undo = || self.limits().apart(|| self.call::<Value>("adopt_profile", before.clone()));
        let (result, durable, after) = apply().or_else(|error: Error| undo().and(Err(error)))?;
        let uses = self.uses(&self.call("profile_mentions", ())?);
        let mut file = self.host().profile.borrow_mut();
        file.current = Some(after);
        if let Some((run, key)) = award {
            file.mark_paid(run, key);
        }
        match file.write(self.host(), &self.sources().game().id, uses) {
            Err(why) if durable && award.is_none() => {
                file.current = Some(before.clone());
                drop(file);
                undo().map(|_| Err(format!("This needs your profile to be saved, and it cannot be: {why}.")))
            }
            Err(why) if file.writable => {
                self.host().notify(format!("Your progress could not be saved: {why}."));
                Ok(Ok(result))
            }
            _ => Ok(Ok(result)),
        }
    }

    /// Pays the awards that a live step asked for, each at most once in a run.
    pub(super) fn pay(&self, awards: Value) -> Result<()> {
        if awards.is_nil() || !matches!(self.host().mode, Mode::Play | Mode::Test) {
            return Ok(());
        }
        let run = self.with_timeline(|timeline| timeline.run_id)?;
        for award in self.lua().unpack::<Vec<Table>>(awards)? {
            let (key, name): (String, String) = (award.get("key")?, award.get("name")?);
            if !self.host().profile.borrow().has_paid(run, &key) {
                // An award that the profile refuses is one that the player is not owed.
                self.send_to_profile(&name, &award.get("args")?, Some((run, &key)))?.ok();
            }
        }
        Ok(())
    }
}
