//! A Flag that takes the field late does so on ground that nobody stands on.

use crate::battle::{
    FlagBundle, Footprint, Gates,
    flag::Sides,
    flag_index::FlagIndex,
    mechanics::{movement::FARTHEST_SHIFT, perception::Sighting},
};

impl FlagBundle {
    /// Moves it to the nearest free ground, behind its place where there is a choice. `newcomers` are those who have come
    /// in this tick, and it joins them.
    pub(in crate::battle) fn take_free_ground(
        &mut self,
        flag_index: &FlagIndex,
        gates: &Gates,
        newcomers: &mut Vec<Footprint>,
    ) {
        let wanted = self.footprint;
        let others =
            flag_index.around(wanted.centre, FARTHEST_SHIFT + wanted.radius()).filter(|other| other.id != self.flag.id);
        let taken: Vec<_> = others.clone().map(|other| other.footprint).chain(newcomers.iter().copied()).collect();
        let nav_grid = gates.nav_grid_of(&self.flag);
        let behind = wanted.centre - wanted.facing;
        self.footprint = wanted.moved_to_free_ground(nav_grid, behind, &taken, None);
        if self.footprint == wanted {
            // In a yard with no room left, it crowds in among its friends.
            let enemies: Vec<_> =
                others.filter(|other| other.side != self.flag.side).map(|other| other.footprint).collect();
            self.footprint = wanted.moved_to_free_ground(nav_grid, behind, &enemies, None);
        }
        self.sighting = Sighting::new(Sides::default().with(self.flag.side), self.footprint.centre);
        newcomers.push(self.footprint);
    }
}
