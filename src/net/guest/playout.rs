//! When a guest runs each tick: as soon after the host as the line lets him without stalling.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// The delay covers this share of the last so many turns' times on the way.
const COVERED: f64 = 0.97;
const REMEMBERED: usize = 300;
/// In seconds: the most that is added to the quickest of those times, and how much the delay may shrink with each tick.
const LONGEST_BUFFER: f64 = 0.25;
const EASING: f64 = 0.002;

pub(super) struct Playout {
    origin: Instant,
    /// In seconds. These and `delay` include the difference between the two clocks.
    transits: VecDeque<f64>,
    delay: f64,
    last_arrival: f64,
    /// Seconds for which a tick was due and had not come.
    pub stalled: f64,
}

impl Playout {
    pub fn new() -> Self {
        Self { origin: Instant::now(), transits: VecDeque::new(), delay: f64::MAX, last_arrival: 0.0, stalled: 0.0 }
    }

    /// For another connection, on which the host's clock may be another.
    pub fn restart(&mut self) {
        *self = Self { stalled: self.stalled, ..Self::new() };
    }

    /// When to run a tick that was due at this millisecond of the host's. It is called once for each, in their order.
    pub fn schedule(&mut self, due: u64, arrived: Instant) -> Instant {
        let due = due as f64 / 1e3;
        let arrival = arrived.saturating_duration_since(self.origin).as_secs_f64();
        self.stalled += (arrival - (due + self.delay).max(self.last_arrival)).max(0.0);
        self.last_arrival = self.last_arrival.max(arrival);
        self.transits.push_back(arrival - due);
        self.transits.drain(..self.transits.len().saturating_sub(REMEMBERED));

        let mut sorted: Vec<_> = self.transits.iter().copied().collect();
        sorted.sort_by(f64::total_cmp);
        let wanted = sorted[(sorted.len() as f64 * COVERED) as usize];
        let eased = if sorted.len() == 1 { wanted } else { wanted.max(self.delay - EASING) };
        self.delay = eased.min(sorted[0] + LONGEST_BUFFER);
        arrived + Duration::from_secs_f64((due + self.delay - arrival).clamp(0.0, LONGEST_BUFFER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Rng;

    /// The mean wait after the quickest arrival, and the share of the time stalled.
    fn on_a_line_with(jitter: f64) -> (f64, f64) {
        let mut playout = Playout::new();
        let mut rng = Rng::of_seed(0, 0);
        let origin = playout.origin;
        let mut waited = 0.0;
        for due in (0..2000).map(|tick| 50 * tick) {
            let quickest = origin + Duration::from_millis(due + 75);
            let run = playout.schedule(due, quickest + Duration::from_secs_f64(jitter * rng.share()));
            waited += run.saturating_duration_since(quickest).as_secs_f64() / 2000.0;
        }
        (waited, playout.stalled / 100.0)
    }

    #[test]
    fn the_delay_follows_the_line_and_stalls_are_rare() {
        let (waited, stalled) = on_a_line_with(0.0);
        assert!(waited < 0.001 && stalled < 1e-6, "{waited} {stalled}");
        let (waited, stalled) = on_a_line_with(0.06);
        assert!((0.05..0.062).contains(&waited) && stalled < 0.003, "{waited} {stalled}");
        let (waited, stalled) = on_a_line_with(1.0);
        assert!(waited < 0.6 && stalled > 0.02, "{waited} {stalled}");
    }
}
