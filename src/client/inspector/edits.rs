//! Makes the inspector's changes, and takes them back.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Button, Key, Modifiers, Ui};

use crate::{
    battle::{BattleView, Command, CommandQueue, Edit, FlagId, Footprint, Presence},
    client::{hot_reload::HotReload, settings::with_command_key, state::OnBattleJump},
    defs::{Catalog, Draft},
};

/// Changes to one value that follow each other this closely are one drag, and are undone together.
const MERGE_SECONDS: f64 = 1.5;

enum UndoState {
    Flag(FlagId, Edit),
    /// A unit's id, and the text of its file.
    Unit(String, String),
}

/// The latest last, each with what it changed and when.
#[derive(Resource, Default)]
struct UndoStack(Vec<(UndoState, String, f64)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UndoStack>();
    app.add_systems(OnBattleJump, |mut undo: ResMut<UndoStack>| {
        undo.0.retain(|(before, ..)| matches!(before, UndoState::Unit(..)))
    });
}

fn remember(world: &mut World, before: UndoState, what: String) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let steps = &mut world.resource_mut::<UndoStack>().into_inner().0;
    match steps.last_mut().filter(|(_, last, then)| *last == what && now - then < MERGE_SECONDS) {
        Some((.., then)) => *then = now,
        None => steps.push((before, what, now)),
    }
}

pub(super) fn edit_flag(world: &mut World, id: FlagId, edit: Edit, what: &str) {
    let flag = world.resource::<BattleView>().flag(id);
    let is_resized = edit.soldiers.is_some() || edit.full_strength.is_some() || edit.health.is_some();
    let before = Edit {
        soldiers: None,
        full_strength: is_resized.then_some(flag.health.full_strength),
        health: is_resized.then_some(flag.health.pool),
        morale: edit.morale.and(Some(flag.morale.value)),
        stamina: edit.stamina.and(Some(flag.stamina)),
        at: edit.at.and(Some(flag.at())),
        facing: edit.facing.and(Some(Footprint::degrees_of(flag.footprint.facing))),
        present: edit.present.and(Some(flag.presence == Presence::Present)),
    };
    remember(world, UndoState::Flag(id, before), format!("{what} of {}", super::title_of(world, id)));
    world.resource_mut::<CommandQueue>().send(Command::Edit { flag: id, edit });
}

/// For a Flag that is about to be spawned.
pub(super) fn remember_spawning(world: &mut World, id: FlagId) {
    remember(
        world,
        UndoState::Flag(id, Edit { present: Some(false), ..default() }),
        format!("new Flag {}", id.index() + 1),
    );
}

/// A change that would leave the data with a fault is refused.
pub(super) fn edit_unit(
    world: &mut World,
    id: &str,
    what: &str,
    change: impl FnOnce(&mut Draft, &World) -> Result<(), String>,
) -> Result<(), String> {
    let mut draft = world.resource::<HotReload>().draft_of(id)?;
    let before = UndoState::Unit(id.into(), draft.text.clone());
    change(&mut draft, world)?;
    Catalog::load(&draft.laid_over(&world.resource::<HotReload>().files()))
        .map_err(|error| error.0.briefly().take(4).collect::<Vec<_>>().join("\n"))?;
    remember(world, before, format!("{what} of {id}"));
    world.resource_mut::<HotReload>().keep(draft);
    Ok(())
}

pub(super) fn discard(world: &mut World, draft: Draft) {
    world.resource_mut::<HotReload>().discard(&draft.id);
    remember(world, UndoState::Unit(draft.id.clone(), draft.text), format!("discarding of {}", draft.id));
}

pub(super) fn undo_button(ui: &mut Ui, world: &mut World) {
    let last = world
        .resource::<UndoStack>()
        .0
        .last()
        .map(|(_, what, _)| format!("The {what} ({})", with_command_key("Ctrl+Z")));
    let button = ui.add_enabled(last.is_some(), Button::new("Undo")).on_hover_text(last.unwrap_or_default());
    let is_typed =
        !ui.ctx().egui_wants_keyboard_input() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z));
    match (button.clicked() || is_typed).then(|| world.resource_mut::<UndoStack>().0.pop()).flatten() {
        Some((UndoState::Flag(flag, edit), ..)) => {
            world.resource_mut::<CommandQueue>().send(Command::Edit { flag, edit })
        }
        Some((UndoState::Unit(id, text), ..)) => {
            if let Ok(mut draft) = world.resource::<HotReload>().draft_of(&id) {
                draft.text = text;
                world.resource_mut::<HotReload>().keep(draft);
            }
        }
        None => {}
    }
}
