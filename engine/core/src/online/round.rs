//! One shared run, in lockstep.
//!
//! A turn is both players' orders for it, and then a tick if the game is ticking. A player takes a turn only once both
//! have sealed it, so both take the very same steps.

use std::collections::BTreeMap;

use mlua::Result;

use super::identity::tame;
use super::message::{Digest, Message, Order, Pledge, Verdict, digest};
use crate::run::{Run, StepResult, Stepped};
use crate::state::{Data, Snapshot};
use crate::vm::Award;

const HASH_EVERY: u64 = 60;
/// With the limit on one order's size, this keeps a message within a frame.
const ORDERS_A_MESSAGE: usize = 32;
const MOST_ORDERS: usize = 100_000;
pub(super) const MOST_ORDERS_A_TURN: usize = 32;

/// Where a round is played: a game's screens, or a bot's bare run.
pub(crate) trait Table {
    fn run(&self) -> &Run;

    /// Starts the run, and returns its first awards.
    fn start(&self, seed: u64, setup: Snapshot) -> Result<Vec<Award>> {
        self.run().start(seed, setup)
    }

    /// Deals with a step that has failed.
    fn settle(&self, stepped: StepResult) -> Result<Stepped> {
        stepped.map_err(|failure| failure.error)
    }

    /// Pays this player's awards, once the result stands.
    fn pay(&self, _awards: &[Award]) -> Result<()> {
        Ok(())
    }

    /// Keeps the replay of a round whose worlds differed, and returns where it is.
    fn keep_evidence(&self) -> Option<String>;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Finished,
    /// A player gave up or stayed away. The text says which.
    Conceded(String),
    /// It counts for neither, for this reason.
    Void(String),
}

/// What is known of one player's part.
#[derive(Default)]
struct Side {
    orders: Vec<Order>,
    /// How many of them have landed.
    landed: usize,
    seal: u64,
    hashes: BTreeMap<u64, u64>,
    verdict: Option<Verdict>,
}

/// How much has been said since the last break.
#[derive(Default)]
struct Told {
    pledge: bool,
    orders: usize,
    seal: u64,
    verdict: Option<Verdict>,
}

pub(super) struct Round {
    pub id: u64,
    pledge: String,
    pub their_digest: Digest,
    their_pledge: Option<String>,
    /// This player's seat, once the run has started.
    pub player: Option<u8>,
    pub turn: u64,
    own: Side,
    theirs: Side,
    told: Told,
    awards: Vec<Award>,
    pub refusals: Vec<String>,
    pub ending: Option<Ending>,
}

fn first_word(digest: &Digest) -> u64 {
    u64::from_le_bytes(digest.as_chunks().0[0])
}

/// A command's arguments with its sender's seat, whatever the sender claimed.
pub(super) fn signed(args: &Data, player: u8) -> Snapshot {
    let mut fields: Vec<_> = args.entries().into_iter().map(|(key, value)| (key, value.clone())).collect();
    fields.retain(|(key, _)| key.as_str() != Some("player"));
    fields.push(("player".into(), Data::Number(player.into())));
    Snapshot::from_data(&Data::Map(fields))
}

impl Round {
    /// `orders` are those that this player had posted, if the round is being taken up again.
    pub fn new(pledge: String, their_digest: Digest, orders: Vec<Order>) -> Self {
        let own = Side { seal: orders.last().map_or(0, |last| last.turn), orders, ..Side::default() };
        let (their_pledge, player, turn, theirs, told, awards, refusals, ending) = Default::default();
        let id = first_word(&digest(&pledge)) ^ first_word(&their_digest);
        Self { id, pledge, their_digest, their_pledge, player, turn, own, theirs, told, awards, refusals, ending }
    }

    pub fn their_seal(&self) -> u64 {
        self.theirs.seal
    }

    pub fn own_seal(&self) -> u64 {
        self.own.seal
    }

    /// Promises to post nothing more for any turn before this one.
    pub fn seal(&mut self, turn: u64) {
        self.own.seal = self.own.seal.max(turn);
    }

    pub fn posted(&self) -> &[Order] {
        &self.own.orders[self.own.landed..]
    }

    /// Whether this player still has turns to take.
    pub fn is_running(&self) -> bool {
        self.player.is_some() && self.own.verdict.is_none()
    }

    pub fn post(&mut self, order: Order) {
        self.own.orders.push(order);
    }

    /// Has everything said again.
    pub fn start_over(&mut self) {
        self.told = Told::default();
    }

