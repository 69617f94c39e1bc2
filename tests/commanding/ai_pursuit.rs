//! The AI gets at its enemy: through gates, by searching, and without standing off.

use crate::support::{Folder, Fought, flag, number};

const DIFFICULTIES: [&str; 4] = ["Rush", "Easy", "Normal", "Hard"];

fn hunt(field: &str, gates: &str, difficulty: &str, red: &[String], blue: &[String]) -> Fought {
    let folder = Folder::new();
    folder.field(field).unit("lord", "soldiers: 1, health: 100, speed: 6, morale: 1000");
    folder.war(600.0, (&format!("difficulty: {difficulty}"), red), ("commander: Scripted", blue));
    let fought = folder.with(&format!("gates: [{gates}]")).simulate("test");
    assert_eq!(fought.result["winner"], "Red", "{difficulty}: {}", fought.at("a"));
    fought
}

fn struck(fought: &Fought) -> Vec<&str> {
    let mut gates: Vec<_> =
        fought.events_of("gate_struck").iter().map(|event| event["gate"].as_str().unwrap()).collect();
    gates.dedup();
    gates
}

#[test]
fn it_breaks_the_gates_that_bar_its_way_and_no_other() {
    let field = r#"walls: [(points: [(0, -110), (0, 110)]), (points: [(45, -15), (75, -15), (75, 15), (45, 15), (45, -15)]),
            (points: [(-120, 30), (-90, 30), (-90, 60), (-120, 60), (-120, 30)])],
        gates: [(id: "shed", at: (-105, 30)), (id: "iron", at: (0, 0), resistances: {"Slash": 0}), (id: "outer", at: (0, 50), health: 900),
            (id: "keep", at: (45, 0), health: 900)]"#;
    let held = ["shed", "iron", "outer", "keep"].map(|id| format!(r#"(id: "{id}", army: "Blue")"#)).join(",");
    for difficulty in DIFFICULTIES {
        let fought = hunt(
            field,
            &held,
            difficulty,
            &[flag("a", "axemen", (-110.0, 0.0), "")],
            &[flag("b", "lord", (60.0, 0.0), "")],
        );
        assert_eq!(struck(&fought), ["outer", "keep"], "{difficulty}");
    }
}

#[test]
fn it_opens_a_gate_that_nobody_holds_unless_an_enemy_is_at_it() {
    let field = r#"walls: [(points: [(0, -110), (0, 110)], height: 6)], gates: [(id: "g", at: (0, 0), height: 6, health: 900)]"#;
    for difficulty in DIFFICULTIES {
        for (unit, x, gates) in [("swordsmen", 60.0, 0), ("crossbowmen", 60.0, 0), ("swordsmen", 6.0, 1)] {
            let fought =
                hunt(field, "", difficulty, &[flag("a", unit, (-40.0, 0.0), "")], &[flag("b", "lord", (x, 0.0), "")]);
            assert_eq!(struck(&fought).len(), gates, "{difficulty}, {unit}");
        }
    }
}

#[test]
fn it_finds_an_enemy_who_has_gone_out_of_sight() {
    let field = r#"hills: [(at: (100, 50), radius: 40, height: 18)], walls: [(points: [(150, -110), (150, -60), (185, -60)], height: 8)],
        zones: [(terrain: "forest", shape: Circle(at: (-150, 70), radius: 25)), (terrain: "thicket", shape: Circle(at: (20, -80), radius: 9))]"#;
    let places = [
        ((-160.0, 80.0), "orders: [Hide]"),
        ((22.0, -82.0), "orders: [Hide]"),
        ((160.0, -90.0), "arrives: 1"),
        ((150.0, 70.0), "arrives: 1"),
    ];
    for difficulty in DIFFICULTIES {
        for (at, fields) in places {
            let red = [flag("a", "swordsmen", (-60.0, -10.0), ""), flag("c", "spearmen", (-60.0, 10.0), "")];
            hunt(field, "", difficulty, &red, &[flag("b", "lord", at, fields)]);
        }
    }
}

#[test]
fn two_large_armies_come_to_blows() {
    let rows = [
        ["knights", "swordsmen", "pikemen", "axemen", "spearmen"],
        ["archers", "crossbowmen", "archers", "horse_archers", "general"],
    ];
    for (count, difficulty) in [(25, "Hard"), (25, "Normal"), (45, "Hard"), (60, "Hard")] {
        let army = |prefix: &str, side: f64| -> Vec<_> {
            let flag = |index: usize| {
                let at = (side * (90.0 + 16.0 * (index / 10) as f64), (index % 10) as f64 * 22.0 - 99.0);
                flag(&format!("{prefix}{index}"), rows[usize::from(index >= count * 4 / 5)][index % 5], at, "")
            };
            (0..count).map(flag).collect()
        };
        let (folder, commander) = (Folder::new(), format!("difficulty: {difficulty}"));
        folder.data("assets/battlefields", "plain", "size: (610, 520), hills: [(at: (0, 44), radius: 37, height: 9)]");
        folder.war(180.0, (&commander, &army("r", -1.0)), (&commander, &army("b", 1.0)));
        let result = folder.json("simulate test");
        let sum = |key: &str| result["flags"].as_array().unwrap().iter().map(|flag| number(&flag[key])).sum::<f64>();
        assert!(sum("living") < 0.85 * sum("full_strength"), "{count} {difficulty}: {} left", sum("living"));
    }
}

#[test]
fn its_relief_marches_to_where_the_garrison_fell() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 1, health: 1, speed: 0").unit("turret", r#"extends: "gun", speed: 0"#);
    let red = [flag("a", "men", (0.0, 0.0), ""), flag("relief", "foot", (-150.0, 0.0), "arrives: 5")];
    folder.war(
        200.0,
        ("goals: [Survive(seconds: 100)]", &red),
        ("commander: Scripted", &[flag("b", "turret", (90.0, 0.0), "")]),
    );
    let fought = folder.simulate("test");
    assert_eq!(
        (fought.living("a"), &fought.result["by"], number(&fought.result["seconds"])),
        (0.0, &"survival".into(), 100.0)
    );
}

