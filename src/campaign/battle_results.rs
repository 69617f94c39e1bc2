//! What the warband takes from a battle, and what it leaves there.

use serde::{Deserialize, Serialize};

use super::{
    CampaignData, Company, CompanyStats, FlagReturn, Mood, Offer, Spoils, Warband,
    enemies::Enemy,
    engagement::Fielded,
    party::PartyPlace,
    warlords::{Bane, Warlord},
};
use crate::{
    battle::{ArmyId, Battle, BattleView, FlagView, Outcome, PickupState, Rng},
    defs::{BattleKind, Occasion, Role, Takers, Tracks},
    files::counted,
};

const WARBAND_ARMY: ArmyId = ArmyId(0);
const RELIEVED_ARMY: ArmyId = ArmyId(2);
/// A warlord is taken if his Flag has no more than this share of its health left.
const TAKEN_BELOW: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MarchProgress {
    BattleWon,
    MarchWon,
    MarchLost,
}

struct FinishedBattle<'a> {
    battle: &'a Battle,
    view: &'a BattleView,
    offer: &'a Offer,
    place: PartyPlace,
    own: &'a [FlagView],
    /// The pickup of the first of those.
    first_banner: usize,
    /// Those of every warband of its party.
    enemies: Vec<FoughtEnemy<'a>>,
    is_won: bool,
    /// Its warlord has no more lives.
    can_be_taken: bool,
}

struct FoughtEnemy<'a> {
    enemy: &'a Enemy,
    flag: &'a FlagView,
    pickup: usize,
    /// The place of the warband that it was raised against.
    against: usize,
}

impl FinishedBattle<'_> {
    /// Whoever holds the field takes what is left on it.
    fn is_recovered(&self, pickup: usize) -> bool {
        match self.view.pickups[pickup] {
            PickupState::Taken { by } => self.view.flag(by).side == self.battle.side_of(WARBAND_ARMY),
            PickupState::Lying { .. } => self.is_won,
            PickupState::Carried | PickupState::Decayed => false,
        }
    }

    /// The warband's part of a chest that its side has recovered.
    fn share_of(&self, fought: &FoughtEnemy, takers: Takers) -> (u32, Option<String>) {
        let PartyPlace { index, warbands } = self.place;
        let taker = self.view.pickups[fought.pickup].taken_by().map(|by| self.view.flag(by).army.index());
        let is_own = taker.filter(|army| *army < warbands).unwrap_or(fought.against) == index;
        let Enemy { gold, item, .. } = fought.enemy;
        let each = if takers == Takers::Side { gold / warbands as u32 } else { 0 };
        if is_own { (gold - each * (warbands as u32 - 1), item.clone()) } else { (each, None) }
    }

    /// The enemies that it was the last to strike, and that were destroyed or fled.
    fn broken_by(&self, flag: &FlagView) -> impl Iterator<Item = &FoughtEnemy<'_>> {
        self.enemies
            .iter()
            .filter(|fought| fought.flag.combat_stats.struck_by == Some(flag.id) && !fought.flag.stands())
    }

    /// The first of its own enemies.
    fn warlord(&self) -> Option<&FlagView> {
        self.enemies.iter().find(|fought| fought.against == self.place.index).map(|fought| fought.flag)
    }

    fn has_taken_the_warlord(&self) -> bool {
        let is_taken = |flag: &FlagView| !flag.stands() && flag.health.pool <= TAKEN_BELOW * flag.health.full();
        self.is_won && self.can_be_taken && self.warlord().is_some_and(is_taken)
    }

    /// Why the reward is not paid, if it is not.
    fn forfeit(&self) -> Option<&'static str> {
        let is_lost = |flag: &FlagView| flag.health.living() == 0;
        match self.offer.kind {
            BattleKind::Escort if self.view.flags.get(self.own.len()).is_some_and(is_lost) => {
                Some("The pilgrims are dead, and there is nobody to pay the reward.")
            }
            BattleKind::Relief if !self.view.flags.iter().any(|flag| flag.army == RELIEVED_ARMY && flag.stands()) => {
                Some("You came too late for your allies, and there is no reward.")
            }
            _ => None,
        }
    }

    /// Such as " at Ashford". A battle of an earlier release has no place.
    fn at(&self) -> String {
        if self.offer.place.is_empty() { String::new() } else { format!(" at {}", self.offer.place) }
    }
}

impl Warband {
    /// `None` unless this is a battle that it went to, and that is over. So each is settled once.
    pub fn settled(&self, battle: &Battle, view: &BattleView, setting: CampaignData) -> Option<(Self, Spoils)> {
        self.settled_among(std::slice::from_ref(self), battle, view, setting)
    }

