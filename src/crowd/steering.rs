//! Moves, turns and animates every soldier.

use bevy::prelude::*;

use super::{
    Animator, AnimatorState, Body, Squads, SubUnit,
    animator::fraction,
    melee_lanes::SWING_SECONDS,
    neighbours::Disc,
    slots::Slots,
    squad::Squad,
    threads::{CrowdThreads, Separation, SoldierColumns},
};
use crate::{
    battle::{Battle, BattleView, Gates},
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
const FLINCH_SECONDS: f32 = 0.45;
const FALL_SECONDS: f32 = 1.1;
const CHEER_SECONDS: f32 = 1.1;
const IDLE_SECONDS: f32 = 3.2;

struct SteeringContext<'a> {
    gates: &'a Gates,
    squads: &'a [Squad],
    slots: &'a [Vec2],
    pushes: &'a [Vec2],
    seconds: f32,
    /// A long tick weakens the pulls, which would otherwise overshoot.
    gain_scale: f32,
}

pub(super) fn steer(
    battle: Res<Battle>,
    view: Res<BattleView>,
    squads: Res<Squads>,
    slots: Res<Slots>,
    mut separation: ResMut<Separation>,
    threads: Res<CrowdThreads>,
    mut soldiers: Query<(&SubUnit, &mut Body, &mut Animator)>,
) {
    let seconds = battle.tick as f32;
    let neighbours = separation.finish();
    let context = SteeringContext {
        gates: &view.gates,
        squads: &squads.0,
        slots: &slots.0,
        pushes: &neighbours.pushes,
        seconds,
        gain_scale: (0.1 / seconds).min(1.0),
    };
    neighbours.discs.resize(soldiers.iter().len(), Disc::default());
    let mut first = 0;
    for (soldiers, mut bodies, mut animators) in soldiers.contiguous_iter_mut().into_iter().flatten() {
        let discs = &mut neighbours.discs[first..first + soldiers.len()];
        threads.for_each_batch((soldiers, &mut bodies, &mut animators, discs), |before, columns| {
            context.update_all(first + before, columns)
        });
        first += soldiers.len();
    }
    let living = squads.0.iter().filter(|squad| !squad.members.is_empty());
    neighbours.origin = battle.field.open.grid.origin;
    neighbours.largest = living.map(|squad| squad.radius).fold(0.05, f32::max);
    threads.start(&mut separation);
}

