//! A Flag that comes late, or comes again.

use crate::support::{Folder, Fought, flag, number};

#[test]
fn a_shot_does_not_follow_a_flag_that_respawns_or_is_summoned_again() {
    let folder = Folder::new();
    folder
        .file("assets/missiles/slow.ron", r#"(speed: 10, model: "boulder")"#)
        .unit("frail", "soldiers: 1, health: 1, speed: 0");
    let stone = r#"(name: "Stone", damage: 0.6, cooldown: 1, range: 100, ammo: 4, missile: "slow")"#;
    folder.unit("sling", &format!(r#"extends: "post", soldiers: 1, attacks: [{stone}]"#));
    folder.data("assets/abilities", "call", r#"target: Caster, aura: true, cooldown: 0.1, summon: (unit: "frail")"#);
    folder.unit("caller", r#"extends: "post", abilities: ["call"], armour: 9"#);
    for (unit, fields, id, event) in
        [("frail", "respawn: (after: 0.1)", "b", "respawned"), ("caller", "", "b/1", "summoned")]
    {
        let fought =
            folder.fight(15.0, &[flag("a", "sling", (-40.0, 0.0), "")], &[flag("b", unit, (40.0, 0.0), fields)]);
        let back = *fought.times(event, id).last().unwrap();
        let volleys = fought.events_of("volley");
        assert!(volleys.iter().any(|shot| number(&shot["time"]) + number(&shot["flight"]) > back + 1.0), "{event}");
        assert_eq!((fought.times("destroyed", id).len(), fought.damage_to(id)), (1, 1.2), "{event}");
    }
}

/// The least distance between the soldiers of any two of these Flags.
fn closest(fought: &Fought, ids: &[&str]) -> f64 {
    let flags: Vec<_> = ids.iter().map(|id| fought.soldiers_at_the_end(id)).collect();
    let pairs = (0..flags.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    let distances = pairs.flat_map(|(a, b)| {
        flags[a].iter().flat_map(|at| flags[b].iter().map(|other| at.distance(*other))).collect::<Vec<_>>()
    });
    distances.fold(f64::MAX, f64::min)
}

#[test]
fn arrivals_respawns_and_summons_take_free_ground() {
    let folder = Folder::new();
    let blue = [flag("b", "post", (0.5, 0.3), "")];
    let late = |id| flag(id, "post", (0.0, 0.0), "arrives: 2");
    let fought = folder.fight(6.0, &[late("a"), late("c"), late("d")], &blue);
    assert!(closest(&fought, &["a", "b", "c", "d"]) > 1.0 && fought.at("d").length() < 15.0);

    folder.unit("frail", r#"extends: "post", health: 0.1"#);
    let killer = flag("b", "foot", (6.0, 0.0), r#"orders: [Attack(target: "a"), Move(to: (0, 0)), Hold]"#);
    folder.unit("foot", r#"extends: "post", speed: 2, attacks: [(name: "Axe", damage: 1, cooldown: 1, ammo: 1)]"#);
    let fought = folder.fight(16.0, &[flag("a", "frail", (0.0, 0.0), "respawn: (after: 9)")], &[killer]);
    assert!(
        fought.at("b").length() < 0.1 && fought.when("respawned", "a") > 9.0 && closest(&fought, &["a", "b"]) > 1.0
    );

    folder.data(
        "assets/abilities",
        "call",
        r#"target: Caster, aura: true, cooldown: 1, summon: (unit: "post", most: 3)"#,
    );
    folder.unit("caller", r#"extends: "post", abilities: ["call"]"#);
    let fought = folder.fight(6.0, &[flag("a", "caller", (-5.0, 0.0), "")], &blue);
    assert!(closest(&fought, &["a", "a/1", "a/2", "a/3", "b"]) > 1.0);
}
