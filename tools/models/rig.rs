//! A model under construction: joints, flat-shaded triangles and clips.
//!
//! As in glTF, +y is up and the model faces +z, so its left hand is at +x.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3, ops};

use crate::pose::{Key, Pose};

/// Keys in each clip, both ends included.
pub const KEYS: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    pub name: &'static str,
    pub srgb: u32,
}

impl Paint {
    /// The game multiplies a material whose name starts with `team` by the army's colour.
    pub const TEAM: Self = Self::new("team", 0xffffff);
    pub const TEAM_DARK: Self = Self::new("team_dark", 0xa8a8a8);
    pub const SKIN: Self = Self::new("skin", 0xe0ac84);
    pub const STEEL: Self = Self::new("steel", 0xc9ced6);
    pub const MAIL: Self = Self::new("mail", 0x7f8690);
    pub const LEATHER: Self = Self::new("leather", 0x5a3f2a);
    pub const CLOTH: Self = Self::new("cloth", 0x6f6552);
    pub const WOOD: Self = Self::new("wood", 0x9b7143);
    pub const LINEN: Self = Self::new("linen", 0xf1e9d2);
    pub const GOLD: Self = Self::new("gold", 0xe0b341);
    pub const BARK: Self = Self::new("bark", 0x5d4430);
    pub const STONE: Self = Self::new("stone", 0x94928c);
    pub const BONE: Self = Self::new("bone", 0xece6cf);
    pub const SHADOW: Self = Self::new("shadow", 0x2e231c);

    pub const fn new(name: &'static str, srgb: u32) -> Self {
        Self { name, srgb }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Joint(pub usize);

pub const ROOT: Joint = Joint(0);

pub struct Bone {
    pub name: String,
    pub parent: Option<Joint>,
    /// In the model's space, at rest.
    pub pivot: Vec3,
    /// Unless a clip says otherwise.
    pub shown: bool,
}

impl Bone {
    /// From its parent, at rest.
    pub fn offset(&self, bones: &[Self]) -> Vec3 {
        self.pivot - self.parent.map_or(Vec3::ZERO, |parent| bones[parent.0].pivot)
    }
}

pub struct Triangle {
    pub paint: Paint,
    pub corners: [(Vec3, Joint); 3],
}

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// Each holds a key for every joint.
    pub poses: Vec<Vec<Key>>,
}

pub struct Rig {
    pub bones: Vec<Bone>,
    pub triangles: Vec<Triangle>,
    pub clips: Vec<Clip>,
}

impl Rig {
    pub fn new() -> Self {
        Self {
            bones: vec![Bone { name: "root".into(), parent: None, pivot: Vec3::ZERO, shown: true }],
            triangles: Vec::new(),
            clips: Vec::new(),
        }
    }

    pub fn joint(&mut self, name: &str, parent: Joint, pivot: Vec3) -> Joint {
        self.bones.push(Bone { name: name.into(), parent: Some(parent), pivot, shown: true });
        Joint(self.bones.len() - 1)
    }

    /// A joint at `offset` from its parent.
    pub fn attach(&mut self, name: &str, parent: Joint, offset: [f32; 3]) -> Joint {
        self.joint(name, parent, self.bones[parent.0].pivot + Vec3::from(offset))
    }

    /// Draws on a joint, measuring from its pivot.
    pub fn on(&mut self, joint: Joint, paint: Paint) -> Brush<'_> {
        Brush { origin: self.bones[joint.0].pivot, rig: self, joint, paint }
    }

    /// `pose` is called with phases from 0 to 1.
    pub fn clip(&mut self, name: &'static str, seconds: f32, pose: impl Fn(&mut Pose, f32)) {
        let keys = |index: usize| {
            let mut moment = Pose::rest(&self.bones);
            pose(&mut moment, index as f32 / (KEYS - 1) as f32);
            moment.keys
        };
        self.clips.push(Clip { name, seconds, poses: (0..KEYS).map(keys).collect() });
    }

    /// Scales the finished model, clips and all.
    pub fn enlarged(mut self, factor: f32) -> Self {
        let pivots = self.bones.iter_mut().map(|bone| &mut bone.pivot);
        let corners = self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners).map(|(point, _)| point);
        let shifts = self.clips.iter_mut().flat_map(|clip| &mut clip.poses).flatten().map(|key| &mut key.shift);
        pivots.chain(corners).chain(shifts).for_each(|point| *point *= factor);
        self
    }
}

