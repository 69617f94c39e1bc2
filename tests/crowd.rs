//! The SubUnits, as the trace shows them.

use bevy::math::DVec2;

use crate::support::{Folder, bystander, flag, number};

fn closest_pair(soldiers: &[DVec2]) -> f64 {
    let pairs =
        soldiers.iter().enumerate().flat_map(|(index, a)| soldiers[..index].iter().map(move |b| a.distance(*b)));
    pairs.fold(f64::MAX, f64::min)
}

#[test]
fn marching_soldiers_hold_their_formation() {
    let fought = Folder::new().fight(
        20.0,
        &[flag("a", "spearmen", (-60.0, 0.0), "orders: [Move(to: (60, 0))]")],
        &[bystander()],
    );
    for (soldiers, centre) in fought.soldiers("a").iter().zip(fought.path("a")) {
        // Sixty stand in eleven files and six ranks.
        assert!(soldiers.iter().all(|at| (*at - centre).abs().cmplt(DVec2::new(3.6, 6.6)).all()));
        assert!(closest_pair(soldiers) > 0.9);
    }
}

#[test]
fn soldiers_keep_apart_when_friends_march_through_each_other() {
    let red = [
        flag("a", "spearmen", (-15.0, 0.0), "orders: [Move(to: (25, 0))]"),
        flag("b", "spearmen", (15.0, 0.0), "orders: [Move(to: (-25, 0))]"),
    ];
    let fought = Folder::new().fight(30.0, &red, &[bystander()]);
    for (a, b) in fought.soldiers("a").into_iter().zip(fought.soldiers("b")) {
        assert!(closest_pair(&[a, b].concat()) > 0.25);
    }
    assert!(fought.soldiers("a").last().unwrap().iter().all(|at| at.x > 20.0));
}

#[test]
fn the_ranks_close_up_as_men_fall() {
    let folder = Folder::new();
    folder.unit("block", "soldiers: 100, width: 10, health: 10, speed: 1");
    folder.unit(
        "gun",
        r#"soldiers: 1, health: 1, speed: 0, attacks: [(name: "Gun", damage: 100, cooldown: 1, range: 200, ammo: 7)]"#,
    );
    let fought = folder.fight(14.0, &[flag("a", "block", (-50.0, 0.0), "")], &[flag("b", "gun", (50.0, 0.0), "")]);
    let survivors = fought.soldiers("a").pop().unwrap();
    assert_eq!(survivors.len(), 30);
    assert!(survivors.iter().all(|at| (at.x + 50.0).abs() < 1.4 && at.y.abs() < 5.6));
    assert!(closest_pair(&survivors) > 0.9);
}

#[test]
fn through_the_shipped_battles_each_living_soldier_has_one_subunit() {
    for scenario in ["crossing", "pitched_battle"] {
        let fought = Folder::empty().simulate(scenario);
        assert_eq!(fought.result["ended"], "victory");
        for (line, second) in fought.trace.iter().zip(0..) {
            assert_eq!(number(&line["time"]), f64::from(second));
            for flag in line["flags"].as_array().unwrap() {
                assert_eq!(flag["soldiers"].as_array().unwrap().len() as f64, number(&flag["living"]));
            }
        }
    }
}
