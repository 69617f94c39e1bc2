//! The members of a game, as their host has them.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::handover::Catchup;
use crate::{
    files::normalise,
    net::{
        chat::{ChatLine, one_line},
        keys::PlayerToken,
        limits::{Allowance, LONGEST_NAME},
        link::{Link, Packet},
        lobby::{Member, MemberId},
        protocol::{GuestMessage, HostMessage, encode},
    },
};

#[derive(Deref, DerefMut)]
pub(super) struct Attendee {
    #[deref]
    pub member: Member,
    pub token: PlayerToken,
    pub is_headless: bool,
    pub link: Option<Link>,
    pub spare: Option<Link>,
    pub catchup: Catchup,
    pub messages: Allowance,
    pub commands: Allowance,
    /// His Flags, by which his Commands are limited.
    pub flags: usize,
    /// He has dropped, and a battle that ends is kept for him until then.
    pub awaited_until: Option<Instant>,
}

#[derive(Default, Deref, DerefMut)]
pub(super) struct Roster {
    #[deref]
    all: Vec<Attendee>,
    last_id: u32,
    /// What the host's own player has said, and what he or the host's console is to hear.
    pub own_words: VecDeque<GuestMessage>,
    pub own_mail: Vec<HostMessage>,
}

impl Attendee {
    pub fn send_packet(&mut self, packet: &Packet) {
        self.link.iter_mut().for_each(|link| link.send(packet.clone()));
    }
}

impl Roster {
    /// He is absent, and has no seat. A name that is taken gets a number.
    pub fn enrol(&mut self, token: PlayerToken, name: &str) -> usize {
        let wanted = Some(one_line(name, LONGEST_NAME)).filter(|name| !name.is_empty()).unwrap_or("Player".into());
        let numbered = (2..).map(|number| format!("{} {number}", one_line(&wanted, LONGEST_NAME - 3)));
        let is_free = |name: &String| self.iter().all(|other| normalise(&other.name) != normalise(name));
        let name = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.last_id = self.last_id.wrapping_add(1);
        let (seat, is_host, is_present, is_ready, is_ghost, lane, round_trip) = default();
        let member = Member {
            id: MemberId(self.last_id),
            name,
            seat,
            is_host,
            is_present,
            is_ready,
            is_ghost,
            lane,
            round_trip,
        };
        let (is_headless, link, spare, catchup, messages, commands, flags, awaited_until) = default();
        self.all.push(Attendee {
            member,
            token,
            is_headless,
            link,
            spare,
            catchup,
            messages,
            commands,
            flags,
            awaited_until,
        });
        self.all.len() - 1
    }

    pub fn index_of(&self, id: MemberId) -> Option<usize> {
        self.iter().position(|attendee| attendee.id == id)
    }

    pub fn with_token(&self, token: PlayerToken) -> Option<usize> {
        self.iter().position(|attendee| attendee.token == token)
    }

    pub fn players(&self) -> impl Iterator<Item = &Attendee> + Clone {
        self.iter().filter(|attendee| attendee.seat.is_some())
    }

    pub fn send(&mut self, index: usize, message: HostMessage) {
        if self.all[index].is_host {
            self.own_mail.push(message);
        } else {
            self.all[index].send_packet(&encode(&message));
        }
    }

    pub fn tell(&mut self, index: usize, words: impl Into<String>) {
        self.send(index, HostMessage::Chat(ChatLine::notice(words)));
    }

    pub fn tell_the_host(&mut self, words: String) {
        self.own_mail.push(HostMessage::Chat(ChatLine::notice(words)));
    }

    /// To everyone, and to a headless host's console.
    pub fn announce(&mut self, words: String) {
        let notice = HostMessage::Chat(ChatLine::notice(words));
        let packet = encode(&notice);
        self.iter_mut().for_each(|attendee| attendee.send_packet(&packet));
        self.own_mail.push(notice);
    }

    /// The mean of the players who are guests.
    pub fn usual_round_trip(&self) -> Duration {
        let trips = self.players().filter_map(|player| player.link.as_ref()).map(Link::round_trip);
        trips.clone().sum::<Duration>() / trips.count().max(1) as u32
    }
}
