//! Why a custom battle cannot begin.

use super::{CustomArmy, CustomBattle, price_of_all};
use crate::{
    defs::{Catalog, MAX_FLAGS, MAX_SOLDIERS, Unit},
    files::Id,
};

impl CustomArmy {
    pub fn soldiers(&self, catalog: &Catalog, unit_size: f32) -> u64 {
        let units = self.roster.iter().map(|id| &catalog.units[*id]);
        units.map(|unit| u64::from(unit.soldiers_at(unit_size)) + unit.officers.len() as u64).sum()
    }

    /// A unit that is not for sale to it, or not so many times.
    pub fn forbidden(&self, catalog: &Catalog) -> Option<Id<Unit>> {
        let mut counts = vec![0; catalog.units.all().count()];
        self.roster.iter().for_each(|id| counts[id.index()] += 1);
        let for_sale = catalog.for_sale(self.faction);
        let most = |id: Id<Unit>| if for_sale.contains(&id) { catalog.most_of(self.faction, id) } else { 0 };
        catalog.units.iter().map(|(id, _)| id).find(|id| counts[id.index()] > most(*id))
    }

    /// Why it could not have been bought, to follow its name.
    pub fn objection(&self, catalog: &Catalog, budget: u32) -> Option<String> {
        match (self.forbidden(catalog), price_of_all(catalog, &self.roster).saturating_sub(budget.into())) {
            (Some(unit), _) => Some(format!("has more {} than it may", catalog.units[unit].name)),
            (None, 0) => None,
            (None, over) => Some(format!("is {over} points over the budget")),
        }
    }
}

impl CustomBattle {
    pub fn objection(&self, catalog: &Catalog, budget: u32) -> Option<String> {
        let armies = &self.armies;
        for (army, (name, _)) in armies.iter().zip(self.names_and_colours(catalog)) {
            if army.roster.is_empty() {
                return Some(format!("{name} has no Flags."));
            } else if let Some(objection) = army.objection(catalog, budget) {
                return Some(format!("{name} {objection}."));
            }
        }
        if armies.iter().all(|army| army.side == armies[0].side) {
            Some("Every army is on one side.".into())
        } else if let Some((_, side)) = self.stronghold
            && armies.iter().all(|army| army.side != side)
        {
            Some(format!("Side {} holds the walls, but has no army.", side + 1))
        } else if armies.iter().map(|army| army.roster.len()).sum::<usize>() > MAX_FLAGS {
            Some(format!("A battle can have no more than {MAX_FLAGS} Flags."))
        } else if armies.iter().map(|army| army.soldiers(catalog, self.unit_size)).sum::<u64>() > MAX_SOLDIERS {
            Some(format!("A battle can have no more than {MAX_SOLDIERS} soldiers."))
        } else if self.field.is_some_and(|id| !self.fits(catalog, catalog.battlefields[id].size)) {
            Some("That field is too small for these armies.".into())
        } else {
            None
        }
    }
}
