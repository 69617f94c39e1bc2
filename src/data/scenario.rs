//! Who fights, where, and with what orders.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use serde::Deserialize;

use super::{
    Battlefield, Catalog, Id, MAX_SOLDIERS_IN_FLAG, Rules, Unit,
    fault::{Fault, suggest},
    fields::Fields,
    item::Item,
    source::Place,
    table::normalise,
};

const MAX_ARMIES: usize = 64;
const MAX_FLAGS: usize = 20_000;
const MAX_SOLDIERS: u64 = 2_000_000;
const LONGEST_BATTLE: f64 = 86_400.0;

#[derive(Debug)]
pub(crate) struct Scenario {
    pub name: String,
    pub briefing: String,
    pub battlefield: Id<Battlefield>,
    pub rules: Id<Rules>,
    pub time_limit: f64,
    pub armies: Vec<Army>,
}

#[derive(Debug)]
pub(crate) struct Army {
    pub name: String,
    pub commander: Commander,
    pub colour: Option<[u8; 3]>,
    pub flags: Vec<FlagSetup>,
    place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Commander {
    Player,
    #[default]
    Ai,
    Scripted,
}

#[derive(Debug)]
pub(crate) struct FlagSetup {
    pub id: String,
    pub unit: Id<Unit>,
    pub at: Vec2,
    pub facing: f32,
    pub soldiers: u32,
    pub orders: Vec<ScriptedOrder>,
    pub recruits: Vec<Recruits>,
    place: Place,
}

/// Soldiers who join a living Flag during the battle.
#[derive(Debug)]
pub(crate) struct Recruits {
    pub time: f64,
    pub soldiers: u32,
}

#[derive(Debug)]
pub(crate) enum ScriptedOrder {
    Move {
        to: Vec2,
        facing: Option<f32>,
        width: Option<u32>,
    },
    /// `target` counts through the Flags of all armies, in the order written.
    Attack {
        target: usize,
        id: String,
        place: Place,
    },
}

impl Scenario {
    /// Every Flag with the index of its army, in the order written.
    pub fn flags(&self) -> impl Iterator<Item = (usize, &FlagSetup)> {
        let armies = self.armies.iter().enumerate();
        armies.flat_map(|(index, army)| army.flags.iter().map(move |flag| (index, flag)))
    }

    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let name = fields.required("name").label();
        let battlefield = fields.required("battlefield").find(&catalog.battlefields);
        let site = Site { catalog, field: battlefield.and_then(|id| catalog.battlefields.sound(id)) };
        let standard = || catalog.rules.find("standard").unwrap_or_default();
        let armies = fields.required("armies");
        let faults_before = armies.faults.count();
        let mut scenario = Self {
            name,
            armies: armies.list(|item| item.record("Army", |fields| site.army(fields))),
            briefing: String::new(),
            battlefield: battlefield.unwrap_or_default(),
            rules: Id::default(),
            time_limit: 0.0,
        };
        if armies.faults.count() == faults_before {
            scenario.check_size(armies);
        }
        scenario.link_flags(armies);
        Self {
            briefing: fields.optional("briefing").map(Item::text).unwrap_or_default(),
            rules: fields.optional("rules").map_or_else(standard, |item| item.reference(&catalog.rules)),
            time_limit: fields.optional("time_limit").map_or(1800.0, |item| item.number(0.001..=LONGEST_BATTLE)),
            ..scenario
        }
    }

    fn check_size(&self, armies: Item) {
        let strength = |flag: &FlagSetup| {
            flag.recruits.iter().map(|more| more.soldiers).chain([flag.soldiers]).map(u64::from).sum::<u64>()
        };
        if !(1..=MAX_ARMIES).contains(&self.armies.len()) {
            armies.reject(&format!("a list of 1 to {MAX_ARMIES} armies"));
        } else if self.flags().count() > MAX_FLAGS {
            armies.reject(&format!("no more than {MAX_FLAGS} Flags in all"));
        } else if self.flags().map(|(_, flag)| strength(flag)).sum::<u64>() > MAX_SOLDIERS {
            armies.reject(&format!("no more than {MAX_SOLDIERS} soldiers in all"));
        }
    }

