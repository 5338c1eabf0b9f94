//! `@engine/input`.

use std::rc::Rc;

use mlua::{Lua, Table};

use super::{
    context::Context,
    raw::{Arguments, Body, Reply, Result},
};
use crate::input::{Action, Input};

pub const FUNCTIONS: &[(&str, Body)] = &[
    ("pressed", |context, arguments| ask(context, arguments, Input::pressed)),
    ("held", |context, arguments| ask(context, arguments, Input::held)),
    ("released", |context, arguments| ask(context, arguments, Input::released)),
    ("pointer", |context, _| Ok(Reply::Pair(context.input().pointer.x, context.input().pointer.y))),
    ("pointing", |context, _| Ok(Reply::Flag(context.input().is_pointing()))),
    ("focused", |context, _| Ok(Reply::Flag(context.input().is_focused()))),
];

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    context.define(lua, module, "wheel", |_, context, ()| Ok(context.input().wheel))?;
    context.define(lua, module, "typed", |lua, context, ()| lua.create_string(&context.input().typed))?;
    context.define(lua, module, "device", |_, context, ()| Ok(context.input().device.name()))
}

fn ask(context: &Context, arguments: Arguments, question: fn(&Input, Action) -> bool) -> Result<Reply> {
    let action = context.action(arguments.get(1, "action").bytes()?)?;
    Ok(Reply::Flag(question(&context.input(), action)))
}
