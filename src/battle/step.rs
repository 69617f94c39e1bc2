//! Lends the battle's state to the steps of a tick.
//!
//! A step is a plain function. With a system for each, fetching their arguments takes half of a small battle's time.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Battle, BattleEvent, DamageLog, FlagEntities, FlagId, FlagMut, FlagQuery, Gates, Patches, Story, Threads, Walls,
    batch::{BATCH, BatchContext, BatchNotes, FlagBatch},
    command::run,
    flag_index::FlagIndex,
    mechanics::{
        combat::PendingHits, effects::Effects, morale::SideMorale, movement::MovementScratch, perception::Watchers,
        pickups::Pickups, reinforcements::PendingRecruits, victory::Goals,
    },
    tick::Clock,
};

pub(super) enum Step {
    /// It may change anything, and runs on one thread.
    Once(fn(StepContext)),
    /// It changes each Flag by itself. A run of such steps goes through one batch of Flags after another, on all threads.
    Each(fn(BatchContext)),
}

/// A step names the parts that it uses.
pub(super) struct StepContext<'a, 'w, 's, 'f> {
    pub battle: &'a Battle,
    pub threads: &'a Threads,
    pub clock: &'a mut Clock,
    /// Other Flags are read from here. Only `update_flag_index` changes it.
    pub flag_index: &'a mut FlagIndex,
    pub flags: Flags<'a, 'f>,
    pub gates: &'a mut Gates,
    pub walls: &'a mut Walls,
    pub pending_hits: &'a mut PendingHits,
    pub recruits: &'a mut PendingRecruits,
    pub goals: &'a mut Goals,
    pub story: &'a mut Story,
    pub pickups: &'a mut Pickups,
    pub patches: &'a mut Patches,
    pub entities: &'a mut FlagEntities,
    pub effects: &'a mut Effects,
    pub movement: &'a mut MovementScratch,
    pub side_morale: &'a mut SideMorale,
    pub watchers: &'a mut Watchers,
    pub batches: &'a mut [BatchOutput],
    pub damage_log: Option<&'a mut DamageLog>,
    pub events: &'a mut Messages<BattleEvent>,
    pub commands: &'a mut Commands<'w, 's>,
}

/// Threads write to their own at once, so no two share a cache line.
#[repr(align(128))]
pub(super) struct BatchOutput {
    events: Vec<BattleEvent>,
    pub notes: BatchNotes,
}

/// Every Flag's components, by [`FlagId`].
pub(super) struct Flags<'a, 'f>(&'a mut [FlagMut<'f>]);

