//! Everything that an outcome depends on, as one value.

use bevy::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Battle, BattleEvent, BattleView, CommandQueue, FlagBundle, FlagEntities, Gates, Patches, Story, Walls,
    divisions::Divisions,
    flag_index::FlagIndex,
    mechanics::{combat::PendingHits, pickups::Pickups, reinforcements::PendingRecruits, victory::Goals},
    tick::{Clock, show},
};

/// A battle between two ticks.
#[derive(Clone, Serialize)]
pub(crate) struct BattleState {
    #[serde(skip)]
    pub battle: Battle,
    pub(super) clock: Clock,
    pub(super) pending_hits: PendingHits,
    pub(super) divisions: Divisions,
    pub(super) recruits: PendingRecruits,
    pub(super) gates: Gates,
    #[serde(skip_serializing_if = "Walls::is_empty")]
    pub(super) walls: Walls,
    pub(super) goals: Goals,
    #[serde(skip_serializing_if = "Story::is_empty")]
    pub(super) story: Story,
    pub(super) pickups: Pickups,
    pub(super) patches: Patches,
    pub(super) flags: Vec<FlagBundle>,
}

impl BattleState {
    pub fn of(world: &World) -> Self {
        Self {
            battle: world.resource::<Battle>().clone(),
            clock: world.resource::<Clock>().clone(),
            pending_hits: world.resource::<PendingHits>().clone(),
            divisions: world.resource::<Divisions>().clone(),
            recruits: world.resource::<PendingRecruits>().clone(),
            gates: world.resource::<Gates>().clone(),
            walls: world.resource::<Walls>().clone(),
            goals: world.resource::<Goals>().clone(),
            story: world.resource::<Story>().clone(),
            pickups: world.resource::<Pickups>().clone(),
            patches: world.resource::<Patches>().clone(),
            flags: world
                .resource::<FlagEntities>()
                .0
                .iter()
                .map(|entity| FlagBundle::of(world.entity(*entity)))
                .collect(),
        }
    }

    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    pub fn flags(&self) -> usize {
        self.flags.len()
    }

    /// Of the state as serde writes it, so a new field counts without asking to. So does its name.
    pub fn hash(&self) -> u64 {
        xxh3_64(ron::to_string(self).expect("the state is plain data").as_bytes())
    }

    /// In place of whatever battle the world had.
    pub fn restore(self, world: &mut World) {
        self.install(world);
        show(world);
    }

    pub(super) fn install(mut self, world: &mut World) {
        for entity in world.remove_resource::<FlagEntities>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        self.pending_hits.0.reserve(2 * self.flags.len());
        let entities = FlagEntities(self.flags.into_iter().map(|bundle| world.spawn(bundle).id()).collect());
        world.insert_resource(entities);
        world.insert_resource(self.pending_hits);
        world.insert_resource(self.gates);
        world.insert_resource(self.walls);
        world.insert_resource(self.divisions);
        world.insert_resource(self.recruits);
        world.insert_resource(self.goals);
        world.insert_resource(self.story);
        world.insert_resource(self.pickups);
        world.insert_resource(self.patches);
        world.insert_resource(self.clock);

        world.insert_resource(FlagIndex::default());

        world.insert_resource(CommandQueue::default());
        world.insert_resource(BattleView::default());
        world.resource_mut::<Messages<BattleEvent>>().clear();
        if let Some(mut time) = world.get_resource_mut::<Time<Fixed>>() {
            time.set_timestep_seconds(self.battle.tick);
        }
        world.insert_resource(self.battle);
    }
}
