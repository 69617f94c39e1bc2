//! Ammunition, ranges, areas, friendly fire, cover and weather.

use crate::support::{Folder, Fought, assert_near, attack, flag};

fn armed_with(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.unit(
        "shooter",
        &format!(r#"extends: "gun", attacks: [(name: "Shot", damage: 1, cooldown: 1, range: 100, {fields})]"#),
    );
    folder
}

fn across(folder: &Folder, seconds: f64, x: f64) -> Fought {
    folder.fight(seconds, &[flag("a", "shooter", (-x, 0.0), "")], &[flag("b", "post", (x, 0.0), "")])
}

#[test]
fn ammunition_runs_out() {
    let fought = across(&armed_with("ammo: 3"), 10.0, 20.0);
    assert_eq!((fought.each("a", "time"), fought.when("out_of_ammo", "a")), (vec![0.0, 1.0, 2.0], 2.0));
}

#[test]
fn nothing_is_shot_inside_the_minimum_range_and_the_shooter_does_not_walk_in() {
    let folder = armed_with("min_range: 30");
    assert_eq!(across(&folder, 1.0, 20.0).attacks_by("a").len(), 1);
    let near =
        folder.fight(10.0, &[flag("a", "shooter", (-10.0, 0.0), &attack("b"))], &[flag("b", "post", (10.0, 0.0), "")]);
    let (path, first_shot) = (near.path("a"), near.each("a", "time")[0]);
    assert!(path.iter().all(|at| at.x <= -10.0));
    // Half the depth of each lies between its centre and the gap.
    assert!(10.0 - path[first_shot.ceil() as usize].x - 1.0 - 1.8 >= 30.0);
}

#[test]
fn only_some_attacks_fire_on_the_move() {
    for (fields, shots) in [("on_the_move: true", 10), ("", 0)] {
        let rider = flag("a", "shooter", (-20.0, 0.0), "orders: [Move(to: (-20, 80))]");
        let fought = armed_with(fields).fight(10.0, &[rider], &[flag("b", "post", (20.0, 0.0), "")]);
        assert_eq!(fought.attacks_by("a").len(), shots);
        assert_near(fought.at("a").y, 20.0, 0.01);
    }
}

#[test]
fn an_area_attack_hits_every_flag_that_it_covers() {
    let red = [flag("a", "shooter", (-50.0, 0.0), &attack("b")), flag("friend", "post", (20.0, -11.0), "")];
    let blue = [
        flag("b", "post", (20.0, 0.0), ""),
        flag("near", "post", (20.0, 11.0), ""),
        flag("far", "post", (20.0, 24.0), ""),
    ];
    for (fields, expected) in [
        ("area: 8", [20.0, 20.0, 20.0, 0.0]),
        ("area: 8, spares_friends: true", [20.0, 20.0, 0.0, 0.0]),
        ("", [20.0, 0.0, 0.0, 0.0]),
    ] {
        let fought = armed_with(fields).fight(0.5, &red, &blue);
        assert_eq!(["b", "near", "friend", "far"].map(|id| fought.damage_to(id)), expected, "{fields}");
    }
}

#[test]
fn shots_into_a_melee_hit_friends_so_a_free_target_is_preferred() {
    let melee = |folder: &Folder, orders: &str, others: &[String]| {
        let red = [flag("a", "gun", (-50.0, 0.0), orders), flag("friend", "post", (-2.0, 0.0), "")];
        folder.fight(500.0, &red, &[&[flag("b", "post", (2.0, 0.0), "")], others].concat())
    };
    let folder = Folder::new();
    let (on, off) = folder.on_and_off("friendly_fire: (chance: 0.3)", "", |folder| melee(folder, &attack("b"), &[]));
    assert_near(on.damage_to("friend"), 3000.0, 150.0);
    assert_eq!(on.damage_to("friend") + on.damage_to("b"), 10_000.0);
    assert_eq!(off.damage_to("friend"), 0.0);
    let choice = melee(folder.rules("friendly_fire: ()"), "", &[flag("c", "post", (20.0, 40.0), "")]);
    assert!(choice.damage_to("c") > 9900.0);
}

#[test]
fn hills_walls_and_rocks_stop_flat_shots_and_not_arcing_ones() {
    let obstacles = [
        "hills: [(at: (0, 0), radius: 20, height: 5)]",
        "walls: [(points: [(0, -30), (0, 30)], height: 4)]",
        "rocks: [(at: (0, 0), radius: 8, height: 5)]",
    ];
    for obstacle in obstacles {
        for (missile, shots) in [("bolt", 0), ("arrow", 1)] {
            let folder = armed_with(&format!(r#"missile: "{missile}", ammo: 1"#));
            let (on, off) = folder.field(obstacle).on_and_off("cover: ()", "", |folder| across(folder, 5.0, 35.0));
            assert_eq!((on.attacks_by("a").len(), off.attacks_by("a").len()), (shots, 1), "{missile} and {obstacle}");
        }
    }
}

#[test]
fn a_low_wall_covers_part_of_those_behind_it() {
    let folder = armed_with("");
    folder.field("walls: [(points: [(31, -30), (31, 30)], height: 1.2)]");
    let modifier = r#"modifiers: [(stat: DamageTaken, percent: -80, against: "Obstructed")]"#;
    let (on, off) = folder.on_and_off("cover: ()", modifier, |folder| across(folder, 0.5, 35.0));
    assert_near(on.first_damage_by("a"), 20.0 * (1.0 - 0.8 / 2.0), 1e-6);
    assert_eq!((on.attacks_by("a")[0]["how"][0].as_str(), off.first_damage_by("a")), (Some("Obstructed"), 20.0));
}

#[test]
fn a_shooter_with_no_line_walks_until_he_has_one() {
    let folder = armed_with("");
    folder.field("hills: [(at: (0, 0), radius: 25, height: 5)]").rules("cover: ()");
    let fought =
        folder.fight(40.0, &[flag("a", "shooter", (-40.0, 0.0), &attack("b"))], &[flag("b", "post", (40.0, 0.0), "")]);
    assert!((-20.0..0.0).contains(&fought.at("a").x), "{}", fought.at("a"));
    assert!(fought.attacks_by("a").len() > 10);
}

#[test]
fn a_hill_hides_an_enemy_until_a_friend_sees_him() {
    let folder = armed_with(r#"missile: "arrow""#);
    folder.field("hills: [(at: (0, 0), radius: 25, height: 7)]");
    let (on, off) = folder.on_and_off("sight: ()", "", |folder| across(folder, 5.0, 40.0));
    assert!(on.attacks_by("a").is_empty() && !off.attacks_by("a").is_empty());
    let red = [flag("a", "shooter", (-40.0, 0.0), ""), flag("scout", "post", (40.0, 80.0), "")];
    let spotted = folder.rules("sight: ()").fight(5.0, &red, &[flag("b", "post", (40.0, 0.0), "")]);
    assert_eq!(spotted.attacks_by("a").len(), off.attacks_by("a").len());
}

#[test]
fn rain_spoils_bows_and_night_and_fog_shorten_sight() {
    let folder = armed_with(r#"keywords: ["Bow"]"#);
    folder.rules("sight: ()");
    let damage = |x: f64, weather: &str| {
        let scenario = folder.scenario(0.5, &[flag("a", "shooter", (-x, 0.0), "")], &[flag("b", "post", (x, 0.0), "")]);
        scenario.with(weather).simulate("test").damage_to("b")
    };
    assert_near(damage(25.0, r#"weather: "rain""#), 13.0, 1e-9);
    assert_eq!(damage(49.0, r#"weather: "clear", time_of_day: "day""#), 20.0);
    for dark in [r#"weather: "fog""#, r#"time_of_day: "night""#] {
        assert_eq!((damage(25.0, dark), damage(49.0, dark)), (20.0, 0.0), "{dark}");
    }
}
