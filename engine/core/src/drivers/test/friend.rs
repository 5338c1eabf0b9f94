//! The other player of a test that goes online: a bot in the same process, at the end of a pipe.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Error, Result, Table};

use crate::bindings::Game;
use crate::drivers::peer::Peer;
use crate::online::{Pipe, Stage};
use crate::platform::Memory;

#[derive(Default)]
pub(super) struct Friend {
    /// The end that the game under test has.
    pipe: RefCell<Option<Pipe>>,
    /// The bot outlives a restart of that game, as a friend would. Without an end of the pipe it is away.
    bot: RefCell<Option<(Rc<Peer>, Option<Pipe>)>>,
}

impl Friend {
    pub fn forget(&self) {
        self.pipe.take();
        self.bot.take();
    }

    /// `test.friend`: has a bot come, or come back; with nothing, has it drop.
    pub fn set(&self, game: &Game, who: Option<Table>) -> Result<()> {
        let Some(who) = who else {
            self.bot.borrow_mut().iter_mut().filter_map(|(_, end)| end.take()).for_each(|end| end.hang_up());
            return Ok(());
        };
        let room = game.with_meeting(|meeting| meeting.invitation().clone());
        let room =
            room.ok_or_else(|| Error::runtime("test.friend: the game is not in a room; host or join one first"))?;
        let known =
            self.bot.take().map(|(bot, _)| bot).filter(|bot| bot.meeting.borrow().invitation().code == room.code);
        let (name, options): (Option<String>, Option<_>) = (who.get("bot")?, who.get("options")?);
        let (loaded, storage) = (game.run().vm().loaded().clone(), Rc::<Memory>::default());
        let bot =
            known.map_or_else(|| Peer::new(loaded, storage, room, name.as_deref(), options.unwrap_or_default()), Ok);
        self.bot.replace(Some((bot.map_err(Error::external)?, Some(Pipe::new()))));
        self.pipe.borrow().iter().for_each(|pipe| self.connect_bot(pipe));
        Ok(())
    }

    fn connect_bot(&self, pipe: &Pipe) {
        if let Some((bot, Some(end))) = &mut *self.bot.borrow_mut() {
            *end = pipe.join();
            bot.meeting.borrow_mut().use_wire(Box::new(end.clone()));
        }
    }

    /// Agrees to any question about connecting, and gives the bot its share of a frame.
    pub fn frame(&self, game: &Game, dt: f64) -> Result<()> {
        game.with_meeting(|meeting| {
            if meeting.stage() == Stage::Asking {
                let pipe = Pipe::new();
                self.connect_bot(&pipe);
                meeting.use_wire(Box::new(pipe.clone()));
                self.pipe.replace(Some(pipe));
            }
        });
        match &*self.bot.borrow() {
            Some((bot, Some(_))) => bot.enter(1).and_then(|()| bot.pass(dt, true)).map(drop),
            _ => Ok(()),
        }
    }
}
