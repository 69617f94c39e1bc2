//! The matchups that differ between two versions of the data.

use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::{DuelSettings, pairs};
use crate::{defs::Catalog, lab::Arena};

/// Told from the side of the one that has gained.
#[derive(Clone, Serialize)]
pub(crate) struct BalanceChange {
    pub units: [String; 2],
    /// The first's wins, with a draw as half of one.
    pub before: f64,
    pub after: f64,
    /// The other is now the likelier winner.
    pub flipped: bool,
}

impl BalanceChange {
    pub fn words(&self) -> String {
        let (Self { units: [gainer, loser], .. }, verb) = (self, if self.flipped { "now beat" } else { "gain on" });
        format!("{gainer} {verb} {loser}: from {:.0}% to {:.0}%", self.before * 100.0, self.after * 100.0)
    }
}

/// All that a unit's duels depend on, but for its opponent.
fn saved(arena: &Arena, id: &str) -> Option<String> {
    let catalog = &arena.catalog;
    let unit = &catalog.units[catalog.units.find(id).ok()?];
    let abilities: Vec<_> = unit.abilities.iter().map(|id| &catalog.abilities[*id]).collect();
    let summons = abilities.iter().any(|ability| ability.summon.is_some());
    let summoned = summons.then(|| {
        let all = catalog
            .abilities
            .iter()
            .map(|(_, ability)| (ability, ability.summon.as_ref().map(|summon| &catalog.units[summon.unit])));
        all.collect::<Vec<_>>()
    });
    let shared = (&catalog.statuses, &catalog.stances, &catalog.formations, &catalog.missiles);
    Some(format!(
        "{:?}",
        (unit, abilities, summoned, shared, &catalog.terrain[arena.terrain], &catalog.rules[arena.rules])
    ))
}

/// Fights, with the same dice, the matchups that may have changed. `found` is told of each that has, at once.
pub(crate) fn compare(
    versions: [&Arc<Catalog>; 2],
    terms: &DuelSettings,
    wanted: &[String],
    progress: &ProgressBar,
    found: impl Fn(&BalanceChange) + Sync,
) -> Result<Vec<BalanceChange>, String> {
    let (arenas, units) = ([terms.arena(versions[0])?, terms.arena(versions[1])?], &versions[1].units);
    let wanted: Vec<_> = wanted.iter().map(|id| Ok(units.text_id(units.named(id)?))).collect::<Result<_, String>>()?;
    let is_changed = |id| Some((id, saved(&arenas[0], id)? != saved(&arenas[1], id)?));
    let in_both: Vec<_> = units.iter().filter_map(|(id, _)| is_changed(units.text_id(id))).collect();
    let is_wanted = |pair: &[(&str, bool); 2]| wanted.is_empty() || pair.iter().any(|(id, _)| wanted.contains(id));
    let pairs: Vec<_> = pairs(&in_both).filter(|pair| pair[0].1 || pair[1].1).filter(is_wanted).collect();
    progress.set_length(2 * pairs.len() as u64 * u64::from(terms.runs));
    let change = |pair: &[(&str, bool); 2]| {
        let mut ids = pair.map(|(id, _)| id);
        let [mut before, mut after] = arenas
            .each_ref()
            .map(|arena| terms.duel(arena, ids.map(|id| arena.catalog.units.find(id).unwrap_or_default()), progress));
        if after.points() < before.points() {
            ids.reverse();
            before = before.reversed();
            after = after.reversed();
        }
        (!progress.is_finished() && before.differs_from(&after)).then(|| {
            let (before, after) = (before.points(), after.points());
            BalanceChange { units: ids.map(String::from), before, after, flipped: before <= 0.5 && after > 0.5 }
        })
    };
    Ok(pairs.par_iter().filter_map(change).inspect(&found).collect())
}