    /// `all` are the warbands that went to it, by place.
    pub(super) fn settled_among(
        &self,
        all: &[Self],
        battle: &Battle,
        view: &BattleView,
        setting: CampaignData,
    ) -> Option<(Self, Spoils)> {
        let engagement = self.engagement(battle.scenario_id())?;
        let outcome = view.outcome?;
        let offer = &engagement.offer;
        let place = self.place();
        let flags_of = |army: usize, count: usize| {
            let first = view.flags.iter().position(|flag| flag.army.index() == army)?;
            view.flags.get(first..first + count)
        };
        let mut enemies = Vec::new();
        let mut pickups = 0;
        let mut first_banner = 0;
        for (against, warband) in all.iter().enumerate() {
            let theirs = warband.engagement(battle.scenario_id())?;
            if against == place.index {
                first_banner = pickups;
            }
            pickups += theirs.companies.len();
            for (enemy, flag) in
                theirs.offer.enemies.iter().zip(flags_of(all.len() + against, theirs.offer.enemies.len())?)
            {
                enemies.push(FoughtEnemy { enemy, flag, pickup: pickups, against });
                pickups += 1;
            }
        }
        if view.pickups.len() != pickups {
            return None;
        }
        let finished = FinishedBattle {
            battle,
            view,
            offer,
            place,
            own: flags_of(place.index, engagement.companies.len())?,
            first_banner,
            enemies,
            is_won: matches!(outcome, Outcome::Victory(army) if battle.side_of(army) == battle.side_of(WARBAND_ARMY)),
            can_be_taken: offer.can_take_the_warlord(setting),
        };
        let mut next = Self { revision: self.revision.wrapping_add(1), engagements: Vec::new(), ..self.clone() };
        let (progress, mood, result, sequel) = match outcome {
            _ if finished.is_won && self.is_last_stage(setting) => {
                (MarchProgress::MarchWon, Mood::Good, "Victory", " The march is won.")
            }
            _ if finished.is_won => (MarchProgress::BattleWon, Mood::Good, "Victory", ""),
            Outcome::TimeLimit => (MarchProgress::MarchLost, Mood::Grave, "Time runs out", " The march is lost."),
            _ => (MarchProgress::MarchLost, Mood::Grave, "Defeat", " The march is lost."),
        };
        next.news = vec![(mood, format!("{result} against {}{}.{sequel}", offer.foe_in_a_sentence(), finished.at()))];
        let mut spoils = next.take_loot(&finished, progress, setting);
        let mut lost_gear = Vec::new();
        for (place, fielded) in engagement.companies.iter().enumerate() {
            let Some(index) = fielded.company.filter(|index| *index < next.companies.len()) else { continue };
            let company = &mut next.companies[index];
            // One whose unit has left the data since is left as it was.
            let Some(sheet) = company.sheet(setting.catalog) else { continue };
            let mut back = FlagReturn { company: index, ..FlagReturn::default() };
            next.news.extend(company.gain_experience(&finished.own[place], &finished, &sheet, &mut back));
            let full_strength = self.full_strength(sheet.unit, setting);
            next.news.extend(company.count_losses((place, fielded, full_strength), &finished, setting, &mut back));
            if back.is_destroyed && !finished.is_recovered(finished.first_banner + place) {
                lost_gear.extend(carried_gear(company, fielded, setting).into_iter().map(|item| (index, item)));
            }
            spoils.flags.push(back);
        }
        next.lose_gear(lost_gear);
        next.baggage.extend(spoils.items.iter().cloned());
        next.companies.iter_mut().for_each(|company| company.rest(setting.campaign.rest));
        next.victories = next.victories.saturating_add((progress == MarchProgress::MarchWon).into());
        let told = next.news.len();
        match progress {
            MarchProgress::BattleWon => next.march_on(&finished, setting),
            MarchProgress::MarchWon | MarchProgress::MarchLost => next.start_new_march(setting),
        }
        spoils.notes.extend_from_slice(&next.news[told..]);
        next.train_unless_by_hand(setting);
        Some((next, spoils))
    }