#[test]
fn it_does_not_wait_for_its_second_wave_while_the_enemy_holds_out() {
    let folder = Folder::new();
    folder.unit("plodders", r#"extends: "pikemen", speed: 1.4"#);
    let wave = |index: i32| if index % 3 == 2 { "arrives: 60" } else { "" };
    let red: Vec<_> =
        (0..9).map(|n| flag(&format!("r{n}"), "plodders", (130.0, f64::from(n - 4) * 20.0), wave(n))).collect();
    let blue = [-20.0, 20.0].map(|z| flag(&format!("b{z}"), "spearmen", (-130.0, z), ""));
    folder.war(300.0, ("", &red), ("commander: Scripted, goals: [Survive(seconds: 240)]", &blue));
    assert_eq!(folder.simulate("test").result["winner"], "Red");
}

#[test]
fn it_gets_through_a_gate_to_the_point_that_it_must_hold() {
    for gates in ["", r#"(id: "g", army: "Blue")"#, r#"(id: "g", army: "Red")"#] {
        let folder = Folder::new();
        folder.field(r#"walls: [(points: [(0, -110), (0, 110)])], gates: [(id: "g", at: (0, 0), health: 900)]"#);
        let red = [flag("a", "axemen", (-40.0, 0.0), "")];
        let goal = "goals: [Hold(at: (60, 0), seconds: 5)]";
        folder.war(150.0, (goal, &red), ("commander: Scripted", &[flag("b", "post", (-190.0, 90.0), "")]));
        assert_eq!(folder.with(&format!("gates: [{gates}]")).simulate("test").result["by"], "hold", "{gates}");
    }
}

#[test]
fn an_enemy_whom_it_cannot_get_at_does_not_stop_its_search() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (100, 0), size: (20, 200))), (terrain: "forest", shape: Circle(at: (-100, 60), radius: 20))]"#);
    folder.unit("ghost", r#"extends: "post", resistances: {"Slash": 0}"#);
    for (unit, x) in [("post", 150.0), ("ghost", 30.0)] {
        let blue = [flag("seen", unit, (x, 0.0), ""), flag("b", "post", (-100.0, 60.0), "orders: [Hide]")];
        folder.war(400.0, ("", &[flag("a", "swordsmen", (-30.0, 0.0), "")]), ("commander: Scripted", &blue));
        assert!(folder.simulate("test").damage_to("b") > 0.0, "{unit}");
    }
}
