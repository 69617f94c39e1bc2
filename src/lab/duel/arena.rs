//! Flat ground for two Flags to meet on.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use crate::defs::Unit;
use crate::{
    battle::Battle,
    defs::{Army, Battlefield, Catalog, FlagSetup, Rules, Scenario, Terrain},
    field::Field,
    files::Id,
};

/// A duel that lasts this long is a draw.
const SECONDS: f64 = 600.0;
/// Metres behind and beside the two, to skirmish and flee in.
const ROOM: f32 = 150.0;
/// Fields come in steps of this many metres, so that few need baking.
const STEP: f32 = 200.0;

pub(crate) struct Arena {
    pub catalog: Arc<Catalog>,
    pub terrain: Id<Terrain>,
    pub rules: Id<Rules>,
    fields: Mutex<Vec<(Arc<Battlefield>, Arc<Field>)>>,
}

impl Arena {
    pub fn new(catalog: Arc<Catalog>, terrain: Id<Terrain>, rules: Id<Rules>) -> Result<Self, String> {
        if !catalog.terrain[terrain].passable && catalog.terrain[terrain].passable_for.is_none() {
            return Err(format!("nobody can stand on `{}`", catalog.terrain.text_id(terrain)));
        }
        Ok(Self { catalog, terrain, rules, fields: default() })
    }

    pub fn named(catalog: Arc<Catalog>, terrain: &str, rules: &str) -> Result<Self, String> {
        let terrain = catalog.terrain.named(terrain)?;
        let rules = catalog.rules.named(rules)?;
        Self::new(catalog, terrain, rules)
    }

    pub fn admit(&self, units: &[Id<Unit>]) -> Result<(), String> {
        let Catalog { units: table, terrain, .. } = &*self.catalog;
        match units.iter().find(|id| !terrain[self.terrain].admits(&table[**id])) {
            Some(id) => Err(format!("`{}` cannot stand on `{}`", table.text_id(*id), terrain.text_id(self.terrain))),
            None => Ok(()),
        }
    }

    /// Each Flag is an army.
    pub fn battle(&self, flags: [FlagSetup; 2]) -> Battle {
        let half = flags[0].at.abs().max(flags[1].at.abs()) + ROOM;
        let size = ((2.0 * half / STEP).ceil() * STEP).min(Vec2::splat(4000.0));
        let armies =
            flags.into_iter().enumerate().map(|(side, flag)| Army::scripted(&flag.id.clone(), side, vec![flag]));
        let scenario = Scenario { rules: self.rules, time_limit: SECONDS, armies: armies.collect(), ..default() };
        Battle::staged(self.catalog.clone(), Arc::new(scenario), self.field(size), 0)
    }

    fn field(&self, size: Vec2) -> (Arc<Battlefield>, Arc<Field>) {
        let mut fields = self.fields.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        fields.iter().find(|(field, _)| field.size == size).cloned().unwrap_or_else(|| {
            let battlefield = Arc::new(Battlefield { size, ground: self.terrain, ..default() });
            let baked = (battlefield.clone(), Arc::new(Field::bake(&battlefield, &self.catalog)));
            fields.push(baked.clone());
            baked
        })
    }
}
