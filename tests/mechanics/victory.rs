//! Goals and alliances.

use serde_json::json;

use crate::support::{Folder, Fought, assert_near, attack, flag, number};

/// Each army is its name, its other fields and its Flags.
fn war(folder: &Folder, armies: &[(&str, &str, &[String])]) -> Fought {
    let army = |(name, fields, flags): &(&str, &str, &[String])| {
        format!(r#"(name: "{name}", commander: Scripted, flags: [{}], {fields}),"#, flags.join(","))
    };
    let armies: String = armies.iter().map(army).collect();
    folder.data(
        "assets/scenarios",
        "test",
        &format!(r#"battlefield: "plain", rules: "bare", time_limit: 100, armies: [{armies}]"#),
    );
    folder.simulate("test")
}

fn verdict(fought: &Fought) -> (Option<&str>, Option<&str>, f64) {
    (fought.result["winner"].as_str(), fought.result["by"].as_str(), number(&fought.result["seconds"]))
}

#[test]
fn surviving_wins_when_the_time_comes_and_only_for_the_living() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 40, health: 10, speed: 0");
    let (red, blue) = ([flag("a", "gun", (-40.0, 0.0), "")], [flag("b", "men", (40.0, 0.0), "")]);
    let hold_out =
        |seconds| war(&folder, &[("Red", "", &red), ("Blue", &format!("goals: [Survive(seconds: {seconds})]"), &blue)]);
    assert_eq!(verdict(&hold_out(15)), (Some("Blue"), Some("survival"), 15.0));
    assert_eq!(verdict(&hold_out(25)), (Some("Red"), Some("destruction"), 19.05));
    let absent = [flag("b", "men", (40.0, 0.0), "arrives: 99")];
    assert_eq!(
        verdict(&war(&folder, &[("Red", "", &red), ("Blue", "goals: [Survive(seconds: 15)]", &absent)])),
        (Some("Blue"), Some("survival"), 99.0)
    );
}

#[test]
fn a_flag_that_would_come_after_the_time_limit_does_not_keep_its_side_in_the_battle() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 4, health: 10, speed: 0");
    let blue = [flag("b", "men", (40.0, 0.0), "respawn: (after: 500)")];
    let fought = war(&folder, &[("Red", "", &[flag("a", "gun", (-40.0, 0.0), "")]), ("Blue", "", &blue)]);
    assert_eq!(verdict(&fought), (Some("Red"), Some("destruction"), 1.05));
}

#[test]
fn holding_a_point_wins_and_an_enemy_on_it_stops_the_clock() {
    let (folder, goal) = (Folder::new(), "goals: [Hold(at: (0, 0), radius: 20, seconds: 30)]");
    let red = [flag("a", "post", (-10.0, 0.0), "")];
    let alone = war(&folder, &[("Red", goal, &red), ("Blue", "", &[flag("b", "post", (60.0, 0.0), "")])]);
    assert_eq!(verdict(&alone), (Some("Red"), Some("hold"), 30.0));
    let visitor = [flag("b", "foot", (15.0, 0.0), "orders: [Wait(seconds: 20), Move(to: (60, 0))]")];
    let contested = war(&folder, &[("Red", goal, &red), ("Blue", "", &visitor)]);
    assert_near(verdict(&contested).2, 20.0 + 3.0 + 30.0, 0.1);
    assert_eq!(contested.events_of("point")[0]["held"], true);
}

#[test]
fn breaking_a_share_of_the_enemy_wins_by_rout() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 100, health: 10, speed: 0");
    let (red, blue) = ([flag("a", "gun", (-40.0, 0.0), "")], [flag("b", "men", (40.0, 0.0), "")]);
    let fought = war(&folder, &[("Red", "goals: [Rout(share: 0.3)]", &red), ("Blue", "", &blue)]);
    assert_eq!((verdict(&fought), fought.living("b")), ((Some("Red"), Some("rout"), 14.05), 70.0));
}

