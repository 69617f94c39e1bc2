//! Which sides can see each Flag. What one Flag sees, its whole side knows.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{
        Battle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Gates, Notice, StepContext, flag::Sides,
        flag_index::FlagIndex,
    },
    defs::{Stat, StateTag},
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// To bound the work, only this many of the nearest enemies look for a Flag.
const MOST_WATCHERS: usize = 24;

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

/// Memory for a search: each one's distance, and who he is.
pub(in crate::battle) type Watchers = Vec<(f32, FlagId)>;

pub(in crate::battle) fn update_sight(
    StepContext { battle, clock, flag_index, gates, mut flags, events, watchers, .. }: StepContext,
) {
    watchers.clear();
    watchers.reserve(flag_index.flags.len());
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
                let search = SightSearch { battle, flag_index, gates, own };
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
        let mut reach = 50.0;
        loop {
            let others = self.flag_index.near(self.own, reach).filter(|other| !seen.has(other.side));
            watchers.clear();
            watchers.extend(others.map(|other| (other.footprint.centre.distance(self.own.footprint.centre), other.id)));
            if watchers.len() >= MOST_WATCHERS || reach > self.battle.battlefield().size.length() {
                break;
            }
            reach *= 3.0;
        }
        watchers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for watcher in watchers.iter().take(MOST_WATCHERS).map(|(_, id)| &self.flag_index[*id]) {
            if !seen.has(watcher.side) && self.is_seen_by(watcher) {
                seen = seen.with(watcher.side);
                *last = Some(watcher.id);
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
