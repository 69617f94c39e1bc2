//! Fights what the unit files claim.

use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    defs::{Catalog, Expectation, Unit},
    files::{Diagnostic, Id},
    lab::{Arena, Matchup, Score},
};

/// A claim that is still in doubt after this many duels is judged by how they fell.
const MOST_RUNS: u32 = 200;

#[derive(Serialize)]
pub(crate) struct Trial {
    pub unit: String,
    pub claim: String,
    pub holds: bool,
    #[serde(flatten)]
    pub score: Score,
    #[serde(skip)]
    pub fault: Option<Diagnostic>,
}

/// Those of the `wanted` units, or with none, of all.
pub(crate) fn try_expectations(
    catalog: &Arc<Catalog>,
    wanted: &[String],
    progress: &ProgressBar,
) -> Result<Vec<Trial>, String> {
    let wanted: Vec<_> = wanted.iter().map(|id| catalog.units.named(id)).collect::<Result<_, _>>()?;
    let units = catalog.units.iter().filter(|(id, _)| wanted.is_empty() || wanted.contains(id));
    let claims: Vec<_> = units.flat_map(|(id, unit)| unit.expectations.iter().map(move |claim| (id, claim))).collect();
    progress.set_length(claims.len() as u64);
    let open = claims.into_par_iter().filter(|_| !progress.is_finished());
    Ok(open.map(|(id, claim)| try_one(catalog, id, claim)).inspect(|_| progress.inc(1)).collect())
}

fn try_one(catalog: &Arc<Catalog>, id: Id<Unit>, claim: &Expectation) -> Trial {
    let (unit, opponent) = (catalog.units.text_id(id), catalog.units.text_id(claim.opponent));
    let (side, verb, past) = if claim.wins { (0, "beat", "won") } else { (1, "lose to", "lost") };
    let words = format!("{verb} {opponent} at least {}% of the time", claim.percent);
    let bout = Matchup::new(catalog, [id, claim.opponent], claim.equal_cost, claim.skirmish);
    let arena = Arena::new(catalog.clone(), claim.terrain, claim.rules)
        .and_then(|arena| arena.admit(&bout.units).map(|()| arena));
    let fought = arena.map(|arena| arena.duel_until_clear(&bout, 0, MOST_RUNS, (side, claim.percent / 100.0)));
    let fault = match &fought {
        Ok(score) if f64::from(score.wins[side]) * 100.0 >= claim.percent * f64::from(score.runs) => None,
        Ok(Score { wins, runs, soldiers: [own, theirs], .. }) => Some(
            Diagnostic::new(&claim.origin, format!("{unit} should {words}, but {past} {} of {runs}", wins[side]))
                .help(format!("{own} met {theirs}; `flagfall duel` with `--break-even` says how many it takes")),
        ),
        Err(cause) => Some(Diagnostic::new(&claim.origin, cause)),
    };
    Trial { unit: unit.into(), claim: words, holds: fault.is_none(), score: fought.unwrap_or_default(), fault }
}
