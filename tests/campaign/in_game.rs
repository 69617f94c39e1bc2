//! The camp, under real input.

use std::fs;

use bevy::math::Vec2;
use image::RgbImage;

use super::{EASY, small, values};
use crate::support::{
    Folder,
    desktop::{Desktop, is_paper, shows_result, spot},
};

const SAVE: &str = "share/flagfall/warbands/standard.ron";

fn saved(folder: &Folder, key: &str) -> Option<String> {
    let save = fs::read_to_string(folder.path(SAVE)).ok()?;
    Some(values(&save, key).first()?.to_string())
}

/// Its sheet is wider even than the results'.
fn shows_camp(picture: &RgbImage) -> bool {
    [26, 1254].into_iter().all(|x| [200, 560].into_iter().all(|y| is_paper(picture, spot(x, y))))
}

fn open_camp(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("campaign --seed 1 --speed 8"));
    desktop.wait_for("the camp", shows_camp);
    desktop.focus();
    desktop
}

/// Takes the first road, lets the enemy come, and goes back to camp.
fn fight(desktop: &mut Desktop) {
    desktop.click(1, spot(1196, 232));
    desktop.wait_for("the deployment", |picture| !shows_camp(picture) && is_paper(picture, spot(455, 20)));
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
    desktop.click(1, spot(1080, 526));
    desktop.wait_for("the camp", shows_camp);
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

fn pixels(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Opens the first Flag's training.
fn open_training(desktop: &mut Desktop) {
    desktop.click(1, pixels(100, 110));
    desktop.wait_for("the Dismiss button", |picture| !is_paper(picture, pixels(622, 98)));
}

#[test]
fn a_battle_that_was_left_is_resumed_and_counts_after_a_flag_is_dismissed() {
    let folder = small(&EASY.replace(r#"["hero"]"#, r#"["hero", "hero"]"#));
    let mut desktop = open_camp(&folder);
    let shows_battle = |picture: &RgbImage| !shows_camp(picture) && is_paper(picture, spot(455, 20));
    desktop.click(1, spot(1196, 232));
    desktop.wait_for("the deployment", shows_battle);
    desktop.keys("ctrl+a h Escape Escape");
    desktop.wait_for("the battle's menu", |picture| is_paper(picture, pixels(690, 380)));
    desktop.click(1, pixels(344, 336));
    desktop.wait_for("the camp", shows_camp);
    open_training(&mut desktop);
    desktop.press_until(
        "the dismissal",
        |desktop| desktop.xdotool("mousemove 602 102 click --repeat 2 --delay 1000 1"),
        |_| saved(&folder, "name").unwrap() == r#""2nd hero""#,
    );
    desktop.click(1, pixels(706, 110));
    desktop.wait_for("the battle", shows_battle);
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
    open_training(&mut desktop);
    desktop.click(1, pixels(601, 318));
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
