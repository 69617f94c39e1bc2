//! What the warband takes from a battle, and what it leaves there.

use super::{CampaignData, Company, CompanyStats, Mood, Offer, Warband, engagement::Fielded};
use crate::{
    battle::{ArmyId, Battle, BattleView, FlagView, Outcome, PickupState},
    defs::Tracks,
    files::counted,
};

const WARBAND_ARMY: ArmyId = ArmyId(0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MarchProgress {
    BattleWon,
    MarchWon,
    MarchLost,
}

struct FinishedBattle<'a> {
    view: &'a BattleView,
    offer: &'a Offer,
    /// The enemy's Flags, and their pickups, begin here.
    first_enemy: usize,
    is_won: bool,
}

impl FinishedBattle<'_> {
    /// Whoever holds the field takes what is left on it.
    fn is_recovered(&self, pickup: usize) -> bool {
        match self.view.pickups[pickup] {
            PickupState::Taken { by } => self.view.flag(by).army == WARBAND_ARMY,
            PickupState::Lying { .. } => self.is_won,
            PickupState::Carried | PickupState::Decayed => false,
        }
    }

    /// The enemies that it was the last to strike, and that were destroyed or fled: their levels, and which.
    fn broken_by(&self, flag: &FlagView) -> impl Iterator<Item = (u32, bool)> {
        let enemies = self.offer.enemies.iter().zip(&self.view.flags[self.first_enemy..]);
        let broken = enemies.filter(move |(_, enemy)| enemy.combat_stats.struck_by == Some(flag.id) && !enemy.stands());
        broken.map(|(listed, enemy)| (listed.level, enemy.health.living() == 0))
    }
}

impl Warband {
    /// `None` unless this is a battle that it went to, and that is over. So each is settled once.
    pub fn settled(&self, battle: &Battle, view: &BattleView, setting: CampaignData) -> Option<(Self, MarchProgress)> {
        let engagement = self.engagement(battle.scenario_id())?;
        let outcome = view.outcome?;
        let offer = &engagement.offer;
        let first_enemy = engagement.companies.len();
        let flags = first_enemy + offer.enemies.len();
        if view.flags.len() < flags || view.pickups.len() != flags {
            return None;
        }
        let finished = FinishedBattle { view, offer, first_enemy, is_won: outcome == Outcome::Victory(WARBAND_ARMY) };
        let mut next = Self { revision: self.revision.wrapping_add(1), engagements: Vec::new(), ..self.clone() };
        let (progress, mood, result, sequel) = match outcome {
            _ if finished.is_won && self.is_last_stage(setting) => {
                (MarchProgress::MarchWon, Mood::Good, "Victory", " The march is won.")
            }
            _ if finished.is_won => (MarchProgress::BattleWon, Mood::Good, "Victory", ""),
            Outcome::TimeLimit => (MarchProgress::MarchLost, Mood::Grave, "Time runs out", " The march is lost."),
            _ => (MarchProgress::MarchLost, Mood::Grave, "Defeat", " The march is lost."),
        };
        let foe = offer.foe.strip_prefix("The ").map_or_else(|| offer.foe.clone(), |name| format!("the {name}"));
        next.news = vec![(mood, format!("{result} against {foe}.{sequel}"))];
        let spoils = next.take_loot(&finished, setting);
        let mut lost_gear = Vec::new();
        for (place, fielded) in engagement.companies.iter().enumerate() {
            let Some(index) = fielded.company.filter(|index| *index < next.companies.len()) else { continue };
            let company = &mut next.companies[index];
            // One whose unit has left the data since is left as it was.
            let Some(sheet) = company.sheet(setting.catalog) else { continue };
            next.news.extend(company.gain_experience(&view.flags[place], &finished, &sheet));
            next.news.extend(company.count_losses(place, fielded, &finished, &sheet, setting));
            if view.flags[place].health.living() == 0 && !finished.is_recovered(place) {
                lost_gear.extend(carried_gear(company, fielded, setting).into_iter().map(|item| (index, item)));
            }
        }
        next.lose_gear(lost_gear);
        next.baggage.extend(spoils);
        next.companies.iter_mut().for_each(|company| company.rest(setting.campaign.rest));
        next.victories = next.victories.saturating_add((progress == MarchProgress::MarchWon).into());
        match progress {
            MarchProgress::BattleWon => next.stage = self.stage_in(setting) + 1,
            MarchProgress::MarchWon | MarchProgress::MarchLost => next.start_new_march(setting),
        }
        Some((next, progress))
    }

    /// Takes each item from the company that bore it, or from wherever the camp has put it since.
    fn lose_gear(&mut self, mut lost: Vec<(usize, String)>) {
        let remove = |items: &mut Vec<String>, item: &String| {
            items.iter().position(|other| other == item).map(|index| items.remove(index)).is_some()
        };
        lost.retain(|(company, item)| !remove(&mut self.companies[*company].gear, item));
        for (_, item) in lost {
            if !remove(&mut self.baggage, &item) {
                self.companies.iter_mut().any(|company| remove(&mut company.gear, &item));
            }
        }
    }

