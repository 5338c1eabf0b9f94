//! Reads the buffer that `luau/drawing/` in the core fills. Each record is its kind, then one of the structs here.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use super::{context::Context, options::fraction, raw::Result};
use crate::{
    draw::{
        canvas::{Canvas, Group},
        color::Color,
        list::{Blend, Cut, Figure, Placed, Sprite, Style},
        rect::Rect,
    },
    shader::Effect,
};

const PLAIN_SPRITE: u32 = 0;
const SPRITE: u32 = 1;
const RECT: u32 = 2;
const CIRCLE: u32 = 3;
const ARC: u32 = 4;
const OPEN: u32 = 5;

/// A number that was not given. It is a NaN that no arithmetic makes.
const UNSET: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StyleRecord {
    /// Each is `0xrrggbbaa`, or negative if it was not given.
    colors: [f64; 3],
    width: f32,
    radius: f32,
    blur: f32,
    alpha: f32,
    blend: u32,
    additive: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LookRecord {
    size: [u32; 2],
    anchor: [f32; 2],
    rotation: f32,
    alpha: f32,
    tint: u32,
    flash: u32,
    flip: [u8; 2],
    blend: u8,
    additive: u8,
    /// Nothing, a cell, a region or an animation, which `cut_values` then describe.
    cut: u32,
    cut_values: [f32; 4],
    /// These count from 1 in the canvas's lists.
    palette: u32,
    effect: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GroupRecord {
    at: [f32; 2],
    scale: f32,
    scale_y: u32,
    rotation: f32,
    alpha: f32,
    layer: u32,
    clip: [u32; 4],
    flatten: u32,
    blend: u32,
    effect: u32,
}

/// The bytes of a style, a look and a group with nothing given.
pub fn defaults() -> [Vec<u8>; 3] {
    let style = StyleRecord { colors: [-1.0; 3], width: 1.0, alpha: 1.0, ..Zeroable::zeroed() };
    let look = LookRecord { size: [UNSET; 2], anchor: [0.5; 2], alpha: 1.0, tint: u32::MAX, ..Zeroable::zeroed() };
    let group =
        GroupRecord { scale: 1.0, scale_y: UNSET, alpha: 1.0, layer: UNSET, clip: [UNSET; 4], ..Zeroable::zeroed() };
    [bytemuck::bytes_of(&style), bytemuck::bytes_of(&look), bytemuck::bytes_of(&group)].map(<[u8]>::to_vec)
}

#[inline]
fn next<T: Pod>(bytes: &mut &[u8]) -> Result<T> {
    // Only options that draw as they are read, through a metatable, can leave a record unfinished.
    let own = bytes.split_off(..size_of::<T>()).ok_or("something drew while a table of options was being read")?;
    Ok(bytemuck::pod_read_unaligned(own))
}

fn given(bits: u32) -> Option<f32> {
    (bits != UNSET).then(|| f32::from_bits(bits))
}

fn blend(number: u32, additive: u32) -> Blend {
    match (number, additive) {
        (2, _) => Blend::Multiply,
        (3, _) => Blend::Screen,
        (0, 0) => Blend::Normal,
        _ => Blend::Add,
    }
}

fn numbered<T>(list: &[Rc<T>], number: u32) -> Option<Rc<T>> {
    list.get((number as usize).checked_sub(1)?).cloned()
}

fn effect(canvas: &Canvas, number: u32) -> Option<Rc<Effect>> {
    numbered(&canvas.used_effects, number)
}

#[inline]
pub fn style(bytes: &mut &[u8]) -> Result<Style> {
    let StyleRecord { colors, width, radius, blur, alpha, blend: number, additive } = next(bytes)?;
    let [fill, fill_to, stroke] = colors.map(|color| (color >= 0.0).then(|| Color::hex(color as u32)));
    let (width, alpha) = (width.max(0.0), fraction(alpha));
    Ok(Style { fill, fill_to, stroke, width, radius, blur, alpha, blend: blend(number, additive) })
}

#[inline(always)]
pub fn look(context: &Context, canvas: &Canvas, bytes: &mut &[u8]) -> Result<Sprite> {
    let record: LookRecord = next(bytes)?;
    let [a, b, c, d] = record.cut_values;
    Ok(Sprite {
        width: given(record.size[0]),
        height: given(record.size[1]),
        anchor: record.anchor.into(),
        rotation: record.rotation,
        flip: record.flip.map(|is_flipped| if is_flipped == 0 { 1.0 } else { -1.0 }).into(),
        tint: Color::hex(record.tint),
        flash: Color::hex(record.flash),
        palette: numbered(&canvas.used_palettes, record.palette),
        cut: match record.cut {
            0 => Cut::Whole,
            1 => Cut::Cell(Vec2::new(a, b), Vec2::new(c, d)),
            2 => Cut::Region(Rect::new(a, b, c, d)),
            _ => context.animations.borrow().get(a as usize).map_or(Cut::Whole, |own| Cut::Frame(own.frame_at(b))),
        },
        effect: effect(canvas, record.effect),
        alpha: fraction(record.alpha),
        blend: blend(record.blend.into(), record.additive.into()),
    })
}

fn group(canvas: &Canvas, bytes: &mut &[u8]) -> Result<Group> {
    let record: GroupRecord = next(bytes)?;
    let scale = Vec2::new(record.scale, given(record.scale_y).unwrap_or(record.scale));
    let [x, y, width, height] = record.clip.map(f32::from_bits);
    let is_flat = record.flatten != 0 || record.blend != 0 || record.effect != 0;
    Ok(Group {
        transform: Affine2::from_scale_angle_translation(scale, record.rotation, record.at.into()),
        alpha: fraction(record.alpha),
        clip: given(record.clip[0]).map(|_| Rect::new(x, y, width, height)),
        layer: given(record.layer).map(|layer| layer as i32),
        flattened: is_flat.then(|| (blend(record.blend, 0), effect(canvas, record.effect))),
    })
}

/// Adds every record to the frame.
pub fn take(context: &Context, mut bytes: &[u8]) -> Result<()> {
    let (canvas, arts, bytes) = (&mut *context.canvas(), context.arts.borrow(), &mut bytes);
    let mut first_sprite = canvas.list.sprites.len();
    while !bytes.is_empty() {
        let kind: u32 = next(bytes)?;
        // Groups take no memory, unless they are flattened.
        if kind < OPEN {
            canvas.admit(0)?;
        }
        if kind <= SPRITE {
            let (art, at): (u32, [f32; 2]) = (next(bytes)?, next(bytes)?);
            let look = if kind == PLAIN_SPRITE { 0 } else { canvas.add_look(look(context, canvas, bytes)?) };
            let art = arts.get(art as usize).ok_or("this art is unknown")?.1.clone();
            canvas.add_sprite(Placed { art, at: at.into(), look });
        } else {
            canvas.end_sprites(std::mem::replace(&mut first_sprite, canvas.list.sprites.len()));
            take_other(canvas, kind, bytes)?;
        }
    }
    canvas.end_sprites(first_sprite);
    Ok(())
}

#[inline]
fn take_other(canvas: &mut Canvas, kind: u32, bytes: &mut &[u8]) -> Result<()> {
    match kind {
        RECT | CIRCLE | ARC => {
            let ([x, y, a, b, c], style): ([f32; 5], _) = (next(bytes)?, style(bytes)?);
            canvas.add(match kind {
                RECT => Figure::Rect(Rect::new(x, y, a, b), style),
                CIRCLE => Figure::Circle { center: Vec2::new(x, y), radius: a, style },
                _ => Figure::Arc { center: Vec2::new(x, y), radius: a, from: b, to: c, style },
            });
        }
        OPEN => canvas.open_group(group(canvas, bytes)?)?,
        _ => canvas.close_groups(next::<u32>(bytes)? as usize),
    }
    Ok(())
}
