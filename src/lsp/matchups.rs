//! Whom a unit beats and loses to. The duels are fought in the background, and a hover never waits for them.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use indicatif::ProgressBar;

use super::hover::plain;
use crate::{
    defs::Catalog,
    lab::{DuelSettings, Verdict},
};

/// Enough that winning them all, or all but one, is beyond luck.
const RUNS: u32 = 8;

#[derive(Clone, Default)]
pub(super) struct Matchups(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    /// By mod. It is absent while the data has faults.
    catalogs: HashMap<PathBuf, Option<Arc<Catalog>>>,
    /// By mod and unit: what was found, and with which data.
    found: HashMap<(PathBuf, String), (Arc<Catalog>, String)>,
    /// The unit that is being fought for. Finishing the bar stops that.
    running: Option<(String, Arc<Catalog>, ProgressBar)>,
}

impl Matchups {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The data has been checked, while this unit was being worked on.
    pub fn follow(&self, root: PathBuf, catalog: Option<Arc<Catalog>>, unit: Option<String>) {
        let mut shared = self.lock();
        let known = shared.catalogs.entry(root.clone()).or_default();
        if known
            .as_ref()
            .zip(catalog.as_ref())
            .is_none_or(|(old, new)| old.files.layers.stacks != new.files.layers.stacks)
        {
            *known = catalog;
        }
        drop(shared);
        unit.inspect(|unit| _ = self.words(&root, unit));
    }

    /// It starts the duels, unless they have been fought with the latest data.
    pub fn words(&self, root: &Path, unit: &str) -> String {
        let mut shared = self.lock();
        let key = (root.to_owned(), unit.to_owned());
        let found = shared.found.get(&key).cloned();
        let earlier =
            found.as_ref().map(|(_, words)| format!(" Before your last change:\n\n{words}")).unwrap_or_default();
        let catalog = match shared.catalogs.get(root) {
            None => return "The data is being checked. Look again to see whom it beats.".into(),
            Some(None) => return format!("Its duels are fought once the data has no faults.{earlier}"),
            Some(Some(catalog)) => catalog.clone(),
        };
        if let Some((_, words)) = found.filter(|(fought_with, _)| Arc::ptr_eq(fought_with, &catalog)) {
            return words;
        }
        if !shared.running.as_ref().is_some_and(|(other, with, _)| other == unit && Arc::ptr_eq(with, &catalog)) {
            let progress = ProgressBar::hidden();
            shared
                .running
                .replace((unit.into(), catalog.clone(), progress.clone()))
                .inspect(|(.., stopped)| stopped.finish());
            let matchups = self.clone();
            std::thread::spawn(move || {
                let words = fight(&catalog, &key.1, &progress)
                    .unwrap_or_else(|cause| plain(&format!("Its duels cannot be fought: {cause}")));
                if !progress.is_finished() {
                    matchups.lock().found.insert(key, (catalog, words));
                }
            });
        }
        format!("Its duels are being fought. Look again in a moment.{earlier}")
    }
}

fn fight(catalog: &Arc<Catalog>, unit: &str, progress: &ProgressBar) -> Result<String, String> {
    let terms = DuelSettings::usual(RUNS);
    let arena = terms.arena(catalog)?;
    let own = catalog.units.named(unit)?;
    let others = catalog.for_sale(None).into_iter().filter(|other| *other != own && !progress.is_finished());
    let verdicts: Vec<_> = others
        .map(|other| (terms.duel(&arena, [own, other], progress).verdict(), plain(catalog.units.text_id(other))))
        .collect();
    let line = |(verdict, title): (Verdict, &str)| {
        let ids: Vec<_> = verdicts.iter().filter(|(found, _)| *found == verdict).map(|(_, id)| &**id).collect();
        format!("**{title}** {}\n\n", if ids.is_empty() { "nobody".into() } else { ids.join(", ") })
    };
    let lines =
        [(Verdict::Beats, "Beats"), (Verdict::Even, "Even with"), (Verdict::Loses, "Loses to")].map(line).concat();
    Ok(format!("{lines}From {RUNS} duels each, at equal cost."))
}
