//! The enemy's general.

use bevy::math::DVec2;
use serde_json::Value;

use super::orders;
use crate::support::{Folder, Fought, attack, flag, number};

const SCRIPTED: &str = "commander: Scripted";

fn column(units: &[&str], prefix: &str, x: f64, fields: impl Fn(usize) -> String) -> Vec<String> {
    let z = |index: usize| (index as f64 - (units.len() - 1) as f64 / 2.0) * 22.0;
    units
        .iter()
        .enumerate()
        .map(|(index, unit)| flag(&format!("{prefix}{index}"), unit, (x, z(index)), &fields(index)))
        .collect()
}

fn fight(folder: &Folder, seconds: f64, (fields, own): (&str, &[&str]), blue: &[String]) -> Fought {
    folder.war(seconds, (fields, &column(own, "r", -100.0, |_| String::new())), (SCRIPTED, blue)).simulate("test")
}

fn tournament(arguments: &str) -> Value {
    serde_json::from_str(&Folder::empty().stdout(&format!("tournament {arguments} --json"))).unwrap()
}

#[test]
fn hard_beats_a_rush_and_easy_on_generated_fields() {
    // A slice of the measure in the manual, and held to the same shares.
    for (rival, share) in [("rush", 0.85), ("easy", 0.75)] {
        let tally = tournament(&format!("hard {rival} --battles 40"));
        assert!(number(&tally["wins"][0]) >= 40.0 * share && tally["time_limits"] == 0, "{rival}: {tally}");
    }
}

#[test]
fn a_tournament_swaps_sides_and_refuses_what_it_cannot_fight() {
    assert_eq!(tournament("rush rush --battles 4 --budget 400")["wins"].to_string(), "[2,2]");
    assert!(Folder::empty().failure("tournament hard easy --budget 5").contains("buys no unit"));
    assert!(Folder::empty().failure("tournament hard easy --rules standrad").contains("did you mean `standard`"));
}

#[test]
fn it_deploys_a_line_with_archers_behind_it_and_horse_on_the_wings() {
    let zone = "deployment: Rect(at: (-120, 0), size: (100, 180))";
    let units = ["archers", "spearmen", "knights", "light_horse", "swordsmen", "archers", "general"];
    let fought = fight(&Folder::new(), 1.0, (zone, &units), &[flag("b", "swordsmen", (150.0, 0.0), "")]);
    let at: Vec<DVec2> = (0..units.len()).map(|index| fought.path(&format!("r{index}"))[0]).collect();
    assert!((at[1].x - at[4].x).abs() < 2.0 && (at[1].y - at[4].y).abs() < 20.0, "{at:?}");
    assert!([0, 5, 6].iter().all(|index| at[*index].x < at[1].x - 8.0 && at[*index].y.abs() < 15.0), "{at:?}");
    assert!(at[2].y < -25.0 && at[3].y > 25.0, "{at:?}");
}

#[test]
fn hard_takes_a_height_or_a_wood_and_normal_does_not() {
    let zone = "deployment: Rect(at: (-110, 0), size: (120, 190))";
    let blue = column(&["swordsmen", "archers", "archers"], "b", 150.0, |_| String::new());
    for ground in [
        "hills: [(at: (-110, 40), radius: 45, height: 9)]",
        r#"zones: [(terrain: "forest", shape: Rect(at: (-100, 42), size: (30, 60)))]"#,
    ] {
        let aside = |difficulty: &str| {
            let fought = fight(
                Folder::new().field(ground),
                1.0,
                (&format!("{zone}, difficulty: {difficulty}"), &["swordsmen", "spearmen", "archers"]),
                &blue,
            );
            (fought.path("r0")[0].y + fought.path("r1")[0].y) / 2.0
        };
        assert!(aside("Hard") > 25.0 && aside("Normal").abs() < 3.0, "{ground}: {}", aside("Hard"));
    }
}

