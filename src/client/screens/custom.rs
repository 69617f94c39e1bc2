//! The page on which a custom battle is put together.

use bevy::prelude::*;

use super::{
    MenuState, foot,
    muster::{BUDGETS, Muster, take_the_field},
    scenarios::difficulty_setting,
    sheet,
    typing::{Typing, text_box},
};
use crate::{
    client::{
        describe::describe_unit,
        render::{Portraits, paint_map, size_of_map},
        state::{GameData, usual_colour},
        widgets::{
            ACCENT, BAD, Caption, FAINT, INK, Look, OnPress, TROUGH, Tooltip, button, caption, column, cycled, frame,
            pager, row, setting, small_button, spread, stepper,
        },
    },
    defs::{Battlefield, Catalog},
    files::{Id, counted},
    setup::{price, price_of_all, with_generated_field},
};

const ON_A_PAGE: usize = 18;
const MAP: Vec2 = Vec2::new(290.0, 210.0);

/// The map that was last drawn, its size, and the field and seed that it is of.
type Map = Option<(Handle<Image>, Vec2, (Option<Id<Battlefield>>, u64))>;

/// For a change that needs the catalog.
fn edit(world: &mut World, change: impl FnOnce(&mut Muster, &Catalog)) {
    let catalog = world.resource::<GameData>().catalog.clone();
    change(&mut world.resource_mut::<Muster>(), &catalog);
}

pub(super) fn build(
    data: Res<GameData>,
    screen: Res<MenuState>,
    muster: Res<Muster>,
    mut portraits: Portraits,
    mut map: Local<Map>,
    mut commands: Commands,
) {
    let (catalog, subject) = (&*data.catalog, (muster.field, muster.seed));
    if data.is_changed() || map.as_ref().is_none_or(|(.., drawn)| *drawn != subject) {
        let mut draw = |catalog: &Catalog, id| {
            let battlefield = &catalog.battlefields[id];
            (portraits.hang(paint_map(battlefield, catalog)), size_of_map(battlefield, MAP), subject)
        };
        *map = match muster.field {
            Some(id) => Some(draw(catalog, id)),
            None => with_generated_field(&data.catalog.files, muster.seed).ok().map(|(catalog, id)| draw(&catalog, id)),
        };
    }
    sheet(&mut commands, "Custom battle", 1010.0, |page| {
        page.spawn(Node { column_gap: px(16), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: px(MAP.x + 10.0), flex_shrink: 0.0, ..column(7.0) }).with_children(|left| {
                let mut mount =
                    left.spawn(Node { height: px(MAP.y), justify_content: JustifyContent::Center, ..row(0.0) });
                if let Some((image, size, _)) = &*map {
                    mount.with_child((
                        ImageNode::new(image.clone()),
                        Node { width: px(size.x), height: px(size.y), ..default() },
                    ));
                }
                terms(left, catalog, &muster, &screen);
            });
            columns.spawn(Node { width: px(666), ..column(6.0) }).with_children(|right| {
                market(right, catalog, &muster, screen.leaf, &mut portraits);
                (0..2).for_each(|side| army(right, catalog, &muster, side, &mut portraits));
            });
        });
        foot(page, |foot| {
            let objection = muster.objection(catalog);
            foot.spawn(caption(objection.clone().unwrap_or_default(), 15.0, BAD));
            foot.spawn(button(
                "To the field",
                Look::Primary.only_if(objection.is_none()),
                OnPress::new(take_the_field),
            ));
        });
    });
}

fn terms(left: &mut ChildSpawnerCommands, catalog: &Catalog, muster: &Muster, screen: &MenuState) {
    let next_field = |world: &mut World, by| {
        edit(world, |muster, catalog| {
            let fields: Vec<_> =
                [None].into_iter().chain(catalog.battlefields.iter().map(|(id, _)| Some(id))).collect();
            muster.field = cycled(&fields, muster.field, by);
        })
    };
    left.spawn(setting(
        "Field",
        stepper(muster.field.map_or("Generated", |id| &catalog.battlefields[id].name), next_field),
    ));
    let typed = if let Some(Typing::Seed(typed)) = &screen.typing { Some(typed.as_str()) } else { None };
    let another = OnPress::new(|world| {
        world.resource_mut::<Muster>().seed += 1;
        world.resource_mut::<MenuState>().typing = None;
    });
    let seed = children![
        text_box(&muster.seed.to_string(), typed, Typing::Seed(String::new())),
        small_button("Another", Look::Plain, another)
    ];
    left.spawn((
        setting("Seed", (row(6.0), seed)),
        Tooltip::new("Seed", "It makes the generated field, and rolls the dice. Click it to type one."),
    ));
    let next_rules = |world: &mut World, by| {
        edit(world, |muster, catalog| {
            muster.rules = cycled(&catalog.rules.iter().map(|(id, _)| id).collect::<Vec<_>>(), muster.rules, by)
        })
    };
    left.spawn(setting("Rules", stepper(&catalog.rules[muster.rules].name, next_rules)));
    left.spawn(difficulty_setting(muster.difficulty, |world, to| world.resource_mut::<Muster>().difficulty = to));
    let next_budget = |world: &mut World, by| {
        edit(world, |muster, catalog| muster.set_budget(catalog, cycled(&BUDGETS, muster.budget, by)))
    };
    left.spawn(setting("Budget", stepper(&format!("{} points", muster.budget), next_budget)));
}

