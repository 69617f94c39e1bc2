//! A vertex, as the shader takes it.

use bevy::{math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable};

/// `Vertex` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::client) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// The last says how much of the instance's colour it takes.
    pub(super) colour: [u16; 4],
    pub(super) joints: [u16; 4],
    /// The greatest first.
    pub(super) weights: [u8; 4],
    /// A place in a texture, and that texture's layer.
    pub(super) texel: Vec3,
    /// Of its material.
    pub(super) flags: u32,
}

impl Vertex {
    pub(super) const UNTEXTURED: f32 = -1.0;
    pub(super) const TWO_SIDED: u32 = 1;
    /// How its texture wraps, along u and along v. With neither, it repeats.
    pub(super) const CLAMPED: [u32; 2] = [2, 4];
    pub(super) const MIRRORED: [u32; 2] = [8, 16];

    pub fn rigid(position: Vec3, normal: Vec3, colour: Vec3) -> Self {
        let texel = Vec3::Z * Self::UNTEXTURED;
        let colour = unorm(colour.extend(0.0));
        Self { position, normal, colour, joints: [0; 4], weights: [255, 0, 0, 0], texel, flags: 0 }
    }

    /// In its instance's colour.
    pub fn tinted(position: Vec3) -> Self {
        Self { colour: unorm(Vec4::ONE), ..Self::rigid(position, position, Vec3::ONE) }
    }

    pub(super) fn is_two_sided(&self) -> bool {
        self.flags & Self::TWO_SIDED != 0
    }

    /// Brings a texture coordinate within 0 to 1, as `wrap` in the shader does.
    pub(super) fn wrap(&self, uv: Vec2) -> Vec2 {
        Vec2::from_array([0, 1].map(|axis| {
            if self.flags & Self::CLAMPED[axis] != 0 {
                uv[axis].clamp(0.0, 1.0)
            } else if self.flags & Self::MIRRORED[axis] != 0 {
                1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs()
            } else {
                uv[axis].rem_euclid(1.0)
            }
        }))
    }

    /// At rest.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    pub fn normal(&self) -> Vec3 {
        self.normal
    }

    pub fn repaint(&mut self, paint: Vec4) {
        self.colour = unorm(paint);
    }

    pub fn paint(&self) -> Vec4 {
        Vec4::from(self.colour.map(f32::from)) / 65_535.0
    }

    /// What takes it from where it is stored to where it lies in a pose.
    pub(super) fn skin(&self, pose: &[Affine3A]) -> Mat4 {
        let pulls = self.joints.into_iter().zip(self.weights).filter(|(_, weight)| *weight > 0);
        pulls.map(|(joint, weight)| Mat4::from(pose[usize::from(joint)]) * (f32::from(weight) / 255.0)).sum()
    }

    pub(super) fn at(&self, pose: &[Affine3A]) -> Vec3 {
        (self.skin(pose) * self.position.extend(1.0)).truncate()
    }

    /// As it lies in a pose, bound to nothing.
    pub(super) fn frozen(&self, pose: &[Affine3A]) -> Self {
        let normal = (self.skin(pose) * self.normal.extend(0.0)).truncate().normalize_or_zero();
        Self { position: self.at(pose), normal, joints: [0; 4], weights: [255, 0, 0, 0], ..*self }
    }
}

pub(super) fn unorm(colour: Vec4) -> [u16; 4] {
    colour.to_array().map(|channel| (channel * 65_535.0) as u16)
}
