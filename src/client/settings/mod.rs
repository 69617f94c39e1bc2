//! What the player has chosen, kept from one run to the next.

mod bindings;
mod controls;
mod file;
mod layout;
mod profile;

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub(super) use crate::defs::{LABEL_WORDS, check_label, expand};
pub(super) use {
    bindings::Bindings,
    controls::{Control, digit_of, is_reserved},
    file::UserFile,
    layout::{KeyboardLayout, with_command_key},
    profile::{Profile, WindowPlace},
};

const VERSION: u32 = 1;
/// Any larger, and the menus would not fit the window.
pub(super) const INTERFACE_SCALES: RangeInclusive<f32> = 0.5..=1.25;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub(crate) enum Quality {
    /// No shadows and no antialiasing
    Low,
    /// Shadows and antialiasing
    High,
}

pub(super) const CAMERA_SPEEDS: RangeInclusive<f32> = 0.25..=3.0;

/// What the wheel, or two fingers on a trackpad, do. With Ctrl they always zoom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Scrolling {
    /// What comes by the pixel or from side to side is taken for a trackpad's, and pans.
    Automatic,
    Zooms,
    Pans,
}

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    version: u32,
    /// From 0 to 1.
    pub volume: f32,
    /// With none, the graphics adapter decides.
    pub quality: Option<Quality>,
    pub interface_scale: f32,
    pub full_screen: bool,
    pub edge_scroll: bool,
    pub camera_speed: f32,
    pub scrolling: Scrolling,
    pub floating_text: bool,
    pub label: String,
    /// Only those that differ from the usual. Each is a place on the keyboard, whatever the layout.
    pub keys: BTreeMap<Control, KeyCode>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            volume: 0.7,
            quality: None,
            interface_scale: 1.0,
            full_screen: false,
            edge_scroll: true,
            camera_speed: 1.0,
            scrolling: Scrolling::Automatic,
            floating_text: true,
            label: "{name} {living}".into(),
            keys: BTreeMap::new(),
        }
    }
}

impl UserFile for Settings {
    const NAME: &str = "settings";
    const ADVICE: &str = "The usual settings are used. If you change one, that file is kept beside the new one.";
    fn check(&self) -> Result<(), (&'static str, String)> {
        let within = |field, value: f32, range: RangeInclusive<f32>| match range.contains(&value) {
            true => Ok(()),
            false => Err((field, format!("`{field}` must be from {} to {}", range.start(), range.end()))),
        };
        if self.version > VERSION {
            return Err(("version", "these settings are from a later version of Flagfall".into()));
        }
        if let Some(key) = self.keys.values().find(|key| is_reserved(**key)) {
            return Err(("keys", format!("`{key:?}` has a meaning that cannot be changed")));
        }
        within("volume", self.volume, 0.0..=1.0)?;
        within("interface_scale", self.interface_scale, INTERFACE_SCALES)?;
        within("camera_speed", self.camera_speed, CAMERA_SPEEDS)?;
        check_label(&self.label).map_err(|cause| ("label", cause))
    }
}
