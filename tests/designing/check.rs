//! `check` finds everything in one pass, and warns of what is probably a slip.

use std::fs;

use flagfall::Catalog;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::{
    data_files::findings,
    support::{Folder, checkout, files_under, flag},
};

#[track_caller]
fn assert_findings(folder: &Folder, wanted: &[&[&str]]) {
    let found = findings(folder, "");
    let is_there = |parts: &&[&str]| found.iter().any(|line| parts.iter().all(|part| line.contains(part)));
    assert!(found.len() == wanted.len() && wanted.iter().all(is_there), "wanted {wanted:#?}\nfound {found:#?}");
}

#[test]
fn a_keyword_that_only_one_side_knows_is_a_warning() {
    let folder = Folder::empty();
    folder.file(
        "units/slips.ron",
        r#"(extends: "spearmen",
add_keywords: ["Infantyr", "Elite"], remove_keywords: ["Speer"],
resistances: {"Fier": 0.5, "Physical": 2},
add_attacks: [(name: "A", damage: 1, cooldown: 1, damage_type: "Lightnin")],
modifiers: [
(stat: Speed, add: 1, against: Not("Cavlary")),
(stat: Speed, add: 1, terrain: "forrest"),
(stat: Speed, add: 1, only: "Forest"),
(stat: Speed, only: All(["Elite", "charging", "Berserk"])),
])"#,
    );
    assert_findings(
        &folder,
        &[
            &["warning units/slips.ron:2:16", "`Infantry`?"],
            &["warning units/slips.ron:2:56", "`Spear`?"],
            &["warning units/slips.ron:3:15", "`fire`?"],
            &["warning units/slips.ron:3:28", "`Physical`", "modifier"],
            &["warning units/slips.ron:4:64", "`lightning`?"],
            &["warning units/slips.ron:6:36", "`Cavlary`", "`Cavalry`?"],
            &["warning units/slips.ron:7:32", "`forest`?"],
            &["warning units/slips.ron:8:29", "use `terrain`"],
            &["warning units/slips.ron:9:1", "does nothing"],
        ],
    );
    assert!(folder.stdout("check").starts_with("No faults"));
    let error = folder.failure("check --strict");
    assert!(
        error.contains("warning: nothing has the keyword `Cavlary`")
            && error.contains("^^^^^^^^^")
            && error.contains("9 warnings")
    );
}

#[test]
fn a_designers_own_words_are_told_from_slips() {
    let fields = r#"extends: "archers", add_keywords: ["Light", "Swift, Bold"], add_modifiers: [(stat: Speed, add: 1, against: "knights")],
        attacks: [(name: "A", damage: 1, cooldown: 1, damage_type: "Slashing"), (name: "B", damage: 1, cooldown: 1, damage_type: "Holy")]"#;
    assert_findings(
        Folder::empty().unit("a", fields),
        &[&["one keyword"], &["a unit's id is no keyword"], &["`Slashing`", "`slash`?"]],
    );
}

#[test]
fn a_file_in_the_wrong_place_is_a_warning() {
    let folder = Folder::new();
    for path in ["assets/terrains/bog.ron", "assets/bog.ron", "unit/hen.ron", "units/hen.ron.txt", "notes/any.ron"] {
        folder.file(path, "()");
    }
    let wanted: [&[&str]; 4] = [
        &["warning assets/terrains/bog.ron", "`assets/terrain/`"],
        &["warning assets/bog.ron"],
        &["warning unit/hen.ron", "`units/`"],
        &["warning units/hen.ron.txt", "`.txt`"],
    ];
    assert_findings(&folder, &wanted);
}

#[test]
fn one_slip_in_the_syntax_does_not_hide_the_next() {
    let text = "Unit(\n name: “Hens”,\n soldiers = 0,\n health: 1,5,\n speed: 2\n armour: −1;\n description: \"Fowl”,\n\
        attacks: [(name: \"Peck\", damage: 2d6+1, cooldown: inf)],\n resistances: {\"Fire\": 0,5},\n\
        modifiers: [(stat: Speed,\u{a0}percent: 50%)],\n)";
    assert_findings(
        Folder::empty().file("units/hens.ron", text),
        &[
            &[":2:8", "curly quote"],
            &[":3:11", "not `=`"],
            &[":3:13", "`soldiers` must be"],
            &[":4:12", "decimal comma"],
            &[":6:2", "expected `,`"],
            &[":6:10", "minus sign"],
            &[":6:12", "not `;`"],
            &[":7:20", "curly quote"],
            &[":8:34", "`\"2d6+1\"`"],
            &[":8:51", "`cooldown` must be"],
            &[":9:26", "decimal comma"],
            &[":10:26", "ordinary space"],
            &[":10:38", "`%`"],
        ],
    );
}

