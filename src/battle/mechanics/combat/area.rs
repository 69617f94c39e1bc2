//! Whom a sweep, a blast or an ability's area covers.

use bevy::prelude::*;

use crate::{
    battle::{Battle, FlagSnapshot, Footprint, Gates},
    defs::Attack,
};

#[derive(Clone, Copy)]
pub(in crate::battle) struct BlastArea {
    centre: Vec2,
    pub radius: f32,
    /// What it spreads from, so that nobody is covered who is walled off from that.
    source: Footprint,
}

impl BlastArea {
    pub fn round(target: &FlagSnapshot, radius: f32) -> Self {
        let centre = target.footprint.centre;
        Self { centre, radius, source: Footprint::point(centre) }
    }

    pub fn of_attack(own: &FlagSnapshot, attack: &Attack, target: &FlagSnapshot) -> Option<Self> {
        let radius = attack.area?;
        let sweep = || Self { centre: target.footprint.nearest(own.footprint.centre), radius, source: own.footprint };
        Some(if attack.is_melee() { sweep() } else { Self::round(target, radius) })
    }

    pub fn covers(&self, battle: &Battle, gates: &Gates, flag: &FlagSnapshot) -> bool {
        flag.footprint.distance_to(self.centre) <= self.radius
            && !gates.lie_between(battle, &self.source, &flag.footprint)
    }
}

/// Whether an attack's area passes over a Flag that it covers.
pub(in crate::battle) fn is_spared(own: &FlagSnapshot, attack: &Attack, other: &FlagSnapshot) -> bool {
    other.id == own.id || (attack.spares_friends && other.side == own.side)
}

/// The target, and those of `near` whom an attack with an area strikes too. `near` does not have the target.
pub(in crate::battle) fn struck_by_area<'a>(
    (battle, gates): (&'a Battle, &'a Gates),
    own: &'a FlagSnapshot,
    attack: &'a Attack,
    target: &'a FlagSnapshot,
    near: impl Iterator<Item = &'a FlagSnapshot>,
) -> impl Iterator<Item = &'a FlagSnapshot> {
    let area = BlastArea::of_attack(own, attack, target);
    let is_struck = move |other: &&FlagSnapshot| {
        !is_spared(own, attack, other) && area.is_some_and(|area| area.covers(battle, gates, other))
    };
    [target].into_iter().chain(near.filter(is_struck))
}
