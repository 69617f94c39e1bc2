//! Moving the camera.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

use super::{InputState, events::is_command_key};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{BattleScene, CameraMode, Framing, Orbit, OrbitCamera},
        settings::{Bindings, Control, Settings},
        state::{FieldHover, LessonProgress, PhotoMode, Screen, Selection},
        widgets::TextEntry,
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
/// Metres from the camera to what it looks at: among the soldiers, and at the most when it begins to follow a Flag.
const AMONG_THEM: f32 = 7.0;
const FOLLOWING: f32 = 60.0;

#[derive(Event)]
pub(in crate::client) enum MoveCamera {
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
    (battle, scene, photo): (Res<Battle>, Res<BattleScene>, Option<Res<PhotoMode>>),
    typing: TextEntry,
    window: Single<&Window>,
    time: Res<Time<Real>>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut progress: ResMut<LessonProgress>,
) {
    if !matches!(screen.get(), Screen::Battle | Screen::Editor) {
        return;
    }
    // On a slow frame a key may go down and up again, and must still count.
    let has_control = named_keys.get_just_released().any(is_command_key) || pointer.control;
    let mut held: Vec<_> =
        keys.get_pressed().chain(keys.get_just_pressed()).filter_map(|key| bindings.control_of(*key)).collect();
    if has_control || typing.is_on() || egui.wants_any_keyboard_input() {
        held.clear();
    }
    let axis = |more, less| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
    let cursor = if settings.edge_scroll && *screen == Screen::Battle && window.focused && photo.is_none() {
        pointer.at
    } else {
        None
    };
    let at_edge = cursor.map_or(Vec2::ZERO, |at| {
        let push = |at: f32, size: f32| f32::from(at >= size - EDGE) - f32::from(at < EDGE);
        Vec2::new(-push(at.y, window.height()), push(at.x, window.width()))
    });
    let pan =
        Vec2::new(axis(Control::PanForward, Control::PanBack), axis(Control::PanRight, Control::PanLeft)) + at_edge;
    let zoom = axis(Control::ZoomIn, Control::ZoomOut);
    let turn = Vec2::new(axis(Control::TurnRight, Control::TurnLeft), axis(Control::TiltDown, Control::TiltUp) * 0.5);
    let seconds = time.delta_secs().min(0.25) * settings.camera_speed;
    take_over(&mut orbit_camera, pan != Vec2::ZERO, zoom != 0.0 || turn != Vec2::ZERO);
    let is_free = photo.is_some() && orbit_camera.mode == CameraMode::Manual;
    let orbit = &mut orbit_camera.wanted;
    let metres = (orbit.distance + 10.0) * PAN * seconds;
    orbit.focus += orbit.ahead().rotate(pan.clamp_length_max(1.0)) * metres;
    if is_free {
        orbit.lift -= zoom * metres / 2.0;
    } else {
        orbit.distance *= ZOOM.powf(zoom * 8.0 * seconds);
    }
    swing(orbit, &scene, turn * TURN * seconds, is_free);
    orbit_camera.keep_in_bounds(battle.battlefield().size, photo.is_some());
    [(pan != Vec2::ZERO, Feat::Pan), (zoom != 0.0, Feat::Zoom)]
        .into_iter()
        .filter(|done| done.0)
        .for_each(|done| progress.note(done.1));
}

/// The director gives way to any move. A Flag is followed until the player pans.
fn take_over(camera: &mut OrbitCamera, pans: bool, adjusts: bool) {
    if pans || (adjusts && camera.mode == CameraMode::Director) {
        camera.mode = CameraMode::Manual;
    }
}

/// A free camera turns where it is, and any other round what it looks at.
fn swing(orbit: &mut Orbit, scene: &BattleScene, radians: Vec2, is_free: bool) {
    if is_free && radians != Vec2::ZERO {
        orbit.fly(scene, radians, 0.0);
    } else {
        orbit.facing += radians.x;
        orbit.tilt += radians.y;
    }
}

