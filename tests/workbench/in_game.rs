//! Hot reload and the inspector, in a real window.

use std::fs;

use bevy::math::Vec2;
use image::RgbImage;

use crate::support::{
    Folder,
    desktop::{Desktop, troops},
    files_under, flag,
    picture::Team,
};

const FAULT: [u8; 3] = [255, 148, 102];
const NEWS: [u8; 3] = [153, 235, 204];
const UNSAVED: [u8; 3] = [255, 214, 92];
/// Where the bulletin is, and the line on the state of a unit's file.
const BULLETIN: [u32; 4] = [200, 102, 550, 110];
const STATE: [u32; 4] = [560, 120, 940, 138];

fn shows(colour: [u8; 3], [left, top, right, bottom]: [u32; 4]) -> impl Fn(&RgbImage) -> bool {
    move |picture| {
        let pixels = (left..right).flat_map(|x| (top..bottom).map(move |y| picture.get_pixel(x, y).0));
        pixels.filter(|pixel| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 30)).count() > 12
    }
}

pub fn ants(health: u32) -> String {
    format!("// Small, but many.\nUnit(\n    extends: \"foot\",\n    health: {health}, // each\n)\n")
}

/// Paused, with twenty ants.
pub fn anthill() -> (Folder, Desktop) {
    let folder = Folder::new();
    let (red, blue) = (flag("r1", "ants", (-30.0, 0.0), ""), flag("b1", "gun", (30.0, 0.0), ""));
    let armies = format!(
        r#"[(name: "Red", commander: Player, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{blue}])]"#
    );
    folder.data(
        "assets/scenarios",
        "test",
        &format!(r#"battlefield: "plain", rules: "bare", time_limit: 40, armies: {armies}"#),
    );
    let mut desktop = Desktop::start(folder.file("units/ants.ron", ants(100)).command("play test --speed 4"));
    desktop.wait_for("the ants", |picture| troops(picture, Team::Red).len() > 100);
    desktop.focus();
    (folder, desktop)
}

pub fn open_unit_tab(desktop: &mut Desktop) {
    desktop.click(1, Vec2::new(100.0, 400.0));
    desktop.press_until(
        "the inspector",
        |desktop| desktop.keys("F1"),
        |picture| picture.get_pixel(930, 380).0 == [27; 3],
    );
    desktop.press_until(
        "the unit's values",
        |desktop| desktop.click(1, Vec2::new(721.0, 57.0)),
        shows([60; 3], [622, 184, 660, 198]),
    );
}

pub fn type_health(desktop: &mut Desktop, keys: &str) {
    let is_edited = shows([0, 92, 128], [622, 184, 660, 198]);
    desktop.press_until("the cursor", |desktop| desktop.click(1, Vec2::new(639.0, 191.0)), &is_edited);
    desktop.keys(keys);
    desktop.wait_for("the digits", |picture| !is_edited(picture));
    desktop.keys("Return");
    desktop.wait_for("the unsaved change", shows(UNSAVED, STATE));
}

pub fn wait_for_news(desktop: &mut Desktop) {
    desktop.wait_for("the news", shows(NEWS, BULLETIN));
}

#[test]
fn a_broken_save_is_shown_until_it_is_mended() {
    let (folder, mut desktop) = anthill();
    folder.file("units/ants.ron", ants(200).replace("health", "helth"));
    desktop.wait_for("the fault", shows(FAULT, BULLETIN));
    // As editors save that write a new file and move it into place.
    fs::rename(folder.file("units/.ants.tmp", ants(300)).path("units/.ants.tmp"), folder.path("units/ants.ron"))
        .unwrap();
    wait_for_news(&mut desktop);
    folder.file("assets/models/swordsman.glb", "not a model");
    desktop.wait_for("the model's fault", shows(FAULT, BULLETIN));
    fs::remove_file(folder.path("assets/models/swordsman.glb")).unwrap();
    wait_for_news(&mut desktop);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["flags"][0]["health"], 6000.0);
}

#[test]
fn the_inspector_edits_saves_and_will_not_overwrite() {
    let (folder, mut desktop) = anthill();
    let save = |desktop: &Desktop| desktop.click(1, Vec2::new(706.0, 109.0));
    open_unit_tab(&mut desktop);
    type_health(&mut desktop, "4 0 0");
    assert_eq!(folder.read("units/ants.ron"), ants(100));
    desktop.press_until("word of the save", save, shows(NEWS, STATE));
    assert_eq!(folder.read("units/ants.ron"), ants(400));

    type_health(&mut desktop, "5 0 0");
    folder.file("units/ants.ron", ants(7));
    desktop.wait_for("word of the conflict", shows(FAULT, STATE));
    let conflict = desktop.screenshot();
    let has_changed = |picture: &RgbImage| (560..940).any(|x| picture.get_pixel(x, 129) != conflict.get_pixel(x, 129));
    desktop.press_until("the refusal", save, has_changed);
    assert_eq!(folder.read("units/ants.ron"), ants(7));
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["flags"][0]["health"], 10_000.0);
}

#[test]
fn unsaved_edits_are_back_in_the_next_run_unless_the_file_has_changed() {
    let (folder, mut desktop) = anthill();
    let health =
        || Desktop::start(folder.command("play test --speed 8 --unattended")).result()["flags"][0]["health"].take();
    open_unit_tab(&mut desktop);
    type_health(&mut desktop, "4 0 0");
    desktop.keys("ctrl+q");
    desktop.result();
    assert_eq!(folder.read("units/ants.ron"), ants(100));
    assert_eq!(health(), 7200.0);

    folder.file("units/ants.ron", ants(300));
    assert_eq!(health(), 5200.0);
    let kept = files_under(&folder.path("share/flagfall/unsaved"));
    assert!(fs::read_to_string(&kept[0]).unwrap().contains("health: 400, // each"));
}

#[test]
fn with_no_data_folder_save_writes_where_the_game_loads_from_anywhere() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("play first_command"));
    desktop.wait_for("the army", |picture| troops(picture, Team::Red).len() > 100);
    desktop.focus();
    // The path takes a second line, so the box at the usual place is that of `soldiers`.
    open_unit_tab(&mut desktop);
    let is_edited = shows([0, 92, 128], [622, 178, 660, 192]);
    desktop.press_until("the cursor", |desktop| desktop.click(1, Vec2::new(639.0, 186.0)), &is_edited);
    desktop.keys("4 3 Return");
    desktop.wait_for("the unsaved change", shows(UNSAVED, STATE));
    desktop.press_until("word of the save", |desktop| desktop.click(1, Vec2::new(706.0, 109.0)), shows(NEWS, STATE));
    desktop.keys("ctrl+q");
    desktop.result();

    assert!(!folder.path("units").exists());
    assert_eq!(files_under(&folder.path("share/flagfall")), [folder.path("share/flagfall/data/units/archers.ron")]);
    let mut elsewhere = folder.command("simulate first_command --until 0 --json");
    let said = String::from_utf8(elsewhere.current_dir(folder.path("share")).output().unwrap().stdout).unwrap();
    assert!(said.contains(r#""full_strength":43"#), "{said}");
}
