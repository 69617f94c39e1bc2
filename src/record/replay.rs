//! A recording in use: being made, or wound through.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Difference, RecordPlugin, Recording, Snapshot, Summary, Track,
    playback::seek,
    recording::{RecordingSetup, revise},
    track::drop_every_other,
};
use crate::{
    ai::{AiPlugin, Unattended},
    battle::{
        Battle, BattlePlugin, BattleState, BattleView, Journal, JournalEntry, Moment, SavedBattle, Threads,
        TickOverride,
    },
    narration::BattleLog,
};

const SECONDS_BETWEEN_KEYFRAMES: f64 = 5.0;
/// Past this many Flags in all the keyframes, every other keyframe is dropped.
const MOST_FLAGS_KEPT: usize = 120_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReplayMode {
    Recording,
    /// Its own Commands are given, and nobody else's.
    Replaying,
    /// Its battle no longer comes out the same, so the Flags are posed from its track.
    Tracking,
}

#[derive(Resource)]
pub(crate) struct Replay {
    pub recording: Recording,
    pub mode: ReplayMode,
    pub difference: Option<Difference>,
    /// It has been opened, but not yet fought again to its end.
    pub is_unchecked: bool,
    /// What came of the battle before it was last taken another way.
    pub abandoned: Option<Track>,
    /// The tick on which a replay last came to its end.
    pub ran_out_at: Option<u64>,
    /// Of all that has been fought or played, even beyond the moment that is shown.
    pub log: BattleLog,
    /// As the battle first began.
    pub opening: Battle,
    /// In order of time, and never empty once it has begun.
    pub(super) keyframes: Vec<Snapshot>,
    pub(super) thinnings: u32,
    /// How many of its Commands have been given.
    pub(super) given: usize,
}

impl Replay {
    pub(super) fn new(opening: Battle, recording: Recording, mode: ReplayMode) -> Self {
        Self {
            recording,
            mode,
            difference: None,
            is_unchecked: false,
            abandoned: None,
            ran_out_at: None,
            log: default(),
            opening,
            keyframes: Vec::new(),
            thinnings: 0,
            given: 0,
        }
    }

    /// Begins the battle, and records it.
    pub fn record(world: &mut World, battle: Battle) {
        Self::record_from(world, battle.clone(), RecordingSetup::of(&battle));
    }

    pub(super) fn record_from(world: &mut World, battle: Battle, setup: RecordingSetup) {
        Self::new(battle, Recording::blank(setup), ReplayMode::Recording).begin(world);
        Self::sync(world);
    }

    /// Leaves the world with no replay.
    pub fn eject(world: &mut World) {
        world.remove_resource::<Self>();
        world.remove_resource::<Journal>();
        world.remove_resource::<TickOverride>();
    }

    pub fn insert(self, world: &mut World) {
        Self::eject(world);
        world.init_resource::<Journal>();
        world.insert_resource(self);
    }

    pub(super) fn begin(self, world: &mut World) {
        let battle = at_start(&self.opening, &self.recording.setup);
        let start = self.recording.setup.start.clone();
        self.insert(world);
        battle.begin(world);
        start.iter().for_each(|(_, saved)| saved.restore(world));
        let first = Snapshot::of(world);
        world.resource_mut::<Self>().keyframes.push(first);
    }

    /// Brings the recording up to this moment, if it is being made.
    pub fn sync(world: &mut World) {
        world.resource_scope(|world, mut replay: Mut<Self>| {
            if replay.mode == ReplayMode::Recording {
                replay.take_journal(world);
                replay.recording.mark_end(world);
            }
        });
    }

    /// Its last tick and the number of its Commands, which tell whether it has grown.
    pub fn extent(&self) -> (u64, usize) {
        (self.recording.last_tick(), self.recording.commands.len())
    }

    pub(super) fn take_journal(&mut self, world: &mut World) {
        self.recording.commands.append(&mut world.resource_mut::<Journal>().0);
        self.given = self.recording.commands.len();
    }

    /// The battle up to this moment, whatever has been recorded beyond it.
    pub fn so_far(world: &mut World) -> (Recording, Summary) {
        Self::sync(world);
        let replay = world.resource::<Self>();
        let mut recording = replay.recording.clone();
        let now = world.resource::<BattleView>().tick;
        let is_given =
            |JournalEntry(tick, moment, ..): &JournalEntry| *tick < now || (*tick == now && *moment != Moment::Tick);
        if now < recording.last_tick() {
            recording.cut(recording.commands.partition_point(is_given), world);
        }
        let summary = Summary::of(world.resource(), &recording);
        (recording, summary)
    }

    /// Takes it out of the world, with every Command so far.
    pub fn take(world: &mut World) -> Option<Self> {
        let mut replay = world.remove_resource::<Self>()?;
        replay.take_journal(world);
        Some(replay)
    }

    /// As [`Self::so_far`], when its world is gone. The ticks since its last keyframe are run again to find its end.
    pub fn into_recording(mut self) -> (Recording, Summary) {
        let mut app = headless_app();
        self.mode = ReplayMode::Replaying;
        self.insert(app.world_mut());
        seek(app.world_mut(), u64::MAX);
        // Even if it has not come out the same, its end must be marked.
        app.world_mut().resource_mut::<Self>().mode = ReplayMode::Recording;
        Self::so_far(app.world_mut())
    }

    pub(super) fn keep_keyframe(&mut self, world: &World) {
        let tick = world.resource::<BattleView>().tick;
        let period = world.resource::<Battle>().ticks_in(SECONDS_BETWEEN_KEYFRAMES);
        // A tick before the track takes a frame, so that no tick has both to do.
        if (tick + 1).is_multiple_of(period << self.thinnings)
            && self.keyframes.last().is_some_and(|last| last.state.tick() < tick)
        {
            self.keyframes.push(Snapshot::of(world));
        }
        if self.keyframes.len() > 2
            && self.keyframes.iter().map(|keyframe| keyframe.state.flags()).sum::<usize>() > MOST_FLAGS_KEPT
        {
            drop_every_other(&mut self.keyframes);
            self.thinnings += 1;
        }
    }
}

pub(super) fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((BattlePlugin, AiPlugin, RecordPlugin)).insert_resource(Unattended);
    app.insert_resource(Threads::of_machine());
    app
}

/// A recording that was taken up from a track starts with the reloads that came before.
pub(super) fn at_start(opening: &Battle, setup: &RecordingSetup) -> Battle {
    setup.start.iter().flat_map(|(reloads, _)| reloads).fold(opening.clone(), revise)
}

impl Recording {
    /// Ends it at the world's moment, at which so many Commands have been given.
    pub(super) fn cut(&mut self, given: usize, world: &World) {
        let tick = world.resource::<BattleView>().tick;
        self.commands.truncate(given);
        self.digests.truncate((tick - self.first_tick()) as usize);
        self.track.cut_after(tick);
        self.mark_end(world);
    }

    fn mark_end(&mut self, world: &World) {
        self.track.add_frame(world);
        self.end = Arc::new(SavedBattle::of(&BattleState::of(world)));
    }
}
