//! A bad file gets a clear error and is left alone, and a stranger's can do no harm.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::{packed, tamper, unpacked};
use crate::support::{Folder, attack, files_under, flag};

fn recorded() -> Folder {
    let folder = Folder::new();
    let red = [flag("a", "necromancers", (-15.0, 0.0), ""), flag("b", "archers", (-30.0, 15.0), &attack("c"))];
    folder
        .war(20.0, ("", &red), ("", &[flag("c", "knights", (15.0, 0.0), "")]))
        .stdout("simulate test --until 8 --record good");
    folder
}

#[test]
fn each_kind_of_bad_file_is_named_and_left_untouched() {
    let folder = recorded();
    let (good, (header, _)) = (fs::read(folder.path("good")).unwrap(), unpacked(&folder, "good"));
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 0x10;
    let newer = String::from_utf8(header.clone()).unwrap().replace("\"version\":2", "\"version\":99");
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (b"Scenario(name: \"A\")".to_vec(), "not a Flagfall recording"),
        (good[..40].to_vec(), "cut short"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (flipped, "damaged"),
        ([newer.as_bytes(), b"whatever comes next"].concat(), "from a later Flagfall"),
        ([&good[..], &vec![0; 33 << 20]].concat(), "its contents are corrupt"),
        (packed(&header, &vec![b' '; 129 << 20]), "unpacks to more than the limit of 128 MiB"),
        (packed(&header, b"{}"), "missing field"),
        (
            packed(&header, format!(r#"{{"end": {{"flags": [{}"#, "{},".repeat(30_000)).as_bytes()),
            "limit of 20000 Flags",
        ),
    ] {
        folder.file("bad.flagfall", &bytes);
        for command in ["replay bad.flagfall --verify", "simulate bad.flagfall --record bad.flagfall"] {
            let error = folder.failure(command);
            assert!(error.contains("cannot open bad.flagfall") && error.contains(cause), "wanted `{cause}`: {error}");
        }
        assert!(fs::read(folder.path("bad.flagfall")).unwrap() == bytes);
    }
}

#[test]
fn a_path_in_a_recording_is_never_opened() {
    let folder = recorded();
    folder.file("outside.ron", "(name: \"Outside\", soldiers: 1, health: 1, speed: 1)");
    let unit =
        |text: &str| json!({"kind": "Unit", "id": "../../escaped", "layers": [[folder.path("outside.ron"), text]]});
    let before = files_under(folder.root());
    tamper(&folder, "good", |body| {
        body["setup"]["data"].as_array_mut().unwrap().push(unit(r#"(extends: "post", model: "../../outside.glb")"#))
    });
    folder.stdout("simulate good");
    assert_eq!((files_under(folder.root()), folder.read("outside.ron").contains("Outside")), (before, true));
    tamper(&folder, "good", |body| {
        body["setup"]["data"].as_array_mut().unwrap().push(unit(r#"(extends: "../outside")"#))
    });
    assert!(folder.failure("simulate good").contains("there is no unit `../outside`"));
}

fn leaves(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| leaves(item, format!("{path}/{index}"), all))
        }
        Value::Object(fields) => fields.iter().for_each(|(key, item)| leaves(item, format!("{path}/{key}"), all)),
        _ => {}
    }
    all.push(path);
}

#[test]
fn no_value_in_a_recording_can_cause_a_panic() {
    let folder = recorded();
    let ((header, good), mut dice) = (unpacked(&folder, "good"), Pcg64::seed_from_u64(3));
    let numbers = [
        json!(0),
        json!(1),
        json!(3),
        json!(200),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-1),
        json!(1e300),
        json!(-1e30),
    ];
    let places = ["/end", "/end", "/frames/0", "/frames/5", "/commands", "/events"].map(|root| {
        let mut all = Vec::new();
        leaves(good.pointer(root).unwrap(), root.into(), &mut all);
        all
    });
    let mut opened = 0;
    for round in 0..150 {
        let mut body = good.clone();
        // Every other one has to be taken from its track.
        body["setup"]["seed"] = (round % 2).into();
        for _ in 0..3 {
            let places = &places[dice.random_range(0..places.len())];
            match body.pointer_mut(&places[dice.random_range(0..places.len())]) {
                Some(value @ Value::Number(_)) => *value = numbers[dice.random_range(0..numbers.len())].clone(),
                Some(Value::String(text)) => *text = "\u{1b}[2J".into(),
                Some(Value::Array(items)) => drop(items.pop()),
                _ => {}
            }
        }
        let from = ["", "--from 5.5"][round / 2 % 2];
        let output = folder
            .file("bad", packed(&header, body.to_string().as_bytes()))
            .run(&format!("simulate bad {from} --until 12 --trace trace"));
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(matches!(output.status.code(), Some(0 | 1)) && !said.contains('\u{1b}'), "round {round}: {said}");
        opened += u32::from(output.status.success());
    }
    assert!(opened > 30, "only {opened} were opened");
}
