//! The list of scenarios.

use bevy::prelude::*;

use super::page::{ListPage, foot, paper, portrait, spawn_dimmed};
use crate::{
    battle::Battle,
    client::{
        describe::describe_unit,
        editor::JustSaved,
        render::{Badge, Badges, Glyph, Portraits, paint_diorama},
        settings::Profile,
        state::{CatalogReplaced, GameData, Launch, Screen, rgb, usual_colour},
        widgets::{
            ACCENT, Caption, FAINT, GOOD, INK, Look, OnPress, PAPER, Tooltip, bound, button, caption, column, cycled,
            frame, legible, row, section, spread, stepped_setting, text,
        },
    },
    defs::{Army, Catalog, Commander, Difficulty, FlagSetup, Scenario},
    files::{Id, counted},
};

const ON_A_PAGE: usize = 13;
/// Of one scenario, on the page.
const MOST_ARMIES: usize = 4;
const MOST_PORTRAITS: usize = 20;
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
    app.add_systems(OnEnter(Screen::Scenarios), (spawn_screen, open_at_choice).chain());
}

fn keep_choice(replaced: On<CatalogReplaced>, data: Res<GameData>, mut choice: ResMut<ScenarioChoice>) {
    choice.scenario =
        choice.scenario.and_then(|id| data.catalog.scenarios.find(replaced.old.scenarios.text_id(id)).ok());
}

/// The list opens at the chosen scenario, which is the editor's if it has just saved one.
fn open_at_choice(world: &mut World) {
    let catalog = world.resource::<GameData>().catalog.clone();
    if let Some(id) = world.remove_resource::<JustSaved>().and_then(|saved| catalog.scenarios.find(&saved.0).ok()) {
        world.resource_mut::<ScenarioChoice>().scenario = Some(id);
    }
    let place = listed(&catalog).iter().position(|id| *id == chosen(world));
    world.resource_mut::<ListPage>().0 = place.unwrap_or_default() / ON_A_PAGE;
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
    world.resource::<ScenarioChoice>().among(&world.resource::<GameData>().catalog)
}

impl ScenarioChoice {
    fn among(&self, catalog: &Catalog) -> Id<Scenario> {
        self.scenario.unwrap_or_else(|| listed(catalog)[0])
    }
}

/// `None` if the chosen scenario has no AI.
fn own_difficulty(world: &World) -> Option<Difficulty> {
    let armies = &world.resource::<GameData>().catalog.scenarios[chosen(world)].armies;
    armies.iter().rfind(|army| army.commander == Commander::Ai).map(|army| army.difficulty)
}

