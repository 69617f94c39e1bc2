//! What a battle is fought with, and putting its Flags on the field.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    ArmyId, BattleEvent, BattleView, CommandQueue, Cooldowns, Fighter, Flag, FlagId, Footprint, Health, Order, Orders,
    Roster, Targets,
    damage::{Blow, Blows},
    flag::{Cooldown, Route},
    lineup::Lineup,
    movement::Steps,
    recruits::Arrivals,
    tick::{BetweenTicks, Clock},
};
use crate::{
    data::{Army, Battlefield, Catalog, FlagSetup, Id, Rules, Scenario, ScriptedOrder, Terrain, Unit},
    field::Field,
};

/// A scenario with its field baked and its seed chosen. Cloning is cheap.
#[derive(Resource, Clone)]
pub struct Battle {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) field: Arc<Field>,
    pub(crate) seed: u64,
    scenario: Id<Scenario>,
}

/// The scenario that was asked for is not in the catalog.
#[derive(Debug, thiserror::Error)]
#[error("{0}; {1}")]
pub struct UnknownScenario(String, String);

impl Battle {
    /// Bakes the field of the scenario with this id.
    pub fn new(catalog: Arc<Catalog>, scenario: &str, seed: u64) -> Result<Self, UnknownScenario> {
        let scenario = catalog.scenarios.find(scenario).map_err(|(cause, help)| UnknownScenario(cause, help))?;
        let field = Field::bake(&catalog.battlefields[catalog.scenarios[scenario].battlefield], &catalog);
        Ok(Self { catalog, field: Arc::new(field), seed, scenario })
    }

    /// Starts it in a world that has the [`BattlePlugin`](super::BattlePlugin), in place of any other.
    pub fn begin(self, world: &mut World) {
        for entity in world.remove_resource::<Roster>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        let flags = self.scenario().flags().zip(0..);
        let roster = Roster(
            flags
                .map(|((army, setup), id)| world.spawn(self.flag(FlagId(id), ArmyId(army as u8), setup)).id())
                .collect(),
        );
        world.insert_resource(Blows(Vec::<Blow>::with_capacity(2 * roster.0.len())));
        world.insert_resource(roster);
        world.insert_resource(Arrivals::of(&self));
        world.insert_resource(Clock::default());
        world.insert_resource(Lineup::default());
        world.insert_resource(Steps::default());
        world.insert_resource(CommandQueue::default());
        world.insert_resource(BattleView::default());
        world.resource_mut::<Messages<BattleEvent>>().clear();
        if let Some(mut time) = world.get_resource_mut::<Time<Fixed>>() {
            time.set_timestep_seconds(self.rules().tick);
        }
        world.insert_resource(self);
        world.run_schedule(BetweenTicks);
    }

    fn flag(&self, id: FlagId, army: ArmyId, setup: &FlagSetup) -> impl Bundle {
        let unit = &self.catalog.units[setup.unit];
        let order = |order: &ScriptedOrder| match *order {
            ScriptedOrder::Move { to, facing, width } => Order::Move { to, facing, width },
            ScriptedOrder::Attack { target, .. } => Order::Attack { target: FlagId(target as u32) },
        };
        (
            Name::new(setup.id.clone()),
            Flag { id, army, unit: setup.unit, key: xxh3_64(setup.id.to_lowercase().as_bytes()) },
            Footprint {
                centre: self.field.nearest_open(setup.at),
                facing: Footprint::direction_of(setup.facing),
                width: unit.width,
                soldiers: setup.soldiers,
                spacing: unit.spacing,
            },
            Health {
                pool: f64::from(setup.soldiers) * unit.health,
                per_soldier: unit.health,
                full_strength: setup.soldiers,
            },
            Cooldowns(unit.attacks.iter().map(|attack| Cooldown { remaining: 0.0, ammo: attack.ammo }).collect()),
            Orders { queue: setup.orders.iter().map(order).collect(), width: unit.width, breaking_off: false },
            Targets { aims: vec![None; unit.attacks.len()], ..default() },
            Route { ahead: VecDeque::with_capacity(4), behind: VecDeque::with_capacity(32), ..default() },
        )
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.catalog.scenarios[self.scenario]
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.catalog.rules[self.scenario().rules]
    }

    pub(crate) fn battlefield(&self) -> &Battlefield {
        &self.catalog.battlefields[self.scenario().battlefield]
    }

    pub(crate) fn army(&self, army: ArmyId) -> &Army {
        &self.scenario().armies[army.index()]
    }

    pub(crate) fn fighter(&self, unit: Id<Unit>, ground: Id<Terrain>) -> Fighter<'_> {
        Fighter {
            unit: &self.catalog.units[unit],
            ground: &self.catalog.terrain[ground],
            rules: self.rules(),
            attack: None,
        }
    }

    /// The first tick that begins at or after this time.
    pub(crate) fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds / self.rules().tick - 1e-6).ceil() as u64
    }

    /// Rounded to the microsecond, so that tick 3 is at 0.15 and not at 0.15000000000000002.
    pub(crate) fn seconds_at(&self, tick: u64) -> f64 {
        (tick as f64 * self.rules().tick * 1e6).round() / 1e6
    }
}
