//! Edits a unit's definition. Every Flag of it changes at once, and its file only on Save.

use bevy::{prelude::*, reflect::structs::Struct};
use bevy_inspector_egui::{
    egui::{Button, Ui},
    prelude::*,
};

use super::{
    edits::{discard, edit_unit},
    file_text,
    table::{CHANGED, RIGHT, WRONG, choose_one, edit_value, heading},
};
use crate::{
    battle::{Battle, BattleView, FlagId},
    client::{hot_reload::HotReload, state::GameData},
    defs::{Attack, Dice, Draft, Unit},
};

#[derive(Resource, Default)]
pub(super) struct Editor {
    unit: String,
    /// The Flag whose unit was last shown.
    followed: Option<FlagId>,
    /// What came of the last thing tried.
    outcome: Option<Result<String, String>>,
}

/// Its fields are named as in the file, as are those of the other sheets.
#[derive(Reflect, InspectorOptions, Clone)]
#[reflect(InspectorOptions)]
struct UnitSheet {
    #[inspector(speed = 0.5)]
    cost: u32,
    #[inspector(min = 1, max = 10_000, speed = 0.2)]
    soldiers: u32,
    /// Of one soldier.
    #[inspector(min = 0.001, speed = 1.0)]
    health: f64,
    #[inspector(min = 0.0, max = 1000.0, speed = 0.02)]
    speed: f64,
    accuracy: f64,
    defence: f64,
    armour: f64,
    initiative: f64,
    #[inspector(speed = 0.5)]
    morale: f64,
    #[inspector(min = 0.1, speed = 0.5)]
    stamina: f64,
    #[inspector(min = 0.1, max = 100.0, speed = 0.01)]
    spacing: f32,
    #[inspector(min = 1, max = 10_000)]
    width: u32,
}

/// The first three make its `damage`.
#[derive(Reflect, InspectorOptions, Clone)]
#[reflect(InspectorOptions)]
struct AttackSheet {
    #[inspector(max = 100, speed = 0.05)]
    dice: u32,
    #[inspector(min = 1, max = 1000)]
    sides: u32,
    bonus: f64,
    #[inspector(min = 0.001, speed = 0.02)]
    cooldown: f64,
}

#[derive(Reflect, InspectorOptions, Clone)]
#[reflect(InspectorOptions)]
struct ShotSheet {
    #[inspector(min = 0.1, speed = 0.5)]
    range: f64,
}

#[derive(Reflect, InspectorOptions, Clone)]
#[reflect(InspectorOptions)]
struct ModifierSheet {
    #[inspector(speed = 0.5)]
    percent: f64,
    add: f64,
}

pub(super) fn show(ui: &mut Ui, world: &mut World, subject: Option<FlagId>) {
    world.resource_scope(|world, mut editor: Mut<Editor>| {
        let (catalog, before) = (world.resource::<GameData>().catalog.clone(), editor.unit.clone());
        let followed = std::mem::replace(&mut editor.followed, subject);
        if let Some(flag) = subject.filter(|_| followed != subject) {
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
        if let Some((field, value)) = edit_sheets(ui, world, &catalog.units[id]) {
            let set =
                |draft: &mut Draft, world: &World| draft.set(&world.resource::<HotReload>().files(), &field, &value);
            editor.outcome = edit_unit(world, &draft.id, &field, set).err().map(Err);
        }
        ui.add_space(7.0);
        file_text::show(ui, world, &draft);
    });
}

impl Editor {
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

/// The sheet after an edit, the name of the field that differs, and its value as RON.
fn edited<T: Struct + Reflect + Clone>(
    ui: &mut Ui,
    world: &World,
    salt: (&str, usize),
    was: T,
) -> Option<(T, String, String)> {
    let (was, now) = ui.push_id(salt, |ui| edit_value(ui, world, was)).inner?;
    let as_ron = |sheet: &T, index| Some(format!("{:?}", sheet.field_at(index)?).trim_end_matches(".0").to_owned());
    let index = (0..now.field_len()).find(|index| as_ron(&now, *index) != as_ron(&was, *index))?;
    Some((now.clone(), now.name_at(index)?.to_owned(), as_ron(&now, index)?))
}

fn edit_sheets(ui: &mut Ui, world: &World, unit: &Unit) -> Option<(String, String)> {
    let Unit {
        cost,
        soldiers,
        health,
        speed,
        accuracy,
        defence,
        armour,
        initiative,
        morale,
        stamina,
        spacing,
        width,
        ..
    } = *unit;
    let sheet = UnitSheet {
        cost,
        soldiers,
        health,
        speed,
        accuracy,
        defence,
        armour,
        initiative,
        morale,
        stamina,
        spacing,
        width,
    };
    let mut change = edited(ui, world, ("unit", 0), sheet).map(|(_, field, value)| (field, value));
    for (attack, number) in unit.attacks.iter().zip(1..) {
        heading(ui, format!("{}: {}", attack.name, attack.damage));
        change = edit_attack(ui, world, attack, number)
            .map(|(field, value)| (format!("attacks.{number}.{field}"), value))
            .or(change);
    }
    for (modifier, position) in unit.modifiers.iter().filter_map(|modifier| Some((modifier, modifier.position?))) {
        heading(ui, &modifier.words);
        let (number, sheet) = (position + 1, ModifierSheet { percent: modifier.percent, add: modifier.add });
        change = edited(ui, world, ("modifier", number), sheet)
            .map(|(_, field, value)| (format!("modifiers.{number}.{field}"), value))
            .or(change);
    }
    change
}

fn edit_attack(ui: &mut Ui, world: &World, attack: &Attack, number: usize) -> Option<(String, String)> {
    let Dice { count: dice, sides, flat: bonus } = attack.damage;
    let sheet = AttackSheet { dice, sides: if dice == 0 { 6 } else { sides }, bonus, cooldown: attack.cooldown };
    let blow = edited(ui, world, ("attack", number), sheet).map(|(now, field, value)| {
        match (Dice { count: now.dice, sides: now.sides, flat: now.bonus }) {
            _ if field == "cooldown" => (field, value),
            flat @ Dice { count: 0, .. } => ("damage".into(), flat.to_string()),
            dice => ("damage".into(), format!("\"{dice}\"")),
        }
    });
    let shot = attack.range.and_then(|range| edited(ui, world, ("shot", number), ShotSheet { range }));
    blow.or(shot.map(|(_, field, value)| (field, value)))
}
