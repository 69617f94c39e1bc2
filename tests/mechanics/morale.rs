//! Wavering, routing, rallying and fleeing for good.

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

const LOSSES: &str = r#"(stat: Morale, add: -100, only: "Bloodied")"#;

/// `men` are 100 of health 10 and morale 50, so a `gun` fells two of them a second.
fn mortal(morale: &str, modifiers: &str) -> Folder {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 100, health: 10, speed: 2, morale: 50");
    folder.rules(&format!("morale: ({morale}), modifiers: [{modifiers}]"));
    folder
}

fn under_fire(folder: &Folder, seconds: f64, gun: &str, friends: &[String]) -> Fought {
    folder.fight(
        seconds,
        &[flag("a", gun, (-30.0, 0.0), &attack("b"))],
        &[&[flag("b", "men", (30.0, 0.0), "")], friends].concat(),
    )
}

#[test]
fn losses_make_a_flag_waver_then_rout_then_leave_for_good() {
    let fight = |folder: &Folder| under_fire(folder, 200.0, "gun", &[]);
    let (on, off) = mortal("", "").on_and_off("morale: (wavers_below: 21)", &format!("modifiers: [{LOSSES}]"), fight);
    assert_near(on.when("wavering", "b"), 14.1, 0.1);
    assert_near(on.when("routing", "b"), 24.2, 0.3);
    assert_near(on.when("gone", "b") - on.when("routing", "b"), 5.0, 0.11);
    assert_eq!(
        (&on.result["winner"], &on.result["by"], &on.flag("b")["state"]),
        (&"Red".into(), &"rout".into(), &"gone".into())
    );
    assert!(on.living("b") > 35.0 && on.at("b").x > 38.0);
    assert_eq!((off.living("b"), off.at("b").x, off.result["by"].as_str()), (0.0, 30.0, Some("destruction")));
}

