//! The dead are raised, and new Flags are called up.

use bevy::prelude::*;

use super::Service;
use crate::battle::{FlagId, Own, Presence, Tally, Tick, What, powers::Effect, spawn::Muster};

/// Metres between a summoned Flag and the one that it is summoned beside.
const ELBOW_ROOM: f32 = 1.5;

pub(in crate::battle) fn raise_and_summon(
    Tick { battle, clock, lineup, gates, roster, effects, steps, mut flags, commands, events, .. }: Tick,
) {
    let mut summoned_soldiers = 0;
    for (by, to, effect) in effects.0.drain(..) {
        let (caster, target) = (&lineup[by], &lineup[to]);
        match effect {
            Effect::Raise(most) => {
                let Own { presence: Presence::Present, health, .. } = flags.get(to) else { continue };
                let (living, soldiers) = (health.living(), most.min(health.dead()));
                if living > 0 && soldiers > 0 {
                    health.set_living(living + soldiers);
                    events.write(What::Raised { by, soldiers }.of(to));
                }
            }
            Effect::Summon(index) => {
                let ability = &battle.catalog.abilities[battle.catalog.units[caster.unit].abilities[index]];
                let (Some(summon), Own { name, powers, .. }) = (&ability.summon, flags.get(by)) else {
                    continue;
                };
                let unit = &battle.catalog.units[summon.unit];
                let soldiers = summon.soldiers.unwrap_or(unit.soldiers);
                summoned_soldiers += u64::from(soldiers);
                // One that has fallen is called up again, so a long battle does not fill with spent Flags.
                let is_spent = |(ability, id): &(usize, FlagId)| *ability == index && !lineup[*id].is_alive();
                let slot = powers.summoned.iter().position(is_spent).unwrap_or(powers.summoned.len());
                let id = powers.summoned.get(slot).map_or(FlagId(roster.0.len() as u32), |(_, id)| *id);
                if !lineup.has_room_for(id, summoned_soldiers) {
                    continue;
                }

                let (from, beside) = (&caster.footprint, &target.footprint);
                let toward = (beside.centre - from.centre).try_normalize();
                let (facing, side) = toward.map_or((from.facing, from.facing), |toward| (toward, -toward));
                let half_depth = soldiers.div_ceil(unit.width) as f32 * unit.spacing / 2.0;
                let at = beside.centre + side * (beside.extent(side) + ELBOW_ROOM + half_depth);
                let until = summon.lasts.map(|seconds| clock.tick + 1 + battle.ticks_in(seconds));
                // On the target's side of any wall.
                let at = battle.field.foothold(beside.centre, at, gates.shut);
                let place = (gates.ways(caster.army).nearest_open(at), facing);
                let plain =
                    Muster::plain(id, format!("{name}/{}", slot + 1), caster.army, (summon.unit, soldiers), place);
                let muster = Muster { is_summoned: true, service: Service { respawns: 0, until }, ..plain };
                let mut bundle = muster.parts(battle, gates);
                bundle.take_free_ground(lineup, gates, &mut steps.newcomers);
                match roster.0.get(id.index()) {
                    Some(entity) => {
                        let tally = *flags.get(id).tally;
                        bundle.tally = Tally { had: tally.had.saturating_add(soldiers), ..tally };
                        commands.entity(*entity).insert(bundle);
                    }
                    None => {
                        roster.0.push(commands.spawn(bundle).id());
                        powers.summoned.push((index, id));
                    }
                }
                events.write(What::Summoned { by }.of(id));
            }
            Effect::Heal(_) | Effect::Status(_) | Effect::Cure(_) => {}
        }
    }
}
