//! A Flag's attacks, and their timers.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{Battle, Standing, can_hurt},
    data::{Ability, Attack, Id, Stat, Status, Unit},
};

/// Whatever dealt some damage: a weapon, an ability or a status. [`Battle::name_of`] names it.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize)]
#[reflect(opaque, Debug)]
pub struct AttackId(Source);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Source {
    Unit(Id<Unit>, u32),
    Unarmed,
    Ability(Id<Ability>),
    Status(Id<Status>),
}

impl AttackId {
    pub(crate) const UNARMED: Self = Self(Source::Unarmed);

    /// The ability must have `harm`.
    pub(in crate::battle) fn of_ability(ability: Id<Ability>) -> Self {
        Self(Source::Ability(ability))
    }

    pub(in crate::battle) fn of_status(status: Id<Status>) -> Self {
        Self(Source::Status(status))
    }

    pub(crate) fn is_status(self) -> bool {
        matches!(self.0, Source::Status(_))
    }
}

impl Battle {
    /// The name that its file gives it.
    pub fn name_of(&self, attack: AttackId) -> &str {
        &self.attack(attack).name
    }

    /// The attack, ability or status of this name, as a Flag of this unit might deal it.
    pub(crate) fn attack_called(&self, unit: Id<Unit>, name: &str) -> AttackId {
        let own = &self.catalog.units[unit];
        let weapons = (0..own.attacks.len() as u32).map(|index| Source::Unit(unit, index));
        let statuses = self.catalog.statuses.iter().map(|(id, _)| Source::Status(id));
        let all = weapons.chain(own.abilities.iter().copied().map(Source::Ability)).chain(statuses);
        all.map(AttackId).find(|id| self.name_of(*id) == name).unwrap_or(AttackId::UNARMED)
    }

    pub(crate) fn attack(&self, id: AttackId) -> &Attack {
        /// A reload can take an attack away while its missiles are in the air.
        static LOST: LazyLock<Attack> =
            LazyLock::new(|| Attack { name: "Attack".into(), cooldown: 1.0, range: Some(0.0), ..default() });
        let attack = match id.0 {
            Source::Unit(unit, index) => self.catalog.units[unit].attacks.get(index as usize),
            Source::Unarmed => self.rules().unarmed.as_ref(),
            Source::Ability(ability) => self.catalog.abilities[ability].harm.as_ref(),
            Source::Status(status) => Some(&self.catalog.statuses[status].harm),
        };
        attack.unwrap_or_else(|| &LOST)
    }
}

/// A timer for each of the unit's attacks, and for the unarmed one if it may come to that.
#[derive(Component, Reflect, Clone, Debug, Default, Serialize)]
pub(crate) struct Cooldowns(pub Vec<Cooldown>);

#[derive(Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Cooldown {
    pub attack: AttackId,
    /// Seconds at an attack speed of 1. Below zero, it is the remainder carried to the next attack.
    pub remaining: f64,
    /// Volleys left, unless they are endless.
    pub ammo: Option<u32>,
}

impl Cooldowns {
    pub(in crate::battle) fn of(battle: &Battle, unit: Id<Unit>) -> Self {
        let attacks = &battle.catalog.units[unit].attacks;
        let is_always_armed = attacks.iter().any(|attack| attack.is_melee() && attack.ammo.is_none());
        let unarmed = battle.rules().unarmed.as_ref().filter(|_| !is_always_armed).map(|_| AttackId::UNARMED);
        let ids = (0..attacks.len() as u32).map(|index| AttackId(Source::Unit(unit, index))).chain(unarmed);
        Self(ids.map(|attack| Cooldown { attack, remaining: 0.0, ammo: battle.attack(attack).ammo }).collect())
    }

