//! The terrain under a Flag, with the share of its soldiers who stand on each kind.

use bevy::prelude::*;

use super::{Footprint, LivePatch};
use crate::{
    defs::{Catalog, Terrain},
    field::{Field, Mobility},
    files::Id,
};

/// Soldiers on any further kinds are not counted.
const MOST_KINDS: usize = 6;
/// A larger Flag is judged by about this many of its soldiers, evenly spread.
const MOST_SAMPLES: u32 = 96;

#[derive(Clone, Copy)]
pub(crate) struct Ground {
    /// The largest first.
    shares: [(Id<Terrain>, f32); MOST_KINDS],
    kinds: usize,
}

impl Default for Ground {
    fn default() -> Self {
        Self::all(default())
    }
}

impl Ground {
    pub fn all(terrain: Id<Terrain>) -> Self {
        Self { shares: [(terrain, 1.0); MOST_KINDS], kinds: 1 }
    }

    /// Under a Flag that is in the air.
    pub fn none() -> Self {
        Self { kinds: 0, ..default() }
    }

    pub fn under(field: &Field, patches: &[LivePatch], footprint: &Footprint, mobility: Mobility) -> Self {
        let grid = &field.open.grid;
        let is_near = |patch: &&LivePatch| patch.at.distance(footprint.centre) < patch.radius + footprint.radius();
        let first = patches.iter().position(|patch| is_near(&patch));
        let at_centre = Self::all(field.terrain_at(footprint.centre));
        // One on a wall keeps to it, whatever its footprint hangs over.
        let is_raised = |place: Vec2| field.walkways.rise_at(place) > 0.0;
        if is_raised(footprint.centre) && grid.can_stand(footprint.centre) {
            let over =
                patches.iter().rfind(|patch| patch.at.distance(footprint.centre) < patch.radius && is_raised(patch.at));
            return over.map_or(at_centre, |patch| Self::all(patch.terrain));
        }
        if first.is_none() && (field.palette.len() == 1 || grid.even_radius(footprint.centre) >= footprint.radius()) {
            return at_centre;
        }
        let near = &patches[first.unwrap_or(patches.len())..];
        let mut ground = Self { kinds: 0, ..at_centre };
        samples(footprint).for_each(|(place, soldiers)| {
            let cell = grid.cell_of(place);
            let terrain = field.palette[grid.terrain_index(cell)];
            // One whose place is in a river or a wall stands elsewhere in his Flag.
            if (grid.is_open(cell) || field.lets_cross(mobility, terrain)) && !field.is_on_walls(terrain) {
                let over = near.iter().rfind(|patch| patch.at.distance_squared(place) < patch.radius * patch.radius);
                ground.add(over.map_or(terrain, |patch| patch.terrain), soldiers);
            }
        });
        let shares = &mut ground.shares[..ground.kinds];
        let total: f32 = shares.iter().map(|(_, soldiers)| soldiers).sum();
        shares.iter_mut().for_each(|(_, share)| *share /= total);
        shares.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.index().cmp(&b.0.index())));
        if ground.kinds == 0 { at_centre } else { ground }
    }

    fn add(&mut self, terrain: Id<Terrain>, soldiers: f32) {
        match self.shares[..self.kinds].iter_mut().find(|(known, _)| *known == terrain) {
            Some((_, sum)) => *sum += soldiers,
            None if self.kinds < MOST_KINDS => {
                self.shares[self.kinds] = (terrain, soldiers);
                self.kinds += 1;
            }
            None => {}
        }
    }

    /// Each terrain and its share, the largest first.
    #[inline]
    pub fn shares<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = (&'a Terrain, f64)> {
        self.shares[..self.kinds].iter().map(|(id, share)| (&catalog.terrain[*id], f64::from(*share)))
    }

    pub fn kinds(&self) -> impl Iterator<Item = (Id<Terrain>, f64)> {
        self.shares[..self.kinds].iter().map(|(id, share)| (*id, f64::from(*share)))
    }

    /// The mean of some figure over its soldiers.
    pub fn mean(&self, catalog: &Catalog, figure: impl Fn(&Terrain) -> f64) -> f64 {
        self.shares(catalog).map(|(terrain, share)| figure(terrain) * share).sum()
    }

    /// More than half of the Flag is on terrain that does.
    pub fn conceals(&self, catalog: &Catalog) -> bool {
        self.mean(catalog, |terrain| terrain.conceals.into()) > 0.501
    }

    /// Such as "Grass", or "Marsh 70%, Road 30%".
    #[cfg(feature = "client")]
    pub fn words(&self, catalog: &Catalog) -> String {
        let word = |(terrain, share): (&Terrain, f64)| match self.kinds {
            1 => terrain.name.clone(),
            _ => format!("{} {:.0}%", terrain.name, share * 100.0),
        };
        if self.kinds == 0 {
            "In the air".into()
        } else {
            self.shares(catalog).map(word).collect::<Vec<_>>().join(", ")
        }
    }
}

/// Places in the footprint, each with the number of soldiers whom it stands for.
fn samples(footprint: &Footprint) -> impl Iterator<Item = (Vec2, f32)> {
    let ranks = footprint.ranks();
    let files = footprint.files();
    let fewer = (MOST_SAMPLES as f32 / (ranks * files) as f32).sqrt().min(1.0);
    let rows = ((ranks as f32 * fewer).ceil() as u32).min(MOST_SAMPLES);
    (0..rows).flat_map(move |row| {
        let rank = (2 * row + 1) * ranks / (2 * rows);
        let ahead = footprint.ahead_of(rank as usize);
        let strength = footprint.strength_of(rank);
        let columns = strength.min(MOST_SAMPLES.div_ceil(rows));
        let soldiers = strength as f32 / columns as f32;
        (0..columns).map(move |column| {
            let aside = (column as f32 - (columns - 1) as f32 / 2.0) * soldiers * footprint.spacing;
            (footprint.centre + footprint.facing.rotate(Vec2::new(ahead, aside)), soldiers)
        })
    })
}
