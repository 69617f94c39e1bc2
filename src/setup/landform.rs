//! The lie of a generated field: swells, ridges, and a valley for its water.

use bevy::math::{UVec2, Vec2};

use crate::{
    battle::Rng,
    defs::{HeightPicture, Heightmap, nearest_edge, nearest_on},
};

/// Samples along x and z.
const SAMPLES: UVec2 = UVec2::new(97, 71);
/// The valley's floor is level for so many metres from its water, and its sides rise for so many more.
const VALLEY: (f32, f32) = (14.0, 58.0);
/// Metres by which its water falls from one edge of the field to the other.
const FALL: f32 = 3.0;

/// Smooth, from −1 to 1, with features a unit apart.
pub(super) struct Noise([f32; 256]);

impl Noise {
    pub fn new(dice: &mut Rng) -> Self {
        Self(std::array::from_fn(|_| dice.share() as f32 * 2.0 - 1.0))
    }

    pub fn at(&self, place: Vec2) -> f32 {
        let corner = place.floor();
        let within = (place - corner).map(ease);
        let value = |x: i32, z: i32| self.0[((corner.x as i32 + x) & 15 | ((corner.y as i32 + z) & 15) << 4) as usize];
        let row = |z: i32| value(0, z) + (value(1, z) - value(0, z)) * within.x;
        row(0) + (row(1) - row(0)) * within.y
    }
}

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// With no length, it is a knoll.
pub(super) struct Ridge {
    pub crest: [Vec2; 2],
    /// Metres from its crest to its foot.
    pub reach: f32,
    pub height: f32,
}

pub(super) struct Landform {
    pub size: Vec2,
    pub noise: Noise,
    pub ridges: Vec<Ridge>,
    /// Of its river or stream, from −z to +z. It is empty if there is none.
    pub course: Vec<Vec2>,
}

impl Landform {
    fn height_at(&self, at: Vec2) -> f32 {
        // Looking a little aside gives each ridge spurs and folds.
        let aside = Vec2::new(self.noise.at(at / 47.0), self.noise.at(at / 47.0 + 7.3)) * 13.0;
        let of_ridge = |ridge: &Ridge| {
            let distance = nearest_on(ridge.crest[0], ridge.crest[1], at + aside).distance(at + aside);
            ridge.height * ease(1.0 - distance / ridge.reach)
        };
        let ridges = self.ridges.iter().map(of_ridge).map(|height| height * height).sum::<f32>().sqrt();
        let swell = 1.7 * self.noise.at(at / 95.0 + 3.1) + 0.5 * self.noise.at(at / 36.0 + 11.7) + 2.2;
        let land = FALL + swell + ridges * (1.0 + 0.2 * self.noise.at(at / 60.0 + 5.5));
        if self.course.is_empty() {
            return land;
        }
        let to_water = nearest_edge(at, self.course.windows(2).map(|pair| (pair[0], pair[1])));
        let floor = FALL * (0.5 - at.y / self.size.y);
        floor + (land - floor) * ease((to_water - VALLEY.0) / VALLEY.1)
    }

    /// With its picture, which is yet to be laid as `file`.
    pub fn heightmap(&self, file: String) -> Heightmap {
        let place = |index: u32| {
            (UVec2::new(index % SAMPLES.x, index / SAMPLES.x).as_vec2() / (SAMPLES - 1).as_vec2() - 0.5) * self.size
        };
        let heights: Vec<_> = (0..SAMPLES.element_product()).map(|index| self.height_at(place(index))).collect();
        let high = heights.iter().copied().fold(1.0, f32::max).ceil();
        let picture = HeightPicture::of_shares(SAMPLES, heights.iter().map(|height| height / high));
        Heightmap { file, low: -FALL, high: high - FALL, picture: picture.into() }
    }
}
