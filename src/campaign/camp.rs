//! What can be done in camp, what it costs, and why it is refused.

use super::{CampaignData, Company, CompanyStats, Mood, Warband};
use crate::{
    defs::{Catalog, Equipment, MAX_ATTRIBUTE, Skill, Slot, Unit},
    files::{Id, counted},
    setup::price,
};

const MAX_NAME_LENGTH: usize = 24;

/// A Flag is known by its place in the warband, and an item by its place in the baggage or in that Flag's gear.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CampChange {
    Rename {
        flag: usize,
        name: String,
    },
    Learn {
        flag: usize,
        skill: Id<Skill>,
    },
    Raise {
        flag: usize,
        attribute: usize,
    },
    Equip {
        flag: usize,
        item: usize,
    },
    Unequip {
        flag: usize,
        item: usize,
    },
    Sell {
        item: usize,
    },
    /// As many as there are places and gold for.
    Recruit {
        flag: usize,
    },
    Shrine {
        flag: usize,
    },
    Hire {
        unit: Id<Unit>,
    },
    Dismiss {
        flag: usize,
    },
    Rest,
    GiveUp,
}

/// What a change takes, or gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Price {
    Free,
    Gold(u32),
    Practice(u32),
    Proceeds(u32),
}

fn scaled_price(unit: &Unit, multiple: f64) -> u32 {
    (f64::from(price(unit)) * multiple).ceil() as u32
}

impl Warband {
    /// The warband afterwards, and a sentence on what was done. The error says why not.
    pub fn after(&self, change: &CampChange, setting: CampaignData) -> Result<(Self, String), String> {
        let mut next = Self { revision: self.revision.wrapping_add(1), ..self.clone() };
        let done = next.apply(change, setting)?;
        match (self.price(change, setting), change) {
            (Price::Gold(gold), _) => {
                next.gold =
                    self.gold.checked_sub(gold).ok_or(format!("It costs {gold} gold, and you have {}", self.gold))?;
            }
            (Price::Practice(points), CampChange::Learn { flag, .. } | CampChange::Raise { flag, .. }) => {
                let Company { name, practice, .. } = &mut next.companies[*flag];
                let lack =
                    format!("It costs {}, and {name} has {practice}", counted(points as usize, "practice point"));
                *practice = practice.checked_sub(points).ok_or(lack)?;
            }
            (Price::Proceeds(gold), _) => next.gold = self.gold.saturating_add(gold),
            _ => {}
        }
        Ok((next, done))
    }

    pub fn price(&self, change: &CampChange, setting: CampaignData) -> Price {
        let CampaignData { catalog, campaign } = setting;
        let sheet = |flag: usize| self.sheet(flag, catalog).ok();
        let price = match *change {
            CampChange::Learn { skill, .. } => Some(Price::Practice(catalog.skills[skill].cost)),
            CampChange::Raise { flag, attribute } => sheet(flag).map(|CompanyStats { kit, progression, .. }| {
                Price::Practice(if kit.prime == Some(attribute) {
                    progression.prime_cost
                } else {
                    progression.other_cost
                })
            }),
            CampChange::Sell { item } => (self.baggage_item(item, catalog).ok())
                .map(|item| Price::Proceeds((f64::from(item.price) * campaign.sale) as u32)),
            CampChange::Recruit { flag } => {
                sheet(flag).map(|sheet| Price::Gold(self.levy(flag, sheet.unit, setting).1))
            }
            CampChange::Shrine { flag } => {
                sheet(flag).map(|sheet| Price::Gold(scaled_price(sheet.unit, campaign.shrine)))
            }
            CampChange::Hire { unit } => Some(Price::Gold(scaled_price(&catalog.units[unit], campaign.hire))),
            _ => None,
        };
        price.unwrap_or(Price::Free)
    }

