//! An army, its Flags, and how it can win.

use super::{Directive, FlagId};
use bevy::{
    math::{Rect, Vec2},
    reflect::Reflect,
};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Division, DivisionId, Faction, Formation, MAX_SOLDIERS_IN_FLAG, ModelRef, Order, Stance, Unit, checks},
    files::{
        DEGREES, Deferred, Id, Inline, Length, LoneFieldUnnamed, Otherwise, SECONDS, StructName, WrittenAs, by_default,
        check, finish, metres, seconds,
    },
};

/// One commander's Flags.
#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::army))]
pub(crate) struct Army {
    /// Shown in the battle, and given as the winner.
    pub name: String,
    /// It gives the army its colour and its banner.
    pub faction: Option<Id<Faction>>,
    /// Who gives its orders.
    #[reflect(@by_default(Commander::Ai))]
    pub commander: Commander,
    /// How well the AI does so.
    #[reflect(@by_default(Difficulty::Normal))]
    pub difficulty: Difficulty,
    /// Where its commander may place its Flags before the battle.
    #[reflect(@WrittenAs("deployment"))]
    pub deployment_area: Option<DeploymentArea>,
    /// Such as `"#d0342c"`.
    #[reflect(@Otherwise("its faction's; or red, blue, and so on"))]
    pub colour: Option<[u8; 3]>,
    /// The model of its banners.
    #[reflect(@Otherwise(r#"its faction's, or `"banner"`"#))]
    pub banner: Option<ModelRef>,
    /// Armies that give the same name here are allies, and win under that name.
    #[reflect(@WrittenAs("side"), @Otherwise("its own name"))]
    pub side_name: Option<String>,
    /// Reaching any one wins the battle.
    #[reflect(@Deferred)]
    pub goals: Vec<Goal>,
    /// What the AI does with it, whenever the AI is in command.
    #[reflect(@Deferred, @Otherwise("`Attack`"))]
    pub plan: Option<Directive>,
    /// Those of its troops that are placed one by one. More than 30 are formed into divisions where they stand.
    pub flags: Vec<FlagSetup>,
    /// The rest of its troops.
    #[reflect(@Length(0..=64))]
    pub divisions: Vec<Division>,
    /// The corners of `deployment_area`.
    #[reflect(ignore)]
    pub deployment: Option<Rect>,
    /// The first army on its side, which may be itself.
    #[reflect(ignore)]
    pub side: usize,
}

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Rect"), @Inline, @finish(checks::deployment))]
pub(crate) struct DeploymentArea {
    #[reflect(@check(checks::on_field))]
    pub at: Vec2,
    #[reflect(@metres(1.0..=4000.0))]
    pub size: Vec2,
}

impl DeploymentArea {
    pub fn corners(self) -> Rect {
        Rect::from_center_size(self.at, self.size)
    }
}

/// Who gives an army's orders.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Commander {
    /// Whoever is at the window.
    Player,
    /// The computer.
    #[default]
    Ai,
    /// Nobody: its Flags only follow their `orders`.
    Scripted,
}

/// How well the AI commands. No stat depends on it.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub(crate) enum Difficulty {
    /// Every Flag attacks the nearest enemy
    Rush,
    /// Slow to react, and blind to ground, flanks and counters
    Easy,
    /// Holds a line, matches counters, braces and flanks with horse
    #[default]
    Normal,
    /// Also chooses its ground and its stances, keeps a reserve and flanks with everyone
    Hard,
}

/// A way to win.
#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
#[reflect(@LoneFieldUnnamed)]
pub(crate) enum Goal {
    /// Be the only side in a circle for so long in all.
    Hold {
        #[reflect(@check(checks::on_field))]
        at: Vec2,
        #[reflect(@by_default(15), @metres(1.0..=4000.0))]
        radius: f32,
        #[reflect(@seconds(0.001..=1e6))]
        seconds: f64,
    },
    /// Have a Flag standing when that time comes. A relief counts once it has got through.
    Survive {
        #[reflect(@seconds(0.001..=1e6))]
        seconds: f64,
    },
    /// Fell or put to flight this share of the enemy's soldiers.
    Rout {
        #[reflect(@by_default(1), @0.001..=1.0)]
        share: f64,
    },
    /// Destroy one Flag of the enemy's. If it flees the field, this goal is lost.
    Slay { flag: FlagId },
    /// Bring one friendly Flag to a circle, and not in flight.
    Escort {
        flag: FlagId,
        #[reflect(@check(checks::on_field))]
        to: Vec2,
        #[reflect(@by_default(15), @metres(1.0..=4000.0))]
        radius: f32,
    },
}

