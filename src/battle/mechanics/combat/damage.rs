//! Blows land, and the fallen leave the footprint.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{AttackId, Landed, Manner};
use crate::{
    battle::{
        BatchContext, Battle, BattleEvent, EventKind, Flag, FlagComponent, FlagId, FlagMut, Presence, StepContext,
        Structure, Target,
        mechanics::{
            effects::{Cause, Effect},
            movement::Intent,
        },
    },
    defs::{StateTag, Status, Trigger},
    files::Id,
};

/// An attack whose damage is fixed, waiting for its tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::battle) struct PendingHit {
    pub lands: u64,
    pub from: FlagId,
    pub to: Target,
    pub attack: AttackId,
    pub soldiers: u32,
    pub landed: Landed,
    pub how: Manner,
    pub status: Option<Id<Status>>,
    /// It sets off no `Hit` and no `Struck`, so that two reactions cannot answer each other for ever.
    pub is_reaction: bool,
}

/// In the order struck. Between ticks, these are the missiles in flight.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(in crate::battle) struct PendingHits(pub Vec<PendingHit>);

impl PendingHits {
    /// For those that come from another machine.
    pub fn fit(&self, battle: &Battle) -> bool {
        self.0
            .iter()
            .all(|hit| hit.attack.is_known(battle) && hit.status.is_none_or(|id| battle.catalog.statuses.has(id)))
    }
}

/// What a Flag has suffered in this tick.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Hurt {
    pub damage: f64,
    /// The part of that from strikes too heavy to leave anyone wounded.
    pub mortal: f64,
    /// It was struck hand to hand from the side or from behind.
    pub flanked: bool,
}

impl FlagComponent for Hurt {}

pub(in crate::battle) fn forget_hurts(BatchContext { mut flags, .. }: BatchContext) {
    flags.all().for_each(|own| *flags.get(own.id).hurt = Hurt::default());
}

pub(in crate::battle) fn land_hits(
    StepContext { battle, clock, pending_hits, gates, walls, effects, mut flags, events, .. }: StepContext,
) {
    for hit in pending_hits.0.extract_if(.., |hit| hit.lands <= clock.tick) {
        let PendingHit { from, attack, soldiers, how, landed: Landed { hits, damage, mortal, .. }, .. } = hit;
        let to = match hit.to {
            Target::Flag(flag) => flag,
            Target::Structure(Structure::Wall(id)) => {
                walls.strike(battle, id, damage, (clock.tick, from));
                events
                    .write(EventKind::WallStruck { at: battle.field.walls[id].block.centre, attack, damage }.of(from));
                continue;
            }
            Target::Structure(Structure::Gate(id)) => {
                let gate = &mut gates.all[id.index()];
                let whole = battle.battlefield().gates[id.index()].body.health;
                gate.health = if gate.health > 0.0 { (gate.health - damage).clamp(0.0, whole) } else { 0.0 };
                events.write(EventKind::GateStruck { gate: id, attack, damage }.of(from));
                continue;
            }
        };
        let FlagMut { footprint, presence, health, hurt, flag: &mut Flag { side, .. }, combat_stats, .. } =
            flags.get(to);
        if *presence != Presence::Present {
            continue;
        }
        // The pool is bounded only after the last blow, so that their order is no matter.
        let before = health.living().min(footprint.soldiers);
        let taken = damage.min(health.pool).max(0.0);
        health.pool -= damage;
        let is_destroyed = before > 0 && health.living() == 0;
        let kills = before.saturating_sub(health.living());
        hurt.damage += damage.max(0.0);
        hurt.mortal += mortal;
        hurt.flanked |= battle.attack(attack).is_melee() && (how.has(StateTag::Flank) || how.has(StateTag::Rear));
        combat_stats.taken += damage.max(0.0);
        let FlagMut { flag: attacker, combat_stats, .. } = flags.get(from);
        let is_hostile = attacker.side != side;
        if is_hostile {
            combat_stats.kills = combat_stats.kills.saturating_add(kills);
            combat_stats.dealt += damage.max(0.0);
            let share = if attack.is_lingering() { 0.0 } else { how.share };
            combat_stats.landed += share * f64::from(hits) / f64::from(soldiers.max(1));
            let combat_stats = flags.get(to).combat_stats;
            combat_stats.attacked += share;
            combat_stats.struck_by = Some(from);
        }
        effects.add(Cause::Flag(from), to, hit.status.map(Effect::Status));
        let drained = battle.attack(attack).drain * taken;
        effects.add(Cause::Flag(from), from, (is_hostile && drained > 0.0).then_some(Effect::Heal(drained)));
        let is_blow = is_hostile && hits > 0 && !hit.is_reaction && !attack.is_lingering();
        let triggers = [
            (is_blow, from, Trigger::Hit, to),
            (is_blow, to, Trigger::Struck, from),
            (is_destroyed && is_hostile, from, Trigger::Kill, to),
            (is_destroyed, to, Trigger::Destroyed, from),
        ];
        for (_, own, trigger, other) in triggers.into_iter().filter(|(holds, ..)| *holds) {
            flags.get(own).note(battle, trigger, Some(other).filter(|other| *other != own), Some(attack));
        }
        events.write(BattleEvent::Attack { from, to, attack, soldiers, hits, damage, kills, how });
    }
}

/// Makes each footprint hold the living, whether they are fewer or more.
pub(in crate::battle) fn update_soldier_counts(
    BatchContext { flag_index, gates, mut flags, events, notes, .. }: BatchContext,
) {
    for id in flags.ids() {
        let FlagMut { flag, health, presence, footprint, targets, orders, intent, route, tags, .. } = flags.get(id);
        let old = *footprint;
        footprint.soldiers = if *presence == Presence::Present { health.living() } else { 0 };
        if footprint.soldiers == old.soldiers {
            continue;
        }
        if footprint.soldiers == 0 {
            notes.gone.push(id);
            orders.drop_all();
            route.forget();
            tags.clear();
            targets.aims.fill(None);
            targets.engaged = false;
            targets.foe = None;
            *intent = Intent::Stand;
            if health.living() == 0 && *presence != Presence::Merged {
                events.push(BattleEvent::Destroyed { flag: id });
            }
        } else if let Some(foe) = targets.foe.filter(|foe| !flag_index[*foe].climb.is_at_the_top()) {
            // The side that faces the foe stays where it is, so losses open no gap.
            let toward = old.to_local(old.gap(&flag_index[foe].footprint).direction);
            let sides = Vec2::select(toward.abs().cmpgt(Vec2::splat(0.3)), toward.signum(), Vec2::ZERO);
            let centre = old.centre + old.facing.rotate(sides * (old.half_size() - footprint.half_size()));
            if gates.grid_of(flag).is_clear(old.centre, centre) {
                footprint.centre = centre;
            }
        }
    }
}

/// If one of them comes again, it is a new target.
pub(in crate::battle) fn drop_hits_on_the_gone(StepContext { batches, pending_hits, .. }: StepContext) {
    for id in batches.iter_mut().flat_map(|batch| batch.notes.gone.drain(..)) {
        pending_hits.0.retain(|hit| hit.to != Target::Flag(id));
    }
}
