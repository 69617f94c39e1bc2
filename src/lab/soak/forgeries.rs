//! A host can send any snapshot. One that is changed must be refused, or else be safe to go on from.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{random_command, random_setup::RandomSetup, surviving};
use crate::{
    ai::Plans,
    battle::{Battle, BattleState, CommandQueue, Rng},
    crowd::Body,
    defs::{Catalog, DataFiles},
    lab::Simulation,
    narration::Narrator,
    record::{Replay, Snapshot},
};

const SETUPS: u64 = 20;
/// Raise it to search harder.
const FORGERIES_OF_A_KIND: usize = 4;
const TICKS_BETWEEN_MOMENTS: u64 = 130;
/// The AI thinks at least once in so many.
const TICKS_TO_GO_ON: u64 = 42;

/// A true snapshot.
struct TrueMoment {
    battle: Battle,
    json: Value,
}

/// A value in one of the moments: the moment's index, and a JSON pointer.
type Place = (usize, String);

fn true_moments() -> Vec<TrueMoment> {
    let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
    let mut moments = Vec::new();
    for seed in 0..SETUPS {
        let battle = RandomSetup::new(&catalog, seed).unwrap().battle(seed);
        let mut simulation = Simulation::new(battle.clone());
        let mut dice = Rng::of_seed(seed, 0);
        while simulation.view().outcome.is_none() {
            let command = random_command(&battle, simulation.view(), &mut dice);
            command.into_iter().for_each(|command| simulation.world.resource_mut::<CommandQueue>().send(command));
            simulation.step();
            if simulation.view().tick.is_multiple_of(TICKS_BETWEEN_MOMENTS) {
                let json = json!([*BattleState::of(&simulation.world), simulation.world.resource::<Plans>()]);
                moments.push(TrueMoment { battle: battle.clone(), json });
            }
        }
    }
    moments
}

/// A kind is a path with no indices, so that a rare field is forged as often as a common one.
fn sort_by_kind(value: &Value, kind: String, place: Place, kinds: &mut BTreeMap<String, Vec<Place>>) {
    let mut enter = |step: &str, part| {
        let name = if step.parse::<u32>().is_ok() { "*" } else { step };
        sort_by_kind(part, format!("{kind}/{name}"), (place.0, format!("{}/{step}", place.1)), kinds);
    };
    match value {
        Value::Object(fields) => fields.iter().for_each(|(name, part)| enter(name, part)),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, part)| enter(&index.to_string(), part)),
        _ => {}
    }
    kinds.entry(kind).or_default().push(place);
}

/// `other` is a value of the same kind, from any battle.
fn forge(value: &mut Value, other: &Value, dice: &mut Rng) {
    let wholes = json!([0, 1, 2, 7, 200, 9999, 1_000_000, u32::MAX, u64::MAX]);
    let reals = json!([0.0, -1.0, 1e-30, 0.5, 7.0, 900.0, 9e4, -9e5, 1e12, 3e38, -3e38, 1e300, -1e300]);
    let goes_to_an_edge = dice.share() < 0.8;
    match value {
        Value::Number(number) if goes_to_an_edge => {
            let edges = if number.is_f64() { reals } else { wholes };
            *value = dice.pick(edges.as_array().unwrap()).unwrap().clone();
        }
        Value::Bool(truth) => *truth = !*truth,
        Value::Array(items) if !items.is_empty() && dice.share() < 0.6 => match dice.die(3) {
            1 => items.clear(),
            2 => drop(items.remove(0)),
            _ => items.push(items[0].clone()),
        },
        _ => *value = other.clone(),
    }
}

/// As a guest does, with soldiers, words and a recording. Returns `None` if it is refused.
fn go_on_from(json: Value, battle: &Battle) -> Option<()> {
    let (live, plans): (<BattleState as std::ops::Deref>::Target, Plans) = serde_json::from_value(json).ok()?;
    let bytes = postcard::to_stdvec(&(postcard::to_stdvec(&live).unwrap(), Some(plans))).unwrap();
    let snapshot = Snapshot::from_bytes(&bytes, battle)?;
    let mut guest = Simulation::begin(true, |world| Replay::take_up(world, battle.clone(), snapshot));
    let mut narrator = Narrator::default();
    for _ in 0..TICKS_TO_GO_ON {
        guest.step();
        narrator.hear(guest.world.resource(), guest.view(), guest.events(), battle.tick, |_| true);
        let mut soldiers = guest.world.query::<&Body>();
        assert!(
            soldiers.iter(&guest.world).all(|body| body.at.is_finite() && body.heading.is_finite()),
            "a soldier is nowhere"
        );
        assert!(
            guest.view().flags.iter().all(|flag| flag.at().is_finite() && flag.rise.is_finite()),
            "a Flag is nowhere"
        );
    }
    Some(())
}

#[test]
fn a_forged_snapshot_is_refused_or_causes_no_panic() {
    let moments = true_moments();
    let mut kinds = BTreeMap::new();
    for (index, moment) in moments.iter().enumerate() {
        assert!(go_on_from(moment.json.clone(), &moment.battle).is_some(), "a true snapshot is refused");
        sort_by_kind(&moment.json, String::new(), (index, String::new()), &mut kinds);
    }
    let mut dice = Rng::of_seed(0, 0);
    let mut answers = BTreeSet::new();
    let mut panics = Vec::new();
    for places in std::iter::repeat_n(kinds.values(), FORGERIES_OF_A_KIND).flatten() {
        let [(moment, pointer), other] = [(); 2].map(|()| dice.pick(places).unwrap());
        let TrueMoment { battle, json } = &moments[*moment];
        let mut json = json.clone();
        let value = json.pointer_mut(pointer).unwrap();
        forge(value, moments[other.0].json.pointer(&other.1).unwrap(), &mut dice);
        let change = format!("{pointer} = {:.80}", value.to_string());
        match surviving(|| go_on_from(json, battle)) {
            Ok(answer) => drop(answers.insert(answer)),
            Err(panic) => panics.push(format!("with {change}, {panic}")),
        }
    }
    assert_eq!(panics, [""; 0]);
    assert_eq!(answers.len(), 2, "some must be refused, and some taken");
}
