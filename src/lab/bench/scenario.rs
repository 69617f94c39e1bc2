//! The benchmark's battle.

use bevy::math::Vec2;

use crate::{
    defs::{Army, Battlefield, Catalog, DataFiles, FlagId, FlagSetup, Hill, Order, Scenario, Shape, Zone},
    files::defaults,
};

pub(crate) const BENCH_SCENARIO: &str = "benchmark";

const FLAG_STRENGTH: u32 = 100;
/// Metres along x and z given to each pair of Flags.
const PLOT: Vec2 = Vec2::new(56.0, 22.0);

/// Rows of Flags ordered against each other: foot on foot, with archers in every fifth pair,
/// on a field with a hill and a wood.
pub(crate) fn lay_bench_files(files: &mut DataFiles, soldiers: u32) {
    let flags = soldiers.div_ceil(FLAG_STRENGTH).max(2);
    let pairs = flags.div_ceil(2);
    let columns = (pairs as f32 * PLOT.y / PLOT.x).sqrt().ceil() as u32;
    let rows = pairs.div_ceil(columns);
    let plots = Vec2::new(columns as f32, rows as f32);
    let ids = Catalog::of_ids(files, None);
    files.lay_definition(BENCH_SCENARIO, &battlefield(plots * PLOT + 40.0, &ids), &ids);

    let ids = Catalog::of_ids(files, None);
    // The even numbers are red and the odd blue, and a scenario lists all the red first.
    let flag = |number: u32| {
        let pair = number / 2;
        let side = number % 2;
        let plot = Vec2::new((pair / rows) as f32, (pair % rows) as f32);
        let unit =
            if side == 1 && pair % 5 == 4 { "archers" } else { ["spearmen", "swordsmen"][(pair + side) as usize % 2] };
        let strength = soldiers / flags + u32::from(number < soldiers % flags);
        let enemy = if number ^ 1 < flags { number ^ 1 } else { 1 };
        FlagSetup {
            at: (plot - (plots - 1.0) / 2.0) * PLOT + Vec2::X * if side == 0 { -12.0 } else { 12.0 },
            facing: side as f32 * 180.0,
            orders: vec![Order::Attack { target: FlagId(enemy % 2 * pairs + enemy / 2) }],
            ..FlagSetup::new(&number.to_string(), ids.units.find(unit).unwrap_or_default(), strength)
        }
    };
    let army = |name, side: u32| Army::scripted(name, side as usize, (side..flags).step_by(2).map(flag).collect());
    let scenario = Scenario {
        name: "Benchmark".into(),
        battlefield: ids.battlefields.find(BENCH_SCENARIO).expect("the field was laid just now"),
        armies: vec![army("Red", 0), army("Blue", 1)],
        ..defaults(&ids)
    };
    files.lay_definition(BENCH_SCENARIO, &scenario, &ids);
}

fn battlefield(size: Vec2, ids: &Catalog) -> Battlefield {
    let Vec2 { x: east, y: spread } = size / 4.0;
    let wood = Shape::Circle { at: Vec2::new(-east, spread), radius: spread / 2.0 };
    Battlefield {
        name: "Benchmark".into(),
        size,
        hills: vec![Hill { at: Vec2::new(east, 0.0), radius: spread, height: spread / 10.0 }],
        zones: vec![Zone { terrain: ids.terrain.find("forest").unwrap_or_default(), shape: wood }],
        ..defaults(ids)
    }
}
