//! Which enemy each Flag should go for.

use std::collections::BTreeMap;

use super::{
    ArmyAi, Plan, Role,
    army::{AiFlag, is_within},
    plan::Posture,
};
use crate::{
    battle::{Activity, ExpectedDamage, FlagId, Order},
    defs::{Goal, StateTag},
};

/// A Flag weighs only this many of the nearest enemies.
const CANDIDATES: usize = 12;
/// A new target must be this much better than the old one, or the Flag would dither.
const LOYALTY: f64 = 1.3;
/// An army that has a goal leaves alone those who are farther from it, or from its Flags, than this.
const GUARD: f32 = 20.0;
/// Before the army goes in, a Flag meets an enemy this near, and goes this far to help a friend.
const SALLY: (f32, f32) = (18.0, 45.0);
/// What a router is worth beside one who stands.
const ROUTER: f64 = 0.05;
/// What an enemy is worth to a shooter that would have to back off from him, or close with him.
const AWKWARD: f64 = 0.1;
/// An enemy who is held by a friend is as good as this many times weaker.
const HELD: f64 = 2.5;
/// At worse odds than these, horse leave an enemy to the line.
const PRUDENCE: f64 = 0.9;
/// Mounted shooters ride out this far beyond their range.
const RAID: f32 = 45.0;
/// A target is worth half as much at this many metres' walk for a shooter, and this many seconds' for others.
const NEARNESS: (f64, f64) = (10.0, 7.0);
/// What a shot into a melee is worth, where it may hit friends.
const CAUTION: f64 = 0.4;
/// Metres that it reckons on going round a screen.
const DETOUR: f64 = 50.0;
/// What an enemy who cannot wait is worth.
const PRESSING: f64 = 1.5;
/// What an enemy is worth who can be reached neither past a friend nor round him.
const BARRED: f64 = 0.3;
/// Better odds are no more tempting.
const BEST_ODDS: f64 = 3.0;

