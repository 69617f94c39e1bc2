//! The choices between battles: which is met, what each answer would do, and doing it.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Mood, Warband, full_strength, is_default, outfitting::is_cursed, warlords::Warlord};
use crate::{
    battle::Rng,
    defs::{Encounter, EncounterChoice, Equipment, Occasion, Unit},
    files::{Id, counted},
};

/// One that has yet to be answered. It is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PendingEncounter {
    pub id: String,
    /// The name of the place, or of the captive.
    pub subject: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub captive: Option<Warlord>,
}

/// What a choice comes to, for this warband at this stage.
pub(super) struct ChoiceTerms<'a> {
    pub choice: &'a EncounterChoice,
    pub gold: i64,
    pub days: i32,
    pub items: Vec<Id<Equipment>>,
    pub units: Vec<Id<Unit>>,
}

impl Warband {
    /// The one that it must answer, and its text. One that has left the data is passed by.
    pub fn encounter_in_hand<'a>(&self, setting: CampaignData<'a>) -> Option<(&'a Encounter, String)> {
        let pending = self.encounter.as_ref()?;
        let encounter = &setting.catalog.encounters[setting.catalog.encounters.find(&pending.id).ok()?];
        Some((encounter, encounter.text.replace("{name}", &pending.subject)))
    }

    /// It has an encounter in hand, and can pay for some answer to it.
    pub fn must_answer(&self, setting: CampaignData) -> bool {
        let choices = self.encounter_in_hand(setting).map_or(0, |(encounter, _)| encounter.choices.len());
        (0..choices).any(|choice| self.clone().answer(choice, setting).is_ok())
    }

    /// One that it has not met on this march, if there is any.
    fn draw_encounter(&self, at: Occasion, setting: CampaignData) -> Option<Id<Encounter>> {
        let table = &setting.catalog.encounters;
        let stage = self.stage_in(setting);
        let can_be_met = |(_, each): &(_, &Encounter)| each.at == at && each.from <= stage + 1 && each.weight > 0.0;
        let mut all: Vec<_> = table.iter().filter(can_be_met).collect();
        let is_new = |(id, _): &(Id<Encounter>, _)| self.met.iter().all(|met| met != table.text_id(*id));
        if all.iter().any(is_new) {
            all.retain(is_new);
        }
        let mut dice = Rng::of_seed(self.seed, (6 << 32) + 8 * stage as u64 + at as u64);
        let mut lot = dice.share() * all.iter().map(|(_, each)| each.weight).sum::<f64>();
        let is_drawn = |(_, each): &(_, &Encounter)| {
            lot -= each.weight;
            lot < 0.0
        };
        all.into_iter().find(is_drawn).map(|(id, _)| id)
    }

    /// Returns false if the data has none for the occasion.
    pub(super) fn meet(
        &mut self,
        at: Occasion,
        subject: String,
        captive: Option<Warlord>,
        setting: CampaignData,
    ) -> bool {
        let id = self.draw_encounter(at, setting).map(|id| setting.catalog.encounters.text_id(id).to_owned());
        self.met.extend(id.clone());
        self.encounter = id.map(|id| PendingEncounter { id, subject, captive });
        self.encounter.is_some()
    }

    pub(super) fn make_a_detour(&mut self, setting: CampaignData) -> Result<String, String> {
        let map = self.map(setting);
        let stop = self.site(&map).and_then(|site| site.stop.as_ref()).ok_or("There is nowhere near to go")?;
        if self.has_stopped {
            return Err("The warband has been there".into());
        } else if self.must_answer(setting) {
            return Err("First make the choice in hand".into());
        }
        self.lose_days(1, setting)?;
        self.has_stopped = true;
        match self.meet(stop.kind, stop.name.clone(), None, setting) {
            true => Ok(format!("The warband turns aside to {}, and loses a day", stop.name)),
            false => Err(format!("There is nothing at {}", stop.name)),
        }
    }

    pub(super) fn terms_of<'a>(&self, index: usize, setting: CampaignData<'a>) -> Option<ChoiceTerms<'a>> {
        let choice = self.encounter_in_hand(setting)?.0.choices.get(index)?;
        let mut dice = Rng::of_seed(self.seed, (7 << 32) + 8 * self.met.len() as u64 + index as u64);
        let item = dice.pick(&setting.campaign.loot.items).copied().filter(|_| choice.any_item);
        let mut hires = self.hires(setting);
        let is_common = |id: &Id<Unit>| setting.catalog.most_of(self.faction(setting.catalog), *id) == usize::MAX;
        hires.retain(|id| !setting.catalog.units[*id].attacks.is_empty() && is_common(id));
        let unit = dice.pick(&hires).copied().filter(|_| choice.any_unit);
        Some(ChoiceTerms {
            choice,
            gold: (choice.gold * f64::from(self.next_stage(setting).reward)).round() as i64,
            days: choice.days.round() as i32,
            items: choice.item.into_iter().chain(item).collect(),
            units: choice.unit.into_iter().chain(unit).collect(),
        })
    }

    /// All that a choice would do, each with whether it is a gain or a price; and the items and units that it names.
    pub fn effects_of(&self, index: usize, setting: CampaignData) -> (Vec<(Mood, String)>, Vec<Id<Equipment>>) {
        let Some(ChoiceTerms { choice, gold, days, items, units }) = self.terms_of(index, setting) else {
            return Default::default();
        };
        let catalog = setting.catalog;
        let mut effects = Vec::new();
        let mut add = |amount: f64, gain: String, price: String| match amount {
            0.0 => {}
            0.0.. => effects.push((Mood::Good, gain)),
            _ => effects.push((Mood::Grave, price)),
        };
        let percent = |share: f64| format!("{:.0}%", share.abs() * 100.0);
        let time = counted(days.unsigned_abs() as usize, "day");
        add(gold as f64, format!("Gain {gold} gold"), format!("Pay {} gold", -gold));
        add(days.into(), format!("Gain {time} on the host"), format!("Lose {time}"));
        for item in items.iter().map(|id| &catalog.items[*id]) {
            add(1.0, format!("Gain {}", item.name), String::new());
            add(-f64::from(item.cursed), String::new(), "It is cursed: once taken up, it cannot be put down".into());
        }
        for unit in units.iter().map(|id| &catalog.units[*id]) {
            let (soldiers, level) = (self.full_strength(unit, setting), unit.kit.level + choice.levels);
            add(1.0, format!("{soldiers} {} of level {level} join", unit.name), String::new());
        }
        let levies = percent(choice.levies);
        add(choice.levies, format!("{levies} more levies, from now on"), format!("{levies} fewer levies, from now on"));
        for (amount, words) in [
            (choice.experience, format!("Every Flag gains {:.0} experience", choice.experience)),
            (choice.heals, format!("{} of the wounded return", percent(choice.heals))),
            (choice.recruits, format!("{} of the empty places are filled", percent(choice.recruits))),
            (choice.raises.into(), "Destroyed Flags are raised again".into()),
            (choice.lifts_curses.into(), "Curses are lifted".into()),
            (-choice.wounds, format!("{} of the soldiers are wounded", percent(choice.wounds))),
            (-f64::from(choice.frees), "He will come back, and the wiser for it".into()),
        ] {
            add(amount, words.clone(), words);
        }
        (effects, items)
    }

    pub(super) fn answer(&mut self, index: usize, setting: CampaignData) -> Result<String, String> {
        let ChoiceTerms { choice, gold, days, items, units } =
            self.terms_of(index, setting).ok_or("There is no such choice")?;
        let left = i64::from(self.gold) + gold;
        if left < 0 {
            return Err(format!("It costs {} gold, and you have {}", -gold, self.gold));
        }
        self.gold = left.try_into().unwrap_or(u32::MAX);
        self.lose_days(days.min(0).unsigned_abs(), setting)?;
        self.days_gained = self.days_gained.saturating_add(days.max(0).unsigned_abs());
        self.extra_levies = (self.extra_levies + choice.levies).max(-1.0);
        self.baggage.extend(items.into_iter().map(|id| setting.catalog.items.text_id(id).to_owned()));
        self.change_every_company(choice, setting);
        for unit in units {
            self.check_room_for(unit, setting)?;
            self.enlist(setting, unit, choice.levels);
        }
        self.train_unless_by_hand(setting);
        if let Some(captive) = self.encounter.take().and_then(|pending| pending.captive).filter(|_| choice.frees) {
            self.set_warlord(captive);
        }
        Ok(format!("You chose: {}", choice.name))
    }

    fn change_every_company(&mut self, choice: &EncounterChoice, setting: CampaignData) {
        let size = self.next_stage(setting).size;
        for company in self.companies.iter_mut().filter(|company| !company.is_away) {
            let Some(sheet) = company.sheet(setting.catalog) else { continue };
            let full = full_strength(sheet.unit, size);
            if choice.lifts_curses {
                self.baggage.extend(company.gear.extract_if(.., |id| is_cursed(id, setting.catalog)));
            }
            if choice.raises && company.is_destroyed() {
                company.raise_again(full, setting.campaign.reraised);
            }
            if company.is_destroyed() {
                continue;
            }
            company.rest(choice.heals);
            company.fit += (f64::from(company.vacancies(full)) * choice.recruits).round() as u32;
            let hurt = ((f64::from(company.fit) * choice.wounds) as u32).min(company.fit - 1);
            company.fit -= hurt;
            company.wounded = company.wounded.saturating_add(hurt);
            company.experience = company.experience.map(|experience| experience + choice.experience);
            company.claim_levels(sheet.progression);
        }
    }
}
