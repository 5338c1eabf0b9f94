//! The commands that open a window, and the verifying of replays.

use std::num::NonZeroU64;
use std::path::Path;
use std::rc::Rc;

use trellis_core::{Project, Replay, Session, Venue};
use trellis_editor::Editor;
use trellis_stage::{Desktop, Stage};

use super::{Outcome, known, print, stop_on_signal};
use crate::arguments::Play;

pub(super) fn open(session: Session, stage: Stage, editing: bool) -> Outcome {
    Ok(trellis_stage::play(
        session,
        stage,
        Some(Box::new(Editor::new(editing))),
        Box::new(Desktop::new(stop_on_signal())),
    )?)
}

pub fn launcher(project: Project) -> Outcome {
    let stage = Stage::windowed();
    open(Session::play(project, Rc::new(stage.clone()), None, None)?, stage, false)
}

pub fn game(project: Project, play: &Play, editing: bool) -> Outcome {
    let (stage, game) = (Stage::windowed(), known(&project, &play.game)?);
    let mut session = Session::play(project, Rc::new(stage.clone()), Some(game), play.seed)?;
    session.set_venue(Venue { relay: play.relay.clone(), page: None });
    play.record.iter().for_each(|path| session.record_to(path));
    open(session, stage, editing)
}

pub fn watch(project: Project, file: &Path) -> Outcome {
    let stage = Stage::windowed();
    open(Session::watch(project, Rc::new(stage.clone()), &Replay::read(file)?)?, stage, false)
}

pub fn verify(file: &Path, restore_every: Option<NonZeroU64>, json: bool) -> Outcome {
    let verified = trellis_core::verify(&Replay::read(file)?, restore_every.map(NonZeroU64::get));
    let verified = verified.map_err(|fault| format!("{} does not verify: {fault}", file.display()))?;
    let outcome = verified.outcome.as_deref().unwrap_or("unfinished");
    eprintln!("verified: {} ticks, {} commands, {outcome}, hash {}", verified.ticks, verified.commands, verified.hash);
    if json {
        print(serde_json::json!(verified));
    }
    Ok(())
}
