//! Orders, as scenarios and Commands both give them.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Ability, FlagId, FormationId, GateId, GateState, MAX_SOLDIERS_IN_FLAG, Relation, StanceId, checks},
    files::{
        AlsoTakes, DEGREES, Deferred, Holds, Id, METRES, MayBeBare, NamesVariant, Otherwise, SECONDS, by_default,
        check, finish, written_like,
    },
};

/// Something a Flag is told to do. With no `seconds`, it goes on until it is told otherwise. In a file, a field with
/// `?` may be left out, and an order with no other may be written bare.
///
/// The ids in it hold only for the data that the battle was loaded from.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(@MayBeBare, @AlsoTakes("Cast", &["at"]), @finish(checks::order))]
#[non_exhaustive]
pub enum Order {
    /// March, and fight only those who bar the way.
    Move(March),
    /// March, but stop to shoot or fight whoever comes near.
    AttackMove(March),
    /// Close with an enemy, or come into range and shoot, until it is gone or cannot be found. Wait for one that has
    /// yet to arrive.
    Attack {
        /// The enemy.
        #[reflect(@Relation::Enemy)]
        target: FlagId,
    },
    /// Back away in good order, giving no free strike.
    Withdraw {
        /// Where it stops.
        #[reflect(@check(checks::on_field))]
        to: Vec2,
    },
    /// Stand.
    Wait {
        /// For how long.
        #[reflect(@SECONDS)]
        seconds: f64,
    },
    /// Stand ready for a charge.
    Brace {
        /// For how long.
        #[reflect(@SECONDS)]
        seconds: Option<f64>,
    },
    /// Lie low in concealing ground until it is found.
    Hide {
        /// For how long.
        #[reflect(@SECONDS)]
        seconds: Option<f64>,
        /// It springs out at an enemy who is so near.
        #[reflect(@METRES)]
        within: Option<f32>,
    },
    /// Rest until it is disturbed.
    Rest {
        /// For how long.
        #[reflect(@SECONDS)]
        seconds: Option<f64>,
    },
    /// Come into range and use an ability. For one that is aimed at the ground, give `at` in place of `target`.
    Cast {
        /// What it uses.
        ///
        /// It counts through the abilities of the Flag's unit.
        #[reflect(@Deferred, @Holds("id of one of its unit's abilities"), @written_like::<Id<Ability>>())]
        ability: usize,
        /// Whom it is used on.
        #[reflect(@Deferred, @Otherwise("itself"))]
        target: FlagId,
    },
    /// The same as `Cast` with `at`.
    CastAt {
        /// What it uses.
        ///
        /// It counts through the abilities of the Flag's unit.
        #[reflect(@Deferred, @Holds("id of one of its unit's abilities"), @written_like::<Id<Ability>>())]
        ability: usize,
        /// The place.
        #[reflect(@Deferred)]
        at: Vec2,
    },
    /// Go to a depleted Flag of its own unit and fill its ranks.
    Merge {
        /// The Flag that it joins.
        #[reflect(@Relation::Twin)]
        into: FlagId,
    },
    /// Attack a gate until it can pass.
    Breach {
        /// The gate to break.
        gate: GateId,
    },
    /// Go up on to a walkway: through a friendly siege tower there, or else by ladders. A siege tower goes to stand
    /// against the wall.
    Climb {
        /// A place on the wall.
        #[reflect(@check(checks::on_field))]
        at: Vec2,
    },
    /// Attack a stretch of wall, or a gate, until it can be passed.
    Batter {
        /// A place on the wall.
        #[reflect(@check(checks::on_field))]
        at: Vec2,
    },
    /// Run from now on. This order and those below it take no time.
    Run,
    /// Walk from now on.
    Walk,
    /// Take a stance.
    Stance {
        /// The stance to take.
        stance: StanceId,
    },
    /// Take a formation.
    Formation {
        /// The formation to take.
        formation: FormationId,
    },
    /// Take up a habit, or drop it.
    Habit {
        /// Which habit.
        #[reflect(@NamesVariant)]
        habit: Habit,
        /// With `false`, it is dropped.
        #[reflect(@by_default(true))]
        on: bool,
    },
    /// Work a gate that its side holds, or one beside it that nobody does.
    Gate {
        /// The gate to work.
        gate: GateId,
        /// How it is left.
        #[reflect(@check(checks::settable))]
        state: GateState,
    },
}

impl Order {
    /// The ability that it casts.
    pub(crate) fn ability(self) -> Option<usize> {
        match self {
            Self::Cast { ability, .. } | Self::CastAt { ability, .. } => Some(ability),
            _ => None,
        }
    }

    pub(crate) fn march(self) -> Option<March> {
        match self {
            Self::Move(march) | Self::AttackMove(march) => Some(march),
            _ => None,
        }
    }
}

/// Where a Flag is sent, and how it should stand there.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct March {
    /// It goes as near to this `(x, z)` as the ground and its friends allow.
    #[reflect(@check(checks::on_field))]
    pub to: Vec2,
    /// In degrees. With none, it faces the way it came.
    #[reflect(@DEGREES)]
    pub facing: Option<f32>,
    /// Soldiers in the front rank.
    #[reflect(@1..=MAX_SOLDIERS_IN_FLAG)]
    pub width: Option<u32>,
    /// The Flags of an army that march under one number keep pace, so as to arrive together.
    #[reflect(@0..=1_000_000)]
    pub group: Option<u32>,
}

impl March {
    /// With no facing, width or group.
    pub fn to(to: Vec2) -> Self {
        Self { to, facing: None, width: None, group: None }
    }
}

/// Something that a Flag does by itself for as long as it is switched on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Habit {
    /// It neither goes for an enemy nor follows one, unless it is told to.
    Hold,
    /// It shoots, and keeps away from those who would close with it.
    Skirmish,
    /// It shoots without being given a target. This one starts switched on.
    FireAtWill,
}
