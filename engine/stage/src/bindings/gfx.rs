//! The Rust half of `@engine/gfx`. Scripts reach it through `luau/drawing/gfx.luau` in the core.

use std::ops::Range;

use glam::{Affine2, Vec2};
use trellis_core::with_sprites;

use super::{
    context::Context,
    options,
    raw::{Arguments, Body, Reply, Result, Value},
    records,
};
use crate::{
    draw::{
        art::{Art, Part},
        bitmap::MAX_SIDE,
        canvas::Canvas,
        color::Color,
        list::{Blend, Cut, Figure, Mark},
        rect::Rect,
        text::MAX_TEXT_BYTES,
    },
    unknown,
};

const MAX_PARTS: usize = 256;

pub const FUNCTIONS: &[(&str, Body)] = &[
    ("take", take),
    ("size", size),
    ("window", window),
    ("clear", clear),
    ("line", line),
    ("polygon", polygon),
    ("compose", compose),
    ("bodies", bodies),
    ("veil", veil),
    ("text", text),
    ("measure", measure),
    ("has_art", has_art),
    ("art_size", art_size),
    ("duration", duration),
    ("to_local", to_local),
    ("label", label),
    ("mark", mark),
    ("display", display),
    ("use_fonts", use_fonts),
    ("shade_screen", shade_screen),
    // These turn an option into the number that stands for it in a record, or refuse it.
    ("art", |context, arguments| number(context.art_number(arguments.get(1, "art").bytes()?)?)),
    ("color", color),
    ("palette", palette),
    ("animation", animation),
    ("effect", effect),
    ("unknown", refuse_unknown),
    ("fail", |_, arguments| Err(arguments.get(1, "message").text()?.into_owned())),
];

fn number(whole: usize) -> Result<Reply> {
    Ok(Reply::Number(whole as f64))
}

fn pair(both: Vec2) -> Result<Reply> {
    Ok(Reply::Pair(both.x, both.y))
}

fn point(arguments: Arguments, first: i32) -> Result<Vec2> {
    Ok(Vec2::new(arguments.get(first, "x").number()?, arguments.get(first + 1, "y").number()?))
}

fn area(arguments: Arguments, first: i32) -> Result<Rect> {
    let Vec2 { x, y } = point(arguments, first)?;
    Ok(Rect::new(x, y, arguments.get(first + 2, "width").number()?, arguments.get(first + 3, "height").number()?))
}

fn add(context: &Context, figure: Figure) -> Result<Reply> {
    let mut canvas = context.canvas();
    canvas.admit(0)?;
    canvas.add(figure);
    Ok(Reply::Nothing)
}

fn take(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (bytes, length) = (arguments.get(1, "records").buffer()?, arguments.get(2, "length").double()? as usize);
    records::take(context, &bytes[..length.min(bytes.len())]).map(|()| Reply::Nothing)
}

fn color(_: &Context, arguments: Arguments) -> Result<Reply> {
    let color = options::color(arguments.get(2, "").named(arguments.get(1, "name").bytes()?))?;
    Ok(Reply::Number(u32::from_be_bytes(color.0).into()))
}

fn palette(context: &Context, arguments: Arguments) -> Result<Reply> {
    let mut canvas = context.canvas();
    let palette = options::palette(&mut canvas, arguments.get(1, "palette"))?;
    canvas.admit_parts(1)?;
    canvas.used_palettes.push(palette);
    number(canvas.used_palettes.len())
}

fn animation(context: &Context, arguments: Arguments) -> Result<Reply> {
    let art = usize::try_from(arguments.get(1, "art").double()? as i64).map_err(|_| "bodies take no animation")?;
    number(context.animation_number(art, &arguments.get(2, "animation").text()?)?)
}

fn effect(context: &Context, arguments: Arguments) -> Result<Reply> {
    options::effect(context, arguments.get(1, "shader"), arguments.get(2, "params"))?;
    number(context.canvas().used_effects.len())
}

fn refuse_unknown(_: &Context, arguments: Arguments) -> Result<Reply> {
    let [what, name, known] = [1, 2, 3].map(|position| arguments.get(position, "a name").text());
    Err(unknown(&what?, &name?, known?.split(' ')))
}

fn size(context: &Context, _: Arguments) -> Result<Reply> {
    pair(context.canvas().list.size)
}

fn window(context: &Context, _: Arguments) -> Result<Reply> {
    let shared = &context.stage.shared;
    pair(shared.pixels.get().as_vec2() / shared.pixels_a_point.get())
}

