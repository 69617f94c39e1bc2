//! Whom a Flag picks to strike.

use super::orders;
use crate::support::{Folder, Fought, attack, flag};

fn victims(fought: &Fought, id: &str) -> Vec<String> {
    let mut victims: Vec<_> =
        fought.attacks_by(id).iter().map(|attack| attack["to"].as_str().unwrap().to_owned()).collect();
    victims.dedup();
    victims
}

#[test]
fn of_two_equally_near_targets_it_stays_on_the_one_that_it_hurts_unless_ordered() {
    let folder = Folder::new();
    folder.unit("plated", r#"extends: "post", armour: 0.95"#);
    // Shooting, and hand to hand between the two; and with either listed first.
    for (unit, x) in [("gun", 40.0), ("foot", 3.0)] {
        for side in [1.0, -1.0] {
            let mut blue = [flag("hard", "plated", (x * side, 0.0), ""), flag("soft", "post", (-x * side, 0.0), "")];
            if side < 0.0 {
                blue.reverse();
            }
            let fight = |fields: &str| victims(&folder.fight(20.0, &[flag("a", unit, (0.0, 0.0), fields)], &blue), "a");
            assert_eq!((fight(""), fight(&attack("hard"))), (vec!["soft".into()], vec!["hard".into()]), "{unit}");
        }
    }
}

#[test]
fn a_shooter_leaves_a_target_that_it_barely_hurts_when_a_better_one_comes_but_not_for_a_like_one() {
    let folder = Folder::new();
    folder.unit("plated", r#"extends: "post", armour: 0.95"#);
    let fight = |first: &str| {
        let blue = [flag("first", first, (60.0, 0.0), ""), flag("late", "post", (40.0, 20.0), "arrives: 5")];
        victims(&folder.fight(20.0, &[flag("a", "gun", (0.0, 0.0), "")], &blue), "a")
    };
    assert_eq!(fight("plated"), ["first", "late"]);
    assert_eq!(fight("post"), ["first"]);
}

#[test]
fn volleys_that_a_dying_enemy_does_not_need_go_to_the_fresh_one() {
    let red: Vec<_> = (0..5)
        .map(|index| flag(&format!("a{index}"), "archers", (-30.0, f64::from(index) * 21.0 - 42.0), ""))
        .collect();
    let blue = [
        flag("dying", "archers", (15.0, 0.0), &format!("soldiers: 5, {}", orders("FireAtWill(on: false)"))),
        flag("fresh", "post", (35.0, 0.0), ""),
    ];
    let fought = Folder::new().fight(3.0, &red, &blue);
    let volleys_at = |id: &str| fought.events_of("volley").iter().filter(|volley| volley["to"] == id).count();
    // A volley deals about 500, and five archers have 600.
    assert_eq!((volleys_at("dying"), volleys_at("fresh"), fought.living("dying")), (2, 3, 0.0));
}

#[test]
fn light_horse_run_down_routing_foot() {
    let folder = Folder::new();
    folder.unit("timid", r#"extends: "swordsmen", morale: -1"#).rules(r#"extends: "standard""#);
    let blue = [flag("b", "timid", (20.0, 0.0), ""), flag("rest", "swordsmen", (190.0, -90.0), "")];
    let fought = folder.fight(60.0, &[flag("a", "light_horse", (-20.0, 0.0), &attack("b"))], &blue);
    assert!(fought.when("routing", "b") < 1.0 && fought.attacks_by("b").is_empty());
    assert!(fought.living("b") < 15.0, "{} got away", fought.living("b"));
}

#[test]
fn bait_that_runs_past_a_guard_is_chased_to_the_leash_and_no_farther() {
    let guard = flag("a", "foot", (-20.0, 0.0), r#"stance: "aggressive""#);
    let folder = Folder::new();
    folder.unit("bait", r#"extends: "post", speed: 2.5"#);
    let fought = folder.fight(140.0, &[guard], &[flag("b", "bait", (-60.0, 25.0), &orders("Move(to: (190, 25))"))]);
    let farthest = fought.path("a").iter().map(|at| at.distance([-20.0, 0.0].into())).fold(0.0, f64::max);
    assert!((58.0..=60.2).contains(&farthest) && fought.times("leashed", "a").len() == 1, "{farthest}");
    assert_eq!((fought.at("a").to_array(), &fought.flag("a")["facing"]), ([-20.0, 0.0], &0.0.into()));
}
