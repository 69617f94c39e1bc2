//! Finding the armies in a picture.

use bevy::math::{Vec2, Vec3};
use image::{Rgb, RgbImage};

use super::Folder;

#[derive(Clone, Copy)]
pub enum Team {
    Red,
    Blue,
    /// What is drawn for a model that cannot be.
    StandIn,
}

/// The pixels in a team's colour. Nothing else on a field is so strongly red or so deeply blue.
pub fn pixels_of(picture: &RgbImage, team: Team) -> Vec<Vec2> {
    let matches = |[red, green, blue]: [f32; 3]| match team {
        Team::Red => red > 80.0 && red > 2.6 * green && red > 2.6 * blue,
        Team::Blue => blue > 80.0 && blue > 1.75 * green && blue > 3.0 * red,
        Team::StandIn => blue > 80.0 && red > 2.6 * green && blue > 2.6 * green && red > 0.8 * blue,
    };
    picture
        .enumerate_pixels()
        .filter(|(.., pixel)| matches(pixel.0.map(f32::from)))
        .map(|(x, y, _)| Vec2::new(x as f32, y as f32))
        .collect()
}

impl Folder {
    /// A small picture of the scenario `test`.
    pub fn shot(&self, options: &str) -> RgbImage {
        self.stdout(&format!("shot test --out shot.png --size 480x270 --quality low --no-hud {options}"));
        image::open(self.path("shot.png")).unwrap().to_rgb8()
    }
}

/// How many pixels differ plainly.
pub fn difference(first: &RgbImage, second: &RgbImage) -> usize {
    let differs = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24);
    first.pixels().zip(second.pixels()).filter(differs).count()
}

/// The mean colour within so many pixels of the picture's middle.
pub fn middle_of(picture: &RgbImage, radius: f32) -> Vec3 {
    let middle = Vec2::new(picture.width() as f32, picture.height() as f32) / 2.0;
    let near = picture.enumerate_pixels().filter(|(x, y, _)| Vec2::new(*x as f32, *y as f32).distance(middle) < radius);
    let colours: Vec<_> = near.map(|(.., pixel)| Vec3::from(pixel.0.map(f32::from))).collect();
    colours.iter().sum::<Vec3>() / colours.len() as f32
}
