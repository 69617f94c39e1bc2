//! The camera: it orbits a point on the ground, and looks down more steeply from farther off.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use super::{BattleScene, Sky, altitudes::Altitudes, director};
use crate::{
    battle::{Battle, BattleView, FlagId, FlagView, Footprint, MoraleState},
    client::{settings::Quality, state::FrameStep},
    record::SavedCamera,
};

const FIELD_OF_VIEW: f32 = 0.7;
/// From here the camera is at a soldier's height.
const NEAREST: f32 = 4.0;
/// How fast the camera catches up with where it was sent, in e-foldings a second.
const SMOOTHING_RATE: f32 = 12.0;
/// The camera looks at a point this far above the ground, and keeps this far above it.
const CHEST_HEIGHT: f32 = 1.2;
const CLEARANCE: f32 = 0.9;
/// The part of a 16 : 9 picture that the HUD leaves clear, from −1 to 1 each way.
const CLEAR_VIEW: Rect = Rect { min: Vec2::new(-0.66, -0.6), max: Vec2::new(0.66, 0.64) };

#[derive(Component)]
pub(in crate::client) struct BattleCamera;

/// What a picture should show. What is left out is chosen to take in every Flag in sight.
#[derive(Default)]
pub(crate) struct Framing {
    pub look_at: Option<Vec2>,
    pub distance: Option<f32>,
    /// In degrees, like a Flag's.
    pub facing: Option<f32>,
    /// In degrees below the horizon.
    pub pitch: Option<f32>,
}

#[derive(Clone, Copy)]
pub(in crate::client) struct Orbit {
    pub focus: Vec2,
    pub distance: f32,
    /// In radians, as is `tilt`.
    pub facing: f32,
    /// How much more steeply it looks down than is usual from this distance.
    pub tilt: f32,
    /// Metres by which the point that it looks at has been raised.
    pub lift: f32,
}

impl Orbit {
    pub fn new(focus: Vec2, distance: f32, facing: f32) -> Self {
        Self { focus, distance, facing, tilt: 0.0, lift: 0.0 }
    }

    pub fn ahead(&self) -> Vec2 {
        Vec2::from_angle(self.facing)
    }

    /// In radians below the horizon.
    pub fn pitch(&self) -> f32 {
        let height = ((self.distance / NEAREST).ln() / 4.6).clamp(0.0, 1.0);
        ((7.0 + 41.0 * height.powf(1.5)).to_radians() + self.tilt).clamp(-1.2, 1.5)
    }

    pub fn set_pitch(&mut self, radians: f32) {
        self.tilt = radians - Self { tilt: 0.0, ..*self }.pitch();
    }

    fn look(&self) -> Vec3 {
        let (fall, run) = self.pitch().sin_cos();
        (self.ahead() * run).extend(-fall).xzy()
    }

    fn target(&self, height_at: impl Fn(Vec2) -> f32) -> Vec3 {
        self.focus.extend(height_at(self.focus) + CHEST_HEIGHT + self.lift).xzy()
    }

    fn transform(&self, height_at: impl Fn(Vec2) -> f32) -> Transform {
        let target = self.target(&height_at);
        let mut eye = target - self.look() * self.distance;
        eye.y = eye.y.max(height_at(eye.xz()) + CLEARANCE);
        Transform::from_translation(eye).looking_at(target, Vec3::Y)
    }

    /// Turns and tips it by so many radians where it is, and then moves it so many metres the way that it looks.
    pub fn fly(&mut self, scene: &BattleScene, turn: Vec2, metres: f32) {
        let height_at = |at| scene.ground.relief.height_at(at);
        let eye = self.transform(height_at).translation;
        self.facing += turn.x;
        self.set_pitch(self.pitch() + turn.y);
        let target = eye + self.look() * (self.distance + metres);
        self.focus = target.xz();
        self.lift = target.y - height_at(self.focus) - CHEST_HEIGHT;
    }

