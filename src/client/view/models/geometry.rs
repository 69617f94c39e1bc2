//! Reads a glTF file's triangles.

use bevy::{math::Affine3A, prelude::*};
use gltf::{
    Accessor, Gltf, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    mesh::Mode,
};

use super::{
    Vertex,
    skeleton::{Binding, Skeleton},
    unorm,
};

const MOST_BINDINGS: usize = 1024;
const MOST_VERTICES: usize = 500_000;

#[derive(Default)]
pub(super) struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// What each joint index in the vertices stands for.
    pub bindings: Vec<Binding>,
}

pub(super) fn open(bytes: &[u8]) -> Result<Gltf, String> {
    // The `gltf` crate trusts the header's length and the positions' index, and panics if they lie.
    let length = bytes.get(8..12).and_then(|field| field.try_into().ok()).map(u32::from_le_bytes);
    if !bytes.starts_with(b"glTF") || length.is_none_or(|length| length < 20 || length as usize > bytes.len()) {
        return Err("it is not a whole binary glTF file".into());
    }
    let unchecked = Gltf::from_slice_without_validation(bytes).map_err(|error| error.to_string())?;
    let json = unchecked.as_json();
    let mut attributes =
        json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    let mut targets = json.animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
    if attributes.any(|index| index.value() >= json.accessors.len())
        || targets.any(|target| {
            target.node.value() >= json.nodes.len() || target.path == gltf::json::validation::Checked::Invalid
        })
    {
        return Err("it refers to a part that it does not have".into());
    }
    Gltf::from_slice(bytes).map_err(|error| error.to_string())
}

/// Holds that an accessor is of a kind expected and lies within the file, as the readers assume.
pub(super) fn vet(file: &Gltf, accessor: &Accessor, shapes: &[Dimensions], types: &[DataType]) -> Result<(), String> {
    let stored = file.blob.as_ref().map_or(0, Vec::len);
    let fits = accessor.view().is_some_and(|view| {
        let stride = view.stride().unwrap_or(accessor.size());
        let span = stride
            .saturating_mul(accessor.count().wrapping_sub(1))
            .saturating_add(accessor.size())
            .saturating_add(accessor.offset());
        stride >= accessor.size()
            && span <= view.length()
            && view.offset().saturating_add(view.length()) <= stored
            && view.buffer().index() == 0
    });
    let expected =
        shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type()) && accessor.sparse().is_none();
    if fits && expected {
        Ok(())
    } else {
        Err(format!("accessor {} is damaged, sparse or stored outside the file", accessor.index()))
    }
}

pub(super) fn read(file: &Gltf, skeleton: &Skeleton) -> Result<Geometry, String> {
    let mut geometry = Geometry::default();
    for node in file.nodes().filter(|node| skeleton.shows(node.index())) {
        let Some(mesh) = node.mesh() else { continue };
        let first = geometry.bindings.len();
        match node.skin() {
            Some(skin) => {
                if let Some(accessor) = skin.inverse_bind_matrices() {
                    vet(file, &accessor, &[Dimensions::Mat4], &[DataType::F32])?;
                }
                let stored = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().into_iter().flatten();
                let inverses = stored
                    .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array_2d(&matrix)))
                    .chain(std::iter::repeat(Affine3A::IDENTITY));
                geometry.bindings.extend(
                    skin.joints().zip(inverses).map(|(joint, inverse)| Binding { node: joint.index(), inverse }),
                );
            }
            None => geometry.bindings.push(Binding { node: node.index(), inverse: Affine3A::IDENTITY }),
        }
        if geometry.bindings.len() > MOST_BINDINGS {
            return Err(format!("it has more than {MOST_BINDINGS} joints and parts"));
        }
        for primitive in mesh.primitives().filter(|primitive| primitive.mode() == Mode::Triangles) {
            add_primitive(&mut geometry, file, &primitive, first, node.skin().is_some())?;
        }
    }
    if geometry.indices.is_empty() { Err("it has no triangles".into()) } else { Ok(geometry) }
}

