//! Mods that lie in the wrong place, or get in each other's way.

use super::findings;
use crate::support::Folder;

const WARDENS: &str = r#"Unit(name: "Wardens", soldiers: 5, health: 1, speed: 1)"#;

#[track_caller]
fn assert_one(folder: &Folder, options: &str, words: &[&str]) {
    let found = findings(folder, options);
    assert!(found.len() == 1 && words.iter().all(|word| found[0].contains(word)), "{found:#?}");
}

#[test]
fn a_mod_that_is_unpacked_too_deep_is_pointed_at() {
    let folder = Folder::empty();
    folder
        .file("one/mine/units/wardens.ron", WARDENS)
        .file("two/mine-1.0/mine/assets/weather/hail.ron", "(name: \"Hail\")");
    assert_one(&folder, "--data one", &["warning one/mine:", "`--data one/mine`"]);
    assert_one(&folder, "--data two", &["`--data two/mine-1.0/mine`"]);
    assert_one(&folder, "--data one/mine/units", &["wardens.ron", "the folder that has `units/`"]);
    assert!(folder.failure("explain wardens knights --data one").contains("`--data one/mine`"));
    assert!(String::from_utf8(folder.run("check").stderr).unwrap().contains("`--data one/mine`"));
    folder.stdout("check --strict --data one --data one/mine");

    folder.file("one/units/own.ron", WARDENS).file("one/backup/units/own.ron", WARDENS);
    assert_one(&folder, "--data one", &["`--data one/mine`"]);
    folder.file("three/assets/mine/units/wardens.ron", WARDENS);
    assert_one(&folder, "--data three", &["three/assets/mine/units/wardens.ron", "not read"]);
}

#[test]
fn a_data_file_with_the_wrong_ending_or_at_the_top_is_pointed_at() {
    let folder = Folder::new();
    folder.file("units/notes.txt", "Unit tests").file("units/foot.txt", WARDENS).file("warband.ron", "(version: 1)");
    folder.file("units/old.ron.bak", WARDENS).stdout("check --strict");
    assert_one(folder.file("units/wardens.txt", WARDENS), "", &["units/wardens.txt", "ends in `.ron`"]);
    assert_one(Folder::new().file("wardens.ron", WARDENS), "", &["wardens.ron", "`units/`"]);
}

#[test]
fn two_mods_with_one_id_are_told_of_whatever_its_kind() {
    for (file, earlier, later) in [
        ("units/wardens.ron", WARDENS, r#"(extends: "knights")"#),
        ("units/knights.ron", r#"(extends: "knights", cost: 1)"#, WARDENS),
        ("assets/missiles/dart.ron", "(speed: 20)", "(speed: 30)"),
        ("assets/models/skin.png", "one", "another"),
    ] {
        let folder = Folder::empty();
        folder.file(&format!("north/{file}"), earlier).file(&format!("south/{file}"), later);
        let words = [&*format!("warning south/{file}:"), &format!("replaces north/{file}")];
        assert_one(&folder, "--data north --data south", &words);
    }
}

#[test]
fn a_patch_a_copy_and_a_change_to_an_exported_file_are_no_conflict() {
    let folder = Folder::empty();
    folder.stdout("export base");
    folder.file("north/units/wardens.ron", WARDENS).file("copy/units/Wardens.ron", WARDENS);
    folder.file("patch/units/wardens.ron", r#"(extends: "Wardens", cost: 1)"#).file("patch/units/knights.ron", WARDENS);
    folder.stdout("check --strict --data base --data north --data copy --data patch");
}
