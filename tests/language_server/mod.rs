//! `flagfall lsp`.

mod client;

use std::{fs, thread::sleep, time::Duration};

use serde_json::{Value, json};

use self::client::{CURSOR, Editor, bytes_of, edited, path_of};
use crate::support::{Folder, checkout, files_under};

#[test]
fn half_typed_text_is_completed_with_fields_variants_ids_and_keywords() {
    let folder = Folder::new();
    folder.unit("ogres", r#"extends: "trolls", add_keywords: ["Gréedy"]"#);
    let mut editor = Editor::start(&folder);
    // Each has a file, its text, something that must be offered, and something that must not.
    let cases = [
        ("units/a.ron", "‸", "Unit", "name"),
        ("units/a.ron", "Unit(\n    name: \"🐉\",\n    he‸", "health", "name"),
        ("units/a.ron", "Unit(‸, health: 5)", "add_reactions", "health"),
        ("units/a.ron", "Unit(name: \"open\n    attacks: [Attack(na‸", "drain", "soldiers"),
        ("units/a.ron", "Unit(\n    attacks: [Attack(name: \"a\"\n    speed: 2\n    fl‸\n)", "flies", "speed"),
        ("units/a.ron", "(reactions: [(on: ‸", "Destroyed", "on"),
        ("units/a.ron", "(flies: ‸)", "true", "Unit"),
        ("units/a.ron", "(extends: \"o‸", "ogres", "fireball"),
        ("units/a.ron", "(remove_abilities: [\"‸\"], name: \"x\")", "fireball", "ogres"),
        ("units/a.ron", "(model: Some(‸))", "troll", "ogres"),
        ("units/a.ron", "(resistances: {\"‸", "Fire", "Cavalry"),
        ("units/a.ron", "(modifiers: [Modifier(against: Not(Any([\"Cavalry\", ‸", "Gréedy", "forest"),
        ("units/a.ron", "(modifiers: [(only: ‸", "Airborne", "stat"),
        ("units/a.ron", "(modifiers: [(terrain: \"‸, stat: Speed, against: \"x\")])", "forest", "Cavalry"),
        ("assets/abilities/a.ron", "(leaves: Patch(terrain: ‸", "ice", "ogres"),
        ("assets/factions/a.ron", "(most: {‸", "ogres", "ice"),
        ("assets/scenarios/a.ron", "(armies: [(flags: [(id: \"van\"), (orders: [Attack(target: \"‸", "van", "r1"),
        ("assets/scenarios/a.ron", "(armies: [(flags: [(orders: [Cast(‸", "at", "seconds"),
        ("mod.ron", "Mod(‸)", "needs", "extends"),
    ];
    for (file, text, wanted, unwanted) in cases {
        let offered = editor.open(file, text).completions();
        assert!(
            offered.iter().any(|word| word == wanted) && offered.iter().all(|word| word != unwanted),
            "{text}: {offered:?}"
        );
    }
    assert!(editor.open("units/a.ron", "Unit( // he‸\n").completions().is_empty());

    let items = editor
        .open("units/a.ron", "(name: \"é🐉\", extends: \"og‸\", cost: 1)")
        .ask("completion", Value::Null)
        .unwrap();
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == "ogres").unwrap();
    assert_eq!(edited(&editor.text, &[item["textEdit"].clone()]), "(name: \"é🐉\", extends: \"ogres\", cost: 1)");
}

#[test]
fn no_beginning_of_a_file_and_no_place_in_it_stops_the_server() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder);
    let text = fs::read_to_string(checkout("units/keg_runners.ron"))
        .unwrap()
        .replace("Keg", "Kég 🐉 /* \\")
        .replace('\n', "\r\n");
    for (offset, _) in text.char_indices().step_by(7) {
        let (before, after) = text.split_at(offset);
        for marked in [format!("{before}{CURSOR}"), format!("{before}{CURSOR}{after}"), format!("{CURSOR}{after}")] {
            editor.open("units/a.ron", &marked).completions();
            editor.hover();
        }
    }
    assert!(editor.open("units/a.ron", &format!("{}‸", "[(".repeat(5000))).completions().is_empty());
    assert!(editor.request("textDocument/hover", json!(5)).is_err() && editor.request("sing", Value::Null).is_err());
    assert_eq!(editor.open("notes.ron", "(‸").ask("completion", Value::Null), Ok(Value::Null));
}

