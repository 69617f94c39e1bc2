//! The list of recordings, and naming one.

use std::path::{Path, PathBuf};

use bevy::{
    input_focus::{AutoFocus, tab_navigation::TabGroup},
    prelude::*,
};

use super::{
    navigation::go_back,
    page::{ListPage, foot, paper, spawn_dimmed},
};
use crate::{
    battle::Battle,
    client::{
        replay::{self, OpenMode, ReplaySession},
        state::Screen,
        widgets::{
            ACCENT, BAD, FAINT, INK, Look, OnEnterKey, OnPress, bound_button, button, cell, column, layer,
            minutes_and_seconds, panel, row, section, small_button, text, text_box,
        },
    },
    files::counted,
    record::{ListedRecording, RecordingLibrary},
};

const ON_A_PAGE: usize = 11;
const LONGEST_NAME: usize = 60;

/// As last read from the disk.
#[derive(Resource)]
struct RecordingList(Vec<ListedRecording>);

/// The file whose Delete button has been pressed once.
#[derive(Resource, Default)]
struct ToDelete(Option<PathBuf>);

#[derive(Resource)]
struct Naming {
    /// With none, it is the battle in hand.
    file: Option<PathBuf>,
    name: String,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Recordings), (read_list, spawn_list));
    app.add_systems(OnEnter(Screen::NameRecording), spawn_naming);
}

fn read_list(world: &mut World) {
    let all = world.resource::<ReplaySession>().library.as_ref().map(RecordingLibrary::list).unwrap_or_default();
    world.insert_resource(RecordingList(all));
    world.insert_resource(ToDelete::default());
}

