//! Turns alpha cut-outs into geometry, for what is drawn with no texture: coarse levels of detail, and portraits.

use bevy::prelude::*;

use super::{
    Vertex,
    merging::{MergedMesh, TextureLayers},
};

/// A model's cut-out faces are split into about this many between them.
const PIECES_IN_A_MODEL: usize = 8000;
const MAX_SPLITS: usize = 24;

/// The faces that can be seen, each with one colour.
pub(super) fn opaque_faces(merged: &MergedMesh, textures: &TextureLayers) -> Vec<([Vertex; 3], Vec4)> {
    let faces = || merged.faces.iter().map(|face| merged.corners(face));
    let cut_out = faces().filter(|face| textures.has_holes(&face[0])).count();
    let splits = (PIECES_IN_A_MODEL / cut_out.max(1)).isqrt().clamp(1, MAX_SPLITS);
    let mut opaque = Vec::new();
    for face in faces() {
        if !textures.has_holes(&face[0]) {
            opaque.push(face);
            continue;
        }
        let mut pieces = subdivide(face, splits);
        pieces.retain(|piece| textures.texel_of(piece)[3] > u8::MAX / 2);
        if pieces.len() == splits * splits {
            opaque.push(face);
        } else {
            opaque.extend(pieces);
        }
    }
    opaque.into_iter().map(|face| (face, textures.colour_of(&face))).collect()
}

/// Splits each edge into so many parts. The pieces keep the face's winding.
fn subdivide(face: [Vertex; 3], splits: usize) -> Vec<[Vertex; 3]> {
    let point = |second: usize, third: usize| {
        let steps = [splits - second - third, second, third];
        let blend = |of: fn(&Vertex) -> Vec3| {
            (0..3).map(|corner| of(&face[corner]) * (steps[corner] as f32 / splits as f32)).sum::<Vec3>()
        };
        let nearest = face[(0..3).max_by_key(|corner| steps[*corner]).unwrap_or(0)];
        Vertex {
            position: blend(|vertex| vertex.position),
            texel: blend(|vertex| vertex.texel).with_z(nearest.texel.z),
            ..nearest
        }
    };
    let mut pieces = Vec::new();
    for second in 0..splits {
        for third in 0..splits - second {
            pieces.push([point(second, third), point(second + 1, third), point(second, third + 1)]);
            if second + third + 1 < splits {
                pieces.push([point(second + 1, third), point(second + 1, third + 1), point(second, third + 1)]);
            }
        }
    }
    pieces
}
