//! Forts and towns by lot, with walls of odd shapes among them.

use bevy::prelude::*;

use crate::{
    battle::{Footprint, Rng},
    defs::{Battlefield, Catalog, Stair, Stronghold, Tower, Wall},
    files::defaults,
    setup::StrongholdPlan,
};

pub(super) fn random_plan(dice: &mut Rng) -> StrongholdPlan {
    StrongholdPlan::new(if dice.share() < 0.6 { Stronghold::Fort } else { Stronghold::Town }, 1.0)
}

/// The plan's field, with walls that fall soon, and a few more that run any way between it and the camp.
pub(super) fn battlefield(plan: &StrongholdPlan, seed: u64, ids: &Catalog) -> Battlefield {
    let mut dice = Rng::of_seed(seed, 15);
    let mut between = |least: f32, most: f32| least.lerp(most, dice.share() as f32);
    let mut field = plan.battlefield(seed, ids);
    field.walls.iter_mut().for_each(|wall| wall.health = Some(between(200.0, 3000.0).into()));
    field.gates.iter_mut().for_each(|gate| gate.health = between(200.0, 3000.0).into());
    for _ in 0..between(0.0, 4.0) as u32 {
        let mut points = vec![Vec2::new(plan.camp.max.x + between(30.0, 90.0), between(-60.0, 60.0))];
        for index in 0..between(1.0, 4.0) as usize {
            points.push(points[index] + Footprint::direction_of(between(0.0, 360.0)) * between(8.0, 40.0));
        }
        let thickness = between(Wall::NARROWEST_WALKWAY, 8.0);
        let beside = points[0].midpoint(points[1]) + (points[1] - points[0]).normalize().perp() * thickness;
        // Another of these walls may be nearer, and have the place in its very middle.
        let is_clear = field.walls.iter().all(|wall| !wall.covers(beside)) && points.len() == 2;
        field.stairs.extend(is_clear.then(|| Stair { at: beside, ..defaults(ids) }));
        field.towers.extend((between(0.0, 1.0) < 0.3).then(|| Tower { at: points[1], height: 16.0, ..defaults(ids) }));
        let health = (between(0.0, 1.0) < 0.7).then(|| between(100.0, 2000.0).into());
        field.walls.push(Wall {
            points,
            thickness,
            height: between(2.0, 11.0),
            walkway: true,
            health,
            ..defaults(ids)
        });
    }
    field
}
