//! Recording, rewinding and saving in a real window.

use std::{fs, path::PathBuf};

use bevy::math::Vec2;
use image::RgbImage;

use super::{tamper, unpacked};
use crate::{
    designing::in_game::{anthill, ants, open_inspector, open_unit_tab, type_health, wait_for_news},
    support::{
        Folder, attack,
        desktop::{BATTLE, Desktop, RESULTS, on_screen, troops},
        files_under, flag, number,
        picture::Team,
    },
};

const LIBRARY: &str = "share/flagfall/recordings";

/// Those of the game's own naming, the oldest first.
fn automatic(folder: &Folder) -> Vec<PathBuf> {
    let shelf = folder.path(&format!("{LIBRARY}/automatic"));
    let files = if shelf.exists() { files_under(&shelf) } else { Vec::new() };
    let files = files.into_iter().filter(|file| file.file_name().unwrap().to_str().unwrap().starts_with("battle-"));
    files.map(|file| file.strip_prefix(folder.root()).unwrap().into()).collect()
}

fn shows_army(picture: &RgbImage) -> bool {
    troops(picture, Team::Red).len() > 100
}

/// Red's guns kill Blue's mark in 50 s, unless they are told to hold their fire.
fn range() -> Folder {
    let folder = Folder::new();
    folder.unit("mark", r#"extends: "post", health: 50"#);
    let (red, blue) = ([flag("r", "gun", (-25.0, 0.0), "")], [flag("b", "mark", (25.0, 0.0), "")]);
    folder.war(60.0, ("commander: Player", &red), ("commander: Scripted", &blue)).with(r#"rules: "bare""#);
    folder
}

#[test]
fn a_battle_with_a_reload_and_an_inspector_edit_verifies_headless() {
    let (folder, mut desktop) = anthill();
    folder.file("units/ants.ron", ants(300));
    wait_for_news(&mut desktop);
    open_unit_tab(&mut desktop);
    type_health(&mut desktop, "400");
    // Until it has closed, the inspector takes the keys and the clicks.
    desktop.repeat_until("the field", |desktop| desktop.keys("F1"), |desktop| !desktop.shows("Sandbox"));
    desktop.repeat_until("the orders", |desktop| desktop.keys("ctrl+a"), |desktop| desktop.shows("Halt"));
    desktop.click(3, on_screen(0.39, 0.625));
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let (played, file) = (desktop.result(), automatic(&folder).remove(0).display().to_string());
    assert!(played["flags"][0]["health"] == 7200.0 && played["flags"][0]["at"][0] != -30.0, "{played}");
    fs::remove_dir_all(folder.path("units")).unwrap();
    assert!(folder.stdout(&format!("replay {file} --verify")).contains("all 800 ticks"));
    assert_eq!(folder.json(&format!("simulate {file}")), played);
}

#[test]
fn a_recording_is_wound_back_and_taken_another_way() {
    let folder = range();
    assert_eq!(folder.json("simulate test --record won.flagfall")["winner"], "Red");
    let original = fs::read(folder.path("won.flagfall")).unwrap();
    let mut desktop = Desktop::start(folder.command("replay won.flagfall --speed 8"));
    desktop.see("Take command");
    desktop.wait_for("the replay", shows_army);
    desktop.focus();
    desktop.click_in(1, "Timeline", Vec2::new(0.995, 0.5));
    desktop.see(RESULTS);
    desktop.keys("Escape");
    desktop.see(BATTLE);
    let blue = troops(&desktop.wait_for("the field", shows_army), Team::Blue).len();
    desktop.keys("bracketleft bracketleft");
    desktop.see("Take command");
    desktop.wait_for("the fallen on their feet", |picture| troops(picture, Team::Blue).len() > blue + 20);
    desktop.keys("ctrl+a h i space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");

    let (played, file) = (desktop.result(), automatic(&folder).remove(0).display().to_string());
    assert_eq!((&played["ended"], &played["flags"][1]["health"]), (&"time_limit".into(), &400.0.into()), "{played}");
    assert_eq!(folder.json(&format!("simulate {file}")), played);
    assert!(fs::read(folder.path("won.flagfall")).unwrap() == original);
}

#[test]
fn a_file_that_is_saved_during_a_replay_counts_once_command_is_taken() {
    let folder = range();
    folder.stdout("simulate test --until 20 --record begun.flagfall");
    let mut desktop = Desktop::start(folder.command("replay begun.flagfall --speed 8"));
    desktop.see("Take command");
    desktop.wait_for("the replay", shows_army);
    desktop.focus();
    folder.unit("mark", r#"extends: "post", health: 500"#);
    wait_for_news(&mut desktop);
    desktop.press("Take command");
    desktop.see_no("Take command");
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["flags"][1]["health"], 8800.0);
}

#[test]
fn a_recording_that_no_longer_comes_out_the_same_plays_from_its_track() {
    let folder = Folder::new();
    let red = [flag("r", "archers", (-30.0, 0.0), &attack("b")), flag("n", "necromancers", (-20.0, 20.0), "")];
    folder.war(25.0, ("", &red), ("", &[flag("b", "swordsmen", (20.0, 0.0), "")]));
    let fought = folder.json("simulate test --record old.flagfall");
    tamper(&folder, "old.flagfall", |body| body["setup"]["seed"] = 5.into());
    let mut desktop = Desktop::start(folder.command("replay old.flagfall --speed 8"));
    desktop.see("Take command");
    desktop.wait_for("the replay", shows_army);
    desktop.focus();
    let before = desktop.screenshot();
    desktop.click_in(1, "Timeline", Vec2::new(0.1, 0.5));
    desktop.wait_for("a later moment", |picture| troops(picture, Team::Blue) != troops(&before, Team::Blue));
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let watched = desktop.result();
    assert_ne!(fought["flags"], folder.json("simulate test --seed 5")["flags"]);
    for (flag, was) in watched["flags"].as_array().unwrap().iter().zip(fought["flags"].as_array().unwrap()) {
        assert_eq!([&flag["id"], &flag["living"], &flag["at"]], [&was["id"], &was["living"], &was["at"]]);
    }
    assert_eq!((&watched["seconds"], automatic(&folder).len()), (&fought["seconds"], 0));
}

#[test]
fn a_killed_game_is_resumed_from_its_menu_and_only_unnamed_recordings_are_removed() {
    let folder = range();
    for number in 0..35 {
        folder.file(&format!("{LIBRARY}/automatic/battle-{:016}.flagfall", number), "old");
    }
    folder
        .file(&format!("{LIBRARY}/automatic/mine.flagfall"), "named")
        .file(&format!("{LIBRARY}/battle-0000000000000001.flagfall"), "named");
    let mut desktop = Desktop::start(folder.command("play test --speed 2 --unattended"));
    desktop.wait_until("the first save", || automatic(&folder).len() == 30);
    drop(desktop);
    let file = automatic(&folder).pop().unwrap().display().to_string();
    assert!((0.1..16.0).contains(&(number(&unpacked(&folder, &file).1["end"]["tick"]) * 0.05)));
    assert_eq!(files_under(&folder.path(LIBRARY)).iter().filter(|file| fs::read(file).unwrap() == b"named").count(), 2);

    let mut desktop = Desktop::start(folder.command("menu --speed 8"));
    desktop.see("Unfinished at");
    desktop.focus();
    desktop.press("Resume");
    desktop.see(BATTLE);
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result(), folder.json(&format!("simulate {file}")));
    assert_eq!(automatic(&folder).pop().unwrap().display().to_string(), file);
}

#[test]
fn a_quick_load_goes_back_to_the_quick_save() {
    let folder = range();
    folder.stdout("simulate test --until 20 --record begun.flagfall");
    let mut desktop = Desktop::start(folder.command("play begun.flagfall --speed 8"));
    desktop.wait_for("the battle", shows_army);
    desktop.focus();
    desktop.press("Card 1");
    desktop.see("Details");
    desktop.keys("F5");
    desktop.wait_until("the quick save", || folder.path(&format!("{LIBRARY}/quick save.flagfall")).exists());
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("Escape");
    desktop.see("Details");
    desktop.keys("F9");
    desktop.see_no("Details");
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result(), folder.json("simulate test --until 20"));
}

