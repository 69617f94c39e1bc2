//! The way that routers take.

use crate::support::{Folder, Fought, flag};

/// `a` breaks at once, and would run west.
fn rout(field: &str, gates: &str, guard: (f64, f64)) -> Fought {
    let folder = Folder::new();
    folder
        .field(field)
        .rules(r#"morale: (flees_for: 200, falls: 1000), modifiers: [(stat: Morale, add: -999, only: "Coward")]"#);
    folder.unit("coward", r#"extends: "foot", keywords: ["Coward"], speed: 5"#);
    let red = [flag("a", "coward", (80.0, 0.0), "facing: 0"), flag("stays", "post", (190.0, 90.0), "")];
    folder.scenario(90.0, &red, &[flag("b", "post", guard, "")]).with(&format!("gates: [{gates}]")).simulate("test")
}

fn nearest_pass(fought: &Fought) -> f64 {
    fought.path("a").iter().map(|at| at.distance(fought.at("b"))).fold(f64::MAX, f64::min)
}

#[test]
fn routers_shun_a_bridge_at_which_an_enemy_stands() {
    for width in [8, 30] {
        let river = format!(
            r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (16, 200))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (20, {width})))]"#
        );
        assert!(rout(&river, "", (190.0, -90.0)).at("a").x < -190.0, "a free bridge is taken");
        for guard in [(-18.0, 0.0), (0.0, 0.0), (16.0, 3.0)] {
            let fought = rout(&river, "", guard);
            assert!(
                nearest_pass(&fought) > 25.0 && fought.times("gone", "a").len() == 1,
                "{width} m, {guard:?}: {}",
                fought.at("a")
            );
        }
    }
}

#[test]
fn routers_leave_a_fort_by_the_gate_that_is_free() {
    let fort = r#"walls: [(points: [(40, -50), (40, 50), (140, 50), (140, -50), (40, -50)])], gates: [(id: "west", at: (40, 0)), (id: "east", at: (140, 0))]"#;
    let both = r#"(id: "west", state: Locked, army: "Red"), (id: "east", state: Locked, army: "Red")"#;
    let fought = rout(fort, both, (22.0, 0.0));
    assert!(
        nearest_pass(&fought) > 45.0
            && fought.path("a").iter().any(|at| at.x > 141.0)
            && fought.when("gone", "a") < 60.0
    );

    let cornered = rout(fort, r#"(id: "west", state: Open)"#, (34.0, 0.0));
    assert!(nearest_pass(&cornered) > 35.0);
}
