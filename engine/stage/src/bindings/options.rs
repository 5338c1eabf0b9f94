//! Reads the option tables of `gfx`.

use std::rc::Rc;

use glam::{Affine2, UVec2, Vec2};

use super::{
    context::Context,
    raw::{Result, Value},
};
use crate::{
    draw::{
        art::Part,
        canvas::{Canvas, Group},
        color::Color,
        list::{Sprite, Style, TextStyle},
        palette::Palette,
        rect::Rect,
        text::Font,
    },
    render::vision::Vision,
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

pub fn style(table: Value) -> Result<Style> {
    let mut style = Style::default();
    read_fields!(table, |value| {
        b"fill" => style.fill = Some(color(value)?),
        b"fill_to" => style.fill_to = Some(color(value)?),
        b"stroke" => style.stroke = Some(color(value)?),
        b"width" => style.width = value.number()?.max(0.0),
        b"radius" => style.radius = value.number()?,
        b"blur" => style.blur = value.number()?,
        b"alpha" => style.alpha = fraction(value.number()?),
        b"additive" => style.additive = value.flag()?,
    });
    Ok(style)
}

pub fn sprite(canvas: &mut Canvas, table: Value) -> Result<Sprite> {
    let mut sprite = Sprite::default();
    let Some(table) = table.optional() else { return Ok(sprite) };
    read_fields!(table, |value| {
        b"width" => sprite.width = Some(value.number()?),
        b"height" => sprite.height = Some(value.number()?),
        b"anchor_x" => sprite.anchor.x = value.number()?,
        b"anchor_y" => sprite.anchor.y = value.number()?,
        b"rotation" => sprite.rotation = value.number()?,
        b"flip" => sprite.flip = value.flag()?,
        b"tint" => sprite.tint = color(value)?,
        b"flash" => sprite.flash = color(value)?,
        b"palette" => sprite.palette = Some(palette(canvas, value)?),
        b"frame" => sprite.cell = cell(value)?,
        b"alpha" => sprite.alpha = fraction(value.number()?),
        b"additive" => sprite.additive = value.flag()?,
    });
    Ok(sprite)
}

pub fn part(context: &Context, table: Value) -> Result<Part> {
    let (mut art, mut at, mut look) = (None, Vec2::ZERO, Sprite::default());
    read_fields!(table, |value| {
        b"art" => art = Some(context.art(value.bytes()?)?),
        b"x" => at.x = value.number()?,
        b"y" => at.y = value.number()?,
        b"sprite" => look = sprite(&mut context.canvas(), value)?,
    });
    let art = art.filter(|art| !art.is_composite()).ok_or("a part needs `art`, and it cannot be a composite")?;
    if look.tint != Color::WHITE || look.flash != Color::CLEAR || look.additive || look.cell != Sprite::default().cell {
        return Err("a part takes no tint, flash, frame or additive; give them when the whole is drawn".into());
    }
    let placement = look.placement(&art).map(|placement| Affine2::from_translation(at) * placement);
    let placement = placement.filter(Affine2::is_finite).ok_or("a part's place and size must be finite")?;
    Ok(Part { art, placement, palette: look.palette, alpha: look.alpha })
}

fn palette(canvas: &mut Canvas, table: Value) -> Result<Rc<Palette>> {
    let (mut swaps, mut count) = ([(Color::CLEAR, Color::CLEAR); MAX_SWAPS], 0);
    table.fields(|key, value| {
        let swap = swaps.get_mut(count).ok_or_else(|| format!("a palette may swap at most {MAX_SWAPS} colours"))?;
        *swap = (parse_color(key)?, color(value)?);
        count += 1;
        Ok(())
    })?;
    Ok(canvas.palette(&mut swaps[..count]))
}

fn cell(table: Value) -> Result<Rect> {
    let (mut index, mut columns, mut rows) = (0, 0, 0);
    read_fields!(table, |value| {
        b"index" => index = value.number()? as u32,
        b"columns" => columns = value.number()? as u32,
        b"rows" => rows = value.number()? as u32,
    });
    if !(1..=columns.saturating_mul(rows)).contains(&index) {
        return Err(format!("a sheet of {columns} columns and {rows} rows has no frame {index}; they count from 1"));
    }
    let size = UVec2::new(columns, rows).as_vec2().recip();
    let corner = UVec2::new((index - 1) % columns, (index - 1) / columns).as_vec2() * size;
    Ok(Rect::new(corner.x, corner.y, size.x, size.y))
}

pub fn text_style(table: Value) -> Result<TextStyle> {
    const FONTS: &[(&str, Font)] = &[
        ("regular", Font::Regular),
        ("bold", Font::Bold),
        ("italic", Font::Italic),
        ("title", Font::Title),
        ("mono", Font::Mono),
    ];
    let mut style = TextStyle::default();
    let Some(table) = table.optional() else { return Ok(style) };
    read_fields!(table, |value| {
        b"size" => style.size = value.number()?.max(0.0),
        b"color" => style.color = color(value)?,
        b"font" => style.font = choice(value, FONTS)?,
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

pub fn group(table: Value) -> Result<Group> {
    let mut group = Group { transform: Affine2::IDENTITY, alpha: 1.0, clip: None, layer: None };
    let (mut at, mut scale, mut scale_y, mut rotation) = (Vec2::ZERO, 1.0, None, 0.0);
    read_fields!(table, |value| {
        b"x" => at.x = value.number()?,
        b"y" => at.y = value.number()?,
        b"scale" => scale = value.number()?,
        b"scale_y" => scale_y = Some(value.number()?),
        b"rotation" => rotation = value.number()?,
        b"alpha" => group.alpha = fraction(value.number()?),
        b"clip" => group.clip = Some(rect(value)?),
        b"layer" => group.layer = Some(value.number()? as i32),
    });
    group.transform = Affine2::from_scale_angle_translation(Vec2::new(scale, scale_y.unwrap_or(scale)), rotation, at);
    Ok(group)
}

/// Any table that has a rectangle's fields will do, whatever else it holds.
fn rect(table: Value) -> Result<Rect> {
    let mut sides = [None; 4];
    table.fields(|key, value| {
        if let Some(index) = ["x", "y", "width", "height"].iter().position(|name| name.as_bytes() == key) {
            sides[index] = Some(value.number()?);
        }
        Ok(())
    })?;
    let [Some(x), Some(y), Some(width), Some(height)] = sides else {
        return Err(format!("{} needs x, y, width and height", table.name()));
    };
    Ok(Rect::new(x, y, width, height))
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
        return Err("size needs a width and a height from 180 to 8192".into());
    }
    Ok(size)
}
