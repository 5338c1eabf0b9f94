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
        Event, Phase,
        buttons::{Button, Device, MAX_PADS, PUNCTUATION},
    },
};

const FRAME: f64 = 1.0 / 60.0;
const DRAG_STEPS: u8 = 4;

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> Result<()> {
    context.define(lua, module, "frames", frames)?;
    context.define(lua, module, "wait", wait)?;
    context.define(lua, module, "press", |lua, context, keys| tap(lua, context, Device::Keyboard, keys))?;
    context.define(lua, module, "pad", |lua, context, buttons| tap(lua, context, context.pad(), buttons))?;
    context.define(lua, module, "use_pad", use_pad)?;
    context.define(lua, module, "hold_pad", hold_pad)?;
    context.define(lua, module, "stick", stick)?;
    context.define(lua, module, "finger", finger)?;
    context.define(lua, module, "tap", tap_label)?;
    context.define(lua, module, "tap_at", tap_at)?;
    context.define(lua, module, "long_press", long_press)?;
    context.define(lua, module, "swipe", swipe)?;
    context.define(lua, module, "pinch", pinch)?;
    context.define(lua, module, "copied", |_, context, ()| Ok(context.stage.shared.copied.take()))?;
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
    fn pad(&self) -> Device {
        Device::Pad(self.stage.shared.test_pad.get())
    }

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

fn place((x, y): (f32, f32)) -> Result<Vec2> {
    Some(Vec2::new(x, y)).filter(|at| at.is_finite()).ok_or_else(|| failed(format!("cannot point at {x}, {y}")))
}

fn point(at: (f32, f32)) -> Result<Event> {
    place(at).map(Event::Point)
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
        context.stage.push(push_fully(button, true));
        let punctuation = PUNCTUATION.iter().find(|(key, _)| *key == name).map(|(_, text)| *text);
        if let Some(text) = punctuation.or((name.len() == 1).then_some(&name)).filter(|_| device == Device::Keyboard) {
            context.stage.push(Event::Text(text.to_owned()));
        }
        frame(lua, context, FRAME)?;
        finish(lua, context, push_fully(button, false))?;
    }
    Ok(())
}

fn push_fully(button: Button, is_down: bool) -> Event {
    if button.is_analogue() {
        Event::Amount(button, f32::from(u8::from(is_down)))
    } else {
        Event::edge(button, is_down)
    }
}

fn use_pad(lua: &Lua, context: &Context, number: usize) -> Result<()> {
    if !(1..=MAX_PADS).contains(&number) {
        return Err(failed(format!("pads count from 1 to {MAX_PADS}, so there is no pad {number}")));
    }
    context.stage.shared.test_pad.set(number - 1);
    let is_new = context.input().pads[number - 1].is_none();
    if is_new { send(lua, context, Event::Plug(number - 1, Some("Test pad".into()))) } else { Ok(()) }
}

fn hold_pad(lua: &Lua, context: &Context, (name, amount): (String, f32)) -> Result<()> {
    let (button, amount) = (context.pad().button(&name).map_err(failed)?, super::options::fraction(amount));
    send(
        lua,
        context,
        if button.is_analogue() { Event::Amount(button, amount) } else { Event::edge(button, amount > 0.5) },
    )
}

fn stick(lua: &Lua, context: &Context, (name, x, y): (String, f32, f32)) -> Result<()> {
    let events = Event::stick(context.stage.shared.test_pad.get(), &name, place((x, y))?);
    let events = events.map_err(|_| failed(format!("the sticks are \"ls\" and \"rs\", and not {name:?}")))?;
    events.into_iter().for_each(|event| context.stage.push(event));
    frame(lua, context, FRAME)
}

