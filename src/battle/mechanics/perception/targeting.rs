//! Which enemies a Flag can strike, and which of them it had best.

use super::{
    LineOfFire, MELEE_REACH, Target,
    targets::{SLACK, touches},
};
use crate::{
    battle::{
        Battle, ExpectedDamage, FlagId, FlagSnapshot, Footprint, Gates, Orders, Strike, Structure, can_hurt,
        flag_index::FlagIndex, mechanics::barriers::lie_between,
    },
    defs::{Attack, Stat, StateTag},
};

/// A target this much farther off is worth half as much as one at hand.
const NEARNESS: f32 = 30.0;
/// It leaves a target only for one that is worth this many times as much.
pub(in crate::battle) const LOYALTY: f64 = 3.0;

pub(in crate::battle) struct TargetPicker<'a> {
    pub battle: &'a Battle,
    pub flag_index: &'a FlagIndex,
    pub gates: &'a Gates,
    pub own: &'a FlagSnapshot,
    /// On this tick it checks its lines of fire, and looks for a better target than it has.
    pub looks: bool,
}

impl TargetPicker<'_> {
    pub(super) fn foe(&self, weapon: Option<&Attack>, ordered: Option<FlagId>, last: Option<FlagId>) -> Option<FlagId> {
        let will_do = |other: &FlagSnapshot| touches(self.battle, self.gates, self.own, other);
        let ordered = ordered.filter(|id| will_do(&self.flag_index[*id]));
        ordered.or_else(|| self.pick(weapon, last, || MELEE_REACH, will_do, |other| other.is(StateTag::Routing)))
    }

    /// What it shoots at with no orders, of those that are `wanted`.
    pub fn mark(
        &self,
        attack: &Attack,
        last: Option<Target>,
        wanted: impl Fn(&FlagSnapshot) -> bool,
    ) -> Option<FlagId> {
        let is_sensible = |other: &FlagSnapshot| {
            self.is_trusted(other, last)
                || (can_hurt(self.battle, self.own, attack, other) && !self.backfires(attack, other))
        };
        let will_do = |other: &FlagSnapshot| self.can_shoot(other, attack, last) && wanted(other) && is_sensible(other);
        let kept = last.and_then(Target::flag);
        if self.battle.rules().cover.is_some() && !self.looks {
            return kept.filter(|id| will_do(&self.flag_index[*id]));
        }
        let reach = || self.own.stats(self.battle).making(attack).longest_range() as f32;
        self.pick(Some(attack), kept, reach, will_do, |other| self.is_poor_mark(attack, other))
    }

    /// It took aim at this one before, and this is no tick on which it thinks again.
    pub(super) fn is_trusted(&self, other: &FlagSnapshot, last: Option<Target>) -> bool {
        !self.looks && last == Some(Target::Flag(other.id))
    }

    /// Its area would cost friends more than foes.
    pub fn backfires(&self, attack: &Attack, target: &FlagSnapshot) -> bool {
        attack.area.is_some_and(|radius| {
            ExpectedDamage::of_attack(
                (self.battle, self.gates),
                self.own,
                attack,
                target,
                self.flag_index.near(target, radius),
            )
            .backfires()
        })
    }

    /// A player's or a script's order is obeyed, whatever it costs.
    pub fn holds_back(&self, attack: &Attack, target: &FlagSnapshot, orders: &Orders) -> bool {
        let is_obliged = orders.target() == Some(target.id) && !self.battle.is_led_by_the_ai(self.own.army);
        !is_obliged && self.backfires(attack, target)
    }

    pub fn is_poor_mark(&self, attack: &Attack, other: &FlagSnapshot) -> bool {
        let risks_friends = self.battle.rules().friendly_fire.is_some() || attack.area.is_some();
        other.is(StateTag::Routing) || (risks_friends && other.is(StateTag::Engaged))
    }

    /// What a strike would do to it, and what its distance leaves of that.
    pub fn weigh(&self, attack: Option<&Attack>, other: &FlagSnapshot) -> (f64, f64) {
        let harm = attack.map_or(1.0, |attack| Strike::between(self.battle, self.own, attack, other).expected());
        (harm, f64::from(NEARNESS / (NEARNESS + self.own.gap_to(other).max(0.0))))
    }

    /// Of those that will do, the one that is nearest and that it hurts most. A poor one is a last resort.
    pub(super) fn pick(
        &self,
        attack: Option<&Attack>,
        last: Option<FlagId>,
        reach: impl Fn() -> f32,
        will_do: impl Fn(&FlagSnapshot) -> bool,
        is_poor: impl Fn(&FlagSnapshot) -> bool,
    ) -> Option<FlagId> {
        let kept = last.map(|id| &self.flag_index[id]).filter(|last| will_do(last));
        if !self.looks && kept.is_some_and(|kept| !is_poor(kept)) {
            return last;
        }
        let rank = |other: &FlagSnapshot, loyalty: f64| {
            let (harm, nearness) = self.weigh(attack, other);
            // Among those that it cannot hurt at all, it still takes the nearest.
            (!is_poor(other), harm.max(1e-9) * nearness * loyalty, std::cmp::Reverse(other.id))
        };
        let reach = reach() + SLACK;
        let is_rival = |other: &&FlagSnapshot| Some(other.id) != last && self.own.gap_to(other) <= reach;
        let mut rivals = self.flag_index.enemies_near(self.own, reach).filter(is_rival).peekable();
        if rivals.peek().is_none() {
            return kept.map(|kept| kept.id);
        }
        let mut best = kept.map(|kept| rank(kept, LOYALTY));
        for other in rivals {
            let rank = rank(other, 1.0);
            if best.is_none_or(|best| rank > best) && will_do(other) {
                best = Some(rank);
            }
        }
        best.map(|(.., id)| id.0)
    }

    pub fn can_shoot(&self, other: &FlagSnapshot, attack: &Attack, last: Option<Target>) -> bool {
        let in_range = || {
            let range = self.own.range_against(self.battle, attack, other);
            let gap = self.own.gap_to(other);
            gap <= range + SLACK && gap.max(0.0) >= attack.min_range
        };
        let has_line = || match LineOfFire::new(self.battle, self.gates.shut, self.own, attack, &other.footprint) {
            _ if other.is(StateTag::Airborne) => true,
            Some(line) if self.looks => line.is_open(),
            Some(_) => last == Some(Target::Flag(other.id)),
            None => true,
        };
        other.is_alive() && other.is_seen_by(self.own.side) && in_range() && has_line()
    }

    pub fn can_batter(&self, structure: Structure, attack: &Attack, last: Option<Target>) -> bool {
        let Self { battle, gates, own, .. } = *self;
        let footprint = structure.footprint(battle, gates);
        let gap = own.footprint.gap(&footprint).metres;
        let can_hurt = || Strike::on_structure(battle, own, attack, structure).best() > 0.0;
        let (face, shut) = match structure {
            Structure::Gate(gate) => (footprint, gates.shut.without(gate.index())),
            Structure::Wall(_) => (Footprint::point(structure.foot(battle, own.footprint.centre)), gates.shut),
        };
        if attack.is_melee() {
            return gap <= MELEE_REACH && can_hurt() && !lie_between(battle, shut, &own.footprint, &face);
        }
        let range = own.stats(battle).making(attack).stat(Stat::Range) as f32;
        let has_line = || match LineOfFire::new(battle, shut, own, attack, &face) {
            Some(line) if self.looks => line.is_open(),
            Some(_) => last.is_some(),
            None => true,
        };
        (attack.min_range..=range).contains(&gap) && can_hurt() && has_line()
    }
}
