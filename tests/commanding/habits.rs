//! Attack-move, hold, skirmish and fire at will.

use super::orders;
use crate::support::{Folder, attack, flag};

#[test]
fn an_attack_move_stops_for_an_enemy_near_its_way_and_then_goes_on() {
    let folder = Folder::new();
    folder.unit("frail", "soldiers: 10, health: 10, speed: 0");
    let blue = [flag("b", "frail", (0.0, 20.0), ""), flag("far", "post", (195.0, -95.0), "")];
    for unit in ["foot", "gun"] {
        let fight = |order: &str| {
            folder.fight(
                110.0,
                &[flag("a", unit, (-110.0, 0.0), &orders(&format!("{order}(to: (50, 0)), FireAtWill(on: false)")))],
                &blue,
            )
        };
        let (wary, heedless) = (fight("AttackMove"), fight("Move"));
        assert_eq!((wary.living("b"), heedless.living("b")), (0.0, 10.0), "{unit}");
        assert_eq!((wary.at("a").to_array(), heedless.at("a").to_array()), ([50.0, 0.0], [50.0, 0.0]), "{unit}");
    }
}

#[test]
fn a_holding_flag_neither_goes_for_an_enemy_nor_follows_one() {
    let strays = |habit: &str| {
        let guard = flag("a", "foot", (-20.0, 0.0), &format!(r#"stance: "aggressive", {}"#, orders(habit)));
        let teaser =
            flag("b", "foot", (10.0, 0.0), &orders("Move(to: (-17.5, 0)), Wait(seconds: 5), Move(to: (60, 0))"));
        let fought = Folder::new().fight(50.0, &[guard], &[teaser]);
        assert!(!fought.attacks_by("a").is_empty());
        fought.path("a").iter().map(|at| (at.x + 20.0).abs()).fold(0.0, f64::max)
    };
    assert!(strays("Hold") < 1.0 && strays("Hold(on: false)") > 10.0);
}

#[test]
fn a_flag_that_does_not_fire_at_will_shoots_only_when_told() {
    let first_shot = |list: &str| {
        let fought = Folder::new().fight(
            10.0,
            &[flag("a", "gun", (-30.0, 0.0), &orders(list))],
            &[flag("b", "post", (30.0, 0.0), "")],
        );
        fought.each("a", "time").first().copied()
    };
    assert_eq!(first_shot("FireAtWill(on: false)"), None);
    assert_eq!(first_shot(r#"FireAtWill(on: false), Wait(seconds: 4), Attack(target: "b")"#), Some(4.0));
    assert_eq!(first_shot("FireAtWill(on: false), Wait(seconds: 6), FireAtWill"), Some(6.0));
}

#[test]
fn skirmishers_shoot_and_keep_away_and_are_not_cornered_at_the_edge() {
    let folder = Folder::new();
    folder.rules(r#"extends: "standard""#).unit("plodder", r#"extends: "foot", health: 1000000"#);
    let fight = |habit: &str| {
        folder.fight(
            80.0,
            &[flag("a", "horse_archers", (-140.0, 0.0), &orders(habit))],
            &[flag("b", "plodder", (-90.0, 0.0), &attack("a"))],
        )
    };
    let (nimble, stolid) = (fight("Skirmish"), fight(""));
    assert!(nimble.attacks_by("b").is_empty() && !stolid.attacks_by("b").is_empty());
    assert!(nimble.events_of("volley").len() > 20, "{}", nimble.events_of("volley").len());
}

#[test]
fn skirmishers_behind_a_friend_stand_their_ground() {
    let red = [flag("a", "archers", (-32.0, 0.0), &orders("Skirmish")), flag("screen", "post", (-20.0, 0.0), "")];
    let fought = Folder::new().fight(30.0, &red, &[flag("b", "foot", (20.0, 0.0), &attack("screen"))]);
    assert!(!fought.attacks_by("b").is_empty());
    assert_eq!(fought.at("a").to_array(), [-32.0, 0.0]);
}

#[test]
fn an_attack_move_is_not_lured_from_its_way() {
    let folder = Folder::new();
    folder.data("assets/battlefields", "plain", "size: (1000, 1000)");
    folder
        .unit("teaser", r#"extends: "gun", speed: 2.5, attacks: [(name: "Sling", damage: 1, cooldown: 1, range: 28)]"#);
    // One keeps just ahead of it, one is dragged along in melee, and one stops and runs again.
    for (unit, z, order) in [
        ("foot", 22.0, "Move(to: (-20, 480))"),
        ("foot", 6.2, "Wait(seconds: 2), Move(to: (-20, 480))"),
        ("teaser", 22.0, "Skirmish"),
    ] {
        let bait = flag("b", unit, (-20.0, z), &format!("facing: 90, {}", orders(order)));
        let fought =
            folder.fight(150.0, &[flag("a", "foot", (-20.0, 0.0), &orders("AttackMove(to: (100, 0))"))], &[bait]);
        let strayed = fought.path("a").iter().map(|at| at.y.abs()).fold(0.0, f64::max);
        assert!((5.0..42.0).contains(&strayed), "{order}: {strayed} m");
        assert_eq!(fought.at("a").to_array(), [100.0, 0.0], "{order}");
    }
}
