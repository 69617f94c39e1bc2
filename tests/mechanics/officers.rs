//! Officers.

use crate::support::{Folder, bystander, flag, number};

fn with_officer(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.unit(
        "sergeant",
        &format!(r#"soldiers: 9, health: 100, speed: 9, attacks: [(name: "Cane", damage: 7, cooldown: 1)], {fields}"#),
    );
    folder.unit("led", r#"extends: "foot", health: 5, officers: ["sergeant"]"#);
    folder
}

#[test]
fn an_officer_is_one_more_soldier_who_strikes_with_his_own_weapon_and_falls_last() {
    let fought =
        with_officer("").fight(30.0, &[flag("a", "led", (-1.5, 0.0), "")], &[flag("b", "foot", (1.5, 0.0), "")]);
    let living = fought.curve("a", "living");
    assert_eq!(living[..8], [21.0, 17.0, 13.0, 9.0, 5.0, 1.0, 1.0, 1.0]);
    assert_eq!(fought.when("destroyed", "a"), 9.0);
    let blows = |name: &str| -> Vec<_> {
        fought
            .attacks_by("a")
            .iter()
            .filter(|blow| blow["attack"] == name)
            .map(|blow| number(&blow["damage"]))
            .collect()
    };
    assert_eq!(blows("Club"), [20.0, 16.0, 12.0, 8.0, 4.0]);
    assert_eq!(blows("Cane"), [7.0; 10]);
    assert_eq!(fought.soldiers("a")[0].len(), 21);
}

#[test]
fn his_modifiers_and_abilities_serve_the_flag_while_he_lives() {
    let folder = with_officer(r#"modifiers: [(stat: DamageTaken, percent: -50)], abilities: ["bark"]"#);
    folder.data("assets/abilities", "bark", "target: Enemy, aura: true, range: 9, cooldown: 1, damage: 11");
    folder
        .unit("colonel", "soldiers: 1, health: 1000, speed: 1")
        .unit("led", r#"extends: "foot", health: 1, officers: ["colonel", "sergeant"]"#);
    let fought =
        folder.fight(30.0, &[flag("a", "led", (-1.5, 0.0), "")], &[flag("b", "foot", (1.5, 0.0), ""), bystander()]);
    let fell = fought.when("officer_fell", "a");
    for blow in fought.attacks_by("b") {
        assert_eq!(blow["damage"], if number(&blow["time"]) <= fell { 10.0 } else { 20.0 }, "{blow}");
    }
    let barks: Vec<_> = fought.attacks_by("a").into_iter().filter(|blow| blow["attack"] == "bark").collect();
    assert!(barks.len() > 9 && barks.iter().all(|bark| bark["damage"] == 11.0 && number(&bark["time"]) <= fell));
    assert_eq!(fought.living("a"), 1.0);
}
