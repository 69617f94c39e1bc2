//! Each perk wins the fight that it is meant for.

use super::{AUTO, EASY, small, values};
use crate::support::{Folder, checkout, files_under, number};

/// A perk, a unit that has it, and whom it is meant for.
const FIGHTS: [(&str, &str, &str); 14] = [
    ("battle_fury", "axemen", "spearmen"),
    ("bonesetters", "spearmen", "spearmen"),
    ("fire_arrows", "archers", "pikemen"),
    ("hedgehog", "spearmen", "knights"),
    ("last_stand", "spearmen", "swordsmen"),
    ("pinning_shots", "archers", "axemen"),
    ("riposte", "swordsmen", "swordsmen"),
    ("shield_wall", "spearmen", "longbowmen"),
    ("sunder", "swordsmen", "men_at_arms"),
    ("throwing_axes", "swordsmen", "axemen"),
    ("trample", "knights", "swordsmen"),
    ("venom", "swordsmen", "spearmen"),
    ("war_cry", "axemen", "swordsmen"),
    ("warding", "archers", "archers"),
];

/// The enemy has just enough soldiers to win half of his duels against a Flag without the perk.
#[test]
fn every_perk_adds_ten_points_to_the_chance_of_winning_its_fight() {
    assert_eq!(files_under(&checkout("assets/perks")).len(), FIGHTS.len());
    let folder = Folder::empty();
    for (perk, unit, enemy) in FIGHTS {
        folder.unit("gifted", &format!(r#"extends: "{unit}", perks: ["{perk}"]"#));
        let without = folder.json(&format!("duel {enemy} {unit} --break-even --runs 60"));
        let [theirs, ours] = [0, 1].map(|side| without["soldiers"][side].clone());
        let with = folder.json(&format!("duel {enemy} gifted --soldiers {theirs} {ours} --runs 60"));
        let [without, with] = [without, with].map(|score| number(&score["wins"][1]) / 0.6);
        assert!(with - without >= 10.0, "{perk}: {without:.0}% without, and {with:.0}% with");
    }
}

#[test]
fn each_level_gives_one_perk_and_one_that_has_left_the_data_stays_in_the_save() {
    let folder = small(&EASY.replace("points: 100, level: 3", "points: 300, level: 5"));
    folder.file("assets/progression/standard.ron", r#"(extends: "standard", landing: 0, attacked: 0, victory: 0)"#);
    assert_eq!(folder.json(AUTO)["levels"][0], 3);
    let save = folder
        .read("warband.ron")
        .replace("            record:", "            perks: [\"lost_art\"],\n            record:");
    let output = folder.file("warband.ron", save).run(AUTO);
    assert!(String::from_utf8_lossy(&output.stderr).contains("the data has no perk `lost_art`"));
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("1st hero learns").count(), 1);
    assert!(values(&folder.read("warband.ron"), "perks")[0].starts_with(r#"["lost_art", ""#));
}
