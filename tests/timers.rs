//! Cooldown timers.

use crate::support::{Folder, Fought, assert_near, flag, number};

fn shoot(attacks: &str, orders: &str) -> Fought {
    let folder = Folder::new();
    folder.unit("gun", &format!("soldiers: 1, health: 1, speed: 10, attacks: [{attacks}]"));
    folder.fight(
        100.0,
        &[flag("a", "gun", (-50.0, 0.0), &format!("orders: [{orders}]"))],
        &[flag("b", "post", (50.0, 0.0), "")],
    )
}

#[test]
fn no_rate_is_rounded_to_the_tick() {
    for (cooldown, attacks) in [(0.33, 303.0), (0.07, 1429.0), (0.02, 4999.0), (7.0, 15.0)] {
        let fought = shoot(&format!(r#"(name: "Gun", damage: 1, cooldown: {cooldown}, range: 200)"#), "");
        assert_near(fought.attacks_by("a").len() as f64, attacks, 1.0);
    }
}

#[test]
fn each_attack_has_its_own_timer_and_ammunition() {
    let fought = shoot(
        r#"(name: "Slow", damage: 1, cooldown: 10, range: 200), (name: "Few", damage: 1, cooldown: 1, range: 200, ammo: 3)"#,
        "",
    );
    let count = |name: &str| fought.attacks_by("a").iter().filter(|attack| attack["attack"] == name).count();
    assert_eq!((count("Slow"), count("Few")), (10, 3));
}

#[test]
fn a_timer_waits_at_ready_and_saves_up_nothing() {
    let fought = shoot(r#"(name: "Gun", damage: 1, cooldown: 2, range: 20)"#, r#"Attack(target: "b")"#);
    let times: Vec<f64> = fought.attacks_by("a").iter().map(|attack| number(&attack["time"])).collect();
    assert_near(times[0], (100.0 - 20.0 - 0.6 - 1.8) / 10.0, 0.1);
    assert_near(times[1] - times[0], 2.0, 1e-6);
}