    /// Takes in a message. Fails if no honest player could have sent it.
    pub fn hear(&mut self, message: Message) -> std::result::Result<(), ()> {
        let theirs = &mut self.theirs;
        match message {
            Message::Reveal(pledge) if digest(&pledge) == self.their_digest => self.their_pledge = Some(pledge),
            Message::End { round, verdict } if round == self.id => theirs.verdict = Some(verdict),
            // One that leaves a gap was sent before a break was noticed, and will come again.
            Message::Turns { round, first, orders, seal, hash } if round == self.id && first <= theirs.orders.len() => {
                for order in orders.into_iter().skip(theirs.orders.len() - first) {
                    let is_crowded = theirs
                        .orders
                        .iter()
                        .rev()
                        .nth(MOST_ORDERS_A_TURN - 1)
                        .is_some_and(|old| old.turn == order.turn);
                    if order.turn < theirs.seal || is_crowded || theirs.orders.len() >= MOST_ORDERS {
                        return Err(());
                    }
                    theirs.seal = order.turn;
                    theirs.orders.push(order);
                }
                theirs.seal = theirs.seal.max(seal);
                theirs
                    .hashes
                    .extend(hash.filter(|(turn, _)| *turn <= self.own.seal && turn.is_multiple_of(HASH_EVERY)));
            }
            _ => {}
        }
        Ok(())
    }

    /// The next thing that the other player has not been told.
    pub fn speak(&mut self) -> Vec<Message> {
        let (own, told, mut messages) = (&self.own, &mut self.told, Vec::new());
        if !std::mem::replace(&mut told.pledge, true) {
            messages.push(Message::Commit { own: digest(&self.pledge), paired_with: Some(self.their_digest) });
            messages.push(Message::Reveal(self.pledge.clone()));
        }
        while told.orders < own.orders.len() || told.seal < own.seal {
            let orders = Vec::from_iter(own.orders[told.orders..].iter().take(ORDERS_A_MESSAGE).cloned());
            let first = told.orders;
            told.orders += orders.len();
            told.seal = own.orders.get(told.orders).map_or(own.seal, |next| next.turn);
            let hash = own.hashes.last_key_value().map(|(turn, hash)| (*turn, *hash));
            messages.push(Message::Turns { round: self.id, first, orders, seal: told.seal, hash });
        }
        if std::mem::replace(&mut told.verdict, own.verdict) != own.verdict {
            messages.extend(own.verdict.map(|verdict| Message::End { round: self.id, verdict }));
        }
        messages
    }

    /// Starts the run once both pledges are known. The inner error is why the other player's is not legal.
    pub fn begin(&mut self, table: &dyn Table) -> Result<std::result::Result<(), String>> {
        let Some(their_pledge) = self.their_pledge.as_ref().filter(|_| self.player.is_none() && self.ending.is_none())
        else {
            return Ok(Ok(()));
        };
        let vm = table.run().vm();
        let entry = |pledge: &str| Some(Snapshot::from_data(&serde_json::from_str::<Pledge>(pledge).ok()?.entry));
        let (Some(own), Some(theirs)) = (entry(&self.pledge), entry(their_pledge)) else {
            return Ok(Err("it cannot be read".to_owned()));
        };
        if let Some(why) =
            vm.kernel().check_entry(theirs.clone()).unwrap_or_else(|error| Some(vm.fault(&error).message))
        {
            return Ok(Err(tame(&why)));
        }
        let is_first = digest(&self.pledge) < self.their_digest;
        let (player, first, second) = if is_first { (1, own, theirs) } else { (2, theirs, own) };
        let both = if is_first { [&*self.pledge, their_pledge] } else { [their_pledge, &*self.pledge] };
        let seed = first_word(&digest(&both.concat())) % 1_000_000_000;
        self.awards = table.start(seed, vm.kernel().online_setup(seed as f64, first, second)?)?;
        table.run().share(self.id, player)?;
        self.player = Some(player);
        Ok(Ok(()))
    }

    /// Returns the reason if it was refused.
    fn land(&mut self, table: &dyn Table, name: &str, args: &Data, player: u8) -> Result<Option<String>> {
        Ok(match table.settle(table.run().send(name, &signed(args, player)))? {
            Stepped::Taken(awards) => {
                self.awards.extend(awards);
                None
            }
            Stepped::Refused(reason) => Some(reason),
        })
    }

