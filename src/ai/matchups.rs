//! Which enemy each Flag should go for.

use std::collections::BTreeMap;

use super::{
    General, Plan, Role,
    general::{Piece, is_within},
    plan::Posture,
};
use crate::{
    battle::{Activity, FlagId, Order, Toll},
    data::{Cue, Goal},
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
/// Better odds are no more tempting.
const BEST_ODDS: f64 = 3.0;

impl<'a> General<'a> {
    /// Adds an order for each Flag that has someone to fight, and returns the others.
    pub(super) fn match_up(
        &self,
        pieces: &[Piece<'a>],
        plan: &mut Plan,
        orders: &mut Vec<(Piece<'a>, Order)>,
    ) -> Vec<Piece<'a>> {
        let mut attackers: BTreeMap<FlagId, u32> = BTreeMap::new();
        let mut free = Vec::new();
        for &piece in pieces {
            match piece.activity {
                Activity::Fighting { foe }
                    if self.view.flag(foe).is_some_and(|foe| {
                        foe.stands() && piece.cooldowns.weapon_against(self.battle, &piece, foe).is_some()
                    }) =>
                {
                    *attackers.entry(foe).or_default() += 1;
                    orders.push((piece, Order::Attack { target: foe }));
                }
                _ => free.push((piece, self.choices(piece, plan))),
            }
        }
        // Those with the best use choose first.
        let best = |choices: &[(f64, Piece)]| choices.iter().map(|(worth, _)| *worth).fold(0.0, f64::max);
        free.sort_by(|a, b| best(&b.1).total_cmp(&best(&a.1)));
        let mut idle = Vec::new();
        for (piece, choices) in free {
            let shares = self.skill.knows_tactics && !piece.role.shoots();
            let shared = |(worth, enemy): (f64, Piece<'a>)| {
                let others = attackers.get(&enemy.id).filter(|_| shares).map_or(0.0, |count| f64::from(*count));
                (worth / (1.0 + others * (0.5 + 0.5 * others)), enemy)
            };
            match choices.into_iter().map(shared).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.id.cmp(&a.1.id))) {
                Some((_, enemy)) => {
                    *attackers.entry(enemy.id).or_default() += u32::from(shares);
                    plan.quarries.insert(piece.id, enemy.id);
                    orders.push((piece, self.go_for(piece, enemy)));
                }
                None => idle.push(piece),
            }
        }
        idle
    }

    fn choices(&self, piece: Piece<'a>, plan: &Plan) -> Vec<(f64, Piece<'a>)> {
        let nearest = |mut enemies: Vec<Piece<'a>>| {
            if enemies.len() > CANDIDATES {
                let distance = |enemy: &Piece| enemy.at().distance_squared(piece.at());
                enemies.select_nth_unstable_by(CANDIDATES, |a, b| {
                    distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id))
                });
                enemies.truncate(CANDIDATES);
            }
            enemies
        };
        let can_get_at = |enemy: &Piece| self.can_get_at(piece, *enemy);
        let mut enemies = nearest(self.enemies.clone());
        enemies.retain(can_get_at);
        if enemies.is_empty() && self.enemies.len() > CANDIDATES && piece.cooldowns.armed(self.battle).next().is_some()
        {
            enemies = nearest(self.enemies.iter().copied().filter(can_get_at).collect());
        }
        enemies.retain(|enemy| self.is_our_business(piece, *enemy) && self.is_timely(piece, *enemy, plan));
        enemies
            .into_iter()
            .map(|enemy| (self.worth(piece, enemy, plan), enemy))
            .filter(|(worth, _)| *worth > 0.0)
            .collect()
    }

    fn is_our_business(&self, piece: Piece, enemy: Piece) -> bool {
        let range = self.range_against(&piece, &enemy);
        let is_near = piece.gap_to(&enemy) <= if range > 0.0 { range } else { GUARD };
        let can_get_at = || range > 0.0 || !self.view.gates().part(self.battle, &piece, &enemy);
        match self.goal() {
            Some(Goal::Survive { .. }) => is_near && can_get_at(),
            Some(Goal::Hold { at, radius, .. }) => is_near || enemy.at().distance(at) < radius + GUARD,
            _ => true,
        }
    }

    fn is_timely(&self, piece: Piece, enemy: Piece, plan: &Plan) -> bool {
        let gap = piece.gap_to(&enemy);
        let threatens = || self.own.iter().any(|friend| is_within(&enemy, friend, SALLY.0));
        match piece.role {
            _ if plan.reserve == Some(piece.id) => gap < SALLY.0 / 2.0,
            _ if plan.posture == Posture::Assault => true,
            _ if !enemy.stands() => false,
            // The others shoot at will from their places.
            Role::Shooter => {
                self.skill.is_veteran
                    && matches!(piece.activity, Activity::Shooting { .. })
                    && gap < self.range_against(&piece, &enemy)
            }
            Role::Raider => {
                gap < self.range_against(&piece, &enemy) + if self.skill.knows_tactics { RAID } else { 0.0 }
            }
            Role::Support => false,
            _ => plan.has_crossed(enemy.at()) && (gap < SALLY.0 || (gap < SALLY.1 && threatens())),
        }
    }

    fn worth(&self, piece: Piece<'a>, enemy: Piece<'a>, plan: &Plan) -> f64 {
        let range = if piece.role.shoots() { self.range_against(&piece, &enemy) } else { 0.0 };
        let shoots = range > 0.0;
        if shoots && self.is_unsafe_to_shoot(piece, enemy) {
            return 0.0;
        }
        let walk = f64::from((piece.gap_to(&enemy) - range).max(0.0));
        let is_awkward = piece.role.shoots()
            && piece
                .cooldowns
                .shots_against(self.battle, &piece, &enemy)
                .all(|attack| piece.gap_to(&enemy) < attack.min_range);
        let urgency = if enemy.stands() { 1.0 } else { ROUTER } * if is_awkward { AWKWARD } else { 1.0 };
        if !self.skill.knows_tactics {
            return urgency / (f64::from(piece.gap_to(&enemy)).max(0.0) + 1.0);
        }
        let loyalty = if plan.quarries.get(&piece.id) == Some(&enemy.id) { LOYALTY } else { 1.0 };
        let appeal = if shoots { self.mark(piece, enemy) / (walk + NEARNESS.0) } else { self.prey(piece, enemy, walk) };
        appeal * loyalty * urgency
    }

    /// Each of its shots that could hurt him would cost friends more than foes.
    fn is_unsafe_to_shoot(&self, piece: Piece<'a>, enemy: Piece<'a>) -> bool {
        let (own, target) = (piece.flag, enemy.flag);
        own.cooldowns.shots_against(self.battle, own, target).all(|attack| {
            attack.area.is_some_and(|radius| {
                Toll::of_attack((self.battle, self.view.gates()), own, attack, target, self.near(target, radius))
                    .backfires()
            })
        })
    }

    /// The might that its shots would take from the enemy in a second.
    fn mark(&self, piece: Piece, enemy: Piece) -> f64 {
        let hits_friends = self.battle.rules().friendly_fire.is_some()
            || piece.cooldowns.armed(self.battle).any(|(_, attack)| attack.area.is_some());
        let caution = if hits_friends && enemy.is(Cue::Engaged) { CAUTION } else { 1.0 };
        // A shot that only gives a status is still worth something.
        self.harm(&piece, &enemy, true).max(1e-9) * self.might(&enemy) * caution
    }

    /// Favours near enemies that it would beat.
    fn prey(&self, piece: Piece, enemy: Piece, walk: f64) -> f64 {
        let odds = self.odds(&piece, &enemy) * if enemy.is(Cue::Engaged) { HELD } else { 1.0 };
        let has_line = self.own.iter().any(|own| own.role == Role::Line);
        let is_shy = match piece.role {
            Role::Horse => odds < PRUDENCE,
            Role::Leader => odds < 2.0 * PRUDENCE || piece.health.pool < piece.health.full() / 2.0,
            role => role == Role::Support,
        };
        if is_shy && has_line && enemy.stands() {
            return 0.0;
        }
        let speed = f64::from(self.speed(&piece)).max(0.1);
        let chase = if self.speed(&enemy) > self.speed(&piece) && enemy.role.shoots() { 0.3 } else { 1.0 };
        let detour = if self.is_screened(piece, enemy) { DETOUR } else { 0.0 };
        // One who is coming for it must be met, and loose shooters do harm until they are.
        let is_coming =
            walk < 25.0 && enemy.velocity.normalize_or_zero().dot((piece.at() - enemy.at()).normalize_or_zero()) > 0.8;
        let chase = chase
            * if is_coming { PRESSING } else { 1.0 }
            * if enemy.role == Role::Shooter && piece.role == Role::Horse && !enemy.is(Cue::Engaged) {
                PRESSING
            } else {
                1.0
            };
        odds.min(BEST_ODDS).sqrt() * chase / ((walk + detour) / speed + NEARNESS.1)
    }
}
