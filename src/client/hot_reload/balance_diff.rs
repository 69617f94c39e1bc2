//! After a save, the matchups that it has flipped.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use crate::{
    client::job::Job,
    defs::Catalog,
    lab::{BalanceChange, DuelSettings, compare},
};

/// Enough to tell a flip from luck.
const RUNS: u32 = 12;

#[derive(Resource, Default)]
pub(in crate::client) struct BalanceDiff {
    job: Option<Job<Vec<BalanceChange>>>,
    found: Arc<Mutex<Vec<BalanceChange>>>,
}

impl BalanceDiff {
    pub(super) fn between(old: Arc<Catalog>, new: Arc<Catalog>) -> Self {
        let found = Arc::<Mutex<Vec<BalanceChange>>>::default();
        let list = found.clone();
        let tell = move |change: &BalanceChange| list.lock().into_iter().for_each(|mut list| list.push(change.clone()));
        // One core is left to the battle.
        Self {
            job: Some(Job::start(1, move |progress| {
                compare([&old, &new], &DuelSettings::usual(RUNS), &[], progress, tell)
            })),
            found,
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    pub fn lines(&mut self) -> Vec<String> {
        let Some(job) = &mut self.job else { return Vec::new() };
        let found = self.found.lock().map(|found| found.clone()).unwrap_or_default();
        let mut lines: Vec<_> = found.iter().filter(|change| change.flipped).map(BalanceChange::words).collect();
        match job.result() {
            None => lines.push(format!("Fighting the matchups that this may have changed: {:.0}%", job.done() * 100.0)),
            Some(Err(cause)) => lines.push(format!("The matchups cannot be fought: {cause}")),
            Some(Ok(_)) if lines.is_empty() => lines.push("No matchup has flipped.".into()),
            Some(Ok(_)) => {}
        }
        lines
    }
}
