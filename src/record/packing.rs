//! A recording as JSON. A frame holds only what has changed since the one before.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::to_value};

use super::{
    RecordedEvent, Recording, Track, Workspace,
    recording::RecordingSetup,
    track::{MOST_SAVED_FLAGS, TrackFrame},
};
use crate::battle::{JournalEntry, SavedBattle, SavedFlag, at_most_max_flags};

type JsonFields = Map<String, Value>;

/// Roughly the bytes that a track may take once unpacked. A few bytes in a file can repeat a large Flag many times.
const MAX_TRACK_WEIGHT: usize = 4000 * MOST_SAVED_FLAGS;

#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
    setup: RecordingSetup,
    commands: Vec<JournalEntry>,
    /// Four hex digits for each tick.
    hashes: String,
    frames: Vec<PackedFrame>,
    /// Each with the ticks since the one before.
    events: Vec<(u64, RecordedEvent)>,
    end: SavedBattle,
    #[serde(default)]
    workspace: Workspace,
}

#[derive(Serialize, Deserialize)]
struct PackedFrame {
    /// With no Flags.
    field: SavedBattle,
    #[serde(deserialize_with = "at_most_max_flags")]
    flags: Vec<JsonFields>,
    /// Four hex digits for each Flag.
    hashes: String,
}

fn to_hex(digests: &[u16]) -> String {
    digests.iter().map(|digest| format!("{digest:04x}")).collect()
}

fn from_hex(text: &str) -> Result<Vec<u16>, String> {
    let digest = |digits| u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok();
    text.as_bytes().chunks(4).map(digest).collect::<Option<_>>().ok_or("its hashes are not hex digits".into())
}

/// `tally`, its combat stats, is spread among the rest, since its parts change at different times.
fn fields_of(flag: &SavedFlag) -> JsonFields {
    let Ok(Value::Object(mut fields)) = to_value(flag) else { return JsonFields::new() };
    // Widened, a tenth would be seventeen digits.
    fields.insert("at".into(), flag.at.map(|metres| (f64::from(metres) * 10.0).round() / 10.0).into());
    if let Some(Value::Object(combat_stats)) = fields.remove("tally") {
        fields.extend(combat_stats);
    }
    fields
}

fn saved_flag_of(fields: &JsonFields) -> Result<SavedFlag, serde_json::Error> {
    Ok(SavedFlag { combat_stats: Deserialize::deserialize(fields)?, ..SavedFlag::deserialize(fields)? })
}

/// Also returns what they weigh once unpacked.
fn pack_frames(frames: &[Arc<TrackFrame>]) -> (Vec<PackedFrame>, usize) {
    let mut known: Vec<JsonFields> = Vec::new();
    let mut weight = 0;
    let mut packed = Vec::new();
    for frame in frames {
        let SavedBattle { flags, .. } = &frame.saved;
        known.resize(flags.len(), JsonFields::new());
        let mut changes = Vec::new();
        for (flag, known) in flags.iter().zip(&mut known) {
            let before = std::mem::replace(known, fields_of(flag));
            let changed = known.iter().filter(|(key, value)| before.get(*key) != Some(value));
            changes.push(changed.map(|(key, value)| (key.clone(), value.clone())).collect());
            weight += weight_of_flag(known);
        }
        let field = SavedBattle { flags: Vec::new(), ..frame.saved.clone() };
        packed.push(PackedFrame { field, flags: changes, hashes: to_hex(&frame.digests) });
    }
    (packed, weight)
}

impl Recording {
    pub(super) fn pack(mut self) -> Packed {
        self.trim();
        let mut frames = self.track.frames.clone();
        let frames = loop {
            match pack_frames(&frames) {
                (packed, weight) if weight <= MAX_TRACK_WEIGHT || frames.len() <= 2 => break packed,
                // The first and the last are always kept.
                _ => {
                    let last = frames.pop();
                    frames = frames.into_iter().step_by(2).chain(last).collect();
                }
            }
        };
        let since = |last: &mut u64, (tick, recorded)| Some((tick - std::mem::replace(last, tick), recorded));
        Packed {
            commands: self.commands,
            hashes: to_hex(&self.digests),
            frames,
            events: self.track.events.into_iter().scan(0, since).collect(),
            end: Arc::unwrap_or_clone(self.end),
            workspace: self.workspace,
            setup: self.setup,
        }
    }
}

impl Packed {
    pub fn unpack(self) -> Result<Recording, String> {
        let mut known = Vec::<JsonFields>::new();
        let mut frames = Vec::new();
        let mut room = MAX_TRACK_WEIGHT;
        for PackedFrame { mut field, flags, hashes } in self.frames {
            if flags.len() < known.len() {
                return Err("its track loses Flags".into());
            }
            known.resize(flags.len(), Default::default());
            for (changes, known) in flags.into_iter().zip(&mut known) {
                known.extend(changes);
                room = room.checked_sub(weight_of_flag(known)).ok_or("its track is too large")?;
                field.flags.push(saved_flag_of(known).map_err(|error| format!("its track has a fault: {error}"))?);
            }
            frames.push(Arc::new(TrackFrame { saved: field, digests: from_hex(&hashes)? }));
        }
        let since = |last: &mut u64, (ticks, recorded)| {
            *last = last.saturating_add(ticks);
            Some((*last, recorded))
        };
        let track = Track {
            frames,
            events: self.events.into_iter().scan(0, since).collect(),
            thinnings: 0,
            open_blows: Default::default(),
        };
        let recording = Recording {
            setup: self.setup,
            commands: self.commands,
            digests: from_hex(&self.hashes)?,
            track,
            end: self.end.into(),
            workspace: self.workspace,
        };
        let ticks = || recording.track.frames.iter().map(|frame| frame.saved.tick);
        let is_in_order = ticks().is_sorted_by(|a, b| a < b)
            && ticks().next() == Some(recording.first_tick())
            && ticks().next_back() == Some(recording.end.tick)
            && recording.end.tick - recording.first_tick() == recording.digests.len() as u64
            && recording.end.flags.len() == known.len()
            && recording.commands.last().is_none_or(|JournalEntry(tick, ..)| *tick <= recording.end.tick)
            && recording.commands.is_sorted_by_key(|JournalEntry(tick, ..)| *tick);
        is_in_order.then_some(recording).ok_or("its parts do not agree on its length".into())
    }
}

fn weight_of_flag(fields: &JsonFields) -> usize {
    fields.iter().map(|(key, value)| key.len() + weight_of(value)).sum::<usize>().max(1000)
}

/// Roughly its bytes in memory.
fn weight_of(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| 16 + weight_of(item)).sum(),
        Value::Object(fields) => fields.iter().map(|(key, value)| 16 + key.len() + weight_of(value)).sum(),
        _ => 0,
    }
}
