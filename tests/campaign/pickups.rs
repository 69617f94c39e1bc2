//! What lies on the field, and who takes it.

use serde_json::json;

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

fn fight(folder: &Folder, pickup: &str, red: &[String], blue: &[String]) -> Fought {
    folder
        .scenario(30.0, red, blue)
        .with(&format!(r#"pickups: [(id: "box", {pickup})]"#))
        .simulate("test --record kept")
}

#[test]
fn a_flag_that_stands_there_long_enough_takes_it() {
    let folder = Folder::new();
    let walk = |to: u32| [flag("a", "foot", (-20.0, 0.0), &format!("orders: [Move(to: ({to}, 0))]"))];
    let stayed = fight(&folder, "at: (0, 0), takes: 8, reach: 1", &walk(0), &[bystander()]);
    assert_eq!(stayed.result["pickups"], json!([{"id": "box", "state": "taken", "by": "a", "at": null}]));
    let came = stayed.path("a").iter().position(|at| at.x > -2.0).unwrap() as f64;
    assert_near(stayed.when("picked_up", "a"), came + 7.5, 0.6);
    assert!(folder.stdout("replay kept --verify").contains("as it was recorded"));
    let passed = fight(&folder, "at: (0, 0), takes: 8, reach: 1", &walk(30), &[bystander()]);
    assert_eq!(passed.result["pickups"], json!([{"id": "box", "state": "lying", "by": null, "at": [0.0, 0.0]}]));
}

#[test]
fn nobody_takes_it_in_a_melee_or_with_an_enemy_there_too() {
    let (folder, red) = (Folder::new(), [flag("a", "foot", (-1.2, 0.0), "")]);
    let state = |at: &str, enemy: f64| {
        let blue = [flag("b", "foot", (enemy, 0.0), "")];
        fight(&folder, &format!("at: {at}, reach: 2"), &red, &blue).result["pickups"][0]["state"].clone()
    };
    assert_eq!([state("(-3.5, 0)", 1.2), state("(1, 0)", 3.5), state("(1, 0)", 20.0)], ["lying", "lying", "taken"]);
}

#[test]
fn it_is_taken_only_by_those_whom_it_is_for() {
    let folder = Folder::new();
    let army = |name: &str, side: &str, x: f64| {
        format!(
            r#"(name: "{name}", side: "{side}", commander: Scripted, flags: [{}])"#,
            flag(name, "post", (x, 0.0), "")
        )
    };
    let armies = [army("near", "A", 0.0), army("ally", "A", -15.0), army("foe", "B", 150.0)].join(",");
    let taker = |whose: &str| {
        let pickups = format!(r#"pickups: [(id: "box", at: (0, 0), reach: 20, {whose})]"#);
        folder.data(
            "assets/scenarios",
            "test",
            &format!(r#"battlefield: "plain", time_limit: 9, armies: [{armies}], {pickups}"#),
        );
        folder.json("simulate test")["pickups"][0]["by"].clone()
    };
    let whose =
        ["", r#"takers: Side, owner: "ally""#, r#"takers: Owner, owner: "ally""#, r#"takers: Side, owner: "foe""#];
    assert_eq!(whose.map(taker), [json!("near"), json!("near"), json!("ally"), json!(null)]);
}

#[test]
fn it_falls_where_its_flag_is_destroyed_and_decays() {
    let folder = Folder::new();
    folder.unit("straw", r#"extends: "post", health: 3"#);
    let (red, blue) =
        ([flag("a", "gun", (-50.0, 0.0), &attack("b"))], [flag("b", "straw", (20.0, 5.0), ""), bystander()]);
    let lying = fight(&folder, r#"dropped_by: "b""#, &red, &blue);
    assert_eq!(
        (lying.when("dropped", "b"), &lying.result["pickups"][0]["at"]),
        (lying.when("destroyed", "b"), &json!([20.0, 5.0]))
    );
    let gone = fight(&folder, r#"dropped_by: "b", lasts: 10"#, &red, &blue);
    assert_near(number(&gone.events_of("decayed")[0]["time"]), gone.when("dropped", "b") + 10.0, 1e-6);
    assert_eq!(gone.result["pickups"][0]["state"], "decayed");
    assert_eq!(gone.result["flags"], lying.result["flags"]);
    assert_eq!(fight(&folder, r#"dropped_by: "a""#, &red, &blue).result["pickups"][0]["state"], "carried");
}

#[test]
fn the_ai_fetches_one_unless_an_enemy_is_near_it() {
    let folder = Folder::new();
    let state = |enemy: (f64, f64)| {
        folder.war(
            25.0,
            ("", &[flag("a", "swordsmen", (-150.0, 0.0), "")]),
            ("commander: Scripted", &[flag("b", "post", enemy, "")]),
        );
        folder.with(r#"pickups: [(id: "box", at: (-175, 0))]"#).json("simulate test")["pickups"][0]["state"].clone()
    };
    assert_eq!([state((150.0, 0.0)), state((-160.0, 25.0))], ["taken", "lying"]);
}

#[test]
fn a_bad_one_is_a_fault() {
    for (pickup, cause) in [
        ("", "needs either `at` or `dropped_by`"),
        (r#"dropped_by: "bystandr""#, "did you mean `bystander`?"),
        ("at: (900, 0)", "off the field"),
        ("at: (0, 0), takers: Owner", "has an `owner` if"),
        (r#"at: (0, 0)), (id: "Box", at: (1, 1)"#, "two pickups are called `Box`"),
    ] {
        let folder = Folder::new();
        let error = folder
            .scenario(1.0, &[], &[bystander()])
            .with(&format!(r#"pickups: [(id: "box", {pickup})]"#))
            .failure("check");
        assert!(error.contains(cause), "{error}");
    }
}