impl<'f> Flags<'_, 'f> {
    pub fn ids(&self) -> impl Iterator<Item = FlagId> + use<> {
        (0..self.0.len() as u32).map(FlagId)
    }

    pub fn all(&self) -> &[FlagMut<'f>] {
        self.0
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

impl<'w, 's, 'f> StepContext<'_, 'w, 's, 'f> {
    #[inline]
    pub fn run(&mut self, steps: &[Step]) {
        for run in steps.chunk_by(|a, b| matches!((a, b), (Step::Each(_), Step::Each(_)))) {
            match run {
                [Step::Once(step)] => step(self.reborrow()),
                _ => self.run_in_batches(run),
            }
        }
    }

    fn run_in_batches(&mut self, steps: &[Step]) {
        let Self { battle, threads, clock, flag_index, gates, movement, side_morale, watchers, .. } = self;
        threads.for_each_pair((self.flags.0, BATCH), (self.batches, 1), |first, flags, output| {
            let BatchOutput { events, notes } = &mut output[0];
            for step in steps {
                let Step::Each(step) = step else { continue };
                let flags = FlagBatch::new(first, flag_index, flags);
                step(BatchContext {
                    battle,
                    clock,
                    flag_index,
                    gates,
                    movement,
                    side_morale,
                    watchers,
                    flags,
                    events,
                    notes,
                });
            }
        });
        for batch in self.batches.iter_mut().filter(|batch| !batch.events.is_empty()) {
            self.events.write_batch(batch.events.drain(..));
        }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> StepContext<'_, 'w, 's, 'f> {
        StepContext {
            battle: self.battle,
            threads: self.threads,
            clock: self.clock,
            flag_index: self.flag_index,
            flags: Flags(self.flags.0),
            gates: self.gates,
            walls: self.walls,
            pending_hits: self.pending_hits,
            recruits: self.recruits,
            goals: self.goals,
            story: self.story,
            pickups: self.pickups,
            patches: self.patches,
            entities: self.entities,
            effects: self.effects,
            movement: self.movement,
            side_morale: self.side_morale,
            watchers: self.watchers,
            batches: self.batches,
            damage_log: self.damage_log.as_deref_mut(),
            events: self.events,
            commands: self.commands,
        }
    }
}

/// What a tick works in. Only its memory lasts to the next.
#[derive(Default)]
pub(super) struct StepScratch {
    effects: Effects,
    movement: MovementScratch,
    side_morale: SideMorale,
    watchers: Watchers,
    batches: Vec<BatchOutput>,
    flags: Vec<FlagMut<'static>>,
}

#[derive(SystemParam)]
pub(super) struct Stepper<'w, 's> {
    battle: Res<'w, Battle>,
    threads: Res<'w, Threads>,
    clock: ResMut<'w, Clock>,
    flag_index: ResMut<'w, FlagIndex>,
    flags: Query<'w, 's, FlagQuery>,
    gates: ResMut<'w, Gates>,
    walls: ResMut<'w, Walls>,
    pending_hits: ResMut<'w, PendingHits>,
    recruits: ResMut<'w, PendingRecruits>,
    goals: ResMut<'w, Goals>,
    story: ResMut<'w, Story>,
    pickups: ResMut<'w, Pickups>,
    patches: ResMut<'w, Patches>,
    entities: ResMut<'w, FlagEntities>,
    damage_log: Option<ResMut<'w, DamageLog>>,
    events: ResMut<'w, Messages<BattleEvent>>,
    commands: Commands<'w, 's>,
    scratch: Local<'s, StepScratch>,
}

impl Stepper<'_, '_> {
    pub fn lend(&mut self, work: impl FnOnce(&mut StepContext)) {
        let StepScratch { effects, movement, side_morale, watchers, batches, flags: spare } = &mut *self.scratch;
        let mut flags: Vec<FlagMut> = std::mem::take(spare);
        self.flags.iter_mut().for_each(|item| flags.push(FlagMut::of(item)));
        flags.sort_unstable_by_key(|own| own.flag.id);
        // With room enough that a tick need not allocate.
        let output = || BatchOutput { events: Vec::with_capacity(BATCH), notes: BatchNotes::new() };
        batches.resize_with(flags.len().div_ceil(BATCH), output);
        work(&mut StepContext {
            battle: &self.battle,
            threads: &self.threads,
            clock: &mut self.clock,
            flag_index: &mut self.flag_index,
            flags: Flags(&mut flags),
            gates: &mut self.gates,
            walls: &mut self.walls,
            pending_hits: &mut self.pending_hits,
            recruits: &mut self.recruits,
            goals: &mut self.goals,
            story: &mut self.story,
            pickups: &mut self.pickups,
            patches: &mut self.patches,
            entities: &mut self.entities,
            effects,
            movement,
            side_morale,
            watchers,
            batches,
            damage_log: self.damage_log.as_deref_mut(),
            events: &mut self.events,
            commands: &mut self.commands,
        });
        // Collecting in place keeps the memory, and lets go of the borrows.
        *spare = flags.into_iter().map_while(|_| None).collect();
    }
}

/// Between ticks.
pub(super) fn run_steps(world: &mut World, steps: &'static [Step]) {
    let system = |In(steps): In<&'static [Step]>, mut stepper: Stepper| stepper.lend(|context| context.run(steps));
    run(world, system, steps);
}
