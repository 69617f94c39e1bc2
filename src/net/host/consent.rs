//! Pausing and changing speed, which every player must agree to.

use std::time::{Duration, Instant};

use crate::net::lobby::{GameSpeed, MemberId, Proposal};

/// A proposal lapses after so long, unless it is to go on. That is then granted, so nobody can hold the rest for ever.
const TIME_TO_ANSWER: Duration = Duration::from_secs(20);
const TIME_TO_DEPLOY: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(super) struct Consent {
    pub speed: GameSpeed,
    pub proposal: Option<(Proposal, Instant)>,
}

impl Consent {
    pub fn wish(&mut self, by: MemberId, speed: GameSpeed) {
        let is_paused = self.speed.is_paused;
        match &mut self.proposal {
            _ if is_paused && speed.is_paused => {}
            Some(_) if speed == self.speed => self.proposal = None,
            Some((proposal, _)) if is_paused || proposal.speed == speed => {
                proposal.agreed.extend((!proposal.agreed.contains(&by)).then_some(by));
            }
            _ if speed == self.speed => {}
            _ => self.proposal = Some((Proposal { speed, agreed: vec![by] }, Instant::now())),
        }
    }

    pub fn review(&mut self, voters: &[MemberId], is_deploying: bool, now: Instant) {
        let Some((proposal, since)) = &self.proposal else {
            self.speed.is_paused &= !voters.is_empty();
            return;
        };
        let is_late = now.duration_since(*since) > if is_deploying { TIME_TO_DEPLOY } else { TIME_TO_ANSWER };
        if voters.iter().all(|voter| proposal.agreed.contains(voter)) || (is_late && self.speed.is_paused) {
            self.speed = proposal.speed;
            self.proposal = None;
        } else if is_late {
            self.proposal = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_needs_everyone_and_cannot_be_held_for_ever() {
        let voters = [MemberId(1), MemberId(2)];
        let [running, paused] = [false, true].map(|is_paused| GameSpeed { is_paused, factor: 1.0 });
        let mut consent = Consent { speed: running, proposal: None };
        let mut after = |wishes: &[(usize, GameSpeed)], seconds| {
            wishes.iter().for_each(|(by, speed)| consent.wish(voters[*by], *speed));
            consent.review(&voters, false, Instant::now() + Duration::from_secs(seconds));
            (consent.speed, consent.proposal.is_some())
        };
        assert_eq!(after(&[(0, paused), (0, paused)], 0), (running, true));
        assert_eq!(after(&[], 21), (running, false));
        assert_eq!(after(&[(0, paused), (1, running)], 0), (running, false));
        assert_eq!(after(&[(0, paused), (1, paused)], 0), (paused, false));
        assert_eq!(after(&[(0, running), (1, paused)], 0), (paused, true));
        assert_eq!(after(&[], 21), (running, false));
    }
}