fn clear(context: &Context, arguments: Arguments) -> Result<Reply> {
    context.canvas().list.background = Some(options::color(arguments.get(1, "color"))?);
    Ok(Reply::Nothing)
}

fn shade_screen(context: &Context, arguments: Arguments) -> Result<Reply> {
    let effect = options::effect(context, arguments.get(1, "shader"), arguments.get(2, "params"))?;
    if context.canvas().list.screen_effect.replace(effect).is_some() {
        return Err("this frame has a shader for the screen already; give the second one to a group".into());
    }
    Ok(Reply::Nothing)
}

fn line(context: &Context, arguments: Arguments) -> Result<Reply> {
    let points = points(&mut context.canvas(), arguments.get(1, "points"))?;
    add(context, Figure::Line(points, records::style(&mut arguments.get(2, "style").buffer()?)?))
}

fn polygon(context: &Context, arguments: Arguments) -> Result<Reply> {
    let points = points(&mut context.canvas(), arguments.get(1, "points"))?;
    add(context, Figure::Polygon(points, records::style(&mut arguments.get(2, "style").buffer()?)?))
}

fn points(canvas: &mut Canvas, numbers: Value) -> Result<Range<usize>> {
    let count = numbers.length()?;
    if count % 2 != 0 {
        return Err(format!("points holds {count} numbers, and each point needs an x and a y"));
    }
    canvas.admit_parts(count / 2)?;
    let (start, mut x) = (canvas.list.points.len(), None);
    numbers.numbers(|number| match x.take() {
        Some(x) => canvas.list.points.push(Vec2::new(x, number)),
        None => x = Some(number),
    })?;
    Ok(start..canvas.list.points.len())
}

/// Reads the list of a part's art, x, y and look.
fn part(context: &Context, list: Value) -> Result<Part> {
    let (mut numbers, mut look) = (Vec::new(), None);
    list.items("a part's x and y", |item| match numbers.len() {
        3 => records::look(context, &context.canvas(), &mut item.buffer()?).map(|read| look = Some(read)),
        _ => item.number().map(|number| numbers.push(number)),
    })?;
    let (&[art, x, y], Some(look)) = (&numbers[..], look) else { return Err("a part is incomplete".into()) };
    let art = context.arts.borrow().get(art as usize).map(|(_, art)| art.clone());
    let art = art.filter(|art| !art.is_composite()).ok_or("a part needs `art`, and it cannot be a composite")?;
    if (look.tint, look.flash, look.blend, look.cut) != (Color::WHITE, Color::CLEAR, Blend::Normal, Cut::Whole)
        || look.effect.is_some()
    {
        return Err("a part takes no tint, flash, frame, blend or shader; give them when the whole is drawn".into());
    }
    let placement = look.placement(&art).map(|(_, placement)| Affine2::from_translation(Vec2::new(x, y)) * placement);
    let placement = placement.filter(Affine2::is_finite).ok_or("a part's place and size must be finite")?;
    Ok(Part { art, placement, palette: look.palette, alpha: look.alpha })
}

fn compose(context: &Context, arguments: Arguments) -> Result<Reply> {
    let size = Vec2::new(arguments.get(1, "width").number()?, arguments.get(2, "height").number()?);
    let (list, mut parts) = (arguments.get(3, "parts"), Vec::new());
    if !size.to_array().iter().all(|side| (1.0..=MAX_SIDE as f32).contains(side)) || list.length()? > MAX_PARTS {
        return Err(format!("a composite is 1 to {MAX_SIDE} a side, and holds at most {MAX_PARTS} parts"));
    }
    list.items("a part", |item| part(context, item).map(|part| parts.push(part)))?;
    let art = Art::composite(size, parts);
    let name = format!("composite:{:016x}", art.hash);
    context.keep_art(&name, || Ok(art.into())).map(|_| Reply::Text(name))
}

fn bodies(context: &Context, arguments: Arguments) -> Result<Reply> {
    let mut canvas = context.canvas();
    let look = records::look(context, &canvas, &mut arguments.get(1, "sprite").buffer()?)?;
    let (look, first, mut placed) = (canvas.add_look(look), canvas.list.sprites.len(), Ok(()));
    with_sprites(arguments.lua(), |bodies, names| {
        // A name that no body uses any longer may be missing.
        let arts: Vec<_> = names.iter().map(|name| context.art(name.as_bytes())).collect();
        for (x, y, art) in bodies {
            match &arts[art] {
                Ok(art) => canvas.add_sprite(art, Vec2::new(x as f32, y as f32), look),
                Err(why) => return placed = Err(why.clone()),
            }
        }
    });
    let count = canvas.list.sprites.len() - first;
    placed.and(canvas.admit(count)).map(|()| Reply::Nothing)
}

