//! Narrow places along a route.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::Grid;

/// Two Flags do not fit abreast in less than this.
const NARROW: f32 = 20.0;
/// A longer passage is taken as several.
const MAX_PASSAGE_LENGTH: f32 = 60.0;
const STEP: f32 = 1.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

/// A place on a route.
pub(crate) struct RouteSample {
    pub at: Vec2,
    heading: Vec2,
    /// Metres from the route's start.
    pub walked: f32,
    /// Metres across, if that is less than was asked about.
    pub room: f32,
}

impl Grid {
    /// Places along a route, close together wherever it may be narrower than `narrow`.
    pub fn stations(
        &self,
        from: Vec2,
        route: impl Iterator<Item = Vec2>,
        narrow: f32,
    ) -> impl Iterator<Item = RouteSample> {
        let mut ends = route.peekable();
        let mut start = from;
        let mut passed = 0.0;
        let mut walked = 0.0;
        std::iter::from_fn(move || {
            while let Some(end) = ends.next_if(|end| walked >= passed + start.distance(*end)) {
                passed += start.distance(end);
                start = end;
            }
            let heading = (*ends.peek()? - start).normalize();
            let at = start + heading * (walked - passed);
            let spare = self.open_radius(at) - narrow / 2.0;
            let station = RouteSample { at, heading, walked, room: self.room_across(at, heading.perp(), narrow) };
            walked += spare.max(STEP);
            Some(station)
        })
    }

    /// The first passage on the route that begins `within` so many metres.
    pub fn passage(&self, from: Vec2, route: impl Iterator<Item = Vec2>, within: f32) -> Option<Passage> {
        let mut found = None::<Passage>;
        for RouteSample { at, heading, walked, room } in self.stations(from, route, NARROW) {
            found = match found {
                None if walked > within => return None,
                None => (room < NARROW).then_some(Passage { mouth: at, exit: at, heading, room }),
                Some(passage) if room >= NARROW || passage.length() > MAX_PASSAGE_LENGTH => return found,
                Some(passage) => Some(Passage {
                    exit: at,
                    heading: (at - passage.mouth).normalize_or(heading),
                    room: passage.room.min(room),
                    ..passage
                }),
            };
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::IVec2;

    use super::*;
    use crate::field::test_grids::grid_where;

    #[test]
    fn a_bridge_is_a_passage_only_if_it_is_narrow_and_near() {
        let passage = |width: f32, within: f32| {
            let grid = grid_where(IVec2::new(200, 100), |point| point.x.abs() > 10.0 || point.y.abs() < width / 2.0);
            grid.passage(Vec2::new(-70.5, 0.0), [Vec2::new(70.0, 0.0)].into_iter(), within)
        };
        let bridge = passage(8.0, 100.0).unwrap();
        assert!((bridge.mouth.x + 10.0).abs() <= STEP && (bridge.exit.x - 10.0).abs() <= STEP, "{bridge:?}");
        assert!((bridge.room - 8.0).abs() < 0.05 && bridge.heading == Vec2::X, "{bridge:?}");
        assert!(passage(24.0, 100.0).is_none());
        assert!(passage(8.0, 50.0).is_none());

        assert!(bridge.meets(Passage { mouth: bridge.exit, exit: bridge.mouth, heading: Vec2::NEG_X, ..bridge }));
        let aside = Vec2::Y * 30.0;
        assert!(!bridge.meets(Passage { mouth: bridge.mouth + aside, exit: bridge.exit + aside, ..bridge }));
    }
}