impl SteeringContext<'_> {
    fn update_all(&self, first: usize, (soldiers, bodies, animators, discs): SoldierColumns) {
        for ((((soldier, body), animator), disc), index) in
            soldiers.iter().zip(bodies).zip(animators).zip(discs).zip(first..)
        {
            self.update(soldier, body, animator);
            let radius = if animator.is_alive() { self.squads[soldier.flag.index()].radius } else { 0.0 };
            *disc = Disc { at: body.at, radius };
            body.disc = index as u32;
        }
    }

    #[inline]
    fn update(&self, soldier: &SubUnit, body: &mut Body, animator: &mut Animator) {
        if !animator.is_alive() {
            return animator.advance(self.seconds / FALL_SECONDS, self.seconds);
        }
        let squad = &self.squads[soldier.flag.index()];
        let slot = self.slots[(squad.first_slot + soldier.slot) as usize];
        let quirks = soldier.quirks;
        // Nobody stands exactly on his mark.
        let mut goal = slot + (Vec2::new(quirks.get(1), quirks.get(2)) - 0.5) * (squad.disorder * squad.spacing);
        if !body.is_placed() {
            return self.place(body, squad, [goal, slot], soldier);
        }

        let contacts = squad.foes.iter().map_while(Option::as_ref);
        let nearest = contacts
            .map(|contact| (contact.toward(slot), contact))
            .reduce(|a, b| if a.0.length_squared() <= b.0.length_squared() { a } else { b });
        let to_foe = nearest.map(|(to_foe, _)| to_foe);
        let arm = squad.spacing + 0.5;
        let lane =
            nearest.filter(|(to_foe, _)| to_foe.length_squared() < arm * arm).map(|(_, contact)| contact.lane(slot));
        let in_reach = lane.is_some();
        match (to_foe, &lane) {
            (Some(to_foe), Some(lane)) => goal += lane.sidestep + to_foe * 0.3,
            (Some(to_foe), None) => goal += to_foe.clamp_length_max(PRESS_RANGE) * PRESS_SHARE,
            (None, _) => {}
        }

        let pull = match body.detour {
            Some(detour) if detour.distance_squared(body.at) > 0.04 => {
                (detour - body.at).normalize() * squad.top_speed * self.gain_scale
            }
            _ => squad.velocity + (goal - squad.velocity * self.seconds - body.at) * (SEEK_GAIN * self.gain_scale),
        };
        let push = self.pushes.get(body.disc as usize).copied().unwrap_or_default() * (PUSH_GAIN * self.gain_scale);
        let mut wanted = pull + push;
        if pull.length_squared().max(wanted.length_squared()) > squad.top_speed * squad.top_speed {
            wanted = (pull.clamp_length_max(squad.top_speed) + push).clamp_length_max(squad.top_speed);
        }
        body.velocity += (wanted - body.velocity) * (ACCELERATION_RATE * self.seconds).min(1.0);
        let mut speed = body.velocity.length();
        if speed < 1e-3 {
            // Also keeps a velocity that dies away from reaching the slow subnormal floats.
            body.velocity = Vec2::ZERO;
            speed = 0.0;
        }
        body.before = body.at;
        let grid = || self.gates.grid(squad.army);
        let is_in_the_open = body.at.distance_squared(squad.footprint.centre) < squad.clear_radius * squad.clear_radius;
        if is_in_the_open || speed * self.seconds + 0.3 < grid().open_radius(body.at) {
            body.at += body.velocity * self.seconds;
        } else if speed > 0.0 {
            body.at = slide(grid(), body.at, body.velocity * self.seconds);
            body.velocity = (body.at - body.before) / self.seconds;
            speed = body.velocity.length();
        }

        let threshold = if matches!(animator.state, AnimatorState::Move | AnimatorState::Run) {
            STOP_WALKING_SPEED
        } else {
            START_WALKING_SPEED
        };
        let walking = speed > threshold * if in_reach { 2.5 } else { 1.0 };
        let look = match (to_foe, squad.shooting) {
            _ if squad.is_backing => squad.footprint.facing,
            _ if walking && speed > 2.0 * START_WALKING_SPEED => body.velocity,
            (Some(to_foe), _) => to_foe,
            (_, Some(shooting)) => shooting.at - body.at,
            _ if walking && squad.velocity != Vec2::ZERO => body.velocity,
            _ if squad.footprint.layout == Layout::Square => squad.footprint.side_toward(slot),
            _ => squad.footprint.facing,
        };
        body.heading = turn(body.heading, look, (TURN_RATE * self.seconds).min(1.0));

        let tempo = self.seconds * (0.85 + 0.3 * quirks.get(3));
        let is_running = animator.state == AnimatorState::Run;
        let (state, start, cycles) = match (lane, squad.shooting) {
            _ if animator.state == AnimatorState::Hit
                && animator.phase < 1.0
                && (!walking || animator.flash >= 1.0) =>
            {
                (AnimatorState::Hit, 0.0, self.seconds / FLINCH_SECONDS)
            }
            _ if walking => {
                let hurry = squad.strides[0] * if squad.is_running { 0.6 } else { 1.0 };
                let runs = speed > hurry * RUN_THRESHOLDS[usize::from(is_running)];
                let steps = (speed * self.seconds).copysign(body.velocity.dot(body.heading) + 0.5 * speed);
                // A change of gait keeps the same foot forward.
                let start =
                    if is_running || animator.state == AnimatorState::Move { animator.phase } else { quirks.get(0) };
                let state = if runs { AnimatorState::Run } else { AnimatorState::Move };
                (state, start, steps / (squad.strides[usize::from(runs)] * quirks.size()))
            }
            (Some(lane), _) => {
                // One who changes lanes hastens or lingers until he is in time with his new man.
                let late = fraction(lane.phase - animator.phase + 0.5) - 0.5;
                let pace = self.seconds / SWING_SECONDS;
                (
                    AnimatorState::Attack,
                    fraction(lane.phase - pace),
                    if animator.state == AnimatorState::Attack { late.clamp(0.5 * pace, 1.6 * pace) } else { pace },
                )
            }
            (_, Some(shooting)) => (AnimatorState::Shoot, 0.0, tempo / shooting.reload_seconds),
            _ if squad.pose == Some(AnimatorState::Cheer) => {
                (AnimatorState::Cheer, quirks.get(0), tempo / CHEER_SECONDS)
            }
            _ => (squad.pose.unwrap_or(AnimatorState::Idle), quirks.get(0), tempo / IDLE_SECONDS),
        };
        animator.play(state, start);
        if state == AnimatorState::Shoot && squad.since_volley == 0.0 {
            animator.phase = 0.0;
        }
        animator.advance(cycles, self.seconds);
    }

    #[cold]
    fn place(&self, body: &mut Body, squad: &Squad, choices: [Vec2; 2], soldier: &SubUnit) {
        // The Flag's first slot is a last resort: rounding may put one at the water's very edge.
        let others = self.slots[squad.first_slot as usize..][..=soldier.slot as usize].iter().copied();
        let at = choices
            .into_iter()
            .chain(others)
            .find(|point| self.gates.grid(squad.army).can_stand(*point))
            .unwrap_or(choices[1]);
        *body = Body { at, before: at, velocity: Vec2::ZERO, heading: squad.footprint.facing, detour: None, disc: 0 };
    }
}

/// Takes as much of the step as the ground allows, and then the rest along each axis.
fn slide(grid: &Grid, from: Vec2, step: Vec2) -> Vec2 {
    const BODY: f32 = 0.2;
    let walk = |from: Vec2, step: Vec2| {
        let (direction, length) = step.normalize_and_length();
        let to = from + direction * (grid.reach(from, direction, length + BODY) - BODY).max(0.0);
        if grid.can_stand(to) { to } else { from }
    };
    let stopped = walk(from, step);
    let rest = from + step - stopped;
    if rest.length_squared() < 1e-6 { stopped } else { walk(walk(stopped, rest.with_y(0.0)), rest.with_x(0.0)) }
}

/// Turns a unit vector part of the way toward `look`, without trigonometry.
#[inline]
fn turn(heading: Vec2, look: Vec2, share: f32) -> Vec2 {
    let ahead = heading.dot(look);
    let aside = heading.perp_dot(look);
    if ahead >= 0.0 && aside.abs() <= ahead * 0.01 {
        return heading;
    }
    let sine = if ahead > 0.0 { aside / look.length() } else { aside.signum() };
    (heading + heading.perp() * (sine * share)).normalize_or(heading)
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
            let heading = (0..40).fold(Vec2::X, |heading, _| turn(heading, look * 7.0, 0.35));
            assert!(heading.is_normalized() && heading.distance(look) < 0.02, "{heading} for {look}");
        }
    }
}
