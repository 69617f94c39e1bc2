//! Buying an army.

use crate::{
    battle::Rng,
    defs::{Catalog, MAX_FLAGS, Role, Rules, Unit},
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

/// A balanced army within the budget. It is empty only if nothing can be bought.
pub(crate) fn random_roster(catalog: &Catalog, rules: Id<Rules>, budget: u32, seed: u64) -> Vec<Id<Unit>> {
    let units = || catalog.units.iter().filter(|(_, unit)| unit.speed > 0.0);
    let arms: Vec<_> = units().map(|(_, unit)| (unit, unit.attacks.iter())).collect();
    let market: Vec<_> = units().map(|(id, _)| id).zip(Role::of_all(&catalog.rules[rules], arms.into_iter())).collect();
    let mut dice = Rng::of_seed(seed, 1);
    let mut roster = Vec::new();
    let mut spent = [0.0; MIX.len()];
    let mut counts = vec![0; catalog.units.all().count()];
    let mut left = u64::from(budget);
    while roster.len() < MAX_FLAGS / 2 {
        let on_offer = |kind: usize| -> Vec<_> {
            let is_wanted = |(id, role): &&(Id<Unit>, Role)| {
                let is_one_too_many = matches!(role, Role::Leader | Role::Support)
                    && counts[id.index()] >= budget.div_ceil(POINTS_FOR_A_LEADER);
                MIX[kind].0.contains(role) && u64::from(price(&catalog.units[*id])) <= left && !is_one_too_many
            };
            market.iter().filter(is_wanted).map(|(id, _)| *id).collect()
        };
        let want = |kind: &usize| MIX[*kind].1 * f64::from(budget) - spent[*kind];
        let kinds = (0..MIX.len()).filter(|kind| !on_offer(*kind).is_empty());
        let Some(kind) = kinds.max_by(|a, b| want(a).total_cmp(&want(b))) else { break };
        let choices = on_offer(kind);
        let Some(&bought) = dice.pick(&choices) else { break };
        spent[kind] += f64::from(price(&catalog.units[bought]));
        left -= u64::from(price(&catalog.units[bought]));
        counts[bought.index()] += 1;
        roster.push(bought);
    }
    roster.sort_by_key(|id| id.index());
    roster
}
