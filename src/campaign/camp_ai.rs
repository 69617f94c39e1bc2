//! The AI in camp. It makes the changes that a player could, one at a time.

use super::{CampChange, CampaignData, Offer, Warband};
use crate::{battle::Rng, defs::Unit, files::Id};

/// It rests while more than this share of its soldiers are wounded.
const MAX_WOUNDED_SHARE: f64 = 0.12;
/// It takes the richest way whose enemy has no more than this share of its own points.
const MAX_ENEMY_SHARE: f64 = 0.62;

impl Warband {
    /// The warband after the change that it most wants, if it wants any.
    pub(super) fn after_ai_change(&self, setting: CampaignData) -> Option<(Self, String)> {
        let flags = || 0..self.companies.len();
        let items = || 0..self.baggage.len();
        let raise = flags().map(|flag| CampChange::Shrine { flag });
        let equip = items().flat_map(|item| flags().map(move |flag| (flag, item)));
        let equip = equip.filter(|(flag, item)| self.fills_empty_slot(*flag, *item, setting));
        let candidates = raise
            .chain(flags().flat_map(|flag| self.training_choices(flag, setting)))
            .chain(equip.map(|(flag, item)| CampChange::Equip { flag, item }))
            .chain(items().map(|item| CampChange::Sell { item }))
            .chain(flags().map(|flag| CampChange::Recruit { flag }))
            .chain(self.wanted_hire(setting).map(|unit| CampChange::Hire { unit }))
            .chain(self.needs_rest().then_some(CampChange::Rest));
        { candidates }.find_map(|change| self.after(&change, setting).ok())
    }

    pub(super) fn chosen_offer(&self, setting: CampaignData) -> Offer {
        let mut offers = self.offers(setting);
        let most = MAX_ENEMY_SHARE * self.points(setting.catalog);
        offers.sort_by(|a, b| a.points(setting.catalog).total_cmp(&b.points(setting.catalog)));
        let index = offers.iter().rposition(|offer| offer.points(setting.catalog) <= most).unwrap_or(0);
        offers.swap_remove(index)
    }

    /// The item goes in an empty slot, and displaces nothing.
    fn fills_empty_slot(&self, flag: usize, item: usize, CampaignData { catalog, .. }: CampaignData) -> bool {
        let found = catalog.items.find(&self.baggage[item]).ok().zip(self.companies[flag].sheet(catalog));
        found.is_some_and(|(item, sheet)| {
            sheet.troubles.is_empty() && sheet.kit.refusal(&catalog.items[item], catalog).is_none()
        })
    }

    /// Its prime attribute and then the skills, by turns.
    fn training_choices(&self, flag: usize, CampaignData { catalog, .. }: CampaignData) -> Vec<CampChange> {
        let company = &self.companies[flag];
        let Some(sheet) = company.sheet(catalog) else { return Vec::new() };
        let is_behind = 3 * company.attributes.values().sum::<u32>() <= company.skills.values().sum();
        let prime =
            if is_behind { sheet.kit.prime.map(|attribute| CampChange::Raise { flag, attribute }) } else { None };
        let mut skills: Vec<_> =
            catalog.skills.iter().filter(|(_, skill)| skill.modifiers.iter().next().is_some()).collect();
        skills.sort_by_key(|(id, _)| sheet.kit.rank_in(*id));
        prime.into_iter().chain(skills.into_iter().map(|(skill, _)| CampChange::Learn { flag, skill })).collect()
    }

    /// It saves up for one that can fight, drawn by lot.
    fn wanted_hire(&self, setting: CampaignData) -> Option<Id<Unit>> {
        let mut armed = self.hires(setting);
        armed.retain(|id| !setting.catalog.units[*id].attacks.is_empty() && !self.has_enough_of(setting.catalog, *id));
        Rng::of_seed(self.seed, (2 << 32) + self.companies.len() as u64).pick(&armed).copied()
    }

    fn needs_rest(&self) -> bool {
        let (fit, wounded) = self.companies.iter().fold((0.0, 0.0), |(fit, wounded), company| {
            (fit + f64::from(company.fit), wounded + f64::from(company.wounded))
        });
        wounded > MAX_WOUNDED_SHARE * (fit + wounded)
    }
}
