//! The field that has been chosen on the map: its ground, its enemy and its reward.

use bevy::prelude::*;

use super::{CampView, map::MapPictures, press, preview::points_in_words, state};
use crate::{
    campaign::{CampChange, Offer},
    client::{
        describe::{DOT, describe_item, describe_unit},
        render::{Portraits, paint_map},
        state::{rgb, usual_colour},
        widgets::{ACCENT, BAD, FAINT, GOOD, INK, Look, PAPER, Tooltip, button, caption, cell, column, spread, text},
    },
    defs::{BattleKind, army_colours},
    files::counted,
    setup::with_field_of_a_place,
};

const GROUND: Vec2 = Vec2::new(224.0, 162.0);
const TERMS_WIDTH: f32 = 380.0;
const FIELDS_KEPT: usize = 6;
const MOST_FACES: usize = 10;

/// `is_next` is false while an unfinished battle comes first.
pub(super) fn fill_panel(
    panel: &mut ChildSpawnerCommands,
    view: CampView,
    (offer, is_next): (Offer, bool),
    pictures: &mut MapPictures,
    portraits: &mut Portraits,
) {
    let plan = view.warband.field_plan(&offer, view.setting);
    if pictures.fields.iter().all(|(painted, _)| *painted != plan)
        && let Ok((catalog, field)) = with_field_of_a_place(&view.setting.catalog.files, &plan)
    {
        pictures.fields.truncate(FIELDS_KEPT);
        pictures.fields.insert(0, (plan.clone(), portraits.hang(paint_map(&catalog.battlefields[field], &catalog))));
    }
    let ground = pictures.fields.iter().find(|(painted, _)| *painted == plan).map(|(_, picture)| picture.clone());
    let node = Node { width: px(GROUND.x), height: px(GROUND.y), flex_shrink: 0.0, ..default() };
    panel.spawn((
        ImageNode::new(ground.unwrap_or_default()),
        node,
        Tooltip::new("The ground", "You come from the left."),
    ));
    panel
        .spawn(Node { width: px(TERMS_WIDTH), flex_shrink: 0.0, ..column(2.0) })
        .with_children(|lines| terms(lines, view, &offer));
    let right = Node { flex_grow: 1.0, justify_content: JustifyContent::SpaceBetween, ..column(4.0) };
    panel.spawn(right).with_children(|right| {
        let faces = Node { flex_wrap: FlexWrap::Wrap, width: px(280), row_gap: px(4), ..default() };
        right.spawn(faces).with_children(|faces| enemies(faces, view, &offer, portraits));
        let look = if is_next { Look::Primary } else { Look::Plain };
        let march = button("March", look, press(move |world| state::march_to(world, offer.clone())));
        right.spawn((spread(8.0), children![text(reminder(view), 12.0, ACCENT), march]));
    });
}

/// Of what the player may have forgotten to do.
fn reminder(view: CampView) -> &'static str {
    let CampView { warband, setting, .. } = view;
    let mut companies = warband.companies.iter().filter(|company| !company.is_away && !company.is_destroyed());
    if companies.any(|company| !company.perks_on_offer(setting.catalog).is_empty()) {
        "A Flag has a perk to choose."
    } else if view.refusal(&CampChange::RefillAll).is_none() {
        "Your ranks are not full."
    } else {
        ""
    }
}

