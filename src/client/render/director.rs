//! The director's camera. It reads only the view, so it works alike in a live battle and in a recording.

use bevy::prelude::*;

use super::camera::{CameraMode, Orbit, OrbitCamera};
use crate::{
    battle::{Activity, Battle, BattleView, CastTarget, FlagId, FlagView},
    defs::{GateState, Role, StateTag},
};

/// Seconds for which it stays on one subject at the least, and before it looks for another that is only as good.
const SHORTEST_TAKE: f32 = 3.5;
const LONGEST_TAKE: f32 = 9.0;
/// A subject must be this much more worth seeing to cut a take short.
const MARGIN: f32 = 1.5;
/// Seconds for which a rout is news.
const FRESH_ROUT: f64 = 6.0;
/// Radians a second.
const DRIFT: f32 = 0.05;
/// How fast it closes on a subject that moves, in e-foldings a second.
const TRACKING_RATE: f32 = 2.5;

#[derive(Resource, Default)]
pub(super) struct Director {
    subject: Option<FlagId>,
    /// Seconds on it so far.
    held: f32,
    takes: u32,
    /// By Flag, when it was last seen to stand.
    stood_at: Vec<f64>,
}

/// How well worth seeing a Flag is, and where to look.
fn spectacle(battle: &Battle, view: &BattleView, flag: &FlagView, stood_at: f64) -> (f32, Vec2) {
    let front = flag.at() + flag.facing() * flag.half_size().x;
    let is_heavy = || matches!(battle.role_of(flag), Role::Horse | Role::Leader) || flag.footprint.spacing > 2.0;
    let mut gates = view.gates.all.iter();
    let breach = gates.find(|gate| gate.state == GateState::Broken && gate.footprint.gap(&flag.footprint).metres < 4.0);
    match flag.activity {
        _ if flag.is(StateTag::Routing) => (if view.seconds - stood_at < FRESH_ROUT { 6.5 } else { 1.5 }, flag.at()),
        Activity::Breaching { structure, .. } => {
            let left = structure.strength(battle, &view.gates, &view.walls);
            (9.0 - 7.0 * left as f32, structure.footprint(battle, &view.gates).centre)
        }
        _ if let Some(scaling) = flag.climb.scaling() => (7.0, scaling.head),
        _ if let Some(gate) = breach => (7.0, gate.footprint.centre),
        // It looks ahead of them, so as to be there when they strike.
        _ if flag.tags.strength(StateTag::Charging) > 0.6 => {
            (if is_heavy() { 9.0 } else { 5.0 }, front + flag.velocity * 0.6)
        }
        _ if flag.is(StateTag::Running) && is_heavy() && flag.velocity != Vec2::ZERO => (4.0, front),
        _ if let Some(casting) = flag.abilities.casting => (
            4.5,
            match casting.target {
                CastTarget::Flag(id) => view.flag(id).known_place(flag.side),
                CastTarget::Place(at) => at,
            },
        ),
        Activity::Fighting { .. } => (3.0 + f32::from(is_heavy()) + flag.tags.strength(StateTag::Flanked), front),
        Activity::Shooting { .. } => (2.0, front),
        Activity::Marching => (1.0, front),
        _ => (0.0, flag.at()),
    }
}

pub(super) fn direct(
    battle: Res<Battle>,
    view: Res<BattleView>,
    (real, time): (Res<Time<Real>>, Res<Time<Virtual>>),
    mut director: ResMut<Director>,
    mut camera: ResMut<OrbitCamera>,
) {
    if camera.mode != CameraMode::Director {
        director.subject = None;
        return;
    }
    director.stood_at.resize(view.flags.len(), f64::MIN);
    view.living_flags().filter(|flag| flag.stands()).for_each(|flag| director.stood_at[flag.id.index()] = view.seconds);
    let seconds = if time.is_paused() { 0.0 } else { real.delta_secs() };
    let judge = |flag: &FlagView| spectacle(&battle, &view, flag, director.stood_at[flag.id.index()]);
    let current =
        director.subject.and_then(|id| view.get(id)).filter(|flag| flag.is_alive() && view.shows(&battle, flag));
    let to_beat = match current {
        None => f32::MIN,
        Some(_) if director.held < SHORTEST_TAKE => f32::MAX,
        Some(flag) if director.held < LONGEST_TAKE => judge(flag).0 + MARGIN,
        Some(flag) => judge(flag).0 - MARGIN,
    };
    let others = view.shown(&battle).filter(|flag| to_beat < f32::MAX && Some(flag.id) != director.subject);
    let best = others.map(|flag| (flag, judge(flag))).max_by(|a, b| a.1.0.total_cmp(&b.1.0));
    if let Some((flag, (_, place))) = best.filter(|(_, (worth, _))| *worth > to_beat) {
        // From one side and then the other, a little behind, so that the subject and his enemy are both seen.
        let side = if director.takes.is_multiple_of(2) { 1.1 } else { -1.1 };
        let mut orbit = Orbit::new(place, 17.0 + 1.5 * flag.footprint.radius(), flag.facing().to_angle() + side);
        orbit.set_pitch(0.3);
        camera.now = orbit;
        camera.wanted = orbit;
        director.subject = Some(flag.id);
        director.held = 0.0;
        director.takes += 1;
    } else if let Some(flag) = current {
        camera.wanted.focus = camera.wanted.focus.lerp(judge(flag).1, 1.0 - (-TRACKING_RATE * seconds).exp());
        camera.wanted.facing += DRIFT * seconds;
        director.held += seconds;
    }
}
