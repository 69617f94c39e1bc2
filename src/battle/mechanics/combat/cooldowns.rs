//! A Flag's attacks, and their timers.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, FlagBundle, FlagComponent, FlagMut, FlagSnapshot, Reload, can_hurt},
    defs::{Ability, Attack, Stat, Status, Terrain, Tower, Unit},
    field::{Stretch, StretchId},
    files::Id,
};

/// Whatever dealt some damage: a weapon, an ability or a status. [`Battle::name_of`] names it.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Debug)]
pub struct AttackId(AttackSource);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum AttackSource {
    Unit(Id<Unit>, u32),
    Unarmed,
    Ability(Id<Ability>),
    Status(Id<Status>),
    Terrain(Id<Terrain>),
    Sacrifice(Id<Ability>),
    /// Counts through the battlefield's.
    Tower(u32),
    Collapse(StretchId),
}

impl AttackId {
    pub(crate) const UNARMED: Self = Self(AttackSource::Unarmed);

    /// The ability must have `harm`.
    pub(in crate::battle) fn of_ability(ability: Id<Ability>) -> Self {
        Self(AttackSource::Ability(ability))
    }

    pub(in crate::battle) fn of_status(status: Id<Status>) -> Self {
        Self(AttackSource::Status(status))
    }

    pub(in crate::battle) fn of_terrain(terrain: Id<Terrain>) -> Self {
        Self(AttackSource::Terrain(terrain))
    }

    pub(in crate::battle) fn of_tower(index: u32) -> Self {
        Self(AttackSource::Tower(index))
    }

    pub(in crate::battle) fn of_collapse(stretch: StretchId) -> Self {
        Self(AttackSource::Collapse(stretch))
    }

    /// The tower that shoots it, if one does.
    pub(crate) fn tower(self, battle: &Battle) -> Option<&Tower> {
        if let AttackSource::Tower(index) = self.0 { battle.battlefield().towers.get(index as usize) } else { None }
    }

    /// The stretch whose fall it is, if it is one.
    pub(crate) fn collapse(self, battle: &Battle) -> Option<&Stretch> {
        if let AttackSource::Collapse(id) = self.0 { battle.field.walls.stretches.get(id.index()) } else { None }
    }

    /// Whether the catalog has what it names.
    pub(in crate::battle) fn is_known(self, battle: &Battle) -> bool {
        let catalog = &battle.catalog;
        match self.0 {
            AttackSource::Unit(unit, _) => catalog.units.has(unit),
            AttackSource::Ability(ability) | AttackSource::Sacrifice(ability) => catalog.abilities.has(ability),
            AttackSource::Status(status) => catalog.statuses.has(status),
            AttackSource::Terrain(terrain) => catalog.terrain.has(terrain),
            AttackSource::Unarmed | AttackSource::Tower(_) | AttackSource::Collapse(_) => true,
        }
    }

    pub(crate) fn is_of_terrain(self) -> bool {
        matches!(self.0, AttackSource::Terrain(_))
    }

    /// It comes from a status, the ground, a sacrifice or a falling wall, and not from a blow.
    pub(crate) fn is_lingering(self) -> bool {
        matches!(
            self.0,
            AttackSource::Status(_) | AttackSource::Terrain(_) | AttackSource::Sacrifice(_) | AttackSource::Collapse(_)
        )
    }

    pub(in crate::battle) fn of_sacrifice(ability: Id<Ability>) -> Self {
        Self(AttackSource::Sacrifice(ability))
    }
}

impl Battle {
    /// The name that its file gives it.
    pub fn name_of(&self, attack: AttackId) -> &str {
        match attack.0 {
            AttackSource::Sacrifice(ability) => &self.catalog.abilities[ability].name,
            _ => &self.attack(attack).name,
        }
    }

