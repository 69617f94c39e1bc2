//! How much of a Flag's melee damage each opponent gets.

use bevy::math::Vec2;

use crate::{
    battle::{Battle, FlagSnapshot, Footprint},
    defs::Frontage,
};

/// The cosine within which two Flags meet an enemy on one side of it.
const SAME_SIDE: f32 = 0.7;

pub(super) struct MeleeFront<'a> {
    rules: &'a Frontage,
    own: &'a Footprint,
    /// Metres. It is the unit's own width that counts, or a column would be as good as a line.
    breadth: f32,
}

impl<'a> MeleeFront<'a> {
    pub fn of(battle: &'a Battle, own: &'a FlagSnapshot) -> Option<Self> {
        let rules = battle.rules().frontage.as_ref()?;
        let footprint = &own.footprint;
        let files = ((battle.catalog.units[own.unit].width as f32 * own.width_scale).round() as u32)
            .max(1)
            .min(footprint.soldiers);
        Some(Self { rules, own: footprint, breadth: files as f32 * footprint.spacing })
    }

    /// Its frontage against one opponent, with no friend beside it.
    pub fn against(battle: &'a Battle, own: &'a FlagSnapshot, other: &Footprint) -> Option<f64> {
        let front = Self::of(battle, own)?;
        let contact = front.contact(other, std::iter::empty());
        Some(contact * front.scale(contact))
    }

    /// The share of its front that meets `other`. At a corner, one soldier does. `friends` are those
    /// who fight `other` too: where they stand on the same ground, they share it.
    pub fn contact<'f>(&self, other: &Footprint, friends: impl Iterator<Item = &'f Footprint>) -> f64 {
        let onward = self.own.gap(other).direction;
        let along = onward.perp();
        let span = |footprint: &Footprint, more: f32| {
            Vec2::splat((footprint.centre - self.own.centre).dot(along))
                + Vec2::new(-1.0, 1.0) * (footprint.extent(along) + more)
        };
        let common = |a: Vec2, b: Vec2| Vec2::new(a.x.max(b.x), a.y.min(b.y));
        let length = |span: Vec2| (span.y - span.x).max(0.0);
        let met = common(span(self.own, 0.0), span(other, self.rules.overlap));
        let beside = friends.filter(|friend| friend.gap(other).direction.dot(onward) > SAME_SIDE);
        let shared: f32 = beside.map(|friend| length(common(met, span(friend, 0.0)))).sum();
        let metres = length(met).max(self.own.spacing);
        f64::from(metres * metres / (metres + shared)) / f64::from(self.breadth)
    }

    /// What each contact is multiplied by, given their sum.
    pub fn scale(&self, total: f64) -> f64 {
        total.clamp(self.rules.least, self.rules.most) / total
    }
}
