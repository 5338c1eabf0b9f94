//! What a player could read in a recorded frame, for tests.

use glam::Vec2;

use super::{
    list::{Blend, DrawList, Figure, Outline, Placed, Scope, Style, Text},
    rect::Rect,
};

/// Boxes may share this much, in logical units, and not count as touching.
const SLACK: f32 = 1.0;
/// Paint at least this opaque parts the text above it from the text below.
const COVERING: f32 = 0.3;

/// Text or a label that is on screen.
pub struct Caption<'a> {
    pub text: &'a str,
    /// The part that shows, in window units.
    pub area: Rect,
    /// Of its letters, in window units; 0 for a label.
    pub size: f32,
    pub is_label: bool,
}

/// The captions from bottom to top.
pub fn captions(list: &DrawList) -> Vec<Caption<'_>> {
    let window = Rect::between(Vec2::ZERO, list.size);
    let captions = list.in_order().into_iter().filter_map(|(scope, figure)| {
        let (text, area, size) = match figure {
            Figure::Text(text) if text.style.alpha > 0.0 => (&text.shaped.text, text.bounds(), Some(text.style.size)),
            Figure::Label(label, area) => (label, *area, None),
            _ => return None,
        };
        let (is_label, size) = (size.is_none(), size.unwrap_or(0.0) * scope.transform.y_axis.length());
        Some(Caption { text, area: scope.visible(area).intersect(window), size, is_label })
    });
    captions.filter(|caption| !caption.area.is_empty()).collect()
}

/// The centre of the topmost caption that equals `label`, or failing that holds it.
pub fn find(list: &DrawList, label: &str) -> Option<Vec2> {
    let captions = captions(list);
    let equal = captions.iter().rfind(|caption| caption.text == label);
    equal.or_else(|| captions.iter().rfind(|caption| caption.text.contains(label))).map(|caption| caption.area.center())
}

/// Describes text that overlaps other text, is cut short or leaves the window.
pub fn text_faults(list: &DrawList) -> Vec<String> {
    let items = list.in_order();
    let mut faults = Vec::new();
    let mut below: Vec<(usize, &str, Vec<Rect>)> = Vec::new();
    for (index, (scope, figure)) in items.iter().enumerate() {
        let Figure::Text(text) = figure else { continue };
        let (words, ink) = (text.shaped.text.as_str(), ink(scope, text));
        if text.style.loose || text.style.alpha <= 0.0 || ink.is_empty() || words.trim().is_empty() {
            continue;
        }
        let place = format!("{words:?} at {:.0}, {:.0}", ink[0].x, ink[0].y);
        faults.extend(own_fault(list.size, scope, text, &ink).map(|fault| format!("{place} {fault}")));
        for (other_index, other_words, other_ink) in &below {
            let is_shadow = *other_words == words && ink[0].min().distance(other_ink[0].min()) < 6.0;
            let is_parted = |point| items[*other_index..index].iter().any(|item| covers(list, item, point));
            if !is_shadow && overlap(&ink, other_ink).is_some_and(|point| !is_parted(point)) {
                faults.push(format!("{place} overlaps {other_words:?}"));
            }
        }
        below.push((index, words, ink));
    }
    faults
}

/// The visible box of each line's letters, which is tighter than the line.
fn ink(scope: &Scope, text: &Text) -> Vec<Rect> {
    let size = text.style.size;
    let boxes = text.shaped.lines.iter().map(|line| {
        let origin = text.origin(line);
        scope.visible(Rect::new(origin.x, origin.y + (line.baseline - 0.74) * size, line.width * size, 0.88 * size))
    });
    boxes.filter(|area| !area.is_empty()).collect()
}

fn own_fault(window: Vec2, scope: &Scope, text: &Text, ink: &[Rect]) -> Option<&'static str> {
    let window = Rect::between(Vec2::ZERO, window).expand(SLACK);
    // Text that is only partly scrolled into a clip is fine; text that could never fit in it is not.
    let is_too_wide = |clip: Rect| text.bounds().transformed(&scope.transform).width > clip.width + SLACK;
    if text.shaped.is_cut || scope.clip.is_some_and(is_too_wide) {
        return Some("is cut short");
    }
    ink.iter().any(|line| !window.contains(line.min()) || !window.contains(line.max())).then_some("leaves the window")
}

fn overlap(first: &[Rect], second: &[Rect]) -> Option<Vec2> {
    let mut shared = first.iter().flat_map(|one| second.iter().map(|other| one.intersect(*other)));
    shared.find(|area| area.width > SLACK && area.height > SLACK).map(Rect::center)
}

fn covers(list: &DrawList, (scope, figure): &(Scope, Figure), point: Vec2) -> bool {
    let opacity = |style: &Style| {
        let strongest = [style.fill, style.fill_to].iter().flatten().map(|color| color.alpha()).fold(0.0, f32::max);
        if style.blend == Blend::Normal { strongest * style.alpha } else { 0.0 }
    };
    let hides = |area, opacity| opacity * scope.alpha >= COVERING && scope.visible(area).contains(point);
    match figure {
        Figure::Shapes(shapes) => list.shapes[shapes.clone()].iter().any(|(outline, style)| match *outline {
            Outline::Rect(area) => hides(area, opacity(style)),
            Outline::Circle { center, radius } => {
                hides(Rect::between(center - radius, center + radius), opacity(style))
            }
            Outline::Arc { .. } => false,
        }),
        Figure::Polygon(points, style) => {
            hides(Rect::around(list.points[points.clone()].iter().copied()), opacity(style))
        }
        Figure::Sprites(sprites) => list.sprites[sprites.clone()].iter().any(|&Placed { at, art, look }| {
            let (art, look) = (&list.arts[art as usize], &list.looks[look as usize]);
            let area = look.placement(art).map(|(_, placement)| Rect::UNIT.transformed(&placement));
            area.is_some_and(|area| hides(Rect::between(area.min() + at, area.max() + at), look.alpha))
        }),
        _ => false,
    }
}
