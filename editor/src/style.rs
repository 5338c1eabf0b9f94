//! The tools' fonts and colours.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, FontData, FontFamily, RichText, Theme, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0x7f, 0xd1, 0x8b);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x8a, 0x80);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x62);
pub const LINK: Color32 = Color32::from_rgb(0x86, 0xbd, 0xf5);
pub const FAINT: Color32 = Color32::from_rgb(0x94, 0x9c, 0xa8);
pub const WELL: Color32 = Color32::from_rgb(0x13, 0x16, 0x1b);
pub const TILE: Color32 = Color32::from_rgb(0x2c, 0x32, 0x3c);

pub fn install(context: &Context) {
    let fonts = [
        ("sans", notosans::REGULAR_TTF, FontFamily::Proportional, FontPriority::Highest),
        ("symbols", dejavu::sans::regular(), FontFamily::Proportional, FontPriority::Lowest),
        ("mono", dejavu::sans_mono::regular(), FontFamily::Monospace, FontPriority::Highest),
    ];
    for (name, bytes, family, priority) in fonts {
        context.add_font(FontInsert::new(
            name,
            FontData::from_static(bytes),
            vec![InsertFontFamily { family, priority }],
        ));
    }
    // What is typed gets in on the press, before the click takes its box off the screen.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.indent = 12.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.text_styles.entry(egui::TextStyle::Small).and_modify(|font| font.size = 11.0);
        style.text_styles.entry(egui::TextStyle::Monospace).and_modify(|font| font.size = 12.0);
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(0x1e, 0x22, 0x29);
        (visuals.window_fill, visuals.extreme_bg_color, visuals.hyperlink_color) = (visuals.panel_fill, WELL, LINK);
        visuals.faint_bg_color = Color32::from_rgb(0x24, 0x29, 0x31);
        visuals.selection.bg_fill = Color32::from_rgb(0x2f, 0x62, 0x45);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.weak_text_color = Some(FAINT);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xd0);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(0xe0);
        (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) = (TILE, Color32::from_gray(0x48));
    });
}

/// A wrapped message in the colour of errors.
pub fn error(ui: &mut Ui, message: &str) {
    ui.add(egui::Label::new(RichText::new(message).color(ERROR)).wrap());
}

/// A heading within a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(ACCENT));
}

/// Lays `add` out from the left in a box of exactly this width, and cuts off what does not fit.
pub fn column<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, area) = ui.allocate_space(vec2(width, ui.spacing().interact_size.y + 2.0));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout));
    inner.shrink_clip_rect(area.expand(2.0));
    inner.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    add(&mut inner)
}

/// A text box that hands its text over when Enter is pressed or the focus leaves. Escape drops what was typed.
pub fn typed(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    build: impl FnOnce(&mut String) -> egui::TextEdit,
) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let kept = ui.data_mut(|data| data.remove_temp::<String>(id));
    let kept = kept.filter(|_| ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id)));
    let mut text = kept.clone().unwrap_or_else(|| shown.to_owned());
    let response = ui.add(build(&mut text).id(id)).accessible_name(name);
    // Until something is typed, the box follows a value that changes under it.
    let is_edited = kept.is_some() || response.changed();
    if is_edited && response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_dropped = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (is_edited && response.lost_focus() && !is_dropped && text != shown).then_some(text)
}
