//! While a battle is fought with others, the session runs its ticks in place of the clock, and is given the player's orders.

use std::time::Duration;

use bevy::{app::FixedMain, prelude::*};

use crate::{
    battle::{Battle, CommandQueue, Issuer, run_between_ticks},
    client::state::{InspectorWindow, Launch, OnBattleJump, PhotoMode, is_in_lockstep},
    net::{GameSpeed, GuestMessage, Session},
};

/// What the clock was last set to. Any other setting is the player's wish.
#[derive(Resource)]
struct ShownSpeed(GameSpeed);

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(RunFixedMainLoop, RunFixedMainLoopSystems::FixedMainLoop.run_if(not(is_in_lockstep)));
    let can_run = resource_exists::<Session>.and_then(not(resource_exists::<Launch>));
    app.add_systems(RunFixedMainLoop, run_session.run_if(can_run).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    // Twice: at the frame's end, to send them sooner, and before anything could carry them out here alone.
    app.add_systems(PreUpdate, send_orders.run_if(is_in_lockstep).before(run_between_ticks));
    app.add_systems(PostUpdate, (send_orders, follow_speed, close_inspector).run_if(is_in_lockstep));
    app.add_systems(OnBattleJump, |mut commands: Commands| commands.remove_resource::<ShownSpeed>());
}

fn run_session(world: &mut World) {
    world.resource_scope(|world, mut session: Mut<Session>| {
        if let Some(entry) = session.update(world, &mut run_fixed_step) {
            world.insert_resource(Launch::Shared(entry.into()));
        }
        if session.is_in_lockstep() {
            let tick = world.resource::<Battle>().tick;
            let mut fixed = world.resource_mut::<Time<Fixed>>();
            fixed.discard_overstep(Duration::MAX);
            fixed.accumulate_overstep(Duration::from_secs_f64(tick * session.between_ticks(tick).min(0.999)));
        }
    });
}

/// As Bevy's own loop runs one.
fn run_fixed_step(world: &mut World) {
    let mut fixed = world.resource_mut::<Time<Fixed>>();
    let step = fixed.timestep();
    fixed.advance_by(step);
    *world.resource_mut::<Time>() = world.resource::<Time<Fixed>>().as_generic();
    world.run_schedule(FixedMain);
    *world.resource_mut::<Time>() = world.resource::<Time<Virtual>>().as_generic();
}

fn send_orders(mut queue: ResMut<CommandQueue>, mut session: ResMut<Session>) {
    let (orders, edits): (Vec<_>, Vec<_>) = queue.take().into_iter().partition(|(issuer, _)| *issuer == Issuer::Player);
    if !edits.is_empty() {
        session.room.notice("A battle with others cannot be edited.");
    }
    session.order(orders.into_iter().map(|(_, command)| command).collect());
}

/// Every key and button that sets the clock thus makes a proposal, or agrees to one. Photo mode's pause is nobody's wish.
fn follow_speed(
    (shown, photo): (Option<Res<ShownSpeed>>, Option<Res<PhotoMode>>),
    mut was_in_photo_mode: Local<bool>,
    mut time: ResMut<Time<Virtual>>,
    mut session: ResMut<Session>,
    mut commands: Commands,
) {
    let wish = GameSpeed { is_paused: time.is_paused(), factor: time.relative_speed() };
    let is_photo_modes = std::mem::replace(&mut *was_in_photo_mode, photo.is_some()) || photo.is_some();
    if shown.is_some_and(|shown| shown.0 != wish) && !is_photo_modes {
        session.send(GuestMessage::Wish(wish));
    }
    let agreed = session.room.lobby.speed;
    time.set_relative_speed(agreed.factor);
    if agreed.is_paused {
        time.pause();
    } else {
        time.unpause();
    }
    commands.insert_resource(ShownSpeed(agreed));
}

/// It would show hidden Flags.
fn close_inspector(mut inspector: ResMut<InspectorWindow>, mut session: ResMut<Session>) {
    if inspector.open && session.room.seat().is_some() {
        inspector.open = false;
        session.room.notice("The inspector shows every Flag, so only spectators have it until the battle is over.");
    }
}
