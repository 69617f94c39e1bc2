//! The custom battle that is being put together.

use bevy::prelude::*;

use crate::{
    client::state::{ErrorNotice, GameData, Launch},
    defs::{Battlefield, Catalog, Commander, Difficulty, Rules, Unit},
    files::Id,
    setup::{CustomArmy, CustomBattle, MOST_FLAGS, price, price_of_all, random_roster},
};

pub(super) const ARMY_NAMES: [&str; 2] = ["Your army", "The enemy's army"];
pub(super) const BUDGETS: [u32; 8] = [300, 600, 1000, 1500, 2000, 2500, 3000, 4000];

#[derive(Resource)]
pub(super) struct CustomSetup {
    pub field: Option<Id<Battlefield>>,
    pub seed: u64,
    pub rules: Id<Rules>,
    pub difficulty: Difficulty,
    pub budget: u32,
    /// The player's, then the enemy's.
    pub rosters: [Vec<Id<Unit>>; 2],
    /// Which of them a click on a unit buys for.
    pub buying: usize,
    /// Each has been chosen by hand, and is kept when the budget changes.
    is_chosen: [bool; 2],
    rolls: u64,
}

impl FromWorld for CustomSetup {
    fn from_world(world: &mut World) -> Self {
        let catalog = &world.resource::<GameData>().catalog;
        let mut setup = Self {
            field: None,
            seed: 1,
            rules: catalog.rules.find("standard").unwrap_or_default(),
            difficulty: default(),
            budget: 0,
            rosters: default(),
            buying: 0,
            is_chosen: [false; 2],
            rolls: 0,
        };
        setup.set_budget(catalog, 1500);
        setup
    }
}

impl CustomSetup {
    /// What has been deleted is dropped.
    pub fn follow(&mut self, old: &Catalog, new: &Catalog) {
        self.field = self.field.and_then(|id| new.battlefields.find(old.battlefields.text_id(id)).ok());
        self.rules = new.rules.find(old.rules.text_id(self.rules)).or(new.rules.find("standard")).unwrap_or_default();
        for roster in &mut self.rosters {
            *roster = roster.iter().filter_map(|id| new.units.find(old.units.text_id(*id)).ok()).collect();
        }
    }

    pub fn set_budget(&mut self, catalog: &Catalog, budget: u32) {
        self.budget = budget;
        for side in 0..2 {
            if !self.is_chosen[side] {
                self.roll(catalog, side);
            }
        }
    }

    pub fn roll(&mut self, catalog: &Catalog, side: usize) {
        self.rolls += 1;
        self.rosters[side] = random_roster(catalog, self.rules, self.budget, self.rolls);
        self.is_chosen[side] = false;
    }

    /// For a change by hand.
    pub fn roster_mut(&mut self, side: usize) -> &mut Vec<Id<Unit>> {
        self.is_chosen[side] = true;
        self.buying = side;
        &mut self.rosters[side]
    }

    pub fn can_buy(&self, catalog: &Catalog, unit: Id<Unit>) -> bool {
        let roster = &self.rosters[self.buying];
        roster.len() < MOST_FLAGS
            && price_of_all(catalog, roster) + u64::from(price(&catalog.units[unit])) <= self.budget.into()
    }

    /// Why the battle cannot begin, if it cannot.
    pub fn objection(&self, catalog: &Catalog) -> Option<String> {
        self.rosters.iter().zip(ARMY_NAMES).find_map(|(roster, whose)| {
            match price_of_all(catalog, roster).saturating_sub(self.budget.into()) {
                _ if roster.is_empty() => Some(format!("{whose} has no Flags.")),
                0 => None,
                over => Some(format!("{whose} is {over} points over the budget.")),
            }
        })
    }
}

pub(super) fn take_the_field(world: &mut World) {
    let (data, setup) = (world.resource::<GameData>(), world.resource::<CustomSetup>());
    let host = |side: usize, commander| CustomArmy {
        commander,
        difficulty: setup.difficulty,
        roster: setup.rosters[side].clone(),
    };
    let armies = [host(0, Commander::Player), host(1, Commander::Ai)];
    let custom = CustomBattle { field: setup.field, seed: setup.seed, rules: setup.rules, armies };
    match custom.battle(&data.catalog) {
        Ok(battle) => world.insert_resource(Launch::Battle(battle)),
        Err(error) => world.resource_mut::<ErrorNotice>().0 = Some(format!("That battle cannot be set up.\n{error}")),
    }
}
