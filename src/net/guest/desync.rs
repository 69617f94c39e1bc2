//! What a guest leaves when his battle has come to differ from the host's.

use std::{path::Path, time::SystemTime};

use bevy::prelude::*;

use crate::{
    battle::BattleState,
    files::write_atomically,
    net::protocol::BUILD,
    record::{Replay, Snapshot},
};

/// The world and the host's snapshot are at the same moment. Returns what to tell the player.
pub(super) fn report(home: &Path, world: &mut World, found_at: u64, theirs: &Snapshot) -> String {
    let own = BattleState::of(world);
    let difference = own.first_difference(&theirs.state).unwrap_or("nothing any longer".into());
    let text = format!(
        "The hashes differed after tick {found_at}.\nAt tick {}, the first difference is in {difference}.\nBuild {BUILD}, on {} {}.\n",
        own.tick(),
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let path = home.join("out of step").join(format!("{now}.txt"));
    let (recording, summary) = Replay::so_far(world);
    let written = write_atomically(&path, text.as_bytes())
        .and_then(|()| write_atomically(&path.with_extension("flagfall"), &recording.encode(&summary)?));
    match written {
        Ok(()) => format!("You are back in step. A report and a recording are at {}.", path.display()),
        Err(error) => format!("You are back in step. The report cannot be written to {}: {error}", path.display()),
    }
}
