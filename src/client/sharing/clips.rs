//! Saves the last seconds of the battle as a clip. Another process draws it from the recording, so the battle goes on.

use std::{io, path::Path, process::Command};

use bevy::prelude::*;

use super::{SharingNotice, start_job};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{CameraMode, OrbitCamera},
        settings::Control,
        state::{GameData, PhotoMode},
    },
    record::{Recording, Replay, Summary},
};

const SECONDS: f64 = 10.0;
const SHORTEST: f64 = 0.1;
const SIZE: &str = "960x540";

pub(super) fn save_clip(control: On<Control>, mut commands: Commands) {
    if *control == Control::SaveClip {
        commands.queue(start_clip);
    }
}

fn start_clip(world: &mut World) {
    let contents = Replay::so_far(world);
    let now = world.resource::<BattleView>().seconds;
    let seconds = (now - world.resource::<Battle>().seconds_at(contents.0.first_tick())).min(SECONDS);
    if seconds < SHORTEST {
        return world.resource_mut::<SharingNotice>().say("Nothing has happened yet to make a clip of.".into());
    }
    let mut options =
        [format!("--at={}", (now - seconds).max(0.0)), format!("--seconds={seconds}"), format!("--size={SIZE}")]
            .to_vec();
    options.extend(world.contains_resource::<PhotoMode>().then(|| "--no-hud".into()));
    options.extend((world.resource::<OrbitCamera>().mode == CameraMode::Director).then(|| "--director".into()));
    let folders = world.resource::<GameData>().folders.named.clone();
    start_job(world, "gif", move |path| {
        let add_options = |shot: &mut Command| {
            shot.args(options).args(folders.iter().flat_map(|folder| ["--data".as_ref(), folder.as_os_str()]));
        };
        draw_clip(contents, path, add_options).map_err(|error| error.to_string())
    });
    world
        .resource_mut::<SharingNotice>()
        .say(format!("The last {seconds:.0} seconds are being drawn as a clip. You can play on."));
}

fn draw_clip(
    (recording, summary): (Recording, Summary),
    path: &Path,
    add_options: impl FnOnce(&mut Command),
) -> io::Result<()> {
    let file = tempfile::Builder::new().suffix(".flagfall").tempfile()?;
    std::fs::write(&file, recording.encode(&summary)?)?;
    let mut shot = Command::new(std::env::current_exe()?);
    add_options(shot.arg("shot").arg(file.path()).arg("--out").arg(path));
    let output = shot.output()?;
    if output.status.success() { Ok(()) } else { Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim())) }
}
