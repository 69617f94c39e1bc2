//! How far a gait carries a figure, measured from its feet so that they do not slide.

use bevy::{math::Affine3A, prelude::*};

use super::Vertex;

/// Vertices this low, as a share of the figure's size, may be on a foot.
const ANKLE: f32 = 0.03;
/// A foot this near to the lowest that it gets is on the ground.
const PLANTED: f32 = 0.007;
/// Feet that slip by more than this are never really planted.
const WORST_SLIP: f32 = 0.5;
const MAX_WATCHED: usize = 400;

#[derive(Clone, Copy, Default)]
pub(in crate::client) struct Stride {
    /// In one cycle.
    pub metres: f32,
    /// How far a planted foot strays for each metre walked, if the feet could be found.
    pub slip: Option<f32>,
}

/// How far a vertex goes to and fro.
fn swing(vertex: &Vertex, frames: &[Vec<Affine3A>]) -> f32 {
    let along = || frames.iter().step_by(4).map(|frame| vertex.at(frame).z);
    along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min)
}

/// The vertices that are on the ground as it stands, and that swing in this gait.
pub(super) fn feet_of(
    vertices: &[Vertex],
    idle: &[Affine3A],
    frames: &[Vec<Affine3A>],
    (usual, size): (f32, f32),
) -> Vec<Vertex> {
    let low: Vec<_> = vertices.iter().filter(|vertex| vertex.at(idle).y.abs() < ANKLE * size).collect();
    let watched = low.iter().copied().step_by(low.len().div_ceil(MAX_WATCHED).max(1));
    watched.filter(|vertex| swing(vertex, frames) > usual / 16.0).copied().collect()
}

impl Stride {
    /// Enough to be seen.
    pub(super) fn slides(self) -> bool {
        self.slip.is_some_and(|slip| slip > 0.15)
    }

    /// `frames` are one cycle, both ends included. `given` overrules what is measured, and `usual` stands in for it.
    pub(super) fn of(
        vertices: &[Vertex],
        idle: &[Affine3A],
        frames: &[Vec<Affine3A>],
        given: Option<f32>,
        (usual, size): (f32, f32),
    ) -> Self {
        let feet = feet_of(vertices, idle, frames, (usual, size));
        let lowest = frames.windows(2).filter_map(|pair| {
            let steps = feet.iter().map(|foot| (foot.at(&pair[0]), foot.at(&pair[1])));
            let steps = steps.map(|(from, to)| (from.y.max(to.y), (from.z - to.z) * (frames.len() - 1) as f32));
            steps.min_by(|a, b| a.0.total_cmp(&b.0))
        });
        let lowest: Vec<_> = lowest.collect();
        let floor = lowest.iter().map(|(level, _)| *level).fold(f32::MAX, f32::min).max(0.0);
        let planted = lowest.iter().filter(|(level, _)| *level < floor + PLANTED * size);
        let mut paces: Vec<_> = planted.map(|(_, pace)| *pace).collect();
        paces.sort_by(f32::total_cmp);
        let slip =
            |metres: f32| paces.iter().map(|pace| (pace - metres).abs()).sum::<f32>() / (metres * paces.len() as f32);
        let steady = paces.get(paces.len() / 2).copied().filter(|metres| *metres > 0.0 && slip(*metres) < WORST_SLIP);
        // Legs that only swing cover twice their swing.
        let swung = feet.iter().map(|foot| 2.0 * swing(foot, frames)).reduce(f32::max);
        let metres = given.or(steady).or(swung).unwrap_or(usual);
        Self { metres, slip: (!paces.is_empty()).then(|| slip(metres)) }
    }
}