    /// Holds that names are unique, and points each `Attack` order at its Flag.
    fn link_flags(&mut self, armies: Item) {
        let faults = armies.faults;
        let repeated = |noun: &str, name: &str, place: &Place, first: &Place| {
            if !name.is_empty() {
                faults
                    .add(Fault::new(place, format!("two {noun} are called `{name}`")).also(first, "the first is here"));
            }
        };
        let mut names = BTreeMap::new();
        for army in &self.armies {
            if let Some(first) = names.insert(normalise(&army.name), &army.place) {
                repeated("armies", &army.name, &army.place, first);
            }
        }
        let mut known = BTreeMap::new();
        for (index, (army, flag)) in self.flags().enumerate() {
            if let Some((_, _, first)) = known.insert(normalise(&flag.id), (index, army, flag.place.clone())) {
                repeated("Flags", &flag.id, &flag.place, &first);
            }
        }
        for (own_army, army) in self.armies.iter_mut().enumerate() {
            for order in army.flags.iter_mut().flat_map(|flag| &mut flag.orders) {
                let ScriptedOrder::Attack { target, id, place } = order else { continue };
                match known.get(&normalise(id)) {
                    _ if id.is_empty() => {}
                    Some((_, army, _)) if *army == own_army => {
                        faults.add(Fault::new(place, format!("`{id}` is in this Flag's own army")))
                    }
                    Some((index, ..)) => *target = *index,
                    None => {
                        let enemies = known.iter().filter(|(_, (_, army, _))| *army != own_army).take(500);
                        let help = suggest(id, enemies.map(|(id, _)| id.as_str()));
                        faults.add(Fault::new(place, format!("there is no Flag `{id}`")).help(help));
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Site<'a> {
    catalog: &'a Catalog,
    /// Absent when the battlefield has a fault of its own.
    field: Option<&'a Battlefield>,
}

impl Site<'_> {
    fn army(self, fields: &Fields) -> Army {
        let name = fields.required("name");
        Army {
            name: name.label(),
            commander: fields.optional("commander").map(Item::choice).unwrap_or_default(),
            colour: fields.optional("colour").map(Item::colour),
            flags: fields.list("flags", |item| item.record("Flag", |fields| self.flag(fields))),
            place: name.place(),
        }
    }

    fn flag(self, fields: &Fields) -> FlagSetup {
        let soldiers = |item: Item| item.whole(1..=MAX_SOLDIERS_IN_FLAG);
        let recruits = |fields: &Fields| Recruits {
            time: fields.required("time").number(0.0..=LONGEST_BATTLE),
            soldiers: soldiers(fields.required("soldiers")),
        };
        let id = fields.required("id");
        let unit = fields.required("unit").reference(&self.catalog.units);
        let usual = self.catalog.units.sound(unit).map_or(1, |unit| unit.soldiers);
        FlagSetup {
            id: id.label(),
            unit,
            at: self.position(fields.required("at"), true),
            facing: fields.optional("facing").map_or(0.0, Item::degrees),
            soldiers: fields.optional("soldiers").map_or(usual, soldiers),
            orders: fields.list("orders", |item| self.order(item)).into_iter().flatten().collect(),
            recruits: fields.list("recruits", |item| item.record("Recruits", recruits)),
            place: id.place(),
        }
    }

    fn order(self, item: Item) -> Option<ScriptedOrder> {
        let variant = item.variant(&["Move", "Attack"])?;
        Some(item.record(variant, |fields| {
            if variant == "Attack" {
                let target = fields.required("target");
                return ScriptedOrder::Attack { target: 0, id: target.label(), place: target.place() };
            }
            ScriptedOrder::Move {
                to: self.position(fields.required("to"), false),
                facing: fields.optional("facing").map(Item::degrees),
                width: fields.optional("width").map(|item| item.whole(1..=MAX_SOLDIERS_IN_FLAG)),
            }
        }))
    }

    /// A Flag may be sent toward ground it cannot stand on, but not placed there.
    fn position(self, item: Item, stands: bool) -> Vec2 {
        let before = item.faults.count();
        let at = item.position();
        let Some(field) = self.field.filter(|_| item.faults.count() == before) else { return at };
        let ground = self.catalog.terrain.sound(field.terrain_at(at));
        if !field.contains(at) {
            let Vec2 { x, y: z } = field.size / 2.0;
            let help = format!("x runs from -{x} to {x}, and z from -{z} to {z}");
            item.report(|place| Fault::new(place, "this position is off the field").help(help));
        } else if let Some(ground) = ground.filter(|ground| stands && !ground.passable) {
            item.report(|place| Fault::new(place, format!("this Flag stands on impassable ground: {}", ground.name)));
        } else if stands && field.rocks.iter().any(|rock| rock.at.distance(at) < rock.radius) {
            item.report(|place| Fault::new(place, "this Flag stands inside a rock"));
        }
        at
    }
}