fn age(listed: &ListedRecording) -> String {
    let minutes = listed.written.elapsed().unwrap_or_default().as_secs() as usize / 60;
    match minutes {
        0 => "just now".into(),
        1..120 => counted(minutes, "minute") + " ago",
        120..2880 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}

pub(super) fn opening(path: &Path, purpose: OpenMode) -> OnPress {
    let path = path.to_owned();
    OnPress::new(move |world| replay::open(world, path.clone(), purpose))
}

fn spawn_list(mut commands: Commands) {
    let key = |world: &World| (ListPage::of(world), world.resource::<RecordingList>().0.len());
    paper(spawn_dimmed(&mut commands, Screen::Recordings), "Recordings", 1000.0, |page| {
        page.spawn((Node { height: px(352), ..column(6.0) }, section(key, fill_rows)));
        foot(page, |foot| {
            foot.spawn((Node::default(), section(key, fill_pager)));
            let kept =
                format!("Unfinished and named battles are all kept, and the last {} others.", RecordingLibrary::KEPT);
            foot.spawn(text(kept, 14.0, FAINT));
        });
    });
}

fn fill_rows(In(rows): In<Entity>, list: Res<RecordingList>, page: Res<ListPage>, mut commands: Commands) {
    commands.entity(rows).with_children(|rows| {
        page.part_of(&list.0, ON_A_PAGE).iter().for_each(|listed| line(rows, listed));
        if list.0.is_empty() {
            rows.spawn(text("Every battle that you fight is recorded, and will be listed here.", 16.0, INK));
        }
    });
}

fn fill_pager(In(place): In<Entity>, list: Res<RecordingList>, page: Res<ListPage>, mut commands: Commands) {
    commands.entity(place).with_children(|place| page.spawn_pager(place, list.0.len(), ON_A_PAGE));
}

fn line(rows: &mut ChildSpawnerCommands, listed: &ListedRecording) {
    let cell = |words: String, width, colour| cell(words, width, 15.0, colour);
    rows.spawn(Node { height: px(26), ..row(10.0) }).with_children(|line| {
        let title = listed.name.clone().or(listed.summary.as_ref().ok().map(|summary| summary.title.clone()));
        line.spawn(cell(title.unwrap_or("A battle".into()), 280.0, if listed.name.is_some() { ACCENT } else { INK }));
        line.spawn(cell(age(listed), 120.0, FAINT));
        let summary = match &listed.summary {
            Ok(summary) => summary,
            Err(cause) => {
                line.spawn(cell(format!("Cannot be opened: {cause}"), 472.0, BAD));
                line.spawn(delete_button(&listed.path));
                return;
            }
        };
        let result = summary.result.as_deref().unwrap_or("Unfinished");
        line.spawn(cell(format!("{}  {result}", minutes_and_seconds(summary.seconds)), 260.0, INK));
        line.spawn(small_button("Watch", Look::Plain, opening(&listed.path, OpenMode::Watch)));
        line.spawn(small_button(
            "Resume",
            Look::Plain.only_if(summary.result.is_none()),
            opening(&listed.path, OpenMode::Resume),
        ));
        let (path, title) = (listed.path.clone(), summary.title.clone());
        let name = OnPress::new(move |world| open_naming(world, Some(path.clone()), title.clone()));
        line.spawn(small_button("Name", Look::Plain.only_if(listed.name.is_none()), name));
        line.spawn(delete_button(&listed.path));
    });
}

/// It must be pressed twice.
fn delete_button(path: &Path) -> impl Bundle + use<> {
    let [asked_of, path] = [path, path].map(Path::to_owned);
    let is_asking = move |world: &World| world.resource::<ToDelete>().0.as_ref() == Some(&asked_of);
    let [for_words, for_look] = [is_asking.clone(), is_asking.clone()];
    let press = OnPress::new(move |world| {
        if is_asking(world) {
            replay::delete(world, &path);
            read_list(world);
        } else {
            world.insert_resource(ToDelete(Some(path.clone())));
        }
    });
    let words = move |world: &World| if for_words(world) { "Sure?" } else { "Delete" }.into();
    bound_button(words, move |world| Look::chosen_if(for_look(world)), press)
}

/// For a battle that was left, or that the game was stopped in, unless it is the one that is `offered` already.
pub(super) fn offer_the_unfinished(session: &ReplaySession, offered: Option<PathBuf>, commands: &mut Commands) {
    let latest = session.library.as_ref().ok().and_then(|library| library.list().into_iter().next());
    let Some(latest) = latest.filter(|latest| Some(&latest.path) != offered.as_ref()) else { return };
    let Some(summary) = latest.summary.as_ref().ok().filter(|summary| summary.result.is_none()) else { return };
    let words = format!("Unfinished at {}, {}", minutes_and_seconds(summary.seconds), age(&latest));
    let resume = button("Resume", Look::Primary, opening(&latest.path, OpenMode::Resume));
    let offer = (
        panel(Node { row_gap: px(5), max_width: px(400), ..default() }),
        children![text(&summary.title, 18.0, ACCENT), text(words, 14.0, FAINT), resume],
    );
    commands
        .spawn((
            DespawnOnExit(Screen::MainMenu),
            TabGroup::new(1),
            layer(JustifyContent::End, AlignItems::End, px(20).all()),
            children![offer],
        ))
        .insert(GlobalZIndex(2));
}

fn open_naming(world: &mut World, file: Option<PathBuf>, name: String) {
    world.insert_resource(Naming { file, name });
    Screen::NameRecording.open(world);
}

pub(super) fn ask_for_name(world: &mut World) {
    open_naming(world, None, world.resource::<Battle>().scenario().name.clone());
}

fn spawn_naming(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::NameRecording), "Name the recording", 520.0, |page| {
        let note = "One that has a name is never removed. If its battle is unfinished, it can be resumed.";
        page.spawn(text(note, 14.0, FAINT));
        let name_box = text_box(
            ("Name box", percent(100), LONGEST_NAME),
            |world| world.resource::<Naming>().name.clone(),
            |world, typed| world.resource_mut::<Naming>().name = typed.into(),
        );
        page.spawn((name_box, AutoFocus, OnEnterKey(|world, _| keep(world))));
        foot(page, |foot| _ = foot.spawn(button("Save", Look::Primary, OnPress::new(keep))));
    });
}

fn keep(world: &mut World) {
    let Naming { file, name } = world.resource();
    let (name, file) = (name.clone(), file.clone());
    replay::keep_as(world, &name, file);
    go_back(world);
}
