//! Casting: range, time, cooldown and cost.

use super::{
    Abilities, CastTarget, Targeting,
    readiness::{Casting, CastingObstacle, Readiness},
    release::release,
};
use crate::{
    battle::{
        Battle, EventKind, FlagId, FlagMut, FlagSnapshot, Gates, Orders, StepContext,
        flag_index::FlagIndex,
        mechanics::{combat::AttackLauncher, effects::Effects, perception::TargetPicker},
    },
    defs::{Ability, Aim, Stat, StateTag, Unit},
};

/// Metres by which a target may be out of range when the casting ends, since its edge moves as its ranks thin.
const SLACK: f32 = 1.0;
const SECONDS_BETWEEN_CHOICES: f64 = 0.5;

pub(in crate::battle) fn cast_abilities(context: StepContext) {
    let (mut launcher, mut flags, effects) = AttackLauncher::of(context);
    let AttackLauncher { battle, clock, flag_index, gates, .. } = launcher;
    for own in flag_index.living() {
        let unit = &battle.catalog.units[own.unit];
        if unit.abilities.is_empty() {
            continue;
        }
        let FlagMut { abilities, orders, tags, .. } = flags.get(own.id);
        let mut caster = Caster { battle, flag_index, gates, now: clock.tick, own, unit, abilities };
        caster.recover();
        let is_able = tags.can_act() && !tags.is(StateTag::Routing) && !tags.is_at_rest();
        if let Some(casting) = caster.abilities.casting {
            let is_wanted = wanted(orders) == Some((casting.ability, casting.target));
            let failure = if is_able { caster.failure(casting) } else { Some("the casting was broken") };
            if !is_wanted || failure.is_some() {
                caster.abilities.casting = None;
                launcher.events.write(EventKind::Interrupted { ability: unit.abilities[casting.ability] }.of(own.id));
            }
            if is_wanted && let Some(reason) = failure {
                caster.give_up(reason, orders, &mut launcher);
            }
        }
        if is_able {
            caster.pulse_auras(&mut launcher, effects);
            let is_idle = orders.queue.is_empty() && !own.is(StateTag::Hidden);
            if is_idle
                && clock.is_turn_of(own, battle, SECONDS_BETWEEN_CHOICES)
                && let Some((ability, target)) = caster.choose()
            {
                caster.abilities.chosen = Some((ability, target));
                orders.interject(target.order(ability));
            }
        }
        caster.abilities.chosen = caster.abilities.chosen.filter(|chosen| wanted(orders) == Some(*chosen));
        caster.abilities.is_out_of_range = false;
        caster.abilities.waits_in_vain = None;
        if is_able
            && caster.abilities.casting.is_none()
            && let Some((index, target)) = wanted(orders)
        {
            caster.prepare(index, target, orders, &mut launcher);
        }

        // It does nothing else on the tick on which it lets go.
        tags.set(StateTag::Casting, caster.abilities.casting.is_some());
        if let Some(Casting { ability, target, .. }) =
            caster.abilities.casting.take_if(|casting| casting.ends <= clock.tick)
        {
            launcher.events.write(EventKind::cast(unit.abilities[ability], own.id, target).of(own.id));
            release(caster.targeting(ability), (ability, caster.casters(ability)), &[target], &mut launcher, effects);
            caster.spend(ability);
            orders.finish();
        }
    }
}

fn wanted(orders: &Orders) -> Option<(usize, CastTarget)> {
    CastTarget::of_order(orders.current()?)
}

/// A sentence for each ability that the Flag is not casting, or on its way to cast.
pub(in crate::battle) fn why_not_cast(
    picker: &TargetPicker,
    now: u64,
    abilities: &Abilities,
    orders: &Orders,
) -> Vec<String> {
    let &TargetPicker { battle, flag_index, gates, own, .. } = picker;
    let abilities = &mut abilities.clone();
    let caster = Caster { battle, flag_index, gates, now, own, unit: &battle.catalog.units[own.unit], abilities };
    let word = |index| {
        Some(format!("{} is not cast: {}.", caster.ability(index).name, caster.reason_not_cast(index, orders)?))
    };
    caster.unit.own_abilities().map(|(index, _)| index).filter_map(word).collect()
}

pub(super) struct Caster<'a, 'p> {
    pub battle: &'a Battle,
    pub flag_index: &'a FlagIndex,
    pub gates: &'a Gates,
    pub now: u64,
    pub own: &'a FlagSnapshot,
    pub unit: &'a Unit,
    pub abilities: &'p mut Abilities,
}

