//! Who is in the game and what is to be fought, as the host tells everyone.

use serde::{Deserialize, Serialize};

use super::{
    chat::one_line,
    limits::{LONGEST_CHAT, LONGEST_NAME, MOST_PLAYERS, MOST_SPECTATORS},
};
use crate::{
    battle::{ArmyId, DivisionId, Seat},
    defs::{Campaign, Catalog, MAX_FLAGS, Scenario},
    files::Id,
    setup::CustomArmy,
};

/// The slowest and the fastest at which a battle can be hosted.
pub(crate) const SPEED_LIMITS: (f32, f32) = (0.25, 1000.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MemberId(pub(super) u32);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    pub title: String,
    pub phase: GamePhase,
    /// By army. In a campaign, they are the warbands.
    pub armies: Vec<ListedArmy>,
    /// If players buy their troops.
    pub budget: Option<u32>,
    pub scenario: Option<Id<Scenario>>,
    pub campaign: Option<Id<Campaign>>,
    /// While a battle is fought, those who fight are not shown its spectators, whose names could tell them things.
    pub members: Vec<Member>,
    pub spectators: usize,
    pub speed: GameSpeed,
    pub proposal: Option<Proposal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum GamePhase {
    #[default]
    Gathering,
    Camp,
    /// The battle waits at its first moment, until all have agreed to begin.
    Deploying,
    Fighting,
    Over,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedArmy {
    pub name: String,
    pub colour: [u8; 3],
    /// Allies have the same.
    pub side: usize,
    pub soldiers: u64,
    pub divisions: Vec<(DivisionId, String)>,
    pub availability: ArmyAvailability,
    /// If its player chooses its faction or its troops.
    pub purchase: Option<CustomArmy>,
}

/// One who asks for any army is given the first of the lowest of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum ArmyAvailability {
    ForAPlayer,
    Open,
    Scripted,
    /// A battle that is resumed keeps the AI's armies for the AI.
    Closed,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: MemberId,
    pub name: String,
    /// With none, he is a spectator.
    pub seat: Option<Seat>,
    pub is_host: bool,
    pub is_present: bool,
    pub is_ready: bool,
    /// He has no Flag left.
    pub is_ghost: bool,
    /// In camp: the lane of the field that he would go to.
    pub lane: Option<usize>,
    /// To the host, in milliseconds.
    pub round_trip: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameSpeed {
    pub is_paused: bool,
    /// Seconds of battle in a second.
    pub factor: f32,
}

impl Default for GameSpeed {
    fn default() -> Self {
        Self { is_paused: true, factor: 1.0 }
    }
}

impl GameSpeed {
    pub(super) fn is_valid(self) -> bool {
        (SPEED_LIMITS.0..=SPEED_LIMITS.1).contains(&self.factor)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proposal {
    pub speed: GameSpeed,
    /// The first proposed it.
    pub agreed: Vec<MemberId>,
}

impl GamePhase {
    pub fn is_in_battle(self) -> bool {
        matches!(self, Self::Deploying | Self::Fighting)
    }
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn army_of(&self, member: &Member) -> Option<&ListedArmy> {
        self.armies.get(member.seat.as_ref()?.army.index())
    }

    pub fn commanders(&self, army: ArmyId) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.seat.as_ref().is_some_and(|seat| seat.army == army))
    }

    /// One that a host has sent, with its words made safe to show. Returns `None` if it names what is not there.
    pub(super) fn checked(mut self, catalog: &Catalog) -> Option<Self> {
        const MOST_ARMIES: usize = 64;
        let is_sound = self.armies.len() <= MOST_ARMIES
            && self.members.len() <= MOST_PLAYERS + MOST_SPECTATORS + 1
            && self.speed.is_valid()
            && self.proposal.as_ref().is_none_or(|proposal| proposal.speed.is_valid())
            && self.scenario.is_none_or(|id| catalog.scenarios.has(id))
            && self.campaign.is_none_or(|id| catalog.campaigns.has(id))
            && self.members.iter().all(|member| member.seat.is_none() || self.army_of(member).is_some())
            && self.armies.iter().all(|army| army.divisions.len() <= MAX_FLAGS && army.side < MOST_ARMIES)
            && self.armies.iter().filter_map(|army| army.purchase.as_ref()).all(|army| is_of(catalog, army));
        self.title = one_line(&self.title, LONGEST_CHAT);
        self.members.iter_mut().for_each(|member| member.name = one_line(&member.name, LONGEST_NAME));
        self.armies.iter_mut().for_each(|army| army.name = one_line(&army.name, LONGEST_CHAT));
        is_sound.then_some(self)
    }
}

pub(super) fn is_of(catalog: &Catalog, army: &CustomArmy) -> bool {
    army.faction.is_none_or(|id| catalog.offered_factions().contains(&id))
        && army.roster.len() <= MAX_FLAGS
        && army.roster.iter().all(|id| catalog.units.has(*id))
}
