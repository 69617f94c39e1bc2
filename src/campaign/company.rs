//! One of the warband's Flags, and the unit file that it fights as.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CampaignData, Warband, is_default};
use crate::{
    battle::Rng,
    defs::{Catalog, Kit, MAX_ATTRIBUTE, Progression, Skill, Tracks, Unit},
    files::{Id, Literal, Patch, ValueWriter, normalise},
};

/// It remembers so many of its deeds.
const MOST_DEEDS: usize = 6;

/// It is stored, so it names what it means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Company {
    pub name: String,
    pub unit: String,
    /// With none, it has been destroyed and waits for a shrine.
    pub fit: u32,
    pub wounded: u32,
    pub experience: Tracks<f64>,
    /// The highest level that it has had practice points for.
    pub best_level: u32,
    pub practice: u32,
    /// What it has added to its unit's own.
    pub attributes: BTreeMap<String, u32>,
    pub skills: BTreeMap<String, u32>,
    pub gear: Vec<String>,
    pub record: Record,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perks: Vec<String>,
    /// The id of a model. With none, it flies its unit's or its army's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub banner: Option<String>,
    /// The latest last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deeds: Vec<String>,
    /// It decides which perks it is offered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lot: u32,
    /// It has yet to rejoin after the winter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_away: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub battles: u32,
    pub victories: u32,
    /// Soldiers: the enemy's that it has felled, and its own that it has buried.
    pub felled: u32,
    pub buried: u32,
    /// Enemy Flags that it has destroyed or put to flight.
    pub broken: u32,
    pub times_destroyed: u32,
}

/// A company as the data has it now.
pub(crate) struct CompanyStats<'a> {
    pub id: Id<Unit>,
    pub unit: &'a Unit,
    pub progression: &'a Progression,
    /// As much of what it has as the data allows.
    pub kit: Kit,
    /// Why the rest is left out.
    pub troubles: Vec<String>,
}

impl<'a> CompanyStats<'a> {
    /// As the unit's file has it.
    pub(super) fn of(catalog: &'a Catalog, id: Id<Unit>) -> Self {
        let unit = &catalog.units[id];
        let progression = &catalog.progressions[unit.kit.progression.unwrap_or_default()];
        Self { id, unit, progression, kit: unit.kit.clone(), troubles: Vec::new() }
    }

    pub fn most_ranks(&self, skill: &Skill) -> u32 {
        skill.most_ranks.min(self.progression.most_ranks(self.kit.level))
    }

    /// A file that extends its unit.
    pub(super) fn unit_file(&self, catalog: &Catalog, name: &str) -> Patch {
        let map = |entries: Vec<(&str, &u32)>| {
            Literal::Map(entries.into_iter().map(|(key, value)| (key.into(), (*value).into())).collect())
        };
        let attributes = self.progression.attributes.iter().map(|attribute| &*attribute.name).zip(&self.kit.attributes);
        let skills = self.kit.skills.iter().map(|(id, rank)| (catalog.skills.text_id(*id), rank));
        let items = self.kit.items.iter().map(|id| catalog.items.text_id(*id).into());
        let kind = if name == self.unit.name { String::new() } else { format!("{}. ", self.unit.name) };
        Patch::extending(catalog.units.text_id(self.id))
            .with("name", name)
            .with("description", &*(kind + &self.unit.description))
            .with("level", self.kit.level)
            .with("levels", ValueWriter::PLAIN.write(&self.kit.levels).expect("levels are plain numbers"))
            .with("attributes", map(attributes.collect()))
            .with("skills", map(skills.collect()))
            .with("items", Literal::List(items.collect()))
            .with("perks", Literal::List(self.kit.perks.iter().map(|id| catalog.perks.text_id(*id).into()).collect()))
    }

    fn train(&mut self, company: &Company, catalog: &Catalog) {
        for (name, points) in &company.attributes {
            match self.progression.attributes.iter().position(|known| normalise(&known.name) == normalise(name)) {
                Some(index) => {
                    self.kit.attributes[index] = self.kit.attributes[index].saturating_add(*points).min(MAX_ATTRIBUTE)
                }
                None => self.troubles.push(format!("the data has no attribute `{name}`")),
            }
        }
        let mut skills = std::mem::take(&mut self.kit.skills);
        for (name, ranks) in &company.skills {
            match catalog.skills.find(name).ok().filter(|id| self.kit.can_learn(&catalog.skills[*id])) {
                Some(id) => match skills.iter_mut().find(|(known, _)| *known == id) {
                    Some((_, rank)) => *rank = rank.saturating_add(*ranks),
                    None => skills.push((id, *ranks)),
                },
                None => self.troubles.push(format!("the data has no skill `{name}` that it can learn")),
            }
        }
        // One that has lost a level has its ranks back with the level.
        skills.iter_mut().for_each(|(id, rank)| *rank = self.most_ranks(&catalog.skills[*id]).min(*rank));
        self.kit.skills = skills;
        for name in &company.perks {
            match catalog.perks.find(name).ok().filter(|id| self.kit.can_have(&catalog.perks[*id])) {
                Some(id) if self.kit.perks.contains(&id) => {}
                Some(id) => self.kit.perks.push(id),
                None => self.troubles.push(format!("the data has no perk `{name}` that it can have")),
            }
        }
    }

