//! When a battle ends, and who has won.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::combat::PendingHit;
use crate::{
    battle::{
        ArmyId, Battle, EventKind, FlagId, FlagSnapshot, Footprint, Gates, Presence, Side, StepContext, flag::Sides,
        flag_index::FlagIndex,
    },
    defs::{Goal, StateTag},
};

/// A relief has got through once it is this near to where a Flag of its side began.
const RELIEF: f32 = 20.0;

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// This army has won, and any allies with it.
    Victory(ArmyId),
    /// No army is left, or two enemies reached their goals at once.
    Mutual,
    /// The scenario's time ran out.
    TimeLimit,
}

/// How a victory was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum VictoryKind {
    Destruction,
    Rout,
    Hold,
    Survival,
    Slaying,
    Escort,
    Trigger,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GoalProgress {
    pub army: ArmyId,
    pub goal: Goal,
    /// At 1 the goal is reached.
    pub share: f64,
    /// For a point: whether it is held now, and the ticks for which it has been.
    pub held: bool,
    pub(in crate::battle) ticks_held: u64,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Goals(pub Vec<GoalProgress>);

impl Goals {
    pub fn of(battle: &Battle) -> Self {
        let progress = |army, goal| GoalProgress { army, goal, share: 0.0, held: false, ticks_held: 0 };
        let goals =
            battle.armies().flat_map(|army| battle.army(army).goals.iter().map(move |goal| progress(army, *goal)));
        Self(goals.collect())
    }
}

pub(in crate::battle) fn check_victory(
    StepContext { battle, pending_hits, flag_index, flags, gates, goals, story, clock, events, .. }: StepContext,
) {
    clock.tick += 1;
    let is_left = |flag: &&FlagSnapshot| flag.is_alive() || flag.comes_in_time(battle);
    let left: Sides = flag_index.flags.iter().filter(is_left).map(|flag| flag.side).collect();
    let mut reached: Sides = story.winners(battle).map(|army| battle.side_of(army)).collect();
    let mut winner = story.winners(battle).last().map(|army| (army, VictoryKind::Trigger));
    // What the story decides stands, whatever else the tick has brought.
    let is_open = winner.is_none();
    for progress in goals.0.iter_mut().filter(|progress| is_open && left.has(battle.side_of(progress.army))) {
        let was_held = progress.held;
        let means = advance(progress, battle, flag_index, gates, clock.tick);
        if progress.held != was_held {
            events.write(EventKind::Point { army: progress.army, held: progress.held }.of_no_flag());
        }
        if progress.share >= 1.0 {
            reached = reached.with(battle.side_of(progress.army));
            winner = winner.or(Some((progress.army, means)));
        }
    }
    // Only what the fallen have loosed at the last side standing could still change the outcome.
    let is_parting_shot =
        |hit: &PendingHit| hit.to.flag().is_some_and(|to| flag_index[to].side != flag_index[hit.from].side);
    if winner.is_none()
        && left.count() <= 1
        && !pending_hits.0.iter().any(is_parting_shot)
        && !flags.all().iter().any(|own| own.reactions.has_a_last_word())
    {
        let fled = |side| flag_index.flags.iter().any(|flag| flag.side != side && flag.presence == Presence::Fled);
        winner =
            left.first().map(|side| (side.0, if fled(side) { VictoryKind::Rout } else { VictoryKind::Destruction }));
        clock.outcome = Some(Outcome::Mutual);
    }
    match winner {
        Some(_) if reached.count() > 1 => clock.outcome = Some(Outcome::Mutual),
        Some((army, means)) => {
            clock.outcome = Some(Outcome::Victory(army));
            clock.won_by = Some(means);
        }
        None if clock.outcome.is_none() && clock.tick >= battle.last_tick() => clock.outcome = Some(Outcome::TimeLimit),
        None => {}
    }
}

fn advance(
    progress: &mut GoalProgress,
    battle: &Battle,
    flag_index: &FlagIndex,
    gates: &Gates,
    ticks: u64,
) -> VictoryKind {
    let side = battle.side_of(progress.army);
    let share_of = |ticks: u64, seconds: f64| ticks as f64 / battle.ticks_in(seconds).max(1) as f64;
    let (share, means) = match progress.goal {
        Goal::Hold { at, radius, seconds } => {
            let is_there = |flag: &&FlagSnapshot| {
                // From beyond a wall or a river, it neither holds the point nor contests it.
                let nav_grid = gates.nav_grid_of(flag);
                let can_walk_to_it = || nav_grid.connects(flag.footprint.centre, nav_grid.nearest_open(at));
                flag.stands()
                    && !flag.is(StateTag::Hidden)
                    && !flag.is(StateTag::Airborne)
                    && flag.footprint.distance_to(at) <= radius
                    && can_walk_to_it()
            };
            let there: Sides = flag_index.living().filter(is_there).map(|flag| flag.side).collect();
            progress.held = there == Sides::default().with(side);
            progress.ticks_held += u64::from(progress.held);
            (share_of(progress.ticks_held, seconds), VictoryKind::Hold)
        }
        Goal::Survive { seconds } => {
            let share = share_of(ticks, seconds);
            let holds_out = || flag_index.living().any(|flag| flag.side == side && battle.holds_out(gates, flag));
            (if share < 1.0 || holds_out() { share } else { 0.999 }, VictoryKind::Survival)
        }
        Goal::Slay { flag } => {
            let flag = &flag_index[flag];
            let harm = (1.0 - flag.health.pool / flag.health.full()).min(0.999);
            (if flag.is_destroyed() { 1.0 } else { harm }, VictoryKind::Slaying)
        }
        Goal::Escort { flag: id, to, radius } => {
            let flag = &flag_index[id];
            let left = flag.footprint.distance_to(to) - radius;
            let start = battle.scenario().flags().nth(id.index()).map_or(to, |(_, setup)| battle.start_of(id, setup));
            let gone = f64::from(1.0 - left / (start.distance(to) - radius).max(1.0)).min(0.999);
            (if left <= 0.0 && flag.stands() { 1.0 } else { gone }, VictoryKind::Escort)
        }
        Goal::Rout { share } => (share_broken(battle, flag_index, side, ticks) / share, VictoryKind::Rout),
    };
    progress.share = share.clamp(0.0, 1.0);
    means
}

impl Battle {
    fn last_tick(&self) -> u64 {
        self.ticks_in(self.scenario().time_limit)
    }

    /// The Flags with which a side begins, and where.
    pub(crate) fn garrison(&self, side: Side) -> impl Iterator<Item = (FlagId, Vec2)> {
        let listed = self.scenario().flags().zip(0..);
        let first =
            listed.filter(move |((army, setup), _)| self.side_of(ArmyId(*army as u8)) == side && !setup.comes_later());
        first.map(|((_, setup), id)| (FlagId(id), self.start_of(FlagId(id), setup)))
    }

    /// Whether a Flag counts for a `Survive` goal. One that came later does so only where the others began, and not from the
    /// edge of the field.
    pub(crate) fn holds_out(&self, gates: &Gates, flag: &FlagSnapshot) -> bool {
        let is_at = |post: Vec2| {
            flag.footprint.distance_to(post) <= RELIEF
                && !gates.lie_between(self, &flag.footprint, &Footprint::point(post))
        };
        let mut garrison = self.garrison(flag.side).peekable();
        flag.stands() && (garrison.peek().is_none() || garrison.any(|(id, post)| id == flag.id || is_at(post)))
    }
}

/// Of the enemy soldiers in the scenario, the share that has fallen or is fleeing.
fn share_broken(battle: &Battle, flag_index: &FlagIndex, side: Side, now: u64) -> f64 {
    let mut unbroken = 0;
    let mut all = 0;
    for ((_, setup), flag) in battle.scenario().flags().zip(&flag_index.flags).filter(|(_, flag)| flag.side != side) {
        if flag.is_awaited() && !flag.comes_in_time(battle) {
            continue;
        }
        let recruits_after = |tick: u64| -> u64 {
            let is_due = |time: f64| (tick..=battle.last_tick()).contains(&battle.ticks_in(time));
            setup.recruits.iter().filter(|more| is_due(more.time)).map(|more| u64::from(more.soldiers)).sum()
        };
        let whole = u64::from(setup.soldiers) + recruits_after(0);
        all += whole;
        if flag.comes_in_time(battle) {
            unbroken += whole;
        } else if flag.stands() {
            unbroken += u64::from(flag.footprint.soldiers) + recruits_after(now + 1);
        }
    }
    all.saturating_sub(unbroken) as f64 / all.max(1) as f64
}

impl FlagSnapshot {
    fn comes_in_time(&self, battle: &Battle) -> bool {
        matches!(self.presence, Presence::Coming { tick } if tick <= battle.last_tick())
    }
}
