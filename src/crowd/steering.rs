//! Moves, turns and animates every soldier.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{Animator, AnimatorState, Body, Squads, SubUnit, neighbours::Neighbours, slots::Slots, squad::Squad};
use crate::{
    battle::{Battle, BattleView, Gates},
    field::Grid,
};

/// Metres a second for each metre from the slot, and for each metre of overlap.
const SEEKING: f32 = 2.0;
const SHOVING: f32 = 7.0;
/// The share of the wanted change in velocity, and in heading, made in a second.
const AGILITY: f32 = 8.0;
const TURNING: f32 = 7.0;
/// Metres a second at which a soldier starts to walk, and at which he stops.
const WALKING: f32 = 0.45;
const STOPPING: f32 = 0.2;
/// How much more ground a cycle of the `run` clip covers than one of `move`.
const RUNNING_STRIDE: f32 = 1.6;
const SECONDS_TO_FALL: f32 = 1.1;
const SECONDS_IN_A_SWING: f32 = 1.3;
const SECONDS_IN_A_BREATH: f32 = 3.2;
/// Soldiers handed to a thread at a time.
const BATCH: usize = 1024;

/// The threads that share the crowd. With none, it runs on the caller's.
#[derive(Resource, Default)]
pub(crate) struct CrowdThreads(Option<rayon::ThreadPool>);

impl CrowdThreads {
    pub fn new(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose().map(Self)
    }
}

struct Scene<'a> {
    gates: &'a Gates,
    squads: &'a [Squad],
    slots: &'a [Vec2],
    neighbours: &'a Neighbours,
    seconds: f32,
    /// A long tick weakens the pulls, which would otherwise overshoot.
    firmness: f32,
}

pub(super) fn steer(
    battle: Res<Battle>,
    view: Res<BattleView>,
    squads: Res<Squads>,
    slots: Res<Slots>,
    neighbours: Res<Neighbours>,
    threads: Res<CrowdThreads>,
    mut soldiers: Query<(&SubUnit, &mut Body, &mut Animator)>,
) {
    let seconds = battle.rules().tick as f32;
    let scene = Scene {
        gates: &view.gates,
        squads: &squads.0,
        slots: &slots.0,
        neighbours: &neighbours,
        seconds,
        firmness: (0.1 / seconds).min(1.0),
    };
    let batch = |((soldiers, bodies), animators): ((&[SubUnit], &mut [Body]), &mut [Animator])| {
        for ((soldier, body), animator) in soldiers.iter().zip(bodies).zip(animators) {
            scene.update(soldier, body, animator);
        }
    };
    for (soldiers, mut bodies, mut animators) in soldiers.contiguous_iter_mut().into_iter().flatten() {
        let (bodies, animators): (&mut [Body], &mut [Animator]) = (&mut bodies, &mut animators);
        match &threads.0 {
            Some(pool) => pool.install(|| {
                soldiers
                    .par_chunks(BATCH)
                    .zip(bodies.par_chunks_mut(BATCH))
                    .zip(animators.par_chunks_mut(BATCH))
                    .for_each(batch)
            }),
            None => batch(((soldiers, bodies), animators)),
        }
    }
}

impl Scene<'_> {
    #[inline]
    fn update(&self, soldier: &SubUnit, body: &mut Body, animator: &mut Animator) {
        if !animator.is_alive() {
            return animator.advance(self.seconds / SECONDS_TO_FALL, self.seconds);
        }
        let squad = &self.squads[soldier.flag.index()];
        let slot = self.slots[(squad.first_slot + soldier.slot) as usize];
        let quirks = soldier.quirks;
        // Nobody stands exactly on his mark.
        let mut goal = slot + (Vec2::new(quirks.get(1), quirks.get(2)) - 0.5) * (squad.disorder * squad.spacing);
        if !body.is_placed() {
            return self.place(body, squad, [goal, slot], soldier);
        }

        let to_foe = squad
            .foes
            .iter()
            .flatten()
            .map(|foe| foe.nearest(goal) - goal)
            .reduce(|a, b| if a.length_squared() <= b.length_squared() { a } else { b });
        let arm = squad.spacing + 0.5;
        let in_reach = to_foe.is_some_and(|to_foe| to_foe.length_squared() < arm * arm);
        if let (Some(to_foe), true) = (to_foe, in_reach) {
            goal += to_foe * (0.1 + 0.35 * quirks.get(3));
        }

        let pull = match body.detour {
            Some(detour) if detour.distance_squared(body.at) > 0.04 => {
                (detour - body.at).normalize() * squad.top_speed * self.firmness
            }
            _ => squad.velocity + (goal - squad.velocity * self.seconds - body.at) * (SEEKING * self.firmness),
        };
        let shove = self.neighbours.push_on(body.at, squad.radius) * (SHOVING * self.firmness);
        let wanted = (pull.clamp_length_max(squad.top_speed) + shove).clamp_length_max(squad.top_speed);
        body.velocity += (wanted - body.velocity) * (AGILITY * self.seconds).min(1.0);
        let mut speed = body.velocity.length();
        if speed < 1e-3 {
            // Also keeps a velocity that dies away from reaching the slow subnormal floats.
            (body.velocity, speed) = (Vec2::ZERO, 0.0);
        }
        body.before = body.at;
        let grid = self.gates.grid(squad.army);
        if speed * self.seconds + 0.3 < grid.open_radius(body.at) {
            body.at += body.velocity * self.seconds;
        } else if speed > 0.0 {
            body.at = slide(grid, body.at, body.velocity * self.seconds);
            body.velocity = (body.at - body.before) / self.seconds;
            speed = body.velocity.length();
        }

        let threshold =
            if matches!(animator.state, AnimatorState::Move | AnimatorState::Run) { STOPPING } else { WALKING };
        let walking = speed > threshold * if in_reach { 2.5 } else { 1.0 };
        let look = match (to_foe, squad.shooting) {
            _ if squad.is_backing => squad.facing,
            _ if walking && speed > 2.0 * WALKING => body.velocity,
            (Some(to_foe), _) => to_foe,
            (_, Some(shooting)) => shooting.at - body.at,
            _ if walking && squad.velocity != Vec2::ZERO => body.velocity,
            _ => squad.facing,
        };
        body.heading = turn(body.heading, look, (TURNING * self.seconds).min(1.0));

        let tempo = self.seconds * (0.85 + 0.3 * quirks.get(3));
        let (state, start, cycles) = match squad.shooting {
            _ if walking && squad.is_running => {
                (AnimatorState::Run, quirks.get(0), speed * self.seconds / (squad.stride * RUNNING_STRIDE))
            }
            _ if walking => (AnimatorState::Move, quirks.get(0), speed * self.seconds / squad.stride),
            _ if in_reach => (AnimatorState::Attack, quirks.get(0), tempo / SECONDS_IN_A_SWING),
            Some(shooting) => (AnimatorState::Shoot, 0.0, tempo / shooting.reload_seconds),
            None => (squad.pose.unwrap_or(AnimatorState::Idle), quirks.get(0), tempo / SECONDS_IN_A_BREATH),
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
        *body = Body { at, before: at, velocity: Vec2::ZERO, heading: squad.facing, detour: None };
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
    let (ahead, aside) = (heading.dot(look), heading.perp_dot(look));
    if ahead >= 0.0 && aside.abs() <= ahead * 0.01 {
        return heading;
    }
    let sine = if ahead > 0.0 { aside / look.length() } else { aside.signum() };
    (heading + heading.perp() * (sine * share)).normalize_or(heading)
}
