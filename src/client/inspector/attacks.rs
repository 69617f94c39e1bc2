//! A Flag's last attacks, and the last on it.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{CollapsingHeader, Ui};

use super::{
    combat_log::CombatLog,
    table::{heading, moment, show_lines},
    title_of,
};
use crate::battle::{BattleView, DamageBreakdown, FlagId};

const MAX_SHOWN: usize = 8;

pub(super) fn show(ui: &mut Ui, world: &World, id: FlagId) {
    let view = world.resource::<BattleView>();
    let combat_log = world.resource::<CombatLog>();
    for (role, title, word) in [(0, "Its last attacks", "on"), (1, "The last attacks on it", "by")] {
        heading(ui, title);
        let is_its = |working: &&DamageBreakdown| {
            working.flags[role] == id && working.flags[1 - role].index() < view.flags.len()
        };
        let attacks: Vec<_> = combat_log.attacks_until(view.tick).filter(is_its).take(MAX_SHOWN).collect();
        if attacks.is_empty() {
            ui.label("None has been seen. A recording's are noted as it plays.");
        }
        for (index, working) in attacks.into_iter().enumerate() {
            let time = moment(world, working.tick);
            let other = title_of(world, working.flags[1 - role]);
            let title = format!("{time}  {} {word} {other}, for {:.1}", working.attack, working.damage);
            let header = CollapsingHeader::new(title).id_salt((role, index)).default_open(index == 0);
            header.show(ui, |ui| show_lines(ui, working.lines()));
        }
    }
}
