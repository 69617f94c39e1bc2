//! Turns the mouse's raw events into gestures on the field.

use bevy::{
    ecs::system::SystemParam,
    input::{ButtonState, mouse::MouseScrollUnit},
    prelude::*,
    window::WindowEvent,
};

use crate::{
    battle::{Battle, BattleView, FlagId, GateId},
    client::{
        camera::BattleCamera,
        deeds::Aiming,
        hud::{LabelBoxes, Panel},
        inspector::Inspector,
        session::Hover,
    },
};

/// Pixels that a press must travel to be a drag and not a click.
const DRAG: f32 = 6.0;
/// Metres round a footprint that still count as on it.
const GRACE: f32 = 1.2;

#[derive(Message)]
pub(super) enum Gesture {
    Click(Option<FlagId>),
    /// A click of either button while an ability waits for its target.
    Aim(Option<FlagId>),
    Box(Rect),
    Order {
        flag: Option<FlagId>,
        gate: Option<GateId>,
        ground: Option<Vec2>,
    },
    /// Pixels moved with the middle button down.
    Drag(Vec2),
    /// Notches of the wheel, toward the ground.
    Zoom(f32),
}

#[derive(Resource, Default)]
pub(super) struct Pointer {
    at: Option<Vec2>,
    pressed_at: Option<Vec2>,
    dragging: bool,
}

impl Pointer {
    pub fn selection_box(&self) -> Option<Rect> {
        let (from, to) = self.pressed_at.zip(self.at)?;
        (from.distance(to) > DRAG).then(|| Rect::from_corners(from, to))
    }
}

/// Says what lies under a point of the window.
#[derive(SystemParam)]
pub(super) struct Probe<'w, 's> {
    battle: Res<'w, Battle>,
    view: Res<'w, BattleView>,
    labels: Res<'w, LabelBoxes>,
    inspector: Res<'w, Inspector>,
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform), With<BattleCamera>>,
    panels: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform), With<Panel>>,
}

impl Probe<'_, '_> {
    fn is_on_interface(&self, at: Vec2) -> bool {
        let physical = at * self.window.scale_factor();
        self.inspector.covers(at)
            || self.panels.iter().any(|(node, transform)| node.contains_point(*transform, physical))
    }

    fn ground(&self, at: Vec2) -> Option<Vec2> {
        let ray = self.camera.0.viewport_to_world(self.camera.1, at).ok()?;
        // Beyond the field there is no collider, only the plain that is drawn there.
        let beyond = || ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
        Some(
            self.battle
                .field
                .colliders
                .cast_ray(ray.origin, *ray.direction, self.view.gates.shut)
                .or_else(beyond)?
                .xz(),
        )
    }

    fn gate(&self, at: Vec2) -> Option<GateId> {
        let ground = self.ground(at)?;
        let mut gates = self.view.gates.all.iter();
        gates.find(|gate| gate.footprint.distance_to(ground) < GRACE).map(|gate| gate.id)
    }

    fn flag(&self, at: Vec2) -> Option<FlagId> {
        self.labels.flag_at(at).or_else(|| {
            let ground = self.ground(at)?;
            let near = self.view.shown(&self.battle).map(|flag| (flag.footprint.distance_to(ground), flag.id));
            near.filter(|(distance, _)| *distance < GRACE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
        })
    }
}

/// Events are taken in order, so that a click counts where it was made however slow the frame.
pub(super) fn read_pointer(
    probe: Probe,
    aiming: Res<Aiming>,
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    mut hover: ResMut<Hover>,
    mut gestures: MessageWriter<Gesture>,
) {
    let on_field = |pointer: &Pointer| pointer.at.filter(|at| !probe.is_on_interface(*at));
    for event in events.read() {
        let gesture = match event {
            WindowEvent::CursorMoved(moved) => {
                let before = pointer.at.replace(moved.position);
                before.filter(|_| pointer.dragging).map(|before| Gesture::Drag(moved.position - before))
            }
            WindowEvent::CursorLeft(_) if pointer.pressed_at.is_none() => {
                pointer.at = None;
                None
            }
            WindowEvent::MouseWheel(wheel) => {
                let notch = if wheel.unit == MouseScrollUnit::Line { 1.0 } else { 60.0 };
                on_field(&pointer).map(|_| Gesture::Zoom(wheel.y / notch))
            }
            WindowEvent::MouseButtonInput(input) => match (input.button, input.state) {
                (MouseButton::Left | MouseButton::Right, ButtonState::Pressed) if aiming.0.is_some() => {
                    on_field(&pointer).map(|at| Gesture::Aim(probe.flag(at)))
                }
                (MouseButton::Left, ButtonState::Pressed) => {
                    pointer.pressed_at = on_field(&pointer);
                    None
                }
                (MouseButton::Left, ButtonState::Released) => {
                    let drawn = pointer.selection_box();
                    pointer
                        .pressed_at
                        .take()
                        .map(|at| drawn.map_or_else(|| Gesture::Click(probe.flag(at)), Gesture::Box))
                }
                (MouseButton::Right, ButtonState::Pressed) => on_field(&pointer).map(|at| Gesture::Order {
                    flag: probe.flag(at),
                    gate: probe.gate(at),
                    ground: probe.ground(at),
                }),
                (MouseButton::Middle, state) => {
                    pointer.dragging = state.is_pressed() && on_field(&pointer).is_some();
                    None
                }
                _ => None,
            },
            _ => None,
        };
        gestures.write_batch(gesture);
    }
    let at = on_field(&pointer);
    *hover = Hover {
        flag: at.and_then(|at| probe.flag(at)),
        gate: at.and_then(|at| probe.gate(at)),
        ground: at.and_then(|at| probe.ground(at)),
    };
}
