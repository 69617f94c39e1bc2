//! The editor, and a story on the screen.

use bevy::math::Vec2;

use crate::support::{
    Folder, bystander,
    desktop::{BATTLE, Desktop, RESULTS},
    flag,
};

/// By its share of the way across the editor's picture, and down it.
fn on_field(desktop: &mut Desktop, across: f32, down: f32) -> Vec2 {
    let bounds = desktop.find("The field").bounds;
    bounds.min + bounds.size() * Vec2::new(across, down)
}

/// egui can miss a click in a slow frame, so the button is pressed until these words show.
fn press_for(desktop: &mut Desktop, button: &str, words: &str) {
    desktop.repeat_until(words, |desktop| desktop.press(button), |desktop| desktop.shows(words));
}

fn drag(desktop: &mut Desktop, from: (f32, f32), to: (f32, f32)) {
    let [from, to] = [from, to].map(|(across, down)| on_field(desktop, across, down));
    desktop.drag(1, from, to);
}

fn place_flag(desktop: &mut Desktop, across: f32, down: f32, words: &str) {
    let at = on_field(desktop, across, down);
    desktop.click(1, at);
    desktop.see(words);
}

#[test]
fn a_river_crossing_is_made_with_the_mouse_tried_saved_and_played_from_the_menu() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("menu"));
    desktop.focus();
    press_for(&mut desktop, "Editor", "Red: this army has no Flags");
    press_for(&mut desktop, "River", "the way that it flows");
    drag(&mut desktop, (0.5, 0.03), (0.5, 0.97));
    desktop.see("Zone of river");
    press_for(&mut desktop, "Flags", "Click for one Flag");
    place_flag(&mut desktop, 0.25, 0.5, "Flag of Red");
    place_flag(&mut desktop, 0.75, 0.5, "spearmen_2");
    press_for(&mut desktop, "Give to Blue", "Flag of Blue");
    press_for(&mut desktop, "Must be slain", "Red wins by destroying");
    desktop.see("Red cannot reach any enemy");
    press_for(&mut desktop, "Bridge", "Click on a river");
    let river = on_field(&mut desktop, 0.5, 0.5);
    desktop.click(1, river);
    desktop.see("No faults");
    press_for(&mut desktop, "Flags", "Click for one Flag");
    place_flag(&mut desktop, 0.5, 0.35, "on impassable ground");
    press_for(&mut desktop, "Save", "cannot be saved with 1 fault");
    desktop.keys("ctrl+z");
    desktop.see("No faults");
    place_flag(&mut desktop, 0.2, 0.65, "spearmen_3");
    press_for(&mut desktop, "Come as a relief", "A horn sounds.");

    desktop.keys("F5");
    desktop.press("Begin");
    desktop.see("A relief comes for Red in");
    desktop.see("Red can win by slaying");
    desktop.keys("F5");
    desktop.see("not saved");
    assert!(!folder.path("share/flagfall/data").exists());
    desktop.keys("ctrl+s");
    desktop.see("It is in the menu");
    press_for(&mut desktop, "Menu", "Learn to command");
    press_for(&mut desktop, "Scenarios", "To the field");
    desktop.see("Slay the enemy's leader");
    desktop.see("Red (yours): 2 Flags");
    desktop.press("To the field");
    desktop.see("Red can win by slaying");
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["flags"][1]["state"], "coming");
    folder.stdout("check --strict");
}

#[test]
fn unsaved_work_outlasts_a_kill_and_takes_in_a_change_from_outside() {
    const FILE: &str = "assets/scenarios/test.ron";
    let folder = Folder::new();
    let text = "(\n    name: \"First\",\n    battlefield: \"plain\",\n    // Both sides.\n    armies: [\n        (name: \"Red\"),\n        (name: \"Blue\"),\n    ],\n)\n";
    let mut desktop = Desktop::start(folder.file(FILE, text).command("edit test"));
    desktop.focus();
    press_for(&mut desktop, "Raise", "to raise the ground");
    drag(&mut desktop, (0.3, 0.5), (0.6, 0.5));
    desktop.see("not saved");
    press_for(&mut desktop, "Flags", "Click for one Flag");
    place_flag(&mut desktop, 0.25, 0.5, "Flag of Red");
    drop(desktop);
    assert_eq!(folder.read(FILE), text);

    let mut desktop = Desktop::start(folder.command("edit test"));
    desktop.see("Your unsaved changes are back");
    folder.file(FILE, text.replace("First", "Second"));
    desktop.see("Second");
    press_for(&mut desktop, "Save", "It is in the menu");
    let saved = folder.read(FILE);
    assert!(["Second", "// Both sides.", "spearmen"].iter().all(|words| saved.contains(words)), "{saved}");
    assert!(folder.read("assets/battlefields/plain.ron").contains("plain_ground.png"));
    folder.stdout("check");
    assert_eq!(std::fs::read_dir(folder.path("share/flagfall/unsaved_battles")).unwrap().count(), 0);
}

#[test]
fn a_story_is_told_on_the_screen_and_an_army_to_come_is_a_secret() {
    let folder = Folder::new();
    let armies = format!(
        r#"[(name: "Red", commander: Player, side: "The League", flags: [{}]), (name: "Blue", commander: Scripted, flags: [{}]),
        (name: "Raiders", commander: Scripted, goals: [Survive(seconds: 500)], flags: [{}])]"#,
        flag("own", "foot", (-30.0, 0.0), ""),
        bystander(),
        flag("raid", "post", (0.0, 60.0), "held_back: true"),
    );
    let triggers = r#"[(id: "horn", when: Time(1), then: [Say("Riders on the hill!"), Arrive("raid")]),
        (id: "end", when: After(trigger: "horn", seconds: 40), then: [Win("Red")])]"#;
    folder.data(
        "assets/scenarios",
        "test",
        &format!(r#"battlefield: "plain", armies: {armies}, triggers: {triggers}"#),
    );
    let mut desktop = Desktop::start(folder.command("play test --speed 2"));
    desktop.see(BATTLE);
    desktop.see("Blue  20");
    assert!(!desktop.shows("Raiders"));
    desktop.focus();
    desktop.repeat_until("the inspector", |desktop| desktop.keys("F1"), |desktop| desktop.shows("Story"));
    press_for(&mut desktop, "Story", "40 s pass after horn; that has not fired");
    desktop.keys("F1 space");
    desktop.see("Riders on the hill!");
    desktop.see("Raiders must hold out");
    desktop.see(RESULTS);
    desktop.see("The League won the day");
}