#[test]
fn it_advances_in_line_at_the_pace_of_the_slowest() {
    for difficulty in ["Easy", "Hard"] {
        let blue = [flag("b", "post", (150.0, 0.0), "")];
        let folder = Folder::new();
        folder.unit("post", r#"extends: "swordsmen""#);
        let fought =
            fight(&folder, 90.0, (&format!("difficulty: {difficulty}"), &["axemen", "pikemen", "swordsmen"]), &blue);
        assert!(fought.at("r1").x > -10.0, "{difficulty}: {}", fought.at("r1"));
        assert!(["r0", "r2"].iter().all(|id| (fought.at(id).x - fought.at("r1").x).abs() < 6.0), "{difficulty}");
    }
}

#[test]
fn it_matches_the_counters_of_a_roster_that_it_has_never_seen() {
    let folder = Folder::new();
    for (unit, prey) in [("stone", "Shears"), ("paper", "Stone"), ("shears", "Paper")] {
        folder.unit(unit, &format!(r#"extends: "foot", keywords: ["{unit}"], modifiers: [(stat: DamageDealt, percent: 150, against: "{prey}")]"#));
    }
    // Neither stands opposite the one that it beats.
    let fought = |difficulty: &str| {
        let blue = column(&["paper", "shears"], "b", -65.0, |_| format!("facing: 180, {}", orders("Hold")));
        let fought = fight(&folder, 40.0, (&format!("difficulty: {difficulty}"), &["stone", "shears"]), &blue);
        ["r0", "r1"].map(|id| fought.attacks_by(id)[0]["to"].as_str().unwrap().to_owned())
    };
    assert_eq!((fought("Normal"), fought("Easy")), (["b1", "b0"].map(String::from), ["b0", "b1"].map(String::from)));
}

#[test]
fn its_horse_wait_for_the_line_to_hold_the_enemy_and_then_take_him_in_the_flank() {
    let blue = [flag("b", "pikemen", (-40.0, 0.0), &format!("facing: 180, {}", orders("Hold")))];
    let fought = fight(&Folder::new(), 90.0, ("", &["swordsmen", "knights"]), &blue);
    let charge = fought.attacks_by("r1")[0];
    assert!(number(&charge["time"]) > fought.each("r0", "time")[0]);
    assert!(charge["how"].to_string().contains("Flank") || charge["how"].to_string().contains("Rear"), "{charge}");
}

#[test]
fn it_waits_behind_a_bridge_for_an_enemy_who_is_coming() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (-60, 0), size: (14, 400))), (terrain: "bridge", shape: Rect(at: (-60, 30), size: (18, 8)))]"#);
    let blue = column(&["swordsmen", "swordsmen"], "b", 60.0, |_| attack("r0"));
    let fought = fight(&folder, 75.0, ("", &["swordsmen", "spearmen"]), &blue);
    let met = number(&fought.events_of("attack")[0]["time"]) as usize;
    for id in ["r0", "r1"] {
        assert!(
            fought.path(id)[..=met].iter().all(|at| at.x < -67.0)
                && fought.path(id)[met].distance([-70.0, 30.0].into()) < 20.0,
            "{id}"
        );
    }
}

#[test]
fn hard_keeps_a_reserve_until_the_lines_have_met() {
    let blue = column(&["swordsmen"; 4], "b", -10.0, |index| {
        format!("facing: 180, {}", orders(&format!("AttackMove(to: (-150, {}))", index as i32 * 17 - 25)))
    });
    let zone = "difficulty: Hard, deployment: Rect(at: (-120, 0), size: (80, 160))";
    let fought = fight(&Folder::new(), 100.0, (zone, &["swordsmen"; 5]), &blue);
    let met = number(&fought.events_of("attack")[0]["time"]) as usize;
    let mut line: Vec<_> = (0..5).map(|index| format!("r{index}")).map(|id| (fought.path(&id)[met].x, id)).collect();
    line.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(line[0].0 < line[1].0 - 8.0 && !fought.attacks_by(&line[0].1).is_empty(), "{line:?}");
}

#[test]
fn it_takes_the_point_that_it_must_hold_and_leaves_the_enemy_alone() {
    let fought = fight(
        &Folder::new(),
        200.0,
        ("goals: [Hold(at: (-60, 60), seconds: 20)]", &["spearmen", "archers"]),
        &[flag("b", "swordsmen", (90.0, -60.0), "")],
    );
    assert_eq!((&fought.result["by"], fought.events_of("attack").len()), (&"hold".into(), 0));
}

#[test]
fn no_difficulty_changes_a_stat() {
    let folder = Folder::new();
    let blows = ["Rush", "Easy", "Normal", "Hard"].map(|difficulty| {
        folder.war(
            30.0,
            (&format!("difficulty: {difficulty}"), &[flag("a", "foot", (-8.0, 0.0), "")]),
            (SCRIPTED, &[flag("b", "post", (8.0, 0.0), "")]),
        );
        let fought = folder.with(r#"rules: "bare""#).simulate("test");
        (fought.first_damage_by("a"), fought.attacks_by("a").len(), fought.flag("a")["health"].clone())
    });
    assert!(blows.iter().all(|blow| *blow == blows[0]) && blows[0].0 == 20.0, "{blows:?}");
}
