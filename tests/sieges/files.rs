//! What a designer is told of walls, stairs, towers and buildings.

use super::{orders, rampart};
use crate::support::{Folder, bystander, flag};

#[test]
fn a_part_that_cannot_be_built_is_an_error_with_its_place_and_cause() {
    let wall = "walls: [(points: [(0, -50), (0, 50)], walkway: true)]";
    for (fields, cause) in [
        ("walls: [(points: [(0, -50), (0, 50)], walkway: true, thickness: 2)]", "too thin for a `walkway`"),
        ("walls: [(points: [(0, -50), (0, 50)])], stairs: [(at: (4, 0))]", "no walkway within 15 m"),
        (&format!("{wall}, stairs: [(at: (0, 10))]"), "in the very middle of their wall"),
        (&format!("{wall}, towers: [(at: (0, 10), height: 5)]"), "nobody could walk through this tower"),
    ] {
        let error = Folder::new().field(fields).failure("check");
        assert!(error.contains("plain.ron:1:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_flag_may_start_on_a_walkway_only_if_it_can_climb_and_never_in_a_building() {
    let folder = rampart("buildings: [(at: (40, 10), size: (12, 8), facing: 90)]");
    for (unit, at, cause) in
        [("horse", (0.0, 0.0), "which its unit cannot climb"), ("foot", (40.0, 15.0), "inside a building")]
    {
        let error = folder.scenario(5.0, &[flag("a", unit, at, "")], &[bystander()]).failure("check");
        assert!(error.contains(cause), "{error}");
    }
    let fought =
        folder.fight(1.0, &[flag("a", "foot", (2.4, 0.0), ""), flag("b", "foot", (45.0, 10.0), "")], &[bystander()]);
    assert_eq!((super::height(&fought, "a"), super::height(&fought, "b")), (7.0, 0.0));
}

#[test]
fn an_order_that_cannot_work_is_warned_of() {
    for (unit, order, cause) in [
        ("foot", "Climb(at: (50, 0))", "there is no wall at this place"),
        ("horse", "Climb(at: (0, 0))", "this unit cannot climb"),
    ] {
        let folder = rampart("");
        let said = folder.scenario(5.0, &[flag("a", unit, (-30.0, 0.0), &orders(order))], &[bystander()]).run("check");
        assert!(String::from_utf8_lossy(&said.stderr).contains(cause), "{order}");
    }
}
