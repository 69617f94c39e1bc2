//! A chain of battles, and what everything between them costs.

use bevy::reflect::Reflect;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Difficulty, Equipment, MAX_LEVEL, MOST_LOOSE_FLAGS, Model, Rules, Takers, Unit, checks},
    files::{
        Distinct, Id, LONGEST, Length, Otherwise, Required, SECONDS, SHARE, StructName, by_default, finish, metres,
        seconds,
    },
};

/// On either side, besides levies. More would be formed into divisions.
pub(crate) const MOST_IN_A_HOST: u32 = MOST_LOOSE_FLAGS as u32 - 2;

/// A chain of battles, and what everything between them costs. Each file in `assets/campaigns/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::campaign))]
pub(crate) struct Campaign {
    /// Shown in camp.
    pub name: String,
    /// Of every battle.
    #[reflect(@by_default("standard"))]
    pub rules: Id<Rules>,
    /// A battle that lasts so long is lost. A siege has twice as long.
    #[reflect(@by_default(900), @seconds(1.0..=LONGEST))]
    pub time_limit: f64,
    /// What a new warband has.
    #[reflect(@by_default(0))]
    pub gold: u32,
    /// The units that it starts with. Any beyond `most_flags` are left out.
    #[reflect(@Required, @Length(1..=MOST_IN_A_HOST as usize))]
    pub flags: Vec<Id<Unit>>,
    /// How many it may have.
    #[reflect(@by_default(8), @1..=MOST_IN_A_HOST)]
    pub most_flags: usize,
    /// A later march begins with so many of them, and the rest rejoin one after each victory.
    #[reflect(@Otherwise("all"), @1..=MOST_IN_A_HOST)]
    pub sets_out_with: Option<usize>,
    /// The models that its Flags may fly as their own banners.
    #[reflect(@Distinct)]
    pub banners: Vec<Id<Model>>,
    /// The units of its levies, which are raised in this order.
    #[reflect(@Otherwise("its `flags`"))]
    pub levies: Vec<Id<Unit>>,
    /// The units that it can hire.
    #[reflect(@Distinct)]
    pub hires: Vec<Id<Unit>>,
    /// A warband may be raised from a faction instead. It then starts with the faction's `warband`, and hires from its roster.
    pub factions: bool,
    /// The price of a new Flag, as a multiple of its unit's `cost`.
    #[reflect(@by_default(1), @0..=1000)]
    pub hire: f64,
    /// The same, for a whole Flag's worth of recruits.
    #[reflect(@by_default(0.5), @0..=1000)]
    pub recruits: f64,
    /// The same, for raising a Flag whose banner was lost.
    #[reflect(@by_default(0.4), @0..=1000)]
    pub shrine: f64,
    /// The share of its `price` that an item is sold for.
    #[reflect(@by_default(0.5), @SHARE)]
    pub sale: f64,
    /// The share of its dead that a Flag finds to be only wounded, once the field is won.
    #[reflect(@by_default(0.5), @SHARE)]
    pub spared: f64,
    /// The share of the wounded who return after each battle, and after each day of rest.
    #[reflect(@by_default(0.5), @SHARE)]
    pub rest: f64,
    /// The share by which each day that is lost swells the enemy, for the rest of the march.
    #[reflect(@by_default(0.04), @SHARE)]
    pub delay: f64,
    /// The share of its strength with which a destroyed Flag is raised again.
    #[reflect(@by_default(0.5), @SHARE)]
    pub reraised: f64,
    /// The share that a destroyed Flag loses.
    #[reflect(@by_default(0.1), @SHARE)]
    pub experience_lost: f64,
    /// It follows the warband.
    pub host: Option<PursuingHost>,
    /// The chance of an encounter on the road after each victory.
    #[reflect(@by_default(0), @SHARE)]
    pub encounters: f64,
    /// The chance that a town, a shrine or a fort lies a day's march from each field.
    #[reflect(@by_default(0), @SHARE)]
    pub stops: f64,
    /// How many stages of the map can be seen ahead.
    #[reflect(@by_default(3), @1..=100)]
    pub sight: usize,
    /// An enemy who has broken can be pursued for so long.
    #[reflect(@by_default(40), @SECONDS)]
    pub pursuit: f64,
    /// The kinds of battle that are met in open country.
    #[reflect(@Otherwise("only `Pitched`"), @Length(0..=100))]
    pub battles: Vec<BattleOnOffer>,
    /// What a Flag leaves on the field when it is destroyed or run down.
    #[reflect(@by_default(()))]
    pub loot: Loot,
    /// One for each battle of a march.
    #[reflect(@Required, @Length(1..=100))]
    pub stages: Vec<Stage>,
    /// The fields of each stage but the last. The map gives them their places by lot.
    #[reflect(@Required, @Length(2..=3))]
    pub ways: Vec<Way>,
    /// Who can be met before the last stage.
    #[reflect(@Required, @Length(1..=100))]
    pub foes: Vec<Foe>,
    /// Who is met at the last stage.
    pub last_foe: Foe,
    /// A warlord gets away from so many defeats, whatever befalls his Flag.
    #[reflect(@by_default(1), @0..=100)]
    pub lives: u32,
    /// The share by which a warlord's army grows each time that he gets away.
    #[reflect(@by_default(0.05), @SHARE)]
    pub grudge: f64,
    /// The share by which each march that has been won swells the enemy.
    #[reflect(@by_default(0.5), @0..=1000)]
    pub renown: f64,
    /// The levels that it adds to his.
    #[reflect(@by_default(1), @0..=MAX_LEVEL)]
    pub renown_levels: u32,
}

