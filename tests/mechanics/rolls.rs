//! Hit rolls, criticals, armour and damage types, against known values.

use crate::support::{Folder, Fought, assert_near, attack, flag, number};

/// 400,000 strikes under the shipped rules of this id, patched with `rules`.
fn strikes(id: &str, rules: &str, attacker: &str, damage: &str, target: &str) -> Fought {
    let folder = Folder::new();
    folder.rules(&format!(r#"extends: "{id}", {rules}"#));
    let attack = format!(r#"attacks: [(name: "Strike", damage: {damage}, cooldown: 1, range: 300)]"#);
    folder.unit("a", &format!("soldiers: 2000, health: 1, speed: 0, {attack}, {attacker}"));
    folder.unit("b", &format!("soldiers: 1, health: 1e9, speed: 0, {target}"));
    let fought = folder.fight(200.0, &[flag("a", "a", (-80.0, 0.0), "")], &[flag("b", "b", (80.0, 0.0), "")]);
    assert_eq!(fought.total("attack", "soldiers"), 400_000.0);
    fought
}

#[track_caller]
fn assert_for_each_strike(fought: &Fought, key: &str, expected: f64) {
    assert_near(fought.total("attack", key) / fought.total("attack", "soldiers"), expected, expected * 0.02);
}

#[test]
fn a_d20_lands_and_deals_what_the_tables_say() {
    for (accuracy, damage, lands, deals) in [(4, r#""1d6+2""#, 0.45, 2.65), (5, r#""1d12+3""#, 0.5, 5.075)] {
        let fought = strikes("d20", "", &format!("accuracy: {accuracy}"), damage, "defence: 16");
        assert_for_each_strike(&fought, "hits", lands);
        assert_for_each_strike(&fought, "damage", deals);
    }
}

#[test]
fn a_one_always_misses_and_a_twenty_is_always_critical() {
    assert_for_each_strike(&strikes("d20", "", "accuracy: 100", "1", "defence: 0"), "hits", 0.95);
    for (critical, damage, each) in
        [("DoubleDice", r#""1d6+10""#, 17.0), ("DoubleTotal", r#""1d6+10""#, 27.0), ("DoubleDice", "10", 20.0)]
    {
        let fought = strikes("d20", &format!("critical: {critical}"), "", damage, "defence: 100");
        assert_for_each_strike(&fought, "hits", 0.05);
        assert_eq!(fought.total("attack", "criticals"), fought.total("attack", "hits"));
        assert_near(fought.total("attack", "damage") / fought.total("attack", "hits"), each, each * 0.02);
    }
}

#[test]
fn opposed_rolls_land_by_their_ratio_and_defence_soaks_damage() {
    for (defence, lands) in [(10, 0.5), (20, 0.25)] {
        let fought = strikes("opposed", "", "accuracy: 10", "30", &format!("defence: {defence}, armour: 3"));
        assert_for_each_strike(&fought, "hits", lands);
        assert_eq!(fought.total("attack", "damage") / fought.total("attack", "hits"), f64::from(27 - defence));
    }
    let unsoaked = strikes("opposed", "defence_is_armour: false", "accuracy: 10", "30", "armour: 3");
    assert_eq!(unsoaked.total("attack", "damage") / unsoaked.total("attack", "hits"), 27.0);
}

#[test]
fn a_spearman_fells_a_knight_in_seven_strikes() {
    let folder = Folder::new();
    folder
        .rules(r#"extends: "basic""#)
        .unit("knight", r#"soldiers: 1, health: 100, armour: 2, speed: 0, keywords: ["Cavalry"]"#)
        .unit(
            "spearman",
            r#"soldiers: 1, health: 45, speed: 0, attacks: [(name: "Spear", damage: 3, cooldown: 3)],
           modifiers: [(stat: DamageDealt, add: 15, against: "Cavalry")]"#,
        );
    let fought = folder.fight(60.0, &[flag("a", "spearman", (-0.8, 0.0), "")], &[flag("b", "knight", (0.8, 0.0), "")]);
    assert_eq!(fought.each("a", "damage"), [16.0; 7]);
    assert_eq!(fought.result["winner"], "Red");
}

#[test]
fn armour_leaves_at_least_the_minimum_damage() {
    assert_eq!(strikes("basic", "", "", "4", "armour: 9").total("attack", "damage"), 400_000.0);
    // Only a 10 gets through, and the rolls that fall short take nothing back.

    assert_for_each_strike(&strikes("basic", "min_damage: None", "", r#""1d10""#, "armour: 9"), "damage", 0.1);
}

#[test]
fn resistance_doubles_halves_stops_or_heals_but_true_damage_ignores_it() {
    let types = ["Slash", "Pierce", "Bludgeon", "Fire", "Cold", "Lightning", "Acid", "Poison", "Magic", "True"];
    for (damage_type, times) in types.into_iter().zip([2.0, 1.0, 0.5, 0.0, -1.0].into_iter().cycle()) {
        let folder = Folder::new();
        let attacks = format!(
            r#"[(name: "Plain", damage: 5, cooldown: 99, range: 100, area: 9), (name: "Typed", damage: 1, cooldown: 99, range: 100, area: 9, damage_type: "{damage_type}")]"#
        );
        folder.unit("a", &format!(r#"extends: "gun", attacks: {attacks}"#));
        folder.unit("b", &format!(r#"soldiers: 1, health: 1000, speed: 0, resistances: {{"{damage_type}": {times}}}"#));
        // Nobody aims a weapon at one whom it cannot hurt, so `b` is caught in the blast.
        let blue = [flag("b", "b", (20.0, 0.0), ""), flag("mark", "post", (20.0, 6.0), "")];
        let fought = folder.fight(1.0, &[flag("a", "a", (-20.0, 0.0), &attack("mark"))], &blue);
        assert_eq!(
            fought.flag("b")["health"],
            900.0 - 20.0 * if damage_type == "True" { 1.0 } else { times },
            "{damage_type}"
        );
    }
}

#[test]
fn a_damage_type_is_a_file_whose_keywords_its_attacks_have() {
    let folder = Folder::new();
    folder.unit(
        "a",
        r#"extends: "gun", attacks: [(name: "Hymn", damage: 1, cooldown: 9, range: 100, damage_type: "Holy")]"#,
    );
    folder.unit("b", r#"extends: "post", resistances: {"Holy": 0.5}, modifiers: [(stat: DamageTaken, percent: 200, against: "Divine")]"#);
    let damage = || {
        folder.fight(1.0, &[flag("a", "a", (-20.0, 0.0), "")], &[flag("b", "b", (20.0, 0.0), "")]).first_damage_by("a")
    };
    assert_eq!(damage(), 10.0);
    folder.data("assets/damage_types", "holy", r#"keywords: ["Divine"], ignores_resistance: true"#);
    assert_eq!(damage(), 60.0);
}

#[test]
fn a_fractional_accuracy_hits_with_the_chance_in_between() {
    let folder = Folder::new();
    folder.rules("hit: D20").unit("target", r#"extends: "post", defence: 12"#);
    for (accuracy, chance) in [(4.0, 0.65), (4.25, 0.6625), (4.5, 0.675), (5.0, 0.7)] {
        folder.unit("host", &format!(r#"extends: "gun", soldiers: 1000, width: 40, accuracy: {accuracy}"#));
        let fought =
            folder.fight(60.0, &[flag("a", "host", (-40.0, 0.0), "")], &[flag("b", "target", (40.0, 0.0), "")]);
        assert_near(fought.total("attack", "hits") / fought.total("attack", "soldiers"), chance, 0.005);
        assert_near(number(&folder.json("explain host target --rules bare")[0]["chance"]), chance, 1e-9);
    }
}
