//! One player's stay in a room: greeting the other, agreeing on each round, and waiting out a break.

use std::rc::Rc;

use mlua::Result;

use super::identity::Identity;
use super::invitation::{Invitation, secret};
use super::message::{Digest, Message, Order, Pledge, digest};
use super::round::{Ending, MOST_ORDERS_A_TURN, Round, Table, signed};
use super::ticket::Ticket;
use super::timing::Timing;
use super::wire::{Heard, Link, Wire};
use crate::platform::Storage;
use crate::run::Run;
use crate::state::{Data, Snapshot};
use crate::vm::Audience;

/// How long a player or the relay may be away.
const PATIENCE: f64 = 30.0;
/// A player who comes back gets at least this long to catch up, a few times in a round.
const GRACE: (f64, u32) = (15.0, 5);
/// After a hitch, no more than this is made up for.
const MOST_OWED_SECONDS: f64 = 0.25;
const MOST_ENTRY_BYTES: usize = 16 << 10;
const MOST_ORDER_BYTES: usize = 1 << 10;
const MOST_HEARD_AT_ONCE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Asking,
    Connecting,
    Waiting,
    Lobby,
    Playing,
    Over,
    Failed,
}

#[derive(Clone, PartialEq)]
enum Contact {
    /// The relay has not answered yet.
    None,
    Lost(String),
    Alone,
    /// The other player is connected, and has not shown their rules yet.
    Ungreeted,
    Greeted,
}

pub(crate) struct Meeting {
    storage: Rc<dyn Storage>,
    ticket: Ticket,
    rules: Identity,
    tick_rate: u32,
    /// There is none until the player has agreed to connect.
    wire: Option<Box<dyn Wire>>,
    /// Whether finding the room empty means that its code was wrong.
    expects_company: bool,
    contact: Contact,
    timing: Timing,
    /// The digest of the other player's pledge for the next round.
    their_digest: Option<Digest>,
    has_told_digest: bool,
    round: Option<Round>,
    /// The turns that the clock has earned, and the turn up to which none is waited for.
    owed: f64,
    catching_up_to: u64,
    /// For how long nothing has moved that should have.
    waited: f64,
    graces: u32,
    /// Whether the other player has been seen since this one was last cut off. If not, it may be they who waited.
    has_seen_other: bool,
    failure: Option<String>,
    /// How many turns were due and had to wait for the other player, and the last of them.
    pub stalls: (u64, Option<u64>),
}

impl Meeting {
    /// Takes up this player's seat in the room if they have had one. Nothing is connected yet.
    pub fn new(
        run: &Run,
        storage: Rc<dyn Storage>,
        room: Invitation,
        is_guest: bool,
    ) -> std::result::Result<Self, String> {
        let vm = run.vm();
        if !vm.kernel().is_online().unwrap_or_default() {
            return Err(format!("{} cannot be played online.", vm.sources().game().title));
        }
        let found = Ticket::find(&*storage, &room);
        let (expects_company, ticket) = (is_guest && found.is_none(), found.map_or_else(|| Ticket::new(room), Ok)?);
        let resumed = ticket.pledge.clone().zip(ticket.paired_with);
        Ok(Self {
            round: resumed.map(|(pledge, theirs)| Round::new(pledge, theirs, ticket.orders.clone())),
            storage,
            ticket,
            rules: Identity::of(vm.loaded()),
            tick_rate: vm.loaded().tick_rate(),
            wire: None,
            expects_company,
            contact: Contact::None,
            timing: Timing::default(),
            their_digest: None,
            has_told_digest: false,
            owed: 0.0,
            catching_up_to: 0,
            waited: 0.0,
            graces: 0,
            has_seen_other: false,
            failure: None,
            stalls: (0, None),
        })
    }

    /// Reaches the network. Only the player's own say may lead here.
    pub fn connect(&mut self) {
        match Link::open(&self.ticket) {
            Ok(link) => self.use_wire(Box::new(link)),
            Err(why) => self.fail(why),
        }
    }

