//! A designer's own model: files that the tests write, and other people's where `FLAGFALL_TEST_MODELS` names them.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{
    Folder, attack, bystander, flag, number,
    picture::{Team, pixels_of},
};

fn survey(folder: &Folder, unit: &str) -> Value {
    serde_json::from_str::<Value>(&folder.stdout(&format!("models {unit} --json"))).unwrap()[0].take()
}

fn with_model(model: &str) -> Folder {
    let folder = Folder::new();
    folder.unit("mine", &format!(r#"extends: "foot", model: {model}"#));
    folder.scenario(5.0, &[flag("a", "mine", (0.0, 0.0), "")], &[bystander()]);
    folder
}

/// A triangle two metres high, with its buffer and its yellow texture in files of their own.
fn write_sail(folder: &Folder) {
    let floats: [f32; 15] = [-1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.5, 1.0];
    let document = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Sail", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"name": "Canvas", "doubleSided": true, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "../paint/bright%20dye.png"}],
        "buffers": [{"uri": "sail.bin", "byteLength": 60}], "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [-1, 0, 0], "max": [1, 2, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC2", "count": 3},
        ],
    });
    folder.file("assets/models/boat/sail.gltf", document.to_string()).file("assets/models/paint/bright dye.png", "");
    folder.file("assets/models/boat/sail.bin", floats.map(f32::to_le_bytes).as_flattened());
    image::RgbImage::from_pixel(2, 2, [255, 230, 0].into())
        .save(folder.path("assets/models/paint/bright dye.png"))
        .unwrap();
}

