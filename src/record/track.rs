//! What the Flags were seen to do.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{RecordedEvent, digest, recorded_event::BlowKind};
use crate::battle::{Battle, BattleState, BattleView, FlagId, SavedBattle, SavedFlag};

/// Past this many saved Flags, every other frame is dropped.
pub(super) const MOST_SAVED_FLAGS: usize = 200_000;
/// There is a frame in each second for up to so many Flags. With more, the frames are farther apart in proportion, and
/// the blows of one Flag on another are added up from one frame to the next.
const FLAGS_IN_A_SECOND: usize = 200;
const SECONDS_BETWEEN_FRAMES: f64 = 1.0;

pub(crate) struct TrackFrame {
    pub saved: SavedBattle,
    /// By Flag.
    pub(super) digests: Vec<u16>,
}

/// Both lists are in order of time. Cloning shares the frames.
#[derive(Clone, Default)]
pub(crate) struct Track {
    /// Never empty.
    pub frames: Vec<Arc<TrackFrame>>,
    /// Each with the ticks that had been run once it had happened.
    pub events: Vec<(u64, RecordedEvent)>,
    /// How often the frames have been halved.
    pub(super) thinnings: u32,
    /// Which of the events each kind of blow since the last frame is added to.
    pub(super) open_blows: HashMap<BlowKind, usize>,
}

impl Track {
    pub(super) fn is_due(&self, battle: &Battle, view: &BattleView) -> bool {
        let stretch = (view.flags.len().div_ceil(FLAGS_IN_A_SECOND) as u64) << self.thinnings.min(20);
        view.tick.is_multiple_of(battle.ticks_in(SECONDS_BETWEEN_FRAMES) * stretch.max(1))
    }

    pub(super) fn add_frame(&mut self, world: &World) {
        let view = world.resource::<BattleView>();
        self.open_blows.clear();
        self.frames.pop_if(|frame| frame.saved.tick == view.tick);
        if (self.frames.len() + 1) * view.flags.len() > MOST_SAVED_FLAGS {
            drop_every_other(&mut self.frames);
            self.thinnings += 1;
        }
        self.frames.push(Arc::new(TrackFrame {
            saved: SavedBattle::of(&BattleState::of(world)).rounded(),
            digests: digest::of_flags(view),
        }));
    }

    pub(super) fn add_event(&mut self, view: &BattleView, recorded: RecordedEvent) {
        if view.flags.len() > FLAGS_IN_A_SECOND
            && let Some(kind) = recorded.blow_kind()
        {
            let index = *self.open_blows.entry(kind).or_insert(self.events.len());
            if let Some((_, first)) = self.events.get_mut(index) {
                return first.add(&recorded);
            }
        }
        self.events.push((view.tick, recorded));
    }

    pub(super) fn cut_after(&mut self, tick: u64) {
        self.open_blows.clear();
        self.frames.truncate(self.frame_at(tick) + 1);
        self.events.truncate(self.events.partition_point(|(at, _)| *at <= tick));
    }

    /// The last that is not after it.
    pub fn frame_at(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.saved.tick <= tick).saturating_sub(1)
    }

    /// After the one tick, and up to the other.
    pub fn events_between(&self, after: u64, until: u64) -> impl Iterator<Item = &RecordedEvent> {
        let rest = &self.events[self.events.partition_point(|(at, _)| *at <= after)..];
        rest.iter().take_while(move |(at, _)| *at <= until).map(|(_, recorded)| recorded)
    }

    /// For each frame that has any of these Flags, its tick and the sum of a measure over them.
    pub fn series<'a>(
        &'a self,
        flags: &'a [FlagId],
        measure: fn(&SavedFlag) -> f64,
    ) -> impl Iterator<Item = (u64, f64)> {
        self.frames.iter().filter_map(move |frame| {
            let values = flags.iter().filter_map(|flag| frame.saved.flags.get(flag.index())).map(measure);
            Some((frame.saved.tick, values.reduce(|sum, value| sum + value)?))
        })
    }
}

/// Keeps the first. Freeing the others would take many ticks' time, so another thread does.
pub(super) fn drop_every_other<T: Send + 'static>(list: &mut Vec<T>) {
    let mut is_dropped = true;
    let alternate = |_: &mut T| {
        is_dropped = !is_dropped;
        is_dropped
    };
    let dropped: Vec<_> = list.extract_if(.., alternate).collect();
    rayon::spawn(move || drop(dropped));
}
