//! Who a Flag is, how many it is, and whether it is on the field.

use std::hash::{Hash, Hasher};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Battle, FlagComponent, FlagMut, FlagQuery, Reload, setup::round_up};
use crate::{
    defs::{Catalog, MAX_OFFICERS},
    field::Mobility,
};
use crate::{
    defs::{DivisionId, FlagId, MAX_SOLDIERS_IN_FLAG, Unit},
    files::Id,
};

/// An army's place in its scenario.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ArmyId(pub(crate) u8);

impl ArmyId {
    /// Counts from 0, in the order written.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A unit in a battle's catalog, from [`FlagView::unit`](super::FlagView::unit).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitId(pub(super) Id<Unit>);

impl Eq for UnitId {}

impl Hash for UnitId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.index().hash(state);
    }
}

/// An army and its allies, known by the first of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side(pub ArmyId);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sides(u64);

impl Sides {
    pub fn has(self, side: Side) -> bool {
        self.0 >> side.0.0 & 1 == 1
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side.0.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<Side> {
        (self.0 != 0).then(|| Side(ArmyId(self.0.trailing_zeros() as u8)))
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::default(), Self::with)
    }
}

/// The Flags' entities, by [`FlagId`]. Whatever depends on order goes through this, not a query.
#[derive(Resource, Default)]
pub(crate) struct FlagEntities(pub Vec<Entity>);

/// Finds one Flag by its id, for a Command.
#[derive(SystemParam)]
pub(super) struct FlagLookup<'w, 's> {
    entities: Res<'w, FlagEntities>,
    query: Query<'w, 's, FlagQuery>,
}

impl FlagLookup<'_, '_> {
    /// Returns `None` if there is no such Flag.
    pub fn get(&mut self, id: FlagId) -> Option<FlagMut<'_>> {
        self.query.get_mut(*self.entities.0.get(id.index())?).ok().map(FlagMut::of)
    }
}

/// It is `pub` only to be a `Deref` target, and is no promise.
#[doc(hidden)]
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Flag {
    pub(crate) id: FlagId,
    pub(crate) army: ArmyId,
    pub(crate) side: Side,
    pub(crate) unit: Id<Unit>,
    pub(crate) division: Option<DivisionId>,
    /// How many times as wide as its unit it stands.
    pub(super) width_scale: f32,
    /// Keys its random streams. It comes from the Flag's name, so the order of listing is no matter.
    pub(super) key: u64,
    /// Staggers the work that it does not do on every tick.
    pub(super) beat: u32,
    /// The way it would flee, all else being equal.
    pub(super) homeward: Vec2,
    /// Such a Flag cannot summon, or one spell could fill the field.
    pub(super) is_summoned: bool,
    #[serde(skip)]
    pub(crate) mobility: Mobility,
}

#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Health {
    /// The health of all its living soldiers together.
    pub pool: f64,
    pub per_soldier: f64,
    /// Soldiers at full strength.
    pub full_strength: u32,
    /// The fallen whom healing can bring back.
    pub wounded: u32,
    /// The health of each officer, the last to fall first, and then zeros. They are among its soldiers.
    pub officers: [f64; MAX_OFFICERS],
}

impl Health {
    /// Unhurt, with so many soldiers besides its officers.
    pub fn new(catalog: &Catalog, unit: &Unit, soldiers: u32) -> Self {
        let officers = std::array::from_fn(|rank| unit.officers.get(rank).map_or(0.0, |id| catalog.units[*id].health));
        let full_strength = soldiers + unit.officers.len() as u32;
        let health = Self { pool: 0.0, per_soldier: unit.health, full_strength, wounded: 0, officers };
        Self { pool: health.full(), ..health }
    }

    fn each_officer(&self) -> impl Iterator<Item = f64> {
        self.officers.into_iter().take_while(|health| *health > 0.0)
    }

    /// Its pool, counted in soldiers.
    #[inline]
    pub fn strength(&self) -> f64 {
        let mut left = self.pool;
        let mut counted = 0.0;
        for health in self.each_officer() {
            if left <= health {
                return counted + left / health;
            }
            left -= health;
            counted += 1.0;
        }
        counted + left / self.per_soldier
    }

