//! What a host needs besides his recording to go on with a battle: the same invite, and who had which seat.
//!
//! It holds secrets, so it is apart from the recording, which may be given to anyone. It is deleted when the battle ends.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    battle::Seat,
    files::{read_at_most, write_private},
    net::keys::{PlayerToken, Secret},
    record::GameId,
};

/// Who is let in.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Access {
    pub secret: Secret,
    /// Those of invites that were replaced when someone was kicked.
    pub old_secrets: Vec<Secret>,
    /// They need no secret.
    pub admitted: Vec<PlayerToken>,
    pub kicked: Vec<PlayerToken>,
}

/// It is stored. A field may be added with a default, and never changed or taken away.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame {
    pub access: Access,
    pub listen: SocketAddr,
    /// As the invite has it.
    pub address: String,
    pub seats: Vec<(PlayerToken, String, Seat)>,
    /// The id of the campaign that it is a battle of, and where that is saved.
    pub campaign: Option<(String, PathBuf)>,
}

impl Access {
    pub fn fresh() -> Self {
        Self { secret: Secret::random(), old_secrets: Vec::new(), admitted: Vec::new(), kicked: Vec::new() }
    }
}

fn path_of(home: &Path, id: GameId) -> PathBuf {
    home.join("hosted").join(format!("{:016x}.json", id.0))
}

impl SavedGame {
    /// With none, the battle can still be hosted, under a new invite.
    pub fn read(home: &Path, id: GameId) -> Option<Self> {
        serde_json::from_slice(&read_at_most(&path_of(home, id), 4 << 20).ok()?).ok()
    }

    pub fn write(&self, home: &Path, id: GameId) -> Result<(), String> {
        let path = path_of(home, id);
        let written = serde_json::to_vec(self).map_err(Into::into).and_then(|bytes| write_private(&path, &bytes, true));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))
    }

    pub fn delete(home: &Path, id: GameId) {
        // One that stays behind does no harm.
        let _ = std::fs::remove_file(path_of(home, id));
    }
}
