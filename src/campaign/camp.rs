//! What can be done in camp, what it costs, and why it is refused.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Company, CompanyStats, Mood, Warband};
use crate::{
    defs::{Catalog, Perk, Skill, Unit},
    files::{Id, counted},
    setup::price_of_soldiers,
};

const MAX_NAME_LENGTH: usize = 24;

/// A Flag is known by its place in the warband, and an item by its place in the baggage or in that Flag's gear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    TakePerk {
        flag: usize,
        perk: Id<Perk>,
    },
    /// Spends all its practice points.
    Train {
        flag: usize,
    },
    TrainByHand(bool),
    ChangeBanner {
        flag: usize,
    },
    /// Raises the destroyed and recruits for the rest, as far as the gold goes.
    RefillAll,
    Rest,
    /// To the town, shrine or fort beside the last field.
    Detour,
    /// One of the choices of the encounter in hand.
    Answer {
        choice: usize,
    },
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

impl CampChange {
    /// For one that has come from another machine: whether the catalog has what it names.
    pub fn fits(&self, catalog: &Catalog) -> bool {
        match *self {
            Self::Learn { skill, .. } => catalog.skills.has(skill),
            Self::Hire { unit } => catalog.units.has(unit),
            Self::TakePerk { perk, .. } => catalog.perks.has(perk),
            _ => true,
        }
    }

    /// The Flag whose way of fighting it changes.
    pub fn improves(&self) -> Option<usize> {
        match *self {
            Self::Learn { flag, .. }
            | Self::Raise { flag, .. }
            | Self::Equip { flag, .. }
            | Self::Unequip { flag, .. }
            | Self::TakePerk { flag, .. }
            | Self::Train { flag } => Some(flag),
            _ => None,
        }
    }
}

fn scaled_price(unit: &Unit, soldiers: u32, multiple: f64) -> u32 {
    (price_of_soldiers(unit, soldiers) * multiple - 1e-9).ceil() as u32
}

