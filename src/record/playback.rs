//! Records each tick or replays it, and winds to any moment.

use bevy::prelude::*;

use super::{Difference, RecordedEvent, Replay, ReplayMode, digest, track_playback};
use crate::battle::{
    Battle, BattleEvent, BattleStart, BattleState, BattleTick, BattleView, Command, CommandQueue, FlagId, Issuer,
    Journal, JournalEntry, Moment, SavedBattle, TickPhase, name_of, run_between_ticks, run_tick,
};

/// It does nothing in a world with no [`Replay`].
pub(crate) struct RecordPlugin;

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        let is = |mode| move |replay: Option<Res<Replay>>| replay.is_some_and(|replay| replay.mode == mode);
        // The AI thinks as usual, so that it has its plans when the recording ends, but it is not obeyed.
        let overrule = |moment| {
            (move |world: &mut World| give(world, moment))
                .run_if(is(ReplayMode::Replaying))
                .after(TickPhase::Decide)
                .before(TickPhase::Commands)
        };
        app.add_systems(BattleStart, overrule(Moment::Opening));
        app.add_systems(
            BattleTick,
            (catch_up.run_if(is(ReplayMode::Replaying)).before(TickPhase::Decide), overrule(Moment::Tick)),
        );
        let after =
            (note_events, record_tick.run_if(is(ReplayMode::Recording)), check_tick.run_if(is(ReplayMode::Replaying)));
        app.add_systems(BattleTick, after.chain().run_if(resource_exists::<Replay>).after(TickPhase::Fight));
    }
}

