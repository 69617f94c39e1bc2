//! Weapons are used with sense, by a Flag left alone and by the AI.

use crate::support::{Folder, Fought, attack, flag, number};

const COMMANDERS: [&str; 4] = ["commander: Scripted", "difficulty: Rush", "difficulty: Easy", "difficulty: Hard"];

fn fight(folder: &Folder, seconds: f64, commander: &str, red: &[String], blue: &[String]) -> Fought {
    folder.war(seconds, (commander, red), ("commander: Scripted", blue)).with(r#"rules: "bare""#).simulate("test")
}

fn rangers(resistance: f64) -> Folder {
    let folder = Folder::new();
    let weapons = r#"(name: "Bow", damage: 5, cooldown: 2, range: 50, damage_type: "Pierce"),
        (name: "Dirk", damage: 5, cooldown: 1, damage_type: "Pierce"), (name: "Mace", damage: 10, cooldown: 1)"#;
    folder.unit("rangers", &format!(r#"extends: "foot", attacks: [{weapons}]"#));
    folder.unit("statues", &format!(r#"soldiers: 10, health: 50, speed: 0, resistances: {{"Pierce": {resistance}}}"#));
    folder
}

#[test]
fn a_flag_closes_to_use_the_weapon_that_hurts_and_never_one_that_cannot_or_that_heals() {
    for resistance in [0.0, -1.0] {
        let scripts = [attack("b"), "orders: [AttackMove(to: (60, 10))]".into(), r#"stance: "berserk""#.into()];
        let cases = scripts.map(|fields| (COMMANDERS[0], fields)).into_iter();
        for (commander, fields) in cases.chain(COMMANDERS[1..].iter().map(|ai| (*ai, String::new()))) {
            let (red, blue) = ([flag("a", "rangers", (-20.0, 0.0), &fields)], [flag("b", "statues", (20.0, 0.0), "")]);
            let fought = fight(&rangers(resistance), 60.0, commander, &red, &blue);
            assert_eq!(fought.result["winner"], "Red", "{commander} {fields}");
            assert!(fought.attacks_by("a").iter().all(|attack| attack["attack"] == "Mace"), "{commander} {fields}");
        }
    }
}

#[test]
fn a_shooter_passes_over_a_nearer_enemy_whom_it_cannot_hurt() {
    for commander in COMMANDERS {
        let blue = [flag("b", "statues", (10.0, 0.0), ""), flag("c", "men", (25.0, 20.0), "")];
        let folder = rangers(-1.0);
        let fought = fight(
            folder.unit("men", "soldiers: 10, health: 50, speed: 0"),
            5.0,
            commander,
            &[flag("a", "rangers", (-20.0, 0.0), "")],
            &blue,
        );
        assert!(
            fought.damage_to("c") > 0.0 && fought.attacks_by("a").iter().all(|attack| attack["to"] == "c"),
            "{commander}"
        );
    }
}

#[test]
fn a_weapon_that_hurts_only_on_a_high_roll_is_still_used() {
    let folder = Folder::new();
    folder.unit("sling", r#"extends: "foot", attacks: [(name: "Sling", damage: "1d10", cooldown: 1, range: 99)]"#);
    folder.unit("plated", r#"extends: "post", armour: 8"#);
    let fought = folder.fight(3.0, &[flag("a", "sling", (-20.0, 0.0), "")], &[flag("b", "plated", (20.0, 0.0), "")]);
    assert!(fought.damage_to("b") > 0.0);
}

fn engine(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.unit(
        "engine",
        &format!(r#"extends: "foot", attacks: [(name: "Stone", damage: 1, cooldown: 1, range: 100, {fields})]"#),
    );
    folder
}

#[test]
fn an_engine_backs_out_of_its_least_range_unless_it_is_told_to_hold() {
    let shoots = |commander: &str, fields: &str| {
        let (red, blue) = ([flag("a", "engine", (-8.0, 0.0), fields)], [flag("b", "post", (8.0, 0.0), "")]);
        let fought = fight(&engine("min_range: 25"), 30.0, commander, &red, &blue);
        assert!(fought.at("a").x > -35.0, "it backs off no farther than it must");
        fought.damage_to("b") > 0.0
    };
    assert!(COMMANDERS.iter().all(|commander| shoots(commander, "")) && shoots(COMMANDERS[0], &attack("b")));
    assert!(!shoots(COMMANDERS[0], "orders: [Hold]"));

    let folder = engine("min_range: 25");
    let sapper = flag("a", "engine", (-8.0, 0.0), r#"orders: [Breach(gate: "g")]"#);
    let fought = folder.field(r#"gates: [(id: "g", at: (0, 0))]"#).fight(
        30.0,
        &[sapper],
        &[flag("b", "post", (190.0, 0.0), "")],
    );
    assert!(fought.total("gate_struck", "damage") > 0.0);
}

#[test]
fn an_attack_move_is_not_driven_from_its_way_by_its_least_range() {
    let folder = engine("min_range: 25");
    folder.unit("walker", r#"extends: "post", speed: 1"#);
    let red = [flag("a", "engine", (0.0, 0.0), "orders: [AttackMove(to: (0, 90))]")];
    let fought = folder.fight(60.0, &red, &[flag("b", "walker", (20.0, 0.0), r#"orders: [Attack(target: "a")]"#)]);
    assert!(fought.path("a").iter().all(|at| at.x > -5.0));
}

#[test]
fn no_blast_is_chosen_that_costs_friends_more_than_foes() {
    let folder = engine("area: 12");
    folder.data(
        "assets/abilities",
        "fire",
        "target: Enemy, range: 99, area: 12, cooldown: 2, damage: 1, automatic: true",
    );
    folder.unit("witch", r#"extends: "post", abilities: ["fire"]"#);
    for unit in ["engine", "witch"] {
        let damage = |commander: &str, fields: &str, z: f64| {
            let red = [
                flag("a", unit, (-40.0, 0.0), fields),
                flag("f1", "post", (20.0, z), ""),
                flag("f2", "post", (20.0, -z), ""),
            ];
            let fought = fight(&folder, 8.0, commander, &red, &[flag("b", "post", (20.0, 0.0), "")]);
            [fought.damage_to("b") > 0.0, fought.damage_to("f1") > 0.0]
        };
        for commander in COMMANDERS {
            assert_eq!(
                [damage(commander, "", 12.0), damage(commander, "", 40.0)],
                [[false, false], [true, false]],
                "{unit}, {commander}"
            );
        }
        let order =
            if unit == "engine" { attack("b") } else { r#"orders: [Cast(ability: "fire", target: "b")]"#.into() };
        assert_eq!(damage(COMMANDERS[0], &order, 12.0), [true, true], "an order is obeyed");
    }
}

#[test]
fn skirmishers_and_the_ai_judge_by_a_range_as_modified() {
    let paths =
        [("range: 60", ""), ("range: 10", "(stat: Range, add: 50)"), ("range: 120", "(stat: Range, percent: -50)")];
    for (commander, fields) in [(COMMANDERS[0], "orders: [Skirmish]"), (COMMANDERS[3], "")] {
        let paths = paths.map(|(range, modifier)| {
            let folder = Folder::new();
            let weapons =
                format!(r#"(name: "Bow", damage: 1, cooldown: 1, {range}), (name: "Knife", damage: 2, cooldown: 1)"#);
            folder
                .unit("bows", &format!(r#"extends: "foot", speed: 4, attacks: [{weapons}], modifiers: [{modifier}]"#));
            let (red, blue) = ([flag("a", "bows", (0.0, 0.0), fields)], [flag("b", "foot", (70.0, 0.0), &attack("a"))]);
            let fought = fight(&folder, 50.0, commander, &red, &blue);
            assert!(
                fought.attacks_by("b").is_empty() && number(&fought.attacks_by("a")[0]["time"]) < 6.0,
                "{commander} {range}"
            );
            fought.path("a")
        });
        assert!(paths[0] == paths[1] && paths[0] == paths[2], "{commander}");
    }
}
