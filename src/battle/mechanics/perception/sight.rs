//! Which sides can see each Flag. What one Flag sees, its whole side knows.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        BatchContext, Battle, FLYING_HEIGHT, FlagComponent, FlagId, FlagMut, FlagSnapshot, Gates, Notice, Side,
        StepContext, flag::Sides, flag_index::FlagIndex,
    },
    defs::{Stat, StateTag},
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// To bound the work, only this many of each side's nearest Flags look for an enemy.
const MOST_WATCHERS: usize = 24;
/// They are chosen from all within so many metres, and from so many others, who take turns.
const CANDIDATES: (f32, usize) = (50.0, 128);

const SEEN: Notice = Notice { name: "seen", words: None };
const UNSEEN: Notice = Notice { name: "unseen", words: None };

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub by: Sides,
    /// Where an enemy last saw it, or where it began.
    pub last_at: Vec2,
    /// Those who saw it at the last look. It stays in sight until a second look fails.
    fresh: Sides,
    /// Whoever saw it last is asked first.
    watcher: Option<FlagId>,
    /// It has just come, or come out of hiding, and cannot wait for its turn.
    is_due: bool,
}

impl FlagComponent for Sighting {}

impl Sighting {
    pub fn new(by: Sides, at: Vec2) -> Self {
        Self { by, last_at: at, fresh: by, watcher: None, is_due: true }
    }
}

/// The living Flags and where they are, by side.
#[derive(Default)]
pub(in crate::battle) struct Watchers(Vec<Vec<(FlagId, Vec2)>>);

pub(in crate::battle) fn list_watchers(StepContext { battle, flag_index, watchers, .. }: StepContext) {
    if battle.rules().sight.is_none() {
        return;
    }
    watchers.0.resize_with(battle.scenario().armies.len(), Vec::new);
    watchers.0.iter_mut().for_each(Vec::clear);
    flag_index.living().for_each(|flag| watchers.0[flag.side.0.index()].push((flag.id, flag.footprint.centre)));
}

pub(in crate::battle) fn update_sight(
    BatchContext { battle, clock, flag_index, gates, mut flags, events, watchers, notes, .. }: BatchContext,
) {
    for own in flags.living() {
        let FlagMut { tags, targets, sighting, .. } = flags.get(own.id);
        let friends = Sides::default().with(own.side);
        let was_seen = sighting.by != friends;
        if tags.is(StateTag::Hidden) {
            *sighting = Sighting::new(friends, sighting.last_at);
        } else if battle.rules().sight.is_none() {
            sighting.by = battle.sides;
        } else {
            if sighting.is_due || clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS) {
                let search = SightSearch {
                    battle,
                    flag_index,
                    gates,
                    own,
                    turn: clock.tick / battle.ticks_in(SECONDS_BETWEEN_LOOKS),
                };
                let fresh = search.run(&mut sighting.watcher, watchers, &mut notes.nearest);
                sighting.by = fresh.union(sighting.fresh);
                sighting.fresh = fresh;
                sighting.is_due = false;
            }
            // Whoever it strikes knows where it is.
            let struck = targets.aims.iter().filter_map(|aim| aim.as_ref()?.flag()).chain(targets.foe);
            sighting.by = struck.fold(sighting.by, |sides, id| sides.with(flag_index[id].side));
        }
        let is_seen = sighting.by != friends;
        if is_seen {
            sighting.last_at = own.footprint.centre;
        }
        if is_seen != was_seen && clock.tick > 0 {
            events.push(if is_seen { &SEEN } else { &UNSEEN }.of(own.id));
        }
    }
}

struct SightSearch<'a> {
    battle: &'a Battle,
    flag_index: &'a FlagIndex,
    gates: &'a Gates,
    own: &'a FlagSnapshot,
    turn: u64,
}

impl SightSearch<'_> {
    fn run(&self, last: &mut Option<FlagId>, watchers: &Watchers, nearest: &mut Vec<(f32, FlagId)>) -> Sides {
        let mut seen = Sides::default().with(self.own.side);
        if let Some(watcher) = last.map(|id| &self.flag_index[id]).filter(|watcher| self.is_seen_by(watcher)) {
            seen = seen.with(watcher.side);
        }
        if seen == self.battle.sides {
            return seen;
        }
        let centre = self.own.footprint.centre;
        for (of_side, first) in watchers.0.iter().zip(self.battle.armies()) {
            if of_side.is_empty() || seen.has(Side(first)) {
                continue;
            }
            let stride = of_side.len().div_ceil(CANDIDATES.1);
            let taking_turns = of_side.iter().skip(self.turn as usize % stride).step_by(stride);
            nearest.clear();
            nearest.extend(taking_turns.map(|(id, at)| (at.distance_squared(centre), *id)));
            if stride > 1 {
                let near =
                    self.flag_index.enemies_near(self.own, CANDIDATES.0).filter(|other| other.side == Side(first));
                nearest.extend(near.map(|other| (other.footprint.centre.distance_squared(centre), other.id)));
            }
            let by_distance = |a: &(f32, FlagId), b: &(f32, FlagId)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
            if nearest.len() > MOST_WATCHERS {
                nearest.select_nth_unstable_by(MOST_WATCHERS, by_distance);
                nearest.truncate(MOST_WATCHERS);
            }
            nearest.sort_unstable_by(by_distance);
            if let Some((_, watcher)) = nearest.iter().find(|(_, id)| self.is_seen_by(&self.flag_index[*id])) {
                seen = seen.with(Side(first));
                *last = Some(*watcher);
            }
        }
        seen
    }

    fn is_seen_by(&self, watcher: &FlagSnapshot) -> bool {
        let Some(rules) = &self.battle.rules().sight else { return false };
        if !watcher.is_alive() {
            return false;
        }
        let range = watcher.stats(self.battle).stat_against(Stat::Sight, &self.own.stats(self.battle));
        let field = &self.battle.field;
        let height =
            |flag: &FlagSnapshot| rules.height + flag.rise + FLYING_HEIGHT * flag.tags.strength(StateTag::Airborne);
        let banner = |flag: &FlagSnapshot| field.heights.lift(flag.footprint.centre) + Vec3::Y * height(flag);
        f64::from(watcher.gap_to(self.own)) <= range
            && !field.blocks(banner(watcher), banner(self.own), self.gates.shut)
    }
}
