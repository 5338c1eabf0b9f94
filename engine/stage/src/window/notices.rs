//! What the engine itself tells the player. It is drawn from Rust, so that it shows however broken the scripts are.

use std::rc::Rc;

use glam::Vec2;
use trellis_content::Diagnostic;
use trellis_core::Fault;

use crate::draw::{
    canvas::Canvas,
    color::Color,
    fonts::Fonts,
    list::{Outline, Style, TextStyle},
    rect::Rect,
};

const PANEL: Color = Color::hex(0x1b1e27ff);
pub const TEXT: Color = Color::hex(0xf2f3f7ff);
pub const DIM: Color = Color::hex(0xaab0c0ff);
const RED: Color = Color::hex(0xff8a80ff);
const AMBER: Color = Color::hex(0xffcb6bff);
pub const GREEN: Color = Color::hex(0x9be89bff);
const MARGIN: f32 = 14.0;
const PADDING: f32 = 20.0;
const GAP: f32 = 8.0;
const WIDTH: f32 = 1040.0;
/// A script chooses its own error's text, which may be any length.
const MAX_LETTERS: usize = 4000;
pub const TOAST_SECONDS: f32 = 1.6;

/// Its words, the name of its font, and the rest of its style.
pub struct Paragraph(String, &'static str, TextStyle);

/// A canvas, and the built-in fonts, which no package can break.
pub struct Pen<'a>(pub &'a mut Canvas, pub &'a Rc<Fonts>);

impl Pen<'_> {
    pub fn measure(&mut self, Paragraph(words, font, style): &Paragraph) -> Vec2 {
        self.0.measure(self.1, words.as_bytes(), &TextStyle { font: self.1.find(font).unwrap_or_default(), ..*style })
    }

    pub fn write(&mut self, Paragraph(words, font, style): &Paragraph, at: Vec2) -> Vec2 {
        self.0.text(self.1, words.as_bytes(), at, TextStyle { font: self.1.find(font).unwrap_or_default(), ..*style })
    }
}

pub fn paragraph(text: &str, font: &'static str, size: f32, color: Color, lines: u32) -> Paragraph {
    let style = TextStyle { size, color, lines: Some(lines), width: Some(WIDTH - 2.0 * PADDING), ..Default::default() };
    Paragraph(text.trim_end().chars().take(MAX_LETTERS).collect(), font, style)
}

/// Draws whichever of the fault panel, the refusal's banner and the toast apply. `toast` is the seconds it has left.
pub fn draw(pen: &mut Pen, fault: Option<&Fault>, refusal: &[Diagnostic], toast: f32) {
    let size = pen.0.list.size;
    let banner = refusal_text(refusal, if fault.is_some() { 6 } else { 12 });
    if let Some(fault) = fault {
        dim_all(pen);
        let (text, above) = (fault_text(fault), height(pen, &banner) + 2.0 * MARGIN);
        let top = ((size.y - height(pen, &text)) / 2.0).max(above);
        panel(pen, &text, top, RED);
    }
    if !banner.is_empty() {
        panel(pen, &banner, MARGIN, AMBER);
    } else if toast > 0.0 && fault.is_none() {
        draw_toast(pen, (toast * 3.0).min(1.0));
    }
}

pub fn dim_all(pen: &mut Pen) {
    let scrim = Style { fill: Some(Color::hex(0x05060aa0)), ..Style::default() };
    pen.0.add_shape(Outline::Rect(Rect::between(Vec2::ZERO, pen.0.list.size)), scrim);
}

fn fault_text(fault: &Fault) -> Vec<Paragraph> {
    let title =
        if fault.package.is_empty() { "Script error".into() } else { format!("Script error in {}", fault.package) };
    let place = if fault.file.is_empty() { String::new() } else { format!("{}:{}", fault.file, fault.line) };
    let mut text = vec![
        paragraph(&title, "bold", 24.0, RED, 1),
        paragraph(&place, "mono", 16.0, AMBER, 2),
        paragraph(&fault.message, "regular", 18.0, TEXT, 5),
        paragraph(&fault.stack, "mono", 13.0, DIM, 12),
        paragraph(
            "The game is paused and the run is safe. Save a fix to go on, or press Enter to try again.",
            "bold",
            16.0,
            TEXT,
            1,
        ),
    ];
    text.retain(|Paragraph(words, ..)| !words.is_empty());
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
        paragraph(&format!("Not reloaded: {count}. The last good version plays on."), "bold", 17.0, AMBER, 1),
        paragraph(&shown.join("\n"), "mono", 13.0, TEXT, lines),
    ]
}

fn height(pen: &mut Pen, text: &[Paragraph]) -> f32 {
    let lines: f32 = text.iter().map(|paragraph| pen.measure(paragraph).y + GAP).sum();
    lines - GAP + 2.0 * PADDING
}

pub fn frame(edge: Color, alpha: f32) -> Style {
    Style { fill: Some(PANEL), stroke: Some(edge), width: 2.0, radius: 10.0, alpha, ..Style::default() }
}

fn panel(pen: &mut Pen, text: &[Paragraph], top: f32, edge: Color) {
    let area = Rect::new((pen.0.list.size.x - WIDTH) / 2.0, top, WIDTH, height(pen, text));
    pen.0.add_shape(Outline::Rect(area), frame(edge, 1.0));
    let mut at = area.min() + PADDING;
    for paragraph in text {
        at.y += pen.write(paragraph, at).y + GAP;
    }
}

fn draw_toast(pen: &mut Pen, alpha: f32) {
    let area = Rect::new(pen.0.list.size.x / 2.0 - 66.0, MARGIN, 132.0, 36.0);
    pen.0.add_shape(Outline::Rect(area), frame(GREEN, alpha));
    let style = TextStyle { color: GREEN, align: 0.5, valign: 0.5, alpha, ..TextStyle::default() };
    pen.write(&Paragraph("Reloaded".into(), "bold", style), area.center());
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
        draw(&mut Pen(&mut canvas, &Rc::new(Fonts::new(&[], &[]))), Some(&fault), &[Diagnostic::error(long)], 1.0);
        for text in ["Script error in m", "a.luau:7", "Save a fix", "Not reloaded: 1 error"] {
            assert!(reading::find(&canvas.list, text).is_some(), "{text}");
        }
        assert!(reading::text_faults(&canvas.list).iter().all(|fault| fault.ends_with("is cut short")));
    }
}
