//! Finds test files, and runs their cases and a game's shots scripts.

use std::rc::Rc;

use mlua::{Function, Table};
use trellis_content::{Override, Sources, quote};

use super::harness::Harness;
use crate::bindings::{Extension, Game};
use crate::player::Project;
use crate::state::Data;
use crate::vm::{Entry, Fault, Loaded, Phase, Vm};

/// A script within some sources.
#[derive(Clone, Debug)]
pub struct Script {
    /// The index of its package.
    pub package: usize,
    /// Its path within the package, such as `tests/rules_test.luau`.
    pub key: String,
}

impl Script {
    fn entry(&self) -> Entry {
        Entry::Script(self.package, self.key.clone())
    }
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
    pub extension: Rc<dyn Extension>,
    /// What the launcher's tests see as installed.
    pub project: Option<Project>,
}

impl Runner {
    fn open(
        &self,
        patches: &[Override],
        language: Option<&str>,
        entry: Entry,
    ) -> Result<(Rc<Harness>, Rc<Game>), Fault> {
        let loaded =
            if patches.is_empty() { self.loaded.clone() } else { Loaded::new(self.loaded.sources.clone(), patches)? };
        Harness::open(
            loaded.in_language(language.unwrap_or(&self.loaded.language)),
            entry,
            self.extension.clone(),
            self.project.clone(),
        )
    }

    /// Runs the cases of a file whose names hold `filter`. A file that does not load gives one failed case.
    pub fn run(&self, script: &Script, filter: &str) -> Vec<Case> {
        self.run_cases(script, filter)
            .unwrap_or_else(|fault| vec![Case { name: "loading".to_owned(), fault: Some(fault) }])
    }

    fn run_cases(&self, script: &Script, filter: &str) -> Result<Vec<Case>, Fault> {
        let (mut harness, mut game) = self.open(&[], None, script.entry())?;
        let cases = declared_cases(&game.run().vm()).map_err(|error| game.run().vm().fault(&error))?;
        if cases.is_empty() {
            return Err("the file has no cases; declare them with test.case".to_owned().into());
        }
        let mut run = |index: usize, case: &Declared| {
            if let Some(text) = &case.rejected {
                return self.expect_refusal(&case.patches, script, text);
            }
            let loaded = game.run().vm().loaded().clone();
            if *loaded.overrides != *case.patches || case.language.as_ref().is_some_and(|tag| **tag != *loaded.language)
            {
                (harness, game) = self.open(&case.patches, case.language.as_deref(), script.entry())?;
            }
            run_case(&harness, &game, index).map_err(|error| game.run().vm().fault(&error))
        };
        let chosen = cases.into_iter().enumerate().filter(|(_, case)| case.name.contains(filter));
        Ok(chosen.map(|(index, case)| Case { fault: run(index, &case).err(), name: case.name }).collect())
    }

    fn expect_refusal(&self, patches: &[Override], script: &Script, text: &str) -> Result<(), Fault> {
        match self.open(patches, None, script.entry()) {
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
            let (harness, game) = self.open(&[], None, Entry::Screens)?;
            let vm = game.run().vm();
            let played = harness.start_afresh(&game).and_then(|()| vm.run_file(Phase::Direct, *package, KEY));
            played.map_err(|error| vm.fault(&error))?;
        }
        Ok(with_shots.len())
    }
}

struct Declared {
    name: String,
    patches: Vec<Override>,
    language: Option<String>,
    /// What the refusal of its patches must say.
    rejected: Option<String>,
}

fn declared_cases(vm: &Vm) -> mlua::Result<Vec<Declared>> {
    let (cases, shared, language) = vm.kernel().cases()?;
    let declared = |case: &Table| {
        let patches = shared.items().iter().flat_map(overrides).chain(overrides(&case.get("patch")?)).collect();
        Ok(Declared { name: case.get("name")?, patches, language: language.clone(), rejected: case.get("rejected")? })
    };
    cases.iter().map(declared).collect()
}

fn run_case(harness: &Harness, game: &Game, index: usize) -> mlua::Result<()> {
    harness.start_afresh(game)?;
    let vm = game.run().vm();
    let body: Function = vm.kernel().cases()?.0[index].get("body")?;
    vm.kernel().run_directly(&body)?;
    harness.record_changes(game)
}
