//! Pictures and clips to show to others.

mod clips;
mod notice;
mod photo_mode;
mod pictures;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use crate::{
    client::{job::Job, state::ErrorNotice},
    files::{user_folders, warn},
};
use notice::SharingNotice;

/// The files that are being made. Each gives its path.
#[derive(Resource, Default)]
struct SharingJobs(Vec<Job<PathBuf>>);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(notice::plugin).init_resource::<SharingJobs>().add_systems(Update, finish_jobs);
    app.add_plugins(photo_mode::plugin).add_observer(pictures::save_picture).add_observer(clips::save_clip);
}

/// Has `write` fill a new file in the user's folder of pictures and clips, beside the battle.
fn start_job(
    world: &mut World,
    extension: &'static str,
    write: impl FnOnce(&Path) -> Result<(), String> + Send + 'static,
) {
    let job = Job::start(usize::MAX, move |_| {
        let path = claim_file(extension).map_err(|error| error.to_string())?;
        write(&path).inspect_err(|_| _ = fs::remove_file(&path)).map(|()| path)
    });
    world.resource_mut::<SharingJobs>().0.push(job);
}

/// It is made at once, so that no other job or window takes its name.
fn claim_file(extension: &str) -> io::Result<PathBuf> {
    let folder = user_folders().ok_or(io::Error::other("there is no home folder"))?.data_dir().join("pictures");
    fs::create_dir_all(&folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("flagfall-{number:03}.{extension}"));
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path),
        }
    }
}

fn finish_jobs(mut jobs: ResMut<SharingJobs>, mut notice: ResMut<SharingNotice>, mut error: ResMut<ErrorNotice>) {
    for job in std::mem::take(&mut jobs.0) {
        match job.into_result() {
            Err(job) => jobs.0.push(job),
            Ok(Ok(path)) => notice.say(format!("Saved as {}", path.display())),
            Ok(Err(cause)) => {
                let fault = format!("It cannot be saved: {cause}");
                warn(&fault);
                error.0 = Some(fault);
            }
        }
    }
}