#[test]
fn a_broken_file_hides_neither_its_children_nor_the_models() {
    let folder = Folder::empty();
    folder.file("units/parent.ron", r#"(name: "P", keywords: ["Winged"]"#).file("assets/models/torn.ron", "(");
    folder.file("units/child.ron", r#"(extends: "parent", speed: -1, abilities: ["mend"], model: "torn", add_modifiers: [(stat: Speed, add: 1, only: "Winged")])"#);
    folder.unit("odd", r#"extends: "archers", health: 0, model: (file: "archer.glb", clips: (walk: "wlak"))"#);
    let mut wanted: Vec<&[&str]> = vec![
        &["parent.ron", "too soon"],
        &["torn.ron", "too soon"],
        &["child.ron", "`speed`"],
        &["odd.ron", "`health`"],
    ];
    wanted.extend(cfg!(feature = "client").then_some(&["odd.ron", "`wlak`", "`walk`?"][..]));
    assert_findings(&folder, &wanted);
}

#[test]
fn what_is_given_twice_shows_both_places() {
    let folder = Folder::empty();
    folder
        .unit("a/hen", r#"extends: "knights", resistances: {"Fire": 1, "FIRE": 2}, cost: 1, cost: 2"#)
        .unit("b/Hen", "");
    let report = folder.json("check");
    let related =
        |fault: &Value| format!("{}:{}", fault["related"][0]["file"].as_str().unwrap(), fault["related"][0]["column"]);
    let firsts: Vec<_> = report["faults"].as_array().unwrap().iter().map(related).collect();
    assert_eq!(firsts, ["units/a/hen.ron:51", "units/a/hen.ron:74", "units/a/hen.ron:1"]);
    assert_eq!((&report["errors"], folder.run("check --json").status.code()), (&3.into(), Some(1)));
}

#[test]
fn too_many_flags_or_soldiers_are_refused() {
    for (flags, soldiers, cause) in
        [(20_001, 1, "20000 Flags"), (201, 10_000, "2000000 soldiers"), (1, 10_001, "1 to 10000")]
    {
        let host: Vec<_> =
            (0..flags).map(|id| flag(&id.to_string(), "post", (0.0, 0.0), &format!("soldiers: {soldiers}"))).collect();
        assert_findings(Folder::new().scenario(1.0, &host, &[]), &[&["error", cause]]);
    }
}

#[test]
fn mangling_any_shipped_file_never_panics() {
    const SCRAPS: [&str; 26] = [
        "(", ")", "[", "]", "{", "\"", ",", ":", "-", "é", "None", "1e999", "\n", "/*", "“", "”", "%", "=", "0", "2d6",
        "\u{a0}", "\0", "NaN", "Some(", "1,5", "−",
    ];
    let files = ["units", "assets"].into_iter().flat_map(|folder| files_under(&checkout(folder)));
    let files: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "ron")).collect();
    let (mut dice, mut refused) = (Pcg64::seed_from_u64(1), 0);
    for _ in 0..150 {
        let folder = Folder::empty();
        // Many files at a time, since each is read whatever is wrong with the others.
        for file in (0..12).map(|_| &files[dice.random_range(0..files.len())]).collect::<Vec<_>>() {
            let mut bytes = fs::read(file).unwrap();
            for _ in 0..dice.random_range(1..4) {
                let start = dice.random_range(0..bytes.len());
                let end = (start + dice.random_range(0..6)).min(bytes.len());
                bytes.splice(start..end, SCRAPS[dice.random_range(0..SCRAPS.len())].bytes());
            }
            folder.file(file.strip_prefix(checkout("")).unwrap().to_str().unwrap(), bytes);
        }
        refused += Catalog::load(&folder.files()).err().map_or(0, |error| error.to_string().matches(".ron:").count());
    }
    assert!(refused > 1500, "{refused}");
}
