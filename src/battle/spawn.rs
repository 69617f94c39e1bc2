//! A Flag's components as it takes the field.

use std::collections::VecDeque;

use bevy::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    ArmyId, Battle, Flag, FlagBundle, FlagId, Footprint, FormationShape, Gates, Ground, Health, Order, Orders,
    Presence,
    flag::Sides,
    mechanics::{perception::Sighting, reinforcements::Lifetime},
};
use crate::{
    defs::{FlagSetup, Formation, Stance, StateTag, Unit},
    files::Id,
};

/// All that sets one new Flag apart from another.
#[derive(Default)]
pub(super) struct FlagSpawn {
    pub id: FlagId,
    pub name: String,
    pub army: ArmyId,
    pub unit: Id<Unit>,
    pub soldiers: u32,
    pub at: Vec2,
    pub facing: Vec2,
    pub stance: Option<Id<Stance>>,
    pub formation: Option<Id<Formation>>,
    pub orders: VecDeque<Order>,
    pub asleep: bool,
    pub is_summoned: bool,
    pub arrives: u64,
    pub lifetime: Lifetime,
}

impl FlagSpawn {
    pub fn of_scenario(battle: &Battle) -> impl Iterator<Item = Self> {
        let flags = battle.scenario().flags().zip(0..);
        flags.map(|((army, setup), id)| Self::of(battle, FlagId(id), ArmyId(army as u8), setup))
    }

    /// For one that the scenario does not list.
    pub fn plain(
        id: FlagId,
        name: String,
        army: ArmyId,
        (unit, soldiers): (Id<Unit>, u32),
        (at, facing): (Vec2, Vec2),
    ) -> Self {
        Self { id, name, army, unit, soldiers, at, facing, ..default() }
    }

    pub fn of(battle: &Battle, id: FlagId, army: ArmyId, setup: &FlagSetup) -> Self {
        Self {
            id,
            name: setup.id.clone(),
            army,
            unit: setup.unit,
            soldiers: setup.soldiers,
            at: battle.start_of(id, setup),
            facing: Footprint::direction_of(setup.facing),
            stance: setup.stance,
            formation: setup.formation,
            orders: setup.orders.iter().copied().collect(),
            asleep: setup.asleep,
            is_summoned: false,
            arrives: battle.arrival_of(setup),
            lifetime: Lifetime { respawns: setup.respawn.as_ref().map_or(0, |respawn| respawn.times), until: None },
        }
    }

    pub fn bundle(self, battle: &Battle, gates: &Gates) -> FlagBundle {
        let unit = &battle.catalog.units[self.unit];
        let side = battle.side_of(self.army);
        let key = xxh3_64(self.name.to_lowercase().as_bytes());
        let mobility = battle.field.mobility_of(unit, &battle.catalog);
        let nav_grid = gates.nav_grid_of(&Flag { army: self.army, mobility, ..default() });
        let centre = nav_grid.nearest_open(self.at);
        let health = Health::new(&battle.catalog, unit, self.soldiers);
        let formation = self.formation.or(battle.usual_formation(unit));
        let start = battle.starts.get(self.id);
        let width_scale = start.map_or(1.0, |start| start.width_scale);
        let wanted_shape =
            FormationShape::of(unit, formation.map(|id| &battle.catalog.formations[id])).scaled(width_scale);

        let mut bundle = FlagBundle::new(battle, self.unit);
        bundle.name = Name::new(self.name);
        bundle.flag = Flag {
            id: self.id,
            army: self.army,
            side,
            unit: self.unit,
            division: start.and_then(|start| start.division),
            width_scale,
            key,
            beat: xxh3_64_with_seed(&key.to_le_bytes(), battle.seed) as u32,
            homeward: -self.facing,
            is_summoned: self.is_summoned,
            mobility,
        };
        bundle.footprint = Footprint { centre, facing: self.facing, soldiers: health.full_strength, ..default() }
            .drilled(wanted_shape);
        if let Some(spot) = nav_grid.walkway_at(centre) {
            bundle.footprint = bundle.footprint.on_walkway(spot, self.facing);
        }
        if self.arrives > 0 {
            bundle.presence = Presence::Coming { tick: self.arrives };
            bundle.footprint.soldiers = 0;
        }
        bundle.health = health;
        bundle.combat_stats.had = health.full_strength;
        bundle.tags.officers = unit.officers.len();
        bundle.tags.set(StateTag::Airborne, unit.flies && !self.asleep);
        bundle.lifetime = self.lifetime;
        bundle.sighting = Sighting::new(Sides::default().with(side), centre);
        bundle.targets.aims = vec![None; bundle.cooldowns.0.len()];
        bundle.tags.stance = self.stance.or(unit.stance).or(battle.rules().stance);
        bundle.tags.formation = formation;
        bundle.orders = Orders { queue: self.orders, wanted_shape, ..default() };
        // Since the scenario was read, a reload may have taken an ability away.
        bundle.orders.queue.retain(|order| order.ability().is_none_or(|ability| ability < unit.abilities.len()));
        bundle.orders.queue.reserve(2);
        if self.asleep {
            bundle.fall_asleep(battle);
        }
        if matches!(bundle.orders.current(), Some(Order::Hide { .. })) && battle.rules().hiding.is_some() {
            let conceals =
                !unit.flies && Ground::under(&battle.field, &[], &bundle.footprint, mobility).conceals(&battle.catalog);
            bundle.tags.set(StateTag::Hidden, conceals);
        }
        bundle
    }
}

impl Battle {
    pub(crate) fn start_of(&self, id: FlagId, setup: &FlagSetup) -> Vec2 {
        self.starts.get(id).map_or(setup.at, |start| start.at)
    }

    pub(crate) fn usual_formation(&self, unit: &Unit) -> Option<Id<Formation>> {
        unit.formation.or(self.rules().formation.filter(|id| self.catalog.formations[*id].suits(unit)))
    }
}
