//! The warband's file, whatever befalls it.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    process::Stdio,
    thread::sleep,
    time::Duration,
};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{AUTO, EASY, small, values};
use crate::support::{Folder, checkout};

fn revision(save: &str) -> u64 {
    values(save, "revision")[0].parse().unwrap()
}

fn first_revision_told(told: &str) -> u64 {
    told.split_whitespace().next().unwrap().parse().unwrap()
}

/// A change is told once it has been saved, so the file may be one ahead of what was told, and never behind it.
#[test]
fn a_hundred_kills_lose_no_more_than_the_change_in_hand() {
    let folder = small(EASY);
    // So that it spends nearly all its time saving one change after another.
    folder
        .file("assets/progression/standard.ron", r#"(extends: "standard", first_practice: 100000, first_ranks: 1000)"#);
    folder.data("assets/skills", "lore", "most_ranks: 1000, modifiers: [(stat: Sight, add: 1)]");
    let (mut dice, mut saved) = (Pcg64::seed_from_u64(8), 0);
    for round in 0..100 {
        let mut game = folder.command(AUTO).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut output, mut told) = (BufReader::new(game.stdout.take().unwrap()), String::new());
        output.read_line(&mut told).unwrap();
        sleep(Duration::from_micros(dice.random_range(0..12_000)));
        game.kill().unwrap();
        output.read_to_string(&mut told).unwrap();
        assert_eq!(String::from_utf8_lossy(&game.wait_with_output().unwrap().stderr), "", "round {round}");
        assert_eq!(first_revision_told(&told), saved + 1, "round {round} did not go on from the save");
        let numbers = told.lines().filter_map(|line| line.split_whitespace().next()?.parse::<u64>().ok());
        let last = numbers.max().unwrap();
        saved = revision(&folder.read("warband.ron"));
        assert!((last..=last + 1).contains(&saved), "round {round}: {last} was told, and {saved} saved");
        if saved > 1200 {
            ["warband.ron", "warband.previous.ron"].iter().for_each(|file| fs::remove_file(folder.path(file)).unwrap());
            saved = 0;
        }
    }
}

#[test]
fn a_damaged_save_is_kept_and_the_one_before_it_is_used() {
    let folder = small(EASY);
    folder.stdout(AUTO);
    let good = folder.read("warband.ron");
    let damages = [
        good[..good.len() / 2].to_owned(),
        String::new(),
        good.replace("gold:", "gould:"),
        good.replace("accuracy: ", "accuracy: -"),
    ];
    for (damaged, number) in damages.iter().zip(1..) {
        let before = revision(&folder.read("warband.previous.ron"));
        let output = folder.file("warband.ron", damaged).run(AUTO);
        let warned = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && warned.contains("warband.ron:") && warned.contains("save before it"),
            "{warned}"
        );
        assert_eq!(first_revision_told(&String::from_utf8_lossy(&output.stdout)), before + 1);
        assert_eq!(folder.read(&format!("warband.damaged-{number}.ron")), *damaged);
    }
}

#[test]
fn a_later_releases_save_and_a_file_that_is_no_save_are_left_as_they_are() {
    for (text, cause) in
        [("(version: 4, warband: (wings: true))", "format version 4"), ("Dear diary", "warband.ron:1:")]
    {
        let folder = small(EASY);
        let error = folder.file("warband.ron", text).failure(AUTO);
        assert!(error.contains(cause), "{error}");
        assert_eq!(folder.read("warband.ron"), text);
    }
}

#[test]
fn what_has_left_the_data_is_told_of_and_stays_in_the_save() {
    let folder = small(&EASY.replace(r#"["hero"]"#, r#"["hero", "ghost"]"#));
    folder.data("assets/items", "relic", "slot: Banner").unit("ghost", r#"extends: "hero", items: ["relic"]"#);
    folder.stdout(AUTO);
    let before = folder
        .read("warband.ron")
        .replacen("gear: []", r#"gear: ["relic"]"#, 1)
        .replace("baggage: []", r#"baggage: ["relic"]"#);
    let folder = small(EASY);
    let output = folder.file("warband.ron", &before).run(AUTO);
    let (warned, after) = (String::from_utf8_lossy(&output.stderr), folder.read("warband.ron"));
    for trouble in [
        "1st hero: the data has no item `relic`",
        "1st ghost: the data has no unit `ghost`",
        "Baggage: the data has no item",
    ] {
        assert!(warned.contains(trouble), "{warned}");
    }
    assert!(output.status.success() && values(&after, "victories") == ["2"], "{after}");
    assert_eq!(after.matches("relic").count(), 3);
    for key in ["name", "experience", "skills", "record"] {
        assert_eq!(values(&after, key)[1], values(&before, key)[1]);
    }
}

#[test]
fn a_name_stays_text() {
    let folder = small(EASY);
    folder.stdout(AUTO);
    let name = r#"name: "\", health: 0) /* \u{1b}[2J""#;
    let told = folder.file("warband.ron", folder.read("warband.ron").replace(r#"name: "1st hero""#, name)).stdout(AUTO);
    assert!(
        told.contains("The march is won") && !told.contains('\u{1b}') && folder.read("warband.ron").contains(name),
        "{told}"
    );
}

#[test]
fn a_save_of_version_one_opens_whole() {
    let (folder, sample) = (Folder::empty(), fs::read_to_string(checkout("tests/campaign/version_1.ron")).unwrap());
    // No Flag can stir before the first battle runs out of time, so all that changes is what the camp and the winter do.
    let campaign = r#"(extends: "standard", time_limit: 1, hires: [], sale: 0, recruits: 0, shrine: 0, stops: 0)"#;
    let output = folder
        .file("assets/campaigns/standard.ron", campaign)
        .file("warband.ron", &sample)
        .run(&format!("{AUTO} --data ."));
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("warband.ron"));
    assert_eq!(first_revision_told(&String::from_utf8_lossy(&output.stdout)), revision(&sample) + 1);
    let after = folder.read("warband.ron");
    assert!(values(&sample, "name").len() > 3 && !after.contains("the data has no"));
    for key in ["name", "unit", "experience", "best_level"] {
        assert_eq!(values(&after, key), values(&sample, key), "{key}");
    }
    assert_eq!(
        values(&after, "gold"),
        values(&sample, "gold")[..1],
        "the other is the reward of its unfinished battle"
    );
    for (before, after) in values(&sample, "gear").into_iter().zip(values(&after, "gear")) {
        assert!(after.starts_with(before.trim_end_matches(']')), "{before} became {after}");
    }
}

#[test]
fn saves_that_differ_only_in_their_ending_share_nothing() {
    let folder = small(EASY);
    let told = ["slot.1", "slot.2", "slot"].map(|name| folder.run(&format!("campaign --auto --save {name}")));
    assert!(told.iter().all(|output| output.stdout == told[0].stdout && output.stderr.is_empty()));
    assert!(revision(&folder.read("slot.2.save.previous.ron")) > 0);
}
