//! Recording, rewinding and saving in a real window.

use std::{fs, path::PathBuf};

use bevy::math::Vec2;
use image::RgbImage;

use super::{tamper, unpacked};
use crate::{
    support::{
        Folder, attack,
        desktop::{Desktop, is_paper, shows_result, spot, troops},
        files_under, flag, number,
        picture::Team,
    },
    workbench::in_game::{anthill, ants, open_unit_tab, type_health, wait_for_news},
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

/// The status bar grows a line to say it.
fn shows_caption(picture: &RgbImage) -> bool {
    is_paper(picture, spot(456, 108))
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
    type_health(&mut desktop, "4 0 0");
    desktop.keys("F1 ctrl+a");
    desktop.click(3, spot(500, 450));
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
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
    desktop.wait_for("the replay", |picture| shows_army(picture) && shows_caption(picture));
    desktop.focus();
    desktop.click(1, spot(815, 85));
    desktop.wait_for("the results", shows_result);
    desktop.keys("Escape");
    desktop.wait_for("the field", |picture| !shows_result(picture));
    desktop.keys("bracketleft bracketleft");
    let blue = troops(&desktop.screenshot(), Team::Blue).len();
    desktop.wait_for("the fallen on their feet", |picture| {
        troops(picture, Team::Blue).len() > blue + 20 && shows_caption(picture)
    });
    desktop.keys("ctrl+a h i space");
    desktop.wait_for("the results", shows_result);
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
    desktop.wait_for("the replay", |picture| shows_army(picture) && shows_caption(picture));
    desktop.focus();
    folder.unit("mark", r#"extends: "post", health: 500"#);
    wait_for_news(&mut desktop);
    desktop.click(1, spot(760, 106));
    desktop.wait_for("command", |picture| !is_paper(picture, spot(456, 108)));
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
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
    desktop.wait_for("the replay", |picture| shows_army(picture) && shows_caption(picture));
    desktop.focus();
    let before = desktop.screenshot();
    desktop.click(1, spot(500, 85));
    desktop.wait_for("a later moment", |picture| troops(picture, Team::Blue) != troops(&before, Team::Blue));
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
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
    desktop.wait_for("the first save", |_| automatic(&folder).len() == 30);
    drop(desktop);
    let file = automatic(&folder).pop().unwrap().display().to_string();
    assert!((0.1..16.0).contains(&(number(&unpacked(&folder, &file).1["end"]["tick"]) * 0.05)));
    assert_eq!(files_under(&folder.path(LIBRARY)).iter().filter(|file| fs::read(file).unwrap() == b"named").count(), 2);

    let mut desktop = Desktop::start(folder.command("menu --speed 8"));
    desktop.wait_for("the offer to resume", |picture| is_paper(picture, spot(1254, 660)));
    desktop.focus();
    desktop.click(1, spot(1180, 672));
    desktop.wait_for("the battle", |picture| !is_paper(picture, spot(20, 600)) && shows_caption(picture));
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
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
    desktop.click(1, spot(640, 660));
    desktop.wait_for("the Flag's details", |picture| is_paper(picture, spot(280, 560)));
    desktop.keys("F5");
    desktop.wait_for("the quick save", |_| folder.path(&format!("{LIBRARY}/quick save.flagfall")).exists());
    desktop.keys("space");
    desktop.wait_for("the results", shows_result);
    desktop.keys("Escape");
    desktop.wait_for("the field", |picture| !shows_result(picture) && is_paper(picture, spot(280, 560)));
    desktop.keys("F9");
    desktop.wait_for("a battle with nothing selected", |picture| !is_paper(picture, spot(280, 560)));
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
    desktop.click(1, Vec2::new(100.0, 400.0));
    let is_inspector = |x, y| move |picture: &RgbImage| picture.get_pixel(x, y).0 == [27; 3];
    desktop.press_until("the inspector", |desktop| desktop.keys("F1"), is_inspector(930, 380));
    // egui sees only the modifiers that are down at the end of a frame.
    desktop.xdotool("keydown ctrl key a");
    desktop.press_until("the zoom", |desktop| desktop.keys("equal"), is_inspector(930, 430));
    desktop.xdotool("keyup ctrl");
    desktop.click(3, Vec2::new(200.0, 250.0));
    desktop.click(3, Vec2::new(930.0, 430.0));
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["ticks"], 0);
    let commands = unpacked(&folder, &automatic(&folder)[0].display().to_string()).1["commands"].to_string();
    assert_eq!(commands.matches("Move").count(), 1, "{commands}");
}
