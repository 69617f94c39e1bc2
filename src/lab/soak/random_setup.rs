//! Fields, rules and armies by lot.

use std::sync::Arc;

use bevy::prelude::*;

use super::{random_story::add_story, random_traits, random_walls};
use crate::{
    battle::{Battle, Rng},
    defs::{
        Army, Battlefield, Catalog, Commander, Difficulty, DivisionId, FlagSetup, GateId, GateSetup, GateState,
        ListedDivision, Rules, Scenario,
    },
    field::Field,
    files::{DataError, Id, Literal, Patch},
    setup::{StrongholdPlan, with_field, with_generated_field},
};

const SECONDS: f64 = 300.0;

pub(super) struct RandomSetup {
    catalog: Arc<Catalog>,
    rules: Id<Rules>,
    field: (Arc<Battlefield>, Arc<Field>),
    /// If the field is a fort or a town.
    stronghold: Option<StrongholdPlan>,
}

impl RandomSetup {
    pub fn new(catalog: &Catalog, seed: u64) -> Result<Self, DataError> {
        let mut dice = Rng::of_seed(seed, 10);
        let parent = catalog.rules.draw_with_chance(0.4, &mut dice).map_or("standard", |id| catalog.rules.text_id(id));
        let mut rules = Patch::extending(parent);
        for section in Rules::sections() {
            let draw = dice.share();
            if draw < 0.12 {
                rules = rules.with(section, Literal::None);
            } else if draw > 0.7 && Rules::has_defaults_for(section) {
                // So that a section which no rules file has is tried too.
                rules = rules.with(section, Literal::Struct(None, Vec::new()));
            }
        }
        let tick = dice.pick(&[0.05, 0.05, 0.1, 0.2]).unwrap_or(&0.05);
        let mut files = catalog.files.clone();
        files.lay_patch::<Rules>("(soak)", rules.with("tick", *tick));
        random_traits::lay(&mut files, catalog, &mut Rng::of_seed(seed, 13));
        let mut mason = Rng::of_seed(seed, 16);
        let stronghold = (mason.share() < 0.3).then(|| random_walls::random_plan(&mut mason));
        let (catalog, generated) = match &stronghold {
            Some(plan) => with_field(&files, |ids| random_walls::battlefield(plan, seed, ids))?,
            None => with_generated_field(&files, seed)?,
        };
        let field = catalog
            .battlefields
            .draw_with_chance(if stronghold.is_some() { 0.0 } else { 0.3 }, &mut dice)
            .unwrap_or(generated);
        let field = (catalog.battlefields.share(field), Arc::new(Field::bake(&catalog.battlefields[field], &catalog)));
        Ok(Self {
            rules: catalog.rules.find("(soak)").unwrap_or_default(),
            catalog: Arc::new(catalog),
            field,
            stronghold,
        })
    }

    pub fn battle(&self, seed: u64) -> Battle {
        let mut dice = Rng::of_seed(seed, 11);
        let weather = self.catalog.weather.draw_with_chance(0.4, &mut dice).into_iter().collect();
        let count = if dice.share() < 0.15 { 3 } else { 2 };
        let mut armies: Vec<_> = (0..count).map(|side| self.army(side, &mut dice)).collect();
        let mut divisions = Vec::new();
        for (index, army) in armies.iter_mut().enumerate() {
            if dice.share() < 0.3 {
                divide(army, index, &mut divisions, &mut dice);
            }
        }
        let pursuit = if seed.is_multiple_of(3) { 20.0 } else { 0.0 };
        let mut scenario =
            Scenario { rules: self.rules, time_limit: SECONDS, pursuit, weather, armies, divisions, ..default() };
        if self.stronghold.is_some() && dice.share() < 0.8 {
            let locked = |gate| GateSetup {
                id: GateId(gate as u8),
                state: GateState::Locked,
                army_name: None,
                gate,
                army: Some(1),
            };
            scenario.gates = (0..self.field.0.gates.len()).map(locked).collect();
        }
        add_story(&mut scenario, &self.catalog, self.field.0.size, Rng::of_seed(seed, 14));
        Battle::staged(self.catalog.clone(), Arc::new(scenario), self.field.clone(), seed)
    }

    fn army(&self, side: usize, dice: &mut Rng) -> Army {
        let catalog = &*self.catalog;
        let battlefield = &*self.field.0;
        let name = ["a", "b", "c"][side];
        let (camp, spread) = match &self.stronghold {
            Some(plan) if side == 1 => (plan.centre, Vec2::splat(1.6 * plan.radius)),
            Some(plan) => (plan.centre - Vec2::X * (plan.radius + 55.0), Vec2::splat(90.0)),
            None => ([Vec2::NEG_X, Vec2::X, Vec2::Y][side] * battlefield.size * 0.2, battlefield.size * 0.25),
        };
        let engines =
            self.stronghold.iter().filter(|_| side == 0).flat_map(|_| ["ram", "siege_tower", "catapults", "giant"]);
        let engines: Vec<_> =
            engines.filter(|_| dice.share() < 0.5).filter_map(|id| catalog.units.find(id).ok()).collect();
        let flags = (0..dice.die(5) as usize + engines.len()).filter_map(|number| {
            let unit = engines.get(number).copied().or_else(|| catalog.units.draw(dice))?;
            let soldiers = (f64::from(catalog.units[unit].soldiers) * (0.1 + 1.1 * dice.share())).ceil() as u32;
            let mut flag = FlagSetup::new(&format!("{name}{number}"), unit, soldiers);
            // A scenario's file could not put it anywhere else.
            let mut places =
                (0..100).map(|_| camp + (Vec2::new(dice.share() as f32, dice.share() as f32) - 0.5) * spread);
            flag.at = places
                .find(|at| battlefield.obstacle_for(Some(&catalog.units[unit]), *at, &catalog.terrain).is_none())?;
            flag.facing = dice.share() as f32 * 360.0;
            flag.stance = catalog.stances.draw_with_chance(0.3, dice);
            flag.asleep = dice.share() < 0.05;
            flag.arrives = if dice.share() < 0.1 { dice.share() * 40.0 } else { 0.0 };
            Some(flag)
        });
        let mut army = Army::scripted(name, side, flags.collect());
        army.commander = if dice.share() < 0.75 { Commander::Ai } else { Commander::Scripted };
        army.difficulty = dice
            .pick(&[Difficulty::Rush, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard])
            .copied()
            .unwrap_or_default();
        army
    }
}

/// Puts most of its Flags into two divisions, either of which may have none.
fn divide(army: &mut Army, index: usize, listed: &mut Vec<ListedDivision>, dice: &mut Rng) {
    for flag in &mut army.flags {
        flag.division = (dice.share() < 0.85).then(|| DivisionId(listed.len() as u16 + dice.die(2) as u16 - 1));
    }
    let names = ["van", "rear"].map(|name| format!("{}-{name}", army.name));
    listed.extend(names.map(|name| ListedDivision { army: index, id: name.clone(), name, written: None }));
}

impl<T> crate::files::Table<T> {
    pub(super) fn draw(&self, dice: &mut Rng) -> Option<Id<T>> {
        self.iter().nth(dice.die(self.len() as u32) as usize - 1).map(|(id, _)| id)
    }

    fn draw_with_chance(&self, chance: f64, dice: &mut Rng) -> Option<Id<T>> {
        let id = self.draw(dice)?;
        (dice.share() < chance).then_some(id)
    }
}
