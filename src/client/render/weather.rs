//! The light of a field's hour, and the light, mist and rain of a scenario's weather.

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance},
    landscape::ramp,
};
use crate::{battle::Battle, crowd::Quirks, defs::Season};

/// The colour of the far distance on a clear day.
const HAZE: Color = Color::srgb(0.76, 0.84, 0.89);
const SUNSET_HAZE: Color = Color::srgb(0.95, 0.81, 0.68);
const FOG: Color = Color::srgb(0.8, 0.82, 0.83);
const MAX_DROPS: f32 = 3000.0;
/// Rain falls in a cube of this side round the camera. Farther drops would be too small to see.
const SHOWER: f32 = 36.0;
const FALL: Vec3 = Vec3::new(-2.4, -14.0, -3.2);

#[derive(Clone, Copy)]
pub(in crate::client) struct Sky {
    /// The weather's tint.
    pub light: Vec3,
    pub toward_sun: Vec3,
    /// 0 at noon, and 1 as the sun rises or sets.
    lateness: f32,
    /// From 0 to 1.
    pub mist: f32,
    rain: f32,
}

impl Sky {
    pub fn of(battle: &Battle) -> Self {
        let weather = battle.weather.iter().map(|id| &battle.catalog.weather[*id]);
        let field = battle.battlefield();
        // From east, which is +x, through south, which is +z.
        let arc = ramp(4.5, 20.5, field.hour) * std::f32::consts::PI;
        let noon: f32 = if field.season == Season::Winter { 32.0 } else { 46.0 };
        let (rise, run) = 15.0_f32.lerp(noon, arc.sin().powi(2)).to_radians().sin_cos();
        let toward_sun = (Vec2::from_angle(arc) * run).extend(rise).xzy();
        let clear = Self { light: Vec3::ONE, toward_sun, lateness: ramp(0.95, 0.35, arc.sin()), mist: 0.0, rain: 0.0 };
        weather.fold(clear, |sky, weather| Self {
            light: sky.light
                * Color::srgb_u8(weather.light[0], weather.light[1], weather.light[2]).to_linear().to_vec3(),
            mist: sky.mist.max(weather.mist),
            rain: sky.rain.max(weather.rain),
            ..sky
        })
    }

    pub(super) fn sunlight(self) -> Vec3 {
        Vec3::new(0.95, 0.83, 0.64).lerp(Vec3::new(1.22, 0.74, 0.36), self.lateness)
    }

    pub(super) fn skylight(self) -> Vec3 {
        Vec3::new(0.37, 0.44, 0.57).lerp(Vec3::new(0.33, 0.37, 0.56), self.lateness)
    }

    /// The share of the sunlight that level ground gets. It falls less than it truly would, so that a battle at dawn can be seen.
    pub(super) fn level_sun(self) -> f32 {
        0.66_f32.lerp(0.54, self.lateness)
    }

    /// How much of it is overcast.
    pub fn cloud(self) -> f32 {
        (0.2 + self.rain).min(1.0)
    }

    /// At night the sky is darker than the field, which must still be seen. `skyglow` in the shader.
    fn glow(self) -> f32 {
        (1.2 * self.light.y + 0.1).min(1.0)
    }

    pub fn haze(self) -> LinearRgba {
        LinearRgba::from_vec3(
            HAZE.mix(&SUNSET_HAZE, self.lateness).mix(&FOG, self.mist).to_linear().to_vec3() * self.light * self.glow(),
        )
    }
}

pub(super) fn draw_rain(battle: Res<Battle>, scene: Res<BattleScene>, time: Res<Time<Real>>, mut frame: ResMut<Frame>) {
    let sky = Sky::of(&battle);
    let corner = frame.eye - SHOWER / 2.0;
    let slant = Quat::from_rotation_arc(Vec3::Y, -FALL.normalize());
    for drop in 0..(sky.rain * MAX_DROPS) as u64 {
        let dice = Quirks::new(drop);
        let start = Vec3::new(dice.get(0), dice.get(1), dice.get(2)) * SHOWER;
        let fallen = FALL * (0.8 + 0.4 * dice.get(3)) * time.elapsed_secs_wrapped();
        let at = corner + (start + fallen - corner).rem_euclid(Vec3::splat(SHOWER));
        let distance = at.distance(frame.eye);
        if distance > 3.0 {
            let mut streak = MeshInstance::new(at, slant, 1.0).coloured(sky.haze()).unlit();
            streak.scale = Vec3::new(distance * 0.0006, 0.3, distance * 0.0006);
            frame.draw(scene.spark, streak);
        }
    }
}
