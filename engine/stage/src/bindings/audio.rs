//! `@engine/audio`.

use std::rc::Rc;

use mlua::{Error, Lua, Result, Table};

use super::{context::Context, options::fraction};
use crate::{
    sound::{Bus, Playing},
    unknown,
};

const BUSES: [(&str, Bus); 3] = [("master", Bus::Master), ("music", Bus::Music), ("effects", Bus::Effects)];

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> Result<()> {
    context.define(lua, module, "play", play)?;
    context.define(lua, module, "music", music)?;
    context.define(lua, module, "volume", volume)
}

fn play(_: &Lua, context: &Context, (name, options): (String, Option<Table>)) -> Result<()> {
    let failed = |message| Error::runtime(format!("audio.play: {message}"));
    let mut playing = Playing::default();
    for option in options.iter().flat_map(Table::pairs::<String, f32>) {
        let (key, value) = option.map_err(|_| failed("each option must be a named number".to_owned()))?;
        match key.as_str() {
            "volume" => playing.volume = 2.0 * fraction(value / 2.0),
            "pitch" => playing.pitch = (16.0 * fraction(value / 16.0)).max(1.0 / 16.0),
            "pan" => playing.pan = 2.0 * fraction(value / 2.0 + 0.5) - 1.0,
            _ => return Err(failed(unknown("option", &key, ["volume", "pitch", "pan"]))),
        }
    }
    if let Some(clip) = context.clip(&name, false).map_err(failed)? {
        context.stage.shared.jukebox.borrow_mut().play(&name, clip, playing);
    }
    Ok(())
}

fn music(_: &Lua, context: &Context, (name, options): (Option<String>, Option<Table>)) -> Result<()> {
    let mut resumes = false;
    for option in options.iter().flat_map(Table::pairs::<String, bool>) {
        match option? {
            (key, value) if key == "resume" => resumes = value,
            (key, _) => return Err(Error::runtime(format!("audio.music: {}", unknown("option", &key, ["resume"])))),
        }
    }
    let clip = name.as_deref().map(|name| context.clip(name, true)).transpose();
    let clip = clip.map_err(|message| Error::runtime(format!("audio.music: {message}")))?.flatten();
    context.stage.shared.jukebox.borrow_mut().music(name.zip(clip), resumes);
    Ok(())
}

fn volume(_: &Lua, context: &Context, (name, volume): (String, f32)) -> Result<()> {
    let Some((_, bus)) = BUSES.into_iter().find(|(known, _)| *known == name) else {
        return Err(Error::runtime(format!("audio.volume: {}", unknown("bus", &name, BUSES.map(|(name, _)| name)))));
    };
    context.stage.shared.jukebox.borrow_mut().volume(bus, fraction(volume));
    Ok(())
}