    /// After a victory that is not the last.
    fn march_on(&mut self, finished: &FinishedBattle, setting: CampaignData) {
        let offer = finished.offer;
        let size = self.next_stage(setting).size;
        self.stage = self.stage_in(setting) + 1;
        let growth = (100.0 * (self.next_stage(setting).size / size - 1.0)).round();
        if growth > 0.0 {
            self.news.push((Mood::Good, format!("Your fame grows: each Flag has room for {growth}% more soldiers.")));
        }
        self.lanes.extend(offer.landscape.map(|_| offer.lane));
        self.last_foe = offer.warlord.as_ref().map_or(&offer.foe, |warlord| &warlord.faction).clone();
        self.has_stopped = false;
        self.encounter = None;
        if let Some(host) = setting
            .campaign
            .host
            .as_ref()
            .filter(|_| offer.kind == BattleKind::Rearguard || (offer.is_caught && self.party.is_some()))
        {
            self.days_gained = self.days_gained.saturating_add(host.respite);
            self.news.push((Mood::Good, format!("The host falls {} behind.", counted(host.respite as usize, "day"))));
        }
        self.recall_a_company(setting);
        if let Some(warlord) = &offer.warlord {
            self.deal_with(warlord, finished, setting);
        }
        let is_met = Rng::of_seed(self.seed, (8 << 32) + self.stage as u64).share() < setting.campaign.encounters;
        if is_met && self.encounter.is_none() {
            self.meet(Occasion::Road, offer.place.clone(), None, setting);
        }
    }

