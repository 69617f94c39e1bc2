//! Levels, attributes, skills and items in a unit's file.

use serde_json::Value;

use crate::support::{Folder, assert_near, attack, flag, number};

/// Each attack of `foot`, which deals 10 every 2 s and has a shield, with these fields.
fn attacks(folder: &Folder, fields: &str) -> Vec<Value> {
    let club = r#"attacks: [(name: "Club", damage: 10, cooldown: 2)]"#;
    folder.rules("hit: D20").unit("it", &format!(r#"extends: "foot", keywords: ["Shield"], {club}, {fields}"#));
    folder.json("explain it post --rules bare").as_array().unwrap().clone()
}

fn stats(attack: &Value) -> [f64; 2] {
    ["accuracy", "dealt"].map(|stat| number(&attack[stat]["value"]))
}

fn armoury() -> Folder {
    let (folder, blade) = (Folder::new(), r#"attack: (name: "Blade", damage: 10, cooldown: 2)"#);
    folder.data("assets/items", "big", &format!("slot: Weapon, two_handed: true, {blade}"));
    folder.data("assets/items", "dirk", &format!("slot: OffHand, {blade}"));
    folder.data("assets/items", "mail", r#"slot: Armour, requires: (skill: "guard", rank: 3), keywords: ["Mailed"]"#);
    folder.data("assets/items", "rag", "slot: Banner");
    folder.data("assets/sets", "finery", r#"items: ["big", "rag"], modifiers: [(stat: Accuracy, add: 7)]"#);
    folder
}

#[test]
fn strength_adds_to_accuracy_and_damage_and_dexterity_to_defence() {
    let folder = Folder::new();
    for (strength, wanted) in [(10, [0.0, 10.0]), (16, [3.0, 13.0]), (13, [1.5, 11.5]), (6, [-2.0, 8.0])] {
        assert_eq!(stats(&attacks(&folder, &format!(r#"attributes: {{"strength": {strength}}}"#))[0]), wanted);
    }
    attacks(&folder, r#"attributes: {"Dexterity": 18}"#);
    assert_eq!(folder.json("explain foot it --rules bare")[0]["defence"]["value"], 14.0);
    let text = folder.stdout("explain foot it --rules bare");
    assert!(text.contains("Dexterity 18: +4 defence  (<shipped>/assets/progression/standard.ron:"), "{text}");
}

#[test]
fn levels_and_skills_are_modifiers_multiplied() {
    let folder = Folder::new();
    let worth = "accuracy: [(stat: Accuracy, add: 1)], strength: [(stat: DamageDealt, percent: 10)]";
    folder.file("assets/progression/standard.ron", format!(r#"(extends: "standard", {worth})"#));
    folder.data("assets/skills", "aim", "modifiers: [(stat: Accuracy, add: 0.25)]");
    assert_eq!(stats(&attacks(&folder, "level: 4")[0]), [3.0, 13.0]);
    assert_eq!(stats(&attacks(&folder, "level: 4, levels: (strength: 6)")[0]), [3.0, 15.0]);
    assert_eq!(stats(&attacks(&folder, r#"skills: {"aim": 10}"#)[0]), [2.5, 10.0]);
}

#[test]
fn a_two_handed_weapon_is_slower_and_has_half_again_the_strength_bonus() {
    let folder = armoury();
    let [blade] = &attacks(&folder, r#"attributes: {"Strength": 18}, items: ["big"]"#)[..] else {
        panic!("it keeps its club")
    };
    assert_eq!((&blade["attack"], stats(blade)), (&"Blade".into(), [4.0, 16.0]));
    let fought =
        folder.fight(25.0, &[flag("a", "it", (-1.2, 0.0), &attack("b"))], &[flag("b", "post", (2.0, 0.0), "")]);
    let times = fought.each("a", "time");
    assert_near(times[10] - times[0], 24.0, 0.051);
}

#[test]
fn two_weapons_have_their_own_timers_and_lose_accuracy() {
    let folder = armoury();
    let both =
        |fields: &str| attacks(&folder, &format!(r#"items: ["dirk"], {fields}"#)).iter().map(stats).collect::<Vec<_>>();
    assert_eq!(both(""), [[-2.0, 10.0], [-4.0, 10.0]]);
    assert_eq!(both(r#"skills: {"ambidexterity": 1}"#), [[-1.0, 10.0], [-2.0, 10.0]]);
    assert_eq!(both(r#"attributes: {"Strength": 18}"#), [[2.0, 14.0], [0.0, 12.0]]);
    folder.data("assets/items", "dirk", r#"slot: OffHand, attack: (name: "Dirk", damage: 1, cooldown: 0.5)"#);
    let fought =
        folder.fight(20.0, &[flag("a", "it", (-1.2, 0.0), &attack("b"))], &[flag("b", "post", (2.0, 0.0), "")]);
    let count = |name: &str| fought.attacks_by("a").iter().filter(|event| event["attack"] == name).count() as f64;
    assert_near(count("Dirk") / count("Club"), 4.0, 0.3);
}

#[test]
fn what_fills_the_off_hand_takes_the_shields_place() {
    let folder = armoury();
    let taken = |items: &str| {
        folder.unit("it", &format!(r#"extends: "swordsmen", items: [{items}]"#));
        number(&folder.json("explain archers it")[0]["taken"]["value"])
    };
    assert_near(taken(r#""rag""#), 0.55, 1e-9);
    assert_eq!([taken(r#""big""#), taken(r#""dirk""#)], [1.0, 1.0]);
}

#[test]
fn a_set_gives_its_bonus_only_when_it_is_whole() {
    let folder = armoury();
    let accuracy = |items: &str| stats(&attacks(&folder, &format!("items: [{items}]"))[0])[0];
    assert_eq!([r#""big""#, r#""rag""#, r#""rag", "big""#].map(accuracy), [0.0, 0.0, 7.0]);
}

#[test]
fn each_refusal_says_why() {
    let folder = armoury();
    for (fields, cause) in [
        (
            r#"items: ["mail"], skills: {"guard": 2}"#,
            "mail can be used only with rank 3 in Guard, and this Flag has rank 2",
        ),
        (r#"items: ["dirk", "big"]"#, "dirk can be used only with a free hand, and both hold big"),
        (r#"items: ["rag", "sun_banner"]"#, "Sun banner and rag go in the same slot"),
        (r#"items: ["bodkins"]"#, "Bodkin points can be used only by archers"),
        (r#"items: ["bigg"]"#, "did you mean `big`?"),
        (r#"level: 2, skills: {"arms": 16}"#, "at level 2, a skill's rank is at most 15"),
        (r#"skills: {"marksmanship": 1}"#, "Marksmanship is only for archers, engines or casters"),
        (r#"perks: ["hedgehog"]"#, "Hedgehog is only for those with spears"),
        (r#"attributes: {"Strenght": 12}"#, "did you mean `Strength`?"),
        ("level: 0", "`level` must be a whole number from 1 to 100"),
    ] {
        let error = folder.unit("it", &format!(r#"extends: "foot", {fields}"#)).failure("check");
        assert!(error.contains(cause) && error.contains("units/it.ron:1:") && error.contains("1 fault"), "{error}");
    }
    folder.unit("it", r#"extends: "foot", level: 2, items: ["mail"], skills: {"guard": 15}"#).stdout("check --strict");
    for (kind, fields, cause) in [
        ("items", "slot: Armour, two_handed: true", "only a `Weapon` with an `attack` can be two-handed"),
        ("sets", r#"items: ["big", "maces"]"#, "they go in only 1 of its slots"),
        ("campaigns", r#"extends: "standard", stages: []"#, "`stages` must be a list of 1 to 100"),
        ("campaigns", r#"extends: "standard", hires: ["nights"]"#, "did you mean `knights`?"),
    ] {
        let error = armoury().data(&format!("assets/{kind}"), "bad", fields).failure("check");
        assert!(error.contains(cause) && error.contains("bad.ron:1:") && error.contains("1 fault"), "{error}");
    }
}

#[cfg(feature = "client")]
#[test]
fn gear_is_seen_where_the_model_has_its_joint() {
    let folder = Folder::new();
    let triangles = |fields: &str| number(&folder.unit("it", fields).json("models it")[0]["triangles"][0]);
    let bare = triangles(r#"extends: "swordsmen""#);
    assert!(triangles(r#"extends: "swordsmen", items: ["brigandines"]"#) > bare);
    folder.data("assets/items", "nothing", r#"slot: OffHand, replaces: "left_hand""#);
    assert!(triangles(r#"extends: "swordsmen", items: ["nothing"]"#) < bare);
    let chicken = r#"extends: "swordsmen", model: "chicken""#;
    assert_eq!(triangles(&format!(r#"{chicken}, items: ["brigandines"]"#)), triangles(chicken));
}
