//! `test` and `shots`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use trellis_content::{SourceFile, Sources};
use trellis_core::testing::{Runner, Script, discover};
use trellis_core::{Loaded, Project};
use trellis_stage::Stage;

use super::{Failure, Outcome, chosen_games, known, load, print, spread};
use crate::arguments::Test;

/// The shared library has no game of its own, so its tests run over the launcher.
const LIBRARY: (&str, &str) = ("lib", "launcher");

pub fn runner(project: &Project, loaded: &Loaded, stage: Stage) -> Runner {
    // No test may see or change the player's installed mods.
    let data = std::env::temp_dir().join(format!("trellis-test-{}", std::process::id()));
    let project = Project { data, ..project.clone() };
    Runner { loaded: loaded.clone(), extension: Rc::new(stage), project: Some(project) }
}

/// The tests at or under a path. A file that belongs to no package joins the last one.
fn scripts_at(sources: &mut Sources, path: &Path) -> Outcome<Vec<Script>> {
    let unreadable = |error| Failure::Usage(format!("{} cannot be read: {error}", path.display()));
    let wanted = path.canonicalize().map_err(unreadable)?;
    let mut scripts = discover(sources, |_| true);
    scripts.retain(|script| {
        let disk = sources.packages[script.package].files[&script.key].disk.as_ref();
        disk.and_then(|disk| disk.canonicalize().ok()).is_some_and(|disk| disk.starts_with(&wanted))
    });
    if scripts.is_empty() && wanted.is_file() {
        let (package, key) =
            (sources.packages.len() - 1, format!("tests/{}", wanted.file_name().unwrap_or_default().display()));
        let file = SourceFile::new(
            &path.display().to_string(),
            Some(wanted.clone()),
            &std::fs::read(&wanted).map_err(unreadable)?,
        );
        sources.packages[package].files.insert(key.clone(), file);
        scripts.push(Script { package, key });
    }
    Ok(scripts)
}

fn gather(project: &Project, suite: &str, files: &[PathBuf]) -> Outcome<(Loaded, Vec<Script>)> {
    let game = if suite == LIBRARY.0 { LIBRARY.1 } else { known(project, suite)? };
    let mut sources = project.sources(game)?;
    let mut scripts = Vec::new();
    for path in files {
        scripts.extend(scripts_at(&mut sources, path)?);
    }
    if files.is_empty() {
        let is_mod = |id: &str| sources.mods().iter().any(|package| package.manifest.id == id);
        scripts = discover(&sources, |id| if project.mods.is_empty() { id == suite } else { is_mod(id) });
    }
    Ok((Loaded::new(sources, &[])?, scripts))
}

/// Runs the tests at a path on this thread, and logs how each case went.
pub fn run_in_turn(project: &Project, game: &str, path: PathBuf, filter: &str) -> Outcome {
    let (loaded, scripts) = gather(project, game, &[path])?;
    let runner = runner(project, &loaded, Stage::headless((1280, 720), None));
    let cases = Vec::from_iter(scripts.iter().flat_map(|script| runner.run(script, filter)));
    for case in &cases {
        tracing::info!("{}: {}", case.name, case.fault.as_ref().map_or("passed".to_owned(), ToString::to_string));
    }
    match cases.iter().filter(|case| case.fault.is_some()).count() {
        _ if cases.is_empty() => Err("no test case was found there".to_owned().into()),
        0 => Ok(()),
        failed => Err(format!("{failed} of {} cases failed", cases.len()).into()),
    }
}

pub fn test(project: &Project, test: &Test) -> Outcome {
    let suites = match &test.game {
        Some(game) => vec![game.clone()],
        None if project.mods.is_empty() => [vec![LIBRARY.0.to_owned()], chosen_games(project, None)?].concat(),
        None => chosen_games(project, None)?,
    };
    let gathered = suites.iter().map(|suite| gather(project, suite, &test.files)).collect::<Outcome<Vec<_>>>()?;
    let files = gathered.iter().flat_map(|(loaded, scripts)| scripts.iter().map(move |script| (loaded, script)));
    let (passed, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    spread(files, test.jobs, |(loaded, script)| {
        let (path, started) =
            (&loaded.sources.packages[script.package].files[&script.key].path, std::time::Instant::now());
        let cases =
            runner(project, loaded, Stage::headless((1280, 720), test.pictures.clone())).run(script, &test.case);
        let faults: Vec<_> = cases
            .iter()
            .filter_map(|case| Some(format!("\nFAILED {}\n  {}", case.name, case.fault.as_ref()?)))
            .collect();
        passed.fetch_add(cases.len() - faults.len(), Relaxed);
        failed.fetch_add(faults.len(), Relaxed);
        if !cases.is_empty() {
            eprintln!(
                "{path}: {} of {} in {:.1?}{}",
                cases.len() - faults.len(),
                cases.len(),
                started.elapsed(),
                faults.concat()
            );
        }
    });
    let (passed, failed) = (passed.into_inner(), failed.into_inner());
    print(format_args!("{passed} passed, {failed} failed"));
    match (passed, failed) {
        (0, 0) => {
            Err("no test ran; tests are files named NAME_test.luau in tests/GAME/ or a mod's tests/".to_owned().into())
        }
        (_, 0) => Ok(()),
        _ => Err(Failure::Reported),
    }
}

pub fn shots(project: &Project, game: &str, folder: PathBuf, size: (u32, u32), language: &str) -> Outcome {
    std::fs::create_dir_all(&folder).map_err(|error| format!("{} cannot be made: {error}", folder.display()))?;
    match runner(project, &load(project, game)?.in_language(language), Stage::headless(size, Some(folder))).shots()? {
        0 => Err(format!("the game has no scripts/{game}/shots.luau to play through its screens").into()),
        _ => Ok(()),
    }
}