#[test]
fn a_battle_goes_on_when_it_cannot_be_saved() {
    let folder = range();
    let mut play =
        folder.file("share/flagfall", "a file where the folder should be").command("play test --speed 8 --unattended");
    play.stderr(fs::File::create(folder.path("said")).unwrap());
    assert_eq!(Desktop::start(play).result()["winner"], "Red");
    assert_eq!(folder.read("said").matches("The recording cannot be saved to").count(), 1, "{}", folder.read("said"));
}

#[test]
fn retries_count_as_one_battle_and_no_unfinished_one_is_removed() {
    let folder = range();
    folder.stdout("simulate test --seed 1 --until 5 --record unfinished");
    folder.stdout("simulate test --seed 2 --record other");
    folder.stdout("simulate test --seed 3 --record retry");
    folder.file("later", r#"{"format":"flagfall recording","version":99}"#);
    let kinds = [("other", 1), ("later", 1), ("unfinished", 35), ("retry", 35)];
    for (number, kind) in kinds.iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, *count)).enumerate() {
        folder.file(&format!("{LIBRARY}/automatic/battle-{number:016}.flagfall"), fs::read(folder.path(kind)).unwrap());
    }
    Desktop::start(folder.command("play test --speed 8 --unattended")).result();
    let read = |file: &dyn AsRef<std::path::Path>| fs::read(folder.root().join(file)).unwrap();
    let copies = |kind: &str| automatic(&folder).iter().filter(|file| read(file) == read(&kind)).count();
    assert_eq!(kinds.map(|(kind, _)| copies(kind)), [1, 1, 35, 30]);
}

#[test]
fn an_order_before_the_battle_is_saved_and_a_click_on_the_zoomed_inspector_gives_none() {
    let (folder, mut desktop) = anthill();
    open_inspector(&mut desktop);
    let before = desktop.find("Inspector").bounds;
    let bounds =
        |desktop: &Desktop| desktop.controls().into_iter().find(|control| control.name == "Inspector").unwrap().bounds;
    // egui sees only the modifiers that are down at the end of a frame.
    desktop.xdotool("keydown ctrl key a");
    desktop.repeat_until(
        "the zoom",
        |desktop| desktop.keys("equal"),
        |desktop| bounds(desktop).max.y > before.max.y + 20.0,
    );
    desktop.xdotool("keyup ctrl");
    desktop.click(3, on_screen(0.75, 0.6));
    desktop.click(3, bounds(&desktop).max - 15.0);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["ticks"], 0);
    let commands = unpacked(&folder, &automatic(&folder)[0].display().to_string()).1["commands"].to_string();
    assert_eq!(commands.matches("Move").count(), 1, "{commands}");
}