    /// The most recruits that it has places and gold for, and their price. With too little gold, that of one.
    pub fn levy(&self, flag: usize, unit: &Unit, setting: CampaignData) -> (u32, u32) {
        let cost = |soldiers: u32| {
            scaled_price(unit, setting.campaign.recruits * f64::from(soldiers) / f64::from(unit.soldiers))
        };
        let vacancies = self.companies[flag].vacancies(unit);
        let soldiers = (1..=vacancies).rfind(|soldiers| cost(*soldiers) <= self.gold).unwrap_or(vacancies.min(1));
        (soldiers, cost(soldiers))
    }

    fn company(&mut self, flag: usize) -> Result<&mut Company, String> {
        self.companies.get_mut(flag).ok_or("There is no such Flag".into())
    }

    fn sheet<'a>(&self, flag: usize, catalog: &'a Catalog) -> Result<CompanyStats<'a>, String> {
        let company = self.companies.get(flag).ok_or("There is no such Flag")?;
        company.sheet(catalog).ok_or_else(|| format!("The data has no unit `{}`", company.unit))
    }

    fn living_sheet<'a>(&self, flag: usize, catalog: &'a Catalog) -> Result<CompanyStats<'a>, String> {
        let sheet = self.sheet(flag, catalog)?;
        match &self.companies[flag] {
            company if company.is_destroyed() => Err(format!("{} must first be raised at the shrine", company.name)),
            _ => Ok(sheet),
        }
    }

    fn baggage_item<'a>(&self, item: usize, catalog: &'a Catalog) -> Result<&'a Equipment, String> {
        let id = self.baggage.get(item).ok_or("There is no such item")?;
        catalog.items.find(id).map(|id| &catalog.items[id]).map_err(|_| format!("The data has no item `{id}`"))
    }

    /// Does all but pay for it.
    fn apply(&mut self, change: &CampChange, setting: CampaignData) -> Result<String, String> {
        let CampaignData { catalog, campaign } = setting;
        match *change {
            CampChange::Rename { flag, ref name } => self.rename(flag, name.trim()),
            CampChange::Learn { flag, skill } => self.learn(flag, skill, catalog),
            CampChange::Raise { flag, attribute } => self.raise(flag, attribute, catalog),
            CampChange::Equip { flag, item } => self.equip(flag, item, catalog),
            CampChange::Unequip { flag, item } => self.unequip(flag, item, setting),
            CampChange::Sell { item } => {
                let name = &self.baggage_item(item, catalog)?.name;
                self.baggage.remove(item);
                Ok(format!("Sold: {name}"))
            }
            CampChange::Recruit { flag } => {
                let (soldiers, _) = self.levy(flag, self.living_sheet(flag, catalog)?.unit, setting);
                let company = &mut self.companies[flag];
                company.fit += Some(soldiers).filter(|soldiers| *soldiers > 0).ok_or("Its ranks are full")?;
                Ok(format!("{} takes on {}", company.name, counted(soldiers as usize, "recruit")))
            }
            CampChange::Shrine { flag } => {
                let unit = self.sheet(flag, catalog)?.unit;
                let company = Some(self.company(flag)?).filter(|company| company.is_destroyed());
                let company = company.ok_or("It has not been destroyed")?;
                company.raise_again(unit, campaign.reraised);
                Ok(format!("{} is raised again at the shrine", company.name))
            }
            CampChange::Hire { unit } if !self.hires(setting).contains(&unit) => Err("They are not for hire".into()),
            CampChange::Hire { unit } if self.has_enough_of(catalog, unit) => {
                Err("Its faction allows no more of them".into())
            }
            CampChange::Hire { .. } if self.companies.len() >= campaign.most_flags => {
                Err(format!("A warband has at most {}", counted(campaign.most_flags, "Flag")))
            }
            CampChange::Hire { unit } => {
                self.enlist(catalog, unit);
                Ok(format!("{} joins the warband", self.companies[self.companies.len() - 1].name))
            }
            CampChange::Dismiss { .. } if self.companies.len() == 1 => Err("It is the last Flag".into()),
            CampChange::Dismiss { flag } => {
                self.company(flag)?;
                let company = self.remove_company(flag);
                self.baggage.extend(company.gear);
                Ok(format!("{} is dismissed", company.name))
            }
            CampChange::Rest if campaign.rest == 0.0 || self.companies.iter().all(|company| company.wounded == 0) => {
                Err("Nobody would be the better for it".into())
            }
            CampChange::Rest => {
                self.companies.iter_mut().for_each(|company| company.rest(campaign.rest));
                self.days_rested = self.days_rested.saturating_add(1);
                Ok("The warband rests for a day, and the enemy gathers strength".into())
            }
            CampChange::GiveUp => {
                self.news = vec![(Mood::Grave, "The march is given up.".into())];
                self.start_new_march(setting);
                Ok("A new march begins".into())
            }
        }
    }

    fn rename(&mut self, flag: usize, name: &str) -> Result<String, String> {
        if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(format!("A name has from 1 to {MAX_NAME_LENGTH} letters"));
        }
        let old = std::mem::replace(&mut self.company(flag)?.name, name.into());
        Ok(format!("{old} is now {name}"))
    }

    fn learn(&mut self, flag: usize, id: Id<Skill>, catalog: &Catalog) -> Result<String, String> {
        let sheet = self.living_sheet(flag, catalog)?;
        let skill = &catalog.skills[id];
        let rank = sheet.kit.rank_in(id) + 1;
        let name = &skill.name;
        if let Some(limit) = &skill.only_for
            && !sheet.kit.can_learn(skill)
        {
            return Err(format!("{name} is only for {}", limit.words));
        } else if rank > skill.most_ranks {
            return Err(format!("{name} has no higher rank"));
        } else if rank > sheet.most_ranks(skill) {
            return Err(format!("At level {}, a skill's rank is at most {}", sheet.kit.level, rank - 1));
        }
        let company = &mut self.companies[flag];
        *company.skills.entry(catalog.skills.text_id(id).into()).or_default() += 1;
        Ok(format!("{} reaches rank {rank} in {name}", company.name))
    }

    fn raise(&mut self, flag: usize, attribute: usize, catalog: &Catalog) -> Result<String, String> {
        let sheet = self.living_sheet(flag, catalog)?;
        let value = sheet.kit.attributes.get(attribute).filter(|value| **value < MAX_ATTRIBUTE);
        let value = value.ok_or("It can be raised no higher")? + 1;
        let company = &mut self.companies[flag];
        let name = &sheet.progression.attributes[attribute].name;
        *company.attributes.entry(name.clone()).or_default() += 1;
        Ok(format!("{} reaches {name} {value}", company.name))
    }

    /// What it takes the place of goes to the baggage.
    fn equip(&mut self, flag: usize, index: usize, catalog: &Catalog) -> Result<String, String> {
        let item = self.baggage_item(index, catalog)?;
        let id = self.baggage.remove(index);
        let is_displaced = |other: &mut String| {
            let slot = catalog.items.find(other).ok().map(|other| catalog.items[other].slot);
            slot == Some(item.slot) || (item.two_handed && slot == Some(Slot::OffHand))
        };
        let displaced: Vec<_> = self.company(flag)?.gear.extract_if(.., is_displaced).collect();
        self.baggage.extend(displaced);
        self.living_sheet(flag, catalog)?.kit.refusal(item, catalog).map_or(Ok(()), Err)?;
        self.companies[flag].gear.push(id);
        Ok(format!("{} takes up {}", self.companies[flag].name, item.name))
    }

    fn unequip(&mut self, flag: usize, item: usize, setting: CampaignData) -> Result<String, String> {
        let company = Some(self.company(flag)?).filter(|company| item < company.gear.len());
        let company = company.ok_or("There is no such item")?;
        let id = company.gear.remove(item);
        let done = format!("{} puts {} in the baggage", company.name, setting.item_name(&id));
        self.baggage.push(id);
        Ok(done)
    }
}

impl Company {
    pub(super) fn raise_again(&mut self, unit: &Unit, share: f64) {
        self.fit = ((f64::from(unit.soldiers) * share).ceil() as u32).max(1);
        self.wounded = 0;
    }
}
