//! `extends`, `--data`, and the ways a file may be written.

use serde_json::Value;

use crate::support::{Folder, flag, number};

const PARENT: &str = r#"soldiers: 10, health: 5, speed: 0, armour: 1, keywords: ["Old", "Kept"], resistances: {"Fire": 0.5, "Cold": 0.25},
    attacks: [(name: "Flame", damage: 4, cooldown: 9, range: 200, damage_type: "Fire")],
    modifiers: [(stat: DamageDealt, add: 100, only: "Old"), (stat: DamageDealt, add: 10, only: All(["Kept", "New"]))]"#;

#[test]
fn a_child_replaces_clears_merges_and_edits_its_parents_fields() {
    let folder = Folder::new();
    folder.unit("parent", PARENT).file(
        "units/deep/er/Child.RON",
        r#"Unit(extends: " PARENT ", health: 1000, armour: None, resistances: {"cold": 2},
            remove_keywords: ["old"], add_keywords: ["New"], add_modifiers: [(stat: DamageDealt, percent: 100)],
            add_attacks: [(name: "Frost", damage: 1, cooldown: 9, range: Some(200), damage_type: "Cold")])"#,
    );
    let fought = folder.fight(1.0, &[flag("a", "child", (-50.0, 0.0), "")], &[flag("b", "CHILD", (50.0, 0.0), "")]);
    let damage: Vec<f64> = fought.attacks_by("a").iter().map(|attack| number(&attack["damage"])).collect();
    assert_eq!(damage, [10.0 * (4.0 + 10.0) * 2.0 * 0.5, 10.0 * (1.0 + 10.0) * 2.0 * 2.0]);
    assert_eq!(number(&fought.flag("b")["health"]), 10_000.0 - 140.0 - 440.0);
}

#[test]
fn each_data_folder_patches_or_replaces_the_layers_beneath() {
    let folder = Folder::empty();
    folder.file("one/units/knights.ron", r#"(extends: "knights", soldiers: 3)"#);
    folder.file("two/units/knights.ron", r#"(extends: "knights", health: 7)"#);
    folder.file("whole/units/knights.ron", r#"(name: "Knights", soldiers: 2, health: 1, speed: 1)"#);
    let army = |id| {
        format!(r#"(name: "{id}", flags: [{}])"#, flag(id, "knights", (if id == "a" { -90.0 } else { 90.0 }, 0.0), ""))
    };
    folder.file(
        "my battle.ron",
        format!(r#"(name: "Mine", battlefield: "downs", time_limit: 0.05, armies: [{}, {}])"#, army("a"), army("b")),
    );
    let health = |arguments| {
        let output = folder.command(arguments).args(["my battle.ron", "--json"]).output().unwrap();
        number(&serde_json::from_slice::<Value>(&output.stdout).unwrap()["flags"][0]["health"])
    };
    assert_eq!(health("simulate --data one --data two"), 21.0);
    assert_eq!(health("--data one simulate --data two"), 21.0);
    assert_eq!(health("simulate --data one --data whole"), 2.0);
    assert_eq!(health("simulate --data whole --data one"), 3.0);
}

#[test]
fn the_current_folder_is_laid_over_only_when_no_data_is_named() {
    let folder = Folder::empty();
    folder.file("units/broken.ron", "(").file("other/units/fine.ron", r#"(extends: "archers")"#);
    assert!(folder.failure("check").contains("units/broken.ron"));
    folder.stdout("check --data other");
}

#[test]
fn files_as_editors_save_them_mean_the_same() {
    let text = "#![enable(implicit_some)]\r\n// Épéistes\r\nUnit(\r\n\tname: \"Épée\", soldiers: 3.0, health: 2, speed: 0, /* none */ attacks: [],\r\n)\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = format!("// A comment\r{}", text.replace('\n', "\r"));
    for bytes in [text.as_bytes(), old_mac.as_bytes(), format!("\u{feff}{text}").as_bytes(), &utf16] {
        let folder = Folder::new();
        folder.file("units/épée.ron", bytes).file("units/.épée.ron", "junk").file("units/épée.ron~", "junk");
        let fought = folder.fight(0.05, &[flag("a", "ÉPÉE", (-50.0, 0.0), "")], &[flag("b", "post", (50.0, 0.0), "")]);
        assert_eq!(number(&fought.flag("a")["health"]), 6.0);
    }
}
