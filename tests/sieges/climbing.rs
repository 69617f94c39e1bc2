//! Ladders and siege towers.

use super::{height, orders, rampart};
use crate::support::{bystander, flag};

const CLIMB: &str = "Climb(at: (0, -20))";

#[test]
fn foot_climb_a_few_at_a_time_and_go_down_the_stairs_beyond() {
    let climber = flag(
        "a",
        "foot",
        (-30.0, -20.0),
        &format!("soldiers: 48, {}", orders(&format!("{CLIMB}, Wait(seconds: 5), Move(to: (40, 30))"))),
    );
    let fought = rampart("").fight(180.0, &[climber], &[bystander()]);
    let (began, ended) = (fought.when("climbing", "a"), fought.when("climbed", "a"));
    assert!((30.0..70.0).contains(&(ended - began)), "{began} to {ended}");
    let up: Vec<_> =
        fought.soldiers("a").iter().map(|soldiers| soldiers.iter().filter(|at| at.x > -2.5).count()).collect();
    assert!(up.windows(2).all(|pair| pair[1] <= pair[0] + 4) && up[ended as usize + 3] == 48, "{up:?}");
    assert_eq!(fought.curve("a", "height")[ended as usize + 1], 7.0);
    assert!(fought.at("a").x > 39.0 && height(&fought, "a") == 0.0);
}

#[test]
fn horse_engines_and_beasts_cannot_climb_and_nobody_a_wall_with_no_walkway() {
    for unit in ["knights", "catapults", "wolves", "giant"] {
        let fought = rampart("").fight(5.0, &[flag("a", unit, (-30.0, -20.0), &orders(CLIMB))], &[bystander()]);
        assert_eq!(fought.failure("a"), "it cannot climb");
    }
    let folder = rampart("");
    folder.field("walls: [(points: [(0, -110), (0, 110)], health: 100)]");
    let fought = folder.fight(5.0, &[flag("a", "foot", (-30.0, -20.0), &orders(CLIMB))], &[bystander()]);
    assert_eq!(fought.failure("a"), "there is no walkway there");
}

#[test]
fn a_guard_at_the_top_fights_the_climbers_and_beats_their_like() {
    let fight = |unit: &str| {
        let red = [flag("a", "swordsmen", (-30.0, -20.0), &orders(CLIMB))];
        let blue = [flag("b", unit, (0.0, -20.0), "facing: 180"), bystander()];
        rampart("").war(600.0, ("commander: Scripted", &red), ("commander: Scripted", &blue)).simulate("test")
    };
    let held = fight("swordsmen");
    assert!(held.damage_to("b") > 0.0 && held.damage_to("a") > 2.0 * held.damage_to("b"));
    assert!(held.times("climbed", "a").is_empty() && held.when("routing", "a") > held.when("climbing", "a"));
    assert!(held.curve("b", "height").iter().all(|height| *height == 7.0));
    assert!(held.soldiers("a").last().unwrap().iter().all(|at| at.x < -2.5));
    assert_eq!(height(&fight("healers"), "a"), 7.0);
}

#[test]
fn a_siege_tower_of_a_designers_own_lets_foot_across_faster_than_ladders() {
    let seconds = |tower: &str| {
        let folder = rampart("");
        folder.unit(
            "belfry",
            &format!(r#"soldiers: 1, health: 1000, speed: 3, spacing: 5, keywords: ["Engine"], gangway: ({tower})"#),
        );
        let red = [
            flag("a", "foot", (-60.0, -20.0), &format!("soldiers: 48, {}", orders(CLIMB))),
            flag("t", "belfry", (-30.0, -20.0), &orders(CLIMB)),
        ];
        let fought = folder.fight(150.0, &red, &[bystander()]);
        assert_eq!((height(&fought, "a"), height(&fought, "t")), (7.0, 0.0));
        (fought.when("climbed", "a") - fought.when("climbing", "a"), fought)
    };
    let ((by_tower, docked), (by_ladders, too_low)) = (seconds("height: 8"), seconds("height: 6"));
    assert!(docked.when("docked", "t") < docked.when("climbing", "a"));
    assert_eq!(too_low.failure("t"), "the wall is too high for it");
    assert!(by_tower < 0.6 * by_ladders, "{by_tower} and {by_ladders}");
}

#[test]
fn two_flags_at_one_place_take_turns() {
    let red = [-30.0, -45.0].map(|x| flag(&format!("a{}", -x), "foot", (x, -20.0), &orders(CLIMB)));
    let fought = rampart("").fight(240.0, &red, &[bystander()]);
    assert!(fought.when("climbing", "a45") >= fought.when("climbed", "a30"));
    assert_eq!((height(&fought, "a30"), height(&fought, "a45")), (7.0, 7.0));
    assert!(fought.at("a30").distance(fought.at("a45")) > 6.0);
}
