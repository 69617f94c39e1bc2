//! Resolves the names by which a scenario's parts refer to each other.

use std::collections::BTreeMap;

use super::{Scenario, order::Relation};
use crate::data::{
    Catalog, FlagId, Order,
    fault::{Fault, Faults, suggest},
    source::Place,
    table::normalise,
};

impl Scenario {
    /// Holds that names are unique, puts allies on one side, and points each order at its Flag.
    pub(super) fn link(&mut self, faults: &Faults, catalog: &Catalog) {
        let repeated = |noun: &str, name: &str, place: &Place, first: &Place| {
            if !name.is_empty() {
                let fault = Fault::new(place, format!("two {noun} are called `{name}`"));
                faults.add(fault.also(first, "the first is here"));
            }
        };
        let (mut names, mut sides) = (BTreeMap::new(), BTreeMap::new());
        for (index, army) in self.armies.iter_mut().enumerate() {
            army.side = *sides.entry(army.side_name.clone()).or_insert(index);
            if let Some(first) = names.insert(normalise(&army.name), army.place.clone()) {
                repeated("armies", &army.name, &army.place, &first);
            }
        }
        let mut known = BTreeMap::new();
        for (index, (army, flag)) in self.flags().enumerate() {
            let who = (index, army, self.armies[army].side, flag.unit);
            if let Some((_, first)) = known.insert(normalise(&flag.id), (who, flag.place.clone())) {
                repeated("Flags", &flag.id, &flag.place, &first);
            }
        }
        let mut ids = (0..).map(FlagId);
        for (own_army, army) in self.armies.iter_mut().enumerate() {
            for (flag, own) in army.flags.iter_mut().zip(&mut ids) {
                for (order, named) in flag.orders.iter_mut().zip(&flag.named) {
                    let (Order::Attack { target } | Order::Cast { target, .. } | Order::Merge { into: target }) = order
                    else {
                        continue;
                    };
                    *target = own;
                    let Some(named) = named else { continue };
                    let (id, place) = (&named.id, &named.place);
                    let Some(&((index, other_army, side, unit), _)) = known.get(&normalise(id)) else {
                        let help = suggest(id, known.keys().take(500).map(String::as_str));
                        if !id.is_empty() {
                            faults.add(Fault::new(place, format!("there is no Flag `{id}`")).help(help));
                        }
                        continue;
                    };
                    *target = FlagId(index as u32);
                    let cause = match named.must_be {
                        Relation::Enemy if other_army == own_army => "is in this Flag's own army".into(),
                        Relation::Enemy if side == army.side => "is an ally".into(),
                        Relation::Friend if side != army.side => "is an enemy".into(),
                        Relation::Twin if normalise(id) == normalise(&flag.id) => "is this Flag itself".into(),
                        Relation::Twin if other_army != own_army => "is in another army".into(),
                        Relation::Twin if unit != flag.unit => {
                            format!("is of another unit, `{}`", catalog.units.text_id(unit))
                        }
                        _ => continue,
                    };
                    faults.add(Fault::new(place, format!("`{id}` {cause}")));
                }
            }
        }
    }
}
