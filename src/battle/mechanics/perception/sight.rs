//! Which sides can see each Flag. What one Flag sees, its whole side knows.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{
        ArmyId, Battle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Gates, Notice, Side, StepContext, flag::Sides,
        flag_index::FlagIndex,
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

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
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

/// Memory for the searches of one tick.
#[derive(Default)]
pub(in crate::battle) struct Watchers {
    /// The living Flags, sorted by side. It is empty until a search needs it.
    by_side: Vec<(ArmyId, FlagId, Vec2)>,
    /// Each one's distance squared, and who he is.
    nearest: Vec<(f32, FlagId)>,
}

pub(in crate::battle) fn update_sight(
    StepContext { battle, clock, flag_index, gates, mut flags, events, watchers, .. }: StepContext,
) {
    watchers.by_side.clear();
    watchers.by_side.reserve(flag_index.flags.len());
    watchers.nearest.reserve(2 * flag_index.flags.len());
    for own in flag_index.living() {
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
                let fresh = search.run(&mut sighting.watcher, watchers);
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
            events.write(if is_seen { &SEEN } else { &UNSEEN }.of(own.id));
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
    fn run(&self, last: &mut Option<FlagId>, watchers: &mut Watchers) -> Sides {
        let mut seen = Sides::default().with(self.own.side);
        if let Some(watcher) = last.map(|id| &self.flag_index[id]).filter(|watcher| self.is_seen_by(watcher)) {
            seen = seen.with(watcher.side);
        }
        if seen == self.battle.sides {
            return seen;
        }
        let Watchers { by_side, nearest } = watchers;
        if by_side.is_empty() {
            by_side.extend(self.flag_index.living().map(|flag| (flag.side.0, flag.id, flag.footprint.centre)));
            by_side.sort_unstable_by_key(|(side, id, _)| (side.index(), *id));
        }
        let centre = self.own.footprint.centre;
        let mut rest = &by_side[..];
        while let Some(&(first, ..)) = rest.first() {
            let of_side;
            (of_side, rest) = rest.split_at(rest.partition_point(|(side, ..)| *side == first));
            if seen.has(Side(first)) {
                continue;
            }
            let stride = of_side.len().div_ceil(CANDIDATES.1);
            let taking_turns = of_side.iter().skip(self.turn as usize % stride).step_by(stride);
            nearest.clear();
            nearest.extend(taking_turns.map(|(_, id, at)| (at.distance_squared(centre), *id)));
            if stride > 1 {
                let near = self.flag_index.near(self.own, CANDIDATES.0).filter(|other| other.side == Side(first));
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
        let banner = |flag: &FlagSnapshot| field.heights.lift(flag.footprint.centre) + Vec3::Y * rules.height;
        f64::from(watcher.gap_to(self.own)) <= range
            && !field.blocks(banner(watcher), banner(self.own), self.gates.shut)
    }
}
