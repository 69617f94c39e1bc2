//! Reactions and drain.

use crate::support::{Folder, Fought, assert_near, bystander, flag, number};

/// `own` is `foot` with these fields and one reaction, whose ability is `answer`.
fn reacting(fields: &str, reaction: &str, ability: &str) -> Folder {
    let folder = Folder::new();
    folder.data("assets/abilities", "answer", ability);
    folder.unit("own", &format!(r#"extends: "foot", reactions: [(ability: "answer", {reaction})], {fields}"#));
    folder
}

fn against(folder: &Folder, enemy: &str, seconds: f64) -> Fought {
    folder.fight(
        seconds,
        &[flag("a", "own", (-1.5, 0.0), ""), flag("r", "post", (-190.0, 90.0), "")],
        &[flag("b", enemy, (1.5, 0.0), ""), bystander()],
    )
}

const THORNS: &str = "target: Enemy, cooldown: 0.01, damage: 3";

#[test]
fn a_reaction_acts_at_once_on_the_other_party_and_keeps_its_cooldown_cost_and_chance() {
    let casts =
        |fields, reaction, ability| against(&reacting(fields, reaction, ability), "foot", 19.5).times("cast", "a");
    let fought = against(&reacting("", "on: Struck", &format!("{THORNS}, casting_time: 5")), "foot", 19.5);
    assert_eq!(fought.times("cast", "a"), fought.each("b", "time"));
    assert!(fought.events_of("casting").is_empty());
    assert_eq!(fought.damage_to("b"), 20.0 * (20.0 + 60.0));

    assert_eq!(casts("", "on: Struck", "target: Enemy, cooldown: 5, damage: 3"), [0.0, 5.0, 10.0, 15.0]);
    assert_eq!(
        casts(
            r#"resources: [(name: "Mana", most: 7)]"#,
            "on: Struck",
            "target: Enemy, cooldown: 1, damage: 3, cost: 2"
        )
        .len(),
        3
    );
    assert!((4..=16).contains(&casts("", "on: Struck, chance: 0.5", THORNS).len()));
}

#[test]
fn its_conditions_see_the_attack_that_set_it_off() {
    let reacts = |reaction, enemy| !against(&reacting("", reaction, THORNS), enemy, 3.0).times("cast", "a").is_empty();
    assert!(reacts(r#"on: Struck, against: "Melee""#, "foot"));
    assert!(!reacts(r#"on: Struck, against: "Ranged""#, "foot"));
    assert!(reacts(r#"on: Hit, only: "Melee""#, "post"));
    assert!(!reacts(r#"on: Hit, only: "Ranged""#, "post"));
    assert!(!reacts("on: Struck", "post"));
}

#[test]
fn start_kill_and_destroyed_each_act_once() {
    let inspires = r#"target: Caster, cooldown: 0.01, status: "inspired""#;
    assert_eq!(against(&reacting("", "on: Start", inspires), "post", 5.0).times("cast", "a"), [0.0]);

    let folder = reacting("", "on: Kill", inspires);
    let fought = against(folder.unit("frail", r#"extends: "post", health: 3"#), "frail", 9.0);
    assert_eq!((fought.times("cast", "a"), fought.times("destroyed", "b")), (vec![2.0], vec![2.0]));

    // Those who fell last are the ones who cast it.
    let fought = against(&reacting("health: 1", "on: Destroyed", THORNS), "foot", 9.0);
    assert_eq!((fought.times("cast", "a"), fought.damage_to("b")), (vec![0.0], 20.0 + 60.0));
}

#[test]
fn a_charge_a_rout_and_a_rally_set_off_theirs() {
    let folder = Folder::new();
    folder.data("assets/statuses", "scared", "duration: 15, modifiers: [(stat: Morale, add: -200)]");

    let reactions = ["Charge", "Rout", "Rally"].map(|on| {
        folder.data("assets/abilities", on, "target: Caster, cooldown: 1, heal: 0.001");
        format!(r#"(on: {on}, ability: "{on}")"#)
    });
    folder.unit("rash", &format!(r#"extends: "knights", health: 100000, reactions: [{}]"#, reactions.join(",")));
    folder.unit("wall", r#"extends: "pikemen", speed: 0, health: 100000, attacks: [(name: "Boo", damage: 1, cooldown: 1, ammo: 1, status: "scared")]"#);
    let red = [
        flag("a", "rash", (-50.0, 0.0), r#"orders: [Run, Attack(target: "b")]"#),
        flag("g", "general", (-90.0, 0.0), "orders: [Hold]"),
        flag("s", "swordsmen", (-90.0, 20.0), "orders: [Hold]"),
    ];
    let fought = folder
        .war(
            150.0,
            ("commander: Scripted", &red),
            ("commander: Scripted", &[flag("b", "wall", (0.0, 0.0), "facing: 180")]),
        )
        .simulate("test");
    for (ability, event) in [("charge", "charged"), ("rout", "routing"), ("rally", "rallied")] {
        let cast = fought.events_of("cast").into_iter().find(|cast| cast["ability"] == ability).expect(ability);
        assert_near(number(&cast["time"]), fought.when(event, "a"), 0.06);
    }
}

#[test]
fn two_reactions_do_not_answer_each_other_and_endless_summons_end() {
    let fought = against(&reacting("", "on: Struck", THORNS), "own", 4.5);
    assert_eq!([fought.times("cast", "a").len(), fought.times("cast", "b").len()], [5, 5]);

    let folder =
        reacting("health: 1", "on: Start", r#"target: Caster, cooldown: 0.01, summon: (unit: "own", most: 100)"#);
    folder.unit("own", r#"extends: "foot", health: 1, reactions: [(on: Start, ability: "answer"), (on: Destroyed, ability: "answer")]"#);
    let summoned = against(&folder, "foot", 60.0).events_of("summoned").len();
    assert!((1..=2).contains(&summoned), "{summoned}");
}

#[test]
fn drain_heals_by_a_share_of_what_is_taken_and_no_more_than_the_enemy_had() {
    let healed = |prey_health: u32| {
        let folder = Folder::new();
        folder.unit("own", r#"extends: "foot", attacks: [(name: "Bite", damage: 10, cooldown: 99, drain: 0.5)]"#);
        folder.unit(
            "prey",
            &format!(r#"extends: "foot", health: {prey_health}, attacks: [(name: "Club", damage: 50, cooldown: 99)]"#),
        );
        number(&against(&folder, "prey", 3.0).flag("a")["health"]) - (20e6 - 1000.0)
    };
    assert_eq!([healed(1000), healed(2)], [100.0, 20.0]);
}

#[test]
fn a_walking_bomb_destroys_itself_and_explain_gives_the_line_of_each_trait() {
    let folder = reacting(
        "",
        "on: Hit",
        "target: Ground, area: 5, cooldown: 1, damage: 100, spares_friends: true, sacrifice: 1",
    );
    let fought = against(&folder, "post", 5.0);
    assert_eq!((fought.living("a"), fought.damage_to("b")), (0.0, 20.0 + 2000.0));

    let explained = Folder::empty().stdout("explain vampires drakes");
    for (words, file) in
        [("Fangs heals it by 40%", "vampires"), ("Flies", "drakes"), ("When it is destroyed: Pyre", "drakes")]
    {
        let line = explained.lines().find(|line| line.contains(words)).expect(words);
        assert!(line.contains(&format!("units/{file}.ron:")), "{line}");
    }
}

#[test]
fn explain_gives_a_reaction_in_melee_the_damage_that_it_does_in_battle() {
    let folder = reacting("", "on: Struck", "target: Enemy, cooldown: 1, damage: 3");
    folder.war(
        9.0,
        ("commander: Scripted", &[flag("a", "own", (-1.5, 0.0), "")]),
        ("commander: Scripted", &[flag("b", "foot", (1.5, 0.0), "")]),
    );
    let fought = folder.simulate("test");
    let dealt = fought.attacks_by("a").into_iter().rfind(|blow| blow["attack"] == "answer").unwrap();
    let explained = &folder.json("explain own foot")[1];
    assert_near(number(&explained["damage"]), number(&dealt["damage"]), 1e-6);
    assert!(explained["range"].is_null());
}