/// What a Flag leaves on the field when it is destroyed or run down.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Loot {
    /// An enemy's purse, as a multiple of what his soldiers cost.
    #[reflect(@by_default(0.5), @0..=1000)]
    pub gold: f64,
    /// Those that enemies bear and victories give.
    pub items: Vec<Id<Equipment>>,
    /// Whose a chest is, when several players march together. The gold of one that is for the `Side` is shared.
    #[reflect(@by_default(Takers::Anyone))]
    pub chests: Takers,
    /// Until it is gone.
    #[reflect(@by_default(120), @seconds(0.001..=LONGEST))]
    pub lasts: f64,
    /// How long a Flag must stand there.
    #[reflect(@by_default(3), @SECONDS)]
    pub takes: f64,
    /// How near it must stand.
    #[reflect(@by_default(4), @metres(0.0..=1000.0))]
    pub reach: f64,
}

/// An army that follows the warband, and gains on it with each day of rest and each detour.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Host"))]
pub(crate) struct PursuingHost {
    /// The days that it is behind at first. At 0, the next battle is a rearguard with no reward.
    #[reflect(@by_default(4), @1..=100)]
    pub lead: u32,
    /// Multiplies the points of that battle.
    #[reflect(@by_default(1.2), @0.01..=100.0)]
    pub danger: f64,
    /// The days that it falls behind when any rearguard is won.
    #[reflect(@by_default(2), @1..=100)]
    pub respite: u32,
}

/// A kind of battle, and when it is met.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Battle"))]
pub(crate) struct BattleOnOffer {
    /// Which it is.
    pub kind: BattleKind,
    /// Multiplies the stage's points.
    #[reflect(@by_default(1), @0.01..=100.0)]
    pub danger: f64,
    /// The first stage at which it is met.
    #[reflect(@by_default(1), @1..=100)]
    pub from: usize,
    /// The last.
    #[reflect(@by_default(100), @1..=100)]
    pub until: usize,
}

/// How the armies of a campaign's battle meet, and what wins it.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BattleKind {
    /// Two lines meet in the open.
    #[default]
    Pitched,
    /// The warband lies hidden in woods, beside the road on which the enemy comes.
    Ambush,
    /// The enemy holds the far bank of a river. To hold that wins too.
    Crossing,
    /// The enemy comes in two waves. To hold out wins too.
    Rearguard,
    /// To bring pilgrims across the field wins too. The reward is paid only if they live.
    Escort,
    /// The enemy is falling on allies. The reward is paid only if some of those still stand.
    Relief,
}

impl BattleKind {
    pub fn name(self) -> &'static str {
        ["Battle", "Ambush", "Crossing", "Rearguard", "Escort", "Relief"][self as usize]
    }
}

/// One battle of a march.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// What the enemy's Flags cost in all.
    #[reflect(@1..=1_000_000_000)]
    pub points: u32,
    /// Every Flag on both sides has room for this many times its unit's soldiers. A lone hero stays alone.
    #[reflect(@by_default(1), @0.1..=10.0)]
    pub size: f32,
    /// What the levies cost in all, who march with the warband as divisions. They make good their own losses.
    #[reflect(@by_default(0), @0..=100_000)]
    pub levies: u32,
    /// Of each of the enemy's Flags.
    #[reflect(@by_default(1), @1..=MAX_LEVEL)]
    pub level: u32,
    /// The chance that each bears an item.
    #[reflect(@by_default(0), @SHARE)]
    pub gear: f64,
    /// How well they are commanded.
    #[reflect(@by_default(Difficulty::Normal))]
    pub difficulty: Difficulty,
    /// Gold for the victory.
    #[reflect(@by_default(0))]
    pub reward: u32,
    /// The enemy holds one, and the warband is lent a siege train.
    #[reflect(@Otherwise("open country"))]
    pub stronghold: Option<Stronghold>,
}

/// A generated place with walls.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub(crate) enum Stronghold {
    /// One ring of wall round a keep and a square
    Fort,
    /// Walls, streets, and an inner ward round the square
    Town,
}

impl Stronghold {
    pub fn name(self) -> &'static str {
        if self == Self::Fort { "Fort" } else { "Town" }
    }
}

/// How hard and how rich one of a stage's fields is.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Way {
    /// Shown in camp.
    pub name: String,
    /// Multiplies the stage's points.
    #[reflect(@by_default(1), @0.01..=100.0)]
    pub danger: f64,
    /// Multiplies its reward.
    #[reflect(@by_default(1), @0..=100)]
    pub riches: f64,
    /// The chance that the reward has an item too.
    #[reflect(@by_default(0), @SHARE)]
    pub item: f64,
}

/// A kind of enemy.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::foe))]
pub(crate) struct Foe {
    /// Of its army.
    pub name: String,
    /// It buys them in this order, and starts again while it has points.
    #[reflect(@Length(0..=100))]
    pub units: Vec<Id<Unit>>,
    /// In place of `units`: it stands for each faction but the warband's, under a warlord who buys by lot.
    pub warlords: bool,
    /// The first stage at which it is met.
    #[reflect(@by_default(1), @1..=100)]
    pub from: usize,
    /// The last.
    #[reflect(@by_default(100), @1..=100)]
    pub until: usize,
}
