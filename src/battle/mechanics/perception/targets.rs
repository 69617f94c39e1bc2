//! Who is engaged, and what each attack would strike.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{TargetPicker, guard::GuardPost};
use crate::{
    battle::{
        AttackId, BatchContext, Battle, Cooldowns, FlagBundle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Gates,
        Order, Orders, Structure, can_hurt,
        mechanics::{combat::Manning, movement::Intent},
    },
    defs::{Habit, StateTag},
};

/// Enemies whose footprints are this near are engaged.
pub(in crate::battle) const MELEE_REACH: f32 = 1.0;
/// A foe who is no farther than this is followed up.
const FOLLOW_UP: f32 = 4.0;
/// Absorbs the rounding of positions, so that a gap of exactly the range is in range.
pub(super) const SLACK: f32 = 1e-4;
/// Rays are dear, so a line of fire is trusted for this long.
const SECONDS_BETWEEN_AIMS: f64 = 0.5;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    Flag(FlagId),
    Structure(Structure),
}

impl Target {
    pub fn flag(self) -> Option<FlagId> {
        match self {
            Self::Flag(flag) => Some(flag),
            Self::Structure(_) => None,
        }
    }
}

#[derive(Component, Reflect, Clone, Debug, Default, Serialize, Deserialize)]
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
    pub post: Option<GuardPost>,
    /// Where it is running to, as it skirmishes.
    pub refuge: Option<Vec2>,
    /// Its target is inside its least range, and this is where it backs off to, if it can.
    pub is_too_near: bool,
    pub backing_to: Option<Vec2>,
    /// The route that its attack-move set out on.
    pub way: Vec<Vec2>,
    /// It has been ordered to attack one whom none of its weapons can hurt.
    pub is_futile: bool,
    /// What each attack would strike now.
    pub aims: Vec<Option<Target>>,
}

impl Targets {
    /// The enemy that it fights hand to hand, while he is in reach.
    pub fn engaged_foe(&self) -> Option<FlagId> {
        if self.engaged { self.foe } else { None }
    }
}

impl Targets {
    /// What each attack that the Flag fights by would strike.
    pub(in crate::battle) fn main_aims(&self, cooldowns: &Cooldowns) -> impl Iterator<Item = (AttackId, Target)> {
        let main = cooldowns.0.iter().zip(&self.aims).filter(|(timer, _)| timer.manning == Manning::Main);
        main.filter_map(|(timer, aim)| Some((timer.attack, (*aim)?)))
    }
}

impl FlagComponent for Targets {
    fn fits(FlagBundle { targets, .. }: &FlagBundle, _: &Battle, tick: u64) -> bool {
        targets.met.is_none_or(|met| met <= tick)
    }
}

/// Whether two Flags are near enough to fight hand to hand, with no wall between them.
pub(in crate::battle) fn touches(battle: &Battle, gates: &Gates, own: &FlagSnapshot, other: &FlagSnapshot) -> bool {
    other.is_alive() && own.gap_to(other) <= MELEE_REACH + SLACK && !gates.part(battle, own, other)
}

impl Orders {
    pub(in crate::battle) fn is_on_its_way(&self, intent: Intent) -> bool {
        self.is_marching() || self.is_climbing() || matches!(intent, Intent::Approach(_) | Intent::Evade { .. })
    }

    pub(in crate::battle) fn holds_fire(&self) -> bool {
        !self.habits.has(Habit::FireAtWill) && !self.is_attack_moving()
    }
}

pub(in crate::battle) fn choose_targets(
    BatchContext { battle, clock, flag_index, gates, mut flags, .. }: BatchContext,
) {
    for own in flags.living() {
        let FlagMut { cooldowns, orders, targets, tags, .. } = flags.get(own.id);
        let ordered = orders.target();
        let marching = orders.is_marching();
        let is_newly_ordered = orders.elapsed == 0 && !orders.queue.is_empty();
        let looks = is_newly_ordered || clock.is_turn_of(own, battle, SECONDS_BETWEEN_AIMS);
        let picker = TargetPicker { battle, flag_index, gates, own, looks };

        let weapon = cooldowns.weapon(battle).map(|(_, attack)| attack);
        let foe = picker.foe(weapon, ordered, targets.foe);
        let is_followed = |foe: &FlagId| {
            let foe = &flag_index[*foe];
            let is_near = foe.is_alive() && own.gap_to(foe) <= FOLLOW_UP + SLACK;
            is_near && !marching && !foe.is(StateTag::Withdrawing) && !gates.part(battle, own, foe)
        };
        targets.engaged = foe.is_some();
        targets.foe = foe.or(targets.foe.filter(is_followed));
        tags.set(StateTag::Engaged, targets.engaged);
        if foe.is_none() || foe == ordered {
            orders.breaking_off = false;
        }

        if looks || ordered.is_none() {
            targets.is_futile = ordered.is_some_and(|target| !cooldowns.can_hurt(battle, own, &flag_index[target]));
        }
        // Under orders, and with nothing better, it tries what it has until the order fails.
        let tried = if targets.is_futile && !battle.is_led_by_the_ai(own.army) { ordered } else { None };
        let mut is_armed = false;
        let is_on_its_way = orders.is_on_its_way(own.intent) || own.climb.scaling().is_some();
        let holds_fire = orders.holds_fire();
        for (timer, aim) in cooldowns.0.iter().zip(&mut targets.aims) {
            let attack = battle.attack(timer.attack);
            let last = *aim;
            let is_of_use = |other: &FlagId| {
                picker.is_trusted(&flag_index[*other], last)
                    || tried == Some(*other)
                    || can_hurt(battle, own, attack, &flag_index[*other])
            };
            *aim = match orders.current() {
                _ if timer.ammo == Some(0) || timer.manning == Manning::Nobody || !own.tags.can_strike() => None,
                _ if timer.attack == AttackId::UNARMED && is_armed => None,
                _ if foe.is_some() => foe.filter(|foe| attack.is_melee() && is_of_use(foe)).map(Target::Flag),
                Some(order) if order.batters() => order
                    .structure(battle)
                    .filter(|structure| picker.can_batter(*structure, attack, *aim))
                    .map(Target::Structure),
                _ if attack.is_melee() || (is_on_its_way && !attack.on_the_move) => None,
                Some(Order::Attack { target }) => (picker.can_shoot(&flag_index[target], attack, *aim)
                    && is_of_use(&target))
                .then_some(Target::Flag(target)),
                // A shot would give it away.
                _ if own.is(StateTag::Hidden) => None,
                _ if holds_fire => None,
                Some(Order::Hide { .. }) if battle.rules().hiding.is_some() && own.ground.conceals(&battle.catalog) => {
                    None
                }
                _ => picker.mark(attack, *aim, |_| true).map(Target::Flag),
            };
            is_armed |= timer.manning == Manning::Main && attack.is_melee() && aim.is_some();
        }
    }
}
