//! What passes between a player and a relay. Binary frames are the players' own, and text frames are the relay's.

use serde::{Deserialize, Serialize};

/// The length of a room's code, and of the key with which a player comes back to a seat.
pub(crate) const CODE_LETTERS: usize = 12;

pub(crate) enum Frame {
    Text(String),
    Binary(Vec<u8>),
}

/// What a relay says, as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) enum Notice {
    /// The other seat is empty, or its player has dropped.
    Alone,
    /// One of the two has just connected, so each may have missed what the other sent.
    Together,
    /// The answer to any text.
    Pong,
    /// Why the connection is about to be closed.
    Refused(String),
}

pub(crate) fn is_code(text: &str) -> bool {
    text.len() == CODE_LETTERS && text.bytes().all(|letter| letter.is_ascii_alphanumeric())
}
