//! Warbands that march together. They share one map and its days. Each has its own Flags, gold, encounters and foes.

use serde::{Deserialize, Serialize};

use super::{CampChange, CampaignData, Spoils, Warband, engagement::engage_all, save_file::VERSION};
use crate::{
    battle::{Battle, BattleView},
    defs::Faction,
    files::Id,
};

pub(crate) const MOST_IN_A_PARTY: usize = 4;

/// It is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartyPlace {
    pub index: usize,
    pub warbands: usize,
}

impl PartyPlace {
    pub const ALONE: Self = Self { index: 0, warbands: 1 };

    pub fn is_valid(self) -> bool {
        self.index < self.warbands && self.warbands <= MOST_IN_A_PARTY
    }

    /// For the ids of its Flags and its enemies', which no other warband's may share.
    pub(super) fn number_of(self, flag: usize) -> usize {
        100 * self.index + flag + 1
    }
}

/// It is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WarbandParty {
    /// Of its warbands' format.
    version: u32,
    pub warbands: Vec<Warband>,
}

impl Warband {
    pub(super) fn place(&self) -> PartyPlace {
        self.party.unwrap_or(PartyPlace::ALONE)
    }

    /// What a party has in common, and a change in camp can change.
    fn calendar(&self) -> (u64, u32, u32) {
        (self.seed, self.days_lost, self.days_gained)
    }
}

impl WarbandParty {
    pub fn new(setting: CampaignData, factions: &[Option<Id<Faction>>], seed: u64) -> Self {
        let raise = |(index, faction): (usize, &Option<Id<Faction>>)| Warband {
            party: Some(PartyPlace { index, warbands: factions.len() }),
            ..Warband::new(setting, *faction, seed)
        };
        Self { version: VERSION, warbands: factions.iter().enumerate().map(raise).collect() }
    }

    /// One that has just been read. The error follows the file's name.
    pub fn checked(self) -> Result<Self, String> {
        let count = self.warbands.len();
        let is_placed =
            |(index, warband): (usize, &Warband)| warband.party == Some(PartyPlace { index, warbands: count });
        if count == 0 || !self.warbands.iter().enumerate().all(is_placed) {
            return Err(": its warbands are not in their places".into());
        }
        let warbands = self.warbands.into_iter().map(|warband| warband.checked(self.version));
        Ok(Self { version: VERSION, warbands: warbands.collect::<Result<_, _>>()? })
    }

    /// Returns what was done, and whether it has changed the other warbands too.
    pub fn change(&mut self, by: usize, change: &CampChange, setting: CampaignData) -> Result<(String, bool), String> {
        if *change == CampChange::GiveUp && by != 0 {
            return Err("Only the first warband can give up the march".into());
        }
        let (next, done) = self.warbands[by].after(change, setting)?;
        let is_for_all = next.calendar() != self.warbands[by].calendar();
        for warband in self.warbands.iter_mut().filter(|warband| is_for_all && warband.party != next.party) {
            if let CampChange::Rest | CampChange::Detour | CampChange::GiveUp = change
                && let Ok((followed, _)) = warband.after(change, setting)
            {
                *warband = followed;
            }
            warband.days_lost = next.days_lost;
            warband.days_gained = next.days_gained;
            warband.has_stopped = next.has_stopped;
        }
        self.warbands[by] = next;
        Ok((done, is_for_all))
    }

    /// For one whose player is away: only what it must do before it can march.
    pub fn stand_in_for(&mut self, place: usize, setting: CampaignData) {
        while self.warbands[place].check_can_march(setting).is_err()
            && let Some(change) = self.warbands[place].ai_change(setting)
            && self.change(place, &change, setting).is_ok()
        {}
    }

    /// Takes them all to the field in this lane of the map, or else to the first.
    pub fn engage(&mut self, lane: usize, setting: CampaignData) -> Result<Battle, String> {
        let against = |warband| {
            let mut offers = Warband::offers(warband, setting);
            (warband, offers.swap_remove(offers.iter().position(|offer| offer.lane == lane).unwrap_or(0)))
        };
        let (engaged, battle) = engage_all(self.warbands.iter().map(against).collect(), setting)?;
        self.warbands = engaged;
        Ok(battle)
    }

    /// Returns each warband's spoils, or `None` unless they went to this battle and it is over.
    pub fn settle(&mut self, battle: &Battle, view: &BattleView, setting: CampaignData) -> Option<Vec<Spoils>> {
        let settled = self.warbands.iter().map(|warband| warband.settled_among(&self.warbands, battle, view, setting));
        let (warbands, spoils) = settled.collect::<Option<_>>()?;
        self.warbands = warbands;
        Some(spoils)
    }
}
