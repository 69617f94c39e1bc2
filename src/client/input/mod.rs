//! The player's mouse and keys.

mod keys;
mod orders;
mod pointer;
mod selecting;
mod steering;

use bevy::prelude::*;

use super::session::FrameStep;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<pointer::Pointer>().add_message::<pointer::Gesture>();
    app.add_systems(Startup, selecting::spawn_box);
    let handle = (
        pointer::read_pointer,
        selecting::select,
        selecting::show_box,
        orders::give_orders,
        (keys::press_keys, steering::pan_by_keys)
            .run_if(not(bevy_inspector_egui::bevy_egui::input::egui_wants_any_keyboard_input)),
        steering::follow_pointer,
    );
    app.add_systems(Update, handle.chain().in_set(FrameStep::Input));
}

fn shift_held(keys: &ButtonInput<KeyCode>) -> bool {
    held(keys, [KeyCode::ShiftLeft, KeyCode::ShiftRight])
}

/// On a slow frame a key may go down and up again, and must still count for what it modified.
fn held(keys: &ButtonInput<KeyCode>, either: [KeyCode; 2]) -> bool {
    keys.any_pressed(either) || keys.any_just_released(either)
}
