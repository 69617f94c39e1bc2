//! Over a battle: who is playing, and what is being asked of them.

use bevy::prelude::*;

use super::{room, send};
use crate::{
    client::{
        hud::{BuildHud, HudSlots, side_tray},
        state::rgb,
        widgets::{ACCENT, BAD, DIM, FAINT, Look, OnPress, caption, column, legible, row, section, small_button, text},
    },
    files::counted,
    net::{GamePhase, GameRoom, GameSpeed, GuestMessage, LineStatus, Member, Session},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn.run_if(resource_exists::<Session>));
}

pub(super) fn spawn(slots: Res<HudSlots>, mut commands: Commands) {
    let key = |world: &World| room(world).map(|room| (room.lobby.clone(), room.status.clone()));
    commands.spawn((
        side_tray(Node { width: percent(100), ..column(3.0) }),
        ChildOf(slots.notices),
        section(key, fill),
    ));
}

fn fill(In(tray): In<Entity>, session: Option<Res<Session>>, mut commands: Commands) {
    let Some(room) = session.as_ref().map(|session| &session.room) else {
        commands.spawn((text("The others have gone.", 13.0, FAINT), ChildOf(tray)));
        return;
    };
    commands.entity(tray).with_children(|tray| {
        tray.spawn(Node { flex_wrap: FlexWrap::Wrap, ..row(10.0) }).with_children(|names| {
            for (member, army) in
                room.lobby.members.iter().filter_map(|member| Some((member, room.lobby.army_of(member)?)))
            {
                let (note, colour) = match member {
                    Member { is_present: false, .. } => (" (away)", DIM),
                    Member { is_ghost: true, .. } => (" (ghost)", FAINT),
                    _ => ("", legible(rgb(army.colour))),
                };
                names.spawn(caption(format!("{}{note}", member.name), 13.0, colour));
            }
            if room.lobby.spectators > 0 {
                names.spawn(caption(counted(room.lobby.spectators, "spectator"), 13.0, DIM));
            }
        });
        if room.status == LineStatus::Reconnecting {
            tray.spawn(text("The line is lost, and is being tried again. The AI commands for you.", 14.0, BAD));
        } else if room.lobby.phase.is_in_battle() {
            question(tray, room);
        }
    });
}

fn question(tray: &mut ChildSpawnerCommands, room: &GameRoom) {
    let lobby = &room.lobby;
    let has_a_say = room.me().is_some_and(|me| (me.seat.is_some() && !me.is_ghost) || me.is_host);
    let wish = |words, look, speed| {
        small_button(words, look, OnPress::new(move |world| send(world, GuestMessage::Wish(speed))))
    };
    let is_deploying = lobby.phase == GamePhase::Deploying;
    let Some(proposal) = &lobby.proposal else {
        if lobby.speed.is_paused {
            let words = if is_deploying { "It begins when all are ready." } else { "Paused." };
            let mut line = tray.spawn((row(8.0), children![text(words, 14.0, ACCENT)]));
            if has_a_say {
                line.with_child(wish(
                    if is_deploying { "Ready" } else { "Go on" },
                    Look::Primary,
                    GameSpeed { is_paused: false, ..lobby.speed },
                ));
            }
        }
        return;
    };
    let what = match proposal.speed {
        _ if is_deploying => "begin".into(),
        GameSpeed { is_paused: true, .. } => "pause".into(),
        _ if lobby.speed.is_paused => "go on".into(),
        GameSpeed { factor, .. } => format!("play at {factor}×"),
    };
    let who = proposal.agreed.first().and_then(|id| lobby.member(*id)).map_or("Someone", |member| &member.name);
    if room.you.is_some_and(|you| proposal.agreed.contains(&you)) {
        tray.spawn(text(format!("Waiting for the others to agree to {what}."), 14.0, ACCENT));
        return;
    }
    let mut line = tray.spawn((
        Node { flex_wrap: FlexWrap::Wrap, ..row(8.0) },
        children![text(format!("{who} asks to {what}."), 14.0, ACCENT)],
    ));
    if has_a_say {
        line.with_child(wish(if is_deploying { "Ready" } else { "Agree" }, Look::Primary, proposal.speed));
    }
    if has_a_say && !lobby.speed.is_paused {
        line.with_child(wish("No", Look::Plain, lobby.speed));
    }
}
