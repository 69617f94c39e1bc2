//! `flagfall replay`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{
    DataArgs, Failure, WindowArgs,
    output::{print, print_json, progress_bar, warn},
};
use crate::record::Replay;

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// A recording
    file: PathBuf,
    /// Fight it again with no window, and say whether it comes out the same
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    window: WindowArgs,
}

/// One that is not `checked` opens at once.
pub(super) fn open(path: &Path, data: &DataArgs, checked: bool) -> Result<Replay, Failure> {
    let folders = data.folders();
    if !folders.named.is_empty() {
        warn("a recording has its own data, so only model files are taken from `--data`");
    }
    Ok(Replay::open_file(path, &folders.read(), checked.then(|| progress_bar("ticks", 0)).as_ref())?)
}

/// Warns if it no longer comes out the same.
pub(super) fn open_to_play(path: &Path, data: &DataArgs) -> Result<Replay, Failure> {
    let replay = open(path, data, true)?;
    if let Some(difference) = &replay.difference {
        warn(&format!("{} {}", path.display(), difference.warning()));
    }
    Ok(replay)
}

impl ReplayArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        if self.verify {
            return self.compare(data, self.window.json);
        }
        #[cfg(feature = "client")]
        return self.window.watch(&self.file, data);
        #[cfg(not(feature = "client"))]
        Err(Failure::no_client())
    }

    fn compare(&self, data: &DataArgs, as_json: bool) -> Result<(), Failure> {
        let replay = open(&self.file, data, true)?;
        let recording = &replay.recording;
        let difference = &replay.difference;
        let file = self.file.display();
        let ticks = recording.last_tick() - recording.first_tick();
        if as_json {
            print_json(&json!({"same": difference.is_none(), "ticks": ticks, "difference": difference}))?;
        }
        match difference {
            Some(difference) => Err(format!("{file} does not come out as it was recorded: {difference}").into()),
            None if as_json => Ok(()),
            None => print(&format!("{file} comes out as it was recorded, through all {ticks} ticks.")),
        }
    }
}
