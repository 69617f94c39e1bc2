//! The page that lists the player's mods.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{
    mod_list::{ListedMod, ModList, read_list, reorder, switch, take_dropped},
    page::{ListPage, foot, paper, spawn_dimmed},
};
use crate::client::{
    state::{Backdrop, ErrorNotice, Screen, installed_mods, mod_folder},
    widgets::*,
};

const ON_A_PAGE: usize = 10;
const MOST_COLLISIONS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ModList>().add_systems(OnEnter(Screen::Mods), (read_list, spawn_screen));
    app.add_systems(OnExit(Screen::Mods), |mut list: ResMut<ModList>| list.said = None);
    let has_changed = |list: Res<ModList>| list.installed != installed_mods();
    let is_due = in_state(Screen::Mods).and_then(on_real_timer(Duration::from_secs(1))).and_then(has_changed);
    app.add_systems(Update, (read_list.run_if(is_due), take_drops));
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop.clone() else { continue };
        commands.queue(move |world: &mut World| {
            if world.contains_resource::<Backdrop>() {
                Screen::Mods.open(world);
                take_dropped(world, &path);
            } else {
                world.resource_mut::<ErrorNotice>().0 =
                    Some("A mod cannot be added during a battle. Drop it on the menu.".into());
            }
        });
    }
}

fn spawn_screen(mut commands: Commands) {
    let key = |world: &World| {
        let list = world.resource::<ModList>();
        (ListPage::of(world), list.mods.clone(), list.chosen.clone())
    };
    paper(spawn_dimmed(&mut commands, Screen::Mods), "Mods", 1060.0, |page| {
        // If it cannot be made, installing a mod says why.
        let folder = mod_folder().inspect(|folder| _ = std::fs::create_dir_all(folder));
        let folder = folder.map(|folder| format!(", or put it in {}", folder.display())).unwrap_or_default();
        page.spawn(text(
            format!("Drop a mod's zip on this window{folder}. Where two collide, the lower in the list wins."),
            14.0,
            FAINT,
        ));
        let details = Node {
            width: px(570),
            padding: px(12).all(),
            border_radius: BorderRadius::all(px(5)),
            overflow: Overflow::clip(),
            ..column(7.0)
        };
        page.spawn((
            Node { height: px(400), column_gap: px(16), ..default() },
            children![
                (Node { width: px(446), ..column(5.0) }, section(key, fill_rows)),
                (details, BackgroundColor(TROUGH.darker(0.02)), section(key, fill_details)),
            ],
        ));
        foot(page, |foot| {
            let said = bound_text(15.0, |world| match &world.resource::<ModList>().said {
                Some(Ok(done)) => (done.clone(), GOOD),
                Some(Err(refusal)) => (refusal.clone(), BAD),
                None => (String::new(), FAINT),
            });
            foot.spawn((said, Node { max_width: px(900), ..default() }));
        });
    });
}

fn fill_rows(In(rows): In<Entity>, list: Res<ModList>, page: Res<ListPage>, mut commands: Commands) {
    commands.entity(rows).with_children(|rows| {
        page.part_of(&list.mods, ON_A_PAGE).iter().for_each(|listed| line(rows, listed, &list));
        page.spawn_pager(rows, list.mods.len(), ON_A_PAGE);
        if list.mods.is_empty() {
            rows.spawn(text("You have no mods yet.", 16.0, INK));
        }
    });
}

fn line(rows: &mut ChildSpawnerCommands, listed: &ListedMod, list: &ModList) {
    let &ListedMod { ref name, ref title, is_on, .. } = listed;
    let press = |action: fn(&mut World, &str)| {
        let name = name.clone();
        OnPress::new(move |world| action(world, &name))
    };
    rows.spawn(Node { height: px(30), ..row(4.0) }).with_children(|line| {
        let toggle = if is_on {
            press(|world, name| switch(world, name, false))
        } else {
            press(|world, name| switch(world, name, true))
        };
        let node =
            Node { width: px(46), justify_content: JustifyContent::Center, padding: px(3).vertical(), ..default() };
        let state = (Caption, caption(if is_on { "On" } else { "Off" }, 14.0, INK));
        line.spawn((
            Name::new(format!("Switch {title}")),
            frame(node, if is_on { Look::Primary } else { Look::Plain }, toggle),
            children![state],
        ));

        let (mark, ink) = match listed {
            _ if !listed.faults.is_empty() => ("faulty", BAD),
            _ if !listed.collisions.is_empty() => ("collides", ACCENT),
            _ => ("", INK),
        };
        let choose = press(|world, name| world.resource_mut::<ModList>().chosen = name.into());
        let node = Node { width: px(296), padding: UiRect::axes(px(8), px(3)), ..spread(4.0) };
        line.spawn((
            frame(node, Look::chosen_if(list.chosen == *name), choose),
            children![cell(title, 216.0, 15.0, INK), caption(mark, 13.0, ink)],
        ));

        let on: Vec<_> = list.mods.iter().filter(|other| other.is_on).collect();
        let moves = [
            ("Up", on.first(), press(|world, name| reorder(world, name, -1))),
            ("Down", on.last(), press(|world, name| reorder(world, name, 1))),
        ];
        for (words, end, press) in moves.into_iter().filter(|_| is_on) {
            line.spawn((
                Name::new(format!("{words} {title}")),
                small_button(words, Look::Plain.only_if(end.is_some_and(|end| end.name != *name)), press),
            ));
        }
    });
}

fn fill_details(In(details): In<Entity>, list: Res<ModList>, mut commands: Commands) {
    let Some(listed) = list.mods.iter().find(|listed| listed.name == list.chosen) else { return };
    commands.entity(details).with_children(|details| {
        details.spawn(text(&listed.title, 20.0, ACCENT));
        let more = listed
            .collisions
            .len()
            .checked_sub(MOST_COLLISIONS)
            .filter(|more| *more > 0)
            .map(|more| format!("And {more} more."));
        let collisions: Vec<_> = listed.collisions.iter().take(MOST_COLLISIONS).cloned().chain(more).collect();
        let description: String = listed.description.chars().take(400).collect();
        for (words, ink) in [(description, INK), (listed.faults.join("\n"), BAD), (collisions.join("\n"), ACCENT)] {
            if !words.is_empty() {
                details.spawn(text(words, 14.0, ink));
            }
        }
        for (heading, words) in &listed.facts {
            let words = (text(words, 14.0, INK), Node { width: px(466), ..default() });
            details.spawn((
                Node { align_items: AlignItems::Start, ..row(4.0) },
                children![cell(*heading, 74.0, 14.0, FAINT), words],
            ));
        }
    });
}
