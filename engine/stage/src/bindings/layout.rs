//! `@engine/layout`: flexbox, by taffy.

use std::rc::Rc;

use mlua::{Error, FromLua, Lua, LuaString, Result, Table, Value};
use taffy::{prelude::*, style::Style};

use super::Context;
use crate::unknown;

const FIELDS: [&str; 11] =
    ["direction", "width", "height", "grow", "gap", "padding", "wrap", "align", "justify", "id", "children"];
const DIRECTIONS: [(&str, FlexDirection); 2] = [("row", FlexDirection::Row), ("column", FlexDirection::Column)];
const ALIGNS: [(&str, AlignItems); 4] = [
    ("start", AlignItems::START),
    ("center", AlignItems::CENTER),
    ("end", AlignItems::END),
    ("stretch", AlignItems::STRETCH),
];
const JUSTIFIES: [(&str, JustifyContent); 4] = [
    ("start", JustifyContent::START),
    ("center", JustifyContent::CENTER),
    ("end", JustifyContent::END),
    ("between", JustifyContent::SPACE_BETWEEN),
];
const MAX_DEPTH: usize = 32;
const MAX_BOXES: usize = 10_000;

/// Each node keeps its box's `id`.
type Tree = TaffyTree<LuaString>;

pub fn fill(lua: &Lua, module: &Table, context: &Rc<Context>) -> Result<()> {
    context.define(lua, module, "solve", solve)
}

fn failed(message: impl std::fmt::Display) -> Error {
    Error::runtime(format!("layout.solve: {message}"))
}

fn solve(lua: &Lua, _: &Context, (area, root): (Table, Table)) -> Result<Table> {
    let side = |name| area.get::<f32>(name).map_err(|_| failed(format!("the area needs a number for {name}")));
    let size = Size { width: length(extent(side("width")?)), height: length(extent(side("height")?)) };
    let mut tree = Tree::new();
    tree.disable_rounding();
    let root = add(lua, &mut tree, &root, 0, size)?;
    tree.compute_layout(root, Size::MAX_CONTENT).map_err(failed)?;
    let rects = lua.create_table()?;
    let mut waiting = vec![(root, side("x")?, side("y")?)];
    while let Some((node, left, top)) = waiting.pop() {
        let Layout { location, size, .. } = tree.layout(node).map_err(failed)?;
        let (x, y) = (left + location.x, top + location.y);
        if let Some(id) = tree.get_node_context(node) {
            rects.raw_set(
                id,
                lua.create_table_from([("x", x), ("y", y), ("width", size.width), ("height", size.height)])?,
            )?;
        }
        waiting.extend(tree.child_ids(node).map(|child| (child, x, y)));
    }
    Ok(rects)
}

/// Adds a box and its children. `size` is what it has unless it names its own.
fn add(lua: &Lua, tree: &mut Tree, table: &Table, depth: usize, size: Size<Dimension>) -> Result<NodeId> {
    if depth > MAX_DEPTH || tree.total_node_count() > MAX_BOXES {
        return Err(failed(format!("a layout may hold at most {MAX_BOXES} boxes, nested {MAX_DEPTH} deep")));
    }
    let (flex_direction, align_content) = (FlexDirection::Column, AlignContent::START);
    let mut style = Style { size, flex_direction, align_content, flex_shrink: 0.0, ..Style::default() };
    let (mut id, mut children) = (None, Vec::new());
    table.for_each(|key: LuaString, value: Value| {
        match &*key.to_str()? {
            "id" => id = Some(field(lua, "id", value)?),
            "children" => {
                for child in field::<Table>(lua, "children", value)?.sequence_values() {
                    children.push(add(lua, tree, &field(lua, "a child", child?)?, depth + 1, Size::auto())?);
                }
            }
            key => set(lua, &mut style, key, value)?,
        }
        Ok(())
    })?;
    let node = tree.new_with_children(style, &children).map_err(failed)?;
    tree.set_node_context(node, id).map_err(failed)?;
    Ok(node)
}

fn set(lua: &Lua, style: &mut Style, key: &str, value: Value) -> Result<()> {
    let number = |value| field(lua, key, value).map(extent);
    match key {
        "direction" => style.flex_direction = choice(key, &field(lua, key, value)?, &DIRECTIONS)?,
        "width" => style.size.width = length(number(value)?),
        "height" => style.size.height = length(number(value)?),
        // A box that grows also gives way, so that it never pushes its neighbours out of their parent.
        "grow" => {
            style.flex_grow = number(value)?;
            if style.flex_grow > 0.0 {
                (style.flex_shrink, style.min_size) = (1.0, zero());
            }
        }
        "gap" => style.gap = length(number(value)?),
        "padding" => style.padding = length(number(value)?),
        "wrap" => style.flex_wrap = if field(lua, key, value)? { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        "align" => style.align_items = choice(key, &field(lua, key, value)?, &ALIGNS)?,
        "justify" => style.justify_content = choice(key, &field(lua, key, value)?, &JUSTIFIES)?,
        _ => return Err(failed(unknown("field", key, FIELDS))),
    }
    Ok(())
}

fn field<T: FromLua>(lua: &Lua, name: &str, value: Value) -> Result<T> {
    let kind = value.type_name();
    T::from_lua(value, lua).map_err(|_| failed(format!("{name} cannot be a {kind}")))
}

fn choice<T: Copy>(key: &str, text: &LuaString, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| text == name).map(|(_, choice)| *choice);
    found.ok_or_else(|| failed(unknown(key, &text.to_string_lossy(), choices.iter().map(|(name, _)| *name))))
}

/// A length that flexbox can work with; a NaN is 0.
fn extent(number: f32) -> f32 {
    if number > 0.0 { number.min(1e7) } else { 0.0 }
}
