//! What the tabs have in common.

use bevy::prelude::{AppTypeRegistry, Reflect, World};
use bevy_inspector_egui::{
    egui::{Align, Color32, ComboBox, Id, Key, Layout, ProgressBar, RichText, Ui, vec2},
    reflect_inspector::ui_for_value,
};

use crate::{
    battle::Battle,
    client::{job::Job, widgets::minutes_and_seconds},
    files::Table,
    lab::ExplanationLine,
};

pub(super) const CHANGED: Color32 = Color32::from_rgb(255, 214, 92);
pub(super) const SOURCE: Color32 = Color32::from_rgb(150, 185, 220);
pub(super) const WRONG: Color32 = Color32::from_rgb(255, 148, 102);
pub(super) const RIGHT: Color32 = Color32::from_rgb(150, 235, 200);

pub(super) fn heading(ui: &mut Ui, words: impl Into<String>) {
    ui.add_space(7.0);
    ui.label(RichText::new(words).strong().size(14.5));
}

/// As the battle's clock shows it, and to a tenth of a second.
pub(super) fn moment(world: &World, tick: u64) -> String {
    let seconds = world.resource::<Battle>().seconds_at(tick) + 1e-6;
    format!("{}.{}", minutes_and_seconds(seconds), (seconds.fract() * 10.0) as u8)
}

pub(super) fn show_lines(ui: &mut Ui, lines: impl IntoIterator<Item = ExplanationLine>) {
    let cell = |ui: &mut Ui, width: f32, layout: Layout, text: RichText| {
        ui.allocate_ui_with_layout(vec2(width, 15.0), layout, |ui| {
            ui.set_min_width(width);
            ui.label(text);
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for line in lines {
            match line {
                ExplanationLine::Step { label, value, note } => ui.horizontal_top(|ui| {
                    cell(ui, 104.0, Layout::left_to_right(Align::Min), label.into());
                    cell(ui, 58.0, Layout::right_to_left(Align::Min), RichText::new(value).strong());
                    ui.horizontal_wrapped(|ui| ui.label(note));
                }),
                ExplanationLine::Cause { words, source } => ui.horizontal_top(|ui| {
                    ui.add_space(14.0);
                    ui.horizontal_wrapped(|ui| {
                        ui.colored_label(CHANGED, words);
                        // The folders are in the tip, and a click copies the whole.
                        let file = source.rsplit(['/', '\\']).next().unwrap_or_default();
                        if ui.link(RichText::new(file).color(SOURCE)).on_hover_text(&source).clicked() {
                            ui.ctx().copy_text(source);
                        }
                    });
                }),
            };
        }
    });
}

/// Chooses an id. With `blank`, none is a choice too, by that name.
pub(super) fn choose<T>(
    ui: &mut Ui,
    salt: impl std::hash::Hash,
    table: &Table<T>,
    chosen: &mut Option<String>,
    blank: Option<&str>,
) {
    let shown = chosen.as_deref().or(blank).unwrap_or_default().to_owned();
    ComboBox::from_id_salt(salt).width(120.0).height(400.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        blank.into_iter().for_each(|blank| drop(ui.selectable_value(chosen, None, blank)));
        for id in table.iter().map(|(id, _)| table.text_id(id)) {
            ui.selectable_value(chosen, Some(id.to_owned()), id);
        }
    });
}

pub(super) fn choose_one<T>(ui: &mut Ui, salt: impl std::hash::Hash, table: &Table<T>, chosen: &mut String) {
    let mut choice = Some(std::mem::take(chosen));
    choose(ui, salt, table, &mut choice, None);
    *chosen = choice.unwrap_or_default();
}

/// Its progress, and then its result.
pub(super) fn show_job<T: Send + Sync + 'static>(
    ui: &mut Ui,
    job: &mut Option<Job<T>>,
    show: impl FnOnce(&mut Ui, &T),
) {
    match job.as_mut().map(|job| (job.done(), job.result())) {
        Some((_, Some(Ok(result)))) => show(ui, result),
        Some((_, Some(Err(cause)))) => drop(ui.colored_label(WRONG, cause)),
        Some((done, None)) => drop(ui.horizontal(|ui| {
            if ui.button("Stop").clicked() {
                *job = None;
            }
            ui.add(ProgressBar::new(done).show_percentage());
        })),
        None => {}
    }
}

/// The value before and after an edit.
pub(super) fn edit_value<T: Reflect + Clone>(ui: &mut Ui, world: &World, was: T) -> Option<(T, T)> {
    let mut now = was.clone();
    let is_changed = ui_for_value(&mut now, ui, &world.resource::<AppTypeRegistry>().read());
    once_typed(ui, is_changed.then_some((was, now)))
}

/// Holds back an edit that is being typed until it is whole, or `400` would be 4 first.
pub(super) fn once_typed<T: Clone + Send + Sync + 'static>(ui: &mut Ui, edit: Option<T>) -> Option<T> {
    let key = ui.id().with("typed");
    let focus = ui.memory(|memory| memory.focused());
    let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
    ui.data_mut(|data| {
        let typed = data.get_temp::<(Option<Id>, T)>(key).filter(|(field, _)| *field != focus);
        if typed.is_some() {
            data.remove::<(Option<Id>, T)>(key);
        }
        match edit {
            Some(edit) if focus.is_some() => drop(data.insert_temp(key, (focus, edit))),
            Some(edit) => return Some(edit),
            None => {}
        }
        if is_given_up { None } else { typed.map(|(_, edit)| edit) }
    })
}
