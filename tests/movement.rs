//! Paths, bridges and enemies in the way.

use bevy::math::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::{Folder, assert_near, attack, bystander, flag, number, point};

fn river(bridge_width: f64) -> String {
    format!(
        r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 4000))), (terrain: "bridge", shape: Rect(at: (0, 40), size: (24, {bridge_width})))]"#
    )
}

#[test]
fn attackers_who_crowd_each_other_at_a_bridge_still_cross() {
    let crowd = [("a", 9.0, 12.0), ("b", 9.0, 14.0), ("c", 13.0, 22.0)]
        .map(|(id, x, z)| flag(id, "swordsmen", (x, z), &attack("r")));
    let folder = Folder::new();
    let field = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/battlefields/crossing.ron")).unwrap();
    let fought =
        folder.file("assets/battlefields/plain.ron", field).fight(60.0, &crowd, &[flag("r", "post", (-36.0, 2.0), "")]);
    assert!(["a", "b", "c"].iter().all(|id| !fought.attacks_by(id).is_empty()));
}

#[test]
fn a_flag_crosses_by_the_bridge_and_no_soldier_is_ever_in_the_water() {
    for (unit, width) in [("spearmen", 8.0), ("spearmen", 4.0), ("knights", 4.0), ("archers", 5.5)] {
        let folder = Folder::new();
        let marching = flag("a", unit, (-40.0, -20.0), "orders: [Move(to: (40, -20), facing: 0)]");
        let fought = folder.field(&river(width)).fight(150.0, &[marching], &[bystander()]);
        assert!(fought.at("a").distance(DVec2::new(40.0, -20.0)) < 0.01, "{unit} stopped at {}", fought.at("a"));
        let soldiers = fought.soldiers("a");
        let over_the_river: Vec<_> = soldiers.iter().flatten().filter(|at| at.x.abs() < 10.0).collect();
        assert!(over_the_river.len() > 50);
        assert!(
            over_the_river.iter().all(|at| (at.y - 40.0).abs() <= width / 2.0),
            "{unit} waded beside a bridge of {width} m"
        );
        assert!(
            soldiers.last().unwrap().iter().all(|at| at.distance(fought.at("a")) < 11.0),
            "{unit} left someone behind"
        );
        let longest_stride = soldiers.windows(2).map(|pair| {
            pair[1]
                .iter()
                .map(|now| pair[0].iter().map(|then| then.distance(*now)).fold(f64::MAX, f64::min))
                .fold(0.0, f64::max)
        });
        assert!(longest_stride.fold(0.0, f64::max) < 12.0, "{unit}: someone jumped the river");
    }
}

