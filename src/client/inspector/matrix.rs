//! The balance of all units, as a heat map.

use bevy_inspector_egui::egui::{Align2, Color32, FontId, Rect, Sense, Ui, vec2};

use crate::lab::Balance;

const NAMES: f32 = 112.0;

pub(super) fn show_matrix(ui: &mut Ui, balance: &Balance) {
    let count = balance.opponents.len() as f32;
    let side = ((ui.available_width() - NAMES) / count).min(24.0);
    let (response, painter) = ui.allocate_painter(vec2(NAMES + side * count, side * (count + 1.0)), Sense::hover());
    let font = FontId::proportional(side * 0.62);
    let ink = ui.visuals().text_color();
    let cell = |row: usize, column: usize| {
        Rect::from_min_size(
            response.rect.min + vec2(NAMES + column as f32 * side, (row + 1) as f32 * side),
            vec2(side, side),
        )
    };
    for (index, row) in balance.rows.iter().enumerate() {
        let name = format!("{} {}", row.unit.name, index + 1);
        painter.text(cell(index, 0).left_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER, name, font.clone(), ink);
        painter.text(cell(0, index).center() - vec2(0.0, side), Align2::CENTER_CENTER, index + 1, font.clone(), ink);
        for (column, score) in row.duels.iter().enumerate().filter_map(|(column, score)| Some((column, (*score)?))) {
            let [red, green, blue] = Balance::colour_of(score.points());
            painter.rect_filled(cell(index, column).shrink(0.5), 2.0, Color32::from_rgb(red, green, blue));
            if response.hover_pos().is_some_and(|at| cell(index, column).contains(at)) {
                let [own, theirs] = score.soldiers;
                let other = &balance.opponents[column].name;
                let tip = format!("{own} {} against {theirs} {other}: {:.0}%", row.unit.name, score.points() * 100.0);
                response.clone().on_hover_text_at_pointer(tip);
            }
        }
    }
    ui.label(format!("Blue where the row wins, and orange where it loses, {}.", balance.terms.words()));
    balance.remarks().into_iter().for_each(|remark| drop(ui.label(remark)));
}
