//! Runs Luau tests and shots scripts, with storage in memory.

use std::rc::Rc;

use mlua::{Function, Table};
use trellis_content::{Override, Sources, quote};

use crate::bindings::restart;
use crate::host::{Host, Mode};
use crate::stored::Storage;
use crate::{Data, Extension, Fault, Loaded, Machine, Project};

/// A script within some sources.
#[derive(Clone, Debug)]
pub struct Script {
    /// The index of its package.
    pub package: usize,
    /// Its path within the package, such as `tests/rules_test.luau`.
    pub key: String,
}

/// How one case went.
#[derive(Debug)]
pub struct Case {
    /// Its name.
    pub name: String,
    /// Why it failed.
    pub fault: Option<Fault>,
}

/// The test files of the packages that `wanted` picks by id.
pub fn discover(sources: &Sources, wanted: impl Fn(&str) -> bool) -> Vec<Script> {
    let is_test =
        |key: &&String| key.starts_with("tests/") && (key.ends_with("_test.luau") || key.ends_with("_test.lua"));
    let packages = sources.packages.iter().enumerate().filter(|(_, package)| wanted(&package.manifest.id));
    packages
        .flat_map(|(package, own)| {
            own.files.keys().filter(is_test).map(move |key| Script { package, key: key.clone() })
        })
        .collect()
}

fn to_ron(data: &Data) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match data {
        Data::Text(text) => quote(text),
        Data::List(items) => format!("[{}]", join(items.iter().map(to_ron).collect())),
        Data::Map(pairs) => format!(
            "{{{}}}",
            join(pairs.iter().map(|(key, value)| format!("{}: {}", to_ron(key), to_ron(value))).collect())
        ),
        other => other.to_string(),
    }
}

fn overrides(patch: &Data) -> impl Iterator<Item = Override> {
    patch
        .entries()
        .into_iter()
        .map(|(path, value)| Override { path: path.as_str().unwrap_or_default().to_owned(), ron: to_ron(value) })
}

/// Plays the tests of one thread.
pub struct Runner {
    /// The game with nothing patched.
    pub loaded: Loaded,
    /// Lets tests draw and press keys.
    pub extension: Option<Rc<dyn Extension>>,
    /// What the launcher's tests see as installed.
    pub project: Option<Project>,
}

impl Runner {
    fn machine(&self, patches: &[Override], script: Option<&Script>) -> Result<Machine, Fault> {
        let loaded =
            if patches.is_empty() { self.loaded.clone() } else { Loaded::new(self.loaded.sources.clone(), patches)? };
        let host = Host::new(Mode::Test, Storage::in_memory(), self.extension.clone(), self.project.clone());
        Ok(Machine::build(host, loaded, script.map(|script| (script.package, script.key.as_str())))?)
    }

    /// Runs the cases of a file whose names hold `filter`. A file that does not load gives one failed case.
    pub fn run(&self, script: &Script, filter: &str) -> Vec<Case> {
        self.run_cases(script, filter)
            .unwrap_or_else(|fault| vec![Case { name: "loading".to_owned(), fault: Some(fault) }])
    }

    fn run_cases(&self, script: &Script, filter: &str) -> Result<Vec<Case>, Fault> {
        let mut machine = self.machine(&[], Some(script))?;
        let cases = declared_cases(&machine).map_err(|error| machine.fault(&error))?;
        if cases.is_empty() {
            return Err("the file has no cases; declare them with test.case".to_owned().into());
        }
        let mut run = |index: usize, case: &Declared| {
            if let Some(text) = &case.rejected {
                return self.expect_refusal(&case.patches, script, text);
            } else if *machine.loaded().overrides != *case.patches {
                machine = self.machine(&case.patches, Some(script))?;
            }
            run_case(&machine, index).map_err(|error| machine.fault(&error))
        };
        let chosen = cases.into_iter().enumerate().filter(|(_, case)| case.name.contains(filter));
        Ok(chosen.map(|(index, case)| Case { fault: run(index, &case).err(), name: case.name }).collect())
    }

    fn expect_refusal(&self, patches: &[Override], script: &Script, text: &str) -> Result<(), Fault> {
        match self.machine(patches, Some(script)) {
            Err(fault) if fault.message.contains(text) => Ok(()),
            Err(fault) => Err(format!("expected a refusal that says \"{text}\", got:\n{fault}").into()),
            Ok(_) => Err(format!("expected a refusal that says \"{text}\", and the game loaded").into()),
        }
    }

    /// Runs each package's `scripts/shots.luau` over the screens. Returns how many there were.
    pub fn shots(&self) -> Result<usize, Fault> {
        const KEY: &str = "scripts/shots.luau";
        let packages = self.loaded.sources.packages.iter().enumerate();
        let with_shots: Vec<_> = packages.filter(|(_, package)| package.files.contains_key(KEY)).collect();
        for (package, _) in &with_shots {
            let machine = self.machine(&[], None)?;
            let run = || {
                restart(&machine)?;
                machine.limits().call(machine.lua(), || machine.modules().file(&machine, *package, KEY, KEY))
            };
            run().map_err(|error| machine.fault(&error))?;
        }
        Ok(with_shots.len())
    }
}

struct Declared {
    name: String,
    patches: Vec<Override>,
    /// What the refusal of its patches must say.
    rejected: Option<String>,
}

fn declared_cases(machine: &Machine) -> mlua::Result<Vec<Declared>> {
    let (cases, shared): (Vec<Table>, Data) = machine.call("cases", ())?;
    let declared = |case: &Table| {
        let patches = shared.items().iter().flat_map(overrides).chain(overrides(&case.get("patch")?)).collect();
        Ok(Declared { name: case.get("name")?, patches, rejected: case.get("rejected")? })
    };
    cases.iter().map(declared).collect()
}

fn run_case(machine: &Machine, index: usize) -> mlua::Result<()> {
    let host = machine.host();
    host.storage.failing.set(false);
    host.storage.list("").iter().for_each(|path| host.storage.remove(path));
    host.next_seed.set(Some(1));
    restart(machine)?;
    host.audited.set(Some(0));
    let body: Function = machine.call::<Table>("cases", ())?.get::<Table>(index + 1)?.get("body")?;
    machine.call::<()>("meddle", body)?;
    machine.audit()
}
