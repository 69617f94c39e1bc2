//! Turns the window's raw events into gestures.
//!
//! Each is carried out before the next is read, so that clicks and keys count where and in the order that
//! they were made, however slow the frame.

use bevy::{
    ecs::message::MessageCursor,
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::WindowEvent,
};

use super::{
    camera::MoveCamera,
    orders::OrderGiven,
    picking::{FieldPicker, UnderCursor},
    selecting::{BoxDragged, DivisionClicked, FlagClicked},
};
use crate::client::{
    settings::{Scrolling, Settings},
    state::{Aiming, FieldHover, PhotoMode},
    widgets::press_button,
};

/// Pixels that a press must travel to be a drag and not a click.
const DRAG: f32 = 8.0;
const PIXELS_IN_A_NOTCH: f32 = 60.0;
/// So that the ground grows as fast as the fingers part.
const NOTCHES_IN_A_PINCH: f32 = 5.7;
const SECONDS_IN_A_DOUBLE_CLICK: f64 = 0.4;

/// A key has gone down.
#[derive(Event)]
pub(in crate::client) struct KeyPressed(pub KeyboardInput);

impl KeyPressed {
    /// Its place, unless the layout has moved one of these here, as some do to Caps Lock.
    pub fn key(&self) -> KeyCode {
        match self.0.logical_key {
            Key::Escape => KeyCode::Escape,
            Key::Backspace => KeyCode::Backspace,
            _ => self.0.key_code,
        }
    }
}

/// Ctrl, and on macOS Cmd too.
pub(super) fn is_command_key(key: &Key) -> bool {
    *key == Key::Control || (cfg!(target_os = "macos") && *key == Key::Super)
}

/// What a held button began on.
#[derive(Clone, Copy)]
enum DragKind {
    Selecting,
    Ordering(FieldHover),
    Map,
    Panning,
    Turning,
}

#[derive(Resource, Default)]
pub(in crate::client) struct InputState {
    pub at: Option<Vec2>,
    pub shift: bool,
    /// Or Cmd, on macOS.
    pub control: bool,
    /// The modifier keys that are down.
    modifiers: Vec<(KeyCode, Key)>,
    /// The latest press came hard on another in the same place.
    pub is_double: bool,
    /// When it last moved or was pressed.
    pub stirred: f64,
    held: Option<(MouseButton, Vec2, DragKind)>,
    last_press: Option<(MouseButton, Vec2, f64)>,
}

impl InputState {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    fn set_modifiers(&mut self, modifiers: Vec<(KeyCode, Key)>) {
        self.shift = modifiers.iter().any(|(_, key)| *key == Key::Shift);
        self.control = modifiers.iter().any(|(_, key)| is_command_key(key));
        self.modifiers = modifiers;
    }

    fn drag(&self) -> Option<(Vec2, Vec2, DragKind)> {
        let ((_, from, hold), to) = self.held.zip(self.at)?;
        (from.distance(to) > DRAG).then_some((from, to, hold))
    }

    pub(super) fn selection_box(&self) -> Option<Rect> {
        self.drag()
            .filter(|(.., hold)| matches!(hold, DragKind::Selecting))
            .map(|(from, to, _)| Rect::from_corners(from, to))
    }

    /// The ground at the two ends of a line that is being dragged.
    pub(super) fn line(&self, picker: &FieldPicker) -> Option<(Vec2, Vec2)> {
        let (_, to, DragKind::Ordering(start)) = self.drag()? else { return None };
        start.ground.zip(picker.ground(to))
    }

    /// Returns whether there was a drag to give up.
    pub fn let_go(&mut self) -> bool {
        self.held.take().is_some()
    }
}

pub(super) fn read_events(world: &mut World, mut cursor: Local<MessageCursor<WindowEvent>>) {
    for event in cursor.read(world.resource()).cloned().collect::<Vec<_>>() {
        // This fails only once the window has closed.
        let _ = world.run_system_cached_with(read_event, event);
    }
}

