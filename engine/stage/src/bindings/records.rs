//! Reads the buffer that `luau/drawing/` in the core fills. A record is its kind, its arguments, and then its options,
//! each of which is a number and a value.

use std::rc::Rc;

use bytemuck::Pod;
use glam::{Affine2, Vec2};

use super::{context::Context, options::fraction, raw::Result};
use crate::draw::{
    canvas::{Canvas, Group},
    color::Color,
    list::{Blend, Cut, Outline, Sprite, Style},
    rect::Rect,
};

// The kinds of record, as `gfx.luau` numbers them.
const PLAIN_SPRITE: u32 = 0;
const SPRITE: u32 = 1;
const RECT: u32 = 2;
const CIRCLE: u32 = 3;
const ARC: u32 = 4;
const OPEN: u32 = 5;

// The options, as `options.luau` numbers them.
const END: u32 = 0;
const ALPHA: u32 = 1;
const BLEND: u32 = 2;
const ADDITIVE: u32 = 3;
const SHADER: u32 = 4;
const ROTATION: u32 = 5;
const WIDTH: u32 = 6;
const HEIGHT: u32 = 7;
const FILL: u32 = 8;
const FILL_TO: u32 = 9;
const STROKE: u32 = 10;
const RADIUS: u32 = 11;
const BLUR: u32 = 12;
const ANCHOR_X: u32 = 13;
const ANCHOR_Y: u32 = 14;
const TINT: u32 = 15;
const FLASH: u32 = 16;
const FLIP: u32 = 17;
const FLIP_Y: u32 = 18;
const PALETTE: u32 = 19;
const CELL: u32 = 20;
const REGION: u32 = 21;
const ANIMATION: u32 = 22;
const X: u32 = 23;
const Y: u32 = 24;
const SCALE: u32 = 25;
const SCALE_Y: u32 = 26;
const LAYER: u32 = 27;
const CLIP: u32 = 28;
const FLATTEN: u32 = 29;

/// Only options that draw as they are read, through a metatable, can garble a record.
const GARBLED: &str = "something drew while a table of options was being read";

#[inline(always)]
fn next<T: Pod>(bytes: &mut &[u8]) -> Result<T> {
    Ok(bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<T>()).ok_or(GARBLED)?))
}

#[inline(always)]
fn point(bytes: &mut &[u8]) -> Result<Vec2> {
    next::<[f32; 2]>(bytes).map(Vec2::from)
}

