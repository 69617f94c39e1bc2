//! Moving the camera.

use bevy::prelude::*;

use super::{held, pointer::Gesture};
use crate::{
    battle::Battle,
    client::{camera::Rig, session::Hover},
};

/// The share of the camera's distance that it pans in a second.
const PAN: f32 = 0.9;
/// Radians a second.
const TURN: f32 = 1.6;
/// What one notch of the wheel leaves of the distance.
const ZOOM: f32 = 0.84;

pub(super) fn pan_by_keys(keys: Res<ButtonInput<KeyCode>>, time: Res<Time<Real>>, mut rig: ResMut<Rig>) {
    use KeyCode::*;
    if held(&keys, [ControlLeft, ControlRight]) {
        return;
    }
    let axis = |more, less| f32::from(held(&keys, more)) - f32::from(held(&keys, less));
    let seconds = time.delta_secs().min(0.25);
    let orbit = &mut rig.wanted;
    let pan = Vec2::new(axis([KeyW, ArrowUp], [KeyS, ArrowDown]), axis([KeyD, ArrowRight], [KeyA, ArrowLeft]));
    orbit.focus += orbit.ahead().rotate(pan) * (orbit.distance + 10.0) * PAN * seconds;
    orbit.facing += axis([KeyE, KeyE], [KeyQ, KeyQ]) * TURN * seconds;
    orbit.distance *= ZOOM.powf(axis([KeyZ, PageUp], [KeyX, PageDown]) * 8.0 * seconds);
}

pub(super) fn follow_pointer(
    battle: Res<Battle>,
    hover: Res<Hover>,
    window: Single<&Window>,
    mut gestures: MessageReader<Gesture>,
    mut rig: ResMut<Rig>,
) {
    let field = battle.battlefield().size;
    for gesture in gestures.read() {
        let before = rig.wanted;
        match *gesture {
            // Roughly, the ground stays under the cursor.
            Gesture::Drag(pixels) => {
                rig.wanted.focus += before.ahead().rotate(Vec2::new(pixels.y * 1.2, -pixels.x * 0.75)) * before.distance
                    / window.height()
            }
            Gesture::Zoom(notches) => {
                rig.wanted.distance *= ZOOM.powf(notches);
                rig.keep_in_bounds(field);
                let toward =
                    hover.ground.filter(|ground| battle.battlefield().contains(*ground)).unwrap_or(before.focus);
                rig.wanted.focus = toward + (before.focus - toward) * rig.wanted.distance / before.distance;
            }
            _ => {}
        }
    }
    rig.keep_in_bounds(field);
}