fn veil(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (area, columns) = (area(arguments, 1)?, arguments.get(5, "columns").number()? as u32);
    let (numbers, color) = (arguments.get(6, "values"), options::color(arguments.get(7, "color"))?);
    let count = numbers.length()?;
    if columns == 0 || count % columns as usize != 0 {
        return Err(format!("{count} values do not make whole rows of {columns} columns"));
    }
    let shader = arguments.get(8, "shader").optional();
    let effect = shader.map(|name| options::effect(context, name, arguments.get(9, "params"))).transpose()?;
    context.canvas().admit_parts(count)?;
    let mut values = Vec::with_capacity(count);
    numbers.numbers(|value| values.push((value * 255.0 + 0.5) as u8))?;
    add(context, Figure::Veil { area, columns, values, color, effect })
}

fn words<'a>(value: Value<'a>) -> Result<&'a [u8]> {
    let text = value.bytes()?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(format!("the text is {} bytes long, and the limit is {MAX_TEXT_BYTES}", text.len()));
    }
    Ok(text)
}

fn text(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (text, at) = (words(arguments.get(1, "text"))?, point(arguments, 2)?);
    let (style, mut canvas) = (options::text_style(context, arguments.get(4, "style"))?, context.canvas());
    canvas.admit(text.len())?;
    pair(canvas.text(&context.fonts.borrow(), text, at, style))
}

fn measure(context: &Context, arguments: Arguments) -> Result<Reply> {
    let style = options::text_style(context, arguments.get(2, "style"))?;
    pair(context.canvas().measure(&context.fonts.borrow(), words(arguments.get(1, "text"))?, &style))
}

fn use_fonts(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (mut roles, mut fallbacks) = (Vec::new(), Vec::new());
    arguments
        .get(1, "fonts")
        .fields(|_, file| file.text().map(|name| roles.push((file.name().into(), name.into()))))?;
    if let Some(list) = arguments.get(2, "fallbacks").optional() {
        list.items("a fallback", |file| file.text().map(|name| fallbacks.push(name.into())))?;
    }
    context.use_fonts(&roles, &fallbacks).map(|()| Reply::Nothing)
}

fn has_art(context: &Context, arguments: Arguments) -> Result<Reply> {
    Ok(Reply::Flag(context.has_art(arguments.get(1, "art").bytes()?)))
}

fn art_size(context: &Context, arguments: Arguments) -> Result<Reply> {
    pair(context.art(arguments.get(1, "art").bytes()?)?.size().map_err(|flaw| flaw.message.clone())?)
}

fn duration(context: &Context, arguments: Arguments) -> Result<Reply> {
    let art = context.art_number(arguments.get(1, "art").bytes()?)?;
    let number = context.animation_number(art, &arguments.get(2, "animation").text()?)?;
    Ok(Reply::Number(context.animations.borrow().get(number).map_or(0.0, |own| own.seconds().into())))
}

fn to_local(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (local, is_visible) = context.canvas().to_local(point(arguments, 1)?);
    Ok(Reply::PairAndFlag(local.x, local.y, is_visible))
}

fn label(context: &Context, arguments: Arguments) -> Result<Reply> {
    let label = String::from_utf8_lossy(words(arguments.get(1, "label"))?).into_owned();
    context.canvas().admit_parts(label.len())?;
    add(context, Figure::Label(label, area(arguments, 2)?))
}

fn mark(context: &Context, arguments: Arguments) -> Result<Reply> {
    let mut canvas = context.canvas();
    canvas.admit(0)?;
    let (entity, area) = (arguments.get(1, "entity").double()? as u64, canvas.scope.visible(area(arguments, 2)?));
    if !area.is_empty() {
        canvas.list.marks.push(Mark { entity, area });
    }
    Ok(Reply::Nothing)
}

fn display(context: &Context, arguments: Arguments) -> Result<Reply> {
    let display = &context.stage.shared.display;
    display.set(options::display(arguments.get(1, "display"), display.get())?);
    Ok(Reply::Nothing)
}
