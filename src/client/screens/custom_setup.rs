//! The custom battle that is being put together.

use bevy::prelude::*;

use crate::{
    client::state::{ErrorNotice, GameData, Launch, rgb},
    defs::{Catalog, Commander, Difficulty, Faction, USUAL_COLOURS, Unit},
    files::Id,
    setup::{ARMY_NAMES, CustomArmy, CustomBattle, price, price_of_all, random_roster},
};

pub(super) const BUDGETS: [u32; 14] =
    [300, 600, 1000, 1500, 2000, 2500, 3000, 4000, 8000, 12_000, 25_000, 60_000, 250_000, 1_000_000];
pub(super) const UNIT_SIZES: [f32; 6] = [0.5, 1.0, 1.5, 2.0, 4.0, 8.0];
/// One click buys or sells a Flag for each so many points of the budget.
const POINTS_FOR_EACH_IN_A_LOT: u32 = 5000;

#[derive(Resource)]
pub(super) struct CustomSetup {
    pub battle: CustomBattle,
    pub budget: u32,
    /// Which army is shown, and is bought for.
    pub buying: usize,
    /// By army: the player has bought it, rolled it or loaded it, and it is kept when the budget changes.
    is_chosen: Vec<bool>,
    rolls: u64,
    /// What the army is saved as, and which saved one is offered.
    pub army_name: String,
}

impl FromWorld for CustomSetup {
    fn from_world(world: &mut World) -> Self {
        let catalog = &world.resource::<GameData>().catalog;
        let battle = CustomBattle::of(1, catalog.rules.find("standard").unwrap_or_default(), []);
        let mut setup =
            Self { battle, budget: 1500, buying: 0, is_chosen: Vec::new(), rolls: 0, army_name: String::new() };
        setup.add_army(catalog);
        setup.add_army(catalog);
        setup.choose(0).commander = Commander::Player;
        setup
    }
}

impl CustomSetup {
    /// What has been deleted is dropped.
    pub fn follow(&mut self, old: &Catalog, new: &Catalog) {
        let battle = &mut self.battle;
        battle.field = battle.field.and_then(|id| new.battlefields.find(old.battlefields.text_id(id)).ok());
        battle.weather = battle.weather.and_then(|id| new.weather.find(old.weather.text_id(id)).ok());
        battle.rules =
            new.rules.find(old.rules.text_id(battle.rules)).or(new.rules.find("standard")).unwrap_or_default();
        for army in &mut battle.armies {
            army.faction = army
                .faction
                .and_then(|id| new.factions.find(old.factions.text_id(id)).ok())
                .filter(|id| new.offered_factions().contains(id));
            army.roster = army.roster.iter().filter_map(|id| new.units.find(old.units.text_id(*id)).ok()).collect();
        }
        for army in 0..self.battle.armies.len() {
            if !self.is_chosen[army]
                && (self.battle.armies[army].roster.is_empty() || self.battle.armies[army].forbidden(new).is_some())
            {
                self.roll(new, army);
            }
        }
    }

    pub fn army(&self) -> &CustomArmy {
        &self.battle.armies[self.buying]
    }

    pub fn choose(&mut self, army: usize) -> &mut CustomArmy {
        self.buying = army.min(self.battle.armies.len() - 1);
        &mut self.battle.armies[self.buying]
    }

    pub fn can_add_army(&self) -> bool {
        self.battle.armies.len() < ARMY_NAMES.len()
    }

    /// It joins the first two sides in turn.
    pub fn add_army(&mut self, catalog: &Catalog) {
        if self.can_add_army() {
            let index = self.battle.armies.len();
            // The one in the colour that such an army usually has, so that a battle begins as red against blue.
            let offered = catalog.offered_factions();
            let in_colour =
                offered.iter().find(|id| catalog.factions[**id].colours.first() == USUAL_COLOURS.get(index));
            let faction = in_colour.or(offered.iter().cycle().nth(index)).copied();
            let army = CustomArmy {
                side: index % 2,
                commander: Commander::Ai,
                difficulty: Difficulty::Normal,
                faction,
                roster: Vec::new(),
            };
            self.battle.armies.push(army);
            self.is_chosen.push(false);
            self.roll(catalog, index);
            self.choose(index);
        }
    }

