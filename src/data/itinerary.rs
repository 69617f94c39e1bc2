//! A chain of battles, and what everything between them costs.

use super::{
    Catalog, Difficulty, Equipment, Id, Rules, Unit, fault::Fault, fields::Fields, item::Item, kit::MAX_LEVEL,
};

/// On either side. More would not fit in a deployment zone.
pub(crate) const MOST_IN_A_HOST: u32 = 20;

/// A chain of battles, and what everything between them costs. Each file in `assets/campaigns/` holds one.
#[derive(Debug)]
pub(crate) struct Campaign {
    /// `name`, required: Shown in camp.
    pub name: String,
    /// `rules` = `"standard"`: The id of a rules file.
    pub rules: Id<Rules>,
    /// `time_limit` = 900: A battle that lasts so long is lost.
    pub time_limit: f64,
    /// `gold` = 0: What a new warband has.
    pub gold: u32,
    /// `flags`, required: The ids of the units that it starts with.
    pub flags: Vec<Id<Unit>>,
    /// `most_flags` = 8: How many it may have, at most 20.
    pub most_flags: usize,
    /// `hires`: The ids of the units that it can hire.
    pub hires: Vec<Id<Unit>>,
    /// `hire` = 1: The price of a new Flag, as a multiple of its unit's `cost`.
    pub hire: f64,
    /// `recruits` = 0.5: The same, for a whole Flag's worth of recruits.
    pub recruits: f64,
    /// `shrine` = 0.4: The same, for raising a Flag whose banner was lost.
    pub shrine: f64,
    /// `sale` = 0.5: The share of its `price` that an item is sold for.
    pub sale: f64,
    /// `spared` = 0.5: The share of its dead that a Flag finds to be only wounded, once the field is won.
    pub spared: f64,
    /// `rest` = 0.5: The share of the wounded who return after each battle, and after each day of rest.
    pub rest: f64,
    /// `delay` = 0.04: The share by which each day of rest swells the enemy, for the rest of the march.
    pub delay: f64,
    /// `reraised` = 0.5: The share of its strength with which a destroyed Flag is raised again.
    pub reraised: f64,
    /// `experience_lost` = 0.1: The share that a destroyed Flag loses.
    pub experience_lost: f64,
    /// `loot`: A `Loot`.
    pub loot: Loot,
    /// `stages`, required: A list of `Stage`, one for each battle of a march.
    pub stages: Vec<Stage>,
    /// `ways`, required: A list of two or three `Way`.
    pub ways: Vec<Way>,
    /// `foes`, required: A list of `Foe`.
    pub foes: Vec<Foe>,
    /// `last_foe`, required: The `Foe` of the last stage.
    pub last_foe: Foe,
    /// `renown` = 0.5: The share by which each march that has been won swells the enemy.
    pub renown: f64,
    /// `renown_levels` = 1: The levels that it adds to his.
    pub renown_levels: u32,
}

/// What a destroyed Flag leaves on the field.
#[derive(Debug)]
pub(crate) struct Loot {
    /// `gold` = 0.5: An enemy's purse, as a multiple of what his soldiers cost.
    pub gold: f64,
    /// `items`: The ids of those that enemies bear and victories give.
    pub items: Vec<Id<Equipment>>,
    /// `lasts` = 120: Seconds until it is gone.
    pub lasts: f64,
    /// `takes` = 3: Seconds for which a Flag must stand there.
    pub takes: f64,
    /// `reach` = 4: How near it must stand.
    pub reach: f64,
}

/// One battle of a march.
#[derive(Debug)]
pub(crate) struct Stage {
    /// `points`, required: What the enemy's Flags cost in all.
    pub points: u32,
    /// `level` = 1: Of each of them.
    pub level: u32,
    /// `gear` = 0: The chance that each bears an item.
    pub gear: f64,
    /// `difficulty` = `Normal`: How well they are commanded.
    pub difficulty: Difficulty,
    /// `reward` = 0: Gold for the victory.
    pub reward: u32,
}

/// One of the choices at each stage. At the last, only their ground differs.
#[derive(Debug)]
pub(crate) struct Way {
    /// `name`, required: Shown in camp.
    pub name: String,
    /// `danger` = 1: Multiplies the stage's points.
    pub danger: f64,
    /// `riches` = 1: Multiplies its reward.
    pub riches: f64,
    /// `item` = 0: The chance that the reward has an item too.
    pub item: f64,
}