    fn arm(&mut self, gear: &[String], catalog: &Catalog) {
        let mut found: Vec<_> = gear.iter().map(|name| (name, catalog.items.find(name).ok())).collect();
        found.sort_by_key(|(_, id)| id.map(|id| catalog.items[id].slot));
        self.kit.items.clear();
        for (name, id) in found {
            match id.map(|id| (id, self.kit.refusal(&catalog.items[id], catalog))) {
                Some((id, None)) => self.kit.items.push(id),
                Some((_, Some(refusal))) => self.troubles.push(refusal),
                None => self.troubles.push(format!("the data has no item `{name}`")),
            }
        }
    }
}

impl Company {
    /// Its level follows this.
    pub fn mean_experience(&self) -> f64 {
        self.experience.each().into_iter().sum::<f64>() / 4.0
    }

    pub fn is_destroyed(&self) -> bool {
        self.fit == 0
    }

    /// `None` if its unit has left the data.
    pub fn sheet<'a>(&self, catalog: &'a Catalog) -> Option<CompanyStats<'a>> {
        let mut sheet = CompanyStats::of(catalog, catalog.units.find(&self.unit).ok()?);
        sheet.kit.level = sheet.progression.level_at(self.mean_experience());
        sheet.kit.levels = self.experience.map(|experience| sheet.progression.level_at(*experience));
        sheet.train(self, catalog);
        sheet.arm(&self.gear, catalog);
        Some(sheet)
    }

    /// The empty places in its ranks.
    pub fn vacancies(&self, full_strength: u32) -> u32 {
        full_strength.saturating_sub(self.fit.saturating_add(self.wounded))
    }

    pub(super) fn raise_again(&mut self, full_strength: u32, share: f64) {
        self.fit = ((f64::from(full_strength) * share).ceil() as u32).max(1);
        self.wounded = 0;
    }

    pub(super) fn remember(&mut self, deed: String) {
        self.deeds.push(deed);
        self.deeds.drain(..self.deeds.len().saturating_sub(MOST_DEEDS));
    }

    /// Gives it the practice points of any level that it has newly reached, and returns that level.
    pub(super) fn claim_levels(&mut self, rules: &Progression) -> Option<u32> {
        let level = rules.level_at(self.mean_experience());
        let gained = level.checked_sub(self.best_level).filter(|gained| *gained > 0)?;
        self.best_level = level;
        self.practice = self.practice.saturating_add(gained.saturating_mul(rules.practice));
        Some(level)
    }

    pub(super) fn rest(&mut self, share: f64) {
        let healed = (f64::from(self.wounded) * share).ceil() as u32;
        self.fit = self.fit.saturating_add(healed);
        self.wounded -= healed;
    }
}

impl Warband {
    /// It has so many levels more than its unit.
    pub(super) fn enlist(&mut self, setting: CampaignData, id: Id<Unit>, levels: u32) {
        let CampaignData { catalog, campaign } = setting;
        let CompanyStats { unit, progression, kit, .. } = CompanyStats::of(catalog, id);
        let mut names = (1..).map(|number| format!("{} {}", ordinal(number), unit.name));
        let banners = campaign.banners.iter().map(|id| catalog.models.text_id(*id));
        let flown_by = |id: &&str| self.companies.iter().filter(|other| other.banner.as_deref() == Some(id)).count();
        let mut company = Company {
            name: names.find(|name| self.companies.iter().all(|other| other.name != *name)).unwrap_or_default(),
            unit: catalog.units.text_id(id).into(),
            fit: self.full_strength(unit, setting),
            experience: kit.levels.map(|level| progression.experience_for(level + levels)),
            best_level: kit.level,
            practice: progression.first_practice,
            gear: kit.items.iter().map(|item| catalog.items.text_id(*item).into()).collect(),
            banner: banners.min_by_key(flown_by).filter(|_| unit.banner.is_none()).map(String::from),
            lot: Rng::of_seed(self.seed, (5 << 32) + self.companies.len() as u64).bits() as u32,
            ..Company::default()
        };
        if levels > 0 {
            company.claim_levels(progression);
        }
        self.companies.push(company);
    }
}

fn ordinal(number: u32) -> String {
    let suffix = match (number % 100 / 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}
