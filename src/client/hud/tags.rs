//! The words under a Flag's name: what state it is in.

use bevy::prelude::*;

use crate::{
    battle::{Activity, Battle, FlagView},
    client::{
        state::rgb,
        widgets::{ACCENT, BAD, FAINT, GOOD, legible},
    },
    defs::StateTag,
};

/// The most pressing first, each with the strength from which it is worth saying.
const STATES: [(StateTag, f32, &str, Color); 14] = [
    (StateTag::Routing, 0.0, "Routing", BAD),
    (StateTag::Surprised, 0.0, "Ambushed", BAD),
    (StateTag::Wavering, 0.0, "Wavering", BAD),
    (StateTag::Flanked, 0.7, "Flanked", BAD),
    (StateTag::Charging, 0.5, "Charging", ACCENT),
    (StateTag::Braced, 0.0, "Braced", GOOD),
    (StateTag::Hidden, 0.0, "Hidden", GOOD),
    (StateTag::Withdrawing, 0.0, "Withdrawing", FAINT),
    (StateTag::Rousing, 0.0, "Standing to", ACCENT),
    (StateTag::Sleeping, 0.0, "Asleep", FAINT),
    (StateTag::Resting, 0.0, "Resting", FAINT),
    (StateTag::Sitting, 0.0, "Sitting", FAINT),
    (StateTag::Disordered, 0.0, "Disordered", FAINT),
    (StateTag::Tired, 0.5, "Tired", FAINT),
];

pub(super) fn tags<'a>(battle: &'a Battle, flag: &'a FlagView) -> impl Iterator<Item = (&'a str, Color)> {
    let states = STATES
        .iter()
        .filter(|(tag, least, ..)| flag.tags.strength(*tag) > *least)
        .map(|(.., words, colour)| (*words, *colour));
    let abilities = &battle.catalog.units[flag.unit].abilities;
    let casting =
        flag.abilities.casting.map(|casting| (&*battle.catalog.abilities[abilities[casting.ability]].name, ACCENT));
    let statuses = flag.tags.statuses.iter().map(|borne| {
        let status = &battle.catalog.statuses[borne.status];
        (&*status.name, legible(rgb(status.colour)))
    });
    let waiting = (flag.activity == Activity::Waiting).then_some(("Blocked", FAINT));
    let is_urgent = |(_, colour): &(&str, Color)| *colour == BAD;
    let lesser = states.clone().filter(move |tag| !is_urgent(tag));
    states.filter(is_urgent).chain(casting).chain(statuses).chain(waiting).chain(lesser)
}
