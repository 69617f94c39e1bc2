//! What is to be fought next, and how the lobby shows it.

use std::{path::PathBuf, sync::Arc};

use super::march::SavedParty;
use crate::{
    battle::{ArmyId, ArmySet, Battle, DivisionId},
    campaign::MOST_IN_A_PARTY,
    defs::{Campaign, Catalog, Commander, Difficulty, Scenario, USUAL_COLOURS},
    files::Id,
    net::lobby::{ArmyAvailability, ListedArmy, is_of},
    record::Replay,
    setup::{CustomArmy, CustomBattle},
};

pub(crate) enum Agenda {
    Scenario {
        id: Id<Scenario>,
        seed: u64,
        opposition: Option<Difficulty>,
    },
    /// With its budget.
    Custom(CustomBattle, u32),
    Resumed(Box<Replay>),
    Campaign {
        id: Id<Campaign>,
        seed: u64,
        save: PathBuf,
        /// What that file holds.
        saved: Option<SavedParty>,
        /// Only their factions count.
        warbands: Vec<CustomArmy>,
    },
}

impl Agenda {
    /// With no `save`, the host's own for that campaign.
    pub fn campaign(catalog: &Catalog, id: Id<Campaign>, seed: u64, save: Option<PathBuf>) -> Result<Self, String> {
        let save = save.map_or_else(|| SavedParty::usual_path(catalog.campaigns.text_id(id)), Ok)?;
        let saved = SavedParty::read(&save)?;
        let warband = |index: usize| CustomArmy {
            side: 0,
            commander: Commander::Player,
            difficulty: Difficulty::Normal,
            faction: saved.as_ref().and_then(|saved| saved.party.warbands[index].faction(catalog)),
            roster: Vec::new(),
        };
        let warbands =
            (0..saved.as_ref().map_or(MOST_IN_A_PARTY, |saved| saved.party.warbands.len())).map(warband).collect();
        Ok(Self::Campaign { id, seed, save, saved, warbands })
    }

    pub(super) fn title(&self, catalog: &Catalog) -> String {
        match self {
            Self::Scenario { id, .. } => catalog.scenarios[*id].name.clone(),
            Self::Custom(battle, _) => format!("Custom battle: {}", battle.field_name(catalog)),
            Self::Resumed(replay) => format!("{}, resumed", replay.opening.scenario().name),
            Self::Campaign { id, .. } => catalog.campaigns[*id].name.clone(),
        }
    }

    pub(super) fn armies(&self, catalog: &Catalog) -> Vec<ListedArmy> {
        let bought = |army: &CustomArmy, (name, colour), soldiers, is_settled: bool| ListedArmy {
            name,
            colour,
            side: army.side,
            soldiers,
            divisions: Vec::new(),
            availability: ArmyAvailability::Open,
            purchase: (!is_settled).then(|| army.clone()),
        };
        match self {
            Self::Scenario { id, .. } => {
                armies_of(&catalog.scenarios[*id], |army| match catalog.scenarios[*id].armies[army.index()].commander {
                    Commander::Player => ArmyAvailability::ForAPlayer,
                    Commander::Ai => ArmyAvailability::Open,
                    Commander::Scripted => ArmyAvailability::Scripted,
                })
            }
            Self::Resumed(replay) => armies_in(&replay.opening),
            Self::Custom(battle, _) => {
                let looks = battle.armies.iter().zip(battle.names_and_colours(catalog));
                looks.map(|(army, look)| bought(army, look, army.soldiers(catalog, battle.unit_size), false)).collect()
            }
            Self::Campaign { warbands, saved, .. } => {
                let look = |index: usize| (format!("Warband {}", index + 1), USUAL_COLOURS[index]);
                warbands.iter().zip(0..).map(|(army, index)| bought(army, look(index), 0, saved.is_some())).collect()
            }
        }
    }

    /// The error is a reason for the buyer.
    pub(super) fn buy(&mut self, catalog: &Catalog, army: ArmyId, wanted: CustomArmy) -> Result<(), String> {
        if !is_of(catalog, &wanted) {
            return Err("the host's data has no such troops".into());
        }
        match self {
            Self::Custom(battle, budget) if wanted.side < battle.armies.len() => {
                wanted.objection(catalog, *budget).map_or(Ok(()), |objection| Err(format!("that army {objection}")))?;
                let own = &mut battle.armies[army.index()];
                *own = CustomArmy { commander: own.commander, difficulty: own.difficulty, ..wanted };
            }
            Self::Campaign { id, saved: None, warbands, .. } if catalog.campaigns[*id].factions => {
                warbands[army.index()].faction = wanted.faction;
            }
            _ => return Err("there is nothing to choose here".into()),
        }
        Ok(())
    }

    /// Returns `None` for what is no new battle.
    pub(super) fn battle(&self, catalog: &Arc<Catalog>, players: ArmySet) -> Option<Result<Battle, String>> {
        let battle = match self {
            Self::Scenario { id, seed, opposition } => Ok(Battle::of(catalog.clone(), *id, *seed).against(*opposition)),
            Self::Custom(battle, _) => {
                let mut battle = battle.clone();
                for (army, id) in battle.armies.iter_mut().zip((0..).map(ArmyId)) {
                    army.commander = if players.has(id) { Commander::Player } else { Commander::Ai };
                }
                battle.battle(catalog).map_err(|error| error.to_string())
            }
            Self::Resumed(_) | Self::Campaign { .. } => return None,
        };
        Some(battle)
    }
}

/// Those of a battle whose commanders are settled.
pub(super) fn armies_in(battle: &Battle) -> Vec<ListedArmy> {
    armies_of(battle.scenario(), |army| match battle.commander_of(army) {
        Commander::Player => ArmyAvailability::ForAPlayer,
        Commander::Ai | Commander::Scripted => ArmyAvailability::Closed,
    })
}

fn armies_of(scenario: &Scenario, availability: impl Fn(ArmyId) -> ArmyAvailability) -> Vec<ListedArmy> {
    let list = |index: usize| {
        let army = &scenario.armies[index];
        let divisions = scenario.divisions.iter().zip((0..).map(DivisionId)).filter(|(listed, _)| listed.army == index);
        ListedArmy {
            name: army.name.clone(),
            colour: army.colour.unwrap_or(USUAL_COLOURS[index % USUAL_COLOURS.len()]),
            side: army.side,
            soldiers: army.flags.iter().filter(|flag| !flag.held_back).map(|flag| u64::from(flag.soldiers)).sum(),
            divisions: divisions.map(|(listed, id)| (id, listed.name.clone())).collect(),
            availability: availability(ArmyId(index as u8)),
            purchase: None,
        }
    };
    (0..scenario.armies.len()).map(list).collect()
}
