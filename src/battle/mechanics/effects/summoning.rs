//! New Flags are called up.

use bevy::prelude::*;

use crate::battle::{
    CombatStats, EventKind, FlagId, FlagMut, Footprint, StepContext, mechanics::reinforcements::Lifetime,
    spawn::FlagSpawn,
};

/// Metres between a summoned Flag and the one that it is summoned beside.
const ELBOW_ROOM: f32 = 1.5;

/// `index` counts through the abilities of `by`.
pub(super) fn summon(context: &mut StepContext, by: FlagId, index: usize, beside: &Footprint) {
    let StepContext { battle, clock, flag_index, gates, entities, effects, movement, flags, commands, events, .. } =
        context;
    let caster = &flag_index[by];

    let ability = &battle.catalog.abilities[battle.catalog.units[caster.unit].abilities[index]];
    let Some(summon) = &ability.summon else { return };
    let FlagMut { name, abilities, .. } = flags.get(by);
    let unit = &battle.catalog.units[summon.unit];
    let soldiers = summon.soldiers.unwrap_or(unit.soldiers);
    effects.summoned_soldiers += u64::from(soldiers);
    // One that has fallen is called up again, so a long battle does not fill with spent Flags.
    let is_spent = |(ability, id): &(usize, FlagId)| *ability == index && !flag_index[*id].is_alive();
    let slot = abilities.summoned.iter().position(is_spent).unwrap_or(abilities.summoned.len());
    let id = abilities.summoned.get(slot).map_or(FlagId(entities.0.len() as u32), |(_, id)| *id);
    if !flag_index.has_room_for(id, effects.summoned_soldiers) {
        return;
    }

    let from = &caster.footprint;

    let toward = (beside.centre - from.centre).try_normalize();
    let (facing, side) = toward.map_or((from.facing, from.facing), |toward| (toward, -toward));
    let half_depth = soldiers.div_ceil(unit.width) as f32 * unit.spacing / 2.0;
    let at = beside.centre + side * (beside.extent(side) + ELBOW_ROOM + half_depth);
    let until = summon.lasts.map(|seconds| clock.tick + 1 + battle.ticks_in(seconds));
    // On the target's side of any wall.
    let at = battle.field.foothold(beside.centre, at, gates.shut);
    let place = (at, facing);
    let plain = FlagSpawn::plain(id, format!("{name}/{}", slot + 1), caster.army, (summon.unit, soldiers), place);
    let spawn = FlagSpawn { is_summoned: true, lifetime: Lifetime { respawns: 0, until }, ..plain };
    let mut bundle = spawn.bundle(battle, gates);
    bundle.take_free_ground(flag_index, gates, &mut movement.newcomers);
    match entities.0.get(id.index()) {
        Some(entity) => {
            let combat_stats = *flags.get(id).combat_stats;
            bundle.combat_stats = CombatStats { had: combat_stats.had.saturating_add(soldiers), ..combat_stats };
            commands.entity(*entity).insert(bundle);
        }
        None => {
            entities.0.push(commands.spawn(bundle).id());
            abilities.summoned.push((index, id));
        }
    }
    events.write(EventKind::Summoned { by }.of(id));
}
