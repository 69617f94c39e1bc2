//! Friends keep out of each other's way.

use crate::support::{Folder, Fought, attack, flag, number};

/// `foot` stands 10 m wide and 2 m deep.
fn are_apart(fought: &Fought, a: &str, b: &str) -> bool {
    let apart = (fought.at(a) - fought.at(b)).abs();
    apart.x > 1.6 || apart.y > 9.6
}

#[test]
fn two_that_stand_on_one_spot_move_apart() {
    let fight = |folder: &Folder| {
        folder.fight(
            10.0,
            &["a", "c"].map(|id| flag(id, "foot", (-50.0, 0.0), "")),
            &[flag("b", "post", (90.0, 0.0), "")],
        )
    };
    let (on, off) = Folder::new().on_and_off("lines: ()", "", fight);
    assert!(are_apart(&on, "a", "c") && !are_apart(&off, "a", "c"), "{} {}", on.at("a"), on.at("c"));
}

#[test]
fn one_that_files_through_a_friend_is_slowed() {
    let fight = |folder: &Folder| {
        let red = [flag("a", "foot", (-60.0, 0.0), "orders: [Move(to: (50, 0))]"), flag("c", "post", (-45.0, 0.0), "")];
        folder.fight(30.0, &red, &[flag("b", "post", (150.0, 0.0), "")])
    };
    let slowed = r#"modifiers: [(stat: Speed, percent: -75, only: "Disordered")]"#;
    let (on, off) = Folder::new().on_and_off("lines: (disorder: 0.5)", slowed, fight);
    assert!(on.at("a").x > -30.0 && on.at("a").x < off.at("a").x - 5.0, "{} {}", on.at("a"), off.at("a"));
}

/// A line of three against one long enemy, with a fourth behind the middle.
fn line_with_a_second_rank(folder: &Folder, middle: &str) -> Fought {
    folder
        .unit("wall", r#"extends: "foot", soldiers: 120, width: 60, speed: 0"#)
        .unit("frail", r#"extends: "foot", health: 100"#);
    let red =
        [("l", "foot", -10.0, -11.0), ("m", middle, -10.0, 0.0), ("r", "foot", -10.0, 11.0), ("s", "foot", -25.0, 0.0)];
    let red = red.map(|(id, unit, x, z)| flag(id, unit, (x, z), &attack("b")));
    folder.fight(150.0, &red, &[flag("b", "wall", (0.1, 0.0), &attack("m"))])
}

#[test]
fn one_that_cannot_reach_the_enemy_waits_behind_its_friend_for_as_long_as_it_takes() {
    let (on, off) = Folder::new().on_and_off("lines: ()", "", |folder| line_with_a_second_rank(folder, "foot"));
    assert!(on.attacks_by("s").is_empty() && !off.attacks_by("s").is_empty());
    assert!(
        on.at("s").x > on.at("m").x - 4.0 && ["l", "m", "r"].iter().all(|id| are_apart(&on, "s", id)),
        "{}",
        on.at("s")
    );
    assert!(on.events_of("order_failed").is_empty());
}

#[test]
fn it_takes_the_place_of_a_friend_who_falls() {
    let fought = line_with_a_second_rank(Folder::new().rules("lines: ()"), "frail");
    let wait = fought.each("s", "time")[0] - fought.when("destroyed", "m");
    assert!((0.0..4.0).contains(&wait), "{wait}");
}

#[test]
fn it_goes_round_a_friend_where_there_is_room() {
    let folder = Folder::new();
    folder.rules("lines: ()").unit("wall", r#"extends: "post", soldiers: 120, width: 60, spacing: 1"#);
    let red = [("a", -10.0), ("c", -30.0)].map(|(id, x)| flag(id, "foot", (x, 0.0), &attack("b")));
    let fought = folder.fight(40.0, &red, &[flag("b", "wall", (0.1, 0.0), "")]);
    assert!(
        !fought.attacks_by("c").is_empty() && (fought.at("a") - fought.at("c")).y.abs() > 9.6,
        "{}",
        fought.at("c")
    );
}

#[test]
fn a_queue_at_a_bridge_takes_a_ford_if_that_is_quicker() {
    let fight = |folder: &Folder| {
        folder.field(
            r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (14, 400))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (18, 4))),
            (terrain: "ford", shape: Rect(at: (0, 55), size: (16, 30)))]"#,
        );
        let red: Vec<_> = (0..8)
            .map(|index| (index, f64::from(index % 2) * 16.0 - 8.0, f64::from(index / 2) * 9.0))
            .map(|(index, z, back)| {
                flag(
                    &format!("a{index}"),
                    "spearmen",
                    (-30.0 - back, z),
                    &format!("orders: [Move(to: ({}, {z}))]", 70.0 - back),
                )
            })
            .collect();
        folder.fight(240.0, &red, &[flag("b", "post", (190.0, -90.0), "")])
    };
    let (on, off) = Folder::new().on_and_off("lines: ()", "", fight);
    let paths = |fought: &Fought| (0..8).map(|index| fought.path(&format!("a{index}"))).collect::<Vec<_>>();
    let forded =
        |fought| paths(fought).iter().filter(|path| path.iter().any(|at| at.x.abs() < 5.0 && at.y > 30.0)).count();
    let last_over =
        |fought| paths(fought).iter().map(|path| path.iter().position(|at| at.x > 25.0).unwrap()).max().unwrap();
    assert!((1..8).contains(&forded(&on)) && forded(&off) == 0, "{}", forded(&on));
    assert!(last_over(&on) < last_over(&off), "{} {}", last_over(&on), last_over(&off));
}

#[test]
fn two_equal_lines_of_shipped_foot_hold_for_ninety_seconds() {
    let folder = Folder::new();
    for unit in ["spearmen", "swordsmen", "pikemen", "axemen"] {
        let line = |own: &str, other: &str, x: f64| -> Vec<_> {
            (0..3)
                .map(|index| {
                    flag(
                        &format!("{own}{index}"),
                        unit,
                        (x, f64::from(index) * 19.0),
                        &attack(&format!("{other}{index}")),
                    )
                })
                .collect()
        };
        folder.war(
            300.0,
            ("commander: Scripted", &line("r", "b", -25.0)),
            ("commander: Scripted", &line("b", "r", 25.0)),
        );
        folder.stdout("simulate test --events events");
        let events = folder.json_lines("events");
        let first = |kind: &str| number(&events.iter().find(|event| event["type"] == kind).unwrap()["time"]);
        assert!(first("routing") - first("attack") >= 90.0, "{unit}: {}", first("routing") - first("attack"));
    }
}

#[test]
fn friends_on_the_march_do_not_stand_on_each_other() {
    let nearest = |other: (f64, f64), to: &str| {
        let red = [
            flag("a", "foot", (-60.0, 0.0), "orders: [Move(to: (60, 0))]"),
            flag("c", "foot", other, &format!("orders: [Move(to: {to})]")),
        ];
        let fought = Folder::new().rules("lines: ()").fight(80.0, &red, &[flag("b", "post", (150.0, 80.0), "")]);
        assert!(fought.at("a").distance((60.0, 0.0).into()) < 1.0, "{}", fought.at("a"));
        let apart = fought.path("a").into_iter().zip(fought.path("c")).map(|(a, c)| a.distance(c));
        apart.skip(5).fold(f64::MAX, f64::min)
    };
    for (other, to) in [((0.0, 0.0), "(-90, 0)"), ((-59.0, 0.0), "(90, 0)")] {
        assert!(nearest(other, to) > 3.0, "{} from {other:?}", nearest(other, to));
    }
}
