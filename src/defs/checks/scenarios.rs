//! Scenarios, and the names by which their parts refer to each other.

use std::{
    cell::Cell,
    collections::{BTreeMap, HashSet},
};

use bevy::math::Vec2;

use super::{
    divisions::list_divisions,
    orders::read_orders,
    stories::{read_goals_and_plans, read_triggers, trigger_ids},
    units::check_formation,
};
use crate::{
    defs::{
        Army, Battlefield, Catalog, DeploymentArea, FlagSetup, GateSetup, GateState, ListedDivision, MAX_FLAGS,
        MAX_SOLDIERS, Origin, Pickup, Scenario, Takers, Unit, army_colours,
    },
    files::{Diagnostic, Id, StructReader, ValueReader, normalise},
};

const MAX_ARMIES: usize = 64;

/// What the parts of a scenario may know of it while they are read.
#[derive(Default)]
pub(super) struct ScenarioScope {
    /// Absent when its id is unknown.
    battlefield: Option<Id<Battlefield>>,
    /// This and the rest are empty until the armies have been read.
    pub army_names: Vec<String>,
    /// By army.
    pub sides: Vec<usize>,
    pub divisions: Vec<ListedDivision>,
    pub trigger_ids: Vec<String>,
    pub flags: Vec<ScopedFlag>,
    /// By normalised id.
    pub flag_indices: BTreeMap<String, usize>,
    /// The Flag whose orders are being read.
    pub ordered: Cell<usize>,
}

pub(super) struct ScopedFlag {
    pub id: String,
    pub army: usize,
    pub side: usize,
    /// Absent when its id is unknown.
    pub unit: Option<Id<Unit>>,
}

impl ScenarioScope {
    pub fn of(value: ValueReader<'_>) -> &Self {
        value.scope().expect("the parts of a scenario are read within it")
    }
}

pub(crate) fn scenario(scenario: &mut Scenario, fields: &StructReader) {
    scenario.weather = scenario.sky.into_iter().chain(scenario.time_of_day).collect();
    scenario.weather.dedup();

    let mut scope = ScenarioScope { battlefield: fields.required("battlefield").find(), ..ScenarioScope::default() };
    let armies = fields.required("armies");
    let errors = armies.errors();
    scenario.armies = armies.within(&scope).read();
    let is_sound = armies.errors() == errors;
    if !list_divisions(scenario, armies.catalog()) {
        armies.reject(&format!("no more than {MAX_FLAGS} Flags in all"));
    } else if is_sound {
        check_size(scenario, armies);
    }
    join_sides(&mut scenario.armies, &armies.items());
    dress(&mut scenario.armies, armies.catalog());
    let written = list_flags(scenario, &armies.items(), &mut scope);

    scope.divisions.clone_from(&scenario.divisions);
    scope.trigger_ids = fields.optional("triggers").map(trigger_ids).unwrap_or_default();

    // These can name any army or Flag, and so are read last.
    for (index, flag) in scenario.armies.iter_mut().flat_map(|army| &mut army.flags).enumerate() {
        scope.ordered.set(index);
        let orders = written[index].and_then(|flag| flag.field("orders"));
        flag.orders = orders.map(|list| read_orders(list.within(&scope))).unwrap_or_default();
    }
    for (army, written) in scenario.armies.iter_mut().zip(armies.within(&scope).items()) {
        read_goals_and_plans(army, written);
    }
    scenario.triggers = fields.optional("triggers").map(|list| read_triggers(list.within(&scope))).unwrap_or_default();
    scenario.gates = fields.optional("gates").map(|list| list.within(&scope).read()).unwrap_or_default();
    if let Some(list) = fields.optional("pickups") {
        scenario.pickups = list.within(&scope).read();
        check_pickup_ids(&scenario.pickups, &list.items());
    }
}