#[test]
fn a_narrow_bridge_survives_on_a_large_field() {
    let folder = Folder::new();
    folder.data("assets/battlefields", "plain", &format!(r#"size: (1200, 700), ground: "grass", {}"#, river(4.0)));
    let fought =
        folder.fight(70.0, &[flag("a", "knights", (-60.0, 0.0), "orders: [Move(to: (60, 0))]")], &[bystander()]);
    assert_near(fought.at("a").x, 60.0, 0.01);
}

#[test]
fn no_path_crosses_blocked_ground_on_fifty_rocky_fields() {
    for seed in 0..50 {
        let mut dice = Pcg64::seed_from_u64(seed);
        let rocks: Vec<(DVec2, f64)> = (0..45)
            .map(|_| {
                (
                    DVec2::new(dice.random_range(-45.0..45.0), dice.random_range(-45.0..45.0)),
                    dice.random_range(0.6..6.0),
                )
            })
            .collect();
        // Half are rocks and half are zones of impassable terrain.
        let list = |half: &[(DVec2, f64)], write: fn(String) -> String| {
            half.iter()
                .map(|(at, radius)| write(format!("(at: ({}, {}), radius: {radius})", at.x, at.y)))
                .collect::<Vec<_>>()
                .join(",")
        };
        let (boulders, crags) = (
            list(&rocks[..22], |rock| rock),
            list(&rocks[22..], |circle| format!(r#"(terrain: "crag", shape: Circle{circle})"#)),
        );
        let folder = Folder::new();
        folder
            .terrain("crag", "passable: false")
            .unit("crawler", "soldiers: 2, health: 1, speed: 0.5")
            .rules("tick: 0.25");
        folder.data(
            "assets/battlefields",
            "plain",
            &format!(r#"size: (130, 100), ground: "grass", rocks: [{boulders}], zones: [{crags}]"#),
        );
        let goals: Vec<f64> = [22.0, -22.0, 0.0, -44.0].map(|band| band + dice.random_range(0.0..18.0)).to_vec();
        let red: Vec<String> = goals
            .iter()
            .zip(0..)
            .map(|(z, index)| {
                flag(
                    &format!("f{index}"),
                    "crawler",
                    (-56.0, f64::from(index) * 28.0 - 42.0),
                    &format!("orders: [Move(to: (56, {z}))]"),
                )
            })
            .collect();
        // At half a metre a second, the trace samples each path more finely than any rock.
        let fought = folder.fight(480.0, &red, &[flag("far", "post", (-62.0, 0.0), "soldiers: 1")]);
        for (index, z) in goals.iter().enumerate() {
            let id = format!("f{index}");
            assert!(
                fought.at(&id).distance(DVec2::new(56.0, *z)) < 0.01,
                "seed {seed}: {id} stopped at {}",
                fought.at(&id)
            );
            for at in fought.path(&id).into_iter().chain(fought.soldiers(&id).into_iter().flatten()) {
                assert!(
                    rocks.iter().all(|(centre, radius)| centre.distance(at) >= *radius),
                    "seed {seed}: {id} was in a rock at {at}"
                );
            }
        }
    }
}

#[test]
fn a_flag_goes_round_dear_ground_and_out_of_its_way_for_cheap() {
    let march = [flag("a", "knights", (-120.0, 0.0), "orders: [Move(to: (120, 0))]")];
    let folder = Folder::new();
    let fought = folder.field(r#"zones: [(terrain: "marsh", shape: Circle(at: (0, 0), radius: 30))]"#).fight(
        90.0,
        &march,
        &[bystander()],
    );
    assert!(fought.path("a").iter().all(|at| at.length() > 27.0));
    assert_near(fought.at("a").x, 120.0, 0.01);

    folder.terrain("highway", "modifiers: [(stat: Speed, percent: 100)]");
    let fought = folder
        .field(r#"zones: [(terrain: "highway", shape: Path(points: [(-150, 25), (150, 25)], width: 8))]"#)
        .fight(90.0, &march, &[bystander()]);
    assert!(fought.path("a").iter().filter(|at| at.x.abs() < 50.0).all(|at| (at.y - 25.0).abs() <= 4.0));
    assert_near(fought.at("a").x, 120.0, 0.01);
}

#[test]
fn an_order_to_an_unreachable_place_ends_at_the_nearest_bank() {
    let fought = Folder::new().field(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 200)))]"#).fight(
        30.0,
        &[flag("a", "knights", (-60.0, 0.0), "orders: [Move(to: (60, 10))]")],
        &[bystander()],
    );
    assert!(fought.at("a").distance(DVec2::new(-10.5, 10.0)) < 1.0);
    assert!(fought.soldiers("a").iter().flatten().all(|at| at.x <= -10.0));
}

#[test]
fn a_cliff_is_not_climbed() {
    let fought = Folder::new().field("hills: [(at: (0, 0), radius: 20, height: 40)]").fight(
        40.0,
        &[flag("a", "knights", (-60.0, 0.0), "orders: [Move(to: (60, 0))]")],
        &[bystander()],
    );
    assert!(fought.path("a").iter().all(|at| at.length() > 17.0));
    assert_near(fought.at("a").x, 60.0, 0.01);
}

#[test]
fn no_flag_walks_through_an_enemy_however_fast() {
    for speed in [2, 900] {
        let folder = Folder::new();
        folder.unit("runner", &format!("soldiers: 20, health: 1, speed: {speed}"));
        let (east, west) = (
            flag("a", "runner", (-30.0, 0.0), "orders: [Move(to: (90, 0))]"),
            flag("b", "runner", (30.0, 1.0), "orders: [Move(to: (-90, 1))]"),
        );
        let fought = folder.fight(40.0, &[east], &[west]);
        // Each is three ranks deep, and the contested steps shorten equally.
        assert_near(fought.at("a").x, -1.9, 0.05);
        assert_near(fought.at("b").x, 1.9, 0.05);
    }
}

#[test]
fn orders_run_in_turn_and_a_move_sets_facing_and_width() {
    let orders = "orders: [Move(to: (0, 40)), Move(to: (20, 0), facing: 90, width: 20)]";
    let fought = Folder::new().fight(90.0, &[flag("a", "spearmen", (-20.0, 0.0), orders)], &[bystander()]);
    assert!(fought.path("a").iter().any(|at| at.distance(DVec2::new(0.0, 40.0)) < 1.5));
    assert_eq!((point(&fought.flag("a")["at"]).to_array(), number(&fought.flag("a")["facing"])), ([20.0, 0.0], 90.0));
    let breadth = fought.soldiers("a").last().unwrap().iter().map(|at| (at.x - 20.0).abs()).fold(0.0, f64::max);
    assert_near(2.0 * breadth, 19.0 * 1.2, 0.4);
}

#[test]
fn a_long_way_round_a_thin_barrier_is_no_longer_than_it_must_be() {
    // On a field this large the navmesh's cells are wider than either barrier.
    let barriers = [
        r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (4, 2000))), (terrain: "bridge", shape: Rect(at: (0, -400), size: (8, 10)))]"#,
        "walls: [(points: [(0, -1000), (0, -405)]), (points: [(0, -395), (0, 1000)])]",
    ];
    for barrier in barriers {
        let folder = Folder::new();
        folder.data("assets/battlefields", "plain", &format!("size: (2000, 2000), {barrier}"));
        folder.unit("courier", "soldiers: 1, health: 1, speed: 20");
        let fought = folder.fight(
            90.0,
            &[flag("a", "courier", (-100.0, 400.0), "orders: [Move(to: (100, 400))]")],
            &[bystander()],
        );
        let seconds = fought.path("a").iter().position(|at| at.distance(DVec2::new(100.0, 400.0)) < 0.01).unwrap();
        assert_near(seconds as f64, 2.0 * 800_f64.hypot(100.0) / 20.0, 1.5);
    }
}

