//! Standing on a wall, and what a town's buildings and towers do.

use super::{height, orders, rampart};
use crate::support::{Folder, attack, bystander, flag};

#[test]
fn a_flag_gets_on_to_a_walkway_only_by_its_stairs_and_spreads_along_it() {
    let go = orders("Move(to: (0, -20))");
    let flags = [
        flag("inside", "foot", (30.0, -20.0), &go),
        flag("outside", "foot", (-30.0, -20.0), &go),
        flag("horse", "horse", (30.0, -50.0), &go),
    ];
    let fought = rampart("").fight(120.0, &flags, &[bystander()]);
    assert_eq!(["inside", "outside", "horse"].map(|id| height(&fought, id)), [7.0, 0.0, 0.0]);
    let heights = fought.curve("inside", "height");
    let on_the_stairs =
        fought.path("inside").into_iter().zip(heights).filter(|(_, height)| (0.1..6.9).contains(height));
    assert!(on_the_stairs.clone().count() > 1 && on_the_stairs.into_iter().all(|(at, _)| (at.y - 30.0).abs() < 3.0));

    let soldiers = fought.soldiers_at_the_end("inside");
    assert!(soldiers.iter().all(|at| at.x.abs() < 2.5 && (at.y + 20.0).abs() < 5.0), "{soldiers:?}");
    for (index, at) in soldiers.iter().enumerate() {
        assert!(soldiers[..index].iter().all(|other| other.distance(*at) > 0.6), "{soldiers:?}");
    }
    assert!(fought.soldiers("outside").iter().flatten().all(|at| at.x < -2.5));
}

#[test]
fn a_flag_on_a_corner_follows_it_and_two_at_one_place_stand_side_by_side() {
    let folder = Folder::new();
    folder.field("walls: [(points: [(-60, 0), (0, 0), (40, 40)], walkway: true)], stairs: [(at: (-40, 6))]");
    let sent = flag("sent", "foot", (-40.0, 30.0), &orders("Move(to: (0, 0))"));
    let fought = folder.fight(90.0, &[flag("long", "foot", (0.0, 0.0), "soldiers: 90"), sent], &[bystander()]);
    let soldiers = fought.soldiers_at_the_end("long");
    let off_the_line = |at: &bevy::math::DVec2| {
        if at.x + at.y < 0.0 { at.y.abs() } else { (at.x - at.y).abs().min(at.length() * 1.5) / 2_f64.sqrt() }
    };
    assert!(soldiers.iter().all(|at| off_the_line(at) < 2.5), "{soldiers:?}");
    assert!(soldiers.iter().any(|at| at.x < -10.0) && soldiers.iter().any(|at| at.y > 7.0));
    assert_eq!(height(&fought, "sent"), 4.0);
    assert!(fought.at("sent").distance(fought.at("long")) > 16.0, "{}", fought.at("sent"));
}

#[test]
fn melee_joins_only_those_on_one_level() {
    for (start, fights) in [((-20.0, 0.0), false), ((0.0, -30.0), true), ((20.0, 0.0), true)] {
        let fought =
            rampart("").fight(80.0, &[flag("a", "foot", start, &attack("b"))], &[flag("b", "post", (0.0, 0.0), "")]);
        assert_eq!(fought.damage_to("b") > 0.0, fights, "from {start:?}");
        assert_eq!(height(&fought, "a"), if fights { 7.0 } else { 0.0 });
    }
}

#[test]
fn archers_on_a_wall_shoot_farther_and_beat_twice_their_number_below() {
    let fight = |x: f64, red: &[String]| {
        let blue = [flag("b", "archers", (x, 0.0), "facing: 180")];
        rampart("").war(200.0, ("commander: Scripted", red), ("commander: Scripted", &blue)).simulate("test")
    };
    let far = [flag("a", "archers", (-98.0, 0.0), "")];
    assert!(fight(0.0, &far).damage_to("a") > 0.0 && fight(0.0, &far).damage_to("b") == 0.0);
    let near = [-12.0, 12.0].map(|z| flag(&format!("a{z}"), "archers", (-60.0, z), ""));
    let held = fight(0.0, &near);
    assert!(held.damage_to("b") > 0.0 && held.times("routing", "b").is_empty());
    assert!(!held.events_of("routing").is_empty());
}

#[test]
fn a_tower_shoots_only_while_one_side_holds_it() {
    let shot = |holders: &[String], rivals: &[String]| {
        let blue = [&[flag("target", "post", (-50.0, 0.0), "")], rivals].concat();
        rampart("towers: [(at: (0, 0))]").fight(20.0, holders, &blue).damage_to("target") > 0.0
    };
    let holder = flag("holder", "post", (0.0, 15.0), "");
    assert!(shot(std::slice::from_ref(&holder), &[]));
    assert!(!shot(&[flag("below", "post", (12.0, 0.0), "")], &[]));
    assert!(!shot(&[holder], &[flag("rival", "post", (0.0, -15.0), "")]));
}

#[test]
fn buildings_block_shots_and_narrow_a_flag_to_their_street() {
    let folder = Folder::new();
    let side = |z: f64| format!("(at: (0, {z}), size: (40, 96))");
    folder.field(&format!("buildings: [{}, {}]", side(-51.0), side(51.0))).rules("cover: ()");
    let red =
        [flag("marcher", "foot", (-50.0, 0.0), &orders("Move(to: (50, 0))")), flag("gun", "gun", (-30.0, 50.0), "")];
    let fought = folder.fight(70.0, &red, &[flag("b", "post", (30.0, 50.0), "")]);
    assert!(fought.soldiers("marcher").iter().flatten().all(|at| at.x.abs() >= 20.0 || at.y.abs() < 3.0));
    assert!(fought.at("marcher").x > 49.0);
    assert_eq!(fought.damage_to("b"), 0.0);
}

#[test]
fn a_lone_soldier_on_a_walkway_stays_with_his_flag() {
    let folder = Folder::new();
    folder.field("walls: [(points: [(0, -60), (0, 60)], thickness: 8, walkway: true)], stairs: [(at: (7.5, 30))]");
    let alone = flag("alone", "foot", (0.5, -20.0), "soldiers: 1");
    let fought = folder.fight(5.0, &[alone], &[bystander()]);
    let places = fought.soldiers("alone").concat();
    assert!(!places.is_empty() && places.iter().all(|at| at.x.abs() < 4.0 && (at.y + 20.0).abs() < 2.0), "{places:?}");
}
