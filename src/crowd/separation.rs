//! How hard each soldier is shoved by those whom he overlaps.
//!
//! A block's soldiers stand in a few ranks. So each is weighed, sixteen at once, against the few others who are near the
//! rectangle round them.

use bevy::prelude::*;
use fearless_simd::{dispatch, prelude::*};

use super::{
    InstructionSet, SQUADS_IN_A_CHUNK, Squads,
    lanes::{LANES, Vec2Lanes, Vec2x16, bits_in, lanes_in},
    sections::SECTION,
    squad::Squad,
};
use crate::{
    battle::Threads,
    field::{CircleGrid, GridCircle},
};

/// A block in which nobody overlapped by this many metres, or whose shoves are as they were, looks again only once in
/// `CALM_TICKS`.
const CALM_OVERLAP: f32 = 0.03;
const CALM_TICKS: usize = 4;
/// A shove that changes by fewer metres than this is as it was.
const NUDGE: f32 = 0.01;
const BLOCKS_IN_A_MASK: usize = u64::BITS as usize / LANES;

#[derive(Resource, Default)]
pub(super) struct Separation {
    /// By Flag.
    pub shoves: Vec<Shoves>,
    /// Each section's Flag and number.
    grid: CircleGrid<(u32, u32)>,
    ticks: usize,
}

#[derive(Default)]
pub(super) struct Shoves {
    /// For each soldier, the metres by which he would have to move to overlap nobody.
    pub blocks: Vec<Vec2Lanes>,
    /// For each section, a bit for each block that is not calm.
    restless: Vec<u8>,
    is_calm: bool,
    /// They have changed in this tick.
    pub are_new: bool,
}

pub(super) fn find_shoves(
    squads: Res<Squads>,
    threads: Res<Threads>,
    instructions: Res<InstructionSet>,
    mut separation: ResMut<Separation>,
) {
    separation.update(&squads.0, &threads, *instructions);
}

impl Separation {
    fn update(&mut self, squads: &[Squad], threads: &Threads, instructions: InstructionSet) {
        let Self { shoves, grid, ticks } = self;
        *ticks += 1;
        shoves.resize_with(squads.len(), Shoves::default);
        grid.rebuild(squads.iter().zip(0..).flat_map(|(squad, flag)| {
            squad.sections.iter().zip(0..).map(move |(section, number)| GridCircle {
                centre: section.centre,
                radius: section.radius + squad.drill.radius,
                item: (flag, number),
            })
        }));
        threads.for_each_chunk(shoves, SQUADS_IN_A_CHUNK, |first, shoves| {
            for ((shoves, squad), flag) in shoves.iter_mut().zip(&squads[first..]).zip(first..) {
                shoves.are_new = false;
                if squad.is_stale {
                    shoves.blocks.resize(squad.blocks.len(), default());
                    shoves.restless.clear();
                    shoves.restless.resize(squad.sections.len(), u8::MAX);
                    shoves.is_calm = false;
                }
                let is_its_turn = (*ticks + flag).is_multiple_of(CALM_TICKS);
                if !is_its_turn && (squad.is_asleep() || shoves.is_calm) {
                    continue;
                }
                for (number, own) in squad.sections.iter().enumerate() {
                    let near = grid.around(own.centre, own.radius + squad.drill.radius);
                    let near = near.filter(|(other, _)| *other as usize != flag || !squad.is_in_order);
                    let near = near.map(|(flag, number)| (&squads[flag as usize], number as usize));
                    let due = if is_its_turn { u8::MAX } else { shoves.restless[number] };
                    if due != 0 && (!squad.is_asleep() || near.clone().any(|(other, _)| !other.is_asleep())) {
                        dispatch!(instructions.0, simd => shoves.update(simd, (squad, number), near, due));
                    }
                }
                shoves.is_calm = shoves.restless.iter().all(|blocks| *blocks == 0);
            }
        });
    }
}