#[test]
fn a_zone_of_any_shape_is_painted_where_it_lies() {
    let star =
        (0..14).map(|index| DVec2::from_angle(f64::from(index) * 0.449) * if index % 2 == 0 { 80.0 } else { 30.0 });
    let star: Vec<_> = star.collect();
    let edges = || star.iter().copied().zip(star.iter().copied().cycle().skip(1));
    let to_edge = |at: DVec2, count: usize| {
        let nearest = |(a, b): (DVec2, DVec2)| a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0));
        edges().take(count).map(|edge| nearest(edge).distance(at)).fold(f64::MAX, f64::min)
    };
    let winds_round = |at: DVec2| edges().map(|(a, b)| (a - at).angle_to(b - at)).sum::<f64>().abs() > 1.0;
    let points: String = star.iter().map(|at| format!("({}, {}),", at.x, at.y)).collect();
    let shapes: [(String, &dyn Fn(DVec2) -> f64); 3] = [
        (format!("Polygon(points: [{points}])"), &|at| to_edge(at, 14) * if winds_round(at) { -1.0 } else { 1.0 }),
        (format!("Path(points: [{points}], width: 14)"), &|at| to_edge(at, 13) - 7.0),
        ("Circle(at: (10, 5), radius: 60)".into(), &|at| at.distance(DVec2::new(10.0, 5.0)) - 60.0),
    ];
    let mut dice = Pcg64::seed_from_u64(0);
    for (shape, distance) in shapes {
        let places =
            std::iter::repeat_with(|| DVec2::new(dice.random_range(-90.0..90.0), dice.random_range(-90.0..90.0)));
        let places: Vec<_> = places.filter(|at| distance(*at).abs() > 0.75).take(200).collect();
        let folder = Folder::new();
        folder
            .terrain("holy", "modifiers: [(stat: DamageDealt, add: 1)]")
            .field(&format!(r#"zones: [(terrain: "holy", shape: {shape})]"#));
        folder.unit(
            "sniper",
            r#"extends: "post", soldiers: 1, attacks: [(name: "Gun", damage: 1, cooldown: 9, range: 999)]"#,
        );
        let red: Vec<_> =
            places.iter().zip(0..).map(|(at, index)| flag(&format!("a{index}"), "sniper", (at.x, at.y), "")).collect();
        let fought = folder.fight(0.1, &red, &[bystander()]);
        for (at, index) in places.into_iter().zip(0..) {
            assert_eq!(fought.first_damage_by(&format!("a{index}")) == 2.0, distance(at) < 0.0, "{at} in {shape}");
        }
    }
}
