//! Plays a recording from its track, with no battle being fought.

use bevy::prelude::*;

use super::{RecordedEvent, Replay, Track};
use crate::battle::{Battle, BattleView, Presence, SavedBattle, SavedFlag, TickOverride};

/// Metres a second beyond which a Flag has been put somewhere else, and did not walk.
const FASTEST: f32 = 40.0;

pub(super) fn take_over(world: &mut World, tick: u64) {
    world.insert_resource(TickOverride(step));
    restore_at(world, tick);
}

fn step(world: &mut World) {
    let tick = world.resource::<BattleView>().tick + 1;
    if tick <= world.resource::<Replay>().recording.last_tick() {
        restore_at(world, tick);
        let happenings = world.resource::<Replay>().recording.track.events_between(tick - 1, tick);
        let events: Vec<_> =
            happenings.filter_map(|recorded| recorded.event(world.resource(), world.resource())).collect();
        world.resource_scope(|world, mut replay: Mut<Replay>| {
            replay.log.hear(world.resource(), world.resource(), &events)
        });
        world.write_message_batch(events);
    }
    let mut replay = world.resource_mut::<Replay>();
    replay.ran_out_at = Some(replay.recording.last_tick()).filter(|last| tick >= *last);
}

fn restore_at(world: &mut World, tick: u64) {
    let recording = &world.resource::<Replay>().recording;
    let saved = if tick == recording.last_tick() {
        (*recording.end).clone()
    } else {
        between_frames(&recording.track, world.resource(), tick)
    };
    saved.restore(world);
}

fn between_frames(track: &Track, battle: &Battle, tick: u64) -> SavedBattle {
    let index = track.frame_at(tick);
    let before = &track.frames[index].saved;
    let after = &track.frames[(index + 1).min(track.frames.len() - 1)].saved;
    let mut now = SavedBattle { tick, outcome: None, ..before.clone() };
    let ticks = (after.tick - before.tick).max(1);
    let share = (tick - before.tick) as f32 / ticks as f32;
    // Soldiers fall as the blows land, and not evenly from one frame to the next.
    let mut falls = vec![[0.0; 2]; now.flags.len()];
    for (part, until) in [(0, tick), (1, after.tick)] {
        for recorded in track.events_between(before.tick, until) {
            if let RecordedEvent::Attack(_, to, .., kills, _) = recorded {
                falls.get_mut(to.index()).into_iter().for_each(|falls| falls[part] += f64::from(*kills));
            }
        }
    }
    let is_on_field = |flag: &SavedFlag| flag.presence == Presence::Present;
    for ((flag, next), [fallen, falling]) in now.flags.iter_mut().zip(&after.flags).zip(falls) {
        let from = Vec2::from(flag.at);
        let to = Vec2::from(next.at);
        if is_on_field(flag) && from.distance(to) < FASTEST * battle.seconds_at(ticks) as f32 {
            flag.at = from.lerp(to, share).into();
        }
        let turn = (next.facing - flag.facing + 180.0).rem_euclid(360.0) - 180.0;
        // Past this its soldiers turned about where they stood.
        flag.facing += if turn.abs() < 120.0 { turn * share } else { 0.0 };
        flag.morale += (next.morale - flag.morale) * f64::from(share);
        if falling > 0.0 {
            flag.strength = (flag.strength - fallen).max(next.strength.min(flag.strength));
        }
    }
    now
}