/// Puts a finger down or moves it, or with no place lifts it. Then runs the frames in which all that follows is seen.
fn finger(lua: &Lua, context: &Context, (id, x, y): (u64, Option<f32>, Option<f32>)) -> Result<()> {
    let was = context.input().fingers.down.iter().find(|(own, _)| *own == id).map(|(_, at)| *at);
    let (phase, at) = match (was, x.zip(y).map(place).transpose()?) {
        (None, Some(at)) => (Phase::Landed, at),
        (Some(_), Some(at)) => (Phase::Moved, at),
        (Some(at), None) => (Phase::Lifted, at),
        (None, None) => return Err(failed(format!("finger {id} is not down"))),
    };
    send(lua, context, Event::Finger(id, phase, at))?;
    frames(lua, context, (if phase == Phase::Lifted { 3 } else { 0 }, None))
}

fn tap_label(lua: &Lua, context: &Context, label: String) -> Result<()> {
    tap_at(lua, context, locate(lua, context, &label)?.into())
}

fn tap_at(lua: &Lua, context: &Context, (x, y): (f32, f32)) -> Result<()> {
    finger(lua, context, (1, Some(x), Some(y))).and_then(|()| finger(lua, context, (1, None, None)))
}

/// The finger stays down, so that what it has brought up can be read.
fn long_press(lua: &Lua, context: &Context, (x, y): (f32, f32)) -> Result<()> {
    finger(lua, context, (1, Some(x), Some(y))).and_then(|()| wait(lua, context, 1.0))
}

/// Moves each finger from its first place to its second, and lifts them.
fn slide(lua: &Lua, context: &Context, paths: &[(Vec2, Vec2)]) -> Result<()> {
    for step in 0..=DRAG_STEPS {
        for (id, (from, to)) in (1..).zip(paths) {
            let at = from.lerp(*to, f32::from(step) / f32::from(DRAG_STEPS));
            finger(lua, context, (id, Some(at.x), Some(at.y)))?;
        }
    }
    (1..=paths.len() as u64).try_for_each(|id| finger(lua, context, (id, None, None)))
}

fn swipe(lua: &Lua, context: &Context, (from_x, from_y, to_x, to_y): (f32, f32, f32, f32)) -> Result<()> {
    slide(lua, context, &[(Vec2::new(from_x, from_y), Vec2::new(to_x, to_y))])
}

fn pinch(lua: &Lua, context: &Context, (x, y, factor): (f32, f32, f32)) -> Result<()> {
    let middle = Vec2::new(x, y);
    slide(lua, context, &[Vec2::X * 40.0, Vec2::NEG_X * 40.0].map(|reach| (middle + reach, middle + reach * factor)))
}

fn hold(lua: &Lua, context: &Context, (key, is_down): (String, bool)) -> Result<()> {
    send(lua, context, Event::edge(Device::Keyboard.button(&key).map_err(failed)?, is_down))
}

fn button(lua: &Lua, context: &Context, (is_down, name): (bool, Option<String>)) -> Result<()> {
    let button = Device::Mouse.button(name.as_deref().unwrap_or("left")).map_err(failed)?;
    if is_down { send(lua, context, Event::Down(button)) } else { finish(lua, context, Event::Up(button)) }
}

fn locate(lua: &Lua, context: &Context, label: &str) -> Result<Vec2> {
    look(lua, context, |list| {
        context.find(list, label).ok_or_else(|| {
            let shown: Vec<&str> = reading::captions(list).iter().rev().take(60).map(|caption| caption.text).collect();
            failed(format!("nothing on screen says {label:?}. From the top, it says: {shown:?}"))
        })
    })?
}

fn click(lua: &Lua, context: &Context, (label, button): (String, Option<String>)) -> Result<()> {
    let found = locate(lua, context, &label)?;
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
    let texts: Vec<(String, Rect, f32)> = look(lua, context, |list| {
        let texts = reading::captions(list).into_iter().filter(|caption| !caption.is_label);
        texts.map(|caption| (caption.text.to_owned(), caption.area, caption.size)).collect()
    })?;
    let to_table = |(text, Rect { x, y, width, height }, size)| {
        let table =
            lua.create_table_from([("x", x), ("y", y), ("width", width), ("height", height), ("size", size)])?;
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
