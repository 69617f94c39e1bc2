//! The effects of the ground that a Flag stands on.

use super::{Cause, Effect, apply};
use crate::battle::{FlagMut, StepContext};

pub(in crate::battle) fn heal_on_terrain(mut context: StepContext) {
    let battle = context.battle;
    if battle.field.palette.iter().all(|terrain| battle.catalog.terrain[*terrain].healing == 0.0) {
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
