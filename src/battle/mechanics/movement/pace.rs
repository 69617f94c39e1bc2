//! How far each Flag may go in this tick. Those of a group wait for the one with the longest way to go.

use super::{Intent, MovementScratch};
use crate::{
    battle::{ActiveTags, ArmyId, Battle, FlagMut, FlagSnapshot, StepContext, flag_index::FlagIndex},
    defs::{Stat, StateTag},
};

/// The pivot of a wheel still keeps this share of the slowest's pace, or it would seem to have stopped.
const LEAST_PACE: f32 = 0.3;

pub(in crate::battle) struct MarchGroup {
    name: (ArmyId, u32),
    /// Until the last arrives.
    ticks: f32,
    shortest_stride: f32,
}

pub(super) fn speed(
    battle: &Battle,
    flag_index: &FlagIndex,
    own: &FlagSnapshot,
    tags: &ActiveTags,
    intent: Intent,
) -> f32 {
    let stats = own.stats(battle).in_situation(tags);
    let speed = match intent {
        Intent::Close(enemy) => stats.stat_against(Stat::Speed, &flag_index[enemy].stats(battle)),
        _ => stats.stat(Stat::Speed),
    };
    speed.min(1e4) as f32
}

pub(in crate::battle) fn set_strides(StepContext { battle, flag_index, mut flags, movement, .. }: StepContext) {
    let MovementScratch { strides, groups, members, .. } = movement;
    strides.clear();
    strides.resize(flag_index.flags.len(), 0.0);
    groups.clear();
    members.clear();
    for own in flag_index.living() {
        let FlagMut { intent: &mut intent, orders, tags, route, .. } = flags.get(own.id);
        if route.ahead.is_empty() {
            continue;
        }
        let stride = speed(battle, flag_index, own, tags, intent) * battle.tick as f32;
        strides[own.id.index()] = stride;
        let is_free = matches!(intent, Intent::March { .. }) && !own.is(StateTag::Engaged) && stride > 0.0;
        if !is_free {
            continue;
        }
        let Some(number) = orders.current().and_then(|order| order.march()?.group) else { continue };
        let name = (own.army, number);
        let metres = route.length(own.footprint.centre);
        let index = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
            groups.push(MarchGroup { name, ticks: 0.0, shortest_stride: stride });
            groups.len() - 1
        });
        let group = &mut groups[index];
        group.ticks = group.ticks.max(metres / stride);
        group.shortest_stride = group.shortest_stride.min(stride);
        // To dawdle in a passage would hold up those behind.
        members.extend(route.transit.is_none().then_some((own.id.index(), index, metres)));
    }
    for &(flag, group, metres) in members.iter() {
        let pace = (metres / groups[group].ticks.max(1.0)).max(groups[group].shortest_stride * LEAST_PACE);
        strides[flag] = strides[flag].min(pace);
    }
}
