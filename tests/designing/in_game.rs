//! Hot reload and the inspector, in a real window.

use std::fs;

use crate::support::{
    Folder,
    desktop::{Control, Desktop, on_screen, troops},
    files_under, flag,
    picture::Team,
};

const FAULT: &str = "1 fault in the data";
const UNSAVED: &str = "Not yet saved";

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

pub fn open_inspector(desktop: &mut Desktop) {
    desktop.click(1, on_screen(0.1, 0.74));
    desktop.repeat_until("the inspector", |desktop| desktop.keys("F1"), |desktop| desktop.shows("Sandbox"));
}

pub fn open_unit_tab(desktop: &mut Desktop) {
    open_inspector(desktop);
    press_until(desktop, "Unit", "soldiers");
}

fn press_until(desktop: &mut Desktop, button: &str, words: &str) {
    desktop.repeat_until(words, |desktop| desktop.press(button), |desktop| desktop.shows(words));
}

/// Types a number into the box beside a label, and waits until that is what it holds.
fn type_number(desktop: &mut Desktop, label: &str, number: &str) {
    let click = |desktop: &mut Desktop| {
        let number_box = desktop.until(label, |desktop| desktop.number_beside(label));
        desktop.click(1, number_box.bounds.center());
    };
    desktop
        .repeat_until("the cursor", click, |desktop| desktop.number_beside(label).is_some_and(|found| found.has_focus));
    desktop.xdotool(&format!("type {number}"));
    desktop.keys("Return");
    wait_for_number(desktop, label, number);
}

fn wait_for_number(desktop: &mut Desktop, label: &str, number: &str) {
    let is_it = |found: &Control| !found.has_focus && found.value.as_deref() == Some(number);
    desktop.until(&format!("{label} {number}"), |desktop| desktop.number_beside(label).filter(is_it));
}

pub fn type_health(desktop: &mut Desktop, health: &str) {
    type_number(desktop, "health", health);
    desktop.see(UNSAVED);
}

pub fn wait_for_news(desktop: &mut Desktop) {
    desktop.see("Reloaded");
}

#[test]
fn a_broken_save_is_shown_until_it_is_mended() {
    let (folder, mut desktop) = anthill();
    folder.file("units/ants.ron", ants(200).replace("health", "helth"));
    desktop.see(FAULT);
    // As editors save that write a new file and move it into place.
    fs::rename(folder.file("units/.ants.tmp", ants(300)).path("units/.ants.tmp"), folder.path("units/ants.ron"))
        .unwrap();
    wait_for_news(&mut desktop);
    folder.file("assets/models/swordsman.glb", "not a model");
    desktop.see(FAULT);
    fs::remove_file(folder.path("assets/models/swordsman.glb")).unwrap();
    desktop.see_no(FAULT);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["flags"][0]["health"], 6000.0);
}

#[test]
fn the_inspector_edits_saves_and_will_not_overwrite() {
    let (folder, mut desktop) = anthill();
    open_unit_tab(&mut desktop);
    type_health(&mut desktop, "400");
    assert_eq!(folder.read("units/ants.ron"), ants(100));
    press_until(&mut desktop, "Save", "Saved ");
    assert_eq!(folder.read("units/ants.ron"), ants(400));

    type_health(&mut desktop, "500");
    folder.file("units/ants.ron", ants(7));
    desktop.see("has changed on disk. Discard");
    press_until(&mut desktop, "Save", "so it is left as it is");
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
    type_health(&mut desktop, "400");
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
    open_unit_tab(&mut desktop);
    type_number(&mut desktop, "soldiers", "43");
    desktop.see(UNSAVED);
    press_until(&mut desktop, "Save", "Saved ");
    desktop.keys("ctrl+q");
    desktop.result();

    assert!(!folder.path("units").exists());
    assert_eq!(files_under(&folder.path("share/flagfall")), [folder.path("share/flagfall/data/units/archers.ron")]);
    let mut elsewhere = folder.command("simulate first_command --until 0 --json");
    let said = String::from_utf8(elsewhere.current_dir(folder.path("share")).output().unwrap().stdout).unwrap();
    assert!(said.contains(r#""full_strength":43"#), "{said}");
}

#[test]
fn undo_takes_back_a_change_to_a_flag_and_then_one_to_its_unit() {
    let (folder, mut desktop) = anthill();
    desktop.press("Card 1");
    desktop.see("Details");
    desktop.repeat_until("the inspector", |desktop| desktop.keys("F1"), |desktop| desktop.shows("Sandbox"));
    press_until(&mut desktop, "Unit", "Changes are saved to");
    type_health(&mut desktop, "400");
    press_until(&mut desktop, "Sandbox", "Remove");
    press_until(&mut desktop, "Remove", "Bring back");

    press_until(&mut desktop, "Undo", "Remove");
    press_until(&mut desktop, "Unit", UNSAVED);
    press_until(&mut desktop, "Undo", "Changes are saved to");
    wait_for_number(&mut desktop, "health", "100");
    desktop.keys("ctrl+q");
    let result = desktop.result();
    assert_eq!((&result["flags"][0]["living"], &result["flags"][0]["health"]), (&20.into(), &2000.0.into()));
    assert_eq!(folder.read("units/ants.ron"), ants(100));
}
