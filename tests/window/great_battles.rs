//! Divisions, custom battles of many armies, and the sandbox.

use bevy::math::Vec2;

use crate::support::{
    Folder,
    desktop::{BATTLE, Desktop, RESULTS},
};

fn two_divisions() -> Folder {
    let folder = Folder::new();
    let armies = r#"[
        (name: "Red", commander: Player, divisions: [
            (id: "van", name: "Van", at: (-40, 0), flags: {"swordsmen": 4}), (id: "rear", name: "Rear", at: (-180, 0), flags: {"spearmen": 2}),
        ]),
        (name: "Blue", commander: Scripted, flags: [(id: "b", unit: "archers", soldiers: 5, at: (40, 0), facing: 180)]),
    ]"#;
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "plain", armies: {armies}"#));
    folder
}

#[test]
fn a_division_is_chosen_by_its_card_and_told_to_advance() {
    let folder = two_divisions();
    let mut desktop = Desktop::start(folder.command("play test --speed 8"));
    desktop.see(BATTLE);
    desktop.focus();
    desktop.press("Van card");
    desktop.press("Advance");
    desktop.see("Advancing");
    desktop.press("Begin");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let result = desktop.result();
    assert_eq!(result["winner"], "Red");
    assert_eq!(result["flags"][4]["at"][0], -180.0, "the other division had no order");
}

#[test]
fn a_watched_battle_is_the_one_that_simulate_fights() {
    let folder = two_divisions();
    let watched = Desktop::start(folder.command("play test --speed 8 --watch --unattended")).result();
    assert_eq!(watched["winner"], "Red");
    assert_eq!(watched["hash"], folder.json("simulate test")["hash"]);
}

fn armies_when_begun(mut desktop: Desktop) -> Vec<(String, usize)> {
    desktop.see(BATTLE);
    desktop.keys("ctrl+q");
    let result = desktop.result();
    let armies = result["flags"].as_array().unwrap().chunk_by(|a, b| a["army"] == b["army"]);
    armies.map(|flags| (flags[0]["army"].as_str().unwrap().to_owned(), flags.len())).collect()
}

#[test]
fn a_custom_battle_has_more_armies_than_two_and_more_flags_than_twenty() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("menu"));
    desktop.focus();
    desktop.press("Custom battle");
    desktop.press("Add an army");
    desktop.see("The Ember Horde");
    desktop.press("Side up");
    desktop.see("2, with 1 more");
    for budget in [2000, 2500, 3000, 4000, 8000] {
        desktop.press("Budget up");
        desktop.see(&format!("of {budget} points"));
    }
    desktop.press("To the field");
    let armies = armies_when_begun(desktop);
    assert_eq!(
        armies.iter().map(|(name, _)| &**name).collect::<Vec<_>>(),
        ["The Crown", "The Hill Clans", "The Ember Horde"]
    );
    assert!(armies.iter().all(|(_, flags)| *flags > 50), "{armies:?}");
}

#[test]
fn troops_are_painted_in_the_sandbox_and_rubbed_out() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("menu"));
    desktop.focus();
    desktop.press("Sandbox");
    let map = desktop.find("Map").bounds;
    let on_map = |x: f32, y: f32| map.min + map.size() * Vec2::new(x, y);
    desktop.drag(1, on_map(0.4, 0.4), on_map(0.4, 0.6));
    desktop.see_no("Red: 0 of");
    desktop.press("Army up");
    desktop.see("Blue: 0 of");
    desktop.drag(1, on_map(0.6, 0.4), on_map(0.6, 0.6));
    desktop.see_no("Blue: 0 of");
    let painted = desktop.controls().into_iter().find(|control| control.name.starts_with("Blue: ")).unwrap().name;
    desktop.drag(3, on_map(0.6, 0.5), on_map(0.6, 0.65));
    desktop.see_no(&painted);
    desktop.press("Go");
    let armies = armies_when_begun(desktop);
    assert!(armies.len() == 2 && armies[1].1 > 5 && armies[1].1 < armies[0].1 * 2 / 3, "{armies:?}");
}
