//! The benchmark's battle.

use std::fmt::Write;

pub(crate) const BENCH_SCENARIO: &str = "benchmark";

const FLAG_STRENGTH: u32 = 100;
/// Metres along x and z given to each pair of Flags.
const PLOT: (f32, f32) = (56.0, 22.0);

/// Rows of Flags ordered against each other: foot on foot, with archers in every fifth pair,
/// on a field with a hill and a wood.
pub(crate) fn bench_files(soldiers: u32) -> [(&'static str, String); 2] {
    let flags = soldiers.div_ceil(FLAG_STRENGTH).max(2);
    let pairs = flags.div_ceil(2);
    let columns = (pairs as f32 * PLOT.1 / PLOT.0).sqrt().ceil() as u32;
    let rows = pairs.div_ceil(columns);
    let mut armies = [String::new(), String::new()];
    for flag in 0..flags {
        let (pair, side) = (flag / 2, flag % 2);
        let x = ((pair / rows) as f32 - (columns - 1) as f32 / 2.0) * PLOT.0 + if side == 0 { -12.0 } else { 12.0 };
        let z = ((pair % rows) as f32 - (rows - 1) as f32 / 2.0) * PLOT.1;
        let unit =
            if side == 1 && pair % 5 == 4 { "archers" } else { ["spearmen", "swordsmen"][(pair + side) as usize % 2] };
        let strength = soldiers / flags + u32::from(flag < soldiers % flags);
        let enemy = if flag ^ 1 < flags { flag ^ 1 } else { 1 };
        let _ = writeln!(
            armies[side as usize],
            r#"(id: "{flag}", unit: "{unit}", at: ({x}, {z}), facing: {}, soldiers: {strength}, orders: [Attack(target: "{enemy}")]),"#,
            side * 180
        );
    }
    let [red, blue] = armies;
    let (width, depth) = (columns as f32 * PLOT.0 + 40.0, rows as f32 * PLOT.1 + 40.0);
    let (east, spread) = (width / 4.0, depth / 4.0);
    let battlefield = format!(
        r#"(name: "Benchmark", size: ({width}, {depth}), ground: "grass",
            hills: [(at: ({east}, 0), radius: {spread}, height: {})],
            zones: [(terrain: "forest", shape: Circle(at: (-{east}, {spread}), radius: {}))])"#,
        spread / 10.0,
        spread / 2.0
    );
    let scenario = format!(
        r#"(name: "Benchmark", battlefield: "benchmark", rules: "standard", armies: [
            (name: "Red", commander: Scripted, flags: [{red}]),
            (name: "Blue", commander: Scripted, flags: [{blue}])])"#
    );
    [("assets/battlefields/benchmark.ron", battlefield), ("assets/scenarios/benchmark.ron", scenario)]
}
