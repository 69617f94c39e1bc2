//! Plays a recording from its track, with no battle being fought.

use bevy::prelude::*;

use super::{Happening, Tape, Track};
use crate::battle::{Battle, BattleView, Likeness, Presence, Puppeteer, Tableau};

/// Metres a second beyond which a Flag has been put somewhere else, and did not walk.
const FASTEST: f32 = 40.0;

pub(super) fn take_over(world: &mut World, tick: u64) {
    world.insert_resource(Puppeteer(step));
    restore_at(world, tick);
}

fn step(world: &mut World) {
    let tick = world.resource::<BattleView>().tick + 1;
    if tick <= world.resource::<Tape>().recording.last_tick() {
        restore_at(world, tick);
        let happenings = world.resource::<Tape>().recording.track.events_between(tick - 1, tick);
        let events: Vec<_> =
            happenings.filter_map(|happening| happening.event(world.resource(), world.resource())).collect();
        world.write_message_batch(events);
    }
    let mut tape = world.resource_mut::<Tape>();
    tape.ran_out_at = Some(tape.recording.last_tick()).filter(|last| tick >= *last);
}

fn restore_at(world: &mut World, tick: u64) {
    let recording = &world.resource::<Tape>().recording;
    let tableau = if tick == recording.last_tick() {
        (*recording.end).clone()
    } else {
        between_frames(&recording.track, world.resource(), tick)
    };
    tableau.pose(world);
}

fn between_frames(track: &Track, battle: &Battle, tick: u64) -> Tableau {
    let index = track.frame_at(tick);
    let before = &track.frames[index].tableau;
    let after = &track.frames[(index + 1).min(track.frames.len() - 1)].tableau;
    let mut now = Tableau { tick, outcome: None, ..before.clone() };
    let ticks = (after.tick - before.tick).max(1);
    let share = (tick - before.tick) as f32 / ticks as f32;
    // Soldiers fall as the blows land, and not evenly from one frame to the next.
    let mut falls = vec![[0.0; 2]; now.flags.len()];
    for (part, until) in [(0, tick), (1, after.tick)] {
        for happening in track.events_between(before.tick, until) {
            if let Happening::Attack(_, to, .., kills, _) = happening {
                falls.get_mut(to.index()).into_iter().for_each(|falls| falls[part] += f64::from(*kills));
            }
        }
    }
    let is_on_field = |flag: &Likeness| flag.presence == Presence::Present;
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
