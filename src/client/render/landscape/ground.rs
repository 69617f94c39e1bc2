//! The ground's mesh, and the picture painted on it.

use bevy::prelude::*;

use super::bridges::spans;
use crate::{
    battle::Battle,
    client::state::rgb,
    crowd::Quirks,
    defs::{Surface, Zone},
};

const TEXELS_PER_METRE: f32 = 4.0;
const MAX_TEXELS: f32 = 2048.0;
const MAX_STEPS: f32 = 400.0;
/// The picture records the distance to the water's edge this far to either side.
const SHORE: f32 = 4.0;
const RIVER_DEPTH: f32 = 0.9;
const SAND: Vec3 = Vec3::new(0.66, 0.6, 0.43);

pub(in crate::client::render) struct GroundMesh {
    /// Position and normal.
    pub vertices: Vec<[Vec3; 2]>,
    pub indices: Vec<u32>,
    pub picture: GroundTexture,
    /// That of the land beyond the field.
    pub colour: Vec3,
}

/// The terrain's sRGB colour, and in alpha the distance into water, with the bank at a half.
pub(in crate::client::render) struct GroundTexture {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

impl GroundMesh {
    pub fn build(battle: &Battle) -> Self {
        let size = battle.battlefield().size;
        let field = &battle.field;
        let picture = paint(battle);
        let xs = stations(size.x);
        let zs = stations(size.y);
        let vertex = |at: Vec2| {
            let texel = ((at / size + 0.5) * picture.size.as_vec2()).as_uvec2().min(picture.size - 1);
            let wet = (f32::from(picture.texels[(texel.y * picture.size.x + texel.x) as usize][3]) / 255.0 - 0.5)
                * 2.0
                * SHORE;
            let is_ford = battle.catalog.terrain[field.terrain_at(at)].passable
                && battle.catalog.terrain[field.terrain_at(at)].surface == Surface::Water;
            let depth = if is_ford { 0.0 } else { RIVER_DEPTH * ((wet - 0.5) / 3.0).clamp(0.0, 1.0) };
            // Steeper than life, or a gentle hill would not show in the light.
            let rise = |axis: Vec2| outskirts(battle, at + axis / 2.0).y - outskirts(battle, at - axis / 2.0).y;
            let slope = Vec2::new(rise(Vec2::X), rise(Vec2::Y)) * 1.7;
            [outskirts(battle, at) - Vec3::Y * depth, Vec3::new(-slope.x, 1.0, -slope.y).normalize()]
        };
        let vertices = zs.iter().flat_map(|&z| xs.iter().map(move |&x| Vec2::new(x, z))).map(vertex).collect();
        let columns = xs.len() as u32;
        let rows = zs.len() as u32;
        let corners = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
        let indices =
            corners.flat_map(|first| [0, columns, 1, 1, columns, columns + 1].map(|offset| first + offset)).collect();
        let colour = rgb(battle.catalog.terrain[battle.battlefield().ground].colour).to_linear().to_vec3();
        Self { vertices, indices, picture, colour }
    }
}

/// A point on the ground, which beyond the field swells into low hills.
pub(super) fn outskirts(battle: &Battle, at: Vec2) -> Vec3 {
    const VALLEY: f32 = 60.0;
    let half = battle.battlefield().size / 2.0;
    let level = battle.field.heights.lift(at);
    let beyond = (at.abs() - half).max_element();
    if !(30.0..2000.0).contains(&beyond) {
        return level;
    }
    // A river that leaves the field runs on through a valley.
    let is_wet = |aside: f32| {
        let edge = battle.field.terrain_at((at + aside).clamp(1.0 - half, half - 1.0));
        battle.catalog.terrain[edge].surface == Surface::Water
    };
    let to_water = (0..VALLEY as u8).step_by(2).map(f32::from).find(|metres| is_wet(*metres) || is_wet(-*metres));
    let bank = SmoothStepCurve.sample_clamped(to_water.unwrap_or(VALLEY) / VALLEY);
    level + Vec3::Y * (noise(at / 170.0) + 1.0) * ((beyond - 30.0) / 16.0).min(14.0) * bank
}

/// Evenly across the field, then in long strides out to the horizon.
fn stations(extent: f32) -> Vec<f32> {
    let steps = (extent / 2.0).ceil().min(MAX_STEPS);
    let beyond = [10.0, 30.0, 60.0, 95.0, 135.0, 175.0, 220.0, 270.0, 360.0, 500.0, 1000.0, 30_000.0]
        .map(|distance| extent / 2.0 + distance);
    let within = (0..=steps as u32).map(|step| (step as f32 / steps - 0.5) * extent);
    beyond.into_iter().rev().map(|station| -station).chain(within).chain(beyond).collect()
}

fn paint(battle: &Battle) -> GroundTexture {
    let battlefield = battle.battlefield();
    let size = (battlefield.size * TEXELS_PER_METRE).min(Vec2::splat(MAX_TEXELS)).as_uvec2();
    let texel = battlefield.size / size.as_vec2();
    let place = |x: u32, z: u32| (UVec2::new(x, z).as_vec2() + 0.5) * texel - battlefield.size / 2.0;
    let look = |terrain| {
        let terrain = &battle.catalog.terrain[terrain];
        (Vec3::from(terrain.colour.map(|channel| f32::from(channel) / 255.0)), terrain.surface)
    };
    let (colour, surface) = look(battlefield.ground);
    // Each texel's colour, and its metres into water.
    let mut canvas =
        vec![(colour, if surface == Surface::Water { SHORE } else { -SHORE }); size.element_product() as usize];
    let is_built = |zone: &&Zone| look(zone.terrain).1 == Surface::Deck && !spans(&zone.shape).is_empty();
    for zone in battlefield.zones.iter().filter(|zone| !is_built(zone)) {
        let (colour, surface) = look(zone.terrain);
        let bounds = zone.shape.bounds().inflate(SHORE);
        let [first, last] =
            [bounds.min, bounds.max].map(|corner| ((corner + battlefield.size / 2.0) / texel).as_uvec2().min(size));
        let row = |z: u32| {
            let distance = zone.shape.distances_at(place(0, z).y, SHORE.max(texel.x));
            (first.x..last.x).map(move |x| (x, z, -distance(place(x, z).x)))
        };
        for (x, z, inside) in (first.y..last.y).flat_map(row) {
            let (paint, wet) = &mut canvas[(z * size.x + x) as usize];
            if inside < -SHORE {
                continue;
            }
            if surface == Surface::Water {
                let beach =
                    (inside / 1.2 + 1.2 + noise(place(x, z) / 2.5) * 0.5).clamp(0.0, 1.0) * f32::from(*wet < 0.0);
                *paint = paint.lerp(SAND, beach * 0.8).lerp(colour, (inside / texel.x + 0.5).clamp(0.0, 1.0));
                *wet = wet.max(inside.min(SHORE));
            } else {
                let ragged = inside + noise(place(x, z) / 1.8) * 0.45;
                *paint = paint.lerp(colour, (ragged / texel.x.max(0.7) + 0.5).clamp(0.0, 1.0));
                *wet = wet.min((-inside).max(-SHORE));
            }
        }
    }
    let finish = |((paint, wet), index): ((Vec3, f32), u32)| {
        let at = place(index % size.x, index / size.x);
        // The edge texels are drawn out to the horizon, where any grain would show as streaks.
        let inland =
            ((battlefield.size / 2.0 - at.abs()).min_element() / 6.0 - 0.2).clamp(0.0, 1.0) * f32::from(wet < 0.0);
        let patches = noise(at / 31.0) * 0.6 + noise(at / 9.0) * 0.4;
        let dry = patches * inland + (battle.field.heights.at(at) / 9.0).clamp(-1.0, 1.2);
        let grain = 1.0 + (noise(at / 2.2) * 0.022 + noise(at / 0.6) * 0.02) * inland;
        let colour = paint * (Vec3::ONE + Vec3::new(0.1, 0.055, 0.02) * dry) * grain;
        colour.extend(0.5 + wet / (2.0 * SHORE)).to_array().map(|channel| (channel * 255.0).round() as u8)
    };
    GroundTexture { size, texels: canvas.into_iter().zip(0..).map(finish).collect() }
}

/// Smooth value noise from −1 to 1, with features a unit apart.
pub(super) fn noise(at: Vec2) -> f32 {
    let cell = at.floor().as_ivec2();
    let within = at - at.floor();
    let share = within * within * (3.0 - 2.0 * within);
    let value = |x: i32, z: i32| {
        Quirks::new(u64::from((cell.x + x) as u32) << 32 | u64::from((cell.y + z) as u32)).get(0) * 2.0 - 1.0
    };
    value(0, 0).lerp(value(1, 0), share.x).lerp(value(0, 1).lerp(value(1, 1), share.x), share.y)
}
