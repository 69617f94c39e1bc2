//! New data enters a battle that is under way.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Battle, Command, EventKind, Flag, FlagMut, FlagQuery, Gates, Story, Structure, Target, Targets, Walls,
    mechanics::{combat::PendingHits, story::set_sky, victory::Goals},
};
use crate::{
    defs::{Battlefield, Catalog, DataChange, DataFiles, Scenario, Terrain, Unit},
    field::Field,
    files::DataError,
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
        fresh.map_or_else(|| self.clone(), |fresh| fresh.against(self.opposition).watched(self.is_watched))
    }

    /// A reload has changed something that takes effect only when the battle is begun again.
    pub(crate) fn is_behind_its_data(&self) -> bool {
        let is_current = |id| Arc::ptr_eq(&self.scenario, &self.catalog.scenarios.share(id));
        self.tick != self.rules.tick || !self.id.is_none_or(is_current)
    }

    pub(crate) fn revised(&self, change: &DataChange) -> Result<Self, DataError> {
        let catalog = Arc::new(self.catalog.reload(&self.catalog.files.with(change))?);
        let mut scenario = self.scenario.clone();
        let mut battlefield = self.battlefield.clone();
        let gates = |field: &Battlefield| field.gates.iter().map(|gate| gate.id.clone()).collect::<Vec<_>>();
        if let Some(id) = self.id
            && gates(&catalog.battlefields[scenario.battlefield]) == gates(&battlefield)
        {
            battlefield = catalog.battlefields.share(scenario.battlefield);
            scenario =
                Some(catalog.scenarios.share(id)).filter(|new| starts_the_same(new, &scenario)).unwrap_or(scenario);
        }
        let passability = |terrain: &Terrain| (terrain.passable, terrain.passable_for.is_some());
        let is_as_passable = |id| passability(&catalog.terrain[id]) == passability(&self.catalog.terrain[id]);
        let whole_field =
            match battlefield.lies_as(&self.battlefield) && battlefield.palette().into_iter().all(is_as_passable) {
                true => self.whole_field.clone(),
                false => Arc::new(Field::bake(&battlefield, &catalog)),
            };
        let rules = catalog.rules.share(scenario.rules);
        let revision = self.revision + 1;
        let mut revised = Self { rules, catalog, whole_field, scenario, battlefield, revision, ..self.clone() };
        revised.set_sky(self.sky);
        revised.field = revised.field_with(if revised.has_the_walls_of(self) { &self.field.breaches } else { &[] });
        Ok(revised)
    }
}

/// Whether all that is read only as a battle begins is the same.
fn starts_the_same(new: &Scenario, old: &Scenario) -> bool {
    let armies = |scenario: &Scenario| -> Vec<_> {
        scenario.armies.iter().map(|army| (army.side, army.goals.len(), army.commander)).collect()
    };
    let pickups = |scenario: &Scenario| -> Vec<_> { scenario.pickups.iter().map(|pickup| pickup.origin).collect() };
    new.battlefield == old.battlefield
        && armies(new) == armies(old)
        && new.flags().count() == old.flags().count()
        && new.flags().zip(old.flags()).all(|(new, old)| new.0 == old.0 && new.1.begins_as(old.1))
        && new.armies.iter().zip(&old.armies).all(|(new, old)| new.divisions == old.divisions)
        && new.gates == old.gates
        && new.triggers.iter().map(|trigger| &trigger.id).eq(old.triggers.iter().map(|trigger| &trigger.id))
        && pickups(new) == pickups(old)
}

/// A change that has faults is ignored.
pub(super) fn reload(world: &mut World, change: &DataChange) {
    let old = world.resource::<Battle>().clone();
    let Ok(new) = old.revised(change) else { return };
    world.resource_scope(|world, mut gates: Mut<Gates>| {
        gates.reload(&old, &new);
        let reload = Reload { old: &old, new: &new, gates: &gates };
        for item in world.query::<FlagQuery>().iter_mut(world) {
            let mut own = FlagMut::of(item);
            own.flag.mobility = new.field.mobility_of(&new.catalog.units[own.flag.unit], &new.catalog);
            own.reload(&reload);
        }
    });
    world.resource_mut::<Walls>().reload(&old, &new);
    if !new.has_the_walls_of(&old) {
        let is_at_a_wall = |target: &Target| matches!(target, Target::Structure(Structure::Wall(_)));
        world.resource_mut::<PendingHits>().0.retain(|hit| !is_at_a_wall(&hit.to));
        for mut targets in world.query::<&mut Targets>().iter_mut(world) {
            targets.aims.iter_mut().for_each(|aim| *aim = aim.filter(|aim| !is_at_a_wall(aim)));
        }
    }
    for (progress, fresh) in world.resource_mut::<Goals>().0.iter_mut().zip(Goals::of(&new).0) {
        progress.goal = fresh.goal;
    }
    // A changed `Battle` means another battle to those who watch for it.
    *world.resource_mut::<Battle>().bypass_change_detection() = new;
    set_sky(world, world.resource::<Story>().sky(world.resource()));
    world.write_message(EventKind::Reloaded.of_no_flag());
}

/// What a component needs to fit itself to new data.
pub(super) struct Reload<'a> {
    pub old: &'a Battle,
    pub new: &'a Battle,
    pub gates: &'a Gates,
}

impl Reload<'_> {
    /// The Flag's unit as it was, and as it is.
    pub fn units(&self, flag: &Flag) -> (&Unit, &Unit) {
        (&self.old.catalog.units[flag.unit], &self.new.catalog.units[flag.unit])
    }

    pub fn has_new_mobility(&self, flag: &Flag) -> bool {
        flag.mobility != self.old.field.mobility_of(self.units(flag).0, &self.old.catalog)
    }

    pub fn has_new_field(&self) -> bool {
        !Arc::ptr_eq(&self.old.field, &self.new.field)
    }
}
