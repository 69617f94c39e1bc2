//! Saves what the window shows.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::{SharingNotice, start_job};
use crate::client::settings::Control;

pub(super) fn save_picture(control: On<Control>, mut notice: ResMut<SharingNotice>, mut commands: Commands) {
    if *control == Control::SavePicture {
        // Or it would be in the picture.
        *notice = default();
        commands.spawn(Screenshot::primary_window()).observe(write_picture);
    }
}

fn write_picture(captured: On<ScreenshotCaptured>, mut commands: Commands) {
    let picture = captured.image.clone();
    commands.queue(move |world: &mut World| {
        start_job(world, "png", move |path| {
            let picture = picture.try_into_dynamic().map_err(|error| error.to_string())?;
            picture.to_rgb8().save(path).map_err(|error| error.to_string())
        });
    });
}
