//! Casting: range, time, cooldown and cost.

use super::{
    Effect, Effects, Powers,
    readiness::{Casting, Readiness},
    worth_of_casting,
};
use crate::{
    battle::{
        AttackId, Battle, FlagId, Gates, Order, Orders, Own, Standing, Target, Tick, What,
        combat::Launcher,
        lineup::Lineup,
        perception::{LineOfFire, Scout},
        random::{Purpose, Stream},
    },
    data::{Ability, Aim, Cue, Stat, Unit},
};

const SECONDS_BETWEEN_CHOICES: f64 = 0.5;

pub(in crate::battle) fn cast_abilities(tick: Tick) {
    let (mut launcher, mut flags, effects) = Launcher::of(tick);
    let Launcher { battle, clock, lineup, gates, .. } = launcher;
    for own in lineup.living() {
        let unit = &battle.catalog.units[own.unit];
        if unit.abilities.is_empty() {
            continue;
        }
        let Own { powers, orders, situation, .. } = flags.get(own.id);
        let mut caster = Caster { battle, lineup, gates, now: clock.tick, own, unit, powers };
        caster.recover();
        let is_able = situation.can_act() && !situation.is(Cue::Routing) && !situation.is_at_rest();
        let wanted = |orders: &Orders| match orders.current() {
            Some(Order::Cast { ability, target }) => Some((ability, target)),
            _ => None,
        };

        if let Some(Casting { ability, target, .. }) = caster.powers.casting {
            let is_still_wanted = wanted(orders) == Some((ability, target));
            if !is_able || !is_still_wanted || !lineup[target].is_seen_by(own.side) {
                caster.powers.casting = None;
                launcher.events.write(What::Interrupted { ability: unit.abilities[ability] }.of(own.id));
                if is_still_wanted {
                    orders.finish();
                }
            }
        }
        if is_able {
            for index in 0..unit.abilities.len() {
                // One that works on the enemy would give a hidden Flag away.
                let is_held_back = own.is(Cue::Hidden) && caster.ability(index).target == Aim::Enemy;
                if caster.ability(index).aura && !is_held_back && caster.powers.abilities[index].is_ready {
                    caster.release(index, own, &mut launcher, effects);
                }
            }
            let is_idle = orders.queue.is_empty() && !own.is(Cue::Hidden);
            if is_idle
                && clock.is_turn_of(own, battle, SECONDS_BETWEEN_CHOICES)
                && let Some(order) = caster.choose()
            {
                orders.interject(order);
            }
        }

        caster.powers.is_out_of_range = false;
        if let Some((index, target)) = wanted(orders).filter(|_| is_able && caster.powers.casting.is_none()) {
            let ability = caster.ability(index);
            caster.powers.is_out_of_range = !caster.reaches(ability, &lineup[target]);
            if let Some(reason) = caster.obstacle(ability, &lineup[target]) {
                launcher.events.write(What::Failed(reason).of(own.id));
                orders.finish();
            } else if !caster.powers.is_out_of_range && caster.powers.abilities[index].is_ready {
                let ends = clock.tick + battle.ticks_in(ability.casting_time);
                caster.powers.casting = Some(Casting { ability: index, target, ends });
                launcher.events.write(What::Casting { ability: unit.abilities[index], target }.of(own.id));
            }
        }
        // It does nothing else on the tick on which it lets go.
        situation.set(Cue::Casting, caster.powers.casting.is_some());
        if let Some(Casting { ability, target, .. }) =
            caster.powers.casting.take_if(|casting| casting.ends <= clock.tick)
        {
            launcher.events.write(What::Cast { ability: unit.abilities[ability], target }.of(own.id));
            caster.release(ability, &lineup[target], &mut launcher, effects);
            orders.finish();
        }
    }
}

