//! What a battle is fought with, and starting it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    ArmyId, BattleEvent, BattleView, CommandQueue, FormationId, GateId, Gates, Roster, Side, StanceId,
    combat::Blows,
    flag::Sides,
    lineup::Lineup,
    movement::Steps,
    powers::Effects,
    reinforcements::Recruits,
    spawn::Muster,
    tick::{Clock, Opening},
    victory::Goals,
};
use crate::{
    data::{Army, Battlefield, Catalog, Commander, Difficulty, Id, Rules, Scenario},
    field::Field,
};

/// A scenario with its field baked and its seed chosen. Cloning is cheap.
#[derive(Resource, Clone)]
pub struct Battle {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) field: Arc<Field>,
    pub(crate) seed: u64,
    pub(super) sides: Sides,
    /// Chosen by the player for his enemies, in place of what the scenario says.
    opposition: Option<Difficulty>,
    scenario: Id<Scenario>,
    rules: Id<Rules>,
}

/// The scenario that was asked for is not in the catalog.
#[derive(Debug, thiserror::Error)]
#[error("{0}; {1}")]
pub struct UnknownScenario(String, String);

impl Battle {
    /// Bakes the field of the scenario with this id.
    pub fn new(catalog: Arc<Catalog>, scenario: &str, seed: u64) -> Result<Self, UnknownScenario> {
        let id = catalog.scenarios.find(scenario).map_err(|(cause, help)| UnknownScenario(cause, help))?;
        Ok(Self::of(catalog, id, seed))
    }

    pub(crate) fn of(catalog: Arc<Catalog>, id: Id<Scenario>, seed: u64) -> Self {
        let scenario = &catalog.scenarios[id];
        let field = Arc::new(Field::bake(&catalog.battlefields[scenario.battlefield], &catalog));
        let sides = scenario.armies.iter().map(|army| Side(ArmyId(army.side as u8))).collect();
        Self { field, seed, sides, opposition: None, scenario: id, rules: scenario.rules, catalog }
    }

    /// The same battle with other dice. The field is not baked again.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    pub(crate) fn against(self, opposition: Option<Difficulty>) -> Self {
        Self { opposition, ..self }
    }

    /// Starts it in a world that has the [`BattlePlugin`](super::BattlePlugin), in place of any other.
    pub fn begin(self, world: &mut World) {
        for entity in world.remove_resource::<Roster>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        let gates = Gates::of(&self);
        let musters = Muster::of_scenario(&self);
        let roster = Roster(musters.map(|muster| world.spawn(muster.bundle(&self, &gates)).id()).collect());
        world.insert_resource(Blows(Vec::with_capacity(2 * roster.0.len())));
        world.insert_resource(roster);
        world.insert_resource(gates);
        world.insert_resource(Recruits::of(&self));
        world.insert_resource(Goals::of(&self));
        world.insert_resource(Effects::default());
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
        world.run_schedule(Opening);
    }

    /// The stance with this id, for an [`Order`](super::Order).
    pub fn stance(&self, id: &str) -> Option<StanceId> {
        self.catalog.stances.find(id).ok().map(StanceId::from)
    }

    /// The formation with this id, for an [`Order`](super::Order).
    pub fn formation(&self, id: &str) -> Option<FormationId> {
        self.catalog.formations.find(id).ok().map(FormationId::from)
    }

    /// The battlefield's gate with this id, for an [`Order`](super::Order).
    pub fn gate(&self, id: &str) -> Option<GateId> {
        self.battlefield().gates.iter().position(|gate| gate.is_called(id)).map(|index| GateId(index as u8))
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.catalog.scenarios[self.scenario]
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.catalog.rules[self.rules]
    }

    pub(crate) fn battlefield(&self) -> &Battlefield {
        &self.catalog.battlefields[self.scenario().battlefield]
    }

    pub(crate) fn armies(&self) -> impl Iterator<Item = ArmyId> + Clone + use<> {
        (0..self.scenario().armies.len() as u8).map(ArmyId)
    }

    pub(crate) fn army(&self, army: ArmyId) -> &Army {
        &self.scenario().armies[army.index()]
    }

    pub(crate) fn difficulty_of(&self, army: ArmyId) -> Difficulty {
        let is_players = |other| self.army(other).commander == Commander::Player;
        let is_opposition = !self.armies().any(|other| is_players(other) && self.side_of(other) == self.side_of(army));
        self.opposition.filter(|_| is_opposition).unwrap_or(self.army(army).difficulty)
    }

    pub(crate) fn side_of(&self, army: ArmyId) -> Side {
        Side(ArmyId(self.army(army).side as u8))
    }

    /// The first tick that begins at or after this time.
    pub(crate) fn ticks_in(&self, seconds: f64) -> u64 {
        // Far enough to be never, and near enough to add to.
        (seconds / self.rules().tick - 1e-6).ceil().min(1e15) as u64
    }

    /// Rounded to the microsecond, so that tick 3 is at 0.15 and not at 0.15000000000000002.
    pub(crate) fn seconds_at(&self, tick: u64) -> f64 {
        (tick as f64 * self.rules().tick * 1e6).round() / 1e6
    }
}
