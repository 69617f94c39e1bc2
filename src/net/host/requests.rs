//! What the host makes of each member's messages.

use std::time::Duration;

use super::Host;
use crate::{
    battle::Command,
    net::{
        chat::{Audience, ChatLine, ChatVoice},
        link::LinkEnd,
        lobby::{GamePhase, GameSpeed},
        protocol::{GuestMessage, HostMessage, decode},
    },
};

/// A guest's messages cost him up to so much in a second. Past that, the rest wait.
const SPENT_IN_A_SECOND: f64 = 200.0;
/// A player's Commands in a second: so many, and so many more for each of his Flags. It grows with the battle's speed.
const COMMANDS_IN_A_SECOND: (f64, f64) = (40.0, 4.0);
/// The host's own orders wait as long as his guests' take, up to this.
const LONGEST_HANDICAP: Duration = Duration::from_millis(200);
/// The fastest that players can ask for, unless the game was hosted faster.
const FASTEST_ASKED: f32 = 8.0;

fn cost_of(message: &GuestMessage) -> f64 {
    match message {
        GuestMessage::Orders(..) => 1.0,
        GuestMessage::Say(..) | GuestMessage::Signal(_) | GuestMessage::Wish(_) => 60.0,
        GuestMessage::OutOfStep | GuestMessage::FellBehind => 200.0,
        _ => 10.0,
    }
}

impl Host {
    pub(super) fn hear_members(&mut self) {
        while let Some(message) = self.roster.own_words.pop_front() {
            match (self.roster.iter().position(|attendee| attendee.is_host), message) {
                (Some(index), message) => self.hear(index, message),
                (None, GuestMessage::Say(Audience::All, words)) if !self.phase.is_in_battle() => {
                    self.roster.announce(format!("The host says: {words}"));
                }
                (None, _) => self
                    .roster
                    .tell_the_host("A host with no seat can only kick, and speak to all between battles.".into()),
            }
        }
        // From the last, since one may be removed.
        for index in (0..self.roster.len()).rev() {
            while let Some(message) = self.next_message(index) {
                self.roster[index].messages.spend(cost_of(&message));
                self.hear(index, message);
            }
        }
    }

    /// Returns `None` too if he has gone, and may then have removed him.
    fn next_message(&mut self, index: usize) -> Option<GuestMessage> {
        let attendee = &mut self.roster[index];
        attendee.spare.take_if(|spare| !matches!(spare.receive(), Ok(None)));
        if attendee.messages.refill(SPENT_IN_A_SECOND) < 0.0 {
            return None;
        }
        let end = match attendee.link.as_ref()?.receive().transpose()?.map(|(_, bytes)| decode(&bytes)) {
            Ok(Some(GuestMessage::Goodbye)) => None,
            Ok(Some(message)) => return Some(message),
            Ok(None) => Some(LinkEnd::Garbled),
            Err(end) => Some(end),
        };
        self.part_with(index, end);
        None
    }

    pub(in crate::net) fn hear(&mut self, index: usize, message: GuestMessage) {
        let army = self.roster[index].seat.as_ref().map(|seat| seat.army);
        let mut answer = Ok(());
        match (message, self.phase, army) {
            (GuestMessage::Take { army, division }, GamePhase::Gathering, _) => {
                answer = self.roster.take(index, &self.armies, army, division);
            }
            (GuestMessage::Watch, GamePhase::Gathering, _) => self.roster.unseat(index),
            (GuestMessage::Buy(wanted), GamePhase::Gathering, Some(army)) => {
                let side = self.armies[army.index()].side;
                answer = self.agenda.buy(&self.catalog, army, wanted);
                self.armies = self.agenda.armies(&self.catalog);
                if side != self.armies[army.index()].side {
                    self.ask_again();
                }
            }
            (GuestMessage::Ready(is_ready), GamePhase::Gathering, Some(_)) => self.roster[index].is_ready = is_ready,
            (GuestMessage::Ready(false), GamePhase::Camp, _) => self.roster[index].is_ready = false,
            (GuestMessage::Camp(change), GamePhase::Camp, Some(army)) if let Some(march) = &mut self.march => {
                march.change(&mut self.roster, &self.catalog, army, change);
            }
            (GuestMessage::March(lane), GamePhase::Camp, Some(army)) if let Some(march) = &self.march => {
                let can = march.check_can_march(&self.catalog, army);
                self.roster[index].is_ready = can.is_ok();
                self.roster[index].lane = Some(lane);
                can.err().into_iter().for_each(|why| march.send_news(&mut self.roster, index, Some(Err(why)), None));
            }
            (GuestMessage::Orders(number, commands), phase, Some(_)) if phase.is_in_battle() => {
                self.take_orders(index, number, commands)
            }
            (GuestMessage::Wish(speed), phase, _) if phase.is_in_battle() => answer = self.take_wish(index, speed),
            (GuestMessage::Say(audience, text), ..) => answer = self.pass_on(index, audience, text),
            (GuestMessage::Signal(signal), ..) if signal.is_valid() => {
                let from = self.roster[index].id;
                for listener in self.listeners(index, Audience::Allies) {
                    self.roster.send(listener, HostMessage::Signal(from, signal));
                }
            }
            (request @ (GuestMessage::OutOfStep | GuestMessage::FellBehind), ..)
                if self.roster[index].catchup.follows =>
            {
                self.roster[index].catchup.needs_snapshot = true;
                if matches!(request, GuestMessage::OutOfStep) {
                    self.announce_of(index, "is out of step, and is being brought back");
                }
            }
            // It may have been sent just before the game moved on.
            _ => {}
        }
        if let Err(reason) = answer {
            self.roster.tell(index, format!("Refused: {reason}."));
        }
    }

