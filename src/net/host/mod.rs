//! The host: who is in the game, what is to be fought, and the battle that all the others follow.

mod admission;
mod agenda;
mod consent;
mod door;
mod handover;
mod march;
mod referee;
mod requests;
mod roster;
mod saved_game;
mod seating;
mod starting;

use std::{
    net::SocketAddr,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    invite::{Invite, has_a_port},
    keys::{Fingerprint, HostKey},
    limits::LARGEST_FROM_A_HOST,
    lobby::{GamePhase, ListedArmy, Lobby, Member, MemberId},
    lockstep::{BattleEntry, TickRunner},
    protocol::{GuestMessage, HostMessage, encode},
    room::GameRoom,
};
use crate::defs::{Catalog, DataDelta, DataFiles};
pub(crate) use agenda::Agenda;
use consent::Consent;
use door::Door;
use march::HostedMarch;
pub(crate) use march::SavedParty;
use referee::Referee;
use roster::Roster;
use saved_game::{Access, SavedGame};

/// The lobby is sent no more often than this, and its round trips are measured again this often.
const BETWEEN_LOBBIES: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(3));
/// After a battle, guests who are still following it are waited for so long.
const TIME_TO_FINISH: Duration = Duration::from_secs(60);

pub(crate) struct HostOptions {
    pub home: PathBuf,
    pub catalog: Arc<Catalog>,
    /// With none, every address of the machine; or for a battle that is resumed, as before.
    pub listen: Option<SocketAddr>,
    /// What the invite is to give, if others reach the machine by another address than its own.
    pub address: Option<String>,
    /// That of its own player. With none, it is headless.
    pub name: Option<String>,
    /// It begins by itself once so many are ready. For a headless one, none means two, or all who had a seat before.
    pub players: Option<usize>,
    pub speed: f32,
}

pub(crate) struct Host {
    home: PathBuf,
    door: Door,
    fingerprint: Fingerprint,
    address: String,
    access: Access,
    catalog: Arc<Catalog>,
    /// That catalog's files, as they differ from the shipped.
    data: DataDelta,
    roster: Roster,
    agenda: Agenda,
    title: String,
    armies: Vec<ListedArmy>,
    /// The seats are those of a battle or a march that was saved, and wait for their players.
    has_kept_seats: bool,
    phase: GamePhase,
    players_wanted: Option<usize>,
    is_told_to_begin: bool,
    hosted_speed: f32,
    consent: Consent,
    /// Of the last battle.
    referee: Option<Referee>,
    march: Option<HostedMarch>,
    /// The lobby as it was last sent, and when.
    published: (Lobby, Instant),
    measured: Instant,
}

