//! Hiding, being found, and surprise.

use crate::support::{Folder, Fought, assert_near, attack, flag};

fn woods() -> Folder {
    let folder = Folder::new();
    folder
        .terrain("brush", "conceals: true")
        .field(r#"zones: [(terrain: "brush", shape: Circle(at: (-30, 0), radius: 20))]"#);
    folder
}

#[test]
fn a_hidden_flag_holds_its_fire_and_cannot_be_shot_but_only_in_concealing_ground() {
    let fight = |folder: &Folder, x: f64| {
        folder.fight(10.0, &[flag("a", "gun", (x, 0.0), "orders: [Hide]")], &[flag("b", "gun", (30.0, 0.0), "")])
    };
    let folder = woods();
    let (on, off) = folder.on_and_off("hiding: ()", "", |folder| fight(folder, -30.0));
    assert_eq!((on.damage_to("a"), on.damage_to("b")), (0.0, 0.0));
    assert_eq!((off.damage_to("a"), off.damage_to("b")), (200.0, 200.0));
    assert_eq!(fight(folder.rules("hiding: ()"), -60.0).damage_to("a"), 200.0);
}

#[test]
fn hiding_takes_time_and_ends_when_an_enemy_comes_close() {
    let hider = flag("a", "post", (-30.0, 0.0), "orders: [Wait(seconds: 1), Hide]");
    let walker = flag("b", "foot", (20.0, 0.0), "orders: [Move(to: (-60, 0))]");
    let fought = woods().rules("hiding: (hiding_time: 2, found_within: 10)").fight(30.0, &[hider], &[walker]);
    assert_near(fought.when("hid", "a"), 3.0, 0.1);
    assert_near(fought.when("revealed", "a"), (50.0 - 1.8 - 1.0 - 10.0) / 2.0, 0.1);
    assert_eq!(fought.when("unseen", "a"), fought.when("hid", "a"));
}

#[test]
fn an_ambushed_flag_can_do_nothing_for_a_moment() {
    let fight = |folder: &Folder| {
        let hider = flag("a", "gun", (-30.0, 0.0), r#"orders: [Hide(seconds: 2), Attack(target: "b")]"#);
        folder.fight(10.0, &[hider], &[flag("b", "gun", (30.0, 0.0), "orders: [Move(to: (30, 5))]")])
    };
    let (on, off) = woods().on_and_off("hiding: (surprise: 3)", "", fight);
    assert_eq!((on.when("ambushed", "b"), on.when("revealed", "a"), on.times("ambushed", "b").len()), (2.0, 2.0, 1));
    assert_eq!(on.attacks_by("a")[0]["how"][0], "Ambushing");
    assert_eq!(on.path("b")[2], on.path("b")[5]);
    assert_near(on.each("b", "time")[0] - off.each("b", "time")[0], 3.0, 0.06);
}

#[test]
fn a_rush_from_the_woods_is_an_ambush_only_if_it_is_short() {
    for (x, is_ambush) in [(0.0, true), (40.0, false)] {
        let hider = flag("a", "foot", (-16.0, 0.0), r#"orders: [Hide(seconds: 1), Attack(target: "b")]"#);
        let fought = woods().rules("hiding: ()").fight(40.0, &[hider], &[flag("b", "foot", (x, 0.0), "facing: 180")]);
        assert!(!fought.attacks_by("a").is_empty());
        assert_eq!(fought.times("ambushed", "b").len(), usize::from(is_ambush));
    }
}

#[test]
fn the_ai_acts_the_same_wherever_a_hidden_enemy_lies() {
    let search = |folder: &Folder, z: f64| -> Fought {
        let (hider, seeker) = (flag("a", "post", (-30.0, z), "orders: [Hide]"), flag("b", "foot", (120.0, 0.0), ""));
        let armies = format!(
            r#"[(name: "Red", commander: Scripted, flags: [{hider}]), (name: "Blue", commander: Ai, flags: [{seeker}])]"#
        );
        folder.data(
            "assets/scenarios",
            "test",
            &format!(r#"battlefield: "plain", rules: "bare", time_limit: 30, armies: {armies}"#),
        );
        folder.simulate("test")
    };
    let folder = woods();
    let (north, south) = (
        folder.on_and_off("hiding: ()", "", |folder| search(folder, 15.0)),
        folder.on_and_off("hiding: ()", "", |folder| search(folder, -15.0)),
    );
    assert_eq!(north.0.path("b"), south.0.path("b"));
    assert!(north.0.at("b").distance(north.0.path("b")[0]) > 20.0, "it goes looking");
    assert_ne!(north.1.path("b"), south.1.path("b"));
}

#[test]
fn an_attack_on_an_enemy_who_slips_away_unseen_ends_where_he_was_last_seen() {
    let hider = flag("a", "foot", (-30.0, 12.0), "orders: [Hide(seconds: 1), Move(to: (-30, -15))]");
    let fought = woods().rules("hiding: (found_within: 5)").fight(
        60.0,
        &[hider],
        &[flag("b", "foot", (40.0, 12.0), &attack("a"))],
    );
    assert_eq!((fought.at("b").to_array(), fought.events_of("attack").len()), ([-30.0, 12.0], 0));
}

#[test]
fn hiding_again_does_not_surprise_a_flag_that_is_still_wary() {
    let folder = woods();
    folder.unit("sniper", r#"extends: "gun", abilities: ["shout"]"#).data(
        "assets/abilities",
        "shout",
        "target: Caster, cooldown: 1, heal: 1",
    );
    let round = r#"Hide(seconds: 4), Cast(ability: "shout"), Wait(seconds: 1),"#;
    let red = [flag("a", "sniper", (-30.0, 0.0), &format!("orders: [{}]", round.repeat(4)))];
    let ambushes = |wary| {
        folder
            .rules(&format!("hiding: (wary: {wary})"))
            .fight(22.0, &red, &[flag("b", "post", (30.0, 0.0), "")])
            .times("ambushed", "b")
            .len()
    };
    assert_eq!((ambushes(30), ambushes(0)), (1, 4));
}