impl Warband {
    /// The warband afterwards, and a sentence on what was done. The error says why not.
    pub fn after(&self, change: &CampChange, setting: CampaignData) -> Result<(Self, String), String> {
        let mut next = Self { revision: self.revision.wrapping_add(1), ..self.clone() };
        let done = next.apply(change, setting)?;
        match (self.price(change, setting), change) {
            // It has paid for each Flag.
            (_, CampChange::RefillAll) => {}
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
        let of_a_whole_flag =
            |unit, multiple| Price::Gold(scaled_price(unit, self.full_strength(unit, setting), multiple));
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
                sheet(flag).map(|sheet| Price::Gold(self.recruits_for(flag, sheet.unit, setting).1))
            }
            CampChange::Shrine { flag } => sheet(flag).map(|sheet| of_a_whole_flag(sheet.unit, campaign.shrine)),
            CampChange::Hire { unit } => Some(of_a_whole_flag(&catalog.units[unit], campaign.hire)),
            CampChange::RefillAll => Some(Price::Gold(self.gold - self.refilled(setting).gold)),
            _ => None,
        };
        price.unwrap_or(Price::Free)
    }

    /// The most recruits that it has places and gold for, and their price. With too little gold, that of one.
    pub fn recruits_for(&self, flag: usize, unit: &Unit, setting: CampaignData) -> (u32, u32) {
        let cost = |soldiers: u32| scaled_price(unit, soldiers, setting.campaign.recruits);
        let vacancies = self.companies[flag].vacancies(self.full_strength(unit, setting));
        let soldiers = (1..=vacancies).rfind(|soldiers| cost(*soldiers) <= self.gold).unwrap_or(vacancies.min(1));
        (soldiers, cost(soldiers))
    }

    /// The most experienced are served first.
    fn refilled(&self, setting: CampaignData) -> Self {
        let mut flags: Vec<_> = (0..self.companies.len()).filter(|flag| !self.companies[*flag].is_away).collect();
        flags.sort_by(|a, b| self.companies[*b].mean_experience().total_cmp(&self.companies[*a].mean_experience()));
        let changes = flags.into_iter().flat_map(|flag| [CampChange::Shrine { flag }, CampChange::Recruit { flag }]);
        let step = |warband: Self, change| warband.after(&change, setting).map_or(warband, |(next, _)| next);
        Self { revision: self.revision, ..changes.fold(self.clone(), step) }
    }

    fn refill_all(&mut self, setting: CampaignData) -> Result<String, String> {
        let fit = |warband: &Self| warband.companies.iter().map(|company| company.fit as usize).sum::<usize>();
        let before = fit(self);
        let could_be = Self { gold: u32::MAX, ..self.clone() }.refilled(setting);
        *self = self.refilled(setting);
        let joined = counted(fit(self) - before, "recruit");
        match (fit(self) > before, fit(&could_be) > fit(self)) {
            (true, false) => Ok(format!("The ranks are filled with {joined}")),
            (true, true) => Ok(format!("The gold runs out after {joined}")),
            (false, true) => Err("There is too little gold for another recruit".into()),
            (false, false) => Err("The ranks are full".into()),
        }
    }

    /// Why no Flag of this unit can join, if none can.
    pub(super) fn check_room_for(&self, unit: Id<Unit>, setting: CampaignData) -> Result<(), String> {
        if self.has_enough_of(setting.catalog, unit) {
            return Err("Its faction allows no more of them".into());
        } else if self.companies.len() >= setting.campaign.most_flags {
            return Err(format!("A warband has at most {}", counted(setting.campaign.most_flags, "Flag")));
        }
        Ok(())
    }

    pub(super) fn lose_days(&mut self, days: u32, setting: CampaignData) -> Result<(), String> {
        if self.lead(setting).is_some_and(|lead| lead < days) {
            return Err("The host is too near for that".into());
        }
        self.days_lost = self.days_lost.saturating_add(days);
        Ok(())
    }

    pub(super) fn company(&mut self, flag: usize) -> Result<&mut Company, String> {
        self.companies.get_mut(flag).ok_or("There is no such Flag".into())
    }

    fn sheet<'a>(&self, flag: usize, catalog: &'a Catalog) -> Result<CompanyStats<'a>, String> {
        let company = self.companies.get(flag).ok_or("There is no such Flag")?;
        company.sheet(catalog).ok_or_else(|| format!("The data has no unit `{}`", company.unit))
    }

    pub(super) fn living_sheet<'a>(&self, flag: usize, catalog: &'a Catalog) -> Result<CompanyStats<'a>, String> {
        let sheet = self.sheet(flag, catalog)?;
        match &self.companies[flag] {
            company if company.is_destroyed() => Err(format!("{} must first be raised at the shrine", company.name)),
            _ => Ok(sheet),
        }
    }

    /// Does all but pay for it.
    fn apply(&mut self, change: &CampChange, setting: CampaignData) -> Result<String, String> {
        let CampaignData { catalog, campaign } = setting;
        match *change {
            CampChange::Rename { flag, ref name } => self.rename(flag, name.trim()),
            CampChange::Learn { flag, skill } => self.learn(flag, skill, catalog),
            CampChange::Raise { flag, attribute } => self.raise(flag, attribute, catalog),
            CampChange::Equip { flag, item } => self.equip(flag, item, setting),
            CampChange::Unequip { flag, item } => self.unequip(flag, item, setting),
            CampChange::Sell { item } => {
                let name = &self.baggage_item(item, catalog)?.name;
                self.baggage.remove(item);
                Ok(format!("Sold: {name}"))
            }
            CampChange::Recruit { flag } => {
                let (soldiers, _) = self.recruits_for(flag, self.living_sheet(flag, catalog)?.unit, setting);
                let company = &mut self.companies[flag];
                company.fit += Some(soldiers).filter(|soldiers| *soldiers > 0).ok_or("Its ranks are full")?;
                Ok(format!("{} takes on {}", company.name, counted(soldiers as usize, "recruit")))
            }
            CampChange::Shrine { flag } => {
                let full_strength = self.full_strength(self.sheet(flag, catalog)?.unit, setting);
                let company = Some(self.company(flag)?).filter(|company| company.is_destroyed());
                let company = company.ok_or("It has not been destroyed")?;
                company.raise_again(full_strength, campaign.reraised);
                Ok(format!("{} is raised again at the shrine", company.name))
            }
            CampChange::Hire { unit } if !self.hires(setting).contains(&unit) => Err("They are not for hire".into()),
            CampChange::Hire { unit } => {
                self.check_room_for(unit, setting)?;
                self.enlist(setting, unit, 0);
                Ok(format!("{} joins the warband", self.companies[self.companies.len() - 1].name))
            }
            CampChange::Dismiss { .. } if self.companies.len() == 1 => Err("It is the last Flag".into()),
            CampChange::Dismiss { flag } => {
                self.company(flag)?;
                let company = self.remove_company(flag);
                if !self.can_fight(setting) {
                    self.recall_a_company(setting);
                }
                self.baggage.extend(company.gear);
                Ok(format!("{} is dismissed", company.name))
            }
            CampChange::Rest if campaign.rest == 0.0 || self.companies.iter().all(|company| company.wounded == 0) => {
                Err("Nobody would be the better for it".into())
            }
            CampChange::Rest => {
                self.companies.iter_mut().for_each(|company| company.rest(campaign.rest));
                self.lose_days(1, setting)?;
                let cost = if campaign.host.is_some() { "the host draws nearer" } else { "the enemy gathers strength" };
                Ok(format!("The warband rests for a day, and {cost}"))
            }
            CampChange::TakePerk { flag, perk } => self.take_perk(flag, perk, catalog),
            CampChange::Train { flag } => {
                let had = self.company(flag)?.practice;
                self.train(flag, setting);
                match had - self.companies[flag].practice {
                    0 => Err("It has too few points to learn anything".into()),
                    spent => Ok(format!(
                        "{} spends {}",
                        self.companies[flag].name,
                        counted(spent as usize, "practice point")
                    )),
                }
            }
            CampChange::TrainByHand(by_hand) => {
                self.trains_by_hand = by_hand;
                self.train_unless_by_hand(setting);
                Ok(if by_hand { "Practice points are kept for you to spend" } else { "The Flags train by themselves" }
                    .into())
            }
            CampChange::ChangeBanner { flag } => self.change_banner(flag, setting),
            CampChange::RefillAll => self.refill_all(setting),
            CampChange::Detour => self.make_a_detour(setting),
            CampChange::Answer { choice } => self.answer(choice, setting),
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
}