pub(super) fn move_camera(
    move_camera: On<MoveCamera>,
    (battle, scene, photo): (Res<Battle>, Res<BattleScene>, Option<Res<PhotoMode>>),
    window: Single<&Window>,
    mut camera: ResMut<OrbitCamera>,
    mut progress: ResMut<LessonProgress>,
) {
    take_over(&mut camera, matches!(*move_camera, MoveCamera::Drag(_) | MoveCamera::LookAt(_)), true);
    let before = camera.wanted;
    let is_free = photo.is_some() && camera.mode == CameraMode::Manual;
    let field = battle.battlefield();
    match *move_camera {
        // Roughly, the ground stays under the cursor.
        MoveCamera::Drag(pixels) => {
            camera.wanted.focus +=
                before.ahead().rotate(Vec2::new(pixels.y * 1.2, -pixels.x * 0.75)) * before.distance / window.height();
        }
        MoveCamera::Turn(pixels) => {
            let rate = if is_free { Vec2::splat(1.2) } else { Vec2::new(3.0, 1.5) };
            swing(&mut camera.wanted, &scene, pixels / window.height() * rate, is_free);
        }
        // It flies toward what it looks at, and on through it.
        MoveCamera::Zoom(notches, _) if is_free && notches > 0.0 && before.distance < AMONG_THEM => {
            camera.wanted.fly(&scene, Vec2::ZERO, notches)
        }
        MoveCamera::Zoom(notches, ground) => {
            camera.wanted.distance *= ZOOM.powf(notches);
            if is_free {
                camera.wanted.set_pitch(before.pitch());
            }
            camera.keep_in_bounds(field.size, photo.is_some());
            if let Some(toward) = ground.filter(|ground| field.contains(*ground) && !is_free) {
                camera.wanted.focus = toward + (before.focus - toward) * camera.wanted.distance / before.distance;
            }
        }
        MoveCamera::LookAt(place) => camera.wanted.focus = place,
    }
    progress.note(if matches!(*move_camera, MoveCamera::Zoom(..)) { Feat::Zoom } else { Feat::Pan });
}

/// The keys that send the camera somewhere, and the one that brings it back.
pub(super) fn send_camera(
    control: On<Control>,
    (battle, view): (Res<Battle>, Res<BattleView>),
    (selection, hover): (Res<Selection>, Res<FieldHover>),
    mut camera: ResMut<OrbitCamera>,
) {
    let subject = selection.0.first().copied().or(hover.flag).map(|id| view.flag(id));
    let before = camera.wanted;
    match *control {
        Control::Overview => {
            let framing = Framing { facing: Some(before.facing.to_degrees()), ..default() };
            camera.come_back();
            camera.go_to(OrbitCamera::framing(&battle, &view, &framing).wanted);
        }
        Control::Follow if let Some(flag) = subject.filter(|flag| camera.mode != CameraMode::Follow(flag.id)) => {
            camera.set_out(CameraMode::Follow(flag.id));
            camera.wanted.distance = before.distance.min(FOLLOWING);
        }
        Control::Follow => camera.mode = CameraMode::Manual,
        Control::GoDown
            if before.distance > AMONG_THEM * 2.0
                || subject.is_some_and(|flag| camera.mode != CameraMode::Follow(flag.id)) =>
        {
            camera.set_out(subject.map_or(CameraMode::Manual, |flag| CameraMode::Follow(flag.id)));
            let ground = hover.ground.filter(|ground| battle.battlefield().contains(*ground));
            // Over their shoulders, the way that they face.
            let facing = subject.map_or(before.facing, |flag| flag.facing().to_angle() + 0.25);
            camera.go_to(Orbit { tilt: 0.14, ..Orbit::new(ground.unwrap_or(before.focus), AMONG_THEM, facing) });
        }
        Control::Director if camera.mode != CameraMode::Director => camera.set_out(CameraMode::Director),
        Control::GoDown | Control::Director | Control::ComeBack if !camera.come_back() => {
            camera.go_to(OrbitCamera::opening(&battle, &view).wanted);
        }
        _ => {}
    }
}