impl Host {
    pub(super) fn open(options: HostOptions, agenda: Agenda, room: &mut GameRoom) -> Result<Self, String> {
        let HostOptions { home, catalog, listen, address, name, players, speed } = options;
        let mut before = None;
        if let Agenda::Resumed(replay) = &agenda {
            if replay.recording.end.outcome.is_some() {
                return Err("that battle is over".into());
            } else if replay.recording.has_reloads() {
                return Err("that battle's data was changed while it was fought, so others cannot take it up".into());
            }
            before = replay.recording.workspace.hosted.and_then(|id| SavedGame::read(&home, id));
        }
        let data = DataDelta::between(&DataFiles::shipped(), &catalog.files);
        if encode(&data).len() >= LARGEST_FROM_A_HOST - 64 {
            return Err(format!(
                "the mods in use are larger than the {} MiB that can be sent",
                LARGEST_FROM_A_HOST >> 20
            ));
        }
        let key = HostKey::open(&home)?;
        // Its guests are still calling the old port.
        let is_as_before = |old: &SocketAddr| listen.is_none_or(|new| new.port() == 0 && new.ip() == old.ip());
        let reopened = before
            .as_ref()
            .map(|saved| saved.listen)
            .filter(is_as_before)
            .and_then(|old| Door::open(Some(old), &key).ok());
        let door = reopened.map_or_else(|| Door::open(listen, &key), Ok)?;
        let old_address =
            before.as_ref().filter(|saved| saved.listen == door.address).map(|saved| saved.address.clone());
        let mut host = Self {
            fingerprint: key.fingerprint(),
            address: old_address.unwrap_or_else(|| door.likely_address().to_string()),
            access: before.as_ref().map_or_else(Access::fresh, |saved| saved.access.clone()),
            home,
            door,
            catalog,
            data,
            roster: default(),
            agenda,
            title: String::new(),
            armies: Vec::new(),
            has_kept_seats: false,
            phase: GamePhase::Gathering,
            players_wanted: players,
            is_told_to_begin: false,
            hosted_speed: speed,
            consent: default(),
            referee: None,
            march: None,
            published: (default(), Instant::now()),
            measured: Instant::now(),
        };
        address.iter().for_each(|address| host.set_address(address));
        host.reopen();
        before.map_or(Ok(()), |saved| host.take_up(saved))?;
        if let Some(name) = name {
            let index = host.roster.with_token(key.token()).unwrap_or_else(|| host.roster.enrol(key.token(), &name));
            host.roster[index].is_host = true;
            host.roster[index].is_present = true;
            room.you = Some(host.roster[index].id);
            if host.roster[index].seat.is_none() {
                // With no army free, he watches.
                let _ = host.roster.take_by_name(index, &host.armies, None, &[]);
            }
            host.roster[index].is_ready = players.is_some();
        } else if players.is_none() {
            let guests = host
                .roster
                .players()
                .filter(|player| player.token != key.token() && !host.access.kicked.contains(&player.token))
                .count();
            host.players_wanted = Some(if host.has_kept_seats { guests } else { host.armies.len().min(2) });
        }
        room.lobby = host.lobby();
        Ok(host)
    }

    fn take_up(&mut self, saved: SavedGame) -> Result<(), String> {
        self.keep_seats(saved.seats);
        if let Some((campaign, save)) = saved.campaign
            && let Some(party) = SavedParty::read(&save)?
        {
            self.march = Some(HostedMarch::new(self.catalog.campaigns.named(&campaign)?, save, party));
        }
        Ok(())
    }

    pub fn invite(&self) -> Invite {
        Invite { address: self.address.clone(), fingerprint: self.fingerprint, secret: self.access.secret }
    }

    /// The port may be left out. An empty one is the machine's own.
    pub fn set_address(&mut self, typed: &str) {
        let typed: String =
            typed.chars().filter(|letter| letter.is_alphanumeric() || ".:-_[]".contains(*letter)).collect();
        let port = self.door.address.port();
        self.address = match typed.parse() {
            Ok(ip) => SocketAddr::new(ip, port).to_string(),
            _ if typed.is_empty() => self.door.likely_address().to_string(),
            _ if has_a_port(&typed) => typed,
            _ => format!("{typed}:{port}"),
        };
    }

    pub fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    pub(super) fn hear_own(&mut self, message: GuestMessage) {
        self.roster.own_words.push_back(message);
    }

    pub(super) fn is_in_lockstep(&self) -> bool {
        self.phase.is_in_battle()
    }

    pub(super) fn since_last_tick(&self) -> Duration {
        self.referee.as_ref().map_or(Duration::ZERO, |referee| referee.last_tick.elapsed())
    }

    pub(super) fn is_finished(&self) -> bool {
        let Some((ended, _)) = self.referee.as_ref().and_then(|referee| referee.end.as_ref()) else { return false };
        self.roster.iter().all(|attendee| match attendee.link {
            Some(_) => ended.elapsed() > TIME_TO_FINISH,
            None => attendee.awaited_until.is_none_or(|until| Instant::now() > until),
        })
    }

    pub(super) fn update(&mut self, room: &mut GameRoom, world: &mut World, tick: TickRunner) -> Option<BattleEntry> {
        for (link, greeting) in self.door.arrivals() {
            self.admit(link, &greeting);
        }
        self.hear_members();
        let entry = self.begin_if_ready();
        if entry.is_none() {
            self.run_battle(room, world, tick);
        }
        if !self.phase.is_in_battle() && self.measured.elapsed() > BETWEEN_LOBBIES.1 {
            self.measured = Instant::now();
            for attendee in self.roster.iter_mut() {
                attendee.round_trip = attendee.link.as_ref().map_or(0, |link| link.round_trip().as_millis() as u32);
            }
        }
        if self.published.1.elapsed() > BETWEEN_LOBBIES.0 || self.phase != self.published.0.phase {
            self.publish_lobby();
        }
        for message in std::mem::take(&mut self.roster.own_mail) {
            room.hear(message);
        }
        entry
    }