    fn take_orders(&mut self, index: usize, number: u32, mut commands: Vec<Command>) {
        let handicap = self.roster.usual_round_trip().min(LONGEST_HANDICAP);
        let attendee = &mut self.roster[index];
        let rate = COMMANDS_IN_A_SECOND.0 + COMMANDS_IN_A_SECOND.1 * attendee.flags as f64;
        let allowed = attendee.commands.refill(rate * f64::from(self.consent.speed.factor.max(1.0))) as usize;
        let is_too_many = commands.len() > allowed;
        commands.truncate(allowed);
        attendee.commands.spend(commands.len() as f64);
        if let Some(referee) = &mut self.referee {
            referee.take_orders(
                attendee.id,
                number,
                commands,
                if attendee.is_host { handicap } else { Duration::ZERO },
            );
        }
        if is_too_many && !attendee.is_headless {
            self.roster.tell(index, "That is too many orders at once, and some were left out.");
        }
    }

    fn take_wish(&mut self, index: usize, speed: GameSpeed) -> Result<(), String> {
        let id = self.roster[index].id;
        let fastest = self.hosted_speed.max(FASTEST_ASKED);
        if !speed.is_valid() || speed.factor > fastest {
            return Err(format!("a speed is from 0.25 to {fastest}"));
        } else if !self.voters().contains(&id) {
            return Err("only those who still fight have a say in that".into());
        }
        self.consent.wish(id, speed);
        Ok(())
    }

    fn listeners(&self, speaker: usize, audience: Audience) -> Vec<usize> {
        let lobby = self.lobby();
        let hears = |index: &usize| {
            self.roster[*index].is_present && lobby.may_hear(&self.roster[speaker], audience, &self.roster[*index])
        };
        (0..self.roster.len()).filter(hears).collect()
    }

    fn pass_on(&mut self, index: usize, audience: Audience, text: String) -> Result<(), String> {
        let listeners = self.listeners(index, audience);
        let speaker = &self.roster[index];
        let mut names = [speaker.name.clone(), String::new()];
        if let Audience::One(id) = audience {
            let listener = listeners.iter().map(|index| &self.roster[*index]).find(|listener| listener.id == id);
            names[1].clone_from(&listener.ok_or("he is away, or is fighting while you watch")?.name);
        }
        let voice = match speaker.seat {
            None => ChatVoice::Spectator,
            Some(_) if speaker.is_ghost && self.phase.is_in_battle() => ChatVoice::Ghost,
            Some(_) => ChatVoice::Player,
        };
        let line = ChatLine { voice, from: Some(speaker.id), audience, names, text }.cleaned();
        if line.text.is_empty() {
            return Ok(());
        } else if audience == Audience::All && !self.roster.iter().any(|attendee| attendee.is_host) {
            self.roster.own_mail.push(HostMessage::Chat(line.clone()));
        }
        listeners.into_iter().for_each(|listener| self.roster.send(listener, HostMessage::Chat(line.clone())));
        Ok(())
    }
}