fn market(
    right: &mut ChildSpawnerCommands,
    catalog: &Catalog,
    muster: &Muster,
    leaf: usize,
    portraits: &mut Portraits,
) {
    let mut units: Vec<_> = catalog.units.iter().collect();
    units.sort_by_key(|(_, unit)| price(unit));
    right.spawn(spread(0.0)).with_children(|head| {
        let whom = ["your army", "the enemy's army"][muster.buying];
        let advice = match units.iter().any(|(id, _)| muster.can_buy(catalog, *id)) {
            true => format!("Click a unit to add it to {whom}, and a Flag below to remove it."),
            false => format!("Nothing more fits in {whom}. To make room, click a Flag below, or Clear."),
        };
        head.spawn(caption(advice, 14.0, FAINT));
        pager(head, (leaf, units.len().div_ceil(ON_A_PAGE)), |screen: &mut MenuState| &mut screen.leaf);
    });
    let shelf = Node {
        flex_wrap: FlexWrap::Wrap,
        height: px(178),
        column_gap: px(2),
        row_gap: px(2),
        align_content: AlignContent::Start,
        ..default()
    };
    right.spawn(shelf).with_children(|shelf| {
        for &(id, unit) in units.iter().skip(leaf * ON_A_PAGE).take(ON_A_PAGE) {
            let buy = OnPress::new(move |world| {
                edit(world, |muster, catalog| {
                    let bought = muster.can_buy(catalog, id).then_some(id);
                    muster.roster_mut(muster.buying).extend(bought);
                })
            });
            let (can_buy, portrait) =
                (muster.can_buy(catalog, id), portraits.of(catalog, unit, usual_colour(muster.buying)));
            let node = Node {
                width: px(72),
                height: px(88),
                align_items: AlignItems::Center,
                overflow: Overflow::clip(),
                ..column(1.0)
            };
            let face = children![
                (
                    Caption,
                    caption(unit.name.clone(), 11.0, INK),
                    Node { margin: UiRect::horizontal(Val::Auto), ..default() }
                ),
                (
                    ImageNode::new(portrait).with_color(Color::WHITE.with_alpha(if can_buy { 1.0 } else { 0.45 })),
                    Node { width: px(62), height: px(50), ..default() }
                ),
                (Caption, caption(price(unit).to_string(), 14.0, ACCENT)),
            ];
            shelf.spawn((frame(node, Look::Plain.only_if(can_buy), buy), describe_unit(catalog, unit), face));
        }
    });
}

fn army(right: &mut ChildSpawnerCommands, catalog: &Catalog, muster: &Muster, side: usize, portraits: &mut Portraits) {
    let (roster, spent) = (&muster.rosters[side], price_of_all(catalog, &muster.rosters[side]));
    let choose = OnPress::edit(move |muster: &mut Muster| muster.buying = side);
    let roll = OnPress::new(move |world| edit(world, |muster, catalog| muster.roll(catalog, side)));
    let combat_stats = format!("{}, {spent} of {} points", counted(roster.len(), "Flag"), muster.budget);
    right.spawn((
        Node { margin: px(6).top(), ..row(8.0) },
        children![
            small_button(["Your army", "The enemy's army"][side], Look::chosen_if(muster.buying == side), choose),
            (
                caption(combat_stats, 15.0, if spent > muster.budget.into() { BAD } else { INK }),
                Node { flex_grow: 1.0, ..default() }
            ),
            small_button("Random", Look::Plain, roll),
            small_button(
                "Clear",
                Look::Plain,
                OnPress::edit(move |muster: &mut Muster| muster.roster_mut(side).clear())
            ),
        ],
    ));
    let tray = Node { height: px(56), padding: px(2).all(), border_radius: BorderRadius::all(px(5)), ..row(2.0) };
    right.spawn((tray, BackgroundColor(TROUGH.darker(0.02)))).with_children(|tray| {
        for (index, &id) in roster.iter().enumerate() {
            let sell = OnPress::edit(move |muster: &mut Muster| {
                if muster.rosters[side].get(index) == Some(&id) {
                    muster.roster_mut(side).remove(index);
                }
            });
            let node = Node {
                width: px(52),
                min_width: px(0),
                justify_content: JustifyContent::Center,
                overflow: Overflow::clip(),
                ..default()
            };
            let portrait = (
                ImageNode::new(portraits.of(catalog, &catalog.units[id], usual_colour(side))),
                Node { width: px(62), height: px(50), flex_shrink: 0.0, ..default() },
            );
            tray.spawn((
                frame(node, Look::Plain, sell),
                describe_unit(catalog, &catalog.units[id]),
                children![portrait],
            ));
        }
    });
}
