//! How one of the warband's Flags would fare against a foe, for the camp's before and after.

use std::sync::Arc;

use indicatif::ProgressBar;

use super::{CampaignData, Offer, Warband, battle_setup::enemy_id, enemies::Enemy};
use crate::{
    defs::Catalog,
    lab::{Arena, Matchup},
};

/// It meets so many of the foe's units, the commonest first, so many times each.
const OPPONENTS: usize = 4;
const DUELS: u32 = 8;
/// A shipped terrain, which no later layer can remove.
const GROUND: &str = "grass";

impl Warband {
    /// What it fells for each 100 that it loses, by cost, in duels at equal cost. It stops once `progress` is finished.
    pub fn exchange(
        &self,
        flag: usize,
        offer: &Offer,
        setting: CampaignData,
        progress: &ProgressBar,
    ) -> Result<f64, String> {
        let catalog = Catalog::load(&self.files_against(offer, setting.catalog)).map_err(|error| error.to_string())?;
        let arena = Arena::named(Arc::new(catalog), GROUND, setting.catalog.rules.text_id(setting.campaign.rules))?;
        let own = Self::unit_of(&arena.catalog, flag).ok_or("its unit has left the data")?;
        let soldiers_of = |unit: &str| -> u32 {
            offer.enemies.iter().filter(|enemy| enemy.unit == unit).map(|enemy| enemy.soldiers).sum()
        };
        let mut opponents: Vec<(usize, &Enemy)> = offer.enemies.iter().enumerate().collect();
        opponents.sort_by_key(|(_, enemy)| (std::cmp::Reverse(soldiers_of(&enemy.unit)), &enemy.unit));
        opponents.dedup_by_key(|(_, enemy)| &enemy.unit);
        // A little of each keeps a bloodless duel from dividing by nothing.
        let mut lost = [0.02; 2];
        for (index, _) in opponents.into_iter().take(OPPONENTS) {
            let bout =
                Matchup::new(&arena.catalog, [own, arena.catalog.units.named(&enemy_id(index + 1))?], true, false);
            let score = arena.duel(&bout, 0, DUELS, progress);
            for (side, lost) in lost.iter_mut().enumerate() {
                *lost += 1.0 - score.health_left[side];
            }
        }
        Ok(100.0 * lost[1] / lost[0])
    }
}
