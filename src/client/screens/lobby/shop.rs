//! Where a player in the lobby chooses his faction and his side, and buys his troops.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::lobby;
use crate::{
    battle::ArmyId,
    client::{
        describe::describe_unit,
        multiplayer::{room, send},
        render::Portraits,
        screens::{custom::catalog, custom_setup::lot_at, page::portrait},
        state::{GameData, rgb},
        widgets::{
            ACCENT, FAINT, INK, Look, OnPress, PAPER, TROUGH, caption, cycled, frame, row, small_button,
            stepped_setting, text,
        },
    },
    defs::{Catalog, Unit},
    files::Id,
    net::{GamePhase, GuestMessage, Session},
    setup::{CustomArmy, price, price_of_all, random_roster},
};

const TIME_TO_ECHO: Duration = Duration::from_secs(1);

/// What he last asked for. It is shown until the host has had time to answer, so that quick clicks add up.
#[derive(Resource, Default)]
pub(super) struct Basket(Option<(Instant, ArmyId, CustomArmy)>);

impl Basket {
    fn of(&self, session: &Session) -> Option<CustomArmy> {
        let army = session.room.seat().filter(|_| session.room.lobby.phase == GamePhase::Gathering)?.army;
        let listed = session.room.lobby.armies.get(army.index())?.purchase.as_ref()?;
        let asked = self.0.as_ref().filter(|(when, other, _)| when.elapsed() < TIME_TO_ECHO && *other == army);
        Some(asked.map_or(listed, |(.., asked)| asked).clone())
    }
}

fn own(world: &World) -> Option<CustomArmy> {
    world.resource::<Basket>().of(world.get_resource()?)
}

fn budget(world: &World) -> u32 {
    lobby(world).and_then(|lobby| lobby.budget).unwrap_or(0)
}

fn change(world: &mut World, edit: impl FnOnce(&mut CustomArmy, &World)) {
    let Some((mut army, seat)) = own(world).zip(room(world).and_then(|room| room.seat().cloned())) else { return };
    edit(&mut army, world);
    world.resource_mut::<Basket>().0 = Some((Instant::now(), seat.army, army.clone()));
    send(world, GuestMessage::Buy(army));
}

fn roll(army: &mut CustomArmy, world: &World) {
    let seed = world.resource::<Time<Real>>().elapsed().as_millis() as u64;
    let rules = catalog(world).rules.find("standard").unwrap_or_default();
    army.roster = random_roster(catalog(world), rules, army.faction, budget(world), seed);
}

fn with_one_more(army: &CustomArmy, unit: Id<Unit>, catalog: &Catalog, budget: u32) -> Option<CustomArmy> {
    let larger = CustomArmy { roster: [&army.roster[..], &[unit]].concat(), ..army.clone() };
    larger.objection(catalog, budget).is_none().then_some(larger)
}

pub(super) fn key(world: &World) -> impl PartialEq + Send + Sync + use<> {
    (own(world), budget(world), room(world).and_then(|room| Some(room.lobby.army_of(room.me()?)?.colour)))
}

