//! All that a player needs to take their seat again after a crash. The other player has the rest.

use serde::{Deserialize, Serialize};

use super::invitation::{Invitation, secret};
use super::message::{Digest, Order};
use crate::platform::{Storage, seconds_since_1970};

const FILE: &str = "online-ticket.json";
const REFRESH_SECONDS: u64 = 60;
/// The round of a ticket that has not been written for this long is surely over.
const GOOD_FOR_SECONDS: u64 = 300;

#[derive(Serialize, Deserialize)]
pub(super) struct Ticket {
    pub invitation: Invitation,
    /// What the relay knows this player by.
    pub key: String,
    /// This player's pledge for the round that is next or under way, and the digest of the other's once it is known.
    pub pledge: Option<String>,
    pub paired_with: Option<Digest>,
    pub orders: Vec<Order>,
    written: u64,
}

/// The room of a round that was under way a moment ago.
pub(crate) fn interrupted(storage: &dyn Storage) -> Option<Invitation> {
    let is_fresh = |ticket: &Ticket| seconds_since_1970().abs_diff(ticket.written) < GOOD_FOR_SECONDS;
    Ticket::read(storage)
        .filter(|ticket| ticket.paired_with.is_some() && is_fresh(ticket))
        .map(|ticket| ticket.invitation)
}

impl Ticket {
    fn read(storage: &dyn Storage) -> Option<Self> {
        serde_json::from_slice(&storage.read(FILE).ok()??).ok()
    }

    /// The stored one, if it is for this room.
    pub fn find(storage: &dyn Storage, invitation: &Invitation) -> Option<Self> {
        Self::read(storage)
            .filter(|own| own.invitation.code == invitation.code && own.invitation.relay == invitation.relay)
    }

    pub fn new(invitation: Invitation) -> Result<Self, String> {
        Ok(Self { invitation, key: secret()?, pledge: None, paired_with: None, orders: Vec::new(), written: 0 })
    }

    /// Play goes on without it if it cannot be written, as all that is lost is the way back after a crash.
    pub fn store(&mut self, storage: &dyn Storage) {
        self.written = seconds_since_1970();
        if let Err(error) = storage.write(FILE, &serde_json::to_vec(self).unwrap_or_default()) {
            storage.remove(FILE);
            tracing::warn!(
                "this run could not be rejoined after a crash, as {} cannot be written: {error}",
                storage.shown(FILE)
            );
        }
    }

    pub fn refresh(&mut self, storage: &dyn Storage) {
        if self.paired_with.is_some() && seconds_since_1970().abs_diff(self.written) >= REFRESH_SECONDS {
            self.store(storage);
        }
    }

    /// Keeps the seat, and nothing of a round.
    pub fn clear(&mut self, storage: &dyn Storage) {
        (self.pledge, self.paired_with, self.orders) = Default::default();
        self.store(storage);
    }
}
