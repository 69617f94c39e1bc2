//! Work that goes on beside the battle.

use std::sync::{Arc, OnceLock};

use indicatif::ProgressBar;

/// Dropping it stops the work.
pub(super) struct Job<T> {
    progress: ProgressBar,
    result: Arc<OnceLock<Result<T, String>>>,
}

impl<T: Send + Sync + 'static> Job<T> {
    /// On every core but `spared`.
    pub fn start(spared: usize, work: impl FnOnce(&ProgressBar) -> Result<T, String> + Send + 'static) -> Self {
        let job = Self { progress: ProgressBar::hidden(), result: Arc::default() };
        let (progress, result) = (job.progress.clone(), job.result.clone());
        let threads = std::thread::available_parallelism().map_or(1, usize::from).saturating_sub(spared).max(1);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.spawn(move || drop(result.set(work(&progress)))),
            Err(error) => drop(result.set(Err(format!("cannot start the threads: {error}")))),
        }
        job
    }

    pub fn result(&self) -> Option<&Result<T, String>> {
        self.result.get()
    }

    /// Gives itself back while it is at work.
    pub fn into_result(mut self) -> Result<Result<T, String>, Self> {
        Arc::get_mut(&mut self.result).and_then(OnceLock::take).ok_or(self)
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        self.progress.length().map_or(0.0, |length| (self.progress.position() as f32 / length.max(1) as f32).min(1.0))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.abandon();
    }
}
