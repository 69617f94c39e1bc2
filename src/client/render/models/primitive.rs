//! Reads one glTF primitive as vertices and triangles.

use bevy::{math::Affine2, prelude::*};
use gltf::{
    Material, Primitive, Semantic,
    material::AlphaMode,
    mesh::Mode,
    texture::{Info, WrappingMode},
};

use super::{Vertex, document::GltfFile, vertex::unorm};

/// A blended material with less alpha than this is a collider or a marker, and is not meant to be seen.
const INVISIBLE: f32 = 0.02;

/// The alpha of a texel or a vertex below which nothing is drawn. Above 1, the whole material is cut out.
pub(super) fn alpha_cutoff(material: &Material) -> f32 {
    let factor = material.pbr_metallic_roughness().base_color_factor()[3];
    match material.alpha_mode() {
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask => material.alpha_cutoff().unwrap_or(0.5) / factor.max(1e-6),
        AlphaMode::Blend if factor < INVISIBLE => 2.0,
        AlphaMode::Blend => 0.5,
    }
}

/// `bindings` has one entry for each joint of the node's skin, or only the node's own.
pub(super) fn read_primitive(
    file: &GltfFile,
    node: &gltf::Node,
    primitive: &Primitive,
    bindings: &[u16],
) -> Result<(Vec<Vertex>, Vec<[u32; 3]>), String> {
    let material = primitive.material();
    let surface = material.pbr_metallic_roughness();
    let tint = Vec4::from(surface.base_color_factor()).truncate();
    let flags = flags_of(&material);
    let (positions, normals) = shape(file, node, primitive)?;
    let colours = primitive.get(&Semantic::Colors(0)).map_or(Ok(Vec::new()), |all| file.read_colours(&all))?;
    let colour = |index: usize| colours.get(index).map_or(Vec4::ONE, |colour| Vec4::from(*colour));
    let uvs = surface.base_color_texture().map_or(Ok(Vec::new()), |texture| uvs(file, primitive, &texture))?;
    let skinning = |semantic| if node.skin().is_some() { attribute(file, primitive, semantic) } else { Ok(Vec::new()) };
    let joints = skinning(Semantic::Joints(0))?;
    let weights = skinning(Semantic::Weights(0))?;

    let mut vertices = Vec::new();
    for (index, &position) in positions.iter().enumerate() {
        let [joints, weights] = [&joints, &weights].map(|all| all.get(index).copied().unwrap_or_default());
        let (joints, weights) = influences(joints, weights);
        if joints.iter().any(|joint| *joint >= bindings.len()) {
            return Err("a vertex names a joint that its skin lacks".into());
        }
        if !position.is_finite() {
            return Err("a vertex has no finite position".into());
        }
        vertices.push(Vertex {
            position,
            normal: normals.get(index).map_or(Vec3::ZERO, |normal| normal.normalize_or_zero()),
            colour: unorm((tint * colour(index).truncate()).extend(0.0)),
            joints: joints.map(|joint| bindings[joint]),
            weights,
            texel: uvs.get(index).copied().unwrap_or_default().extend(Vertex::UNTEXTURED),
            flags,
        });
    }
    let mut faces = triangles(file, primitive, vertices.len() as u32)?;
    let cutoff = alpha_cutoff(&material);
    faces.retain(|face| face.iter().map(|index| colour(*index as usize).w).sum::<f32>() >= 3.0 * cutoff);
    Ok((vertices, faces))
}

/// Empty if the primitive does not have it.
fn attribute<const N: usize>(
    file: &GltfFile,
    primitive: &Primitive,
    semantic: Semantic,
) -> Result<Vec<[f32; N]>, String> {
    primitive.get(&semantic).map_or(Ok(Vec::new()), |accessor| file.read(&accessor))
}

