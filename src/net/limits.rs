//! The limits on what another machine can ask of this one. `docs/multiplayer.md` states them.

use std::time::{Duration, Instant};

pub(crate) const MOST_PLAYERS: usize = 8;
pub(crate) const MOST_SPECTATORS: usize = 24;
/// Connections that have yet to give the secret, and how long each may take.
pub(super) const MOST_WAITING: usize = 64;
pub(super) const TIME_TO_GREET: Duration = Duration::from_secs(10);
/// A line that has carried nothing for so long is dead. Each end speaks once a second.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// In bytes: a guest's first message, his later ones, and a host's.
pub(super) const LARGEST_GREETING: usize = 4 << 10;
pub(super) const LARGEST_FROM_A_GUEST: usize = 256 << 10;
pub(super) const LARGEST_FROM_A_HOST: usize = 256 << 20;
/// A guest who sends more is read more slowly.
pub(super) const BYTES_A_SECOND: f64 = 128e3;
/// A line with so many messages waiting to be sent is cut.
pub(super) const MOST_UNSENT: usize = 50_000;

/// In letters.
pub(crate) const LONGEST_NAME: usize = 24;
pub(crate) const LONGEST_CHAT: usize = 300;
/// A Flag takes no more orders into its queue.
pub(super) const MOST_QUEUED_ORDERS: usize = 64;

/// A token bucket. It may be overdrawn once.
pub(super) struct Allowance {
    left: f64,
    filled: Instant,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { left: f64::MAX, filled: Instant::now() }
    }
}

impl Allowance {
    /// It holds no more than two seconds' worth. Returns what it has.
    pub fn refill(&mut self, in_a_second: f64) -> f64 {
        let since = std::mem::replace(&mut self.filled, Instant::now()).elapsed();
        self.left = (self.left + since.as_secs_f64() * in_a_second).min(2.0 * in_a_second);
        self.left
    }

    pub fn spend(&mut self, cost: f64) {
        self.left -= cost;
    }
}