    /// Takes the gold, and returns the items.
    fn take_loot(&mut self, finished: &FinishedBattle, setting: CampaignData) -> Vec<String> {
        let mut spoils = Vec::new();
        let enemies = finished.offer.enemies.iter().zip(finished.first_enemy..);
        let dropped = enemies.filter(|(_, pickup)| finished.view.pickups[*pickup] != PickupState::Carried);
        let (looted, missed): (Vec<_>, Vec<_>) = dropped.partition(|(_, pickup)| finished.is_recovered(*pickup));
        let [loot, missed] = [looted, missed].map(|enemies| {
            let items: Vec<_> = enemies.iter().filter_map(|(enemy, _)| enemy.item.clone()).collect();
            (enemies.iter().map(|(enemy, _)| enemy.gold).fold(0, u32::saturating_add), items)
        });
        let reward =
            if finished.is_won { (finished.offer.gold, finished.offer.item.as_slice().to_vec()) } else { (0, vec![]) };
        for (heading, (gold, items), is_ours) in
            [("Reward", reward, true), ("Loot", loot, true), ("Loot lost", missed, false)]
        {
            if gold > 0 || !items.is_empty() {
                self.news.push((Mood::Plain, format!("{heading}: {}.", setting.spoils(gold, &items))));
            }
            if is_ours {
                self.gold = self.gold.saturating_add(gold);
                spoils.extend(items);
            }
        }
        spoils
    }
}

/// What the data does not know or allow, a company did not take to the field.
fn carried_gear(company: &Company, fielded: &Fielded, setting: CampaignData) -> Vec<String> {
    let as_it_went = Company { gear: fielded.gear.clone(), ..company.clone() };
    let carried = as_it_went.sheet(setting.catalog).map(|sheet| sheet.kit.items).unwrap_or_default();
    let is_carried = |id: &String| setting.catalog.items.find(id).is_ok_and(|id| carried.contains(&id));
    as_it_went.gear.into_iter().filter(is_carried).collect()
}

impl Company {
    fn gain_experience(
        &mut self,
        flag: &FlagView,
        finished: &FinishedBattle,
        sheet: &CompanyStats,
    ) -> Option<(Mood, String)> {
        let rules = sheet.progression;
        let bounty = |(level, is_destroyed)| rules.bounty_for(level) * if is_destroyed { 1.0 } else { rules.routed };
        let has_won = finished.is_won && flag.health.living() > 0;
        let shared = finished.broken_by(flag).map(bounty).sum::<f64>() + if has_won { rules.victory } else { 0.0 };
        let landing = rules.landing * flag.combat_stats.landed.max(0.0);
        let attacked = rules.attacked * flag.combat_stats.attacked.max(0.0);
        let gains = [landing, landing, attacked, (landing + attacked) * rules.hardening];
        let had = self.experience.each();
        self.experience = Tracks::from(std::array::from_fn(|track| (had[track] + gains[track] + shared).round()));
        let add = |count: &mut u32, more: u32| *count = count.saturating_add(more);
        add(&mut self.record.battles, 1);
        add(&mut self.record.victories, finished.is_won.into());
        add(&mut self.record.felled, flag.combat_stats.kills);
        add(&mut self.record.broken, finished.broken_by(flag).count() as u32);
        let level = rules.level_at(self.mean_experience());
        let points = level.checked_sub(self.best_level).filter(|gained| *gained > 0)?.saturating_mul(rules.practice);
        self.best_level = level;
        add(&mut self.practice, points);
        Some((Mood::Good, format!("{} reaches level {level}, and has {points} more practice points.", self.name)))
    }

    fn count_losses(
        &mut self,
        place: usize,
        fielded: &Fielded,
        finished: &FinishedBattle,
        sheet: &CompanyStats,
        setting: CampaignData,
    ) -> Option<(Mood, String)> {
        let health = finished.view.flags[place].health;
        let campaign = setting.campaign;
        let name = self.name.clone();
        let had = fielded.soldiers.min(sheet.unit.soldiers);
        let fallen = had.saturating_sub(health.living() - health.officers_among(health.living()));
        if health.living() > 0 {
            let dead = fallen.saturating_sub(health.wounded);
            let dead = dead - if finished.is_won { (f64::from(dead) * campaign.spared).round() as u32 } else { 0 };
            self.fit = self.fit.saturating_sub(fallen);
            self.wounded = self.wounded.saturating_add(fallen - dead);
            self.record.buried = self.record.buried.saturating_add(dead);
            return (dead > 0).then(|| (Mood::Plain, format!("{name} buries {}.", counted(dead as usize, "soldier"))));
        }
        self.experience = self.experience.map(|experience| (experience * (1.0 - campaign.experience_lost)).round());
        self.record.buried = self.record.buried.saturating_add(had);
        self.record.times_destroyed = self.record.times_destroyed.saturating_add(1);
        // Those who joined it in camp were not at the battle.
        let joined = self.fit.saturating_sub(fielded.soldiers);
        let fate = if finished.is_recovered(place) {
            self.raise_again(sheet.unit, campaign.reraised);
            self.fit = self.fit.max(self.fit.saturating_add(joined).min(sheet.unit.soldiers));
            "Friends bring back its banner, and it is raised again with its gear."
        } else {
            self.fit = joined;
            self.wounded = 0;
            match joined {
                0 => "Its banner and gear are lost, and only a shrine can raise it.",
                _ => "Its gear is lost, and those who stayed in camp carry on its name.",
            }
        };
        Some((
            Mood::Grave,
            format!("{name} falls to the last man, in its battle number {}. {fate}", self.record.battles),
        ))
    }
}
