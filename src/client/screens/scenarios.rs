//! The list of scenarios.

use bevy::prelude::*;

use super::{MenuState, foot, sheet};
use crate::{
    battle::Battle,
    client::{
        render::{paint_map, size_of_map},
        state::{GameData, Launch},
        widgets::{
            ACCENT, FAINT, INK, Look, OnPress, Tooltip, button, column, cycled, pager, row, setting, stepper, text,
        },
    },
    defs::{Commander, Difficulty, Scenario},
    files::{Id, counted},
};

const ON_A_PAGE: usize = 9;
const DIFFICULTIES: [(Difficulty, &str); 3] = [
    (Difficulty::Easy, "Slow to react, and blind to ground, flanks and counters."),
    (Difficulty::Normal, "Holds a line, matches counters, braces and flanks with horse."),
    (Difficulty::Hard, "Also chooses its ground and its stances, keeps a reserve and flanks with everyone."),
];

#[derive(Resource, Default)]
pub(super) struct Choice {
    pub scenario: Option<Id<Scenario>>,
    /// With none, the scenario's own.
    difficulty: Option<Difficulty>,
}

pub(super) fn begin(scenario: Id<Scenario>, difficulty: Option<Difficulty>) -> OnPress {
    OnPress::new(move |world| {
        // Each try has new dice.
        let (catalog, seed) =
            (world.resource::<GameData>().catalog.clone(), world.resource::<Time<Real>>().elapsed().as_millis() as u64);
        world.insert_resource(Launch::Battle(Battle::of(catalog, scenario, seed).against(difficulty)));
    })
}

pub(super) fn difficulty_setting(now: Difficulty, set: fn(&mut World, Difficulty)) -> impl Bundle {
    let choices = DIFFICULTIES.map(|(difficulty, _)| difficulty);
    let help = DIFFICULTIES.iter().find(|(other, _)| *other == now).map_or("", |(_, help)| help);
    let tip = Tooltip::new(format!("{now:?}"), format!("{help} No difficulty changes any stat."));
    (
        tip,
        setting("Enemy general", stepper(&format!("{now:?}"), move |world, by| set(world, cycled(&choices, now, by)))),
    )
}

pub(super) fn build(
    data: Res<GameData>,
    screen: Res<MenuState>,
    choice: Res<Choice>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let catalog = &data.catalog;
    let mut list: Vec<_> = catalog.scenarios.iter().collect();
    list.sort_by_key(|(_, scenario)| scenario.lessons.is_empty());
    let id = choice.scenario.unwrap_or(list[0].0);
    let (scenario, battlefield) = (&catalog.scenarios[id], &catalog.battlefields[catalog.scenarios[id].battlefield]);
    let armies = scenario.armies.iter().map(|army| {
        let (whose, soldiers) = (
            if army.commander == Commander::Player { " (yours)" } else { "" },
            army.flags.iter().map(|flag| flag.soldiers).sum::<u32>(),
        );
        format!("{}{whose}: {}, {soldiers} soldiers", army.name, counted(army.flags.len(), "Flag"))
    });
    let weather = scenario.weather.iter().map(|id| catalog.weather[*id].name.clone());
    let facts = [battlefield.name.clone(), format!("{} rules", catalog.rules[scenario.rules].name)];
    let facts: Vec<_> = facts.into_iter().chain(weather).chain([String::new()]).chain(armies.take(6)).collect();
    let own = scenario.armies.iter().rfind(|army| army.commander == Commander::Ai).map(|army| army.difficulty);
    let size = size_of_map(battlefield, Vec2::new(330.0, 230.0));
    let map = (
        ImageNode::new(images.add(paint_map(battlefield, catalog))),
        Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() },
    );

    sheet(&mut commands, "Scenarios", 920.0, |page| {
        page.spawn(Node { height: px(410), column_gap: px(22), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: px(250), flex_shrink: 0.0, ..column(5.0) }).with_children(|names| {
                for &(other, scenario) in list.iter().skip(screen.leaf * ON_A_PAGE).take(ON_A_PAGE) {
                    let press = OnPress::edit(move |choice: &mut Choice| choice.scenario = Some(other));
                    names.spawn(button(&scenario.name, Look::chosen_if(other == id), press));
                }
                pager(names, (screen.leaf, list.len().div_ceil(ON_A_PAGE)), |screen: &mut MenuState| &mut screen.leaf);
            });
            columns.spawn((
                Node { width: px(618), overflow: Overflow::clip(), ..column(10.0) },
                children![
                    text(&scenario.name, 22.0, ACCENT),
                    (Node { column_gap: px(18), ..default() }, children![map, text(facts.join("\n"), 15.0, FAINT)]),
                    text(&scenario.briefing, 16.0, INK),
                ],
            ));
        });
        foot(page, |foot| {
            foot.spawn(row(24.0)).with_children(|right| {
                if let Some(own) = own {
                    right.spawn(difficulty_setting(choice.difficulty.unwrap_or(own), |world, to| {
                        world.resource_mut::<Choice>().difficulty = Some(to)
                    }));
                }
                right.spawn(button("To the field", Look::Primary, begin(id, choice.difficulty)));
            });
        });
    });
}
