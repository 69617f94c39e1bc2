//! The lobby: the armies and who has them at the left, and the members and their chat at the right.

mod agenda;
mod armies;
mod shop;

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    navigation::go_to,
    page::{paper, spawn_dimmed},
};
use crate::{
    client::{
        multiplayer::{chat_panel, go_to_the_lobby, room, send},
        render::paint_diorama,
        state::{GameData, Screen, rgb},
        widgets::{
            ACCENT, BAD, DIM, FAINT, GOOD, INK, Look, OnPress, Tooltip, bound, bound_caption, button, caption, cell,
            column, legible, row, section, small_button, spread, text, text_box,
        },
    },
    net::{GamePhase, GuestMessage, Host, LineStatus, Lobby, Member, Session},
};
pub(super) use agenda::custom_agenda;

const LEFT_WIDTH: f32 = 720.0;
const MOST_MEMBERS_SHOWN: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<shop::Basket>().add_systems(OnEnter(Screen::Lobby), spawn_screen);
}

/// From the results.
pub(super) fn go_back_to_it(world: &mut World) {
    if lobby(world).is_some_and(|lobby| lobby.phase == GamePhase::Over) {
        with_host(world, Host::reopen);
    }
    go_to_the_lobby(world);
}

fn lobby(world: &World) -> Option<&Lobby> {
    room(world).map(|room| &room.lobby)
}

fn host(world: &World) -> Option<&Host> {
    world.get_resource::<Session>()?.as_host()
}

fn with_host(world: &mut World, act: impl FnOnce(&mut Host)) {
    if let Some(host) = world.get_resource_mut::<Session>().and_then(|session| session.into_inner().as_host_mut()) {
        act(host);
    }
}

fn spawn_screen(session: Option<Res<Session>>, mut commands: Commands) {
    let is_host = session.is_some_and(|session| session.as_host().is_some());
    paper(spawn_dimmed(&mut commands, Screen::Lobby), "Lobby", 1120.0, |page| {
        if is_host {
            page.spawn(invite_row());
        }
        page.spawn(Node { column_gap: px(20), height: px(480), ..default() }).with_children(|halves| {
            halves
                .spawn(Node { width: px(LEFT_WIDTH), flex_shrink: 0.0, overflow: Overflow::clip(), ..column(6.0) })
                .with_children(|left| {
                    if is_host {
                        left.spawn((
                            Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row(18.0) },
                            section(agenda::key, agenda::fill),
                        ));
                    } else {
                        left.spawn((
                            Node::default(),
                            children![bound_caption(20.0, |world| (
                                lobby(world).map(|lobby| lobby.title.clone()).unwrap_or_default(),
                                ACCENT
                            ))],
                        ));
                    }
                    left.spawn((column(3.0), section(armies::key, armies::fill)));
                    left.spawn((column(5.0), section(shop::key, shop::fill)));
                    left.spawn((column(4.0), section(|world| lobby(world).map(|lobby| lobby.scenario), fill_briefing)));
                });
            let members =
                section(|world| lobby(world).map(|lobby| (lobby.members.clone(), lobby.armies.clone())), fill_members);
            let right = Node { width: px(350), justify_content: JustifyContent::SpaceBetween, ..column(6.0) };
            halves.spawn((right, children![(column(2.0), members), chat_panel(12, 190.0)]));
        });
        let leave = button(if is_host { "Close the game" } else { "Leave" }, Look::Plain, go_to(Screen::MainMenu));
        let mut foot = page
            .spawn((Node { margin: px(4).vertical(), ..spread(12.0) }, children![leave, bound_caption(15.0, advice)]));
        if is_host {
            let can_begin =
                |world: &World| is_gathering(world) && host(world).is_some_and(|host| host.objection().is_none());
            let look = bound(move |world| Look::Primary.only_if(can_begin(world)));
            foot.with_child((
                button("Begin", Look::Primary, OnPress::new(|world| with_host(world, Host::begin))),
                look,
            ));
        } else {
            let look = bound(|world| match room(world).and_then(|room| room.me()) {
                Some(Member { is_ready: true, .. }) => Look::Chosen,
                me => Look::Primary.only_if(is_gathering(world) && me.is_some_and(|me| me.seat.is_some())),
            });
            let toggle = OnPress::new(|world| {
                let is_ready = room(world).and_then(|room| room.me()).is_some_and(|me| me.is_ready);
                send(world, GuestMessage::Ready(!is_ready));
            });
            foot.with_child((button("Ready", Look::Primary, toggle), look));
        }
    });
}

fn is_gathering(world: &World) -> bool {
    lobby(world).is_some_and(|lobby| lobby.phase == GamePhase::Gathering)
}