impl Shoves {
    /// `due` has a bit for each of the section's blocks that is to look.
    #[inline(always)]
    fn update<'a, S: Simd>(
        &mut self,
        simd: S,
        (squad, number): (&Squad, usize),
        near: impl Iterator<Item = (&'a Squad, usize)>,
        due: u8,
    ) {
        let own = &squad.sections[number];
        let blocks = squad.blocks_of(number);
        let due = u64::from(due) & ((1 << blocks.len()) - 1);
        let mut sums = [Vec2x16::splat(simd, Vec2::ZERO); SECTION];
        for (other, other_number) in near {
            let apart = squad.drill.radius + other.drill.radius;
            let closeness = (apart * apart).recip();
            if !own.is_near(&other.sections[other_number], apart) {
                continue;
            }
            // A loop of unknown length costs a mispredicted branch, so the soldiers of several blocks share one.
            let blocks_near = other.blocks_of(other_number);
            for first in blocks_near.clone().step_by(BLOCKS_IN_A_MASK) {
                let mut places = [Vec2Lanes::default(); BLOCKS_IN_A_MASK];
                let mut masks = [0; SECTION];
                let mut any = 0;
                for (index, part) in (first..blocks_near.end).zip(0..BLOCKS_IN_A_MASK) {
                    places[part] = other.blocks[index].at;
                    let local = places[part].load(simd).to_local(own.facing);
                    let soldiers = (1 << (other.members.len() - index * LANES).min(LANES)) - 1;
                    if local.near(own.bounds, apart) & soldiers == 0 {
                        continue;
                    }
                    for block in lanes_in(due).map(|block| block % SECTION) {
                        masks[block] |= (local.near(own.blocks[block], apart) & soldiers) << (part * LANES);
                        any |= u64::from(masks[block] != 0) << block;
                    }
                }
                for block in lanes_in(any).map(|block| block % SECTION) {
                    let at = squad.blocks[blocks.start + block].at.load(simd);
                    let mut sum = sums[block];
                    for soldier in bits_in(masks[block]) {
                        sum = sum + shove(at - places[soldier / LANES].get(soldier % LANES), closeness);
                    }
                    sums[block] = sum;
                }
            }
        }
        for block in lanes_in(due).map(|block| block % SECTION) {
            let kept = &mut self.blocks[blocks.start + block];
            let has_changed = (sums[block] - kept.load(simd)).length_squared().simd_gt(NUDGE * NUDGE).any_true();
            let overlaps = sums[block].length_squared().simd_ge(CALM_OVERLAP * CALM_OVERLAP).any_true();
            self.restless[number] &= !(1 << block);
            self.restless[number] |= u8::from(has_changed && overlaps) << block;
            if has_changed || !squad.is_asleep() {
                kept.store(sums[block]);
                self.are_new = true;
            }
        }
        self.restless[number] &= ((1_u32 << blocks.len()) - 1) as u8;
    }
}

/// `closeness` is 1 over the square of the distance at which two touch.
#[inline(always)]
fn shove<S: Simd>(away: Vec2x16<S>, closeness: f32) -> Vec2x16<S> {
    // Close to `apart / distance - 1`, with no root to take and no pole where he meets himself.
    let depth = (1.0 - away.length_squared() * closeness).max(0.0);
    let square = depth * depth;
    let fourth = square * square;
    away * (depth * 0.5 + square * 0.45 + fourth * fourth * 4.0)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::{random_direction, random_point, seeded};

    fn squad_of(places: &[Vec2], radius: f32, facing: Vec2) -> Squad {
        let mut squad = Squad { members: vec![Entity::PLACEHOLDER; places.len()], is_stale: true, ..default() };
        squad.drill.radius = radius;
        squad.drill.footprint.facing = facing;
        squad.blocks.resize(places.len().div_ceil(LANES), default());
        for index in 0..squad.blocks.len() * LANES {
            squad.blocks[index / LANES].at.set(index % LANES, places[index.min(places.len() - 1)]);
        }
        dispatch!(InstructionSet::default().0, simd => squad.measure(simd));
        squad
    }

    fn shoves_of(squads: &[Squad]) -> Vec<Vec2> {
        let mut separation = Separation::default();
        separation.update(squads, &default(), default());
        let each = squads.iter().zip(&separation.shoves).flat_map(|(squad, shoves)| {
            (0..squad.members.len()).map(|slot| shoves.blocks[slot / LANES].get(slot % LANES))
        });
        each.collect()
    }

    #[test]
    fn two_soldiers_push_each_other_apart_only_if_they_overlap() {
        let pair = |x: f32| shoves_of(&[Vec2::ZERO, Vec2::X * x].map(|at| squad_of(&[at], 0.5, Vec2::X)));
        let overlapping = pair(0.8);
        assert!(overlapping[1].distance(Vec2::X * 0.2) < 0.02, "{overlapping:?}");
        assert_eq!(overlapping[0], -overlapping[1]);
        assert_eq!([pair(1.01), pair(0.0)], [[Vec2::ZERO; 2]; 2]);
    }

    #[test]
    fn every_pair_that_overlaps_is_found() {
        let mut pushed = 0;
        for seed in 0..12 {
            let mut rng = seeded(seed);
            // From a crush to a long column, in squads of less than a block and of more than a section.
            let extent = [Vec2::splat(3.0), Vec2::splat(12.0), Vec2::new(1.0, 60.0)][seed as usize % 3];
            let middle = random_point(&mut rng, Vec2::splat(800.0));
            let squads = [5, 37, 150].map(|count| {
                let middle = middle + random_point(&mut rng, extent);
                let mut places: Vec<_> = (0..count).map(|_| middle + random_point(&mut rng, extent)).collect();
                places.sort_by(|a, b| a.y.total_cmp(&b.y));
                squad_of(&places, rng.random_range(0.2..0.5), random_direction(&mut rng))
            });
            let all = squads
                .iter()
                .flat_map(|squad| (0..squad.members.len()).map(|slot| (squad.position_of(slot), squad.drill.radius)));
            for ((at, radius), found) in all.clone().zip(shoves_of(&squads)) {
                let one = |(other, other_radius): (Vec2, f32)| {
                    let mut lanes = Vec2Lanes::splat(at - other);
                    let closeness = (radius + other_radius).powi(-2);
                    dispatch!(InstructionSet::default().0, simd => lanes.store(shove(lanes.load(simd), closeness)));
                    lanes.get(0)
                };
                assert!(found.distance(all.clone().map(one).sum()) < 1e-3, "seed {seed}, at {at}");
                pushed += usize::from(found != Vec2::ZERO);
            }
        }
        assert!(pushed > 1000, "only {pushed} soldiers were pushed");
    }
}
