//! The AI on both sides of a wall.

use serde_json::Value;

use crate::support::{Folder, flag, number};

#[test]
fn the_attacker_of_the_castle_uses_every_way_in_and_the_defender_meets_him_on_the_wall() {
    let fought = Folder::empty().simulate("siege");
    for kind in ["breach", "gate_struck", "docked", "climbing"] {
        assert!(!fought.events_of(kind).is_empty(), "no `{kind}`");
    }
    let went_up = |id: &str| fought.curve(id, "height").contains(&6.0);
    assert!(["r1", "r2", "r3"].into_iter().any(went_up));
    assert_eq!(fought.result["ended"], "victory");
}

#[test]
fn a_generated_town_is_held_at_equal_cost_and_falls_to_far_more() {
    let score = |percent: u32| -> Value {
        Folder::empty()
            .json(&format!("tournament hard hard --siege town --attacker {percent} --battles 2 --budget 800"))
    };
    let (equal, far_more) = (score(100), score(400));
    assert_eq!((number(&equal["wins"][1]), number(&far_more["wins"][0])), (2.0, 2.0), "{equal} {far_more}");
}

#[test]
fn an_attacker_with_no_way_in_is_attacked_in_the_end() {
    let folder = super::rampart(r#"gates: [(id: "gate", at: (0, 0))]"#);
    let red = [flag("a", "healers", (-150.0, 0.0), "")];
    let blue = [flag("b", "swordsmen", (30.0, 0.0), "")];
    folder
        .war(900.0, ("commander: Ai", &red), ("commander: Ai", &blue))
        .with(r#"gates: [(id: "gate", state: Locked, army: "Blue")]"#);
    assert_eq!(folder.json("simulate test")["winner"], "Blue");
}

#[test]
fn the_city_is_stormed_by_breaches_towers_and_ladders() {
    let folder = Folder::empty();
    let result = folder.json("simulate city --events events.jsonl");
    let soldiers: f64 = result["flags"].as_array().unwrap().iter().map(|flag| number(&flag["full_strength"])).sum();
    assert!(soldiers >= 10_000.0 && result["ended"] == "victory", "{soldiers} {}", result["ended"]);
    let events = folder.read("events.jsonl");
    for kind in ["breach", "gate_struck", "docked", "climbed"] {
        assert!(events.contains(&format!(r#""type":"{kind}""#)), "no `{kind}`");
    }
}

#[test]
fn an_attacker_whose_way_leads_out_by_one_gate_and_in_by_another_does_not_turn_back() {
    let gates = r#"gates: [(id: "near", at: (0, 0)), (id: "far", at: (0, -50))]"#;
    // A river inside the wall makes it a long way from the near gate to the goal.
    let river = r#"zones: [(terrain: "river", shape: Rect(at: (85, -25), size: (170, 8)))]"#;
    let folder = super::rampart(&format!("{gates}, {river}"));
    let red = [flag("a", "horse", (-60.0, 20.0), "")];
    let blue = [flag("b", "post", (190.0, 90.0), "")];
    let attacker = "commander: Ai, goals: [Hold(at: (30, -60), radius: 15, seconds: 10)]";
    folder
        .war(300.0, (attacker, &red), ("commander: Scripted", &blue))
        .with(r#"gates: [(id: "near", state: Open, army: "Blue"), (id: "far", state: Open, army: "Blue")]"#);
    assert_eq!(folder.json("simulate test")["winner"], "Red");
}
