//! Bridges, crowded places and groups.

use bevy::math::DVec2;

use super::{bounds, orders, size};
use crate::support::{Folder, Fought, assert_near, bystander, flag};

/// A river 20 m wide along z, with a bridge at z = 0 and a ford at z = 90.
fn river(bridge: f64) -> Folder {
    let folder = Folder::new();
    folder.field(&format!(
        r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 400))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (24, {bridge}))),
                   (terrain: "ford", shape: Rect(at: (0, 90), size: (24, 18)))]"#
    ));
    folder
}

fn march(id: &str, unit: &str, from: (f64, f64), (x, z): (f64, f64)) -> String {
    flag(id, unit, from, &orders(&format!("Move(to: ({x}, {z}), facing: {})", if x > from.0 { 0 } else { 180 })))
}

fn arrival(fought: &Fought, id: &str, goal: (f64, f64)) -> usize {
    fought
        .path(id)
        .iter()
        .position(|at| at.distance(goal.into()) < 0.01)
        .unwrap_or_else(|| panic!("{id} stopped at {}", fought.at(id)))
}

/// No two Flags ever have soldiers on the same stretch of the bridge.
fn assert_in_turn(fought: &Fought, ids: &[&str]) {
    let tracks: Vec<_> = ids.iter().map(|id| fought.soldiers(id)).collect();
    for second in 0..fought.trace.len() {
        let over_water =
            |track: &Vec<Vec<DVec2>>| track[second].iter().copied().filter(|at| at.x.abs() < 10.0).collect::<Vec<_>>();
        let mut stretches: Vec<_> =
            tracks.iter().map(over_water).filter(|men| !men.is_empty()).map(|men| bounds(&men)).collect();
        stretches.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        assert!(stretches.windows(2).all(|pair| pair[0].max.x < pair[1].min.x), "at {second} s: {stretches:?}");
    }
}

#[test]
fn six_flags_take_the_near_bridge_in_turn_and_not_the_distant_ford() {
    let ids = ["a", "b", "c", "d", "e", "f"];
    let units = ["spearmen", "swordsmen", "knights", "archers", "pikemen", "spearmen"];
    let z = |index: usize| index as f64 * 22.0 - 65.0;
    let red: Vec<_> =
        (0..6).map(|index| march(ids[index], units[index], (-50.0, z(index)), (60.0, z(index)))).collect();
    let fought = river(8.0).fight(220.0, &red, &[bystander()]);
    for (index, id) in ids.into_iter().enumerate() {
        arrival(&fought, id, (60.0, z(index)));
        assert!(
            fought.soldiers(id).iter().flatten().all(|at| at.x.abs() > 10.0 || at.y.abs() <= 4.0),
            "{id} left the bridge"
        );
    }
    assert_in_turn(&fought, &ids);
}

#[test]
fn two_flags_cross_one_bridge_in_opposite_directions_in_at_most_twice_the_time() {
    for (bridge, x) in [(4.0, 40.0), (8.0, 40.0), (8.0, 25.0), (14.0, 70.0)] {
        let (east, west) = (march("a", "spearmen", (-x, 0.0), (x, 0.0)), march("b", "spearmen", (x, 0.0), (-x, 0.0)));
        let alone = arrival(&river(bridge).fight(160.0, std::slice::from_ref(&east), &[bystander()]), "a", (x, 0.0));
        let both = river(bridge).fight(160.0, &[east, west], &[bystander()]);
        let slower = arrival(&both, "a", (x, 0.0)).max(arrival(&both, "b", (-x, 0.0)));
        assert!(slower <= 2 * alone, "{slower} s against {alone} s, on a bridge of {bridge} m from {x} m");
        assert_in_turn(&both, &["a", "b"]);
    }
}

#[test]
fn a_stream_of_friends_who_come_the_other_way_does_not_keep_a_flag_from_the_bridge() {
    let folder = Folder::new();
    folder.field(
        r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 400))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (24, 6)))]"#,
    );
    let ids = ["a", "b", "c", "d", "e", "f"];
    let z = |index: usize| index as f64 * 20.0 - 50.0;
    let mut red: Vec<_> =
        (0..6).map(|index| march(ids[index], "spearmen", (-30.0, z(index)), (70.0, z(index)))).collect();
    red.push(march("lone", "spearmen", (45.0, 0.0), (-70.0, 0.0)));
    let fought = folder.fight(260.0, &red, &[bystander()]);
    let crossed = |id: &str, side: f64| fought.path(id).iter().position(|at| at.x * side > 10.0).unwrap();
    let before_it = ids.iter().filter(|id| crossed(id, 1.0) < crossed("lone", -1.0)).count();
    assert!((1..=3).contains(&before_it), "{before_it} went first");
}

