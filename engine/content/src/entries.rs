//! Gathers what every package says of each entry of a kind, then builds the entries.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::check::{Checker, OVERRIDE};
use crate::diagnostic::Faults;
use crate::patch::{Patcher, is_relative, is_removal, patch_entries, replacement};
use crate::sources::LIB;
use crate::syntax::{Expr, Form};
use crate::{Diagnostic, KindType, MAX_DEPTH, Node, Place};

/// One entry's definition, and the changes to it in load order.
struct Slot<'a> {
    id: &'a str,
    id_place: &'a Place,
    steps: Vec<&'a Expr>,
    removal: Option<&'a Place>,
}

/// The entries of one kind, before they are built.
pub(crate) struct Roster<'a> {
    name: &'a str,
    kind: &'a KindType,
    slots: Vec<Slot<'a>>,
    index: FxHashMap<&'a str, usize>,
    /// Whether a file could not be read, so that any id may exist.
    pub is_incomplete: bool,
}

/// The base's id and the fields of `Derive("base", (fields))`.
pub(crate) fn derivation(expr: &Expr) -> Option<(&Expr, Option<&Expr>)> {
    match &expr.form {
        Form::Tuple(name, values) if name == "Derive" && values.len() <= 2 => Some((values.first()?, values.get(1))),
        _ => None,
    }
}

impl<'a> Roster<'a> {
    pub fn new(name: &'a str, kind: &'a KindType) -> Self {
        Self { name, kind, slots: Vec::new(), index: FxHashMap::default(), is_incomplete: false }
    }

    fn slot(&self, id: &str) -> Option<&Slot<'a>> {
        self.index.get(id).map(|&index| &self.slots[index])
    }

    pub fn may_have(&self, id: &str) -> bool {
        self.is_incomplete || self.slot(id).is_some_and(|slot| slot.removal.is_none())
    }

    pub fn removal(&self, id: &str) -> Option<&Place> {
        self.slot(id)?.removal
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter(|slot| slot.removal.is_none()).map(|slot| slot.id)
    }

    fn label(&self, id: &str) -> String {
        if self.kind.single { self.name.into() } else { format!("{}/{id}", self.name) }
    }

    /// Takes the entries of one package's files. Definitions go first, so the files' names do not matter.
    pub fn add_files(&mut self, files: &[&'a Expr], faults: &mut Faults) {
        let mut said = Vec::new();
        for &file in files {
            match file.entries() {
                _ if self.kind.single => said.push(("", &file.place, file)),
                Some(entries) if file.head().is_empty() => {
                    said.extend(entries.iter().map(|e| (&*e.key, &e.key_place, &e.value)))
                }
                _ => {
                    let message = format!("a file of `{}` is a map of entries, not {}", self.name, file.describe());
                    faults.error(&file.place, message, r#"write { "id": (field: 1), "other": Patch(field: 2) }"#);
                    self.is_incomplete = true;
                }
            }
        }
        said.sort_by_key(|(_, _, expr)| is_relative(expr) || is_removal(expr));
        said.into_iter().for_each(|(id, place, expr)| self.add(id, place, expr, faults));
    }

    fn add(&mut self, id: &'a str, place: &'a Place, expr: &'a Expr, faults: &mut Faults) {
        let is_change = is_relative(expr) || is_removal(expr);
        let Some(&index) = self.index.get(id) else {
            if !self.kind.single && id.is_empty() {
                faults.error(place, "an id cannot be empty", "give the entry a name");
            } else if !is_change || self.kind.single {
                self.index.insert(id, self.slots.len());
                self.slots.push(Slot { id, id_place: place, steps: vec![expr], removal: None });
            } else if !self.is_incomplete {
                faults.unknown(place, format!("`{}` has no entry `{id}` to change", self.name), id, self.ids());
            }
            return;
        };
        let label = self.label(id);
        let slot = &mut self.slots[index];
        match slot.removal {
            Some(_) if is_removal(expr) => {}
            Some(removal) if is_change => {
                let message = format!("this changes `{label}`, which `{}` removed", removal.package);
                let fault = Diagnostic::warning(message).at(place.clone()).related(removal.clone(), "removed here");
                faults.add(fault.help("the entry stays removed"));
            }
            Some(_) => *slot = Slot { id, id_place: place, steps: vec![expr], removal: None },
            None if is_removal(expr) && !self.kind.single => slot.removal = Some(&expr.place),
            None if is_change || slot.may_be_replaced_by(expr) => slot.steps.push(expr),
            None if self.kind.single => {
                let fault = Diagnostic::error(format!("`{label}` is written twice")).at(place.clone());
                let help = "put `Patch` before the opening bracket to change only the fields that you name";
                faults.add(fault.related(slot.id_place.clone(), "first written here").help(help));
            }
            None => {
                let fault = Diagnostic::error(format!("duplicate id: `{label}` is defined twice")).at(place.clone());
                let help = "rename one; or change the first with Patch(field: value), or all of it with Replace((...))";
                faults.add(fault.related(slot.id_place.clone(), "first defined here").help(help));
            }
        }
    }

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

impl Slot<'_> {
    /// A second definition of a record is more likely a clash of ids than a wish, unless it says `Replace`.
    fn may_be_replaced_by(&self, expr: &Expr) -> bool {
        let last = self.steps.last().map_or(self.id_place, |step| &step.place);
        let is_record = expr.entries().is_some_and(|entries| !entries.is_empty()) || derivation(expr).is_some();
        let is_meant = !is_record || *last.package == *LIB;
        *expr.place.package == *OVERRIDE || last.package != expr.place.package && is_meant
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.word().map_or(0, str::len) / 128 + expr.children().map(size).sum::<usize>()
}
