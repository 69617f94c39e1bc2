//! The words under a Flag's name: what state it is in, and what has just befallen it.

use bevy::prelude::*;

use super::theme::{ACCENT, BAD, FAINT, GOOD, legible};
use crate::{
    battle::{Battle, BattleEvent, BattleView, FlagId, FlagView, Incident, Spirit, What},
    data::Cue,
};

const SECONDS_OF_NEWS: f64 = 2.5;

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

/// By Flag: the latest thing that befell it, and when.
#[derive(Resource, Default)]
pub(super) struct News(Vec<Option<(String, Color, f64)>>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>().add_systems(FixedPostUpdate, gather_news);
}

impl News {
    pub fn tags<'a>(
        &'a self,
        battle: &'a Battle,
        view: &BattleView,
        flag: &'a FlagView,
    ) -> impl Iterator<Item = (&'a str, Color)> + use<'a> {
        let is_fresh = |(.., time): &&(String, Color, f64)| (0.0..SECONDS_OF_NEWS).contains(&(view.seconds - time));
        let news = self
            .0
            .get(flag.id.index())
            .and_then(Option::as_ref)
            .filter(is_fresh)
            .map(|(words, colour, _)| (&**words, *colour));
        let states = STATES
            .iter()
            .filter(|(cue, least, ..)| flag.situation.strength(*cue) > *least)
            .map(|(.., words, colour)| (*words, *colour));
        let abilities = &battle.catalog.units[flag.unit].abilities;
        let casting =
            flag.powers.casting.map(|casting| (&*battle.catalog.abilities[abilities[casting.ability]].name, ACCENT));
        let statuses = flag.situation.statuses.iter().map(|borne| {
            let status = &battle.catalog.statuses[borne.status];
            (&*status.name, legible(Color::srgb_u8(status.colour[0], status.colour[1], status.colour[2])))
        });
        let is_urgent = |(_, colour): &(&str, Color)| *colour == BAD;
        let lesser = states.clone().filter(move |tag| !is_urgent(tag));
        states.filter(is_urgent).chain(casting).chain(news).chain(statuses).chain(lesser)
    }
}

fn gather_news(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut news: ResMut<News>,
) {
    if battle.is_changed() {
        news.0.clear();
    }
    news.0.resize(view.flags.len(), None);
    for (flag, words, colour) in events.read().filter_map(|event| tell(&battle, &view, event)) {
        news.0[flag.index()] = Some((words, colour, view.seconds));
    }
}

fn tell(battle: &Battle, view: &BattleView, event: &BattleEvent) -> Option<(FlagId, String, Color)> {
    let (flag, what) = match *event {
        BattleEvent::Attack { from, to, attack, how, .. } if !attack.is_status() => {
            let (flag, words, colour) = match view.flag(from).side == view.flag(to).side {
                true => (to, "Friendly fire", BAD),
                _ if how.has(Cue::FreeStrike) => (to, "Free strike", BAD),
                _ if how.has(Cue::Obstructed) => (to, "In cover", GOOD),
                _ if how.has(Cue::Downhill) => (from, "High ground", GOOD),
                _ => return None,
            };
            return Some((flag, words.into(), colour));
        }
        BattleEvent::Recruited { flag, soldiers } => return Some((flag, format!("{soldiers} join"), GOOD)),
        BattleEvent::Incident(Incident { flag: Some(flag), what }) => (flag, what),
        _ => return None,
    };
    let (words, colour) = match what {
        What::OutOfAmmo { .. } => ("Out of ammunition".into(), BAD),
        What::Outpaced { seconds, .. } if seconds >= 0.5 => ("Outpaced".into(), FAINT),
        What::Exhausted => ("Exhausted".into(), BAD),
        What::Spirit(Spirit::Rallied) => ("Rallied".into(), GOOD),
        What::Stance(stance) => (battle.catalog.stances[stance].name.clone(), ACCENT),
        What::Leashed => ("Returning".into(), FAINT),
        What::Interrupted { .. } => ("Interrupted".into(), BAD),
        What::Supplied { supply, .. } => {
            (battle.catalog.units[view.flag(flag).unit].supplies[supply].name.clone(), GOOD)
        }
        What::Raised { soldiers, .. } => (format!("{soldiers} raised"), GOOD),
        What::Rejoined { .. } => ("Wounded rejoin".into(), GOOD),
        What::Arrived | What::Respawned => ("Arrived".into(), ACCENT),
        What::Summoned { .. } => ("Summoned".into(), ACCENT),
        What::Merged { into, soldiers } => return Some((into, format!("{soldiers} join"), GOOD)),
        _ => return None,
    };
    Some((flag, words, colour))
}
