//! Goes into the editor and out of it, and keeps its picture up to date.

use bevy::{prelude::*, time::TimeSystems};
use bevy_inspector_egui::bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};

use super::{
    Editor,
    faults::Faults,
    pointer::{DragAction, FieldDrag},
    window::show_editor,
};
use crate::client::{
    hud::{BuildHud, HudSlots, side_tray},
    render::OrbitCamera,
    state::{EditorTrial, ErrorNotice, GameData, Launch, LaunchBattle, Screen},
    widgets::{Look, OnPress, row, small_button},
};

pub(in crate::client) fn plugin(app: &mut App) {
    app.add_systems(First, keep_up.after(LaunchBattle).before(TimeSystems).run_if(in_state(Screen::Editor)));
    app.add_systems(EguiPrimaryContextPass, show_editor).add_systems(OnExit(Screen::Editor), step_aside);
    app.add_systems(PostUpdate, hold_exit.after(EguiPostUpdateSet::EndPass).run_if(resource_exists::<Editor>));
    app.add_systems(BuildHud, offer_way_back.run_if(resource_exists::<EditorTrial>)).add_observer(super::keys::press);
}

/// With no id, it goes on with what it had. Returns false, having told the player why, if it cannot.
pub(in crate::client) fn enter(world: &mut World, id: Option<&str>) -> bool {
    if id.is_some() || !world.contains_resource::<Editor>() {
        match Editor::open(world.resource(), id) {
            Ok(editor) => world.insert_resource(editor),
            Err(cause) => {
                world.resource_mut::<ErrorNotice>().0 = Some(cause);
                return false;
            }
        }
    }
    world.resource_mut::<Time<Virtual>>().pause();
    Screen::Editor.open(world);
    true
}

fn step_aside(mut editor: ResMut<Editor>) {
    editor.finish_typing();
    editor.drag = None;
    editor.is_shown = false;
    editor.preview.is_on_stage = false;
}

/// At the start of a frame, so that the whole frame is of one battle.
fn keep_up(world: &mut World) {
    world.resource_scope(|world, editor: Mut<Editor>| {
        let editor = editor.into_inner();
        editor.take_in(&world.resource::<GameData>().catalog);
        if let Some(Err(cause)) = editor.request.take().map(|request| editor.carry_out(request, world)) {
            editor.complain(&cause);
        }
        if !editor.preview.is_on_stage {
            let orbit = editor.camera.unwrap_or_else(|| editor.overview(world));
            world.insert_resource(OrbitCamera::at(orbit));
        }
        editor.camera = Some(world.resource::<OrbitCamera>().wanted);
        let is_new = !std::mem::replace(&mut editor.is_shown, true);
        if is_new {
            editor.preview.show(world, &editor.document, &editor.catalog);
        }
        let is_settled = match &mut editor.drag {
            Some(FieldDrag { action: DragAction::Sculpt(stroke), .. }) => {
                editor.preview.show_stroke(world, stroke);
                false
            }
            _ => editor.preview.settle(world, &editor.catalog),
        };
        if is_new || is_settled {
            editor.faults = Faults::of(&editor.document, &editor.contents, &editor.diagnostics, &editor.preview);
        }
    });
}

fn offer_way_back(slots: Res<HudSlots>, mut commands: Commands) {
    let back = small_button(
        "Back to the editor (F5)",
        Look::Plain,
        OnPress::new(|world| world.insert_resource(Launch::Editor(None))),
    );
    commands.spawn((side_tray(row(0.0)), ChildOf(slots.notices), children![back]));
}

/// The first try to quit is refused while there is work that no file holds.
fn hold_exit(
    mut exits: ResMut<Messages<AppExit>>,
    mut editor: ResMut<Editor>,
    mut has_warned: Local<bool>,
    mut commands: Commands,
) {
    if exits.is_empty() {
        return;
    }
    editor.refresh();
    if editor.unkept.is_some() && !std::mem::replace(&mut *has_warned, true) {
        exits.clear();
        editor.complain("your changes would be lost: make room on the disk and save, or quit again to drop them");
        commands.insert_resource(Launch::Editor(None));
    }
}
