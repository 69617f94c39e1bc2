//! Every unit against every other.

mod changes;
mod expectations;
mod heat_map;
mod sheet;

use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::{Arena, Matchup, Score, Verdict};
use super::{FactionMatch, Opening, Worth};
use crate::{
    defs::{Catalog, Unit},
    files::Id,
};
pub(crate) use {
    changes::{BalanceChange, compare},
    expectations::{Trial, try_expectations},
};

/// How duels are fought. Ids are text, so that the same terms serve two versions of the data.
#[derive(Clone, Serialize)]
pub(crate) struct DuelSettings {
    pub terrain: String,
    pub rules: String,
    pub equal_cost: bool,
    pub skirmish: bool,
    pub opening: Opening,
    pub runs: u32,
    pub seed: u64,
}

impl DuelSettings {
    pub fn usual(runs: u32) -> Self {
        Self {
            terrain: "grass".into(),
            rules: "standard".into(),
            equal_cost: true,
            skirmish: false,
            opening: Opening::HeadOn,
            runs,
            seed: 0,
        }
    }

    pub fn arena(&self, catalog: &Arc<Catalog>) -> Result<Arena, String> {
        Arena::named(catalog.clone(), &self.terrain, &self.rules)
    }

    pub fn bout(&self, arena: &Arena, units: [Id<Unit>; 2]) -> Matchup {
        Matchup { opening: self.opening, ..Matchup::new(&arena.catalog, units, self.equal_cost, self.skirmish) }
    }

    pub fn duel(&self, arena: &Arena, units: [Id<Unit>; 2], progress: &ProgressBar) -> Score {
        arena.duel(&self.bout(arena, units), self.seed, self.runs, progress)
    }

    pub fn words(&self) -> String {
        let size = if self.equal_cost { "equal cost" } else { "their usual sizes" };
        let skirmish = if self.skirmish { ", skirmishing" } else { "" };
        format!("at {size}, on {}, under {} rules{skirmish}", self.terrain, self.rules)
    }
}

#[derive(Serialize)]
pub(crate) struct Balance {
    #[serde(flatten)]
    pub terms: DuelSettings,
    /// The columns.
    pub opponents: Vec<Entrant>,
    pub rows: Vec<Row>,
    /// It beats most, and loses to no more than one in ten.
    pub dominant: Vec<String>,
    /// It beats none, and loses to most.
    pub useless: Vec<String>,
    pub never_applied: Vec<Idle>,
    /// This and `prices` are empty unless whole armies have been tried.
    pub factions: Vec<FactionMatch>,
    pub prices: Vec<Worth>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Entrant {
    pub id: String,
    pub name: String,
    pub cost: u32,
}

#[derive(Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub unit: Entrant,
    /// Against each opponent but itself.
    pub duels: Vec<Option<Score>>,
    /// Over them all, with a draw as half a win.
    pub mean: f64,
    pub beats: usize,
    pub loses: usize,
}

/// A unit's modifier whose conditions no duel met.
#[derive(Serialize)]
pub(crate) struct Idle {
    pub unit: String,
    pub words: String,
    pub source: String,
}

