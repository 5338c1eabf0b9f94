//! `@engine/gfx`.

use std::ops::Range;

use glam::Vec2;
use trellis_core::with_sprites;

use super::{
    context::Context,
    options,
    raw::{Arguments, Body, Reply, Result, Value},
};
use crate::draw::{
    art::Art,
    bitmap::MAX_SIDE,
    canvas::Canvas,
    list::{self, Figure, Mark},
    rect::Rect,
    text::MAX_TEXT_BYTES,
};

const MAX_PARTS: usize = 256;
/// Files and composites together.
const MAX_NAMES: usize = 16_384;

pub const FUNCTIONS: &[(&str, Body)] = &[
    ("size", size),
    ("clear", clear),
    ("rect", rect),
    ("circle", circle),
    ("arc", arc),
    ("line", line),
    ("polygon", polygon),
    ("sprite", sprite),
    ("compose", compose),
    ("bodies", bodies),
    ("veil", veil),
    ("text", text),
    ("measure", measure),
    ("has_art", has_art),
    ("group", group),
    ("to_local", to_local),
    ("label", label),
    ("mark", mark),
    ("display", display),
];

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

fn size(context: &Context, _: Arguments) -> Result<Reply> {
    let size = context.canvas().list.size;
    Ok(Reply::Pair(size.x, size.y))
}

fn clear(context: &Context, arguments: Arguments) -> Result<Reply> {
    context.canvas().list.background = Some(options::color(arguments.get(1, "color"))?);
    Ok(Reply::Nothing)
}

fn rect(context: &Context, arguments: Arguments) -> Result<Reply> {
    add(context, Figure::Rect(area(arguments, 1)?, options::style(arguments.get(5, "style"))?))
}

fn circle(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (center, radius) = (point(arguments, 1)?, arguments.get(3, "radius").number()?);
    add(context, Figure::Circle { center, radius, style: options::style(arguments.get(4, "style"))? })
}

fn arc(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (center, radius) = (point(arguments, 1)?, arguments.get(3, "radius").number()?);
    let (from, to) = (arguments.get(4, "from").number()?, arguments.get(5, "to").number()?);
    add(context, Figure::Arc { center, radius, from, to, style: options::style(arguments.get(6, "style"))? })
}

fn line(context: &Context, arguments: Arguments) -> Result<Reply> {
    let points = points(&mut context.canvas(), arguments.get(1, "points"))?;
    add(context, Figure::Line(points, options::style(arguments.get(2, "style"))?))
}

fn polygon(context: &Context, arguments: Arguments) -> Result<Reply> {
    let points = points(&mut context.canvas(), arguments.get(1, "points"))?;
    add(context, Figure::Polygon(points, options::style(arguments.get(2, "style"))?))
}

fn points(canvas: &mut Canvas, numbers: Value) -> Result<Range<usize>> {
    let count = numbers.length()?;
    if count % 2 != 0 {
        return Err(format!("points holds {count} numbers, and each point needs an x and a y"));
    }
    canvas.admit(count / 2)?;
    let (start, mut x) = (canvas.list.points.len(), None);
    numbers.numbers(|number| match x.take() {
        Some(x) => canvas.list.points.push(Vec2::new(x, number)),
        None => x = Some(number),
    })?;
    Ok(start..canvas.list.points.len())
}

fn sprite(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (art, at) = (context.art(arguments.get(1, "art").bytes()?)?, point(arguments, 2)?);
    let sprite = options::sprite(&mut context.canvas(), arguments.get(4, "sprite"))?;
    add(context, Figure::Sprite { art, at, sprite })
}

