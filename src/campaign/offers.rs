//! The battles that the warband may choose between. They follow from its seed, so looking again changes nothing.

use serde::{Deserialize, Serialize};

use super::{CampaignData, CompanyStats, Warband};
use crate::{
    battle::Rng,
    defs::{Battlefield, Catalog, DataFiles, Difficulty, Foe, MAX_LEVEL, MOST_IN_A_HOST, Stronghold},
    files::{DataError, Id},
    setup::{Siege, StrongholdPlan, price, price_of_soldiers, with_generated_field, with_stronghold},
};

/// An enemy Flag is raised with no less than this share of its soldiers.
const MIN_STRENGTH: f64 = 0.25;

/// It is stored once it has been chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Offer {
    pub way: String,
    pub foe: String,
    /// It makes the field, and rolls the dice.
    pub seed: u64,
    pub difficulty: Difficulty,
    pub enemies: Vec<Enemy>,
    /// The reward.
    pub gold: u32,
    pub item: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stronghold: Option<Stronghold>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Enemy {
    pub unit: String,
    pub soldiers: u32,
    pub level: u32,
    /// What it leaves if it is destroyed.
    pub gold: u32,
    pub item: Option<String>,
}

impl Offer {
    pub fn siege(&self) -> Option<Siege> {
        self.stronghold.map(|kind| Siege { plan: StrongholdPlan::new(kind, 1.0), defender: 1 })
    }

    /// The catalog with its battlefield, and the id of that.
    pub fn field(&self, files: &DataFiles) -> Result<(Catalog, Id<Battlefield>), DataError> {
        self.siege().map_or_else(
            || with_generated_field(files, self.seed),
            |siege| with_stronghold(files, self.seed, &siege.plan),
        )
    }

    /// What the enemy's soldiers would cost.
    pub fn points(&self, catalog: &Catalog) -> f64 {
        self.enemies.iter().filter_map(|enemy| points(catalog, &enemy.unit, enemy.soldiers)).sum()
    }
}

fn points(catalog: &Catalog, unit: &str, soldiers: u32) -> Option<f64> {
    let unit = &catalog.units[catalog.units.find(unit).ok()?];
    Some(price_of_soldiers(unit, soldiers.min(unit.soldiers)))
}

impl Warband {
    /// What its soldiers who can fight would cost.
    pub fn points(&self, catalog: &Catalog) -> f64 {
        self.companies.iter().filter_map(|company| points(catalog, &company.unit, company.fit)).sum::<f64>() + 0.0
    }

    pub fn offers(&self, setting: CampaignData) -> Vec<Offer> {
        let CampaignData { catalog, campaign } = setting;
        let number = self.stage_in(setting);
        let is_last = self.is_last_stage(setting);
        let stage = &campaign.stages[number];
        let mut rng = Rng::of_seed(self.seed, (1 << 32) + number as u64);
        let growth =
            (1.0 + campaign.delay * f64::from(self.days_rested)) * (1.0 + campaign.renown * f64::from(self.victories));
        let foes: Vec<_> = campaign.foes.iter().filter(|foe| foe.from <= number + 1).collect();
        let first = rng.die(foes.len() as u32) as usize;
        let offers = campaign.ways.iter().enumerate().map(|(index, way)| {
            let seed = rng.bits() % 1_000_000_000;
            let has_item = rng.share() < way.item;
            // It is drawn even when there is none to win, so that the later draws do not depend on that.
            let drawn = rng.pick(&campaign.loot.items);
            let item = if has_item && !is_last { drawn } else { None };
            let (foe, name, danger, riches) = match is_last {
                true => (&campaign.last_foe, "The last battle", 1.0, 1.0),
                false => (foes[(first + index) % foes.len()], &*way.name, way.danger, way.riches),
            };
            Offer {
                way: name.into(),
                foe: foe.name.clone(),
                seed,
                difficulty: stage.difficulty,
                stronghold: stage.stronghold,
                enemies: self.generate_enemies(setting, foe, f64::from(stage.points) * danger * growth, seed),
                gold: (f64::from(stage.reward) * riches).round() as u32,
                item: item.map(|id| catalog.items.text_id(*id).into()),
            }
        });
        offers.collect()
    }

    fn generate_enemies(&self, setting: CampaignData, foe: &Foe, mut points: f64, seed: u64) -> Vec<Enemy> {
        let CampaignData { catalog, campaign } = setting;
        let stage = &campaign.stages[self.stage_in(setting)];
        let mut rng = Rng::of_seed(seed, 2);
        let level = stage.level.saturating_add(campaign.renown_levels.saturating_mul(self.victories)).min(MAX_LEVEL);
        let mut enemies = Vec::new();
        for &id in foe.units.iter().cycle().take(MOST_IN_A_HOST as usize) {
            let CompanyStats { unit, kit, .. } = CompanyStats::of(catalog, id);
            let cost = f64::from(price(unit));
            let share = (points / f64::from(price(unit))).min(1.0);
            if share < MIN_STRENGTH && !enemies.is_empty() {
                break;
            }
            points -= cost * share;
            let usable =
                campaign.loot.items.iter().filter(|item| kit.refusal(&catalog.items[**item], catalog).is_none());
            let drawn = rng.pick(&usable.copied().collect::<Vec<_>>()).copied();
            let item = if drawn.is_some() && rng.share() < stage.gear { drawn } else { None };
            enemies.push(Enemy {
                unit: catalog.units.text_id(id).into(),
                soldiers: ((f64::from(unit.soldiers) * share).round() as u32).max(1),
                level: level.max(kit.level),
                gold: (cost * share * campaign.loot.gold).round() as u32,
                item: item.map(|item| catalog.items.text_id(item).into()),
            });
        }
        enemies
    }
}
