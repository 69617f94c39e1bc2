//! A squad's living soldiers in flat arrays, in the order of their slots.
//!
//! The entities are the truth. The arrays are read from them whenever the ranks change, and written back after each tick.

use std::mem::offset_of;

use bevy::prelude::*;
use fearless_simd::dispatch;

use super::{
    Animator, AnimatorState, Body, InstructionSet, SQUADS_IN_A_CHUNK, Squads, SubUnit,
    animator::AnimationClock,
    lanes::{LANES, Vec2Lanes},
    soldier::Quirks,
    squad::Squad,
};
use crate::{
    battle::{Battle, BattleView, Threads},
    field::Grid,
};

/// Entities handed to a thread at a time.
const SOLDIERS_IN_A_CHUNK: usize = 2048;

/// Lanes beyond the last soldier repeat him, so no kernel need leave them out. What the entities are given comes first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct SoldierBlock {
    pub at: Vec2Lanes,
    pub heading: Vec2Lanes,
    /// A [`Movement`].
    pub motion: [i32; LANES],
    /// Cycles of his clip in this tick. For one who strikes, how far his swing is ahead of the beat.
    pub cycles: [f32; LANES],
    pub velocity: Vec2Lanes,
    /// In the squad's `slot_frame`.
    pub slot: Vec2Lanes,
    /// The bits of his [`Quirks`].
    pub quirks: [i32; LANES],
}

/// What the kernels have a soldier do.
#[derive(Clone, Copy)]
pub(super) enum Movement {
    Stand,
    Walk,
    Run,
    Strike,
}

/// Reads the soldiers of each squad whose ranks have changed, and lays out the slots of each that has moved.
pub(super) fn load_blocks(
    battle: Res<Battle>,
    view: Res<BattleView>,
    threads: Res<Threads>,
    instructions: Res<InstructionSet>,
    mut squads: ResMut<Squads>,
    soldiers: Query<(&SubUnit, &Body, &Animator)>,
) {
    threads.for_each_chunk(&mut squads.0, SQUADS_IN_A_CHUNK, |first, squads| {
        for (squad, flag) in squads.iter_mut().zip(&view.flags[first..]) {
            if squad.is_stale {
                let count = squad.members.len().div_ceil(LANES);
                squad.blocks.reserve_exact(count.saturating_sub(squad.blocks.len()));
                squad.blocks.resize(count, default());
                squad.is_in_order = false;
            }
            if squad.members.is_empty() {
                squad.sections.clear();
                continue;
            }
            let nav_grid = view.gates.nav_grid_of(flag);
            squad.lay_out_slots(flag, nav_grid);
            if squad.is_stale {
                squad.load(&soldiers, &nav_grid.grid, battle.tick as f32);
                dispatch!(instructions.0, simd => squad.measure(simd));
            }
        }
    });
}

impl Squad {
    fn load(&mut self, soldiers: &Query<(&SubUnit, &Body, &Animator)>, grid: &Grid, seconds: f32) {
        for index in 0..self.blocks.len() * LANES {
            let slot = index.min(self.members.len() - 1);
            let Ok((soldier, body, animator)) = soldiers.get(self.members[slot]) else { continue };
            let body = if body.is_placed() { *body } else { self.place(slot, soldier.quirks, grid) };
            let block = &mut self.blocks[index / LANES];
            let lane = index % LANES;
            block.at.set(lane, body.at);
            block.heading.set(lane, body.heading);
            block.velocity.set(lane, (body.at - body.before) / seconds);
            block.quirks[lane] = soldier.quirks.to_bits();
            block.motion[lane] = match animator.state {
                AnimatorState::Move => Movement::Walk,
                AnimatorState::Run => Movement::Run,
                _ => Movement::Stand,
            } as i32;
        }
        self.wake();
    }

    #[cold]
    fn place(&self, slot: usize, quirks: Quirks, grid: &Grid) -> Body {
        let mark = self.slot_of(slot);
        let near_it = mark + (Vec2::new(quirks.get(1), quirks.get(2)) - 0.5) * self.drill.stray;
        // Another's slot is a last resort: rounding may put one at the water's very edge.
        let mut choices = [near_it, mark].into_iter().chain((0..slot).map(|other| self.slot_of(other)));
        let at = choices.find(|point| grid.can_stand(*point)).unwrap_or(mark);
        Body { at, before: at, heading: self.drill.footprint.facing }
    }

    /// Has the processor fetch so many bytes from the start of each block.
    #[inline]
    pub(super) fn prefetch(&self, bytes: usize) {
        for block in self.blocks.iter().take(16) {
            (0..bytes)
                .step_by(64)
                .for_each(|offset| prefetch(std::ptr::from_ref(block).cast::<i8>().wrapping_add(offset)));
        }
    }

    pub(super) fn position_of(&self, slot: usize) -> Vec2 {
        self.blocks[slot / LANES].at.get(slot % LANES)
    }
}

#[inline(always)]
fn prefetch(_address: *const i8) {
    // SAFETY: a prefetch is only a hint, and every x86-64 processor has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address, std::arch::x86_64::_MM_HINT_T0);
    }
}

/// Writes the arrays back to the entities, and plays their clips.
pub(super) fn show_soldiers(
    battle: Res<Battle>,
    view: Res<BattleView>,
    threads: Res<Threads>,
    squads: Res<Squads>,
    mut soldiers: Query<(&SubUnit, &mut Body, &mut Animator)>,
) {
    let clock = AnimationClock::new(battle.tick, view.seconds);
    for (soldiers, mut bodies, mut animators) in soldiers.contiguous_iter_mut().into_iter().flatten() {
        let bodies = (&mut *bodies, SOLDIERS_IN_A_CHUNK);
        threads.for_each_pair(bodies, (&mut *animators, SOLDIERS_IN_A_CHUNK), |first, bodies, animators| {
            let mut flag = None;
            for ((soldier, body), animator) in soldiers[first..].iter().zip(bodies).zip(animators) {
                // Entities lie in the order in which they were spawned, and so jump about among their squad's blocks.
                if flag.replace(soldier.flag) != Some(soldier.flag) {
                    let next = squads.0.get(soldier.flag.index() + 1);
                    next.into_iter().for_each(|next| next.prefetch(offset_of!(SoldierBlock, velocity)));
                }
                if !animator.is_alive() {
                    animator.fall(&clock);
                    continue;
                }
                let squad = &squads.0[soldier.flag.index()];
                let Some(block) = squad.blocks.get(soldier.slot as usize / LANES) else { continue };
                let lane = soldier.slot as usize % LANES;
                if squad.is_stirring() {
                    let at = block.at.get(lane);
                    let before = if body.is_placed() { body.at } else { at };
                    *body = Body { at, before, heading: block.heading.get(lane) };
                }
                let state = squad.clips[block.motion[lane] as usize % squad.clips.len()];
                animator.follow(state, block.cycles[lane], (soldier.quirks, squad.has_loosed), &clock);
            }
        });
    }
}
