//! `@engine/input`.

use std::rc::Rc;

use glam::Vec2;
use mlua::{Error, Lua, Table};

use super::{
    context::Context,
    raw::{Arguments, Body, Reply, Result},
};
use crate::{
    input::{Action, Event, Input, buttons::Device},
    unknown,
};

const MOST_COPIED_BYTES: usize = 65_536;

pub const FUNCTIONS: &[(&str, Body)] = &[
    ("pressed", |context, arguments| ask(context, arguments, Input::pressed)),
    ("held", |context, arguments| ask(context, arguments, Input::held)),
    ("released", |context, arguments| ask(context, arguments, Input::released)),
    ("amount", |context, arguments| Ok(Reply::Number(amount(context, arguments, 1)?.into()))),
    ("axis", |context, arguments| Ok(Reply::Number(axis(context, arguments, 1)?.into()))),
    ("vector", vector),
    ("pointer", |context, _| Ok(Reply::Pair(context.input().pointer.x, context.input().pointer.y))),
    ("pointing", |context, _| Ok(Reply::Flag(context.input().is_pointing()))),
    ("touching", |context, _| Ok(Reply::Flag(context.input().is_touching))),
    ("long_press", |context, _| Ok(Reply::Flag(context.input().fingers.is_long_press()))),
    ("focused", |context, _| Ok(Reply::Flag(context.input().is_focused()))),
    ("bind", bind),
];

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    context.define(lua, module, "wheel", |_, context, ()| Ok(context.input().changes.wheel))?;
    context.define(lua, module, "typed", |lua, context, ()| {
        context.stage.shared.wants_text.set(true);
        lua.create_string(&context.input().changes.typed)
    })?;
    context.define(lua, module, "composing", |lua, context, ()| lua.create_string(&context.input().composing))?;
    context.define(lua, module, "device", |_, context, ()| {
        Ok(context.input().device.unwrap_or(Device::Keyboard).name())
    })?;
    context.define(lua, module, "pinch", |_, context, ()| {
        let (factor, shift) = context.input().changes.pinch.unwrap_or((1.0, Vec2::ZERO));
        Ok((factor, shift.x, shift.y))
    })?;
    context.define(lua, module, "fingers", |lua, context, ()| {
        let place = |(_, at): &(u64, Vec2)| lua.create_table_from([("x", at.x), ("y", at.y)]);
        context.input().fingers.down.iter().map(place).collect::<mlua::Result<Vec<_>>>()
    })?;
    context.define(lua, module, "pads", |lua, context, ()| {
        lua.create_table_from((1..).zip(context.input().pads.clone()))
    })?;
    context.define(lua, module, "any_pressed", |_, context, ()| {
        let button = context.input().changes.pressed.iter().next();
        Ok(button.map(|button| (button.device().name(), button.name())).unzip())
    })?;
    context.define(lua, module, "hold_pad", |_, context, (name, is_down): (String, bool)| {
        let button = Device::Pad(0).button(&name).map_err(|why| Error::runtime(format!("input.hold_pad: {why}")))?;
        context.stage.shared.input.borrow_mut().queue(Event::edge(button, is_down));
        Ok(())
    })?;
    context.define(lua, module, "copy", copy)
}

fn ask(context: &Context, arguments: Arguments, question: fn(&Input, Action) -> bool) -> Result<Reply> {
    let action = context.action(arguments.get(1, "action").bytes()?)?;
    Ok(Reply::Flag(question(&context.input(), action)))
}

fn amount(context: &Context, arguments: Arguments, position: i32) -> Result<f32> {
    Ok(context.input().amount(context.action(arguments.get(position, "action").bytes()?)?))
}

fn axis(context: &Context, arguments: Arguments, first: i32) -> Result<f32> {
    Ok(amount(context, arguments, first + 1)? - amount(context, arguments, first)?)
}

fn vector(context: &Context, arguments: Arguments) -> Result<Reply> {
    let lean = Vec2::new(axis(context, arguments, 1)?, axis(context, arguments, 3)?).clamp_length_max(1.0);
    Ok(Reply::Pair(lean.x, lean.y))
}

fn bind(context: &Context, arguments: Arguments) -> Result<Reply> {
    const FIELDS: [&str; 3] = ["keys", "pad", "mouse"];
    let name = arguments.get(1, "action").text()?;
    let mut action = context.written_action(&name)?;
    if let Some(binding) = arguments.get(2, "binding").optional() {
        binding.fields(|_, list| {
            let mut names = Vec::new();
            FIELDS.iter().find(|field| **field == list.name()).ok_or_else(|| unknown("field", &list.name(), FIELDS))?;
            list.items("a button", |button| button.text().map(|name| names.push(name.into_owned())))?;
            action.rebind(&list.name(), &names)
        })?;
    }
    context.actions.borrow_mut().insert(name.as_bytes().into(), action);
    Ok(Reply::Nothing)
}

/// The clipboard is the player's, so a script gets it only for a frame in which they have pressed or let go of something.
fn copy(_: &Lua, context: &Context, text: String) -> mlua::Result<()> {
    if text.len() > MOST_COPIED_BYTES || !context.input().has_edge() {
        let rule = format!("call it when the player presses something, with at most {MOST_COPIED_BYTES} bytes");
        return Err(Error::runtime(format!("input.copy: {rule}")));
    }
    context.stage.shared.copied.replace(Some(text));
    Ok(())
}
