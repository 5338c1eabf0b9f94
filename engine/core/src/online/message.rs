//! What two players tell each other, as JSON. Hearing any of it twice does no harm, so after a break each side simply
//! says everything again.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::identity::Identity;
use crate::state::Data;

pub(super) type Digest = [u8; 32];

pub(super) fn digest(text: &str) -> Digest {
    Sha256::digest(text).into()
}

/// What a player brings to a round. Both give its digest before either shows it, so neither can choose the seed, or an
/// entry that answers the other's.
#[derive(Serialize, Deserialize)]
pub(super) struct Pledge {
    pub secret: String,
    pub entry: Data,
}

/// A command, and the turn at whose start it lands.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Order {
    pub turn: u64,
    pub name: String,
    pub args: Data,
}

/// How a round ended, as its sender has it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Verdict {
    Finished { turn: u64, hash: u64 },
    IConcede,
    YouWereAway,
    Void,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// Opens each stretch of contact. `seal` is a round's id, and the last seal that was heard in it.
    Hello {
        rules: Identity,
        seal: Option<(u64, u64)>,
    },
    /// The digest of a pledge, and of the one that it has been paired with.
    Commit {
        own: Digest,
        paired_with: Option<Digest>,
    },
    /// A pledge as JSON, which is the text that was digested.
    Reveal(String),
    /// Orders, counted from `first`. The `seal` promises that no more will come for any turn before it.
    Turns {
        round: u64,
        first: usize,
        orders: Vec<Order>,
        seal: u64,
        hash: Option<(u64, u64)>,
    },
    End {
        round: u64,
        verdict: Verdict,
    },
    /// The sender's clock, which comes back in a `Pong`.
    Ping(f64),
    Pong(f64),
}
