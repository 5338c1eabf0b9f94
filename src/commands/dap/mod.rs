//! `dap`: the Debug Adapter Protocol, over standard input and output.

mod adapter;
mod channel;

use std::path::PathBuf;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;
use trellis_content::Root;
use trellis_core::{Debugger, Project, Replay, Session};
use trellis_editor::Editor;
use trellis_stage::{Desktop, Pump, Stage};

use self::adapter::{Adapter, Shared};
use self::channel::{Channel, Output};
use super::{Failure, Outcome, chosen_games, stop_on_signal};

/// What a launch configuration may hold.
#[derive(Deserialize)]
struct Launch {
    game: Option<String>,
    #[serde(default)]
    mods: Vec<PathBuf>,
    root: Option<PathBuf>,
    seed: Option<u64>,
    /// A test file or a folder of them, and words that a case's name must hold.
    test: Option<PathBuf>,
    #[serde(default)]
    case: String,
    replay: Option<PathBuf>,
}

/// A launch whose files have been found.
struct Target {
    launch: Launch,
    project: Project,
    game: String,
    replay: Option<Replay>,
}

impl Target {
    fn new(mut project: Project, launch: serde_json::Value) -> Outcome<Self> {
        let launch: Launch =
            serde_json::from_value(launch).map_err(|error| format!("this launch configuration is wrong: {error}"))?;
        project.mods.extend(launch.mods.iter().cloned());
        project.root = launch.root.clone().map_or(project.root, Root::Disk);
        let replay = launch.replay.as_deref().map(Replay::read).transpose()?;
        let named = launch.game.clone().or(replay.as_ref().map(|replay| replay.game().to_owned()));
        match &chosen_games(&project, named)?[..] {
            [game] => Ok(Self { game: game.clone(), launch, project, replay }),
            _ => {
                Err("there are several games here; name one as \"game\" in the launch configuration".to_owned().into())
            }
        }
    }

    fn run(self, debugger: &Rc<Debugger>, adapter: &Adapter) -> Outcome {
        let Self { launch, project, game, replay } = self;
        if let Some(replay) = replay {
            return Ok(debugger.play(&replay)?);
        } else if let Some(path) = launch.test {
            return super::test::run_in_turn(&project, &game, path, &launch.case);
        }
        let (stage, pump, debugger) = (Stage::windowed(), Rc::new(Pump::new()?), debugger.clone());
        adapter.keep_alive(pump.clone());
        let session = Session::play(project, Rc::new(stage.clone()), Some(&game), launch.seed)?;
        let (editor, desktop) = (Box::new(Editor::new(false)), Box::new(Desktop::new(stop_on_signal())));
        Ok(pump.play(session, stage, Some(editor), desktop, || {
            debugger.poll();
            !adapter.has_left()
        })?)
    }
}

fn words(failure: Failure) -> String {
    match failure {
        Failure::Fault(why) | Failure::Usage(why) => why,
        Failure::Reported => "It has failed.".to_owned(),
    }
}

pub fn serve(project: Project) -> Outcome {
    let channel = Channel::open();
    let adapter = Rc::new(Adapter::new(channel.clone()));
    let debugger = Debugger::attach(Box::new(Shared(adapter.clone())));
    let open = |launch| {
        let target = Target::new(project.clone(), launch).map_err(words)?;
        // A replay brings its own scripts, so the files here need not load.
        Ok((target.project.sources(&target.game).ok(), target))
    };
    let Some(target) = adapter.configure(&debugger, open) else { return Ok(()) };
    let shown = channel.clone();
    let log = crate::process::log(move || Output(shown.clone()));
    let ran = tracing::subscriber::with_default(log, || target.run(&debugger, &adapter));
    let status = i32::from(ran.map_err(|failure| channel.print(&words(failure))).is_err());
    channel.event("exited", json!({ "exitCode": status }));
    channel.event("terminated", json!({}));
    adapter.linger(&debugger);
    Ok(())
}
