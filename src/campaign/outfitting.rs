//! Gear, and a Flag's banner.

use super::{CampaignData, Warband};
use crate::defs::{Catalog, Equipment, Slot};

pub(super) fn is_cursed(id: &str, catalog: &Catalog) -> bool {
    catalog.items.find(id).is_ok_and(|id| catalog.items[id].cursed)
}

fn unless_cursed(id: &str, setting: CampaignData) -> Result<(), String> {
    match is_cursed(id, setting.catalog) {
        true => Err(format!("{} cannot be put down until its curse is lifted", setting.item_name(id))),
        false => Ok(()),
    }
}

impl Warband {
    pub(super) fn baggage_item<'a>(&self, item: usize, catalog: &'a Catalog) -> Result<&'a Equipment, String> {
        let id = self.baggage.get(item).ok_or("There is no such item")?;
        catalog.items.find(id).map(|id| &catalog.items[id]).map_err(|_| format!("The data has no item `{id}`"))
    }

    /// What it takes the place of goes to the baggage.
    pub(super) fn equip(&mut self, flag: usize, index: usize, setting: CampaignData) -> Result<String, String> {
        let catalog = setting.catalog;
        let item = self.baggage_item(index, catalog)?;
        let id = self.baggage.remove(index);
        let is_displaced = |other: &mut String| {
            let slot = catalog.items.find(other).ok().map(|other| catalog.items[other].slot);
            slot == Some(item.slot) || (item.two_handed && slot == Some(Slot::OffHand))
        };
        let displaced: Vec<_> = self.company(flag)?.gear.extract_if(.., is_displaced).collect();
        displaced.iter().try_for_each(|id| unless_cursed(id, setting))?;
        self.baggage.extend(displaced);
        let skills = self.companies[flag].skills.clone();
        if let Some(needed) = item.requires.filter(|_| !self.trains_by_hand) {
            self.retrain_for(flag, needed, catalog)?;
        }
        self.living_sheet(flag, catalog)?.kit.refusal(item, catalog).map_or(Ok(()), Err)?;
        let company = &mut self.companies[flag];
        company.gear.push(id);
        let retrains = if company.skills == skills { "" } else { ", and retrains for it" };
        Ok(format!("{} takes up {}{retrains}", company.name, item.name))
    }

    pub(super) fn unequip(&mut self, flag: usize, item: usize, setting: CampaignData) -> Result<String, String> {
        let company = Some(self.company(flag)?).filter(|company| item < company.gear.len());
        let company = company.ok_or("There is no such item")?;
        let id = company.gear.remove(item);
        unless_cursed(&id, setting)?;
        let done = format!("{} puts {} in the baggage", company.name, setting.item_name(&id));
        self.baggage.push(id);
        Ok(done)
    }

    /// To the next of the campaign's that no other Flag flies, or else to the next.
    pub(super) fn change_banner(&mut self, flag: usize, setting: CampaignData) -> Result<String, String> {
        let mut all: Vec<_> = setting.campaign.banners.iter().map(|id| setting.catalog.models.text_id(*id)).collect();
        let own = self.company(flag)?.banner.clone();
        let next = all.iter().position(|id| Some(*id) == own.as_deref()).map_or(0, |place| place + 1);
        all.rotate_left(next);
        let is_free = |id: &&&str| self.companies.iter().all(|other| other.banner.as_deref() != Some(id));
        let banner = all.iter().find(is_free).or(all.first()).ok_or("This campaign has no other banners")?;
        self.companies[flag].banner = Some((*banner).into());
        Ok(format!("{} flies another banner", self.companies[flag].name))
    }
}
