//! The colour of the ground at each place: its turf, farms and tracks, its zones, and the marks of its relief.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    Country, Relief, Texels,
    noise::{noise, ramp, round_down},
    seasons::{SNOW, greenness},
};
use crate::defs::{Season, Surface, Terrain};

/// The picture records the distance to the water's edge this far to either side.
pub(super) const SHORE: f32 = 4.0;
/// A zone's edge is drawn no more than this many metres from where its rule changes.
const RAGGED: f32 = 1.1;
/// Metres in from the edge of a wood or a marsh at which it has its full colour.
const WILD_RIM: f32 = 7.0;
/// About so many contour lines climb the field's highest hill.
const CONTOURS: f32 = 6.0;

// These are all in sRGB.
const SAND: Vec3 = Vec3::new(0.72, 0.66, 0.5);
const WET_EARTH: Vec3 = Vec3::new(0.33, 0.3, 0.2);
const TRACK: Vec3 = Vec3::new(0.64, 0.58, 0.42);
const ROCK: Vec3 = Vec3::new(0.56, 0.54, 0.5);
const POOL: Vec3 = Vec3::new(0.3, 0.45, 0.47);
const WOOD_FLOOR: Vec3 = Vec3::new(0.25, 0.37, 0.21);
const CROPS: [Vec3; 5] = [
    Vec3::new(0.78, 0.7, 0.4),
    Vec3::new(0.5, 0.44, 0.31),
    Vec3::new(0.4, 0.56, 0.3),
    Vec3::new(0.63, 0.68, 0.36),
    Vec3::new(0.7, 0.66, 0.44),
];

#[derive(Clone, Copy)]
struct Daub {
    colour: Vec3,
    /// Metres into water.
    wet: f32,
}

struct LandPainter<'a> {
    country: &'a Country<'a>,
    relief: &'a Relief,
    season: Season,
    turf: Vec3,
    /// Metres across a texel of the field.
    texel: f32,
    contour_step: f32,
}

/// At these places along x and z. It has the sRGB colour, and in alpha the distance into water, with the bank at a half.
pub(super) fn paint_land(country: &Country, relief: &Relief, xs: &[f32], zs: &[f32]) -> Texels {
    let texel =
        xs.get(xs.len() / 2).zip(xs.get((xs.len() / 2).wrapping_sub(1))).map_or(1.0, |(next, last)| next - last);
    paint_part(country, relief, xs, zs, texel)
}

/// Of a picture whose texels on the field are so many metres across.
pub(super) fn paint_part(country: &Country, relief: &Relief, xs: &[f32], zs: &[f32], texel: f32) -> Texels {
    let season = country.battlefield.season;
    let painter = LandPainter {
        country,
        relief,
        season,
        turf: season.of_ground(colour_of(country.ground), 0.93),
        texel,
        contour_step: ((relief.heights.end - relief.heights.start) / CONTOURS).max(1.0),
    };
    let columns: Vec<_> = xs.iter().map(|x| relief.x.step_at(*x)).collect();
    let mut texels = vec![[0; 4]; xs.len() * zs.len()];
    texels.par_chunks_mut(xs.len()).zip(zs).for_each(|(texels, &z)| {
        let mut daubs: Vec<_> = xs.iter().map(|&x| painter.open_country(Vec2::new(x, z))).collect();
        painter.zones(&mut daubs, xs, z);
        let row = relief.z.step_at(z);
        for (((texel, daub), &x), &column) in texels.iter_mut().zip(daubs).zip(xs).zip(&columns) {
            *texel = painter.finish(daub, Vec2::new(x, z), relief.sample(column, row));
        }
    });
    Texels { size: UVec2::new(xs.len() as u32, zs.len() as u32), texels }
}

fn colour_of(terrain: &Terrain) -> Vec3 {
    Vec3::from(terrain.colour.map(f32::from)) / 255.0
}

/// Metres into a pool, on terrain that has them.
pub(super) fn pool_depth(terrain: &Terrain, at: Vec2) -> f32 {
    if terrain.pools == 0.0 {
        return -SHORE;
    }
    (0.75 * noise(at / 5.5) + 0.25 * noise(at / 1.9) + (terrain.pools - 0.5) * 1.15) * 4.5
}

