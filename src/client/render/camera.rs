//! The camera: it orbits a point on the ground, and looks down more steeply from farther off.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use super::Sky;
use crate::{
    battle::{Battle, BattleView, FlagView, Footprint, MoraleState},
    client::{settings::Quality, state::FrameStep},
};

const FIELD_OF_VIEW: f32 = 0.7;
/// From here the camera is at a soldier's height.
const NEAREST: f32 = 4.0;
/// How fast the camera catches up with where it was sent, in e-foldings a second.
const SMOOTHING_RATE: f32 = 12.0;

#[derive(Component)]
pub(in crate::client) struct BattleCamera;

/// What a picture should show. What is left out is chosen to take in every Flag in sight.
#[derive(Default)]
pub(crate) struct Framing {
    pub look_at: Option<Vec2>,
    pub distance: Option<f32>,
    /// In degrees, like a Flag's.
    pub facing: Option<f32>,
}

#[derive(Clone, Copy)]
pub(in crate::client) struct Orbit {
    pub focus: Vec2,
    pub distance: f32,
    /// In radians.
    pub facing: f32,
}

impl Orbit {
    pub fn ahead(&self) -> Vec2 {
        Vec2::from_angle(self.facing)
    }

    fn pitch(&self) -> f32 {
        let height = ((self.distance / NEAREST).ln() / 4.6).clamp(0.0, 1.0);
        (7.0 + 41.0 * height.powf(1.5)).to_radians()
    }
}

#[derive(Resource)]
pub(in crate::client) struct OrbitCamera {
    pub now: Orbit,
    pub wanted: Orbit,
}

impl OrbitCamera {
    pub fn framing(battle: &Battle, view: &BattleView, framing: &Framing) -> Self {
        let centre_of = |home: bool| {
            let flags = view.shown(battle).filter(|flag| battle.is_foe(flag.army) != home);
            let (sum, count) = flags.fold((Vec2::ZERO, 0.0), |(sum, count), flag| (sum + flag.at(), count + 1.0));
            sum / count
        };
        let own = view.living_flags().filter(|flag| flag.army == battle.home_army());
        let front = own.map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X);
        let toward_enemy = (centre_of(false) - centre_of(true)).normalize_or(front);
        // From behind the home army's right shoulder, so that neither line hides the other.
        let facing = framing.facing.unwrap_or(Footprint::degrees_of(toward_enemy) - 38.0).to_radians();
        let ahead = Vec2::from_angle(facing);
        // A division's stragglers would draw the camera far back from the fight.
        let is_framed =
            |flag: &&FlagView| flag.division.is_none() || (flag.stands() && flag.morale.state != MoraleState::Rallied);
        let corners = view.shown(battle).filter(is_framed).flat_map(|flag| flag.footprint.corners());
        let seen = corners.fold(Rect::EMPTY, |bounds, corner| {
            bounds.union_point(Vec2::new(corner.dot(ahead), corner.dot(ahead.perp())))
        });
        let seen = if seen.is_empty() { Rect::default() } else { seen };
        // With no enemy in sight, it leaves room for one.
        let distance =
            (seen.width() * 1.4).max(seen.height() * 0.98) + if centre_of(false).is_nan() { 70.0 } else { 24.0 };
        // Perspective makes the near half of the picture hold less ground than the far half,
        // and the cards cover some of it.
        let focus = ahead.rotate(seen.center() - Vec2::X * seen.width() * 0.16);
        let orbit =
            Orbit { focus: framing.look_at.unwrap_or(focus), distance: framing.distance.unwrap_or(distance), facing };
        Self { now: orbit, wanted: orbit }
    }

    /// From behind the player's army if he has it to deploy or it has divisions, and otherwise with every Flag in view.
    pub fn opening(battle: &Battle, view: &BattleView) -> Self {
        let own = view.living_flags().filter(|flag| flag.army == battle.home_army());
        let has_divisions = battle.is_players(battle.home_army()) && own.clone().any(|flag| flag.division.is_some());
        let zone = view.deployment(battle, battle.home_army());
        if zone.is_none() && !has_divisions {
            return Self::framing(battle, view, &Framing::default());
        }
        let ahead = own.clone().map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X);
        let bounds = own.fold(Rect::EMPTY, |bounds, flag| bounds.union_point(flag.at()));
        let (centre, breadth) = if bounds.min.is_finite() {
            (bounds.center(), bounds.size().max_element())
        } else {
            (zone.unwrap_or_default().center(), 0.0)
        };
        let orbit = Orbit {
            focus: centre + ahead * 10.0,
            distance: 55.0 + if has_divisions { 0.8 } else { 0.65 } * breadth,
            facing: ahead.to_angle(),
        };
        Self { now: orbit, wanted: orbit }
    }

    pub fn keep_in_bounds(&mut self, field: Vec2) {
        self.wanted.focus = self.wanted.focus.clamp(field / -2.0, field / 2.0);
        self.wanted.distance = self.wanted.distance.clamp(NEAREST, field.length() * 1.5 + 40.0);
    }
}

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    world.insert_resource(OrbitCamera::framing(world.resource(), world.resource(), &Framing::default()));
    world.spawn((
        BattleCamera,
        Camera3d::default(),
        Projection::Perspective(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 0.5, ..default() }),
        Tonemapping::None,
        DebandDither::Disabled,
        IsDefaultUiCamera,
    ));
    app.add_systems(Update, (configure_camera, place_camera).in_set(FrameStep::Camera));
}

fn configure_camera(
    battle: Res<Battle>,
    quality: Res<Quality>,
    camera: Single<(&mut Camera, &mut Msaa), With<BattleCamera>>,
) {
    let (mut camera, mut msaa) = camera.into_inner();
    camera.clear_color = Color::from(Sky::of(&battle).haze()).into();
    msaa.set_if_neq(if *quality == Quality::High { Msaa::Sample4 } else { Msaa::Off });
}

fn place_camera(
    time: Res<Time<Real>>,
    battle: Res<Battle>,
    mut rig: ResMut<OrbitCamera>,
    camera: Single<(&mut Transform, &mut GlobalTransform), With<BattleCamera>>,
) {
    let share = 1.0 - (-SMOOTHING_RATE * time.delta_secs()).exp();
    let OrbitCamera { now, wanted } = &mut *rig;
    now.focus = now.focus.lerp(wanted.focus, share);
    now.distance = now.distance.lerp(wanted.distance, share);
    now.facing = now.facing.lerp(wanted.facing, share);

    let heights = &battle.field.heights;
    let target = heights.lift(now.focus) + Vec3::Y * 1.2;
    let (rise, run) = now.pitch().sin_cos();
    let mut eye = heights.lift(now.focus - now.ahead() * run * now.distance);
    eye.y = (eye.y + 1.5).max(target.y + rise * now.distance);
    let (mut transform, mut global) = camera.into_inner();
    *transform = Transform::from_translation(eye).looking_at(target, Vec3::Y);
    // Labels are placed later in this frame, before Bevy would propagate it.
    *global = (*transform).into();
}
