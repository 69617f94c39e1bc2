//! What the shipped terrains do.

use crate::support::{Folder, Fought, assert_near, bystander, flag, number};

/// A fight with the east half of the field covered in `terrain`.
fn east_of(terrain: &str, seconds: f64, red: String, blue: String) -> Fought {
    let folder = Folder::new();
    folder.field(&format!(r#"zones: [Zone(terrain: "{terrain}", shape: Rect(at: (100, 0), size: (200, 200)))]"#));
    folder.fight(seconds, &[red], &[blue])
}

fn beside_a_post(terrain: &str, unit: &str) -> Fought {
    east_of(
        terrain,
        60.0,
        flag("a", unit, (54.2, 0.0), r#"orders: [Attack(target: "b")]"#),
        flag("b", "post", (50.0, 0.0), "facing: 0"),
    )
}

#[test]
fn forest_halves_damage_taken_from_missiles() {
    let shot_in = |terrain| {
        east_of(terrain, 10.0, flag("a", "archers", (-20.0, 0.0), ""), flag("b", "post", (20.0, 0.0), ""))
            .first_damage_by("a")
    };
    assert!(shot_in("grass") > 0.0);
    assert_eq!(shot_in("forest"), shot_in("grass") / 2.0);
}

#[test]
fn the_same_archers_deal_all_their_damage_in_melee_in_forest() {
    let (forest, grass) = (beside_a_post("forest", "archers"), beside_a_post("grass", "archers"));
    assert!(forest.attacks_by("a").iter().all(|attack| attack["attack"] == "Knife"));
    assert_eq!(forest.first_damage_by("a"), grass.first_damage_by("a"));
}

#[test]
fn forest_shortens_range() {
    let gap_when_shooting = |terrain| {
        let fought = east_of(
            terrain,
            60.0,
            flag("a", "archers", (110.0, 0.0), r#"orders: [Attack(target: "b")]"#),
            flag("b", "post", (-10.0, 0.0), ""),
        );
        assert!(!fought.attacks_by("a").is_empty());
        // Half the depth of each.
        fought.at("a").x + 10.0 - 2.1 - 1.8
    };
    assert_near(gap_when_shooting("forest") / gap_when_shooting("grass"), 0.75, 0.01);
}

#[test]
fn terrain_changes_speed_for_those_it_names() {
    let walked = |terrain, unit| {
        east_of(terrain, 10.0, flag("a", unit, (20.0, 0.0), "facing: 0, orders: [Move(to: (170, 0))]"), bystander())
            .at("a")
            .x
            - 20.0
    };
    for (terrain, unit, share) in [("road", "spearmen", 1.25), ("forest", "spearmen", 0.85), ("forest", "knights", 0.6)]
    {
        assert_near(walked(terrain, unit) / walked("grass", unit), share, 0.005);
    }
}

#[test]
fn marsh_cuts_damage_dealt() {
    assert_near(
        beside_a_post("marsh", "spearmen").first_damage_by("a")
            / beside_a_post("grass", "spearmen").first_damage_by("a"),
        0.8,
        1e-9,
    );
}

#[test]
fn marsh_slows_attacks() {
    let time_of_nine = |terrain| {
        let fought = beside_a_post(terrain, "spearmen");
        number(&fought.attacks_by("a")[8]["time"]) - number(&fought.attacks_by("a")[0]["time"])
    };
    assert_near(time_of_nine("grass") / time_of_nine("marsh"), 0.8, 0.005);
}

#[test]
fn a_modifier_can_ask_about_the_ground_under_either_flag() {
    let folder = Folder::new();
    folder
        .terrain("bog", r#"keywords: ["Wet"]"#)
        .field(r#"zones: [(terrain: "bog", shape: Polygon(points: [(10, -50), (90, -50), (50, 80)]))]"#);
    folder.unit(
        "mage",
        r#"soldiers: 1, health: 99, speed: 0, attacks: [(name: "Bolt", damage: 1, cooldown: 9, range: 200)],
           modifiers: [(stat: DamageDealt, add: 10, terrain: "BOG"), (stat: DamageDealt, add: 20, against_terrain: "wet")]"#,
    );
    let fought = folder.fight(1.0, &[flag("dry", "mage", (-50.0, 0.0), "")], &[flag("wet", "mage", (50.0, 0.0), "")]);
    assert_eq!((fought.first_damage_by("dry"), fought.first_damage_by("wet")), (21.0, 11.0));
}

/// A block of 100 files stands across a strip of `terrain` that lies under its middle.
fn astride(terrain: &str, share: f64) -> Folder {
    let folder = Folder::new();
    folder
        .field(&format!(r#"zones: [(terrain: "{terrain}", shape: Rect(at: (0, 0), size: (400, {})))]"#, 100.0 * share));
    folder.unit("block", r#"extends: "gun", soldiers: 100, width: 100"#);
    folder
}

#[test]
fn ground_counts_by_the_share_of_the_flag_that_stands_on_it() {
    for share in [0.06, 0.5, 0.9] {
        let folder = astride("bog", share);
        folder.terrain("bog", "modifiers: [(stat: Speed, percent: -50), (stat: DamageDealt, percent: -80)]");
        folder.unit(
            "hunter",
            r#"extends: "gun", modifiers: [(stat: DamageDealt, percent: 100, against_terrain: "bog")]"#,
        );
        let block = flag("a", "block", (-20.0, 0.0), "orders: [Wait(seconds: 1), Move(to: (-14, 0))]");
        let fought = folder.fight(2.0, &[block], &[flag("b", "hunter", (20.0, 60.0), "")]);
        assert_near(fought.first_damage_by("a"), 100.0 * (1.0 - 0.8 * share), 1.5);
        assert_near(fought.first_damage_by("b"), 20.0 * (1.0 + share), 0.4);
        assert_near(fought.at("a").distance([-20.0, 0.0].into()), 2.0 * (1.0 - 0.5 * share), 0.05);
    }
}

#[test]
fn a_flag_hides_only_with_most_of_its_soldiers_in_cover() {
    let hides = |share| {
        let fought = astride("forest", share).rules("hiding: ()").fight(
            2.0,
            &[flag("a", "block", (-20.0, 0.0), "orders: [Hide]")],
            &[bystander()],
        );
        fought.events_of("order_failed").is_empty()
    };
    assert_eq!([hides(0.4), hides(0.6)], [false, true]);
}
