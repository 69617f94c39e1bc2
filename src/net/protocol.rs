//! The messages between a host and his guests.
//!
//! Only builds with the same [`BUILD`] get past the greeting, so the rest may change freely. `Credentials`, and `Refused`
//! as the first of a host's messages, may not: they are how two builds find that they differ.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    chat::{Audience, ChatLine},
    keys::{PlayerToken, Secret},
    link::Packet,
    lobby::{GameSpeed, Lobby, MemberId},
};
use crate::{
    battle::{ArmyId, ArmySet, Command, DivisionId},
    campaign::{CampChange, Spoils},
    defs::{DataDelta, Difficulty},
    record::GameId,
    setup::CustomArmy,
};

/// `tools/build.rs` makes it from the sources.
pub(super) const BUILD: &str = env!("FLAGFALL_BUILD");

/// A guest's first message is these, and then a [`Greeting`].
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Credentials {
    pub secret: Secret,
    pub token: PlayerToken,
    pub build: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub name: String,
    pub purpose: Purpose,
    /// The AI is in his seat, and has no say in pauses.
    pub is_headless: bool,
}

/// It counts only for one who has no seat yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// By name. With no army, any that is free. With no divisions, all of it.
    Play {
        army: Option<String>,
        divisions: Vec<String>,
    },
    PlayOrWatch,
    Watch,
    /// A second connection of one who is in already. It carries a copy of each turn, so that a lost packet stalls nothing.
    SpareLine,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum GuestMessage {
    /// With a division, he shares an army that another has.
    Take {
        army: ArmyId,
        division: Option<DivisionId>,
    },
    Watch,
    Buy(CustomArmy),
    Ready(bool),
    /// Numbered, so that he can tell when they have been carried out.
    Orders(u32, Vec<Command>),
    /// Proposes it, or agrees to it. The speed as it is declines a proposal.
    Wish(GameSpeed),
    Say(Audience, String),
    Signal(Signal),
    OutOfStep,
    FellBehind,
    /// With `None`, it undoes his last.
    Camp(Option<CampChange>),
    /// He is ready to march, and would go to the field in this lane.
    March(usize),
    Goodbye,
}

#[derive(Serialize, Deserialize)]
pub(super) enum HostMessage {
    Refused(String),
    /// With the host's data, as it differs from the shipped.
    Welcome(MemberId, DataDelta),
    Lobby(Lobby),
    Battle(BattleTerms),
    /// The battle before this turn.
    Snapshot(u64, Vec<u8>),
    /// A piece of the recording up to the last snapshot, and whether it is the last piece.
    Past(Vec<u8>, bool),
    Turn(Turn),
    Chat(ChatLine),
    Signal(MemberId, Signal),
    Camp(CampNews),
}

#[derive(Serialize, Deserialize)]
pub(super) struct BattleTerms {
    pub id: GameId,
    /// As it differs from the host's.
    pub data: DataDelta,
    pub scenario: String,
    pub seed: u64,
    pub opposition: Option<Difficulty>,
    pub players: Option<ArmySet>,
}

/// All that every machine must do next.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Turn {
    pub number: u64,
    pub orders: Vec<StampedOrders>,
    pub stand_ins: ArmySet,
    /// If a tick follows the orders: the millisecond, by the host's clock, at which it was due.
    pub due: Option<u64>,
    /// Of the battle afterwards, once in each of its seconds.
    pub hash: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StampedOrders {
    /// Their sender and his number for them. The host gives some of his own for a player who drops.
    pub from: Option<(MemberId, u32)>,
    pub army: ArmyId,
    pub commands: Vec<Command>,
}

/// A ping, or an arrow if it has an end.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Signal {
    pub at: Vec2,
    pub to: Option<Vec2>,
}

impl Signal {
    pub(super) fn is_valid(self) -> bool {
        [self.at].into_iter().chain(self.to).all(|point| point.length() < 1e4)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct CampNews {
    /// As its save would have it.
    pub warband: String,
    /// What came of his last change.
    pub said: Option<Result<String, String>>,
    pub spoils: Option<Spoils>,
    pub can_undo: bool,
}

pub(super) fn encode(message: &impl Serialize) -> Packet {
    postcard::to_stdvec(message).expect("a message is plain data").into()
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
