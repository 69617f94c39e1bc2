//! A battle as the player sees it: who is his, who is hidden, and in what colours.

use bevy::prelude::*;

use crate::{
    battle::{ArmyId, Battle, BattleView, FlagView},
    defs::{Commander, USUAL_COLOURS},
};

impl BattleView {
    /// With no player, or once it is over, nothing is hidden.
    pub(in crate::client) fn shows_all(&self, battle: &Battle) -> bool {
        !battle.is_players(battle.home_army()) || self.is_revealed || self.outcome.is_some()
    }

    /// A player sees what his army does.
    pub(in crate::client) fn shows(&self, battle: &Battle, flag: &FlagView) -> bool {
        self.shows_all(battle) || flag.is_seen_by(battle.side_of(battle.home_army()))
    }

    /// Another army is a secret until some of it has taken the field.
    pub(in crate::client) fn knows_of(&self, battle: &Battle, army: ArmyId) -> bool {
        self.shows_all(battle)
            || battle.is_players(army)
            || self.flags.iter().any(|flag| flag.army == army && !flag.is_awaited())
    }

    /// Where an army's Flags can be placed now, if anywhere.
    pub(in crate::client) fn deployment(&self, battle: &Battle, army: ArmyId) -> Option<Rect> {
        if self.tick == 0 && battle.is_players(army) { battle.army(army).deployment } else { None }
    }

    pub(in crate::client) fn shown<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = &'a FlagView> + Clone {
        self.living_flags().filter(|flag| self.shows(battle, flag))
    }
}

impl Battle {
    pub(in crate::client) fn is_foe(&self, army: ArmyId) -> bool {
        self.side_of(army) != self.side_of(self.home_army())
    }

    /// The army that the camera starts behind.
    pub(in crate::client) fn home_army(&self) -> ArmyId {
        let first = || self.armies().find(|army| self.commander_of(*army) == Commander::Player);
        self.seat.as_ref().map(|seat| seat.army).or_else(first).unwrap_or_default()
    }

    pub(in crate::client) fn colour_of(&self, army: ArmyId) -> Color {
        self.army(army).colour.map_or(usual_colour(army.index()), rgb)
    }
}

pub(in crate::client) fn usual_colour(army: usize) -> Color {
    rgb(USUAL_COLOURS[army % USUAL_COLOURS.len()])
}

pub(in crate::client) fn rgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}
