//! The menus and the HUD, under real input.

use bevy::math::Vec2;
use std::fs;

use crate::support::{
    Folder,
    desktop::{BATTLE, Control, Desktop, RESULTS, on_screen, troops},
    flag, number,
    picture::Team,
    point,
};

fn open_menu(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("menu --speed 8"));
    desktop.see("Learn to command");
    desktop.wait_for("the battle behind the menu", |picture| troops(picture, Team::Red).len() > 100);
    desktop.focus();
    desktop
}

fn focused(desktop: &Desktop) -> Option<String> {
    desktop.controls().into_iter().find(|control| control.has_focus).map(|control| control.name)
}

/// Presses a key, and waits for the focus to be on this control.
#[track_caller]
fn move_focus(desktop: &mut Desktop, key: &str, to: &str) {
    desktop.keys(key);
    desktop.until(&format!("the focus on {to}"), |desktop| focused(desktop).filter(|name| name == to));
}

#[test]
fn from_the_menu_through_a_custom_battle_and_a_dragged_line_to_the_results() {
    let folder = Folder::empty();
    let mut desktop = open_menu(&folder);
    desktop.press("Custom battle");
    desktop.press("To the field");
    desktop.see(BATTLE);
    // How far down the window the foremost of the player's badges is.
    let front = |desktop: &Desktop| {
        let badges = desktop
            .controls()
            .into_iter()
            .filter(|control| control.name.starts_with("The Crown") && control.name.ends_with("badge"));
        badges.map(|badge| badge.bounds.min.y).reduce(f32::min)
    };
    desktop.wait_for("the army", |picture| troops(picture, Team::Red).len() > 100);
    let first_drawn_up = desktop.until("its badges", front);

    desktop.keys("ctrl+a");
    desktop.drag(3, on_screen(0.22, 0.75), on_screen(0.7, 0.78));
    desktop.until("the army on the line that was drawn", |desktop| {
        front(desktop).filter(|front| *front > first_drawn_up + 25.0)
    });
    desktop.keys("space");
    desktop.see_no("Begin");
    // Attack-move, to the enemy's half of the minimap.
    desktop.keys("f");
    desktop.click_in(1, "Minimap", Vec2::new(0.75, 0.5));
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let result = desktop.result();
    assert_eq!((&result["ended"], result["flags"].as_array().unwrap().len() >= 22), (&"victory".into(), true));
}

#[test]
fn settings_last_from_run_to_run_and_a_faulty_file_is_kept() {
    let folder = Folder::empty();
    let read = |file: &str| fs::read_to_string(folder.path(&format!("config/flagfall/{file}"))).unwrap_or_default();
    folder.file("config/flagfall/settings.ron", "(volume: loud)");
    for volume in ["volume: 0.6", "volume: 0.5"] {
        let mut desktop = open_menu(&folder);
        desktop.press("Settings");
        desktop.press("Volume down");
        desktop.wait_until(volume, || read("settings.ron").contains(volume));
    }
    assert_eq!(read("settings.1.ron"), "(volume: loud)");
}

