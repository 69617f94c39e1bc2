//! A model as it stands idle, for a portrait. No clip is baked.

use bevy::{math::Affine3A, prelude::*};

use super::{
    assembly::ModelAssembly,
    cutouts::opaque_faces,
    file_cache::ModelFileCache,
    merging::{TextureLayers, posed},
    motions::Motion,
};
use crate::defs::{Catalog, Model};

/// The position and colour of each corner of its triangles, unless it cannot be drawn.
pub(in crate::client) fn idle_corners(catalog: &Catalog, model: &Model, team: Vec3) -> Option<Vec<(Vec3, Vec3)>> {
    let figure = ModelAssembly::new(model, &mut ModelFileCache::new(catalog))?;
    let mut textures = TextureLayers::default();
    let merged = textures.merge(&figure).ok()?;
    let idle = posed(&merged.bones, &figure.pose(Motion::IDLE, 0.0, Affine3A::IDENTITY));
    let corners = opaque_faces(&merged, &textures).into_iter().flat_map(|(corners, paint)| {
        corners.map(|corner| (corner.at(&idle), paint.xyz() * Vec3::ONE.lerp(team, paint.w)))
    });
    // A joint that is scaled to nothing hides what is on it.
    let corners: Vec<_> = corners.collect();
    let has_area =
        |face: &&[(Vec3, Vec3)]| (face[1].0 - face[0].0).cross(face[2].0 - face[0].0).length_squared() > 1e-14;
    Some(corners.chunks(3).filter(has_area).flatten().copied().collect())
}
