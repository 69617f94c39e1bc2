//! Battles that no scenario file describes: two rosters on a shipped or generated field.

mod field;
mod pitched;
mod roster;

use crate::{
    battle::Battle,
    defs::{Battlefield, Catalog, Commander, DataFiles, Difficulty, Rules, Unit},
    files::{DataError, Id},
};
pub(crate) use {
    pitched::{ArmySetup, PitchedBattle},
    roster::{MOST_FLAGS, price, price_of_all, price_of_soldiers, random_roster},
};

/// No shipped file has this id, and a mod's is unlikely to.
const ID: &str = "(custom)";
const SECONDS: f64 = 900.0;

#[derive(Clone)]
pub(crate) struct CustomBattle {
    /// With none, one is generated from the seed.
    pub field: Option<Id<Battlefield>>,
    pub seed: u64,
    pub rules: Id<Rules>,
    /// The western, then the eastern.
    pub armies: [CustomArmy; 2],
}

#[derive(Clone)]
pub(crate) struct CustomArmy {
    pub commander: Commander,
    pub difficulty: Difficulty,
    pub roster: Vec<Id<Unit>>,
}

impl CustomBattle {
    pub fn battle(&self, catalog: &Catalog) -> Result<Battle, DataError> {
        match self.field {
            Some(field) => self.on(field).battle(catalog, self.seed),
            None => {
                let (catalog, field) = with_generated_field(&catalog.files, self.seed)?;
                self.on(field).battle(&catalog, self.seed)
            }
        }
    }

    fn on(&self, field: Id<Battlefield>) -> PitchedBattle<'static> {
        let armies = [(0, "Red", 'r'), (1, "Blue", 'b')].map(|(side, name, initial)| {
            let CustomArmy { commander, difficulty, ref roster } = self.armies[side];
            let flags = roster.iter().zip(1..).map(|(unit, number)| (format!("{initial}{number}"), *unit, None));
            ArmySetup { name, commander, difficulty, flags: flags.collect() }
        });
        PitchedBattle {
            id: ID,
            name: "Custom battle",
            briefing: "Drive the enemy from the field.",
            field,
            rules: self.rules,
            time_limit: SECONDS,
            armies,
            pickups: Vec::new(),
        }
    }
}

/// The catalog with one more battlefield, and its id.
pub(crate) fn with_generated_field(files: &DataFiles, seed: u64) -> Result<(Catalog, Id<Battlefield>), DataError> {
    let mut files = files.clone();
    let ids = Catalog::of_ids(&files, None);
    files.lay_definition(ID, &field::generate(seed, &ids), &ids);
    let catalog = Catalog::load(&files)?;
    let field = catalog.battlefields.find(ID).expect("the field was laid just now");
    Ok((catalog, field))
}
