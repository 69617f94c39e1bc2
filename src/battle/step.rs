//! Lends the battle's state to the steps of a tick.
//!
//! A step is a plain function. With a system for each, fetching their arguments takes half of a small battle's time.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Battle, BattleEvent, DamageLog, FlagEntities, FlagId, FlagMut, FlagQuery, Gates,
    command::run,
    flag_index::FlagIndex,
    mechanics::{
        combat::PendingHits, effects::Effects, movement::MovementScratch, perception::Watchers, pickups::Pickups,
        reinforcements::PendingRecruits, victory::Goals,
    },
    tick::Clock,
};

pub(super) type Step = fn(StepContext);

/// A step names the parts that it uses.
pub(super) struct StepContext<'a, 'w, 's, 'f> {
    pub battle: &'a Battle,
    pub clock: &'a mut Clock,
    /// Other Flags are read from here. Only `update_flag_index` changes it.
    pub flag_index: &'a mut FlagIndex,
    pub flags: Flags<'a, 'f>,
    pub gates: &'a mut Gates,
    pub pending_hits: &'a mut PendingHits,
    pub recruits: &'a mut PendingRecruits,
    pub goals: &'a mut Goals,
    pub pickups: &'a mut Pickups,
    pub entities: &'a mut FlagEntities,
    pub effects: &'a mut Effects,
    pub movement: &'a mut MovementScratch,
    pub watchers: &'a mut Watchers,
    pub damage_log: Option<&'a mut DamageLog>,
    pub events: &'a mut Messages<BattleEvent>,
    pub commands: &'a mut Commands<'w, 's>,
}

/// Every Flag's components, by [`FlagId`].
pub(super) struct Flags<'a, 'f>(&'a mut [FlagMut<'f>]);

impl<'f> Flags<'_, 'f> {
    pub fn ids(&self) -> impl Iterator<Item = FlagId> + use<> {
        (0..self.0.len() as u32).map(FlagId)
    }

    #[inline(always)]
    pub fn read(&self, id: FlagId) -> &FlagMut<'f> {
        &self.0[id.index()]
    }

    #[inline(always)]
    pub fn get(&mut self, id: FlagId) -> FlagMut<'_> {
        self.0[id.index()].reborrow()
    }
}

/// What a tick works in. Only its memory lasts to the next.
#[derive(Default)]
pub(super) struct StepScratch {
    effects: Effects,
    movement: MovementScratch,
    watchers: Watchers,
    flags: Vec<FlagMut<'static>>,
}

#[derive(SystemParam)]
pub(super) struct Stepper<'w, 's> {
    battle: Res<'w, Battle>,
    clock: ResMut<'w, Clock>,
    flag_index: ResMut<'w, FlagIndex>,
    flags: Query<'w, 's, FlagQuery>,
    gates: ResMut<'w, Gates>,
    pending_hits: ResMut<'w, PendingHits>,
    recruits: ResMut<'w, PendingRecruits>,
    goals: ResMut<'w, Goals>,
    pickups: ResMut<'w, Pickups>,
    entities: ResMut<'w, FlagEntities>,
    damage_log: Option<ResMut<'w, DamageLog>>,
    events: ResMut<'w, Messages<BattleEvent>>,
    commands: Commands<'w, 's>,
    scratch: Local<'s, StepScratch>,
}

impl Stepper<'_, '_> {
    /// `work` is given a way to run steps.
    pub fn lend(&mut self, work: impl FnOnce(&mut dyn FnMut(&[Step]))) {
        let StepScratch { effects, movement, watchers, flags: spare } = &mut *self.scratch;
        let mut flags: Vec<FlagMut> = std::mem::take(spare);
        flags.extend(self.flags.iter_mut().map(FlagMut::of));
        flags.sort_unstable_by_key(|own| own.flag.id);
        let battle = &*self.battle;
        let clock = &mut *self.clock;
        let flag_index = &mut *self.flag_index;
        let gates = &mut *self.gates;
        let pending_hits = &mut *self.pending_hits;
        let recruits = &mut *self.recruits;
        let goals = &mut *self.goals;
        let pickups = &mut *self.pickups;
        let entities = &mut *self.entities;
        let events = &mut *self.events;
        let commands = &mut self.commands;
        let mut damage_log = self.damage_log.as_deref_mut();
        work(&mut |list| {
            for step in list {
                let flags = Flags(&mut flags);
                let damage_log = damage_log.as_deref_mut();
                step(StepContext {
                    battle,
                    clock,
                    flag_index,
                    flags,
                    gates,
                    pending_hits,
                    recruits,
                    goals,
                    pickups,
                    entities,
                    effects,
                    movement,
                    watchers,
                    damage_log,
                    events,
                    commands,
                });
            }
        });
        // Collecting in place keeps the memory, and lets go of the borrows.
        *spare = flags.into_iter().map_while(|_| None).collect();
    }
}

/// Between ticks.
pub(super) fn run_steps(world: &mut World, steps: &'static [Step]) {
    run(world, |In(steps): In<&'static [Step]>, mut stepper: Stepper| stepper.lend(|run| run(steps)), steps);
}
