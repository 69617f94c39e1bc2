//! The armies in the lobby, each with whoever has taken it or some of its divisions.

use bevy::prelude::*;

use super::lobby;
use crate::{
    battle::{ArmyId, Seat},
    client::{
        multiplayer::send,
        screens::page::ListPage,
        state::rgb,
        widgets::{DIM, FAINT, INK, Look, OnPress, Tooltip, cell, legible, row, small_button, text},
    },
    net::{ArmyAvailability, GamePhase, GameRoom, GuestMessage, ListedArmy, Session},
};

const ON_A_PAGE: usize = 8;

pub(super) fn key(world: &World) -> impl PartialEq + Send + Sync + use<> {
    let seats: Vec<_> =
        lobby(world).iter().flat_map(|lobby| &lobby.members).map(|member| (member.id, member.seat.clone())).collect();
    (lobby(world).map(|lobby| (lobby.armies.clone(), lobby.phase)), seats, ListPage::of(world))
}

pub(super) fn fill(In(list): In<Entity>, session: Option<Res<Session>>, page: Res<ListPage>, mut commands: Commands) {
    let Some(room) = session.as_ref().map(|session| &session.room) else { return };
    let armies: Vec<_> = room.lobby.armies.iter().zip((0..).map(ArmyId)).collect();
    commands.entity(list).with_children(|list| {
        for &(army, id) in page.part_of(&armies, ON_A_PAGE) {
            line(list, room, army, id);
            if room.lobby.phase == GamePhase::Gathering
                && army.divisions.len() > 1
                && room.lobby.commanders(id).next().is_some()
            {
                divisions(list, room, army, id);
            }
        }
        page.spawn_pager(list, armies.len(), ON_A_PAGE);
    });
}

fn line(list: &mut ChildSpawnerCommands, room: &GameRoom, army: &ListedArmy, id: ArmyId) {
    let lobby = &room.lobby;
    let names: Vec<_> = lobby.commanders(id).map(|member| &*member.name).collect();
    let nobody = match army.availability {
        _ if lobby.campaign.is_some() => "Nobody",
        ArmyAvailability::Scripted => "Its script",
        _ => "The AI",
    };
    let mut sides: Vec<_> = lobby.armies.iter().map(|army| army.side).collect();
    sides.sort();
    sides.dedup();
    let side = if lobby.budget.is_some() { army.side } else { sides.partition_point(|side| *side < army.side) };
    let cells = children![
        cell(&*army.name, 200.0, 16.0, legible(rgb(army.colour))),
        cell(format!("Side {}", side + 1), 60.0, 14.0, FAINT),
        cell(if army.soldiers > 0 { format!("{} soldiers", army.soldiers) } else { String::new() }, 110.0, 14.0, FAINT),
        cell(
            if names.is_empty() { nobody.into() } else { names.join(", ") },
            220.0,
            15.0,
            if names.is_empty() { DIM } else { INK }
        ),
    ];
    let mut line = list.spawn((Node { height: px(24), flex_shrink: 0.0, ..row(6.0) }, cells));
    if lobby.phase != GamePhase::Gathering {
        return;
    }
    if room.seat().is_some_and(|seat| seat.army == id) {
        line.with_child(small_button(
            "Just watch",
            Look::Plain,
            OnPress::new(|world| send(world, GuestMessage::Watch)),
        ));
    } else if names.is_empty() && army.availability != ArmyAvailability::Closed {
        let take = OnPress::new(move |world| send(world, GuestMessage::Take { army: id, division: None }));
        line.with_child((Name::new(format!("Take {}", army.name)), small_button("Take", Look::Plain, take)));
    }
}

fn divisions(list: &mut ChildSpawnerCommands, room: &GameRoom, army: &ListedArmy, id: ArmyId) {
    let leads_it = room.seat().is_some_and(|seat| seat.army == id && seat.leads);
    let node = Node {
        flex_wrap: FlexWrap::Wrap,
        row_gap: px(3),
        margin: px(12).left().with_bottom(px(6)),
        flex_shrink: 0.0,
        ..row(3.0)
    };
    list.spawn(node).with_children(|chips| {
        chips.spawn(text(
            if leads_it { "Friends can take some of these: " } else { "Share it by taking divisions: " },
            13.0,
            DIM,
        ));
        for (division, name) in &army.divisions {
            let division = *division;
            let has_it = |seat: &Seat| seat.divisions.contains(&division);
            let holder = room.lobby.members.iter().find(|member| member.seat.as_ref().is_some_and(has_it));
            let is_own = room.seat().is_some_and(has_it);
            let is_free = holder.and_then(|holder| holder.seat.as_ref()).is_some_and(|seat| seat.leads);
            let look = if is_own { Look::Chosen } else { Look::Plain.only_if(is_free) };
            let take =
                OnPress::new(move |world| send(world, GuestMessage::Take { army: id, division: Some(division) }));
            let tip = Tooltip::new(name, format!("{} has it.", holder.map_or("Nobody", |holder| &holder.name)));
            chips.spawn((small_button(name, look, take), tip));
        }
    });
}