    /// The pool that is so many soldiers strong.
    #[inline]
    pub fn pool_of(&self, strength: f64) -> f64 {
        let mut left = strength;
        let mut pool = 0.0;
        for health in self.each_officer() {
            pool += health * left.min(1.0);
            left = (left - 1.0).max(0.0);
        }
        pool + left * self.per_soldier
    }

    #[inline]
    pub fn living(&self) -> u32 {
        round_up(self.strength() - 1e-6).min(u32::MAX.into()) as u32
    }

    /// How many of so many soldiers are officers.
    pub fn officers_among(&self, soldiers: u32) -> u32 {
        (self.each_officer().count() as u32).min(soldiers)
    }

    pub fn dead(&self) -> u32 {
        self.full_strength.saturating_sub(self.living() + self.wounded)
    }

    /// The soldiers that a merger could add. A Flag that began small may grow to its unit's usual size.
    pub fn room(&self, unit: &Unit) -> u32 {
        self.full_strength.max(unit.soldiers + unit.officers.len() as u32).saturating_sub(self.living() + self.wounded)
    }

    pub fn full(&self) -> f64 {
        self.pool_of(self.full_strength.into())
    }

    /// The most that healing can make of it, given how many stood when the tick began.
    pub fn ceiling(&self, standing: u32) -> f64 {
        self.pool_of((standing + self.wounded).into())
    }

    /// Returns how much of `amount` it had need of.
    pub fn mend(&mut self, amount: f64, standing: u32) -> f64 {
        let mended = amount.min(self.ceiling(standing) - self.pool).max(0.0);
        self.pool += mended;
        mended
    }

    /// Adds unhurt soldiers or takes some away, leaving the others' injuries as they are.
    pub fn set_living(&mut self, soldiers: u32) {
        let change = f64::from(soldiers) - f64::from(self.living());
        self.pool = match soldiers {
            0 => 0.0,
            _ if self.officers[0] > 0.0 => self.pool_of(self.strength() + change),
            _ => self.pool + change * self.per_soldier,
        };
        self.full_strength = self.full_strength.max(soldiers + self.wounded);
    }
}

impl FlagComponent for Health {
    /// It keeps its share of its health, whether its soldiers change in number or in hardiness.
    fn reload(FlagMut { flag, health, combat_stats, bleeding, .. }: &mut FlagMut, reload: &Reload) {
        let (old_unit, new_unit) = reload.units(flag);
        let listed = |battle: &Battle| battle.scenario().flags().nth(flag.id.index()).map(|(_, setup)| setup.soldiers);
        let was = **health;
        let men = was.full_strength - was.officers_among(was.full_strength);
        let (before, after) = match listed(reload.old).zip(listed(reload.new)) {
            Some(listed) if !reload.new.is_behind_its_data() => listed,
            _ if men == old_unit.soldiers => (old_unit.soldiers, new_unit.soldiers),
            _ => (1, 1),
        };
        let scaled = (f64::from(men) * f64::from(after) / f64::from(before)).round() as u32;
        **health = Self {
            wounded: was.wounded,
            ..Self::new(&reload.new.catalog, new_unit, scaled.clamp(1, MAX_SOLDIERS_IN_FLAG))
        };
        // One that is whole must stay exactly so.
        let full = health.full();
        health.pool = if was.pool == was.full() { full } else { was.pool * (full / was.full()) };
        let growth = f64::from(health.full_strength) / f64::from(was.full_strength);
        combat_stats.had = (f64::from(combat_stats.had) * growth).round() as u32;
        bleeding.fit(health);
    }
}

/// Only a `Present` Flag has soldiers in its footprint.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    /// On the field, or destroyed there.
    #[default]
    Present,
    Coming {
        tick: u64,
    },
    Fled,
    Merged,
    /// A designer has taken it away.
    Removed,
}

impl FlagComponent for Presence {}

/// What a Flag has done and borne. No outcome depends on it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CombatStats {
    /// Those whom it began with, and its recruits.
    pub had: u32,
    /// Those whom it took from other Flags, less those whom it gave.
    pub merged: i32,
    /// Of the enemy's, as is `dealt`.
    pub kills: u32,
    pub dealt: f64,
    pub taken: f64,
    /// Its attacks on the enemy, each counted by the share of its strikes that landed.
    pub landed: f64,
    /// The enemy's attacks on it, and who made the last.
    pub attacked: f64,
    pub struck_by: Option<FlagId>,
}

impl FlagComponent for CombatStats {}