impl<'a> Caster<'a, '_> {
    pub fn targeting(&self, index: usize) -> Targeting<'a> {
        Targeting { battle: self.battle, gates: self.gates, own: self.own, ability: self.ability(index) }
    }

    fn ability(&self, index: usize) -> &'a Ability {
        &self.battle.catalog.abilities[self.unit.abilities[index]]
    }

    fn recover(&mut self) {
        let seconds = self.battle.tick * self.own.stats(self.battle).stat(Stat::Recovery);
        for (left, reserve) in self.abilities.reserves.iter_mut().zip(&self.unit.resources) {
            *left = (*left + reserve.regain * seconds).min(reserve.most);
        }
        self.review();
    }

    /// How many of its soldiers cast it.
    fn casters(&self, index: usize) -> u32 {
        self.own.users(self.unit.ability_slots[index].officer)
    }

    /// It has cooled, and can be paid for.
    pub fn can_use(&self, index: usize) -> bool {
        self.now as f64 + 1e-6 >= self.abilities.readiness[index].cooled
            && self.can_pay(self.ability(index))
            && self.has_room(index)
    }

    pub fn spend(&mut self, index: usize) {
        self.pay(index);
        self.cool(index);
    }

    fn review(&mut self) {
        for (index, slot) in self.unit.ability_slots.iter().enumerate() {
            self.abilities.readiness[index].is_ready =
                !slot.only_reacts && self.casters(index) > 0 && self.can_use(index);
        }
    }

    /// For one more summoned Flag.
    fn has_room(&self, index: usize) -> bool {
        let is_serving = |(by, id): &&(usize, FlagId)| *by == index && self.flag_index[*id].is_alive();
        let serving = self.abilities.summoned.iter().filter(is_serving).count();
        self.ability(index).summon.as_ref().is_none_or(|summon| serving < summon.most as usize && !self.own.is_summoned)
    }

    fn funds(&self, ability: &Ability) -> f64 {
        self.unit.reserve_for(ability).map_or(0.0, |reserve| self.abilities.reserves[reserve])
    }

    fn can_pay(&self, ability: &Ability) -> bool {
        self.funds(ability) + 1e-9 >= ability.cost
    }

    /// What waiting would not mend.
    fn obstacle(&self, index: usize, target: CastTarget) -> Option<&'static str> {
        let ability = self.ability(index);
        let regains = self.unit.reserve_for(ability).is_some_and(|reserve| self.unit.resources[reserve].regain > 0.0);
        let obstacles = [
            (
                target.flag().is_some_and(|id| !self.targeting(index).accepts(&self.flag_index[id])),
                "the ability does not work on that target",
            ),
            (self.casters(index) == 0, "nobody is left who can cast it"),
            (!regains && !self.can_pay(ability), "it cannot pay for the ability"),
            (ability.summon.is_some() && self.own.is_summoned, "a summoned Flag cannot summon"),
        ];
        obstacles.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Begins the casting if it can, and otherwise notes what it waits for.
    fn prepare(&mut self, index: usize, target: CastTarget, orders: &mut Orders, launcher: &mut AttackLauncher) {
        if let Some(reason) = self.obstacle(index, target) {
            return self.give_up(reason, orders, launcher);
        }
        let ability = self.ability(index);
        self.abilities.is_out_of_range =
            !self.sees(target) || !self.targeting(index).can_reach(self.flag_index, target, 0.0);
        let stay_for_good = ability.summon.as_ref().is_some_and(|summon| summon.lasts.is_none());
        if stay_for_good && !self.has_room(index) {
            self.abilities.waits_in_vain = Some(CastingObstacle::TooManySummoned);
        } else if !self.can_pay(ability) && self.own.stats(self.battle).stat(Stat::Recovery) == 0.0 {
            self.abilities.waits_in_vain = Some(CastingObstacle::CannotPay);
        }
        if !self.abilities.is_out_of_range && self.abilities.readiness[index].is_ready {
            let ends = self.now + self.battle.ticks_in(ability.casting_time);
            self.abilities.casting = Some(Casting { ability: index, target, ends });
            launcher.events.write(
                EventKind::Casting {
                    ability: self.unit.abilities[index],
                    target: target.flag().unwrap_or(self.own.id),
                    at: target.place(),
                }
                .of(self.own.id),
            );
        }
    }

    fn sees(&self, target: CastTarget) -> bool {
        target.flag().is_none_or(|id| self.flag_index[id].is_seen_by(self.own.side))
    }

    /// Why a casting cannot go on. All that was judged as it began is judged again as it ends.
    fn failure(&self, casting: Casting) -> Option<&'static str> {
        let targeting = self.targeting(casting.ability);
        let target = casting.target;
        let backfires =
            |id| targeting.backfires(&self.flag_index[id], |reach| self.flag_index.near(&self.flag_index[id], reach));
        let is_own_idea = self.abilities.chosen.is_some() || self.battle.is_led_by_the_ai(self.own.army);
        if !self.sees(target) {
            Some("it has lost sight of its target")
        } else if casting.ends > self.now {
            None
        } else if !targeting.can_reach(self.flag_index, target, SLACK) {
            Some("its target has got out of reach")
        } else if is_own_idea && target.flag().is_some_and(backfires) {
            Some("it would cost friends more than foes")
        } else {
            self.obstacle(casting.ability, target)
        }
    }

    fn give_up(&mut self, reason: &'static str, orders: &mut Orders, launcher: &mut AttackLauncher) {
        if self.abilities.chosen.take().is_none() {
            launcher.events.write(EventKind::Failed(reason).of(self.own.id));
        }
        orders.finish();
    }

    fn pulse_auras(&mut self, launcher: &mut AttackLauncher<'a>, effects: &mut Effects) {
        for index in 0..self.unit.abilities.len() {
            let targeting = self.targeting(index);
            let ability = self.ability(index);
            let own = self.own;
            // One that works on the enemy would give a hidden Flag away.
            let is_hostile = ability.target == Aim::Enemy || (ability.harm.is_some() && ability.area.is_some());
            if !ability.aura || !self.abilities.readiness[index].is_ready || (is_hostile && own.is(StateTag::Hidden)) {
                continue;
            }
            let near = [own].into_iter().chain(self.flag_index.near(own, ability.range));
            let reached = near.filter(|other| targeting.accepts(other) && targeting.reaches(other, 0.0));
            let targets: Vec<_> = reached.map(|other| CastTarget::Flag(other.id)).collect();
            if release(targeting, (index, self.casters(index)), &targets, launcher, effects) {
                self.pay(index);
            }
            self.cool(index);
        }
    }

    /// The best use, if there is one, of an ability that it casts by itself.
    fn choose(&self) -> Option<(usize, CastTarget)> {
        let is_its_own = |index: &usize| self.ability(*index).automatic && !self.ability(*index).aura;
        let mut ready =
            (0..self.unit.abilities.len()).filter(|index| self.abilities.readiness[*index].is_ready).filter(is_its_own);
        ready.find_map(|index| Some((index, self.best_target(index)?)))
    }

    fn best_target(&self, index: usize) -> Option<CastTarget> {
        let targeting = self.targeting(index);
        let flag_index = self.flag_index;
        let near = flag_index
            .near(self.own, targeting.ability.range)
            .chain([self.own])
            .filter(|other| other.is_seen_by(self.own.side));
        let uses = near.filter_map(|other| {
            Some((targeting.best_use(other, 0.0, |reach| flag_index.near(other, reach))?, other.id))
        });
        uses.max_by(|a, b| a.0.0.total_cmp(&b.0.0).then(b.1.cmp(&a.1))).map(|((_, target), _)| target)
    }

    fn reason_not_cast(&self, index: usize, orders: &Orders) -> Option<String> {
        let ability = self.ability(index);
        let Readiness { cooled, is_ready } = self.abilities.readiness[index];
        let wait = (cooled - self.now as f64) * self.battle.tick;
        let funds = self.funds(ability);
        Some(match orders.current() {
            _ if !self.can_pay(ability) => {
                format!("it costs {} {}, and the Flag has {}", ability.cost, ability.resource_name, funds.floor())
            }
            _ if self.casters(index) == 0 => "nobody is left who can cast it".into(),
            _ if !self.has_room(index) => "the Flag can summon no more".into(),
            _ if ability.aura => return None,
            _ if !is_ready => format!("it is ready again in {:.1} s", wait.max(0.0)),
            Some(order) if order.ability() == Some(index) => return None,
            _ if !ability.automatic => "it is not automatic, and has not been ordered".into(),
            Some(_) => "the Flag casts by itself only when it has no orders".into(),
            None if self.own.is(StateTag::Hidden) => "it would give the Flag away".into(),
            None if self.best_target(index).is_some() => return None,
            None => format!("it would be wasted on every Flag within {} m", ability.range),
        })
    }

    fn pay(&mut self, index: usize) {
        let ability = self.ability(index);
        if let Some(reserve) = self.unit.reserve_for(ability) {
            self.abilities.reserves[reserve] = (self.abilities.reserves[reserve] - ability.cost).max(0.0);
        }
    }

    fn cool(&mut self, index: usize) {
        let ability = self.ability(index);
        let now = self.now as f64;
        let cooled = &mut self.abilities.readiness[index].cooled;
        let began = if ability.aura && now - *cooled < 1.0 { *cooled } else { now };
        *cooled = began + ability.cooldown / self.battle.tick;
        self.review();
    }
}
