//! Gathers what every package says of each entry of a kind.

use rustc_hash::FxHashMap;

use crate::diagnostic::Faults;
use crate::sources::{LIB, OVERRIDE};
use crate::syntax::Expr;
use crate::verbs::{derivation, is_relative, is_removal};
use crate::{Diagnostic, KindType, Place};

/// One entry's definition, and the changes to it in load order.
pub(crate) struct Slot<'a> {
    pub id: &'a str,
    pub id_place: &'a Place,
    pub steps: Vec<&'a Expr>,
    pub removal: Option<&'a Place>,
}

/// The entries of one kind, before they are built.
pub(crate) struct Roster<'a> {
    pub name: &'a str,
    pub kind: &'a KindType,
    pub slots: Vec<Slot<'a>>,
    index: FxHashMap<&'a str, usize>,
    /// Whether a file could not be read, so that any id may exist.
    pub is_incomplete: bool,
}

impl<'a> Roster<'a> {
    pub fn new(name: &'a str, kind: &'a KindType) -> Self {
        Self { name, kind, slots: Vec::new(), index: FxHashMap::default(), is_incomplete: false }
    }

    pub fn slot(&self, id: &str) -> Option<&Slot<'a>> {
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

    pub fn label(&self, id: &str) -> String {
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