    /// Takes the next turn if both have sealed it, and returns whether it did.
    pub fn take_turn(&mut self, table: &dyn Table) -> Result<bool> {
        if !self.is_running() || self.turn >= self.own.seal.min(self.theirs.seal) {
            return Ok(false);
        }
        let run = table.run();
        // Who goes first changes with each turn, so that neither seat wins every tie.
        for player in if self.turn.is_multiple_of(2) { [1, 2] } else { [2, 1] } {
            let is_own = self.player == Some(player);
            let side = if is_own { &mut self.own } else { &mut self.theirs };
            let due =
                Vec::from_iter(side.orders[side.landed..].iter().take_while(|order| order.turn == self.turn).cloned());
            side.landed += due.len();
            for Order { name, args, .. } in due {
                // Arguments that the rules cannot even look at are refused alike on both machines.
                let refusal = match run.refusal(&name, &signed(&args, player)) {
                    Ok(_) => self.land(table, &name, &args, player)?,
                    Err(error) => Some(run.vm().fault(&error).message),
                };
                self.refusals.extend(refusal.filter(|_| is_own));
            }
        }
        if let Stepped::Taken(awards) = table.settle(run.tick())? {
            self.awards.extend(awards);
        }
        self.turn += 1;
        if run.outcome()?.is_some() {
            self.own.verdict = Some(Verdict::Finished { turn: self.turn, hash: run.vm().capture()?.hash() });
        } else if self.turn.is_multiple_of(HASH_EVERY) {
            self.own.hashes.insert(self.turn, run.vm().capture()?.hash());
        }
        Ok(true)
    }

    /// Ends the round if what both have said decides it.
    pub fn judge(&mut self, table: &dyn Table) -> Result<()> {
        let (own, theirs) = (&self.own, &self.theirs);
        let common = theirs.hashes.range(..=self.turn).next_back();
        let is_apart = common.is_some_and(|(turn, hash)| own.hashes.get(turn).is_some_and(|own| own != hash));
        match (own.verdict, theirs.verdict) {
            _ if self.ending.is_some() => {}
            _ if is_apart => self.disagree(table),
            (Some(own), Some(theirs)) if own == theirs => self.finish(table, Ending::Finished)?,
            (Some(_), Some(Verdict::Finished { .. })) => self.disagree(table),
            (None, Some(Verdict::Finished { turn, .. })) if turn <= self.turn => self.disagree(table),
            (_, Some(Verdict::Void)) => self.cancel(table, "The other player's game could not go on with this one"),
            // The turns that are sealed come first, as the run may end in them.
            (None, Some(_)) if self.player.is_none() || self.turn < theirs.seal.min(own.seal) => {}
            (_, Some(Verdict::IConcede)) => self.concede(table, false, "The other player has given up.")?,
            (_, Some(Verdict::YouWereAway)) => self.concede(table, true, "You were away for too long.")?,
            _ => {}
        }
        Ok(())
    }

    fn disagree(&mut self, table: &dyn Table) {
        self.cancel(table, &format!("The two games no longer agree, as found at turn {}", self.turn));
    }

    /// Ends it as a fault of the game's, whose replay is worth having.
    pub fn cancel(&mut self, table: &dyn Table, why: &str) {
        let kept = self.player.and_then(|_| table.keep_evidence()).map(|path| format!(" Its replay is in {path}."));
        self.void(format!("{why}, so it counts for neither player.{}", kept.unwrap_or_default()));
    }

    pub fn void(&mut self, why: String) {
        if self.ending.is_none() {
            (self.own.verdict, self.ending) = (Some(Verdict::Void), Some(Ending::Void(why)));
        }
    }

    /// Has this player or the other give up. A run that has already been played out keeps its result.
    pub fn concede(&mut self, table: &dyn Table, is_own: bool, why: &str) -> Result<()> {
        match (self.player, self.own.verdict) {
            _ if self.ending.is_some() => Ok(()),
            (Some(_), Some(_)) => self.finish(table, Ending::Finished),
            (Some(player), None) => {
                self.own.verdict = Some(if is_own { Verdict::IConcede } else { Verdict::YouWereAway });
                let command = table.run().vm().kernel().concession()?;
                self.land(table, &command, &Data::Nil, if is_own { player } else { 3 - player })?;
                self.finish(table, Ending::Conceded(why.to_owned()))
            }
            (None, _) => {
                self.void("The run was called off before it began.".to_owned());
                Ok(())
            }
        }
    }

    fn finish(&mut self, table: &dyn Table, ending: Ending) -> Result<()> {
        self.ending = Some(ending);
        let own = self.player.map(f64::from);
        self.awards
            .retain(|award| award.args.to_data().get("player").as_f64().is_none_or(|player| Some(player) == own));
        table.pay(&std::mem::take(&mut self.awards))
    }
}
