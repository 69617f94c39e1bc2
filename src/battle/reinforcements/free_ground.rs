//! A Flag that takes the field late does so on ground that nobody stands on.

use crate::battle::{
    Footprint, Gates, flag::Sides, lineup::Lineup, movement::FARTHEST_BERTH, perception::Sighting, state::Parts,
};

impl Parts {
    /// Moves it to the nearest free ground, behind its place where there is a choice. `newcomers` are those who have come
    /// in this tick, and it joins them.
    pub(super) fn take_free_ground(&mut self, lineup: &Lineup, gates: &Gates, newcomers: &mut Vec<Footprint>) {
        let wanted = self.footprint;
        let others =
            lineup.around(wanted.centre, FARTHEST_BERTH + wanted.radius()).filter(|other| other.id != self.flag.id);
        let taken: Vec<_> = others.clone().map(|other| other.footprint).chain(newcomers.iter().copied()).collect();
        let (ways, behind) = (gates.ways(self.flag.army), wanted.centre - wanted.facing);
        self.footprint = wanted.berthed(ways, behind, &taken, None);
        if self.footprint == wanted {
            // In a yard with no room left, it crowds in among its friends.
            let enemies: Vec<_> =
                others.filter(|other| other.side != self.flag.side).map(|other| other.footprint).collect();
            self.footprint = wanted.berthed(ways, behind, &enemies, None);
        }
        self.sighting = Sighting::new(Sides::default().with(self.flag.side), self.footprint.centre);
        newcomers.push(self.footprint);
    }
}
