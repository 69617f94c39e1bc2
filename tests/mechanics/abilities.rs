//! Abilities, statuses and supplies.

use crate::support::{Folder, Fought, assert_near, bystander, flag, number};

/// A `caster` of two soldiers with the ability `spell`, and `men`: 20 of health 10.
fn with_spell(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.data("assets/abilities", "spell", fields).unit("men", "soldiers: 20, health: 10, speed: 0").unit(
        "caster",
        r#"soldiers: 2, health: 1000000, speed: 2, abilities: ["spell"], resources: [(name: "Mana", most: 10, regain: 0.5)]"#,
    );
    folder.unit("volley", r#"extends: "gun", attacks: [(name: "Gun", damage: 5, cooldown: 1, range: 100, ammo: 1)]"#);
    folder
}

fn casts(times: usize, target: &str) -> String {
    format!("orders: [{}]", format!(r#"Cast(ability: "spell", target: "{target}"),"#).repeat(times))
}

#[test]
fn an_ability_waits_for_its_range_casting_time_cooldown_and_resource() {
    let folder = with_spell("target: Enemy, range: 20, casting_time: 2, cooldown: 3, cost: 6, damage: 7");
    let fought =
        folder.fight(40.0, &[flag("a", "caster", (-10.0, 0.0), &casts(3, "b"))], &[flag("b", "post", (22.4, 0.0), "")]);
    assert_near(fought.at("a").x, 0.0, 0.11);
    // It walks for 5 s. The second waits 4 s for mana, and the third 10 s: both longer than the cooldown.
    let began = fought.times("casting", "a");
    assert_eq!(began.iter().map(|time| time.round()).collect::<Vec<_>>(), [5.0, 11.0, 23.0]);
    assert_near(fought.when("cast", "a") - began[0], 2.0, 1e-6);
    assert_eq!(fought.each("a", "damage"), [14.0; 3]);

    let free = with_spell("target: Enemy, range: 99, cooldown: 3, damage: 7");
    let fought =
        free.fight(40.0, &[flag("a", "caster", (-10.0, 0.0), &casts(3, "b"))], &[flag("b", "post", (20.0, 0.0), "")]);
    assert_eq!(fought.times("cast", "a"), [0.0, 3.0, 6.0]);
}

#[test]
fn a_casting_flag_neither_moves_nor_attacks_and_a_stun_interrupts_it() {
    let folder = with_spell("target: Enemy, range: 99, casting_time: 4, cooldown: 1, damage: 7");
    folder.unit(
        "armed",
        r#"extends: "caster", attacks: [(name: "Gun", damage: 1, cooldown: 1, range: 100, on_the_move: true)]"#,
    );
    let red =
        [flag("a", "armed", (-10.0, 0.0), r#"orders: [Cast(ability: "spell", target: "b"), Move(to: (-10, 50))]"#)];
    let calm = folder.fight(10.0, &red, &[flag("b", "post", (20.0, 0.0), "")]);
    assert_eq!((calm.each("a", "time")[0], calm.path("a")[4].y), (4.0, 0.0));
    assert!(calm.at("a").y > 10.0);

    folder.unit(
        "stunner",
        r#"extends: "gun", attacks: [(name: "Clap", damage: 1, cooldown: 99, range: 100, status: "stun")]"#,
    );
    let stunned = folder.fight(10.0, &red, &[flag("b", "stunner", (20.0, 0.0), "")]);
    assert_eq!((stunned.when("interrupted", "a"), stunned.times("cast", "a").len()), (0.05, 0));
    assert!(stunned.each("a", "time")[0] > 2.5 && stunned.path("a")[2].y == 0.0);
}

/// `men` lose ten soldiers at once, and then the spell is cast on them.
fn tended(folder: &Folder, orders: &str) -> Fought {
    let red = [flag("men", "men", (-20.0, 0.0), ""), flag("a", "caster", (-30.0, 0.0), orders)];
    folder.fight(10.0, &red, &[flag("b", "volley", (20.0, 0.0), "")])
}

#[test]
fn healing_brings_back_the_wounded_and_only_raising_the_dead() {
    let healer = with_spell("target: Friend, range: 30, casting_time: 1, cooldown: 99, heal: 20");
    let (wounded, dead) = healer.on_and_off("wounds: (chance: 1)", "", |folder| tended(folder, &casts(1, "men")));
    assert_eq!(
        (wounded.living("men"), number(&wounded.flag("men")["wounded"]), wounded.total("healed", "health")),
        (14.0, 6.0, 40.0)
    );
    assert_eq!((wounded.soldiers("men")[9].len(), dead.living("men")), (14, 10.0));

    for (raise, living) in [(3, 16.0), (50, 20.0)] {
        let raiser = with_spell(&format!("target: Friend, range: 30, casting_time: 1, cooldown: 99, raise: {raise}"));
        assert_eq!(tended(&raiser, &casts(1, "men")).living("men"), living);
    }
}

#[test]
fn an_automatic_ability_is_cast_only_where_it_helps() {
    let spell = "target: Friend, range: 30, cooldown: 1, heal: 25, automatic: true";
    let fought = tended(with_spell(spell).rules("wounds: (chance: 1)"), "");
    assert_eq!((fought.living("men"), fought.times("cast", "a").len()), (20.0, 2));
    let picky = with_spell(&format!(r#"{spell}, only_on: "Undead""#));
    assert!(tended(picky.rules("wounds: (chance: 1)"), "").times("cast", "a").is_empty());
}

#[test]
fn a_summoned_flag_fights_for_its_time_and_only_so_many_serve_at_once() {
    let folder = with_spell(r#"target: Caster, cooldown: 1, summon: (unit: "gun", soldiers: 5, lasts: 6, most: 2)"#);
    let orders = format!("orders: [{}]", r#"Cast(ability: "spell"),"#.repeat(3));
    let fought =
        folder.fight(10.0, &[flag("a", "caster", (-30.0, 0.0), &orders)], &[flag("b", "post", (30.0, 0.0), "")]);
    assert_eq!((fought.times("summoned", "a/1"), fought.times("summoned", "a/2")), (vec![0.0, 6.05], vec![1.0]));
    assert_eq!((fought.when("destroyed", "a/2"), fought.each("a/2", "damage")), (7.0, vec![5.0; 6]));
    assert_eq!((fought.living("a/1"), &fought.flag("a/1")["army"]), (5.0, &"Red".into()));
}

#[test]
fn an_aura_keeps_its_status_on_those_in_range() {
    let folder = with_spell(r#"target: Friend, aura: true, range: 15, cooldown: 0.5, status: "blessed""#);
    folder.data("assets/statuses", "blessed", "duration: 1, modifiers: [(stat: DamageDealt, percent: 50)]");
    let caster = flag("a", "caster", (-30.0, 0.0), "orders: [Wait(seconds: 4), Move(to: (-90, 0))]");
    let red = [caster, flag("near", "gun", (-20.0, 0.0), ""), flag("far", "gun", (-20.0, 50.0), "")];
    let fought = folder.fight(15.0, &red, &[flag("b", "gun", (20.0, 0.0), "")]);
    let near = fought.each("near", "damage");
    assert_eq!(
        (near[3], near[14], fought.each("far", "damage")[3], fought.each("b", "damage")[3]),
        (30.0, 20.0, 20.0, 20.0)
    );
    assert_eq!(fought.times("status", "near").len(), 1);
}

#[test]
fn a_status_given_again_follows_its_stacking_rule() {
    // Given at 0, 1 and 2 s, it lasts 4 s and costs each of 20 soldiers 1 health a second.
    for (stacking, ends, pulses) in
        [("Refresh", 6.0, 6.0), ("Extend", 12.0, 12.0), ("Ignore", 4.0, 4.0), ("Intensify, most_stacks: 2", 6.0, 11.0)]
    {
        let folder = Folder::new();
        folder.data("assets/statuses", "rot", &format!("duration: 4, damage: 1, stacking: {stacking}"));
        folder.unit(
            "dart",
            r#"extends: "gun", attacks: [(name: "Dart", damage: 0, cooldown: 1, range: 100, ammo: 3, status: "rot")]"#,
        );
        let fought = folder.fight(20.0, &[flag("a", "dart", (-20.0, 0.0), "")], &[flag("b", "post", (20.0, 0.0), "")]);
        assert_eq!((fought.when("status_ended", "b"), fought.damage_to("b") / 20.0), (ends, pulses), "{stacking}");
    }
}

#[test]
fn poison_and_burning_harm_through_resistance_until_they_are_cured() {
    for (status, damage_type, whole) in [("poison", "Poison", 60.0), ("burning", "Fire", 120.0)] {
        let folder =
            with_spell(&format!(r#"target: Friend, range: 30, casting_time: 2.5, cooldown: 99, cures: ["{status}"]"#));
        folder.unit(
            "dart",
            &format!(
                r#"extends: "gun", attacks: [(name: "Dart", damage: 0, cooldown: 99, range: 100, status: "{status}")]"#
            ),
        );
        folder.unit("hardy", &format!(r#"extends: "post", armour: 50, resistances: {{"{damage_type}": 0.5}}"#));
        let damage = |unit: &str, orders: &str| {
            let red = [flag("men", unit, (-20.0, 0.0), ""), flag("a", "caster", (-30.0, 0.0), orders)];
            folder.fight(20.0, &red, &[flag("b", "dart", (20.0, 0.0), ""), bystander()]).damage_to("men")
        };
        assert_near(damage("post", ""), whole, 1e-6);
        assert_near(damage("hardy", ""), whole / 2.0, 1e-6);
        assert!((0.1..0.5).contains(&(damage("post", &casts(1, "men")) / whole)));
    }
}

#[test]
fn a_fading_status_weakens_as_it_runs_out() {
    let folder = with_spell(r#"target: Friend, range: 30, cooldown: 99, status: "fury""#);
    folder.data("assets/statuses", "fury", "duration: 4, fades: true, modifiers: [(stat: DamageDealt, percent: 100)]");
    let red = [flag("men", "gun", (-20.0, 0.0), ""), flag("a", "caster", (-30.0, 0.0), &casts(1, "men"))];
    let damage = folder.fight(6.0, &red, &[flag("b", "post", (20.0, 0.0), "")]).each("men", "damage");
    assert_eq!(damage.iter().map(|damage| damage.round()).collect::<Vec<_>>(), [20.0, 35.0, 30.0, 25.0, 20.0, 20.0]);
}

#[test]
fn a_supply_is_used_in_the_tick_of_the_damage_that_crosses_its_threshold() {
    let folder = Folder::new();
    let hero = |supplies: &str| {
        folder.unit("hero", &format!("soldiers: 1, health: 100, speed: 0, supplies: [{supplies}]"));
        folder.fight(20.0, &[flag("a", "gun", (-20.0, 0.0), "")], &[flag("b", "hero", (20.0, 0.0), "")])
    };
    let fed = hero(r#"(name: "Bread", uses: 2, below: 0.5, heal: 40, cooldown: 0)"#);
    assert_eq!((fed.times("supplied", "b"), fed.curve("b", "health")[3]), (vec![2.0, 4.0], 80.0));
    assert_eq!((fed.when("destroyed", "b"), hero("").when("destroyed", "b")), (8.0, 4.0));
    let saved = hero(r#"(name: "Elixir", below: 0.1, heal: 30)"#);
    assert_eq!((saved.when("supplied", "b"), saved.when("destroyed", "b")), (4.0, 6.0));
}

#[test]
fn the_summoned_cannot_summon() {
    let folder = with_spell(r#"target: Caster, aura: true, cooldown: 1, summon: (unit: "caster", most: 2)"#);
    let fought = folder.fight(5.0, &[flag("a", "caster", (-30.0, 0.0), "")], &[bystander()]);
    assert_eq!(fought.events_of("summoned").len(), 2);
}

#[test]
fn an_area_passes_over_those_whom_the_ability_does_not_suit() {
    let folder = with_spell(r#"target: Enemy, range: 99, area: 20, cooldown: 9, damage: 5, only_on: "Undead""#);
    folder.unit("ghoul", r#"extends: "post", keywords: ["Undead"]"#);
    let blue = [
        flag("b", "ghoul", (20.0, 0.0), ""),
        flag("c", "ghoul", (20.0, 12.0), ""),
        flag("d", "post", (20.0, -12.0), ""),
    ];
    let fought = folder.fight(1.0, &[flag("a", "caster", (-30.0, 0.0), &casts(1, "b"))], &blue);
    assert_eq!(["b", "c", "d"].map(|id| fought.damage_to(id)), [10.0, 10.0, 0.0]);
}

#[test]
fn statuses_and_auras_keep_their_rates_at_any_tick() {
    let folder = with_spell("target: Enemy, aura: true, range: 99, cooldown: 1.5, damage: 1");
    folder.data("assets/statuses", "rot", "duration: 5, damage: 1, every: 0.25");
    folder.unit(
        "dart",
        r#"extends: "gun", attacks: [(name: "Dart", damage: 0, cooldown: 99, range: 100, status: "rot")]"#,
    );
    for tick in [0.05, 0.2, 1.0] {
        let red = [flag("a", "caster", (-30.0, 0.0), ""), flag("dart", "dart", (-30.0, 20.0), "")];
        let fought = folder.rules(&format!("tick: {tick}")).fight(12.0, &red, &[flag("b", "post", (20.0, 0.0), "")]);
        assert_eq!(
            (fought.attacks_by("a").len(), fought.each("dart", "damage").iter().sum::<f64>()),
            (8, 400.0),
            "{tick}"
        );
    }
}

#[test]
fn a_hidden_flag_holds_back_its_aura() {
    let folder = with_spell("target: Enemy, aura: true, range: 99, cooldown: 1, damage: 1");
    folder.rules("hiding: ()").field(r#"zones: [(terrain: "forest", shape: Circle(at: (-30, 0), radius: 20))]"#);
    let damage = |orders| {
        folder
            .fight(3.0, &[flag("a", "caster", (-30.0, 0.0), orders)], &[flag("b", "post", (20.0, 0.0), "")])
            .damage_to("b")
    };
    assert_eq!((damage("orders: [Hide]"), damage("")), (0.0, 6.0));
}

#[test]
fn a_flag_says_why_it_does_not_cast() {
    let spell = "target: Enemy, cooldown: 30, damage: 7";
    for (fields, orders, reason) in [
        ("range: 99", "", "it is not automatic, and has not been ordered"),
        ("range: 5, automatic: true", "", "it would be wasted on every Flag within 5 m"),
        ("range: 99, automatic: true", "", "it is ready again in 2"),
        ("range: 99, automatic: true, cost: 8", "", "it costs 8 Mana, and the Flag has 2"),
        ("range: 99, automatic: true", "orders: [Move(to: (-10, 50))]", "only when it has no orders"),
    ] {
        let (red, blue) = ([flag("a", "caster", (-10.0, 0.0), orders)], [flag("b", "post", (20.0, 0.0), "")]);
        let folder = with_spell(&format!("{spell}, {fields}"));
        folder.war(3.0, ("commander: Scripted", &red), ("commander: Scripted", &blue));
        folder.stdout("simulate test --reasons reasons.jsonl");
        let lines = folder.json_lines("reasons.jsonl");
        let said = lines.iter().find(|line| line["flag"] == "a" && line["time"] == 1.0).unwrap()["reasons"].to_string();
        assert!(said.contains("spell is not cast: ") && said.contains(reason), "wanted `{reason}` in {said}");
    }
}

#[test]
fn a_status_outlasts_a_cure_of_the_same_tick_whoever_is_listed_first() {
    let folder = with_spell(r#"target: Enemy, range: 99, cooldown: 99, status: "poison""#);
    folder.data("assets/abilities", "purge", r#"target: Caster, cooldown: 99, cures: ["poison"]"#);
    folder.unit("leech", r#"extends: "caster", abilities: ["purge"]"#);
    let curser = [flag("a", "caster", (-10.0, 0.0), &casts(1, "b"))];
    let cured = [flag("b", "leech", (20.0, 0.0), r#"orders: [Cast(ability: "purge")]"#)];
    let harm = [(&curser, &cured), (&cured, &curser)].map(|(red, blue)| folder.fight(5.0, red, blue).damage_to("b"));
    assert!(harm[0] > 0.0 && harm[0] == harm[1], "{harm:?}");
}