    fn run_battle(&mut self, room: &mut GameRoom, world: &mut World, tick: TickRunner) {
        if self.phase.is_in_battle() {
            self.consent.review(&self.voters(), self.phase == GamePhase::Deploying, Instant::now());
            if !self.consent.speed.is_paused {
                self.phase = GamePhase::Fighting;
            }
        }
        let Some(referee) = &mut self.referee else { return };
        referee.run((&mut self.roster, room), self.consent.speed, world, tick);
        if referee.end.is_some() && self.phase.is_in_battle() {
            self.finish(world);
        }
    }

    /// Those who must agree to a pause or a speed. With nobody fighting, the host's own player may choose.
    fn voters(&self) -> Vec<MemberId> {
        let has_a_say = |is_headless: bool| !is_headless || self.phase == GamePhase::Deploying;
        let fighting = self
            .roster
            .players()
            .filter(|player| player.is_present && !player.is_ghost && has_a_say(player.is_headless));
        let voters: Vec<_> = fighting.map(|player| player.id).collect();
        if voters.is_empty() {
            self.roster.iter().filter(|own| own.is_host).map(|own| own.id).collect()
        } else {
            voters
        }
    }

    fn lobby(&self) -> Lobby {
        let campaign = if let Agenda::Campaign { id, .. } = self.agenda { Some(id) } else { None };
        Lobby {
            title: self.title.clone(),
            phase: self.phase,
            armies: self.armies.clone(),
            budget: if let Agenda::Custom(_, budget) = self.agenda { Some(budget) } else { None },
            scenario: if let (Agenda::Scenario { id, .. }, None) = (&self.agenda, &self.march) {
                Some(*id)
            } else {
                None
            },
            campaign: campaign.or(self.march.as_ref().map(|march| march.campaign)),
            members: self.roster.iter().map(|attendee| attendee.member.clone()).collect(),
            spectators: self.roster.len() - self.roster.players().count(),
            speed: self.consent.speed,
            proposal: self.consent.proposal.as_ref().map(|(proposal, _)| proposal.clone()),
        }
    }

    /// The host's own player must be able to kick anyone.
    fn lobby_for(&self, member: &Member) -> Lobby {
        let mut lobby = self.lobby();
        if self.phase.is_in_battle() && member.seat.is_some() && !member.is_host {
            lobby.members.retain(|other| other.seat.is_some());
        }
        lobby
    }

    /// If it has changed.
    fn publish_lobby(&mut self) {
        let lobby = self.lobby();
        self.published.1 = Instant::now();
        if lobby != self.published.0 {
            for index in 0..self.roster.len() {
                let packet = encode(&HostMessage::Lobby(self.lobby_for(&self.roster[index])));
                self.roster[index].send_packet(&packet);
            }
            self.roster.own_mail.push(HostMessage::Lobby(lobby.clone()));
            self.published.0 = lobby;
        }
    }

    /// A spectator is not named in a battle, since a name could be a message.
    fn announce_of(&mut self, index: usize, what: &str) {
        let attendee = &self.roster[index];
        if attendee.seat.is_none() && self.phase.is_in_battle() {
            let words = format!("{}, a spectator, {what}.", attendee.name);
            let hearers = (0..self.roster.len())
                .filter(|other| self.roster[*other].seat.is_none() && !self.roster[*other].is_host);
            hearers.collect::<Vec<_>>().into_iter().for_each(|other| self.roster.tell(other, &*words));
            if !self.roster.players().any(|player| player.is_host) {
                self.roster.tell_the_host(words);
            }
        } else {
            self.roster.announce(format!("{} {what}.", attendee.name));
        }
    }
}
