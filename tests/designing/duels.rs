//! `duel`, and the expectations that are fought by it.

use serde_json::json;

use crate::support::{Folder, assert_near, checkout, number};

#[test]
fn a_duel_is_the_battle_that_simulate_fights() {
    let folder = Folder::new();
    folder.unit("strong", r#"extends: "foot", health: 10"#).unit("weak", r#"extends: "strong", soldiers: 12"#);
    let duel = folder.json("duel strong weak --rules bare --runs 3");
    let army = |id, x, other| [crate::support::flag(id, id, (x, 0.0), &crate::support::attack(other))];
    let fought = folder.fight(600.0, &army("strong", -17.0, "weak"), &army("weak", 17.0, "strong")).result;
    assert_eq!((&duel["runs"], &duel["wins"], &duel["draws"]), (&json!(3), &json!([3, 0]), &json!(0)));
    assert_eq!(number(&duel["survivors"][0]), number(&fought["flags"][0]["living"]));
    assert_near(number(&duel["mean_seconds"]), number(&fought["seconds"]), 1e-9);
    assert_near(number(&duel["interval"][0][0]), 0.4385, 1e-3);
}

#[test]
fn a_mirror_is_even_on_any_number_of_threads() {
    let folder = Folder::empty();
    let on = |threads| {
        folder.command("duel axemen axemen --runs 60 --json").env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert_eq!(on("1"), on("3"));
    let duel: serde_json::Value = serde_json::from_slice(&on("2")).unwrap();
    assert!((18.0..=42.0).contains(&number(&duel["wins"][0])), "{duel}");
}

#[test]
fn cost_ground_and_numbers_each_change_a_duel() {
    let folder = Folder::new();
    folder.unit(
        "dear",
        r#"extends: "foot", health: 10, cost: 300, modifiers: [(stat: DamageDealt, percent: 2000, terrain: "marsh")]"#,
    );
    folder.unit("cheap", r#"extends: "foot", soldiers: 10, health: 10, cost: 50"#);
    let duel = |options: &str| folder.json(&format!("duel dear cheap --rules bare --runs 1 {options}"));
    assert_eq!(duel("")["wins"], json!([1, 0]));
    assert_eq!((&duel("--equal-cost")["soldiers"], &duel("--equal-cost")["wins"]), (&json!([20, 60]), &json!([0, 1])));
    assert_eq!(duel("--equal-cost --terrain marsh")["wins"], json!([1, 0]));
    assert_eq!(
        (&duel("--break-even")["break_even"], &duel("--break-even --soldiers 1 37")["break_even"]),
        (&json!(11), &json!(38))
    );
    assert!(folder.failure("duel dear cheap --terrain river").contains("`dear` cannot stand on `river`"));
}

#[test]
fn they_start_beyond_the_longer_range() {
    let folder = Folder::new();
    folder.unit(
        "sniper",
        r#"extends: "post", soldiers: 1, attacks: [(name: "Shot", damage: 1e9, cooldown: 1, range: 300)]"#,
    );
    let duel = folder.json("duel sniper foot --rules bare --runs 1");
    assert_near(number(&duel["mean_seconds"]), 2.5, 0.2);
}

#[test]
fn an_expectation_that_fails_is_a_fault_at_its_line() {
    let folder = Folder::new();
    let claims =
        "expectations: [\nBeats(unit: \"spearmen\"),\nLosesTo(unit: \"archers\", percent: 90, equal_cost: false)]";
    folder
        .unit("giants", &format!(r#"extends: "swordsmen", health: 5000, {claims}"#))
        .unit("child", r#"extends: "giants""#);
    assert!(folder.stdout("check").starts_with("No faults"));
    let error = folder.failure("check --expectations giants child");
    assert!(
        error.contains("units/giants.ron:3:1")
            && error.contains("lose to archers at least 90%")
            && error.contains("1 fault"),
        "{error}"
    );
    let trials = &folder.json("check --expectations giants")["expectations"];
    assert_eq!((&trials[0]["holds"], &trials[1]["holds"]), (&json!(true), &json!(false)));
}

#[test]
fn each_shipped_unit_beats_some_and_loses_to_some_at_equal_cost() {
    let output =
        Folder::empty().command("check --strict --expectations --json").current_dir(checkout("")).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success(), "{:#}", report["faults"]);
    for file in crate::support::files_under(&checkout("units")) {
        let (unit, trials) = (file.file_stem().unwrap().to_str().unwrap(), report["expectations"].as_array().unwrap());
        for claim in ["beat", "lose"] {
            let is_made = |trial: &serde_json::Value| {
                trial["unit"] == unit && trial["claim"].as_str().unwrap().starts_with(claim)
            };
            assert!(trials.iter().any(is_made), "{unit} has no claim to {claim}");
        }
        assert!(!std::fs::read_to_string(&file).unwrap().contains("equal_cost"));
    }
}

#[test]
fn equal_cost_holds_when_the_cheaper_would_need_more_soldiers_than_a_flag_has() {
    let folder = Folder::new();
    folder.unit("dear", r#"extends: "gun", soldiers: 20, cost: 100000"#);
    folder.unit("cheap", "soldiers: 10, health: 0.001, speed: 0, cost: 10");
    assert_eq!(folder.json("duel dear cheap --equal-cost --runs 1 --rules bare")["soldiers"], json!([2, 10_000]));
}