/// A sentence for each ability that the Flag is not casting, or on its way to cast.
pub(in crate::battle) fn why_not_cast(scout: &Scout, now: u64, powers: &Powers, orders: &Orders) -> Vec<String> {
    let (&Scout { battle, lineup, gates, own, .. }, powers) = (scout, &mut powers.clone());
    let caster = Caster { battle, lineup, gates, now, own, unit: &battle.catalog.units[own.unit], powers };
    let word = |index| Some(format!("{} is not cast: {}.", caster.ability(index).name, caster.excuse(index, orders)?));
    (0..caster.unit.abilities.len()).filter_map(word).collect()
}

struct Caster<'a> {
    battle: &'a Battle,
    lineup: &'a Lineup,
    gates: &'a Gates,
    now: u64,
    own: &'a Standing,
    unit: &'a Unit,
    powers: &'a mut Powers,
}

impl<'a> Caster<'a> {
    fn ability(&self, index: usize) -> &'a Ability {
        &self.battle.catalog.abilities[self.unit.abilities[index]]
    }

    fn recover(&mut self) {
        let seconds = self.battle.tick * self.own.fighter(self.battle).stat(Stat::Recovery);
        for (left, reserve) in self.powers.reserves.iter_mut().zip(&self.unit.resources) {
            *left = (*left + reserve.regain * seconds).min(reserve.most);
        }
        self.review();
    }

    fn review(&mut self) {
        for index in 0..self.unit.abilities.len() {
            let (can_pay, has_room) = (self.can_pay(self.ability(index)), self.has_room(index));
            let readiness = &mut self.powers.abilities[index];
            readiness.is_ready = self.now as f64 + 1e-6 >= readiness.cooled && can_pay && has_room;
        }
    }

    /// For one more summoned Flag.
    fn has_room(&self, index: usize) -> bool {
        let is_serving = |(by, id): &&(usize, FlagId)| *by == index && self.lineup[*id].is_alive();
        let serving = self.powers.summoned.iter().filter(is_serving).count();
        self.ability(index).summon.as_ref().is_none_or(|summon| serving < summon.most as usize && !self.own.is_summoned)
    }

    fn funds(&self, ability: &Ability) -> f64 {
        self.unit.reserve_for(ability).map_or(0.0, |reserve| self.powers.reserves[reserve])
    }

    fn can_pay(&self, ability: &Ability) -> bool {
        self.funds(ability) + 1e-9 >= ability.cost
    }

    /// What waiting would not mend.
    fn obstacle(&self, ability: &Ability, target: &Standing) -> Option<&'static str> {
        let regains = self.unit.reserve_for(ability).is_some_and(|reserve| self.unit.resources[reserve].regain > 0.0);
        let obstacles = [
            (!ability.suits(&target.fighter(self.battle)), "the ability does not work on that target"),
            (!regains && !self.can_pay(ability), "it cannot pay for the ability"),
            (ability.summon.is_some() && self.own.is_summoned, "a summoned Flag cannot summon"),
        ];
        obstacles.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    fn reaches(&self, ability: &Ability, target: &Standing) -> bool {
        let line = |harm| LineOfFire::new(self.battle, self.gates.shut, self.own, harm, &target.footprint);
        target.id == self.own.id
            || (target.is_seen_by(self.own.side)
                && self.own.gap_to(target) <= ability.range
                && ability.harm.as_ref().and_then(line).is_none_or(|line| line.is_open()))
    }

    /// The best use, if there is one, of an ability that it casts by itself.
    fn choose(&self) -> Option<Order> {
        let mut ready = (0..self.unit.abilities.len()).filter(|index| self.powers.abilities[*index].is_ready);
        ready.find_map(|index| {
            let ability = Some(self.ability(index)).filter(|ability| ability.automatic && !ability.aura)?;
            Some(Order::Cast { ability: index, target: self.best_target(ability)? })
        })
    }

    fn best_target(&self, ability: &Ability) -> Option<FlagId> {
        let near = self.lineup.near(self.own, ability.range).chain([self.own]);
        let worths = near.map(|other| (worth_of_casting(self.battle, self.own, ability, other), other));
        let useful = worths.filter(|(worth, other)| *worth > 0.0 && self.reaches(ability, other));
        useful.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.id.cmp(&a.1.id))).map(|(_, target)| target.id)
    }

    fn excuse(&self, index: usize, orders: &Orders) -> Option<String> {
        let (ability, Readiness { cooled, is_ready }) = (self.ability(index), self.powers.abilities[index]);
        let (wait, funds) = ((cooled - self.now as f64) * self.battle.tick, self.funds(ability));
        Some(match orders.current() {
            _ if !self.can_pay(ability) => {
                format!("it costs {} {}, and the Flag has {}", ability.cost, ability.resource_name, funds.floor())
            }
            _ if !self.has_room(index) => "the Flag can summon no more".into(),
            _ if ability.aura => return None,
            _ if !is_ready => format!("it is ready again in {:.1} s", wait.max(0.0)),
            Some(Order::Cast { ability, .. }) if ability == index => return None,
            _ if !ability.automatic => "it is not automatic, and has not been ordered".into(),
            Some(_) => "the Flag casts by itself only when it has no orders".into(),
            None if self.own.is(Cue::Hidden) => "it would give the Flag away".into(),
            None if self.best_target(ability).is_some() => return None,
            None => format!("it would be wasted on every Flag within {} m", ability.range),
        })
    }

    fn release(&mut self, index: usize, target: &'a Standing, launcher: &mut Launcher, effects: &mut Effects) {
        let (Self { battle, lineup, own, .. }, ability, id) = (&*self, self.ability(index), self.unit.abilities[index]);
        let radius = if ability.aura { Some(ability.range) } else { ability.area };
        let is_covered = |other: &&Standing| match radius {
            Some(radius) if ability.aura => own.gap_to(other) <= radius,
            Some(radius) => other.footprint.distance_to(target.footprint.centre) <= radius,
            None => false,
        };
        let is_meant = |other: &&Standing| {
            let is_of_its_kind = match ability.target {
                Aim::Enemy => other.side != own.side,
                Aim::Friend => other.side == own.side,
                Aim::Caster => other.id == own.id || (!ability.aura && other.side == own.side),
            };
            is_of_its_kind && ability.suits(&other.fighter(battle))
        };
        let mut stream = Stream::new(battle.seed, own.key, self.now, Purpose::Ability(index));
        let others = lineup.near(target, radius.unwrap_or(0.0)).filter(is_covered);
        for other in [target].into_iter().chain(others).filter(is_meant) {
            // An attack finds those in its own area, and carries the status to them.
            if ability.harm.is_some() && (ability.aura || other.id == target.id) {
                launcher.launch(own, AttackId::of_ability(id), Target::Flag(other.id), &mut stream);
            }
            let casters = f64::from(own.footprint.soldiers);
            let given = [
                (!ability.cures.is_empty()).then_some(Effect::Cure(id)),
                (ability.heal > 0.0).then_some(Effect::Heal(ability.heal * casters)),
                ability.status.filter(|_| ability.harm.is_none()).map(Effect::Status),
                (ability.raise > 0.0).then(|| Effect::Raise((ability.raise * casters - 1e-9).ceil() as u32)),
            ];
            effects.0.extend(given.into_iter().flatten().map(|effect| (own.id, other.id, effect)));
        }
        effects.0.extend(ability.summon.as_ref().map(|_| (own.id, target.id, Effect::Summon(index))));

        if let Some(reserve) = self.unit.reserve_for(ability) {
            self.powers.reserves[reserve] = (self.powers.reserves[reserve] - ability.cost).max(0.0);
        }
        let (now, cooled) = (self.now as f64, &mut self.powers.abilities[index].cooled);
        let began = if ability.aura && now - *cooled < 1.0 { *cooled } else { now };
        *cooled = began + ability.cooldown / self.battle.tick;
        self.review();
    }
}
