//! Pictures of a battlefield: from above, with x to the right and z down, and as a model on a table.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{Country, Relief, noise::noise, painter::paint_land};
use crate::{
    crowd::Quirks,
    defs::{Battlefield, Catalog, Surface},
};

/// Along the longer side.
const TEXELS: f32 = 420.0;
const DIORAMA: UVec2 = UVec2::new(930, 360);
const TOWARD_LIGHT: Vec3 = Vec3::new(-0.6, 0.5, -0.6);
// These are in sRGB.
const STONE: Vec3 = Vec3::new(0.5, 0.49, 0.47);
const LEAVES: Vec3 = Vec3::new(0.28, 0.46, 0.22);
const SOIL: Vec3 = Vec3::new(0.3, 0.23, 0.17);

/// The largest size within `room` that has the field's proportions.
pub(in crate::client) fn size_of_map(battlefield: &Battlefield, room: Vec2) -> Vec2 {
    (battlefield.size * (room / battlefield.size).min_element()).round().max(Vec2::ONE)
}

#[derive(Clone, Copy)]
struct MapTexel {
    colour: Vec3,
    /// In texels: of the ground, and of what stands on it.
    ground: f32,
    standing: f32,
}

fn survey(battlefield: &Battlefield, catalog: &Catalog) -> (UVec2, Vec<MapTexel>) {
    let size = size_of_map(battlefield, Vec2::splat(TEXELS)).as_uvec2();
    let country = Country::new(battlefield, catalog);
    let relief = Relief::new(&country);
    let places = |axis: usize| -> Vec<_> {
        (0..size[axis]).map(|texel| ((texel as f32 + 0.5) / size[axis] as f32 - 0.5) * battlefield.size[axis]).collect()
    };
    let [xs, zs] = [0, 1].map(places);
    let texels_in_a_metre = TEXELS / battlefield.size.max_element();
    let painted = paint_land(&country, &relief, &xs, &zs).texels;
    let texel = |([red, green, blue, _], index): ([u8; 4], u32)| {
        let place = UVec2::new(index % size.x, index / size.x);
        let at = Vec2::new(xs[place.x as usize], zs[place.y as usize]);
        let terrain = &catalog.terrain[battlefield.terrain_at(at)];
        let sample = relief.sample(relief.x.step_at(at.x), relief.z.step_at(at.y));
        let crown = |shift: f32| noise((place.as_vec2() + shift) / 3.0);
        let (colour, standing) = if terrain.passable && battlefield.obstacle_at(at, &catalog.terrain).is_some() {
            (STONE, 7.0)
        } else if terrain.conceals && crown(0.0) > -0.3 {
            let dice = Quirks::new(((noise(place.as_vec2() / 5.0 + 40.0) + 1.0) * 3.0) as u64);
            let leaves = LEAVES * battlefield.season.of_leaves(dice, false, true).powf(0.45);
            (leaves * (1.0 + 0.45 * (crown(1.0) - crown(-1.0))), 4.0 + 5.0 * crown(0.0))
        } else if terrain.surface == Surface::Deck {
            (Vec3::from(terrain.colour.map(f32::from)) / 255.0, 1.0)
        } else {
            (Vec3::from([red, green, blue].map(f32::from)) / 255.0, 0.0)
        };
        let light = 0.66 + 0.3 * relief.sunniness(sample.xz(), TOWARD_LIGHT);
        let ground = (sample.y - relief.heights.start) * texels_in_a_metre * relief.emphasis.min(2.5) * 0.6;
        MapTexel { colour: colour * light, ground: ground.min(40.0), standing }
    };
    (size, painted.into_iter().zip(0..).map(texel).collect())
}

fn opaque(colour: Vec3) -> [u8; 4] {
    colour.extend(1.0).to_array().map(|channel| (channel * 255.0) as u8)
}

pub(in crate::client) fn paint_map(battlefield: &Battlefield, catalog: &Catalog) -> Image {
    let (size, texels) = survey(battlefield, catalog);
    picture(size, texels.into_iter().map(|texel| opaque(texel.colour)))
}

/// Seen from the south, with a block on the ground for each of the `troops`.
pub(in crate::client) fn paint_diorama(
    battlefield: &Battlefield,
    catalog: &Catalog,
    troops: impl Iterator<Item = (Vec2, Color)>,
) -> Image {
    /// In pixels: the slab's thickness, and the room above its far edge.
    const SLAB: f32 = 14.0;
    const HEADROOM: f32 = 36.0;
    let (size, mut texels) = survey(battlefield, catalog);
    let block = (Vec2::new(3.0, 6.0) * TEXELS / battlefield.size.max_element()).max(Vec2::ONE).as_ivec2();
    for (at, colour) in troops {
        let middle = ((at / battlefield.size + 0.5) * size.as_vec2()).as_ivec2();
        for offset in (-block.y..=block.y).flat_map(|z| (-block.x..=block.x).map(move |x| IVec2::new(x, z))) {
            let place = (middle + offset).clamp(IVec2::ZERO, size.as_ivec2() - 1).as_uvec2();
            let texel = &mut texels[(place.y * size.x + place.x) as usize];
            *texel = MapTexel { colour: colour.to_srgba().to_vec3(), standing: 3.0, ..*texel };
        }
    }
    let mut pixels = vec![[0; 4]; DIORAMA.element_product() as usize];
    let depth = DIORAMA.y as f32 - SLAB - HEADROOM - 2.0;
    let breadth = (depth / 0.42 * size.x as f32 / size.y as f32).min(DIORAMA.x as f32);
    // From the back to the front, each row hides those behind it.
    for step in 0..depth as u32 {
        let near = step as f32 / depth;
        let row = (near * size.y as f32) as u32;
        let width = breadth * (0.8 + 0.2 * near);
        for column in 0..width as u32 {
            let texel = texels[(row * size.x + (column as f32 / width * size.x as f32) as u32) as usize];
            let x = (DIORAMA.x - width as u32) / 2 + column;
            let foot = HEADROOM + step as f32 - 1.5 * texel.ground;
            let top = foot - 1.5 * texel.standing;
            for y in top as u32..(HEADROOM + step as f32 + SLAB) as u32 {
                pixels[(y * DIORAMA.x + x) as usize] = opaque(match y as f32 {
                    y if y < top + 2.5 => texel.colour,
                    y if y < foot + 3.0 => texel.colour * 0.7,
                    _ => SOIL,
                });
            }
        }
    }
    picture(DIORAMA, pixels.into_iter())
}

/// From rows of sRGB texels.
pub(in crate::client) fn picture(size: UVec2, texels: impl Iterator<Item = [u8; 4]>) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        extent,
        TextureDimension::D2,
        texels.flatten().collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
