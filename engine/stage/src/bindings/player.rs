//! `@engine/player`: sends the events that a window would, and runs the frames that take them in.

use std::rc::Rc;

use glam::{UVec2, Vec2};
use mlua::{Error, Lua, Result, Table, Variadic};
use trellis_content::{PSEUDO, pseudo};
use trellis_core::testing;

use super::context::Context;
use crate::{
    draw::{bitmap::MAX_SIDE, list::DrawList, reading, rect::Rect},
    input::{
        Event,
        buttons::{Device, PUNCTUATION},
    },
};

const FRAME: f64 = 1.0 / 60.0;
const DRAG_STEPS: u8 = 4;

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> Result<()> {
    context.define(lua, module, "frames", frames)?;
    context.define(lua, module, "wait", wait)?;
    context.define(lua, module, "press", |lua, context, keys| tap(lua, context, Device::Keyboard, keys))?;
    context.define(lua, module, "pad", |lua, context, buttons| tap(lua, context, Device::Pad, buttons))?;
    context.define(lua, module, "hold", hold)?;
    context.define(lua, module, "type", |lua, context, text| finish(lua, context, Event::Text(text)))?;
    context.define(lua, module, "point", |lua, context, at| send(lua, context, point(at)?))?;
    context.define(lua, module, "button", button)?;
    context.define(lua, module, "click", click)?;
    context.define(lua, module, "click_at", click_at)?;
    context.define(lua, module, "drag", drag)?;
    context.define(lua, module, "scroll", |lua, context, lines| finish(lua, context, Event::Wheel(lines)))?;
    context.define(lua, module, "focus", |lua, context, focused| send(lua, context, Event::Focus(focused)))?;
    context.define(lua, module, "resize", resize)?;
    context.define(lua, module, "find", find)?;
    context.define(lua, module, "sees", sees)?;
    context.define(lua, module, "texts", texts)?;
    context.define(lua, module, "text_faults", |lua, context, ()| look(lua, context, reading::text_faults))?;
    context
        .define(lua, module, "heard", |_, context, ()| Ok(context.stage.shared.jukebox.borrow_mut().take_heard()))?;
    context.define(lua, module, "pixel", pixel)?;
    context.define(lua, module, "shot", shot)
}

impl Context {
    /// Scripts name labels in English, which the pseudo-language has lengthened letter by letter.
    fn find(&self, list: &DrawList, label: &str) -> Option<Vec2> {
        let lengthened = (*self.loaded.language == *PSEUDO).then(|| pseudo(label));
        lengthened.and_then(|label| reading::find(list, &label)).or_else(|| reading::find(list, label))
    }
}

fn failed(message: String) -> Error {
    Error::runtime(format!("player: {message}"))
}

fn frame(lua: &Lua, context: &Context, dt: f64) -> Result<()> {
    context.stage.begin_frame(dt);
    testing::frame(lua, dt)
}

fn send(lua: &Lua, context: &Context, event: Event) -> Result<()> {
    context.stage.push(event);
    frame(lua, context, FRAME)
}

/// Sends an action's last event, and runs one more frame so that what it opened is on screen.
fn finish(lua: &Lua, context: &Context, event: Event) -> Result<()> {
    send(lua, context, event)?;
    frame(lua, context, FRAME)
}

/// Reads the last frame, after drawing a first one if there has been none.
fn look<T>(lua: &Lua, context: &Context, read: impl FnOnce(&DrawList) -> T) -> Result<T> {
    if !context.stage.shared.has_drawn.get() {
        frame(lua, context, FRAME)?;
    }
    Ok(read(&context.canvas().list))
}

fn point((x, y): (f32, f32)) -> Result<Event> {
    let at = Vec2::new(x, y);
    at.is_finite().then_some(Event::Point(at)).ok_or_else(|| failed(format!("cannot point at {x}, {y}")))
}

fn frames(lua: &Lua, context: &Context, (count, dt): (u32, Option<f64>)) -> Result<()> {
    let dt = seconds(dt.unwrap_or(FRAME))?;
    (0..count).try_for_each(|_| frame(lua, context, dt))
}

fn wait(lua: &Lua, context: &Context, time: f64) -> Result<()> {
    let count = (seconds(time)? * 10.0 - 1e-6).ceil();
    (0..count as u32).try_for_each(|_| frame(lua, context, time / count))
}

fn seconds(time: f64) -> Result<f64> {
    (time.is_finite() && time >= 0.0).then_some(time).ok_or_else(|| failed(format!("cannot let {time} seconds pass")))
}

