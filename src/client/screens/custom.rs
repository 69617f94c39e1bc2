//! The page on which a custom battle is put together.

use bevy::{prelude::*, text::EditableTextFilter};

use super::{
    custom_armies::spawn_armies,
    custom_setup::{BUDGETS, CustomSetup, UNIT_SIZES, take_the_field},
    page::{ListPage, foot, paper, spawn_dimmed},
    saved_armies::spawn_saved_armies,
};
use crate::{
    client::{
        describe::describe_unit,
        render::{Portraits, paint_diorama},
        state::{CatalogReplaced, GameData, Screen},
        widgets::{
            ACCENT, BAD, Caption, FAINT, INK, Look, OnPress, Tooltip, bound, bound_caption, button, caption, column,
            cycled, frame, on_change, row, section, setting, small_button, spread, stepped_setting, text_box,
        },
    },
    defs::{Catalog, Stronghold, Unit},
    files::{Id, counted},
    setup::{CustomBattle, StrongholdPlan, price, with_generated_field, with_stronghold},
};

const ON_A_PAGE: usize = 18;
const MAP: Vec2 = Vec2::new(290.0, 150.0);
const DIGITS_IN_A_SEED: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CustomSetup>().add_systems(OnEnter(Screen::CustomBattle), spawn_screen);
    app.add_observer(|replaced: On<CatalogReplaced>, data: Res<GameData>, mut setup: ResMut<CustomSetup>| {
        setup.follow(&replaced.old, &data.catalog);
    });
}

pub(super) fn setup(world: &World) -> &CustomSetup {
    world.resource()
}

pub(super) fn catalog(world: &World) -> &Catalog {
    &world.resource::<GameData>().catalog
}

/// The name and the colour of the army that is shown.
pub(super) fn shown_look(world: &World) -> (String, Color) {
    setup(world).look_of(catalog(world), setup(world).buying)
}

/// For a change that needs the catalog.
pub(super) fn edit(world: &mut World, change: impl FnOnce(&mut CustomSetup, &Catalog)) {
    let catalog = world.resource::<GameData>().catalog.clone();
    change(&mut world.resource_mut::<CustomSetup>(), &catalog);
}

fn spawn_screen(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::CustomBattle), "Custom battle", 1010.0, |page| {
        page.spawn(Node { column_gap: px(16), ..default() }).with_children(|columns| {
            let map = Node {
                height: px(MAP.y),
                overflow: Overflow::clip(),
                justify_content: JustifyContent::Center,
                ..row(0.0)
            };
            columns
                .spawn(Node { width: px(MAP.x + 10.0), flex_shrink: 0.0, ..column(7.0) })
                .with_child((
                    map,
                    section(
                        |world| (setup(world).battle.field, setup(world).battle.stronghold, setup(world).battle.seed),
                        fill_map,
                    ),
                ))
                .with_children(terms)
                .with_children(spawn_saved_armies);
            columns.spawn(Node { width: px(666), ..column(6.0) }).with_children(|right| {
                right.spawn((
                    column(6.0),
                    section(|world| (ListPage::of(world), setup(world).army().faction, shown_look(world)), fill_market),
                ));
                spawn_armies(right);
            });
        });
        foot(page, |foot| {
            let objection = |world: &World| setup(world).objection(catalog(world));
            foot.spawn(bound_caption(15.0, move |world| (objection(world).unwrap_or_default(), BAD)));
            let look = bound(move |world| Look::Primary.only_if(objection(world).is_none()));
            foot.spawn((button("To the field", Look::Primary, OnPress::new(take_the_field)), look));
        });
    });
}

fn fill_map(
    In(frame): In<Entity>,
    data: Res<GameData>,
    setup: Res<CustomSetup>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let mut draw = |catalog: &Catalog, id| {
        let picture = images.add(paint_diorama(&catalog.battlefields[id], catalog, std::iter::empty()));
        // The picture has wide margins, which hang over the frame.
        let node = Node { width: px(MAP.y * 2.58), height: px(MAP.y), flex_shrink: 0.0, ..default() };
        commands.spawn((ImageNode::new(picture), node, ChildOf(frame)));
    };
    if let Some(id) = setup.battle.field {
        draw(&data.catalog, id);
    } else if let Some((kind, _)) = setup.battle.stronghold {
        let generated = with_stronghold(&data.catalog.files, setup.battle.seed, &StrongholdPlan::new(kind, 1.0));
        generated.into_iter().for_each(|(catalog, id)| draw(&catalog, id));
    } else if let Ok((catalog, id)) = with_generated_field(&data.catalog.files, setup.battle.seed) {
        draw(&catalog, id);
    }
}

pub(super) fn step_field(battle: &mut CustomBattle, catalog: &Catalog, by: isize) {
    let sieges =
        [Stronghold::Fort, Stronghold::Town].into_iter().flat_map(|kind| [1, 0].map(|side| (None, Some((kind, side)))));
    let shipped = catalog.battlefields.iter().map(|(id, _)| (Some(id), None));
    let fields: Vec<_> = [(None, None)].into_iter().chain(sieges).chain(shipped).collect();
    (battle.field, battle.stronghold) = cycled(&fields, (battle.field, battle.stronghold), by);
}

