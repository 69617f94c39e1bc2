//! What players expect of any game: its camera, its window, and that it remembers.

use bevy::math::Vec2;

use crate::support::{
    Folder, attack,
    desktop::{BATTLE, Desktop, RESULTS, on_screen, troops},
    flag,
    picture::Team,
};

fn profile(folder: &Folder) -> String {
    std::fs::read_to_string(folder.path("config/flagfall/profile.ron")).unwrap_or_default()
}

#[test]
fn the_camera_goes_down_to_a_flag_comes_back_and_pans_with_two_fingers() {
    let folder = Folder::new();
    let [red, blue] = [("r", -60.0), ("b", 60.0)].map(|(id, x)| [flag(id, "swordsmen", (x, 0.0), "")]);
    folder.war(900.0, ("commander: Player", &red), ("commander: Scripted", &blue));
    let mut desktop = Desktop::start(folder.command("play test"));
    desktop.see(BATTLE);
    desktop.focus();
    let [start, _] = ["Red Swordsmen badge", "Blue Swordsmen badge"].map(|name| desktop.find(name).bounds.center());
    let shift = |desktop: &Desktop| {
        let badge = desktop.controls().into_iter().find(|control| control.name == "Red Swordsmen badge")?;
        Some(badge.bounds.center() - start)
    };
    desktop.press("Card 1");
    desktop.see("Details");
    let from_afar = troops(&desktop.screenshot(), Team::Red).len();
    desktop.keys("slash");
    desktop.wait_for("the soldiers close by", |picture| troops(picture, Team::Red).len() > 10 * from_afar);
    desktop.keys("BackSpace");
    desktop.until("the first view", |desktop| shift(desktop).filter(|shift| shift.length() < 2.0));
    // X gives sideways scrolling as buttons 6 and 7.
    desktop.click(6, on_screen(0.6, 0.5));
    desktop.until("a pan", |desktop| shift(desktop).filter(|shift| shift.x.abs() > 30.0 && shift.y.abs() < 3.0));
}

#[test]
fn a_scenario_is_marked_when_the_player_wins_it_and_not_when_he_watches() {
    let folder = Folder::new();
    folder.unit("mark", r#"extends: "post", health: 1"#);
    let red = [flag("r", "gun", (-25.0, 0.0), &attack("b"))];
    folder.war(60.0, ("commander: Player", &red), ("commander: Scripted", &[flag("b", "mark", (25.0, 0.0), "")]));
    folder.with(r#"rules: "bare""#);
    for (options, is_marked) in [("--watch", false), ("", true)] {
        let mut desktop = Desktop::start(folder.command(&format!("play test --speed 8 {options}")));
        desktop.focus();
        desktop.press("Begin");
        desktop.see(RESULTS);
        desktop.press("Main menu");
        desktop.press("Scenarios");
        desktop.press("Page up");
        desktop.see("Page 2 of 2");
        assert_eq!((desktop.shows("Won"), profile(&folder).contains(r#""test""#)), (is_marked, is_marked));
    }
}

#[test]
fn an_army_outlasts_a_new_budget_and_is_saved_for_another_run() {
    let folder = Folder::empty();
    let open = || {
        let mut desktop = Desktop::start(folder.command("menu"));
        desktop.focus();
        desktop.press("Custom battle");
        desktop
    };
    let mut desktop = open();
    desktop.press("Clear");
    desktop.see("0 Flags");
    desktop.press("Knights");
    desktop.see("1 Flag, 24 soldiers");
    desktop.press("Budget up");
    desktop.see("of 2000 points");
    assert!(desktop.shows("1 Flag, 24 soldiers"));
    desktop.press("Save this army");
    desktop.until("the saved army", |_| profile(&folder).contains(r#""knights": 1"#).then_some(()));
    drop(desktop);

    let mut desktop = open();
    desktop.press("Saved army up");
    desktop.see("Replace it");
    desktop.press("Use");
    desktop.see("1 Flag, 24 soldiers");
}

#[test]
fn the_window_fits_the_monitor_and_opens_as_it_was_left() {
    let folder = Folder::empty();
    let size_of = |desktop: &mut Desktop| {
        desktop.focus();
        desktop.window_size()
    };
    let mut desktop = Desktop::with_no_size(folder.command("menu"));
    assert_eq!(size_of(&mut desktop), Vec2::new(768.0, 432.0));
    desktop.xdotool("search --name Flagfall windowsize 700 400");
    desktop.until("the profile", |_| profile(&folder).contains("(700, 400)").then_some(()));
    drop(desktop);
    assert_eq!(size_of(&mut Desktop::with_no_size(folder.command("menu"))), Vec2::new(700.0, 400.0));

    folder.file("config/flagfall/profile.ron", "(window: (size: (3840, 2160), corner: (5000, 0)))");
    assert_eq!(size_of(&mut Desktop::with_no_size(folder.command("menu"))), Vec2::new(922.0, 518.0));
}
