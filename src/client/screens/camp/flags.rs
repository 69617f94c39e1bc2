//! The list of the warband's Flags, and the heading of the one that is chosen.

use bevy::prelude::*;

use super::{Camp, DOT, Scene, Tab, cell, press, spread, state};
use crate::{
    campaign::{CampChange, Company},
    client::{
        describe::describe_unit,
        render::Portraits,
        screens::typing::{Typing, text_box},
        state::usual_colour,
        widgets::{ACCENT, BAD, DIM, FAINT, GOOD, INK, Look, PAPER, Tooltip, caption, column, frame, pager, row, text},
    },
    files::counted,
};

const ON_A_PAGE: usize = 8;

pub(super) fn list(left: &mut ChildSpawnerCommands, scene: Scene, portraits: &mut Portraits) {
    let (companies, campaign) = (&scene.warband.companies, scene.setting.campaign);
    let pages = companies.len().div_ceil(ON_A_PAGE);
    let leaf = scene.camp.leaves[0].min(pages.saturating_sub(1));
    let about = format!(
        "{:.0}% of the wounded return, and the enemy is {:.0}% stronger for the rest of the march.",
        campaign.rest * 100.0,
        campaign.delay * 100.0
    );
    let count = caption(format!("{} of {} Flags", companies.len(), campaign.most_flags), 15.0, FAINT);
    left.spawn((
        Node { height: px(36), flex_shrink: 0.0, ..spread(8.0) },
        children![count, scene.deed("Rest for a day", CampChange::Rest, &about)],
    ));
    for (flag, company) in companies.iter().enumerate().skip(leaf * ON_A_PAGE).take(ON_A_PAGE) {
        card(left, scene, flag, company, portraits);
    }
    pager(left, (leaf, pages), |camp: &mut Camp| &mut camp.leaves[0]);
}

fn card(left: &mut ChildSpawnerCommands, scene: Scene, flag: usize, company: &Company, portraits: &mut Portraits) {
    let choose = press(move |world| {
        let mut camp = world.resource_mut::<Camp>();
        (camp.flag, camp.tab) = (flag, if camp.tab == Tab::Gear { Tab::Gear } else { Tab::Training });
    });
    let is_chosen = scene.camp.flag == flag && matches!(scene.camp.tab, Tab::Training | Tab::Gear);
    let node = Node { height: px(57), flex_shrink: 0.0, overflow: Overflow::clip(), ..row(2.0) };
    let (mut card, unit) = (left.spawn(frame(node, Look::chosen_if(is_chosen), choose)), scene.unit_of(flag));
    let mut portrait =
        (ImageNode::solid_color(Color::NONE), Node { width: px(62), height: px(50), flex_shrink: 0.0, ..default() });
    if let Some(unit) = unit {
        let tint = if company.is_destroyed() { DIM } else { Color::WHITE };
        portrait.0 = ImageNode::new(portraits.of(scene.mustered, unit, usual_colour(0))).with_color(tint);
        card.insert(describe_unit(scene.mustered, unit));
    }
    let (state, ink) = match unit {
        None => ("Not in the data".into(), BAD),
        Some(_) if company.is_destroyed() => ("Destroyed".into(), BAD),
        Some(unit) if company.wounded > 0 => {
            (format!("{} of {}, {} wounded", company.fit, unit.soldiers, company.wounded), FAINT)
        }
        Some(unit) => (format!("{} of {}", company.fit, unit.soldiers), FAINT),
    };
    let level = unit.map(|unit| format!("Level {}", unit.kit.level)).unwrap_or_default();
    let practice = if company.practice > 0 { format!("{} to spend", company.practice) } else { String::new() };
    let bar = |soldiers: u32, colour| {
        let share = unit.map_or(0.0, |unit| soldiers as f32 / unit.soldiers as f32);
        (Node { width: percent(100.0 * share), ..default() }, BackgroundColor(colour))
    };
    let strength = children![bar(company.fit, usual_colour(0)), bar(company.wounded, DIM)];
    let lines = children![
        (spread(8.0), children![cell(company.name.clone(), 126.0, 15.0, INK), caption(practice, 11.0, GOOD)]),
        (spread(8.0), children![caption(state, 12.0, ink), caption(level, 12.0, ACCENT)]),
        (Node { height: px(4), ..default() }, BackgroundColor(PAPER), strength),
    ];
    card.with_child(portrait).with_child((Node { width: px(190), ..column(2.0) }, lines));
}

pub(super) fn heading(middle: &mut ChildSpawnerCommands, scene: Scene, company: &Company) {
    let (flag, sheet) = (scene.camp.flag, company.sheet(scene.setting.catalog));
    let typed = if let Some(Typing::FlagName(typed)) = &scene.screen.typing { Some(typed.as_str()) } else { None };
    middle.spawn(spread(8.0)).with_children(|line| {
        let name = text_box(&company.name, typed, Typing::FlagName(String::new()));
        line.spawn((name, Tooltip::new("Its name", "Click, type another, and press Enter.")));
        line.spawn(row(6.0)).with_children(|deeds| {
            match &sheet {
                Some(_) if company.is_destroyed() => {
                    let about = "It keeps its levels and its training.";
                    deeds.spawn(scene.deed("Raise at the shrine", CampChange::Shrine { flag }, about));
                }
                Some(sheet) if company.vacancies(sheet.unit) > 0 => {
                    let (soldiers, _) = scene.warband.levy(flag, sheet.unit, scene.setting);
                    let about = "Recruits take the places of the dead, and not of the wounded.";
                    deeds.spawn(scene.deed(&format!("Recruit {soldiers}"), CampChange::Recruit { flag }, about));
                }
                _ => {}
            }
            let dismiss = move |world: &mut World| state::make(world, &CampChange::Dismiss { flag });
            deeds.spawn(scene.twice("Dismiss", "It leaves for good, and its gear stays.", dismiss));
        });
    });
    let record = company.record;
    let deeds = [
        format!("{}, {} won", counted(record.battles as usize, "battle"), record.victories),
        format!("{} felled", record.felled),
        format!("{} broken", counted(record.broken as usize, "Flag")),
        format!("{} buried", record.buried),
    ];
    let falls =
        (record.times_destroyed > 0).then(|| format!("destroyed {}", counted(record.times_destroyed as usize, "time")));
    let kind = sheet.map_or(&company.unit, |sheet| &sheet.unit.name).clone();
    middle.spawn(text([kind].into_iter().chain(deeds).chain(falls).collect::<Vec<_>>().join(DOT), 13.0, FAINT));
}
