//! Flags that fly.

use crate::support::{Folder, assert_near, attack, bystander, flag};

fn with_birds() -> Folder {
    let folder = Folder::new();
    folder.unit("birds", r#"extends: "foot", speed: 5, flies: true"#);
    folder
}

#[test]
fn a_flier_goes_straight_over_a_river_a_wall_and_an_enemy_and_the_ground_does_not_slow_it() {
    let folder = with_birds();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (-20, 0), size: (12, 400))), (terrain: "marsh", shape: Rect(at: (0, 0), size: (20, 400)))], walls: [(points: [(20, -99), (20, 99)])]"#);
    let red = [flag("a", "birds", (-50.0, 0.0), "orders: [Move(to: (80, 0))]")];
    let fought = folder.fight(30.0, &red, &[flag("b", "foot", (45.0, 0.0), "")]);
    assert_near(fought.path("a")[20].x, 50.0, 1.0);
    assert!(fought.path("a").iter().all(|at| at.y.abs() < 0.1));
    assert!(fought.events_of("attack").is_empty());
}

#[test]
fn only_shots_and_fliers_reach_it_until_it_comes_down_to_fight() {
    let damage = |enemy, orders: &str| {
        let fought = with_birds().fight(
            20.0,
            &[flag("a", "birds", (-10.0, 0.0), orders)],
            &[flag("b", enemy, (10.0, 0.0), &attack("a"))],
        );
        (fought.damage_to("a") > 0.0, fought.times("landed", "a").len())
    };
    assert_eq!(damage("foot", ""), (false, 0));
    assert_eq!(damage("gun", ""), (true, 0));
    assert_eq!(damage("birds", ""), (true, 0));
    assert_eq!(damage("foot", &attack("b")), (true, 1));
}

#[test]
fn it_takes_off_again_when_its_foe_is_gone() {
    let folder = with_birds();
    folder.unit("frail", r#"extends: "post", health: 3"#);
    let fought = folder.fight(
        20.0,
        &[flag("a", "birds", (-10.0, 0.0), &attack("b"))],
        &[flag("b", "frail", (10.0, 0.0), ""), bystander()],
    );
    assert!(fought.when("landed", "a") < fought.when("destroyed", "b"));
    assert_near(fought.when("took_off", "a"), fought.when("destroyed", "b"), 0.6);
}

#[test]
fn one_that_flees_the_field_does_not_take_off_as_it_goes() {
    let folder = with_birds();
    folder.unit("timid", r#"extends: "birds", morale: -5"#);
    let red = [flag("a", "timid", (-150.0, 0.0), ""), flag("r", "post", (-190.0, 90.0), "")];
    let fought =
        folder.war(60.0, ("commander: Scripted", &red), ("commander: Scripted", &[bystander()])).simulate("test");
    assert!(fought.when("gone", "a") > 0.0 && fought.times("took_off", "a").is_empty());
}

#[test]
fn a_flier_whose_death_leaves_fire_is_only_data() {
    let folder = with_birds();
    folder.unit("phoenix", r#"extends: "birds", health: 1, reactions: [(on: Destroyed, ability: "pyre")]"#);
    let red = [flag("a", "phoenix", (-1.0, 0.0), ""), flag("r", "post", (-190.0, 90.0), "")];
    let fought = folder.fight(30.0, &red, &[flag("under", "post", (1.0, 0.0), ""), flag("b", "gun", (60.0, 0.0), "")]);
    assert_eq!(fought.events_of("patch")[0]["terrain"], "fire");
    assert!(fought.damage_to("under") > 500.0 && fought.damage_to("b") == 0.0);
}

#[test]
fn the_ai_sends_its_fliers_over_the_line_at_the_archers() {
    let folder = Folder::new();
    let red = [flag("a", "griffons", (-120.0, 0.0), "")];
    let blue = [
        flag("line", "pikemen", (20.0, 0.0), "orders: [Hold]"),
        flag("bows", "archers", (45.0, 0.0), "orders: [Hold]"),
    ];
    let fought = folder.war(60.0, ("difficulty: Hard", &red), ("commander: Scripted", &blue)).simulate("test");
    assert_eq!(fought.attacks_by("a")[0]["to"], "bows");
}
