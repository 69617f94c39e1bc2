//! An army, its Flags, and how it can win.

use bevy::math::{Rect, Vec2};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{Site, order::Named};
use crate::data::{
    Formation, Id, MAX_SOLDIERS_IN_FLAG, ModelRef, Order, Stance, Unit, fault::Fault, fields::Fields, item::Item,
    source::Place, table::normalise,
};

/// One commander's Flags.
#[derive(Debug, Default)]
pub(crate) struct Army {
    /// `name`, required: Shown in the battle, and given as the winner.
    pub name: String,
    /// `commander` = `Ai`: `Player`, `Ai` or `Scripted`.
    pub commander: Commander,
    /// `difficulty` = `Normal`: `Rush`, `Easy`, `Normal` or `Hard`.
    pub difficulty: Difficulty,
    /// `deployment`: A `Rect(at, size)` in which its commander may place its Flags before the battle.
    pub deployment: Option<Rect>,
    /// `colour` = red, blue, and so on: Such as `"#d0342c"`.
    pub colour: Option<[u8; 3]>,
    /// `banner` = `"banner"`: A model.
    pub banner: Option<ModelRef>,
    /// `side` = its own name: Armies that give the same name here are allies.
    // Kept as the first army on its side, which may be itself.
    pub side: usize,
    /// `goals`: A list of `Goal`. Reaching any one wins the battle.
    pub goals: Vec<Goal>,
    /// `flags`: A list of `Flag`.
    pub flags: Vec<FlagSetup>,
    pub(super) side_name: String,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Commander {
    Player,
    #[default]
    Ai,
    Scripted,
}

/// How well the AI commands. No stat depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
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
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    /// `Hold(at, seconds, radius)`: Be the only side in a circle for so long in all. `radius` is 15 unless it is given.
    Hold { at: Vec2, radius: f32, seconds: f64 },
    /// `Survive(seconds)`: Have a Flag standing when that time comes. A relief counts once it has got through.
    Survive { seconds: f64 },
    /// `Rout(share)`: Fell or put to flight this share of the enemy's soldiers, or all of them.
    Rout { share: f64 },
}

/// Written `Flag(..)`.
#[derive(Debug, Default)]
pub(crate) struct FlagSetup {
    /// `id`, required: What orders and events call it.
    pub id: String,
    /// `unit`, required: A unit's id.
    pub unit: Id<Unit>,
    /// `at`, required: Its centre.
    pub at: Vec2,
    /// `facing` = 0: In degrees.
    pub facing: f32,
    /// `soldiers` = the unit's: Its full strength. `width` is left alone.
    pub soldiers: u32,
    /// `stance` = the unit's: A stance's id.
    pub stance: Option<Id<Stance>>,
    /// `formation` = the unit's: A formation's id.
    pub formation: Option<Id<Formation>>,
    /// `asleep` = `false`: It begins in the deepest rest.
    pub asleep: bool,
    /// `arrives` = 0: The time at which it takes the field.
    pub arrives: f64,
    /// `respawn`: A `Respawn`.
    pub respawn: Option<Respawn>,
    /// `orders`: A list of `Order`, followed one after another.
    pub orders: Vec<Order>,
    // For each order, the Flag that it names.
    pub(super) named: Vec<Option<Named>>,
    /// `recruits`: A list of `Recruits`.
    pub recruits: Vec<Recruits>,
    pub(super) place: Place,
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
            && (&self.id, &self.orders, &self.recruits) == (&other.id, &other.orders, &other.recruits)
    }

    pub fn new(id: &str, unit: Id<Unit>, soldiers: u32) -> Self {
        Self { id: id.into(), unit, soldiers, ..Self::default() }
    }

    pub fn starts_unseen(&self) -> bool {
        self.arrives > 0.0 || matches!(self.orders.first(), Some(Order::Hide { .. }))
    }
}

/// Soldiers who join a living Flag during the battle.
#[derive(Debug, PartialEq)]
pub(crate) struct Recruits {
    /// `time`, required: When they do.
    pub time: f64,
    /// `soldiers`, required: How many.
    pub soldiers: u32,
}

