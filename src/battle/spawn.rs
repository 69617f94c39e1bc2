//! A Flag's components as it takes the field.

use std::collections::VecDeque;

use bevy::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    ArmyId, Battle, Cooldowns, Drill, Flag, FlagId, Footprint, Gates, Ground, Health, Order, Orders, Presence,
    Situation, Tally, Targets,
    flag::Sides,
    morale::Nerve,
    movement::Route,
    perception::Sighting,
    powers::{Powers, Supplies},
    recovery::{Repose, Stamina},
    reinforcements::Service,
    state::Parts,
};
use crate::data::{Cue, FlagSetup, Formation, Id, Stance, Unit};

/// All that sets one new Flag apart from another.
pub(super) struct Muster {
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
    pub service: Service,
}

impl Muster {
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
        let (stance, formation, orders, service) = default();
        let (asleep, is_summoned, arrives) = default();
        Self {
            id,
            name,
            army,
            unit,
            soldiers,
            at,
            facing,
            stance,
            formation,
            orders,
            asleep,
            is_summoned,
            arrives,
            service,
        }
    }

    pub fn of(battle: &Battle, id: FlagId, army: ArmyId, setup: &FlagSetup) -> Self {
        Self {
            id,
            name: setup.id.clone(),
            army,
            unit: setup.unit,
            soldiers: setup.soldiers,
            at: setup.at,
            facing: Footprint::direction_of(setup.facing),
            stance: setup.stance,
            formation: setup.formation,
            orders: setup.orders.iter().copied().collect(),
            asleep: setup.asleep,
            is_summoned: false,
            arrives: battle.ticks_in(setup.arrives),
            service: Service { respawns: setup.respawn.as_ref().map_or(0, |respawn| respawn.times), until: None },
        }
    }

    pub fn parts(self, battle: &Battle, gates: &Gates) -> Parts {
        let (unit, rules) = (&battle.catalog.units[self.unit], battle.rules());
        let (side, key) = (battle.side_of(self.army), xxh3_64(self.name.to_lowercase().as_bytes()));
        let beat = xxh3_64_with_seed(&key.to_le_bytes(), battle.seed) as u32;
        let centre = gates.ways(self.army).nearest_open(self.at);
        let presence = if self.arrives > 0 { Presence::Coming { tick: self.arrives } } else { Presence::Present };
        let soldiers = if presence == Presence::Present { self.soldiers } else { 0 };

        let formations = &battle.catalog.formations;
        let formation = self.formation.or(battle.usual_formation(unit));
        let drill = Drill::of(unit, formation.map(|id| &formations[id]));
        let footprint = Footprint { centre, facing: self.facing, soldiers, ..default() }.drilled(drill);
        let mut orders = Orders { queue: self.orders, drill, ..default() };
        // Since the scenario was read, a reload may have taken an ability away.
        orders.queue.retain(|order| !matches!(order, Order::Cast { ability, .. } if *ability >= unit.abilities.len()));
        orders.queue.reserve(2);
        let mut situation = Situation::default();
        situation.stance = self.stance.or(unit.stance).or(rules.stance);
        situation.formation = formation;
        let mut repose = Repose::default();
        if let Some(regeneration) = rules.regeneration.as_ref().filter(|_| self.asleep) {
            orders.interject(Order::Rest { seconds: None });
            orders.elapsed = battle.ticks_in(regeneration.depths[2].after);
            repose.depth = Some(2);
            situation.set(Cue::Sleeping, true);
        }
        let conceals = Ground::under(&battle.field, &footprint).conceals(&battle.catalog);
        let hides = matches!(orders.current(), Some(Order::Hide { .. }));
        situation.set(Cue::Hidden, hides && conceals && rules.hiding.is_some());

        let cooldowns = Cooldowns::of(battle, self.unit);
        let pool = f64::from(self.soldiers) * unit.health;
        let (id, army, homeward, is_summoned) = (self.id, self.army, -self.facing, self.is_summoned);
        let (intent, ambush, charge, provoked, hurt, bleeding) = default();
        Parts {
            name: Name::new(self.name),
            flag: Flag { id, army, side, unit: self.unit, key, beat, homeward, is_summoned },
            footprint,
            health: Health { pool, per_soldier: unit.health, full_strength: self.soldiers, wounded: 0 },
            targets: Targets { aims: vec![None; cooldowns.0.len()], ..default() },
            route: Route { ahead: VecDeque::with_capacity(4), behind: VecDeque::with_capacity(32), ..default() },
            sighting: Sighting::new(Sides::default().with(side), centre),
            service: self.service,
            nerve: Nerve::of(unit),
            powers: Powers::of(unit),
            supplies: Supplies::of(unit),
            stamina: Stamina::FRESH,
            tally: Tally { had: self.soldiers, ..default() },
            presence,
            orders,
            situation,
            cooldowns,
            repose,
            intent,
            ambush,
            charge,
            provoked,
            hurt,
            bleeding,
        }
    }
}

impl Battle {
    pub(crate) fn usual_formation(&self, unit: &Unit) -> Option<Id<Formation>> {
        unit.formation.or(self.rules().formation.filter(|id| self.catalog.formations[*id].suits(unit)))
    }
}