/// Gives armies their factions' colours and banners.
fn dress(armies: &mut [Army], catalog: &Catalog) {
    let wanted: Vec<_> =
        armies.iter().map(|army| (army.colour, army.faction.and_then(|id| catalog.factions.sound(id)))).collect();
    if wanted.iter().any(|(_, faction)| faction.is_some()) {
        for ((army, colour), (_, faction)) in armies.iter_mut().zip(army_colours(&wanted)).zip(&wanted) {
            army.colour = Some(colour);
            army.banner = army.banner.take().or_else(|| (*faction)?.banner.clone());
        }
    }
}

fn check_size(scenario: &Scenario, armies: ValueReader) {
    let strength = |flag: &FlagSetup| {
        flag.recruits.iter().map(|more| more.soldiers).chain([flag.soldiers]).map(u64::from).sum::<u64>()
    };
    if !(1..=MAX_ARMIES).contains(&scenario.armies.len()) {
        armies.reject(&format!("a list of 1 to {MAX_ARMIES} armies"));
    } else if scenario.flags().count() > MAX_FLAGS {
        armies.reject(&format!("no more than {MAX_FLAGS} Flags in all"));
    } else if scenario.flags().map(|(_, flag)| strength(flag)).sum::<u64>() > MAX_SOLDIERS {
        armies.reject(&format!("no more than {MAX_SOLDIERS} soldiers in all"));
    }
}

/// `structs` are the first and the second that have this name in `field`.
pub(super) fn report_namesakes(noun: &str, name: &str, field: &'static str, structs: [ValueReader; 2]) {
    if let [Some(first), Some(second)] = structs.map(|value| value.field(field))
        && !name.is_empty()
    {
        let cause = format!("two {noun} are called `{name}`");
        second.report(|span| Diagnostic::new(span, cause).also(&first.span(), "the first is here"));
    }
}

fn join_sides(armies: &mut [Army], written: &[ValueReader]) {
    let mut names = BTreeMap::new();
    let mut sides = BTreeMap::new();
    for (index, army) in armies.iter_mut().enumerate() {
        army.side = *sides.entry(normalise(army.side_name.as_ref().unwrap_or(&army.name))).or_insert(index);
        if let Some(first) = names.insert(normalise(&army.name), index) {
            report_namesakes("armies", &army.name, "name", [written[first], written[index]]);
        }
    }
}

/// Puts the armies and their Flags in the scope. Returns each Flag as it is written, unless a division stands for it.
fn list_flags<'a>(
    scenario: &Scenario,
    written: &[ValueReader<'a>],
    scope: &mut ScenarioScope,
) -> Vec<Option<ValueReader<'a>>> {
    let mut all = Vec::new();
    // For each Flag, the struct that gives it its id.
    let mut named_by: Vec<ValueReader> = Vec::new();
    let mut division_ids = BTreeMap::new();
    for (index, (army, written)) in scenario.armies.iter().zip(written).enumerate() {
        scope.army_names.push(army.name.clone());
        scope.sides.push(army.side);
        let [flags, divisions] =
            ["flags", "divisions"].map(|name| written.field(name).map_or(Vec::new(), ValueReader::items));
        let mut is_namesake = Vec::new();
        for (division, written) in army.divisions.iter().zip(&divisions) {
            let first = division_ids.insert(normalise(&division.id), *written);
            first.inspect(|first| report_namesakes("divisions", &division.id, "id", [*first, *written]));
            is_namesake.push(first.is_some() || division.id.is_empty());
        }
        for (position, flag) in army.flags.iter().enumerate() {
            let division = flag.division.and_then(|id| scenario.divisions[id.index()].written);
            let own = flags.get(position).copied();
            let source = own.or(division.map(|division| divisions[division])).unwrap_or(*written);
            if let Some(first) = scope.flag_indices.insert(normalise(&flag.id), all.len())
                && !division.is_some_and(|division| is_namesake[division])
            {
                report_namesakes("Flags", &flag.id, "id", [named_by[first], source]);
            }
            let unit = own.map_or(Some(flag.unit), |own| own.field("unit")?.quietly().find());
            scope.flags.push(ScopedFlag { id: flag.id.clone(), army: index, side: army.side, unit });
            named_by.push(source);
            all.push(own);
        }
    }
    all
}

