//! `new`, `export` and `set`, which saves as the inspector does.

use std::fs;

use crate::support::{Folder, checkout, files_under};

#[test]
fn a_new_unit_passes_check_and_replaces_nothing() {
    let folder = Folder::empty();
    folder.stdout("new mod .");
    folder.stdout("new unit hill_folk");
    folder.stdout("new unit paladins --like knights");
    folder.stdout("check --strict");
    let (plain, copy) = (folder.read("units/hill_folk.ron"), folder.read("units/paladins.ron"));
    assert!(plain.contains("name: \"Hill folk\"") && plain.matches("//").count() > 8);
    assert!(
        copy.contains("name: \"Paladins\"")
            && copy.contains("// the weight of the horse")
            && !copy.contains("expectations"),
        "{copy}"
    );

    folder.file("units/deep/broken.ron", "(").file("assets/scenarios/proving_ground.ron", "mine");
    for id in ["Hill_Folk", "broken", "knights"] {
        assert!(folder.failure(&format!("new unit {id}")).contains("already"));
    }
    for id in ["../escape", "a/b", ".hidden"] {
        assert_eq!(folder.run(&format!("new unit {id}")).status.code(), Some(2));
    }
    folder.stdout("new mod .");
    assert_eq!(
        (folder.read("units/hill_folk.ron"), folder.read("assets/scenarios/proving_ground.ron")),
        (plain, "mine".into())
    );
}

#[test]
fn the_exported_data_is_the_shipped_data() {
    let folder = Folder::empty();
    folder.stdout("export out");
    assert_eq!(files_under(&folder.path("out/units")).len(), files_under(&checkout("units")).len());
    assert_eq!(
        fs::read(folder.path("out/assets/models/troll.glb")).unwrap(),
        fs::read(checkout("assets/models/troll.glb")).unwrap()
    );
    assert_eq!(folder.json("simulate ambush --data out")["hash"], folder.json("simulate ambush")["hash"]);
    fs::remove_file(folder.file("out/units/trolls.ron", "mine").path("out/units/archers.ron")).unwrap();
    assert!(folder.failure("export out").contains("trolls.ron exists and differs"));
    assert!(folder.read("out/units/trolls.ron") == "mine" && !folder.path("out/units/archers.ron").exists());
}

#[test]
fn set_changes_the_values_and_nothing_else() {
    let text = "// Héros\nUnit(\n\tname: \"Hens\",   // aligned\n\tsoldiers: Some(5), health: 1,\n\tresistances: {\"Cold\": 2},\n\
        \tattacks: [\n\t\t(name: \"Peck\", damage: 1 /* each */, cooldown: 1),\n\t],\n\tspeed: 2 // last\n)\n";
    let wanted = "// Héros\nUnit(\n\tname: \"Fat hens\",   // aligned\n\tsoldiers: 7, health: 1,\n\tresistances: {\"Fire\": 3, \"Cold\": 0},\n\
        \tattacks: [\n\t\t(name: \"Peck\", damage: \"2d4\" /* each */, cooldown: 1, range: 9),\n\t],\n\tspeed: 2, // last\n\tarmour: 4,\n)\n";
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::empty();
        let values =
            "soldiers=7 armour=4 attacks.peck.damage=2d4 attacks.1.range=9 resistances.cold=0 resistances.Fire=3";
        assert!(
            folder
                .file("units/hens.ron", encode(text))
                .command(&format!("set hens {values}"))
                .arg("name=Fat hens")
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(fs::read(folder.path("units/hens.ron")).unwrap(), encode(wanted));
        assert_eq!(files_under(folder.root()).len(), 1);
    }
}

#[test]
fn set_copies_a_shipped_unit_and_what_is_inherited() {
    let folder = Folder::empty();
    folder.file(
        "mod/units/squires.ron",
        r#"(extends: "knights", add_attacks: [(name: "Kick", damage: 1, cooldown: 9)])"#,
    );
    folder.stdout("set squires attacks.Lance.damage=3 attacks.Kick.damage=5 --data mod");
    folder.stdout("set knights speed=9.5 --data mod");
    let shipped = fs::read_to_string(checkout("units/knights.ron")).unwrap();
    assert_eq!(folder.read("mod/units/knights.ron"), shipped.replace("speed: 4.2", "speed: 9.5"));
    let explained = folder.json("explain squires archers --data mod");
    assert_eq!(explained.as_array().unwrap().iter().map(|attack| &attack["dice"]).collect::<Vec<_>>(), ["3", "5"]);
}

#[test]
fn set_gives_a_list_of_comments_its_first_item_on_a_line_of_its_own() {
    let folder = Folder::empty();
    let text = |item: &str| format!("(\n  extends: \"knights\",\n  keywords: [\n      // \"Elite\",\n{item}  ],\n)");
    folder.file("units/squires.ron", text("")).stdout("set squires keywords.1=Noble");
    assert_eq!(folder.read("units/squires.ron"), text("      \"Noble\",\n"));
}

#[test]
fn set_adds_to_a_list_and_says_what_it_has_changed() {
    let folder = Folder::empty();
    let output =
        folder.run(r#"set knights keywords.4=Elite keywords.2=Noble modifiers.3=(stat:Speed,add:1,only:"Chraging")"#);
    let (said, warned) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(
        said.contains(r#"+ keywords: ["Cavalry", "Noble", "Shield", "Elite"],"#)
            && warned.contains("did you mean `Charging`?"),
        "{said}{warned}"
    );
    assert!(
        folder
            .read("units/knights.ron")
            .contains("only: \"Shield\"),\n        (stat:Speed,add:1,only:\"Chraging\"),\n    ],")
    );
    assert_eq!(folder.run("set knights health=+10").status.code(), Some(2));
}

#[test]
fn set_refuses_what_would_be_a_fault() {
    let folder = Folder::new();
    let before = folder.read("units/foot.ron");
    for (values, cause) in [
        ("speed=3 soldiers=0", "`soldiers` must be"),
        ("helth=3", "did you mean `health`?"),
        ("attacks.Clb.damage=1", "did you mean `club`?"),
        ("attacks.0.damage=1", "has no `0`"),
        ("speed.x=1", "no parts"),
        ("speed=1)", "left as it was"),
    ] {
        let error = folder.failure(&format!("set foot {values}"));
        assert!(error.contains(cause) && folder.read("units/foot.ron") == before, "{error}");
    }
}

#[cfg(unix)]
#[test]
fn set_writes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.file("elsewhere.ron", r#"(extends: "foot")"#);
    fs::set_permissions(folder.path("elsewhere.ron"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(folder.path("elsewhere.ron"), folder.path("units/linked.ron")).unwrap();
    folder.stdout("set linked cost=5");
    assert_eq!(folder.read("elsewhere.ron"), r#"(extends: "foot", cost: 5)"#);
    assert_eq!(fs::metadata(folder.path("elsewhere.ron")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn set_says_so_when_a_cleared_list_has_no_brackets_to_add_to() {
    let folder = Folder::new();
    folder.unit("odd", r#"extends: "foot", attacks: None, add_attacks: [(name: "A", damage: 1, cooldown: 1)]"#);
    assert!(folder.failure(r#"set odd attacks.2=(name:"B",damage:1,cooldown:1)"#).contains("`add_` list"));
}

#[test]
fn a_new_unit_cannot_have_the_name_of_a_windows_device() {
    let folder = Folder::new();
    assert_eq!(
        ["con", "COM1", "com10"].map(|id| folder.run(&format!("new unit {id}")).status.success()),
        [false, false, true]
    );
}
