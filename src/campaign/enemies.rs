//! Buys the enemy's Flags for one battle.

use serde::{Deserialize, Serialize};

use super::{CampaignData, CompanyStats, Warband, full_strength, warlords::Warlord};
use crate::{
    battle::Rng,
    defs::{Catalog, Faction, MAX_LEVEL, MOST_IN_A_HOST, Role, Unit},
    files::Id,
    setup::{Market, price, price_of_all, price_of_soldiers},
};

/// An enemy Flag is raised with no less than this share of its soldiers.
const MIN_STRENGTH: f64 = 0.25;
/// A warlord who has learnt something spends this share on it, besides what a usual army has of it.
const SPENT_ON_A_LESSON: f64 = 0.25;

/// It is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Enemy {
    pub unit: String,
    pub soldiers: u32,
    pub level: u32,
    /// What it leaves if it is destroyed or run down.
    pub gold: u32,
    pub item: Option<String>,
}

impl Enemy {
    /// `None` if its unit has left the data.
    pub fn sheet<'a>(&self, catalog: &'a Catalog) -> Option<CompanyStats<'a>> {
        let mut sheet = CompanyStats::of(catalog, catalog.units.find(&self.unit).ok()?);
        sheet.kit.level = self.level;
        sheet.kit.levels = sheet.kit.levels.map(|own| self.level.max(*own));
        sheet.kit.items.extend(self.item.as_ref().and_then(|id| catalog.items.find(id).ok()));
        Some(sheet)
    }
}

/// The units of a warlord's army, in the order in which they are raised. His own is the first.
pub(super) fn warlords_roster(
    CampaignData { catalog, campaign }: CampaignData,
    (faction, warlord): (Option<Id<Faction>>, &Warlord),
    budget: u32,
    seed: u64,
) -> Vec<Id<Unit>> {
    let market = Market::new(catalog, campaign.rules, faction, |id| Some(price(&catalog.units[id])));
    let dearest = |units: Vec<Id<Unit>>| units.into_iter().max_by_key(|id| price(&catalog.units[*id]));
    let leader = dearest(market.of_roles(&[Role::Leader])).or_else(|| dearest(market.of_roles(&[Role::Line])));
    let answers = warlord.fears.map(|bane| market.of_roles(bane.answer())).unwrap_or_default();
    let lesson = if answers.is_empty() { 0 } else { (SPENT_ON_A_LESSON * f64::from(budget)) as u32 };
    // The usual army is bought first, or its own mix would make up for the lesson.
    let mut roster = market.add_to(leader.into_iter().collect(), budget - lesson, seed);
    let mut dice = Rng::of_seed(seed, 3);
    for _ in 0..MOST_IN_A_HOST {
        let left = u64::from(budget).saturating_sub(price_of_all(catalog, &roster));
        let can_join = |id: &&Id<Unit>| {
            u64::from(price(&catalog.units[**id])) <= left
                && roster.iter().filter(|other| other == id).count() < catalog.most_of(faction, **id)
        };
        roster.extend(dice.pick(&answers).filter(can_join));
    }
    if let Some(place) = roster.iter().position(|id| Some(*id) == leader) {
        roster[..=place].rotate_right(1);
    }
    // What is left over buys a part of one more.
    roster.extend(dice.pick(&market.of_roles(&[Role::Line])).filter(|id| catalog.most_of(faction, **id) == usize::MAX));
    roster
}

impl Warband {
    /// As many of `units` as the points will pay for. The first is a warlord's, if he has got away so many times.
    pub(super) fn raise_enemies(
        &self,
        setting: CampaignData,
        units: impl Iterator<Item = Id<Unit>>,
        escapes: Option<u32>,
        (mut points, seed): (f64, u64),
    ) -> Vec<Enemy> {
        let CampaignData { catalog, campaign } = setting;
        let stage = self.next_stage(setting);
        let mut rng = Rng::of_seed(seed, 2);
        let level = stage.level.saturating_add(campaign.renown_levels.saturating_mul(self.victories));
        let mut enemies = Vec::new();
        for id in units.take(MOST_IN_A_HOST as usize) {
            let CompanyStats { unit, kit, .. } = CompanyStats::of(catalog, id);
            let escapes = escapes.filter(|_| enemies.is_empty());
            let full = full_strength(unit, stage.size);
            let cost = price_of_soldiers(unit, full);
            let share = (points / cost).min(1.0);
            if share < MIN_STRENGTH && !enemies.is_empty() {
                break;
            }
            points -= cost * share;
            let usable =
                campaign.loot.items.iter().filter(|item| kit.refusal(&catalog.items[**item], catalog).is_none());
            let drawn = rng.pick(&usable.copied().collect::<Vec<_>>()).copied();
            let item = if escapes.is_some() || rng.share() < stage.gear { drawn } else { None };
            enemies.push(Enemy {
                unit: catalog.units.text_id(id).into(),
                soldiers: ((f64::from(full) * share).round() as u32).max(1),
                level: level.saturating_add(escapes.unwrap_or(0)).clamp(kit.level, MAX_LEVEL),
                gold: (cost * share * campaign.loot.gold).round() as u32,
                item: item.map(|item| catalog.items.text_id(item).into()),
            });
        }
        enemies
    }
}
