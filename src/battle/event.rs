//! What a battle reports as it goes.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ArmyId, AttackId, CastTarget, FlagId, GateId, Manner, MoraleState};
use crate::{
    defs::{Ability, Formation, GateState, Stance, Status, Terrain, TriggerId, Weather},
    files::Id,
};

/// Something that happened in the tick just run.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BattleEvent {
    /// Missiles were loosed at a Flag, or else at a gate or a wall, to land in `flight` seconds.
    #[non_exhaustive]
    Volley {
        /// The shooters.
        from: FlagId,
        /// `None` if they shoot at a gate, a wall or the ground.
        to: Option<FlagId>,
        /// Where the missiles land.
        at: Vec2,
        /// Which of the shooters' attacks it is.
        attack: AttackId,
        /// How many shot.
        soldiers: u32,
        /// Seconds in the air.
        flight: f64,
    },
    /// An attack landed on a Flag.
    #[non_exhaustive]
    Attack {
        /// The attacker.
        from: FlagId,
        /// The Flag that was struck.
        to: FlagId,
        /// Which of the attacker's attacks it is.
        attack: AttackId,
        /// How many struck.
        soldiers: u32,
        /// How many of their blows hit.
        hits: u32,
        /// The health that it took.
        damage: f64,
        /// How many soldiers fell.
        kills: u32,
        /// The manner of the attack.
        how: Manner,
    },
    /// Soldiers joined a Flag.
    #[non_exhaustive]
    Recruited {
        /// The Flag that they joined.
        flag: FlagId,
        /// How many they are.
        soldiers: u32,
    },
    /// A Flag lost its last soldier.
    #[non_exhaustive]
    Destroyed {
        /// The Flag that is gone.
        flag: FlagId,
    },
    /// Anything else, such as a rout.
    Incident(Incident),
}

