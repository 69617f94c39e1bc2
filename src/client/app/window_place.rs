//! The window fits its monitor, opens where it was left, and can fill the screen.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, WindowMode},
};

use crate::client::{
    settings::{Profile, Settings, UserFile, WindowPlace},
    state::edit_profile,
};

/// The share of the monitor that a first window takes, and the most that any does.
const FIRST_SHARE: f32 = 0.8;
const MOST_SHARE: f32 = 0.96;
const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);
/// A window that is being dragged is remembered only once it has been still for so long.
const SECONDS_TO_SETTLE: f64 = 0.5;

/// With `has_given_size`, the window stays as the command line has it, and is not remembered.
pub(super) fn add_to(app: &mut App, has_given_size: bool) {
    let has_switched = move |settings: Res<Settings>, mut last: Local<Option<bool>>| {
        last.replace(settings.full_screen).map_or(!has_given_size, |last| last != settings.full_screen)
    };
    app.add_systems(PostUpdate, fill_screen.run_if(has_switched));
    if !has_given_size {
        app.add_systems(Startup, fit_window).add_systems(Update, remember_window);
    }
}

fn fill_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

fn fit_window(
    profile: Res<Profile>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window>,
) {
    let area = |monitor: &Monitor| {
        IRect::from_corners(monitor.physical_position, monitor.physical_position + monitor.physical_size().as_ivec2())
    };
    let corner = profile.window.and_then(|place| place.corner).map(IVec2::from);
    // The monitor that it was on may be gone.
    let old = monitors.iter().find(|(monitor, _)| corner.is_some_and(|corner| area(monitor).contains(corner)));
    let Some((monitor, _)) = old.or(monitors.iter().max_by_key(|(_, is_primary)| *is_primary)) else { return };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    let first = Vec2::new(16.0, 9.0) * (room * FIRST_SHARE / Vec2::new(16.0, 9.0)).min_element();
    let size = profile
        .window
        .map_or(first, |place| UVec2::from(place.size).as_vec2())
        .max(SMALLEST)
        .min(room * MOST_SHARE)
        .round();
    window.resolution.set(size.x, size.y);
    let spare = area(monitor).size() - (size * monitor.scale_factor as f32).as_ivec2();
    let offset = old.and(corner).map_or(spare / 2, |corner| (corner - monitor.physical_position).min(spare));
    window.position = WindowPosition::At(monitor.physical_position + offset);
}

/// A profile with a fault is not set aside merely because the window has moved.
fn remember_window(
    window: Single<&Window>,
    time: Res<Time<Real>>,
    mut last: Local<Option<(WindowPlace, Option<f64>)>>,
    mut commands: Commands,
) {
    if !window.visible || window.mode != WindowMode::Windowed || window.size().min_element() < 1.0 {
        return;
    }
    let corner = if let WindowPosition::At(corner) = window.position { Some(corner.into()) } else { None };
    let place = WindowPlace { size: window.size().round().as_uvec2().into(), corner };
    let now = time.elapsed_secs_f64();
    let (before, moved) = last.get_or_insert((place, None));
    if std::mem::replace(before, place) != place {
        *moved = Some(now);
    } else if moved.take_if(|then| now - *then > SECONDS_TO_SETTLE).is_some() && Profile::load().is_ok() {
        commands.queue(move |world: &mut World| edit_profile(world, |profile| profile.window = Some(place)));
    }
}
