//! Joins a figure's pieces into one mesh, and gathers their textures.

use std::rc::Rc;

use bevy::{math::Affine3A, prelude::*};
use image::RgbaImage;

use super::{
    TEXTURE_SIDE, Vertex,
    assembly::ModelAssembly,
    model_file::{JointBinding, ModelFile},
    motions::Motion,
    vertex::unorm,
};

/// With the blank one, as many layers as any adapter can bind.
const MAX_TEXTURES: usize = 255;

/// A figure's pieces as one mesh.
#[derive(Default)]
pub(super) struct MergedMesh {
    pub vertices: Vec<Vertex>,
    pub faces: Vec<[u32; 3]>,
    /// For each bone, its piece and what it follows there.
    pub bones: Vec<(usize, JointBinding)>,
}

#[derive(Default)]
pub(super) struct TextureLayers {
    pub pictures: Vec<RgbaImage>,
    /// Whether each has any transparent texel.
    holed: Vec<bool>,
    /// Whose each is, and whether it has been bleached for the army's colour.
    layers: Vec<(Rc<ModelFile>, usize, bool)>,
}

/// Each bone, given where every node of each piece is.
pub(super) fn posed(bones: &[(usize, JointBinding)], pieces: &[Vec<Affine3A>]) -> Vec<Affine3A> {
    bones.iter().map(|(piece, binding)| pieces[*piece][binding.node] * binding.inverse).collect()
}

impl MergedMesh {
    pub fn corners(&self, face: &[u32; 3]) -> [Vertex; 3] {
        face.map(|index| self.vertices[index as usize])
    }

    /// A mirrored bone turns its faces inside out, and one that is stretched along an axis bends their normals.
    fn correct_for_scale(&mut self, idle: &[Affine3A]) {
        let axes = |vertex: &Vertex| Mat3::from_mat4(vertex.skin(idle));
        for face in &mut self.faces {
            if axes(&self.vertices[face[0] as usize]).determinant() < 0.0 {
                face.swap(1, 2);
            }
        }
        // The shader multiplies a normal by the bone, where the bone's inverse transpose is called for.
        for vertex in &mut self.vertices {
            let inverse = axes(vertex).inverse();
            vertex.normal = (inverse * (inverse.transpose() * vertex.normal).normalize()).normalize_or(vertex.normal);
        }
    }
}

impl TextureLayers {
    pub fn merge(&mut self, figure: &ModelAssembly) -> Result<MergedMesh, &'static str> {
        let mut merged = MergedMesh::default();
        for (index, piece) in figure.pieces().into_iter().enumerate() {
            let mut bones = vec![None; piece.source.bindings.len()];
            for (part, is_team) in piece.parts() {
                let layer = part.texture.map(|texture| self.layer(&piece.source, texture, is_team)).transpose()?;
                let first = merged.vertices.len() as u32;
                for vertex in &part.vertices {
                    let joints = vertex.joints.map(|joint| {
                        *bones[usize::from(joint)].get_or_insert_with(|| {
                            merged.bones.push((index, piece.source.bindings[usize::from(joint)]));
                            merged.bones.len() as u16 - 1
                        })
                    });
                    let paint = vertex.paint().xyz();
                    let colour =
                        unorm(if is_team { Vec3::splat(to_grey(paint)).extend(1.0) } else { paint.extend(0.0) });
                    let texel = vertex.texel.with_z(layer.unwrap_or(Vertex::UNTEXTURED));
                    merged.vertices.push(Vertex { joints, colour, texel, ..*vertex });
                }
                let is_kept =
                    |face: &&[u32; 3]| !face.iter().all(|index| piece.is_replaced(&part.vertices[*index as usize]));
                let faces = part.faces.iter().filter(is_kept);
                merged.faces.extend(faces.map(|face| face.map(|index| first + index)));
            }
        }
        merged.correct_for_scale(&posed(&merged.bones, &figure.pose(Motion::IDLE, 0.0, Affine3A::IDENTITY)));
        if merged.faces.is_empty() { Err("all of this model is hidden") } else { Ok(merged) }
    }

    fn layer(&mut self, source: &Rc<ModelFile>, texture: usize, is_team: bool) -> Result<f32, &'static str> {
        let is_same = |known: &(Rc<ModelFile>, usize, bool)| {
            Rc::ptr_eq(&known.0, source) && (known.1, known.2) == (texture, is_team)
        };
        let layer = self.layers.iter().position(is_same).unwrap_or(self.layers.len());
        if layer == MAX_TEXTURES {
            return Err("there is no room for this model's textures: the models have too many between them");
        }
        if layer == self.layers.len() {
            let mut picture = source.textures[texture].1.clone();
            if is_team {
                for texel in picture.pixels_mut() {
                    let grey = to_grey(linear(texel.0));
                    texel.0[..3]
                        .copy_from_slice(&Srgba::from(LinearRgba::rgb(grey, grey, grey)).to_u8_array_no_alpha());
                }
            }
            self.holed.push(picture.pixels().any(|texel| texel[3] == 0));
            self.pictures.push(picture);
            self.layers.push((source.clone(), texture, is_team));
        }
        Ok(layer as f32)
    }

    pub fn has_holes(&self, vertex: &Vertex) -> bool {
        vertex.texel.z != Vertex::UNTEXTURED && self.holed[vertex.texel.z as usize]
    }

    /// In the middle of a face. White if it has no texture.
    pub fn texel_of(&self, corners: &[Vertex; 3]) -> [u8; 4] {
        if corners[0].texel.z == Vertex::UNTEXTURED {
            return [u8::MAX; 4];
        }
        let uv = corners[0].wrap(corners.iter().map(|corner| corner.texel.xy()).sum::<Vec2>() / 3.0);
        let UVec2 { x, y } = (uv * TEXTURE_SIDE as f32).as_uvec2().min(UVec2::splat(TEXTURE_SIDE - 1));
        self.pictures[corners[0].texel.z as usize].get_pixel(x, y).0
    }

    /// In the middle of a face.
    pub fn colour_of(&self, corners: &[Vertex; 3]) -> Vec4 {
        corners[0].paint() * linear(self.texel_of(corners)).extend(1.0)
    }
}

fn linear([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec3()
}

/// A grey that is light enough to take the army's colour, whatever the colour that it replaces.
fn to_grey(colour: Vec3) -> f32 {
    colour.max_element().max(0.25 + 0.35 * colour.max_element())
}
