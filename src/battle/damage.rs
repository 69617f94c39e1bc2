//! Blows land, and the fallen leave the footprint.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Battle, BattleEvent, Flag, FlagId, Footprint, Health, Orders, Roster, Targets, flag::Route, lineup::Lineup,
    tick::Clock,
};

/// An attack whose damage is fixed, waiting for its tick.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Blow {
    pub lands: u64,
    pub from: FlagId,
    pub to: FlagId,
    pub attack: usize,
    pub soldiers: u32,
    pub hits: u32,
    pub damage: f64,
}

/// In the order struck. Between ticks, these are the missiles in flight.
#[derive(Resource, Default, Serialize)]
pub(super) struct Blows(pub Vec<Blow>);

pub(super) fn land_blows(
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut blows: ResMut<Blows>,
    mut flags: Query<(&mut Health, &Footprint)>,
    mut events: MessageWriter<BattleEvent>,
) {
    for Blow { from, to, attack, soldiers, hits, damage, .. } in blows.0.extract_if(.., |blow| blow.lands <= clock.tick)
    {
        let Ok((mut health, footprint)) = flags.get_mut(roster.0[to.index()]) else { continue };
        // The pool is bounded only after the last blow, so that their order is no matter.
        let before = health.living().min(footprint.soldiers);
        health.pool -= damage;
        let kills = before.saturating_sub(health.living());
        events.write(BattleEvent::Attack { from, to, attack, soldiers, hits, damage, kills });
    }
    for (mut health, footprint) in &mut flags {
        // The dead stay dead: healing only mends those who stood at the start of the tick.
        let ceiling = f64::from(footprint.soldiers) * health.per_soldier;
        health.pool = if health.living() == 0 { 0.0 } else { health.pool.min(ceiling) };
    }
}

/// Makes each footprint hold the living, whether they are fewer or more.
pub(super) fn count_the_living(
    battle: Res<Battle>,
    lineup: Res<Lineup>,
    roster: Res<Roster>,
    mut flags: Query<(&Flag, &Health, &mut Footprint, &mut Orders, &mut Targets, &mut Route)>,
    mut events: MessageWriter<BattleEvent>,
) {
    let mut flags = flags.iter_many_mut(&roster.0);
    while let Some((flag, health, mut footprint, mut orders, mut targets, mut route)) = flags.fetch_next() {
        let old = *footprint;
        footprint.soldiers = health.living();
        if footprint.soldiers == old.soldiers {
            continue;
        }
        if footprint.soldiers == 0 {
            orders.queue.clear();
            route.forget();
            targets.aims.fill(None);
            (targets.engaged, targets.foe) = (false, None);
            events.write(BattleEvent::Destroyed { flag: flag.id });
        } else if let Some(foe) = targets.foe {
            // The side that faces the foe stays where it is, so losses open no gap.
            let toward = old.to_local(old.gap(&lineup[foe].footprint).direction);
            let sides = Vec2::select(toward.abs().cmpgt(Vec2::splat(0.3)), toward.signum(), Vec2::ZERO);
            let centre = old.centre + old.facing.rotate(sides * (old.half_size() - footprint.half_size()));
            if battle.field.grid.is_clear(old.centre, centre) {
                footprint.centre = centre;
            }
        }
    }
}