/// A kind of enemy.
#[derive(Debug)]
pub(crate) struct Foe {
    /// `name`, required: Of its army.
    pub name: String,
    /// `units`, required: The ids of its units. It buys them in this order, and starts again while it has points.
    pub units: Vec<Id<Unit>>,
    /// `from` = 1: The first stage at which it is met.
    pub from: usize,
}

impl Campaign {
    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let unit = |item: Item| item.reference(&catalog.units);
        let foe = |fields: &Fields| Foe {
            name: fields.required("name").label(),
            units: fields.required("units").counted(1..=100, unit),
            from: fields.optional("from").map_or(1, |item| item.whole(1..=100)) as usize,
        };
        let most_flags = fields.optional("most_flags").map_or(8, |item| item.whole(1..=MOST_IN_A_HOST)) as usize;
        let campaign = Self {
            name: fields.required("name").label(),
            rules: fields.reference_or("rules", &catalog.rules, "standard"),
            time_limit: fields.number("time_limit", 900.0, 1.0..=super::item::LONGEST),
            gold: fields.count("gold", 0),
            flags: fields.required("flags").counted(1..=most_flags, unit),
            most_flags,
            hires: fields.distinct("hires", unit),
            hire: fields.number("hire", 1.0, 0.0..=1000.0),
            recruits: fields.number("recruits", 0.5, 0.0..=1000.0),
            shrine: fields.number("shrine", 0.4, 0.0..=1000.0),
            sale: fields.share("sale", 0.5),
            spared: fields.share("spared", 0.5),
            rest: fields.share("rest", 0.5),
            delay: fields.share("delay", 0.04),
            reraised: fields.share("reraised", 0.5),
            experience_lost: fields.share("experience_lost", 0.1),
            loot: fields.part("loot", "Loot", |fields| Loot::read(fields, catalog)).unwrap_or(Loot::USUAL),
            stages: fields.required("stages").counted(1..=100, |item| item.record("Stage", Stage::read)),
            ways: fields.required("ways").counted(2..=3, |item| item.record("Way", Way::read)),
            foes: fields.required("foes").counted(1..=100, |item| item.record("Foe", foe)),
            last_foe: fields.required("last_foe").record("Foe", foe),
            renown: fields.number("renown", 0.5, 0.0..=1000.0),
            renown_levels: fields.optional("renown_levels").map_or(1, |item| item.whole(0..=MAX_LEVEL)),
        };
        if !campaign.foes.is_empty() && campaign.foes.iter().all(|foe| foe.from > 1) {
            fields.required("foes").report(|place| Fault::new(place, "none of these is met `from` the first stage"));
        }
        campaign
    }
}

impl Loot {
    const USUAL: Self = Self { gold: 0.5, items: Vec::new(), lasts: 120.0, takes: 3.0, reach: 4.0 };

    fn read(fields: &Fields, catalog: &Catalog) -> Self {
        Self {
            gold: fields.number("gold", Self::USUAL.gold, 0.0..=1000.0),
            items: fields.list("items", |item| item.reference(&catalog.items)),
            lasts: fields.number("lasts", Self::USUAL.lasts, 0.001..=super::item::LONGEST),
            takes: fields.seconds("takes", Self::USUAL.takes),
            reach: fields.number("reach", Self::USUAL.reach, 0.0..=1000.0),
        }
    }
}

impl Stage {
    fn read(fields: &Fields) -> Self {
        Self {
            points: fields.required("points").whole(1..=1_000_000_000),
            level: fields.optional("level").map_or(1, |item| item.whole(1..=MAX_LEVEL)),
            gear: fields.share("gear", 0.0),
            difficulty: fields.optional("difficulty").map(Item::choice).unwrap_or_default(),
            reward: fields.count("reward", 0),
        }
    }
}

impl Way {
    fn read(fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            danger: fields.number("danger", 1.0, 0.01..=100.0),
            riches: fields.number("riches", 1.0, 0.0..=100.0),
            item: fields.share("item", 0.0),
        }
    }
}
