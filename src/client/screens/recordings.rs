//! The list of recordings, and naming one.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{MenuState, Sheet, foot, go_back, sheet, typing::Typing};
use crate::{
    battle::Battle,
    client::{
        replay::{self, OpenMode, ReplaySession},
        state::Screen,
        widgets::{
            ACCENT, BAD, FAINT, INK, Look, OnPress, button, cell, column, layer, minutes_and_seconds, pager, panel,
            row, small_button, text,
        },
    },
    files::counted,
    record::{ListedRecording, RecordingLibrary},
};

const ON_A_PAGE: usize = 11;

fn age(shelved: &ListedRecording) -> String {
    let minutes = shelved.written.elapsed().unwrap_or_default().as_secs() as usize / 60;
    match minutes {
        0 => "just now".into(),
        1..120 => counted(minutes, "minute") + " ago",
        120..2880 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}

fn opening(path: &std::path::Path, purpose: OpenMode) -> OnPress {
    let path = path.to_owned();
    OnPress::new(move |world| replay::open(world, path.clone(), purpose))
}

pub(super) fn list(session: Res<ReplaySession>, screen: Res<MenuState>, mut commands: Commands) {
    let all = session.library.as_ref().map(RecordingLibrary::list).unwrap_or_default();
    let pages = all.len().div_ceil(ON_A_PAGE);
    let leaf = screen.leaf.min(pages.saturating_sub(1));
    sheet(&mut commands, "Recordings", 1000.0, |page| {
        page.spawn(Node { height: px(352), ..column(6.0) }).with_children(|rows| {
            all.iter().skip(leaf * ON_A_PAGE).take(ON_A_PAGE).for_each(|shelved| line(rows, shelved, &screen));
            if all.is_empty() {
                rows.spawn(text("Every battle that you fight is recorded, and will be listed here.", 16.0, INK));
            }
        });
        foot(page, |foot| {
            pager(foot, (leaf, pages), |screen: &mut MenuState| &mut screen.leaf);
            let kept =
                format!("Unfinished and named battles are all kept, and the last {} others.", RecordingLibrary::KEPT);
            foot.spawn(text(kept, 14.0, FAINT));
        });
    });
}

fn line(rows: &mut ChildSpawnerCommands, shelved: &ListedRecording, screen: &MenuState) {
    let cell = |words: String, width, colour| cell(words, width, 15.0, colour);
    rows.spawn(Node { height: px(26), ..row(10.0) }).with_children(|line| {
        let title = shelved.name.clone().or(shelved.summary.as_ref().ok().map(|summary| summary.title.clone()));
        line.spawn(cell(title.unwrap_or("A battle".into()), 280.0, if shelved.name.is_some() { ACCENT } else { INK }));
        line.spawn(cell(age(shelved), 120.0, FAINT));
        let summary = match &shelved.summary {
            Ok(summary) => summary,
            Err(cause) => {
                line.spawn(cell(format!("Cannot be opened: {cause}"), 472.0, BAD));
                line.spawn(delete_button(shelved, screen));
                return;
            }
        };
        let result = summary.result.as_deref().unwrap_or("Unfinished");
        line.spawn(cell(format!("{}  {result}", minutes_and_seconds(summary.seconds)), 260.0, INK));
        line.spawn(small_button("Watch", Look::Plain, opening(&shelved.path, OpenMode::Watch)));
        line.spawn(small_button(
            "Resume",
            Look::Plain.only_if(summary.result.is_none()),
            opening(&shelved.path, OpenMode::Resume),
        ));
        let (path, title) = (shelved.path.clone(), summary.title.clone());
        let name = OnPress::edit(move |screen: &mut MenuState| screen.ask_for_name(Some(path.clone()), &title));
        line.spawn(small_button("Name", Look::Plain.only_if(shelved.name.is_none()), name));
        line.spawn(delete_button(shelved, screen));
    });
}

/// It must be pressed twice.
fn delete_button(shelved: &ListedRecording, screen: &MenuState) -> impl Bundle + use<> {
    let path = shelved.path.clone();
    let is_asking = screen.to_delete.as_ref() == Some(&path);
    let press = OnPress::new(move |world| {
        if is_asking {
            replay::delete(world, &path);
        }
        world.resource_mut::<MenuState>().to_delete = (!is_asking).then(|| path.clone());
    });
    small_button(if is_asking { "Sure?" } else { "Delete" }, Look::chosen_if(is_asking), press)
}

/// For a battle that was left, or that the game was stopped in.
pub(super) fn offer_the_unfinished(session: &ReplaySession, commands: &mut Commands) {
    let Some(latest) = session.library.as_ref().ok().and_then(|library| library.list().into_iter().next()) else {
        return;
    };
    let Some(summary) = latest.summary.as_ref().ok().filter(|summary| summary.result.is_none()) else { return };
    let words = format!("Unfinished at {}, {}", minutes_and_seconds(summary.seconds), age(&latest));
    let resume = button("Resume", Look::Primary, opening(&latest.path, OpenMode::Resume));
    let offer = (
        panel(Node { row_gap: px(5), max_width: px(400), ..default() }),
        children![text(&summary.title, 18.0, ACCENT), text(words, 14.0, FAINT), resume],
    );
    commands
        .spawn((Sheet, layer(JustifyContent::End, AlignItems::End, px(20).all()), children![offer]))
        .insert(GlobalZIndex(2));
}

impl MenuState {
    fn ask_for_name(&mut self, file: Option<PathBuf>, suggested: &str) {
        self.open(Some(Screen::NameRecording));
        (self.to_name, self.typing) = (file, Some(Typing::Name(suggested.into())));
    }
}

pub(super) fn ask_for_name(world: &mut World) {
    let title = world.resource::<Battle>().scenario().name.clone();
    world.resource_mut::<MenuState>().ask_for_name(None, &title);
}

pub(super) fn naming(screen: Res<MenuState>, mut commands: Commands) {
    let Some(Typing::Name(name)) = &screen.typing else { return };
    sheet(&mut commands, "Name the recording", 520.0, |page| {
        page.spawn(text(
            "One that has a name is never removed. If its battle is unfinished, it can be resumed.",
            14.0,
            FAINT,
        ));
        page.spawn(small_button(&format!("{name}|"), Look::Chosen, OnPress::new(|_| {})));
        foot(page, |foot| _ = foot.spawn(button("Save", Look::Primary, OnPress::new(keep))));
    });
}

pub(super) fn keep(world: &mut World) {
    let screen = world.resource::<MenuState>();
    let (Some(Typing::Name(name)), file) = (screen.typing.clone(), screen.to_name.clone()) else { return };
    replay::keep_as(world, &name, file);
    go_back(world);
}
