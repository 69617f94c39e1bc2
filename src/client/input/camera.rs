//! Moving the camera.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

use super::{InputState, events::is_command_key};
use crate::{
    battle::Battle,
    client::{
        render::OrbitCamera,
        settings::{Bindings, Control, Settings},
        state::{LessonProgress, Screen},
    },
    defs::Feat,
};

/// The share of the camera's distance that it pans in a second.
const PAN: f32 = 0.9;
/// Radians a second.
const TURN: f32 = 1.6;
/// What one notch of the wheel leaves of the distance.
const ZOOM: f32 = 0.84;
/// The cursor pans the camera from within this many pixels of the window's edge.
const EDGE: f32 = 4.0;

#[derive(Event)]
pub(super) enum MoveCamera {
    /// Pixels by which the ground was dragged, or turned.
    Drag(Vec2),
    Turn(Vec2),
    /// Notches of the wheel, toward the ground under the cursor.
    Zoom(f32, Option<Vec2>),
    LookAt(Vec2),
}

pub(super) fn pan(
    (keys, named_keys, bindings): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<Key>>, Bindings),
    (settings, screen, pointer, egui): (Res<Settings>, Res<State<Screen>>, Res<InputState>, Res<EguiWantsInput>),
    battle: Res<Battle>,
    window: Single<&Window>,
    time: Res<Time<Real>>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut progress: ResMut<LessonProgress>,
) {
    if *screen != Screen::Battle {
        return;
    }
    // On a slow frame a key may go down and up again, and must still count.
    let has_control = named_keys.get_just_released().any(is_command_key) || pointer.control;
    let mut held: Vec<_> =
        keys.get_pressed().chain(keys.get_just_pressed()).filter_map(|key| bindings.control_of(*key)).collect();
    if has_control || egui.wants_any_keyboard_input() {
        held.clear();
    }
    let axis = |more, less| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
    let cursor = if settings.edge_scroll && window.focused { pointer.at } else { None };
    let at_edge = cursor.map_or(Vec2::ZERO, |at| {
        let push = |at: f32, size: f32| f32::from(at >= size - EDGE) - f32::from(at < EDGE);
        Vec2::new(-push(at.y, window.height()), push(at.x, window.width()))
    });
    let pan =
        Vec2::new(axis(Control::PanForward, Control::PanBack), axis(Control::PanRight, Control::PanLeft)) + at_edge;
    let (zoom, seconds, orbit) =
        (axis(Control::ZoomIn, Control::ZoomOut), time.delta_secs().min(0.25), &mut orbit_camera.wanted);
    orbit.focus += orbit.ahead().rotate(pan.clamp_length_max(1.0)) * (orbit.distance + 10.0) * PAN * seconds;
    orbit.facing += axis(Control::TurnRight, Control::TurnLeft) * TURN * seconds;
    orbit.distance *= ZOOM.powf(zoom * 8.0 * seconds);
    orbit_camera.keep_in_bounds(battle.battlefield().size);
    [(pan != Vec2::ZERO, Feat::Pan), (zoom != 0.0, Feat::Zoom)]
        .into_iter()
        .filter(|done| done.0)
        .for_each(|done| progress.note(done.1));
}

pub(super) fn move_camera(
    move_camera: On<MoveCamera>,
    battle: Res<Battle>,
    window: Single<&Window>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut progress: ResMut<LessonProgress>,
) {
    let before = orbit_camera.wanted;
    match *move_camera {
        // Roughly, the ground stays under the cursor.
        MoveCamera::Drag(pixels) => {
            orbit_camera.wanted.focus +=
                before.ahead().rotate(Vec2::new(pixels.y * 1.2, -pixels.x * 0.75)) * before.distance / window.height();
        }
        MoveCamera::Turn(pixels) => orbit_camera.wanted.facing += pixels.x / window.height() * 3.0,
        MoveCamera::Zoom(notches, ground) => {
            orbit_camera.wanted.distance *= ZOOM.powf(notches);
            orbit_camera.keep_in_bounds(battle.battlefield().size);
            let toward = ground.filter(|ground| battle.battlefield().contains(*ground)).unwrap_or(before.focus);
            orbit_camera.wanted.focus =
                toward + (before.focus - toward) * orbit_camera.wanted.distance / before.distance;
        }
        MoveCamera::LookAt(place) => orbit_camera.wanted.focus = place,
    }
    progress.note(if matches!(*move_camera, MoveCamera::Zoom(..)) { Feat::Zoom } else { Feat::Pan });
}
