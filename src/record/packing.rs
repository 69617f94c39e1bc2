//! A recording as JSON. A frame holds only what has changed since the one before.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::to_value};

use super::{
    Happening, Recording, Track,
    recording::Setup,
    track::{Frame, MOST_LIKENESSES},
};
use crate::battle::{Command, Entry, Likeness, Tableau};

type Fields = Map<String, Value>;

#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
    setup: Setup,
    commands: Vec<Entry>,
    /// Four hex digits for each tick.
    hashes: String,
    frames: Vec<PackedFrame>,
    /// Each with the ticks since the one before.
    events: Vec<(u64, Happening)>,
    end: Tableau,
}

#[derive(Serialize, Deserialize)]
struct PackedFrame {
    /// With no Flags.
    field: Tableau,
    flags: Vec<Fields>,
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

/// The tally is spread among the rest, since its parts change at different times.
fn fields_of(flag: &Likeness) -> Fields {
    let Ok(Value::Object(mut fields)) = to_value(flag) else { return Fields::new() };
    // Widened, a tenth would be seventeen digits.
    fields.insert("at".into(), flag.at.map(|metres| (f64::from(metres) * 10.0).round() / 10.0).into());
    if let Some(Value::Object(tally)) = fields.remove("tally") {
        fields.extend(tally);
    }
    fields
}

fn likeness_of(fields: &Fields) -> Result<Likeness, serde_json::Error> {
    Ok(Likeness { tally: Deserialize::deserialize(fields)?, ..Likeness::deserialize(fields)? })
}

impl Recording {
    pub(super) fn pack(self) -> Packed {
        let mut known: Vec<Fields> = Vec::new();
        let pack_frame = |frame: &Arc<Frame>| {
            let Tableau { tick, outcome, won_by, flags, gates, goals, pickups } = &frame.tableau;
            known.resize(flags.len(), Fields::new());
            let changes = flags.iter().zip(&mut known).map(|(flag, known)| {
                let before = std::mem::replace(known, fields_of(flag));
                known
                    .iter()
                    .filter(|(key, value)| before.get(*key) != Some(value))
                    .map(|(key, value)| (key.clone(), value.clone()))
                    .collect()
            });
            let field = Tableau {
                tick: *tick,
                outcome: *outcome,
                won_by: *won_by,
                flags: Vec::new(),
                gates: gates.clone(),
                goals: goals.clone(),
                pickups: pickups.clone(),
            };
            PackedFrame { field, flags: changes.collect(), hashes: to_hex(&frame.digests) }
        };
        let since = |last: &mut u64, (tick, happening)| Some((tick - std::mem::replace(last, tick), happening));
        let private = |Entry(tick, moment, command)| match command {
            Command::Reload(change) => Entry(tick, moment, Command::Reload(change.for_scenario(&self.setup.scenario))),
            command => Entry(tick, moment, command),
        };
        Packed {
            commands: self.commands.into_iter().map(private).collect(),
            hashes: to_hex(&self.digests),
            frames: self.track.frames.iter().map(pack_frame).collect(),
            events: self.track.events.into_iter().scan(0, since).collect(),
            end: Arc::unwrap_or_clone(self.end),
            setup: self.setup,
        }
    }
}

impl Packed {
    pub fn unpack(self) -> Result<Recording, String> {
        // A few bytes can repeat a large Flag many times over.
        let (mut known, mut frames, mut room) = (Vec::<Fields>::new(), Vec::new(), 4000 * MOST_LIKENESSES);
        for PackedFrame { mut field, flags, hashes } in self.frames {
            if flags.len() < known.len() {
                return Err("its track loses Flags".into());
            }
            known.resize(flags.len(), Default::default());
            for (changes, known) in flags.into_iter().zip(&mut known) {
                known.extend(changes);
                let weight = known.iter().map(|(key, value)| key.len() + weight_of(value)).sum::<usize>().max(1000);
                room = room.checked_sub(weight).ok_or("its track is too large")?;
                field.flags.push(likeness_of(known).map_err(|error| format!("its track has a fault: {error}"))?);
            }
            frames.push(Arc::new(Frame { tableau: field, digests: from_hex(&hashes)? }));
        }
        let since = |last: &mut u64, (ticks, happening)| {
            *last = last.saturating_add(ticks);
            Some((*last, happening))
        };
        let track = Track { frames, events: self.events.into_iter().scan(0, since).collect(), thinnings: 0 };
        let recording = Recording {
            setup: self.setup,
            commands: self.commands,
            digests: from_hex(&self.hashes)?,
            track,
            end: self.end.into(),
        };
        let ticks = || recording.track.frames.iter().map(|frame| frame.tableau.tick);
        let is_in_order = ticks().is_sorted_by(|a, b| a < b)
            && ticks().next() == Some(recording.first_tick())
            && ticks().next_back() == Some(recording.end.tick)
            && recording.end.tick - recording.first_tick() == recording.digests.len() as u64
            && recording.end.flags.len() == known.len()
            && recording.commands.last().is_none_or(|Entry(tick, ..)| *tick <= recording.end.tick)
            && recording.commands.is_sorted_by_key(|Entry(tick, ..)| *tick);
        is_in_order.then_some(recording).ok_or("its parts do not agree on its length".into())
    }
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
