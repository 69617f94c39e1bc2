//! Nothing is applied twice by being listed twice. Where a repeat may be meant, it is warned of.

use super::assert_cases;
use crate::support::{Folder, flag, number};

/// What a Flag of `unit` deals to a post in three seconds.
fn dealt(folder: &Folder, unit: &str, scenario_fields: &str, options: &str) -> f64 {
    folder.scenario(3.0, &[flag("a", unit, (-10.0, 0.0), "")], &[flag("b", "post", (10.0, 0.0), "")]);
    let fought = folder.with(scenario_fields).simulate(&format!("test {options}"));
    fought.attacks_by("a").iter().map(|attack| number(&attack["damage"])).sum()
}

#[test]
fn an_ability_counts_once() {
    let folder = Folder::new();
    folder.data("assets/abilities", "scorch", "target: Enemy, aura: true, range: 30, cooldown: 1, damage: 10");
    folder.unit("torch", r#"extends: "post", abilities: ["scorch"]"#);
    folder.unit("heir", r#"extends: "torch", add_abilities: ["Scorch"]"#);
    folder.unit("twice", r#"extends: "post", abilities: ["scorch", "scorch"]"#);
    assert_eq!(["torch", "heir", "twice"].map(|unit| dealt(&folder, unit, "briefing: \"\"", "")), [600.0; 3]);
}

#[test]
fn weather_and_a_data_folder_count_once() {
    let folder = Folder::new();
    let doubling = "modifiers: [(stat: DamageDealt, percent: 100)]";
    folder.data("assets/weather", "storm", doubling).data(
        "patch/units",
        "gun",
        &format!("extends: \"gun\", add_{doubling}"),
    );
    let plain = dealt(&folder, "gun", "briefing: \"\"", "");
    assert!(plain > 0.0);
    assert_eq!(dealt(&folder, "gun", r#"weather: "storm", time_of_day: "storm""#, ""), 2.0 * plain);
    assert_eq!(dealt(&folder, "gun", "briefing: \"\"", "--data . --data patch --data ./patch/"), 2.0 * plain);
}

#[test]
fn a_copy_of_a_patch_does_not_apply_it_again() {
    let folder = Folder::new();
    folder.file("units/archers.ron", r#"(extends: "archers", add_modifiers: [(stat: DamageDealt, add: 100)])"#);
    folder.stdout("new unit copies --like archers");
    let rate = |unit: &str| folder.json(&format!("explain {unit} post"))[0]["damage_per_second"].take();
    assert_eq!(rate("copies"), rate("archers"));
}

#[test]
fn a_repeat_is_warned_of() {
    let cases = [
        (r#"abilities: ["rally", ¦"Rally"]"#, "listed twice in `abilities`, and counts once"),
        (r#"add_keywords: [¦"Spear"]"#, "inherited already"),
        (r#"items: ["salves", ¦"salves"]"#, "counts once"),
        (r#"add_attacks: [¦(name: "Spear", damage: 9, cooldown: 1)]"#, "has both"),
        (r#"add_attacks: [(name: "Butt", damage: 9, cooldown: 1)]"#, ""),
        (r#"add_modifiers: [¦(against: "cavalry", percent: 5e1, stat: DamageDealt)]"#, "applies twice"),
        (r#"add_modifiers: [(stat: DamageDealt, percent: 20, against: "Cavalry")]"#, ""),
        (r#"supplies: [(name: "Ale", heal: 5), ¦(name: "Ale", heal: 5)]"#, "has both"),
        (r#"abilities: ["mend"], resources: [(name: "Mana", most: 50), ¦(name: "mana", most: 9)]"#, "only one"),
        (r#"expectations: [Beats(unit: "trolls"), ¦Beats(unit: "trolls")]"#, "listed twice"),
    ];
    assert_cases(&Folder::new(), "warning", "units", r#"(extends: "spearmen", @)"#, &cases);
    let cases = [
        ("hills: [(at: (0, 0), radius: 30, height: 4), ¦Hill(at: (0, 0), radius: 30, height: 4)]", "applies twice"),
        ("rocks: [(at: (0, 0), radius: 3), ¦(at: (0, 0), radius: 3)]", "listed twice"),
        (
            r#"zones: [(terrain: "forest", shape: Circle(at: (0, 0), radius: 9)), ¦(terrain: "forest", shape: Circle(at: (0, 0), radius: 9))]"#,
            "listed twice",
        ),
        ("walls: [(points: [(0, 0), (9, 0), (9, 9), (0, 0)])]", ""),
    ];
    assert_cases(&Folder::new(), "warning", "assets/battlefields", r#"(name: "A", size: (200, 200), @)"#, &cases);
}
