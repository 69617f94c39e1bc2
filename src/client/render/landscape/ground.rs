//! The ground's mesh, and the picture on it.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{
    Country, Relief,
    noise::ramp,
    painter::{SHORE, paint_land},
};
use crate::{battle::Battle, client::render::Sky, defs::Surface};

const RIVER_DEPTH: f32 = 0.9;

pub(in crate::client::render) struct GroundMesh {
    pub relief: Relief,
    pub vertices: Vec<GroundVertex>,
    /// Of the dry cells, and then of those with any water, which costs more to draw.
    pub indices: [Vec<u32>; 2],
    pub picture: Texels,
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
    pub fn build(battle: &Battle, country: &Country) -> Self {
        let relief = Relief::new(country);
        let picture = paint_land(country, &relief, &relief.x.texel_places(), &relief.z.texel_places());
        let toward_sun = Sky::of(battle).toward_sun;
        let texel_at = |at: Vec2| Vec2::new(relief.x.texel_at(at.x), relief.z.texel_at(at.y));
        let vertex = |(index, at): (usize, Vec2)| {
            let texel = texel_at(at).as_uvec2().min(picture.size - 1);
            let alpha = picture.texels[(texel.y * picture.size.x + texel.x) as usize][3];
            let wet = (f32::from(alpha) / 255.0 - 0.5) * 2.0 * SHORE;
            let terrain = &battle.catalog.terrain[battle.field.terrain_at(at)];
            let is_waded = terrain.passable && terrain.surface != Surface::Deck;
            let depth = if is_waded { 0.0 } else { RIVER_DEPTH * ramp(0.5, 3.5, wet) };
            let sample = relief.samples[index];
            GroundVertex {
                position: Vec3::new(at.x, sample.y - depth, at.y),
                uv: texel_at(at) / picture.size.as_vec2(),
                current: if alpha > 0 { country.current_at(at) } else { Vec2::ZERO },
                // The hills beyond are steep enough as they are.
                sunniness: relief
                    .sunniness(sample.xz() * (1.0 - 0.5 * ramp(0.0, 80.0, country.beyond(at))), toward_sun),
            }
        };
        let vertices: Vec<_> = relief.vertices_in(Rect { min: Vec2::MIN, max: Vec2::MAX }).map(vertex).collect();
        let columns = relief.x.stations.len();
        let mut indices = [Vec::new(), Vec::new()];
        for first in (0..vertices.len() - columns).filter(|first| first % columns < columns - 1) {
            let [from, to] = [first, first + columns + 1].map(|corner| vertices[corner].uv * picture.size.as_vec2());
            let is_wet = picture
                .within((from - 1.0).as_uvec2(), (to + 1.0).as_uvec2())
                .any(|index| picture.texels[index][3] > 124);
            let corners = [0, columns, 1, 1, columns, columns + 1];
            indices[usize::from(is_wet)].extend(corners.map(|offset| (first + offset) as u32));
        }
        Self { relief, vertices, indices, picture }
    }

    /// Multiplies the picture by `tint` round a place, less and less out to `radius`.
    pub(super) fn stain(&mut self, at: Vec2, radius: f32, tint: Vec3) {
        let texel_at = |at: Vec2| Vec2::new(self.relief.x.texel_at(at.x), self.relief.z.texel_at(at.y));
        let area = Rect::from_corners(texel_at(at - radius), texel_at(at + radius));
        let width = self.picture.size.x as usize;
        for index in self.picture.within(area.min.as_uvec2(), area.max.as_uvec2()) {
            let texel = Vec2::new((index % width) as f32, (index / width) as f32) + 0.5;
            let strength = ramp(1.0, 0.35, ((texel - area.center()) / area.half_size().max(Vec2::splat(0.5))).length());
            for (channel, tint) in self.picture.texels[index].iter_mut().zip(tint.to_array()) {
                *channel = (f32::from(*channel) * 1.0_f32.lerp(tint, strength) + 0.5) as u8;
            }
        }
    }
}

impl Texels {
    /// The indices from one corner to another, both included.
    fn within(&self, first: UVec2, last: UVec2) -> impl Iterator<Item = usize> + use<> {
        let width = self.size.x;
        let last = last.min(self.size - 1);
        (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| (row * width + column) as usize))
    }
}
