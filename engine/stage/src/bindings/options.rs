//! Reads those option tables of `gfx` that Luau does not write into its buffer.

use std::rc::Rc;

use glam::UVec2;

use super::{
    context::Context,
    raw::{Result, Value},
};
use crate::{
    draw::{canvas::Canvas, color::Color, list::TextStyle, palette::Palette},
    render::vision::Vision,
    shader::Effect,
    stage::Display,
    unknown,
};

const MAX_SWAPS: usize = 32;

/// Reads a table's fields with one arm for each name, and refuses any other with the nearest.
macro_rules! read_fields {
    ($table:expr, |$value:ident| { $($name:literal => $read:expr,)* }) => {
        $table.fields(|key, $value| {
            match key {
                $($name => $read,)*
                _ => return Err(unknown_option(key, &[$($name),*])),
            }
            Ok(())
        })?
    };
}

#[cold]
fn unknown_option(key: &[u8], names: &[&[u8]]) -> String {
    unknown("option", &String::from_utf8_lossy(key), names.iter().filter_map(|name| str::from_utf8(name).ok()))
}

pub fn color(value: Value) -> Result<Color> {
    parse_color(value.bytes()?).map_err(|error| format!("{}: {error}", value.name()))
}

fn parse_color(text: &[u8]) -> Result<Color> {
    Color::parse(text).ok_or_else(|| {
        format!("{:?} is not a colour; write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"", String::from_utf8_lossy(text))
    })
}

/// A number from 0 to 1; a NaN is 0.
pub fn fraction(number: f32) -> f32 {
    if number > 0.0 { number.min(1.0) } else { 0.0 }
}

fn choice<T: Copy>(value: Value, choices: &[(&str, T)]) -> Result<T> {
    let text = value.bytes()?;
    let found = choices.iter().find(|(name, _)| name.as_bytes() == text).map(|(_, choice)| *choice);
    found.ok_or_else(|| unknown(&value.name(), &String::from_utf8_lossy(text), choices.iter().map(|(name, _)| *name)))
}

pub fn palette(canvas: &mut Canvas, table: Value) -> Result<Rc<Palette>> {
    let (mut swaps, mut count) = ([(Color::CLEAR, Color::CLEAR); MAX_SWAPS], 0);
    table.fields(|key, value| {
        let swap = swaps.get_mut(count).ok_or_else(|| format!("a palette may swap at most {MAX_SWAPS} colours"))?;
        let both = parse_color(key).and_then(|from| Ok((from, color(value)?)));
        *swap = both.map_err(|error| format!("palette: {error}"))?;
        count += 1;
        Ok(())
    })?;
    Ok(canvas.palette(&mut swaps[..count]))
}

/// A shader by name, with a table of its parameters. Those that are left out are 0.
pub fn effect(context: &Context, name: Value, params: Value) -> Result<Rc<Effect>> {
    let mut effect = Effect { shader: context.shader(&name.text()?)?, params: [0.0; _] };
    let Effect { shader, params: floats } = &mut effect;
    let read = |key: &[u8], value: Value| {
        let names = shader.params.iter().map(|param| param.name.as_str());
        let param = shader.params.iter().find(|param| param.name.as_bytes() == key);
        let room = &mut floats[param.ok_or_else(|| unknown("parameter", &value.name(), names))?.floats.clone()];
        let mut given = Vec::new();
        match room.len() {
            1 => given.push(value.number()?),
            3 | 4 if !value.is_table() => {
                given.extend(color(value)?.0[..room.len()].iter().map(|&c| f32::from(c) / 255.0))
            }
            _ => value.numbers(|number| given.push(number))?,
        }
        if given.len() > room.len() {
            return Err(format!("{} holds {} numbers, and has room for {}", value.name(), given.len(), room.len()));
        }
        room[..given.len()].copy_from_slice(&given);
        Ok(())
    };
    params
        .optional()
        .filter(|_| !context.forgives() || shader.hash != 0)
        .map_or(Ok(()), |params| params.fields(read))?;
    context.canvas().share_effect(effect)
}

pub fn text_style(context: &Context, table: Value) -> Result<TextStyle> {
    let mut style = TextStyle { font: context.font(b"regular")?, ..TextStyle::default() };
    let Some(table) = table.optional() else { return Ok(style) };
    read_fields!(table, |value| {
        b"size" => style.size = value.number()?.max(0.0),
        b"color" => style.color = color(value)?,
        b"font" => style.font = context.font(value.bytes()?)?,
        b"width" => style.width = Some(value.number()?).filter(|width| width.is_finite()),
        b"align" => style.align = choice(value, &[("left", 0.0), ("center", 0.5), ("right", 1.0)])?,
        b"valign" => style.valign = choice(value, &[("top", 0.0), ("middle", 0.5), ("bottom", 1.0)])?,
        b"lines" => style.lines = Some(value.number()? as u32),
        b"outline" => style.outline = Some(color(value)?),
        b"alpha" => style.alpha = fraction(value.number()?),
        b"loose" => style.loose = value.flag()?,
    });
    Ok(style)
}

pub fn display(table: Value, mut display: Display) -> Result<Display> {
    const VISIONS: &[(&str, Vision)] = &[
        ("none", Vision::Typical),
        ("protanopia", Vision::Protanopia),
        ("deuteranopia", Vision::Deuteranopia),
        ("tritanopia", Vision::Tritanopia),
    ];
    read_fields!(table, |value| {
        b"fullscreen" => display.fullscreen = value.flag()?,
        b"vsync" => display.vsync = value.flag()?,
        b"color_blind" => display.vision = choice(value, VISIONS)?,
        b"size" => display.size = Some(window_size(value)?),
        b"least_size" => display.least_size = window_size(value)?.as_vec2(),
    });
    Ok(display)
}

fn window_size(table: Value) -> Result<UVec2> {
    let mut size = UVec2::ZERO;
    read_fields!(table, |value| {
        b"width" => size.x = value.number()? as u32,
        b"height" => size.y = value.number()? as u32,
    });
    if size.min_element() < 180 || size.max_element() > 8192 {
        return Err(format!("{} needs a width and a height from 180 to 8192", table.name()));
    }
    Ok(size)
}
