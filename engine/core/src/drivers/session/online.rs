//! What a window has to do with online play: naming the relay, and putting the question before any connection.

use super::sitting::Session;
use crate::online::{Invitation, Stage, Venue};

impl Session {
    /// Names the relay and the page for this game, and for those that it opens.
    pub fn set_venue(&mut self, venue: Venue) {
        self.game().venue.replace(venue);
    }

    /// Has the player asked about joining a room, by its link or code.
    pub fn join(&mut self, link: &str, is_guest: bool) -> Result<(), String> {
        let room = Invitation::read(link, &self.game().venue.borrow());
        self.game().propose(room, is_guest)
    }

    /// What the player must agree to before the network is reached, and the address. Scripts cannot answer it.
    pub fn question(&self) -> Option<(&'static str, String)> {
        let room = self
            .game()
            .with_meeting(|meeting| (meeting.stage() == Stage::Asking).then(|| meeting.invitation().clone()))??;
        let is_hosting = room.own_port.is_some();
        Some((
            if is_hosting { "Let others on your network connect to this machine?" } else { "Connect to this relay?" },
            room.relay,
        ))
    }

    /// The player's answer to that.
    pub fn answer(&mut self, agrees: bool) {
        match self.question() {
            Some(_) if agrees => drop(self.game().with_meeting(|meeting| meeting.connect())),
            Some(_) => drop(self.game().meeting.take()),
            None => {}
        }
    }

    /// Whether the player is in a room, or looking at a run that was played in one. Edits wait until they are not.
    pub fn is_online(&self) -> bool {
        self.game().is_online()
    }
}
