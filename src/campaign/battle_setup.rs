//! The scenario of a battle of one warband, or of several.

use super::{CampaignData, Offer, Warband, engagement::company_id, full_strength, party::PartyPlace};
use crate::{
    battle::Battle,
    defs::{ArmyRef, BattleKind, Catalog, Commander, DataFiles, Difficulty, Pickup, Takers, Unit},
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

/// A warband as it goes to a battle, and the enemies that are raised against it.
pub(super) struct Contingent {
    pub warband: Warband,
    /// The places of those who go, and their soldiers.
    pub companies: Vec<(usize, u32)>,
    pub offer: Offer,
}

pub(super) fn enemy_id(number: usize) -> String {
    format!("(enemy {number})")
}

impl Offer {
    fn lay_enemies(&self, files: &mut DataFiles, catalog: &Catalog, place: PartyPlace) {
        for (index, enemy) in self.enemies.iter().enumerate() {
            if let Some(sheet) = enemy.sheet(catalog) {
                let name = if index == 0 && self.warlord.is_some() { &self.foe } else { &sheet.unit.name };
                files.lay_patch::<Unit>(&enemy_id(place.number_of(index)), sheet.unit_file(catalog, name));
            }
        }
    }
}

impl Warband {
    /// The data, with a unit for each company and each enemy.
    pub(super) fn files_against(&self, offer: &Offer, catalog: &Catalog) -> DataFiles {
        let mut files = self.files(catalog);
        offer.lay_enemies(&mut files, catalog, PartyPlace::ALONE);
        files
    }
}

/// The first contingent's offer gives the field.
pub(super) fn battle_of(scenario: &str, all: &[Contingent], setting: CampaignData) -> Result<Battle, String> {
    let Contingent { warband, offer, .. } = &all[0];
    let campaign = setting.campaign;
    let faulty = |error| format!("That battle cannot be set up.\n{error}");
    let mut files = setting.catalog.files.clone();
    for Contingent { warband, offer, .. } in all {
        warband.lay_companies(&mut files, setting.catalog, warband.place());
        offer.lay_enemies(&mut files, setting.catalog, warband.place());
    }
    let plan = warband.field_plan(offer, setting);
    let (catalog, field) = with_field_of_a_place(&files, &plan).map_err(faulty)?;
    let own = all.iter().map(|each| each.own_army(setting, &catalog));
    let enemies = all.iter().map(|each| each.enemy_army(&catalog));
    let relieved = (offer.kind == BattleKind::Relief).then(|| all[0].relieved_army(setting, &catalog));
    let mut armies: Vec<_> = own.chain(enemies).chain(relieved).collect::<Result<_, _>>()?;
    for index in 0..armies.len() {
        if armies[..index].iter().any(|other| normalise(&other.name) == normalise(&armies[index].name)) {
            armies[index].name += &format!(" {}", index % all.len() + 1);
        }
    }
    let loot = "Destroyed Flags leave their loot or their banner, and so do enemies who are run down.";
    let pitched = PitchedBattle {
        id: scenario,
        name: &format!("{}: battle {} of {}", offer.place, warband.stage_in(setting) + 1, campaign.stages.len()),
        briefing: &format!("{} {loot} Whoever wins has what is left lying.", offer.aim()),
        field,
        rules: catalog.rules.named(setting.catalog.rules.text_id(campaign.rules))?,
        time_limit: campaign.time_limit * if offer.stronghold.is_some() { Siege::LONGER } else { 1.0 },
        weather: None,
        unit_size: warband.next_stage(setting).size,
        armies,
        pickups: all.iter().flat_map(|each| each.pickups(setting, &catalog)).collect(),
        siege: offer.stronghold.map(|kind| Siege { plan: StrongholdPlan::new(kind, plan.scale), defender: 1 }),
        kind: offer.kind,
        pursuit: campaign.pursuit,
    };
    pitched.battle(&catalog, offer.seed).map_err(faulty)
}

/// In each of these, `catalog` is the battle's own.
impl Contingent {
    fn number_of(&self, index: usize) -> usize {
        self.warband.place().number_of(index)
    }

    fn own_army(&self, setting: CampaignData, catalog: &Catalog) -> Result<ArmySetup, String> {
        let flag = |id: String, unit: &str, soldiers: Option<u32>| Ok((id, catalog.units.named(unit)?, soldiers));
        let numbered = self.companies.iter().map(|&(index, fit)| (self.number_of(index), fit));
        let own = numbered.map(|(number, fit)| flag(format!("w{number}"), &company_id(number), Some(fit)));
        let escorted = (self.offer.kind == BattleKind::Escort).then(|| flag(ESCORTED.into(), ESCORTED, None));
        let levies = self.warband.levies(setting).into_iter().map(|id| same_unit(id, setting, catalog));
        Ok(ArmySetup {
            name: self.warband.party.map_or(ARMY.into(), |place| format!("Warband {}", place.index + 1)),
            faction: self.warband.faction(catalog),
            side: 0,
            commander: Commander::Player,
            difficulty: Difficulty::Normal,
            flags: own.chain(escorted).collect::<Result<_, String>>()?,
            levies: levies.collect::<Result<_, _>>()?,
        })
    }

    fn enemy_army(&self, catalog: &Catalog) -> Result<ArmySetup, String> {
        let offer = &self.offer;
        let flags = offer.enemies.iter().enumerate().map(|(index, enemy)| {
            let number = self.number_of(index);
            Ok((format!("e{number}"), catalog.units.named(&enemy_id(number))?, Some(enemy.soldiers)))
        });
        let is_taken = [ARMY, ALLIES].into_iter().any(|name| normalise(name) == normalise(&offer.foe));
        Ok(ArmySetup {
            name: if is_taken { "The enemy" } else { &offer.foe }.into(),
            faction: offer.warlord.as_ref().and_then(|warlord| catalog.factions.find(&warlord.faction).ok()),
            side: 1,
            commander: Commander::Ai,
            difficulty: offer.difficulty,
            flags: flags.collect::<Result<_, String>>()?,
            levies: Vec::new(),
        })
    }

    fn relieved_army(&self, setting: CampaignData, catalog: &Catalog) -> Result<ArmySetup, String> {
        let size = self.warband.next_stage(setting).size;
        let mut points = ALLIES_SHARE * self.offer.points(setting.catalog);
        let mut flags = Vec::new();
        for &id in self.warband.levy_units(setting).iter().cycle().take(MOST_ALLIES) {
            let unit = &setting.catalog.units[id];
            let soldiers = full_strength(unit, size);
            if points > price_of_soldiers(unit, soldiers) / 2.0 || flags.is_empty() {
                flags.push((format!("a{}", flags.len() + 1), same_unit(id, setting, catalog)?, Some(soldiers)));
            }
            points -= price_of_soldiers(unit, soldiers);
        }
        Ok(ArmySetup {
            name: ALLIES.into(),
            faction: self.warband.faction(catalog),
            side: 0,
            commander: Commander::Ai,
            difficulty: Difficulty::Normal,
            flags,
            levies: Vec::new(),
        })
    }

    fn pickups(&self, setting: CampaignData, catalog: &Catalog) -> Vec<Pickup> {
        let loot = &setting.campaign.loot;
        let party = self.warband.party;
        let pickup = |flag: String, name: String, model, in_a_party: Takers| {
            let takers = if party.is_some() { in_a_party } else { Takers::Anyone };
            Pickup {
                id: flag.clone(),
                name,
                dropped_by: Some(flag),
                lasts: Some(loot.lasts),
                takes: loot.takes,
                reach: loot.reach as f32,
                takers,
                owner: (takers != Takers::Anyone).then_some(ArmyRef(self.warband.place().index as u8)),
                model: catalog.models.shipped(model),
                ..Pickup::default()
            }
        };
        let banners = self.companies.iter().map(|(index, _)| {
            let name = format!("the banner of {}", self.warband.companies[*index].name);
            pickup(format!("w{}", self.number_of(*index)), name, "fallen_banner", Takers::Side)
        });
        let chests = self.offer.enemies.iter().enumerate().map(|(index, enemy)| {
            let name = setting.spoils(enemy.gold, enemy.item.as_slice());
            Pickup {
                dropped_in_flight: true,
                ..pickup(format!("e{}", self.number_of(index)), name, "chest", loot.chests)
            }
        });
        banners.chain(chests).collect()
    }
}

fn same_unit(id: Id<Unit>, setting: CampaignData, catalog: &Catalog) -> Result<Id<Unit>, String> {
    catalog.units.named(setting.catalog.units.text_id(id))
}
