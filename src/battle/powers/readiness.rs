//! What a Flag remembers of its abilities: cooldowns, reserves and the casting in hand.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{FlagId, Order, Orders},
    data::Unit,
};

#[derive(Component, Clone, Debug, Default, Serialize)]
pub(crate) struct Powers {
    /// One for each of the unit's abilities, as `reserves` is for each of its resources.
    pub abilities: Vec<Readiness>,
    pub reserves: Vec<f64>,
    pub casting: Option<Casting>,
    /// It has an order to cast, and must first come nearer.
    pub(in crate::battle) is_out_of_range: bool,
    /// It has an order to cast, and this is why it may never be able to.
    pub(in crate::battle) waits_in_vain: Option<&'static str>,
    /// The ability and the target of a casting that was its own idea.
    pub(super) chosen: Option<(usize, FlagId)>,
    /// The Flags that it has called up, each with the ability that did.
    pub(in crate::battle) summoned: Vec<(usize, FlagId)>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Readiness {
    /// The tick on which its cooldown ends. It is not rounded, so that an aura keeps its rate.
    pub cooled: f64,
    /// It has cooled and can be paid for.
    pub is_ready: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Casting {
    pub ability: usize,
    pub target: FlagId,
    pub ends: u64,
}

impl Powers {
    pub(in crate::battle) fn of(unit: &Unit) -> Self {
        Self {
            abilities: vec![Readiness { cooled: 0.0, is_ready: true }; unit.abilities.len()],
            reserves: unit.resources.iter().map(|reserve| reserve.most).collect(),
            ..default()
        }
    }

    /// After a reload, which may have changed its abilities and their order.
    pub(in crate::battle) fn refit(&mut self, old: &Unit, new: &Unit, orders: &mut Orders) {
        let moved = |index: usize| new.abilities.iter().position(|id| old.abilities.get(index) == Some(id));
        let mut fresh = Self::of(new);
        for (index, readiness) in self.abilities.iter().enumerate() {
            moved(index).into_iter().for_each(|index| fresh.abilities[index] = *readiness);
        }
        for (left, reserve) in fresh.reserves.iter_mut().zip(&new.resources) {
            let before = self.reserves.iter().zip(&old.resources).find(|(_, was)| was.keyword == reserve.keyword);
            *left = before.map_or(*left, |(left, was)| left * (reserve.most / was.most));
        }
        (self.abilities, self.reserves) = (fresh.abilities, fresh.reserves);
        self.casting = self.casting.and_then(|casting| Some(Casting { ability: moved(casting.ability)?, ..casting }));
        // Those summoned by an ability that is gone keep their places, and so their names.
        self.summoned.iter_mut().for_each(|(ability, _)| *ability = moved(*ability).unwrap_or(u32::MAX as usize));
        orders.queue.retain_mut(|order| match order {
            Order::Cast { ability, .. } => moved(*ability).map(|index| *ability = index).is_some(),
            _ => true,
        });
    }

    /// What the view shows of it, with no allocation.
    pub(in crate::battle) fn copy_from(&mut self, other: &Self) {
        self.abilities.clone_from(&other.abilities);
        self.reserves.clone_from(&other.reserves);
        self.casting = other.casting;
    }
}
