//! Frontage, weapons, initiative and free strikes.

use std::collections::BTreeSet;

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

#[test]
fn damage_is_scaled_by_the_front_in_contact() {
    let folder = Folder::new();
    folder.unit("narrow", r#"extends: "post", width: 4, spacing: 1"#);
    let fight = |folder: &Folder| {
        folder.fight(10.0, &[flag("a", "foot", (-6.0, 0.0), &attack("b"))], &[flag("b", "narrow", (3.0, 0.0), "")])
    };
    let (on, off) = folder.on_and_off("frontage: ()", "", fight);
    assert_near(on.first_damage_by("a"), 20.0 * 0.4, 1e-3);
    assert_eq!(off.first_damage_by("a"), 20.0);
    assert_near(fight(folder.rules("frontage: (overlap: 1)")).first_damage_by("a"), 20.0 * 0.6, 1e-3);
}

#[test]
fn damage_is_shared_among_opponents() {
    let posts = [
        flag("b", "post", (2.8, 3.0), ""),
        flag("c", "post", (2.8, -3.0), ""),
        flag("behind", "post", (-2.8, 0.0), ""),
    ];
    let (on, off) = Folder::new()
        .on_and_off("frontage: ()", "", |folder| folder.fight(0.5, &[flag("a", "foot", (0.0, 0.0), "")], &posts));
    assert_near(on.total("attack", "damage"), 20.0, 1e-6);
    assert_near(on.damage_to("b"), on.damage_to("c"), 1e-4);
    assert!(on.damage_to("b") > 5.0 && on.damage_to("behind") > on.damage_to("b"));
    assert_eq!(off.each("a", "damage"), [20.0]);
}

#[test]
fn friends_piled_on_one_front_deal_no_more_than_one_of_them() {
    let piled = [flag("a", "foot", (-1.2, 0.0), ""), flag("a2", "foot", (-1.2, 0.0), "")];
    let fight = |folder: &Folder| folder.fight(0.5, &piled, &[flag("b", "foot", (1.2, 0.0), "")]);
    let (on, off) = Folder::new().on_and_off("frontage: ()", "", fight);
    assert_eq!((on.damage_to("b"), off.damage_to("b")), (20.0, 40.0));
}

#[test]
fn a_flag_on_a_bridge_fights_with_few_files() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (30, 200))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (32, 4)))]"#);
    let fought = folder.rules("frontage: (overlap: 2)").fight(
        40.0,
        &[flag("a", "foot", (-35.0, 0.0), &attack("b"))],
        &[flag("b", "foot", (16.5, 0.0), "")],
    );
    assert_near(fought.first_damage_by("a"), 20.0 * 0.4, 0.1);
    assert_near(fought.first_damage_by("b"), 20.0 * 0.8, 0.1);
}