#[test]
fn a_flag_twenty_wide_narrows_for_a_four_metre_bridge_and_forms_again() {
    let folder = river(4.0);
    let fought = folder.unit("wide", r#"extends: "spearmen", width: 20"#).fight(
        80.0,
        &[march("a", "wide", (-40.0, -10.0), (50.0, 10.0))],
        &[bystander()],
    );
    let soldiers = fought.soldiers("a");
    assert!(soldiers.iter().flatten().all(|at| at.x.abs() > 10.0 || at.y.abs() <= 2.0));
    let (before, after) = (&soldiers[0], soldiers.last().unwrap());
    assert_near(size(before).y.into(), 19.0 * 1.2, 0.4);
    assert!(
        size(after).distance(size(before)) < 0.5 && bounds(after).center().distance([50.0, 10.0].into()) < 0.3,
        "{:?}",
        bounds(after)
    );
}

#[test]
fn ten_flags_sent_to_one_point_settle_round_it_apart_and_stand_still() {
    let units = ["spearmen", "knights", "archers", "swordsmen", "pikemen"];
    let start = |index: usize| (-110.0 + 30.0 * (index / 5) as f64, (index % 5) as f64 * 30.0 - 60.0);
    let ids: Vec<_> = (0..10).map(|index| format!("f{index}")).collect();
    let red: Vec<_> =
        (0..10).map(|index| flag(&ids[index], units[index % 5], start(index), &orders("Move(to: (20, 0))"))).collect();
    let fought = Folder::new().fight(130.0, &red, &[bystander()]);
    let tracks: Vec<_> = ids.iter().map(|id| fought.soldiers(id)).collect();
    for (index, track) in tracks.iter().enumerate() {
        assert!(
            fought.at(&ids[index]).distance(DVec2::new(20.0, 0.0)) < 35.0,
            "{index} is at {}",
            fought.at(&ids[index])
        );
        assert_eq!(track[120], track[130], "{index} still stirs");
        let others = tracks[..index].iter().flat_map(|other| &other[130]);
        let nearest = others.flat_map(|other| track[130].iter().map(|at| at.distance(*other))).fold(f64::MAX, f64::min);
        assert!(nearest > 1.0, "{index} has a soldier {nearest} m from another Flag's");
    }
}

#[test]
fn an_order_to_turn_about_leaves_every_soldier_within_a_pace_of_where_he_stood() {
    for (unit, spacing) in [("spearmen", 1.2), ("pikemen", 1.1), ("archers", 1.4), ("knights", 2.4)] {
        let turning = flag("a", unit, (-30.0, 0.0), &orders("Wait(seconds: 1), Move(to: (-30, 0), facing: 180)"));
        let fought = Folder::new().fight(8.0, &[turning], &[bystander()]);
        assert_eq!(fought.curve("a", "facing")[1..=2], [0.0, 180.0]);
        // The first of the soldiers is now one of the old rear rank's, so the ranks were not wheeled round.
        let soldiers = fought.soldiers("a");
        assert!(soldiers[0][0].x > -30.0 && soldiers[8][0].x < -30.0, "{unit}");
        let walked = soldiers[2].iter().zip(&soldiers[8]).map(|(then, now)| then.distance(*now)).fold(0.0, f64::max);
        assert!(walked < 1.2 * spacing, "one of the {unit} walked {walked} m");
    }
}

#[test]
fn a_group_keeps_its_shape_and_pace_even_through_a_marsh() {
    let lead = |group: &str| {
        let red = [("a", "pikemen", -25.0), ("b", "knights", 0.0), ("c", "archers", 25.0)]
            .map(|(id, unit, z)| flag(id, unit, (-60.0, z), &orders(&format!("Move(to: (40, {z}), {group})"))));
        let folder = Folder::new();
        let fought = folder.field(r#"zones: [(terrain: "marsh", shape: Rect(at: (0, 0), size: (20, 200)))]"#).fight(
            90.0,
            &red,
            &[bystander()],
        );
        assert_eq!([fought.at("a").x, fought.at("b").x, fought.at("c").x], [40.0; 3]);
        fought.path("b").iter().zip(fought.path("a")).map(|(horse, foot)| (horse.x - foot.x).abs()).fold(0.0, f64::max)
    };
    assert!(lead("group: 1") < 1.0 && lead("") > 40.0, "{} and {}", lead("group: 1"), lead(""));
}

#[test]
fn a_fast_flag_passes_a_slow_one_short_of_a_bridge() {
    for x in [-85.0, -40.0] {
        let fast = march("fast", "light_horse", (x - 25.0, 0.0), (60.0, 0.0));
        let slow = flag("slow", "catapults", (x, 0.0), &orders("FireAtWill(on: false), Move(to: (100, 0))"));
        let alone = river(8.0).fight(60.0, std::slice::from_ref(&fast), &[bystander()]);
        let both = river(8.0).fight(200.0, &[fast, slow], &[bystander()]);
        assert_eq!(arrival(&both, "fast", (60.0, 0.0)), arrival(&alone, "fast", (60.0, 0.0)));
        arrival(&both, "slow", (100.0, 0.0));
        assert_in_turn(&both, &["fast", "slow"]);
    }
}
