//! The effects of the ground that a Flag stands on.

use super::{Cause, Effect, apply};
use crate::battle::{AttackId, FlagMut, StepContext};

const SECONDS_BETWEEN_PULSES: f64 = 0.5;

/// It needs no roll and gets past armour, as a status's harm does.
pub(in crate::battle) fn harm_on_terrain(StepContext { battle, clock, flag_index, patches, effects, .. }: StepContext) {
    let mut terrains = battle.field.palette.iter().chain(patches.lying.iter().map(|patch| &patch.terrain));
    if clock.tick == 0 || terrains.all(|id| battle.catalog.terrain[*id].damage == 0.0) {
        return;
    }
    let seconds = battle.seconds_at(battle.ticks_in(SECONDS_BETWEEN_PULSES));
    for own in flag_index.living().filter(|own| clock.is_turn_of(own, battle, SECONDS_BETWEEN_PULSES)) {
        for (id, share) in own.ground.kinds() {
            let damage = own.stats(battle).harm_from(&battle.catalog.terrain[id])
                * share
                * f64::from(own.footprint.soldiers)
                * seconds;
            if damage != 0.0 {
                let patch = patches
                    .lying
                    .iter()
                    .rfind(|patch| patch.terrain == id && own.footprint.distance_to(patch.at) < patch.radius);
                effects.add(
                    patch.map_or(Cause::Terrain, |patch| Cause::Flag(patch.by)),
                    own.id,
                    [Effect::Damage(AttackId::of_terrain(id), damage)],
                );
            }
        }
    }
}

pub(in crate::battle) fn heal_on_terrain(mut context: StepContext) {
    let battle = context.battle;
    let mut terrains = battle.field.palette.iter().chain(context.patches.lying.iter().map(|patch| &patch.terrain));
    if terrains.all(|terrain| battle.catalog.terrain[*terrain].healing == 0.0) {
        return;
    }
    for id in context.flags.ids() {
        let healing = context.flag_index[id].ground.mean(&battle.catalog, |terrain| terrain.healing);
        let FlagMut { health, targets, .. } = context.flags.read(id);
        if healing > 0.0 && !targets.engaged && health.living() > 0 {
            let amount = healing * f64::from(health.full_strength) * battle.tick;
            apply(&mut context, Cause::Terrain, id, Effect::Heal(amount));
        }
    }
}
