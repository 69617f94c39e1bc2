//! All that a glTF file holds: triangles, textures, joints and clips.

use bevy::{math::Affine3A, prelude::*};
use gltf::{
    Primitive, Semantic,
    accessor::{DataType, Dimensions},
    mesh::Mode,
};
use image::RgbaImage;

use super::{
    Vertex,
    document::Document,
    skeleton::{Clip, Skeleton},
    vertex::unorm,
};

const MOST_BINDINGS: usize = 1024;
const MOST_VERTICES: usize = 500_000;
const MOST_TEXTURES: usize = 32;

pub(super) struct Source {
    pub skeleton: Skeleton,
    pub parts: Vec<Part>,
    /// What each joint index in the vertices stands for.
    pub bindings: Vec<Binding>,
    pub clips: Vec<Clip>,
    /// Each with the index of its image in the file.
    pub textures: Vec<(usize, RgbaImage)>,
}

/// Vertices that follow a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Binding {
    pub node: usize,
    /// From the vertices' space to the node's.
    pub inverse: Affine3A,
}

/// Triangles of one node and one material.
pub(super) struct Part {
    pub node: usize,
    pub material: String,
    pub is_two_sided: bool,
    /// Counts through the source's.
    pub texture: Option<usize>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Source {
    pub fn read(file: &Document) -> Result<Self, String> {
        let mut source = Self {
            skeleton: Skeleton::read(file)?,
            parts: Vec::new(),
            bindings: Vec::new(),
            clips: file.animations().map(|clip| Clip::read(file, &clip)).collect::<Result<_, _>>()?,
            textures: Vec::new(),
        };
        for node in file.nodes() {
            let Some(mesh) = node.mesh().filter(|_| source.skeleton.shows(node.index())) else { continue };
            let joints = source.bind(file, &node)?;
            for primitive in mesh.primitives().filter(|primitive| primitive.mode() == Mode::Triangles) {
                source.add_part(file, &node, &primitive, &joints)?;
            }
        }
        if source.parts.iter().all(|part| part.indices.is_empty()) {
            Err("it has no triangles".into())
        } else {
            Ok(source)
        }
    }

    /// The binding for each joint of a node's skin. A node with no skin is its own joint.
    fn bind(&mut self, file: &Document, node: &gltf::Node) -> Result<Vec<u16>, String> {
        let mut wanted = vec![Binding { node: node.index(), inverse: Affine3A::IDENTITY }];
        if let Some(skin) = node.skin() {
            if let Some(accessor) = skin.inverse_bind_matrices() {
                file.vet(&accessor, &[Dimensions::Mat4], &[DataType::F32])?;
            }
            let stored = skin.reader(|buffer| file.bytes(buffer)).read_inverse_bind_matrices().into_iter().flatten();
            let inverses = stored
                .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array_2d(&matrix)))
                .chain(std::iter::repeat(Affine3A::IDENTITY));
            wanted =
                skin.joints().zip(inverses).map(|(joint, inverse)| Binding { node: joint.index(), inverse }).collect();
        }
        let place = |binding: Binding| {
            let index = self.bindings.iter().position(|other| *other == binding).unwrap_or(self.bindings.len());
            self.bindings.extend((index == self.bindings.len()).then_some(binding));
            (index < MOST_BINDINGS)
                .then_some(index as u16)
                .ok_or(format!("it has more than {MOST_BINDINGS} joints and parts"))
        };
        wanted.into_iter().map(place).collect()
    }

    fn texture(&mut self, file: &Document, image: &gltf::Image, is_opaque: bool) -> Result<usize, String> {
        match self.textures.iter().position(|(index, _)| *index == image.index()) {
            Some(known) => return Ok(known),
            None if self.textures.len() == MOST_TEXTURES => {
                return Err(format!("it has more than {MOST_TEXTURES} textures"));
            }
            None => self.textures.push((image.index(), file.picture(image)?)),
        }
        let last = self.textures.len() - 1;
        self.textures[last].1.pixels_mut().filter(|_| is_opaque).for_each(|texel| texel[3] = u8::MAX);
        Ok(last)
    }

    fn add_part(
        &mut self,
        file: &Document,
        node: &gltf::Node,
        primitive: &Primitive,
        bindings: &[u16],
    ) -> Result<(), String> {
        use {DataType::*, Dimensions as Shape};
        for (semantic, accessor) in primitive.attributes() {
            match semantic {
                Semantic::Positions | Semantic::Normals => file.vet(&accessor, &[Shape::Vec3], &[F32])?,
                Semantic::Colors(0) => file.vet(&accessor, &[Shape::Vec3, Shape::Vec4], &[U8, U16, F32])?,
                Semantic::TexCoords(_) => file.vet(&accessor, &[Shape::Vec2], &[U8, U16, F32])?,
                Semantic::Joints(0) => file.vet(&accessor, &[Shape::Vec4], &[U8, U16])?,
                Semantic::Weights(0) => file.vet(&accessor, &[Shape::Vec4], &[U8, U16, F32])?,
                _ => {}
            }
        }
        primitive.indices().map(|accessor| file.vet(&accessor, &[Shape::Scalar], &[U8, U16, U32])).transpose()?;

        let (reader, material) = (primitive.reader(|buffer| file.bytes(buffer)), primitive.material());
        let (surface, is_skinned) = (material.pbr_metallic_roughness(), node.skin().is_some());
        let (tint, painted) = (Vec4::from(surface.base_color_factor()).truncate(), surface.base_color_texture());
        let places = painted.as_ref().and_then(|painted| reader.read_tex_coords(painted.tex_coord()));
        let mut places = places.into_iter().flat_map(|places| places.into_f32());
        let mut normals = reader.read_normals().into_iter().flatten();
        let mut colours = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32());
        let mut joints = reader.read_joints(0).filter(|_| is_skinned).into_iter().flat_map(|joints| joints.into_u16());
        let mut weights = reader.read_weights(0).filter(|_| is_skinned).into_iter().flat_map(|all| all.into_f32());

        let mut vertices = Vec::new();
        for position in reader.read_positions().into_iter().flatten().map(Vec3::from) {
            let (joints, weights) = (joints.next().unwrap_or_default(), weights.next().unwrap_or_default());
            let mut pulls: [_; 4] = std::array::from_fn(|index| ((weights[index] * 255.0) as u8, joints[index]));
            pulls.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
            // What rounding lost goes to the first joint, so that the weights still sum to one.
            pulls[0].0 = pulls[1..].iter().fold(u8::MAX, |left, (weight, _)| left.saturating_sub(*weight));
            let joints = pulls.map(|(weight, joint)| usize::from(if weight > 0 { joint } else { pulls[0].1 }));
            if joints.iter().any(|joint| *joint >= bindings.len()) {
                return Err("a vertex names a joint that its skin lacks".into());
            }
            if !position.is_finite() {
                return Err("a vertex has no finite position".into());
            }
            vertices.push(Vertex {
                position,
                normal: normals.next().map_or(Vec3::ZERO, Vec3::from),
                colour: unorm((tint * colours.next().map_or(Vec3::ONE, Vec3::from)).extend(0.0)),
                joints: joints.map(|joint| bindings[joint]),
                weights: pulls.map(|(weight, _)| weight),
                texel: places.next().map_or(Vec2::ZERO, Vec2::from).extend(Vertex::UNTEXTURED),
            });
        }
        let count = vertices.len() as u32;
        let mut indices: Vec<u32> =
            reader.read_indices().map_or_else(|| (0..count).collect(), |indices| indices.into_u32().collect());
        indices.truncate(indices.len() / 3 * 3);
        if indices.iter().any(|index| *index >= count) {
            return Err("a triangle names a vertex that is not there".into());
        }
        let is_opaque = material.alpha_mode() == gltf::material::AlphaMode::Opaque;
        let texture = painted.map(|painted| self.texture(file, &painted.texture().source(), is_opaque)).transpose()?;
        let (is_two_sided, material) = (material.double_sided(), material.name().unwrap_or_default().to_owned());
        self.parts.push(Part { node: node.index(), material, is_two_sided, texture, vertices, indices });
        let size: usize = self.parts.iter().map(|part| part.vertices.len().max(part.indices.len() / 6)).sum();
        if size > MOST_VERTICES { Err(format!("it has more than {MOST_VERTICES} vertices")) } else { Ok(()) }
    }
}
