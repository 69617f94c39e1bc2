//! The scenario of one of the warband's battles.

use super::{CampaignData, Offer, Warband, engagement::company_id, full_strength};
use crate::{
    battle::Battle,
    defs::{BattleKind, Catalog, Commander, DataFiles, Difficulty, Pickup, Unit},
    files::{Id, normalise},
    setup::{ArmySetup, PitchedBattle, Siege, StrongholdPlan, price_of_soldiers, with_field_of_a_place},
};

const ARMY: &str = "The warband";
const ALLIES: &str = "The townsfolk";
/// A shipped unit, which no later layer can remove.
const ESCORTED: &str = "pilgrims";
/// Those who are to be relieved cost this share of the enemy's points.
const ALLIES_SHARE: f64 = 0.3;
const MOST_ALLIES: usize = 12;

pub(super) fn enemy_id(index: usize) -> String {
    format!("(enemy {})", index + 1)
}

impl Warband {
    /// The data, with a unit for each company and each enemy.
    pub(super) fn files_against(&self, offer: &Offer, catalog: &Catalog) -> DataFiles {
        let mut files = self.files(catalog);
        for (index, enemy) in offer.enemies.iter().enumerate() {
            if let Some(sheet) = enemy.sheet(catalog) {
                let name = if index == 0 && offer.warlord.is_some() { &offer.foe } else { &sheet.unit.name };
                files.lay_patch::<Unit>(&enemy_id(index), sheet.unit_file(catalog, name));
            }
        }
        files
    }

    /// `companies` are the places of those who go, and their soldiers.
    pub(super) fn battle(
        &self,
        scenario: &str,
        companies: &[(usize, u32)],
        offer: &Offer,
        setting: CampaignData,
    ) -> Result<Battle, String> {
        let campaign = setting.campaign;
        let faulty = |error| format!("That battle cannot be set up.\n{error}");
        let plan = self.field_plan(offer, setting);
        let (catalog, field) =
            with_field_of_a_place(&self.files_against(offer, setting.catalog), &plan).map_err(faulty)?;
        let loot = "Destroyed Flags leave their loot or their banner, and so do enemies who are run down.";
        let pitched = PitchedBattle {
            id: scenario,
            name: &format!("{}: battle {} of {}", offer.place, self.stage_in(setting) + 1, campaign.stages.len()),
            briefing: &format!("{} {loot} Whoever wins has what is left lying.", offer.aim()),
            field,
            rules: catalog.rules.named(setting.catalog.rules.text_id(campaign.rules))?,
            time_limit: campaign.time_limit * if offer.stronghold.is_some() { Siege::LONGER } else { 1.0 },
            weather: None,
            unit_size: self.next_stage(setting).size,
            armies: self.armies(companies, offer, setting, &catalog)?,
            pickups: self.pickups(companies, offer, setting, &catalog),
            siege: offer.stronghold.map(|kind| Siege { plan: StrongholdPlan::new(kind, plan.scale), defender: 1 }),
            kind: offer.kind,
            pursuit: campaign.pursuit,
        };
        pitched.battle(&catalog, offer.seed).map_err(faulty)
    }

    /// `catalog` is the battle's own.
    fn armies(
        &self,
        companies: &[(usize, u32)],
        offer: &Offer,
        setting: CampaignData,
        catalog: &Catalog,
    ) -> Result<Vec<ArmySetup>, String> {
        let size = self.next_stage(setting).size;
        let flag = |id: String, unit: &str, soldiers: Option<u32>| Ok((id, catalog.units.named(unit)?, soldiers));
        let same_unit = |id: Id<Unit>| catalog.units.named(setting.catalog.units.text_id(id));
        let own = companies.iter().map(|&(index, fit)| flag(format!("w{}", index + 1), &company_id(index), Some(fit)));
        let escorted = (offer.kind == BattleKind::Escort).then(|| flag(ESCORTED.into(), ESCORTED, None));
        let enemies = offer.enemies.iter().enumerate();
        let enemies =
            enemies.map(|(index, enemy)| flag(format!("e{}", index + 1), &enemy_id(index), Some(enemy.soldiers)));
        let is_taken = [ARMY, ALLIES].into_iter().any(|name| normalise(name) == normalise(&offer.foe));
        let warband = ArmySetup {
            name: ARMY.into(),
            faction: self.faction(catalog),
            side: 0,
            commander: Commander::Player,
            difficulty: Difficulty::Normal,
            flags: own.chain(escorted).collect::<Result<_, String>>()?,
            levies: self.levies(setting).into_iter().map(same_unit).collect::<Result<_, _>>()?,
        };
        let enemy = ArmySetup {
            name: if is_taken { "The enemy" } else { &offer.foe }.into(),
            faction: offer.warlord.as_ref().and_then(|warlord| catalog.factions.find(&warlord.faction).ok()),
            side: 1,
            commander: Commander::Ai,
            difficulty: offer.difficulty,
            flags: enemies.collect::<Result<_, String>>()?,
            levies: Vec::new(),
        };
        let mut armies = vec![warband, enemy];
        if offer.kind == BattleKind::Relief {
            let mut points = ALLIES_SHARE * offer.points(setting.catalog);
            let mut flags = Vec::new();
            for &id in self.levy_units(setting).iter().cycle().take(MOST_ALLIES) {
                let unit = &setting.catalog.units[id];
                let soldiers = full_strength(unit, size);
                if points > price_of_soldiers(unit, soldiers) / 2.0 || flags.is_empty() {
                    flags.push((format!("a{}", flags.len() + 1), same_unit(id)?, Some(soldiers)));
                }
                points -= price_of_soldiers(unit, soldiers);
            }
            armies.push(ArmySetup {
                name: ALLIES.into(),
                faction: self.faction(catalog),
                side: 0,
                commander: Commander::Ai,
                difficulty: Difficulty::Normal,
                flags,
                levies: Vec::new(),
            });
        }
        Ok(armies)
    }

    fn pickups(
        &self,
        companies: &[(usize, u32)],
        offer: &Offer,
        setting: CampaignData,
        catalog: &Catalog,
    ) -> Vec<Pickup> {
        let loot = &setting.campaign.loot;
        let pickup = |flag: String, name: String, model| Pickup {
            id: flag.clone(),
            name,
            dropped_by: Some(flag),
            lasts: Some(loot.lasts),
            takes: loot.takes,
            reach: loot.reach as f32,
            model: catalog.models.shipped(model),
            ..Pickup::default()
        };
        let banners = companies.iter().map(|(index, _)| {
            pickup(format!("w{}", index + 1), format!("the banner of {}", self.companies[*index].name), "fallen_banner")
        });
        let chests = offer.enemies.iter().zip(1..).map(|(enemy, number)| Pickup {
            dropped_in_flight: true,
            ..pickup(format!("e{number}"), setting.spoils(enemy.gold, enemy.item.as_slice()), "chest")
        });
        banners.chain(chests).collect()
    }
}
