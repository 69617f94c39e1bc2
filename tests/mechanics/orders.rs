//! Orders that cannot be followed, and files that cannot be meant.

use crate::support::{Folder, attack, flag};

#[test]
fn an_order_that_cannot_be_followed_says_why_and_lets_the_next_begin() {
    let folder = Folder::new();
    folder.rules("hiding: ()").field(r#"gates: [(id: "iron", at: (90, 0), armour: 99)]"#);
    folder.unit("priest", r#"extends: "foot", add_abilities: ["reanimate"], resources: [(name: "Mana", most: 50)]"#);
    let cases = [
        ("Hide", "nowhere to hide"),
        (r#"Breach(gate: "iron")"#, "nothing that can hurt"),
        (r#"Gate(gate: "iron", state: Open)"#, "out of reach"),
        (r#"Cast(ability: "reanimate")"#, "does not work on that target"),
        (r#"Merge(into: "twin")"#, "no room"),
    ];
    for (order, reason) in cases {
        let red = [
            flag("a", "priest", (-20.0, 0.0), &format!("orders: [{order}, Move(to: (-30, 0))]")),
            flag("twin", "priest", (-17.0, 0.0), ""),
        ];
        let fought = folder.fight(10.0, &red, &[flag("b", "post", (60.0, 60.0), "")]);
        let [failure] = fought.events_of("order_failed")[..] else { panic!("{order} must fail once") };
        assert!(failure["reason"].as_str().unwrap().contains(reason) && fought.at("a").x == -30.0, "{failure}");
    }
}

#[test]
fn an_order_that_gets_nowhere_fails_and_lets_the_next_begin() {
    let folder = Folder::new();
    folder.field(
        r#"zones: [(terrain: "river", shape: Rect(at: (40, 0), size: (20, 200)))], gates: [(id: "g", at: (90, 60))]"#,
    );
    folder.data("assets/abilities", "hex", "target: Enemy, range: 10, cooldown: 1, damage: 1");
    folder.data("assets/abilities", "call", r#"target: Caster, cooldown: 1, summon: (unit: "post")"#);
    folder
        .unit("witch", r#"extends: "foot", abilities: ["hex", "call"]"#)
        .unit("cart", r#"extends: "foot", attacks: []"#);
    folder.unit("plated", r#"extends: "post", armour: 99"#).unit("turret", r#"extends: "gun", speed: 0"#);
    folder.unit(
        "mortar",
        r#"extends: "turret", attacks: [(name: "Bomb", damage: 1, cooldown: 1, range: 99, min_range: 50)]"#,
    );
    let cases = [
        ("cart", "Move(to: (20, 0))", "an enemy bars the way"),
        ("foot", "Move(to: (20, 0))", "an enemy bars the way"),
        ("cart", "AttackMove(to: (20, 0))", "an enemy bars the way"),
        ("cart", "Withdraw(to: (20, 0))", "an enemy bars the way"),
        ("foot", "Move(to: (90, 90))", "no way there"),
        ("post", "Move(to: (-90, 0))", "cannot move"),
        ("foot", r#"Attack(target: "beyond")"#, "no way to its target"),
        ("foot", r#"Attack(target: "b")"#, "nothing that can hurt"),
        ("gun", r#"Attack(target: "b")"#, "nothing that can hurt"),
        ("turret", r#"Attack(target: "beyond")"#, "cannot move"),
        ("mortar", r#"Attack(target: "near")"#, "least range"),
        ("foot", r#"Breach(gate: "g")"#, "no way to its target"),
        ("foot", r#"Merge(into: "twin")"#, "no way to its target"),
        ("witch", r#"Cast(ability: "hex", target: "beyond")"#, "no way to its target"),
        ("witch", r#"Cast(ability: "call"), Cast(ability: "call")"#, "summon no more"),
    ];
    let blue = [
        flag("b", "plated", (0.0, 0.0), ""),
        flag("beyond", "post", (90.0, 90.0), ""),
        flag("near", "post", (-20.0, -40.0), ""),
    ];
    for (unit, order, reason) in cases {
        let orders = format!(r#"orders: [{order}, Stance(stance: "defensive")]"#);
        let fought = folder.fight(
            90.0,
            &[flag("a", unit, (-20.0, 0.0), &orders), flag("twin", "foot", (90.0, -90.0), "")],
            &blue,
        );
        assert!(fought.failure("a").contains(reason), "{unit}, {order}: {}", fought.failure("a"));
        assert!(fought.when("stance", "a") >= fought.when("order_failed", "a"), "{unit}, {order}");
    }
}

#[test]
fn an_attack_fails_though_its_target_paces_the_far_bank() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 200)))]"#);
    let patrol = format!("orders: [{}]", "Move(to: (20, 40)), Move(to: (20, -40)),".repeat(3));
    let fought = folder.fight(
        60.0,
        &[flag("a", "foot", (-40.0, 0.0), &attack("b"))],
        &[flag("b", "foot", (20.0, 0.0), &patrol)],
    );
    assert!(fought.failure("a").contains("no way to its target"));
}

#[test]
fn a_chase_fails_only_if_it_gains_nothing() {
    let folder = Folder::new();
    folder.data("assets/battlefields", "plain", "size: (1000, 200)");
    for (speed, failures) in [(2.5, 1), (1.5, 0)] {
        folder.unit("runner", &format!(r#"extends: "post", speed: {speed}"#));
        let runner = flag("b", "runner", (-400.0, 0.0), "orders: [Move(to: (490, 0))]");
        let fought = folder.fight(110.0, &[flag("a", "foot", (-450.0, 0.0), &attack("b"))], &[runner]);
        assert_eq!(
            (fought.events_of("order_failed").len(), fought.attacks_by("a").is_empty()),
            (failures, failures == 1)
        );
    }
}

#[test]
fn a_march_does_not_wait_for_ever_behind_a_friend_who_fights_on_a_bridge() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (20, 200))), (terrain: "bridge", shape: Rect(at: (0, 0), size: (24, 6)))]"#);
    let red = [
        flag("a", "foot", (-40.0, 0.0), "orders: [Move(to: (60, 0))]"),
        flag("first", "foot", (-20.0, 0.0), &attack("b")),
    ];
    let fought = folder.fight(160.0, &red, &[flag("b", "post", (9.0, 0.0), "")]);
    assert_eq!(fought.failure("a"), "friends block the way");
}

#[test]
fn an_order_that_makes_headway_however_slowly_does_not_fail() {
    let folder = Folder::new();
    folder.unit("snail", r#"extends: "foot", speed: 0.05"#).unit("stout", r#"extends: "post", health: 60"#);
    folder.unit("slow", r#"extends: "foot", attacks: [(name: "Gun", damage: 1, cooldown: 40, range: 99)]"#);
    for (unit, order) in
        [("snail", "Move(to: (-90, 0))"), ("foot", "Move(to: (20, 0))"), ("slow", r#"Attack(target: "b")"#)]
    {
        let blue = [flag("b", "stout", (0.0, 0.0), ""), flag("far", "post", (190.0, 90.0), "")];
        let fought = folder.fight(90.0, &[flag("a", unit, (-20.0, 0.0), &format!("orders: [{order}]"))], &blue);
        assert!(fought.events_of("order_failed").is_empty(), "{order}");
    }
}

#[test]
fn an_attack_waits_for_a_target_that_has_yet_to_arrive() {
    let fought = Folder::new().fight(
        30.0,
        &[flag("a", "foot", (-10.0, 0.0), &attack("b"))],
        &[flag("b", "post", (10.0, 0.0), "arrives: 5")],
    );
    assert_eq!((fought.when("arrived", "b"), fought.path("a")[5].x), (5.0, -10.0));
    assert!(fought.damage_to("b") > 0.0);
}

#[test]
fn a_mistake_in_the_rules_of_war_is_named() {
    let files = [
        ("assets/abilities", "target: Enemy, cooldown: 1", "does nothing"),
        ("assets/abilities", r#"target: Enemy, cooldown: 1, status: "stunn""#, "did you mean `stun`?"),
        ("assets/abilities", r#"target: Caster, cooldown: 1, summon: (unit: "skeleton")"#, "did you mean `skeletons`?"),
        ("assets/statuses", "duration: 1, every: 5, damage: 1", "ends before it first harms"),
        ("assets/rules", "morale: true", "write `()`"),
        ("assets/rules", "flanking: (front: 300, rear: 90)", "more than 360"),
        ("assets/rules", "regeneration: (resting: (after: 99))", "must come `after`"),
        ("units", r#"extends: "foot", abilities: ["fireball"]"#, "costs 35 Mana"),
        (
            "units",
            r#"extends: "foot", attacks: [(name: "A", damage: 1, cooldown: 1, range: 5, min_range: 9)]"#,
            "less than `range`",
        ),
    ];
    for (kind, fields, cause) in files {
        let error = Folder::new().data(kind, "mine", fields).failure("check");
        assert!(error.contains(cause) && error.contains("mine.ron:1:") && error.contains("1 fault"), "{error}");
    }
    let orders = [
        ("Brace, Run", "never begins"),
        (r#"Cast(ability: "mend")"#, "no ability of this unit"),
        (r#"Merge(into: "b")"#, "another army"),
        (r#"Breach(gate: "east")"#, "no gate `east`"),
    ];
    for (orders, cause) in orders {
        let red = [flag("a", "foot", (-10.0, 0.0), &format!("orders: [{orders}]"))];
        let error = Folder::new().scenario(1.0, &red, &[flag("b", "foot", (10.0, 0.0), "")]).failure("check");
        assert!(error.contains(cause) && error.contains("1 fault"), "{error}");
    }
}
