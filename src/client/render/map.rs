//! A battlefield seen from above, with x to the right and z down.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    client::state::rgb,
    defs::{Battlefield, Catalog},
};

const TEXELS: f32 = 360.0;
const STONE: Color = Color::srgb(0.36, 0.36, 0.37);

/// The largest size within `room` that has the field's proportions.
pub(in crate::client) fn size_of_map(battlefield: &Battlefield, room: Vec2) -> Vec2 {
    (battlefield.size * (room / battlefield.size).min_element()).round().max(Vec2::ONE)
}

pub(in crate::client) fn paint_map(battlefield: &Battlefield, catalog: &Catalog) -> Image {
    let size = size_of_map(battlefield, Vec2::splat(TEXELS)).as_uvec2();
    let texel = |index: u32| {
        let at =
            ((UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / size.as_vec2() - 0.5) * battlefield.size;
        let terrain = &catalog.terrain[battlefield.terrain_at(at)];
        let height = battlefield.height_at(at);
        let is_stone = terrain.passable && battlefield.obstacle_at(at, &catalog.terrain).is_some();
        // Lit from the top left, and paler with height.
        let light = 0.8 + ((battlefield.height_at(at + 1.0) - height) * 1.3 + height / 28.0).clamp(-0.45, 0.9);
        let colour = if is_stone { STONE } else { rgb(terrain.colour) }.to_linear();
        Srgba::from(LinearRgba::from_vec3(colour.to_vec3() * light)).to_u8_array()
    };
    picture(size, (0..size.element_product()).map(texel))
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
