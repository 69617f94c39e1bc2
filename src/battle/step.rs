//! Lends the battle's state to the steps of a tick.
//!
//! A step is a plain function. With a system for each, fetching their arguments takes half of a small battle's time.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Battle, BattleEvent, FlagId, Gates, Roster, Workings,
    combat::Blows,
    command::run,
    lineup::Lineup,
    movement::Steps,
    perception::Watchers,
    pickups::Pickups,
    powers::Effects,
    reinforcements::Recruits,
    state::{Own, OwnQuery},
    tick::Clock,
    victory::Goals,
};

pub(super) type Step = fn(Tick);

/// A step names the parts that it uses.
pub(super) struct Tick<'a, 'w, 's, 'f> {
    pub battle: &'a Battle,
    pub clock: &'a mut Clock,
    /// Other Flags are read from here. Only `take_lineup` changes it.
    pub lineup: &'a mut Lineup,
    pub flags: Flags<'a, 'f>,
    pub gates: &'a mut Gates,
    pub blows: &'a mut Blows,
    pub recruits: &'a mut Recruits,
    pub goals: &'a mut Goals,
    pub pickups: &'a mut Pickups,
    pub roster: &'a mut Roster,
    pub effects: &'a mut Effects,
    pub steps: &'a mut Steps,
    pub watchers: &'a mut Watchers,
    pub workings: Option<&'a mut Workings>,
    pub events: &'a mut Messages<BattleEvent>,
    pub commands: &'a mut Commands<'w, 's>,
}

/// Every Flag's components, by [`FlagId`].
pub(super) struct Flags<'a, 'f>(&'a mut [Own<'f>]);

impl Flags<'_, '_> {
    pub fn ids(&self) -> impl Iterator<Item = FlagId> + use<> {
        (0..self.0.len() as u32).map(FlagId)
    }

    #[inline(always)]
    pub fn get(&mut self, id: FlagId) -> Own<'_> {
        self.0[id.index()].reborrow()
    }
}

/// What a tick works in. Only its memory lasts to the next.
#[derive(Default)]
pub(super) struct Scratch {
    effects: Effects,
    steps: Steps,
    watchers: Watchers,
    flags: Vec<Own<'static>>,
}

#[derive(SystemParam)]
pub(super) struct Stepper<'w, 's> {
    battle: Res<'w, Battle>,
    clock: ResMut<'w, Clock>,
    lineup: ResMut<'w, Lineup>,
    flags: Query<'w, 's, OwnQuery>,
    gates: ResMut<'w, Gates>,
    blows: ResMut<'w, Blows>,
    recruits: ResMut<'w, Recruits>,
    goals: ResMut<'w, Goals>,
    pickups: ResMut<'w, Pickups>,
    roster: ResMut<'w, Roster>,
    workings: Option<ResMut<'w, Workings>>,
    events: ResMut<'w, Messages<BattleEvent>>,
    commands: Commands<'w, 's>,
    scratch: Local<'s, Scratch>,
}

impl Stepper<'_, '_> {
    /// `work` is given a way to run steps.
    pub fn lend(&mut self, work: impl FnOnce(&mut dyn FnMut(&[Step]))) {
        let Scratch { effects, steps, watchers, flags: spare } = &mut *self.scratch;
        let mut flags: Vec<Own> = std::mem::take(spare);
        flags.extend(self.flags.iter_mut().map(Own::of));
        flags.sort_unstable_by_key(|own| own.flag.id);
        let (battle, clock, lineup, gates) = (&*self.battle, &mut *self.clock, &mut *self.lineup, &mut *self.gates);
        let (blows, recruits, goals, pickups) =
            (&mut *self.blows, &mut *self.recruits, &mut *self.goals, &mut *self.pickups);
        let (roster, events, commands) = (&mut *self.roster, &mut *self.events, &mut self.commands);
        let mut workings = self.workings.as_deref_mut();
        work(&mut |list| {
            for step in list {
                let (flags, workings) = (Flags(&mut flags), workings.as_deref_mut());
                step(Tick {
                    battle,
                    clock,
                    lineup,
                    flags,
                    gates,
                    blows,
                    recruits,
                    goals,
                    pickups,
                    roster,
                    effects,
                    steps,
                    watchers,
                    workings,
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
