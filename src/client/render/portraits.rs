//! A picture of each unit's soldier, drawn from his model, so that a modded unit has one too.

use std::f32::consts::FRAC_PI_2;

use bevy::{ecs::system::SystemParam, prelude::*};

use xxhash_rust::xxh3::xxh3_64;

use super::{models::idle_corners, picture};
use crate::defs::{Catalog, Model, Unit};

const SIZE: UVec2 = UVec2::new(155, 125);
/// Radians by which a model is turned from facing the viewer.
const TURN: f32 = 0.75;
/// Each texel is the mean of this many samples along each side.
const SAMPLES: u32 = 2;
/// The picture takes in this much of a model's height, from its feet up, unless it is broad.
const HEADROOM: f32 = 1.04;
/// A figure is upright if it is less than this share of its height across.
const UPRIGHT: f32 = 0.7;

/// By a hash of the model's description. It is emptied whenever a model's file changes.
#[derive(Resource, Default)]
pub(in crate::client) struct PortraitCache(Vec<(u64, Color, Handle<Image>)>);

#[derive(SystemParam)]
pub(in crate::client) struct Portraits<'w> {
    cache: ResMut<'w, PortraitCache>,
    images: ResMut<'w, Assets<Image>>,
}

impl Portraits<'_> {
    pub fn of(&mut self, catalog: &Catalog, unit: &Unit, colour: Color) -> Handle<Image> {
        self.cached(catalog, catalog.model(&unit.model), colour, |corners| corners)
    }

    /// Its cloth from the side, without most of its pole.
    pub fn of_banner(&mut self, catalog: &Catalog, model: &Model, colour: Color) -> Handle<Image> {
        self.cached(catalog, model, colour, |corners| {
            let top = corners.iter().map(|(at, _)| at.y).fold(0.0, f32::max);
            let side_on = Quat::from_rotation_y(-FRAC_PI_2 - TURN);
            corners.into_iter().map(|(at, colour)| (side_on * at.with_y(at.y.max(0.66 * top)), colour)).collect()
        })
    }

    fn cached(
        &mut self,
        catalog: &Catalog,
        model: &Model,
        colour: Color,
        pose: fn(Vec<(Vec3, Vec3)>) -> Vec<(Vec3, Vec3)>,
    ) -> Handle<Image> {
        let key = xxh3_64(format!("{model:?}").as_bytes());
        if let Some((.., image)) = self.cache.0.iter().find(|(other, tint, _)| (*other, *tint) == (key, colour)) {
            return image.clone();
        }
        let corners = idle_corners(catalog, model, colour.to_linear().to_vec3()).unwrap_or_default();
        let image = self.images.add(paint(&pose(corners)));
        self.cache.0.push((key, colour, image.clone()));
        image
    }

    pub fn hang(&mut self, image: Image) -> Handle<Image> {
        self.images.add(image)
    }
}

/// `corners` are positions and colours, three for each triangle.
fn paint(corners: &[(Vec3, Vec3)]) -> Image {
    let size = SIZE * SAMPLES;
    let turn = Quat::from_rotation_x(0.18) * Quat::from_rotation_y(TURN);
    let points: Vec<_> = corners.iter().map(|(position, _)| turn * *position).collect();
    // The tip of a pike is left out, or its bearer would be a speck.
    let cropped = |part: fn(&Vec3) -> f32, share: f32| {
        let mut values: Vec<_> = points.iter().map(part).collect();
        values.sort_by(f32::total_cmp);
        values.get((values.len() as f32 * share) as usize).copied().unwrap_or(0.0)
    };
    let figure = Rect::new(
        cropped(|point| point.x, 0.04),
        0.0,
        cropped(|point| point.x, 0.96),
        cropped(|point| point.y, 0.86) * 1.2,
    );
    let whole = points.iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.xy()));
    // A man is shown from the knees up. A beast has its head low, or at one end, and is shown whole.
    let is_upright = figure.width() < UPRIGHT * figure.height() && whole.min.y < 0.2 * figure.height();
    let (shown, height) = if is_upright { (figure, figure.height() * 0.78) } else { (whole, whole.height()) };
    let scale = (size.y as f32 / (height * HEADROOM)).min(size.x as f32 / shown.width());
    let top = if is_upright { shown.max.y } else { shown.center().y + size.y as f32 / scale / 2.0 };
    let project =
        |point: Vec3| Vec2::new(point.x - shown.center().x, top - point.y) * scale + Vec2::X * size.x as f32 / 2.0;

    let mut samples = vec![(f32::MIN, Vec4::ZERO); size.element_product() as usize];
    for (&[a, b, c], triangle) in points.as_chunks().0.iter().zip(corners.chunks(3)) {
        let light = 0.6 + 0.9 * (b - a).cross(c - a).normalize_or_zero().dot(Vec3::new(-0.3, 0.6, 0.74)).max(0.0);
        let [p, q, r] = [a, b, c].map(project);
        let first = p.min(q).min(r).as_uvec2();
        let last = p.max(q).max(r).ceil().as_uvec2().min(size);
        for (x, y) in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| (x, y))) {
            let at = UVec2::new(x, y).as_vec2() + 0.5;
            let weights = Vec3::new((q - at).perp_dot(r - at), (r - at).perp_dot(p - at), (p - at).perp_dot(q - at))
                / (q - p).perp_dot(r - p);
            let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
            let sample = &mut samples[(y * size.x + x) as usize];
            if weights.min_element() >= 0.0 && depth > sample.0 {
                *sample = (depth, (triangle[0].1 * light).extend(1.0));
            }
        }
    }
    let texel = |index: u32| {
        let corner = (index / SIZE.x * size.x + index % SIZE.x) * SAMPLES;
        let sum: Vec4 = (0..SAMPLES * SAMPLES)
            .map(|each| samples[(corner + each / SAMPLES * size.x + each % SAMPLES) as usize].1)
            .sum();
        Srgba::from(LinearRgba::from_vec4((sum.xyz() / sum.w.max(1.0)).extend(sum.w / (SAMPLES * SAMPLES) as f32)))
            .to_u8_array()
    };
    picture(SIZE, (0..SIZE.element_product()).map(texel))
}
