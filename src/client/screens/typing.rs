//! The keyboard on a page: Esc, typing into a box, and choosing a key.

use bevy::prelude::*;

use super::{MenuState, go_back, muster::Muster};
use crate::client::{
    input::{InputState, KeyPressed},
    settings::{Control, KeyboardLayout, Settings, check_label, is_reserved},
    widgets::{Look, OnPress, small_button},
};

const LONGEST: usize = 60;

/// What is being typed. Whenever it makes sense, it takes effect at once.
#[derive(Clone, PartialEq)]
pub(super) enum Typing {
    Key(Control),
    Label(String),
    Seed(String),
    /// These two wait for Enter.
    Name(String),
    FlagName(String),
}

/// A button that shows a value, and takes typing once it is clicked. `typed` is what it holds meanwhile.
pub(super) fn text_box(value: &str, typed: Option<&str>, start: Typing) -> impl Bundle + use<> {
    let (words, is_typing) = (typed.map_or(value.into(), |typed| format!("{typed}|")), typed.is_some());
    let press = OnPress::edit(move |screen: &mut MenuState| screen.typing = Some(start.clone()).filter(|_| !is_typing));
    small_button(if words.is_empty() { " " } else { &words }, Look::chosen_if(is_typing), press)
}

pub(super) fn take_key(
    typed: On<KeyPressed>,
    pointer: Res<InputState>,
    layout: Res<KeyboardLayout>,
    mut screen: ResMut<MenuState>,
    mut settings: ResMut<Settings>,
    mut muster: ResMut<Muster>,
    mut commands: Commands,
) {
    let key = typed.key();
    if screen.page.is_none() || pointer.control {
        return;
    }
    match (key, &mut screen.typing) {
        // Queued, so that the battle does not take the same Esc as its own.
        (KeyCode::Enter | KeyCode::NumpadEnter, Some(Typing::Name(_))) => commands.queue(super::recordings::keep),
        (KeyCode::Enter | KeyCode::NumpadEnter, Some(Typing::FlagName(_))) => commands.queue(super::camp::rename),
        (KeyCode::Escape, None | Some(Typing::Name(_))) if !typed.0.repeat => commands.queue(go_back),
        (KeyCode::Escape, _) => screen.typing = None,
        (_, Some(Typing::Key(control))) if !is_reserved(typed.0.key_code) => {
            settings.bind(*control, typed.0.key_code, &layout);
            screen.typing = None;
        }
        (KeyCode::Enter | KeyCode::NumpadEnter, _) => screen.typing = None,
        (
            KeyCode::Backspace,
            Some(Typing::Label(text) | Typing::Seed(text) | Typing::Name(text) | Typing::FlagName(text)),
        ) => drop(text.pop()),
        (_, Some(Typing::Label(text) | Typing::Name(text) | Typing::FlagName(text))) if text.len() < LONGEST => {
            text.extend(typed.0.text.iter().flat_map(|text| text.chars()).filter(|letter| !letter.is_control()));
        }
        (_, Some(Typing::Seed(text))) if text.len() < 9 => {
            text.extend(typed.0.text.iter().flat_map(|text| text.chars()).filter(char::is_ascii_digit));
        }
        _ => {}
    }
    match &screen.typing {
        Some(Typing::Label(text)) if check_label(text).is_ok() => text.clone_into(&mut settings.label),
        Some(Typing::Seed(text)) => muster.seed = text.parse().unwrap_or(muster.seed),
        _ => {}
    }
}
