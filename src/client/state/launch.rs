//! The game's data, and which battle is fought with it.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    battle::Battle,
    defs::{Catalog, Folders},
    net::{BattleEntry, Session},
    record::Replay,
};

#[derive(Resource, Clone)]
pub(crate) struct GameData {
    pub folders: Folders,
    /// The latest that had no faults. A battle under way has its own.
    pub catalog: Arc<Catalog>,
}

/// While this is present, the battle is only a backdrop.
#[derive(Resource)]
pub(in crate::client) struct Backdrop;

/// What to begin in the next frame.
#[derive(Resource)]
pub(crate) enum Launch {
    Battle(Battle),
    Watch(Box<Replay>),
    /// With the file that it was read from.
    Resume(Box<Replay>, PathBuf),
    /// One that is fought with others.
    Shared(Box<BattleEntry>),
    Backdrop,
    /// With a scenario's id, or to go on with what it had.
    Editor(Option<String>),
}

/// While this is present, the battle was begun from the editor, and leaving it goes back there.
#[derive(Resource)]
pub(in crate::client) struct EditorTrial;

impl EditorTrial {
    /// It goes both ways, whatever else it is bound to.
    pub const KEY: KeyCode = KeyCode::F5;
}

/// [`GameData`] has a new catalog, in which an old index may mean something else.
#[derive(Event)]
pub(in crate::client) struct CatalogReplaced {
    pub old: Arc<Catalog>,
}

/// The battle is fought with others and is not over, so only the [`Session`] may change it or move its time.
pub(in crate::client) fn is_in_lockstep(session: Option<Res<Session>>) -> bool {
    session.is_some_and(|session| session.is_in_lockstep())
}
