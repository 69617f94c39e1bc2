//! What the game remembers of the player: scenarios won, armies saved, mods in use, and where the window was.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::UserFile;
use crate::defs::MAX_FLAGS;

const VERSION: u32 = 1;

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::client) struct Profile {
    version: u32,
    /// The ids of scenarios.
    pub won: BTreeSet<String>,
    /// By name, how many Flags each has of each unit.
    pub armies: BTreeMap<String, BTreeMap<String, u32>>,
    /// The names, in the mods folder, of those that are switched on. The lowest layer is first.
    pub mods: Vec<String>,
    pub window: Option<WindowPlace>,
    /// What others call him.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::client) struct WindowPlace {
    /// In logical pixels.
    pub size: [u32; 2],
    /// In the desktop's physical pixels. Wayland does not tell.
    pub corner: Option<[i32; 2]>,
}

impl Default for Profile {
    fn default() -> Self {
        Self { version: VERSION, won: default(), armies: default(), mods: default(), window: None, name: default() }
    }
}

impl UserFile for Profile {
    const NAME: &str = "profile";
    const ADVICE: &str = "Its won scenarios and saved armies are not shown. That file is kept beside the new one.";

    fn check(&self) -> Result<(), (&'static str, String)> {
        let is_too_large =
            |army: &BTreeMap<String, u32>| army.values().map(|flags| *flags as usize).sum::<usize>() > MAX_FLAGS;
        if self.version > VERSION {
            Err(("version", "this profile is from a later version of Flagfall".into()))
        } else if self.armies.values().any(is_too_large) {
            Err(("armies", format!("an army can have no more than {MAX_FLAGS} Flags")))
        } else {
            Ok(())
        }
    }
}