    /// The attack, ability or status of this name, as a Flag of this unit might deal it.
    pub(crate) fn attack_called(&self, unit: Id<Unit>, name: &str) -> AttackId {
        let own = &self.catalog.units[unit];
        let weapons = (0..own.attacks.len() as u32).map(|index| AttackSource::Unit(unit, index));
        let statuses = self.catalog.statuses.iter().map(|(id, _)| AttackSource::Status(id));
        let all = weapons
            .chain(own.abilities.iter().copied().map(AttackSource::Ability))
            .chain(statuses)
            .chain(self.catalog.terrain.iter().map(|(id, _)| AttackSource::Terrain(id)));
        all.map(AttackId).find(|id| self.name_of(*id) == name).unwrap_or(AttackId::UNARMED)
    }

    #[inline]
    pub(crate) fn attack(&self, id: AttackId) -> &Attack {
        /// A reload can take an attack away while its missiles are in the air.
        static LOST: LazyLock<Attack> =
            LazyLock::new(|| Attack { name: "Attack".into(), cooldown: 1.0, range: Some(0.0), ..default() });
        static COLLAPSE: LazyLock<Attack> = LazyLock::new(|| Attack { name: "Falling wall".into(), ..LOST.clone() });
        let attack = match id.0 {
            AttackSource::Tower(_) => id.tower(self).and_then(|tower| self.catalog.units[tower.unit].first_shot()),
            AttackSource::Collapse(_) => Some(&*COLLAPSE),
            AttackSource::Unit(unit, index) => self.catalog.units[unit].attacks.get(index as usize),
            AttackSource::Unarmed => self.rules().unarmed.as_ref(),
            AttackSource::Ability(ability) | AttackSource::Sacrifice(ability) => {
                self.catalog.abilities[ability].harm.as_ref()
            }
            AttackSource::Status(status) => Some(&self.catalog.statuses[status].harm),
            AttackSource::Terrain(terrain) => Some(&self.catalog.terrain[terrain].harm),
        };
        attack.unwrap_or_else(|| &LOST)
    }
}

/// A timer for each of the unit's attacks, and for the unarmed one if it may come to that.
#[derive(Component, Reflect, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cooldowns(pub Vec<Cooldown>);

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cooldown {
    pub attack: AttackId,
    /// Seconds at an attack speed of 1. Below zero, it is the remainder carried to the next attack.
    pub remaining: f64,
    /// Volleys left, unless they are endless.
    pub ammo: Option<u32>,
    pub manning: Manning,
}

/// Who is left to make an attack.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Manning {
    /// The Flag fights by it.
    Main,
    /// An officer uses it as he can, and the Flag does not move or stop for it.
    Spare,
    Nobody,
}

impl FlagComponent for Cooldowns {
    fn spawn(battle: &Battle, unit: Id<Unit>) -> Self {
        let attacks = &battle.catalog.units[unit].attacks;
        let is_always_armed =
            attacks.iter().any(|attack| attack.is_melee() && attack.ammo.is_none() && attack.officer.is_none());
        let may_be_unarmed = battle.rules().unarmed.is_some() && !is_always_armed;
        let weapons = (0..attacks.len() as u32).map(|index| AttackId(AttackSource::Unit(unit, index)));
        let ids = weapons.chain(may_be_unarmed.then_some(AttackId::UNARMED));
        let manning = |id| if battle.attack(id).officer.is_some() { Manning::Spare } else { Manning::Main };
        Self(
            ids.map(|attack| Cooldown {
                attack,
                remaining: 0.0,
                ammo: battle.attack(attack).ammo,
                manning: manning(attack),
            })
            .collect(),
        )
    }

