//! Parsers for the arguments that clap has none for.

use bevy::math::{UVec2, Vec2};

use crate::net::SPEED_LIMITS;

pub(super) fn number_in(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("expected a number from {least} to {most}"))
    }
}

#[cfg(feature = "client")]
pub(super) fn picture_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (64..=8192).contains(pixels));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| "expected a size such as 1920x1080, each side from 64 to 8192".into())
}

#[cfg(feature = "client")]
pub(super) fn position(text: &str) -> Result<Vec2, String> {
    let metres = |text: &str| text.trim().parse().ok().filter(|metres: &f32| metres.abs() <= 10_000.0);
    let position = text.split_once(',').and_then(|(x, z)| Some(Vec2::new(metres(x)?, metres(z)?)));
    position.ok_or_else(|| "expected a position such as -40,25".into())
}

pub(super) fn speed() -> impl Fn(&str) -> Result<f64, String> + Clone {
    number_in(SPEED_LIMITS.0.into(), SPEED_LIMITS.1.into())
}