    /// Moves it until the points just fill the clear part of the picture.
    fn fit(&mut self, battle: &Battle, points: &[Vec3]) {
        const LEAST_DISTANCE: f32 = 50.0;
        let spread = Vec2::new(16.0 / 9.0, 1.0) * (FIELD_OF_VIEW / 2.0).tan();
        for _ in 0..40 {
            let view_from_world = self.transform(|at| battle.field.heights.at(at)).compute_affine().inverse();
            let seen = points.iter().map(|point| view_from_world.transform_point3(*point));
            let bounds = seen.fold(Rect::EMPTY, |bounds, at| bounds.union_point(at.xy() / (-at.z).max(1.0) / spread));
            let astray = (bounds.center() - CLEAR_VIEW.center()).clamp_length_max(0.5) * spread * self.distance * 0.5;
            self.focus += self.ahead().rotate(Vec2::new(astray.y / self.pitch().sin(), astray.x));
            let fill = (bounds.size() / CLEAR_VIEW.size()).max_element();
            self.distance = (self.distance * fill.clamp(0.5, 2.0).sqrt()).max(LEAST_DISTANCE);
        }
    }
}

/// What moves the camera, besides the player.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::client) enum CameraMode {
    Manual,
    Follow(FlagId),
    Director,
}

#[derive(Resource)]
pub(in crate::client) struct OrbitCamera {
    pub now: Orbit,
    pub wanted: Orbit,
    pub mode: CameraMode,
    /// Where the player had it before it was sent off.
    home: Option<Orbit>,
}

impl OrbitCamera {
    pub fn at(orbit: Orbit) -> Self {
        Self { now: orbit, wanted: orbit, mode: CameraMode::Manual, home: None }
    }

    pub fn framing(battle: &Battle, view: &BattleView, framing: &Framing) -> Self {
        /// From behind the home army's right shoulder, so that neither line hides the other.
        const SHOULDER: f32 = 38.0;
        let facing = framing.facing.unwrap_or(Footprint::degrees_of(toward_enemy(battle, view)) - SHOULDER);
        // A division's stragglers would draw the camera far back from the fight.
        let is_framed =
            |flag: &&FlagView| flag.division.is_none() || (flag.stands() && flag.morale.state != MoraleState::Rallied);
        let mut places: Vec<_> =
            view.shown(battle).filter(is_framed).flat_map(|flag| flag.footprint.corners()).collect();
        let middle = places.iter().sum::<Vec2>() / places.len().max(1) as f32;
        // With no enemy in sight, it leaves room for one.
        if !view.shown(battle).any(|flag| battle.is_foe(flag.army)) {
            places.push(middle + toward_enemy(battle, view) * 70.0);
        }
        let points: Vec<_> = places.into_iter().map(|place| battle.field.heights.lift(place)).collect();
        let mut orbit = Orbit::new(middle, 200.0, facing.to_radians());
        orbit.fit(battle, &points);
        Self::at(orbit).adjusted(framing)
    }

    /// With whatever the framing gives in place of its own.
    pub fn adjusted(self, framing: &Framing) -> Self {
        let mut orbit = Orbit {
            focus: framing.look_at.unwrap_or(self.wanted.focus),
            distance: framing.distance.unwrap_or(self.wanted.distance),
            facing: framing.facing.map_or(self.wanted.facing, f32::to_radians),
            ..self.wanted
        };
        framing.pitch.into_iter().for_each(|degrees| orbit.set_pitch(degrees.to_radians()));
        Self { mode: if framing.look_at.is_some() { CameraMode::Manual } else { self.mode }, ..Self::at(orbit) }
    }

    /// On both armies. A player who has his to deploy, or has divisions, sees it from more nearly behind.
    pub fn opening(battle: &Battle, view: &BattleView) -> Self {
        let home = battle.home_army();
        let has_divisions =
            battle.is_players(home) && view.living_flags().any(|flag| flag.army == home && flag.division.is_some());
        let is_behind = has_divisions || view.deployment(battle, home).is_some();
        let facing = is_behind.then(|| Footprint::degrees_of(toward_enemy(battle, view)) - 12.0);
        Self::framing(battle, view, &Framing { facing, ..default() })
    }

    pub fn saved(&self) -> SavedCamera {
        let Orbit { focus, distance, facing, tilt, lift } = self.wanted;
        let follows = if let CameraMode::Follow(flag) = self.mode { Some(flag) } else { None };
        SavedCamera { focus: focus.into(), distance, lift, facing, tilt, follows }
    }

    /// A file may hold any numbers.
    pub fn restored(
        SavedCamera { focus, distance, lift, facing, tilt, follows }: SavedCamera,
        battle: &Battle,
    ) -> Option<Self> {
        let is_sane = [focus[0], focus[1], distance, lift, facing, tilt].iter().all(|number| number.abs() < 1e6);
        let mut camera = Self::at(Orbit { focus: focus.into(), distance, facing, tilt, lift });
        camera.keep_in_bounds(battle.battlefield().size, true);
        is_sane
            .then(|| Self { mode: follows.map_or(CameraMode::Manual, CameraMode::Follow), ..Self::at(camera.wanted) })
    }

