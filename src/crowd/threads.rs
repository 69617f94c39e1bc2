//! Shares the crowd's work among threads.

use std::sync::{Mutex, PoisonError, mpsc};

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    Animator, Body, SubUnit,
    neighbours::{Disc, Neighbours},
};

/// Soldiers handed to a thread at a time.
const BATCH: usize = 512;
/// Fewer are done sooner than a thread wakes.
const FEWEST_SHARED: usize = 4000;

pub(super) type Columns<'a> = (&'a [SubUnit], &'a mut [Body], &'a mut [Animator], &'a mut [Disc]);

/// With no pool, all runs on the caller's thread. The result is the same.
#[derive(Resource, Default)]
pub(crate) struct CrowdThreads(Option<rayon::ThreadPool>);

/// The grid, or the promise of it from another thread.
#[derive(Resource, Default)]
pub(super) struct Jostling {
    ready: Neighbours,
    coming: Option<Mutex<mpsc::Receiver<Neighbours>>>,
}

impl Jostling {
    pub fn finish(&mut self) -> &mut Neighbours {
        if let Some(coming) = self.coming.take() {
            self.ready = coming.into_inner().unwrap_or_else(PoisonError::into_inner).recv().unwrap_or_default();
        }
        &mut self.ready
    }
}

impl CrowdThreads {
    pub fn new(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose().map(Self)
    }

    fn pool_for(&self, soldiers: usize) -> Option<&rayon::ThreadPool> {
        self.0.as_ref().filter(|_| soldiers >= FEWEST_SHARED)
    }

    /// `work` is also told how many come before its batch.
    pub(super) fn share(&self, (soldiers, bodies, animators, discs): Columns, work: impl Fn(usize, Columns) + Sync) {
        let Some(pool) = self.pool_for(soldiers.len()) else { return work(0, (soldiers, bodies, animators, discs)) };
        let batches = (
            soldiers.par_chunks(BATCH),
            bodies.par_chunks_mut(BATCH),
            animators.par_chunks_mut(BATCH),
            discs.par_chunks_mut(BATCH),
        );
        pool.install(|| batches.into_par_iter().enumerate().for_each(|(batch, columns)| work(batch * BATCH, columns)));
    }

    /// On one of the pool's threads, while the caller's goes on to the next tick of the battle.
    pub(super) fn start(&self, jostling: &mut Jostling) {
        let Some(pool) = self.pool_for(jostling.ready.discs.len()) else { return jostling.ready.jostle() };
        let ((sender, receiver), mut neighbours) = (mpsc::channel(), std::mem::take(&mut jostling.ready));
        jostling.coming = Some(Mutex::new(receiver));
        pool.spawn(move || {
            neighbours.jostle();
            // The world may have been dropped meanwhile.
            let _ = sender.send(neighbours);
        });
    }
}
