//! The armies of a custom battle: a tab for each, and who commands the chosen one, on which side and with what.

use bevy::prelude::*;

use super::custom::shown_look;
use super::{
    custom::{catalog, edit, setup},
    custom_setup::CustomSetup,
};
use crate::client::widgets::{FAINT, bound_text};
use crate::{
    client::{
        describe::describe_unit,
        render::Portraits,
        state::{GameData, rgb},
        widgets::{
            BAD, INK, Look, OnPress, PAPER, TROUGH, bound, bound_caption, caption, cycled, frame, legible, row,
            section, small_button, spread, stepped_setting,
        },
    },
    defs::{Commander, Difficulty},
    files::counted,
    setup::price_of_all,
};

const COMMANDERS: [(Commander, Difficulty); 4] = [
    (Commander::Player, Difficulty::Normal),
    (Commander::Ai, Difficulty::Easy),
    (Commander::Ai, Difficulty::Normal),
    (Commander::Ai, Difficulty::Hard),
];

pub(super) fn spawn_armies(right: &mut ChildSpawnerCommands) {
    let tabs = section(|world| setup(world).battle.names_and_colours(catalog(world)), fill_tabs);
    right.spawn((Node { margin: px(6).top(), flex_wrap: FlexWrap::Wrap, ..row(3.0) }, tabs));
    let faction = stepped_setting(
        "Faction",
        |world| setup(world).army().faction.map_or("Any", |id| &catalog(world).factions[id].name).into(),
        |world, by| {
            edit(world, |setup, catalog| {
                let all: Vec<_> = [None].into_iter().chain(catalog.offered_factions().into_iter().map(Some)).collect();
                setup.set_faction(catalog, cycled(&all, setup.army().faction, by));
            });
        },
    );
    let about = bound_text(13.0, |world| {
        let own = setup(world).army().faction.map(|id| &*catalog(world).factions[id].description);
        (own.unwrap_or("It hires from every faction, with no limits.").into(), FAINT)
    });
    let about = (about, Node { width: px(370), max_height: px(34), overflow: Overflow::clip(), ..default() });
    right.spawn((Node { height: px(34), ..spread(12.0) }, children![faction, about]));
    let commander = stepped_setting(
        "Commander",
        |world| match setup(world).army() {
            army if army.commander == Commander::Player => "You".into(),
            army => format!("{:?} AI", army.difficulty),
        },
        |world, by| {
            edit(world, |setup, _| {
                let army = setup.choose(setup.buying);
                (army.commander, army.difficulty) = cycled(&COMMANDERS, (army.commander, army.difficulty), by);
            });
        },
    );
    let side = stepped_setting(
        "Side",
        |world| {
            let sides = || setup(world).battle.armies.iter().map(|army| army.side);
            let own = setup(world).army().side;
            match sides().filter(|side| *side == own).count() - 1 {
                0 => format!("{}, alone", own + 1),
                allies => format!("{}, with {allies} more", own + 1),
            }
        },
        |world, by| {
            edit(world, |setup, _| {
                let sides: Vec<_> = (0..setup.battle.armies.len()).collect();
                let army = setup.choose(setup.buying);
                army.side = cycled(&sides, army.side, by);
            });
        },
    );
    let can_go = bound(|world| Look::Plain.only_if(setup(world).battle.armies.len() > 2));
    let remove = (small_button("Remove", Look::Plain, OnPress::edit(CustomSetup::remove_army)), can_go);
    right.spawn((spread(8.0), children![commander, side, remove]));

    let roll = OnPress::new(|world| {
        edit(world, |setup, catalog| {
            setup.roll(catalog, setup.buying);
            setup.keep();
        })
    });
    let clear = OnPress::edit(|setup: &mut CustomSetup| setup.roster_mut().clear());
    let total = bound_caption(15.0, |world| {
        let setup = setup(world);
        let spent = price_of_all(catalog(world), &setup.army().roster);
        let flags = counted(setup.army().roster.len(), "Flag");
        let soldiers = setup.army().soldiers(catalog(world), setup.battle.unit_size);
        let words = format!("{flags}, {soldiers} soldiers, {spent} of {} points", setup.budget);
        (words, if spent > u64::from(setup.budget) { BAD } else { INK })
    });
    let total = (total, Node { flex_grow: 1.0, ..default() });
    right.spawn((
        row(8.0),
        children![total, small_button("Random", Look::Plain, roll), small_button("Clear", Look::Plain, clear)],
    ));
    let tray = Node { height: px(56), padding: px(2).all(), border_radius: BorderRadius::all(px(5)), ..row(2.0) };
    let flags = section(|world| (shown_look(world), setup(world).army().roster.clone()), fill_roster);
    right.spawn((tray, BackgroundColor(TROUGH.darker(0.02)), flags));
}

fn fill_tabs(In(tabs): In<Entity>, now: Res<CustomSetup>, data: Res<GameData>, mut commands: Commands) {
    commands.entity(tabs).with_children(|tabs| {
        for (index, (name, colour)) in now.battle.names_and_colours(&data.catalog).into_iter().enumerate() {
            let choose = OnPress::edit(move |setup: &mut CustomSetup| _ = setup.choose(index));
            let look = bound(move |world| Look::chosen_if(setup(world).buying == index));
            let node = Node { padding: UiRect::axes(px(12), px(3)), ..default() };
            tabs.spawn((frame(node, Look::Plain, choose), look, children![caption(name, 15.0, legible(rgb(colour)))]));
        }
        if now.can_add_army() {
            tabs.spawn(small_button(
                "Add an army",
                Look::Plain,
                OnPress::new(|world| edit(world, CustomSetup::add_army)),
            ));
        }
    });
}

fn fill_roster(
    In(tray): In<Entity>,
    data: Res<GameData>,
    setup: Res<CustomSetup>,
    mut portraits: Portraits,
    mut commands: Commands,
) {
    let mut roster = setup.army().roster.clone();
    roster.sort_by_key(|id| id.index());
    for alike in roster.chunk_by(|a, b| a == b) {
        let id = alike[0];
        let unit = &data.catalog.units[id];
        let node = Node {
            width: px(52),
            min_width: px(0),
            justify_content: JustifyContent::Center,
            overflow: Overflow::clip(),
            ..default()
        };
        let portrait = (
            ImageNode::new(portraits.of(&data.catalog, unit, setup.look_of(&data.catalog, setup.buying).1)),
            Node { width: px(62), height: px(50), flex_shrink: 0.0, ..default() },
        );
        let corner = Node {
            position_type: PositionType::Absolute,
            right: px(0),
            bottom: px(0),
            padding: px(2).horizontal(),
            ..default()
        };
        let count = (caption(alike.len().to_string(), 13.0, INK), corner, BackgroundColor(PAPER));
        let sell = OnPress::edit(move |setup: &mut CustomSetup| setup.sell(id));
        commands.spawn((
            frame(node, Look::Plain, sell),
            describe_unit(&data.catalog, unit),
            ChildOf(tray),
            children![portrait, count],
        ));
    }
}
