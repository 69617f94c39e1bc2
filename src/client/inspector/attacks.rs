//! A Flag's last attacks, and the last on it.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{CollapsingHeader, Ui};

use super::{
    casebook::Casebook,
    table::{heading, show_lines},
};
use crate::{
    battle::{Battle, FlagId, name_of},
    lab::figure,
};

pub(super) fn show(ui: &mut Ui, world: &World, id: FlagId) {
    let (battle, case) = (world.resource::<Battle>(), world.resource::<Casebook>().of(id));
    for (role, title, word) in [(0, "Its last attacks", "on"), (1, "The last attacks on it", "by")] {
        heading(ui, title);
        let attacks = || case.iter().flat_map(|case| &case.attacks[role]);
        if attacks().next().is_none() {
            ui.label("There have been none.");
        }
        for (index, working) in attacks().enumerate() {
            let (seconds, other) = (battle.seconds_at(working.tick), name_of(world, working.flags[1 - role]));
            let title = format!("{seconds:.1} s: {} {word} {other}, for {}", working.attack, figure(working.damage));
            let header = CollapsingHeader::new(title).id_salt((role, index)).default_open(index == 0);
            header.show(ui, |ui| show_lines(ui, working.lines()));
        }
    }
}