fn spawn_screen(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::Scenarios), "Scenarios", 920.0, |page| {
        let list = (Node { width: px(250), flex_shrink: 0.0, ..column(4.0) }, section(ListPage::of, fill_list));
        let details =
            (Node { width: px(618), overflow: Overflow::clip(), ..column(6.0) }, section(chosen, fill_details));
        page.spawn((Node { height: px(470), column_gap: px(22), ..default() }, children![list, details]));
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

fn fill_list(
    In(list): In<Entity>,
    (data, profile): (Res<GameData>, Res<Profile>),
    page: Res<ListPage>,
    mut commands: Commands,
) {
    let all = listed(&data.catalog);
    commands.entity(list).with_children(|list| {
        for &id in page.part_of(&all, ON_A_PAGE) {
            let press = OnPress::edit(move |choice: &mut ScenarioChoice| choice.scenario = Some(id));
            let look = bound(move |world| Look::chosen_if(chosen(world) == id));
            let mark = if profile.won.contains(data.catalog.scenarios.text_id(id)) { "Won" } else { "" };
            let node = Node { padding: UiRect::axes(px(10), px(4)), overflow: Overflow::clip(), ..spread(6.0) };
            let words = children![
                (Caption, caption(data.catalog.scenarios[id].name.clone(), 16.0, INK)),
                caption(mark, 13.0, GOOD)
            ];
            list.spawn((frame(node, Look::Plain, press), look, words));
        }
        page.spawn_pager(list, all.len(), ON_A_PAGE);
    });
}

fn fill_details(
    In(details): In<Entity>,
    (data, choice): (Res<GameData>, Res<ScenarioChoice>),
    mut pictures: ParamSet<(Portraits, Badges)>,
    mut commands: Commands,
) {
    let catalog = &*data.catalog;
    let scenario = &catalog.scenarios[choice.among(catalog)];
    let battlefield = &catalog.battlefields[scenario.battlefield];
    let colour_of = |index: usize| scenario.armies[index].colour.map_or(usual_colour(index), rgb);
    // Where the enemy stands may be his secret.
    let own = scenario.armies.iter().enumerate().filter(|(_, army)| army.commander == Commander::Player);
    let troops = own.flat_map(|(index, army)| army.flags.iter().map(move |flag| (flag.at, colour_of(index))));
    let diorama = pictures.p0().hang(paint_diorama(battlefield, catalog, troops));
    let weather = scenario.weather.iter().map(|id| catalog.weather[*id].name.clone());
    let facts = [battlefield.name.clone(), format!("{} rules", catalog.rules[scenario.rules].name)];
    let facts: Vec<_> = facts.into_iter().chain(weather).collect();

    commands.entity(details).with_children(|page| {
        page.spawn((
            spread(8.0),
            children![caption(&scenario.name, 22.0, ACCENT), caption(facts.join("  ·  "), 14.0, FAINT)],
        ));
        page.spawn((ImageNode::new(diorama), Node { width: px(618), height: px(239), flex_shrink: 0.0, ..default() }));
        page.spawn(text(&scenario.briefing, 15.0, INK));
        // What a trigger brings on for the enemy is a surprise.
        let is_told = |army: &Army, flag: &FlagSetup| army.commander == Commander::Player || !flag.held_back;
        let is_known =
            |army: &Army| army.commander == Commander::Player || army.flags.iter().any(|flag| !flag.comes_later());
        let shown = scenario.armies.iter().filter(|army| is_known(army)).count().clamp(1, MOST_ARMIES);
        page.spawn(Node { column_gap: px(10), ..default() }).with_children(|armies| {
            for (index, army) in scenario.armies.iter().enumerate().filter(|(_, army)| is_known(army)).take(shown) {
                let flags: Vec<_> = army.flags.iter().filter(|flag| is_told(army, flag)).collect();
                let colour = colour_of(index);
                let is_foe = army.commander != Commander::Player;
                let badge = Badge {
                    outline: index,
                    colour: colour.to_srgba().to_u8_array_no_alpha(),
                    is_foe,
                    glyph: Glyph::Blank,
                };
                let badge = (
                    ImageNode::new(pictures.p1().picture(badge, 14.0)),
                    Node { width: px(14), height: px(14), flex_shrink: 0.0, ..default() },
                );
                let soldiers: u32 = flags.iter().map(|flag| flag.soldiers).sum();
                let whose = if is_foe { "" } else { " (yours)" };
                let words = format!("{}{whose}: {}, {soldiers} soldiers", army.name, counted(flags.len(), "Flag"));
                let mut units: Vec<_> = flags.iter().map(|flag| flag.unit).collect();
                units.sort_by_key(|id| id.index());
                armies
                    .spawn(Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(2.0) })
                    .with_children(|list| {
                        list.spawn((row(5.0), children![badge, text(words, 13.0, legible(colour))]));
                        list.spawn(Node { flex_wrap: FlexWrap::Wrap, ..default() }).with_children(|faces| {
                            for alike in units.chunk_by(|a, b| a == b).take(MOST_PORTRAITS / shown) {
                                let unit = &catalog.units[alike[0]];
                                let corner = Node {
                                    position_type: PositionType::Absolute,
                                    right: px(2),
                                    bottom: px(0),
                                    ..default()
                                };
                                let count =
                                    (caption(alike.len().to_string(), 11.0, INK), corner, BackgroundColor(PAPER));
                                faces.spawn((
                                    portrait(pictures.p0().of(catalog, unit, colour), 44.0),
                                    describe_unit(catalog, unit),
                                    children![count],
                                ));
                            }
                        });
                    });
            }
        });
    });
}
