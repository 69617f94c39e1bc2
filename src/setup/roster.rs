//! Buying an army.

use crate::{
    battle::Rng,
    defs::{Catalog, Faction, MAX_FLAGS, Role, Rules, Unit},
    files::Id,
};

/// An army has one of each leader for each so many points.
const POINTS_FOR_A_LEADER: u32 = 4000;
/// What a unit with no `cost` is bought for.
const USUAL_PRICE: u32 = 100;
/// The share of the budget that is wanted for each kind of troops.
const MIX: [(&[Role], f64); 4] = [
    (&[Role::Line], 0.5),
    (&[Role::Shooter], 0.22),
    (&[Role::Horse, Role::Raider], 0.2),
    (&[Role::Leader, Role::Support], 0.08),
];

pub(crate) fn price(unit: &Unit) -> u32 {
    if unit.cost == 0 { USUAL_PRICE } else { unit.cost }
}

pub(crate) fn price_of_soldiers(unit: &Unit, soldiers: u32) -> f64 {
    f64::from(price(unit)) * f64::from(soldiers) / f64::from(unit.soldiers)
}

pub(crate) fn price_of_all(catalog: &Catalog, roster: &[Id<Unit>]) -> u64 {
    roster.iter().map(|id| u64::from(price(&catalog.units[*id]))).sum()
}

/// What an army is bought from.
pub(crate) struct Market {
    stalls: Vec<Stall>,
}

struct Stall {
    unit: Id<Unit>,
    role: Role,
    price: u32,
    most: usize,
}

/// A balanced army within the budget. It is empty only if nothing can be bought.
pub(crate) fn random_roster(
    catalog: &Catalog,
    rules: Id<Rules>,
    faction: Option<Id<Faction>>,
    budget: u32,
    seed: u64,
) -> Vec<Id<Unit>> {
    Market::new(catalog, rules, faction, |id| Some(price(&catalog.units[id]))).buy(budget, seed)
}

impl Market {
    /// A unit that `price_of` gives no price for is left out.
    pub fn new(
        catalog: &Catalog,
        rules: Id<Rules>,
        faction: Option<Id<Faction>>,
        price_of: impl Fn(Id<Unit>) -> Option<u32>,
    ) -> Self {
        let units: Vec<_> = catalog.for_sale(faction).into_iter().filter(|id| catalog.units[*id].speed > 0.0).collect();
        let roles = Role::of_all(
            &catalog.rules[rules],
            units.iter().map(|id| (&catalog.units[*id], catalog.units[*id].attacks.iter())),
        );
        let stall = |(unit, role)| {
            Some(Stall { unit, role, price: price_of(unit)?.max(1), most: catalog.most_of(faction, unit) })
        };
        Self { stalls: units.into_iter().zip(roles).filter_map(stall).collect() }
    }

    pub fn of_roles(&self, roles: &[Role]) -> Vec<Id<Unit>> {
        self.stalls.iter().filter(|stall| roles.contains(&stall.role)).map(|stall| stall.unit).collect()
    }

    pub fn buy(&self, budget: u32, seed: u64) -> Vec<Id<Unit>> {
        self.add_to(Vec::new(), budget, seed)
    }

    /// `budget` is for the whole army.
    pub fn add_to(&self, mut roster: Vec<Id<Unit>>, budget: u32, seed: u64) -> Vec<Id<Unit>> {
        let mut dice = Rng::of_seed(seed, 1);
        let mut counts: Vec<_> =
            self.stalls.iter().map(|stall| roster.iter().filter(|id| **id == stall.unit).count()).collect();
        let mut spent = MIX.map(|(roles, _)| {
            let of_kind = self.stalls.iter().zip(&counts).filter(|(stall, _)| roles.contains(&stall.role));
            of_kind.map(|(stall, count)| f64::from(stall.price) * *count as f64).sum::<f64>()
        });
        let mut left = budget.saturating_sub(spent.iter().sum::<f64>() as u32);
        while roster.len() < MAX_FLAGS / 2 {
            let on_offer = |kind: usize| -> Vec<_> {
                let is_wanted = |index: &usize| {
                    let Stall { role, price, most, .. } = self.stalls[*index];
                    let useful = if matches!(role, Role::Leader | Role::Support) {
                        budget.div_ceil(POINTS_FOR_A_LEADER) as usize
                    } else {
                        usize::MAX
                    };
                    MIX[kind].0.contains(&role) && price <= left && counts[*index] < most.min(useful)
                };
                (0..self.stalls.len()).filter(is_wanted).collect()
            };
            let want = |kind: &usize| MIX[*kind].1 * f64::from(budget) - spent[*kind];
            let kinds = (0..MIX.len()).filter(|kind| !on_offer(*kind).is_empty());
            let Some(kind) = kinds.max_by(|a, b| want(a).total_cmp(&want(b))) else { break };
            let choices = on_offer(kind);
            let Some(&bought) = dice.pick(&choices) else { break };
            let Stall { unit, price, .. } = self.stalls[bought];
            spent[kind] += f64::from(price);
            left -= price;
            counts[bought] += 1;
            roster.push(unit);
        }
        roster.sort_by_key(|id| id.index());
        roster
    }
}