fn tap(lua: &Lua, context: &Context, device: Device, names: Variadic<String>) -> Result<()> {
    for name in names {
        let button = device.button(&name).map_err(failed)?;
        context.stage.push(Event::Down(button));
        let punctuation = PUNCTUATION.iter().find(|(key, _)| *key == name).map(|(_, text)| *text);
        if let Some(text) = punctuation.or((name.len() == 1).then_some(&name)).filter(|_| device == Device::Keyboard) {
            context.stage.push(Event::Text(text.to_owned()));
        }
        frame(lua, context, FRAME)?;
        finish(lua, context, Event::Up(button))?;
    }
    Ok(())
}

fn hold(lua: &Lua, context: &Context, (key, is_down): (String, bool)) -> Result<()> {
    send(lua, context, Event::edge(Device::Keyboard.button(&key).map_err(failed)?, is_down))
}

fn button(lua: &Lua, context: &Context, (is_down, name): (bool, Option<String>)) -> Result<()> {
    let button = Device::Mouse.button(name.as_deref().unwrap_or("left")).map_err(failed)?;
    if is_down { send(lua, context, Event::Down(button)) } else { finish(lua, context, Event::Up(button)) }
}

fn click(lua: &Lua, context: &Context, (label, button): (String, Option<String>)) -> Result<()> {
    let found = look(lua, context, |list| {
        context.find(list, &label).ok_or_else(|| {
            let shown: Vec<&str> = reading::captions(list).iter().rev().take(60).map(|caption| caption.text).collect();
            failed(format!("nothing on screen says {label:?}. From the top, it says: {shown:?}"))
        })
    })??;
    click_at(lua, context, (found.x, found.y, button))
}

fn click_at(lua: &Lua, context: &Context, (x, y, name): (f32, f32, Option<String>)) -> Result<()> {
    send(lua, context, point((x, y))?)?;
    button(lua, context, (true, name.clone()))?;
    button(lua, context, (false, name))
}

fn drag(lua: &Lua, context: &Context, (from_x, from_y, to_x, to_y): (f32, f32, f32, f32)) -> Result<()> {
    send(lua, context, point((from_x, from_y))?)?;
    button(lua, context, (true, None))?;
    for step in 1..=DRAG_STEPS {
        let at = Vec2::new(from_x, from_y).lerp(Vec2::new(to_x, to_y), f32::from(step) / f32::from(DRAG_STEPS));
        send(lua, context, point(at.into())?)?;
    }
    button(lua, context, (false, None))
}

fn resize(lua: &Lua, context: &Context, size: (u32, u32)) -> Result<()> {
    context.stage.shared.pixels.set(UVec2::from(size).min(UVec2::splat(MAX_SIDE)));
    frame(lua, context, FRAME)
}

fn find(lua: &Lua, context: &Context, label: String) -> Result<(Option<f32>, Option<f32>)> {
    look(lua, context, |list| context.find(list, &label).map(Into::into).unzip())
}

fn sees(lua: &Lua, context: &Context, text: String) -> Result<bool> {
    look(lua, context, |list| context.find(list, &text).is_some())
}

fn texts(lua: &Lua, context: &Context, (): ()) -> Result<Vec<Table>> {
    let texts: Vec<(String, Rect)> = look(lua, context, |list| {
        let texts = reading::captions(list).into_iter().filter(|caption| !caption.is_label);
        texts.map(|caption| (caption.text.to_owned(), caption.area)).collect()
    })?;
    let to_table = |(text, Rect { x, y, width, height })| {
        let table = lua.create_table_from([("x", x), ("y", y), ("width", width), ("height", height)])?;
        table.raw_set("text", text).map(|()| table)
    };
    texts.into_iter().map(to_table).collect()
}

fn pixel(lua: &Lua, context: &Context, (x, y): (f32, f32)) -> Result<(u8, u8, u8)> {
    let size = look(lua, context, |list| list.size)?;
    let picture = context.stage.picture().map_err(failed)?;
    let at = (Vec2::new(x, y) * (picture.width as f32 / size.x)).as_uvec2();
    let [red, green, blue, _] = picture.at(at.x, at.y);
    Ok((red, green, blue))
}

fn shot(lua: &Lua, context: &Context, name: String) -> Result<()> {
    if name.is_empty() || name.starts_with('.') || !name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c)) {
        return Err(failed(format!("{name:?} cannot name a picture; use letters, digits, spaces, - and _")));
    }
    look(lua, context, |_| ())?;
    context.stage.time_shot(lua, &name)?;
    let Some(folder) = &context.stage.shared.pictures else { return Ok(()) };
    let path = folder.join(format!("{name}.png"));
    let bytes = context.stage.picture().map_err(failed)?.to_png().map_err(|error| failed(error.to_string()))?;
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, bytes));
    written.map_err(|error| failed(format!("cannot write {}: {error}", path.display())))
}
