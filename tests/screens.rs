//! The menus and the HUD, under real input.

use std::fs;

use image::RgbImage;

use crate::support::{
    Folder,
    desktop::{Desktop, is_paper, shows_result, spot, troops},
    flag, number,
    picture::Team,
    point,
};

fn open_menu(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("menu --speed 8"));
    desktop.wait_for("the menu", |picture| is_paper(picture, spot(20, 600)) && troops(picture, Team::Red).len() > 100);
    desktop.focus();
    desktop
}

fn shows_hud(picture: &RgbImage) -> bool {
    is_paper(picture, spot(455, 20)) && is_paper(picture, spot(1270, 60))
}

#[test]
fn from_the_menu_through_a_custom_battle_and_a_dragged_line_to_the_results() {
    let folder = Folder::empty();
    let mut desktop = open_menu(&folder);
    desktop.click(1, spot(180, 425));
    desktop.wait_for("the custom battle", |picture| is_paper(picture, spot(1130, 300)));
    desktop.click(1, spot(1070, 582));
    let behind =
        |picture: &RgbImage| troops(picture, Team::Red).iter().filter(|pixel| pixel.y > spot(0, 490).y).count();
    assert_eq!(behind(&desktop.wait_for("the field", shows_hud)), 0);

    desktop.keys("ctrl+a");
    desktop.drag(3, spot(300, 470), spot(980, 470));
    desktop.wait_for("the army on the line that was drawn", |picture| behind(picture) > 150);
    desktop.keys("space");
    desktop.wait_for("the battle's start", |picture| !is_paper(picture, spot(12, 100)));
    // Attack-move, to the enemy's half of the minimap.
    desktop.keys("f");
    desktop.click(1, spot(1220, 85));
    desktop.wait_for("the results", shows_result);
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
        desktop.click(1, spot(180, 519));
        desktop.wait_for("the settings", |picture| is_paper(picture, spot(1125, 300)));
        desktop.click(1, spot(364, 146));
        desktop.wait_for(volume, |_| read("settings.ron").contains(volume));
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
    desktop.wait_for("the field", shows_hud);
    desktop.focus();

    // The first two cards become a group, and the third is sent at the top bar.
    desktop.click(1, spot(560, 660));
    desktop.wait_for("the Flag's details", |picture| is_paper(picture, spot(280, 560)));
    desktop.xdotool("keydown shift");
    desktop.click(1, spot(640, 660));
    desktop.xdotool("keyup shift key ctrl+1");
    desktop.click(1, spot(720, 660));
    desktop.click(3, spot(640, 20));
    desktop.keys("1");
    // Far beyond the river.
    desktop.click(3, spot(1250, 62));
    desktop.keys("F5");
    desktop.wait_for("the results", shows_result);
    desktop.keys("ctrl+q");

    let flags = &desktop.result()["flags"];
    assert!([0, 1].iter().all(|index| (18.0..34.0).contains(&number(&flags[index]["at"][0]))), "{flags}");
    assert_eq!(point(&flags[2]["at"]).to_array(), [0.0, 20.0]);
}
