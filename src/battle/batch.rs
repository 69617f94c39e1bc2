//! What a step is lent if it changes each Flag by itself. Threads can then share it.

use super::{
    Battle, BattleEvent, FlagId, FlagMut, FlagSnapshot, Gates,
    flag_index::FlagIndex,
    mechanics::{
        morale::SideMorale,
        movement::{MovementNotes, MovementScratch},
        perception::Watchers,
    },
    tick::Clock,
};

/// Flags in a batch: few enough to stay in the processor's cache from one step to the next. It decides the order of a
/// tick's events, so it must not depend on the threads.
pub(crate) const BATCH: usize = 32;

/// A step names the parts that it uses.
pub(super) struct BatchContext<'a, 'f> {
    pub battle: &'a Battle,
    pub clock: &'a Clock,
    /// Other Flags are read from here.
    pub flag_index: &'a FlagIndex,
    pub gates: &'a Gates,
    pub movement: &'a MovementScratch,
    pub side_morale: &'a SideMorale,
    pub watchers: &'a Watchers,
    pub flags: FlagBatch<'a, 'f>,
    pub events: &'a mut Vec<BattleEvent>,
    pub notes: &'a mut BatchNotes,
}

/// What one batch hands on to a later step, and the memory that it works in.
pub(super) struct BatchNotes {
    pub movement: MovementNotes,
    /// Those who have left the field in this tick.
    pub gone: Vec<FlagId>,
    /// Those who might see one Flag, each with his distance squared.
    pub nearest: Vec<(f32, FlagId)>,
}

impl BatchNotes {
    pub fn new() -> Self {
        Self { movement: MovementNotes::new(), gone: Vec::with_capacity(BATCH), nearest: Vec::with_capacity(BATCH) }
    }
}

/// The Flags that a step may change.
pub(super) struct FlagBatch<'a, 'f> {
    first: usize,
    snapshots: &'a [FlagSnapshot],
    flags: &'a mut [FlagMut<'f>],
}

impl<'a, 'f> FlagBatch<'a, 'f> {
    #[inline(always)]
    pub fn new(first: usize, flag_index: &'a FlagIndex, flags: &'a mut [FlagMut<'f>]) -> Self {
        let last = flag_index.flags.len().min(first + flags.len());
        Self { first, snapshots: &flag_index.flags[first.min(last)..last], flags }
    }

    /// A Flag that was summoned in this tick has one, though it has no snapshot yet.
    pub fn ids(&self) -> impl Iterator<Item = FlagId> + use<> {
        (self.first as u32..(self.first + self.flags.len()) as u32).map(FlagId)
    }

    /// As they stood at the last `update_flag_index`.
    #[inline(always)]
    pub fn all(&self) -> std::slice::Iter<'a, FlagSnapshot> {
        self.snapshots.iter()
    }

    #[inline(always)]
    pub fn living(&self) -> impl Iterator<Item = &'a FlagSnapshot> + use<'a> {
        self.all().filter(|flag| flag.is_alive())
    }

    #[inline(always)]
    pub fn read(&self, id: FlagId) -> &FlagMut<'f> {
        &self.flags[id.index() - self.first]
    }

    #[inline(always)]
    pub fn get(&mut self, id: FlagId) -> FlagMut<'_> {
        self.flags[id.index() - self.first].reborrow()
    }
}
