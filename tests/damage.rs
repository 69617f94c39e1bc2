//! One attack, and what many of them add up to.

use crate::support::{Folder, assert_near, flag, number};

const MUSKET: &str =
    r#"soldiers: 100, health: 10, speed: 1, attacks: [(name: "Shot", damage: 0.1, cooldown: 1, range: 200)]"#;
const PIKE: &str = r#"soldiers: 100, health: 10, speed: 1, attacks: [(name: "Pike", damage: 0.1, cooldown: 1)]"#;

#[test]
fn a_hundred_against_sixty_follow_lanchesters_square_law() {
    // In melee too, where the two must keep closing the gap that their losses leave.
    for (unit, orders) in [(MUSKET, ""), (PIKE, r#"orders: [Attack(target: "b")]"#)] {
        let fought = Folder::new().unit("line", unit).fight(
            200.0,
            &[flag("a", "line", (-15.0, 0.0), orders)],
            &[flag("b", "line", (15.0, 0.0), "soldiers: 60")],
        );
        assert_eq!((&fought.result["winner"], &fought.result["ended"]), (&"Red".into(), &"victory".into()));
        assert_near(fought.living("a"), 80.0, 1.0);
        assert_near(number(&fought.result["seconds"]) - number(&fought.attacks_by("a")[0]["time"]), 70.0, 3.0);
    }
}

#[test]
fn equal_flags_are_destroyed_on_one_tick() {
    for unit in [MUSKET, PIKE] {
        let (red, blue) = (
            flag("a", "line", (-15.0, 0.0), r#"orders: [Attack(target: "b")]"#),
            flag("b", "line", (15.0, 0.0), r#"orders: [Attack(target: "a")]"#),
        );
        let fought = Folder::new().unit("line", unit).fight(1800.0, &[red], &[blue]);
        assert!(fought.result["winner"].is_null());
        assert_eq!(fought.result["ended"], "mutual");
        let [first, second] = fought.events_of("destroyed")[..] else { panic!("both are destroyed") };
        assert_eq!(first["time"], second["time"]);
        assert_near(fought.at("a").x, -fought.at("b").x, 1e-3);
    }
}

#[test]
fn damage_follows_the_living_and_the_opponents_keywords() {
    let folder = Folder::new();
    folder.unit("horse", r#"extends: "post", keywords: [" cavalry "]"#).unit(
        "spear",
        r#"soldiers: 60, health: 10, speed: 1.6, attacks: [Attack(name: "Spear", damage: 1.5, cooldown: 1.5)],
           modifiers: [Modifier(stat: DamageDealt, percent: 50, against: "Cavalry")]"#,
    );
    for (soldiers, target, damage) in
        [(60, "horse", 135.0), (60, "post", 90.0), (20, "horse", 45.0), (20, "post", 30.0)]
    {
        let spear =
            flag("a", "spear", (-10.0, 0.0), &format!(r#"soldiers: {soldiers}, orders: [Attack(target: "b")]"#));
        let fought = folder.fight(20.0, &[spear], &[flag("b", target, (10.0, 0.0), "")]);
        assert_eq!(fought.first_damage_by("a"), damage);
        assert_eq!(fought.attacks_by("a")[0]["hits"], soldiers);
    }
}

#[test]
fn losses_cut_damage_but_not_speed_or_attack_speed() {
    let folder = Folder::new();
    folder.unit("line", MUSKET).unit(
        "gun",
        r#"soldiers: 1, health: 1000000, speed: 0, attacks: [(name: "Gun", damage: 800, cooldown: 100, range: 300)]"#,
    );
    let red = [
        flag("shooting", "line", (-50.0, 0.0), ""),
        flag("walking", "line", (-60.0, 50.0), "orders: [Move(to: (60, 50))]"),
    ];
    let blue = [
        flag("a", "gun", (50.0, 0.0), r#"orders: [Attack(target: "shooting")]"#),
        flag("b", "gun", (50.0, -20.0), r#"orders: [Attack(target: "walking")]"#),
    ];
    let fought = folder.fight(10.0, &red, &blue);
    assert_eq!((fought.living("shooting"), fought.living("walking")), (20.0, 20.0));
    let volleys: Vec<_> = fought
        .attacks_by("shooting")
        .iter()
        .map(|attack| (number(&attack["time"]), number(&attack["damage"])))
        .collect();
    assert_eq!(volleys[..3], [(0.0, 10.0), (1.0, 2.0), (2.0, 2.0)]);
    assert_eq!(fought.attacks_by("a")[0]["kills"], 80);
    assert_near(fought.at("walking").x, -50.0, 0.01);
}

#[test]
fn a_flag_that_grows_hits_harder() {
    let recruited = flag("a", "line", (-50.0, 0.0), "soldiers: 20, recruits: [(time: 3, soldiers: 30)]");
    let fought = Folder::new().unit("line", MUSKET).fight(6.0, &[recruited], &[flag("b", "post", (50.0, 0.0), "")]);
    let damage: Vec<_> = fought.attacks_by("a").iter().map(|attack| number(&attack["damage"])).collect();
    assert_eq!(damage, [2.0, 2.0, 2.0, 5.0, 5.0, 5.0]);
    assert_eq!(fought.soldiers("a").iter().map(Vec::len).collect::<Vec<_>>(), [20, 20, 20, 50, 50, 50, 50]);
}

#[test]
fn a_strike_goes_through_dealt_armour_taken_and_resistance_in_order() {
    let folder = Folder::new();
    folder.unit(
        "mage",
        r#"soldiers: 10, health: 1, speed: 0, attacks: [(name: "Bolt", damage: 4, cooldown: 9, range: 200, damage_type: "Fire")],
           modifiers: [(stat: DamageDealt, add: 2), (stat: DamageDealt, percent: 50), (stat: DamageDealt, percent: 100, only: "Ranged"),
                       (stat: DamageDealt, percent: 900, against: Not(Any(["Golem", "Ghost"])))]"#,
    );
    folder.unit("golem", r#"extends: "post", keywords: ["Golem"], armour: 3, resistances: {"fire": 0.5}, modifiers: [(stat: DamageTaken, percent: -20, against: "Fire")]"#);
    let fought = folder.fight(1.0, &[flag("a", "mage", (-50.0, 0.0), "")], &[flag("b", "golem", (50.0, 0.0), "")]);
    assert_near(fought.first_damage_by("a"), 10.0 * ((4.0 + 2.0) * 1.5 * 2.0 - 3.0) * 0.8 * 0.5, 1e-9);
}

#[test]
fn a_missile_lands_when_its_flight_ends_and_the_battle_waits_for_it() {
    let folder = Folder::new();
    folder.file("assets/missiles/slow.ron", "Missile(speed: 20)");
    folder.unit("bow", r#"soldiers: 10, health: 1, speed: 0, attacks: [(name: "Bow", damage: 5, cooldown: 9, range: 200, missile: "slow")]"#);
    folder.unit(
        "gun",
        r#"soldiers: 10, health: 1, speed: 0, attacks: [(name: "Gun", damage: 5, cooldown: 9, range: 200)]"#,
    );
    let fought = folder.fight(60.0, &[flag("a", "bow", (-50.0, 0.0), "")], &[flag("b", "gun", (50.0, 0.0), "")]);
    assert_eq!(fought.result["ended"], "mutual");
    assert_eq!((number(&fought.attacks_by("a")[0]["time"]), fought.first_damage_by("a")), (5.0, 50.0));
}

#[test]
fn range_is_the_gap_between_footprints() {
    // Each is one rank deep, so each reaches a metre from its centre.
    let folder = Folder::new();
    folder.unit("bow", r#"soldiers: 5, width: 5, spacing: 2, health: 99, speed: 0, attacks: [(name: "Bow", damage: 1, cooldown: 1, range: 50)]"#);
    for (x, attacks) in [(26.0, 1), (26.1, 0)] {
        assert_eq!(
            folder
                .fight(1.0, &[flag("a", "bow", (-x, 0.0), "")], &[flag("b", "bow", (x, 0.0), "")])
                .attacks_by("a")
                .len(),
            attacks
        );
    }
}
