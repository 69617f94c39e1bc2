//! A battle that the machine cannot keep up with slows down and says so, so that the window still answers.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::{
    battle::Battle,
    client::{
        hud::{BuildHud, HudSlots, side_tray},
        state::FrameStep,
        widgets::{BAD, caption, rewrite, show},
    },
};

/// A frame spends no more seconds than this on ticks, unless one tick takes longer.
const BUDGET: f64 = 0.08;
/// Bevy's own limit on the time that one frame makes up.
const LONGEST_FRAME: f64 = 0.25;
/// It says so below this share of the speed that was asked for.
const NOTICEABLE: f64 = 0.85;
/// The share by which each new measure moves a mean.
const SMOOTHING: f64 = 0.1;

#[derive(Resource)]
struct Pace {
    tick_began: Instant,
    seconds_in_a_tick: f64,
    /// Of the speed that was asked for.
    share: f64,
}

#[derive(Component)]
struct SlowNotice;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pace { tick_began: Instant::now(), seconds_in_a_tick: 0.0, share: 1.0 });
    app.add_systems(FixedFirst, |mut pace: ResMut<Pace>| pace.tick_began = Instant::now());
    app.add_systems(FixedLast, |mut pace: ResMut<Pace>| {
        pace.seconds_in_a_tick += (pace.tick_began.elapsed().as_secs_f64() - pace.seconds_in_a_tick) * SMOOTHING;
    });
    app.add_systems(BuildHud, spawn_notice).add_systems(Update, keep_pace.in_set(FrameStep::Draw));
}

fn spawn_notice(slots: Res<HudSlots>, mut commands: Commands) {
    let tray = side_tray(Node { display: Display::None, ..default() });
    commands.spawn((SlowNotice, caption("", 13.0, BAD), tray, ChildOf(slots.notices)));
}

fn keep_pace(
    battle: Res<Battle>,
    real: Res<Time<Real>>,
    mut time: ResMut<Time<Virtual>>,
    mut pace: ResMut<Pace>,
    notice: Option<Single<(&mut Text, &mut Node), With<SlowNotice>>>,
) {
    let speed = time.relative_speed_f64();
    let longest = ((BUDGET / pace.seconds_in_a_tick).max(1.0) * battle.tick / speed).min(LONGEST_FRAME);
    time.set_max_delta(Duration::from_secs_f64(longest));
    // Slow drawing alone is no fault of the battle's size.
    let is_limited = longest < LONGEST_FRAME && !time.is_paused();
    let share = if is_limited { (longest / real.delta_secs_f64()).min(1.0) } else { 1.0 };
    pace.share += (share - pace.share) * SMOOTHING;
    let Some((mut words, mut node)) = notice.map(Single::into_inner) else { return };
    show(&mut node, is_limited && pace.share < NOTICEABLE);
    if is_limited && pace.share < NOTICEABLE {
        rewrite(&mut words, &format!("Slowed to {:.1}×: this machine cannot keep up", pace.share * speed));
    }
}
