//! `online`. It can only have the player asked: the session connects, once they have agreed.

use mlua::Result;

use super::game::Game;
use super::module::{Module, verdict};
use crate::online::{Ending, Invitation, Meeting, Stage, interrupted};
use crate::platform::CAN_LISTEN;
use crate::state::Data;

fn status(game: &Game, meeting: &Meeting) -> Data {
    let ((is_ready, is_other_ready), (delay, round_trip)) = (meeting.readiness(), meeting.delays());
    let ending = meeting.ending().map(|ending| match ending {
        Ending::Finished => "finished",
        Ending::Conceded(_) => "conceded",
        Ending::Void(_) => "void",
    });
    Data::record([
        ("stage", Data::Text(format!("{:?}", meeting.stage()).to_lowercase())),
        ("code", meeting.invitation().code.as_str().into()),
        ("link", Data::Text(meeting.invitation().link(&game.venue.borrow()))),
        ("is_together", Data::Bool(meeting.is_together())),
        ("is_ready", Data::Bool(is_ready)),
        ("is_other_ready", Data::Bool(is_other_ready)),
        ("seconds_left", meeting.seconds_left().map(Data::Number).unwrap_or_default()),
        ("delay", Data::Number(delay)),
        ("round_trip", Data::Number(round_trip)),
        ("ending", ending.map(Data::from).unwrap_or_default()),
        ("message", meeting.message().map(Data::Text).unwrap_or_default()),
    ])
}

impl Game {
    /// Readies a meeting, about which the player is then asked. It takes the place of one that has failed.
    pub fn propose(
        &self,
        room: std::result::Result<Invitation, String>,
        is_guest: bool,
    ) -> std::result::Result<(), String> {
        if self.driver().playback(self).is_some() {
            return Err("This is a replay.".to_owned());
        } else if self.with_meeting(|meeting| meeting.stage() != Stage::Failed) == Some(true) {
            return Err("Leave this room first.".to_owned());
        } else if self.run().is_active() && !self.is_shared.get() {
            return Err("A run is under way. End it first.".to_owned());
        }
        let meeting = Meeting::new(self.run(), self.player().store().shared_storage(), room?, is_guest)?;
        self.meeting
            .try_borrow_mut()
            .map(|mut own| *own = Some(meeting))
            .map_err(|_| "Leave this room first.".to_owned())
    }
}

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add("places", |game, ()| {
        let relay = game.venue.borrow().relay.clone().map(Data::Text).unwrap_or_default();
        Ok(Data::record([("relay", relay), ("can_host_here", Data::Bool(CAN_LISTEN))]))
    })?;
    module.add_slow("host", |game, relay: Option<String>| {
        Ok(verdict(game.propose(Invitation::fresh(relay.as_deref()), false).map(|()| None)))
    })?;
    module.add_slow("join", |game, link: String| {
        let room = Invitation::read(&link, &game.venue.borrow());
        Ok(verdict(game.propose(room, true).map(|()| None)))
    })?;
    module.add_slow("interrupted", |game, ()| {
        let room = interrupted(game.player().store().storage()).filter(|_| !game.is_online());
        Ok(room.map(|room| room.link(&game.venue.borrow())))
    })?;
    module.add_slow("ready", |game, entry: Data| {
        let refusal = game.with_meeting(|meeting| meeting.ready(game.run(), entry));
        let refusal = refusal.unwrap_or(Ok(Some("You are not in a room.".to_owned())))?;
        Ok((refusal.is_none(), refusal))
    })?;
    module.add_slow("concede", |game, ()| game.driver().concede(game, false))?;
    module.add_slow("leave", |game, ()| game.driver().concede(game, true))?;
    module.add("status", |game, ()| Ok(game.with_meeting(|meeting| status(game, meeting))))?;
    module.add("posted", |game, ()| {
        let describe = |(name, args): (&str, &Data)| Data::record([("name", name.into()), ("args", args.clone())]);
        Ok(Data::List(game.with_meeting(|meeting| meeting.posted().map(describe).collect()).unwrap_or_default()))
    })?;
    module.add("refusals", |game, ()| Ok(game.with_meeting(Meeting::take_refusals).unwrap_or_default()))
}
