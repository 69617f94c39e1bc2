//! Moves and turns every soldier, sixteen at once. A squad that marches and one that fights each have a kernel, and one
//! that has come to rest sleeps.

use bevy::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16, mask32x16, prelude::*};

use super::{
    InstructionSet, SQUADS_IN_A_CHUNK, Squads,
    blocks::{Movement, SoldierBlock},
    lanes::{Vec2Lanes, Vec2x16, lanes_in},
    melee_lanes::MeleeLanes,
    separation::{Separation, Shoves},
    squad::{Drill, Squad},
};
use crate::{
    battle::{Battle, BattleView, Threads},
    defs::Layout,
    field::Grid,
};

/// Metres a second for each metre from the slot, and for each metre of overlap.
const SEEK_GAIN: f32 = 2.0;
const PUSH_GAIN: f32 = 7.0;
/// The share of the wanted change in velocity, and in heading, made in a second.
const ACCELERATION_RATE: f32 = 8.0;
const TURN_RATE: f32 = 7.0;
/// Metres a second at which a soldier starts to walk, and at which he stops.
const START_WALKING_SPEED: f32 = 0.45;
const STOP_WALKING_SPEED: f32 = 0.2;
/// He breaks into a run at this many cycles of his walk a second, and drops out of it at this many.
const RUN_THRESHOLDS: [f32; 2] = [2.0, 1.6];
/// Those behind the fighting close up by this share of their distance from it, within so many metres.
const PRESS_SHARE: f32 = 0.2;
const PRESS_RANGE: f32 = 9.0;
/// Below this many metres a second, he stands. That also keeps a speed that dies away from the slow subnormal floats.
const STANDSTILL: f32 = 1e-3;
/// Metres that he keeps from blocked ground ahead of him.
const BODY: f32 = 0.2;
/// A squad sleeps once nobody in it moves, or wants to, at this many metres a second.
const SLEEPING_SPEED: f32 = 0.02;

pub(super) fn steer(
    battle: Res<Battle>,
    view: Res<BattleView>,
    threads: Res<Threads>,
    instructions: Res<InstructionSet>,
    separation: Res<Separation>,
    mut squads: ResMut<Squads>,
) {
    let seconds = battle.tick as f32;
    threads.for_each_chunk(&mut squads.0, SQUADS_IN_A_CHUNK, |first, squads| {
        for (index, (shoves, flag)) in
            separation.shoves[first..].iter().zip(&view.flags[first..]).take(squads.len()).enumerate()
        {
            let next = squads.get(index + 1).filter(|next| !next.is_asleep());
            next.into_iter().for_each(|next| next.prefetch(size_of::<SoldierBlock>()));
            let squad = &mut squads[index];
            squad.is_stale = false;
            if squad.is_asleep() && !shoves.are_new {
                squad.ticks_asleep = squad.ticks_asleep.saturating_add(1);
            } else if let Some(scaling) = flag.climb.scaling().filter(|_| !squad.members.is_empty()) {
                squad.lead_climbers(flag, scaling, view.gates.nav_grid_of(flag), seconds);
                dispatch!(instructions.0, simd => squad.measure(simd));
            } else if !squad.members.is_empty() {
                let grid = view.gates.grid_of(flag);
                dispatch!(instructions.0, simd => match squad.drill.foes[0] {
                    Some(_) => squad.steer::<_, true>(simd, shoves, grid, seconds),
                    None => squad.steer::<_, false>(simd, shoves, grid, seconds),
                });
            }
        }
    });
}

impl Squad {
    #[inline(always)]
    fn steer<S: Simd, const FIGHTS: bool>(&mut self, simd: S, shoves: &Shoves, grid: &Grid, seconds: f32) {
        let drill = &self.drill;
        let step = drill.top_speed * seconds;
        let kernel = SteeringKernel::<S, FIGHTS> {
            simd,
            drill,
            grid,
            clear_radius: (grid.open_radius(drill.footprint.centre) - step - 0.3).max(0.0),
            seconds,
            gain_scale: (0.1 / seconds).min(1.0),
        };
        let mut is_still = drill.velocity == Vec2::ZERO;
        // Metres along each axis by which a soldier can leave his slot without touching a neighbour.
        let slack = drill.footprint.spacing / 2.0 - drill.radius;
        self.is_in_order = !FIGHTS && self.slot_frame.is_in_the_open;
        for (index, (block, shoves)) in self.blocks.iter_mut().zip(&shoves.blocks).enumerate() {
            let slot = block.slot.load(simd).to_world(self.slot_frame.facing) + self.slot_frame.origin;
            is_still &= kernel.run(block, slot, shoves.load(simd), self.detours.get(index));
            if self.is_in_order {
                let astray = (block.at.load(simd) - slot).to_local(self.slot_frame.facing);
                self.is_in_order = astray.x.abs().max(astray.y.abs()).simd_lt(slack).all_true();
            }
        }
        self.ticks_asleep = u8::from(is_still);
        self.measure(simd);
    }
}

