//! The words under a Flag's name: what state it is in.

use bevy::prelude::*;

use crate::{battle::{Activity, Battle, FlagView}, client::{state::rgb, widgets::{ACCENT, BAD, FAINT, GOOD, legible}}, defs::Cue};

/// The most pressing first, each with the strength from which it is worth saying.
const STATES: [(Cue, f32, &str, Color); 13] = [
    (Cue::Routing, 0.0, "Routing", BAD),
    (Cue::Surprised, 0.0, "Ambushed", BAD),
    (Cue::Wavering, 0.0, "Wavering", BAD),
    (Cue::Flanked, 0.7, "Flanked", BAD),
    (Cue::Charging, 0.5, "Charging", ACCENT),
    (Cue::Braced, 0.0, "Braced", GOOD),
    (Cue::Hidden, 0.0, "Hidden", GOOD),
    (Cue::Withdrawing, 0.0, "Withdrawing", FAINT),
    (Cue::Rousing, 0.0, "Standing to", ACCENT),
    (Cue::Sleeping, 0.0, "Asleep", FAINT),
    (Cue::Resting, 0.0, "Resting", FAINT),
    (Cue::Sitting, 0.0, "Sitting", FAINT),
    (Cue::Tired, 0.5, "Tired", FAINT),
];

pub(super) fn tags<'a>(battle: &'a Battle, flag: &'a FlagView) -> impl Iterator<Item = (&'a str, Color)> {
    let states = STATES
        .iter()
        .filter(|(cue, least, ..)| flag.situation.strength(*cue) > *least)
        .map(|(.., words, colour)| (*words, *colour));
    let abilities = &battle.catalog.units[flag.unit].abilities;
    let casting =
        flag.powers.casting.map(|casting| (&*battle.catalog.abilities[abilities[casting.ability]].name, ACCENT));
    let statuses = flag.situation.statuses.iter().map(|borne| {
        let status = &battle.catalog.statuses[borne.status];
        (&*status.name, legible(rgb(status.colour)))
    });
    let waiting = (flag.activity == Activity::Waiting).then_some(("Waiting", FAINT));
    let is_urgent = |(_, colour): &(&str, Color)| *colour == BAD;
    let lesser = states.clone().filter(move |tag| !is_urgent(tag));
    states.filter(is_urgent).chain(casting).chain(statuses).chain(waiting).chain(lesser)
}