fn check_pickup_ids(pickups: &[Pickup], written: &[ValueReader]) {
    let mut seen = HashSet::new();
    for (Pickup { id, .. }, written) in pickups.iter().zip(written) {
        if let Some(value) = written.field("id")
            && !id.is_empty()
            && !seen.insert(normalise(id))
        {
            value.error(format!("two pickups are called `{id}`"));
        }
    }
}

pub(crate) fn army(army: &mut Army, _: &StructReader) {
    army.deployment = army.deployment_area.map(DeploymentArea::corners);
}

pub(crate) fn deployment(area: &mut DeploymentArea, fields: &StructReader) {
    let area = area.corners();
    let is_off = |field: &Battlefield| !field.contains(area.min) || !field.contains(area.max);
    if !fields.has_errors() && battlefield_of(fields.whole).is_some_and(is_off) {
        fields.whole.error("this `deployment` reaches off the field");
    }
}

pub(crate) fn flag(flag: &mut FlagSetup, fields: &StructReader) {
    let unit = fields.required("unit").sound_entry::<Unit>();
    let place = fields.required("at");
    let field = battlefield_of(place).filter(|field| field.contains(flag.at) && place.node.is_some());
    if let Some(obstacle) = field.and_then(|field| field.obstacle_for(unit, flag.at, &place.catalog().terrain)) {
        place.error(format!("this Flag stands {obstacle}"));
    }
    if !fields.has("soldiers") {
        flag.soldiers = unit.map_or(1, |unit| unit.soldiers_at(flag.size.unwrap_or(1.0)));
    }
    if let Some((unit, formation)) = unit.zip(fields.optional("formation")) {
        check_formation(unit, formation);
    }
}

pub(crate) fn gate_setup(setup: &mut GateSetup, fields: &StructReader) {
    let names = ScenarioScope::of(fields.whole).army_names.iter().map(String::as_str);
    setup.gate = setup.id.index();
    setup.army = fields.optional("army").and_then(|army| army.one_of("army", names));
    if setup.state == GateState::Locked && !fields.has("army") {
        fields.whole.error("a `Locked` gate needs the `army` that it lets through");
    }
}

pub(crate) fn pickup(pickup: &mut Pickup, fields: &StructReader) {
    if !fields.has("name") {
        pickup.name = pickup.id.clone();
    }
    if (pickup.takers == Takers::Anyone) == fields.has("owner") {
        fields.whole.error("a `Pickup` has an `owner` if its `takers` are `Side` or `Owner`, and not otherwise");
    }
    let flags = ScenarioScope::of(fields.whole).flags.iter().map(|flag| &*flag.id);
    match (pickup.at, fields.optional("dropped_by")) {
        (Some(at), None) => pickup.origin = Origin::At(at),
        (None, Some(flag)) => pickup.origin = Origin::DroppedBy(flag.one_of("Flag", flags).unwrap_or_default()),
        _ => fields.whole.error("a `Pickup` needs either `at` or `dropped_by`"),
    }
}

/// That of the scenario which the value is in, unless it has a fault.
pub(crate) fn battlefield_of(value: ValueReader<'_>) -> Option<&Battlefield> {
    value.catalog().battlefields.sound(ScenarioScope::of(value).battlefield?)
}

pub(crate) fn on_field(at: &Vec2, value: ValueReader) {
    if let Some(field) = battlefield_of(value).filter(|field| !field.contains(*at)) {
        let Vec2 { x, y: z } = field.size / 2.0;
        value.error_with_help(
            "this position is off the field",
            format!("x runs from -{x} to {x}, and z from -{z} to {z}"),
        );
    }
}