#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@StructName("Flag"), @finish(checks::flag))]
pub(crate) struct FlagSetup {
    /// What orders and events call it.
    pub id: String,
    /// What players call it.
    #[reflect(@Otherwise("its unit's, with a number"))]
    pub name: Option<String>,
    /// What it is.
    pub unit: Id<Unit>,
    /// Its centre.
    #[reflect(@check(checks::on_field))]
    pub at: Vec2,
    /// 0 is along +x, and 90 along +z.
    #[reflect(@by_default(0), @DEGREES)]
    pub facing: f32,
    /// Its full strength, besides any officers. `width` is left alone.
    #[reflect(@Otherwise("the unit's"), @1..=MAX_SOLDIERS_IN_FLAG)]
    pub soldiers: u32,
    /// Soldiers in its front rank.
    #[reflect(@Otherwise("the unit's"), @1..=MAX_SOLDIERS_IN_FLAG)]
    pub width: Option<u32>,
    /// It has this many times its unit's soldiers, in the same shape.
    #[reflect(@0.1..=100.0)]
    pub size: Option<f32>,
    /// The one that it starts in.
    #[reflect(@Otherwise("the unit's"))]
    pub stance: Option<Id<Stance>>,
    /// The one that it starts in.
    #[reflect(@Otherwise("the unit's"))]
    pub formation: Option<Id<Formation>>,
    /// It begins in the deepest rest.
    pub asleep: bool,
    /// The time at which it takes the field.
    #[reflect(@by_default(0), @SECONDS)]
    pub arrives: f64,
    /// It stays off the field until a trigger says `Arrive`.
    pub held_back: bool,
    /// Whether it starts again once it is destroyed.
    pub respawn: Option<Respawn>,
    /// It follows them one after another.
    #[reflect(@Deferred)]
    pub orders: Vec<Order>,
    /// Soldiers who join it later.
    pub recruits: Vec<Recruits>,
    /// In a written division, `at` is the division's, and the battle lays its Flags out.
    #[reflect(ignore)]
    pub division: Option<DivisionId>,
}

impl Army {
    /// One that no file describes, with a side of its own.
    pub fn scripted(name: &str, side: usize, flags: Vec<FlagSetup>) -> Self {
        Self { name: name.into(), commander: Commander::Scripted, side, flags, ..Self::default() }
    }
}

impl FlagSetup {
    /// Its `soldiers` can change in a battle under way, and so do not count.
    pub fn begins_as(&self, other: &Self) -> bool {
        let start = |flag: &Self| {
            let respawns = flag.respawn.as_ref().map(|respawn| respawn.times);
            (flag.unit, flag.at, flag.facing, flag.stance, flag.formation, flag.asleep, flag.arrives, respawns)
        };
        start(self) == start(other)
            && self.held_back == other.held_back
            && (self.division, self.size, self.width) == (other.division, other.size, other.width)
            && (&self.id, &self.orders, &self.recruits) == (&other.id, &other.orders, &other.recruits)
    }

    pub fn new(id: &str, unit: Id<Unit>, soldiers: u32) -> Self {
        Self { id: id.into(), unit, soldiers, ..Self::default() }
    }

    pub fn comes_later(&self) -> bool {
        self.arrives > 0.0 || self.held_back
    }

    pub fn starts_unseen(&self) -> bool {
        self.comes_later() || matches!(self.orders.first(), Some(Order::Hide { .. }))
    }
}

/// Soldiers who join a living Flag during the battle.
#[derive(Reflect, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recruits {
    /// When they do.
    #[reflect(@SECONDS)]
    pub time: f64,
    /// How many.
    #[reflect(@1..=MAX_SOLDIERS_IN_FLAG)]
    pub soldiers: u32,
}

/// A destroyed Flag starts again where it began.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Respawn {
    /// How long it is away.
    #[reflect(@SECONDS)]
    pub after: f64,
    /// How often.
    #[reflect(@by_default(1), @1..=1000)]
    pub times: u32,
}
