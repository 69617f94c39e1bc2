//! Every model, baked for the one instanced shader: vertices, and bone matrices for each frame.

mod accessors;
mod assembly;
mod baker;
mod cutouts;
mod detail;
mod document;
mod file_cache;
mod foot_planting;
mod idle_pose;
mod lints;
mod merging;
mod model_file;
mod motions;
mod parsing;
mod primitive;
mod skeleton;
mod stride;
mod survey;
mod vertex;

use std::ops::Range;

use bevy::prelude::*;
use image::RgbaImage;

use crate::crowd::AnimatorState;
pub(crate) use survey::{check_models, survey_models};
pub(super) use {baker::Baker, document::TEXTURE_SIDE, idle_pose::idle_corners, vertex::Vertex};

/// Frames baked from each clip, both ends included.
const FRAMES: u32 = 96;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct MeshId(pub usize);

/// One mesh at one level of detail. All its instances take one draw call.
#[derive(Clone)]
pub(super) struct DetailLevel {
    pub indices: Range<u32>,
    /// It serves a mesh of up to this many pixels.
    pub pixels: f32,
    /// It is drawn this much broader, to make up for what simplifying shaved off.
    pub bulk: f32,
    /// It has textures or smooth normals, where others have flat faces.
    pub is_smooth: bool,
}

#[derive(Clone, Default)]
pub(super) struct BakedMesh {
    /// Counts through the library's, the finest first.
    pub levels: Range<usize>,
    /// Of a sphere about its origin that holds it as it stands.
    pub radius: f32,
    pub height: f32,
    /// How far it reaches from its axis.
    pub girth: f32,
    /// The root of its area, which for a man is about his height.
    pub size: f32,
    /// Of its walk and its run.
    pub strides: [stride::Stride; 2],
    /// It has a clip in which it dies.
    pub can_fall: bool,
    /// The same soldier without his shield, if he has one.
    pub shieldless: Option<MeshId>,
    /// Counts through the library's.
    vertices: Range<usize>,
    /// The bone that is the foot of a banner in its hands.
    grip: Option<u32>,
    /// Where each state's frames begin among the bones.
    clips: [u32; motions::STATES],
    /// Bones from one frame to the next: 0 when it is rigid.
    bones: u32,
}

impl BakedMesh {
    pub fn is_animated(&self) -> bool {
        self.bones > 0
    }

    /// The first bone of its first frame. Every other frame comes later.
    #[inline]
    pub fn first_frame(&self) -> u32 {
        self.clips[AnimatorState::Idle as usize]
    }

    /// The first bone of the frame nearest to this moment.
    #[inline]
    pub fn frame(&self, state: AnimatorState, phase: f32) -> u32 {
        let phase = phase + f32::from(phase < 0.0) - f32::from(phase > 1.0);
        self.clips[state as usize] + ((phase * (FRAMES - 1) as f32 + 0.5) as u32).min(FRAMES - 1) * self.bones
    }
}

#[derive(Default)]
pub(super) struct MeshLibrary {
    pub meshes: Vec<BakedMesh>,
    pub levels: Vec<DetailLevel>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The rows of each. The first is the identity, which a rigid model uses throughout.
    pub bones: Vec<[Vec4; 3]>,
    pub textures: Vec<RgbaImage>,
}

impl std::ops::Index<MeshId> for MeshLibrary {
    type Output = BakedMesh;

    fn index(&self, mesh: MeshId) -> &BakedMesh {
        &self.meshes[mesh.0]
    }
}

impl MeshLibrary {
    /// At every level of detail.
    pub fn vertices_of(&mut self, mesh: MeshId) -> &mut [Vertex] {
        &mut self.vertices[self.meshes[mesh.0].vertices.clone()]
    }

    /// Where a banner's foot is on its carrier in a frame. One with no `banner` joint has it on his back.
    pub fn banner_foot(&self, carrier: MeshId, frame: u32) -> Vec3 {
        let mesh = &self[carrier];
        let on_his_back = Vec3::new(0.0, 0.3, -0.11) * mesh.size.min(mesh.height);
        mesh.grip.map_or(on_his_back, |bone| self.bones[(frame + bone) as usize].map(|row| row.w).into())
    }
}
