//! The same seed gives the same battle.

use std::{env, fs, path::PathBuf};

use serde_json::Value;

use crate::support::{Folder, checkout, files_under, flag};

fn with_dice() -> Folder {
    let folder = Folder::new();
    folder.unit("swordsmen", r#"extends: "swordsmen", attacks: [(name: "Sword", damage: "1d3", cooldown: 2)]"#);
    folder
}

#[test]
fn a_seed_gives_one_hash_on_every_run_with_subunits_and_without() {
    let folder = with_dice();
    let without = |seed: u32| {
        serde_json::from_str::<Value>(&folder.stdout(&format!("simulate crossing --json --seed {seed}"))).unwrap()
    };
    let first = without(7);
    for _ in 0..3 {
        assert_eq!(without(7), first);
    }
    assert_eq!(folder.simulate("crossing --seed 7").result, first);
    assert_ne!(without(8)["hash"], first["hash"]);
}

#[test]
fn no_side_gains_from_being_listed_first() {
    let folder = with_dice();
    let west = [flag("w", "swordsmen", (-20.0, 3.0), r#"orders: [Attack(target: "e")]"#)];
    let east = [flag("e", "swordsmen", (25.0, -8.0), r#"orders: [Attack(target: "w")]"#)];
    let (one, other) = (folder.fight(200.0, &west, &east), folder.fight(200.0, &east, &west));
    assert_eq!(one.result["ticks"], other.result["ticks"]);
    for (id, key) in [("w", "health"), ("e", "health"), ("w", "at"), ("e", "at")] {
        assert_eq!(one.flag(id)[key], other.flag(id)[key]);
    }
}

/// After a change that is meant to alter battles or their state, `UPDATE=1 scripts/test golden` renews the file.
#[test]
fn each_shipped_scenario_ends_with_its_golden_hash() {
    let folder = Folder::empty();
    let line = |path: PathBuf| {
        let id = path.file_stem().unwrap().to_str().unwrap();
        let until = match id {
            "hundred_thousand" | "cannae" => "--until 20",
            "city" => "--until 160",
            "city_defence" => "--until 20",
            "million" => "--until 2",
            _ => "",
        };
        let result = folder.json(&format!("simulate {id} {until}"));
        format!("{id} {} after {} ticks\n", result["hash"].as_str().unwrap(), result["ticks"])
    };
    let hashes: String = files_under(&checkout("assets/scenarios")).into_iter().map(line).collect();
    let golden = checkout("tests/golden_hashes.txt");
    if env::var_os("UPDATE").is_some() {
        fs::write(&golden, &hashes).unwrap();
    }
    assert_eq!(hashes, fs::read_to_string(golden).unwrap(), "if that is meant, run `UPDATE=1 scripts/test golden`");
}