impl Balance {
    /// A row for each of `wanted`, or with none, for every unit.
    pub fn fight(
        catalog: &Catalog,
        terms: &DuelSettings,
        wanted: &[String],
        progress: &ProgressBar,
    ) -> Result<Self, String> {
        // Loaded again, so that no modifier has applied yet.
        let catalog = Arc::new(Catalog::load(&catalog.files).map_err(|error| error.to_string())?);
        let (arena, units) = (terms.arena(&catalog)?, &catalog.units);
        let wanted: Vec<_> = wanted.iter().map(|id| units.named(id)).collect::<Result<_, _>>()?;
        let is_row = |id: &Id<Unit>| wanted.is_empty() || wanted.contains(id);
        // Officers and the summoned have no price to be equal in.
        let mut for_sale = catalog.for_sale(None);
        for_sale.retain(|id| arena.admit(&[*id]).is_ok());
        arena.admit(&wanted)?;
        let all: Vec<_> =
            units.iter().map(|(id, _)| id).filter(|id| for_sale.contains(id) || wanted.contains(id)).collect();
        let pairs: Vec<_> = pairs(&all).filter(|pair| pair.iter().any(is_row)).collect();
        progress.set_length(pairs.len() as u64 * u64::from(terms.runs));
        let scores: Vec<_> = pairs.par_iter().map(|pair| terms.duel(&arena, *pair, progress)).collect();

        let entrant = |id| Entrant { id: units.text_id(id).into(), name: units[id].name.clone(), cost: units[id].cost };
        let score = |pair| pairs.iter().position(|other| *other == pair).map(|index| scores[index]);
        let row = |&own: &Id<Unit>| {
            let duels = all.iter().map(|&other| score([own, other]).or(score([other, own]).map(Score::reversed)));
            Row::new(entrant(own), duels.collect())
        };
        let rows: Vec<_> = all.iter().filter(|id| is_row(id)).map(row).collect();
        let standing_out = |is_so: &dyn Fn(&Row) -> bool| {
            rows.iter().filter(|row| is_so(row)).map(|row| row.unit.id.clone()).collect()
        };
        let idle = all.iter().filter(|id| is_row(id)).flat_map(|id| {
            units[*id].modifiers.iter().filter(|modifier| !modifier.usage.has_applied()).map(|modifier| Idle {
                unit: units.text_id(*id).into(),
                words: modifier.words.clone(),
                source: modifier.origin.to_string(),
            })
        });
        Ok(Self {
            terms: terms.clone(),
            opponents: all.iter().copied().map(entrant).collect(),
            dominant: standing_out(&|row| 10 * row.loses < all.len() && 2 * row.beats >= all.len()),
            useless: standing_out(&|row| row.beats == 0 && 2 * row.loses >= all.len()),
            never_applied: idle.collect(),
            factions: Vec::new(),
            prices: Vec::new(),
            rows,
        })
    }

    /// What a designer should look at, a sentence for each.
    pub fn remarks(&self) -> Vec<String> {
        /// With fewer, not even winning them all is beyond luck.
        const FEWEST_TELLING: u32 = 4;
        let dominant = self.rows.iter().filter(|row| self.dominant.contains(&row.unit.id)).map(
            |Row { unit, beats, loses, .. }| {
                format!(
                    "{} dominates: it beats {beats} of {} units, and loses to {loses}.",
                    unit.id,
                    self.opponents.len() - 1
                )
            },
        );
        let useless = self.useless.iter().map(|id| format!("{id} is useless in a duel: it beats no unit."));
        let idle = self
            .never_applied
            .iter()
            .map(|idle| format!("Never applied for {}: {} ({})", idle.unit, idle.words, idle.source));
        let is_level = self.dominant.is_empty() && self.useless.is_empty();
        let level = is_level.then(|| match self.terms.runs {
            ..FEWEST_TELLING => "These are too few duels to tell whether any unit stands out.".to_owned(),
            _ => "No unit dominates, and none is useless.".to_owned(),
        });
        dominant.chain(useless).chain(level).chain(idle).collect()
    }
}

impl Row {
    fn new(unit: Entrant, duels: Vec<Option<Score>>) -> Self {
        let scores = || duels.iter().flatten();
        let count = |verdict| scores().filter(|score| score.verdict() == verdict).count();
        let mean = scores().map(Score::points).sum::<f64>() / scores().count().max(1) as f64;
        Self { unit, mean, beats: count(Verdict::Beats), loses: count(Verdict::Loses), duels }
    }
}

fn pairs<T: Copy>(all: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..all.len()).flat_map(move |first| all[first + 1..].iter().map(move |second| [all[first], *second]))
}