#[test]
fn allies_leave_each_other_alone_and_win_together() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 40, health: 10, speed: 0");
    let (red, gold) = ([flag("r", "gun", (-40.0, 0.0), "")], [flag("g", "gun", (-40.0, 20.0), "")]);
    let blue = [flag("b", "men", (40.0, 0.0), "")];
    let allied =
        war(&folder, &[("Red", r#"side: "League""#, &red), ("Blue", "", &blue), ("Gold", r#"side: " league""#, &gold)]);
    assert_eq!(
        (&allied.result["winners"], allied.damage_to("r") + allied.damage_to("g")),
        (&json!(["Red", "Gold"]), 0.0)
    );
    let rivals = war(&folder, &[("Red", "", &red), ("Blue", "", &blue), ("Gold", "", &gold)]);
    assert!(rivals.result["winner"].is_null() && rivals.damage_to("g") > 0.0);

    let traitor = format!(
        r#"(name: "Red", flags: [{}]), (name: "Gold", side: "Red", flags: [{}])"#,
        red[0],
        flag("g", "gun", (0.0, 0.0), &attack("r"))
    );
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "plain", armies: [{traitor}]"#));
    assert!(folder.failure("check").contains("`r` is an ally"));
}

#[test]
fn a_hidden_flag_does_not_contest_a_point() {
    let folder = Folder::new();
    folder.rules("hiding: ()").field(r#"zones: [(terrain: "forest", shape: Circle(at: (15, 0), radius: 8))]"#);
    let (red, blue) = ([flag("a", "post", (-10.0, 0.0), "")], [flag("b", "post", (15.0, 0.0), "orders: [Hide]")]);
    let fought =
        war(&folder, &[("Red", "goals: [Hold(at: (0, 0), radius: 20, seconds: 30)]", &red), ("Blue", "", &blue)]);
    assert_eq!(verdict(&fought), (Some("Red"), Some("hold"), 30.0));
}

#[test]
fn a_relief_holds_out_for_a_dead_garrison_only_where_that_stood() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 4, health: 10, speed: 0");
    let winner = |x: f64| {
        let blue = [flag("b", "men", (40.0, 0.0), ""), flag("relief", "post", (x, 0.0), "arrives: 5")];
        let red = [flag("a", "gun", (-40.0, 0.0), "")];
        war(&folder, &[("Red", "", &red), ("Blue", "goals: [Survive(seconds: 15)]", &blue)]).result["winner"].clone()
    };
    assert_eq!([winner(55.0), winner(195.0)], [json!("Blue"), json!(null)]);
}

#[test]
fn only_a_shot_at_the_last_side_standing_delays_its_victory() {
    let folder = Folder::new();
    folder
        .field(r#"gates: [(id: "g", at: (-100, 80), health: 1000000)]"#)
        .unit("men", "soldiers: 4, health: 10, speed: 0");
    folder.unit(
        "bows",
        r#"extends: "post", attacks: [(name: "Bow", damage: 1, cooldown: 0.5, range: 200, missile: "arrow")]"#,
    );
    let red =
        [flag("a", "gun", (-40.0, 0.0), ""), flag("bows", "bows", (-100.0, -80.0), r#"orders: [Breach(gate: "g")]"#)];
    let fought = war(&folder, &[("Red", "", &red), ("Blue", "", &[flag("b", "men", (40.0, 0.0), "")])]);
    assert!(!fought.events_of("volley").is_empty());
    assert_eq!(verdict(&fought), (Some("Red"), Some("destruction"), 1.05));
}

#[test]
fn a_point_is_neither_held_nor_contested_from_beyond_a_wall() {
    let folder = Folder::new();
    folder.field("walls: [(points: [(10, -110), (10, 110)])]");
    let winner = |red: f64, blue: f64| {
        let (red, blue) = ([flag("a", "post", (red, 0.0), "")], [flag("b", "post", (blue, 0.0), "")]);
        war(&folder, &[("Red", "goals: [Hold(at: (0, 0), radius: 20, seconds: 5)]", &red), ("Blue", "", &blue)]).result
            ["winner"]
            .clone()
    };
    assert_eq!([winner(0.0, 15.0), winner(15.0, 90.0)], [json!("Red"), json!(null)]);
}

#[test]
fn recruits_count_among_the_enemy_and_do_not_cancel_his_fallen() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 40, health: 10, speed: 0");
    let blue = [flag("b", "men", (40.0, 0.0), "recruits: [(time: 3, soldiers: 20)]")];
    let fought = war(
        &folder,
        &[("Red", "goals: [Rout(share: 0.3)]", &[flag("a", "gun", (-40.0, 0.0), "")]), ("Blue", "", &blue)],
    );
    assert_eq!((verdict(&fought).1, fought.living("b")), (Some("rout"), 42.0));
}
