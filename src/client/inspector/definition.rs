//! Edits a unit's definition. Every Flag of it changes at once, and its file only on Save.

use bevy::{prelude::*, reflect::DynamicTyped};
use bevy_inspector_egui::egui::{Button, Ui};

use super::{
    edits::{discard, edit_unit},
    fields::edit_fields,
    file_text,
    table::{CHANGED, RIGHT, WRONG, choose_one, heading},
};
use crate::{
    battle::{Battle, BattleView, FlagId},
    client::{hot_reload::HotReload, state::GameData},
    defs::{Dice, Draft, Unit},
    files::{CustomValue, FieldSpec, Literal, ValueWriter, set_number},
};

#[derive(Resource, Default)]
pub(super) struct UnitEditor {
    unit: String,
    /// The Flag whose unit was last shown.
    followed: Option<FlagId>,
    /// What came of the last thing tried.
    outcome: Option<Result<String, String>>,
}

pub(super) fn show(ui: &mut Ui, world: &mut World, subject: Option<FlagId>) {
    world.resource_scope(|world, mut editor: Mut<UnitEditor>| {
        let (catalog, before) = (world.resource::<GameData>().catalog.clone(), editor.unit.clone());
        let followed = std::mem::replace(&mut editor.followed, subject);
        if let Some(flag) = subject
            && followed != subject
        {
            let fought = &world.resource::<Battle>().catalog;
            let unit = fought.units.text_id(world.resource::<BattleView>().flag(flag).unit);
            // A warband's Flag has a unit with no file of its own.
            let parent = catalog.units.find(unit).err().and_then(|_| fought.parent_of_unit(unit));
            editor.unit = parent.unwrap_or_else(|| unit.into());
        }
        let id = catalog.units.find(&editor.unit).unwrap_or_default();
        editor.unit = catalog.units.text_id(id).into();
        let draft = match world.resource::<HotReload>().draft_of(&editor.unit) {
            Ok(draft) => draft,
            Err(cause) => return drop(ui.colored_label(WRONG, cause)),
        };
        ui.horizontal(|ui| {
            choose_one(ui, "unit", &catalog.units, &mut editor.unit);
            editor.file_buttons(ui, world, &draft);
        });
        editor.show_other_unsaved(ui, world);
        if editor.unit != before {
            editor.outcome = None;
        }
        editor.show_state(ui, world, &draft);
        if let Some((field, value)) = edit_definition(ui, world, &catalog.units[id]) {
            let set = |draft: &mut Draft, world: &World| {
                draft.set(&world.resource::<HotReload>().files(), &field, &value.to_line())
            };
            editor.outcome = edit_unit(world, &draft.id, &field, set).err().map(Err);
        }
        ui.add_space(7.0);
        file_text::show(ui, world, &draft);
    });
}

impl UnitEditor {
    fn file_buttons(&mut self, ui: &mut Ui, world: &mut World, draft: &Draft) {
        if ui.add_enabled(draft.is_changed(), Button::new("Save")).clicked() {
            let saved = world.resource_mut::<HotReload>().save(draft.clone());
            self.outcome = Some(saved.map(|()| format!("Saved {}.", draft.path.display())));
        }
        if ui.add_enabled(draft.is_changed(), Button::new("Discard changes")).clicked() {
            discard(world, draft.clone());
            self.outcome = None;
        }
    }

    /// Always one message, so that the values below do not jump as they are dragged.
    fn show_state(&self, ui: &mut Ui, world: &World, draft: &Draft) {
        let path = draft.path.display();
        let label = match &self.outcome {
            Some(Err(cause)) => ui.colored_label(WRONG, cause),
            _ if draft.is_outdated_by(&world.resource::<HotReload>().disk) => {
                ui.colored_label(WRONG, format!("{path} has changed on disk. Discard your changes to take it."))
            }
            _ if !draft.is_changed() && world.resource::<HotReload>().pending_of(&draft.id).is_some() => {
                ui.colored_label(CHANGED, "It has unsaved text that is not in use, under As text below.")
            }
            _ if draft.is_changed() => ui.colored_label(CHANGED, format!("Not yet saved to {path}.")),
            Some(Ok(news)) => ui.colored_label(RIGHT, news),
            _ => ui.label(format!("Changes are saved to {path}.")),
        };
        label.on_hover_text(std::path::absolute(&draft.path).unwrap_or_default().display().to_string());
    }

    fn show_other_unsaved(&mut self, ui: &mut Ui, world: &World) {
        let mut others = world.resource::<HotReload>().unsaved();
        others.retain(|id| *id != self.unit);
        if others.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(CHANGED, "Unsaved changes to");
            for id in others {
                if ui.button(&id).clicked() {
                    self.unit = id;
                }
            }
        });
    }
}

/// The path of the field that has been edited, such as `attacks.1.cooldown`, and its new value.
fn edit_definition(ui: &mut Ui, world: &World, unit: &Unit) -> Option<(String, Literal)> {
    let edit_part = |ui: &mut Ui, path: &str, part: &dyn Reflect| {
        let (field, value) = ui.push_id(path, |ui| edit_fields(ui, world, part)).inner?;
        Some((format!("{path}{field}"), value))
    };
    let mut change = edit_part(ui, "", unit);
    for (attack, number) in unit.attacks.iter().zip(1..) {
        heading(ui, format!("{}: {}", attack.name, attack.damage));
        let path = format!("attacks.{number}.damage");
        change = ui.push_id(&path, |ui| edit_dice(ui, world, attack.damage)).inner.map(|dice| (path, dice)).or(change);
        change = edit_part(ui, &format!("attacks.{number}."), attack).or(change);
    }
    for (modifier, position) in unit.modifiers.iter().filter_map(|modifier| Some((modifier, modifier.position?))) {
        heading(ui, &modifier.words);
        change = edit_part(ui, &format!("modifiers.{}.", position + 1), modifier).or(change);
    }
    change
}

/// A file has them as one value.
fn edit_dice(ui: &mut Ui, world: &World, mut dice: Dice) -> Option<Literal> {
    if dice.count == 0 {
        dice.sides = 6;
    }
    let (name, Literal::Number(number)) = edit_fields(ui, world, &dice)? else { return None };
    let field = FieldSpec::all_of(dice.reflect_type_info()).find(|field| field.name() == name)?;
    set_number(field.get_mut(&mut dice), number);
    dice.write(ValueWriter::PLAIN)
}