fn read_event(
    In(event): In<WindowEvent>,
    picker: FieldPicker,
    (aiming, settings, photo): (Res<Aiming>, Res<Settings>, Option<Res<PhotoMode>>),
    time: Res<Time<Real>>,
    mut pointer: ResMut<InputState>,
    mut commands: Commands,
) {
    let now = time.elapsed_secs_f64();
    match (event, pointer.at) {
        (WindowEvent::CursorMoved(moved), before) => {
            pointer.at = Some(moved.position);
            pointer.stirred = now;
            match (pointer.held, before) {
                (Some((.., DragKind::Turning)), Some(before)) => {
                    commands.trigger(MoveCamera::Turn(moved.position - before))
                }
                (Some((.., DragKind::Panning)), Some(before)) if pointer.shift => {
                    commands.trigger(MoveCamera::Turn(moved.position - before))
                }
                (Some((.., DragKind::Panning)), Some(before)) => {
                    commands.trigger(MoveCamera::Drag(moved.position - before))
                }
                (Some((.., DragKind::Map)), _) if let UnderCursor::Map(place) = picker.under(moved.position) => {
                    commands.trigger(MoveCamera::LookAt(place))
                }
                _ => {}
            }
        }
        (WindowEvent::CursorLeft(_), _) if !pointer.is_held() => pointer.at = None,
        (WindowEvent::KeyboardFocusLost(_), _) => {
            pointer.held = None;
            pointer.set_modifiers(Vec::new());
        }
        (WindowEvent::KeyboardInput(input), _) => {
            // By its place, since a key can go down as one thing and come up as another.
            let mut modifiers = std::mem::take(&mut pointer.modifiers);
            modifiers.retain(|(place, _)| *place != input.key_code);
            let is_modifier = input.logical_key == Key::Shift || is_command_key(&input.logical_key);
            if input.state.is_pressed() && is_modifier {
                modifiers.push((input.key_code, input.logical_key));
            } else if input.state.is_pressed() {
                commands.trigger(KeyPressed(input));
            }
            pointer.set_modifiers(modifiers);
        }
        (WindowEvent::MouseWheel(wheel), Some(at)) if let UnderCursor::Field(spot) = picker.under(at) => {
            let is_by_pixel = wheel.unit == MouseScrollUnit::Pixel;
            let notches = Vec2::new(wheel.x, wheel.y) / if is_by_pixel { PIXELS_IN_A_NOTCH } else { 1.0 };
            let pans = match settings.scrolling {
                // Windows sends a pinch as this.
                _ if pointer.control => false,
                Scrolling::Automatic => is_by_pixel || wheel.x != 0.0,
                chosen => chosen == Scrolling::Pans,
            };
            commands.trigger(if pans {
                MoveCamera::Drag(notches * PIXELS_IN_A_NOTCH)
            } else {
                MoveCamera::Zoom(notches.y, spot.ground)
            });
        }
        (WindowEvent::PinchGesture(pinch), Some(at)) if let UnderCursor::Field(spot) = picker.under(at) => {
            commands.trigger(MoveCamera::Zoom(pinch.0 * NOTCHES_IN_A_PINCH, spot.ground));
        }
        (WindowEvent::MouseButtonInput(input), Some(at)) if input.state.is_pressed() => {
            // Events carry no time, so a slow frame is given the benefit of the doubt.
            let soon = SECONDS_IN_A_DOUBLE_CLICK + time.delta_secs_f64();
            let is_first_half = |(button, there, then): (_, Vec2, f64)| {
                button == input.button && there.distance(at) < DRAG && now - then < soon
            };
            pointer.is_double = pointer.last_press.replace((input.button, at, now)).is_some_and(is_first_half);
            pointer.stirred = now;
            // A second button gives up what the first began.
            if !pointer.let_go() {
                let hold = match picker.under(at) {
                    UnderCursor::Field(_) if photo.is_some() && input.button != MouseButton::Middle => {
                        Some(DragKind::Turning)
                    }
                    under => press(input.button, under, *aiming, &mut commands),
                };
                pointer.held = hold.map(|hold| (input.button, at, hold));
            }
        }
        (WindowEvent::MouseButtonInput(input), _)
            if let Some((_, at, hold)) = pointer.held.filter(|held| held.0 == input.button) =>
        {
            match (hold, pointer.selection_box()) {
                (DragKind::Selecting, Some(drawn)) => commands.trigger(BoxDragged(drawn)),
                (DragKind::Selecting, None) if let Some(division) = picker.spot(at).division => {
                    commands.trigger(DivisionClicked { division, is_by_card: false })
                }
                (DragKind::Selecting, None) => {
                    commands.trigger(FlagClicked { flag: picker.spot(at).flag, is_by_card: false })
                }
                (DragKind::Ordering(spot), _) => {
                    commands.trigger(OrderGiven { spot, to: pointer.line(&picker).map(|(_, to)| to) })
                }
                (DragKind::Map | DragKind::Panning | DragKind::Turning, _) => {}
            }
            pointer.held = None;
        }
        _ => {}
    }
}

fn press(button: MouseButton, under: UnderCursor, aiming: Aiming, commands: &mut Commands) -> Option<DragKind> {
    let orders = button == MouseButton::Right || (button == MouseButton::Left && aiming != Aiming::Nothing);
    match (button, under) {
        (MouseButton::Left, UnderCursor::Button(button)) => {
            commands.queue(move |world: &mut World| press_button(world, button));
            None
        }
        (_, UnderCursor::Map(place)) if orders => {
            Some(DragKind::Ordering(FieldHover { ground: Some(place), ..default() }))
        }
        (_, UnderCursor::Field(spot)) if orders => Some(DragKind::Ordering(spot)),
        (MouseButton::Left, UnderCursor::Map(place)) => {
            commands.trigger(MoveCamera::LookAt(place));
            Some(DragKind::Map)
        }
        (MouseButton::Left, UnderCursor::Field(_)) => Some(DragKind::Selecting),
        (MouseButton::Middle, UnderCursor::Field(_)) => Some(DragKind::Panning),
        _ => None,
    }
}
