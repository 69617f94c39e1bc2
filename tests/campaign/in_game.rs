//! The camp, under real input.

use std::fs;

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
