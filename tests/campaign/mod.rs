//! Levels, gear and pickups, and the warband that uses them.

mod encounters;
#[cfg(all(feature = "client", target_os = "linux"))]
mod in_game;
mod kit;
mod marches;
mod perks;
mod pickups;
mod pursuit;
mod saves;
mod shipped;
mod warlords;

use crate::support::Folder;

/// A short campaign whose every battle is certain. One `hero` kills one `straw` with each blow, and a `giant` kills
/// whatever it meets. `fields` are the campaign's, and must give its `flags`, `stages` and `last_foe`.
fn small(fields: &str) -> Folder {
    let folder = Folder::new();
    let fighter = |health: u32, damage: f64| {
        format!(
            r#"cost: 100, soldiers: 10, health: {health}, speed: 40, attacks: [(name: "Blow", damage: {damage}, cooldown: 1)]"#
        )
    };
    folder
        .unit("hero", &fighter(1_000_000, 10.0))
        .unit("straw", &fighter(10, 1e-9))
        .unit("giant", &fighter(1_000_000_000, 1e6));
    let ways = r#"ways: [(name: "Left"), (name: "Right")], foes: [(name: "Straw men", units: ["straw"])]"#;
    folder.data("assets/campaigns", "standard", &format!(r#"rules: "bare", {ways}, {fields}"#));
    folder
}

/// Two battles that are won.
const EASY: &str = r#"flags: ["hero"], stages: [(points: 100, reward: 7), (points: 100, level: 3, reward: 11)],
    last_foe: (name: "More straw", units: ["straw"])"#;

/// What follows each `key: ` in a save, up to the end of its line.
fn values<'a>(save: &'a str, key: &str) -> Vec<&'a str> {
    let lines = save.lines().filter_map(|line| line.trim().strip_prefix(key)?.strip_prefix(": "));
    lines.map(|value| value.trim_end_matches(',')).collect()
}

const AUTO: &str = "campaign --auto --save warband.ron";

/// So many battles that are won, each with a reward of 100.
fn easy_stages(count: usize) -> String {
    let stages = vec!["(points: 100, reward: 100)"; count].join(", ");
    format!(r#"flags: ["hero"], loot: (gold: 0), stages: [{stages}], last_foe: (name: "More straw", units: ["straw"])"#)
}