#[test]
fn a_gltf_is_drawn_with_the_files_beside_it_and_takes_the_armys_colour_where_asked() {
    let look = |model: &str| {
        let folder = with_model(model);
        write_sail(&folder);
        let picture = folder.shot("--look-at 0,0 --distance 14");
        let yellow = picture.pixels().filter(|pixel| pixel[0] > 120 && pixel[1] > 110 && pixel[2] < 30).count();
        (yellow, pixels_of(&picture, Team::Red).len())
    };
    let (plain, dyed) = (look(r#""sail.gltf""#), look(r#"(file: "boat/sail.gltf", team: "canvas")"#));
    assert!(plain.0 > 2000 && dyed.0 < 100 && dyed.1 > plain.1 + 2000, "{plain:?} {dyed:?}");
}

#[test]
fn a_file_that_a_gltf_needs_is_sought_only_among_the_models() {
    let folder = with_model(r#""sail.gltf""#);
    write_sail(&folder);
    let sound = fs::read_to_string(folder.path("assets/models/boat/sail.gltf")).unwrap();
    fs::rename(folder.path("assets/models/boat/sail.bin"), folder.path("sail.bin")).unwrap();
    for uri in ["sail.bin", "../../../sail.bin"] {
        let error = folder.file("assets/models/boat/sail.gltf", sound.replace("sail.bin", uri)).failure("check");
        assert!(error.contains("boat/sail.gltf") && error.contains(&format!("needs `{uri}`")), "{error}");
    }
}

#[test]
fn what_a_model_names_wrongly_is_a_check_error_that_lists_what_there_is() {
    let cases = [
        (r#""swordsmen.glb""#, "did you mean `swordsman.glb`?"),
        (r#"(file: "archer.glb", clips: (walk: "March"))"#, "`attack`, `brace`, `cast`, `cheer`, `die`"),
        (r#"(file: "archer.glb", team: ["tunic"])"#, "`leather`"),
        (r#"(file: "archer.glb", hide: "quiver")"#, "has no node `quiver`"),
        (r#"(file: "archer.glb", attachments: [(model: "arrow", joint: "rigth_hand")])"#, "did you mean `right_hand`?"),
        (r#"(file: "archer.glb", mount: (model: "troll", joint: "saddle"))"#, "`troll.glb` has no joint `saddle`"),
    ];
    for (model, help) in cases {
        let folder = with_model(model);
        let error = folder.failure("check");
        assert!(error.contains("units/mine.ron:1:") && error.contains(help), "{error}");
        folder.stdout("simulate test");
    }
    let folder = with_model(r#""knot""#);
    folder.file("assets/models/knot.ron", r#"(file: "archer.glb", mount: (model: "knot", joint: "head"))"#);
    assert!(folder.failure("check").contains("part of itself"));
}

#[test]
fn in_the_game_it_is_a_stand_in_and_a_message() {
    for model in [r#""lost.glb""#, r#"(file: "archer.glb", clips: (walk: "lost"))"#] {
        let folder = with_model(model);
        assert!(pixels_of(&folder.shot("--look-at 0,0 --distance 20"), Team::StandIn).len() > 500);
        let said = String::from_utf8(folder.run("shot test --out shot.png --size 64x64").stderr).unwrap();
        assert!(said.contains("units/mine.ron:1:") && said.contains("`lost"), "{said}");
    }
}

#[test]
fn scale_attachments_and_a_mount_change_the_figure() {
    let measure = |fields: &str| {
        let survey = survey(&with_model(&format!(r#"(file: "healer.glb", {fields})"#)), "mine");
        (number(&survey["height"]), number(&survey["triangles"][0]), number(&survey["stride"]))
    };
    let (plain, doubled) = (measure(""), measure("scale: 2"));
    assert!((doubled.0 / plain.0 - 2.0).abs() < 0.01 && (doubled.2 / plain.2 - 2.0).abs() < 0.02);
    let crowned = measure(r#"attachments: [(model: "banner", joint: "head", offset: (0, 1, 0))]"#);
    assert!(crowned.0 > 8.0 && crowned.1 > plain.1, "{crowned:?}");
    let borne = measure(r#"mount: (model: "troll", joint: "torso", offset: (0, 2, 0))"#);
    assert!(
        borne.0 > plain.0 + 3.0 && (borne.2 / plain.2 - 1.8).abs() < 0.1,
        "it goes at its mount's stride: {borne:?}"
    );
}

#[test]
fn every_shipped_unit_has_its_own_model_with_every_clip_and_feet_that_do_not_slide() {
    let surveys: Vec<Value> = serde_json::from_str(&Folder::empty().stdout("models --json")).unwrap();
    for (index, survey) in surveys.iter().enumerate() {
        assert!(surveys[..index].iter().all(|other| other["file"] != survey["file"]), "{survey}");
        for motion in ["idle", "walk", "run", "attack", "cast", "hit", "die", "cheer"] {
            assert_eq!(survey["clips"][motion], motion, "{survey}");
        }
        let triangles: Vec<f64> = survey["triangles"].as_array().unwrap().iter().map(number).collect();
        assert!(
            triangles.len() >= 3 && triangles.is_sorted_by(|a, b| a > b) && triangles[triangles.len() - 1] <= 24.0,
            "{survey}"
        );
        // Engines are on wheels, and a bat never sets foot on the ground.
        assert!(
            ["catapults", "ram", "siege_tower", "bats"].iter().any(|unit| survey["unit"] == *unit)
                || number(&survey["slip"]).max(number(&survey["run_slip"])) < 0.2,
            "{survey}"
        );
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn other_peoples_models_march_and_fight_unchanged() {
    let Some(models) = std::env::var_os("FLAGFALL_TEST_MODELS") else {
        return eprintln!("skipped: FLAGFALL_TEST_MODELS names no folder");
    };
    let folder = Folder::new();
    copy_folder(Path::new(&models), &folder.path("assets/models"));
    let knight = r#"file: "Knight.glb", scale: 0.75, team: "Knight_Body", hide: ["2H_Sword", "Badge_Shield"]"#;
    let soldier = r#"file: "character-soldier.glb", scale: 2.1, team: "body-mesh", attachments: [(model: "weapon-spear.glb", joint: "arm-right")]"#;
    let rider = format!(r#"{knight}, mount: (model: (file: "Horse.gltf", scale: 0.45), joint: "Torso")"#);
    let units = [("knight", knight, "Walking_A"), ("soldier", soldier, "walk"), ("rider", &rider, "Walking_A")];
    for (unit, model, _) in units {
        folder.unit(unit, &format!(r#"extends: "swordsmen", soldiers: 12, model: ({model})"#));
    }
    folder.stdout("check");
    for (unit, _, walk) in units {
        let survey = survey(&folder, unit);
        assert!(
            survey["clips"]["walk"] == walk
                && survey["clips"]["attack"].is_string()
                && survey["clips"]["die"].is_string(),
            "{survey}"
        );
        assert!(
            (1.5..3.5).contains(&number(&survey["height"])) && survey["triangles"].as_array().unwrap().len() >= 4,
            "{survey}"
        );
        folder.scenario(60.0, &[flag("a", unit, (-10.0, 0.0), &attack("b"))], &[flag("b", unit, (3.0, 0.0), "")]);
        let picture = folder.shot("--at 10 --look-at 0,0 --distance 14");
        let [red, blue, pawns] = [Team::Red, Team::Blue, Team::StandIn].map(|team| pixels_of(&picture, team).len());
        assert!(red > 200 && blue > 200 && pawns == 0, "{unit}: {red} {blue} {pawns}");
    }
}

#[test]
fn a_damaged_model_is_a_fault_and_never_a_panic() {
    let whole = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/models/banner.glb")).unwrap();
    let replaced = |old: &str, new: &str| {
        let at = whole.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        [&whole[..at], new.as_bytes(), &whole[at + old.len()..]].concat()
    };
    let damaged = [
        Vec::new(),
        b"glTF\x02\0\0\0\x04\0\0\0".to_vec(),
        whole[..whole.len() / 2].to_vec(),
        replaced("\"VEC3\"", "\"VEC2\""),
        replaced("\"count\":24", "\"count\":99"),
        replaced("\"children\":[1]", "\"children\":[0]"),
        replaced("\"rotation\"", "\"rotatiox\""),
    ];
    for bytes in damaged {
        let error = Folder::new().file("assets/models/mine.glb", bytes).failure("check");
        assert!(error.contains("assets/models/mine.glb") && error.contains("cannot be drawn"), "{error}");
    }
    Folder::new().file("assets/models/mine.glb", &whole).stdout("check");
}
