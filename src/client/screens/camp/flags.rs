//! The list of the warband's Flags, and the heading of the one that is chosen.

use bevy::prelude::*;

use super::{Camp, CampSources, CampTab, CampView, DOT, camp, press, state, twice};
use crate::{
    campaign::{CampChange, Company},
    client::{
        describe::describe_unit,
        render::Portraits,
        widgets::{
            ACCENT, BAD, DIM, FAINT, GOOD, INK, Look, OnEnterKey, PAPER, Tooltip, bound, caption, cell, column, frame,
            pager, row, spread, text, text_box,
        },
    },
    files::counted,
};

const ON_A_PAGE: usize = 8;
const LONGEST_NAME: usize = 60;

pub(super) fn fill_list(
    In(left): In<Entity>,
    mut sources: CampSources,
    mut portraits: Portraits,
    mut commands: Commands,
) {
    if let Some(view) = sources.view() {
        commands.entity(left).with_children(|left| list(left, view, &mut portraits));
    }
}

fn list(left: &mut ChildSpawnerCommands, view: CampView, portraits: &mut Portraits) {
    let (companies, campaign) = (&view.warband.companies, view.setting.campaign);
    let pages = companies.len().div_ceil(ON_A_PAGE);
    let page = view.camp.list_pages[0].min(pages.saturating_sub(1));
    let about = format!(
        "{:.0}% of the wounded return, and the enemy is {:.0}% stronger for the rest of the march.",
        campaign.rest * 100.0,
        campaign.delay * 100.0
    );
    let count = caption(format!("{} of {} Flags", companies.len(), campaign.most_flags), 15.0, FAINT);
    left.spawn((
        Node { height: px(36), flex_shrink: 0.0, ..spread(8.0) },
        children![count, view.action("Rest for a day", CampChange::Rest, &about)],
    ));
    for (flag, company) in companies.iter().enumerate().skip(page * ON_A_PAGE).take(ON_A_PAGE) {
        card(left, view, flag, company, portraits);
    }
    pager(left, (page, pages), |camp: &mut Camp| &mut camp.list_pages[0]);
}

fn card(left: &mut ChildSpawnerCommands, view: CampView, flag: usize, company: &Company, portraits: &mut Portraits) {
    let choose = press(move |world| {
        let mut camp = world.resource_mut::<Camp>();
        camp.flag = flag;
        if camp.tab != CampTab::Gear {
            camp.tab = CampTab::Training;
        }
    });
    let look = bound(move |world| {
        Look::chosen_if(camp(world).flag == flag && matches!(camp(world).tab, CampTab::Training | CampTab::Gear))
    });
    let node = Node { height: px(57), flex_shrink: 0.0, overflow: Overflow::clip(), ..row(2.0) };
    let mut card = left.spawn((frame(node, Look::Plain, choose), look));
    let unit = view.unit_of(flag);
    let mut portrait =
        (ImageNode::solid_color(Color::NONE), Node { width: px(62), height: px(50), flex_shrink: 0.0, ..default() });
    if let Some(unit) = unit {
        let tint = if company.is_destroyed() { DIM } else { Color::WHITE };
        portrait.0 = ImageNode::new(portraits.of(view.warband_catalog, unit, view.colour())).with_color(tint);
        card.insert(describe_unit(view.warband_catalog, unit));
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
    let strength = children![bar(company.fit, view.colour()), bar(company.wounded, DIM)];
    let lines = children![
        (spread(8.0), children![cell(company.name.clone(), 126.0, 15.0, INK), caption(practice, 11.0, GOOD)]),
        (spread(8.0), children![caption(state, 12.0, ink), caption(level, 12.0, ACCENT)]),
        (Node { height: px(4), ..default() }, BackgroundColor(PAPER), strength),
    ];
    card.with_child(portrait).with_child((Node { width: px(190), ..column(2.0) }, lines));
}

fn rename(world: &mut World, name: &str) {
    state::make(world, &CampChange::Rename { flag: camp(world).flag, name: name.into() });
}

pub(super) fn heading(middle: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    let (flag, sheet) = (view.camp.flag, company.sheet(view.setting.catalog));
    middle.spawn(spread(8.0)).with_children(|line| {
        let saved = company.name.clone();
        let name_box = text_box(("Name box", px(170), LONGEST_NAME), move |_| saved.clone(), |_, _| {});
        line.spawn((name_box, OnEnterKey(rename), Tooltip::new("Its name", "Type another, and press Enter.")));
        line.spawn(row(6.0)).with_children(|actions| {
            match &sheet {
                Some(_) if company.is_destroyed() => {
                    let about = "It keeps its levels and its training.";
                    actions.spawn(view.action("Raise at the shrine", CampChange::Shrine { flag }, about));
                }
                Some(sheet) if company.vacancies(sheet.unit) > 0 => {
                    let (soldiers, _) = view.warband.levy(flag, sheet.unit, view.setting);
                    let about = "Recruits take the places of the dead, and not of the wounded.";
                    actions.spawn(view.action(&format!("Recruit {soldiers}"), CampChange::Recruit { flag }, about));
                }
                _ => {}
            }
            let dismiss = move |world: &mut World| state::make(world, &CampChange::Dismiss { flag });
            actions.spawn(twice("Dismiss", "It leaves for good, and its gear stays.", dismiss));
        });
    });
    let record = company.record;
    let actions = [
        format!("{}, {} won", counted(record.battles as usize, "battle"), record.victories),
        format!("{} felled", record.felled),
        format!("{} broken", counted(record.broken as usize, "Flag")),
        format!("{} buried", record.buried),
    ];
    let falls =
        (record.times_destroyed > 0).then(|| format!("destroyed {}", counted(record.times_destroyed as usize, "time")));
    let kind = sheet.map_or(&company.unit, |sheet| &sheet.unit.name).clone();
    middle.spawn(text([kind].into_iter().chain(actions).chain(falls).collect::<Vec<_>>().join(DOT), 13.0, FAINT));
}
