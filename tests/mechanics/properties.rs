//! What holds for any battle, and for the shipped rules as a whole.

use std::{fs, path::Path, sync::Arc};

use bevy::prelude::*;
use flagfall::{AiPlugin, Battle, BattleEvent, BattlePlugin, BattleView, Catalog, DataFiles, Outcome};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::support::{Folder, Fought, checkout, flag, number};

fn shipped(folder: &str) -> Vec<String> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut ids: Vec<_> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    ids.sort();
    ids
}

fn pick<'a, T>(dice: &mut Pcg64Mcg, choices: &'a [T]) -> &'a T {
    &choices[dice.random_range(0..choices.len())]
}

fn write_war(folder: &Folder, rules: &str, seconds: u32, [red, blue]: [Vec<String>; 2]) {
    let armies = format!(r#"[(name: "Red", flags: [{}]), (name: "Blue", flags: [{}])]"#, red.join(","), blue.join(","));
    folder.data(
        "assets/scenarios",
        "test",
        &format!(r#"battlefield: "plain", rules: "{rules}", time_limit: {seconds}, armies: {armies}"#),
    );
}

#[test]
fn of_a_thousand_mirrored_battles_nearly_all_are_decided_and_neither_side_is_favoured() {
    let folder = Folder::new();
    let army = |name: &str, side: f64| {
        let places =
            [("swordsmen", 20.0, -8.0), ("spearmen", 20.0, 8.0), ("archers", 34.0, 0.0), ("knights", 30.0, 26.0)];
        places.map(|(unit, x, z)| flag(&format!("{name} {unit}"), unit, (x * side, z), "")).to_vec()
    };
    write_war(&folder, "standard", 600, [army("red", -1.0), army("blue", 1.0)]);
    let mut files = DataFiles::shipped();
    files.lay_over(folder.root());
    let battle = Battle::new(Arc::new(Catalog::load(&files).unwrap()), "test", 0).unwrap();
    let mut app = App::new();
    app.add_plugins((BattlePlugin, AiPlugin)).edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    });
    let (world, mut wins) = (app.world_mut(), [0, 0]);
    for seed in 0..1000 {
        battle.with_seed(seed).begin(world);
        while world.resource::<BattleView>().outcome().is_none() {
            world.resource_mut::<Messages<BattleEvent>>().clear();
            world.run_schedule(FixedUpdate);
        }
        let view = world.resource::<BattleView>();
        if let Some(Outcome::Victory(army)) = view.outcome() {
            wins[usize::from(army != view.flags()[0].army())] += 1;
        }
    }
    println!("Red won {} and Blue {}", wins[0], wins[1]);
    let decided = wins[0] + wins[1];
    assert!(decided >= 900 && wins.iter().all(|wins| wins * 100 <= decided * 55), "{wins:?}");
}

/// JSON has no NaN or infinity, so either would be written as `null`, which `number` refuses.
fn assert_sound(fought: &Fought, health_of: impl Fn(&Value) -> f64) {
    for event in fought.events.iter().filter(|event| event["type"] != "volley") {
        assert!(event.as_object().unwrap().values().all(|value| !value.is_null()), "{event}");
    }
    for end in fought.result["flags"].as_array().unwrap() {
        let (each, full) = (health_of(end), number(&end["full_strength"]));
        assert!(number(&end["living"]) + number(&end["wounded"]) <= full, "{end}");
        for now in
            fought.trace.iter().flat_map(|line| line["flags"].as_array().unwrap()).filter(|now| now["id"] == end["id"])
        {
            assert!((0.0..=full * each * (1.0 + 1e-9)).contains(&number(&now["health"])), "{now}");
            assert!((0.0..=1.0).contains(&number(&now["stamina"])) && number(&now["morale"]).is_finite(), "{now}");
            assert!(number(&now["at"][0]).abs() <= 200.0 && number(&now["at"][1]).abs() <= 100.0, "{now}");
            assert_eq!(now["soldiers"].as_array().unwrap().len() as f64, number(&now["living"]), "{now}");
        }
    }
}

/// The mean of its soldiers', with its officer's.
fn shipped_health(unit: &str) -> f64 {
    let read = |unit: &str| fs::read_to_string(checkout(&format!("units/{unit}.ron"))).unwrap();
    let own = read(unit);
    let parent = own.split_once("extends: \"").map(|(_, rest)| read(rest.split_once('"').unwrap().0));
    let text = own + &parent.unwrap_or_default();
    let [health, soldiers] = ["health: ", "soldiers: "]
        .map(|field| text.split_once(field).unwrap().1.split_once(',').unwrap().0.parse().unwrap());
    let officer = text.split_once("officers: [\"").map(|(_, rest)| shipped_health(rest.split_once('"').unwrap().0));
    officer.map_or(health, |officer| (health * soldiers + officer) / (soldiers + 1.0))
}

