//! Whether a trigger's `when` holds, when it will, and why it does not.

use super::Story;
use crate::{
    battle::{ArmyId, Battle, FlagId, FlagSnapshot, Presence},
    defs::{ArmyRef, StateTag, TriggerId, When},
};

/// The battle at one moment, for the battle itself or for the inspector.
pub(crate) struct Conditions<'a, I> {
    battle: &'a Battle,
    story: &'a Story,
    /// Every Flag, by id.
    flags: I,
    now: u64,
}

/// What is known of when each trigger fires.
#[derive(Clone, Copy)]
enum Outlook {
    Unknown,
    Known(Option<u64>),
}

impl<'a, I: Iterator<Item = &'a FlagSnapshot> + Clone> Conditions<'a, I> {
    pub fn new(battle: &'a Battle, story: &'a Story, flags: I, now: u64) -> Self {
        Self { battle, story, flags, now }
    }

    fn flag(&self, id: FlagId) -> &'a FlagSnapshot {
        self.flags.clone().nth(id.index()).expect("a battle has all of its scenario's Flags")
    }

    fn of_army(&self, army: ArmyRef) -> impl Iterator<Item = &'a FlagSnapshot> + use<'a, I> {
        self.flags.clone().filter(move |flag| flag.army == ArmyId(army.0))
    }

    /// Metres from a point to the nearest of an army's Flags that stands.
    fn distance(&self, army: ArmyRef, at: bevy::math::Vec2) -> Option<f32> {
        self.of_army(army).filter(|flag| flag.stands()).map(|flag| flag.footprint.distance_to(at)).reduce(f32::min)
    }

    fn losses(&self, army: ArmyRef) -> f64 {
        let counted = self.of_army(army).filter(|flag| !flag.is_awaited() && !flag.is_summoned);
        let (left, all) = counted.fold((0, 0), |(left, all), flag| {
            (left + u64::from(flag.footprint.soldiers), all + u64::from(flag.health.full_strength))
        });
        all.saturating_sub(left) as f64 / all.max(1) as f64
    }

    pub(super) fn holds(&self, when: &When) -> bool {
        match when {
            When::Time { seconds } => self.now >= self.battle.ticks_in(*seconds),
            When::Destroyed { flag } => self.flag(*flag).is_destroyed(),
            When::Routs { flag } => {
                let flag = self.flag(*flag);
                flag.presence == Presence::Fled || (flag.is_alive() && flag.is(StateTag::Routing))
            }
            When::Enters { army, at, radius } => self.distance(*army, *at).is_some_and(|metres| metres <= *radius),
            When::Losses { army, share } => self.losses(*army) >= *share,
            When::After { trigger, seconds } => {
                self.story.fired_at(*trigger).is_some_and(|tick| self.now >= tick + self.battle.ticks_in(*seconds))
            }
            When::All { of } => of.iter().all(|part| self.holds(part)),
            When::Any { of } => of.iter().any(|part| self.holds(part)),
            When::Not { of } => !of.iter().any(|part| self.holds(part)),
        }
    }

    /// By trigger: the tick on which it fired, or will if nothing changes but the time.
    pub(super) fn forecast(&self) -> Vec<Option<u64>> {
        let mut known = vec![Outlook::Unknown; self.battle.scenario().triggers.len()];
        self.story.fired.iter().for_each(|(id, tick)| known[id.index()] = Outlook::Known(Some(*tick)));
        (0..known.len() as u16).map(|index| self.firing_of(TriggerId(index), &mut known)).collect()
    }

    fn firing_of(&self, id: TriggerId, known: &mut [Outlook]) -> Option<u64> {
        if let Outlook::Known(tick) = known[id.index()] {
            return tick;
        }
        // One that waits for itself, by way of others, is not brought on by that.
        known[id.index()] = Outlook::Known(None);
        let beginning = self.beginning_of(&self.battle.scenario().triggers[id.index()].when, known);
        // If it held now, it would have fired.
        let tick = beginning.filter(|tick| *tick > self.now);
        known[id.index()] = Outlook::Known(tick);
        tick
    }

    fn beginning_of(&self, when: &When, known: &mut [Outlook]) -> Option<u64> {
        let tick = match when {
            When::Time { seconds } => self.battle.ticks_in(*seconds),
            When::After { trigger, seconds } => self.firing_of(*trigger, known)? + self.battle.ticks_in(*seconds),
            When::All { of } => {
                of.iter().try_fold(0, |latest, part| Some(self.beginning_of(part, known)?.max(latest)))?
            }
            When::Any { of } => of.iter().filter_map(|part| self.beginning_of(part, known)).min()?,
            // It holds only until then, which promises nothing.
            When::Not { of } if of.iter().any(|part| self.beginning_of(part, known).is_some()) => return None,
            _ => self.holds(when).then_some(self.now)?,
        };
        Some(tick.max(self.now))
    }

    /// A line for each part: how deep it lies, whether it holds, and how it stands.
    pub fn explain(&self, when: &When, depth: usize, lines: &mut Vec<(usize, bool, String)>) {
        let scenario = self.battle.scenario();
        let flag_name = |id: &FlagId| scenario.flags().nth(id.index()).map_or("", |(_, setup)| &setup.id);
        let army_name = |army: &ArmyRef| &scenario.armies[usize::from(army.0)].name;
        let seconds_now = self.battle.seconds_at(self.now);
        let words = match when {
            When::Time { seconds } => format!("the time is {seconds} s; it is {seconds_now:.0} s"),
            When::Destroyed { flag } => {
                format!("{} is destroyed; it has {} soldiers", flag_name(flag), self.flag(*flag).health.living())
            }
            When::Routs { flag } => format!("{} routs", flag_name(flag)),
            When::Enters { army, at, radius } => {
                let nearest = self.distance(*army, *at);
                let now = nearest.map_or("it has no Flag standing".into(), |metres| format!("it is {metres:.0} m off"));
                format!("{} comes within {radius} m of ({}, {}); {now}", army_name(army), at.x, at.y)
            }
            When::Losses { army, share } => {
                format!(
                    "{} loses {:.0}%; it has lost {:.0}%",
                    army_name(army),
                    share * 100.0,
                    self.losses(*army) * 100.0
                )
            }
            When::After { trigger, seconds } => {
                let since = |tick| format!("that fired {:.0} s ago", seconds_now - self.battle.seconds_at(tick));
                let now = self.story.fired_at(*trigger).map_or("that has not fired".into(), since);
                format!("{seconds} s pass after {}; {now}", scenario.triggers[trigger.index()].id)
            }
            When::All { .. } => "all of these".into(),
            When::Any { .. } => "any of these".into(),
            When::Not { .. } => "not this".into(),
        };
        lines.push((depth, self.holds(when), words));
        if let When::All { of } | When::Any { of } | When::Not { of } = when {
            of.iter().for_each(|part| self.explain(part, depth + 1, lines));
        }
    }
}

impl FlagSnapshot {
    /// It has lost its last soldier, though it may yet respawn.
    pub(crate) fn is_destroyed(&self) -> bool {
        self.health.living() == 0 && (self.presence == Presence::Present || self.is_coming())
    }
}
