//! Those who lead the other factions. One who gets away learns from it, and comes back.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Warband};
use crate::{
    defs::{Catalog, Faction, Role},
    files::Id,
};

/// It is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Warlord {
    pub faction: String,
    /// How many have led the faction before him, on this march.
    pub number: u32,
    pub escapes: u32,
    /// What cost him most, the last time.
    pub fears: Option<Bane>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Bane {
    Foot,
    Shooters,
    Horse,
}

impl Bane {
    pub(super) fn of(role: Role) -> Self {
        match role {
            Role::Shooter | Role::Raider | Role::Support => Self::Shooters,
            Role::Horse => Self::Horse,
            Role::Line | Role::Leader => Self::Foot,
        }
    }

    /// The troops that he brings against it.
    pub(super) fn answer(self) -> &'static [Role] {
        match self {
            Self::Foot => &[Role::Shooter, Role::Raider],
            Self::Shooters => &[Role::Horse],
            Self::Horse => &[Role::Line],
        }
    }
}

impl Warlord {
    pub fn name(&self, catalog: &Catalog, seed: u64) -> String {
        let Ok(faction) = catalog.factions.find(&self.faction).map(|id| &catalog.factions[id]) else {
            return self.faction.clone();
        };
        let place = seed.wrapping_add(self.number.into()).checked_rem(faction.warlords.len() as u64);
        place.map_or(&faction.name, |place| &faction.warlords[place as usize]).clone()
    }

    /// Returns `None` if the warband has not met him.
    pub(super) fn history(&self) -> Option<String> {
        let lesson = match self.fears? {
            Bane::Foot => "Your foot cost him most, so he brings more shooters.",
            Bane::Shooters => "Your shooters cost him most, so he brings swift troops to run them down.",
            Bane::Horse => "Your horse cost him most, so he brings more foot to meet it.",
        };
        let times = match self.escapes {
            1 => "once".into(),
            2 => "twice".into(),
            more => format!("{more} times"),
        };
        Some(format!("He has got away from you {times}. {lesson}"))
    }
}

impl Warband {
    /// The factions that it fights, or its own if there is no other.
    pub(super) fn rivals(&self, setting: CampaignData) -> Vec<Option<Id<Faction>>> {
        let own = self.faction(setting.catalog);
        let others: Vec<_> = setting.catalog.offered_factions().into_iter().map(Some).filter(|id| *id != own).collect();
        if others.is_empty() { vec![own] } else { others }
    }

    pub(super) fn warlord_of(&self, faction: &str) -> Warlord {
        let known = self.warlords.iter().find(|warlord| warlord.faction == faction).cloned();
        known.unwrap_or(Warlord { faction: faction.into(), ..Warlord::default() })
    }

    /// In place of whoever has led his faction.
    pub(super) fn set_warlord(&mut self, warlord: Warlord) {
        self.warlords.retain(|other| other.faction != warlord.faction);
        self.warlords.push(warlord);
    }
}
