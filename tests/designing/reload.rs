//! New data enters a battle as a Command.

use std::fs;

use flagfall::{Command, Order};

use crate::support::{Folder, Live, assert_near, attack, bystander, flag};

/// Guns that take 20 a second from a target of 1,000.
fn range() -> (Folder, Live) {
    let folder = Folder::new();
    folder.unit("butt", "soldiers: 10, health: 100, speed: 0");
    folder.scenario(600.0, &[flag("a", "gun", (-30.0, 0.0), "")], &[flag("b", "butt", (30.0, 0.0), ""), bystander()]);
    let live = Live::with_crowd(&folder);
    (folder, live)
}

#[test]
fn a_flag_takes_the_new_values_and_keeps_its_share_of_health() {
    let (folder, mut live) = range();
    assert_eq!(live.blows(200), [20.0; 10]);
    live.reload(folder.unit("butt", "soldiers: 10, health: 300, speed: 0, armour: 0.5")).unwrap();
    assert_eq!((live.flags()[1].living(), live.flags()[1].health()), (8, 2400.0));
    assert_eq!(live.blows(20), [10.0]);
    live.reload(folder.unit("butt", "soldiers: 20, health: 300, speed: 0")).unwrap();
    assert_eq!((live.flags()[1].living(), live.flags()[1].health()), (16, 4780.0));
    assert_eq!(
        live.soldiers()
            .iter()
            .filter(|soldier| soldier.flag == 1 && soldier.state != flagfall::AnimatorState::Die)
            .count(),
        16
    );
    live.reload(folder.rules("modifiers: [(stat: DamageDealt, percent: 200)]")).unwrap();
    assert_eq!(live.blows(20), [60.0]);
}

