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
    orders::Point,
    probe::{Probe, Under},
    selecting::{Boxed, Pick},
    steering::Steer,
};
use crate::client::{deeds::Aiming, screens::Screen, session::Hover, sound::Sound};

/// Pixels that a press must travel to be a drag and not a click.
const DRAG: f32 = 8.0;
const SECONDS_IN_A_DOUBLE_CLICK: f64 = 0.4;

/// A key has gone down.
#[derive(Event)]
pub(in crate::client) struct Typed(pub KeyboardInput);

impl Typed {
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
enum Hold {
    Selecting,
    Ordering(Hover),
    Map,
    Panning,
}

#[derive(Resource, Default)]
pub(in crate::client) struct Pointer {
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
    held: Option<(MouseButton, Vec2, Hold)>,
    last_press: Option<(MouseButton, Vec2, f64)>,
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    fn set_modifiers(&mut self, modifiers: Vec<(KeyCode, Key)>) {
        self.shift = modifiers.iter().any(|(_, key)| *key == Key::Shift);
        self.control = modifiers.iter().any(|(_, key)| is_command_key(key));
        self.modifiers = modifiers;
    }

    fn drag(&self) -> Option<(Vec2, Vec2, Hold)> {
        let ((_, from, hold), to) = self.held.zip(self.at)?;
        (from.distance(to) > DRAG).then_some((from, to, hold))
    }

    pub(super) fn selection_box(&self) -> Option<Rect> {
        self.drag()
            .filter(|(.., hold)| matches!(hold, Hold::Selecting))
            .map(|(from, to, _)| Rect::from_corners(from, to))
    }

    /// The ground at the two ends of a line that is being dragged.
    pub(super) fn line(&self, probe: &Probe) -> Option<(Vec2, Vec2)> {
        let (_, to, Hold::Ordering(start)) = self.drag()? else { return None };
        start.ground.zip(probe.ground(to))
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
    probe: Probe,
    aiming: Res<Aiming>,
    time: Res<Time<Real>>,
    mut pointer: ResMut<Pointer>,
    mut commands: Commands,
) {
    let now = time.elapsed_secs_f64();
    match (event, pointer.at) {
        (WindowEvent::CursorMoved(moved), before) => {
            (pointer.at, pointer.stirred) = (Some(moved.position), now);
            match (pointer.held, before) {
                (Some((.., Hold::Panning)), Some(before)) if pointer.shift => {
                    commands.trigger(Steer::Turn(moved.position - before))
                }
                (Some((.., Hold::Panning)), Some(before)) => commands.trigger(Steer::Drag(moved.position - before)),
                (Some((.., Hold::Map)), _) if let Under::Map(place) = probe.under(moved.position) => {
                    commands.trigger(Steer::LookAt(place))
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
                commands.trigger(Typed(input));
            }
            pointer.set_modifiers(modifiers);
        }
        (WindowEvent::MouseWheel(wheel), Some(at)) if let Under::Field(spot) = probe.under(at) => {
            let notch = if wheel.unit == MouseScrollUnit::Line { 1.0 } else { 60.0 };
            commands.trigger(Steer::Zoom(wheel.y / notch, spot.ground));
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
                pointer.held =
                    press(input.button, probe.under(at), *aiming, &mut commands).map(|hold| (input.button, at, hold));
            }
        }
        (WindowEvent::MouseButtonInput(input), _)
            if let Some((_, at, hold)) = pointer.held.filter(|held| held.0 == input.button) =>
        {
            match (hold, pointer.selection_box()) {
                (Hold::Selecting, Some(drawn)) => commands.trigger(Boxed(drawn)),
                (Hold::Selecting, None) => commands.trigger(Pick { flag: probe.spot(at).flag, is_by_card: false }),
                (Hold::Ordering(spot), _) => {
                    commands.trigger(Point { spot, to: pointer.line(&probe).map(|(_, to)| to) })
                }
                (Hold::Map | Hold::Panning, _) => {}
            }
            pointer.held = None;
        }
        _ => {}
    }
}

fn press(button: MouseButton, under: Under, aiming: Aiming, commands: &mut Commands) -> Option<Hold> {
    let orders = button == MouseButton::Right || (button == MouseButton::Left && aiming != Aiming::Nothing);
    match (button, under) {
        (MouseButton::Left, Under::Button(press)) => {
            commands.queue(move |world: &mut World| {
                (press.0)(world);
                world.resource_mut::<Screen>().set_changed();
                world.trigger(Sound::Click);
            });
            None
        }
        (_, Under::Map(place)) if orders => Some(Hold::Ordering(Hover { ground: Some(place), ..default() })),
        (_, Under::Field(spot)) if orders => Some(Hold::Ordering(spot)),
        (MouseButton::Left, Under::Map(place)) => {
            commands.trigger(Steer::LookAt(place));
            Some(Hold::Map)
        }
        (MouseButton::Left, Under::Field(_)) => Some(Hold::Selecting),
        (MouseButton::Middle, Under::Field(_)) => Some(Hold::Panning),
        _ => None,
    }
}