#[test]
fn unsaved_text_has_the_faults_of_check_in_the_right_places_and_a_likely_mend_is_offered() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder);
    let cases = [
        ("helth: 5", "helth", "health"),
        (r#"abilities: ["firebal"]"#, r#""firebal""#, r#""fireball""#),
        ("icon: Sord", "Sord", "Sword"),
        (r#"icon: "Sword""#, r#""Sword""#, "Sword"),
        (r#"modifiers: [(stat: Speed, percent: 5, only: "Charing")]"#, r#""Charing""#, r#""Charging""#),
    ];
    for (field, wrong, right) in cases {
        let text = format!("Unit(\r\n  name: \"Zoé 🐉\", extends: \"mages\", {field},\r\n)");
        let faults = editor.open("my mod é/units/new.ron", &text).faults();
        assert_eq!((faults.len(), &text[bytes_of(&text, &faults[0]["range"])]), (1, wrong), "{faults:?}");
        let fixes =
            editor.ask("codeAction", json!({"range": faults[0]["range"], "context": {"diagnostics": []}})).unwrap();
        let edits = fixes[0]["edit"]["changes"][editor.uri("my mod é/units/new.ron")].as_array().unwrap().clone();
        assert_eq!(edited(&text, &edits), text.replace(wrong, right));
        // The mod's folder is made only now, so that an unsaved file in none is tried too.
        folder.file("my mod é/units/other.ron", r#"(name: "Other", extends: "mages")"#);
        assert_eq!(editor.open("my mod é/units/new.ron", &edited(&text, &edits)).faults(), Vec::<Value>::new());
    }
    assert!(editor.open("mod.ron", "Mod(name: 5)").faults()[0]["message"].as_str().unwrap().contains("`name` must be"));
}

#[test]
fn hover_gives_a_fields_meaning_default_and_inherited_value_and_whom_a_unit_beats() {
    let folder = Folder::empty();
    folder.unit("ogres", r#"extends: "trolls", armour: 777"#);
    folder.data("assets/factions", "few", r#"units: ["archers", "pikemen"], hides_shipped: true"#);
    let mut editor = Editor::start(&folder);
    let hover = editor.open("units/chief.ron", r#"Unit(name: "é", extends: "ogres", arm‸our: 3)"#).hover();
    assert!(
        ["Taken off each strike", "Default: 0.", "Inherited from ogres", "777"].iter().all(|part| hover.contains(part)),
        "{hover}"
    );
    assert!(
        editor.open("units/chief.ron", r#"(extends: "ogres", sp‸eed: 3)"#).hover().contains("Inherited from trolls")
    );
    assert!(editor.open("units/chief.ron", "(reactions: [(on: Ki‸ll)])").hover().contains("It destroys an enemy Flag"));
    assert!(editor.open("units/chief.ron", r#"(keywords: ["Cav‸alry"])"#).hover().contains("cataphracts"));

    editor.open("units/chief.ron", r#"Un‸it(name: "[Chief](x)", extends: "trolls")"#);
    let hovers = std::iter::repeat_with(|| editor.hover()).inspect(|_| sleep(Duration::from_millis(100)));
    let hover = hovers.take(2400).find(|hover| hover.contains("**Beats**")).unwrap();
    assert!(
        [r"\[Chief\]", "**Beats** archers", "**Loses to** pikemen"].iter().all(|part| hover.contains(part)),
        "{hover}"
    );
}

#[test]
fn an_id_leads_to_its_file_and_its_uses_even_among_the_shipped() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder);
    let found = editor.open("units/a.ron", r#"(extends: "g‸un")"#).ask("definition", Value::Null).unwrap();
    assert_eq!(path_of(&found[0]["uri"]), folder.path("units/gun.ron"));
    let found = editor.open("units/a.ron", r#"(abilities: ["fire‸ball"])"#).ask("definition", Value::Null).unwrap();
    assert_eq!(
        fs::read(path_of(&found[0]["uri"])).unwrap(),
        fs::read(checkout("assets/abilities/fireball.ron")).unwrap()
    );
    // The missile of that id is another thing.
    let uses = editor.ask("references", json!({"context": {"includeDeclaration": false}})).unwrap();
    let files: Vec<_> =
        uses.as_array().unwrap().iter().map(|place| path_of(&place["uri"]).file_name().unwrap().to_owned()).collect();
    assert_eq!(files, ["a.ron", "mages.ron"]);
    assert!(editor.ask("rename", json!({"newName": "x"})).unwrap_err().contains("cannot be changed"));
    for (name, cause) in [("post", "in use already"), ("../x", "an id starts with")] {
        assert!(
            editor
                .open("units/a.ron", r#"(extends: "g‸un")"#)
                .ask("rename", json!({"newName": name}))
                .unwrap_err()
                .contains(cause)
        );
    }
}

fn apply(edit: &Value) {
    for change in edit["documentChanges"].as_array().unwrap() {
        if change["kind"] == "rename" {
            fs::rename(path_of(&change["oldUri"]), path_of(&change["newUri"])).unwrap();
        } else {
            let path = path_of(&change["textDocument"]["uri"]);
            fs::write(&path, edited(&fs::read_to_string(&path).unwrap(), change["edits"].as_array().unwrap())).unwrap();
        }
    }
}

/// A use that was missed would name a file that is gone, or leave a keyword that nothing has.
#[test]
fn renaming_a_mods_ids_and_keywords_misses_no_use() {
    let folder = Folder::new();
    folder.data("assets/damage_types", "zap", "").data("assets/skills", "zeal", "modifiers: [(stat: Morale, add: 1)]");
    folder.data("assets/statuses", "zonked", r#"duration: 5, damage: 1, damage_type: "Zap""#);
    folder.terrain("zone", r#"damage: 1, harms: Not("Zealot")"#);
    folder.data("assets/abilities", "zing", r#"target: Ground, range: 99, area: 5, cooldown: 9, status: "zonked", leaves: (terrain: "zone", radius: 9, lasts: 9)"#);
    folder.data("assets/abilities", "cure", r#"target: Caster, cooldown: 9, cures: ["Zonked"]"#);
    let modifiers = r#"[(stat: Speed, percent: 5, terrain: "zone", only: Any(["zonked", "Zealot"])), (stat: Armour, add: 1, against: "ZAP")]"#;
    folder.unit("zulu", &format!(r#"extends: "foot", keywords: ["Zealot"], abilities: ["zing", "cure"], skills: {{"zeal": 1}}, resistances: {{"Zap": 2}}, modifiers: {modifiers}"#));
    folder.unit("heir", r#"extends: "zulu", remove_abilities: ["zing"], remove_keywords: ["Zealot"], officers: ["zulu"], expectations: [Beats(unit: "zulu", terrain: "zone")]"#);
    folder.data("assets/factions", "own", r#"units: ["zulu"], most: {"zulu": 1}"#);
    let caster = crate::support::flag(
        "a",
        "zulu",
        (-20.0, 0.0),
        r#"orders: [Cast(ability: "zing", at: (20, 0)), Attack(target: "zed")]"#,
    );
    folder
        .scenario(60.0, &[caster], &[crate::support::flag("zed", "post", (20.0, 0.0), "")])
        .with(r#"pickups: [(id: "p", dropped_by: "zed")]"#);
    let outcome =
        || (folder.json("check")["warnings"].clone(), folder.json("simulate test")["flags"][1]["health"].clone());
    let before = outcome();
    let data = || [files_under(&folder.path("units")), files_under(&folder.path("assets"))].concat();
    let unnamed = |path: &std::path::Path| {
        fs::read_to_string(path).unwrap().rsplit_once("name: \"").unwrap().1.split_once(',').unwrap().1.to_lowercase()
    };
    for word in ["zap", "zeal", "zonked", "zone", "zing", "zulu", "Zealot", "zed"] {
        let needle = format!("\"{word}\"");
        let is_in = |path: &std::path::PathBuf| {
            !path.ends_with(format!("{word}.ron"))
                && fs::read_to_string(path).unwrap().contains(&needle.replace("zap", "Zap"))
        };
        let path = data().into_iter().find(is_in).expect(word);
        let marked = fs::read_to_string(&path).unwrap().replacen(
            &needle.replace("zap", "Zap"),
            &format!("\"{CURSOR}{}\"", word.replace("zap", "Zap")),
            1,
        );
        apply(
            &Editor::start(&folder)
                .open(path.to_str().unwrap(), &marked)
                .ask("rename", json!({"newName": format!("new_{word}")}))
                .unwrap(),
        );
        assert!(data().iter().all(|path| !unnamed(path).contains(&needle.to_lowercase())), "{word}");
    }
    assert_eq!(outcome(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn neovim_shows_a_fault_mends_it_and_renames_a_unit_with_what_new_mod_wrote() {
    let folder = Folder::empty();
    folder.stdout("new mod .");
    folder.unit("ogres", r#"extends: "trolls", health: 777"#);
    std::os::unix::fs::symlink(folder.command("").get_program(), folder.path("flagfall")).unwrap();
    let mut neovim = std::process::Command::new("nvim");
    neovim
        .args(["--headless", "--clean", "-n", "-c"])
        .arg(format!("luafile {}", checkout("tests/language_server/neovim.lua").display()));
    neovim
        .current_dir(folder.root())
        .env("HOME", folder.root())
        .env("PATH", format!("{}:{}", folder.root().display(), std::env::var("PATH").unwrap()));
    let output = neovim.output().expect("nvim is missing: scripts/test installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(
        folder.read("units/chief.ron").contains("health: 5,\n    extends: \"ettins\"")
            && folder.path("units/ettins.ron").exists()
    );
    folder.stdout("check");
}
