//! New data enters a battle that is under way.

use std::sync::Arc;

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Battle, Command, Cooldowns, Drill, Flag, Footprint, Gates, Health, Orders, Roster, Situation, Tally, Targets, What,
    combat::Charge,
    morale::Nerve,
    movement::Route,
    powers::{Powers, Supplies},
    recovery::{Bleeding, Repose, Stamina},
    victory::Goals,
};
use crate::{
    data::{Battlefield, Catalog, Cue, DataChange, DataError, DataFiles, MAX_SOLDIERS_IN_FLAG, Rules, Scenario},
    field::Field,
};

impl Battle {
    /// The Command that brings these files into the battle, or `None` if it has them already.
    pub fn reload(&self, files: &DataFiles) -> Result<Option<Command>, DataError> {
        let change = DataChange::between(&self.catalog.files, files);
        files.check_readable()?;
        if change.is_empty() {
            return Ok(None);
        }
        self.catalog.reload(&self.catalog.files.with(&change)).map(|_| Some(Command::Reload(change)))
    }

    /// As it would be begun with these files, or as it is if they no longer describe it.
    pub(crate) fn afresh(&self, files: &DataFiles) -> Self {
        let change = DataChange::between(&self.catalog.files, files);
        if change.is_empty() {
            return self.clone();
        }
        let files = self.catalog.files.with(&change);
        let fresh = Catalog::load(&files)
            .ok()
            .zip(self.id)
            .and_then(|(catalog, id)| Self::new(Arc::new(catalog), self.catalog.scenarios.text_id(id), self.seed).ok());
        fresh.map_or_else(|| self.clone(), |fresh| fresh.against(self.opposition))
    }

    /// A reload has changed something that takes effect only when the battle is begun again.
    pub(crate) fn is_behind_its_data(&self) -> bool {
        let is_current = |id| Arc::ptr_eq(&self.scenario, &self.catalog.scenarios.share(id));
        self.tick != self.rules.tick || !self.id.is_none_or(is_current)
    }

    pub(crate) fn revised(&self, change: &DataChange) -> Result<Self, DataError> {
        let catalog = Arc::new(self.catalog.reload(&self.catalog.files.with(change))?);
        let (mut scenario, mut battlefield) = (self.scenario.clone(), self.battlefield.clone());
        let gates = |field: &Battlefield| field.gates.iter().map(|gate| gate.id.clone()).collect::<Vec<_>>();
        if let Some(id) = self.id.filter(|_| gates(&catalog.battlefields[scenario.battlefield]) == gates(&battlefield))
        {
            battlefield = catalog.battlefields.share(scenario.battlefield);
            scenario =
                Some(catalog.scenarios.share(id)).filter(|new| has_same_cast(new, &scenario)).unwrap_or(scenario);
        }
        let is_as_passable = |id| catalog.terrain[id].passable == self.catalog.terrain[id].passable;
        let field =
            match battlefield.lies_as(&self.battlefield) && battlefield.palette().into_iter().all(is_as_passable) {
                true => self.field.clone(),
                false => Arc::new(Field::bake(&battlefield, &catalog)),
            };
        let (rules, reloads) = (catalog.rules.share(scenario.rules), self.reloads + 1);
        Ok(Self { rules, catalog, field, scenario, battlefield, reloads, ..self.clone() })
    }
}

/// Whether all that is read only as a battle begins is the same.
fn has_same_cast(new: &Scenario, old: &Scenario) -> bool {
    let armies = |scenario: &Scenario| -> Vec<_> {
        scenario.armies.iter().map(|army| (army.side, army.goals.len(), army.commander)).collect()
    };
    let pickups = |scenario: &Scenario| -> Vec<_> { scenario.pickups.iter().map(|pickup| pickup.origin).collect() };
    new.battlefield == old.battlefield
        && armies(new) == armies(old)
        && new.flags().count() == old.flags().count()
        && new.flags().zip(old.flags()).all(|(new, old)| new.0 == old.0 && new.1.begins_as(old.1))
        && new.gates == old.gates
        && pickups(new) == pickups(old)
}

