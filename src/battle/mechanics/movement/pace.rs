//! How far each Flag may go in this tick. Those of a group wait for the one with the longest way to go.

use super::{CONTACT, Intent};
use crate::{
    battle::{ActiveTags, BatchContext, Battle, FlagId, FlagMut, FlagSnapshot, StepContext, flag_index::FlagIndex},
    defs::{Stat, StateTag},
};

/// The pivot of a wheel still keeps this share of the slowest's pace, or it would seem to have stopped.
const LEAST_PACE: f32 = 0.3;
/// A Flag that is no farther than this from contact with its foe stands still.
const CLOSE_ENOUGH: f32 = 1e-3;

/// The army's number, and the group's.
type GroupName = (u8, u32);

pub(in crate::battle) struct MarchGroup {
    name: GroupName,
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

pub(super) struct Marcher {
    id: FlagId,
    group: GroupName,
    metres_to_go: f32,
    stride: f32,
    is_in_transit: bool,
}

pub(in crate::battle) fn set_strides(BatchContext { battle, flag_index, mut flags, notes, .. }: BatchContext) {
    notes.movement.marchers.clear();
    for own in flags.living() {
        let FlagMut { intent: &mut intent, orders, tags, targets, route, .. } = flags.get(own.id);
        let has_closed = |foe| intent == Intent::Close(foe) && own.gap_to(&flag_index[foe]) < CONTACT + CLOSE_ENOUGH;
        if route.ahead.is_empty() || (route.ahead.len() == 1 && targets.engaged_foe().is_some_and(has_closed)) {
            route.stride = 0.0;
            continue;
        }
        route.stride = speed(battle, flag_index, own, tags, intent) * battle.tick as f32;
        let is_free = matches!(intent, Intent::March { .. }) && !own.is(StateTag::Engaged) && route.stride > 0.0;
        if is_free && let Some(number) = orders.current().and_then(|order| order.march()?.group) {
            notes.movement.marchers.push(Marcher {
                id: own.id,
                group: (own.army.0, number),
                metres_to_go: route.length(own.footprint.centre),
                stride: route.stride,
                is_in_transit: route.transit.is_some(),
            });
        }
    }
}

pub(in crate::battle) fn keep_groups_together(StepContext { mut flags, movement, batches, .. }: StepContext) {
    let groups = &mut movement.groups;
    let marchers = || batches.iter().flat_map(|batch| &batch.notes.movement.marchers);
    groups.clear();
    for &Marcher { group: name, metres_to_go, stride, .. } in marchers() {
        let index = groups.binary_search_by_key(&name, |group| group.name).unwrap_or_else(|index| {
            groups.insert(index, MarchGroup { name, ticks: 0.0, shortest_stride: stride });
            index
        });
        let group = &mut groups[index];
        group.ticks = group.ticks.max(metres_to_go / stride);
        group.shortest_stride = group.shortest_stride.min(stride);
    }
    // To dawdle in a passage would hold up those behind.
    for marcher in marchers().filter(|marcher| !marcher.is_in_transit) {
        let group = &groups[groups.partition_point(|group| group.name < marcher.group)];
        let pace = (marcher.metres_to_go / group.ticks.max(1.0)).max(group.shortest_stride * LEAST_PACE);
        flags.get(marcher.id).route.stride = marcher.stride.min(pace);
    }
}
