//! Changing the player's profile.

use bevy::prelude::*;

use super::ErrorNotice;
use crate::client::settings::{Profile, UserFile};

/// The file is read again first, so that another window's changes are not lost.
pub(in crate::client) fn edit_profile(world: &mut World, edit: impl FnOnce(&mut Profile)) {
    let mut profile = Profile::load().unwrap_or_else(|_| world.resource::<Profile>().clone());
    edit(&mut profile);
    if let Err(fault) = profile.save() {
        world.resource_mut::<ErrorNotice>().0 = Some(fault);
    }
    world.insert_resource(profile);
}