#[test]
fn a_timer_and_what_has_been_shot_carry_over_by_the_attacks_name() {
    let (folder, mut live) = range();
    live.reload(
        folder.unit("gun", r#"extends: "foot", attacks: [(name: "Gun", damage: 1, cooldown: 4, range: 100, ammo: 5)]"#),
    )
    .unwrap();
    assert_eq!(live.blows(100), [20.0; 2]);
    let attacks = r#"[(name: "Dart", damage: 2, cooldown: 99, range: 100), (name: "Gun", damage: 3, cooldown: 4, range: 100, ammo: 3)]"#;
    live.reload(folder.unit("gun", &format!(r#"extends: "foot", attacks: {attacks}"#))).unwrap();
    assert_eq!(live.blows(50), [40.0]);
    assert_eq!(live.blows(400), [60.0]);
}

#[test]
fn a_broken_save_is_refused_and_the_battle_goes_on() {
    let (folder, mut live) = range();
    let error = live.reload(folder.file("units/gun.ron", "(extends: \"foot\", speed: ")).unwrap_err();
    assert!(error.to_string().contains("gun.ron:1:"), "{error}");
    assert_eq!(live.blows(40), [20.0; 2]);
    fs::remove_file(folder.path("units/gun.ron")).unwrap();
    assert!(live.reload(&folder).unwrap_err().to_string().contains("there is no unit `gun`"));
    assert_eq!(live.blows(40), [20.0; 2]);
}

#[test]
fn a_new_file_can_be_spawned_and_a_deleted_one_fights_on() {
    let (folder, mut live) = range();
    // It sorts before every other unit, so it would shift their indices if any could.
    live.reload(folder.unit("aardvark", r#"extends: "gun", soldiers: 7"#)).unwrap();
    let spawn = Command::Spawn {
        unit: "aardvark".into(),
        army: live.flags()[0].army(),
        place: flagfall::March::to((-30.0, 30.0).into()),
    };
    live.send(spawn.clone());
    fs::remove_file(folder.path("units/aardvark.ron")).unwrap();
    live.reload(&folder).unwrap();
    live.send(spawn);
    assert_eq!((live.flags().len(), live.blows(20)), (4, vec![20.0, 7.0]));
}

#[test]
fn a_reload_that_changes_no_value_changes_no_outcome() {
    let fight = |reloads: bool| {
        let folder = Folder::new();
        let host = |x: f64, units: [&str; 4]| {
            units
                .iter()
                .zip(0..)
                .map(|(unit, rank)| {
                    flag(
                        unit,
                        unit,
                        (x, f64::from(rank) * 25.0 - 40.0),
                        &attack(if x < 0.0 { "trolls" } else { "knights" }),
                    )
                })
                .collect::<Vec<_>>()
        };
        let (red, blue) = (
            host(-25.0, ["knights", "archers", "healers", "axemen"]),
            host(25.0, ["trolls", "necromancers", "catapults", "general"]),
        );
        let mut live = Live::begin(folder.war(90.0, ("commander: Scripted", &red), ("commander: Scripted", &blue)));
        let mut blows = Vec::new();
        for round in 0..12 {
            blows.extend(live.blows(71));
            if reloads {
                live.reload(folder.file("units/knights.ron", format!("(extends: \"knights\") // {round}"))).unwrap();
            }
        }
        (blows, live.flags().iter().map(|flag| (flag.at(), flag.health())).collect::<Vec<_>>())
    };
    let (plain, reloaded) = (fight(false), fight(true));
    assert!(plain.0.len() > 40);
    assert_eq!(plain, reloaded);
}

#[test]
fn what_is_in_use_can_be_taken_away() {
    let folder = Folder::new();
    let red = [flag("a", "mages", (-20.0, 0.0), ""), flag("c", "archers", (-30.0, 20.0), "")];
    let mut live = Live::with_crowd(folder.war(
        600.0,
        ("commander: Scripted", &red),
        ("commander: Scripted", &[flag("b", "post", (20.0, 0.0), "")]),
    ));
    let (mages, post) = (live.flags()[0].id(), live.flags()[2].id());
    live.tick(2);
    live.send(Command::Order { flag: mages, order: Order::Cast { ability: 0, target: post } });
    live.send(Command::Queue { flag: mages, order: Order::Cast { ability: 1, target: post } });
    live.tick(8);
    folder
        .unit("mages", r#"extends: "mages", abilities: [], attacks: [], resources: []"#)
        .unit("archers", r#"extends: "archers", attacks: []"#);
    live.reload(folder.data("assets/rules", "standard", "tick: 0.5")).unwrap();
    // Only the arrows that were in the air.
    assert_eq!(live.blows(190).len(), 1);
    assert_eq!(live.seconds(), 10.0, "a tick's length waits for the next battle");
}

#[test]
fn the_ground_changes_under_a_march() {
    let folder = Folder::new();
    folder.scenario(600.0, &[flag("a", "foot", (-30.0, 0.0), "orders: [Move(to: (40, 0))]")], &[bystander()]);
    let mut live = Live::with_crowd(&folder);
    live.tick(20);
    live.reload(folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 400)))]"#)).unwrap();
    live.tick(900);
    assert!((-20.0..-10.0).contains(&live.flags()[0].at().x), "{}", live.flags()[0].at());
    live.reload(folder.terrain("river", "")).unwrap();
    live.send(Command::Order {
        flag: live.flags()[0].id(),
        order: Order::Move(flagfall::March::to((40.0, 0.0).into())),
    });
    live.tick(900);
    assert_near(live.flags()[0].at().x.into(), 40.0, 0.1);
}

#[test]
fn a_flag_that_loses_its_abilities_as_it_casts_shoots_again() {
    let (folder, _) = range();
    let spell = "target: Enemy, range: 99, casting_time: 60, cooldown: 1, damage: 1, automatic: true";
    folder.data("assets/abilities", "spell", spell);
    let gun = r#"extends: "gun", abilities: ["spell"]"#;
    let caster = flag("a", "caster", (-30.0, 0.0), "");
    folder.unit("caster", gun).scenario(600.0, &[caster], &[flag("b", "post", (30.0, 0.0), "")]);
    let mut live = Live::begin(&folder);
    live.tick(20);
    assert_eq!(live.tick(40), 0);
    live.reload(folder.unit("caster", r#"extends: "gun""#)).unwrap();
    assert_eq!(live.tick(40), 2);
}

#[test]
fn an_attack_on_a_flag_that_has_yet_to_come_outlasts_a_reload() {
    let folder = Folder::new();
    folder.unit("late", "soldiers: 20, health: 10, speed: 0");
    let blue = [flag("b", "late", (30.0, 0.0), "arrives: 2"), bystander()];
    let mut live = Live::begin(folder.scenario(600.0, &[flag("a", "foot", (-30.0, 0.0), &attack("b"))], &blue));
    live.tick(2);
    live.reload(folder.unit("late", "soldiers: 20, health: 11, speed: 0")).unwrap();
    live.tick(200);
    assert!(live.flags()[0].at().x > -25.0, "{}", live.flags()[0].at());
}

#[test]
fn an_officer_a_reaction_and_wings_can_be_given_and_taken_in_mid_battle() {
    let (folder, mut live) = range();
    let plain = r#"extends: "foot", attacks: [(name: "Gun", damage: 1, cooldown: 1, range: 100)]"#;
    folder.data("assets/abilities", "echo", "target: Enemy, cooldown: 0.5, damage: 0.25");
    folder.unit(
        "sergeant",
        r#"soldiers: 1, health: 9, speed: 1, attacks: [(name: "Pistol", damage: 3, cooldown: 1, range: 100)]"#,
    );
    live.reload(
        folder.unit("gun", &format!(r#"{plain}, officers: ["sergeant"], reactions: [(on: Hit, ability: "echo")]"#)),
    )
    .unwrap();
    assert_eq!((live.blows(20), live.flags()[0].living()), (vec![20.0, 3.0, 5.0], 21));
    live.reload(folder.unit("gun", plain)).unwrap();
    assert_eq!((live.blows(20), live.flags()[0].living()), (vec![20.0], 20));

    folder.terrain("grass", "damage: 1");
    let harm = |live: &mut Live| {
        live.tick(1);
        let before = live.flags()[0].health();
        live.tick(20);
        before - live.flags()[0].health()
    };
    live.reload(&folder).unwrap();
    assert_eq!(harm(&mut live), 20.0);
    live.reload(folder.unit("gun", &format!("{plain}, flies: true"))).unwrap();
    live.tick(1);
    assert_eq!(harm(&mut live), 0.0);
}
