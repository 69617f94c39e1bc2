//! The factors that a designer is shown are those that the battle used.

use serde_json::Value;

use crate::support::{Folder, assert_near, attack, bystander, flag, number};

/// The manual's formula, on the modifiers that are listed.
fn fold(stat: &Value, base: f64) -> f64 {
    let modifiers = || stat["modifiers"].as_array().unwrap().iter();
    let scaled = |modifier: &Value, key: &str| number(&modifier[key]) * number(&modifier["strength"]);
    let added: f64 = modifiers().map(|modifier| scaled(modifier, "add")).sum();
    (base + added) * modifiers().map(|modifier| (1.0 + scaled(modifier, "percent") / 100.0).max(0.0)).product::<f64>()
}

fn damage_from_factors(working: &Value) -> f64 {
    let armour = fold(&working["armour"], number(&working["armour"]["base"])) + number(&working["soaked"]);
    let strike = |roll: &Value| {
        let pierced = (fold(&working["dealt"], number(&roll[0])).max(0.0) - armour).max(number(&working["min_damage"]));
        fold(&working["taken"], pierced).max(0.0) * number(&roll[1])
    };
    working["rolls"].as_array().unwrap().iter().map(strike).sum::<f64>()
        * number(&working["resistance"])
        * number(&working["frontage"])
}

#[test]
fn the_factors_shown_reproduce_the_damage_applied() {
    let folder = Folder::empty();
    for (scenario, rules) in [("pitched_battle", "standard"), ("barrows", "standard"), ("ridge", "opposed")] {
        let text =
            std::fs::read_to_string(crate::support::checkout(&format!("assets/scenarios/{scenario}.ron"))).unwrap();
        folder.file(
            "test.ron",
            text.replace("    rules: \"standard\",\n", "").replacen(
                "Scenario(",
                &format!("Scenario(rules: \"{rules}\","),
                1,
            ),
        );
        let result = folder.json("simulate test.ron --workings workings.jsonl --events events.jsonl");
        assert_eq!(result["hash"], folder.json("simulate test.ron")["hash"], "writing them down must change nothing");
        let mut workings = folder.json_lines("workings.jsonl");
        let is_weapon = |event: &Value| {
            event["type"] == "attack" && !["Poisoned", "Poison", "Burning"].contains(&event["attack"].as_str().unwrap())
        };
        let landed: Vec<_> = folder.json_lines("events.jsonl").into_iter().filter(is_weapon).collect();
        assert!(
            landed.len() > 100
                && workings.iter().any(|working| working["dealt"]["modifiers"].as_array().unwrap().len() > 1)
        );
        for event in landed {
            let is_its = |working: &Value| {
                let is_same = ["from", "to", "attack", "soldiers"].iter().all(|key| working[key] == event[key]);
                let hits: f64 = working["rolls"].as_array().unwrap().iter().map(|roll| number(&roll[1])).sum();
                is_same
                    && hits == number(&event["hits"])
                    && (0.0..8.0).contains(&(number(&event["time"]) - number(&working["time"])))
                    && (damage_from_factors(working) - number(&event["damage"])).abs() < 1e-6
            };
            let working =
                workings.remove(workings.iter().position(is_its).unwrap_or_else(|| panic!("nothing explains {event}")));
            assert_near(number(&working["damage"]), number(&event["damage"]), 1e-6);
        }
    }
}

