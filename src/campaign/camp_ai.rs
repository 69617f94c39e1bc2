//! The AI in camp. It makes the changes that a player could, one at a time.

use super::{CampChange, CampaignData, Offer, Warband, encounters::ChoiceTerms};
use crate::{
    battle::Rng,
    defs::Unit,
    files::Id,
    setup::{Market, price, price_of_all},
};

/// It rests while more than this share of its soldiers are wounded.
const MAX_WOUNDED_SHARE: f64 = 0.12;
/// It takes the richest way whose enemy has no more than this share of its own points.
const MAX_ENEMY_SHARE: f64 = 0.62;
/// The lead that it keeps after a rest, and after a detour.
const DAYS_IN_HAND: (u32, u32) = (1, 2);
/// A day, and a warlord who is not let go, are each worth this share of a stage's reward.
const WORTH_OF_A_DAY: f64 = 0.3;

impl Warband {
    /// The warband after the change that it most wants, if it wants any.
    pub(super) fn after_ai_change(&self, setting: CampaignData) -> Option<(Self, String)> {
        self.after(&self.ai_change(setting)?, setting).ok()
    }

    pub fn ai_change(&self, setting: CampaignData) -> Option<CampChange> {
        let flags = || 0..self.companies.len();
        let items = || 0..self.baggage.len();
        let perk = |flag: usize| {
            self.companies[flag]
                .perks_on_offer(setting.catalog)
                .first()
                .map(|&perk| CampChange::TakePerk { flag, perk })
        };
        let equip = items().flat_map(|item| flags().map(move |flag| (flag, item)));
        let equip = equip.filter(|(flag, item)| self.fills_empty_slot(*flag, *item, setting));
        // After the last battle, days are worth nothing.
        let can_spare =
            |kept: u32| self.lead(setting).is_none_or(|lead| lead > if self.is_last_stage(setting) { 1 } else { kept });
        let candidates = (self.best_answer(setting).into_iter())
            .chain(flags().flat_map(|flag| self.training_choices(flag, setting)))
            .chain(flags().filter_map(perk))
            .chain(equip.map(|(flag, item)| CampChange::Equip { flag, item }))
            .chain(items().map(|item| CampChange::Sell { item }))
            .chain(can_spare(DAYS_IN_HAND.1).then_some(CampChange::Detour))
            .chain([CampChange::RefillAll])
            .chain(std::iter::once_with(|| self.wanted_hire(setting)).flatten().map(|unit| CampChange::Hire { unit }))
            .chain((self.needs_rest() && can_spare(DAYS_IN_HAND.0)).then_some(CampChange::Rest));
        { candidates }.find(|change| self.after(change, setting).is_ok())
    }

    pub fn chosen_offer(&self, setting: CampaignData) -> Offer {
        let danger = |offer: &Offer| {
            let of_kind = setting.campaign.battles.iter().find(|battle| battle.kind == offer.kind);
            offer.points(setting.catalog) / of_kind.map_or(1.0, |battle| battle.danger)
        };
        let mut offers = self.offers(setting);
        let most = MAX_ENEMY_SHARE * self.points(setting);
        offers.sort_by(|a, b| danger(a).total_cmp(&danger(b)));
        let index = offers.iter().rposition(|offer| danger(offer) <= most).unwrap_or(0);
        offers.swap_remove(index)
    }

    /// The one that leaves it the richest, with its troops and gear counted at their prices.
    fn best_answer(&self, setting: CampaignData) -> Option<CampChange> {
        let day = WORTH_OF_A_DAY * f64::from(self.next_stage(setting).reward);
        let worth = |choice: usize| {
            let ChoiceTerms { choice: terms, days, items, .. } = self.terms_of(choice, setting)?;
            let (after, _) = self.after(&CampChange::Answer { choice }, setting).ok()?;
            let gear: u32 = items.iter().map(|id| setting.catalog.items[*id].price).sum();
            let learning = terms.experience * self.companies.len() as f64 / 20.0;
            let later = day * (f64::from(days) - f64::from(terms.frees) + 20.0 * terms.levies);
            let is_caught = after.lead(setting) == Some(0);
            let worth = f64::from(after.gold + gear) + after.points(setting) + learning + later;
            Some((if is_caught { worth - 3.0 * day } else { worth }, choice))
        };
        let choices = 0..self.encounter_in_hand(setting)?.0.choices.len();
        choices.filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| CampChange::Answer { choice })
    }

    /// The item goes in an empty slot, and displaces nothing.
    fn fills_empty_slot(&self, flag: usize, item: usize, CampaignData { catalog, .. }: CampaignData) -> bool {
        let found = catalog.items.find(&self.baggage[item]).ok().zip(self.companies[flag].sheet(catalog));
        found.is_some_and(|(item, sheet)| {
            sheet.troubles.is_empty() && sheet.kit.refusal(&catalog.items[item], catalog).is_none()
        })
    }

    /// It saves up for one of the kind that it is shortest of, drawn by lot.
    fn wanted_hire(&self, setting: CampaignData) -> Option<Id<Unit>> {
        let catalog = setting.catalog;
        let mut armed = self.hires(setting);
        armed.retain(|id| !catalog.units[*id].attacks.is_empty() && !self.has_enough_of(catalog, *id));
        let price_of = |id: Id<Unit>| Some(price(&catalog.units[id]));
        let market = Market::new(catalog, setting.campaign.rules, self.faction(catalog), price_of);
        let own: Vec<_> = self.companies.iter().filter_map(|company| catalog.units.find(&company.unit).ok()).collect();
        let mut dice = Rng::of_seed(self.seed, (2 << 32) + self.companies.len() as u64);
        let dearest = armed.iter().filter_map(|id| price_of(*id)).max()?;
        let budget = (price_of_all(catalog, &own) as u32).saturating_add(dearest);
        let count = |roster: &[Id<Unit>], id: &Id<Unit>| roster.iter().filter(|other| *other == id).count();
        let fuller = market.add_to(own.clone(), budget, dice.bits());
        let wanted = armed.iter().filter(|id| count(&fuller, id) > count(&own, id)).max_by_key(|id| price_of(**id));
        wanted.or(dice.pick(&armed)).copied()
    }

    fn needs_rest(&self) -> bool {
        let (fit, wounded) = self.companies.iter().fold((0.0, 0.0), |(fit, wounded), company| {
            (fit + f64::from(company.fit), wounded + f64::from(company.wounded))
        });
        wounded > MAX_WOUNDED_SHARE * (fit + wounded)
    }
}
