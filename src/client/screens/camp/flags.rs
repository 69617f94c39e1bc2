//! The list of the warband's Flags, and the heading of the one that is chosen.

use bevy::prelude::*;

use super::{Camp, CampSources, CampTab, CampView, DOT, camp, press, state, twice};
use crate::{
    campaign::{CampChange, Company},
    client::{
        describe::describe_unit,
        render::Portraits,
        screens::page::portrait,
        widgets::{
            ACCENT, BAD, DIM, FAINT, GOOD, INK, Look, OnEnterKey, PAPER, Tooltip, bound, caption, cell, column, frame,
            pager, row, spread, text, text_box,
        },
    },
    files::counted,
};

const ON_A_PAGE: usize = 12;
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
    // A pager takes the room of one.
    let on_a_page = ON_A_PAGE - usize::from(companies.len() > ON_A_PAGE);
    let pages = companies.len().div_ceil(on_a_page);
    let page = view.camp.list_pages[0].min(pages.saturating_sub(1));
    let about = "Raises destroyed Flags and recruits for the rest, the veterans first, as far as the gold goes.";
    let count = caption(format!("{} of {} Flags", companies.len(), campaign.most_flags), 14.0, FAINT);
    left.spawn((
        Node { height: px(32), flex_shrink: 0.0, ..spread(4.0) },
        children![count, view.action("Refill all", CampChange::RefillAll, about)],
    ));
    for (flag, company) in companies.iter().enumerate().skip(page * on_a_page).take(on_a_page) {
        card(left, view, flag, company, portraits);
    }
    pager(left, (page, pages), |camp: &mut Camp| &mut camp.list_pages[0]);
    let levies = view.warband.levies(view.setting).len();
    if levies > 0 {
        let words =
            format!("And levies: {} soldiers in {}", view.warband.levy_soldiers(view.setting), counted(levies, "Flag"));
        let about = "More join as the march goes on. They fight as divisions, and make good their own losses.";
        left.spawn((text(words, 14.0, FAINT), Tooltip::new("Levies", about)));
    }
}

fn card(left: &mut ChildSpawnerCommands, view: CampView, flag: usize, company: &Company, portraits: &mut Portraits) {
    let choose = press(move |world| {
        let mut camp = world.resource_mut::<Camp>();
        camp.flag = flag;
        if camp.tab != CampTab::Training {
            camp.tab = CampTab::Flag;
        }
    });
    let look = bound(move |world| {
        Look::chosen_if(camp(world).flag == flag && matches!(camp(world).tab, CampTab::Training | CampTab::Flag))
    });
    let node = Node { height: px(39), flex_shrink: 0.0, overflow: Overflow::clip(), ..row(2.0) };
    let mut card = left.spawn((frame(node, Look::Plain, choose), look));
    let unit = view.unit_of(flag);
    let tint = if company.is_destroyed() || company.is_away { DIM } else { Color::WHITE };
    let picture = |image: ImageNode, width: f32| {
        (image, Node { width: px(width), height: px(width / 1.24), flex_shrink: 0.0, ..default() })
    };
    let face =
        unit.map(|unit| ImageNode::new(portraits.of(view.warband_catalog, unit, view.colour())).with_color(tint));
    unit.into_iter().for_each(|unit| _ = card.insert(describe_unit(view.warband_catalog, unit)));
    let full = unit.map_or(1, |unit| view.warband.full_strength(unit, view.setting));
    let (state, ink) = match unit {
        None => ("Not in the data".into(), BAD),
        Some(_) if company.is_away => ("Still at home".into(), DIM),
        Some(_) if company.is_destroyed() => ("Destroyed".into(), BAD),
        Some(_) if company.wounded > 0 => (format!("{} of {full}, {} hurt", company.fit, company.wounded), FAINT),
        Some(_) => (format!("{} of {full}", company.fit), FAINT),
    };
    let level = unit.map(|unit| format!("Level {}", unit.kit.level)).unwrap_or_default();
    let due = if !company.perks_on_offer(view.setting.catalog).is_empty() {
        "New perk".into()
    } else if company.practice > 0 && view.warband.trains_by_hand {
        format!("{} to spend", company.practice)
    } else {
        String::new()
    };
    let bar = |soldiers: u32, colour| {
        (Node { width: percent(100.0 * soldiers as f32 / full as f32), ..default() }, BackgroundColor(colour))
    };
    let strength = children![bar(company.fit, view.colour()), bar(company.wounded, DIM)];
    let lines = children![
        (spread(2.0), children![cell(company.name.clone(), 128.0, 14.0, INK), caption(level, 11.0, ACCENT)]),
        (spread(2.0), children![caption(state, 11.0, ink), caption(due, 11.0, GOOD)]),
        (Node { height: px(3), flex_shrink: 0.0, ..default() }, BackgroundColor(PAPER), strength),
    ];
    card.with_child(picture(face.unwrap_or(ImageNode::solid_color(Color::NONE)), 45.0));
    card.with_child((Node { width: px(172), ..column(0.0) }, lines));
    card.with_child(picture(ImageNode::new(view.banner_of(flag, portraits)).with_color(tint), 35.0));
}

fn rename(world: &mut World, name: &str) {
    state::make(world, &CampChange::Rename { flag: camp(world).flag, name: name.into() });
}

pub(super) fn heading(middle: &mut ChildSpawnerCommands, view: CampView, company: &Company, portraits: &mut Portraits) {
    let flag = view.camp.flag;
    let change = press(move |world| state::make(world, &CampChange::ChangeBanner { flag }));
    let tip =
        Tooltip::new("Its banner", "Click for another. In battle, a banner among its gear is flown in its place.");
    let banner = (frame(default(), Look::Plain, change), children![portrait(view.banner_of(flag, portraits), 56.0)]);
    middle.spawn(row(10.0)).with_child((Name::new("Banner"), banner, tip)).with_children(|heading| {
        heading
            .spawn(Node { flex_grow: 1.0, ..column(5.0) })
            .with_children(|lines| name_and_record(lines, view, company));
    });
}

fn name_and_record(middle: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    let (flag, sheet) = (view.camp.flag, company.sheet(view.setting.catalog));
    middle.spawn(spread(8.0)).with_children(|line| {
        let saved = company.name.clone();
        let name_box = text_box(("Name box", px(260), LONGEST_NAME), move |_| saved.clone(), |_, _| {});
        line.spawn((name_box, OnEnterKey(rename), Tooltip::new("Its name", "Type another, and press Enter.")));
        line.spawn(row(6.0)).with_children(|actions| {
            match &sheet {
                Some(_) if company.is_destroyed() => {
                    let about = "It keeps its levels and its training.";
                    actions.spawn(view.action("Raise at the shrine", CampChange::Shrine { flag }, about));
                }
                Some(sheet) if company.vacancies(view.warband.full_strength(sheet.unit, view.setting)) > 0 => {
                    let (soldiers, _) = view.warband.recruits_for(flag, sheet.unit, view.setting);
                    let about = "Recruits take the places of the dead, and not of the wounded.";
                    actions.spawn(view.action(&format!("Recruit {soldiers}"), CampChange::Recruit { flag }, about));
                }
                _ => {}
            }
            let dismiss = move |world: &mut World| state::make(world, &CampChange::Dismiss { flag });
            actions.spawn(twice("Dismiss", "It leaves, and its gear stays.", dismiss));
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