#[test]
fn a_flag_with_no_melee_attack_left_fights_unarmed() {
    let folder = Folder::new();
    folder.unit("brittle", r#"extends: "foot", attacks: [(name: "Lance", damage: 9, cooldown: 1, ammo: 2)]"#);
    let fight = |folder: &Folder| {
        folder.fight(3.5, &[flag("a", "gun", (-1.2, 0.0), "")], &[flag("b", "brittle", (1.2, 0.0), "")])
    };
    let (on, off) = folder.on_and_off(r#"unarmed: (name: "Fists", damage: 0.25, cooldown: 2)"#, "", fight);
    assert_eq!((on.each("a", "damage"), on.each("b", "damage")), (vec![5.0; 2], vec![180.0, 180.0, 5.0, 5.0]));
    assert_eq!(on.attacks_by("a")[0]["attack"], "Fists");
    assert_eq!((off.attacks_by("a").len(), off.attacks_by("b").len()), (0, 2));
}

#[test]
fn two_weapons_strike_on_their_own_timers() {
    let folder = Folder::new();
    folder.unit("both", r#"extends: "foot", add_attacks: [(name: "Dirk", damage: 2, cooldown: 0.4)]"#);
    let fought = folder.fight(10.0, &[flag("a", "both", (-1.2, 0.0), "")], &[flag("b", "post", (2.0, 0.0), "")]);
    let count = |name: &str| fought.attacks_by("a").iter().filter(|attack| attack["attack"] == name).count();
    assert_eq!((count("Club"), count("Dirk")), (10, 25));
}

#[test]
fn initiative_delays_only_the_slower_flags_first_blow() {
    let folder = Folder::new();
    folder.unit("quick", r#"extends: "foot", initiative: 3"#);
    let fight = |folder: &Folder| {
        folder.fight(8.0, &[flag("a", "quick", (-5.0, 0.0), &attack("b"))], &[flag("b", "foot", (5.0, 0.0), "")])
    };
    let (on, off) = folder.on_and_off("initiative: (delay: 0.5)", "", fight);
    assert_eq!(on.each("a", "time"), off.each("a", "time"));
    assert_eq!(off.each("b", "time"), off.each("a", "time"));
    let (first, late) = (on.each("a", "time")[0], on.each("b", "time"));
    assert_near(late[0] - first, 1.5, 1e-6);
    assert_near(late[1] - late[0], 1.0, 1e-6);
    assert_eq!(on.when("outpaced", "b"), first);
}

#[test]
fn without_lines_thirty_two_flags_can_attack_one() {
    let ring = (0..32).map(|index| {
        let (sin, cos) = (f64::from(index) * std::f64::consts::TAU / 32.0).sin_cos();
        flag(&format!("a{index}"), "foot", (70.0 * cos, 70.0 * sin), &attack("b"))
    });
    let (ring, folder) = (ring.collect::<Vec<_>>(), Folder::new());
    for rules in ["", r#"extends: "standard", lines: None"#] {
        let fought = folder.rules(rules).fight(90.0, &ring, &[flag("b", "post", (0.0, 0.0), "")]);
        let late = fought
            .events_of("attack")
            .into_iter()
            .filter(|attack| attack["to"] == "b" && number(&attack["time"]) > 85.0);
        assert_eq!(late.map(|attack| attack["from"].to_string()).collect::<BTreeSet<_>>().len(), 32, "{rules}");
    }
}

fn free_strikes(fought: &Fought) -> Vec<f64> {
    let free = fought
        .attacks_by("b")
        .into_iter()
        .filter(|attack| attack["how"].as_array().unwrap().contains(&"FreeStrike".into()));
    free.map(|attack| number(&attack["time"])).collect()
}

#[test]
fn leaving_a_melee_gives_a_free_strike_unless_it_is_a_slower_withdrawal() {
    let folder = Folder::new();
    folder.unit("guard", r#"extends: "foot", speed: 0"#);
    let leave = |folder: &Folder, order: &str| {
        let orders = format!("orders: [Wait(seconds: 2.5), {order}(to: (-60, 0))]");
        folder.fight(12.5, &[flag("a", "foot", (-1.2, 0.0), &orders)], &[flag("b", "guard", (1.2, 0.0), "")])
    };
    let slow = r#"modifiers: [(stat: Speed, percent: -50, only: "Withdrawing")]"#;
    let (on, off) = folder.on_and_off("free_strikes: ()", slow, |folder| leave(folder, "Move"));
    assert_eq!((free_strikes(&on), free_strikes(&off)), (vec![2.5], vec![]));
    assert_eq!(on.damage_to("a") - off.damage_to("a"), 20.0);

    let withdrawn = leave(folder.rules(&format!("free_strikes: (), {slow}")), "Withdraw");
    assert!(free_strikes(&withdrawn).is_empty());
    assert_near(withdrawn.at("a").x, -11.0, 0.2);
    assert_near(on.at("a").x, -21.0, 0.2);
    assert_eq!((number(&withdrawn.flag("a")["facing"]), number(&on.flag("a")["facing"])), (0.0, 180.0));
}

#[test]
fn brushing_past_an_enemy_gives_a_free_strike_and_keeping_clear_does_not() {
    let folder = Folder::new();
    folder.rules("free_strikes: (cooldown: 60)").unit("guard", r#"extends: "foot", speed: 0"#);
    for (z, strikes) in [(10.6, 1), (12.0, 0)] {
        let passer = flag("a", "foot", (-20.0, z), &format!("orders: [Move(to: (20, {z}))]"));
        let fought = folder.fight(25.0, &[passer], &[flag("b", "guard", (0.0, 0.0), ""), bystander()]);
        assert_eq!(free_strikes(&fought).len(), strikes);
        assert_near(fought.at("a").x, 20.0, 0.01);
    }
}
