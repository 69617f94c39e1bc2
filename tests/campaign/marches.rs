//! What a march gives and takes, as the AI plays it.

use serde_json::json;

use super::{AUTO, EASY, easy_stages, small, values};
use crate::support::Folder;

fn progression(folder: &Folder, fields: &str) {
    let plain = "landing: 0, attacked: 0, victory: 0, first_practice: 0, practice: 0";
    let kept: Vec<_> =
        plain.split(", ").filter(|field| !fields.contains(&format!(" {}", field.replace(" 0", "")))).collect();
    folder.file("assets/progression/standard.ron", format!(r#"(extends: "standard", {}, {fields})"#, kept.join(", ")));
}

#[test]
fn destroying_a_flag_gives_fifty_times_its_level_squared_and_a_level_takes_a_hundred_times_its_cube() {
    let level_after = |enemies: u32| {
        let folder = small(&EASY.replace("points: 100, level: 3", &format!("points: {enemies}00, level: 5")));
        progression(&folder, "");
        let level = folder.json(AUTO)["levels"][0].clone();
        (values(&folder.read("warband.ron"), "experience")[0].to_owned(), level)
    };
    let all = |each: u32| format!("(accuracy: {each}.0, strength: {each}.0, defence: {each}.0, health: {each}.0)");
    // It begins with 100, and has 50 from the first battle. The third level takes 2,700.
    assert_eq!(level_after(2), (all(2650), json!(2)));
    assert_eq!(level_after(3), (all(3900), json!(3)));
}

#[test]
fn each_kind_of_experience_is_earned_by_its_own_deeds() {
    let earned = |rates: &str| {
        let folder = small(EASY);
        progression(&folder, &format!("bounty: 0, hardening: 0.5, {rates}"));
        folder.stdout(AUTO);
        let save = folder.read("warband.ron");
        let tracks = values(&save, "experience")[0].trim_end_matches(')').split(", ");
        tracks.map(|track| track.split_once(": ").unwrap().1.parse::<f64>().unwrap() - 100.0).collect::<Vec<_>>()
    };
    let (striking, struck) = (earned("landing: 10"), earned("attacked: 10"));
    assert!(striking[0] > 0.0 && striking == [1.0, 1.0, 0.0, 0.5].map(|share| share * striking[0]), "{striking:?}");
    assert!(struck[2] > 0.0 && struck == [0.0, 0.0, 1.0, 0.5].map(|share| share * struck[2]), "{struck:?}");
}

#[test]
fn practice_buys_attributes_at_three_points_for_the_prime_and_ranks_up_to_the_cap() {
    let trained = |points: u32| {
        let folder = small(EASY);
        folder.file("units/hero.ron", folder.read("units/hero.ron").replacen('(', r#"(prime: "Dexterity", "#, 1));
        progression(&folder, &format!("bounty: 0, first_practice: {points}"));
        folder.stdout(AUTO);
        let save = folder.read("warband.ron");
        ["attributes", "skills", "practice"].map(|key| values(&save, key)[0].to_owned())
    };
    assert_eq!(trained(3), [r#"{"Dexterity": 1}"#, "{}", "0"]);
    let [_, skills, left] = trained(500);
    assert!(skills.contains(r#""arms": 10,"#) && !skills.contains("marksmanship") && left != "0", "{skills} {left}");
}

#[test]
fn the_winner_has_the_reward_and_the_loot_and_puts_the_gear_on() {
    let folder = small(&format!(
        r#"loot: (gold: 0.3, items: ["sun_banner"]), sale: 0.5, {}"#,
        EASY.replace("reward: 7", "reward: 7, gear: 1")
    ));
    let told = folder.stdout(AUTO);
    assert!(
        told.contains("Loot: 30 gold and Sun banner.") && told.contains("The march is won after 2 battles"),
        "{told}"
    );
    let save = folder.read("warband.ron");
    assert_eq!(
        [values(&save, "gold"), values(&save, "gear"), values(&save, "victories")],
        [["78"], [r#"["sun_banner"]"#], ["1"]]
    );
}

/// `straw` bears a banner and is destroyed by the first `brute`, which `hero` then destroys.
fn mourned(loot: &str) -> (String, String) {
    let stages = "stages: [(points: 100), (points: 100)]";
    let folder = small(&format!(
        r#"flags: ["hero", "straw"], shrine: 0.5, gold: 0, loot: (gold: 0, {loot}), {stages}, last_foe: (name: "Straw", units: ["straw"])"#
    ));
    folder.file(
        "units/straw.ron",
        folder.read("units/straw.ron").replacen('(', r#"(items: ["sun_banner"], level: 2, "#, 1),
    );
    let quake = r#"(name: "Quake", damage: 100, cooldown: 1, area: 1000)"#;
    folder.unit("brute", &format!(r#"extends: "hero", health: 50, attacks: [{quake}]"#));
    folder.file(
        "assets/campaigns/standard.ron",
        folder.read("assets/campaigns/standard.ron").replacen(r#"units: ["straw"]"#, r#"units: ["brute"]"#, 1),
    );
    progression(&folder, "bounty: 0");
    (folder.stdout(AUTO), folder.read("warband.ron"))
}

#[test]
fn a_destroyed_flag_loses_a_tenth_and_keeps_its_gear_only_with_its_banner() {
    let (told, save) = mourned("lasts: 1000");
    assert!(told.contains("1st straw falls to the last man") && told.contains("raised again with its gear"), "{told}");
    assert_eq!(values(&save, "gear")[1], r#"["sun_banner"]"#);
    assert!(values(&save, "experience")[1].starts_with("(accuracy: 720.0,"), "{save}");
    let (told, save) = mourned("lasts: 0.1, takes: 50");
    assert!(told.contains("only a shrine can raise it"), "{told}");
    assert_eq!(values(&save, "gear")[1], "[]");
}

#[test]
fn defeat_keeps_the_warband_and_begins_a_march_from_a_new_seed() {
    let folder = small(&EASY.replace(r#""More straw", units: ["straw"]"#, r#""Giants", units: ["giant"]"#));
    let marched = folder.json(&format!("{AUTO} --seed 5"));
    assert_eq!((&marched["won"], &marched["battles"]), (&false.into(), &2.into()));
    let save = folder.read("warband.ron");
    assert_eq!(
        ["stage", "marches", "victories", "fit", "gold"].map(|key| values(&save, key)[0]),
        ["0", "1", "0", "10", "57"]
    );
    assert!(
        values(&save, "seed") != ["5"]
            && values(&save, "record")[0].starts_with("(battles: 2, victories: 1, felled: 10,"),
        "{save}"
    );
}

#[test]
fn gear_that_rules_out_a_flags_formation_does_not_stop_the_march() {
    let folder = small(&format!(r#"loot: (items: ["maul"]), {}"#, EASY.replace("reward: 7", "reward: 7, gear: 1")));
    let hero = r#"cost: 100, soldiers: 10, health: 1000000, speed: 40, keywords: ["Shield"], formation: "wall",
        attacks: [(name: "Blow", damage: 10, cooldown: 1)]"#;
    let maul = r#"slot: Weapon, two_handed: true, price: 900, attack: (name: "Maul", damage: 99, cooldown: 1)"#;
    folder.unit("hero", hero).data("assets/items", "maul", maul);
    let told = folder.data("assets/formations", "wall", r#"only_for: "Shield""#).stdout(AUTO);
    assert!(told.contains("The march is won after 2 battles"), "{told}");
    assert_eq!(values(&folder.read("warband.ron"), "gear"), [r#"["maul"]"#]);
}

#[test]
fn flags_grow_with_the_stages_and_levies_march_beside_them() {
    let stages = "stages: [(points: 100, reward: 500), (points: 300, size: 3, levies: 1500)]";
    let folder = small(&format!(r#"flags: ["hero"], {stages}, last_foe: (name: "Straw", units: ["straw"])"#));
    let fought = folder.json(AUTO)["fought"].clone();
    // Its own Flag of 30, and five more of 30 at 300 points each.
    assert_eq!([&fought[0]["soldiers"], &fought[1]["soldiers"]], [10, 180]);
    assert_eq!(fought[1]["roster"], json!(["straw"]));
    assert_eq!(values(&folder.read("warband.ron"), "fit"), ["10"]);
}

#[test]
fn a_later_march_sets_out_with_few_and_the_rest_rejoin_one_by_one() {
    let folder =
        small(&format!("sets_out_with: 1, {}", easy_stages(3).replace(r#"["hero"]"#, r#"["hero", "hero", "hero"]"#)));
    let soldiers = || {
        let fought = folder.json(AUTO)["fought"].clone();
        [0, 1, 2].map(|battle| fought[battle]["soldiers"].clone())
    };
    assert_eq!([soldiers(), soldiers()], [[30, 30, 30], [10, 20, 30]]);
}

#[test]
fn in_a_relief_some_of_the_enemy_fall_on_the_allies_though_the_warband_is_the_greater_threat() {
    let folder = small(
        r#"battles: [(kind: Relief)], levies: ["straw"], flags: ["hero", "hero", "hero", "hero", "hero", "hero"],
        stages: [(points: 300, reward: 100)], last_foe: (name: "Brutes", units: ["brute"])"#,
    );
    folder.unit("brute", r#"extends: "hero", health: 50, speed: 4"#);
    let marched = folder.stdout(AUTO);
    assert!(marched.contains("too late for your allies") && marched.contains("The march is won"), "{marched}");
}

#[test]
fn every_kind_of_battle_is_fought_and_the_reward_is_forfeit_with_those_whom_it_was_for() {
    for kind in ["Ambush", "Crossing", "Rearguard", "Escort", "Relief"] {
        let folder = small(&format!("battles: [(kind: {kind})], {}", easy_stages(1)));
        let marched = folder.json(AUTO);
        assert_eq!([&marched["fought"][0]["kind"], &marched["gold"]], [&json!(kind.to_lowercase()), &json!(100)]);
    }
    for (kind, told) in [("Escort", "The pilgrims are dead"), ("Relief", "too late for your allies")] {
        let folder = small(&format!(
            r#"battles: [(kind: {kind})], levies: ["straw"], {}"#,
            easy_stages(1).replace(r#"units: ["straw"]"#, r#"units: ["brute"]"#)
        ));
        let quake = r#"(name: "Quake", damage: 1000, cooldown: 1, range: 1000, area: 1000, spares_friends: true)"#;
        folder.unit("brute", &format!(r#"extends: "hero", health: 50, attacks: [{quake}]"#));
        let marched = folder.stdout(AUTO);
        assert!(marched.contains(told) && marched.contains("The march is won"), "{marched}");
        assert_eq!(values(&folder.read("warband.ron"), "gold"), ["0"]);
    }
}