/// Positions and normals, with the morph targets at their default weights.
fn shape(file: &GltfFile, node: &gltf::Node, primitive: &Primitive) -> Result<(Vec<Vec3>, Vec<Vec3>), String> {
    let vectors = |semantic| -> Result<Vec<Vec3>, String> {
        Ok(attribute(file, primitive, semantic)?.into_iter().map(Vec3::from_array).collect())
    };
    let mut positions = vectors(Semantic::Positions)?;
    let mut normals = vectors(Semantic::Normals)?;
    let mesh = node.mesh();
    let weights = node.weights().or(mesh.as_ref().and_then(|mesh| mesh.weights())).unwrap_or_default();
    for (target, &weight) in primitive.morph_targets().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        for (vectors, offsets) in [(&mut positions, target.positions()), (&mut normals, target.normals())] {
            let Some(offsets) = offsets else { continue };
            for (vector, offset) in vectors.iter_mut().zip(file.read(&offsets)?) {
                *vector += Vec3::from_array(offset) * weight;
            }
        }
    }
    Ok((positions, normals))
}

fn uvs(file: &GltfFile, primitive: &Primitive, texture: &Info) -> Result<Vec<Vec2>, String> {
    let transform = texture.texture_transform();
    let set = transform.as_ref().and_then(|transform| transform.tex_coord()).unwrap_or(texture.tex_coord());
    // glTF's angle is anticlockwise on a picture whose v runs downward.
    let matrix = transform.map_or(Affine2::IDENTITY, |transform| {
        Affine2::from_scale_angle_translation(
            transform.scale().into(),
            -transform.rotation(),
            transform.offset().into(),
        )
    });
    let stored = attribute(file, primitive, Semantic::TexCoords(set))?;
    Ok(stored.into_iter().map(|uv| matrix.transform_point2(Vec2::from_array(uv))).collect())
}

fn flags_of(material: &Material) -> u32 {
    let mut flags = if material.double_sided() { Vertex::TWO_SIDED } else { 0 };
    if let Some(texture) = material.pbr_metallic_roughness().base_color_texture() {
        let sampler = texture.texture().sampler();
        for (axis, mode) in [sampler.wrap_s(), sampler.wrap_t()].into_iter().enumerate() {
            flags |= match mode {
                WrappingMode::Repeat => 0,
                WrappingMode::ClampToEdge => Vertex::CLAMPED[axis],
                WrappingMode::MirroredRepeat => Vertex::MIRRORED[axis],
            };
        }
    }
    flags
}

/// The joints and weights of a vertex, the greatest weight first. The weights sum to 255.
fn influences(joints: [f32; 4], weights: [f32; 4]) -> ([usize; 4], [u8; 4]) {
    let sum = weights.iter().sum::<f32>().max(1e-9);
    let mut pairs: [_; 4] = std::array::from_fn(|index| ((weights[index] / sum * 255.0) as u8, joints[index] as usize));
    pairs.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
    // What rounding lost goes to the first joint.
    pairs[0].0 = pairs[1..].iter().fold(u8::MAX, |left, (weight, _)| left.saturating_sub(*weight));
    (pairs.map(|(weight, joint)| if weight > 0 { joint } else { pairs[0].1 }), pairs.map(|(weight, _)| weight))
}

/// Points and lines have none.
fn triangles(file: &GltfFile, primitive: &Primitive, vertices: u32) -> Result<Vec<[u32; 3]>, String> {
    let indices: Vec<u32> = match primitive.indices() {
        Some(accessor) => file.read(&accessor)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..vertices).collect(),
    };
    if indices.iter().any(|index| *index >= vertices) {
        return Err("a triangle names a vertex that is not there".into());
    }
    let runs = indices.windows(3);
    let mut faces: Vec<[u32; 3]> = match primitive.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        // Every other triangle of a strip is wound backward.
        Mode::TriangleStrip => {
            runs.enumerate().map(|(place, run)| [run[0], run[1 + place % 2], run[2 - place % 2]]).collect()
        }
        Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    };
    // Strips are joined by triangles with a repeated corner.
    faces.retain(|[a, b, c]| a != b && b != c && c != a);
    Ok(faces)
}
