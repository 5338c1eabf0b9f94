//! No file in `engine/` depends on itself through others. Luau refuses such a circle as it loads; this covers Rust.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

use crate::support::repository;

type Route = Vec<String>;

/// The paths that one file names. A re-export only passes a name on, so it is no dependency.
#[derive(Default)]
struct Named {
    used: Vec<Route>,
    re_exported: Vec<Route>,
}

fn routes_in(tree: &UseTree, start: &[String]) -> Vec<Route> {
    let longer = |name: &syn::Ident| [start, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => routes_in(&path.tree, &longer(&path.ident)),
        UseTree::Name(name) => vec![longer(&name.ident)],
        UseTree::Rename(rename) => vec![longer(&rename.ident)],
        UseTree::Glob(_) => vec![start.to_vec()],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| routes_in(tree, start)).collect(),
    }
}

impl Visit<'_> for Named {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let list = if matches!(item.vis, Visibility::Inherited) { &mut self.used } else { &mut self.re_exported };
        list.extend(routes_in(&item.tree, &[]));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// The only modules that are written inline are tests.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

fn read_modules(path: &Path, module: &[String], found: &mut BTreeMap<Route, Named>) {
    for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" || name == "lib" { module.to_vec() } else { [module, &[name]].concat() };
        if entry.is_dir() {
            read_modules(&entry, &inner, found);
        } else if entry.extension().is_some_and(|ending| ending == "rs") && !inner.contains(&"tests".to_owned()) {
            found.entry(inner).or_default().visit_file(&syn::parse_file(&fs::read_to_string(entry).unwrap()).unwrap());
        }
    }
}

/// The module that defines what a path names. A path into another crate stays where it starts.
fn home_of(modules: &BTreeMap<Route, Named>, from: &Route, route: &Route) -> Route {
    let mut at = from.clone();
    for name in route {
        match name.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&[&at[..], std::slice::from_ref(name)].concat()) => at.push(name.clone()),
            _ if at == *from => break,
            _ => {
                let passed_on = modules[&at].re_exported.iter().find(|inner| inner.last() == Some(name));
                return passed_on.map_or(at.clone(), |inner| home_of(modules, &at, inner));
            }
        }
    }
    at
}

#[test]
fn no_import_in_the_engine_runs_in_a_circle() {
    for name in ["content", "core", "stage"] {
        let mut modules = BTreeMap::new();
        read_modules(&repository().join("engine").join(name).join("src"), &[], &mut modules);
        let needs = |module: &Route| -> BTreeSet<Route> {
            let homes = modules[module].used.iter().map(|route| home_of(&modules, module, route));
            homes.filter(|home| home != module).collect()
        };
        let mut left: BTreeMap<_, _> = modules.keys().map(|module| (module.clone(), needs(module))).collect();
        assert!(left.values().map(BTreeSet::len).sum::<usize>() > left.len(), "the imports of {name} were not found");
        // Taking away what needs nothing, again and again, leaves the circles and what needs them.
        while let Some((free, _)) = left.iter().find(|(_, needs)| needs.iter().all(|need| !left.contains_key(need))) {
            left.remove(&free.clone());
        }
        assert!(left.is_empty(), "a circle in {name} runs through some of {:?}", left.keys());
    }
}
