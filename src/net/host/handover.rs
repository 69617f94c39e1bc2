//! Bringing a guest into a battle: a snapshot at once, and the recording so far piece by piece.

use std::{
    sync::{Arc, Mutex, OnceLock},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::roster::Attendee;
use crate::{
    net::{
        link::Packet,
        protocol::{HostMessage, encode},
    },
    record::{Recording, Replay, Snapshot, Summary},
};

/// While the battle runs, the recording is sent no faster than this, so that no turn waits long behind it.
const PIECE: usize = 8 << 10;
const BETWEEN_PIECES: Duration = Duration::from_millis(50);
/// Encoding it takes a core for a second or more, so it waits until the guest is in and has stayed.
const BEFORE_ENCODING: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Handover {
    snapshot: Packet,
    past: Arc<HandedPast>,
}

struct HandedPast {
    /// Until another thread takes it to encode.
    recording: Mutex<Option<(Recording, Summary)>>,
    bytes: OnceLock<Vec<u8>>,
}

/// How far one guest has been brought.
#[derive(Default)]
pub(super) struct Catchup {
    pub needs_snapshot: bool,
    /// He has had one on this connection, and is sent the turns.
    pub follows: bool,
    /// With how much of it he has been sent, and when.
    past: Option<(Arc<HandedPast>, usize, Instant)>,
}

impl Handover {
    /// The world is just before this turn.
    pub fn of(world: &mut World, turn: u64) -> Self {
        let snapshot = encode(&HostMessage::Snapshot(turn, Snapshot::of(world).to_bytes()));
        let (mut recording, summary) = Replay::so_far(world);
        recording.workspace = default();
        let past = HandedPast { recording: Mutex::new(Some((recording, summary))), bytes: OnceLock::new() };
        Self { snapshot, past: Arc::new(past) }
    }
}

impl Catchup {
    pub fn wanted() -> Self {
        Self { needs_snapshot: true, ..default() }
    }
}

impl Attendee {
    /// One who has yet to take what he was last sent is not sent more.
    pub fn is_due_a_snapshot(&self) -> bool {
        self.catchup.needs_snapshot && self.link.as_ref().is_some_and(|link| link.unsent() < 100)
    }

    pub fn hand_over(&mut self, handover: &Handover) {
        self.send_packet(&handover.snapshot);
        let past = Some((handover.past.clone(), 0, Instant::now()));
        self.catchup = Catchup { needs_snapshot: false, follows: true, past };
    }

    /// Returns the thread, if his recording was due to be encoded.
    pub fn start_encoding(&self, is_running: bool) -> Option<JoinHandle<()>> {
        let (past, _, since) = self.catchup.past.as_ref()?;
        if is_running && since.elapsed() < BEFORE_ENCODING {
            return None;
        }
        let (recording, summary) = past.recording.lock().ok()?.take()?;
        let past = past.clone();
        Some(thread::spawn(move || _ = past.bytes.set(recording.encode(&summary).unwrap_or_default())))
    }

    pub fn send_some_past(&mut self, is_running: bool) {
        let Some((past, sent, last)) = &mut self.catchup.past else { return };
        let is_due = !is_running || last.elapsed() >= BETWEEN_PIECES;
        let Some(rest) = past.bytes.get().filter(|_| is_due).map(|bytes| &bytes[*sent..]) else { return };
        let piece = if is_running { &rest[..rest.len().min(PIECE)] } else { rest };
        let is_last = piece.len() == rest.len();
        let packet = encode(&HostMessage::Past(piece.into(), is_last));
        *sent += piece.len();
        *last = Instant::now();
        self.send_packet(&packet);
        self.catchup.past.take_if(|_| is_last);
    }
}
