//! The editor's shortcuts. They come from the game's own input, since egui loses a modifier that is pressed and let go
//! within one frame.

use bevy::prelude::*;
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

use super::{Editor, EditorRequest, tools::Tool};
use crate::client::{
    input::{InputState, KeyPressed},
    settings::{Control, KeyboardLayout, Settings},
    state::{EditorTrial, Launch, Screen},
};

pub(super) fn press(
    pressed: On<KeyPressed>,
    (screen, trial): (Res<State<Screen>>, Option<Res<EditorTrial>>),
    (input, layout, egui): (Res<InputState>, Res<KeyboardLayout>, Res<EguiWantsInput>),
    (editor, mut settings): (Option<ResMut<Editor>>, ResMut<Settings>),
    mut commands: Commands,
) {
    let is_first = !pressed.0.repeat;
    if trial.is_some() && is_first && pressed.key() == EditorTrial::KEY {
        return commands.insert_resource(Launch::Editor(None));
    }
    let Some(editor) = editor.filter(|_| *screen == Screen::Editor).map(ResMut::into_inner) else { return };
    let place = pressed.0.key_code;
    match (pressed.key(), layout.character(place).filter(|_| input.control)) {
        (EditorTrial::KEY, _) if is_first => editor.request = Some(EditorRequest::Play),
        (KeyCode::F6, _) if is_first => editor.request = Some(EditorRequest::Odds),
        (_, Some('s')) if is_first => editor.request = Some(EditorRequest::Save { as_copy: false }),
        _ if egui.wants_any_keyboard_input() || editor.had_popup => {}
        (_, Some('z')) => editor.travel(!input.shift),
        (_, Some('y')) => editor.travel(false),
        _ if !is_first => {}
        (_, Some('d')) => editor.copy_selection(),
        (_, Some('a')) => editor.select(editor.contents.things.iter().map(|thing| thing.owner.clone()).collect()),
        (KeyCode::Delete | KeyCode::Backspace, _) => editor.delete_selection(),
        (KeyCode::Escape, _) if editor.drag.is_some() => drop(editor.give_up_drag()),
        (KeyCode::Escape, _) if editor.tool != Tool::Select => editor.tool = Tool::Select,
        (KeyCode::Escape, _) => editor.selection.clear(),
        _ if settings.bound_to(place, &layout) == Some(Control::FullScreen) => settings.full_screen ^= true,
        _ => {}
    }
}
