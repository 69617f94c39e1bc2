//! `target`, `only_on`, `range` and `area` mean the same for a cast, an aura and a summoning.

use crate::support::{Folder, Fought, flag};

fn with_spell(fields: &str) -> Folder {
    let folder = Folder::new();
    folder
        .unit("man", "soldiers: 1, health: 1000000, speed: 8")
        .unit("ghoul", r#"extends: "man", keywords: ["Undead"]"#);
    folder.data("assets/abilities", "spell", &format!("cooldown: 99, {fields}"));
    folder.unit("witch", r#"extends: "man", abilities: ["spell"]"#);
    folder
}

const ALL: [&str; 6] = ["a", "friend", "pet", "b", "beside", "far"];

/// `pet` and `b` are undead. `beside` is 8 m from `b`, and beyond the witch's range of 15 m.
fn once(fields: &str, target: &str, is_aura: bool) -> Fought {
    let target = if target == "a" { String::new() } else { format!(r#"target: "{target}""#) };
    let order = if is_aura { String::new() } else { format!(r#"orders: [Cast(ability: "spell", {target})]"#) };
    let red = [
        flag("a", "witch", (0.0, 0.0), &order),
        flag("friend", "man", (0.0, 6.0), ""),
        flag("pet", "ghoul", (0.0, -6.0), ""),
    ];
    let blue = [
        flag("b", "ghoul", (12.0, 0.0), ""),
        flag("beside", "man", (20.0, 0.0), ""),
        flag("far", "ghoul", (60.0, 0.0), ""),
    ];
    with_spell(&format!("range: 15, aura: {is_aura}, {fields}")).fight(1.0, &red, &blue)
}

#[test]
fn a_cast_and_an_aura_act_on_the_same_flags() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("target: Enemy, damage: 5", "b", &["b"]),
        ("target: Enemy, area: 9, damage: 5", "b", &["b", "beside"]),
        (r#"target: Enemy, area: 14, only_on: "Undead", damage: 5"#, "b", &["pet", "b"]),
        (r#"target: Enemy, area: 14, status: "afraid""#, "b", &["b", "beside"]),
        ("target: Caster, area: 14, damage: 5", "a", &["friend", "pet", "b"]),
        ("target: Caster, area: 14, damage: 5, spares_friends: true", "a", &["b"]),
        (r#"target: Caster, area: 14, only_on: "Undead", damage: 5"#, "a", &["pet", "b"]),
        (r#"target: Caster, area: 14, status: "inspired""#, "a", &["a", "friend", "pet"]),
        (r#"target: Friend, only_on: "Undead", status: "inspired""#, "pet", &["pet"]),
    ];
    for (fields, target, expected) in cases {
        for is_aura in [false, true] {
            let fought = once(fields, target, is_aura);
            let acted_on =
                ALL.into_iter().filter(|id| fought.damage_to(id) > 0.0 || !fought.times("status", id).is_empty());
            assert_eq!(acted_on.collect::<Vec<_>>(), expected, "{fields}, aura: {is_aura}");
        }
    }
}

#[test]
fn an_aura_acts_once_on_a_flag_that_lies_in_the_areas_of_several_targets() {
    let folder = with_spell("target: Enemy, aura: true, range: 30, area: 20, damage: 5");
    let blue = [flag("b", "man", (20.0, 0.0), ""), flag("c", "man", (20.0, 5.0), "")];
    let fought = folder.fight(1.0, &[flag("a", "witch", (0.0, 0.0), "")], &blue);
    assert_eq!([fought.damage_to("b"), fought.damage_to("c")], [5.0, 5.0]);
}

#[test]
fn a_summoning_aura_needs_a_target_and_summons_beside_it() {
    let summoned =
        |only_on: &str| once(&format!(r#"target: Enemy, only_on: {only_on}, summon: (unit: "man")"#), "", true);
    assert!(summoned(r#"Not("Undead")"#).events_of("summoned").is_empty());
    assert!(summoned(r#""Undead""#).at("a/1").distance([12.0, 0.0].into()) < 4.0);
}

#[test]
fn range_line_and_condition_are_judged_again_when_a_casting_ends() {
    let cases = [
        ("Wait(seconds: 9)", None),
        ("Move(to: (90, 0))", Some("out of reach")),
        ("Move(to: (0, 14))", Some("out of reach")),
        (r#"Wait(seconds: 1), Stance(stance: "defensive")"#, Some("does not work")),
    ];
    for (orders, failure) in cases {
        let folder = with_spell(r#"target: Enemy, range: 20, casting_time: 4, only_on: Not("defensive"), damage: 5"#);
        folder.field("walls: [(points: [(-20, 8), (3, 8)])]");
        let witch = flag("a", "witch", (0.0, 0.0), r#"orders: [Cast(ability: "spell", target: "b")]"#);
        let fought = folder.fight(6.0, &[witch], &[flag("b", "man", (12.0, 0.0), &format!("orders: [{orders}]"))]);
        assert_eq!(
            (fought.damage_to("b") > 0.0, fought.times("interrupted", "a").is_empty()),
            (failure.is_none(), failure.is_none()),
            "{orders}"
        );
        assert!(failure.is_none_or(|reason| fought.failure("a").contains(reason)), "{orders}");
    }
}

#[test]
fn a_stunned_flag_does_nothing_until_it_recovers() {
    let folder = with_spell(r#"target: Enemy, range: 99, status: "dazed""#);
    folder.data("assets/statuses", "dazed", "duration: 10, stuns: true").field(r#"gates: [(id: "g", at: (0, 0))]"#);
    folder.unit("victim", r#"extends: "foot", health: 100, supplies: [(name: "Bread", below: 0.99, heal: 1)]"#);
    let red = [
        flag("a", "witch", (60.0, 0.0), r#"orders: [Cast(ability: "spell", target: "b")]"#),
        flag("gun", "gun", (60.0, 30.0), "orders: [FireAtWill(on: false), Wait(seconds: 1), FireAtWill]"),
    ];
    let orders =
        r#"Wait(seconds: 3), Gate(gate: "g", state: Open), Formation(formation: "loose"), Stance(stance: "defensive")"#;
    let fought = folder.fight(12.0, &red, &[flag("b", "victim", (6.0, 0.0), &format!("orders: [{orders}]"))]);
    let recovered = fought.when("status_ended", "b");
    for deed in ["gate", "formation", "stance", "supplied"] {
        assert!(fought.events_of(deed)[0]["time"].as_f64() >= Some(recovered), "{deed}");
    }
}
