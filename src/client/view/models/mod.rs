//! Every model, baked for the one instanced shader: vertices, and bone matrices for each frame.

mod geometry;
mod skeleton;

use std::ops::Range;

use bevy::{math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable};

use crate::{
    crowd::AnimatorState,
    data::{Catalog, DataError, Id, MeshFile},
};

/// Frames baked from each clip, both ends included.
const FRAMES: u32 = 96;
/// The clip for each state, and the one that stands in for it.
const CLIPS: [(AnimatorState, [&str; 2]); 11] = [
    (AnimatorState::Idle, ["idle", "idle"]),
    (AnimatorState::Move, ["move", "idle"]),
    (AnimatorState::Attack, ["attack", "idle"]),
    (AnimatorState::Shoot, ["shoot", "attack"]),
    (AnimatorState::Die, ["die", "die"]),
    (AnimatorState::Run, ["run", "move"]),
    (AnimatorState::Cast, ["cast", "attack"]),
    (AnimatorState::Brace, ["brace", "idle"]),
    (AnimatorState::Hide, ["hide", "idle"]),
    (AnimatorState::Sit, ["sit", "idle"]),
    (AnimatorState::Sleep, ["sleep", "idle"]),
];

#[derive(Clone, Copy)]
pub(super) struct MeshId(pub usize);

impl From<Id<MeshFile>> for MeshId {
    fn from(file: Id<MeshFile>) -> Self {
        Self(file.index())
    }
}

/// `Vertex` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: Vec3,
    normal: Vec3,
    colour: [u16; 4],
    joints: [u16; 4],
    weights: [u8; 4],
}

impl Vertex {
    pub fn rigid(position: Vec3, normal: Vec3, colour: Vec3) -> Self {
        Self { position, normal, colour: unorm(colour.extend(0.0)), joints: [0; 4], weights: [255, 0, 0, 0] }
    }

    /// A point on a sphere of radius 1, in its instance's colour.
    pub fn tinted(position: Vec3) -> Self {
        Self { colour: unorm(Vec4::ONE), ..Self::rigid(position, position, Vec3::ONE) }
    }
}

fn unorm(colour: Vec4) -> [u16; 4] {
    colour.to_array().map(|channel| (channel * 65_535.0) as u16)
}

pub(super) struct BakedMesh {
    pub indices: Range<u32>,
    /// Of a sphere about its origin that holds it at rest.
    pub radius: f32,
    pub height: f32,
    /// Where each of [`CLIPS`] begins among the bones.
    clips: [u32; CLIPS.len()],
    /// Bones from one frame to the next: 0 when it is rigid.
    stride: u32,
}

impl BakedMesh {
    /// The first bone of the frame nearest to this moment.
    #[inline]
    pub fn frame(&self, state: AnimatorState, phase: f32) -> u32 {
        let phase = if phase < 0.0 { phase + 1.0 } else { phase };
        self.clips[state as usize] + ((phase * (FRAMES - 1) as f32 + 0.5) as u32).min(FRAMES - 1) * self.stride
    }
}

pub(super) struct Library {
    pub meshes: Vec<BakedMesh>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The rows of each. The first is the identity, which a rigid model uses throughout.
    pub bones: Vec<[Vec4; 3]>,
}

/// Reports the first model file that cannot be drawn.
pub(crate) fn check_models(catalog: &Catalog) -> Result<(), DataError> {
    Library::bake(catalog).map(drop)
}

impl Library {
    pub fn bake(catalog: &Catalog) -> Result<Self, DataError> {
        let mut library = Self {
            meshes: Vec::new(),
            vertices: Vec::new(),
            indices: Vec::new(),
            bones: vec![rows(Affine3A::IDENTITY)],
        };
        let faults = catalog.meshes.iter().filter_map(|(_, file)| {
            let cause = library.add_file(&file.bytes).err()?;
            Some((file.name.as_str(), format!("this model cannot be drawn: {cause}")))
        });
        DataError::in_files(faults).map(|()| library)
    }

    pub fn add_rigid(&mut self, vertices: Vec<Vertex>) -> MeshId {
        let indices = (0..vertices.len() as u32).collect();
        self.add(vertices, indices, &[Affine3A::IDENTITY], [0; CLIPS.len()], 0)
    }

    fn add_file(&mut self, bytes: &[u8]) -> Result<(), String> {
        let file = geometry::open(bytes)?;
        let skeleton = skeleton::Skeleton::read(&file)?;
        let geometry::Geometry { mut vertices, indices, bindings } = geometry::read(&file, &skeleton)?;
        let rest = skeleton.pose(&bindings, None, 0.0);
        if file.animations().len() == 0 {
            vertices.iter_mut().for_each(|vertex| *vertex = geometry::freeze(vertex, &rest));
            self.add(vertices, indices, &[Affine3A::IDENTITY], [0; CLIPS.len()], 0);
            return Ok(());
        }
        let mut clips = [0; CLIPS.len()];
        let mut baked = Vec::new();
        for (state, names) in CLIPS {
            let named = |name: &str| {
                file.animations().find(|clip| clip.name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
            };
            let found = names.into_iter().find_map(named);
            let index = found.as_ref().map(gltf::Animation::index);
            if let Some((_, start)) = baked.iter().find(|(other, _)| *other == index) {
                clips[state as usize] = *start;
                continue;
            }
            let clip = found.map(|clip| skeleton::Clip::read(&file, &clip)).transpose()?;
            clips[state as usize] = self.bones.len() as u32;
            baked.push((index, clips[state as usize]));
            for frame in 0..FRAMES {
                self.bones.extend(
                    skeleton.pose(&bindings, clip.as_ref(), frame as f32 / (FRAMES - 1) as f32).into_iter().map(rows),
                );
            }
        }
        self.add(vertices, indices, &rest, clips, bindings.len() as u32);
        Ok(())
    }

    fn add(
        &mut self,
        vertices: Vec<Vertex>,
        indices: Vec<u32>,
        rest: &[Affine3A],
        clips: [u32; CLIPS.len()],
        stride: u32,
    ) -> MeshId {
        let points = || vertices.iter().map(|vertex| geometry::freeze(vertex, rest).position);
        let (first_vertex, first_index) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.indices.extend(indices.into_iter().map(|index| first_vertex + index));
        self.meshes.push(BakedMesh {
            indices: first_index..self.indices.len() as u32,
            radius: points().map(Vec3::length).fold(0.0, f32::max),
            height: points().map(|point| point.y).fold(0.0, f32::max),
            clips,
            stride,
        });
        self.vertices.extend(vertices);
        MeshId(self.meshes.len() - 1)
    }
}

fn rows(matrix: Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(matrix).row(row))
}
