//! How far each Flag may go in this tick. Those of a group wait for the one with the longest way to go.

use super::{Intent, Steps};
use crate::{
    battle::{ArmyId, Battle, Own, Situation, Standing, Tick, lineup::Lineup},
    data::{Cue, Stat},
};

/// The pivot of a wheel still keeps this share of the slowest's pace, or it would seem to have stopped.
const LEAST_PACE: f32 = 0.3;

pub(in crate::battle) struct Group {
    name: (ArmyId, u32),
    /// Until the last arrives.
    ticks: f32,
    shortest_stride: f32,
}

pub(super) fn speed(battle: &Battle, lineup: &Lineup, own: &Standing, situation: &Situation, intent: Intent) -> f32 {
    let fighter = own.fighter(battle).in_situation(situation);
    let speed = match intent {
        Intent::Close(enemy) => fighter.stat_against(Stat::Speed, &lineup[enemy].fighter(battle)),
        _ => fighter.stat(Stat::Speed),
    };
    speed.min(1e4) as f32
}

pub(in crate::battle) fn set_strides(Tick { battle, lineup, mut flags, steps, .. }: Tick) {
    let Steps { strides, groups, members, .. } = steps;
    strides.clear();
    strides.resize(lineup.flags.len(), 0.0);
    groups.clear();
    members.clear();
    for own in lineup.living() {
        let Own { intent: &mut intent, orders, situation, route, .. } = flags.get(own.id);
        if route.ahead.is_empty() {
            continue;
        }
        let stride = speed(battle, lineup, own, situation, intent) * battle.tick as f32;
        strides[own.id.index()] = stride;
        let is_free = matches!(intent, Intent::March { .. }) && !own.is(Cue::Engaged) && stride > 0.0;
        let Some(number) = orders.current().and_then(|order| order.march()?.group).filter(|_| is_free) else {
            continue;
        };
        let (name, metres) = ((own.army, number), route.length(own.footprint.centre));
        let index = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
            groups.push(Group { name, ticks: 0.0, shortest_stride: stride });
            groups.len() - 1
        });
        let group = &mut groups[index];
        (group.ticks, group.shortest_stride) = (group.ticks.max(metres / stride), group.shortest_stride.min(stride));
        // To dawdle in a passage would hold up those behind.
        members.extend(route.transit.is_none().then_some((own.id.index(), index, metres)));
    }
    for &(flag, group, metres) in members.iter() {
        let pace = (metres / groups[group].ticks.max(1.0)).max(groups[group].shortest_stride * LEAST_PACE);
        strides[flag] = strides[flag].min(pace);
    }
}
