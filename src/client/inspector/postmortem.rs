//! Why a Flag lost: who hurt it, and what broke its morale. It reads the track, so it holds at any moment.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Grid, Ui};

use super::{
    combat_log::CombatLog,
    table::{heading, moment, show_lines},
    title_of,
};
use crate::{
    battle::{BattleView, FlagId, MoraleState},
    defs::StateTag,
    record::{RecordedEvent, Replay},
};

const MAX_LISTED: usize = 8;

#[derive(Default)]
struct DamageTaken {
    damage: f64,
    /// The part of that which came from the flank or the rear.
    from_flank_or_rear: f64,
    kills: u64,
}

/// Returns the tick to go to, if the designer asks for it.
pub(super) fn show(ui: &mut Ui, world: &World, id: FlagId) -> Option<u64> {
    let now = world.resource::<BattleView>().tick;
    let track = &world.get_resource::<Replay>()?.recording.track;
    let is_its_rout = |recorded: &RecordedEvent| matches!(recorded, RecordedEvent::MoraleState(flag, MoraleState::Routing) if *flag == id);
    let Some(&(tick, _)) = track.events.iter().rfind(|(tick, recorded)| *tick <= now && is_its_rout(recorded)) else {
        show_damage_taken(ui, world, id, now, "Who has hurt it");
        return None;
    };
    heading(ui, format!("It broke at {}", moment(world, tick)));
    let morale = world.resource::<CombatLog>().routs.get(&(tick, id));
    let is_asked = tick != now && ui.link(if morale.is_some() { "Go there" } else { "Go there to see why" }).clicked();
    morale.into_iter().for_each(|morale| show_lines(ui, morale.lines()));
    show_damage_taken(ui, world, id, tick, "Who had hurt it by then");
    is_asked.then_some(tick)
}

fn show_damage_taken(ui: &mut Ui, world: &World, id: FlagId, until: u64, title: &str) {
    let mut by_flag = BTreeMap::<FlagId, DamageTaken>::new();
    let flags = world.resource::<BattleView>().flags.len();
    for recorded in world.resource::<Replay>().recording.track.events_between(0, until) {
        if let RecordedEvent::Attack(from, to, _, _, _, damage, kills, how) = recorded
            && *to == id
            && from.index() < flags
        {
            let is_unfaced =
                how.iter().any(|word| [StateTag::Flank, StateTag::Rear].map(StateTag::name).contains(&&**word));
            let harm = by_flag.entry(*from).or_default();
            harm.damage += damage;
            harm.from_flank_or_rear += if is_unfaced { *damage } else { 0.0 };
            harm.kills += u64::from(*kills);
        }
    }
    let mut harms: Vec<_> = by_flag.into_iter().filter(|(_, harm)| harm.damage > 0.0).collect();
    if harms.is_empty() {
        return;
    }
    harms.sort_by(|a, b| b.1.damage.total_cmp(&a.1.damage));
    heading(ui, title);
    Grid::new("harm").min_row_height(15.0).spacing([14.0, 1.0]).show(ui, |ui| {
        let mut row = |cells: [String; 4]| {
            cells.into_iter().for_each(|cell| drop(ui.label(cell)));
            ui.end_row();
        };
        row(["", "Damage", "Felled", "Flank or rear"].map(String::from));
        for (from, DamageTaken { damage, from_flank_or_rear, kills }) in harms.into_iter().take(MAX_LISTED) {
            let share = format!("{:.0}%", from_flank_or_rear / damage * 100.0);
            row([title_of(world, from), format!("{damage:.0}"), kills.to_string(), share]);
        }
    });
}
