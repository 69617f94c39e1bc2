//! The camp, under real input.

use std::fs;

use super::{EASY, small, values};
use crate::support::{
    Folder,
    desktop::{BATTLE, Control, Desktop, RESULTS},
};

const CAMP: &str = "Give up the march";
const SAVE: &str = "share/flagfall/warbands/standard.ron";

fn saved(folder: &Folder, key: &str) -> Option<String> {
    let save = fs::read_to_string(folder.path(SAVE)).ok()?;
    Some(values(&save, key).first()?.to_string())
}

fn open_camp(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("campaign --seed 1 --speed 8"));
    desktop.see(CAMP);
    desktop.focus();
    desktop
}

/// Takes the first road, lets the enemy come, and goes back to camp.
fn fight(desktop: &mut Desktop) {
    desktop.press("March");
    desktop.see(BATTLE);
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.press("To camp");
    desktop.see(CAMP);
}

#[test]
fn camp_battle_camp_and_then_the_same_warband_in_another_window() {
    let folder = small(EASY);
    let progress = || ["stage", "victories", "gold"].map(|key| saved(&folder, key).unwrap());
    let mut desktop = open_camp(&folder);
    assert_eq!(progress(), ["0", "0", "0"]);
    fight(&mut desktop);
    assert_eq!(progress(), ["1", "0", "57"]);
    desktop.keys("ctrl+q");
    desktop.result();

    fight(&mut open_camp(&folder));
    assert_eq!(progress(), ["0", "1", "118"]);
}

#[test]
fn a_battle_that_was_left_is_resumed_and_counts_after_a_flag_is_dismissed() {
    let folder = small(&EASY.replace(r#"["hero"]"#, r#"["hero", "hero"]"#));
    let mut desktop = open_camp(&folder);
    desktop.press("March");
    desktop.see(BATTLE);
    desktop.keys("ctrl+a h Escape Escape");
    desktop.press("Leave the battle");
    desktop.see(CAMP);
    desktop.press("Training");
    desktop.press("Dismiss");
    desktop.press("Dismiss: are you sure?");
    desktop.wait_for("the dismissal", |_| saved(&folder, "name").unwrap() == r#""2nd hero""#);
    desktop.press("Resume at 0:00");
    desktop.see(BATTLE);
    desktop.keys("space");
    desktop.wait_for("the victory", |_| saved(&folder, "stage").unwrap() == "1");
    assert_eq!(["gold", "engagements"].map(|key| saved(&folder, key).unwrap()), ["57", "[]"]);
    assert!(saved(&folder, "record").unwrap().contains("battles: 1, victories: 1"));
}

#[test]
fn a_battle_left_in_version_one_counts_after_training_even_when_it_is_won_elsewhere() {
    const LEFT: &str = "share/flagfall/recordings/left.flagfall";
    let folder = small(EASY);
    folder
        .file(SAVE, include_str!("version_1_left_battle.ron"))
        .file(LEFT, include_bytes!("version_1_left_battle.flagfall"));
    let mut desktop = open_camp(&folder);
    desktop.press("Training");
    let skill = desktop.find("Arms").bounds.center();
    let is_beside =
        |control: &Control| control.name.starts_with("+1") && (control.bounds.center().y - skill.y).abs() < 5.0;
    desktop.click(1, desktop.controls().into_iter().find(is_beside).unwrap().bounds.center());
    desktop.wait_for("the new skill", |_| saved(&folder, "skills").unwrap().contains("arms"));
    drop(desktop);

    folder.stdout(&format!("simulate {LEFT} --record share/flagfall/recordings/won.flagfall"));
    // As if the Flag had marched with 10 of 12 soldiers, and had taken on recruits since.
    folder.file("units/hero.ron", folder.read("units/hero.ron").replace("soldiers: 10", "soldiers: 12"));
    folder.file(SAVE, folder.read(SAVE).replace("fit: 10", "fit: 12"));
    drop(open_camp(&folder));
    let expected = ["1", "57", "12", "0", r#"{"arms": 1}"#];
    assert_eq!(["stage", "gold", "fit", "wounded", "skills"].map(|key| saved(&folder, key).unwrap()), expected);
}
