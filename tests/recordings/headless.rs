//! Recording, verifying and resuming with no window.

use std::fs;

use serde_json::Value;

use super::{tamper, unpacked};
use crate::support::{Folder, assert_near, attack, bystander, checkout, files_under, flag, number};

#[test]
fn a_recording_needs_none_of_its_data_and_names_no_path() {
    let (modded, stranger) = (Folder::new(), Folder::empty());
    modded
        .unit("knights", r#"extends: "knights", health: 90, model: "private.glb""#)
        .file("assets/scenarios/secret.ron", fs::read(checkout("assets/scenarios/ridge.ron")).unwrap());
    let mut record = modded.command("simulate crossing --seed 4 --json --record");
    let fought: Value = serde_json::from_slice(
        &record.arg(stranger.path("battle")).arg("--data").arg(modded.root()).output().unwrap().stdout,
    )
    .unwrap();
    assert_eq!(fought["hash"], modded.json("simulate crossing --seed 4")["hash"], "recording must change nothing");
    assert_ne!(fought["hash"], stranger.json("simulate crossing --seed 4")["hash"]);

    stranger.unit("spearmen", r#"extends: "spearmen", health: 1"#);
    assert!(stranger.stdout("replay battle --verify").contains(&format!("all {} ticks", fought["ticks"])));
    assert_eq!(stranger.json("simulate battle"), fought);
    let body = unpacked(&stranger, "battle").1.to_string();
    assert!(!body.contains(modded.root().to_str().unwrap()) && !body.contains("secret"));
}

#[test]
fn resuming_gives_the_hash_of_never_having_stopped() {
    let folder = Folder::empty();
    for (scenario, stops) in [("barrows --difficulty hard", [0.0, 31.3, 58.05]), ("siege", [12.0, 95.2, 130.05])] {
        let whole = folder.json(&format!("simulate {scenario} --seed 2 --record whole.flagfall"));
        let mut from = format!("{scenario} --seed 2");
        for stop in stops {
            let part = folder.json(&format!("simulate {from} --until {stop} --record part.flagfall"));
            assert_eq!((&part["ended"], number(&part["seconds"])), (&Value::Null, stop));
            assert_eq!(folder.json(&format!("simulate whole.flagfall --from {stop} --until {stop}")), part);
            from = "part.flagfall".into();
        }
        assert_eq!(folder.json("simulate part.flagfall --record part.flagfall"), whole, "{scenario}");
        assert_eq!(folder.json("simulate whole.flagfall --from 40"), whole, "{scenario}");
        folder.stdout("replay part.flagfall --verify");
    }
}

/// As if a later release dealt damage differently. The first shot is fired at 5 s.
fn recorded_by_another_release(until: f64) -> (Folder, Value) {
    let folder = Folder::new();
    folder.unit("gun", r#"extends: "foot", health: 50, attacks: [(name: "Gun", damage: "1d6", cooldown: 1, range: 40, ammo: 30, status: "poison")]"#);
    let orders = r#"orders: [Stance(stance: "defensive"), Move(to: (-40, 60)), Move(to: (100, 60))]"#;
    let red = [flag("walker", "foot", (-60.0, 60.0), orders), flag("gunner", "gun", (-26.0, 0.0), &attack("mark"))];
    folder.unit("mark", r#"extends: "foot", health: 300"#).scenario(
        600.0,
        &red,
        &[flag("mark", "mark", (26.0, 0.0), "")],
    );
    let stood = folder.json(&format!("simulate test --until {until} --record old.flagfall"));
    tamper(&folder, "old.flagfall", |body| {
        *body = serde_json::from_str(&body.to_string().replace(r#"\"1d6\""#, r#"\"1d6+1\""#)).unwrap()
    });
    (folder, stood)
}

#[test]
fn verify_names_the_first_tick_and_flag_that_differ() {
    let (folder, _) = recorded_by_another_release(12.0);
    let first_shot =
        folder.simulate("test --until 12").events.into_iter().find(|event| event["type"] == "attack").unwrap();
    let tick = (number(&first_shot["time"]) / 0.05).round() + 1.0;
    let error = folder.failure("replay old.flagfall --verify");
    assert!(
        error.contains(&format!("first differs at tick {tick} ")) && error.trim_end().ends_with("in Flag `mark`"),
        "{error}"
    );
    assert_eq!(folder.json("replay old.flagfall --verify")["difference"]["flags"][0], "mark");
}

#[track_caller]
fn assert_stand_alike(resumed: &Value, stood: &Value) {
    assert_eq!(resumed["seconds"], stood["seconds"]);
    assert_eq!(resumed["flags"].as_array().unwrap().len(), stood["flags"].as_array().unwrap().len());
    for (flag, was) in resumed["flags"].as_array().unwrap().iter().zip(stood["flags"].as_array().unwrap()) {
        for key in ["id", "army", "unit", "living", "full_strength", "wounded", "at", "state"] {
            assert_eq!(flag[key], was[key], "{key} of {}", was["id"]);
        }
        assert_near(number(&flag["health"]), number(&was["health"]), 1e-6);
        assert_near(number(&flag["facing"]), number(&was["facing"]), 0.002);
    }
}

#[test]
fn a_save_that_no_longer_comes_out_the_same_resumes_as_it_stood() {
    let (folder, stood) = recorded_by_another_release(12.35);
    let output = folder.run("simulate old.flagfall --until 12.35 --json");
    assert!(String::from_utf8_lossy(&output.stderr).contains("Its track is used instead"));
    assert_stand_alike(&serde_json::from_slice(&output.stdout).unwrap(), &stood);

    let rest = folder.simulate("old.flagfall --until 200 --record new.flagfall");
    let shots =
        |events: &[Value]| events.iter().filter(|event| event["attack"] == "Gun" && event["type"] == "attack").count();
    assert_eq!(
        shots(&rest.events) + shots(&folder.simulate("test --until 12.35").events),
        30,
        "it keeps its ammunition and its order"
    );
    assert_eq!(rest.result["flags"][0]["at"], serde_json::json!([100.0, 60.0]));
    folder.stdout("replay new.flagfall --verify");

    // Any moment of its track can be taken up too, to the nearest tenth of a metre or of a soldier.
    let (then, truly) =
        (folder.json("simulate old.flagfall --from 9.5 --until 9.5"), folder.json("simulate test --until 9.5"));
    assert_near(number(&then["flags"][0]["at"][0]), number(&truly["flags"][0]["at"][0]), 0.11);
    assert_near(number(&then["flags"][2]["living"]), number(&truly["flags"][2]["living"]), 1.0);
}

/// Each sample lies beside what `simulate --json` said when it was made. Neither may ever be changed.
#[test]
fn a_sample_of_every_format_version_opens() {
    let samples = files_under(&checkout("tests/recordings/samples"));
    let samples: Vec<_> = samples.iter().filter(|file| file.extension().unwrap() == "flagfall").collect();
    let (folder, mut versions) = (Folder::empty(), Vec::new());
    let version_of = |file| serde_json::from_slice::<Value>(&unpacked(&folder, file).0).unwrap()["version"].clone();
    for sample in samples {
        let stood: Value = serde_json::from_slice(&fs::read(sample.with_extension("json")).unwrap()).unwrap();
        let resume = format!("simulate sample.flagfall --until {}", stood["seconds"]);
        folder.file("sample.flagfall", fs::read(sample).unwrap());
        versions.push(version_of("sample.flagfall"));
        assert_stand_alike(&folder.json(&resume), &stood);
        // And by its track, whether or not today's code needs that.
        tamper(&folder, "sample.flagfall", |body| body["setup"]["seed"] = 999.into());
        assert_eq!(folder.json("replay sample.flagfall --verify")["same"], false);
        assert_stand_alike(&folder.json(&resume), &stood);
        assert_eq!(folder.json("simulate sample.flagfall --from 30 --until 30")["seconds"], 30.0);
        assert!(folder.json("simulate sample.flagfall")["ended"].is_string());
    }
    folder.stdout("simulate ambush --until 1 --record today");
    assert!(versions.contains(&version_of("today")), "the current version needs a sample");
}

#[test]
fn simulate_never_writes_over_what_it_would_lose() {
    let (folder, _) = recorded_by_another_release(6.0);
    folder.stdout("simulate test --until 6 --record good.flagfall");
    let contents = || {
        ["old.flagfall", "good.flagfall", "assets/scenarios/test.ron"].map(|file| fs::read(folder.path(file)).unwrap())
    };
    let before = contents();
    for (arguments, cause) in [
        ("old.flagfall --record ./old.flagfall", "would be lost"),
        ("good.flagfall --from 2 --record good.flagfall", "would be lost"),
        ("good.flagfall --events ./good.flagfall", "would be written over"),
        ("assets/scenarios/test.ron --record assets/scenarios/test.ron", "would be written over"),
        ("test --events ./new.flagfall --record new.flagfall", "the same file"),
        ("good.flagfall --from 7", "from 0 to 6 s"),
        ("good.flagfall --until 5", "`--from` goes back"),
    ] {
        assert!(
            folder.failure(&format!("simulate {arguments}")).contains(cause) && contents() == before,
            "{arguments}"
        );
    }
}

#[test]
fn a_save_from_before_the_first_tick_holds_what_was_done_then() {
    let folder = Folder::empty();
    folder.stdout("simulate ambush --until 0 --record early.flagfall");
    tamper(&folder, "early.flagfall", |body| {
        let unit = serde_json::json!({"kind": "Unit", "id": "new", "layers": [["new.ron", "(extends: \"trolls\")"]]});
        let spawn = serde_json::json!({"Spawn": {"unit": "new", "army": 0, "place": {"to": [0, 0]}}});
        for command in [serde_json::json!({"Reload": [unit]}), spawn] {
            body["commands"].as_array_mut().unwrap().push(serde_json::json!([0, "Between", command]));
        }
    });
    let stood = folder.json("simulate early.flagfall --until 0 --record again.flagfall");
    assert_eq!(stood["flags"].as_array().unwrap().last().unwrap()["unit"], "new");
    assert_eq!(folder.json("simulate again.flagfall --until 0"), stood);
}

#[test]
fn the_odds_follow_the_moment() {
    let folder = Folder::new();
    let army = |name, x| [flag(name, "axemen", (x, 0.0), "")];
    let whole = folder
        .war(600.0, ("", &army("r", -15.0)), ("", &army("b", 15.0)))
        .json("simulate test --record whole.flagfall");
    let wins = |from: f64| {
        let odds = folder.json(&format!("simulate whole.flagfall --from {from} --odds 40"));
        number(
            &odds["sides"].as_array().unwrap().iter().find(|side| side["armies"][0] == whole["winner"]).unwrap()["wins"],
        )
    };
    assert!((8.0..=32.0).contains(&wins(0.0)));
    assert_eq!(wins(number(&whole["seconds"]) - 1.0), 40.0);
}

#[test]
fn ten_minutes_of_forty_flags_are_under_a_megabyte() {
    let bench = Folder::empty().json("bench --recording");
    assert!(bench["flags"] == 40 && bench["seconds"] == 600.0 && number(&bench["bytes"]) < 1e6, "{bench}");
}

#[test]
fn a_recording_that_cannot_be_written_is_refused_before_the_battle() {
    let folder = Folder::empty();
    let error = folder.file("file", "").failure("simulate ambush --until 5 --record file/battle");
    assert!(error.contains("cannot write file/battle"), "{error}");
}

#[test]
fn a_flag_that_comes_again_counts_all_the_soldiers_that_it_has_had() {
    let folder = Folder::new();
    folder.data(
        "assets/abilities",
        "call",
        r#"target: Caster, aura: true, cooldown: 1, summon: (unit: "men", lasts: 3)"#,
    );
    folder.unit("men", "soldiers: 5, health: 1, speed: 0").unit("caller", r#"extends: "post", abilities: ["call"]"#);
    let red = [flag("a", "gun", (-30.0, 0.0), ""), flag("c", "caller", (-150.0, 80.0), "")];
    let blue = [flag("b", "men", (30.0, 0.0), "respawn: (after: 1, times: 2)"), bystander()];
    folder.scenario(10.0, &red, &blue).stdout("simulate test --record all.flagfall --events events.jsonl");
    // One summons every 3 s of the 10.
    assert_eq!(folder.json_lines("events.jsonl").iter().filter(|event| event["type"] == "summoned").count(), 4);
    let flags = unpacked(&folder, "all.flagfall").1["end"]["flags"].take();
    let had =
        |name| flags.as_array().unwrap().iter().find(|flag| flag["name"] == name).unwrap()["tally"]["had"].clone();
    assert_eq!([had("b"), had("c/1")], [3 * 5, 4 * 5]);
}

#[test]
fn a_battle_that_unpacks_to_more_than_128_mib_is_saved_and_opens() {
    let folder = Folder::new();
    // JSON spends six bytes on each of these, and they pack to almost nothing.
    let comment = "\u{1}".repeat(4_000_000);
    for number in 0..6 {
        folder.file(&format!("units/wordy_{number}.ron"), format!("// {comment}\n(extends: \"post\")"));
    }
    folder.scenario(5.0, &[flag("a", "gun", (-30.0, 0.0), "")], &[flag("b", "wordy_5", (30.0, 0.0), "")]);
    let stood = folder.json("simulate test --until 3 --record large.flagfall");
    assert_eq!(folder.json("simulate large.flagfall --until 3"), stood);
}
