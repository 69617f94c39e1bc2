//! Where rams, giants, catapults and siege towers go to work.

use bevy::prelude::*;

use super::{SiegeAi, tasks::SiegeTask, wards::Entrance};
use crate::{
    ai::army::AiFlag,
    battle::{FlagId, FlagView, Scaling, ScalingStage, Strike},
    defs::Role,
};

/// A Flag is an engine if it can break something alone within so many seconds.
const SLOWEST: f32 = 240.0;
/// Two ways in are at least this many metres apart, so that the defenders must divide.
pub(super) const APART: f32 = 28.0;
/// So many catapults share one stretch.
const IN_A_BATTERY: usize = 2;
/// A Flag tries only so many of the best places.
const MOST_TRIES: usize = 12;

/// An entrance that an engine has taken.
pub(super) struct Work {
    pub by: FlagId,
    pub entrance: Entrance,
    pub shoots: bool,
}

impl<'a> SiegeAi<'a, '_> {
    /// The health that it would take from this in a second.
    pub(super) fn rate_against(&self, flag: &FlagView, entrance: &Entrance) -> f64 {
        let rate = |(_, attack)| {
            Strike::on_structure(self.battle, flag, attack, entrance.structure).expected().max(0.0)
                * f64::from(flag.strikers(attack))
                / attack.cooldown
        };
        flag.cooldowns.armed(self.battle).map(rate).fold(0.0, f64::max)
    }

    /// At this rate. It is infinite for what cannot be broken.
    pub(super) fn seconds_to_break(&self, entrance: &Entrance, rate: f64) -> f32 {
        let health = entrance.structure.body(self.battle).health;
        if health > 0.0 && rate > 0.0 {
            (health * entrance.strength(self.battle, self.view) / rate) as f32
        } else {
            f32::INFINITY
        }
    }

    /// Until it is near enough to strike.
    pub(super) fn seconds_to_reach(&self, flag: &FlagView, entrance: &Entrance) -> f32 {
        (flag.footprint.distance_to(entrance.at) - flag.cooldowns.longest_range(self.battle, flag)).max(0.0)
            / self.pace_of(flag)
    }

    pub(super) fn can_climb_at(&self, flag: &FlagView, entrance: &Entrance) -> bool {
        let own = (flag.id, &self.battle.catalog.units[flag.unit], &flag.footprint);
        let plan = || Scaling::plan(self.battle, self.view.gates().nav_grid_of(flag), own, entrance.at);
        entrance.can_be_manned && plan().is_ok_and(|scaling| scaling.outward.dot(entrance.inward) < 0.0)
    }

    /// A fixed number of metres for each entrance, so that no two sieges go in at the same places.
    pub(super) fn whim(&self, entrance: &Entrance) -> f32 {
        f32::from(xxhash_rust::xxh3::xxh3_64_with_seed(&(entrance.index as u64).to_le_bytes(), self.battle.seed) as u8)
            / 12.0
    }

    /// Returns `None` if it is no engine, or has no more work as one. Its choice is noted in `worked`.
    pub(super) fn engine_task(&self, squad: &AiFlag, last: SiegeTask, worked: &mut Vec<Work>) -> Option<SiegeTask> {
        let is_tower = self.is_siege_tower(squad);
        if squad.climb.is(ScalingStage::Docked) {
            return Some(SiegeTask::Stand);
        }
        if !is_tower
            && (squad.mobility.climbs() && !self.battle.field.walkways.is_empty()
                || matches!(squad.role, Role::Horse | Role::Raider | Role::Leader))
        {
            return None;
        }
        let is_shut = |entrance: &Entrance| !entrance.is_open_to(self.battle, self.view, self.army.army);
        let shoots = !is_tower && squad.role.shoots();
        let kept = match last {
            SiegeTask::Batter(entrance) if self.rate_against(squad, &entrance) > 0.0 => Some(entrance),
            SiegeTask::Climb(entrance) => Some(entrance),
            _ => None,
        };
        let chosen = kept.filter(is_shut).or_else(|| {
            let walls_left = self.depth_of(squad);
            let is_breached = |depth: u32| {
                let mut open =
                    self.depths.entrances.iter().filter(|entrance| entrance.depth == depth && !is_shut(entrance));
                open.any(|entrance| !shoots || !entrance.is_gate())
            };
            // A catapult can shoot over a wall that is breached already. The others go on only once they are through it.
            let depth = if shoots {
                (1..=walls_left.min(16)).rev().find(|depth| !is_breached(*depth))?
            } else {
                Some(walls_left).filter(|depth| is_tower || !is_breached(*depth))?
            };
            let seconds = |entrance: &Entrance| {
                let others =
                    worked.iter().filter(|work| work.by != squad.id && work.entrance.at.distance(entrance.at) < APART);
                let battery =
                    others.clone().filter(|work| shoots && work.shoots && work.entrance.index == entrance.index);
                let crowding = match (others.count(), battery.count()) {
                    (0, _) => 0.0,
                    (all, mates) if all == mates && mates < IN_A_BATTERY => -30.0,
                    _ => 120.0,
                };
                let work =
                    if is_tower { 0.0 } else { self.seconds_to_break(entrance, self.rate_against(squad, entrance)) };
                // Others can deal with a gate, and none but these with a wall.
                let gate = if entrance.is_gate() && (shoots || is_tower) { 150.0 } else { 0.0 };
                let walk = (squad.at().distance(entrance.at) + self.whim(entrance)) / self.pace_of(squad);
                (work < SLOWEST).then_some(walk + work + crowding + gate)
            };
            let candidates =
                self.depths.entrances.iter().filter(|entrance| entrance.depth == depth && is_shut(entrance));
            let mut timed: Vec<_> = candidates.filter_map(|entrance| Some((seconds(entrance)?, *entrance))).collect();
            timed.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut best = timed.into_iter().map(|(_, entrance)| entrance).take(MOST_TRIES);
            best.find(|entrance| !is_tower || self.can_climb_at(squad, entrance))
        })?;
        worked.retain(|work| work.by != squad.id);
        worked.push(Work { by: squad.id, entrance: chosen, shoots });
        Some(if is_tower { SiegeTask::Climb(chosen) } else { SiegeTask::Batter(chosen) })
    }
}
