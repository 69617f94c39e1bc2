//! The three real battles, and the variants of them that the manual teaches with.

use crate::support::{Folder, checkout, number};

fn fight(scenario: &str, more: &str) -> serde_json::Value {
    let folder = Folder::empty();
    let mut command = folder.command(&format!("simulate {scenario} --json {more}"));
    serde_json::from_slice(&command.arg("--data").arg(checkout("docs/what_if")).output().unwrap().stdout).unwrap()
}

#[test]
fn each_has_its_numbers() {
    for (scenario, numbers) in [("hastings", [7e3, 7e3]), ("agincourt", [15e3, 7.5e3]), ("cannae", [86e3, 50e3])] {
        let result = fight(scenario, "--until 1");
        let flags = result["flags"].as_array().unwrap();
        let armies = flags.chunk_by(|a, b| a["army"] == b["army"]);
        for (army, wanted) in armies.zip(numbers) {
            let soldiers: f64 = army.iter().map(|flag| number(&flag["full_strength"])).sum();
            assert!((soldiers / wanted - 1.0).abs() < 0.05, "{scenario}: {soldiers}");
        }
    }
}

#[test]
fn each_goes_as_it_did_and_turns_without_its_reason() {
    for (scenario, winner) in [
        ("hastings", "Normandy"),
        ("hastings_with_no_flight", "England"),
        ("agincourt", "England"),
        ("agincourt_on_dry_ground", "France"),
        ("cannae", "Carthage"),
        ("cannae_with_idle_horse", "Rome"),
    ] {
        assert_eq!(fight(scenario, "")["winner"], winner, "{scenario}");
    }
}
