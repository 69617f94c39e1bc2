//! Keys that act once for each press.

use bevy::prelude::*;
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

use super::{InputState, KeyPressed, groups::GroupKey};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{Framing, OrbitCamera},
        settings::{Bindings, Control, KeyboardLayout, digit_of},
        state::{Aiming, LessonProgress, OpenBattleMenu, SPEEDS, Screen, Selection},
    },
    defs::Feat,
};

pub(super) fn press(
    typed: On<KeyPressed>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    screen: Res<State<Screen>>,
    bindings: Bindings,
    layout: Res<KeyboardLayout>,
    egui: Res<EguiWantsInput>,
    mut pointer: ResMut<InputState>,
    mut selection: ResMut<Selection>,
    mut aiming: ResMut<Aiming>,
    mut progress: ResMut<LessonProgress>,
    mut commands: Commands,
) {
    let place = typed.0.key_code;
    let with_control = if pointer.control { layout.character(place) } else { None };
    match typed.key() {
        _ if with_control == Some('q') => drop(commands.write_message(AppExit::Success)),
        _ if typed.0.repeat || *screen != Screen::Battle || egui.wants_any_keyboard_input() => {}
        KeyCode::Escape if pointer.let_go() => {}
        KeyCode::Escape if *aiming != Aiming::Nothing => *aiming = Aiming::Nothing,
        KeyCode::Escape if !selection.0.is_empty() => selection.0.clear(),
        KeyCode::Escape => commands.trigger(OpenBattleMenu),
        _ if with_control == Some('a') => {
            selection.0 = view.living_flags().filter(|flag| battle.is_players(flag.army)).map(|flag| flag.id).collect();
            progress.note(Feat::SelectSeveral);
        }
        _ if let Some(number) = digit_of(place) => commands.trigger(GroupKey(number)),
        _ if pointer.control => {}
        _ if let Some(control) = bindings.control_of(place) => commands.trigger(control),
        _ => {}
    }
}

pub(super) fn run_the_game(
    control: On<Control>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut time: ResMut<Time<Virtual>>,
    mut orbit_camera: ResMut<OrbitCamera>,
) {
    let (now, mut speeds) = (time.relative_speed(), SPEEDS.into_iter().map(|(speed, _)| speed));
    match *control {
        Control::Pause => time.toggle(),
        Control::Faster => time.set_relative_speed(speeds.find(|speed| *speed > now).unwrap_or(now)),
        Control::Slower => time.set_relative_speed(speeds.rfind(|speed| *speed < now).unwrap_or(now)),
        Control::Overview => {
            let framing = Framing { facing: Some(orbit_camera.wanted.facing.to_degrees()), ..default() };
            orbit_camera.wanted = OrbitCamera::framing(&battle, &view, &framing).wanted;
        }
        _ => {}
    }
}
