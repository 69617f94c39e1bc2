//! Records each tick or replays it, and winds to any moment.

use bevy::prelude::*;

use super::{Difference, Happening, Mode, Tape, digest, track_playback};
use crate::battle::{
    Battle, BattleEvent, BattleTick, BattleView, Command, CommandQueue, Entry, FlagId, Issuer, Journal, Moment,
    Opening, Phase, State, Tableau, name_of, run_between_ticks, run_tick,
};

/// It does nothing in a world with no [`Tape`].
pub(crate) struct RecordPlugin;

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        let is = |mode| move |tape: Option<Res<Tape>>| tape.is_some_and(|tape| tape.mode == mode);
        // The AI thinks as usual, so that it has its plans when the recording ends, but it is not obeyed.
        let overrule = |moment| {
            (move |world: &mut World| give(world, moment))
                .run_if(is(Mode::Replaying))
                .after(Phase::Decide)
                .before(Phase::Commands)
        };
        app.add_systems(Opening, overrule(Moment::Opening));
        app.add_systems(
            BattleTick,
            (catch_up.run_if(is(Mode::Replaying)).before(Phase::Decide), overrule(Moment::Tick)),
        );
        let after = (note_events, record_tick.run_if(is(Mode::Recording)), check_tick.run_if(is(Mode::Replaying)));
        app.add_systems(BattleTick, after.chain().run_if(resource_exists::<Tape>).after(Phase::Publish));
    }
}

fn give(world: &mut World, moment: Moment) {
    world.resource_scope(|world, mut tape: Mut<Tape>| {
        let now = world.resource::<BattleView>().tick;
        let rest = tape.recording.commands[tape.given..].iter();
        let due = rest.take_while(|Entry(tick, when, ..)| *tick <= now && *when == moment);
        world
            .resource_mut::<CommandQueue>()
            .replace(due.clone().map(|Entry(.., command, issuer)| (*issuer, command.clone())));
        tape.given += due.count();
    });
}

/// Gives the Commands that were given while the battle stood at this tick.
pub(super) fn catch_up(world: &mut World) {
    give(world, Moment::Between);
    if !world.resource::<CommandQueue>().is_empty() {
        run_between_ticks(world);
    }
    world.resource_mut::<Journal>().0.clear();
}

fn note_events(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut tape: ResMut<Tape>,
) {
    if tape.mode != Mode::Recording {
        return events.clear();
    }
    events
        .read()
        .filter_map(|event| Happening::of(&battle, event))
        .for_each(|happening| tape.recording.track.add_event(&view, happening));
}

fn record_tick(world: &mut World) {
    world.resource_scope(|world, mut tape: Mut<Tape>| {
        tape.take_journal(world);
        let view = world.resource::<BattleView>();
        tape.recording.digests.push(digest::of_tick(view));
        if tape.recording.track.is_due(world.resource(), view) || view.outcome.is_some() {
            tape.recording.track.add_frame(world);
        }
        tape.keep_keyframe(world);
    });
}

fn check_tick(world: &mut World) {
    world.resource_mut::<Journal>().0.clear();
    let is_at_end = world.resource_scope(|world, mut tape: Mut<Tape>| {
        let view = world.resource::<BattleView>();
        let Tape { recording, difference, .. } = &mut *tape;
        let is_at_end = view.tick >= recording.last_tick();
        let recorded = recording.digests.get((view.tick - recording.first_tick() - 1) as usize);
        if recorded != Some(&digest::of_tick(view)) || (view.outcome.is_some() && !is_at_end) {
            difference.get_or_insert(Difference { tick: view.tick, seconds: view.seconds, flags: Vec::new() });
        }
        let frame = &recording.track.frames[recording.track.frame_at(view.tick)];
        if let Some(difference) =
            difference.as_mut().filter(|found| found.flags.is_empty() && frame.tableau.tick == view.tick)
        {
            let differing = digest::of_flags(view)
                .into_iter()
                .zip(0..)
                .filter(|(digest, id)| frame.digests.get(*id) != Some(digest));
            difference.flags = differing.map(|(_, id)| name_of(world, FlagId(id as u32)).into()).collect();
        }
        tape.keep_keyframe(world);
        is_at_end
    });
    if is_at_end {
        run_off_the_end(world);
    }
}

