//! The list of scenarios.

use bevy::prelude::*;

use super::page::{ListPage, foot, paper, spawn_dimmed};
use crate::{
    battle::Battle,
    client::{
        render::{paint_map, size_of_map},
        state::{CatalogReplaced, GameData, Launch, Screen},
        widgets::{
            ACCENT, FAINT, INK, Look, OnPress, Tooltip, bound, button, column, cycled, row, section, stepped_setting,
            text,
        },
    },
    defs::{Catalog, Commander, Difficulty, Scenario},
    files::{Id, counted},
};

const ON_A_PAGE: usize = 12;
const DIFFICULTIES: [(Difficulty, &str); 3] = [
    (Difficulty::Easy, "Slow to react, and blind to ground, flanks and counters."),
    (Difficulty::Normal, "Holds a line, matches counters, braces and flanks with horse."),
    (Difficulty::Hard, "Also chooses its ground and its stances, keeps a reserve and flanks with everyone."),
];

#[derive(Resource, Default)]
struct ScenarioChoice {
    /// With none, the first in the list.
    scenario: Option<Id<Scenario>>,
    /// With none, the scenario's own.
    difficulty: Option<Difficulty>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScenarioChoice>().add_observer(keep_choice);
    app.add_systems(OnEnter(Screen::Scenarios), spawn_screen);
}

fn keep_choice(replaced: On<CatalogReplaced>, data: Res<GameData>, mut choice: ResMut<ScenarioChoice>) {
    choice.scenario =
        choice.scenario.and_then(|id| data.catalog.scenarios.find(replaced.old.scenarios.text_id(id)).ok());
}

pub(super) fn begin(world: &mut World, scenario: Id<Scenario>, difficulty: Option<Difficulty>, is_watched: bool) {
    let catalog = world.resource::<GameData>().catalog.clone();
    // Each try has new dice.
    let seed = world.resource::<Time<Real>>().elapsed().as_millis() as u64;
    world.insert_resource(Launch::Battle(Battle::of(catalog, scenario, seed).against(difficulty).watched(is_watched)));
}

fn difficulty_setting(get: fn(&World) -> Difficulty, set: fn(&mut World, Difficulty)) -> impl Bundle {
    let tip = bound(move |world| {
        let now = get(world);
        let help = DIFFICULTIES.iter().find(|(other, _)| *other == now).map_or("", |(_, help)| help);
        Tooltip::new(format!("{now:?}"), format!("{help} No difficulty changes any stat."))
    });
    let step = move |world: &mut World, by| set(world, cycled(&DIFFICULTIES.map(|(each, _)| each), get(world), by));
    (tip, stepped_setting("Enemy general", move |world| format!("{:?}", get(world)), step))
}

/// The tutorials come first.
fn listed(catalog: &Catalog) -> Vec<Id<Scenario>> {
    let mut list: Vec<_> = catalog.scenarios.iter().map(|(id, _)| id).collect();
    list.sort_by_key(|id| catalog.scenarios[*id].lessons.is_empty());
    list
}

fn chosen(world: &World) -> Id<Scenario> {
    world.resource::<ScenarioChoice>().scenario.unwrap_or_else(|| listed(&world.resource::<GameData>().catalog)[0])
}

/// `None` if the chosen scenario has no AI.
fn own_difficulty(world: &World) -> Option<Difficulty> {
    let armies = &world.resource::<GameData>().catalog.scenarios[chosen(world)].armies;
    armies.iter().rfind(|army| army.commander == Commander::Ai).map(|army| army.difficulty)
}

fn spawn_screen(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::Scenarios), "Scenarios", 920.0, |page| {
        let list = (Node { width: px(250), flex_shrink: 0.0, ..column(5.0) }, section(ListPage::of, fill_list));
        let details =
            (Node { width: px(618), overflow: Overflow::clip(), ..column(10.0) }, section(chosen, fill_details));
        page.spawn((Node { height: px(500), column_gap: px(22), ..default() }, children![list, details]));
        foot(page, |foot| {
            let difficulty = difficulty_setting(
                |world| world.resource::<ScenarioChoice>().difficulty.or(own_difficulty(world)).unwrap_or_default(),
                |world, to| world.resource_mut::<ScenarioChoice>().difficulty = Some(to),
            );
            let if_it_has_an_ai = bound(|world| match own_difficulty(world) {
                Some(_) => Visibility::Inherited,
                None => Visibility::Hidden,
            });
            let start = |is_watched| {
                OnPress::new(move |world| {
                    begin(world, chosen(world), world.resource::<ScenarioChoice>().difficulty, is_watched)
                })
            };
            let watch = (
                button("Just watch", Look::Plain, start(true)),
                Tooltip::new("Just watch", "The AI commands every army."),
            );
            let difficulty = (Node::default(), if_it_has_an_ai, children![difficulty]);
            foot.spawn((row(24.0), children![difficulty, watch, button("To the field", Look::Primary, start(false))]));
        });
    });
}

fn fill_list(In(list): In<Entity>, data: Res<GameData>, page: Res<ListPage>, mut commands: Commands) {
    let all = listed(&data.catalog);
    commands.entity(list).with_children(|list| {
        for &id in page.part_of(&all, ON_A_PAGE) {
            let press = OnPress::edit(move |choice: &mut ScenarioChoice| choice.scenario = Some(id));
            let look = bound(move |world| Look::chosen_if(chosen(world) == id));
            list.spawn((button(&data.catalog.scenarios[id].name, Look::Plain, press), look));
        }
        page.spawn_pager(list, all.len(), ON_A_PAGE);
    });
}

fn fill_details(In(details): In<Entity>, world: &mut World) {
    let catalog = world.resource::<GameData>().catalog.clone();
    let scenario = &catalog.scenarios[chosen(world)];
    let battlefield = &catalog.battlefields[scenario.battlefield];
    let armies = scenario.armies.iter().map(|army| {
        let whose = if army.commander == Commander::Player { " (yours)" } else { "" };
        let soldiers: u32 = army.flags.iter().map(|flag| flag.soldiers).sum();
        format!("{}{whose}: {}, {soldiers} soldiers", army.name, counted(army.flags.len(), "Flag"))
    });
    let weather = scenario.weather.iter().map(|id| catalog.weather[*id].name.clone());
    let facts = [battlefield.name.clone(), format!("{} rules", catalog.rules[scenario.rules].name)];
    let facts: Vec<_> = facts.into_iter().chain(weather).chain([String::new()]).chain(armies.take(6)).collect();
    let size = size_of_map(battlefield, Vec2::new(330.0, 230.0));
    let map = (
        ImageNode::new(world.add_asset(paint_map(battlefield, &catalog))),
        Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() },
    );
    world.entity_mut(details).insert(children![
        text(&scenario.name, 22.0, ACCENT),
        (Node { column_gap: px(18), ..default() }, children![map, text(facts.join("\n"), 15.0, FAINT)]),
        text(&scenario.briefing, 16.0, INK),
    ]);
}
