//! What a Flag remembers of its abilities: cooldowns, reserves and the casting in hand.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::CastTarget;
use crate::{
    battle::{Battle, FlagBundle, FlagComponent, FlagId, FlagMut, Order, Reload},
    defs::{StateTag, Unit},
    files::Id,
};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Abilities {
    /// One for each of the unit's abilities, as `reserves` is for each of its resources.
    #[serde(rename = "abilities")]
    pub readiness: Vec<Readiness>,
    pub reserves: Vec<f64>,
    pub casting: Option<Casting>,
    /// It has an order to cast, and must first come nearer.
    pub(in crate::battle) is_out_of_range: bool,
    /// It has an order to cast, and this is why it may never be able to.
    pub(in crate::battle) waits_in_vain: Option<CastingObstacle>,
    /// The ability and the target of a casting that was its own idea.
    pub(super) chosen: Option<(usize, CastTarget)>,
    /// The Flags that it has called up, each with the ability that did.
    pub(in crate::battle) summoned: Vec<(usize, FlagId)>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Readiness {
    /// The tick on which its cooldown ends. It is not rounded, so that an aura keeps its rate.
    pub cooled: f64,
    /// It has cooled, can be paid for, and can be ordered.
    pub is_ready: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub ability: usize,
    pub target: CastTarget,
    pub ends: u64,
}

/// Why waiting will not let it cast.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CastingObstacle {
    TooManySummoned,
    CannotPay,
}

impl CastingObstacle {
    pub fn words(self) -> &'static str {
        match self {
            Self::TooManySummoned => "it can summon no more",
            Self::CannotPay => "it cannot pay for the ability",
        }
    }
}

impl FlagComponent for Abilities {
    fn spawn(battle: &Battle, unit: Id<Unit>) -> Self {
        let unit = &battle.catalog.units[unit];
        Self {
            readiness: unit
                .ability_slots
                .iter()
                .map(|slot| Readiness { cooled: 0.0, is_ready: !slot.only_reacts })
                .collect(),
            reserves: unit.resources.iter().map(|reserve| reserve.most).collect(),
            ..default()
        }
    }

    /// Its abilities and their order may have changed.
    fn reload(FlagMut { flag, abilities, orders, tags, .. }: &mut FlagMut, reload: &Reload) {
        let (old, new) = reload.units(flag);
        let moved = |index: usize| new.abilities.iter().position(|id| old.abilities.get(index) == Some(id));
        let mut fresh = Self::spawn(reload.new, flag.unit);
        for (index, readiness) in abilities.readiness.iter().enumerate() {
            if let Some(index) = moved(index) {
                fresh.readiness[index] = *readiness;
            }
        }
        for (left, reserve) in fresh.reserves.iter_mut().zip(&new.resources) {
            let before = abilities.reserves.iter().zip(&old.resources).find(|(_, was)| was.keyword == reserve.keyword);
            *left = before.map_or(*left, |(left, was)| left * (reserve.most / was.most));
        }
        abilities.readiness = fresh.readiness;
        abilities.reserves = fresh.reserves;
        abilities.casting =
            abilities.casting.and_then(|casting| Some(Casting { ability: moved(casting.ability)?, ..casting }));
        tags.set(StateTag::Casting, abilities.casting.is_some());
        // Those summoned by an ability that is gone keep their places, and so their names.
        for (ability, _) in &mut abilities.summoned {
            *ability = moved(*ability).unwrap_or(u32::MAX as usize);
        }
        orders.queue.retain_mut(|order| match order {
            Order::Cast { ability, .. } | Order::CastAt { ability, .. } => {
                moved(*ability).map(|index| *ability = index).is_some()
            }
            _ => true,
        });
    }

    /// The view shows no more than this.
    #[inline]
    fn copy_from(&mut self, other: &Self) {
        self.readiness.clone_from(&other.readiness);
        self.reserves.clone_from(&other.reserves);
        self.casting = other.casting;
    }

    fn fits(FlagBundle { flag, abilities, .. }: &FlagBundle, battle: &Battle, _: u64) -> bool {
        let unit = &battle.catalog.units[flag.unit];
        let in_use = [abilities.casting.map(|casting| casting.ability), abilities.chosen.map(|(index, _)| index)];
        abilities.readiness.len() == unit.ability_slots.len()
            && abilities.reserves.len() == unit.resources.len()
            && in_use.into_iter().flatten().all(|index| index < unit.abilities.len())
    }
}
