//! The battles on offer: each one's ground, enemy and reward.

use bevy::prelude::*;

use super::{CampSources, CampView, DOT, left_battles, press, state};
use crate::{
    campaign::Offer,
    client::{
        describe::{describe_item, describe_unit},
        render::{Portraits, paint_map},
        replay::{self, OpenMode, ReplaySession},
        state::usual_colour,
        widgets::{
            ACCENT, FAINT, GOOD, INK, Look, PAPER, TROUGH, Tooltip, button, caption, cell, column, minutes_and_seconds,
            row, small_button, spread, text,
        },
    },
    files::counted,
    record::ListedRecording,
};

const MAP: Vec2 = Vec2::new(162.0, 117.0);

/// By seed.
type OfferMaps = Vec<(u64, Handle<Image>)>;

pub(super) fn fill_list(
    In(right): In<Entity>,
    session: Res<ReplaySession>,
    mut sources: CampSources,
    mut portraits: Portraits,
    mut maps: Local<OfferMaps>,
    mut commands: Commands,
) {
    if sources.data.is_changed() {
        maps.clear();
    }
    if let Some(view) = sources.view() {
        let left = left_battles::recordings_of(view.warband, &session);
        commands.entity(right).with_children(|right| list(right, view, &left, &mut maps, &mut portraits));
    }
}

fn list(
    right: &mut ChildSpawnerCommands,
    view: CampView,
    left: &[ListedRecording],
    maps: &mut OfferMaps,
    portraits: &mut Portraits,
) {
    let (catalog, offers) = (view.setting.catalog, view.warband.offers(view.setting));
    maps.retain(|(seed, _)| offers.iter().any(|offer| offer.seed == *seed));
    for offer in offers {
        if maps.iter().all(|(seed, _)| *seed != offer.seed)
            && let Ok((catalog, field)) = offer.field(&catalog.files)
        {
            maps.push((offer.seed, portraits.hang(paint_map(&catalog.battlefields[field], &catalog))));
        }
        let map = maps.iter().find(|(seed, _)| *seed == offer.seed).map(|(_, map)| map.clone()).unwrap_or_default();
        let node =
            Node { height: px(178), padding: px(6).all(), border_radius: BorderRadius::all(px(5)), ..column(5.0) };
        right.spawn((node, BackgroundColor(TROUGH.darker(0.02)))).with_children(|card| {
            card.spawn(Node { column_gap: px(10), height: px(MAP.y), overflow: Overflow::clip(), ..default() })
                .with_children(|top| {
                    let ground = Tooltip::new("The ground", "You come from the left, and the enemy from the right.");
                    let node = Node {
                        width: px(MAP.x),
                        height: px(MAP.y),
                        flex_shrink: 0.0,
                        justify_content: JustifyContent::Center,
                        align_items: AlignItems::Center,
                        ..default()
                    };
                    top.spawn((ImageNode::new(map), node, ground)).with_children(|map| resume(map, view, left, &offer));
                    top.spawn(Node { width: px(210), ..column(2.0) }).with_children(|lines| terms(lines, view, &offer));
                });
            card.spawn(spread(8.0)).with_children(|foot| {
                foot.spawn(Node { width: px(280), ..row(0.0) })
                    .with_children(|host| enemies(host, view, &offer, portraits));
                foot.spawn(button("March", Look::Primary, press(move |world| state::march_to(world, offer.clone()))));
            });
        });
    }
}

/// A button over the map of a road on which a battle was left.
fn resume(map: &mut ChildSpawnerCommands, view: CampView, recordings: &[ListedRecording], offer: &Offer) {
    let Some(left) = left_battles::unfinished(recordings, view.warband, offer) else { return };
    let seconds = left.summary.as_ref().map_or(0.0, |summary| summary.seconds);
    let path = left.path.clone();
    let open = press(move |world| replay::open(world, path.clone(), OpenMode::Resume));
    let tip = Tooltip::new(
        "Resume the battle",
        "It goes on with the Flags as they marched. What you have changed in camp since is kept, and counts from the next.",
    );
    map.spawn((small_button(&format!("Resume at {}", minutes_and_seconds(seconds)), Look::Primary, open), tip));
}

fn terms(lines: &mut ChildSpawnerCommands, view: CampView, offer: &Offer) {
    let catalog = view.setting.catalog;
    let level = offer.enemies.iter().map(|enemy| enemy.level).max().unwrap_or(1);
    lines.spawn(cell(offer.way.clone(), 210.0, 18.0, ACCENT));
    lines.spawn(cell(offer.foe.clone(), 210.0, 15.0, INK));
    let host = format!("{}{DOT}level {level}{DOT}{:?} AI", counted(offer.enemies.len(), "Flag"), offer.difficulty);
    lines.spawn(cell(host, 210.0, 13.0, FAINT));
    let odds = format!("{:.0} points against your {:.0}", offer.points(catalog), view.warband.points(catalog));
    lines.spawn((
        cell(odds, 210.0, 13.0, FAINT),
        Tooltip::new("Points", "What the soldiers on each side cost. Levels and gear are not counted."),
    ));
    let mut reward =
        lines.spawn(text(format!("Reward: {}", view.setting.spoils(offer.gold, offer.item.as_slice())), 14.0, GOOD));
    if let Some(item) = offer.item.as_ref().and_then(|id| catalog.items.find(id).ok()) {
        reward.insert(describe_item(catalog, item));
    }
}

fn enemies(host: &mut ChildSpawnerCommands, view: CampView, offer: &Offer, portraits: &mut Portraits) {
    let catalog = view.setting.catalog;
    for (enemy, sheet) in offer.enemies.iter().filter_map(|enemy| Some((enemy, enemy.sheet(catalog)?))) {
        let loot = view.setting.spoils(enemy.gold, enemy.item.as_slice());
        let body = format!("If destroyed, it leaves {loot}.\n{}", describe_unit(catalog, sheet.unit).body);
        let tip = Tooltip::new(format!("{} {}, level {}", enemy.soldiers, sheet.unit.name, enemy.level), body);
        let node = Node {
            width: px(44),
            min_width: px(0),
            justify_content: JustifyContent::Center,
            overflow: Overflow::clip(),
            ..default()
        };
        let portrait = ImageNode::new(portraits.of(catalog, sheet.unit, usual_colour(1)));
        let count = Node { position_type: PositionType::Absolute, right: px(1), bottom: px(0), ..default() };
        let face = children![
            (portrait, Node { width: px(52), height: px(42), flex_shrink: 0.0, ..default() }),
            (caption(enemy.soldiers.to_string(), 11.0, INK), count, BackgroundColor(PAPER)),
        ];
        host.spawn((node, tip, face));
    }
}
