//! What a Flag's modifiers know of it besides its unit and its ground.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Battle, FlagBundle, FlagComponent, FlagId, FlagMut, Reload};
use crate::{
    defs::{Formation, Stance, StateTag, Status, TagSet},
    files::{Id, Table},
};

/// Each state tag is set by the one system that it belongs to.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ActiveTags {
    pub stance: Option<Id<Stance>>,
    pub formation: Option<Id<Formation>>,
    pub statuses: Vec<ActiveStatus>,
    /// How many of its officers live.
    pub officers: usize,
    /// One of its statuses stuns.
    pub(super) stunned: bool,
    /// Those with any strength.
    #[serde(skip)]
    active: TagSet,
    strengths: TagStrengths,
}

// Derives stop at arrays of 32.
#[derive(Clone, Copy, Debug)]
struct TagStrengths([f32; StateTag::OF_A_FLAG]);

impl Default for TagStrengths {
    fn default() -> Self {
        Self([0.0; StateTag::OF_A_FLAG])
    }
}

impl Serialize for TagStrengths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TagStrengths {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::deserialize(from)?.try_into().map(Self).map_err(|_| Error::custom("another number of state tags"))
    }
}

/// A status on a Flag.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveStatus {
    pub status: Id<Status>,
    /// Who gave it last.
    pub from: FlagId,
    pub stacks: u32,
    /// The ticks on which it was last given, on which it ends, and on which it next harms or heals.
    /// The last is not rounded, so that its rate does not depend on the tick.
    pub(super) began: u64,
    pub ends: u64,
    pub(super) pulses: f64,
    /// Scales its modifiers.
    pub strength: f64,
}

impl ActiveTags {
    #[inline]
    pub fn strength(&self, tag: StateTag) -> f32 {
        self.strengths.0[tag as usize]
    }

    #[inline]
    pub fn is(&self, tag: StateTag) -> bool {
        self.active.contains(tag)
    }

    #[inline]
    pub fn active(&self) -> TagSet {
        self.active
    }

    #[inline]
    pub fn set(&mut self, tag: StateTag, strength: impl Into<f32>) {
        let strength = strength.into().clamp(0.0, 1.0);
        self.strengths.0[tag as usize] = strength;
        self.active = self.active.with(tag, strength > 0.0);
    }

    /// After its strengths have been read from bytes.
    pub(super) fn review_active(&mut self) {
        StateTag::ALL[..StateTag::OF_A_FLAG].iter().for_each(|tag| self.set(*tag, self.strength(*tag)));
    }

    pub(super) fn review_stun(&mut self, statuses: &Table<Status>) {
        self.stunned = self.statuses.iter().any(|active| statuses[active.status].stuns);
    }

    /// One stack at full strength, for a Flag that is only posed.
    pub fn suppose(&mut self, status: Id<Status>, from: FlagId) {
        self.statuses.retain(|active| active.status != status);
        self.statuses.push(ActiveStatus {
            status,
            from,
            stacks: 1,
            began: 0,
            ends: u64::MAX,
            pulses: 0.0,
            strength: 1.0,
        });
    }

    /// Sets a state tag that is either on or off, and says whether it has just come on.
    pub(super) fn switch(&mut self, tag: StateTag, on: bool) -> bool {
        let was = self.is(tag);
        self.set(tag, on);
        on && !was
    }

    /// Not stunned, surprised or still getting up.
    pub fn can_act(&self) -> bool {
        !(self.stunned || self.is(StateTag::Surprised) || self.is(StateTag::Rousing))
    }

    pub fn is_at_rest(&self) -> bool {
        self.is(StateTag::Sitting) || self.is(StateTag::Resting) || self.is(StateTag::Sleeping)
    }

    pub fn can_strike(&self) -> bool {
        self.can_act() && !(self.is(StateTag::Routing) || self.is(StateTag::Casting) || self.is_at_rest())
    }

    /// For a Flag that has left the field.
    pub(super) fn clear(&mut self) {
        self.statuses.clear();
        self.stunned = false;
        self.active = default();
        self.strengths = default();
    }
}

impl FlagComponent for ActiveTags {
    fn reload(FlagMut { tags, .. }: &mut FlagMut, reload: &Reload) {
        tags.review_stun(&reload.new.catalog.statuses);
        // `hide` ends `Hidden` itself, since it tells of that.
        for &tag in StateTag::ALL[..StateTag::OF_A_FLAG].iter().filter(|tag| **tag != StateTag::Hidden) {
            if !tag.can_be_set_under(reload.new.rules()) {
                tags.set(tag, false);
            }
        }
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        let Self { stance, formation, statuses, officers, stunned, active, strengths } = other;
        if !(self.statuses.is_empty() && statuses.is_empty()) {
            self.statuses.clone_from(statuses);
        }
        self.stance = *stance;
        self.formation = *formation;
        self.officers = *officers;
        self.stunned = *stunned;
        self.active = *active;
        self.strengths = *strengths;
    }

    fn fits(FlagBundle { flag, tags, .. }: &FlagBundle, battle: &Battle, tick: u64) -> bool {
        let catalog = &battle.catalog;
        tags.stance.is_none_or(|id| catalog.stances.has(id))
            && tags.formation.is_none_or(|id| catalog.formations.has(id))
            && tags.statuses.iter().all(|active| catalog.statuses.has(active.status) && active.began <= tick)
            && tags.officers <= catalog.units[flag.unit].officers.len()
    }
}
