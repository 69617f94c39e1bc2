//! The keyboard's layout. A `KeyCode` is a place on the keyboard, named after the US key that is there.
//!
//! The camera's keys keep their places, since they are chosen for their shape. Every other shortcut goes to the key
//! with its letter.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Control;

/// The keys whose characters differ between layouts, with the US ones. The digits are in the same places on all.
#[rustfmt::skip]
const US: [(KeyCode, char); 37] = { use KeyCode::*; [
    (KeyA, 'a'), (KeyB, 'b'), (KeyC, 'c'), (KeyD, 'd'), (KeyE, 'e'), (KeyF, 'f'), (KeyG, 'g'), (KeyH, 'h'), (KeyI, 'i'),
    (KeyJ, 'j'), (KeyK, 'k'), (KeyL, 'l'), (KeyM, 'm'), (KeyN, 'n'), (KeyO, 'o'), (KeyP, 'p'), (KeyQ, 'q'), (KeyR, 'r'),
    (KeyS, 's'), (KeyT, 't'), (KeyU, 'u'), (KeyV, 'v'), (KeyW, 'w'), (KeyX, 'x'), (KeyY, 'y'), (KeyZ, 'z'),
    (Minus, '-'), (Equal, '='), (BracketLeft, '['), (BracketRight, ']'),
    (Semicolon, ';'), (Quote, '\''), (Comma, ','), (Period, '.'), (Slash, '/'), (Backslash, '\\'), (Backquote, '`'),
] };
const CAMERA_KEYS: [KeyCode; 8] = {
    use KeyCode::*;
    [KeyW, KeyA, KeyS, KeyD, KeyQ, KeyE, KeyZ, KeyX]
};

#[derive(Resource, Clone, PartialEq)]
pub(in crate::client) struct KeyboardLayout {
    /// What each key types with no modifier, in lower case.
    characters: BTreeMap<KeyCode, char>,
    /// From a shortcut's key on a US keyboard to its key on this one.
    shortcuts: BTreeMap<KeyCode, KeyCode>,
}

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self::new([])
    }
}

fn is_shortcut(us_key: KeyCode) -> bool {
    Control::ALL.iter().any(|control| control.usual_key() == us_key || control.spare_key() == Some(us_key))
}

fn is_latin(letter: char) -> bool {
    letter < '\u{370}' || ('\u{1e00}'..'\u{1f00}').contains(&letter)
}

impl KeyboardLayout {
    /// A key that is not given is taken to be as on a US keyboard. So is every key of a layout in another script,
    /// whose keys have the US letters printed on them too.
    pub fn new(typed: impl IntoIterator<Item = (KeyCode, char)>) -> Self {
        let mut characters = BTreeMap::from(US);
        for (key, character) in typed {
            characters.entry(key).and_modify(|known| *known = character.to_ascii_lowercase());
        }
        if characters.values().any(|character| character.is_alphabetic() && !is_latin(*character)) {
            characters = BTreeMap::from(US);
        }
        Self { shortcuts: place_shortcuts(&characters), characters }
    }

    /// As it is once this key is known to type this character. The key that was thought to type it gets the other's.
    pub fn with(&self, key: KeyCode, character: char) -> Self {
        let Some(old) = self.character(key) else { return self.clone() };
        let others = self.characters.iter().map(|(key, known)| (*key, if *known == character { old } else { *known }));
        Self::new(others.chain([(key, character)]))
    }

    pub fn character(&self, key: KeyCode) -> Option<char> {
        self.characters.get(&key).copied()
    }

    /// Where the shortcut is that a US keyboard has on this key.
    pub(super) fn shortcut_key(&self, us_key: KeyCode) -> KeyCode {
        self.shortcuts.get(&us_key).copied().unwrap_or(us_key)
    }

    /// What is printed on the key.
    pub(super) fn label(&self, key: KeyCode) -> String {
        match self.character(key) {
            Some('=') => "+".into(),
            Some('-') => "−".into(),
            Some(character) if character.to_uppercase().len() == 1 => character.to_uppercase().collect(),
            Some(character) => character.into(),
            None => format!("{key:?}").trim_start_matches("Arrow").into(),
        }
    }
}

/// A shortcut whose character is missing, or is on one of the camera's keys, keeps its place or else takes a free key.
fn place_shortcuts(characters: &BTreeMap<KeyCode, char>) -> BTreeMap<KeyCode, KeyCode> {
    let mut free: Vec<_> = US.iter().map(|(key, _)| *key).filter(|key| !CAMERA_KEYS.contains(key)).collect();
    let mut placed = BTreeMap::new();
    let rules: [&dyn Fn(KeyCode, char, KeyCode) -> bool; 5] = [
        &|_, wanted, key| wanted == '=' && characters[&key] == '+',
        &|_, wanted, key| characters[&key] == wanted,
        &|us_key, _, key| key == us_key,
        &|_, wanted, key| characters[&key].is_alphabetic() == wanted.is_alphabetic(),
        &|_, _, _| true,
    ];
    for suits in rules {
        for &(us_key, wanted) in US.iter().filter(|(key, _)| is_shortcut(*key) && !CAMERA_KEYS.contains(key)) {
            if !placed.contains_key(&us_key)
                && let Some(index) = free.iter().position(|key| suits(us_key, wanted, *key))
            {
                placed.insert(us_key, free.remove(index));
            }
        }
    }
    placed
}

/// Text that names a shortcut with Ctrl, as this system's users know it.
pub(in crate::client) fn with_command_key(text: &str) -> String {
    if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text.into() }
}