#[inline(always)]
fn rect(bytes: &mut &[u8]) -> Result<Rect> {
    next::<[f32; 4]>(bytes).map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

#[inline(always)]
fn color(bytes: &mut &[u8]) -> Result<Color> {
    next(bytes).map(Color::hex)
}

fn flag(bytes: &mut &[u8]) -> Result<bool> {
    Ok(next::<u32>(bytes)? != 0)
}

/// `additive` and `blend` may come in either order, and the blend that is given counts unless it is the normal one.
fn blend(bytes: &mut &[u8], option: u32, so_far: Blend) -> Result<Blend> {
    Ok(match (next::<u32>(bytes)?, option) {
        (1, BLEND) => Blend::Add,
        (2, _) => Blend::Multiply,
        (3, _) => Blend::Screen,
        (1, _) if so_far == Blend::Normal => Blend::Add,
        _ => so_far,
    })
}

/// Palettes and effects count from 1 in the canvas's lists.
fn numbered<T>(list: &[Rc<T>], bytes: &mut &[u8]) -> Result<Option<Rc<T>>> {
    Ok(list.get((next::<u32>(bytes)? as usize).wrapping_sub(1)).cloned())
}

#[inline(always)]
pub fn style(bytes: &mut &[u8]) -> Result<Style> {
    let mut style = Style::default();
    loop {
        match next(bytes)? {
            END => return Ok(style),
            FILL => style.fill = Some(color(bytes)?),
            FILL_TO => style.fill_to = Some(color(bytes)?),
            STROKE => style.stroke = Some(color(bytes)?),
            WIDTH => style.width = next::<f32>(bytes)?.max(0.0),
            RADIUS => style.radius = next(bytes)?,
            BLUR => style.blur = next(bytes)?,
            ALPHA => style.alpha = fraction(next(bytes)?),
            option @ (BLEND | ADDITIVE) => style.blend = blend(bytes, option, style.blend)?,
            _ => return Err(GARBLED.into()),
        }
    }
}

#[inline(always)]
pub fn look(context: &Context, canvas: &Canvas, bytes: &mut &[u8]) -> Result<Sprite> {
    let mut look = Sprite::default();
    loop {
        match next(bytes)? {
            END => return Ok(look),
            WIDTH => look.width = Some(next(bytes)?),
            HEIGHT => look.height = Some(next(bytes)?),
            ROTATION => look.rotation = next(bytes)?,
            ANCHOR_X => look.anchor.x = next(bytes)?,
            ANCHOR_Y => look.anchor.y = next(bytes)?,
            TINT => look.tint = color(bytes)?,
            FLASH => look.flash = color(bytes)?,
            ALPHA => look.alpha = fraction(next(bytes)?),
            FLIP => look.flip.x = if flag(bytes)? { -1.0 } else { 1.0 },
            FLIP_Y => look.flip.y = if flag(bytes)? { -1.0 } else { 1.0 },
            option @ (BLEND | ADDITIVE) => look.blend = blend(bytes, option, look.blend)?,
            PALETTE => look.palette = numbered(&canvas.used_palettes, bytes)?,
            SHADER => look.effect = numbered(&canvas.used_effects, bytes)?,
            CELL => look.cut = Cut::Cell(point(bytes)?, point(bytes)?),
            REGION => look.cut = Cut::Region(rect(bytes)?),
            ANIMATION => {
                let ([number, time, ..], animations) = (next::<[f32; 4]>(bytes)?, context.animations.borrow());
                look.cut = animations.get(number as usize).map_or(Cut::Whole, |own| Cut::Frame(own.frame_at(time)));
            }
            _ => return Err(GARBLED.into()),
        }
    }
}

fn group(canvas: &Canvas, bytes: &mut &[u8]) -> Result<Group> {
    let mut group = Group { transform: Affine2::IDENTITY, alpha: 1.0, clip: None, layer: None, flattened: None };
    let (mut at, mut scale, mut scale_y, mut rotation) = (Vec2::ZERO, 1.0, None, 0.0);
    let (mut flattens, mut mix, mut effect) = (false, Blend::Normal, None);
    loop {
        match next(bytes)? {
            END => break,
            X => at.x = next(bytes)?,
            Y => at.y = next(bytes)?,
            SCALE => scale = next(bytes)?,
            SCALE_Y => scale_y = Some(next(bytes)?),
            ROTATION => rotation = next(bytes)?,
            ALPHA => group.alpha = fraction(next(bytes)?),
            LAYER => group.layer = Some(next::<f32>(bytes)? as i32),
            CLIP => group.clip = Some(rect(bytes)?),
            FLATTEN => flattens = flag(bytes)?,
            BLEND => mix = blend(bytes, BLEND, mix)?,
            SHADER => effect = numbered(&canvas.used_effects, bytes)?,
            _ => return Err(GARBLED.into()),
        }
    }
    group.transform = Affine2::from_scale_angle_translation(Vec2::new(scale, scale_y.unwrap_or(scale)), rotation, at);
    group.flattened = (flattens || mix != Blend::Normal || effect.is_some()).then_some((mix, effect));
    Ok(group)
}

/// Adds every record to the frame.
pub fn take(context: &Context, mut bytes: &[u8]) -> Result<()> {
    let (canvas, arts, bytes) = (&mut *context.canvas(), context.arts.borrow(), &mut bytes);
    while !bytes.is_empty() {
        let kind: u32 = next(bytes)?;
        // Groups take no memory, unless they are flattened.
        if kind < OPEN {
            canvas.admit(0)?;
        }
        match kind {
            PLAIN_SPRITE | SPRITE => {
                let (art, at) = (next::<u32>(bytes)?, point(bytes)?);
                let look = if kind == PLAIN_SPRITE { 0 } else { canvas.add_look(look(context, canvas, bytes)?) };
                canvas.add_sprite(&arts.get(art as usize).ok_or("this art is unknown")?.1, at, look);
            }
            RECT => canvas.add_shape(Outline::Rect(rect(bytes)?), style(bytes)?),
            CIRCLE => canvas.add_shape(Outline::Circle { center: point(bytes)?, radius: next(bytes)? }, style(bytes)?),
            ARC => {
                let (center, [radius, from, to]) = (point(bytes)?, next::<[f32; 3]>(bytes)?);
                canvas.add_shape(Outline::Arc { center, radius, from, to }, style(bytes)?);
            }
            OPEN => canvas.open_group(group(canvas, bytes)?)?,
            _ => canvas.close_groups(next::<u32>(bytes)? as usize),
        }
    }
    Ok(())
}
