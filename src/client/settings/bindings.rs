//! Which key works which control, from the settings and the keyboard's layout.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Control, KeyboardLayout, Settings};

#[derive(SystemParam)]
pub(in crate::client) struct Bindings<'w> {
    settings: Res<'w, Settings>,
    layout: Res<'w, KeyboardLayout>,
}

impl Bindings<'_> {
    pub fn control_of(&self, key: KeyCode) -> Option<Control> {
        let is_spare =
            |control: &Control| control.spare_key().map(|spare| self.layout.shortcut_key(spare)) == Some(key);
        self.settings.bound_to(key, &self.layout).or_else(|| Control::ALL.iter().copied().find(is_spare))
    }

    pub fn key_name(&self, control: Control) -> String {
        let key = self.settings.key_of(control, &self.layout);
        if self.settings.bound_to(key, &self.layout) == Some(control) { self.layout.label(key) } else { "none".into() }
    }
}

impl Settings {
    fn key_of(&self, control: Control, layout: &KeyboardLayout) -> KeyCode {
        let usual = layout.shortcut_key(control.usual_key());
        match self.keys.get(&control) {
            Some(chosen) => *chosen,
            // The key with its letter has been given to something else, so it stays in its US place.
            None if self.keys.values().any(|chosen| *chosen == usual) => control.usual_key(),
            None => usual,
        }
    }

    /// A key that the player chose outranks one that is only the usual.
    pub fn bound_to(&self, key: KeyCode, layout: &KeyboardLayout) -> Option<Control> {
        let chosen = self.keys.iter().find(|(_, chosen)| **chosen == key).map(|(control, _)| *control);
        let claimants = Control::ALL.iter().copied().filter(|control| self.key_of(*control, layout) == key);
        chosen.or_else(|| claimants.min_by_key(|control| layout.shortcut_key(control.usual_key()) != key))
    }

    /// Whatever had the key is given this control's old one.
    pub fn bind(&mut self, control: Control, key: KeyCode, layout: &KeyboardLayout) {
        if let Some(other) = self.bound_to(key, layout) {
            self.keys.insert(other, self.key_of(control, layout));
        }
        self.keys.insert(control, key);
        self.keys.retain(|control, key| *key != layout.shortcut_key(control.usual_key()));
    }
}
