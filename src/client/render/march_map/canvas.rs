//! Smooth-edged shapes on a picture, in the interface's pixels.

use bevy::prelude::*;

use crate::{client::render::picture, defs::nearest_edge};

/// Texels to a pixel, so that it stays sharp in a larger window.
const DENSITY: f32 = 1.5;

/// Its colours are sRGB.
#[derive(Clone)]
pub(super) struct Canvas {
    size: UVec2,
    texels: Vec<Vec3>,
}

impl Canvas {
    pub fn new(size: Vec2, colour_at: impl Fn(Vec2) -> Vec3) -> Self {
        let size = (size * DENSITY).as_uvec2();
        let place = |index: u32| (UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / DENSITY;
        Self { size, texels: (0..size.element_product()).map(place).map(colour_at).collect() }
    }

    /// `cover` gives the share of the colour that a place takes.
    pub fn wash(&mut self, bounds: Rect, colour: Vec3, cover: impl Fn(Vec2) -> f32) {
        let first = (bounds.min * DENSITY).as_uvec2();
        let last = (bounds.max * DENSITY).ceil().as_uvec2().min(self.size);
        for y in first.y..last.y {
            for x in first.x..last.x {
                let texel = &mut self.texels[(y * self.size.x + x) as usize];
                *texel = texel.lerp(colour, cover((UVec2::new(x, y).as_vec2() + 0.5) / DENSITY));
            }
        }
    }

    /// `distance` is negative inside the shape.
    fn fill(&mut self, bounds: Rect, colour: Vec3, distance: impl Fn(Vec2) -> f32) {
        self.wash(bounds.inflate(1.0), colour, |at| (0.5 - distance(at) * DENSITY).clamp(0.0, 1.0));
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec3) {
        self.fill(Rect::from_center_half_size(centre, Vec2::splat(radius)), colour, |at| at.distance(centre) - radius);
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Vec3) {
        for pair in points.windows(2) {
            let distance = |at| nearest_edge(at, [(pair[0], pair[1])].into_iter()) - width / 2.0;
            self.fill(Rect::from_corners(pair[0], pair[1]).inflate(width), colour, distance);
        }
    }

    /// It must be convex, and go clockwise on the screen.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Vec3, outline: Vec3) {
        let closed: Vec<_> = corners.iter().chain(corners.first()).copied().collect();
        let bounds = corners.iter().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(*corner));
        let outside = |at: Vec2, side: &[Vec2]| (at - side[0]).perp_dot((side[1] - side[0]).normalize());
        self.fill(bounds, colour, |at| closed.windows(2).map(|side| outside(at, side)).fold(f32::MIN, f32::max));
        self.line(&closed, 0.9, outline);
    }

    pub fn image(&self) -> Image {
        picture(
            self.size,
            self.texels.iter().map(|texel| texel.extend(1.0).to_array().map(|part| (part * 255.0) as u8)),
        )
    }
}
