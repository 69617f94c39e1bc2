//! Feeds a reader mangled input. An input that gets an answer not seen before is kept, and mangled further.

use std::{
    collections::HashSet,
    io::{Read, Write},
    time::Instant,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::{Value, json};

use super::surviving;
use crate::{
    battle::{Battle, Stream},
    data::{Catalog, DataFiles, Dice},
    lab::Simulation,
    record::{Recording, Tape, branch, seek},
};

const LONGEST_TEXT: usize = 300;
const MOST_KEPT: usize = 2000;
const PIECES: [&str; 24] = [
    "d",
    "D",
    "+",
    "-",
    " ",
    "0",
    "1",
    "100",
    "4294967296",
    "1e308",
    "NaN",
    "inf",
    ".",
    ",",
    "{",
    "}",
    "{name}",
    "İ",
    "\u{0}",
    "٣",
    "𝟗",
    "\"",
    "(",
    ")",
];

/// Something that reads what a stranger may have written.
pub(crate) struct Reader {
    pub samples: Vec<Vec<u8>>,
    pub mangle: fn(&mut Vec<u8>, &mut Stream),
    /// Gives what it made of the input, in brief. It must not panic.
    pub read: Box<dyn Fn(&[u8]) -> String>,
}

#[derive(Serialize)]
pub(crate) struct Fuzzed {
    pub inputs: u64,
    /// How many different things it made of them.
    pub answers: usize,
    pub fault: Option<String>,
    #[serde(skip)]
    pub input: Vec<u8>,
}

/// It stops at the first fault.
pub(crate) fn fuzz(reader: Reader, seed: u64, seconds: f64, most: u64) -> Fuzzed {
    let (start, mut dice, mut kept, mut answers) =
        (Instant::now(), Stream::of_seed(seed, 13), reader.samples, HashSet::new());
    let mut fuzzed = Fuzzed { inputs: 0, answers: 0, fault: None, input: Vec::new() };
    while fuzzed.fault.is_none() && fuzzed.inputs < most && start.elapsed().as_secs_f64() < seconds {
        // The first is sound, and so leads deepest.
        fuzzed.input = if dice.share() < 0.4 { kept.first() } else { dice.pick(&kept) }.cloned().unwrap_or_default();
        (reader.mangle)(&mut fuzzed.input, &mut dice);
        fuzzed.inputs += 1;
        match surviving(|| (reader.read)(&fuzzed.input)) {
            Ok(answer) => {
                let kind: String = answer.chars().filter(|letter| !letter.is_numeric()).take(60).collect();
                let is_new = answers.len() < MOST_KEPT && answers.insert(kind);
                kept.extend(is_new.then(|| fuzzed.input.clone()));
            }
            Err(fault) => fuzzed.fault = Some(fault),
        }
    }
    Fuzzed { answers: answers.len(), ..fuzzed }
}

impl Reader {
    pub fn of_text(samples: &[&str], read: fn(&str) -> String) -> Self {
        let mangle = |input: &mut Vec<u8>, dice: &mut Stream| {
            (0..dice.die(4)).for_each(|_| splice(input, dice));
            input.truncate(LONGEST_TEXT);
        };
        let samples = samples.iter().map(|sample| sample.as_bytes().to_vec()).collect();
        Self { samples, mangle, read: Box::new(move |bytes| read(&String::from_utf8_lossy(bytes))) }
    }

    pub fn of_dice() -> Self {
        Self::of_text(&["2d6+3", "D20", "100 d 1000 - 0.5"], |text| match Dice::parse(text) {
            Ok(dice) => {
                assert!(
                    dice.mean().is_finite() && Dice::parse(&dice.to_string()) == Ok(dice),
                    "{dice} is not read back"
                );
                dice.to_string()
            }
            Err(cause) => cause,
        })
    }

    /// One that opens is also wound through, and taken another way.
    pub fn of_recordings() -> Result<Self, String> {
        let read = |bytes: &[u8]| {
            let opened = Recording::decode(bytes)
                .and_then(|found| Tape::open(found, &DataFiles::empty(), &ProgressBar::hidden()));
            opened.map_or_else(|cause| cause, play_on)
        };
        Ok(Self { samples: vec![small_recording()?], mangle: mangle_recording, read: Box::new(read) })
    }
}

fn splice(input: &mut Vec<u8>, dice: &mut Stream) {
    let start = dice.die(input.len() as u32 + 1) as usize - 1;
    let end = (start + dice.die(3) as usize - 1).min(input.len());
    let piece = match dice.die(5) {
        1 => vec![dice.bits() as u8],
        2 => input[start..].iter().copied().take(dice.die(12) as usize - 1).collect(),
        _ => dice.pick(&PIECES).map_or(Vec::new(), |piece| piece.as_bytes().to_vec()),
    };
    input.splice(start..end, piece);
}

fn play_on(tape: Tape) -> String {
    let (mode, middle) = (tape.mode, tape.recording.first_tick().midpoint(tape.recording.last_tick()));
    let mut simulation = Simulation::begin(true, |world| {
        tape.insert(world);
        seek(world, middle);
    });
    for tick in [middle, u64::MAX] {
        seek(&mut simulation.world, tick);
        (0..5).for_each(|_| simulation.step());
    }
    branch(&mut simulation.world);
    (0..20).for_each(|_| simulation.step());
    format!("{mode:?}")
}

fn small_recording() -> Result<Vec<u8>, String> {
    let army = |name: &str, x: i32, units: [&str; 2]| {
        let flag = |z: usize| format!(r#"(id: "{name}{z}", unit: "{}", at: ({x}, {}), soldiers: 6)"#, units[z], z * 12);
        format!(r#"(name: "{name}", flags: [{}, {}])"#, flag(0), flag(1))
    };
    let armies = [army("a", -8, ["necromancers", "archers"]), army("b", 8, ["knights", "mages"])].join(", ");
    let pickups = r#"(id: "near", at: (-8, 12)), (id: "left", dropped_by: "a1")"#;
    let mut files = DataFiles::shipped();
    files.lay_texts([
        ("assets/battlefields/yard.ron", r#"(name: "Yard", size: (50, 50))"#.into()),
        (
            "assets/scenarios/yard.ron",
            format!(r#"(name: "Yard", battlefield: "yard", armies: [{armies}], pickups: [{pickups}])"#),
        ),
    ]);
    let catalog = Catalog::load(&files).map_err(|error| error.to_string())?;
    let battle = Battle::new(catalog.into(), "yard", 0).map_err(|error| error.to_string())?;
    let mut simulation = Simulation::begin(false, |world| Tape::record(world, battle));
    (0..120).for_each(|_| simulation.step());
    let (recording, summary) = Tape::so_far(&mut simulation.world);
    recording.encode(&summary).map_err(|error| error.to_string())
}

/// Mostly inside its gzip, whose checksum would turn nearly everything else away.
fn mangle_recording(input: &mut Vec<u8>, dice: &mut Stream) {
    let (header, packed) = input.split_at(input.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
    let mut body = Vec::new();
    let unpacked = GzDecoder::new(packed).read_to_end(&mut body).ok().and_then(|_| serde_json::from_slice(&body).ok());
    let Some(mut body) = unpacked.filter(|_| dice.share() < 0.9) else { return splice(input, dice) };
    (0..dice.die(3)).for_each(|_| mangle_value(&mut body, dice));
    // With another seed it no longer comes out the same, and is played from its track.
    if let Some(seed) = body.pointer_mut("/setup/seed") {
        *seed = dice.die(2).saturating_sub(1).into();
    }
    let mut packer = GzEncoder::new(header.to_vec(), Compression::none());
    if let Ok(bytes) = packer.write_all(body.to_string().as_bytes()).and_then(|()| packer.finish()) {
        *input = bytes;
    }
}

fn mangle_value(value: &mut Value, dice: &mut Stream) {
    let goes_deeper = dice.share() < 0.93;
    match value {
        Value::Object(fields) if goes_deeper && !fields.is_empty() => {
            let index = dice.die(fields.len() as u32) as usize - 1;
            fields.values_mut().nth(index).into_iter().for_each(|field| mangle_value(field, dice));
        }
        Value::Array(items) if !items.is_empty() => {
            let index = dice.die(items.len() as u32) as usize - 1;
            match dice.die(2) {
                _ if goes_deeper => mangle_value(&mut items[index], dice),
                1 => drop(items.remove(index)),
                _ => items.push(items[index].clone()),
            }
        }
        Value::String(text) => {
            let mut bytes = std::mem::take(text).into_bytes();
            splice(&mut bytes, dice);
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
        Value::Bool(truth) => *truth = !*truth,
        _ => {
            let others =
                json!([0, 1, 2, 3, 5, 255, 9999, u32::MAX, u64::MAX, i32::MIN, -1, 0.5, 1e38, 1e300, -1e30, null]);
            *value = others[dice.die(16) as usize - 1].clone();
        }
    }
}