/// An unfinished battle goes on from where its recording stops.
fn run_off_the_end(world: &mut World) {
    catch_up(world);
    let mut tape = world.resource_mut::<Tape>();
    tape.ran_out_at = Some(tape.recording.last_tick());
    if tape.difference.is_none() {
        tape.mode = Mode::Recording;
    }
}

/// Nobody hears what happens on the way.
pub(super) fn run_until(world: &mut World, tick: u64) {
    while matches!(world.resource::<BattleView>(), view if view.tick < tick && view.outcome.is_none()) {
        run_tick(world);
        world.resource_mut::<Messages<BattleEvent>>().clear();
    }
}

/// Goes to a moment of the world's tape, or as near as it has. What comes after it is kept.
pub(crate) fn seek(world: &mut World, tick: u64) {
    Tape::sync(world);
    let mut tape = world.resource_mut::<Tape>();
    let tick = tick.clamp(tape.recording.first_tick(), tape.recording.last_tick());
    let last = tape.recording.last_tick();
    let keyframe = tape.keyframes
        [tape.keyframes.partition_point(|keyframe| keyframe.state.tick() <= tick).saturating_sub(1)]
    .clone();
    if tape.mode == Mode::Tracking {
        keyframe.restore(world);
        return track_playback::take_over(world, tick);
    }
    let is_past = |Entry(at, moment, ..): &Entry| *at < keyframe.state.tick() || *moment == Moment::Opening;
    tape.mode = Mode::Replaying;
    tape.given = tape.recording.commands.partition_point(is_past);
    keyframe.restore(world);
    run_until(world, tick);
    if tick == last {
        run_off_the_end(world)
    } else {
        catch_up(world)
    }
    world.resource_mut::<Messages<BattleEvent>>().clear();
}

/// Gives up what was recorded after this moment, and records afresh from here. Commands in the queue are kept.
pub(crate) fn branch(world: &mut World) {
    Tape::sync(world);
    let Some(mut tape) = world.remove_resource::<Tape>() else { return };
    let now = world.resource::<BattleView>().tick;

    let abandoned =
        if now < tape.recording.last_tick() { Some(tape.recording.track.clone()) } else { tape.abandoned.take() };
    if tape.mode == Mode::Tracking {
        resume_from_track(world, tape);
    } else {
        tape.recording.cut(tape.given, world);
        tape.keyframes.retain(|keyframe| keyframe.state.tick() <= now);
        tape.mode = Mode::Recording;
        tape.ran_out_at = None;
        tape.insert(world);
    }
    world.resource_mut::<Tape>().abandoned = abandoned;
}

/// Begins a new recording with every Flag as the track has it.
fn resume_from_track(world: &mut World, tape: Tape) {
    let Tape { recording, opening, .. } = tape;
    let is_at_end = world.resource::<BattleView>().tick == recording.last_tick();
    let tableau = if is_at_end { (*recording.end).clone() } else { Tableau::of(&State::of(world)) };
    let orders =
        tableau.flags.iter().zip(0..).flat_map(|(flag, id)| {
            flag.orders.iter().map(move |order| Command::Queue { flag: FlagId(id), order: *order })
        });
    let (orders, waiting): (Vec<_>, _) = (orders.collect(), std::mem::take(&mut *world.resource_mut::<CommandQueue>()));
    let mut setup = recording.setup.clone();
    setup.start =
        Some((recording.reloads().map(|change| change.clone().for_scenario(&setup.scenario)).collect(), tableau));
    Tape::record_from(world, opening, setup);
    world.resource_mut::<CommandQueue>().replace(orders.into_iter().map(|order| (Issuer::Host, order)));
    run_between_ticks(world);
    world.insert_resource(waiting);
}
