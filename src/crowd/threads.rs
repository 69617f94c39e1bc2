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
const MIN_SOLDIERS_FOR_THREADS: usize = 4000;

pub(super) type SoldierColumns<'a> = (&'a [SubUnit], &'a mut [Body], &'a mut [Animator], &'a mut [Disc]);

/// With no pool, all runs on the caller's thread. The result is the same.
#[derive(Resource, Default)]
pub(crate) struct CrowdThreads(Option<rayon::ThreadPool>);

/// The grid, or the promise of it from another thread.
#[derive(Resource, Default)]
pub(super) struct Separation {
    ready: Neighbours,
    pending: Option<Mutex<mpsc::Receiver<Neighbours>>>,
}

impl Separation {
    pub fn finish(&mut self) -> &mut Neighbours {
        if let Some(pending) = self.pending.take() {
            self.ready = pending.into_inner().unwrap_or_else(PoisonError::into_inner).recv().unwrap_or_default();
        }
        &mut self.ready
    }
}

impl CrowdThreads {
    pub fn new(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose().map(Self)
    }

    fn pool_for(&self, soldiers: usize) -> Option<&rayon::ThreadPool> {
        if soldiers >= MIN_SOLDIERS_FOR_THREADS { self.0.as_ref() } else { None }
    }

    /// `work` is also told how many come before its batch.
    pub(super) fn for_each_batch(
        &self,
        (soldiers, bodies, animators, discs): SoldierColumns,
        work: impl Fn(usize, SoldierColumns) + Sync,
    ) {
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
    pub(super) fn start(&self, separation: &mut Separation) {
        let Some(pool) = self.pool_for(separation.ready.discs.len()) else { return separation.ready.compute_pushes() };
        let (sender, receiver) = mpsc::channel();
        let mut neighbours = std::mem::take(&mut separation.ready);
        separation.pending = Some(Mutex::new(receiver));
        pool.spawn(move || {
            neighbours.compute_pushes();
            // The world may have been dropped meanwhile.
            let _ = sender.send(neighbours);
        });
    }
}
