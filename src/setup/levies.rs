//! Levies as divisions, on the wings of an army's own Flags or behind them.

use bevy::prelude::*;

use super::divisions::area_of;
use crate::{
    battle::{Footprint, FormationShape},
    defs::{Catalog, Division, Unit},
    files::Id,
};

/// A division has about so many Flags, and there are at most as many as these names.
const FLAGS_IN_ONE: usize = 4;
const NAMES: [&str; 4] = ["Left levy", "Right levy", "Left reserve", "Right reserve"];
/// A division is this many times as wide as it is deep.
const PROPORTION: f32 = 4.0;
const INTERVAL: f32 = 14.0;

/// `others` are the army's own Flags, as they stand behind `front`. Each levy has `size` times its unit's soldiers.
pub(super) fn levy_divisions(
    catalog: &Catalog,
    (levies, size): (&[Id<Unit>], f32),
    others: impl Iterator<Item = Footprint>,
    zone: Rect,
    (front, facing): (Vec2, Vec2),
) -> Vec<Division> {
    let reach = |footprint: Footprint| {
        let offset = footprint.centre - front;
        Vec2::new(-offset.dot(facing), offset.perp_dot(facing).abs()) + footprint.half_size()
    };
    let taken = others.map(reach).fold(Vec2::ZERO, Vec2::max) + INTERVAL;
    let count = match levies.len().div_ceil(FLAGS_IN_ONE) {
        3.. => NAMES.len(),
        few => few,
    };
    let mut back = [0.0; 2];
    let division = |index: usize| {
        let members = &levies[index * levies.len() / count..(index + 1) * levies.len() / count];
        let mut flags: Vec<(Id<Unit>, u32)> = Vec::new();
        let mut area = 0.0;
        for &id in members {
            match flags.iter_mut().find(|(other, _)| *other == id) {
                Some((_, count)) => *count += 1,
                None => flags.push((id, 1)),
            }
            let unit = &catalog.units[id];
            let footprint = Footprint { soldiers: unit.soldiers_at(size), ..default() };
            area += area_of(&footprint.drilled(FormationShape::of(unit, None).scaled(size.sqrt())));
        }
        let width = (area * PROPORTION).sqrt().round().max(10.0);
        let (depth, wing) = (area / width, index % 2);
        let place = |back: f32, aside: f32| front + facing.rotate(Vec2::new(-back, aside * [-1.0, 1.0][wing]));
        let has_room = zone.inflate(INTERVAL).contains(place(0.0, taken.y + width));
        let (behind, aside) = if has_room { (0.0, taken.y) } else { (taken.x, INTERVAL / 2.0) };
        let at = place(behind + back[wing] + depth / 2.0, aside + width / 2.0);
        back[wing] += depth + INTERVAL;
        let name = if count == 1 { "The levy" } else { NAMES[index] };
        Division {
            id: format!("levy{}", index + 1),
            name: name.into(),
            at: at.clamp(zone.min, zone.max).round(),
            facing: Footprint::degrees_of(facing),
            width: Some(width),
            size,
            flags,
            ..default()
        }
    };
    (0..count).map(division).collect()
}