    pub fn remove_army(&mut self) {
        if self.battle.armies.len() > 2 {
            self.battle.armies.remove(self.buying);
            self.is_chosen.remove(self.buying);
            self.choose(self.buying);
        }
    }

    pub fn set_budget(&mut self, catalog: &Catalog, budget: u32) {
        self.budget = budget;
        for army in 0..self.battle.armies.len() {
            if !self.is_chosen[army] {
                self.roll(catalog, army);
            }
        }
    }

    pub fn roll(&mut self, catalog: &Catalog, army: usize) {
        self.rolls += 1;
        self.battle.armies[army].roster =
            random_roster(catalog, self.battle.rules, self.battle.armies[army].faction, self.budget, self.rolls);
    }

    /// It is bought afresh, unless the new faction could have bought what the player has chosen.
    pub fn set_faction(&mut self, catalog: &Catalog, faction: Option<Id<Faction>>) {
        self.battle.armies[self.buying].faction = faction;
        if !self.is_chosen[self.buying] || self.army().forbidden(catalog).is_some() {
            self.is_chosen[self.buying] = false;
            self.roll(catalog, self.buying);
        }
    }

    /// What an army is called, and its colour.
    pub fn look_of(&self, catalog: &Catalog, army: usize) -> (String, Color) {
        let (name, colour) = self.battle.names_and_colours(catalog).swap_remove(army);
        (name, rgb(colour))
    }

    /// The army that is shown stays as it is when the budget changes.
    pub fn keep(&mut self) {
        self.is_chosen[self.buying] = true;
    }

    /// For a change by hand.
    pub fn roster_mut(&mut self) -> &mut Vec<Id<Unit>> {
        self.keep();
        &mut self.battle.armies[self.buying].roster
    }

    pub fn lot(&self) -> usize {
        lot_at(self.budget)
    }

    /// How many Flags of this unit the army can still pay for, and may have.
    pub fn affordable(&self, catalog: &Catalog, unit: Id<Unit>) -> usize {
        let left = u64::from(self.budget).saturating_sub(price_of_all(catalog, &self.army().roster));
        let allowed = catalog
            .most_of(self.army().faction, unit)
            .saturating_sub(self.army().roster.iter().filter(|other| **other == unit).count());
        allowed.min((left / u64::from(price(&catalog.units[unit]))) as usize)
    }

    pub fn buy(&mut self, catalog: &Catalog, unit: Id<Unit>) {
        let count = self.lot().min(self.affordable(catalog, unit));
        self.roster_mut().extend(std::iter::repeat_n(unit, count));
    }

    pub fn sell(&mut self, unit: Id<Unit>) {
        let lot = self.lot();
        self.roster_mut().extract_if(.., |other| *other == unit).take(lot).for_each(drop);
    }

    /// Why the battle cannot begin, if it cannot.
    pub fn objection(&self, catalog: &Catalog) -> Option<String> {
        let mut sides =
            self.battle.armies.iter().filter(|army| army.commander == Commander::Player).map(|army| army.side);
        let first = sides.next();
        let is_torn = sides.any(|side| Some(side) != first);
        self.battle
            .objection(catalog, self.budget)
            .or_else(|| is_torn.then(|| "You can command on only one side.".into()))
    }
}

/// How many Flags one click buys or sells.
pub(super) fn lot_at(budget: u32) -> usize {
    (budget / POINTS_FOR_EACH_IN_A_LOT).max(1) as usize
}

pub(super) fn take_the_field(world: &mut World) {
    match world.resource::<CustomSetup>().battle.battle(&world.resource::<GameData>().catalog) {
        Ok(battle) => world.insert_resource(Launch::Battle(battle)),
        Err(error) => world.resource_mut::<ErrorNotice>().0 = Some(format!("That battle cannot be set up.\n{error}")),
    }
}