fn add_primitive(
    geometry: &mut Geometry,
    file: &Gltf,
    primitive: &Primitive,
    first_binding: usize,
    skinned: bool,
) -> Result<(), String> {
    use {DataType::*, Dimensions as Shape};
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => vet(file, &accessor, &[Shape::Vec3], &[F32])?,
            Semantic::Colors(0) => vet(file, &accessor, &[Shape::Vec3, Shape::Vec4], &[U8, U16, F32])?,
            Semantic::Joints(0) => vet(file, &accessor, &[Shape::Vec4], &[U8, U16])?,
            Semantic::Weights(0) => vet(file, &accessor, &[Shape::Vec4], &[U8, U16, F32])?,
            _ => {}
        }
    }
    primitive.indices().map(|accessor| vet(file, &accessor, &[Shape::Scalar], &[U8, U16, U32])).transpose()?;

    let reader = primitive.reader(|_| file.blob.as_deref());
    let material = primitive.material();
    let is_team = material.name().is_some_and(|name| name.to_lowercase().starts_with("team"));
    let tint = Vec4::from(material.pbr_metallic_roughness().base_color_factor()).truncate();
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut colours = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32());
    let mut joints = reader.read_joints(0).filter(|_| skinned).into_iter().flat_map(|joints| joints.into_u16());
    let mut weights = reader.read_weights(0).filter(|_| skinned).into_iter().flat_map(|weights| weights.into_f32());

    let first_vertex = geometry.vertices.len() as u32;
    for position in reader.read_positions().into_iter().flatten() {
        let joints = joints.next().unwrap_or_default().map(|joint| first_binding + usize::from(joint));
        if joints.iter().any(|joint| *joint >= geometry.bindings.len()) {
            return Err("a vertex names a joint that its skin lacks".into());
        }
        let mut weights = weights.next().unwrap_or_default().map(|weight| (weight * 255.0) as u8);
        // What rounding lost goes to the first joint, so that the weights still sum to one.
        weights[0] = weights[1..].iter().fold(u8::MAX, |left, weight| left.saturating_sub(*weight));
        geometry.vertices.push(Vertex {
            position: position.into(),
            normal: normals.next().map_or(Vec3::Y, Vec3::from),
            colour: unorm((tint * colours.next().map_or(Vec3::ONE, Vec3::from)).extend(f32::from(is_team))),
            joints: joints.map(|joint| joint as u16),
            weights,
        });
    }
    let count = geometry.vertices.len() as u32 - first_vertex;
    let mut indices: Vec<u32> =
        reader.read_indices().map_or_else(|| (0..count).collect(), |indices| indices.into_u32().collect());
    indices.truncate(indices.len() / 3 * 3);
    if indices.iter().any(|index| *index >= count) {
        return Err("a triangle names a vertex that is not there".into());
    }
    geometry.indices.extend(indices.into_iter().map(|index| first_vertex + index));
    if geometry.vertices.len().max(geometry.indices.len() / 6) > MOST_VERTICES {
        Err(format!("it has more than {MOST_VERTICES} vertices"))
    } else {
        Ok(())
    }
}

/// The vertex as it lies in a pose, bound to nothing.
pub(super) fn freeze(vertex: &Vertex, pose: &[Affine3A]) -> Vertex {
    let parts = || {
        vertex
            .joints
            .into_iter()
            .zip(vertex.weights)
            .map(|(joint, weight)| (pose[usize::from(joint)], f32::from(weight) / 255.0))
    };
    Vertex {
        position: parts().map(|(bone, weight)| bone.transform_point3(vertex.position) * weight).sum(),
        normal: parts()
            .map(|(bone, weight)| bone.transform_vector3(vertex.normal) * weight)
            .sum::<Vec3>()
            .normalize_or(Vec3::Y),
        colour: vertex.colour,
        joints: [0; 4],
        weights: [255, 0, 0, 0],
    }
}