#[test]
fn groups_a_rebound_key_and_the_minimap_give_orders_and_a_panel_gives_none() {
    let folder = Folder::new();
    folder.field(r#"zones: [(terrain: "river", shape: Rect(at: (40, 0), size: (12, 400)))]"#);
    folder.file("config/flagfall/settings.ron", "(keys: {Pause: F5})");
    let red = [("a", "foot", -20.0), ("b", "foot", 0.0), ("c", "gun", 20.0)]
        .map(|(id, unit, z)| flag(id, unit, (0.0, z), ""));
    folder.war(60.0, ("commander: Player", &red), ("commander: Scripted", &[flag("z", "post", (-190.0, 0.0), "")]));
    let mut desktop = Desktop::start(folder.with(r#"rules: "bare""#).command("play test --speed 8"));
    desktop.see(BATTLE);
    desktop.focus();

    // The first two cards become a group, and the third is sent at the top bar.
    desktop.press("Card 1");
    desktop.see("Details");
    desktop.xdotool("keydown shift");
    desktop.press("Card 2");
    desktop.xdotool("keyup shift key ctrl+1");
    desktop.press("Card 3");
    desktop.click_in(3, BATTLE, Vec2::new(0.5, 0.1));
    desktop.keys("1");
    // Far beyond the river.
    desktop.click_in(3, "Minimap", Vec2::new(0.9, 0.5));
    desktop.keys("F5");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");

    let flags = &desktop.result()["flags"];
    assert!([0, 1].iter().all(|index| (18.0..34.0).contains(&number(&flags[index]["at"][0]))), "{flags}");
    assert_eq!(point(&flags[2]["at"]).to_array(), [0.0, 20.0]);
}

#[test]
fn the_keyboard_alone_changes_settings_and_begins_and_saves_a_battle() {
    let folder = Folder::empty();
    let saved = || fs::read_to_string(folder.path("config/flagfall/settings.ron")).unwrap_or_default();
    let mut desktop = open_menu(&folder);
    desktop.repeat_until("the focus", |desktop| desktop.keys("Down"), |desktop| focused(desktop).is_some());
    assert_eq!(focused(&desktop).unwrap(), "Learn to command");
    move_focus(&mut desktop, &"Down ".repeat(8), "Settings");
    desktop.keys("Return");
    desktop.see("Volume down");
    move_focus(&mut desktop, "Tab", "Volume down");
    desktop.keys("space");
    desktop.see("60%");
    // The control outlives the change, and so keeps the focus.
    desktop.keys("Return");
    desktop.see("50%");
    move_focus(&mut desktop, &"Tab ".repeat(17), "Pan forward key");
    desktop.keys("Return");
    desktop.see("Press a key");
    move_focus(&mut desktop, "Return", "Pan forward key");
    desktop.until("the saved key", |_| saved().contains("PanForward: Enter").then_some(()));

    desktop.keys("Escape");
    desktop.see("Learn to command");
    move_focus(&mut desktop, "Tab Tab Tab", "Scenarios");
    desktop.keys("Return");
    desktop.see("To the field");
    move_focus(&mut desktop, "Down", "To the field");
    desktop.keys("space");
    desktop.see("Lesson 1 of");
    desktop.keys("Escape");
    desktop.see("Leave the battle");
    move_focus(&mut desktop, "Down Down", "Save");
    move_focus(&mut desktop, "Return", "Name box");
    desktop.keys("m i n x BackSpace e Return");
    desktop.until("the recording", |_| folder.path("share/flagfall/recordings/mine.flagfall").exists().then_some(()));
    move_focus(&mut desktop, "Down", "Resume");
    desktop.keys("space");
    desktop.see(BATTLE);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["ticks"], 0, "the Space that pressed a button must not also have begun the battle");
}

#[test]
fn a_text_box_takes_what_makes_sense_and_shows_what_is_in_use() {
    let folder = Folder::empty();
    let mut desktop = open_menu(&folder);
    let holds = |desktop: &mut Desktop, name: &str, text: &str| {
        let is_it = |control: &Control| control.name == name && control.value.as_deref() == Some(text);
        desktop.until(text, |desktop| desktop.controls().into_iter().find(is_it));
    };
    let type_in = |desktop: &mut Desktop, name: &str, keys: &str| {
        desktop.press(name);
        desktop.until("the cursor", |desktop| focused(desktop).filter(|focused| focused == name));
        desktop.keys(keys);
    };
    desktop.press("Custom battle");
    // A click selects the text a frame after its release, which a key sent at once can beat.
    desktop.repeat_until(
        "the seed",
        |desktop| type_in(desktop, "Seed box", &format!("End {} 1 4 x 2", "BackSpace ".repeat(5))),
        |desktop| desktop.controls().iter().any(|control| control.value.as_deref() == Some("142")),
    );
    desktop.press("Another");
    holds(&mut desktop, "Seed box", "143");

    desktop.press("Back");
    desktop.press("Settings");
    type_in(&mut desktop, "Label box", "braceleft");
    desktop.see("Not saved");
    desktop.keys("Escape");
    desktop.see_no("Not saved");
    holds(&mut desktop, "Label box", "{name} {living}");
}