    fn deal_with(&mut self, warlord: &Warlord, finished: &FinishedBattle, setting: CampaignData) {
        let battle = finished.battle;
        let units = finished.own.iter().map(|flag| &battle.catalog.units[flag.unit]);
        let roles = Role::of_all(battle.rules(), units.map(|unit| (unit, unit.attacks.iter())));
        let flags = finished.own.iter().zip(roles);
        let deadliest = flags.max_by(|a, b| a.0.combat_stats.dealt.total_cmp(&b.0.combat_stats.dealt));
        let fears = deadliest.map(|(_, role)| Bane::of(role));
        let wiser = Warlord { escapes: warlord.escapes.saturating_add(1), fears, ..warlord.clone() };
        let name = &finished.offer.foe;
        if finished.has_taken_the_warlord() {
            let (faction, number) = (warlord.faction.clone(), warlord.number.saturating_add(1));
            self.set_warlord(Warlord { faction, number, ..Warlord::default() });
            self.meet(Occasion::Captive, name.clone(), Some(wiser), setting);
            self.news.push((Mood::Good, format!("{name} is taken.")));
        } else {
            self.set_warlord(wiser);
            self.news.push((Mood::Grave, format!("{name} gets away. He will be back, stronger and wiser.")));
        }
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

    /// Takes the gold. The items are only listed.
    fn take_loot(&mut self, finished: &FinishedBattle, progress: MarchProgress, setting: CampaignData) -> Spoils {
        let dropped =
            finished.enemies.iter().filter(|fought| finished.view.pickups[fought.pickup] != PickupState::Carried);
        let (looted, mut missed): (Vec<_>, Vec<_>) = dropped.partition(|fought| finished.is_recovered(fought.pickup));
        missed.retain(|fought| fought.against == finished.place.index);
        let [loot, missed] = [looted, missed].map(|enemies| {
            let shares = enemies.iter().map(|fought| finished.share_of(fought, setting.campaign.loot.chests));
            let (gold, items): (Vec<_>, Vec<_>) = shares.unzip();
            (gold.into_iter().fold(0, u32::saturating_add), items.into_iter().flatten().collect::<Vec<_>>())
        });
        let forfeit = finished.forfeit().filter(|_| finished.is_won);
        let is_paid = finished.is_won && forfeit.is_none();
        let reward = if is_paid { (finished.offer.gold, finished.offer.item.as_slice().to_vec()) } else { (0, vec![]) };
        let tell = |heading: &str, (gold, items): &(u32, Vec<String>)| {
            (*gold > 0 || !items.is_empty())
                .then(|| (Mood::Plain, format!("{heading}: {}.", setting.spoils(*gold, items))))
        };
        let notes = forfeit.map(|words| (Mood::Grave, words.to_owned())).into_iter().chain(tell("Loot lost", &missed));
        let notes: Vec<_> = notes.collect();
        self.news.extend(tell("Reward", &reward).into_iter().chain(tell("Loot", &loot)).chain(notes.iter().cloned()));
        self.gold = self.gold.saturating_add(reward.0).saturating_add(loot.0);
        Spoils {
            scenario: finished.battle.scenario_id().into(),
            progress,
            reward: reward.0,
            loot: loot.0,
            items: [reward.1, loot.1].concat(),
            flags: Vec::new(),
            notes,
        }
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
        back: &mut FlagReturn,
    ) -> Option<(Mood, String)> {
        let rules = sheet.progression;
        let bounty = |fought: &FoughtEnemy| {
            let share = if fought.flag.health.living() == 0 { 1.0 } else { rules.routed };
            rules.bounty_for(fought.enemy.level) * share
        };
        let has_won = finished.is_won && flag.health.living() > 0;
        let shared = finished.broken_by(flag).map(bounty).sum::<f64>() + if has_won { rules.victory } else { 0.0 };
        let landing = rules.landing * flag.combat_stats.landed.max(0.0);
        let attacked = rules.attacked * flag.combat_stats.attacked.max(0.0);
        let gains = [landing, landing, attacked, (landing + attacked) * rules.hardening];
        let (had, mean) = (self.experience.each(), self.mean_experience());
        self.experience = Tracks::from(std::array::from_fn(|track| (had[track] + gains[track] + shared).round()));
        let add = |count: &mut u32, more: u32| *count = count.saturating_add(more);
        add(&mut self.record.battles, 1);
        add(&mut self.record.victories, finished.is_won.into());
        add(&mut self.record.felled, flag.combat_stats.kills);
        add(&mut self.record.broken, finished.broken_by(flag).count() as u32);
        deed_of(flag, finished, self.record.battles == 1).into_iter().for_each(|deed| self.remember(deed));
        back.felled = flag.combat_stats.kills;
        back.experience = self.mean_experience() - mean;
        back.new_level = self.claim_levels(rules);
        back.new_level.map(|level| (Mood::Good, format!("{} reaches level {level}.", self.name)))
    }

    fn count_losses(
        &mut self,
        (place, fielded, full_strength): (usize, &Fielded, u32),
        finished: &FinishedBattle,
        setting: CampaignData,
        back: &mut FlagReturn,
    ) -> Option<(Mood, String)> {
        let health = finished.own[place].health;
        let campaign = setting.campaign;
        let name = self.name.clone();
        let had = fielded.soldiers.min(finished.battle.scenario().armies[finished.place.index].flags[place].soldiers);
        let fallen = had.saturating_sub(health.living() - health.officers_among(health.living()));
        if health.living() > 0 {
            let dead = fallen.saturating_sub(health.wounded);
            back.dead = dead - if finished.is_won { (f64::from(dead) * campaign.spared).round() as u32 } else { 0 };
            back.wounded = fallen - back.dead;
            self.fit = self.fit.saturating_sub(fallen);
            self.wounded = self.wounded.saturating_add(back.wounded);
            self.record.buried = self.record.buried.saturating_add(back.dead);
            let dead = counted(back.dead as usize, "soldier");
            return (back.dead > 0).then(|| (Mood::Plain, format!("{name} buries {dead}.")));
        }
        back.dead = had;
        back.is_destroyed = true;
        self.experience = self.experience.map(|experience| (experience * (1.0 - campaign.experience_lost)).round());
        self.record.buried = self.record.buried.saturating_add(had);
        self.record.times_destroyed = self.record.times_destroyed.saturating_add(1);
        self.remember(format!("Fell to the last man{}", finished.at()));
        // Those who joined it in camp were not at the battle.
        let joined = self.fit.saturating_sub(fielded.soldiers);
        let fate = if finished.is_recovered(place) {
            self.raise_again(full_strength, campaign.reraised);
            self.fit = self.fit.max(self.fit.saturating_add(joined).min(full_strength));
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

/// The one thing that it did in this battle that is most worth telling, if any is.
fn deed_of(flag: &FlagView, finished: &FinishedBattle, is_first: bool) -> Option<String> {
    let broken: Vec<_> = finished.broken_by(flag).collect();
    let kills = flag.combat_stats.kills;
    let is_deadliest = kills > 0 && finished.own.iter().all(|other| other.combat_stats.kills <= kills);
    let is_warlord = |fought: &FoughtEnemy| finished.warlord().is_some_and(|warlord| warlord.id == fought.flag.id);
    let deed = match broken[..] {
        [first, ..] if is_warlord(first) && finished.has_taken_the_warlord() => format!("Took {}", finished.offer.foe),
        [first, ..] if is_warlord(first) && finished.offer.warlord.is_some() => {
            format!("Put {} to flight", finished.offer.foe)
        }
        [_, _, ..] => format!("Broke {} Flags", broken.len()),
        _ if is_deadliest => format!("Felled {kills}, more than any other,"),
        [only] => format!("Broke the enemy's {}", finished.battle.catalog.units[only.flag.unit].name),
        _ if flag.stands() && 2 * flag.health.living() < flag.combat_stats.had => {
            "Stood fast with half its men down".into()
        }
        _ if !flag.stands() && flag.health.living() > 0 => "Fled the field".into(),
        _ if is_first && flag.combat_stats.attacked + flag.combat_stats.landed > 0.0 => "Was blooded".into(),
        _ => return None,
    };
    Some(format!("{deed}{}", finished.at()).trim_end_matches(',').into())
}
