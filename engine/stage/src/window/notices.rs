//! What the engine itself tells the player. It is drawn from Rust, so that it shows however broken the scripts are.

use glam::Vec2;
use trellis_content::Diagnostic;
use trellis_core::Fault;

use crate::draw::{
    canvas::Canvas,
    color::Color,
    list::{Figure, Style, TextStyle},
    rect::Rect,
    text::Font,
};

const PANEL: Color = Color::hex(0x1b1e27ff);
const TEXT: Color = Color::hex(0xf2f3f7ff);
const DIM: Color = Color::hex(0xaab0c0ff);
const RED: Color = Color::hex(0xff8a80ff);
const AMBER: Color = Color::hex(0xffcb6bff);
const GREEN: Color = Color::hex(0x9be89bff);
const MARGIN: f32 = 14.0;
const PADDING: f32 = 20.0;
const GAP: f32 = 8.0;
const WIDTH: f32 = 1040.0;
/// A script chooses its own error's text, which may be any length.
const MAX_LETTERS: usize = 4000;
pub const TOAST_SECONDS: f32 = 1.6;

struct Paragraph(String, TextStyle);

fn paragraph(text: &str, font: Font, size: f32, color: Color, lines: u32) -> Paragraph {
    let style =
        TextStyle { font, size, color, lines: Some(lines), width: Some(WIDTH - 2.0 * PADDING), ..Default::default() };
    Paragraph(text.trim_end().chars().take(MAX_LETTERS).collect(), style)
}

/// Draws whichever of the fault panel, the refusal's banner and the toast apply. `toast` is the seconds it has left.
pub fn draw(canvas: &mut Canvas, fault: Option<&Fault>, refusal: &[Diagnostic], toast: f32) {
    let size = canvas.list.size;
    let banner = refusal_text(refusal, if fault.is_some() { 6 } else { 12 });
    if let Some(fault) = fault {
        let scrim = Style { fill: Some(Color::hex(0x05060aa0)), ..Style::default() };
        canvas.add(Figure::Rect(Rect::between(Vec2::ZERO, size), scrim));
        let (text, above) = (fault_text(fault), height(canvas, &banner) + 2.0 * MARGIN);
        let top = ((size.y - height(canvas, &text)) / 2.0).max(above);
        panel(canvas, &text, top, RED);
    }
    if !banner.is_empty() {
        panel(canvas, &banner, MARGIN, AMBER);
    } else if toast > 0.0 && fault.is_none() {
        draw_toast(canvas, (toast * 3.0).min(1.0));
    }
}

fn fault_text(fault: &Fault) -> Vec<Paragraph> {
    let title =
        if fault.package.is_empty() { "Script error".into() } else { format!("Script error in {}", fault.package) };
    let place = if fault.file.is_empty() { String::new() } else { format!("{}:{}", fault.file, fault.line) };
    let mut text = vec![
        paragraph(&title, Font::Bold, 24.0, RED, 1),
        paragraph(&place, Font::Mono, 16.0, AMBER, 2),
        paragraph(&fault.message, Font::Regular, 18.0, TEXT, 5),
        paragraph(&fault.stack, Font::Mono, 13.0, DIM, 12),
        paragraph(
            "The game is paused and the run is safe. Save a fix to go on, or press Enter to try again.",
            Font::Bold,
            16.0,
            TEXT,
            1,
        ),
    ];
    text.retain(|Paragraph(words, _)| !words.is_empty());
    text
}

fn refusal_text(refusal: &[Diagnostic], lines: u32) -> Vec<Paragraph> {
    let errors: Vec<&Diagnostic> = refusal.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    let count = match errors.len() {
        0 => return Vec::new(),
        1 => "1 error".into(),
        count => format!("{count} errors, all in the log"),
    };
    let shown: Vec<String> = errors.iter().take(3).map(|error| error.to_string().trim_end().to_owned()).collect();
    vec![
        paragraph(&format!("Not reloaded: {count}. The last good version plays on."), Font::Bold, 17.0, AMBER, 1),
        paragraph(&shown.join("\n"), Font::Mono, 13.0, TEXT, lines),
    ]
}

fn height(canvas: &mut Canvas, text: &[Paragraph]) -> f32 {
    let lines: f32 = text.iter().map(|Paragraph(words, style)| canvas.measure(words.as_bytes(), style).y + GAP).sum();
    lines - GAP + 2.0 * PADDING
}

fn frame(edge: Color, alpha: f32) -> Style {
    Style { fill: Some(PANEL), stroke: Some(edge), width: 2.0, radius: 10.0, alpha, ..Style::default() }
}

fn panel(canvas: &mut Canvas, text: &[Paragraph], top: f32, edge: Color) {
    let area = Rect::new((canvas.list.size.x - WIDTH) / 2.0, top, WIDTH, height(canvas, text));
    canvas.add(Figure::Rect(area, frame(edge, 1.0)));
    let mut at = area.min() + PADDING;
    for Paragraph(words, style) in text {
        at.y += canvas.text(words.as_bytes(), at, *style).y + GAP;
    }
}

fn draw_toast(canvas: &mut Canvas, alpha: f32) {
    let area = Rect::new(canvas.list.size.x / 2.0 - 66.0, MARGIN, 132.0, 36.0);
    canvas.add(Figure::Rect(area, frame(GREEN, alpha)));
    let style = TextStyle { font: Font::Bold, color: GREEN, align: 0.5, valign: 0.5, alpha, ..TextStyle::default() };
    canvas.text(b"Reloaded", area.center(), style);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::reading;

    #[test]
    fn the_longest_fault_and_refusal_fit_together() {
        let long = "word ".repeat(50_000);
        let fault =
            Fault { message: long.clone(), package: "m".into(), file: "a.luau".into(), line: 7, stack: long.clone() };
        let mut canvas = Canvas::new(Vec2::new(1280.0, 720.0));
        draw(&mut canvas, Some(&fault), &[Diagnostic::error(long)], 1.0);
        for text in ["Script error in m", "a.luau:7", "Save a fix", "Not reloaded: 1 error"] {
            assert!(reading::find(&canvas.list, text).is_some(), "{text}");
        }
        assert!(reading::text_faults(&canvas.list).iter().all(|fault| fault.ends_with("is cut short")));
    }
}
