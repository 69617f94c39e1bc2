//! The wounded, shrines, rest, reinforcements and merging.

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

/// `men`, who are 1,000 of health 10, take one volley of 6,000 from strikes of this damage.
fn mown(folder: &Folder, damage: u32, seconds: f64, orders: &str) -> Fought {
    let attacks = format!(r#"[(name: "Gun", damage: {damage}, cooldown: 1, range: 100, ammo: 1)]"#);
    folder.unit("volley", &format!(r#"extends: "gun", soldiers: {}, width: 40, attacks: {attacks}"#, 6000 / damage));
    folder.unit("men", "soldiers: 1000, health: 10, speed: 4, spacing: 0.5");
    folder.fight(seconds, &[flag("a", "volley", (-40.0, 0.0), "")], &[flag("b", "men", (40.0, 0.0), orders)])
}

#[test]
fn some_of_the_fallen_are_wounded_but_none_by_a_blow_of_twice_their_health() {
    let folder = Folder::new();
    let (on, off) = folder.on_and_off("wounds: (chance: 0.5)", "", |folder| mown(folder, 15, 2.0, ""));
    assert_near(number(&on.flag("b")["wounded"]), 300.0, 40.0);
    assert_eq!((on.living("b"), off.living("b"), &off.flag("b")["wounded"]), (400.0, 400.0, &0.into()));
    assert_eq!(mown(folder.rules("wounds: (chance: 1)"), 20, 2.0, "").flag("b")["wounded"], 0);
}

#[test]
fn the_wounded_bleed_out_unless_they_are_brought_to_a_shrine() {
    let folder = Folder::new();
    folder.rules("wounds: (chance: 1, bleeds_out: 20)").terrain("spring", "healing: 0.2");
    folder.field(r#"zones: [(terrain: "spring", shape: Circle(at: (100, 0), radius: 10))]"#);
    let left = mown(&folder, 10, 60.0, "");
    assert_eq!(
        (left.when("bled_out", "b"), left.total("bled_out", "soldiers"), left.living("b")),
        (20.0, 600.0, 400.0)
    );
    let brought = mown(&folder, 10, 60.0, "orders: [Move(to: (100, 0))]");
    assert!(brought.events_of("bled_out").is_empty());
    assert_eq!(
        (brought.total("rejoined", "soldiers"), brought.living("b"), brought.soldiers("b")[60].len()),
        (600.0, 1000.0, 1000)
    );
}

/// A giant who loses nine tenths of his 1,000 health at once.
fn hurt_giant(folder: &Folder, seconds: f64, fields: &str) -> Fought {
    folder.unit("volley", r#"extends: "gun", attacks: [(name: "Gun", damage: 45, cooldown: 1, range: 100, ammo: 1)]"#);
    folder.unit("giant", "soldiers: 1, health: 1000, speed: 2");
    folder.fight(seconds, &[flag("a", "volley", (-40.0, 0.0), "")], &[flag("b", "giant", (40.0, 0.0), fields)])
}

#[test]
fn out_of_combat_one_rest_deepens_and_recovery_quickens() {
    let fight = |folder: &Folder| hurt_giant(folder, 50.0, "orders: [Wait(seconds: 10), Rest]");
    let (on, off) = Folder::new().on_and_off("regeneration: (health: 0.005)", "", fight);
    let health = on.curve("b", "health");
    for (second, rate) in [(2, 0.0), (7, 1.0), (15, 1.5), (30, 2.0), (45, 3.0)] {
        assert_near(health[second + 1] - health[second], 5.0 * rate, 1e-6);
    }
    assert_eq!(["sitting", "resting", "sleeping"].map(|depth| on.when(depth, "b").round()), [10.0, 20.0, 40.0]);
    assert_eq!(off.flag("b")["health"], 100.0);
}

#[test]
fn rest_quickens_stamina_too() {
    let folder = Folder::new();
    folder.rules("fatigue: (running: 10, regain: 0.6), regeneration: ()");
    let regained = |order: &str| {
        let runner = flag("a", "foot", (0.0, 0.0), &format!("orders: [Run, Move(to: (12, 0)), {order}]"));
        let stamina = folder.fight(12.0, &[runner], &[bystander()]).curve("a", "stamina");
        stamina[12] - stamina[8]
    };
    assert_near(regained(""), 0.04, 0.002);
    assert_near(regained("Rest"), 0.06, 0.002);
}

#[test]
fn the_deeper_the_rest_the_longer_a_flag_takes_to_stand_to() {
    let folder = Folder::new();
    folder.rules("regeneration: ()");
    for (seconds, stand_to) in [(5, 1), (15, 3), (35, 7)] {
        let sleeper = flag("a", "foot", (0.0, 0.0), &format!("orders: [Rest(seconds: {seconds}), Move(to: (100, 0))]"));
        let path = folder.fight(50.0, &[sleeper], &[bystander()]).path("a");
        assert_eq!(path.iter().rposition(|at| at.x == 0.0), Some(seconds + stand_to));
    }
}

#[test]
fn a_camp_that_starts_asleep_is_slow_to_answer_an_attack() {
    let fight = |folder: &Folder| {
        folder.fight(
            20.0,
            &[flag("a", "gun", (-40.0, 0.0), &attack("b"))],
            &[flag("b", "gun", (40.0, 0.0), "asleep: true")],
        )
    };
    let (on, off) = Folder::new().on_and_off("regeneration: ()", "", fight);
    assert_near(on.each("b", "time")[0], 7.0, 0.06);
    assert_eq!((on.when("roused", "b"), off.each("b", "time")[0]), (0.0, 0.0));
}

#[test]
fn a_battle_waits_for_reinforcements_and_respawns() {
    let folder = Folder::new();
    folder.unit("men", "soldiers: 4, health: 10, speed: 0");
    let blue = [flag("b", "men", (40.0, 0.0), "arrives: 10, respawn: (after: 5, times: 2)")];
    let fought = folder.fight(60.0, &[flag("a", "gun", (-40.0, 0.0), "")], &blue);
    assert_eq!(
        (fought.each("a", "time")[0], fought.curve("b", "living")[9], fought.soldiers("b")[10].len()),
        (10.0, 0.0, 4)
    );
    assert_eq!(fought.times("destroyed", "b"), [11.0, 17.05, 23.1]);
    assert_eq!((fought.times("arrived", "b").len(), fought.times("respawned", "b").len()), (1, 2));
    assert_near(number(&fought.result["seconds"]), 23.15, 1e-6);
}

#[test]
fn two_depleted_flags_merge_up_to_full_strength() {
    for (damage, host, left, state) in [(6, 16.0, 0.0, "merged"), (3, 20.0, 8.0, "steady")] {
        let folder = Folder::new();
        folder.unit("men", "soldiers: 20, health: 10, speed: 2");
        folder.unit("blast", &format!(r#"extends: "gun", attacks: [(name: "Blast", damage: {damage}, cooldown: 1, range: 100, area: 40, ammo: 1)]"#));
        let blue =
            [flag("host", "men", (40.0, 0.0), ""), flag("b", "men", (40.0, 25.0), r#"orders: [Merge(into: "host")]"#)];
        let fought = folder.fight(30.0, &[flag("a", "blast", (-40.0, 0.0), "")], &blue);
        assert_eq!(
            (fought.living("host"), fought.living("b"), fought.flag("b")["state"].as_str()),
            (host, left, Some(state))
        );
        assert!(fought.events_of("destroyed").is_empty());
        assert_eq!(
            number(&fought.flag("host")["health"]) + number(&fought.flag("b")["health"]),
            400.0 - fought.total("attack", "damage")
        );
        let soldiers = &fought.soldiers("host")[30];
        assert!(soldiers.len() as f64 == host && soldiers.iter().all(|at| at.distance(fought.at("host")) < 5.0));
    }
}