    /// Each timer takes over from the old one of its name, or else from the one in its place.
    fn reload(FlagMut { flag, cooldowns, targets, .. }: &mut FlagMut, Reload { old, new, .. }: &Reload) {
        let mut fresh = Self::spawn(new, flag.unit);
        let mut sources = Vec::new();
        let is_same_list = fresh.0.len() == cooldowns.0.len();
        for (index, timer) in fresh.0.iter_mut().enumerate() {
            let attack = new.attack(timer.attack);
            let has_its_name = |other: &usize| old.name_of(cooldowns.0[*other].attack) == attack.name;
            let named = (0..cooldowns.0.len()).filter(|other| !sources.contains(&Some(*other))).find(has_its_name);
            let source = named.or(is_same_list.then_some(index));
            if let Some(before) = source.map(|index| cooldowns.0[index]) {
                let was = old.attack(before.attack);
                let spent = was.ammo.zip(before.ammo).map_or(0, |(all, left)| all.saturating_sub(left));
                timer.ammo = attack.ammo.map(|all| all.saturating_sub(spent));
                timer.remaining = before.remaining * (attack.cooldown / was.cooldown);
            }
            sources.push(source);
        }
        targets.aims = sources.into_iter().map(|source| targets.aims[source?]).collect();
        **cooldowns = fresh;
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn fits(FlagBundle { flag, cooldowns, targets, .. }: &FlagBundle, battle: &Battle, _: u64) -> bool {
        let attack = |timer: &Cooldown| timer.attack;
        cooldowns.0.iter().map(attack).eq(Self::spawn(battle, flag.unit).0.iter().map(attack))
            && targets.aims.len() == cooldowns.0.len()
    }
}

impl Cooldowns {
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
        own: &FlagSnapshot,
        enemy: &FlagSnapshot,
    ) -> Option<(AttackId, &'a Attack)> {
        self.armed(battle).find(|(_, attack)| attack.is_melee() && can_hurt(battle, own, attack, enemy))
    }

    /// Those of its ranged attacks that can hurt this enemy.
    pub fn shots_against<'a>(
        &'a self,
        battle: &'a Battle,
        own: &'a FlagSnapshot,
        enemy: &'a FlagSnapshot,
    ) -> impl Iterator<Item = &'a Attack> {
        let shots = self.armed(battle).map(|(_, attack)| attack).filter(|attack| !attack.is_melee());
        shots.filter(|attack| can_hurt(battle, own, attack, enemy))
    }

    pub fn can_hurt(&self, battle: &Battle, own: &FlagSnapshot, enemy: &FlagSnapshot) -> bool {
        self.armed(battle).any(|(_, attack)| can_hurt(battle, own, attack, enemy))
    }

    /// It has a weapon that can hurt this enemy hand to hand, and nothing to shoot that can.
    pub fn brawls_with(&self, battle: &Battle, own: &FlagSnapshot, enemy: &FlagSnapshot) -> bool {
        self.weapon_against(battle, own, enemy).is_some_and(|(id, _)| id != AttackId::UNARMED)
            && self.shots_against(battle, own, enemy).next().is_none()
    }

    /// As modified where it stands, with no opponent. Zero when it has nothing to shoot.
    pub fn longest_range(&self, battle: &Battle, own: &FlagSnapshot) -> f32 {
        let shots = self.armed(battle).filter(|(_, attack)| !attack.is_melee());
        shots.map(|(_, attack)| own.stats(battle).making(attack).stat(Stat::Range) as f32).fold(0.0, f32::max)
    }

    /// As modified against this enemy. Zero when it has nothing to shoot that can hurt him.
    pub fn range_against(&self, battle: &Battle, own: &FlagSnapshot, enemy: &FlagSnapshot) -> f32 {
        self.shots_against(battle, own, enemy)
            .map(|attack| own.range_against(battle, attack, enemy))
            .fold(0.0, f32::max)
    }

    /// The attacks that it fights by, and that have not run out.
    pub fn armed<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = (AttackId, &'a Attack)> + Clone {
        self.0
            .iter()
            .filter(|timer| timer.ammo != Some(0) && timer.manning == Manning::Main)
            .map(|timer| (timer.attack, battle.attack(timer.attack)))
    }
}
