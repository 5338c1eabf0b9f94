//! Applies `Patch`, `Append`, `Remove` and plain replacements to written values, keeping what each replaced.
//!
//! Patching comes before checking, so that only the final value has to be right.

use crate::check::Checker;
use crate::syntax::{Entry, Expr, Form};
use crate::verbs::{is_relative, is_removal, patch_entries, replacement};
use crate::{Diagnostic, Shape, Type};

pub(crate) struct Patcher<'a, 'b> {
    pub checker: &'b mut Checker<'a>,
    /// False while a derived entry takes its own fields, which takes nothing from anyone.
    pub is_foreign: bool,
}

impl<'a> Patcher<'a, '_> {
    /// Changes `target`, which is called `name` and has the type `of`.
    pub fn apply(&mut self, target: &mut Expr, change: &Expr, of: &'a Type, name: &str) {
        if !is_relative(change) {
            self.warn_of_lost_fields(target, change, of, name);
            return self.replace(target, replacement(change).clone(), name);
        }
        while let Form::Option(inner) = &mut target.form {
            target.form = inner.take().map_or(Form::Map(Vec::new()), |inner| inner.form);
        }
        let shape = self.checker.schema.shape(of);
        if target.items().is_some_and(<[Expr]>::is_empty) && !matches!(shape, Shape::Any) {
            target.form =
                if matches!(shape, Shape::List { .. }) { Form::List(Vec::new()) } else { Form::Map(Vec::new()) };
        }
        match (patch_entries(change), &change.form) {
            (Some(entries), _) => self.patch(target, entries, change, of, name),
            (_, Form::Tuple(verb, values)) if verb != "Patch" && values.len() == 1 && values[0].items().is_some() => {
                self.change_list(target, change, values[0].items().unwrap_or_default(), of, name);
            }
            _ => {
                let help = "write Patch(field: value), Patch({ 1: value }), Append([item]) or Remove([item])";
                self.checker.faults.error(&change.place, format!("this `{}` is malformed", change.head()), help);
            }
        }
    }

    fn is_mod(&self, package: &str) -> bool {
        self.checker.sources.mods().iter().any(|other| other.manifest.id == package)
    }

    /// A plain record inside a patch replaces the whole of the old one, which is easy to do by accident.
    fn warn_of_lost_fields(&mut self, target: &Expr, change: &Expr, of: &Type, name: &str) {
        let (schema, shape) = (self.checker.schema, self.checker.schema.shape(of));
        let is_alike = shape.fields(None).is_some() && schema.case_of(shape, target) == schema.case_of(shape, change);
        if !is_alike || change.entries().is_none() || !self.is_foreign || !self.is_mod(&change.place.package) {
            return;
        }
        let keys = target.present().and_then(Expr::entries).unwrap_or_default().iter().map(|entry| &*entry.key);
        let lost: Vec<_> = keys.filter(|key| change.field(key).is_none()).collect();
        if !lost.is_empty() {
            let fault = Diagnostic::warning(format!("this replaces all of `{name}`, dropping `{}`", lost.join("`, `")));
            let help = "write Patch(...) here too to keep them, or Replace((...)) if they are meant to go";
            self.checker.faults.add(fault.at(change.place.clone()).help(help));
        }
    }

    fn replace(&mut self, target: &mut Expr, mut value: Expr, name: &str) {
        let winner = &value.place.package;
        let is_mod = |package: &str| self.is_mod(package);
        let rival = |expr: &Expr| expr.is_patched && expr.place.package != *winner && is_mod(&expr.place.package);
        if let Some(loser) = find(target, &rival).filter(|_| self.is_foreign && is_mod(winner)) {
            let other = &loser.place.package;
            let fault =
                Diagnostic::warning(format!("the mods `{other}` and `{winner}` both set `{name}`; `{winner}` wins"))
                    .at(value.place.clone())
                    .related(loser.place.clone(), format!("`{other}` sets it here"))
                    .help("the mod that loads later wins: mods load after their dependencies, and otherwise by id");
            self.checker.faults.add(fault);
        }
        value.replaced = std::mem::take(&mut target.replaced);
        value.replaced.push((target.place.clone(), target.to_ron()));
        value.is_patched = self.is_foreign;
        *target = value;
    }

    /// Sets each of `entries`: fields, keys, or items by number.
    pub fn patch(&mut self, target: &mut Expr, entries: &[Entry], change: &Expr, of: &'a Type, name: &str) {
        let shape = self.checker.schema.shape(of);
        if let Form::List(items) = &mut target.form {
            return self.patch_items(items, entries, item_type(shape, of), name);
        }
        if target.entries().is_none() {
            let message = format!("`{name}` is {}, which has no parts to patch", target.describe());
            return self.checker.faults.error(&change.place, message, "write the new value itself");
        }
        let case = self.switch_case(target, entries, shape);
        let (Form::Map(written) | Form::Record(_, written)) = &mut target.form else { return };
        let fields = shape.fields(case.as_deref());
        for entry in entries {
            let field = fields.iter().flatten().find(|field| field.name == entry.key);
            match field.map(|field| &field.of).or(fields.is_none().then(|| item_type(shape, of))) {
                Some(of) => self.set(written, entry, of, fields.is_some(), name),
                // Checking reports the unknown field, with the rest of the record's faults.
                None => {
                    written.retain(|other| other.key != entry.key);
                    written.push(entry.clone());
                }
            }
        }
    }

    /// The case that variants take after the patch. On a change, the fields of only the old case go.
    fn switch_case(&mut self, target: &mut Expr, entries: &[Entry], shape: &Shape) -> Option<String> {
        let old = self.checker.schema.case_of(shape, target).map(str::to_owned);
        let picked = entries.iter().find(|entry| Some(&*entry.key) == shape.picked_by());
        let Some(new) = picked.and_then(|entry| entry.value.word()) else { return old };
        let has = |case: Option<&str>, key: &str| shape.fields(case).iter().flatten().any(|field| field.name == key);
        if let Form::Map(written) | Form::Record(_, written) = &mut target.form {
            written.retain(|entry| has(Some(new), &entry.key) || !has(old.as_deref(), &entry.key));
        }
        Some(new.into())
    }

    fn set(&mut self, written: &mut Vec<Entry>, entry: &Entry, of: &'a Type, is_field: bool, name: &str) {
        if !self.checker.spend(1 + written.len() / 256, &entry.key_place) {
            return;
        }
        let name = format!("{name}/{}", entry.key);
        let mut index = written.iter().position(|other| other.key == entry.key);
        if is_removal(&entry.value) {
            match index {
                Some(index) => drop(written.remove(index)),
                None if is_field => {}
                None => {
                    let (message, keys) = (format!("there is no `{name}` to remove"), written.iter().map(|e| &*e.key));
                    self.checker.faults.unknown(&entry.key_place, message, &entry.key, keys);
                }
            }
            return;
        }
        let default = self.checker.schema.default_of(of).filter(|_| is_field).cloned();
        let start = default.or_else(|| is_relative(&entry.value).then(|| Expr::empty_record(&entry.value.place)));
        if let (None, Some(value)) = (index, start) {
            index = Some(written.len());
            written.push(Entry { key_place: entry.key_place.clone(), ..Entry::new(&entry.key, value) });
        }
        match index {
            Some(index) => self.apply(&mut written[index].value, &entry.value, of, &name),
            None => {
                let value = Expr { is_patched: self.is_foreign, ..replacement(&entry.value).clone() };
                written.push(Entry { value, ..entry.clone() });
            }
        }
    }

    /// Numbers count the items as they were before this patch.
    fn patch_items(&mut self, items: &mut Vec<Expr>, entries: &[Entry], of: &'a Type, name: &str) {
        let mut kept = vec![true; items.len()];
        for entry in entries {
            match entry.key.parse::<usize>().ok().filter(|number| (1..=items.len()).contains(number)) {
                Some(number) if is_removal(&entry.value) => kept[number - 1] = false,
                Some(number) => self.apply(&mut items[number - 1], &entry.value, of, &format!("{name}/{number}")),
                None => {
                    let message = format!("`{name}` has no item `{}`: it is a list of {}", entry.key, items.len());
                    self.checker.faults.error(&entry.key_place, message, "items count from 1; Append([...]) adds some");
                }
            }
        }
        let mut kept = kept.into_iter();
        items.retain(|_| kept.next().unwrap_or(true));
    }

    fn change_list(&mut self, target: &mut Expr, change: &Expr, given: &[Expr], of: &'a Type, name: &str) {
        let Form::List(items) = &mut target.form else {
            let message = format!("`{}` works on lists, and `{name}` is not one", change.head());
            return self.checker.faults.error(&change.place, message, "use Patch(...), or write the new value");
        };
        if change.head() == "Append" {
            return items.extend(given.iter().map(|item| Expr { is_patched: self.is_foreign, ..item.clone() }));
        }
        let of = item_type(self.checker.schema.shape(of), of);
        let mut values: Vec<_> = items.drain(..).map(|item| (self.checker.plain_value(&item, of), item)).collect();
        for unwanted in given {
            let (before, value) = (values.len(), self.checker.plain_value(unwanted, of));
            self.checker.spend(before / 16, &unwanted.place);
            values.retain(|(other, _)| value.is_none() || *other != value);
            if values.len() == before {
                let fault =
                    Diagnostic::warning(format!("`{name}` has no such item to remove")).at(unwanted.place.clone());
                self.checker
                    .faults
                    .add(fault.help("an item must be equal in every field; or use Patch({ 1: Remove })"));
            }
        }
        items.extend(values.into_iter().map(|(_, item)| item));
    }
}

/// The type of a list's or map's values. Inside `Any`, all is `Any`.
fn item_type<'a>(shape: &'a Shape, whole: &'a Type) -> &'a Type {
    if let Shape::List { of, .. } | Shape::Map { of, .. } = shape { of } else { whole }
}

fn find<'e>(expr: &'e Expr, wanted: &impl Fn(&Expr) -> bool) -> Option<&'e Expr> {
    if wanted(expr) { Some(expr) } else { expr.children().find_map(|child| find(child, wanted)) }
}
