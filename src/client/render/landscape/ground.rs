//! The ground's mesh, and the picture on it.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{
    Country,
    painter::{SHORE, paint_part},
    ramp,
    relief::Relief,
};
use crate::defs::Surface;

const RIVER_DEPTH: f32 = 0.9;
/// The picture is painted in squares of this many texels, each of which is one texel of its smallest level.
const BLOCK: u32 = 16;

pub(in crate::client::render) struct GroundMesh {
    pub relief: Relief,
    pub vertices: Vec<GroundVertex>,
    /// Of the dry cells, and then of those with any water, which costs more to draw.
    pub indices: [Vec<u32>; 2],
    pub picture: Texels,
    /// By each cell's first vertex.
    is_wet: Vec<bool>,
}

/// `Turf` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::client::render) struct GroundVertex {
    position: Vec3,
    uv: Vec2,
    current: Vec2,
    /// Level ground has 1.
    sunniness: f32,
}

/// A picture, row by row.
pub(in crate::client::render) struct Texels {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

impl GroundMesh {
    pub fn build(country: &Country, toward_sun: Vec3) -> Self {
        let relief = Relief::new(country);
        let size = UVec2::new(relief.x.texel_count(), relief.z.texel_count());
        let mut ground = Self {
            vertices: vec![GroundVertex::zeroed(); relief.vertex_count()],
            indices: default(),
            picture: Texels { size, texels: vec![[0; 4]; size.element_product() as usize] },
            is_wet: vec![false; relief.vertex_count()],
            relief,
        };
        ground.paint(country, ground.picture.whole());
        ground.shape(country, toward_sun, Rect { min: Vec2::MIN, max: Vec2::MAX });
        ground.list_cells();
        ground
    }

    fn texel_at(&self, at: Vec2) -> Vec2 {
        Vec2::new(self.relief.x.texel_at(at.x), self.relief.z.texel_at(at.y))
    }

    /// The blocks that cover an area.
    pub(super) fn texels_over(&self, area: Rect) -> URect {
        let min = self.texel_at(area.min).as_uvec2().min(self.picture.size - 1) / BLOCK * BLOCK;
        URect { min, max: ((self.texel_at(area.max).as_uvec2() / BLOCK + 1) * BLOCK).min(self.picture.size) }
    }

    pub(super) fn paint(&mut self, country: &Country, part: URect) {
        let xs = &self.relief.x.texel_places()[part.min.x as usize..part.max.x as usize];
        let zs = &self.relief.z.texel_places()[part.min.y as usize..part.max.y as usize];
        let painted = paint_part(country, &self.relief, xs, zs, self.relief.x.texel_size());
        for (index, texel) in self.picture.within(part).zip(painted.texels) {
            self.picture.texels[index] = texel;
        }
    }

    /// Makes the vertices in an area, once it has been painted. Returns whether any cell has become wet or dry.
    pub(super) fn shape(&mut self, country: &Country, toward_sun: Vec3, area: Rect) -> bool {
        let size = self.picture.size;
        for (index, at) in self.relief.vertices_in(area) {
            let texel = self.texel_at(at).as_uvec2().min(size - 1);
            let alpha = self.picture.texels[(texel.y * size.x + texel.x) as usize][3];
            let wet = (f32::from(alpha) / 255.0 - 0.5) * 2.0 * SHORE;
            let is_waded = || {
                let terrain = country.terrain_near(at);
                terrain.passable && terrain.surface != Surface::Deck
            };
            let depth = if wet <= 0.5 || is_waded() { 0.0 } else { RIVER_DEPTH * ramp(0.5, 3.5, wet) };
            let sample = self.relief.samples[index];
            // The hills beyond are steep enough as they are.
            let slope = sample.xz() * (1.0 - 0.5 * ramp(0.0, 80.0, country.beyond(at)));
            self.vertices[index] = GroundVertex {
                position: Vec3::new(at.x, sample.y - depth, at.y),
                uv: self.texel_at(at) / size.as_vec2(),
                current: if alpha > 0 { country.current_at(at) } else { Vec2::ZERO },
                sunniness: self.relief.sunniness(slope, toward_sun),
            };
        }
        let columns = self.relief.x.stations.len();
        let mut has_changed = false;
        for (first, _) in self.relief.vertices_in(area) {
            if self.starts_a_cell(first) {
                let [from, to] = [first, first + columns + 1].map(|corner| self.vertices[corner].uv * size.as_vec2());
                let cell = URect { min: (from - 1.0).as_uvec2(), max: (to + 2.0).as_uvec2() };
                let is_wet = self.picture.within(cell).any(|index| self.picture.texels[index][3] > 124);
                has_changed |= std::mem::replace(&mut self.is_wet[first], is_wet) != is_wet;
            }
        }
        has_changed
    }

    fn starts_a_cell(&self, vertex: usize) -> bool {
        let columns = self.relief.x.stations.len();
        vertex < self.vertices.len() - columns && vertex % columns < columns - 1
    }

    pub(super) fn list_cells(&mut self) {
        let columns = self.relief.x.stations.len();
        let mut indices = [Vec::new(), Vec::new()];
        for first in (0..self.vertices.len()).filter(|first| self.starts_a_cell(*first)) {
            let corners = [0, columns, 1, 1, columns, columns + 1];
            indices[usize::from(self.is_wet[first])].extend(corners.map(|offset| (first + offset) as u32));
        }
        self.indices = indices;
    }

    /// Multiplies the picture by `tint` round a place, less and less out to `radius`, but only within `part`.
    pub(super) fn stain(&mut self, at: Vec2, radius: f32, tint: Vec3, part: URect) {
        let area = Rect::from_corners(self.texel_at(at - radius), self.texel_at(at + radius));
        let width = self.picture.size.x as usize;
        let stained = URect { min: area.min.as_uvec2().max(part.min), max: (area.max.as_uvec2() + 1).min(part.max) };
        for index in self.picture.within(stained) {
            let texel = Vec2::new((index % width) as f32, (index / width) as f32) + 0.5;
            let strength = ramp(1.0, 0.35, ((texel - area.center()) / area.half_size().max(Vec2::splat(0.5))).length());
            for (channel, tint) in self.picture.texels[index].iter_mut().zip(tint.to_array()) {
                *channel = (f32::from(*channel) * 1.0_f32.lerp(tint, strength) + 0.5) as u8;
            }
        }
    }
}

impl Texels {
    pub fn whole(&self) -> URect {
        URect { min: UVec2::ZERO, max: self.size }
    }

    /// The indices in a part, short of its `max`.
    fn within(&self, URect { min, max }: URect) -> impl Iterator<Item = usize> + use<> {
        let width = self.size.x;
        let max = max.min(self.size);
        (min.y..max.y).flat_map(move |row| (min.x..max.x).map(move |column| (row * width + column) as usize))
    }

    pub fn part(&self, part: URect) -> Self {
        Self { size: part.size(), texels: self.within(part).map(|index| self.texels[index]).collect() }
    }
}
