//! Who fights, where, and with what orders.

mod army;
mod lesson;
mod links;
mod order;
mod pickup;

use bevy::math::Vec2;

use super::{
    Battlefield, Catalog, GateState, Id, Rules, Weather,
    fault::Fault,
    fields::Fields,
    item::{Item, LONGEST},
};
pub(crate) use {
    army::{Army, Commander, Difficulty, FlagSetup, Goal},
    lesson::{Feat, Lesson},
    pickup::{Origin, Pickup},
};

const MAX_ARMIES: usize = 64;
const MAX_PICKUPS: usize = 1000;
pub(crate) const MAX_FLAGS: usize = 20_000;
pub(crate) const MAX_SOLDIERS: u64 = 2_000_000;

/// Each file in `assets/scenarios/` holds one.
#[derive(Debug, Default)]
pub(crate) struct Scenario {
    /// `name`, required: Shown in the menu.
    pub name: String,
    /// `briefing`: Shown at the start.
    pub briefing: String,
    /// `battlefield`, required: A battlefield's id.
    pub battlefield: Id<Battlefield>,
    /// `rules` = `"standard"`: The id of a rules file.
    pub rules: Id<Rules>,
    /// `time_limit` = 1800: Seconds after which it is a draw.
    pub time_limit: f64,
    /// `weather, time_of_day`: Each is the id of a `Weather`.
    pub weather: Vec<Id<Weather>>,
    /// `armies`, required: A list of 1 to 64 `Army`.
    pub armies: Vec<Army>,
    /// `gates`: How the battlefield's gates stand at the start.
    pub gates: Vec<GateSetup>,
    /// `lessons`: A list of `Lesson`.
    pub lessons: Vec<Lesson>,
    /// `pickups`: A list of up to 1,000 `Pickup`.
    pub pickups: Vec<Pickup>,
}

/// Written `Gate(..)`, in a scenario.
#[derive(Debug, PartialEq)]
pub(crate) struct GateSetup {
    /// `id`, required: Of one of the battlefield's gates.
    pub gate: usize,
    /// `state` = `Closed`: `Open`, `Closed`, `Locked` or `Broken`.
    pub state: GateState,
    /// `army`: The name of the army that holds it.
    pub army: Option<usize>,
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
        let skies = ["weather", "time_of_day"].into_iter().filter_map(|name| fields.optional(name));
        let armies = fields.required("armies");
        let mut scenario = Self {
            name,
            briefing: fields.optional("briefing").map(Item::text).unwrap_or_default(),
            battlefield: battlefield.unwrap_or_default(),
            rules: fields.reference_or("rules", &catalog.rules, "standard"),
            time_limit: fields.number("time_limit", 1800.0, 0.001..=LONGEST),
            weather: skies.map(|item| item.reference(&catalog.weather)).collect(),
            armies: Vec::new(),
            gates: Vec::new(),
            pickups: Vec::new(),
            lessons: fields.parts("lessons", "Lesson", Lesson::read),
        };
        scenario.weather.dedup();
        let faults_before = armies.faults.count();
        scenario.armies = armies.list(|item| item.record("Army", |fields| site.army(fields)));
        if armies.faults.count() == faults_before {
            scenario.check_size(armies);
        }
        scenario.link(armies.faults, catalog);
        scenario.gates = fields.parts("gates", "Gate", |fields| scenario.gate(fields, site));
        for item in
            fields.optional("pickups").map(|list| list.counted(0..=MAX_PICKUPS, |item| item)).unwrap_or_default()
        {
            let pickup = item.record("Pickup", |fields| scenario.read_pickup(fields, site));
            scenario.pickups.push(pickup);
        }
        scenario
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

    fn gate(&self, fields: &Fields, site: Site) -> GateSetup {
        let gate = site.gate(fields.required("id"));
        let state = fields.optional("state").map(Item::choice).unwrap_or_default();
        let holder = fields.optional("army");
        if state == GateState::Locked && holder.is_none() {
            fields.whole().report(|place| Fault::new(place, "a `Locked` gate needs the `army` that it lets through"));
        }
        let army = holder.and_then(|item| item.one_of("army", self.armies.iter().map(|army| &*army.name)));
        GateSetup { gate, state, army }
    }
}

#[derive(Clone, Copy)]
struct Site<'a> {
    catalog: &'a Catalog,
    /// Absent when the battlefield has a fault of its own.
    field: Option<&'a Battlefield>,
}

impl Site<'_> {
    fn gate(self, item: Item) -> usize {
        let gates = self.field.map(|field| field.gates.iter().map(|gate| &*gate.id));
        gates.and_then(|gates| item.one_of("gate", gates)).unwrap_or_default()
    }

    /// A Flag may be sent toward ground it cannot stand on, but not placed there.
    fn position(self, item: Item, stands: bool) -> Vec2 {
        let before = item.faults.count();
        let at = item.position();
        let Some(field) = self.field.filter(|_| item.faults.count() == before) else { return at };
        if !field.contains(at) {
            let Vec2 { x, y: z } = field.size / 2.0;
            let help = format!("x runs from -{x} to {x}, and z from -{z} to {z}");
            item.report(|place| Fault::new(place, "this position is off the field").help(help));
        } else if let Some(obstacle) = field.obstacle_at(at, &self.catalog.terrain).filter(|_| stands) {
            item.report(|place| Fault::new(place, format!("this Flag stands {obstacle}")));
        }
        at
    }
}