impl LandPainter<'_> {
    fn open_country(&self, at: Vec2) -> Daub {
        let mut daub = Daub { colour: self.turf, wet: -SHORE };
        if self.country.ground.surface == Surface::Water {
            return Daub { colour: colour_of(self.country.ground), wet: SHORE };
        }
        let beyond = self.country.beyond(at);
        let plot = self.country.plot_at(at);
        let snow = if self.season == Season::Winter { 0.8 } else { 0.0 };
        if let Some(crop) = plot.crop {
            // On the field it must not be taken for a zone.
            let strength = (0.14 + 0.7 * ramp(0.0, 10.0, beyond)) * ramp(1.0, 2.0 + self.texel, plot.to_edge);
            let furrows = (plot.across / (3.2 * self.country.scale)).fract();
            let furrows =
                1.0 + ((furrows - 0.5).abs() - 0.25) * 0.36 * ramp(130.0, 40.0, beyond) * ramp(1.6, 0.8, self.texel);
            let crop = self.season.of_ground(CROPS[(crop * 4.99) as usize], snow);
            daub.colour = daub.colour.lerp(crop * furrows, strength);
        }
        if plot.has_track && plot.to_row_edge < 4.0 {
            let to_middle = plot.to_row_edge + 0.5 * noise(at / 2.5);
            let worn = ramp(1.1 + self.texel, 0.3, to_middle) * ramp(-0.7, 0.3, noise(at / 19.0));
            daub.colour = daub.colour.lerp(TRACK.lerp(SNOW, snow / 2.0), 0.6 * worn);
        }
        if beyond > 10.0 {
            let shade = ramp(-0.04, 0.08, self.country.woodedness(at));
            daub.colour = daub.colour.lerp(self.season.of_ground(WOOD_FLOOR, 0.45), shade * 0.9);
        }
        self.add_pools(&mut daub, self.country.ground, at, SHORE);
        daub
    }

    fn zones(&self, daubs: &mut [Daub], xs: &[f32], z: f32) {
        let reach = WILD_RIM.max(2.0 * self.texel);
        for zone in &self.country.zones {
            let bounds = zone.bounds.inflate(reach);
            if !(bounds.min.y..bounds.max.y).contains(&z) {
                continue;
            }
            let colour = colour_of(zone.terrain);
            let distance = zone.shape.distances_at(z, reach);
            for column in xs.partition_point(|x| *x < bounds.min.x)..xs.partition_point(|x| *x < bounds.max.x) {
                let at = Vec2::new(xs[column], z);
                let inside = -distance(at.x);
                if inside < -reach {
                    continue;
                }
                let fray = (1.2 * noise(at / 4.3) + 0.6 * noise(at / 1.2)).clamp(-1.0, 1.0);
                if zone.terrain.surface == Surface::Water {
                    self.water(&mut daubs[column], zone.terrain, inside + 0.6 * RAGGED * fray, at);
                } else {
                    let daub = &mut daubs[column];
                    let inside = inside + RAGGED * fray;
                    let blend = self.texel.max(0.7);
                    // Wild ground comes on by degrees, so that a wood is no disc and a marsh no polygon.
                    let is_wild = zone.terrain.conceals || zone.terrain.pools > 0.0;
                    let depth =
                        if is_wild { 0.3 + 0.7 * ramp(0.0, reach, inside + 4.0 * noise(at / 8.0)) } else { 1.0 };
                    daub.colour =
                        daub.colour.lerp(self.season.of_ground(colour, 0.42), ramp(-blend, blend, inside) * depth);
                    daub.wet = daub.wet.min((-inside).max(-SHORE));
                    self.add_pools(daub, zone.terrain, at, inside);
                }
            }
        }
    }

    fn water(&self, daub: &mut Daub, terrain: &Terrain, inside: f32, at: Vec2) {
        let colour = colour_of(terrain);
        if daub.wet < 0.0 {
            let beach = ramp(-2.6, -1.2, inside + 1.3 * noise(at / 9.0));
            let bank = daub.colour.lerp(self.season.of_ground(SAND, 0.5), 0.85 * beach);
            daub.colour = bank.lerp(WET_EARTH, 0.55 * ramp(-0.9, 0.0, inside));
        }
        // Where it can be waded, the bed shows through.
        let pebbles = if terrain.passable { 0.15 + 0.3 * ramp(0.2, 0.6, noise(at / 0.8)) } else { 0.0 };
        let shallows = ramp(3.4, 0.0, inside.max(daub.wet) + noise(at / 6.0)).max(pebbles);
        let water = (colour * 0.88).lerp(colour.lerp(SAND, 0.45) * Vec3::new(0.95, 1.14, 1.1), shallows);
        daub.colour = daub.colour.lerp(water, ramp(-0.5, 0.5, inside / self.texel));
        daub.wet = daub.wet.max(inside.min(SHORE));
    }

    fn add_pools(&self, daub: &mut Daub, terrain: &Terrain, at: Vec2, inside: f32) {
        let depth = pool_depth(terrain, at).min(inside - 0.8);
        if depth > -1.0 {
            let rim = daub.colour.lerp(WET_EARTH, 0.5 * ramp(-1.0, 0.0, depth));
            daub.colour = rim.lerp(POOL, ramp(-0.5, 0.5, depth / self.texel));
            daub.wet = depth.min(SHORE);
        }
    }

    fn finish(&self, Daub { mut colour, wet }: Daub, at: Vec2, relief: Vec3) -> [u8; 4] {
        let beyond = self.country.beyond(at);
        if wet < 0.0 {
            colour = self.show_relief(self.mottle(colour, at), at, relief, beyond);
        }
        let is_dash = round_down((at.x + at.y) / (5.0 * self.country.scale)) & 1 == 0;
        if beyond.abs() < 2.0 * self.texel && is_dash {
            let chalk = if self.season == Season::Winter { ROCK } else { SNOW };
            colour = colour.lerp(chalk, 0.4 * ramp(1.6, 0.6, beyond.abs() / self.texel));
        }
        // The last texels are drawn out to the horizon.
        let far = ramp(0.7, 0.95, beyond / self.country.reach);
        let wet = if self.country.ground.surface == Surface::Water { wet } else { wet.lerp(-SHORE, far) };
        let texel = colour.lerp(self.turf * 0.88, far).extend(0.5 + wet / (2.0 * SHORE));
        texel.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// Patches of lush and of dry, and tufts.
    fn mottle(&self, colour: Vec3, at: Vec2) -> Vec3 {
        let place = at + self.country.shift;
        let small = noise(place / (1.3 * self.texel.max(0.7)));
        let middling = noise(place / (6.0 * self.country.scale));
        let patches = noise(place / (47.0 * self.country.scale)) + 0.55 * noise(place / (15.0 * self.country.scale));
        // Hard edges read as brush strokes, and soft ones as a blur.
        let dryness = patches + 0.3 * middling + 0.16 * small;
        let dryness = 0.4 * dryness + 0.4 * (ramp(0.3, 0.42, dryness) - ramp(-0.36, -0.48, dryness));
        let tint = Vec3::splat(0.035).lerp(Vec3::new(0.115, 0.05, 0.03), greenness(colour));
        let muted = colour.lerp(Vec3::splat(colour.dot(Vec3::new(0.3, 0.55, 0.15))), 0.1);
        muted * (1.0 + tint * dryness) * (1.0 + 0.022 * small + 0.012 * middling)
    }

    /// High ground is pale and dry, and climbs in steps. Steep ground is rock.
    fn show_relief(&self, mut colour: Vec3, at: Vec2, relief: Vec3, beyond: f32) -> Vec3 {
        let slope = relief.xz().length();
        let level = (relief.y - self.relief.heights.start) / self.contour_step + 0.45;
        let nearest = round_down(level + 0.5) as f32;
        let on_field = ramp(30.0, 0.0, beyond);
        let above_line = (level - nearest) * self.contour_step / slope.max(1e-4) + 0.35 * noise(at / 2.1);
        let width = self.texel.max(0.45);
        let stepped = nearest - 1.0 + ramp(-width, width, above_line);
        let height = (level.lerp(stepped, 0.6 * on_field) / CONTOURS).min(1.0) * (0.35 + 0.65 * on_field);
        let tint = if self.season == Season::Winter { Vec3::new(0.16, 0.13, 0.07) } else { Vec3::new(0.4, 0.2, 0.3) };
        colour *= 1.0 + tint * (height - 0.22);
        if slope > 1e-3 {
            colour *= 1.0 - 0.17 * ramp(1.15 * width, 0.0, (above_line + 0.5 * width).abs()) * on_field;
        }
        if slope > 0.25 {
            let crags = noise(at / 3.7) + 0.5 * noise(at / 1.1);
            let rock = ROCK
                * (1.0 + 0.12 * crags.signum() * ramp(0.0, 0.15, crags.abs()))
                * (1.0 - 0.25 * ramp(0.9, 1.2, slope));
            colour = colour.lerp(rock, ramp(0.46, 0.5, slope + 0.12 * crags));
        }
        colour
    }
}
