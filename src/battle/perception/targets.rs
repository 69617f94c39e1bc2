//! Who is engaged, and what each attack would strike.

use bevy::prelude::*;
use serde::Serialize;

use super::{LineOfFire, posts::Post};
use crate::{
    battle::{
        AttackId, Battle, Cooldowns, FlagId, GateId, Gates, Order, Orders, Situation, Standing, Strike, flag::Flags,
        lineup::Lineup, movement::Intent, tick::Clock,
    },
    data::{Attack, Cue, Stat},
};

/// Enemies whose footprints are this near are engaged.
pub(in crate::battle) const MELEE_REACH: f32 = 1.0;
/// A foe who is no farther than this is followed up.
const FOLLOW_UP: f32 = 4.0;
/// Absorbs the rounding of positions, so that a gap of exactly the range is in range.
const SLACK: f32 = 1e-4;
/// Rays are dear, so a line of fire is trusted for this long.
const SECONDS_BETWEEN_AIMS: f64 = 0.5;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Target {
    Flag(FlagId),
    Gate(GateId),
}

impl Target {
    pub fn flag(self) -> Option<FlagId> {
        match self {
            Self::Flag(flag) => Some(flag),
            Self::Gate(_) => None,
        }
    }
}

#[derive(Component, Reflect, Clone, Debug, Default, Serialize)]
pub(crate) struct Targets {
    /// An enemy is within melee reach.
    pub engaged: bool,
    /// The enemy it fights hand to hand. It is remembered across a small gap, so as to close it.
    pub foe: Option<FlagId>,
    /// The tick on which this melee began, and the one before which it cannot strike in it.
    pub met: Option<u64>,
    pub first_blow: u64,
    /// The enemy that it goes for with no orders, and the place that it left to do so.
    pub quarry: Option<FlagId>,
    pub post: Option<Post>,
    /// What each attack would strike now.
    pub aims: Vec<Option<Target>>,
}

/// Whether two Flags are near enough to fight hand to hand, with no wall between them.
pub(in crate::battle) fn touches(battle: &Battle, gates: &Gates, own: &Standing, other: &Standing) -> bool {
    other.is_alive() && own.gap_to(other) <= MELEE_REACH + SLACK && !gates.part(battle, own, other)
}

pub(in crate::battle) fn choose_targets(
    battle: Res<Battle>,
    clock: Res<Clock>,
    lineup: Res<Lineup>,
    gates: Res<Gates>,
    mut flags: Flags<(&Cooldowns, &mut Orders, &mut Targets, &mut Situation)>,
) {
    for own in lineup.living() {
        let (cooldowns, mut orders, mut targets, mut situation) = flags.get(own.id);
        let (ordered, marching) = (orders.target(), orders.is_marching());
        let is_newly_ordered = orders.elapsed == 0 && !orders.queue.is_empty();
        let looks = is_newly_ordered || clock.is_turn_of(own, &battle, SECONDS_BETWEEN_AIMS);
        let scout = Scout { battle: &battle, lineup: &lineup, gates: &gates, own, looks };

        let foe = scout.foe(ordered, targets.foe);
        let is_followed = |foe: &FlagId| {
            let foe = &lineup[*foe];
            let is_near = foe.is_alive() && own.gap_to(foe) <= FOLLOW_UP + SLACK;
            is_near && !marching && !foe.is(Cue::Withdrawing) && !gates.part(&battle, own, foe)
        };
        targets.engaged = foe.is_some();
        targets.foe = foe.or(targets.foe.filter(is_followed));
        situation.set(Cue::Engaged, targets.engaged);
        if foe.is_none() || foe == ordered {
            orders.breaking_off = false;
        }

        let is_armed = cooldowns.armed(&battle).any(|(id, attack)| attack.is_melee() && id != AttackId::UNARMED);
        let is_on_its_way = marching || matches!(own.intent, Intent::Approach(_));
        for (timer, aim) in cooldowns.0.iter().zip(&mut targets.aims) {
            let attack = battle.attack(timer.attack);
            *aim = match orders.current() {
                _ if timer.ammo == Some(0) || !own.situation.can_strike() => None,
                _ if timer.attack == AttackId::UNARMED && is_armed => None,
                _ if foe.is_some() => foe.filter(|_| attack.is_melee()).map(Target::Flag),
                Some(Order::Breach { gate }) => scout.can_batter(gate, attack, *aim).then_some(Target::Gate(gate)),
                _ if attack.is_melee() || (is_on_its_way && !attack.on_the_move) => None,
                Some(Order::Attack { target }) => {
                    scout.can_shoot(&lineup[target], attack, *aim).then_some(Target::Flag(target))
                }
                // A shot would give it away.
                _ if own.is(Cue::Hidden) => None,
                Some(Order::Hide { .. })
                    if battle.rules().hiding.is_some() && battle.catalog.terrain[own.ground].conceals =>
                {
                    None
                }
                _ => scout.mark(attack, *aim).map(Target::Flag),
            };
        }
    }
}

