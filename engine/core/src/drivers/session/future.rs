//! The future that an edit made in the past has set aside, and playing its commands again under the new rules.

use super::sitting::Session;
use crate::vm::Fault;

impl Session {
    /// The ticks and the commands that were set aside, if any were.
    pub fn future(&self) -> Option<(u64, usize)> {
        let future = self.game().run().timeline(|timeline| timeline.future.clone()).ok()??;
        Some((future.end.ticks - future.from.ticks, future.commands.len()))
    }

    /// Lets go of them.
    pub fn forget_future(&mut self) {
        self.game().run().take_future();
    }

    /// Goes back to the edit, and takes them as new steps. Returns a line for each command that is now refused.
    pub fn replay_future(&mut self) -> Result<Vec<String>, Fault> {
        let Some(future) = self.game().run().take_future() else { return Ok(Vec::new()) };
        self.seek(future.from.position())?;
        self.scene_mut().return_to_latest();
        let (game, mut refused) = (self.game(), Vec::new());
        let tick_until = |tick| {
            while game.run().timeline(|timeline| timeline.now.ticks)? < tick && game.driver().tick(game)? {}
            Ok::<_, mlua::Error>(())
        };
        let replayed = future.commands.iter().try_for_each(|command| {
            tick_until(command.tick)?;
            let refusal = game.driver().send(game, &command.name, &command.args)?;
            refused.extend(refusal.map(|why| format!("Tick {}, {}: {why}", command.tick, command.name)));
            Ok(())
        });
        let replayed = replayed.and_then(|()| tick_until(future.end.ticks)).map_err(|error| self.vm().fault(&error));
        self.scene_mut().note(replayed.clone());
        replayed.map(|()| refused)
    }
}
