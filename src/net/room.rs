//! All that one member knows of the game, whether he is its host or a guest.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    chat::{Audience, ChatLine, one_line},
    limits::LONGEST_CHAT,
    lobby::{Lobby, Member, MemberId},
    protocol::{HostMessage, Signal, Turn},
};
use crate::{
    battle::{Command, Seat},
    campaign::{Spoils, Warband},
    defs::Catalog,
};

const MOST_LINES_KEPT: usize = 200;
const MOST_SIGNALS_KEPT: usize = 32;
const SECONDS_IN_A_SIGNAL: f32 = 8.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum LineStatus {
    #[default]
    Connecting,
    Joined,
    Reconnecting,
    /// With the reason.
    Ended(String),
}

#[derive(Default)]
pub(crate) struct GameRoom {
    pub status: LineStatus,
    /// A headless host is nobody.
    pub you: Option<MemberId>,
    /// The host's, once it has come.
    pub catalog: Option<Arc<Catalog>>,
    pub lobby: Lobby,
    /// The latest last.
    pub chat: VecDeque<(Instant, ChatLine)>,
    pub lines_heard: usize,
    pub signals: VecDeque<(Instant, MemberId, Signal)>,
    /// Sent, and not yet carried out.
    pub pending: VecDeque<PendingOrders>,
    /// How long each lot of his orders took to be carried out.
    pub order_delays: Vec<Duration>,
    /// In a campaign.
    pub camp: Option<RoomCamp>,
}

pub(crate) struct PendingOrders {
    pub(super) number: u32,
    pub(super) given: Instant,
    pub commands: Vec<Command>,
}

pub(crate) struct RoomCamp {
    pub warband: Warband,
    pub said: Option<Result<String, String>>,
    /// Of the last battle.
    pub spoils: Option<Spoils>,
    pub can_undo: bool,
    /// Counts the host's news of it.
    pub revision: u64,
}

impl GameRoom {
    pub fn me(&self) -> Option<&Member> {
        self.lobby.member(self.you?)
    }

    pub fn seat(&self) -> Option<&Seat> {
        self.me()?.seat.as_ref()
    }

    /// Those that are still shown, each with its age in seconds and its sender.
    pub fn fresh_signals(&self) -> impl Iterator<Item = (f32, MemberId, Signal)> {
        let all = self.signals.iter().map(|(at, from, signal)| (at.elapsed().as_secs_f32(), *from, *signal));
        all.filter(|(age, ..)| *age < SECONDS_IN_A_SIGNAL)
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.add_line(ChatLine::notice(text));
    }

    fn add_line(&mut self, line: ChatLine) {
        self.chat.push_back((Instant::now(), line));
        self.chat.drain(..self.chat.len().saturating_sub(MOST_LINES_KEPT));
        self.lines_heard += 1;
    }

    /// Whoever last spoke to him alone.
    pub(super) fn last_whisperer(&self) -> Option<MemberId> {
        let to_him = Audience::One(self.you?);
        self.chat.iter().rfind(|(_, line)| line.audience == to_him)?.1.from
    }

    /// Takes in what is not of the battle itself. Returns `None` if it makes no sense.
    pub(super) fn hear(&mut self, message: HostMessage) -> Option<()> {
        match message {
            HostMessage::Lobby(lobby) => self.lobby = lobby.checked(self.catalog.as_ref()?)?,
            HostMessage::Chat(line) => self.add_line(line.cleaned()),
            HostMessage::Signal(from, signal) if signal.is_valid() => {
                self.signals.push_back((Instant::now(), from, signal));
                self.signals.drain(..self.signals.len().saturating_sub(MOST_SIGNALS_KEPT));
            }
            HostMessage::Camp(news) => {
                let clean = |words: String| one_line(&words, LONGEST_CHAT);
                let warband = Warband::from_text(&news.warband).ok()?;
                let before = self.camp.take();
                let revision = before.as_ref().map_or(0, |camp| camp.revision) + 1;
                let spoils = news.spoils.or(before.and_then(|camp| camp.spoils));
                let said = news.said.map(|said| said.map(clean).map_err(clean));
                self.camp = Some(RoomCamp { warband, said, spoils, can_undo: news.can_undo, revision });
            }
            _ => return None,
        }
        Some(())
    }

    /// Any of his orders that are older than those in the turn were refused.
    pub(super) fn note_carried_out(&mut self, turn: &Turn) {
        for (_, number) in turn.orders.iter().filter_map(|orders| orders.from).filter(|(id, _)| Some(*id) == self.you) {
            while let Some(pending) = self.pending.pop_front_if(|pending| pending.number <= number) {
                self.order_delays.extend((pending.number == number).then(|| pending.given.elapsed()));
            }
        }
    }
}