fn terms(lines: &mut ChildSpawnerCommands, view: CampView, offer: &Offer) {
    let CampView { warband, setting, .. } = view;
    let catalog = setting.catalog;
    lines.spawn(cell(format!("{} at {}", offer.kind_name(), offer.place), TERMS_WIDTH, 20.0, ACCENT));
    let faction = offer.warlord.as_ref().and_then(|warlord| catalog.factions.find(&warlord.faction).ok());
    let faction = faction.map(|id| &catalog.factions[id]);
    let of_faction =
        faction.filter(|faction| faction.name != offer.foe).map(|faction| format!("{DOT}{}", faction.name));
    let mut foe = lines.spawn(cell(format!("{}{}", offer.foe, of_faction.unwrap_or_default()), TERMS_WIDTH, 16.0, INK));
    if let Some(faction) = faction {
        let about = match offer.can_take_the_warlord(setting) {
            true => {
                "He has run out of luck. Cut his own Flag down to a quarter to take him, or he comes back stronger."
            }
            false => "He will slip away if he is beaten, and come back stronger.",
        };
        foe.insert(Tooltip::new(&faction.name, format!("{}\n{about}", faction.description)));
    }
    let respite = setting.campaign.host.as_ref().filter(|_| offer.kind == BattleKind::Rearguard);
    let respite = respite.map(|host| format!(" To win gains {} on the host.", counted(host.respite as usize, "day")));
    lines.spawn(text(format!("{}{}", offer.aim(), respite.unwrap_or_default()), 13.0, FAINT));
    let caught = offer.is_caught.then(|| "The host has caught you on the way.".to_owned());
    caught.or(offer.history()).into_iter().for_each(|words| _ = lines.spawn(text(words, 13.0, BAD)));

    let level = offer.enemies.last().map_or(1, |enemy| enemy.level);
    let own = points_in_words(warband, setting);
    let odds = format!("{:.0} points of level {level}, against your {own}", offer.points(catalog));
    let about = format!(
        "What the soldiers on each side cost. Levels and gear are not counted.\n{} soldiers in {}, against your {}.\nTheir command is {:?}.",
        offer.soldiers(),
        counted(offer.enemies.len(), "Flag"),
        warband.soldiers(setting),
        offer.difficulty
    );
    lines.spawn((cell(odds, TERMS_WIDTH, 14.0, INK), Tooltip::new("Points", about)));
    let way = format!("{DOT}{}", offer.way);
    let mut reward = lines.spawn(match offer.gold == 0 && offer.item.is_none() {
        true => text(format!("No reward but the loot{way}"), 14.0, FAINT),
        false => text(format!("Reward: {}{way}", setting.spoils(offer.gold, offer.item.as_slice())), 14.0, GOOD),
    });
    if let Some(item) = offer.item.as_ref().and_then(|id| catalog.items.find(id).ok()) {
        reward.insert(describe_item(catalog, item));
    }
}

/// A face for each unit, with its soldiers in all.
fn enemies(faces: &mut ChildSpawnerCommands, view: CampView, offer: &Offer, portraits: &mut Portraits) {
    let catalog = view.setting.catalog;
    let theirs = offer.warlord.as_ref().and_then(|warlord| catalog.factions.find(&warlord.faction).ok());
    let factions = [view.warband.faction(catalog), theirs].map(|id| (None, id.map(|id| &catalog.factions[id])));
    let colour = army_colours(&factions).pop().map_or(usual_colour(1), rgb);
    let kinds = offer.enemies.iter().enumerate();
    let kinds = kinds.filter(|(index, enemy)| offer.enemies[..*index].iter().all(|other| other.unit != enemy.unit));
    for (first, sheet) in kinds.filter_map(|(_, enemy)| Some((enemy, enemy.sheet(catalog)?))).take(MOST_FACES) {
        let all = || offer.enemies.iter().filter(|enemy| enemy.unit == first.unit);
        let soldiers: u32 = all().map(|enemy| enemy.soldiers).sum();
        let items: Vec<_> = all().filter_map(|enemy| enemy.item.clone()).collect();
        let loot = view.setting.spoils(all().map(|enemy| enemy.gold).sum(), &items);
        let body = format!("They carry {loot}.\n{}", describe_unit(catalog, sheet.unit).body);
        let title = format!("{} of {}, level {}", counted(all().count(), "Flag"), sheet.unit.name, first.level);
        let count = Node { position_type: PositionType::Absolute, right: px(2), bottom: px(0), ..default() };
        let portrait = ImageNode::new(portraits.of(catalog, sheet.unit, colour));
        let node = Node { width: px(56), height: px(46), ..default() };
        let count = (caption(soldiers.to_string(), 12.0, INK), count, BackgroundColor(PAPER));
        faces.spawn((portrait, node, Tooltip::new(title, body), children![count]));
    }
}