pub(super) fn fill(
    In(shop): In<Entity>,
    (session, basket, data): (Option<Res<Session>>, Res<Basket>, Res<GameData>),
    mut portraits: Portraits,
    mut commands: Commands,
) {
    let Some((session, army)) = session.and_then(|session| basket.of(&session).map(|army| (session, army))) else {
        return;
    };
    let room = &session.room;
    let colour = room.me().and_then(|me| room.lobby.army_of(me)).map_or(INK, |listed| rgb(listed.colour));
    let catalog = &*data.catalog;
    commands.entity(shop).with_children(|shop| {
        let mut choices =
            shop.spawn((Node { margin: px(8).top(), flex_shrink: 0.0, ..row(18.0) }, children![faction_setting()]));
        let Some(budget) = room.lobby.budget else {
            let about = army.faction.map_or("A free company, which hires from the campaign's own list.", |id| {
                &catalog.factions[id].description
            });
            shop.spawn(text(about, 14.0, FAINT));
            return;
        };
        choices.with_child(side_setting());
        choices.with_child(small_button("Random", Look::Plain, OnPress::new(|world| change(world, roll))));
        choices.with_child(small_button(
            "Clear",
            Look::Plain,
            OnPress::new(|world| change(world, |army, _| army.roster.clear())),
        ));

        let spent = price_of_all(catalog, &army.roster);
        shop.spawn(text(
            format!("Your troops: {spent} of {budget} points. Click one here to sell it, and one below to buy it."),
            14.0,
            FAINT,
        ));
        let lot = lot_at(budget);
        let mut tile = |shelf: &mut ChildSpawnerCommands, id: Id<Unit>, (number, ink): (String, Color), look, press| {
            let unit = &catalog.units[id];
            let corner = Node { position_type: PositionType::Absolute, right: px(1), bottom: px(0), ..default() };
            let face = children![
                portrait(portraits.of(catalog, unit, colour), 44.0),
                (caption(number, 12.0, ink), corner, BackgroundColor(PAPER))
            ];
            shelf.spawn((
                Name::new(unit.name.clone()),
                frame(Node::default(), look, press),
                describe_unit(catalog, unit),
                face,
            ));
        };
        let shelf =
            || Node { flex_wrap: FlexWrap::Wrap, min_height: px(46), row_gap: px(2), flex_shrink: 0.0, ..row(2.0) };
        let mut roster = army.roster.clone();
        roster.sort_by_key(|id| id.index());
        shop.spawn((shelf(), BackgroundColor(TROUGH.darker(0.02)))).with_children(|bought| {
            for alike in roster.chunk_by(|a, b| a == b) {
                let id = alike[0];
                let sell = move |army: &mut CustomArmy, _: &World| {
                    army.roster.extract_if(.., |other| *other == id).take(lot).for_each(drop)
                };
                tile(
                    bought,
                    id,
                    (format!("×{}", alike.len()), INK),
                    Look::Plain,
                    OnPress::new(move |world| change(world, sell)),
                );
            }
        });
        let mut for_sale = catalog.for_sale(army.faction);
        for_sale.sort_by_key(|id| price(&catalog.units[*id]));
        shop.spawn(shelf()).with_children(|market| {
            for id in for_sale {
                let buy = move |army: &mut CustomArmy, world: &World| {
                    for _ in 0..lot {
                        with_one_more(army, id, self::catalog(world), budget)
                            .into_iter()
                            .for_each(|larger| *army = larger);
                    }
                };
                let can_buy = with_one_more(&army, id, catalog, budget).is_some();
                let cost = (price(&catalog.units[id]).to_string(), if can_buy { ACCENT } else { FAINT });
                tile(market, id, cost, Look::Plain.only_if(can_buy), OnPress::new(move |world| change(world, buy)));
            }
        });
    });
}

fn faction_setting() -> impl Bundle {
    let name = |world: &World| {
        own(world).and_then(|army| army.faction).map_or("Any", |id| &catalog(world).factions[id].name).into()
    };
    stepped_setting("Faction", name, |world, by| {
        change(world, |army, world| {
            let all: Vec<_> =
                [None].into_iter().chain(catalog(world).offered_factions().into_iter().map(Some)).collect();
            army.faction = cycled(&all, army.faction, by);
            roll(army, world);
        });
    })
}

fn side_setting() -> impl Bundle {
    stepped_setting(
        "Side",
        |world| own(world).map_or(0, |army| army.side + 1).to_string(),
        |world, by| {
            change(world, |army, world| {
                let sides: Vec<_> = (0..lobby(world).map_or(1, |lobby| lobby.armies.len())).collect();
                army.side = cycled(&sides, army.side, by);
            });
        },
    )
}
