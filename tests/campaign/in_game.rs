//! The camp, under real input.

use std::fs;

use super::{EASY, easy_stages, small, values};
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
    desktop.press("Back");
    desktop.see("Resume the battle");
    desktop.press("Campaign");
    desktop.see("Unfinished");
    desktop.press("Training");
    desktop.press("Dismiss");
    desktop.press("Dismiss: are you sure?");
    desktop.wait_until("the dismissal", || saved(&folder, "name").unwrap() == r#""2nd hero""#);
    desktop.press("Map");
    desktop.press("Resume at 0:00");
    desktop.see(BATTLE);
    desktop.keys("space");
    desktop.wait_until("the victory", || saved(&folder, "stage").unwrap() == "1");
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
    desktop.wait_until("the new skill", || saved(&folder, "skills").unwrap().contains("arms"));
    drop(desktop);

    folder.stdout(&format!("simulate {LEFT} --record share/flagfall/recordings/won.flagfall"));
    // As if the Flag had marched with 10 of 12 soldiers, and had taken on recruits since.
    folder.file("units/hero.ron", folder.read("units/hero.ron").replace("soldiers: 10", "soldiers: 12"));
    folder.file(SAVE, folder.read(SAVE).replace("fit: 10", "fit: 12"));
    drop(open_camp(&folder));
    let expected = ["1", "57", "12", "0", r#"{"arms": 1}"#];
    assert_eq!(["stage", "gold", "fit", "wounded", "skills"].map(|key| saved(&folder, key).unwrap()), expected);
}

#[test]
fn the_spoils_are_shown_and_a_choice_a_perk_and_a_refill_are_each_undone() {
    let stages =
        easy_stages(2).replacen("points: 100,", "points: 100, level: 4,", 1).replace("100)]", "100, size: 2)]");
    let folder = small(&format!("encounters: 1, {stages}"));
    folder.data(
        "assets/encounters",
        "toll",
        r#"text: "A toll.", weight: 1000, choices: [(name: "Pay up", gold: -0.2)]"#,
    );
    let mut desktop = open_camp(&folder);
    desktop.press("Field 2");
    desktop.press("March");
    desktop.see(BATTLE);
    desktop.keys("space");
    desktop.see("100 as a reward");
    desktop.see("Level 2: a new perk");
    desktop.press("To camp");
    let state = || ["gold", "fit", "perks", "lanes"].map(|key| saved(&folder, key).unwrap_or_default());
    let before = state();
    assert_eq!(before[..3], ["100", "10", ""]);
    assert!(folder.read(SAVE).contains("lanes: [\n            1,"));

    desktop.repeat_until("the toll to be paid", |desktop| desktop.press("Pay up"), |desktop| desktop.shows("80 gold"));
    let refill = desktop.find("Refill all for 50 gold").bounds.center();
    desktop.xdotool(&format!("mousemove {} {}", refill.x as u32, refill.y as u32));
    desktop.see("Your points: 100 before, 200 after");
    desktop.click(1, refill);
    desktop.see("30 gold");
    desktop.press("Perks and gear");
    desktop.see("Choose a perk");
    let is_a_perk = |control: &Control| ["Venom", "Sunder", "Bonesetters", "Last stand"].contains(&&*control.name);
    desktop.click(1, desktop.controls().into_iter().find(is_a_perk).unwrap().bounds.center());
    desktop.see("for each 100 it loses");
    assert!(state()[..2] == ["30", "20"] && !state()[2].is_empty(), "{:?}", state());
    for _ in 0..3 {
        let revision = saved(&folder, "revision");
        desktop.press("Undo");
        desktop.wait_until("the change to be undone", || saved(&folder, "revision") != revision);
    }
    assert_eq!(state(), before);
    desktop.press("Map");
    desktop.see("Pay up");
}

#[test]
fn a_broken_enemy_is_pursued_for_his_gold_or_let_go() {
    let gold_after = |choice: &str| {
        let folder = small(&easy_stages(2).replace("gold: 0", "gold: 0.5"));
        let campaign = folder.read("assets/campaigns/standard.ron").replace(r#"rules: "bare","#, "");
        folder.file("assets/campaigns/standard.ron", campaign);
        folder.unit("straw", r#"extends: "hero", morale: -50, speed: 0.5"#);
        let mut desktop = open_camp(&folder);
        desktop.press("March");
        desktop.see(BATTLE);
        desktop.keys("space");
        desktop.press(choice);
        desktop.see(RESULTS);
        saved(&folder, "gold").unwrap()
    };
    assert_eq!(["Pursue", "End the battle"].map(gold_after), ["150", "100"]);
}

#[test]
fn the_before_and_after_of_a_great_army_fits_beside_the_buttons() {
    let folder = Folder::new();
    let fields = r#"extends: "standard", gold: 900, stages: [(points: 6700, reward: 100, levies: 6400)]"#;
    folder.data("assets/campaigns", "late", fields);
    let mut desktop = Desktop::start(folder.command("campaign late --seed 3 --faction crown"));
    desktop.see(CAMP);
    desktop.focus();
    desktop.press("Hire");
    let hire = desktop.find("Hire for 150 gold").bounds.center();
    desktop.xdotool(&format!("mousemove {} {}", hire.x as u32, hire.y as u32));
    let is_the_line = |control: &Control| control.name.contains("raw levies after");
    let line = desktop.until("the preview", |desktop| desktop.controls().into_iter().find(is_the_line));
    assert!(line.bounds.max.x < desktop.find(CAMP).bounds.min.x, "{} ends at {}", line.name, line.bounds.max.x);
}
