//! Blows land, and the fallen leave the footprint.

use bevy::prelude::*;
use serde::Serialize;

use super::{AttackId, Landed, Manner};
use crate::{
    battle::{BattleEvent, Flag, FlagId, Own, Presence, Target, Tick, What, movement::Intent, powers::Effect},
    data::{Cue, Id, Status},
};

/// An attack whose damage is fixed, waiting for its tick.
#[derive(Clone, Copy, Serialize)]
pub(in crate::battle) struct Blow {
    pub lands: u64,
    pub from: FlagId,
    pub to: Target,
    pub attack: AttackId,
    pub soldiers: u32,
    pub landed: Landed,
    pub how: Manner,
    pub status: Option<Id<Status>>,
}

/// In the order struck. Between ticks, these are the missiles in flight.
#[derive(Resource, Clone, Default, Serialize)]
pub(in crate::battle) struct Blows(pub Vec<Blow>);

/// What a Flag has suffered in this tick.
#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
pub(in crate::battle) struct Hurt {
    pub damage: f64,
    /// The part of that from strikes too heavy to leave anyone wounded.
    pub mortal: f64,
    /// It was struck hand to hand from the side or from behind.
    pub flanked: bool,
}

pub(in crate::battle) fn land_blows(Tick { battle, clock, blows, gates, effects, mut flags, events, .. }: Tick) {
    flags.ids().for_each(|id| *flags.get(id).hurt = Hurt::default());
    for blow in blows.0.extract_if(.., |blow| blow.lands <= clock.tick) {
        let Blow { from, attack, soldiers, how, landed: Landed { hits, damage, mortal, .. }, .. } = blow;
        let to = match blow.to {
            Target::Flag(flag) => flag,
            Target::Gate(id) => {
                let (gate, whole) = (&mut gates.all[id.index()], battle.battlefield().gates[id.index()].body.health);
                gate.health = if gate.health > 0.0 { (gate.health - damage).clamp(0.0, whole) } else { 0.0 };
                events.write(What::GateStruck { gate: id, attack, damage }.of(from));
                continue;
            }
        };
        let Own { footprint, presence, health, hurt, flag: &mut Flag { side, .. }, tally, .. } = flags.get(to);
        if *presence != Presence::Present {
            continue;
        }
        // The pool is bounded only after the last blow, so that their order is no matter.
        let before = health.living().min(footprint.soldiers);
        health.pool -= damage;
        let kills = before.saturating_sub(health.living());
        hurt.damage += damage.max(0.0);
        hurt.mortal += mortal;
        hurt.flanked |= battle.attack(attack).is_melee() && (how.has(Cue::Flank) || how.has(Cue::Rear));
        tally.taken += damage.max(0.0);
        let Own { flag: attacker, tally, .. } = flags.get(from);
        if attacker.side != side {
            (tally.kills, tally.dealt) = (tally.kills.saturating_add(kills), tally.dealt + damage.max(0.0));
            let share = if attack.is_status() { 0.0 } else { how.share };
            tally.landed += share * f64::from(hits) / f64::from(soldiers.max(1));
            let tally = flags.get(to).tally;
            (tally.attacked, tally.struck_by) = (tally.attacked + share, Some(from));
        }
        effects.0.extend(blow.status.map(|status| (from, to, Effect::Status(status))));
        events.write(BattleEvent::Attack { from, to, attack, soldiers, hits, damage, kills, how });
    }
}

/// Makes each footprint hold the living, whether they are fewer or more.
pub(in crate::battle) fn count_the_living(Tick { lineup, gates, blows, mut flags, events, .. }: Tick) {
    for id in flags.ids() {
        let Own { flag, health, presence, footprint, targets, orders, intent, route, situation, .. } = flags.get(id);
        let old = *footprint;
        footprint.soldiers = if *presence == Presence::Present { health.living() } else { 0 };
        if footprint.soldiers == old.soldiers {
            continue;
        }
        if footprint.soldiers == 0 {
            // If it comes again, it is a new target.
            blows.0.retain(|blow| blow.to != Target::Flag(id));
            orders.drop_all();
            route.forget();
            situation.clear();
            targets.aims.fill(None);
            (targets.engaged, targets.foe, *intent) = (false, None, Intent::Stand);
            if health.living() == 0 && *presence != Presence::Merged {
                events.write(BattleEvent::Destroyed { flag: id });
            }
        } else if let Some(foe) = targets.foe {
            // The side that faces the foe stays where it is, so losses open no gap.
            let toward = old.to_local(old.gap(&lineup[foe].footprint).direction);
            let sides = Vec2::select(toward.abs().cmpgt(Vec2::splat(0.3)), toward.signum(), Vec2::ZERO);
            let centre = old.centre + old.facing.rotate(sides * (old.half_size() - footprint.half_size()));
            if gates.grid(flag.army).is_clear(old.centre, centre) {
                footprint.centre = centre;
            }
        }
    }
}