#[test]
fn explain_gives_the_mean_of_real_attacks() {
    let folder = Folder::new();
    folder
        .rules("hit: D20, min_damage: 0.5")
        .unit("plate", r#"extends: "post", armour: 9, defence: 14, resistances: {"Fire": 0.5}"#);
    folder.unit("dicer", r#"extends: "foot", soldiers: 500, accuracy: 3, attacks: [(name: "Dice", damage: "2d6+1", cooldown: 0.1, range: 100, damage_type: "Fire")]"#);
    let fought = folder.fight(60.0, &[flag("a", "dicer", (-40.0, 0.0), "")], &[flag("b", "plate", (40.0, 0.0), "")]);
    let damages: Vec<_> =
        fought.events.iter().filter(|event| event["type"] == "attack").map(|event| number(&event["damage"])).collect();
    let explained = &folder.json("explain dicer plate --rules bare")[0];
    assert_near(number(&explained["damage"]) / (damages.iter().sum::<f64>() / damages.len() as f64), 1.0, 0.01);
    assert_near(number(&explained["damage"]), damage_from_factors(explained), 1e-6);
}

#[test]
fn each_option_of_explain_brings_in_its_modifiers() {
    let folder = Folder::new();
    folder.unit("sure", r#"extends: "foot", attacks: [(name: "Bolt", damage: 10, cooldown: 2, range: 50, always_hits: true, keywords: ["Missile"]),
        (name: "Club", damage: 10, cooldown: 2, always_hits: true)]"#);
    folder.file(
        "assets/statuses/soft.ron",
        r#"(name: "Soft", duration: 5, modifiers: [(stat: DamageTaken, percent: 50)])"#,
    );
    let damage =
        |options: &str, attack: usize| number(&folder.json(&format!("explain sure foot {options}"))[attack]["damage"]);
    for (options, attack, wanted) in [
        ("", 0, 200.0),
        ("--soldiers 5", 0, 50.0),
        ("--defender-terrain forest", 0, 100.0),
        ("--defender-formation loose", 0, 140.0),
        ("--keyword downhill", 0, 240.0),
        // Face to face, and with no charge, a blow counts for a quarter.
        ("--terrain marsh", 1, 160.0 * 0.25),
        ("--side rear", 1, 260.0),
        ("--stance berserk", 1, 325.0 * 0.25),
        ("--defender-stance berserk", 1, 240.0 * 0.25),
        ("--keyword Charging --defender-keyword Braced", 1, 200.0),
        ("--defender-soldiers 2", 1, 120.0 * 0.25),
        ("--defender-keyword Soft --defender-keyword soft", 1, 300.0 * 0.25),
    ] {
        assert_near(damage(options, attack), wanted, 1e-4);
    }
    let text = folder.stdout("explain sure foot --defender-terrain forest");
    assert!(
        text.contains("−50% damage taken from missiles at range  (<shipped>/assets/terrain/forest.ron:6:9)"),
        "{text}"
    );
    assert!(folder.failure("explain sure foot --keyword Chargin").contains("did you mean `Charging`?"));
    assert!(folder.failure("explain sure foot --keyword Flank").contains("use `--side`"));
    assert!(folder.failure("explain sure foot --terrain river").contains("`sure` cannot stand on `river`"));
    assert!(folder.failure("explain shure foot").contains("did you mean `sure`?"));
}

#[test]
fn a_flag_says_why_it_idles_shoots_and_runs() {
    let folder = Folder::new();
    folder
        .unit("soft", r#"extends: "post", modifiers: [(stat: DamageTaken, percent: 400)]"#)
        .unit("timid", r#"extends: "foot", morale: -50"#);
    let red = [
        flag("far", "archers", (-190.0, 90.0), ""),
        flag("idle", "swordsmen", (-60.0, -80.0), ""),
        flag("picky", "gun", (-30.0, 0.0), ""),
        flag("told", "gun", (-30.0, 30.0), &attack("hard")),
        flag("quiet", "gun", (-30.0, -30.0), "orders: [FireAtWill(on: false)]"),
        flag("timid", "timid", (-100.0, 0.0), ""),
    ];
    let blue = [flag("hard", "post", (10.0, 0.0), ""), flag("soft", "soft", (40.0, 0.0), ""), bystander()];
    folder
        .war(3.0, ("commander: Scripted", &red), ("commander: Scripted", &blue))
        .stdout("simulate test --reasons reasons.jsonl");
    let lines = folder.json_lines("reasons.jsonl");
    for (flag, reason) in [
        ("far", "and its range is 80 m"),
        ("idle", "Normal, goes only for a standing enemy within 5 m"),
        ("picky", "Gun shoots at soft (soft). It took the best target"),
        ("picky", "hard (post): 0.6 a strike"),
        ("told", "hard (post) because it was ordered to"),
        ("quiet", "told to hold its fire"),
        ("timid", "It rallies at a morale of 12"),
    ] {
        let said =
            lines.iter().find(|line| line["flag"] == flag && line["time"] == 2.0).unwrap()["reasons"].to_string();
        assert!(said.contains(reason), "wanted `{reason}` in {said}");
    }
}
