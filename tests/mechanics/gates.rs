//! Walls, and gates that open, close, lock and break.

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

/// A wall down the middle of the field, with a gate at z = 0 and another at z = 60.
fn walled() -> Folder {
    let folder = Folder::new();
    folder.field(r#"walls: [(points: [(0, -110), (0, 110)])], gates: [(id: "near", at: (0, 0), health: 100), (id: "far", at: (0, 60))]"#);
    folder
}

fn go_east(id: &str, z: f64) -> String {
    flag(id, "foot", (-30.0, z), "orders: [Move(to: (30, 0))]")
}

/// The z at which it passed the wall, if it did. No soldier was ever inside the wall.
fn crossing(fought: &Fought, id: &str) -> Option<f64> {
    let in_wall = |at: &bevy::math::DVec2| at.x.abs() < 0.75 && at.y.abs() > 4.0 && (at.y - 60.0).abs() > 4.0;
    assert!(!fought.soldiers(id).iter().flatten().any(in_wall));
    fought.path(id).into_iter().find(|at| at.x > 0.0).map(|at| (at.y / 60.0).round() * 60.0 + 0.0)
}

#[test]
fn a_flag_takes_the_nearest_gate_that_is_open_to_it() {
    let cases = [
        (r#"(id: "near", state: Open), (id: "far", state: Open)"#, Some(0.0)),
        (r#"(id: "far", state: Open)"#, Some(60.0)),
        (r#"(id: "near", state: Locked, army: "Red")"#, Some(0.0)),
        (r#"(id: "near", state: Locked, army: "Blue"), (id: "far", state: Broken)"#, Some(60.0)),
        ("", None),
    ];
    for (gates, z) in cases {
        let fought = walled()
            .scenario(90.0, &[go_east("a", 0.0)], &[bystander()])
            .with(&format!("gates: [{gates}]"))
            .simulate("test");
        assert_eq!(crossing(&fought, "a"), z, "{gates}");
        assert!(fought.soldiers("a").last().unwrap().iter().all(|at| (at.x > 0.0) == z.is_some()), "{gates}");
    }
}

#[test]
fn paths_follow_at_once_when_a_gate_closes_or_opens() {
    for (before, after, z, turn) in [("Open", "Closed", 60.0, 1.0), ("Closed", "Open", 0.0, -1.0)] {
        let keeper = flag(
            "keeper",
            "post",
            (150.0, 0.0),
            &format!(r#"orders: [Wait(seconds: 8), Gate(gate: "near", state: {after})]"#),
        );
        let gates = format!(r#"gates: [(id: "near", state: {before}, army: "Blue"), (id: "far", state: Open)]"#);
        let fought = walled().scenario(90.0, &[go_east("a", 0.0)], &[keeper]).with(&gates).simulate("test");
        assert_eq!((number(&fought.events_of("gate")[0]["time"]), crossing(&fought, "a")), (8.0, Some(z)));
        assert!((fought.path("a")[9].y - fought.path("a")[8].y) * turn > 0.5);
    }
}

#[test]
fn a_gate_obeys_only_its_holder_and_waits_for_those_who_stand_in_it() {
    let shut = r#"orders: [Gate(gate: "near", state: Closed)]"#;
    let gates = r#"gates: [(id: "near", state: Open, army: "Blue")]"#;
    let stranger =
        walled().scenario(5.0, &[flag("a", "foot", (-6.0, 0.0), shut)], &[bystander()]).with(gates).simulate("test");
    assert!(stranger.events_of("gate").is_empty());
    let inside = flag("a", "foot", (0.0, 0.0), "orders: [Wait(seconds: 5), Move(to: (30, 0))]");
    let waited =
        walled().scenario(30.0, &[inside], &[flag("b", "post", (150.0, 0.0), shut)]).with(gates).simulate("test");
    assert!((5.5..9.0).contains(&number(&waited.events_of("gate")[0]["time"])));
    assert_near(waited.at("a").x, 30.0, 0.01);
}

#[test]
fn a_gate_is_broken_down_by_order_and_by_the_ai() {
    let sapper = flag("a", "foot", (-30.0, 0.0), r#"orders: [Breach(gate: "near"), Move(to: (30, 0))]"#);
    let fought = walled().fight(60.0, &[sapper], &[bystander()]);
    assert_eq!(
        (fought.total("gate_struck", "damage"), fought.events_of("gate")[0]["state"].as_str()),
        (100.0, Some("broken"))
    );
    assert_eq!(crossing(&fought, "a"), Some(0.0));

    let (red, blue) = (flag("a", "foot", (-30.0, 0.0), ""), flag("b", "post", (30.0, 0.0), ""));
    let armies = format!(
        r#"[(name: "Red", commander: Ai, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{blue}])]"#
    );
    let folder = walled();
    folder.data(
        "assets/scenarios",
        "test",
        &format!(r#"battlefield: "plain", rules: "bare", time_limit: 60, armies: {armies}"#),
    );
    assert!(folder.simulate("test").damage_to("b") > 0.0);
}

#[test]
fn nobody_fights_through_a_wall_or_a_shut_gate() {
    for (z, state, fights) in [(-30.0, "Closed", false), (0.0, "Closed", false), (0.0, "Open", true)] {
        let folder = walled();
        folder.scenario(30.0, &[flag("a", "foot", (-20.0, z), &attack("b"))], &[flag("b", "post", (2.1, z), "")]);
        let fought = folder.with(&format!(r#"gates: [(id: "near", state: {state})]"#)).simulate("test");
        assert_eq!(fought.damage_to("b") > 0.0, fights, "{state} at {z}");
    }
}

#[test]
fn a_gate_is_set_square_in_its_wall_so_that_nobody_slips_past_it() {
    let folder = Folder::new();
    folder.field(r#"walls: [(points: [(-60, -110), (60, 110)])], gates: [(id: "askew", at: (2, 0))]"#);
    let fought = folder.fight(60.0, &[go_east("a", 0.0)], &[bystander()]);
    assert!(fought.at("a").x < fought.at("a").y * 6.0 / 11.0, "{}", fought.at("a"));
    folder.field(r#"walls: [(points: [(-60, 0), (60, 0)])], gates: [(id: "askew", at: (0, 0), facing: 0)]"#);
    assert!(folder.failure("check").contains("does not face through its wall"));
}

#[test]
fn a_flag_pressed_against_its_gate_does_not_shield_it() {
    let sapper = flag("a", "foot", (-30.0, 0.0), r#"orders: [Breach(gate: "near")]"#);
    let folder = walled();
    folder.unit("column", r#"extends: "post", width: 2"#).scenario(
        30.0,
        &[sapper],
        &[flag("b", "column", (1.5, 0.0), "")],
    );
    let fought = folder.with(r#"gates: [(id: "near", state: Locked, army: "Blue")]"#).simulate("test");
    assert_eq!(fought.events_of("gate")[0]["state"], "broken");
}

#[test]
fn neither_of_two_enemies_can_take_a_gate_that_both_stand_by() {
    let lock = r#"orders: [Gate(gate: "near", state: Locked)]"#;
    let fought = walled().fight(2.0, &[flag("a", "foot", (-6.0, 0.0), lock)], &[flag("b", "foot", (6.0, 0.0), lock)]);
    assert_eq!((fought.events_of("gate").len(), fought.events_of("order_failed").len()), (0, 2));
}

#[test]
fn a_gate_that_swings_leaves_alone_the_routes_that_do_not_touch_it() {
    // There are more Flags than get a path in one tick, so any that planned again would fall behind.
    let marchers: Vec<_> = (0..40)
        .map(|index| f64::from(index) * 4.0 - 80.0)
        .map(|z| flag(&format!("a{z}"), "foot", (-60.0, z), &format!("soldiers: 1, orders: [Move(to: (-190, {z}))]")))
        .collect();
    let places =
        ["", r#"Gate(gate: "near", state: Open), Wait(seconds: 1), Gate(gate: "near", state: Closed)"#].map(|orders| {
            let keeper = flag("keeper", "post", (6.0, 0.0), &format!("orders: [Wait(seconds: 2), {orders}]"));
            let fought = walled().fight(5.0, &marchers, &[keeper]);
            assert_eq!(fought.events_of("gate").is_empty(), orders.is_empty());
            fought.result["flags"].clone()
        });
    assert_eq!(places[0], places[1]);
}

#[test]
fn a_flag_that_goes_out_by_its_locked_gate_stops_against_the_enemy_there() {
    for order in [r#"Attack(target: "b")"#, "Move(to: (30, 0))"] {
        let folder = walled();
        folder.unit("column", r#"extends: "post", width: 2"#);
        folder.scenario(
            14.0,
            &[flag("a", "foot", (-20.0, 0.0), &format!("orders: [{order}]"))],
            &[flag("b", "column", (5.0, 0.0), "")],
        );
        let fought = folder.with(r#"gates: [(id: "near", state: Locked, army: "Red")]"#).simulate("test");
        // The column reaches 6 m from its centre.
        assert!(fought.at("a").x < -2.0 && fought.damage_to("b") > 0.0, "{order}: {}", fought.at("a"));
    }
}
