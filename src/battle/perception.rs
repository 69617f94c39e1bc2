//! Who is engaged, and what each attack would strike.

use bevy::prelude::*;

use super::{
    Battle, Cooldowns, Flag, FlagId, Order, Orders, Targets,
    flag::Route,
    lineup::{Lineup, Standing},
};
use crate::data::Stat;

/// Enemies whose footprints are this near are engaged.
pub(super) const MELEE_REACH: f32 = 1.0;
/// A foe who is no farther than this is followed up.
const FOLLOW_UP: f32 = 4.0;
/// Absorbs the rounding of positions, so that a gap of exactly the range is in range.
const SLACK: f32 = 1e-4;

pub(super) fn choose_targets(
    battle: Res<Battle>,
    lineup: Res<Lineup>,
    mut flags: Query<(&Flag, &Cooldowns, &mut Orders, &mut Targets, &mut Route)>,
) {
    for (flag, cooldowns, mut orders, mut targets, mut route) in &mut flags {
        let own = &lineup[flag.id];
        if !own.is_alive() {
            continue;
        }
        while orders.target().is_some_and(|target| !lineup[target].is_alive()) {
            orders.queue.pop_front();
            route.forget();
        }
        let ordered = orders.target();
        let within = |other: &Standing, reach: f32| {
            other.is_alive() && own.footprint.gap(&other.footprint).metres <= reach + SLACK
        };

        let foe = pick(&lineup, own, [ordered, targets.foe], MELEE_REACH, |other| within(other, MELEE_REACH));
        let marching = matches!(orders.queue.front(), Some(Order::Move { .. }));
        targets.engaged = foe.is_some();
        targets.foe = foe.or(targets.foe.filter(|foe| !marching && within(&lineup[*foe], FOLLOW_UP)));
        if foe.is_none() || foe == ordered {
            orders.breaking_off = false;
        }

        let fighter = own.fighter(&battle);
        for ((attack, cooldown), aim) in fighter.unit.attacks.iter().zip(&cooldowns.0).zip(&mut targets.aims) {
            let shooter = fighter.making(attack);
            let in_range =
                |other: &Standing| within(other, shooter.stat(Stat::Range, Some(other.fighter(&battle))) as f32);
            *aim = match (attack.range, ordered) {
                _ if cooldown.ammo == Some(0) => None,
                (None, _) => foe,
                _ if foe.is_some() || marching => None,
                (_, Some(target)) => in_range(&lineup[target]).then_some(target),
                (_, None) => pick(&lineup, own, [None, *aim], shooter.longest_range() as f32, in_range),
            };
        }
    }
}

/// The first of `preferred` that will do, or else the nearest enemy that will.
fn pick(
    lineup: &Lineup,
    own: &Standing,
    preferred: [Option<FlagId>; 2],
    reach: f32,
    will_do: impl Fn(&Standing) -> bool,
) -> Option<FlagId> {
    preferred.into_iter().flatten().find(|id| will_do(&lineup[*id])).or_else(|| {
        let candidates = lineup.enemies_near(own, reach + SLACK).filter(|other| will_do(other));
        let measured = candidates.map(|other| (own.footprint.gap(&other.footprint).metres, other.id));
        measured.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id)
    })
}
