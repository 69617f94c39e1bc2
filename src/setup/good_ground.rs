//! Where a player's army stands before he has moved it.

use bevy::prelude::*;

use crate::{
    battle::Footprint,
    defs::{Battlefield, Catalog, Stat},
};

/// The fronts that are tried, in metres back and aside from the usual one.
const BACK: [f32; 4] = [0.0, 12.0, 24.0, 36.0];
const ASIDE: [f32; 9] = [0.0, -15.0, 15.0, -30.0, 30.0, -45.0, 45.0, -60.0, 60.0];
/// To be a hundredth slower is as bad as to stand so many metres from the usual front, or so many metres lower.
const METRES_OFF: f32 = 25.0;
const METRES_LOWER: f32 = 4.0;

/// How far to move an army that stands on `bodies`, so that its ground slows it least and is highest.
pub(super) fn shift_to_good_ground(
    battlefield: &Battlefield,
    catalog: &Catalog,
    bodies: &[Footprint],
    zone: Rect,
) -> Vec2 {
    let Some(facing) = bodies.first().map(|body| body.facing) else { return Vec2::ZERO };
    let drawback = |at: Vec2| {
        if !zone.contains(at) || battlefield.obstacle_at(at, &catalog.terrain).is_some() {
            return 100.0;
        }
        let speeds = catalog.terrain[battlefield.terrain_at(at)].modifiers.of(Stat::Speed);
        let slowing = speeds.iter().map(|modifier| -modifier.percent).fold(0.0, f64::max);
        slowing as f32 - battlefield.height_at(at) / METRES_LOWER
    };
    let cost = |shift: Vec2| {
        let ends =
            |body: &Footprint| [-1.0, 0.0, 1.0].map(|side| body.centre + facing.perp() * side * body.half_size().y);
        let total: f32 = bodies.iter().flat_map(ends).map(|at| drawback(at + shift)).sum();
        total / (3 * bodies.len()) as f32 + shift.length() / METRES_OFF
    };
    let shifts = BACK.into_iter().flat_map(|back| ASIDE.map(|aside| facing.rotate(Vec2::new(-back, aside))));
    shifts.map(|shift| (cost(shift), shift)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, shift)| shift)
}

#[cfg(test)]
mod tests {
    use crate::{
        defs::{Catalog, Commander, DataFiles, Difficulty},
        setup::{CustomArmy, CustomBattle},
    };

    #[test]
    fn a_players_flags_begin_on_slow_ground_far_less_often_than_those_that_stand_where_they_are_put() {
        let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
        let roster = ["spearmen", "swordsmen", "pikemen", "archers"].map(|id| catalog.units.named(id).unwrap());
        let on_slow_ground = |commander| {
            let army = |side| CustomArmy {
                side,
                commander,
                difficulty: Difficulty::Normal,
                faction: None,
                roster: roster.into(),
            };
            let count = |seed| {
                let setup = CustomBattle::of(seed, catalog.rules.named("standard").unwrap(), [0, 1].map(army));
                let battle = setup.battle(&catalog).unwrap();
                let ground = battle.scenario().flags().map(|(_, flag)| battle.battlefield().terrain_at(flag.at));
                ground.filter(|id| ["marsh", "forest", "thicket"].contains(&catalog.terrain.text_id(*id))).count()
            };
            (0..16).map(count).sum::<usize>()
        };
        let [placed, put] = [Commander::Player, Commander::Ai].map(on_slow_ground);
        assert!(put >= 8 && 5 * placed <= put, "{placed} against {put}");
    }
}