/// A destroyed Flag starts again where it began.
#[derive(Debug)]
pub(crate) struct Respawn {
    /// `after`, required: In seconds.
    pub after: f64,
    /// `times` = 1: How often.
    pub times: u32,
}

impl Site<'_> {
    pub(super) fn army(self, fields: &Fields) -> Army {
        let item = fields.required("name");
        let name = item.label();
        Army {
            commander: fields.optional("commander").map(Item::choice).unwrap_or_default(),
            difficulty: fields.optional("difficulty").map(Item::choice).unwrap_or_default(),
            deployment: fields.part("deployment", "Rect", |fields| self.deployment(fields)),
            colour: fields.optional("colour").map(Item::colour),
            banner: fields.optional("banner").map(|item| self.catalog.models.pick(item)),
            side: 0,
            side_name: normalise(&fields.optional("side").map_or(name.clone(), Item::label)),
            goals: fields.list("goals", |item| self.goal(item)).into_iter().flatten().collect(),
            flags: fields.parts("flags", "Flag", |fields| self.flag(fields)),
            place: item.place(),
            name,
        }
    }

    fn deployment(self, fields: &Fields) -> Rect {
        let before = fields.whole().faults.count();
        let area = Rect::from_center_size(
            self.position(fields.required("at"), false),
            fields.required("size").pair(1.0..=4000.0),
        );
        let is_sound = fields.whole().faults.count() == before;
        if is_sound && self.field.is_some_and(|field| !field.contains(area.min) || !field.contains(area.max)) {
            fields.whole().report(|place| Fault::new(place, "this `deployment` reaches off the field"));
        }
        area
    }

    fn goal(self, item: Item) -> Option<Goal> {
        let variant = item.variant(&["Hold", "Survive", "Rout"])?;
        let seconds = |fields: &Fields| fields.required("seconds").number(0.001..=1e6);
        Some(item.record(variant, |fields| match variant {
            "Hold" => Goal::Hold {
                at: self.position(fields.required("at"), false),
                radius: fields.number("radius", 15.0, 1.0..=4000.0) as f32,
                seconds: seconds(fields),
            },
            "Survive" => Goal::Survive { seconds: seconds(fields) },
            _ => Goal::Rout { share: fields.number("share", 1.0, 0.001..=1.0) },
        }))
    }

    fn flag(self, fields: &Fields) -> FlagSetup {
        let soldiers = |item: Item| item.whole(1..=MAX_SOLDIERS_IN_FLAG);
        let recruits = |fields: &Fields| Recruits {
            time: fields.required("time").seconds(),
            soldiers: soldiers(fields.required("soldiers")),
        };
        let respawn = |fields: &Fields| Respawn {
            after: fields.required("after").seconds(),
            times: fields.optional("times").map_or(1, |item| item.whole(1..=1000)),
        };
        let id = fields.required("id");
        let found = fields.required("unit").find(&self.catalog.units);
        let unit = found.and_then(|unit| self.catalog.units.sound(unit));
        let (orders, named) = self.orders(fields, unit);
        FlagSetup {
            id: id.label(),
            unit: found.unwrap_or_default(),
            at: self.position(fields.required("at"), true),
            facing: fields.optional("facing").map_or(0.0, Item::degrees),
            soldiers: fields.optional("soldiers").map_or(unit.map_or(1, |unit| unit.soldiers), soldiers),
            stance: fields.optional("stance").map(|item| item.reference(&self.catalog.stances)),
            formation: fields.optional("formation").and_then(|item| Some(unit?.read_formation(item, self.catalog))),
            asleep: fields.switch("asleep"),
            arrives: fields.seconds("arrives", 0.0),
            respawn: fields.part("respawn", "Respawn", respawn),
            orders,
            named,
            recruits: fields.parts("recruits", "Recruits", recruits),
            place: id.place(),
        }
    }
}