fn terms(left: &mut ChildSpawnerCommands) {
    left.spawn(stepped_setting(
        "Field",
        |world| setup(world).battle.field_name(catalog(world)),
        |world, by| edit(world, |setup, catalog| step_field(&mut setup.battle, catalog, by)),
    ));
    let seed = text_box(
        ("Seed box", px(100), DIGITS_IN_A_SEED),
        |world| setup(world).battle.seed.to_string(),
        |world, typed| edit(world, |setup, _| setup.battle.seed = typed.parse().unwrap_or(setup.battle.seed)),
    );
    let digits = EditableTextFilter::new(|letter| letter.is_ascii_digit());
    let another = small_button("Another", Look::Plain, OnPress::edit(|setup: &mut CustomSetup| setup.battle.seed += 1));
    left.spawn((
        setting("Seed", (row(6.0), children![(seed, digits), another])),
        Tooltip::new("Seed", "It makes the generated field, and rolls the dice."),
    ));
    left.spawn(stepped_setting(
        "Rules",
        |world| catalog(world).rules[setup(world).battle.rules].name.clone(),
        |world, by| {
            edit(world, |setup, catalog| {
                let all: Vec<_> = catalog.rules.iter().map(|(id, _)| id).collect();
                setup.battle.rules = cycled(&all, setup.battle.rules, by);
            });
        },
    ));
    left.spawn(stepped_setting(
        "Weather",
        |world| setup(world).battle.weather.map_or("Fair", |id| &catalog(world).weather[id].name).into(),
        |world, by| {
            edit(world, |setup, catalog| {
                let all: Vec<_> = [None].into_iter().chain(catalog.weather.iter().map(|(id, _)| Some(id))).collect();
                setup.battle.weather = cycled(&all, setup.battle.weather, by);
            });
        },
    ));
    left.spawn(stepped_setting(
        "Size of units",
        |world| format!("{}×", setup(world).battle.unit_size),
        |world, by| edit(world, |setup, _| setup.battle.unit_size = cycled(&UNIT_SIZES, setup.battle.unit_size, by)),
    ));
    left.spawn(stepped_setting(
        "Budget",
        |world| format!("{} points", setup(world).budget),
        |world, by| edit(world, |setup, catalog| setup.set_budget(catalog, cycled(&BUDGETS, setup.budget, by))),
    ));
}

fn advice(world: &World) -> (String, Color) {
    let (whom, _) = shown_look(world);
    let for_sale = catalog(world).for_sale(setup(world).army().faction);
    let what = if setup(world).lot() == 1 { "it".into() } else { format!("{} Flags of it", setup(world).lot()) };
    let words = match for_sale.into_iter().any(|id| setup(world).affordable(catalog(world), id) > 0) {
        true => format!("Click a unit to add {what} to {whom}, and one below to remove as many."),
        false => format!("Nothing more fits in {whom}. To make room, click a unit below, or Clear."),
    };
    (words, FAINT)
}

fn fill_market(
    In(market): In<Entity>,
    (data, setup, page): (Res<GameData>, Res<CustomSetup>, Res<ListPage>),
    mut portraits: Portraits,
    mut commands: Commands,
) {
    let catalog = &*data.catalog;
    let faction = setup.army().faction;
    let mut units: Vec<_> = catalog.for_sale(faction).into_iter().map(|id| (id, &catalog.units[id])).collect();
    units.sort_by_key(|(_, unit)| price(unit));
    let shelf = Node {
        flex_wrap: FlexWrap::Wrap,
        height: px(178),
        column_gap: px(2),
        row_gap: px(2),
        align_content: AlignContent::Start,
        ..default()
    };
    commands.entity(market).with_children(|market| {
        let mut head = market.spawn((spread(0.0), children![bound_caption(14.0, advice)]));
        head.with_children(|head| page.spawn_pager(head, units.len(), ON_A_PAGE));
        market.spawn(shelf).with_children(|shelf| {
            for &(id, unit) in page.part_of(&units, ON_A_PAGE) {
                let portrait = portraits.of(catalog, unit, setup.look_of(catalog, setup.buying).1);
                let mut tooltip = describe_unit(catalog, unit);
                let most = catalog.most_of(faction, id);
                tooltip
                    .body
                    .extend((most < usize::MAX).then(|| format!("\nAn army may have {}.", counted(most, "Flag"))));
                shelf.spawn((unit_for_sale(id, unit, portrait), tooltip));
            }
        });
    });
}

fn unit_for_sale(id: Id<Unit>, unit: &Unit, portrait: Handle<Image>) -> impl Bundle + use<> {
    let can_buy = move |world: &World| setup(world).affordable(catalog(world), id) > 0;
    let buy = OnPress::new(move |world| edit(world, |setup, catalog| setup.buy(catalog, id)));
    let faded = on_change(can_buy, move |world, entity, can_buy| {
        let tint = Color::WHITE.with_alpha(if *can_buy { 1.0 } else { 0.45 });
        world.entity_mut(entity).insert(ImageNode::new(portrait.clone()).with_color(tint));
    });
    let node = Node {
        width: px(72),
        height: px(88),
        align_items: AlignItems::Center,
        overflow: Overflow::clip(),
        ..column(1.0)
    };
    let face = children![
        (Caption, caption(unit.name.clone(), 11.0, INK), Node { margin: UiRect::horizontal(Val::Auto), ..default() }),
        (faded, Node { width: px(62), height: px(50), ..default() }),
        (Caption, caption(price(unit).to_string(), 14.0, ACCENT)),
    ];
    (frame(node, Look::Plain, buy), bound(move |world| Look::Plain.only_if(can_buy(world))), face)
}
