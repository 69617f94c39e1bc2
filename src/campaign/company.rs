//! One of the warband's Flags, and the unit file that it fights as.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Warband;
use crate::{
    defs::{Catalog, Kit, MAX_ATTRIBUTE, Progression, Skill, Tracks, Unit},
    files::{Id, Literal, Patch, ValueWriter, normalise},
};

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
    pub fn vacancies(&self, unit: &Unit) -> u32 {
        unit.soldiers.saturating_sub(self.fit.saturating_add(self.wounded))
    }

    pub(super) fn rest(&mut self, share: f64) {
        let healed = (f64::from(self.wounded) * share).ceil() as u32;
        self.fit = self.fit.saturating_add(healed);
        self.wounded -= healed;
    }
}

impl Warband {
    pub(super) fn enlist(&mut self, catalog: &Catalog, id: Id<Unit>) {
        let CompanyStats { unit, progression, kit, .. } = CompanyStats::of(catalog, id);
        let mut names = (1..).map(|number| format!("{} {}", ordinal(number), unit.name));
        self.companies.push(Company {
            name: names.find(|name| self.companies.iter().all(|other| other.name != *name)).unwrap_or_default(),
            unit: catalog.units.text_id(id).into(),
            fit: unit.soldiers,
            experience: kit.levels.map(|level| progression.experience_for(*level)),
            best_level: kit.level,
            practice: progression.first_practice,
            gear: kit.items.iter().map(|item| catalog.items.text_id(*item).into()).collect(),
            ..Company::default()
        });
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
