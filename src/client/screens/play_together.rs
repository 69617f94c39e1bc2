//! The page from which one hosts a game or joins one.

use std::path::PathBuf;

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    lobby::custom_agenda,
    page::{foot, paper, spawn_dimmed},
};
use crate::{
    client::{
        job::Job,
        multiplayer,
        replay::ReplaySession,
        settings::Profile,
        state::{ErrorNotice, GameData, Screen, edit_profile},
        widgets::{
            ACCENT, FAINT, Look, OnEnterKey, OnPress, bound, button, minutes_and_seconds, row, small_button, text,
            text_box,
        },
    },
    net::{Agenda, Greeting, HostOptions, LONGEST_NAME, Purpose, Session, home_folder},
    record::{RecordingLibrary, Replay},
};

const MOST_LETTERS_PASTED: usize = 1000;

#[derive(Resource, Default)]
struct TypedToJoin {
    name: Option<String>,
    invite: String,
}

/// A hosted battle that is being fought again to its end, so that it can go on.
#[derive(Resource)]
struct Reopening(Job<Replay>, PathBuf);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TypedToJoin>().add_systems(OnEnter(Screen::PlayTogether), spawn_screen);
    app.add_systems(OnExit(Screen::PlayTogether), |mut commands: Commands| commands.remove_resource::<Reopening>());
    app.add_systems(Update, finish_reopening.run_if(resource_exists::<Reopening>));
}

fn name(world: &World) -> String {
    let kept = Some(&*world.resource::<Profile>().name).filter(|name| !name.is_empty()).unwrap_or("Player");
    world.resource::<TypedToJoin>().name.clone().unwrap_or(kept.into())
}

fn spawn_screen(session: Res<ReplaySession>, mut commands: Commands) {
    let recordings = session.library.as_ref().map(RecordingLibrary::list).unwrap_or_default();
    let left = recordings.into_iter().find_map(|listed| {
        Some((listed.path, listed.summary.ok().filter(|summary| summary.is_hosted && summary.result.is_none())?))
    });
    paper(spawn_dimmed(&mut commands, Screen::PlayTogether), "Play together", 640.0, |page| {
        let name = text_box(("Name box", px(220), LONGEST_NAME), name, |world, typed| {
            world.resource_mut::<TypedToJoin>().name = Some(typed.into());
        });
        page.spawn((row(10.0), children![text("Your name", 16.0, FAINT), name]));

        page.spawn((text("Join a friend", 20.0, ACCENT), Node { margin: px(8).top(), ..default() }));
        page.spawn(text("Paste the invite that the host gave you. His mods come with the game.", 14.0, FAINT));
        let invite = text_box(
            ("Invite box", px(440), MOST_LETTERS_PASTED),
            |world| world.resource::<TypedToJoin>().invite.clone(),
            |world, typed| world.resource_mut::<TypedToJoin>().invite = typed.into(),
        );
        let look = bound(|world| Look::Primary.only_if(!world.resource::<TypedToJoin>().invite.is_empty()));
        page.spawn((
            row(8.0),
            children![
                (invite, OnEnterKey(|world, _| join(world))),
                small_button("Paste", Look::Plain, OnPress::new(paste)),
                (button("Join", Look::Primary, OnPress::new(join)), look)
            ],
        ));

        page.spawn((text("Or be the host", 20.0, ACCENT), Node { margin: px(8).top(), ..default() }));
        let about = "You choose a battle or a campaign, and get an invite for up to seven friends. They must be able to reach this machine: on its network, over a VPN, or through a forwarded port.";
        page.spawn(text(about, 14.0, FAINT));
        page.spawn(row(8.0)).with_children(|buttons| {
            buttons.spawn(button(
                "Host a game",
                Look::Plain,
                OnPress::new(|world| {
                    let agenda = custom_agenda(world);
                    host(world, agenda, None)
                }),
            ));
            if let Some((path, summary)) = left {
                let words = format!("Go on with {}, at {}", summary.title, minutes_and_seconds(summary.seconds));
                let look = bound(|world| Look::Plain.only_if(!world.contains_resource::<Reopening>()));
                buttons
                    .spawn((button(&words, Look::Plain, OnPress::new(move |world| reopen(world, path.clone()))), look));
            }
        });
        foot(page, |_| {});
    });
}

fn paste(world: &mut World) {
    if let Some(Ok(pasted)) = world.resource_mut::<Clipboard>().fetch_text().poll_result() {
        world.resource_mut::<TypedToJoin>().invite =
            pasted.replace('\n', " ").chars().take(MOST_LETTERS_PASTED).collect();
    }
}

fn join(world: &mut World) {
    let greeting = Greeting { name: name(world), purpose: Purpose::PlayOrWatch, is_headless: false };
    let invite = world.resource::<TypedToJoin>().invite.parse();
    take_part(world, invite.and_then(|invite| Session::join(home_folder()?, invite, greeting)), None);
}

fn host(world: &mut World, agenda: Agenda, record: Option<PathBuf>) {
    let (catalog, name) = (world.resource::<GameData>().catalog.clone(), Some(name(world)));
    let options = |home| HostOptions { home, catalog, listen: None, address: None, name, players: None, speed: 1.0 };
    take_part(world, home_folder().and_then(|home| Session::host(options(home), agenda)), record);
}

fn take_part(world: &mut World, session: Result<Session, String>, record: Option<PathBuf>) {
    world.resource_mut::<ErrorNotice>().0 = session.as_ref().err().map(|fault| format!("That did not work: {fault}."));
    if let Some(name) = world.resource::<TypedToJoin>().name.clone() {
        edit_profile(world, |profile| profile.name = name);
    }
    session.into_iter().for_each(|session| multiplayer::take_part(world, session, record.clone()));
}

fn reopen(world: &mut World, path: PathBuf) {
    let (models, file) = (world.resource::<GameData>().catalog.files.clone(), path.clone());
    let job = Job::start(0, move |progress| Replay::open_file(&file, &models, Some(progress)));
    world.insert_resource(Reopening(job, path));
}

fn finish_reopening(world: &mut World) {
    let Some(Reopening(job, path)) = world.remove_resource() else { return };
    match job.into_result() {
        Err(job) => world.insert_resource(Reopening(job, path)),
        Ok(Err(fault)) => world.resource_mut::<ErrorNotice>().0 = Some(fault),
        Ok(Ok(replay)) => {
            let record = replay.difference.is_none().then_some(path);
            host(world, Agenda::Resumed(replay.into()), record);
        }
    }
}
