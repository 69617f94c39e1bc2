//! Armies that are written, ordered and led by divisions.

use bevy::math::Vec2;
use flagfall::{Command, DivisionOrder, FlagView, March, Order};
use serde_json::Value;

use crate::support::{Folder, Live, flag, number, point};

/// Writes `test`, with these fields for each army, on a field of 800 by 700 m.
fn war(red: &str, blue: &str) -> Folder {
    let folder = Folder::new();
    folder.data("assets/battlefields", "wide", "size: (800, 700)");
    let armies = format!(r#"[(name: "Red", {red}), (name: "Blue", {blue})]"#);
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "wide", armies: {armies}"#));
    folder
}

fn flags(result: &Value) -> &[Value] {
    result["flags"].as_array().unwrap()
}

/// Twelve spearmen and four archers of the player's, 200 m from a line of six who only stand.
fn against_a_line() -> Live {
    let red = r#"commander: Player, divisions: [(id: "a", at: (-150, 0), width: 100, flags: {"archers": 4, "spearmen": 12})]"#;
    let blue =
        r#"commander: Scripted, divisions: [(id: "b", at: (50, 0), facing: 180, width: 100, flags: {"post": 6})]"#;
    Live::with_ai(&war(red, blue))
}

fn tell(live: &mut Live, order: DivisionOrder) {
    let division = live.flags()[0].division().unwrap();
    live.send(Command::Division { division, order: Some(order) });
}

fn centre(flags: &[FlagView]) -> Vec2 {
    flags.iter().map(FlagView::at).sum::<Vec2>() / flags.len() as f32
}

fn harm_done(live: &Live) -> f64 {
    live.flags()[16..].iter().map(|flag| 20.0 * 1e6 - flag.health()).sum()
}

#[test]
fn a_division_lays_its_flags_out_apart_and_off_the_water_with_shooters_behind() {
    let red = r#"commander: Scripted, flags: [(id: "king", unit: "general", at: (-200, 0))],
        divisions: [(id: "centre", at: (-200, 0), flags: {"archers": 20, "spearmen": 40})]"#;
    let blue =
        r#"divisions: [(id: "late", at: (200, 0), arrives: 2, size: 2, flags: {"knights": 3})], commander: Scripted"#;
    let folder = war(red, blue);
    folder.data(
        "assets/battlefields",
        "wide",
        r#"size: (800, 700), zones: [(terrain: "river", shape: Circle(at: (-190, 60), radius: 20))]"#,
    );
    assert_eq!(folder.json("check")["faults"], Value::Array(Vec::new()));
    let result = folder.json("simulate test --until 0");
    let all = flags(&result);
    assert_eq!(
        [0, 1, 60, 61].map(|index| all[index]["id"].as_str().unwrap()),
        ["king", "centre-1", "centre-60", "late-1"]
    );
    let places: Vec<_> = all[..61].iter().map(|flag| point(&flag["at"])).collect();
    for (index, at) in places.iter().enumerate() {
        assert!(at.distance([-190.0, 60.0].into()) > 22.0, "{at}");
        assert!(
            places[..index].iter().all(|other| (other.x - at.x).abs() > 4.0 || (other.y - at.y).abs() > 13.0),
            "{at}"
        );
    }
    let mean_x = |places: &[bevy::math::DVec2]| places.iter().map(|at| at.x).sum::<f64>() / places.len() as f64;
    assert!(mean_x(&places[1..21]) < mean_x(&places[21..]) - 20.0 && (mean_x(&places) + 200.0).abs() < 8.0);
    assert_eq!((&all[61]["state"], &all[61]["full_strength"]), (&"coming".into(), &48.into()));
    assert_eq!(flags(&folder.json("simulate test --until 3"))[63]["state"], "steady");
}

#[test]
fn a_fault_in_a_division_is_reported_once() {
    for (divisions, cause) in [
        (r#"(id: "a", at: (0, 0), flags: {"spearman": 40})"#, "did you mean `spearmen`"),
        (r#"(id: "a", at: (900, 0), flags: {"spearmen": 40})"#, "off the field"),
        (r#"(id: "a", at: (0, 0), flags: {"spearmen": 0})"#, "a whole number from 1"),
        (r#"(id: "a", at: (0, 0), flags: {"spearmen": 15000, "archers": 15000})"#, "no more than 20000 Flags"),
        (
            r#"(id: "a", at: (0, 0), flags: {"spearmen": 4}), (id: "A", at: (0, 90), flags: {"spearmen": 4})"#,
            "two divisions are called",
        ),
        (r#"(id: "b", at: (0, 0), flags: {"spearmen": 4})"#, "two Flags are called `b-2`"),
    ] {
        let report =
            war(&format!("divisions: [{divisions}]"), &format!("flags: [{}]", flag("b-2", "post", (90.0, 0.0), "")))
                .json("check");
        assert!(report["errors"] == 1 && report["faults"].to_string().contains(cause), "{report}");
    }
}

#[test]
fn a_division_marches_to_a_line_and_stands_on_it_with_its_shooters_behind() {
    let mut live = against_a_line();
    tell(&mut live, DivisionOrder::Hold { at: Vec2::new(-150.0, 150.0), facing: 90.0, width: 190.0 });
    live.tick(3600);
    let (archers, spearmen) = live.flags()[..16].split_at(4);
    assert!(
        spearmen.iter().all(|flag| (flag.at().y - 146.0).abs() < 3.0 && flag.facing().y > 0.99),
        "{}",
        centre(spearmen)
    );
    assert!(archers.iter().all(|flag| flag.at().y < 138.0 && flag.at().y > 125.0), "{}", centre(archers));
    assert!((centre(spearmen).x + 150.0).abs() < 3.0 && spearmen.iter().any(|flag| flag.at().x > -80.0));
    assert_eq!(harm_done(&live), 0.0);
}

#[test]
fn a_division_advances_into_a_fight_and_withdraws_from_it() {
    let mut live = against_a_line();
    tell(&mut live, DivisionOrder::Advance);
    live.tick(2600);
    assert!(harm_done(&live) > 1000.0 && centre(&live.flags()[4..16]).x > 30.0);
    assert!(centre(&live.flags()[..4]).x < 25.0, "its archers keep out of the melee");
    tell(&mut live, DivisionOrder::Withdraw { to: Vec2::new(-80.0, 0.0) });
    live.tick(2400);
    assert!(live.flags()[..16].iter().all(|flag| flag.at().x < -70.0), "{}", centre(&live.flags()[..16]));
}

#[test]
fn a_division_that_flanks_goes_round_the_end_of_the_line_before_it_strikes() {
    let red = r#"commander: Player, divisions: [(id: "a", at: (-100, 40), width: 45, flags: {"knights": 4})]"#;
    let blue =
        r#"commander: Scripted, divisions: [(id: "b", at: (50, 0), facing: 180, width: 130, flags: {"foot": 10})]"#;
    let mut live = Live::with_ai(&war(red, blue));
    tell(&mut live, DivisionOrder::Flank { at: Vec2::new(60.0, 20.0) });
    let mut widest = 0.0_f32;
    while live.tick(1) == 0 {
        widest = widest.max(centre(&live.flags()[..4]).y);
        assert!(live.seconds() < 200.0, "it never struck");
    }
    assert!(widest > 90.0 && centre(&live.flags()[..4]).x > 50.0, "{widest} {}", centre(&live.flags()[..4]));
}

#[test]
fn a_flag_that_is_taken_in_hand_is_left_alone_until_its_division_has_another_order() {
    let mut live = against_a_line();
    tell(&mut live, DivisionOrder::Advance);
    let flag = live.flags()[5].id();
    let aside = Vec2::new(-180.0, 100.0);
    live.send(Command::Order { flag, order: Order::Move(March::to(aside)) });
    live.tick(1800);
    assert!(live.flags()[5].at().distance(aside) < 1.0 && centre(&live.flags()[6..16]).x > -40.0);
    tell(&mut live, DivisionOrder::Advance);
    live.tick(600);
    assert!(live.flags()[5].at().distance(aside) > 30.0);
}

#[test]
fn a_division_stands_with_no_order_and_fights_once_it_is_left_to_the_ai() {
    let mut live = against_a_line();
    let start = centre(&live.flags()[..16]);
    live.tick(200);
    assert_eq!(centre(&live.flags()[..16]), start);
    let division = live.flags()[0].division().unwrap();
    live.send(Command::Delegate { division });
    live.tick(3600);
    assert!(harm_done(&live) > 1000.0);
}

#[test]
fn many_flags_that_are_listed_one_by_one_are_formed_into_divisions() {
    let listed = |count: u32| {
        let one = |index: u32| flag(&format!("r{index}"), "spearmen", (-100.0, f64::from(index) * 16.0 - 250.0), "");
        let red = format!("flags: [{}]", (0..count).map(one).collect::<Vec<_>>().join(","));
        let live = Live::begin(&war(&red, &format!("flags: [{}]", flag("b", "post", (90.0, 0.0), ""))));
        let mut divisions: Vec<_> = live.flags().iter().filter_map(FlagView::division).collect();
        divisions.dedup();
        divisions.len()
    };
    assert_eq!([listed(30), listed(31)], [0, 3]);
}

#[test]
fn two_kings_is_decided_after_some_minutes_and_its_recording_verifies() {
    let folder = Folder::empty();
    let result = folder.json("simulate two_kings --record kings.flagfall");
    assert!(flags(&result).iter().map(|flag| number(&flag["full_strength"])).sum::<f64>() >= 10_000.0);
    assert!(result["ended"] == "victory" && number(&result["seconds"]) > 240.0, "{}", result["seconds"]);
    assert_eq!(folder.json("replay kings.flagfall --verify")["same"], true);
}

#[test]
fn the_greatest_battles_have_the_soldiers_that_they_are_named_for() {
    for (scenario, least) in [("hundred_thousand", 1e5), ("million", 1e6)] {
        let result = Folder::empty().json(&format!("simulate {scenario} --until 0"));
        assert!(flags(&result).iter().map(|flag| number(&flag["living"])).sum::<f64>() >= least, "{scenario}");
    }
}

#[test]
fn with_divisions_hard_beats_a_rush() {
    assert_eq!(
        Folder::empty().json("tournament hard rush --budget 8000 --battles 2")["wins"],
        serde_json::json!([2, 0])
    );
}

#[test]
fn bench_times_a_scenario_for_as_long_as_it_is_told() {
    let timing = Folder::empty().json("bench --scenario pitched_battle --until 2");
    assert_eq!(timing["ticks"], 40);
    let seconds_taken = number(&timing["ns_per_soldier_tick"]) * number(&timing["soldiers"]) * 40.0 / 1e9;
    assert!((number(&timing["realtime"]) * seconds_taken - 2.0).abs() < 1e-3, "{timing}");
}
