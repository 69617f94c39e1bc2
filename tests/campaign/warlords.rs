//! Warlords get away, learn, and come back.

use serde_json::Value;

use super::{AUTO, easy_stages, small};
use crate::support::Folder;

/// The only faction is one of straw, with foot and shooters, and every battle is against its warlord.
fn against_warlords(fields: &str) -> Folder {
    let stages = easy_stages(4).replace("points: 100", "points: 1000").replace(r#"units: ["straw"]"#, "warlords: true");
    let folder = small(&format!("{stages}, {fields}"));
    let campaign = folder.read("assets/campaigns/standard.ron").replace(r#"units: ["straw"]"#, "warlords: true");
    let sling = r#"extends: "straw", speed: 2, attacks: [(name: "Sling", damage: 0.001, cooldown: 1, range: 50)]"#;
    let faction = r#"units: ["straw", "slingers"], warlords: ["Able", "Baker"], hides_shipped: true"#;
    folder.file("assets/campaigns/standard.ron", campaign).unit("slingers", sling).data(
        "assets/factions",
        "hay",
        faction,
    );
    folder
}

fn column(marched: &Value, of: impl Fn(&Value) -> String) -> Vec<String> {
    marched["fought"].as_array().unwrap().iter().map(of).collect()
}

#[test]
fn one_gets_away_once_brings_an_answer_to_what_beat_him_and_is_then_taken_and_replaced() {
    let folder = against_warlords("grudge: 0");
    folder.data("assets/encounters", "ransom", r#"text: "{name}", at: Captive, choices: [(name: "Keep him")]"#);
    let marched = folder.json("campaign --auto");
    assert_eq!(column(&marched, |battle| battle["foe"].as_str().unwrap().into()), ["Able", "Able", "Baker", "Baker"]);
    let shooters = column(&marched, |battle| battle["roster"].to_string());
    let shooters: Vec<_> = shooters.iter().map(|roster| roster.matches("slingers").count()).collect();
    assert!(shooters[1] > shooters[0] && shooters[3] > shooters[2], "{shooters:?}");
    let told = folder.stdout(AUTO);
    assert!(told.contains("Able gets away") && told.contains("Able is taken"), "{told}");
}

#[test]
fn one_who_is_ransomed_comes_back_with_more() {
    let folder = against_warlords("grudge: 0.2, lives: 0");
    let ransom = r#"text: "{name}", at: Captive, choices: [(name: "Sell him", gold: 1, frees: true)]"#;
    let marched = folder.data("assets/encounters", "ransom", ransom).json(AUTO);
    let flags = column(&marched, |battle| format!("{} {}", battle["foe"], battle["roster"].as_array().unwrap().len()));
    assert_eq!(flags, [10, 12, 14, 16].map(|count| format!(r#""Able" {count}"#)));
    assert_eq!(marched["gold"], 700);
}

#[test]
fn a_foe_needs_units_or_warlords() {
    for foe in ["", r#"warlords: true, units: ["straw"]"#] {
        let folder = small(&easy_stages(1).replace(r#"units: ["straw"]"#, foe));
        assert!(folder.failure("check").contains("needs either `units` or `warlords: true`"));
    }
}