struct SteeringKernel<'a, S: Simd, const FIGHTS: bool> {
    simd: S,
    drill: &'a Drill,
    grid: &'a Grid,
    /// Metres round the squad's centre in which a step needs no look at the ground.
    clear_radius: f32,
    seconds: f32,
    /// A long tick weakens the pulls, which would otherwise overshoot.
    gain_scale: f32,
}

impl<S: Simd, const FIGHTS: bool> SteeringKernel<'_, S, FIGHTS> {
    /// Returns whether they have all come to rest.
    #[inline(always)]
    fn run(&self, block: &mut SoldierBlock, slot: Vec2x16<S>, shove: Vec2x16<S>, detours: Option<&Vec2Lanes>) -> bool {
        let Self { simd, drill, seconds, .. } = *self;
        let quirks = i32x16::load_array_ref(simd, &block.quirks);
        // Nobody stands exactly on his mark.
        let mut goal = slot + Vec2x16 { x: quirk(quirks, 1) - 0.5, y: quirk(quirks, 2) - 0.5 } * drill.stray;
        let melee = if FIGHTS { MeleeLanes::nearest(simd, &drill.foes, slot) } else { MeleeLanes::none(simd) };
        let in_reach = melee.to_foe.length_squared().simd_lt(drill.arm * drill.arm) & mask32x16::splat(simd, FIGHTS);
        if FIGHTS {
            let pressing = melee.to_foe.clamp_length_max(PRESS_RANGE) * PRESS_SHARE;
            goal = goal + Vec2x16::select(in_reach, melee.sidestep + melee.to_foe * 0.3, pressing);
        }

        let wanted = self.wanted_velocity(block.at.load(simd), goal, shove, detours);
        let velocity = block.velocity.load(simd);
        let velocity = velocity + (wanted - velocity) * (ACCELERATION_RATE * seconds).min(1.0);
        let moves = velocity.length_squared().simd_ge(STANDSTILL * STANDSTILL);
        let velocity = self.walk(block, Vec2x16::select(moves, velocity, Vec2x16::splat(simd, Vec2::ZERO)), moves);
        let speed = velocity.length();

        let motion = i32x16::load_array_ref(simd, &block.motion);
        let was_running = motion.simd_eq(Movement::Run as i32);
        let was_walking = motion.simd_eq(Movement::Walk as i32) | was_running;
        let threshold = self.either(was_walking, STOP_WALKING_SPEED, START_WALKING_SPEED);
        let walks = speed.simd_gt(threshold * self.either(in_reach, 2.5, 1.0));
        let look = self.look(block, (slot, melee.to_foe), (velocity, speed, walks));
        let (heading, turns) = turn(block.heading.load(simd), look, (TURN_RATE * seconds).min(1.0));
        block.heading.store(heading);

        let hurry = drill.strides[0] * if drill.is_running { 0.6 } else { 1.0 };
        let runs = speed.simd_gt(self.either(was_running, hurry * RUN_THRESHOLDS[1], hurry * RUN_THRESHOLDS[0]));
        let steps = (speed * seconds).copysign(velocity.dot(heading) + speed * 0.5);
        let stride = self.either(runs, drill.strides[1], drill.strides[0]) * (quirk(quirks, 0) * 0.1 + 0.95);
        let standing = (quirk(quirks, 3) * 0.3 + 0.85) * (seconds / drill.standing_seconds);
        walks.select(steps / stride, in_reach.select(melee.lead, standing)).store_array(&mut block.cycles);
        let [stand, walk, run, strike] =
            [Movement::Stand, Movement::Walk, Movement::Run, Movement::Strike].map(|motion| motion as i32);
        let gait = runs.select(i32x16::splat(simd, run), i32x16::splat(simd, walk));
        let pose = in_reach.select(i32x16::splat(simd, strike), i32x16::splat(simd, stand));
        walks.select(gait, pose).store_array(&mut block.motion);

        let fastest = wanted.length_squared().max(speed * speed);
        (fastest.simd_gt(SLEEPING_SPEED * SLEEPING_SPEED) | turns).all_false()
    }

    #[inline(always)]
    fn either(&self, mask: mask32x16<S>, if_true: f32, if_false: f32) -> f32x16<S> {
        mask.select(f32x16::splat(self.simd, if_true), f32x16::splat(self.simd, if_false))
    }

    #[inline(always)]
    fn wanted_velocity(
        &self,
        at: Vec2x16<S>,
        goal: Vec2x16<S>,
        shove: Vec2x16<S>,
        detours: Option<&Vec2Lanes>,
    ) -> Vec2x16<S> {
        let Drill { velocity, top_speed, .. } = *self.drill;
        let mut pull = (goal - velocity * self.seconds - at) * (SEEK_GAIN * self.gain_scale) + velocity;
        if let Some(detours) = detours {
            let way = detours.load(self.simd) - at;
            let is_led = way.length_squared().simd_gt(0.04);
            pull = Vec2x16::select(is_led, way * (top_speed * self.gain_scale / way.length()), pull);
        }
        let push = shove * (PUSH_GAIN * self.gain_scale);
        let wanted = pull + push;
        if pull.length_squared().max(wanted.length_squared()).simd_gt(top_speed * top_speed).any_true() {
            return (pull.clamp_length_max(top_speed) + push).clamp_length_max(top_speed);
        }
        wanted
    }

    /// Takes the step as far as the ground allows, and returns what that leaves of the velocity.
    #[inline(always)]
    fn walk(&self, block: &mut SoldierBlock, velocity: Vec2x16<S>, moves: mask32x16<S>) -> Vec2x16<S> {
        let at = block.at.load(self.simd);
        let from_centre = (at - self.drill.footprint.centre).length_squared();
        let wary = from_centre.simd_ge(self.clear_radius * self.clear_radius) & moves;
        let before = block.at;
        let to = at + velocity * self.seconds;
        block.velocity.store(velocity);
        block.at.store(to);
        if wary.all_false() {
            return velocity;
        }
        // Only one who comes near to another cell can meet blocked ground.
        let reached = to + velocity * (BODY / velocity.length());
        let [own, next] = [at - self.grid.origin, reached - self.grid.origin];
        let stays = own.x.floor().simd_eq(next.x.floor()) & own.y.floor().simd_eq(next.y.floor());
        let mut ahead = before;
        ahead.store(reached);
        keep_to_open_ground(self.grid, block, [&before, &ahead], (wary & !stays).to_bitmask(), self.seconds);
        block.velocity.load(self.simd)
    }

    /// The way that each wants to face.
    #[inline(always)]
    fn look(
        &self,
        block: &SoldierBlock,
        (slot, to_foe): (Vec2x16<S>, Vec2x16<S>),
        (velocity, speed, walks): (Vec2x16<S>, f32x16<S>, mask32x16<S>),
    ) -> Vec2x16<S> {
        let Self { simd, drill, .. } = *self;
        let footprint = &drill.footprint;
        let ahead = Vec2x16::splat(simd, footprint.facing);
        if drill.is_backing {
            return ahead;
        }
        let hurries = walks & speed.simd_gt(2.0 * START_WALKING_SPEED);
        if FIGHTS {
            return Vec2x16::select(hurries, velocity, to_foe);
        }
        if let Some(target) = drill.shoots_at {
            return Vec2x16::select(hurries, velocity, Vec2x16::splat(simd, target) - block.at.load(simd));
        }
        let mut outward = ahead;
        if footprint.layout == Layout::Square {
            let local = (slot - footprint.centre).to_local(footprint.facing);
            let half = footprint.half_size();
            let one = f32x16::splat(simd, 1.0);
            let is_at_an_end = (local.x.abs() - half.x).simd_ge(local.y.abs() - half.y);
            outward =
                Vec2x16::select(is_at_an_end, ahead * one.copysign(local.x), ahead.perp() * one.copysign(local.y));
        }
        Vec2x16::select(if drill.velocity == Vec2::ZERO { hurries } else { walks }, velocity, outward)
    }
}