#[test]
fn every_battle_of_shipped_units_ends_with_health_in_bounds() {
    let (units, stances, weather) = (shipped("units"), shipped("assets/stances"), shipped("assets/weather"));
    for seed in 0..40 {
        let (folder, dice) = (Folder::new(), &mut Pcg64Mcg::seed_from_u64(seed));
        let (x, z) = (dice.random_range(-20..20), dice.random_range(-40..40));
        folder.field(&format!(
            r#"hills: [(at: ({x}, {z}), radius: 40, height: 7)], zones: [(terrain: "forest", shape: Circle(at: ({z}, {x}), radius: 25))],
               rocks: [(at: ({x}, 20), radius: 4)]"#
        ));
        let armies = [("r", -1.0), ("b", 1.0)].map(|(name, side)| {
            let flag = |index: i32| {
                let fields = format!(
                    r#"stance: "{}", {}"#,
                    pick(dice, &stances),
                    pick(dice, &["", "", "", "asleep: true", "arrives: 20", "respawn: (after: 5)"])
                );
                // Each army has one Flag that can surely fight.
                let unit = if index == 0 { "swordsmen" } else { pick(dice, &units) };
                flag(
                    &format!("{name}{index}"),
                    unit,
                    (side * 45.0, f64::from(index) * 22.0 - 33.0),
                    if index == 0 { "" } else { &fields },
                )
            };
            (0..4).map(flag).collect()
        });
        write_war(
            &folder,
            ["standard", "standard", "standard", "basic", "d20", "opposed"][seed as usize % 6],
            1800,
            armies,
        );
        let fought =
            folder.with(&format!(r#"weather: "{}""#, pick(dice, &weather))).simulate(&format!("test --seed {seed}"));
        assert_ne!(fought.result["ended"], "time_limit", "seed {seed}: {}", fought.result);
        assert_sound(&fought, |flag| shipped_health(flag["unit"].as_str().unwrap()));
    }
}

#[test]
fn no_modifiers_however_wild_make_a_stat_that_is_not_a_number() {
    const STATS: [&str; 14] = [
        "DamageDealt",
        "DamageTaken",
        "Speed",
        "Range",
        "AttackSpeed",
        "Accuracy",
        "Defence",
        "Armour",
        "Initiative",
        "Morale",
        "Sight",
        "Stamina",
        "Recovery",
        "StatusDuration",
    ];
    const WHEN: [&str; 7] =
        [r#""Charging""#, r#""Tired""#, r#"Not("Bloodied")"#, r#""Engaged""#, r#""Flank""#, r#""Poison""#, "All([])"];
    for seed in 0..40 {
        let (folder, dice) = (Folder::new(), &mut Pcg64Mcg::seed_from_u64(seed));
        let mut modifiers = |count: usize| -> String {
            let modifier = |_| {
                let (add, percent) =
                    (pick(dice, &[0.0, 0.0, 3.0, -1e9, 1e9]), pick(dice, &[0.0, 50.0, -100.0, -1e6, 1e6]));
                format!("(stat: {}, add: {add}, percent: {percent}, only: {}),", pick(dice, &STATS), pick(dice, &WHEN))
            };
            (0..count).map(modifier).collect()
        };
        folder.rules(&format!(r#"extends: "standard", add_modifiers: [{}]"#, modifiers(4)));
        let units = ["mages", "trolls", "necromancers", "healers", "knights", "axe_throwers"];
        for unit in units {
            folder.unit(unit, &format!(r#"extends: "{unit}", add_modifiers: [{}]"#, modifiers(3)));
        }
        let armies = [("r", -15.0, &units[..3]), ("b", 15.0, &units[3..])].map(|(name, x, units)| {
            units
                .iter()
                .zip([-20.0, 0.0, 20.0])
                .map(|(unit, z)| flag(&format!("{name} {unit}"), unit, (x, z), ""))
                .collect()
        });
        write_war(&folder, "bare", 25, armies);
        assert_sound(&folder.simulate(&format!("test --seed {seed}")), |flag| {
            shipped_health(flag["unit"].as_str().unwrap())
        });
    }
}

#[test]
fn each_shipped_scenario_ends_and_shows_off_its_system() {
    let shows = [
        ("ambush", "ambushed"),
        ("barrows", "summoned"),
        ("crossing", "braced"),
        ("first_command", "charged"),
        ("night_raid", "roused"),
        ("pitched_battle", "routing"),
        ("ridge", "point"),
        ("second_command", "charged"),
        ("siege", "gate_struck"),
    ];
    // `commanding::divisions` has the great ones, `sieges::ai` the city, and `stories::history` the real ones.
    let mut small = shipped("assets/scenarios");
    small.retain(|id| {
        !["two_kings", "city", "city_defence", "hundred_thousand", "million", "hastings", "agincourt", "cannae"]
            .contains(&&**id)
    });
    assert_eq!(small, shows.map(|(scenario, _)| scenario));
    for (scenario, event) in shows {
        let fought = Folder::empty().simulate(scenario);
        assert!(fought.result["ended"] == "victory" && !fought.events_of(event).is_empty(), "{scenario}");
    }
}

#[test]
fn every_section_of_the_standard_rules_changes_a_shipped_battle() {
    let folder = Folder::new();
    let outcomes = |patch: &str| {
        folder.file("assets/rules/standard.ron", format!(r#"(extends: "standard", {patch})"#));
        ["ambush", "siege", "siege --seed 1", "night_raid", "barrows --seed 1"].map(|scenario| {
            let result: Value = serde_json::from_str(&folder.stdout(&format!("simulate {scenario} --json"))).unwrap();
            result["flags"].clone()
        })
    };
    let whole = outcomes("");
    // A section is a field whose value is a struct.
    let rules = std::fs::read_to_string(checkout("assets/rules/standard.ron")).unwrap();
    let fields = rules.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(": "));
    let sections = fields.filter(|(name, value)| !name.contains(' ') && value.contains('(')).map(|(name, _)| name);
    let sections: Vec<_> = sections.collect();
    assert!(sections.len() >= 16, "{sections:?}");
    for section in sections {
        assert_ne!(outcomes(&format!("{section}: None")), whole, "{section}");
    }
}
