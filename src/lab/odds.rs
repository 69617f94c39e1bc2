//! Each side's chances from some moment of a battle.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Simulation;
use crate::{battle::Outcome, record::Snapshot};

#[derive(Serialize)]
pub(crate) struct Odds {
    pub seconds: f64,
    pub runs: u32,
    pub sides: Vec<Chance>,
    pub draws: u32,
}

#[derive(Serialize)]
pub(crate) struct Chance {
    pub armies: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    pub wins: u32,
}

impl Odds {
    /// Fights the rest so many times with other dice, and with the AI in the player's place.
    pub fn from(moment: &Snapshot, runs: u32, progress: &ProgressBar) -> Self {
        let battle = &moment.state.battle;
        progress.set_length(runs.into());
        let fight = |run: u32| {
            let moment = moment.clone().with_seed(battle.seed.wrapping_add(1 + u64::from(run)));
            let mut simulation = Simulation::begin(false, |world| moment.restore(world));
            while simulation.view().outcome.is_none() && !progress.is_finished() {
                simulation.step();
            }
            progress.inc(1);
            if let Some(Outcome::Victory(army)) = simulation.view().outcome { Some(battle.side_of(army)) } else { None }
        };
        let winners: Vec<_> = (0..runs).into_par_iter().map(fight).collect();
        let count = |side| winners.iter().filter(|winner| **winner == side).count() as u32;
        let sides = battle.armies().filter(|army| battle.side_of(*army).0 == *army).map(|first| {
            let allies = battle.armies().filter(|army| battle.side_of(*army).0 == first);
            Chance {
                side: allies.clone().find_map(|army| battle.army(army).side_name.clone()),
                armies: allies.map(|army| battle.army(army).name.clone()).collect(),
                wins: count(Some(battle.side_of(first))),
            }
        });
        Self { seconds: battle.seconds_at(moment.state.tick()), runs, sides: sides.collect(), draws: count(None) }
    }

    pub fn words(&self) -> String {
        let sides: Vec<_> = self
            .sides
            .iter()
            .map(|side| format!("{} {}", side.side.clone().unwrap_or(side.armies.join(" and ")), side.wins))
            .collect();
        format!("From {:.0} s, of {} battles: {}, drawn {}.", self.seconds, self.runs, sides.join(", "), self.draws)
    }
}