    /// So that [`Self::come_back`] can undo what follows.
    pub fn set_out(&mut self, mode: CameraMode) {
        self.home.get_or_insert(self.wanted);
        self.mode = mode;
    }

    /// Returns false if it had not been sent anywhere.
    pub fn come_back(&mut self) -> bool {
        self.mode = CameraMode::Manual;
        self.home.take().map(|home| self.go_to(home)).is_some()
    }

    /// It turns the shorter way round.
    pub fn go_to(&mut self, orbit: Orbit) {
        self.wanted = Orbit { facing: self.now.facing + self.now.ahead().angle_to(orbit.ahead()), ..orbit };
    }

    /// A free camera may leave the field and the ground, and look up.
    pub fn keep_in_bounds(&mut self, field: Vec2, is_free: bool) {
        let orbit = &mut self.wanted;
        let farthest = field.length() * 1.5 + 40.0;
        let reach = field / 2.0 + if is_free { farthest } else { 0.0 };
        orbit.focus = orbit.focus.clamp(-reach, reach);
        orbit.distance = orbit.distance.clamp(NEAREST, farthest);
        orbit.lift = if is_free { orbit.lift.clamp(-farthest, farthest) } else { 0.0 };
        orbit.set_pitch(if is_free { orbit.pitch() } else { orbit.pitch().max(0.02) });
    }
}

fn toward_enemy(battle: &Battle, view: &BattleView) -> Vec2 {
    let centre_of = |is_foe: bool| {
        let flags = view.shown(battle).filter(|flag| battle.is_foe(flag.army) == is_foe);
        let (sum, count) = flags.fold((Vec2::ZERO, 0.0), |(sum, count), flag| (sum + flag.at(), count + 1.0));
        sum / count
    };
    let own = view.living_flags().filter(|flag| flag.army == battle.home_army());
    let front = own.map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X);
    (centre_of(true) - centre_of(false)).normalize_or(front)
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
    app.add_systems(
        Update,
        (configure_camera, follow_flag, director::direct, place_camera).chain().in_set(FrameStep::Camera),
    );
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

fn follow_flag(
    battle: Res<Battle>,
    view: Res<BattleView>,
    fixed: Res<Time<Fixed>>,
    altitudes: Res<Altitudes>,
    mut rig: ResMut<OrbitCamera>,
    mut lifted: Local<f32>,
) {
    // It rises with a flier, and comes down again when it leaves him.
    let followed = if let CameraMode::Follow(id) = rig.mode { view.get(id) } else { None };
    let altitude = followed.map_or(0.0, |flag| altitudes.of(flag, fixed.overstep_fraction()));
    if altitude != std::mem::replace(&mut *lifted, altitude) {
        rig.wanted.lift = altitude;
    }
    let CameraMode::Follow(id) = rig.mode else { return };
    match view.get(id).filter(|flag| flag.is_alive() && view.shows(&battle, flag)) {
        // Between ticks, as its soldiers are drawn.
        Some(flag) => rig.wanted.focus = flag.at() + flag.velocity * battle.tick as f32 * fixed.overstep_fraction(),
        None => rig.mode = CameraMode::Manual,
    }
}

fn place_camera(
    time: Res<Time<Real>>,
    scene: Res<BattleScene>,
    mut rig: ResMut<OrbitCamera>,
    camera: Single<(&mut Transform, &mut GlobalTransform), With<BattleCamera>>,
) {
    // An offscreen frame takes no time, and shows it where it should be.
    let share = if time.delta_secs() > 0.0 { 1.0 - (-SMOOTHING_RATE * time.delta_secs()).exp() } else { 1.0 };
    let OrbitCamera { now, wanted, .. } = &mut *rig;
    now.focus = now.focus.lerp(wanted.focus, share);
    now.distance = now.distance.lerp(wanted.distance, share);
    now.facing = now.facing.lerp(wanted.facing, share);

    now.tilt = now.tilt.lerp(wanted.tilt, share);
    now.lift = now.lift.lerp(wanted.lift, share);
    let (mut transform, mut global) = camera.into_inner();
    *transform = now.transform(|at| scene.ground.relief.height_at(at));
    // Labels are placed later in this frame, before Bevy would propagate it.
    *global = (*transform).into();
}