/// One of each soldier's quirks, from 0 to 1.
#[inline(always)]
fn quirk<S: Simd>(bits: i32x16<S>, index: u32) -> f32x16<S> {
    f32x16::float_from((bits >> (8 * index)) & 255) * (1.0 / 256.0)
}

/// Turns unit vectors part of the way toward `look`, without trigonometry. Also returns which of them had to.
#[inline(always)]
fn turn<S: Simd>(heading: Vec2x16<S>, look: Vec2x16<S>, share: f32) -> (Vec2x16<S>, mask32x16<S>) {
    let ahead = heading.dot(look);
    let aside = heading.perp().dot(look);
    let turns = aside.abs().simd_gt(ahead * 0.01);
    if turns.all_false() {
        return (heading, turns);
    }
    // Adding 0 takes the sign off a zero, on which instruction sets differ.
    let sine = ahead.simd_gt(0.0).select(aside / look.length(), f32x16::splat(ahead.simd, 1.0).copysign(aside + 0.0));
    let turned = heading + heading.perp() * (sine * share);
    (Vec2x16::select(turns, turned * (1.0 / turned.length()), heading), turns)
}

#[inline(never)]
fn keep_to_open_ground(
    grid: &Grid,
    block: &mut SoldierBlock,
    [before, ahead]: [&Vec2Lanes; 2],
    lanes: u64,
    seconds: f32,
) {
    for lane in lanes_in(lanes) {
        let (from, reached) = (before.get(lane), ahead.get(lane));
        let is_far_from_walls = from.distance_squared(reached) < grid.open_radius(from).powi(2);
        if !is_far_from_walls && !grid.is_short_step_clear(from, reached) {
            let to = slide(grid, from, block.velocity.get(lane) * seconds);
            block.at.set(lane, to);
            block.velocity.set(lane, (to - from) / seconds);
        }
    }
}

