//! A broken enemy can be pursued, and drops what he carries.

use crate::support::{Folder, Fought, attack, flag, number};

/// One Flag of Blue's routs at once, with all its soldiers, far from Red's horse and from the edge.
fn fight(seconds: f64, scenario: &str, orders: &str) -> Fought {
    let folder = Folder::new();
    folder.unit("cowards", r#"extends: "spearmen", morale: -50, health: 100000"#);
    let (red, blue) = ([flag("a", "light_horse", (-50.0, 0.0), orders)], [flag("b", "cowards", (0.0, 0.0), "")]);
    folder.war(seconds, ("commander: Scripted", &red), ("commander: Scripted", &blue)).with(scenario).simulate("test")
}

#[test]
fn routers_stay_for_the_pursuit_but_never_until_the_time_limit() {
    let end = |seconds: f64, pursuit: u32| {
        let result = fight(seconds, &format!("pursuit: {pursuit}"), "").result;
        (number(&result["seconds"]).round(), result["winner"].clone())
    };
    assert_eq!([end(60.0, 0), end(60.0, 30), end(20.0, 30)], [5.0, 30.0, 20.0].map(|seconds| (seconds, "Red".into())));
}

#[test]
fn a_router_who_is_run_down_drops_what_he_carries_and_one_who_is_let_go_keeps_it() {
    let is_dropped = |in_flight: bool, orders: &str| {
        let pickups =
            format!(r#"pursuit: 40, pickups: [(id: "box", dropped_by: "b", dropped_in_flight: {in_flight})]"#);
        let fought = fight(60.0, &pickups, orders);
        assert!(fought.living("b") > 55.0);
        fought.result["pickups"][0]["state"] != "carried"
    };
    assert_eq!(
        [is_dropped(true, &attack("b")), is_dropped(true, ""), is_dropped(false, &attack("b"))],
        [true, false, false]
    );
}

#[test]
fn one_who_flees_with_fewer_than_half_drops_it_at_once() {
    let folder = Folder::new();
    folder
        .unit("stubborn", r#"extends: "spearmen", morale: 95"#)
        .unit("bows", r#"extends: "longbowmen", soldiers: 150"#);
    let (red, blue) = ([flag("a", "bows", (-70.0, 0.0), &attack("b"))], [flag("b", "stubborn", (0.0, 0.0), "")]);
    folder.war(200.0, ("commander: Scripted", &red), ("commander: Scripted", &blue));
    let fought = folder.with(r#"pickups: [(id: "box", dropped_by: "b", dropped_in_flight: true)]"#).simulate("test");
    assert!(fought.when("dropped", "b") < fought.when("destroyed", "b") - 2.0, "{}", fought.result);
    assert!(number(&fought.result["pickups"][0]["at"][0]) < 1.0, "it fell where he broke: {}", fought.result);
}
