//! A game with others, in the window: driving its battle, and going in and out of it.

mod chat;
mod lockstep;
mod players;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    ai::StandIns,
    battle::BattleView,
    client::{
        replay,
        state::{CatalogReplaced, EditorTrial, ErrorNotice, FrameStep, GameData, Launch, Screen},
    },
    defs::Catalog,
    net::{BattleEntry, GamePhase, GameRoom, GuestMessage, LineStatus, Session},
};
pub(super) use chat::chat_panel;

/// What the window goes back to when the game is left.
#[derive(Resource)]
struct BeforeTheGame {
    catalog: Arc<Catalog>,
}

/// Where the next battle is recorded.
#[derive(Resource)]
struct RecordingPath(PathBuf);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lockstep::plugin, chat::plugin, players::plugin));
    app.add_systems(OnEnter(Screen::MainMenu), leave);
    app.add_systems(Update, follow_room.run_if(resource_exists::<Session>).before(FrameStep::Input));
}

pub(super) fn take_part(world: &mut World, session: Session, record: Option<PathBuf>) {
    world.insert_resource(session);
    world.insert_resource(BeforeTheGame { catalog: world.resource::<GameData>().catalog.clone() });
    record.into_iter().for_each(|path| world.insert_resource(RecordingPath(path)));
    world.resource_mut::<NextState<Screen>>().set(Screen::Lobby);
}

pub(super) fn enter_battle(world: &mut World, entry: BattleEntry) {
    entry.enter(world);
    world.remove_resource::<EditorTrial>();
    if let Some(RecordingPath(path)) = world.remove_resource() {
        replay::record_to(world, path);
    }
}

/// A binding may be asked once more after the game has been left.
pub(super) fn room(world: &World) -> Option<&GameRoom> {
    world.get_resource::<Session>().map(|session| &session.room)
}

pub(super) fn send(world: &mut World, message: GuestMessage) {
    if let Some(mut session) = world.get_resource_mut::<Session>() {
        session.send(message);
    }
}

fn leave(world: &mut World) {
    world.remove_resource::<Session>();
    world.remove_resource::<StandIns>();
    world.remove_resource::<RecordingPath>();
    if let Some(BeforeTheGame { catalog }) = world.remove_resource() {
        use_catalog(world, catalog);
    }
}

fn use_catalog(world: &mut World, catalog: Arc<Catalog>) {
    if !Arc::ptr_eq(&world.resource::<GameData>().catalog, &catalog) {
        let old = std::mem::replace(&mut world.resource_mut::<GameData>().catalog, catalog);
        world.trigger(CatalogReplaced { old });
    }
}

fn follow_room(world: &mut World, mut was_in_lockstep: Local<bool>) {
    let screen = Screen::current(world);
    let session = world.resource::<Session>();
    let GameRoom { status, catalog, lobby, camp, .. } = &session.room;
    if let LineStatus::Ended(reason) = status {
        let is_unfinished = session.is_in_lockstep();
        let sequel = if is_unfinished { "\nYou can fight on alone, with the AI in the others' places." } else { "" };
        let is_expected = lobby.phase == GamePhase::Over && !is_unfinished && screen != Screen::Lobby;
        let notice = (!is_expected).then(|| format!("You are not in the game: {reason}.{sequel}"));
        world.resource_mut::<ErrorNotice>().0 = notice;
        if matches!(screen, Screen::Lobby | Screen::Camp) {
            Screen::PlayTogether.open(world);
        } else if is_unfinished {
            world.resource_mut::<Time<Virtual>>().pause();
        }
        return leave(world);
    }
    let is_in_camp = lobby.phase == GamePhase::Camp && camp.is_some();
    let has_gathered = lobby.phase == GamePhase::Gathering;
    let is_left_behind =
        *was_in_lockstep && !session.is_in_lockstep() && world.resource::<BattleView>().outcome.is_none();
    *was_in_lockstep = session.is_in_lockstep();
    catalog.clone().into_iter().for_each(|catalog| use_catalog(world, catalog));
    match screen {
        Screen::Lobby if is_in_camp => Screen::Camp.open(world),
        Screen::Camp if has_gathered => Screen::Lobby.open(world),
        Screen::Battle | Screen::Paused | Screen::Settings | Screen::NameRecording
            if is_left_behind && has_gathered =>
        {
            go_to_the_lobby(world)
        }
        _ => {}
    }
}

pub(super) fn go_to_the_lobby(world: &mut World) {
    Screen::Lobby.open(world);
    world.insert_resource(Launch::Backdrop);
}
