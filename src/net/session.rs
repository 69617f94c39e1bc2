//! One game with others, as its host or as a guest.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    chat::Audience,
    guest::{Guest, LineReport},
    host::{Agenda, Host, HostOptions},
    invite::Invite,
    lobby::GameSpeed,
    lockstep::{BattleEntry, TickRunner},
    protocol::{Greeting, GuestMessage},
    room::{GameRoom, LineStatus, PendingOrders},
};
use crate::{battle::Command, files::user_folders};

/// Orders that are given closer together than this travel together.
const BETWEEN_ORDERS: Duration = Duration::from_millis(10);
/// In one message, which keeps it within its limit.
const MOST_COMMANDS: usize = 4000;
/// An order that has not come back by then was lost with the line.
const LONGEST_PENDING: Duration = Duration::from_secs(20);
const TYPED_COMMANDS: &str = "Type /all, /allies, /to NAME or /reply before your words. /pause, /play and /speed X ask the others. A host has /kick NAME.";

#[derive(Resource)]
pub(crate) struct Session {
    pub room: GameRoom,
    role: SessionRole,
    /// With when the first was given.
    unsent: Option<(Instant, Vec<Command>)>,
    /// The number of the last lot that was sent, and when.
    last_sent: (u32, Instant),
}

enum SessionRole {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// Where the keys, the hosted games and the reports are kept.
pub(crate) fn home_folder() -> Result<PathBuf, String> {
    Ok(user_folders().ok_or("there is no home folder to keep a key in")?.data_dir().join("multiplayer"))
}

impl Session {
    pub fn host(options: HostOptions, agenda: Agenda) -> Result<Self, String> {
        let mut room = GameRoom { status: LineStatus::Joined, catalog: Some(options.catalog.clone()), ..default() };
        let host = Host::open(options, agenda, &mut room)?;
        Ok(Self::of(room, SessionRole::Host(host.into())))
    }

    pub fn join(home: PathBuf, invite: Invite, greeting: Greeting) -> Result<Self, String> {
        Ok(Self::of(default(), SessionRole::Guest(Guest::dial(home, invite, greeting)?.into())))
    }

    fn of(room: GameRoom, role: SessionRole) -> Self {
        Self { room, role, unsent: None, last_sent: (0, Instant::now()) }
    }

    pub fn as_host(&self) -> Option<&Host> {
        if let SessionRole::Host(host) = &self.role { Some(host) } else { None }
    }

    pub fn as_host_mut(&mut self) -> Option<&mut Host> {
        if let SessionRole::Host(host) = &mut self.role { Some(host) } else { None }
    }

    /// Returns `None` for a host.
    pub fn line_report(&self) -> Option<LineReport> {
        if let SessionRole::Guest(guest) = &self.role { Some(guest.report(&self.room)) } else { None }
    }

    pub fn send(&mut self, message: GuestMessage) {
        match &mut self.role {
            SessionRole::Host(host) => host.hear_own(message),
            SessionRole::Guest(guest) => guest.send(&message),
        }
    }

    #[cfg(any(fuzzing, test))]
    pub(super) fn hear_as_from_the_host(&mut self, bytes: &[u8]) -> Result<(), String> {
        let SessionRole::Guest(guest) = &mut self.role else { return Ok(()) };
        guest.hear(&mut self.room, bytes, Instant::now())
    }

    /// They are carried out when they come back in a turn.
    pub fn order(&mut self, commands: Vec<Command>) {
        if !commands.is_empty() && self.is_in_lockstep() && self.room.seat().is_some() {
            self.unsent.get_or_insert((Instant::now(), Vec::new())).1.extend(commands);
        }
        if self.last_sent.1.elapsed() >= BETWEEN_ORDERS
            && let Some((given, commands)) = self.unsent.take()
        {
            for commands in commands.chunks(MOST_COMMANDS) {
                self.last_sent = (self.last_sent.0.wrapping_add(1), Instant::now());
                self.room.pending.push_back(PendingOrders {
                    number: self.last_sent.0,
                    given,
                    commands: commands.into(),
                });
                self.send(GuestMessage::Orders(self.last_sent.0, commands.into()));
            }
        }
    }

    /// Hears the others, and runs the turns that are due.
    pub fn update(&mut self, world: &mut World, tick: TickRunner) -> Option<BattleEntry> {
        self.order(Vec::new());
        self.room.pending.retain(|pending| pending.given.elapsed() < LONGEST_PENDING);
        match &mut self.role {
            _ if matches!(self.room.status, LineStatus::Ended(_)) => None,
            SessionRole::Host(host) => host.update(&mut self.room, world, tick),
            SessionRole::Guest(guest) => guest.update(&mut self.room, world, tick),
        }
    }

    /// The world's battle is the shared one, and is not over. Only the session may then change it.
    pub fn is_in_lockstep(&self) -> bool {
        match &self.role {
            SessionRole::Host(host) => host.is_in_lockstep(),
            SessionRole::Guest(guest) => guest.is_in_lockstep(),
        }
    }

    /// The battle is over, its recording is whole, and nobody is still waited for.
    pub fn is_finished(&self) -> bool {
        match &self.role {
            SessionRole::Host(host) => host.is_finished(),
            SessionRole::Guest(guest) => guest.is_finished(),
        }
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn between_ticks(&self, seconds_in_a_tick: f64) -> f64 {
        let since = match &self.role {
            SessionRole::Host(host) => host.since_last_tick(),
            SessionRole::Guest(guest) => guest.since_last_tick(),
        };
        (since.as_secs_f64() * f64::from(self.room.lobby.speed.factor) / seconds_in_a_tick).min(1.0)
    }

    /// Words for `audience`, unless they begin with a slash.
    pub fn type_line(&mut self, line: &str, audience: Audience) {
        let line = line.trim();
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let speed = self.room.lobby.speed;
        let nobody = || "Nobody here has that name.";
        let message = match &*word.to_lowercase() {
            "" => return,
            "/all" => Ok(GuestMessage::Say(Audience::All, rest.into())),
            "/allies" | "/a" => Ok(GuestMessage::Say(Audience::Allies, rest.into())),
            "/to" | "/w" => {
                let to = self.room.lobby.addressee(rest).ok_or_else(nobody);
                to.map(|(id, words)| GuestMessage::Say(Audience::One(id), words.into()))
            }
            "/reply" | "/r" => {
                let to = self.room.last_whisperer().ok_or("Nobody has spoken to you alone.");
                to.map(|id| GuestMessage::Say(Audience::One(id), rest.into()))
            }
            "/pause" => Ok(GuestMessage::Wish(GameSpeed { is_paused: true, ..speed })),
            "/play" => Ok(GuestMessage::Wish(GameSpeed { is_paused: false, ..speed })),
            "/speed" => match rest.parse() {
                Ok(factor) => Ok(GuestMessage::Wish(GameSpeed { is_paused: false, factor })),
                Err(_) => Err("A speed is a number, such as 2."),
            },
            "/kick" => match (self.room.lobby.addressee(rest), self.as_host_mut()) {
                (Some((id, "")), Some(host)) => return host.kick(id),
                (_, Some(_)) => Err(nobody()),
                (_, None) => Err("Only the host can do that."),
            },
            _ if word.starts_with('/') => Err(TYPED_COMMANDS),
            _ => Ok(GuestMessage::Say(audience, line.into())),
        };
        match message {
            Ok(message) => self.send(message),
            Err(help) => self.room.notice(help),
        }
    }
}
