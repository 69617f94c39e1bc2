//! Work that goes on beside the battle.

use std::sync::LazyLock;

use bevy::tasks::{Task, TaskPool, TaskPoolBuilder, available_parallelism, block_on, futures::check_ready};
use indicatif::ProgressBar;

/// More than there are kinds of job, so that none waits for another.
const MAX_JOBS: usize = 8;

/// A job holds its thread for up to minutes. `AsyncComputeTaskPool` has one thread on a small machine, and shaders are
/// compiled on it.
static POOL: LazyLock<TaskPool> =
    LazyLock::new(|| TaskPoolBuilder::new().num_threads(MAX_JOBS).thread_name("Jobs".into()).build());

/// Dropping it stops the work.
pub(super) struct Job<T> {
    progress: ProgressBar,
    task: Task<Result<T, String>>,
    result: Option<Result<T, String>>,
}

impl<T: Send + Sync + 'static> Job<T> {
    /// Its parallel iterators use every core but `spared`. It should end early once its progress bar is finished.
    pub fn start(spared: usize, work: impl FnOnce(&ProgressBar) -> Result<T, String> + Send + 'static) -> Self {
        let progress = ProgressBar::hidden();
        let shared = progress.clone();
        let task = POOL.spawn(async move {
            let threads = available_parallelism().saturating_sub(spared).max(1);
            let workers = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            workers.map_err(|error| format!("cannot start the threads: {error}"))?.install(|| work(&shared))
        });
        Self { progress, task, result: None }
    }

    /// Returns `None` while it is running.
    pub fn result(&mut self) -> Option<&Result<T, String>> {
        if self.result.is_none() {
            self.result = check_ready(&mut self.task);
        }
        self.result.as_ref()
    }

    /// Gives itself back while it is running.
    pub fn into_result(mut self) -> Result<Result<T, String>, Self> {
        self.result();
        self.result.take().ok_or(self)
    }

    pub fn wait(mut self) -> Result<T, String> {
        self.result.take().unwrap_or_else(|| block_on(&mut self.task))
    }

    pub fn is_running(&self) -> bool {
        !self.task.is_finished()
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

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread, time::Duration};

    use super::*;

    /// Only a failing test waits this long.
    const TIMEOUT: Duration = Duration::from_secs(60);

    #[test]
    fn a_job_shows_its_progress_holds_up_no_other_and_stops_when_dropped() {
        let (sender, receiver) = mpsc::channel();
        let mut endless = Job::start(0, move |progress| {
            progress.set_length(4);
            progress.inc(1);
            sender.send("started").unwrap();
            while !progress.is_finished() {
                thread::sleep(Duration::from_millis(1));
            }
            sender.send("stopped").map_err(|error| error.to_string())
        });
        assert_eq!(receiver.recv_timeout(TIMEOUT), Ok("started"));

        let mut short = Job::start(usize::MAX, |_| Ok(rayon::current_num_threads()));
        for _ in 0..TIMEOUT.as_millis() {
            if short.result().is_none() {
                thread::sleep(Duration::from_millis(1));
            }
        }
        assert!(!short.is_running());
        assert_eq!(short.into_result().ok(), Some(Ok(1)));

        assert!(endless.is_running() && endless.result().is_none());
        assert_eq!(endless.done(), 0.25);
        drop(endless);
        assert_eq!(receiver.recv_timeout(TIMEOUT), Ok("stopped"));
    }
}
