//! Shares a tick's work among threads. The work is cut up in the same way on any number of them, and so has the same result.

use std::sync::Arc;

use bevy::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, prelude::*};

/// Fewer chunks are done sooner than a thread wakes.
const MIN_CHUNKS: usize = 4;

/// With no pool, all runs on the caller's thread.
#[derive(Resource, Clone, Default)]
pub(crate) struct Threads(Option<Arc<ThreadPool>>);

impl Threads {
    pub fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().map(Arc::new)).transpose().map(Self)
    }

    /// One for each processor, or only the caller's if no more can be started.
    pub fn of_machine() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, usize::from)).unwrap_or_default()
    }

    fn pool_for(&self, chunks: usize) -> Option<&ThreadPool> {
        if chunks >= MIN_CHUNKS { self.0.as_deref() } else { None }
    }

    /// Moves to one of the threads for work that is shared out many times in a row, in about so many chunks. The others
    /// then stay awake in between.
    pub fn enter(&self, chunks: usize, work: impl FnOnce() + Send) {
        match self.pool_for(chunks) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// `work` is also told the index of each chunk's first item.
    #[inline]
    pub fn for_each_chunk<T: Send>(&self, items: &mut [T], size: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        self.for_each_pair((&mut vec![(); items.len()], size), (items, size), |first, _, chunk| work(first, chunk));
    }

    /// The same for two lists side by side, each with the size of its chunks.
    #[inline]
    pub fn for_each_pair<A: Send, B: Send>(
        &self,
        (left, left_size): (&mut [A], usize),
        (right, right_size): (&mut [B], usize),
        work: impl Fn(usize, &mut [A], &mut [B]) + Sync,
    ) {
        if (1..=left_size).contains(&left.len()) {
            return work(0, left, right);
        }
        let work = |(index, (left, right)): (usize, (&mut [A], &mut [B]))| work(index * left_size, left, right);
        match self.pool_for(left.len().div_ceil(left_size)) {
            Some(pool) => {
                let chunks = left.par_chunks_mut(left_size).zip(right.par_chunks_mut(right_size));
                pool.install(|| chunks.with_max_len(1).enumerate().for_each(work));
            }
            None => left.chunks_mut(left_size).zip(right.chunks_mut(right_size)).enumerate().for_each(work),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_is_given_out_once_with_its_index_and_only_much_work_goes_to_the_pool() {
        for (threads, count, is_shared) in [(1, 1000, false), (3, 1000, true), (3, 20, false)] {
            let mut items = vec![0; count];
            Threads::new(threads).unwrap().for_each_chunk(&mut items, 16, |first, chunk| {
                assert_eq!(rayon::current_thread_index().is_some(), is_shared);
                chunk.iter_mut().zip(first..).for_each(|(item, index)| *item += index);
            });
            assert!(items.into_iter().eq(0..count));
        }
    }
}
