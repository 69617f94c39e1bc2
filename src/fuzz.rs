//! What the targets in `tests/fuzz` call. It is not in the shipped program.
//!
//! Each `read_` function takes any bytes, panics on a bug, and returns in brief what it made of them. Each `_seeds`
//! function gives valid inputs to start from.

use std::{
    cell::RefCell,
    io::{Read, Write},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::{
    battle::{Battle, Rng},
    defs::{Catalog, DataFiles, Dice, LABEL_WORDS, check_label, expand},
    lab::Simulation,
    net::testing::FuzzedGames,
    record::{Recording, Replay, branch, seek},
};

/// Dice that parse must print as text that parses to the same dice.
pub fn read_dice(input: &[u8]) -> String {
    match Dice::parse(&String::from_utf8_lossy(input)) {
        Ok(dice) => {
            assert!(dice.mean().is_finite(), "{dice} has no mean");
            assert_eq!(Dice::parse(&dice.to_string()), Ok(dice));
            dice.to_string()
        }
        Err(cause) => cause,
    }
}

/// The dice in the shipped files, and two spellings that those do not use.
pub fn dice_seeds() -> Vec<Vec<u8>> {
    let files = DataFiles::embedded();
    let texts = files.iter().filter_map(|(_, bytes)| str::from_utf8(bytes).ok());
    let shipped = texts.flat_map(|text| text.split('"')).filter(|text| Dice::parse(text).is_ok());
    shipped.chain(["D20", "100 d 1000 - 0.5"]).map(Vec::from).collect()
}

/// Expanding must change only the known words, and never read a value as a template.
pub fn read_template(input: &[u8]) -> String {
    let template = String::from_utf8_lossy(input);
    assert_eq!(expand(&template, |_| None), template);
    let expanded = expand(&template, |word| (word == "name").then(|| "<{name}>".to_owned()));
    assert_eq!(expanded, template.replace("{name}", "<{name}>"));
    check_label(&template).err().unwrap_or_default()
}

/// Each word that a label can show, and some stray braces.
pub fn template_seeds() -> Vec<Vec<u8>> {
    let labels = LABEL_WORDS.into_iter().map(|word| format!("{{name}} {{{word}}}"));
    labels.chain(["{{army}}: {morale".into()]).map(Vec::from).collect()
}

/// A message of the protocol, said to a host or to a guest in a game that is under way.
pub fn read_message(input: &[u8]) -> String {
    thread_local!(static GAMES: RefCell<FuzzedGames> = const { RefCell::new(FuzzedGames::NONE) });
    GAMES.with_borrow_mut(|games| games.read(input))
}

/// A valid message of most kinds.
pub fn message_seeds() -> Vec<Vec<u8>> {
    FuzzedGames::seeds()
}

const RECORDING_HEADER: &[u8] = b"{\"format\":\"flagfall recording\",\"version\":1}\n";

/// The input is tried as a whole file, and then as the JSON inside one, since gzip's checksum turns nearly every
/// changed file away. A recording that opens is also wound through, and taken another way.
pub fn read_recording(input: &[u8]) -> String {
    let recording = Recording::decode(input).or_else(|_| Recording::decode(&file_around(input)));
    let opened = recording.and_then(|recording| Replay::open(recording, &DataFiles::empty(), &ProgressBar::hidden()));
    opened.map_or_else(|cause| cause, wind_through)
}

/// A short battle of shipped units: its file, its JSON, and its JSON with another seed. The last no longer comes out
/// the same, and so is played from its track.
pub fn recording_seeds() -> Vec<Vec<u8>> {
    let file = record_a_short_battle();
    let body = json_inside(&file);
    let mut reseeded: Value = serde_json::from_slice(&body).unwrap();
    reseeded["setup"]["seed"] = json!(1);
    vec![file, body, reseeded.to_string().into()]
}

/// The JSON in a valid recording's file.
pub fn json_inside(file: &[u8]) -> Vec<u8> {
    let header_end = file.iter().position(|byte| *byte == b'\n').unwrap();
    let mut body = Vec::new();
    GzDecoder::new(&file[header_end + 1..]).read_to_end(&mut body).unwrap();
    body
}

fn file_around(body: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(RECORDING_HEADER.to_vec(), Compression::none());
    encoder.write_all(body).unwrap();
    encoder.finish().unwrap()
}

fn wind_through(replay: Replay) -> String {
    let mode = replay.mode;
    let middle = replay.recording.first_tick().midpoint(replay.recording.last_tick());
    let mut simulation = Simulation::begin(true, |world| {
        replay.insert(world);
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

fn record_a_short_battle() -> Vec<u8> {
    const SCENARIO: &str = r#"(
        name: "Yard",
        battlefield: "yard",
        armies: [
            (name: "a", flags: [
                (id: "a0", unit: "necromancers", at: (-8, 0), soldiers: 6),
                (id: "a1", unit: "archers", at: (-8, 12), soldiers: 6),
            ]),
            (name: "b", flags: [
                (id: "b0", unit: "knights", at: (8, 0), soldiers: 6),
                (id: "b1", unit: "mages", at: (8, 12), soldiers: 6),
            ]),
        ],
        pickups: [(id: "near", at: (-8, 12)), (id: "left", dropped_by: "a1")],
    )"#;
    let mut files = DataFiles::shipped();
    files.lay_texts([
        ("assets/battlefields/yard.ron", r#"(name: "Yard", size: (50, 50))"#.into()),
        ("assets/scenarios/yard.ron", SCENARIO.into()),
    ]);
    let battle = Battle::new(Catalog::load(&files).unwrap().into(), "yard", 0).unwrap();
    let mut simulation = Simulation::begin(false, |world| Replay::record(world, battle));
    (0..120).for_each(|_| simulation.step());
    let (recording, summary) = Replay::so_far(&mut simulation.world);
    recording.encode(&summary).unwrap()
}

/// Changes a few values of a JSON input, since changing its bytes mostly gives a syntax error. `mutate_bytes` changes
/// a string in it, or now and then the whole input.
pub fn mutate_json(input: &mut Vec<u8>, seed: u64, mutate_bytes: &mut dyn FnMut(&mut Vec<u8>)) {
    let mut rng = Rng::of_seed(seed, 0);
    match serde_json::from_slice::<Value>(input) {
        Ok(mut value) if rng.share() < 0.9 => {
            (0..rng.die(3)).for_each(|_| mutate_value(&mut value, &mut rng, mutate_bytes));
            *input = value.to_string().into();
        }
        _ => mutate_bytes(input),
    }
}

fn mutate_value(value: &mut Value, rng: &mut Rng, mutate_bytes: &mut dyn FnMut(&mut Vec<u8>)) {
    let goes_deeper = rng.share() < 0.93;
    match value {
        Value::Object(fields) if goes_deeper && !fields.is_empty() => {
            let index = rng.die(fields.len() as u32) as usize - 1;
            mutate_value(fields.values_mut().nth(index).unwrap(), rng, mutate_bytes);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = rng.die(items.len() as u32) as usize - 1;
            if goes_deeper {
                mutate_value(&mut items[index], rng, mutate_bytes);
            } else if rng.share() < 0.5 {
                items.remove(index);
            } else {
                items.push(items[index].clone());
            }
        }
        Value::String(text) => {
            let mut bytes = std::mem::take(text).into_bytes();
            mutate_bytes(&mut bytes);
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
        Value::Bool(truth) => *truth = !*truth,
        _ => {
            let edges =
                json!([0, 1, 2, 3, 5, 255, 9999, u32::MAX, u64::MAX, i32::MIN, -1, 0.5, 1e38, 1e300, -1e30, null]);
            *value = rng.pick(edges.as_array().unwrap()).unwrap().clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Separated by bars.
    const PIECES: &str = "d|D|+|-| |0|1|100|4294967296|1e308|NaN|inf|.|,|{|}|{name}|İ|\0|٣|𝟗|\"|(|)";

    fn splice(input: &mut Vec<u8>, rng: &mut Rng) {
        let start = rng.die(input.len() as u32 + 1) as usize - 1;
        let end = (start + rng.die(3) as usize - 1).min(input.len());
        let piece = match rng.die(5) {
            1 => vec![rng.bits() as u8],
            2 => input[start..].iter().copied().take(rng.die(12) as usize - 1).collect(),
            _ => rng.pick(&PIECES.split('|').collect::<Vec<_>>()).unwrap().as_bytes().to_vec(),
        };
        input.splice(start..end, piece);
    }

    fn splice_a_few(input: &mut Vec<u8>, rng: &mut Rng) {
        (0..rng.die(6)).for_each(|_| splice(input, rng));
    }

    /// The different answers, without their numbers.
    fn answers(
        seeds: &[Vec<u8>],
        runs: usize,
        mutate: fn(&mut Vec<u8>, &mut Rng),
        read: fn(&[u8]) -> String,
    ) -> BTreeSet<String> {
        let mut rng = Rng::of_seed(0, 0);
        let answer = |mut input: Vec<u8>| {
            mutate(&mut input, &mut rng);
            read(&input).chars().filter(|letter| !letter.is_numeric()).collect()
        };
        seeds.iter().cycle().take(runs).cloned().map(answer).collect()
    }

    #[test]
    fn mangled_dice_cause_no_panic() {
        let seeds = dice_seeds();
        assert!(seeds.len() > 5, "the shipped dice were not found");
        let answers = answers(&seeds, 100_000, splice_a_few, read_dice);
        assert!(answers.len() > 5, "{answers:?}");
    }

    #[test]
    fn mangled_templates_cause_no_panic() {
        let answers = answers(&template_seeds(), 100_000, splice_a_few, read_template);
        assert!(answers.len() > 5 && answers.contains(""), "{answers:?}");
    }

    #[test]
    fn mangled_messages_cause_no_panic() {
        let change_a_few = |input: &mut Vec<u8>, rng: &mut Rng| {
            for _ in 1..rng.die(4) {
                let index = rng.die(input.len() as u32) as usize - 1;
                input[index] = [rng.bits() as u8, rng.die(8) as u8, 0, 0x7f, 0xff][rng.die(5) as usize - 1];
            }
        };
        let answers = answers(&message_seeds(), 20_000, change_a_few, read_message);
        assert!(["garbled", "heard", "taken"].into_iter().all(|answer| answers.contains(answer)), "{answers:?}");
    }

    #[test]
    fn mangled_recordings_cause_no_panic() {
        let seeds = recording_seeds();
        assert_eq!(
            seeds.iter().map(|seed| read_recording(seed)).collect::<Vec<_>>(),
            ["Replaying", "Replaying", "Tracking"]
        );
        let mutate =
            |input: &mut Vec<u8>, rng: &mut Rng| mutate_json(input, rng.bits(), &mut |bytes| splice(bytes, rng));
        let answers = answers(&seeds, 225, mutate, read_recording);
        assert!(answers.len() > 5 && answers.contains("Tracking"), "{answers:?}");
    }
}
