//! Mends a gait whose feet would slide, as those of most clips that were made to be played on the spot do.
//!
//! The clip is retimed so that the foot that bears the weight goes back at an even pace, and any other foot is lifted
//! clear of the ground.

use bevy::{math::Affine3A, prelude::*};

use super::Vertex;

/// How high a foot that swings forward is held, as a share of the figure's size.
const CLEARANCE: f32 = 0.022;
/// No part of the clip is played faster than the inverse of this, or the legs would jerk.
const LEAST_PACE: f32 = 0.2;

type Bones = Vec<Affine3A>;

/// `frames` are one cycle, both ends included, and `pose` gives any phase of it. Returns `None` if no foot goes back.
pub(super) fn plant_feet(
    feet: &[Vertex],
    frames: &[Bones],
    size: f32,
    pose: impl Fn(f32) -> Bones,
) -> Option<Vec<Bones>> {
    let paces: Vec<_> = frames.windows(2).map(|pair| bearing_pace(feet, &pair[0], &pair[1])).collect();
    let mean = paces.iter().sum::<f32>() / paces.len() as f32;
    if mean <= 0.0 {
        return None;
    }
    let mut covered = vec![0.0];
    for pace in &paces {
        covered.push(covered[covered.len() - 1] + pace.max(mean * LEAST_PACE));
    }
    let steps = paces.len();
    let step = covered[steps] / steps as f32;
    let phase_at = |metres: f32| {
        let frame = covered.partition_point(|before| *before <= metres).clamp(1, steps) - 1;
        (frame as f32 + f32::inverse_lerp(covered[frame], covered[frame + 1], metres)) / steps as f32
    };
    let even: Vec<_> = (0..=steps).map(|frame| pose(phase_at(frame as f32 * step).min(1.0))).collect();
    let mut planted = even.clone();
    let mut soles = feet.to_vec();
    soles.sort_by_key(|vertex| vertex.joints[0]);
    for sole in soles.chunk_by(|a, b| a.joints[0] == b.joints[0]) {
        let lifts: Vec<_> = (0..steps).map(|frame| lift(sole, &even[frame], &even[frame + 1], step, size)).collect();
        for (frame, bones) in planted.iter_mut().enumerate() {
            // The most of those round it, so that the foot is up before it starts forward.
            let lift = lifts[frame % steps].max(lifts[(frame + steps - 1) % steps]);
            bones[usize::from(sole[0].joints[0])].translation.y += lift;
        }
    }
    Some(planted)
}

/// Metres that the lowest foot goes back, of those that do.
fn bearing_pace(feet: &[Vertex], from: &[Affine3A], to: &[Affine3A]) -> f32 {
    let steps = feet.iter().map(|foot| (foot.at(from), foot.at(to))).filter(|(from, to)| from.z > to.z);
    steps.min_by(|a, b| (a.0.y + a.1.y).total_cmp(&(b.0.y + b.1.y))).map_or(0.0, |(from, to)| from.z - to.z)
}

/// How far a sole must be raised between two frames, in which the ground goes back by `step`.
fn lift(sole: &[Vertex], from: &[Affine3A], to: &[Affine3A], step: f32, size: f32) -> f32 {
    let lowest = sole.iter().map(|vertex| (vertex.at(from), vertex.at(to))).min_by(|a, b| a.0.y.total_cmp(&b.0.y));
    lowest.map_or(0.0, |(from, to)| {
        let slide = ((from.z - to.z) / step - 1.0).abs();
        let wanted = CLEARANCE * size * ((slide - 0.15) * 2.5).clamp(0.0, 1.0);
        if wanted > 0.0 { (wanted - from.y.min(to.y)).max(0.0) } else { 0.0 }
    })
}
