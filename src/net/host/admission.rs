//! Letting guests in, and seeing them out.

use std::time::{Duration, Instant};

use super::{Agenda, Host, handover::Catchup};
use crate::net::{
    keys::Secret,
    limits::MOST_SPECTATORS,
    link::{Link, LinkEnd},
    lobby::{GamePhase, MemberId},
    protocol::{BUILD, Credentials, Greeting, HostMessage, Purpose, decode, encode},
};

/// How long a player who drops is waited for, if the battle ends without him: when his line fell silent, and when it closed.
const AWAITED: (Duration, Duration) = (Duration::from_secs(120), Duration::from_secs(15));
/// Past so many, the earliest need the invite of the day again.
const MOST_REMEMBERED: usize = 1000;
const KICKED: &str = "the host has removed you from this game";

fn refuse(mut link: Link, reason: impl Into<String>) {
    link.send(encode(&HostMessage::Refused(reason.into())));
}

impl Host {
    /// One who has never had a secret is told nothing.
    pub(super) fn admit(&mut self, link: Link, bytes: &[u8]) {
        let Ok((Credentials { secret, token, build }, rest)) = postcard::take_from_bytes(bytes) else { return };
        let known = self.roster.with_token(token);
        if self.access.kicked.contains(&token) {
            return refuse(link, KICKED);
        } else if secret != self.access.secret && !self.access.admitted.contains(&token) {
            if self.access.old_secrets.contains(&secret) {
                refuse(link, "that invite has been replaced; ask the host for the new one");
            }
            return;
        } else if build != BUILD {
            let reason =
                "the host has another build of Flagfall, and your battles would not agree; you both need the same";
            return refuse(link, reason);
        }
        let Some(Greeting { name, purpose, is_headless }) = decode(rest) else { return };
        if purpose == Purpose::SpareLine {
            if let Some(index) = known.filter(|index| self.roster[*index].link.is_some()) {
                link.trust();
                self.roster[index].spare = Some(link);
            }
            return;
        }
        let index = known.unwrap_or_else(|| self.roster.enrol(token, &name));
        if known.is_none()
            && let Err(reason) = self.place_newcomer(index, &purpose)
        {
            self.roster.unseat(index);
            self.roster.remove(index);
            return refuse(link, reason);
        }
        if !self.access.admitted.contains(&token) {
            self.access.admitted.push(token);
            self.access.admitted.drain(..self.access.admitted.len().saturating_sub(MOST_REMEMBERED));
        }
        self.roster[index].is_headless = is_headless;
        self.welcome(index, link, known.is_some());
    }

    fn place_newcomer(&mut self, index: usize, purpose: &Purpose) -> Result<(), String> {
        let is_open = self.phase == GamePhase::Gathering;
        let seated = match purpose {
            Purpose::Play { .. } if !is_open => {
                return Err("the game has begun, and you have no army in it; you can still watch".into());
            }
            Purpose::Play { army, divisions } => {
                return self.roster.take_by_name(index, &self.armies, army.as_deref(), divisions);
            }
            Purpose::PlayOrWatch if is_open => self.roster.take_by_name(index, &self.armies, None, &[]).is_ok(),
            _ => false,
        };
        let spectators = self.roster.len() - self.roster.players().count();
        if seated || spectators <= MOST_SPECTATORS {
            Ok(())
        } else {
            Err(format!("a game has at most {MOST_SPECTATORS} spectators"))
        }
    }

    fn welcome(&mut self, index: usize, link: Link, is_back: bool) {
        link.trust();
        let attendee = &mut self.roster[index];
        if let Some(old) = attendee.link.replace(link) {
            refuse(old, "you have joined this game from somewhere else");
        }
        attendee.spare = None;
        attendee.is_present = true;
        attendee.awaited_until = None;
        // He is asked again on the field.
        attendee.is_ready = is_back && self.phase == GamePhase::Gathering && matches!(self.agenda, Agenda::Resumed(_));
        attendee.catchup = Catchup::default();
        let welcome = encode(&HostMessage::Welcome(attendee.id, self.data.clone()));
        attendee.send_packet(&welcome);
        let lobby = self.lobby_for(&self.roster[index]);
        self.roster.send(index, HostMessage::Lobby(lobby));
        if let Some(march) = &self.march {
            march.send_news(&mut self.roster, index, None, None);
        }
        if let Some(referee) = self
            .referee
            .as_ref()
            .filter(|_| self.phase != GamePhase::Gathering && (is_back || self.phase != GamePhase::Camp))
        {
            self.roster[index].send_packet(&referee.terms);
            self.roster[index].catchup = Catchup::wanted();
        }
        self.announce_of(index, if is_back { "is back" } else { "has joined" });
    }

    /// With no `end`, he has said goodbye.
    pub(super) fn part_with(&mut self, index: usize, end: Option<LinkEnd>) {
        let keeps_his_seat =
            self.roster[index].seat.is_some() && (self.phase != GamePhase::Gathering || self.has_kept_seats);
        let what = match end {
            Some(_) if keeps_his_seat && self.phase.is_in_battle() => {
                "has dropped. The AI commands for him until he is back"
            }
            Some(_) => "has dropped",
            None => "has left",
        };
        let attendee = &mut self.roster[index];
        attendee.link = None;
        attendee.spare = None;
        attendee.catchup = Catchup::default();
        attendee.is_present = false;
        attendee.is_ready = false;
        attendee.awaited_until =
            end.map(|end| Instant::now() + if end == LinkEnd::Silent { AWAITED.0 } else { AWAITED.1 });
        self.announce_of(index, what);
        if !keeps_his_seat {
            self.roster.unseat(index);
            self.roster.remove(index);
        }
    }

    /// He could come back under another key, so the invite changes too. Those who are in stay in.
    pub fn kick(&mut self, id: MemberId) {
        let Some(index) = self.roster.index_of(id).filter(|index| !self.roster[*index].is_host) else { return };
        let token = self.roster[index].token;
        self.access.kicked.push(token);
        self.access.admitted = self.roster.iter().map(|other| other.token).filter(|other| *other != token).collect();
        self.access.old_secrets.push(std::mem::replace(&mut self.access.secret, Secret::random()));
        self.roster[index].link.take().into_iter().for_each(|link| refuse(link, KICKED));
        self.announce_of(index, "has been removed by the host");
        self.roster[index].is_present = false;
        self.roster[index].spare = None;
        self.roster[index].awaited_until = None;
        // Once the game has begun, the AI keeps his seat as it would for one who had dropped.
        if self.phase == GamePhase::Gathering || self.roster[index].seat.is_none() {
            self.roster.unseat(index);
            self.roster.remove(index);
        }
        self.roster.tell_the_host("The old invite lets nobody new in. Give out the new one.".into());
        self.save_game();
    }
}

impl Drop for Host {
    /// In a battle nothing is said, so that the guests wait in case he goes on from his recording.
    fn drop(&mut self) {
        let is_unfinished = self.phase.is_in_battle();
        for mut link in self.roster.iter_mut().filter_map(|attendee| attendee.link.take()) {
            if !is_unfinished {
                link.send(encode(&HostMessage::Refused("the host has closed the game".into())));
            }
            link.close();
        }
    }
}
