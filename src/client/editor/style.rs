//! The game's colours, for egui.

use bevy_inspector_egui::egui::{Color32, RichText, Stroke, Ui};

pub(super) const GOLD: Color32 = Color32::from_rgb(255, 214, 92);
pub(super) const PAPER: Color32 = Color32::from_rgb(20, 23, 28);
pub(super) const BAD: Color32 = Color32::from_rgb(255, 120, 100);
pub(super) const WARNING: Color32 = Color32::from_rgb(255, 190, 110);
pub(super) const GOOD: Color32 = Color32::from_rgb(153, 235, 204);
const BRONZE: Color32 = Color32::from_rgb(107, 82, 26);

pub(super) fn dress(ui: &mut Ui) {
    let visuals = ui.visuals_mut();
    visuals.panel_fill = PAPER;
    visuals.selection.bg_fill = BRONZE;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
    visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(240);
    visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(51, 54, 61);
    visuals.widgets.inactive.bg_fill = Color32::from_rgb(74, 79, 89);
    visuals.weak_text_alpha = 0.75;
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.spacing_mut().scroll = bevy_inspector_egui::egui::style::ScrollStyle::solid();
}

pub(super) fn subheading(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).color(GOLD));
}
