//! One moment of a battle, kept in memory.

use bevy::prelude::*;

use crate::{
    ai::Plans,
    battle::{Battle, BattleState},
};

/// All of a battle between two ticks, with its missiles in flight and the AI's plans. Commands that are still in the
/// queue are no part of it.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) state: BattleState,
    plans: Option<Plans>,
}

impl Snapshot {
    /// A battle must have begun in the world.
    pub fn of(world: &World) -> Self {
        Self { state: BattleState::of(world), plans: world.get_resource().cloned() }
    }

    /// Puts it in place of whatever battle the world has. It must have the plugins of the one that it was taken from.
    pub fn restore(&self, world: &mut World) {
        self.state.clone().restore(world);
        self.plans.iter().for_each(|plans| world.insert_resource(plans.clone()));
    }

    /// What `simulate` prints. It leaves out the AI's plans, and is the same only within one build.
    pub fn hash(&self) -> u64 {
        self.state.hash()
    }

    /// For another machine with the same build.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self.state.to_bytes(), &self.plans)).expect("the plans are plain data")
    }

    /// Returns `None` if they cannot be of this battle.
    pub(crate) fn from_bytes(bytes: &[u8], battle: &Battle) -> Option<Self> {
        let (state, plans): (&[u8], Option<Plans>) = postcard::from_bytes(bytes).ok()?;
        let state = BattleState::from_bytes(state, battle)?;
        state.can_hold(&plans).then_some(Self { state, plans })
    }

    /// The same moment, with other dice from then on.
    pub(crate) fn with_seed(mut self, seed: u64) -> Self {
        self.state.battle = self.state.battle.with_seed(seed);
        self
    }
}
