//! Control groups, and the Flags that are locked together.

use bevy::prelude::*;

use crate::{
    battle::{FlagId, FlagView},
    record::Workspace,
};

#[derive(Resource, Default)]
pub(in crate::client) struct ControlGroups {
    pub numbered: [Vec<FlagId>; 10],
    locked: Vec<FlagId>,
    /// How many marches have been given to locked Flags.
    marches: u32,
}

impl ControlGroups {
    pub fn restored(Workspace { groups, locked, marches, .. }: Workspace) -> Self {
        Self { numbered: groups, locked, marches }
    }

    pub fn store_in(&self, workspace: &mut Workspace) {
        workspace.groups.clone_from(&self.numbered);
        workspace.locked.clone_from(&self.locked);
        workspace.marches = self.marches;
    }

    pub fn numbers_of(&self, flag: FlagId) -> impl Iterator<Item = usize> {
        (1..10).chain([0]).filter(move |number| self.numbered[*number].contains(&flag))
    }

    pub fn are_locked(&self, flags: &[&FlagView]) -> bool {
        flags.len() > 1 && flags.iter().all(|flag| self.locked.contains(&flag.id))
    }

    pub fn lock(&mut self, flags: &[&FlagView], is_locked: bool) {
        self.locked.retain(|id| flags.iter().all(|flag| flag.id != *id));
        if is_locked {
            self.locked.extend(flags.iter().map(|flag| flag.id));
        }
    }

    /// A number that no other march has, a scenario's included.
    pub fn new_march(&mut self) -> u32 {
        self.marches = self.marches.wrapping_add(1);
        u32::MAX - self.marches
    }
}