    pub fn use_wire(&mut self, wire: Box<dyn Wire>) {
        self.ticket.store(&*self.storage);
        self.wire = Some(wire);
    }

    pub fn invitation(&self) -> &Invitation {
        &self.ticket.invitation
    }

    fn unfinished(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|round| round.ending.is_none())
    }

    pub fn stage(&self) -> Stage {
        match (&self.round, &self.contact) {
            _ if self.failure.is_some() => Stage::Failed,
            _ if self.wire.is_none() => Stage::Asking,
            (Some(Round { ending: Some(_), .. }), _) => Stage::Over,
            (Some(Round { player: Some(_), .. }), _) => Stage::Playing,
            (_, Contact::Greeted) => Stage::Lobby,
            (_, Contact::Alone | Contact::Ungreeted) => Stage::Waiting,
            _ => Stage::Connecting,
        }
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.round.as_ref()?.ending.as_ref()
    }

    /// What the player should be told.
    pub fn message(&self) -> Option<String> {
        self.failure.clone().or_else(|| match (self.ending(), &self.contact) {
            (Some(Ending::Conceded(why) | Ending::Void(why)), _) => Some(why.clone()),
            (_, Contact::Lost(_)) => Some("The relay cannot be reached. Trying again.".to_owned()),
            _ => self.seconds_left().map(|_| "Waiting for the other player.".to_owned()),
        })
    }

    pub fn is_together(&self) -> bool {
        self.contact == Contact::Greeted
    }

    /// Whether this player and the other have entered for the next run.
    pub fn readiness(&self) -> (bool, bool) {
        let is_starting = self.round.as_ref().is_some_and(|round| round.player.is_none() && round.ending.is_none());
        let is_ready = self.ticket.pledge.is_some() && self.ticket.paired_with.is_none();
        (is_starting || is_ready, is_starting || self.their_digest.is_some())
    }

    pub fn seconds_left(&self) -> Option<f64> {
        (self.waited > 1.0 && self.failure.is_none()).then_some((PATIENCE - self.waited).max(0.0))
    }

    /// The input delay and the round trip, in seconds.
    pub fn delays(&self) -> (f64, f64) {
        (self.timing.delay(self.tick_rate) as f64 / f64::from(self.tick_rate), self.timing.round_trip())
    }

    pub fn fraction(&self) -> f64 {
        self.owed
    }

    pub fn turn(&self) -> u64 {
        self.round.as_ref().map_or(0, |round| round.turn)
    }

    /// This player's seat, while there are turns to take and they have caught up.
    pub fn player(&self) -> Option<u8> {
        let is_live = |round: &&Round| round.is_running() && round.turn >= self.catching_up_to && self.has_seen_other;
        self.round.as_ref().filter(is_live)?.player
    }

    pub fn posted(&self) -> impl Iterator<Item = (&str, &Data)> {
        let running = self.round.iter().filter(|round| round.is_running());
        running.flat_map(Round::posted).map(|order| (&*order.name, &order.args))
    }

    pub fn take_refusals(&mut self) -> Vec<String> {
        self.round.as_mut().map(|round| std::mem::take(&mut round.refusals)).unwrap_or_default()
    }

    /// Enters for the next round. Returns the reason for a refusal.
    pub fn ready(&mut self, run: &Run, entry: Data) -> Result<Option<String>> {
        if self.ticket.pledge.is_some() || matches!(self.stage(), Stage::Asking | Stage::Failed) {
            return Ok(Some("You cannot enter now.".to_owned()));
        } else if let Some(why) = run.vm().kernel().check_entry(Snapshot::from_data(&entry))? {
            return Ok(Some(why));
        }
        let pledge = secret().map(|secret| serde_json::json!(Pledge { secret, entry }).to_string());
        match pledge {
            Ok(pledge) if pledge.len() > MOST_ENTRY_BYTES => return Ok(Some("An entry may hold 16 KiB.".to_owned())),
            Ok(pledge) => (self.ticket.pledge, self.has_told_digest) = (Some(pledge), false),
            Err(why) => return Ok(Some(why)),
        }
        self.ticket.store(&*self.storage);
        Ok(None)
    }

    /// Why a command would not be posted.
    pub fn refusal(&self, run: &Run, name: &str, args: &Data) -> Result<Option<String>> {
        let (Some(player), Some(round)) = (self.player(), &self.round) else {
            return Ok(Some("The online run is not under way.".to_owned()));
        };
        if round.posted().iter().filter(|order| order.turn == round.own_seal()).count() >= MOST_ORDERS_A_TURN {
            return Ok(Some("That is too many commands at once.".to_owned()));
        } else if serde_json::json!([name, args]).to_string().len() > MOST_ORDER_BYTES {
            return Ok(Some("Online, a command may hold 1 KiB.".to_owned()));
        }
        run.refusal(name, &signed(args, player))
    }

    /// Posts a command for the first turn that is not sealed. Returns the reason for a refusal.
    pub fn post(&mut self, run: &Run, name: &str, args: Data) -> Result<Option<String>> {
        let refusal = self.refusal(run, name, &args)?;
        if let (None, Some(round)) = (&refusal, &mut self.round) {
            let order = Order { turn: round.own_seal(), name: name.to_owned(), args };
            self.ticket.orders.push(order.clone());
            // It is stored before it is sent, so that the other player never has an order that this one has lost.
            self.ticket.store(&*self.storage);
            round.post(order);
        }
        Ok(refusal)
    }

    pub fn concede(&mut self, table: &dyn Table) -> Result<()> {
        let conceded = self.unfinished().map_or(Ok(()), |round| round.concede(table, true, "You have given up."));
        self.speak();
        conceded
    }

    /// Gives up any round, and any pledge. Dropping a meeting without this is a break, which the player may come back from.
    pub fn leave(mut self, table: &dyn Table) -> Result<()> {
        if self.wire.is_none() {
            return Ok(());
        }
        let conceded = self.concede(table);
        self.ticket.clear(&*self.storage);
        conceded
    }

    fn fail(&mut self, why: String) {
        self.unfinished().into_iter().for_each(|round| round.void(why.clone()));
        self.speak();
        self.ticket.clear(&*self.storage);
        (self.failure, self.wire, self.contact) = (Some(why), None, Contact::None);
    }

    fn say(&mut self, message: &Message) {
        if let (Some(wire), Ok(bytes)) = (&mut self.wire, serde_json::to_vec(message)) {
            wire.send(bytes);
        }
    }

    /// Sends what the other player has not been told.
    pub fn speak(&mut self) {
        if self.ticket.paired_with.is_some() && self.ending().is_some() {
            self.ticket.clear(&*self.storage);
        }
        if !self.is_together() {
            return;
        }
        self.ticket.refresh(&*self.storage);
        let mut messages = self.round.as_mut().map(Round::speak).unwrap_or_default();
        if let (Some(pledge), None) = (&self.ticket.pledge, self.ticket.paired_with)
            && !std::mem::replace(&mut self.has_told_digest, true)
        {
            messages.push(Message::Commit { own: digest(pledge), paired_with: None });
        }
        messages.extend(self.timing.take_ping().map(Message::Ping));
        messages.iter().for_each(|message| self.say(message));
    }

    fn greet(&mut self, rules: &Identity, seal: Option<(u64, u64)>) -> std::result::Result<(), String> {
        self.rules.difference(rules).map_or(Ok(()), Err)?;
        (self.contact, self.their_digest, self.has_told_digest) = (Contact::Greeted, None, false);
        self.has_seen_other = true;
        let delay = self.timing.delay(self.tick_rate);
        if let Some(round) = &mut self.round {
            round.start_over();
            // A player who has been restarted learns here how far they had sealed.
            if round.player.is_none() {
                round.seal(seal.filter(|(id, _)| *id == round.id).map_or(0, |(_, seal)| seal));
                self.catching_up_to = round.own_seal().saturating_sub(delay);
            }
        }
        if self.graces < GRACE.1 {
            (self.graces, self.waited) = (self.graces + 1, self.waited.min(PATIENCE - GRACE.0));
        }
        Ok(())
    }

    fn hear(&mut self, bytes: &[u8]) -> std::result::Result<(), String> {
        let malformed = || {
            "The other player's game sent something that makes no sense here. Both need the same version.".to_owned()
        };
        let own_digest = self.ticket.pledge.as_deref().map(digest);
        match serde_json::from_slice(bytes).map_err(|_| malformed())? {
            Message::Hello { rules, seal } => self.greet(&rules, seal)?,
            _ if !self.is_together() => {}
            Message::Ping(sent) => self.say(&Message::Pong(sent)),
            Message::Pong(sent) => self.timing.hear_pong(sent),
            Message::Commit { own, .. } if Some(own) == own_digest => return Err(malformed()),
            Message::Commit { own, paired_with } => {
                let is_known = self.round.as_ref().is_some_and(|round| round.their_digest == own);
                if !is_known && (paired_with.is_none() || paired_with == own_digest) {
                    self.their_digest = Some(own);
                    self.pair();
                }
            }
            message => self.round.as_mut().map_or(Ok(()), |round| round.hear(message)).map_err(|()| malformed())?,
        }
        Ok(())
    }

    /// Opens the next round, if both have pledged.
    fn pair(&mut self) {
        if let (Some(pledge), None, Some(theirs)) = (&self.ticket.pledge, self.ticket.paired_with, self.their_digest) {
            self.round = Some(Round::new(pledge.clone(), theirs, Vec::new()));
            (self.their_digest, self.owed, self.catching_up_to, self.graces, self.stalls) = Default::default();
            self.ticket.paired_with = Some(theirs);
            self.ticket.store(&*self.storage);
        }
    }

    fn take(&mut self, heard: Heard) -> std::result::Result<(), String> {
        let relay = &self.ticket.invitation.relay;
        match heard {
            Heard::Bytes(bytes) => return self.hear(&bytes),
            Heard::Refused(why) => return Err(why),
            Heard::Down(why) if self.contact == Contact::None && self.round.is_none() => {
                return Err(format!(
                    "The relay at {relay} cannot be reached: {why}. Check the address and your connection."
                ));
            }
            Heard::Down(why) => (self.contact, self.has_seen_other) = (Contact::Lost(why), false),
            Heard::Alone if self.expects_company => {
                return Err("Nobody is in that room. Check the code, and that your friend is still waiting.".to_owned());
            }
            Heard::Alone => self.contact = Contact::Alone,
            Heard::Together => {
                let seal = self.round.as_ref().map(|round| (round.id, round.their_seal()));
                self.say(&Message::Hello { rules: self.rules.clone(), seal });
                self.contact = Contact::Ungreeted;
            }
        }
        (self.expects_company, self.their_digest) = (false, None);
        Ok(())
    }

    /// Ends what has been waited for in vain.
    fn give_up(&mut self, table: &dyn Table) -> Result<()> {
        let (relay, has_seen_other) = (self.ticket.invitation.relay.clone(), self.has_seen_other);
        match (self.contact.clone(), self.unfinished()) {
            // The run was played out, and only the other's word for it is missing.
            (_, Some(round)) if round.player.is_some() && !round.is_running() => round.concede(table, false, "")?,
            (Contact::Lost(why), _) => self
                .fail(format!("The relay at {relay} has been out of reach for 30 seconds: {why}. No result counts.")),
            (_, Some(round)) if has_seen_other => {
                round.concede(table, false, "The other player has been away for 30 seconds.")?
            }
            (_, Some(round)) => {
                round.void("The other player is no longer there, so the run counts for neither.".to_owned())
            }
            (_, None) => self.fail("The other player's game has not answered for 30 seconds.".to_owned()),
        }
        self.waited = 0.0;
        Ok(())
    }

    /// Takes in what has come, and lets so many seconds pass. Returns whether anything had come.
    pub fn listen(&mut self, table: &dyn Table, seconds: f64) -> Result<bool> {
        self.timing.clock += seconds;
        let heard = Vec::from_iter(std::iter::from_fn(|| self.wire.as_mut()?.receive()).take(MOST_HEARD_AT_ONCE));
        let (has_heard, has_words) = (!heard.is_empty(), heard.iter().any(|heard| matches!(heard, Heard::Bytes(_))));
        heard.into_iter().try_for_each(|heard| self.take(heard)).unwrap_or_else(|why| self.fail(why));
        self.pair();
        let is_waiting = match (self.unfinished().is_some(), &self.contact) {
            (true, _) | (_, Contact::Lost(_) | Contact::Ungreeted) => true,
            (_, contact) => *contact == Contact::Greeted && !has_words && self.round.is_none(),
        };
        self.waited = if is_waiting && self.wire.is_some() { self.waited + seconds } else { 0.0 };
        self.guarded(table, |own| {
            if let Some(Err(why)) = own.unfinished().map(|round| round.begin(table)).transpose()? {
                own.fail(format!("The other player's entry is not legal: {why}"));
            }
            own.unfinished().map_or(Ok(()), |round| round.judge(table))?;
            if own.waited >= PATIENCE { own.give_up(table) } else { Ok(()) }
        })?;
        Ok(has_heard)
    }

    /// An error in the rules ends the round for both.
    fn guarded<R>(&mut self, table: &dyn Table, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        work(self).inspect_err(|_| {
            self.unfinished().into_iter().for_each(|round| round.cancel(table, "The rules have failed"))
        })
    }

    /// Takes the next turn if the other player has sealed it, whatever the clock says. Returns whether it did.
    pub fn take_turn(&mut self, table: &dyn Table) -> Result<bool> {
        let (delay, catching_up_to) = (self.timing.delay(self.tick_rate), self.catching_up_to);
        let is_taken = self.guarded(table, |own| {
            let Some(round) = own.unfinished().filter(|round| round.is_running()) else { return Ok(false) };
            round.seal(round.turn + delay);
            let is_taken = match round.turn < catching_up_to {
                true => table.run().vm().with_audience(Audience::Nobody, || round.take_turn(table))?,
                false => round.take_turn(table)?,
            };
            if round.turn <= catching_up_to {
                round.refusals.clear();
                table.run().note_replacement();
            }
            round.judge(table).map(|()| is_taken)
        })?;
        self.waited = if is_taken { 0.0 } else { self.waited };
        Ok(is_taken)
    }

    /// Takes the turns that so many seconds earn, for as long as `go_on`, which is asked after each, allows.
    pub fn keep_time(&mut self, table: &dyn Table, seconds: f64, go_on: impl Fn() -> bool) -> Result<()> {
        let rate = f64::from(self.tick_rate);
        self.owed = (self.owed + seconds * rate).min((MOST_OWED_SECONDS * rate).max(2.0));
        while self.round.as_ref().is_some_and(Round::is_running)
            && (self.owed + 1e-9 >= 1.0 || self.turn() < self.catching_up_to)
        {
            if !self.take_turn(table)? {
                // The time is not made up for, so the player who is ahead falls back until the waiting stops.
                let (is_new, turn) = (self.stalls.1 != Some(self.turn()), self.turn());
                (self.owed, self.stalls) = (1.0, (self.stalls.0 + u64::from(is_new), Some(turn)));
                break;
            }
            self.owed = (self.owed - 1.0).max(0.0);
            if !go_on() {
                break;
            }
        }
        Ok(())
    }
}
