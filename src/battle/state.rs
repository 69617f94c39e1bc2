//! Everything that an outcome depends on, as one value.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Battle, BattleEvent, BattleView, CommandQueue, FlagBundle, FlagEntities, Gates, Patches, Story, Walls,
    at_most_max_flags,
    divisions::Divisions,
    flag_index::FlagIndex,
    mechanics::{combat::PendingHits, pickups::Pickups, reinforcements::PendingRecruits, victory::Goals},
    tick::{Clock, show},
};

/// A battle between two ticks.
#[derive(Clone, Deref, DerefMut)]
pub(crate) struct BattleState {
    pub battle: Battle,
    #[deref]
    pub(super) live: LiveState,
}

/// All of it that ticks change. It is `pub` only to be a `Deref` target.
#[derive(Clone, Serialize, Deserialize)]
pub struct LiveState {
    pub(super) clock: Clock,
    pub(super) pending_hits: PendingHits,
    pub(super) divisions: Divisions,
    pub(super) recruits: PendingRecruits,
    pub(super) gates: Gates,
    pub(super) walls: Walls,
    pub(super) goals: Goals,
    pub(super) story: Story,
    pub(super) pickups: Pickups,
    pub(super) patches: Patches,
    #[serde(deserialize_with = "at_most_max_flags")]
    pub(super) flags: Vec<FlagBundle>,
}

impl BattleState {
    pub fn of(world: &World) -> Self {
        let live = LiveState {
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
        };
        Self { battle: world.resource::<Battle>().clone(), live }
    }

    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    pub fn is_over(&self) -> bool {
        self.clock.outcome.is_some()
    }

    pub fn flags(&self) -> usize {
        self.flags.len()
    }

    /// Of the state as serde writes it, so a new field counts without asking to.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }

    /// They mean something only to the same build.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.live).expect("the state is plain data")
    }

    /// In place of whatever battle the world had.
    pub fn restore(self, world: &mut World) {
        self.install(world);
        show(world);
    }

    pub(super) fn install(self, world: &mut World) {
        let Self { battle, mut live } = self;
        for entity in world.remove_resource::<FlagEntities>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        live.pending_hits.0.reserve(2 * live.flags.len());
        let entities = FlagEntities(live.flags.into_iter().map(|bundle| world.spawn(bundle).id()).collect());
        world.insert_resource(entities);
        world.insert_resource(live.pending_hits);
        world.insert_resource(live.gates);
        world.insert_resource(live.walls);
        world.insert_resource(live.divisions);
        world.insert_resource(live.recruits);
        world.insert_resource(live.goals);
        world.insert_resource(live.story);
        world.insert_resource(live.pickups);
        world.insert_resource(live.patches);
        world.insert_resource(live.clock);

        world.insert_resource(FlagIndex::default());

        world.insert_resource(CommandQueue::default());
        world.insert_resource(BattleView::default());
        world.resource_mut::<Messages<BattleEvent>>().clear();
        if let Some(mut time) = world.get_resource_mut::<Time<Fixed>>() {
            time.set_timestep_seconds(battle.tick);
        }
        world.insert_resource(battle);
    }
}