/// An event that is known by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    pub(crate) flag: Option<FlagId>,
    pub(crate) kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventKind {
    Notice(&'static Notice),
    OutOfAmmo {
        attack: AttackId,
    },
    Outpaced {
        by: FlagId,
        seconds: f64,
    },
    Charged {
        target: FlagId,
    },

    Ambushed {
        by: FlagId,
    },

    /// An order was dropped, and why.
    Failed(&'static str),
    MoraleState(MoraleState),
    Stance(Id<Stance>),
    Formation(Id<Formation>),
    /// With a place, `target` is the caster.
    Casting {
        ability: Id<Ability>,
        target: FlagId,
        at: Option<Vec2>,
    },
    Cast {
        ability: Id<Ability>,
        target: FlagId,
        at: Option<Vec2>,
    },
    Patch {
        terrain: Id<Terrain>,
        at: Vec2,
        radius: f32,
    },
    Interrupted {
        ability: Id<Ability>,
    },
    Status {
        status: Id<Status>,
        stacks: u32,
    },
    StatusEnded(Id<Status>),
    Healed {
        by: FlagId,
        health: f64,
    },
    /// `supply` counts through the unit's.
    Supplied {
        supply: usize,
        health: f64,
    },
    Raised {
        by: FlagId,
        soldiers: u32,
    },
    Summoned {
        by: FlagId,
    },
    Wounded {
        soldiers: u32,
    },
    Rejoined {
        soldiers: u32,
    },
    BledOut {
        soldiers: u32,
    },
    /// Counts from sitting to sleeping.
    Rest {
        depth: usize,
    },
    Roused {
        seconds: f64,
    },
    Arrived,
    Respawned,
    Merged {
        into: FlagId,
        soldiers: u32,
    },
    Gate {
        gate: GateId,
        state: GateState,
    },
    GateStruck {
        gate: GateId,
        attack: AttackId,
        damage: f64,
    },
    WallStruck {
        at: Vec2,
        attack: AttackId,
        damage: f64,
    },
    Breach {
        at: Vec2,
    },
    /// `pickup` counts through the scenario's.
    Dropped {
        pickup: usize,
    },
    PickedUp {
        pickup: usize,
    },
    Decayed {
        pickup: usize,
    },
    /// A designer has changed it, or put it on the field.
    Edited {
        is_moved: bool,
    },
    Reloaded,
    Triggered(TriggerId),
    /// Counts through the trigger's `then`.
    Said(TriggerId, usize),
    Weather(Id<Weather>),
    /// An army has taken, or lost, the point that it must hold.
    Point {
        army: ArmyId,
        held: bool,
    },
}

/// An event that carries nothing but its Flag. A mechanic declares one as a constant, with its wording.
#[derive(Debug, PartialEq)]
pub(crate) struct Notice {
    /// Its `type` in the output of `simulate --events`.
    pub name: &'static str,
    /// What floats up from the Flag, if anything does.
    pub words: Option<(&'static str, Tone)>,
}

impl Notice {
    pub fn of(&'static self, flag: FlagId) -> BattleEvent {
        EventKind::Notice(self).of(flag)
    }
}

/// The colour of a line. When too many wait, the first of these is the first to be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    Minor,
    Damage,
    Good,
    Notable,
    Bad,
}

impl EventKind {
    pub(super) fn cast(ability: Id<Ability>, caster: FlagId, target: CastTarget) -> Self {
        Self::Cast { ability, target: target.flag().unwrap_or(caster), at: target.place() }
    }

    pub fn of(self, flag: FlagId) -> BattleEvent {
        BattleEvent::Incident(Incident { flag: Some(flag), kind: self })
    }

    pub fn of_no_flag(self) -> BattleEvent {
        BattleEvent::Incident(Incident { flag: None, kind: self })
    }
}

impl Incident {
    /// The Flag that it befell, if any.
    pub fn flag(&self) -> Option<FlagId> {
        self.flag
    }

    /// Its `type` in the output of `simulate --events`, such as `"routing"`.
    pub fn name(&self) -> &'static str {
        match self.kind {
            EventKind::OutOfAmmo { .. } => "out_of_ammo",
            EventKind::Outpaced { .. } => "outpaced",
            EventKind::Charged { .. } => "charged",
            EventKind::Notice(notice) => notice.name,
            EventKind::Ambushed { .. } => "ambushed",

            EventKind::Failed(_) => "order_failed",

            EventKind::MoraleState(state) => state.name(),
            EventKind::Stance(_) => "stance",
            EventKind::Formation(_) => "formation",

            EventKind::Casting { .. } => "casting",
            EventKind::Cast { .. } => "cast",
            EventKind::Patch { .. } => "patch",
            EventKind::Interrupted { .. } => "interrupted",
            EventKind::Status { .. } => "status",
            EventKind::StatusEnded(_) => "status_ended",
            EventKind::Healed { .. } => "healed",
            EventKind::Supplied { .. } => "supplied",
            EventKind::Raised { .. } => "raised",
            EventKind::Summoned { .. } => "summoned",
            EventKind::Wounded { .. } => "wounded",
            EventKind::Rejoined { .. } => "rejoined",
            EventKind::BledOut { .. } => "bled_out",
            EventKind::Rest { depth } => ["sitting", "resting", "sleeping"][depth],
            EventKind::Roused { .. } => "roused",
            EventKind::Arrived => "arrived",
            EventKind::Respawned => "respawned",
            EventKind::Merged { .. } => "merged",
            EventKind::Gate { .. } => "gate",
            EventKind::GateStruck { .. } => "gate_struck",
            EventKind::WallStruck { .. } => "wall_struck",
            EventKind::Breach { .. } => "breach",
            EventKind::Dropped { .. } => "dropped",
            EventKind::PickedUp { .. } => "picked_up",
            EventKind::Decayed { .. } => "decayed",
            EventKind::Edited { .. } => "edited",
            EventKind::Reloaded => "reloaded",
            EventKind::Triggered(_) => "trigger",
            EventKind::Said(..) => "said",
            EventKind::Weather(_) => "weather",
            EventKind::Point { .. } => "point",
        }
    }
}
