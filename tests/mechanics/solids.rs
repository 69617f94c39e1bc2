//! What stops feet stops blows, blasts and spells too, and hills stop sight and shots.

use crate::support::{Folder, attack, flag};

/// Each lies along x = 0 and is 2 m thick at most. The last is no barrier at all.
const BARRIERS: [(&str, bool); 4] = [
    ("walls: [(points: [(0, -110), (0, 110)])]", true),
    (r#"walls: [(points: [(0, -110), (0, 110)])], gates: [(id: "g", at: (0, 0), width: 40)]"#, true),
    (r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: (2, 200)))]"#, true),
    (r#"zones: [(terrain: "ford", shape: Rect(at: (0, 0), size: (2, 200)))]"#, false),
];

fn men() -> Folder {
    let folder = Folder::new();
    folder.unit("man", "soldiers: 1, health: 1000000, speed: 0");
    folder
}

#[test]
fn deep_flags_on_two_banks_do_not_fight_across_the_water() {
    for width in [2, 4, 8] {
        let folder = Folder::new();
        folder.field(&format!(r#"zones: [(terrain: "river", shape: Rect(at: (0, 0), size: ({width}, 200)))]"#));
        folder.unit("deep", r#"extends: "foot", soldiers: 100"#);
        let (red, blue) = (flag("a", "deep", (-20.0, 0.0), &attack("b")), flag("b", "deep", (20.0, 0.0), &attack("a")));
        let fought = folder.fight(20.0, &[red], &[blue]);
        assert!(fought.at("b").x - fought.at("a").x < 10.0, "the footprints must meet");
        assert!(fought.events_of("attack").is_empty(), "{width} m");
    }
}

#[test]
fn a_small_rock_between_two_lines_does_not_part_them() {
    let folder = Folder::new();
    folder.field("rocks: [(at: (0, 0), radius: 0.5)]").unit("line", r#"extends: "foot", soldiers: 50, speed: 0"#);
    let fought = folder.fight(1.0, &[flag("a", "line", (-2.7, 0.0), "")], &[flag("b", "line", (2.7, 0.0), "")]);
    assert_eq!(fought.damage_to("b"), 50.0);
}

#[test]
fn a_sweep_and_a_blast_stop_at_a_barrier() {
    for (barrier, stops) in BARRIERS {
        for (range, x) in [("", -4.5), ("range: 50,", -30.0)] {
            let folder = men();
            let club = format!(r#"extends: "man", attacks: [(name: "Club", damage: 5, cooldown: 9, {range} area: 8)]"#);
            let blue = [flag("near", "man", (-3.0, 0.0), ""), flag("beyond", "man", (3.0, 0.0), "")];
            folder.field(barrier).unit("giant", &club);
            let fought = folder.fight(1.0, &[flag("a", "giant", (x, 0.0), &attack("near"))], &blue);
            let beyond = if stops { 0.0 } else { 5.0 };
            assert_eq!([fought.damage_to("near"), fought.damage_to("beyond")], [5.0, beyond], "{range} {barrier}");
        }
    }
}

#[test]
fn spells_and_auras_stop_at_a_barrier() {
    let spells = [
        "target: Enemy, range: 30, damage: 5, automatic: true",
        r#"target: Enemy, range: 30, status: "stun", automatic: true"#,
        "target: Enemy, range: 30, damage: 5, aura: true",
        r#"target: Enemy, range: 30, status: "afraid", aura: true"#,
        r#"target: Enemy, range: 30, summon: (unit: "man"), aura: true"#,
        "target: Caster, area: 30, damage: 5, aura: true",
    ];
    for (barrier, stops) in BARRIERS {
        for spell in spells {
            let folder = men();
            folder.field(barrier).data("assets/abilities", "spell", &format!("cooldown: 9, {spell}"));
            folder.unit("witch", r#"extends: "man", abilities: ["spell"]"#);
            let fought = folder.fight(1.0, &[flag("a", "witch", (-6.0, 0.0), "")], &[flag("b", "man", (6.0, 0.0), "")]);
            let acted = ["attack", "status", "summoned"].iter().any(|kind| !fought.events_of(kind).is_empty());
            assert_eq!(acted, !stops, "{spell} at {barrier}");
        }
    }
}

#[test]
fn a_spell_with_a_missile_flies_over_water_and_not_through_a_wall() {
    let hits = BARRIERS.map(|(barrier, _)| {
        let (folder, spell) = (men(), r#"target: Enemy, range: 30, cooldown: 9, damage: 5, missile: "fireball""#);
        folder
            .field(barrier)
            .data("assets/abilities", "spell", spell)
            .unit("witch", r#"extends: "man", abilities: ["spell"]"#);
        let witch = flag("a", "witch", (-6.0, 0.0), r#"orders: [Cast(ability: "spell", target: "b")]"#);
        folder.fight(2.0, &[witch], &[flag("b", "man", (6.0, 0.0), "")]).damage_to("b")
    });
    assert_eq!(hits, [0.0, 0.0, 5.0, 5.0]);
}

#[test]
fn nothing_is_picked_up_through_a_barrier() {
    for (barrier, stops) in BARRIERS {
        let folder = men();
        folder.field(barrier).scenario(9.0, &[flag("a", "man", (-2.5, 0.0), "")], &[flag("b", "man", (90.0, 0.0), "")]);
        let fought = folder.with(r#"pickups: [(id: "chest",  at: (2.5, 0), reach: 8)]"#).simulate("test");
        assert_eq!(fought.events_of("picked_up").is_empty(), stops, "{barrier}");
    }
}

#[test]
fn a_hill_stops_sight_and_shots_from_every_spot() {
    // On the lines between the heights' samples, along them, and off them.
    let spots: Vec<_> = (0..36).map(|index| (30.0 + f64::from(index % 6), f64::from(index / 6) * 2.0 - 4.0)).collect();
    let guns = spots.iter().zip(0..).map(|(at, index)| flag(&format!("g{index}"), "sniper", *at, ""));
    let guns: Vec<_> = guns.collect();
    for rules in ["sight: ()", "cover: ()"] {
        let shots = ["", "hills: [(at: (0, 0), radius: 25, height: 16)]"].map(|hills| {
            let folder = men();
            folder.field(hills).rules(rules).unit("sniper", r#"extends: "gun", soldiers: 1, speed: 0"#);
            folder.fight(1.0, &guns, &[flag("b", "man", (-30.0, 0.0), "")]).events_of("attack").len()
        });
        assert_eq!(shots, [36, 0], "{rules}");
    }
}
