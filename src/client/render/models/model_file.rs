//! All that a glTF file holds: triangles, textures, joints and clips.

use bevy::{math::Affine3A, prelude::*};
use gltf::{Primitive, Semantic};
use image::RgbaImage;

use super::{
    Vertex,
    document::GltfFile,
    primitive::{alpha_cutoff, read_primitive},
    skeleton::{GltfClip, Skeleton},
};

const MAX_BINDINGS: usize = 1024;
const MAX_VERTICES: usize = 500_000;
const MAX_TEXTURES: usize = 32;

pub(super) struct ModelFile {
    pub skeleton: Skeleton,
    pub parts: Vec<MeshPart>,
    /// What each joint index in the vertices stands for.
    pub bindings: Vec<JointBinding>,
    pub clips: Vec<GltfClip>,
    /// Each with the index of its image in the file, and the alpha cutoff that has been applied to it.
    pub textures: Vec<((usize, f32), RgbaImage)>,
}

/// Vertices that follow a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct JointBinding {
    pub node: usize,
    /// From the vertices' space to the node's.
    pub inverse: Affine3A,
}

/// Triangles of one node and one material.
pub(super) struct MeshPart {
    pub node: usize,
    pub material: String,
    /// Counts through the source's.
    pub texture: Option<usize>,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<[u32; 3]>,
}

impl ModelFile {
    pub fn read(file: &GltfFile) -> Result<Self, String> {
        let mut source = Self {
            skeleton: Skeleton::read(file)?,
            parts: Vec::new(),
            bindings: Vec::new(),
            clips: GltfClip::read_all(file)?,
            textures: Vec::new(),
        };
        for node in file.nodes() {
            let Some(mesh) = node.mesh() else { continue };
            if !source.skeleton.shows(node.index()) {
                continue;
            }
            let joints = source.bind(file, &node)?;
            for primitive in mesh.primitives().filter(|primitive| primitive.get(&Semantic::Positions).is_some()) {
                source.add_part(file, &node, &primitive, &joints)?;
            }
        }
        if source.parts.iter().all(|part| part.faces.is_empty()) {
            Err("it has no triangles".into())
        } else {
            Ok(source)
        }
    }

    /// The binding for each joint of a node's skin. A node with no skin is its own joint.
    fn bind(&mut self, file: &GltfFile, node: &gltf::Node) -> Result<Vec<u16>, String> {
        let mut wanted = vec![JointBinding { node: node.index(), inverse: Affine3A::IDENTITY }];
        if let Some(skin) = node.skin() {
            let stored = skin.inverse_bind_matrices().map_or(Ok(Vec::new()), |accessor| file.read(&accessor))?;
            let inverses = stored
                .iter()
                .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix)))
                .chain(std::iter::repeat(Affine3A::IDENTITY));
            wanted = skin
                .joints()
                .zip(inverses)
                .map(|(joint, inverse)| JointBinding { node: joint.index(), inverse })
                .collect();
        }
        let place = |binding: JointBinding| {
            let index = self.bindings.iter().position(|other| *other == binding).unwrap_or(self.bindings.len());
            self.bindings.extend((index == self.bindings.len()).then_some(binding));
            (index < MAX_BINDINGS)
                .then_some(index as u16)
                .ok_or(format!("it has more than {MAX_BINDINGS} joints and parts"))
        };
        wanted.into_iter().map(place).collect()
    }

    fn texture(&mut self, file: &GltfFile, image: &gltf::Image, cutoff: f32) -> Result<usize, String> {
        let key = (image.index(), cutoff);
        if let Some(known) = self.textures.iter().position(|(other, _)| *other == key) {
            return Ok(known);
        }
        if self.textures.len() == MAX_TEXTURES {
            return Err(format!("it has more than {MAX_TEXTURES} textures"));
        }
        let mut picture = file.picture(image)?;
        for texel in picture.pixels_mut() {
            texel[3] = if f32::from(texel[3]) / 255.0 < cutoff { 0 } else { u8::MAX };
        }
        self.textures.push((key, picture));
        Ok(self.textures.len() - 1)
    }

    fn add_part(
        &mut self,
        file: &GltfFile,
        node: &gltf::Node,
        primitive: &Primitive,
        bindings: &[u16],
    ) -> Result<(), String> {
        let (vertices, faces) = read_primitive(file, node, primitive, bindings)?;
        let material = primitive.material();
        let image = material.pbr_metallic_roughness().base_color_texture().map(|info| info.texture().source());
        let texture = image.map(|image| self.texture(file, &image, alpha_cutoff(&material))).transpose()?;
        let material = material.name().unwrap_or_default().to_owned();
        self.parts.push(MeshPart { node: node.index(), material, texture, vertices, faces });
        let size: usize = self.parts.iter().map(|part| part.vertices.len().max(part.faces.len() / 2)).sum();
        if size > MAX_VERTICES { Err(format!("it has more than {MAX_VERTICES} vertices")) } else { Ok(()) }
    }
}
