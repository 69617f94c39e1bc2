//! Ground that harms or bars, and patches of it that abilities leave.

use crate::support::{Folder, assert_near, bystander, flag};

fn with_lava(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.terrain("lava", &format!("damage: 3, {fields}"));
    folder.data(
        "assets/abilities",
        "spill",
        r#"target: Ground, range: 50, cooldown: 99, leaves: Patch(terrain: "lava", radius: 15, lasts: 10)"#,
    );
    folder.unit("caster", r#"extends: "foot", abilities: ["spill"]"#);
    folder
}

#[test]
fn terrain_harms_each_soldier_each_second_past_armour_unless_he_is_spared_or_resists() {
    let folder = with_lava(r#"damage_type: "Fire", harms: Not("Fireproof")"#);
    folder.field(r#"zones: [(terrain: "lava", shape: Rect(at: (-50, 0), size: (60, 200)))]"#);
    let units = [
        ("plate", "armour: 50"),
        ("proof", r#"keywords: ["Fireproof"]"#),
        ("tough", r#"resistances: {"Fire": 0.5}"#),
        ("bird", "flies: true"),
    ];
    let red: Vec<_> = units
        .iter()
        .zip([-60.0, -20.0, 20.0, 60.0])
        .map(|((id, fields), z)| {
            folder.unit(id, &format!(r#"extends: "post", {fields}"#));
            flag(id, id, (-50.0, z), "")
        })
        .collect();
    let fought = folder.fight(20.0, &red, &[bystander()]);
    for ((id, _), share) in units.into_iter().zip([1.0, 0.0, 0.5, 0.0]) {
        assert_near(fought.damage_to(id), share * 3.0 * 20.0 * 20.0, share * 30.0);
    }
    assert!(folder.stdout("explain foot plate --terrain lava").contains("assets/terrain/lava.ron:1:"));
}

#[test]
fn a_flag_walks_into_range_of_the_place_and_the_patch_lasts_as_long_as_it_says() {
    let folder = with_lava("");
    let red = [flag("a", "caster", (-41.0, 0.0), r#"orders: [Cast(ability: "spill", at: (30, 0))]"#)];
    let fought = folder.fight(40.0, &red, &[flag("b", "post", (30.0, 0.0), "")]);
    assert_near(fought.at("a").x, -21.0, 0.6);
    assert_eq!(fought.events_of("cast")[0]["at"], serde_json::json!([30.0, 0.0]));
    assert_near(fought.damage_to("b"), 3.0 * 20.0 * 10.0, 30.0);
    assert!(fought.each("a", "time").iter().all(|time| (0.0..10.1).contains(&(time - fought.when("cast", "a")))));

    for (order, cause) in
        [(r#"Cast(ability: "spill", target: "b")"#, "aimed at the ground"), (r#"Cast(ability: "spill")"#, "needs `at`")]
    {
        folder.scenario(
            40.0,
            &[flag("a", "caster", (0.0, 0.0), &format!("orders: [{order}]"))],
            &[flag("b", "post", (30.0, 0.0), "")],
        );
        assert!(folder.failure("check").contains(cause), "{order}");
    }
}

#[test]
fn a_march_goes_round_harmful_ground_whether_it_is_the_fields_or_a_patch() {
    let folder = with_lava("");
    folder.unit("frail", r#"extends: "foot", health: 100, speed: 6"#);
    let marcher = flag("b", "frail", (60.0, 0.0), "orders: [Move(to: (-30, 0))]");
    let caster = flag("a", "caster", (15.0, 45.0), r#"orders: [Cast(ability: "spill", at: (15, 0))]"#);
    let round_a_patch = folder.fight(30.0, &[caster], std::slice::from_ref(&marcher));
    folder.field(r#"zones: [(terrain: "lava", shape: Circle(at: (15, 0), radius: 15))]"#);
    for fought in [round_a_patch, folder.fight(30.0, &[flag("a", "post", (-190.0, 90.0), "")], &[marcher])] {
        assert_near(fought.at("b").x, -30.0, 1.0);
        // Straight across, it would lose 300.
        assert!(fought.damage_to("b") < 60.0, "{}", fought.damage_to("b"));
    }
}

#[test]
fn only_those_for_whom_it_is_passable_cross_deep_water() {
    let folder = Folder::new();
    folder
        .terrain("deep", r#"passable: false, passable_for: "Amphibious""#)
        .unit("frogs", r#"extends: "foot", keywords: ["Amphibious"]"#);
    folder.field(r#"zones: [(terrain: "deep", shape: Rect(at: (0, 0), size: (20, 400)))]"#);
    let red = [("frogs", -30.0), ("foot", 30.0)]
        .map(|(unit, z)| flag(unit, unit, (-30.0, z), &format!("orders: [Move(to: (30, {z}))]")));
    let fought = folder.fight(40.0, &red, &[bystander()]);
    assert_near(fought.at("frogs").x, 30.0, 0.5);
    assert!(fought.at("foot").x < -10.0 && fought.soldiers_at_the_end("frogs").iter().all(|at| at.x > 25.0));
    folder.scenario(9.0, &[flag("a", "frogs", (0.0, 0.0), "")], &[bystander()]).stdout("check");
    assert!(
        folder
            .scenario(9.0, &[flag("a", "foot", (0.0, 0.0), "")], &[bystander()])
            .failure("check")
            .contains("this Flag stands")
    );
}

#[test]
fn the_ai_aims_a_patch_at_the_enemy_and_steps_out_of_one() {
    let folder = with_lava("");
    folder.data(
        "assets/abilities",
        "spill",
        r#"target: Ground, range: 150, cooldown: 999, leaves: Patch(terrain: "lava", radius: 15, lasts: 60)"#,
    );
    folder.unit("caster", r#"extends: "post", abilities: ["spill"]"#).unit("frail", r#"extends: "gun", health: 300"#);
    let burnt = |commander| {
        folder.war(
            60.0,
            ("", &[flag("a", "caster", (-40.0, 0.0), "")]),
            (commander, &[flag("b", "frail", (40.0, 0.0), "")]),
        );
        folder.with(r#"rules: "bare""#).simulate("test").damage_to("b")
    };
    let [standing, stepping_out] = ["commander: Scripted", "commander: Ai"].map(burnt);
    assert!(standing > 2000.0 && stepping_out < standing / 4.0, "{standing}, {stepping_out}");
}

#[test]
fn a_battle_of_every_faction_is_recorded_and_resumed_with_the_same_end() {
    let folder = Folder::new();
    let army = |x: f64, units: [&str; 6]| -> Vec<_> {
        units.iter().zip(-3..).map(|(unit, row)| flag(unit, unit, (x, f64::from(row) * 22.0), "")).collect()
    };
    let red = army(-45.0, ["kings_guard", "longbowmen", "fire_priests", "keg_runners", "drakes", "khan"]);
    let blue = army(45.0, ["vampires", "ghouls", "bats", "shamans", "barrow_knights", "berserkers"]);
    folder.war(90.0, ("", &red), ("", &blue));
    let whole = folder.simulate("test --record whole.flagfall");
    let laid = crate::support::number(&whole.events_of("patch")[0]["time"]);
    folder.stdout("replay whole.flagfall --verify");
    folder.stdout(&format!("simulate test --until {} --record part.flagfall", laid + 2.0));
    assert_eq!(folder.json("simulate part.flagfall")["hash"], whole.result["hash"]);
}

#[test]
fn swimmers_can_duel_in_a_river_and_others_cannot() {
    let folder = Folder::empty();
    assert_eq!(
        folder.json("duel fenmen fenmen --soldiers 36 12 --terrain river --runs 2")["wins"],
        serde_json::json!([2, 0])
    );
    assert!(folder.failure("duel fenmen knights --terrain river").contains("`knights` cannot stand on `river`"));
}