fn invite_row() -> impl Bundle {
    let invite = |world: &World| host(world).map(|host| host.invite().to_string()).unwrap_or_default();
    let copy = OnPress::new(move |world| {
        let text = invite(world);
        let copied = world.resource_mut::<Clipboard>().set_text(text);
        if let Some(mut session) = world.get_resource_mut::<Session>() {
            session.room.notice(if copied.is_ok() {
                "The invite is copied. Paste it to your friends."
            } else {
                "The invite cannot be copied."
            });
        }
    });
    let address = text_box(
        ("Address box", px(190), 260),
        |world| host(world).map(|host| host.invite().address).unwrap_or_default(),
        |world, typed| with_host(world, |host| host.set_address(typed)),
    );
    let about = "Where your friends reach this machine. From outside your network, that is your router's address, with this port forwarded to here.";
    let shown = (
        Node { flex_grow: 1.0, min_width: px(0), overflow: Overflow::clip(), ..default() },
        children![bound_caption(11.0, move |world| (invite(world), DIM))],
    );
    (
        row(10.0),
        children![
            small_button("Copy the invite", Look::Primary, copy),
            shown,
            caption("Your address", 15.0, FAINT),
            (address, Tooltip::new("Your address", about))
        ],
    )
}

fn advice(world: &World) -> (String, Color) {
    let Some(room) = room(world) else { return default() };
    let objection = host(world).and_then(Host::objection);
    let words = match (&room.status, room.lobby.phase, room.me()) {
        (LineStatus::Connecting, ..) => "Calling the host.",
        (LineStatus::Reconnecting, ..) => return ("The line is lost, and is being tried again.".into(), BAD),
        (_, GamePhase::Camp, _) => "The warbands are in camp. You will see their next battle.",
        (_, GamePhase::Deploying | GamePhase::Fighting, _) => "Going to the field.",
        (_, GamePhase::Over, _) => "The host is still looking at the results.",
        _ if let Some(objection) = objection => return (objection, FAINT),
        (.., Some(Member { is_host: true, .. })) => "The AI commands the armies that nobody takes.",
        (.., Some(Member { seat: None, .. })) => "You are watching. Take an army to play.",
        (.., Some(Member { is_ready: true, .. })) => "Waiting for the host to begin.",
        _ => "Press Ready once you have the army that you want.",
    };
    (words.into(), FAINT)
}

fn fill_briefing(
    In(place): In<Entity>,
    (session, data): (Option<Res<Session>>, Res<GameData>),
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let Some(id) = session.and_then(|session| session.room.lobby.scenario) else { return };
    let scenario = &data.catalog.scenarios[id];
    let diorama =
        images.add(paint_diorama(&data.catalog.battlefields[scenario.battlefield], &data.catalog, std::iter::empty()));
    let node = Node { width: px(618), height: px(239), flex_shrink: 0.0, align_self: AlignSelf::Center, ..default() };
    commands.spawn((ImageNode::new(diorama), node, ChildOf(place)));
    commands.spawn((text(&scenario.briefing, 14.0, INK), ChildOf(place)));
}

fn fill_members(In(list): In<Entity>, session: Option<Res<Session>>, mut commands: Commands) {
    let Some(session) = session else { return };
    let lobby = &session.room.lobby;
    let mut members: Vec<_> = lobby.members.iter().collect();
    members.sort_by_key(|member| member.seat.is_none());
    commands.entity(list).with_children(|list| {
        for member in members.iter().take(MOST_MEMBERS_SHOWN) {
            let (state, colour) = match member {
                Member { is_present: false, .. } => ("Away", DIM),
                Member { is_host: true, .. } => ("Host", FAINT),
                Member { seat: None, .. } => ("Watching", FAINT),
                Member { is_ready: true, .. } => ("Ready", GOOD),
                _ => ("Not ready", FAINT),
            };
            let ink = lobby.army_of(member).map_or(INK, |army| legible(rgb(army.colour)));
            let trip =
                if member.is_host || !member.is_present { String::new() } else { format!("{} ms", member.round_trip) };
            let cells = children![
                cell(&*member.name, 160.0, 15.0, ink),
                cell(state, 74.0, 14.0, colour),
                cell(trip, 56.0, 13.0, DIM)
            ];
            let mut line = list.spawn((Node { height: px(23), ..row(4.0) }, cells));
            if session.as_host().is_some() && !member.is_host {
                let id = member.id;
                let tip = Tooltip::new("Kick", "He cannot come back. The invite changes, and those who are here stay.");
                line.with_child((
                    small_button(
                        "Kick",
                        Look::Plain,
                        OnPress::new(move |world| with_host(world, |host| host.kick(id))),
                    ),
                    tip,
                ));
            }
        }
        if members.len() > MOST_MEMBERS_SHOWN {
            list.spawn(text(format!("and {} more watching", members.len() - MOST_MEMBERS_SHOWN), 13.0, DIM));
        }
    });
}
