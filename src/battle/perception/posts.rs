//! A Flag with no orders goes for enemies within its stance's aggro radius, as far as its leash.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{
        AttackId, Battle, BattleEvent, Cooldowns, FlagId, Footprint, Gates, Order, Orders, Standing, Targets, What,
        flag::Flags, lineup::Lineup, movement::Intent,
    },
    data::{Cue, Stance},
};

/// It does not trouble to go back over less than this.
const NEAR_ENOUGH: f32 = 3.0;

#[derive(Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Post {
    at: Vec2,
    facing: Vec2,
}

pub(in crate::battle) fn guard_posts(
    battle: Res<Battle>,
    lineup: Res<Lineup>,
    gates: Res<Gates>,
    mut flags: Flags<(&Cooldowns, &mut Orders, &mut Targets)>,
    mut events: MessageWriter<BattleEvent>,
) {
    for own in lineup.living() {
        let Some(stance) = own.situation.stance.map(|id| &battle.catalog.stances[id]) else { continue };
        let (cooldowns, mut orders, mut targets) = flags.get(own.id);
        // Nobody turns his back on an enemy who stands and fights.
        let is_locked = targets.engaged
            && targets.foe.is_some_and(|foe| {
                let foe = &lineup[foe];
                foe.stands() && (foe.intent == Intent::Close(own.id) || foe.velocity == Vec2::ZERO)
            });
        if orders.returning && is_locked {
            orders.finish();
        }
        if !orders.queue.is_empty() || own.is(Cue::Routing) {
            targets.quarry = None;
            targets.post = targets.post.filter(|_| orders.returning);
            continue;
        }

        let Footprint { centre, facing, .. } = own.footprint;
        let kept = targets.quarry.filter(|id| is_fair_game(own, &lineup[*id]));
        let is_brawler = || {
            let mut armed = cooldowns.armed(&battle).filter(|(id, _)| *id != AttackId::UNARMED).peekable();
            armed.peek().is_some() && armed.all(|(_, attack)| attack.is_melee())
        };
        let sought = || kept.or_else(|| notice(&lineup, &gates, own, stance)).filter(|_| is_brawler());
        // Only those who fight hand to hand go after a foe who turns his back.
        let is_leaving = |foe: FlagId| lineup[foe].velocity.dot(lineup[foe].footprint.centre - centre) > 0.0;
        if targets.foe.is_some_and(is_leaving) && !is_brawler() {
            (targets.foe, targets.engaged) = (None, false);
        }
        targets.quarry = targets.foe.or_else(sought);
        if targets.quarry.is_some() {
            targets.post.get_or_insert(Post { at: centre, facing });
        }
        let Some(post) = targets.post else { continue };
        let strayed = post.at.distance(centre);
        let is_leashed = targets.quarry.is_some() && !is_locked && strayed > stance.leash.max(1.0);
        if is_leashed || (targets.quarry.is_none() && strayed > NEAR_ENOUGH) {
            orders.interject(Order::Move {
                to: post.at,
                facing: Some(Footprint::degrees_of(post.facing)),
                width: None,
            });
            (orders.returning, targets.quarry) = (true, None);
            events.write_batch(is_leashed.then(|| What::Leashed.of(own.id)));
        } else if targets.quarry.is_none() {
            targets.post = None;
        }
    }
}

fn is_fair_game(own: &Standing, enemy: &Standing) -> bool {
    enemy.is_alive() && enemy.is_seen_by(own.side) && !enemy.is(Cue::Withdrawing)
}

fn notice(lineup: &Lineup, gates: &Gates, own: &Standing, stance: &Stance) -> Option<FlagId> {
    let reach = stance.aggro.min(stance.leash);
    if reach == 0.0 || own.is(Cue::Hidden) {
        return None;
    }
    let measured = lineup
        .enemies_near(own, reach)
        .filter(|enemy| enemy.stands() && is_fair_game(own, enemy))
        .map(|enemy| (own.gap_to(enemy), enemy));
    let is_clear = |enemy: &Standing| gates.grid(own.army).is_clear(own.footprint.centre, enemy.footprint.centre);
    let near = measured.filter(|(gap, enemy)| *gap <= reach && is_clear(enemy));
    near.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id))).map(|(_, enemy)| enemy.id)
}