fn give(world: &mut World, moment: Moment) {
    world.resource_scope(|world, mut replay: Mut<Replay>| {
        let now = world.resource::<BattleView>().tick;
        let rest = replay.recording.commands[replay.given..].iter();
        let due = rest.take_while(|JournalEntry(tick, when, ..)| *tick <= now && *when == moment);
        world
            .resource_mut::<CommandQueue>()
            .replace(due.clone().map(|JournalEntry(.., command, issuer)| (*issuer, command.clone())));
        replay.given += due.count();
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
    mut replay: ResMut<Replay>,
    mut latest: Local<Vec<BattleEvent>>,
) {
    latest.clear();
    latest.extend(events.read());
    replay.log.hear(&battle, &view, &latest);
    if replay.mode == ReplayMode::Recording {
        for recorded in latest.iter().filter_map(|event| RecordedEvent::of(&battle, event)) {
            replay.recording.track.add_event(&view, recorded);
        }
    }
}

fn record_tick(world: &mut World) {
    world.resource_scope(|world, mut replay: Mut<Replay>| {
        replay.take_journal(world);
        let view = world.resource::<BattleView>();
        replay.recording.digests.push(digest::of_tick(view));
        if replay.recording.track.is_due(world.resource(), view) || view.outcome.is_some() {
            replay.recording.track.add_frame(world);
        }
        replay.keep_keyframe(world);
    });
}

fn check_tick(world: &mut World) {
    world.resource_mut::<Journal>().0.clear();
    let is_at_end = world.resource_scope(|world, mut replay: Mut<Replay>| {
        let view = world.resource::<BattleView>();
        let Replay { recording, difference, .. } = &mut *replay;
        let is_at_end = view.tick >= recording.last_tick();
        let recorded = recording.digests.get((view.tick - recording.first_tick() - 1) as usize);
        if recorded != Some(&digest::of_tick(view)) || (view.outcome.is_some() && !is_at_end) {
            difference.get_or_insert(Difference { tick: view.tick, seconds: view.seconds, flags: Vec::new() });
        }
        let frame = &recording.track.frames[recording.track.frame_at(view.tick)];
        if let Some(difference) =
            difference.as_mut().filter(|found| found.flags.is_empty() && frame.saved.tick == view.tick)
        {
            let differing = digest::of_flags(view)
                .into_iter()
                .zip(0..)
                .filter(|(digest, id)| frame.digests.get(*id) != Some(digest));
            difference.flags = differing.map(|(_, id)| name_of(world, FlagId(id as u32)).into()).collect();
        }
        replay.keep_keyframe(world);
        is_at_end
    });
    if is_at_end {
        run_off_the_end(world);
    }
}

/// An unfinished battle goes on from where its recording stops.
fn run_off_the_end(world: &mut World) {
    catch_up(world);
    let mut replay = world.resource_mut::<Replay>();
    replay.ran_out_at = Some(replay.recording.last_tick());
    if replay.difference.is_none() {
        replay.mode = ReplayMode::Recording;
    }
}

/// Nobody hears what happens on the way.
pub(super) fn run_until(world: &mut World, tick: u64) {
    while matches!(world.resource::<BattleView>(), view if view.tick < tick && view.outcome.is_none()) {
        run_tick(world);
        world.resource_mut::<Messages<BattleEvent>>().clear();
    }
}

/// Goes to a moment of the world's replay, or as near as it has. What comes after it is kept.
pub(crate) fn seek(world: &mut World, tick: u64) {
    Replay::sync(world);
    let mut replay = world.resource_mut::<Replay>();
    let tick = tick.clamp(replay.recording.first_tick(), replay.recording.last_tick());
    let last = replay.recording.last_tick();
    let keyframe = replay.keyframes
        [replay.keyframes.partition_point(|keyframe| keyframe.state.tick() <= tick).saturating_sub(1)]
    .clone();
    if replay.mode == ReplayMode::Tracking {
        keyframe.restore(world);
        return track_playback::take_over(world, tick);
    }
    let is_past =
        |JournalEntry(at, moment, ..): &JournalEntry| *at < keyframe.state.tick() || *moment == Moment::Opening;
    replay.mode = ReplayMode::Replaying;
    replay.given = replay.recording.commands.partition_point(is_past);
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
    Replay::sync(world);
    let Some(mut replay) = world.remove_resource::<Replay>() else { return };
    let now = world.resource::<BattleView>().tick;

    let abandoned =
        if now < replay.recording.last_tick() { Some(replay.recording.track.clone()) } else { replay.abandoned.take() };
    let mut log = std::mem::take(&mut replay.log);
    log.cut(world.resource());
    if replay.mode == ReplayMode::Tracking {
        resume_from_track(world, replay);
    } else {
        replay.recording.cut(replay.given, world);
        replay.keyframes.retain(|keyframe| keyframe.state.tick() <= now);
        replay.mode = ReplayMode::Recording;
        replay.ran_out_at = None;
        replay.is_unchecked = false;
        replay.insert(world);
    }
    world.resource_mut::<Replay>().abandoned = abandoned;
    world.resource_mut::<Replay>().log = log;
}

/// Begins a new recording with every Flag as the track has it.
fn resume_from_track(world: &mut World, replay: Replay) {
    let Replay { recording, opening, .. } = replay;
    let is_at_end = world.resource::<BattleView>().tick == recording.last_tick();
    let saved = if is_at_end { (*recording.end).clone() } else { SavedBattle::of(&BattleState::of(world)) };
    let orders =
        saved.flags.iter().zip(0..).flat_map(|(flag, id)| {
            flag.orders.iter().map(move |order| Command::Queue { flag: FlagId(id), order: *order })
        });
    let (orders, waiting): (Vec<_>, _) = (orders.collect(), std::mem::take(&mut *world.resource_mut::<CommandQueue>()));
    let mut setup = recording.setup.clone();
    setup.start = Some((recording.reloads().cloned().collect(), saved));
    Replay::record_from(world, opening, setup);
    world.resource_mut::<CommandQueue>().replace(orders.into_iter().map(|order| (Issuer::Host, order)));
    run_between_ticks(world);
    world.insert_resource(waiting);
}