#[test]
fn a_router_who_reaches_the_edge_is_gone_and_his_soldiers_with_him() {
    let folder = mortal("flees_for: 500, rallies: 0", LOSSES);
    let fought = under_fire(
        folder.unit("few", r#"extends: "gun", attacks: [(name: "Gun", damage: 30, cooldown: 1, range: 100, ammo: 1)]"#),
        120.0,
        "few",
        &[bystander()],
    );
    assert!(fought.at("b").x > 197.0 && fought.when("gone", "b") > 80.0);
    assert_eq!((fought.living("b"), fought.soldiers("b").last().unwrap().len()), (40.0, 0));
}

#[test]
fn a_shaken_flag_rallies_once_it_is_safe_but_only_so_often() {
    let shock = r#"(stat: Morale, add: -100, only: "Shaken")"#;
    for (rallies, state) in [(1, "rallied"), (0, "gone")] {
        let folder = mortal(&format!("rallies: {rallies}, falls: 50"), shock);
        folder.unit(
            "volley",
            r#"extends: "gun", attacks: [(name: "Gun", damage: 15, cooldown: 1, range: 100, ammo: 1)]"#,
        );
        let fought = under_fire(&folder, 60.0, "volley", &[bystander()]);
        assert_eq!((fought.times("routing", "b").len(), fought.flag("b")["state"].as_str()), (1, Some(state)));
        assert_eq!(fought.path("b")[55], fought.path("b")[59]);
    }
}

#[test]
fn a_flank_attack_lowers_morale() {
    let folder = mortal("", "");
    folder.rules(r#"morale: (), flanking: (turns_after: 99), modifiers: [(stat: Morale, add: -30, only: "Flanked")]"#);
    let morale = |facing: &str| {
        let fought = folder.fight(
            20.0,
            &[flag("a", "foot", (-8.0, 0.0), &attack("b"))],
            &[flag("b", "post", (5.0, 0.0), facing)],
        );
        fought.curve("b", "morale")[19]
    };
    assert_eq!(morale("facing: 180"), 70.0);
    assert_near(morale("facing: 90"), 41.5, 1.5);
}

#[test]
fn fleeing_friends_lower_morale_and_a_general_raises_it_while_he_lives() {
    let modifiers = format!(
        r#"{LOSSES}, (stat: Morale, add: -30, only: "Deserted"), (stat: Morale, add: 15, only: "Led"), (stat: Morale, add: -20, only: "Leaderless")"#
    );
    let folder = mortal("", &modifiers);
    let fought = under_fire(
        &folder,
        30.0,
        "gun",
        &[flag("near", "post", (45.0, 25.0), ""), flag("far", "post", (45.0, 90.0), "")],
    );
    assert_eq!(
        ["near", "far"].map(|id| [20, 29].map(|second| fought.curve(id, "morale")[second])),
        [[70.0, 60.0], [70.0, 70.0]]
    );

    folder.unit("men", r#"soldiers: 30, health: 10, speed: 0, morale: 1000, keywords: ["General"]"#);
    let fought = under_fire(
        &folder,
        30.0,
        "gun",
        &[flag("near", "post", (45.0, 25.0), ""), flag("far", "post", (45.0, 90.0), "")],
    );
    assert_eq!(
        ["near", "far"].map(|id| [10, 29].map(|second| fought.curve(id, "morale")[second].round())),
        [[85.0, 50.0], [70.0, 50.0]]
    );
}

#[test]
fn routers_strike_nobody_and_faster_troops_run_them_down() {
    let folder = mortal("rallies: 0", LOSSES);
    folder.unit("men", r#"extends: "foot", soldiers: 100, health: 10, morale: 50"#);
    for (speed, state) in [(4.0, "destroyed"), (1.0, "gone")] {
        folder.unit("chaser", &format!(r#"extends: "foot", speed: {speed}"#));
        let fought = folder.fight(
            100.0,
            &[flag("a", "chaser", (-5.0, 0.0), &attack("b"))],
            &[flag("b", "men", (5.0, 0.0), ""), bystander()],
        );
        assert_eq!(fought.flag("b")["state"], state);
        assert!(fought.attacks_by("b").iter().all(|attack| number(&attack["time"]) <= fought.when("routing", "b")));
    }
}

#[test]
fn a_router_just_below_nothing_is_said_to_have_nothing() {
    let folder = mortal("", "(stat: Morale, add: -50.2)");
    folder.scenario(30.0, &[flag("a", "post", (-150.0, 0.0), "")], &[flag("b", "men", (30.0, 0.0), ""), bystander()]);
    folder.stdout("simulate test --reasons reasons.jsonl");
    assert!(folder.read("reasons.jsonl").contains("It has 0, on its way to 0."), "{}", folder.read("reasons.jsonl"));
}

#[test]
fn the_last_of_a_side_that_has_mostly_fallen_lose_heart_unless_the_enemy_has_fared_as_badly() {
    let routs = |also_falls: usize| {
        let folder = mortal("beaten_from: 0.6", r#"(stat: Morale, add: -60, only: "Beaten")"#);
        folder.unit("straw", "soldiers: 1, health: 1, speed: 0");
        let straws = |prefix: &str, x: f64, count: usize| -> Vec<_> {
            (0..count).map(|index| flag(&format!("{prefix}{index}"), "straw", (x, index as f64 * 4.0), "")).collect()
        };
        let gun = |id, x| vec![flag(id, "gun", (x, 0.0), "")];
        let red = [gun("a", -70.0), straws("r", -20.0, also_falls)].concat();
        let blue = [gun("b", 70.0), straws("s", 20.0, 4)].concat();
        let fought = folder.fight(30.0, &red, &blue);
        assert_eq!(fought.events_of("destroyed").len(), 4 + also_falls);
        fought.events_of("wavering").iter().map(|event| event["flag"].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(routs(1), [r#""b""#]);
    assert!(routs(4).is_empty());
}