impl<'a> ArmyAi<'a> {
    /// Adds an order for each Flag that has someone to fight, and returns the others.
    pub(super) fn match_up(
        &self,
        squads: &[AiFlag<'a>],
        plan: &mut Plan,
        orders: &mut Vec<(AiFlag<'a>, Order)>,
    ) -> Vec<AiFlag<'a>> {
        let mut attackers: BTreeMap<FlagId, u32> = BTreeMap::new();
        let mut free = Vec::new();
        for &squad in squads {
            match squad.activity {
                Activity::Fighting { foe }
                    if self.view.flag(foe).is_some_and(|foe| {
                        foe.stands() && squad.cooldowns.weapon_against(self.battle, &squad, foe).is_some()
                    }) =>
                {
                    *attackers.entry(foe).or_default() += 1;
                    orders.push((squad, Order::Attack { target: foe }));
                }
                _ => free.push((squad, self.choices(squad, plan))),
            }
        }
        // Those with the best use choose first.
        let best = |choices: &[(f64, AiFlag)]| choices.iter().map(|(worth, _)| *worth).fold(0.0, f64::max);
        free.sort_by(|a, b| best(&b.1).total_cmp(&best(&a.1)));
        let mut idle = Vec::new();
        for (squad, choices) in free {
            let shares = self.skill.knows_tactics && !squad.role.shoots();
            let shared = |(worth, enemy): (f64, AiFlag<'a>)| {
                let others = if shares { attackers.get(&enemy.id).map_or(0.0, |count| f64::from(*count)) } else { 0.0 };
                (worth / (1.0 + others * (0.5 + 0.5 * others)), enemy)
            };
            match choices.into_iter().map(shared).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.id.cmp(&a.1.id))) {
                Some((_, enemy)) => {
                    *attackers.entry(enemy.id).or_default() += u32::from(shares);
                    plan.last_targets.insert(squad.id, enemy.id);
                    orders.push((squad, self.go_for(squad, enemy)));
                }
                None => idle.push(squad),
            }
        }
        idle
    }

    fn choices(&self, squad: AiFlag<'a>, plan: &Plan) -> Vec<(f64, AiFlag<'a>)> {
        let nearest = |mut enemies: Vec<AiFlag<'a>>| {
            if enemies.len() > CANDIDATES {
                let distance = |enemy: &AiFlag| enemy.at().distance_squared(squad.at());
                enemies.select_nth_unstable_by(CANDIDATES, |a, b| {
                    distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id))
                });
                enemies.truncate(CANDIDATES);
            }
            enemies
        };
        let can_get_at = |enemy: &AiFlag| self.can_get_at(squad, *enemy);
        let mut enemies = nearest(self.enemies.clone());
        enemies.retain(can_get_at);
        if enemies.is_empty() && self.enemies.len() > CANDIDATES && squad.cooldowns.armed(self.battle).next().is_some()
        {
            enemies = nearest(self.enemies.iter().copied().filter(can_get_at).collect());
        }
        enemies.retain(|enemy| self.is_our_business(squad, *enemy) && self.is_timely(squad, *enemy, plan));
        enemies
            .into_iter()
            .map(|enemy| (self.worth(squad, enemy, plan), enemy))
            .filter(|(worth, _)| *worth > 0.0)
            .collect()
    }

    fn is_our_business(&self, squad: AiFlag, enemy: AiFlag) -> bool {
        let range = self.range_against(&squad, &enemy);
        let is_near = squad.gap_to(&enemy) <= if range > 0.0 { range } else { GUARD };
        let can_get_at = || range > 0.0 || !self.view.gates().part(self.battle, &squad, &enemy);
        match self.goal() {
            _ if let Some(may) = self.may_go_for(squad, enemy) => may,
            Some(Goal::Survive { .. }) => is_near && can_get_at(),
            Some(Goal::Hold { at, radius, .. }) => is_near || enemy.at().distance(at) < radius + GUARD,
            _ => true,
        }
    }

    fn is_timely(&self, squad: AiFlag, enemy: AiFlag, plan: &Plan) -> bool {
        let gap = squad.gap_to(&enemy);
        let threatens = || self.own.iter().any(|friend| is_within(&enemy, friend, SALLY.0));
        match squad.role {
            _ if plan.reserve == Some(squad.id) => gap < SALLY.0 / 2.0,
            _ if plan.posture == Posture::Assault => true,
            _ if !enemy.stands() => false,
            // The others shoot at will from their places.
            Role::Shooter => {
                self.skill.is_expert
                    && matches!(squad.activity, Activity::Shooting { .. })
                    && gap < self.range_against(&squad, &enemy)
            }
            Role::Raider => {
                gap < self.range_against(&squad, &enemy) + if self.skill.knows_tactics { RAID } else { 0.0 }
            }
            Role::Support => false,
            _ => plan.has_crossed(enemy.at()) && (gap < SALLY.0 || (gap < SALLY.1 && threatens())),
        }
    }

    fn worth(&self, squad: AiFlag<'a>, enemy: AiFlag<'a>, plan: &Plan) -> f64 {
        let range = if squad.role.shoots() { self.range_against(&squad, &enemy) } else { 0.0 };
        let shoots = range > 0.0;
        if shoots && self.is_unsafe_to_shoot(squad, enemy) {
            return 0.0;
        }
        let walk = f64::from((squad.gap_to(&enemy) - range).max(0.0));
        let is_awkward = squad.role.shoots()
            && squad
                .cooldowns
                .shots_against(self.battle, &squad, &enemy)
                .all(|attack| squad.gap_to(&enemy) < attack.min_range);
        let prize = self.prize(&enemy);
        let urgency =
            if enemy.stands() || prize > 1.0 { prize } else { ROUTER } * if is_awkward { AWKWARD } else { 1.0 };
        if !self.skill.knows_tactics {
            return urgency / (f64::from(squad.gap_to(&enemy)).max(0.0) + 1.0);
        }
        let loyalty = if plan.last_targets.get(&squad.id) == Some(&enemy.id) { LOYALTY } else { 1.0 };
        let appeal = if shoots {
            self.shot_value(squad, enemy) / (walk + NEARNESS.0)
        } else {
            self.melee_value(squad, enemy, walk)
        };
        appeal * loyalty * urgency
    }

    /// Each of its shots that could hurt him would cost friends more than foes.
    fn is_unsafe_to_shoot(&self, squad: AiFlag<'a>, enemy: AiFlag<'a>) -> bool {
        let own = squad.flag;
        let target = enemy.flag;
        own.cooldowns.shots_against(self.battle, own, target).all(|attack| {
            attack.area.is_some_and(|radius| {
                ExpectedDamage::of_attack(
                    (self.battle, self.view.gates()),
                    own,
                    attack,
                    target,
                    self.near(target, radius),
                )
                .backfires()
            })
        })
    }

    /// The might that its shots would take from the enemy in a second.
    fn shot_value(&self, squad: AiFlag, enemy: AiFlag) -> f64 {
        let hits_friends = self.battle.rules().friendly_fire.is_some()
            || squad.cooldowns.armed(self.battle).any(|(_, attack)| attack.area.is_some());
        let caution = if hits_friends && enemy.is(StateTag::Engaged) { CAUTION } else { 1.0 };
        // A shot that only gives a status is still worth something.
        self.harm(&squad, &enemy, true).max(1e-9) * self.might(&enemy) * caution
    }

    /// Favours near enemies that it would beat.
    fn melee_value(&self, squad: AiFlag, enemy: AiFlag, walk: f64) -> f64 {
        let odds = self.odds(&squad, &enemy) * if enemy.is(StateTag::Engaged) { HELD } else { 1.0 };
        let has_line = self.own.iter().any(|own| own.role == Role::Line);
        let is_shy = match squad.role {
            Role::Horse => odds < PRUDENCE,
            Role::Leader => odds < 2.0 * PRUDENCE || squad.health.pool < squad.health.full() / 2.0,
            role => role == Role::Support,
        };
        if is_shy && has_line && enemy.stands() {
            return 0.0;
        }
        let speed = f64::from(self.speed(&squad)).max(0.1);
        let chase = if self.speed(&enemy) > self.speed(&squad) && enemy.role.shoots() { 0.3 } else { 1.0 };
        let detour = if !squad.is(StateTag::Airborne) && self.is_screened(squad, enemy) { DETOUR } else { 0.0 };
        // One who is coming for it must be met, and loose shooters do harm until they are.
        let is_coming =
            walk < 25.0 && enemy.velocity.normalize_or_zero().dot((squad.at() - enemy.at()).normalize_or_zero()) > 0.8;
        let chase = chase
            * if is_coming { PRESSING } else { 1.0 }
            * if enemy.role == Role::Shooter && squad.role == Role::Horse && !enemy.is(StateTag::Engaged) {
                PRESSING
            } else {
                1.0
            };
        let room = if self.is_barred(squad, enemy) && self.flank_of(squad, enemy).is_none() { BARRED } else { 1.0 };
        odds.min(BEST_ODDS).sqrt() * chase * room / ((walk + detour) / speed + NEARNESS.1)
    }
}