    /// The timers of the unit as it is after a reload, and which of these each takes over from.
    pub(in crate::battle) fn refitted(&self, old: &Battle, new: &Battle, unit: Id<Unit>) -> (Self, Vec<Option<usize>>) {
        let (mut fresh, mut heirs) = (Self::of(new, unit), Vec::new());
        let is_same_list = fresh.0.len() == self.0.len();
        for (index, timer) in fresh.0.iter_mut().enumerate() {
            let attack = new.attack(timer.attack);
            let is_namesake = |other: &usize| old.name_of(self.0[*other].attack) == attack.name;
            let namesake = (0..self.0.len()).filter(|other| !heirs.contains(&Some(*other))).find(is_namesake);
            let heir = namesake.or(is_same_list.then_some(index));
            if let Some(before) = heir.map(|index| self.0[index]) {
                let was = old.attack(before.attack);
                let spent = was.ammo.zip(before.ammo).map_or(0, |(all, left)| all.saturating_sub(left));
                timer.ammo = attack.ammo.map(|all| all.saturating_sub(spent));
                timer.remaining = before.remaining * (attack.cooldown / was.cooldown);
            }
            heirs.push(heir);
        }
        (fresh, heirs)
    }

    /// It has a weapon, and nothing left to shoot.
    pub fn is_brawler(&self, battle: &Battle) -> bool {
        let mut armed = self.armed(battle).filter(|(id, _)| *id != AttackId::UNARMED).peekable();
        armed.peek().is_some() && armed.all(|(_, attack)| attack.is_melee())
    }

    /// What it would strike with hand to hand.
    pub fn weapon<'a>(&'a self, battle: &'a Battle) -> Option<(AttackId, &'a Attack)> {
        self.armed(battle).find(|(_, attack)| attack.is_melee())
    }

    /// The first of its melee attacks that can hurt this enemy.
    pub fn weapon_against<'a>(
        &'a self,
        battle: &'a Battle,
        own: &Standing,
        enemy: &Standing,
    ) -> Option<(AttackId, &'a Attack)> {
        self.armed(battle).find(|(_, attack)| attack.is_melee() && can_hurt(battle, own, attack, enemy))
    }

    /// Those of its ranged attacks that can hurt this enemy.
    pub fn shots_against<'a>(
        &'a self,
        battle: &'a Battle,
        own: &'a Standing,
        enemy: &'a Standing,
    ) -> impl Iterator<Item = &'a Attack> {
        let shots = self.armed(battle).map(|(_, attack)| attack).filter(|attack| !attack.is_melee());
        shots.filter(|attack| can_hurt(battle, own, attack, enemy))
    }

    pub fn can_hurt(&self, battle: &Battle, own: &Standing, enemy: &Standing) -> bool {
        self.armed(battle).any(|(_, attack)| can_hurt(battle, own, attack, enemy))
    }

    /// It has a weapon that can hurt this enemy hand to hand, and nothing to shoot that can.
    pub fn brawls_with(&self, battle: &Battle, own: &Standing, enemy: &Standing) -> bool {
        self.weapon_against(battle, own, enemy).is_some_and(|(id, _)| id != AttackId::UNARMED)
            && self.shots_against(battle, own, enemy).next().is_none()
    }

    /// As modified where it stands, with no opponent. Zero when it has nothing to shoot.
    pub fn longest_range(&self, battle: &Battle, own: &Standing) -> f32 {
        let shots = self.armed(battle).filter(|(_, attack)| !attack.is_melee());
        shots.map(|(_, attack)| own.fighter(battle).making(attack).stat(Stat::Range) as f32).fold(0.0, f32::max)
    }

    /// As modified against this enemy. Zero when it has nothing to shoot that can hurt him.
    pub fn range_against(&self, battle: &Battle, own: &Standing, enemy: &Standing) -> f32 {
        self.shots_against(battle, own, enemy)
            .map(|attack| own.range_against(battle, attack, enemy))
            .fold(0.0, f32::max)
    }

    /// The attacks that have not run out.
    pub fn armed<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = (AttackId, &'a Attack)> + Clone {
        self.0.iter().filter(|timer| timer.ammo != Some(0)).map(|timer| (timer.attack, battle.attack(timer.attack)))
    }
}