struct Scout<'a> {
    battle: &'a Battle,
    lineup: &'a Lineup,
    gates: &'a Gates,
    own: &'a Standing,
    /// It checks its lines of fire on this tick.
    looks: bool,
}

impl Scout<'_> {
    fn foe(&self, ordered: Option<FlagId>, last: Option<FlagId>) -> Option<FlagId> {
        let will_do = |other: &Standing| touches(self.battle, self.gates, self.own, other);
        let ordered = ordered.filter(|id| will_do(&self.lineup[*id]));
        ordered.or_else(|| self.pick(last, MELEE_REACH, will_do, |other| other.is(Cue::Routing)))
    }

    /// What it shoots at with no orders.
    fn mark(&self, attack: &Attack, last: Option<Target>) -> Option<FlagId> {
        let will_do = |other: &Standing| self.can_shoot(other, attack, last);
        let kept = last.and_then(Target::flag);
        if self.battle.rules().cover.is_some() && !self.looks {
            return kept.filter(|id| will_do(&self.lineup[*id]));
        }
        let risks_friends = self.battle.rules().friendly_fire.is_some() || attack.area.is_some();
        let is_poor = |other: &Standing| other.is(Cue::Routing) || (risks_friends && other.is(Cue::Engaged));
        let reach = self.own.fighter(self.battle).making(attack).longest_range();
        self.pick(kept, reach as f32, will_do, is_poor)
    }

    /// The last one if it will still do, or else the nearest that will. A poor one is a last resort.
    fn pick(
        &self,
        last: Option<FlagId>,
        reach: f32,
        will_do: impl Fn(&Standing) -> bool,
        is_poor: impl Fn(&Standing) -> bool,
    ) -> Option<FlagId> {
        let kept = last.map(|id| &self.lineup[id]).filter(|last| will_do(last));
        if kept.is_some_and(|kept| !is_poor(kept)) {
            return last;
        }
        let mut best: Option<(bool, f32, FlagId)> = kept.map(|kept| (true, f32::MIN, kept.id));
        for other in self.lineup.enemies_near(self.own, reach + SLACK) {
            let rank = (is_poor(other), self.own.gap_to(other), other.id);
            if best.is_none_or(|best| rank < best) && will_do(other) {
                best = Some(rank);
            }
        }
        best.map(|(.., id)| id)
    }

    fn can_shoot(&self, other: &Standing, attack: &Attack, last: Option<Target>) -> bool {
        let in_range = || {
            let shooter = self.own.attacking(self.battle, attack, other);
            let range = shooter.stat_against(Stat::Range, &other.fighter(self.battle)) as f32;
            let gap = self.own.gap_to(other);
            gap <= range + SLACK && gap.max(0.0) >= attack.min_range
        };
        let has_line = || match LineOfFire::new(self.battle, self.gates.shut, self.own, attack, &other.footprint) {
            Some(line) if self.looks => line.is_open(),
            Some(_) => last == Some(Target::Flag(other.id)),
            None => true,
        };
        other.is_alive() && other.is_seen_by(self.own.side) && in_range() && has_line()
    }

    fn can_batter(&self, gate: GateId, attack: &Attack, last: Option<Target>) -> bool {
        let footprint = &self.gates.all[gate.index()].footprint;
        let gap = self.own.footprint.gap(footprint).metres;
        if attack.is_melee() {
            return gap <= MELEE_REACH;
        }
        let range = self.own.fighter(self.battle).making(attack).stat(Stat::Range) as f32;
        let has_line =
            || match LineOfFire::new(self.battle, self.gates.shut.without(gate.index()), self.own, attack, footprint) {
                Some(line) if self.looks => line.is_open(),
                Some(_) => last.is_some(),
                None => true,
            };
        (attack.min_range..=range).contains(&gap)
            && Strike::on_gate(self.battle, self.own, attack, gate).expected() > 0.0
            && has_line()
    }
}
