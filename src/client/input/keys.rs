//! Keys that act once for each press.

use bevy::prelude::*;
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

use super::{InputState, KeyPressed, groups::GroupKey};
use crate::{
    battle::{Battle, BattleView},
    client::{
        settings::{Bindings, Control, KeyboardLayout, Settings, digit_of},
        state::{Aiming, EditorTrial, LessonProgress, OpenBattleMenu, PhotoMode, SPEEDS, Screen, Selection, play_at},
        widgets::TextEntry,
    },
    defs::Feat,
};

/// The speeds that photo mode adds.
const SLOW_MOTION: [f32; 2] = [0.0625, 0.125];

pub(super) fn press(
    typed: On<KeyPressed>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    screen: Res<State<Screen>>,
    bindings: Bindings,
    (layout, typing): (Res<KeyboardLayout>, TextEntry),
    (egui, photo, trial): (Res<EguiWantsInput>, Option<Res<PhotoMode>>, Option<Res<EditorTrial>>),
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
        _ if typing.is_on() => {}
        EditorTrial::KEY if trial.is_some() => {}
        KeyCode::Escape if pointer.let_go() => {}
        KeyCode::Escape if photo.is_some() => commands.trigger(Control::PhotoMode),
        KeyCode::Escape if *aiming != Aiming::Nothing => *aiming = Aiming::Nothing,
        KeyCode::Escape if !selection.0.is_empty() => selection.0.clear(),
        KeyCode::Escape => commands.trigger(OpenBattleMenu),
        _ if photo.is_some() && (pointer.control || digit_of(place).is_some()) => {}
        _ if with_control == Some('a') => {
            selection.0 = view.living_flags().filter(|flag| battle.is_players_flag(flag)).map(|flag| flag.id).collect();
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
    photo: Option<Res<PhotoMode>>,
    mut time: ResMut<Time<Virtual>>,
    mut settings: ResMut<Settings>,
) {
    let now = time.relative_speed();
    let slowest = if photo.is_some() { &SLOW_MOTION[..] } else { &[] };
    let mut speeds = slowest.iter().copied().chain(SPEEDS.map(|(speed, _)| speed));
    match *control {
        Control::Pause => time.toggle(),
        Control::Faster => play_at(&mut time, speeds.find(|speed| *speed > now).unwrap_or(now)),
        Control::Slower => play_at(&mut time, speeds.rfind(|speed| *speed < now).unwrap_or(now)),
        Control::FullScreen => settings.full_screen ^= true,
        _ => {}
    }
}
