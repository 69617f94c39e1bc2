//! Who commands what, in a battle between people.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ArmyId, Battle, BattleView, Command, DivisionId, Flag};
use crate::defs::Commander;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ArmySet(u64);

impl ArmySet {
    pub fn has(self, army: ArmyId) -> bool {
        self.0.checked_shr(army.0.into()).is_some_and(|bits| bits & 1 == 1)
    }
}

impl FromIterator<ArmyId> for ArmySet {
    fn from_iter<I: IntoIterator<Item = ArmyId>>(armies: I) -> Self {
        Self(armies.into_iter().fold(0, |bits, army| bits | 1 << army.0))
    }
}

/// One player's part of an army. It is stored in recordings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub army: ArmyId,
    pub divisions: Vec<DivisionId>,
    /// He has the Flags that are in no division.
    pub leads: bool,
}

impl Seat {
    pub fn has(&self, flag: &Flag) -> bool {
        flag.army == self.army && flag.division.map_or(self.leads, |id| self.divisions.contains(&id))
    }

    pub fn may_send(&self, command: &Command, view: &BattleView) -> bool {
        match *command {
            Command::Division { division, .. } | Command::Delegate { division } => self.divisions.contains(&division),
            Command::EndPursuit { army } => army == self.army,
            _ => command.ordered_flag().and_then(|id| view.get(id)).is_some_and(|flag| self.has(flag)),
        }
    }
}

impl Battle {
    /// With these armies commanded by people, and the scenario's other `Player` armies by the AI.
    pub(crate) fn between(self, players: Option<ArmySet>) -> Self {
        Self { players, ..self }
    }

    /// As it is seen from this seat. One that is not of this battle is ignored.
    pub(crate) fn seated(self, seat: Option<Seat>) -> Self {
        let seat = seat.filter(|seat| self.armies().any(|army| army == seat.army));
        Self { seat: seat.map(Arc::new), ..self }
    }

    pub(crate) fn commander_of(&self, army: ArmyId) -> Commander {
        match (self.players, self.army(army).commander) {
            (Some(players), _) if players.has(army) => Commander::Player,
            (Some(_), Commander::Player) => Commander::Ai,
            (_, written) => written,
        }
    }

    /// Whether whoever is at this window commands it, or some of it.
    pub(crate) fn is_players(&self, army: ArmyId) -> bool {
        !self.is_watched
            && self.commander_of(army) == Commander::Player
            && self.seat.as_ref().is_none_or(|seat| seat.army == army)
    }

    pub(crate) fn is_players_flag(&self, flag: &Flag) -> bool {
        self.is_players(flag.army) && self.seat.as_ref().is_none_or(|seat| seat.has(flag))
    }

    pub(crate) fn is_players_division(&self, division: DivisionId) -> bool {
        self.army_of(division).is_some_and(|army| self.is_players(army))
            && self.seat.as_ref().is_none_or(|seat| seat.divisions.contains(&division))
    }
}
