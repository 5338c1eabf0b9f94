//! `relay` and `join`.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use trellis_core::{Project, Relay, Session, Visit, visit};
use trellis_stage::Stage;

use super::{Outcome, known, load, print, stop_on_signal};
use crate::arguments::Join;

pub fn relay(address: &str) -> Outcome {
    let relay = Relay::listen(address).map_err(|error| {
        format!("cannot listen on {address}: {error}; give --listen a free ADDRESS:PORT of this machine")
    })?;
    let is_stopped = stop_on_signal();
    eprintln!("relaying at {}", relay.url());
    while !is_stopped.load(Ordering::Relaxed) {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

pub fn join(project: Project, join: Join) -> Outcome {
    if join.bot.is_none() {
        let (stage, game) = (Stage::windowed(), known(&project, &join.game)?);
        let mut session = Session::play(project, Rc::new(stage.clone()), Some(game), None)?;
        join.record.iter().for_each(|path| session.record_to(path));
        session.join(&format!("{}/{}", join.url, join.room), false)?;
        // The player has typed the address.
        session.answer(true);
        return super::play::open(session, stage, false);
    }
    let (relay, code, bot, record) = (&*join.url, &*join.room, join.bot.as_deref(), join.record.as_deref());
    let (options, data) = (join.options.into_iter().collect(), &project.data.join(&join.game));
    eprintln!("entering the room {code}; the run begins once another player gives the same code");
    let played = visit(
        load(&project, &join.game)?,
        Visit { relay, code, bot, options, keeps_time: join.real_time, record, data },
    )?;
    played.concession.iter().for_each(|why| eprintln!("{why}"));
    let outcome = played.outcome.as_deref().unwrap_or("unfinished");
    eprintln!("{outcome} for player 1, as player {}: {} ticks, hash {}", played.player, played.ticks, played.hash);
    eprintln!("its replay is in {}", played.replay);
    if join.json {
        print(serde_json::json!(played));
    }
    Ok(())
}
