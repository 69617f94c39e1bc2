//! What a battle has brought and cost, as the player is shown it.

use serde::{Deserialize, Serialize};

use super::{CampaignData, MarchProgress, Mood};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spoils {
    /// The id of the battle's scenario.
    pub scenario: String,
    pub progress: MarchProgress,
    /// In gold.
    pub reward: u32,
    pub loot: u32,
    /// The ids of those that were gained.
    pub items: Vec<String>,
    pub flags: Vec<FlagReturn>,
    /// What else has come of it.
    pub notes: Vec<(Mood, String)>,
}

/// How one of the warband's Flags came back.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FlagReturn {
    /// Its place in the warband.
    pub company: usize,
    pub felled: u32,
    /// The mean of the four kinds.
    pub experience: f64,
    pub new_level: Option<u32>,
    pub dead: u32,
    pub wounded: u32,
    pub is_destroyed: bool,
}

impl CampaignData<'_> {
    /// Such as "40 gold and Tower shields".
    pub fn spoils(self, gold: u32, items: &[String]) -> String {
        let names: Vec<_> = items.iter().map(|item| self.item_name(item)).collect();
        match names.split_last() {
            None => format!("{gold} gold"),
            Some((last, [])) => format!("{gold} gold and {last}"),
            Some((last, others)) => format!("{gold} gold, {} and {last}", others.join(", ")),
        }
    }
}
