//! Builds a kind's entries from what its roster gathered: derives, patches, then checks each.

use std::borrow::Cow;

use crate::check::Checker;
use crate::patch::Patcher;
use crate::roster::{Roster, Slot};
use crate::syntax::{Expr, Form};
use crate::verbs::{derivation, is_relative, patch_entries, replacement};
use crate::{MAX_DEPTH, Node};

impl<'a> Roster<'a> {
    /// Builds and checks every entry that is not removed. A faulty one is left out.
    pub fn build(&self, checker: &mut Checker<'a>) -> Vec<(String, Node)> {
        let (of, name) = (&self.kind.of, self.name);
        if self.kind.single && self.slots.is_empty() && !self.is_incomplete {
            let default = checker.schema.default_of(of).cloned().unwrap_or_else(|| Expr::empty_record(&of.place));
            if checker.plain_value(&default, of).is_none() {
                checker.faults.error(&of.place, format!("`{name}` has no value"), format!("write it in {name}.ron"));
                return Vec::new();
            }
            return checker.value(&default, of, name).map(|node| (String::new(), node)).into_iter().collect();
        }
        let mut built = Vec::with_capacity(self.slots.len());
        for slot in self.slots.iter().filter(|slot| slot.removal.is_none()) {
            let node = self.resolve(slot, checker, &mut Vec::new()).and_then(|expr| match self.kind.single {
                true if self.is_incomplete => None,
                true => checker.value(&expr, of, name),
                false => checker.entry(&expr, of, slot.id, slot.id_place),
            });
            built.extend(node.map(|node| (slot.id.to_owned(), node)));
        }
        built
    }

    /// The entry as if it were written out in one place. `chain` holds the entries that derive from it.
    fn resolve(&self, slot: &Slot<'a>, checker: &mut Checker<'a>, chain: &mut Vec<&'a str>) -> Option<Cow<'a, Expr>> {
        let mut value: Option<Cow<Expr>> = None;
        for &step in &slot.steps {
            let whole = match derivation(replacement(step)) {
                Some((base, fields)) => Cow::Owned(self.derive(slot, step, base, fields, checker, chain)?),
                None => Cow::Borrowed(step),
            };
            if value.is_none() && !is_relative(step) {
                value = Some(if let Cow::Borrowed(step) = whole { Cow::Borrowed(replacement(step)) } else { whole });
                continue;
            }
            let default =
                || checker.schema.default_of(&self.kind.of).cloned().unwrap_or_else(|| Expr::empty_record(&step.place));
            let target = value.get_or_insert_with(|| Cow::Owned(default())).to_mut();
            Patcher { checker, is_foreign: true }.apply(target, &whole, &self.kind.of, &self.label(slot.id));
        }
        value
    }

    /// A derived entry starts from its base's final value, so a change to the base reaches it.
    fn derive(
        &self,
        slot: &Slot<'a>,
        step: &Expr,
        base: &Expr,
        fields: Option<&Expr>,
        checker: &mut Checker<'a>,
        chain: &mut Vec<&'a str>,
    ) -> Option<Expr> {
        let entries = fields.map_or(Some(&[][..]), |fields| patch_entries(fields).or(fields.entries()));
        let (Some(id), Some(entries)) = (base.word(), entries) else {
            checker.faults.error(&step.place, "this `Derive` is malformed", r#"write Derive("id", (field: value))"#);
            return None;
        };
        let Some(from) = self.slot(id) else {
            if !self.is_incomplete {
                checker.faults.unknown(&base.place, format!("`{}` has no entry `{id}`", self.name), id, self.ids());
            }
            return None;
        };
        chain.push(slot.id);
        if chain.contains(&id) || chain.len() >= MAX_DEPTH {
            let how = if chain.contains(&id) { "in a cycle".into() } else { format!("past {MAX_DEPTH} levels") };
            let message = format!("entries derive from one another {how}: {:.300} -> {id}", chain.join(" -> "));
            checker.faults.error(&base.place, message, "write one of them out in full");
            return None;
        }
        let inherited = self.resolve(from, checker, chain).filter(|value| checker.spend(size(value), &step.place));
        chain.pop();
        let mut value = Expr::new(inherited?.present()?.form.clone(), &step.place);
        if let Form::Map(written) | Form::Record(_, written) = &mut value.form {
            written.retain(|entry| entry.key != "id");
        }
        if !entries.is_empty() {
            Patcher { checker, is_foreign: false }.patch(
                &mut value,
                entries,
                step,
                &self.kind.of,
                &self.label(slot.id),
            );
        }
        Some(value)
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.word().map_or(0, str::len) / 128 + expr.children().map(size).sum::<usize>()
}
