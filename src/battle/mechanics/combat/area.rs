//! Whom a sweep, a blast or an ability's area covers.

use bevy::prelude::*;

use crate::{
    battle::{Battle, FlagSnapshot, Footprint, Gates},
    defs::{Attack, StateTag},
};

#[derive(Clone, Copy)]
pub(in crate::battle) struct BlastArea {
    centre: Vec2,
    pub radius: f32,
    /// What it spreads from, so that nobody is covered who is walled off from that.
    source: Footprint,
    /// Only one that bursts in the air covers those who are in it.
    is_aloft: bool,
}

impl BlastArea {
    pub fn round(target: &FlagSnapshot, radius: f32) -> Self {
        Self { is_aloft: target.is(StateTag::Airborne), ..Self::on_ground(target.footprint.centre, radius) }
    }

    pub fn on_ground(centre: Vec2, radius: f32) -> Self {
        Self { centre, radius, source: Footprint::point(centre), is_aloft: false }
    }

    pub fn of_attack(own: &FlagSnapshot, attack: &Attack, target: &FlagSnapshot) -> Option<Self> {
        let radius = attack.area?;
        let sweep = || Self {
            centre: target.footprint.nearest(own.footprint.centre),
            radius,
            source: own.footprint,
            is_aloft: own.is(StateTag::Airborne),
        };
        Some(if attack.is_melee() { sweep() } else { Self::round(target, radius) })
    }

    pub fn covers(&self, battle: &Battle, gates: &Gates, flag: &FlagSnapshot) -> bool {
        let is_exposed =
            || self.is_aloft || !(flag.is(StateTag::Airborne) || gates.lie_between_for(battle, &self.source, flag));
        flag.footprint.distance_to(self.centre) <= self.radius && is_exposed()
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
