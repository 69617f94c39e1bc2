//! Narrow places along a route.

use bevy::math::Vec2;
use serde::Serialize;

use super::Grid;

/// Two Flags do not fit abreast in less than this.
const NARROW: f32 = 20.0;
/// A longer passage is taken as several.
const LONGEST: f32 = 60.0;
const STEP: f32 = 1.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Passage {
    pub mouth: Vec2,
    pub exit: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// Metres across, where it is narrowest.
    pub room: f32,
}

impl Passage {
    pub fn length(self) -> f32 {
        self.mouth.distance(self.exit)
    }

    /// Whether the two are one place, whichever way each is taken.
    pub fn meets(self, other: Self) -> bool {
        let between = other.mouth.midpoint(other.exit) - self.mouth.midpoint(self.exit);
        between.dot(self.heading).abs() <= (self.length() + other.length()) / 2.0 + 2.0 * STEP
            && between.perp_dot(self.heading).abs() <= self.room.max(other.room)
    }
}

impl Grid {
    /// The first passage on the route that begins `within` so many metres.
    pub fn passage(&self, from: Vec2, route: impl Iterator<Item = Vec2>, within: f32) -> Option<Passage> {
        let (mut found, mut start, mut walked, mut next) = (None::<Passage>, from, 0.0, 0.0);
        for end in route.filter(|end| *end != from) {
            let (heading, length) = (end - start).normalize_and_length();
            while next < walked + length {
                let at = start + heading * (next - walked);
                let spare = self.open_radius(at) - NARROW / 2.0;
                let across = || self.reach(at, heading.perp(), NARROW) + self.reach(at, -heading.perp(), NARROW);
                let room = if spare >= 0.0 { NARROW } else { across() };
                found = match found {
                    None if next > within => return None,
                    None => (room < NARROW).then_some(Passage { mouth: at, exit: at, heading, room }),
                    Some(passage) if room >= NARROW || passage.length() > LONGEST => return found,
                    Some(passage) => Some(Passage {
                        exit: at,
                        heading: (at - passage.mouth).normalize_or(heading),
                        room: passage.room.min(room),
                        ..passage
                    }),
                };
                next += spare.max(STEP);
            }
            (start, walked) = (end, walked + length);
        }
        found
    }
}