fn compose(context: &Context, arguments: Arguments) -> Result<Reply> {
    let size = Vec2::new(arguments.get(1, "width").number()?, arguments.get(2, "height").number()?);
    let (list, mut parts) = (arguments.get(3, "parts"), Vec::new());
    if !size.to_array().iter().all(|side| (1.0..=MAX_SIDE as f32).contains(side)) || list.length()? > MAX_PARTS {
        return Err(format!("a composite is 1 to {MAX_SIDE} a side, and holds at most {MAX_PARTS} parts"));
    }
    list.items("a part", |part| options::part(context, part).map(|part| parts.push(part)))?;
    let (art, mut arts) = (Art::composite(size, parts), context.arts.borrow_mut());
    if arts.len() >= MAX_NAMES {
        return Err(format!("there are already {MAX_NAMES} pictures; compose each once and keep its name"));
    }
    let name = format!("composite:{:016x}", art.hash);
    arts.entry(name.as_bytes().into()).or_insert_with(|| art.into());
    Ok(Reply::Text(name))
}

fn bodies(context: &Context, arguments: Arguments) -> Result<Reply> {
    let mut canvas = context.canvas();
    let sprite = options::sprite(&mut canvas, arguments.get(1, "sprite"))?;
    let start = canvas.list.bodies.len();
    let mut arts = Vec::new();
    with_sprites(arguments.lua(), |bodies, names| {
        let bodies = bodies.map(|(x, y, art)| list::Body { at: Vec2::new(x as f32, y as f32), art: art as u32 });
        canvas.list.bodies.extend(bodies);
        arts.extend(names.iter().map(|name| context.art(name.as_bytes())));
    });
    let bodies = start..canvas.list.bodies.len();
    canvas.admit(bodies.len())?;
    // A name that no body uses any longer may be missing.
    for (index, art) in arts.iter().enumerate() {
        if let Err(error) = art
            && canvas.list.bodies[start..].iter().any(|body| body.art as usize == index)
        {
            return Err(error.clone());
        }
    }
    canvas.add(Figure::Bodies { bodies, arts: arts.into_iter().map(Result::ok).collect(), sprite });
    Ok(Reply::Nothing)
}

fn veil(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (area, columns) = (area(arguments, 1)?, arguments.get(5, "columns").number()? as u32);
    let (numbers, color) = (arguments.get(6, "values"), options::color(arguments.get(7, "color"))?);
    let count = numbers.length()?;
    if columns == 0 || count % columns as usize != 0 {
        return Err(format!("{count} values do not make whole rows of {columns} columns"));
    }
    context.canvas().admit(count)?;
    let mut values = Vec::with_capacity(count);
    numbers.numbers(|value| values.push((value * 255.0 + 0.5) as u8))?;
    add(context, Figure::Veil { area, columns, values, color })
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
    let mut canvas = context.canvas();
    canvas.admit(text.len())?;
    let size = canvas.text(text, at, options::text_style(arguments.get(4, "style"))?);
    Ok(Reply::Pair(size.x, size.y))
}

fn measure(context: &Context, arguments: Arguments) -> Result<Reply> {
    let style = options::text_style(arguments.get(2, "style"))?;
    let size = context.canvas().measure(words(arguments.get(1, "text"))?, &style);
    Ok(Reply::Pair(size.x, size.y))
}

fn has_art(context: &Context, arguments: Arguments) -> Result<Reply> {
    Ok(Reply::Flag(context.has_art(arguments.get(1, "art").bytes()?)))
}

fn group(context: &Context, arguments: Arguments) -> Result<Reply> {
    let group = options::group(arguments.get(1, "group"))?;
    arguments.get(2, "draw").function()?;
    Ok(Reply::CallWithin(context.canvas().enter(group)))
}

fn to_local(context: &Context, arguments: Arguments) -> Result<Reply> {
    let (local, is_visible) = context.canvas().to_local(point(arguments, 1)?);
    Ok(Reply::PairAndFlag(local.x, local.y, is_visible))
}

fn label(context: &Context, arguments: Arguments) -> Result<Reply> {
    let label = String::from_utf8_lossy(words(arguments.get(1, "label"))?).into_owned();
    context.canvas().admit(label.len())?;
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