/// Takes as much of the step as the ground allows, and then the rest along each axis.
fn slide(grid: &Grid, from: Vec2, step: Vec2) -> Vec2 {
    let walk = |from: Vec2, step: Vec2| {
        let (direction, length) = step.normalize_and_length();
        let to = from + direction * (grid.reach(from, direction, length + BODY) - BODY).max(0.0);
        if grid.can_stand(to) { to } else { from }
    };
    let stopped = walk(from, step);
    let rest = from + step - stopped;
    if rest.length_squared() < 1e-6 { stopped } else { walk(walk(stopped, rest.with_y(0.0)), rest.with_x(0.0)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn a_step_into_a_wall_slides_along_it() {
        let grid = grid_where(IVec2::splat(20), |point| point.x < 0.0);
        let end = slide(&grid, Vec2::new(-0.5, 0.0), Vec2::ONE);
        assert!((-0.25..0.0).contains(&end.x) && (end.y - 1.0).abs() < 1e-3, "{end}");
    }

    #[test]
    fn no_step_ends_on_blocked_ground_or_beyond_a_wall() {
        for seed in 0..20 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 16);
            let mut at = random_open_point(&mut rng, &grid);
            let reachable = flood_fill(&grid, grid.cell_of(at));
            for _ in 0..200 {
                at = slide(&grid, at, random_direction(&mut rng) * 1.5);
                assert!(reachable.contains(&grid.cell_of(at)), "seed {seed}, at {at}");
            }
        }
    }

    #[test]
    fn a_soldier_turns_to_face_any_way_even_right_about() {
        let mut rng = seeded(0);
        for look in std::iter::repeat_with(|| random_direction(&mut rng)).take(50).chain([Vec2::NEG_X]) {
            let mut headings = Vec2Lanes::splat(Vec2::X);
            for _ in 0..40 {
                dispatch!(InstructionSet::default().0, simd => {
                    headings.store(turn(headings.load(simd), Vec2x16::splat(simd, look * 7.0), 0.35).0)
                });
            }
            let heading = headings.get(0);
            assert!(heading.is_normalized() && heading.distance(look) < 0.02, "{heading} for {look}");
        }
    }
}
