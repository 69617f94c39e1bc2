//! What a battle has brought the warband, and what it has cost.

use bevy::prelude::*;

use super::{CampSources, CampView, camp, report::colour_of};
use crate::{
    battle::Battle,
    campaign::{FlagReturn, MarchProgress, Spoils},
    client::{
        describe::describe_item,
        render::Portraits,
        screens::page::portrait,
        widgets::{ACCENT, BAD, DIM, FAINT, GOOD, INK, TROUGH, caption, cell, column, row, text},
    },
    files::counted,
};

const MOST_ROWS: usize = 14;
const MOST_ITEMS: usize = 9;

/// Returns false if the battle on the screen is not the last that the warband has settled.
pub(in crate::client::screens) fn spoils_of_this_battle(world: &World) -> bool {
    camp(world).spoils.as_ref().is_some_and(|spoils| spoils.scenario == world.resource::<Battle>().scenario_id())
}

pub(in crate::client::screens) fn fill_spoils(
    In(place): In<Entity>,
    (mut sources, mut portraits): (CampSources, Portraits),
    mut commands: Commands,
) {
    let Some((view, spoils)) = sources.view().and_then(|view| Some((view, view.camp.spoils.as_ref()?))) else { return };
    commands.entity(place).with_children(|halves| {
        halves.spawn(Node { width: px(300), ..column(5.0) }).with_children(|left| gains(left, view, spoils));
        halves.spawn(column(2.0)).with_children(|table| {
            let headings = [("", 212.0), ("Felled", 60.0), ("Dead", 56.0), ("Wounded", 76.0), ("Experience", 240.0)];
            let headings = headings.map(|(words, width)| cell(words, width, 14.0, FAINT));
            table.spawn((row(0.0), Children::spawn(SpawnIter(headings.into_iter()))));
            spoils.flags.iter().take(MOST_ROWS).for_each(|back| line(table, view, back, &mut portraits));
            if spoils.flags.len() > MOST_ROWS {
                table.spawn(text("The camp's report has the rest.", 13.0, DIM));
            }
        });
    });
}

fn gains(left: &mut ChildSpawnerCommands, view: CampView, spoils: &Spoils) {
    let catalog = view.setting.catalog;
    if spoils.progress == MarchProgress::MarchWon {
        left.spawn(text("The march is won!", 30.0, GOOD));
    }
    left.spawn(text(format!("{} gold", spoils.reward.saturating_add(spoils.loot)), 26.0, ACCENT));
    let sources = [(spoils.reward, "as a reward"), (spoils.loot, "from the field")];
    let sources: Vec<_> =
        sources.iter().filter(|(gold, _)| *gold > 0).map(|(gold, how)| format!("{gold} {how}")).collect();
    left.spawn(text(sources.join(", and "), 13.0, FAINT));
    for id in spoils.items.iter().take(MOST_ITEMS) {
        let mut line = left.spawn(text(view.setting.item_name(id).to_owned(), 16.0, GOOD));
        catalog.items.find(id).into_iter().for_each(|item| _ = line.insert(describe_item(catalog, item)));
    }
    if spoils.items.len() > MOST_ITEMS {
        left.spawn(text(format!("and {} more", spoils.items.len() - MOST_ITEMS), 14.0, GOOD));
    }
    let dead: u32 = spoils.flags.iter().map(|back| back.dead).sum();
    let returning = 100.0 * view.setting.campaign.rest;
    let mut buried = match dead {
        0 => "The warband buries nobody.".to_owned(),
        _ => format!("The warband buries {}.", counted(dead as usize, "soldier")),
    };
    if spoils.progress == MarchProgress::BattleWon && spoils.flags.iter().any(|back| back.wounded > 0) {
        buried += &format!(" {returning:.0}% of its wounded mend on the road.");
    }
    left.spawn((text(buried, 16.0, INK), Node { margin: px(8).top(), ..default() }));
    spoils.notes.iter().for_each(|(mood, words)| _ = left.spawn(text(words.clone(), 14.0, colour_of(*mood))));
}

fn line(table: &mut ChildSpawnerCommands, view: CampView, back: &FlagReturn, portraits: &mut Portraits) {
    let Some(company) = view.warband.companies.get(back.company) else { return };
    let Some(sheet) = company.sheet(view.setting.catalog) else { return };
    let [from, to] = [0, 1].map(|more| sheet.progression.experience_for(sheet.kit.level + more));
    let share = |experience: f64| ((experience - from) / (to - from)).clamp(0.0, 1.0) * 100.0;
    let (had, has) = (share(company.mean_experience() - back.experience), share(company.mean_experience()));
    let part = |width: f64, colour: Color| (Node { width: percent(width), ..default() }, BackgroundColor(colour));
    let bar = Node { width: px(80), height: px(7), margin: px(8).right(), ..default() };
    let (outcome, colour) = match back.new_level {
        _ if back.is_destroyed => ("Destroyed".into(), BAD),
        Some(level) => (format!("Level {level}: a new perk"), GOOD),
        None => (format!("Level {}", sheet.kit.level), FAINT),
    };
    let number =
        |count: u32, width: f32, colour| cell(count.to_string(), width, 15.0, if count > 0 { colour } else { DIM });
    table.spawn((
        row(0.0),
        children![
            portrait(view.banner_of(back.company, portraits), 29.0),
            cell(format!(" {}", company.name), 176.0, 15.0, INK),
            number(back.felled, 60.0, INK),
            number(back.dead, 56.0, BAD),
            number(back.wounded, 76.0, INK),
            cell(format!("+{:.0}", back.experience), 52.0, 15.0, ACCENT),
            (bar, BackgroundColor(TROUGH), children![part(had, FAINT), part(has - had, ACCENT)]),
            caption(outcome, 14.0, colour),
        ],
    ));
}