pub struct Brush<'a> {
    rig: &'a mut Rig,
    joint: Joint,
    paint: Paint,
    origin: Vec3,
}

/// A cross-section: its centre, and its width and depth.
pub type Section = ([f32; 3], [f32; 2]);

impl Brush<'_> {
    /// A convex face, wound counter-clockwise as seen from outside.
    pub fn face(&mut self, points: &[Vec3]) -> &mut Self {
        for pair in points[1..].windows(2) {
            let corners = [points[0], pair[0], pair[1]];
            if (corners[1] - corners[0]).cross(corners[2] - corners[0]).length() > 1e-7 {
                self.rig.triangles.push(Triangle {
                    paint: self.paint,
                    corners: corners.map(|point| (point + self.origin, self.joint)),
                });
            }
        }
        self
    }

    /// A face seen from both sides.
    pub fn sheet(&mut self, points: &[[f32; 3]]) -> &mut Self {
        let mut points: Vec<Vec3> = points.iter().copied().map(Vec3::from).collect();
        self.face(&points);
        points.reverse();
        self.face(&points)
    }

    /// A closed solid through the sections. Four sides make a box.
    pub fn solid(&mut self, sides: usize, sections: &[Section]) -> &mut Self {
        let rings = self.skin(sides, sections);
        self.face(&rings[rings.len() - 1]);
        self.face(&rings[0].iter().rev().copied().collect::<Vec<_>>())
    }

    /// A square timber.
    pub fn beam(&mut self, from: [f32; 3], to: [f32; 3], thickness: f32) -> &mut Self {
        self.solid(4, &[(from, [thickness; 2]), (to, [thickness; 2])])
    }

    /// The cheapest stick: three sides and no ends.
    pub fn rod(&mut self, from: [f32; 3], to: [f32; 3], thickness: f32) -> &mut Self {
        self.tube(3, &[(from, [thickness; 2]), (to, [thickness; 2])])
    }

    pub fn spike(&mut self, base: [f32; 3], tip: [f32; 3], thickness: f32) -> &mut Self {
        self.tube(3, &[(base, [thickness; 2]), (tip, [0.0; 2])])
    }

    /// Roughly a sphere.
    pub fn ball(&mut self, sides: usize, [x, y, z]: [f32; 3], width: f32) -> &mut Self {
        let profile = [(-0.55, 0.0), (-0.25, 0.85), (0.25, 0.85), (0.55, 0.0)];
        self.tube(sides, &profile.map(|(rise, girth)| ([x, y + rise * width, z], [girth * width; 2])))
    }

    /// A solid with open ends, for where they cannot be seen.
    pub fn tube(&mut self, sides: usize, sections: &[Section]) -> &mut Self {
        self.skin(sides, sections);
        self
    }

    fn skin(&mut self, sides: usize, sections: &[Section]) -> Vec<Vec<Vec3>> {
        let axis = (Vec3::from(sections[sections.len() - 1].0) - Vec3::from(sections[0].0)).normalize();
        let across = if axis.x.abs() > 0.9 { Vec3::Z } else { Vec3::X }.reject_from(axis).normalize();
        let through = axis.cross(across);
        // The sizes are measured between flats.
        let to_corner = 0.5 / ops::cos(TAU / 2.0 / sides as f32);
        let ring = |&(centre, size): &Section| {
            let corner = |index: usize| {
                let (sin, cos) = ops::sin_cos((index as f32 + 0.5) * TAU / sides as f32);
                let offset = Vec2::new(cos, sin) * Vec2::from(size) * to_corner;
                Vec3::from(centre) + across * offset.x + through * offset.y
            };
            (0..sides).map(corner).collect::<Vec<_>>()
        };
        let rings: Vec<Vec<Vec3>> = sections.iter().map(ring).collect();
        for pair in rings.windows(2) {
            for (this, next) in (0..sides).map(|side| (side, (side + 1) % sides)) {
                self.face(&[pair[0][this], pair[0][next], pair[1][next], pair[1][this]]);
            }
        }
        rings
    }
}