/// A change that has faults is ignored.
pub(super) fn reload(world: &mut World, change: &DataChange) {
    let old = world.resource::<Battle>().clone();
    let Ok(new) = old.revised(change) else { return };
    world.resource_scope(|world, mut gates: Mut<Gates>| {
        gates.refit(&old, &new);
        let mut flags = world.query::<Refit>();
        for entity in world.resource::<Roster>().0.clone() {
            flags.get_mut(world, entity).into_iter().for_each(|flag| flag.refit(&old, &new, &gates));
        }
    });
    for (progress, fresh) in world.resource_mut::<Goals>().0.iter_mut().zip(Goals::of(&new).0) {
        progress.goal = fresh.goal;
    }
    // A changed `Battle` means another battle to those who watch for it.
    *world.resource_mut::<Battle>().bypass_change_detection() = new;
    world.write_message(What::Reloaded.of_no_flag());
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Refit {
    flag: &'static Flag,
    footprint: &'static mut Footprint,
    health: &'static mut Health,
    bleeding: &'static mut Bleeding,
    situation: &'static mut Situation,
    orders: &'static mut Orders,
    route: &'static mut Route,
    targets: &'static mut Targets,
    cooldowns: &'static mut Cooldowns,
    powers: &'static mut Powers,
    supplies: &'static mut Supplies,
    nerve: &'static mut Nerve,
    stamina: &'static mut Stamina,
    charge: &'static mut Charge,
    repose: &'static mut Repose,
    tally: &'static mut Tally,
}

impl RefitItem<'_, '_> {
    fn refit(mut self, old: &Battle, new: &Battle, gates: &Gates) {
        let (was, unit) = (&old.catalog.units[self.flag.unit], &new.catalog.units[self.flag.unit]);
        let (cooldowns, heirs) = self.cooldowns.refitted(old, new, self.flag.unit);
        self.targets.aims = heirs.into_iter().map(|heir| self.targets.aims[heir?]).collect();
        *self.cooldowns = cooldowns;
        self.powers.refit(was, unit, &mut self.orders);
        self.situation.set(Cue::Casting, self.powers.casting.is_some());
        self.supplies.refit(was, unit);
        self.nerve.morale += unit.morale - was.morale;
        self.situation.review_stun(&new.catalog.statuses);
        self.resize(old, new);
        self.drill(old, new);
        self.switch_off(new.rules());
        if !Arc::ptr_eq(&old.field, &new.field) {
            self.footprint.centre = gates.ways(self.flag.army).nearest_open(self.footprint.centre);
            self.route.abandon();
        }
    }

    /// It keeps its share of its health, whether its soldiers change in number or in hardiness.
    fn resize(&mut self, old: &Battle, new: &Battle) {
        let (id, unit) = (self.flag.id.index(), self.flag.unit);
        let listed = |battle: &Battle| battle.scenario().flags().nth(id).map(|(_, setup)| setup.soldiers);
        let usual = [old, new].map(|battle| battle.catalog.units[unit].soldiers);
        let [before, after] = match listed(old).zip(listed(new)) {
            Some((before, after)) if !new.is_behind_its_data() => [before, after],
            _ if self.health.full_strength == usual[0] => usual,
            _ => [1, 1],
        };
        let was = *self.health;
        let scaled = (f64::from(was.full_strength) * f64::from(after) / f64::from(before)).round() as u32;
        self.health.full_strength = scaled.clamp(1, MAX_SOLDIERS_IN_FLAG);
        self.health.per_soldier = new.catalog.units[unit].health;
        // One that is whole must stay exactly so.
        let full = self.health.full();
        self.health.pool = if was.pool == was.full() { full } else { was.pool * (full / was.full()) };
        let growth = f64::from(self.health.full_strength) / f64::from(was.full_strength);
        self.tally.had = (f64::from(self.tally.had) * growth).round() as u32;
        self.bleeding.fit(&mut self.health);
    }

    /// One that stood as was usual for it takes what is usual now.
    fn drill(&mut self, old: &Battle, new: &Battle) {
        let (was, unit) = (&old.catalog.units[self.flag.unit], &new.catalog.units[self.flag.unit]);
        if self.situation.stance == was.stance.or(old.rules().stance) {
            self.situation.stance = unit.stance.or(new.rules().stance);
        }
        let before = self.situation.formation;
        if before == old.usual_formation(was) || before.is_some_and(|id| !new.catalog.formations[id].suits(unit)) {
            self.situation.formation = new.usual_formation(unit);
        }
        let drill = Drill::of(unit, self.situation.formation.map(|id| &new.catalog.formations[id]));
        if drill != Drill::of(was, before.map(|id| &old.catalog.formations[id])) {
            self.orders.drill = drill;
            if !self.targets.engaged {
                *self.footprint = self.footprint.drilled(drill);
            }
        }
    }

    /// A system that the rules have dropped would never take its keywords back.
    fn switch_off(&mut self, rules: &Rules) {
        use Cue::*;
        let mut clear = |is_off: bool, cues: &[Cue]| {
            cues.iter().filter(|_| is_off).for_each(|cue| self.situation.set(*cue, false));
            is_off
        };
        let moods = [Wavering, Routing, Rallied, Bloodied, Shaken, Flanked, Deserted, Led, Leaderless];
        if clear(rules.morale.is_none(), &moods) {
            self.nerve.steady();
        }
        if clear(rules.fatigue.is_none(), &[Tired]) {
            *self.stamina = Stamina::FRESH;
        }
        if clear(rules.charges.is_none(), &[Charging, Braced]) {
            *self.charge = default();
        }
        if clear(rules.regeneration.is_none(), &[Sitting, Resting, Sleeping, Rousing]) {
            *self.repose = default();
        }
        clear(rules.hiding.is_none(), &[Ambushing, Surprised]);
    }
}
