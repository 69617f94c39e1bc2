//! Commanding with the mouse and the keys.

use bevy::math::Vec2;
use image::RgbImage;
use serde_json::Value;

use crate::support::{
    Folder,
    desktop::{Desktop, RESULTS, SIZE, troops},
    flag, number,
    picture::Team,
    point,
};

/// A pixel among the soldiers, who stand below their banner and label.
fn among(picture: &RgbImage, team: Team) -> Vec2 {
    let pixels = troops(picture, team);
    let lower = &pixels[pixels.len() * 2 / 3..];
    lower.iter().sum::<Vec2>() / lower.len().max(1) as f32
}

fn rings_in(picture: &RgbImage, around: Vec2) -> usize {
    let gold = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 240 && pixel[1] > 215 && pixel[2] < 140);
    gold.filter(|(x, y, _)| Vec2::new(*x as f32, *y as f32).distance(around) < 60.0).count()
}

fn skirmish() -> (Folder, Desktop, RgbImage) {
    skirmish_in(Folder::new())
}

fn skirmish_in(folder: Folder) -> (Folder, Desktop, RgbImage) {
    let (red, blue) = (flag("r1", "swordsmen", (-30.0, 0.0), ""), flag("b1", "spearmen", (30.0, 0.0), "soldiers: 20"));
    let armies = format!(
        r#"[(name: "Red", commander: Player, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{blue}])]"#
    );
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "plain", rules: "bare", armies: {armies}"#));
    let mut desktop = Desktop::start(folder.command("play test --speed 8"));
    let both_armies =
        |picture: &RgbImage| [Team::Red, Team::Blue].iter().all(|team| troops(picture, *team).len() > 300);
    let picture = desktop.wait_for("both armies", both_armies);
    desktop.focus();
    (folder, desktop, picture)
}

#[test]
fn a_click_selects_a_flag_and_a_right_click_moves_it() {
    let (_folder, mut desktop, picture) = skirmish();
    let start = among(&picture, Team::Red);
    assert_eq!(rings_in(&picture, start), 0);
    desktop.click(1, start);
    desktop.wait_for("the selection rings", |picture| rings_in(picture, start) > 30);
    let goal = start + Vec2::new(300.0, 0.0);
    desktop.click(3, goal);
    desktop.keys("space");
    desktop.wait_for("the Flag at the cursor", |picture| among(picture, Team::Red).distance(goal) < 45.0);
    desktop.keys("ctrl+q");

    let result = desktop.result();
    let at = point(&result["flags"][0]["at"]);
    assert!(at.x > -25.0 && at.y > 10.0, "the camera's right is toward +x and +z, but it went to {at}");
    assert_eq!(point(&result["flags"][1]["at"]).to_array(), [30.0, 0.0]);
}

#[test]
fn a_box_selects_and_a_right_click_on_the_enemy_wins_the_battle() {
    let (_folder, mut desktop, picture) = skirmish();
    let start = among(&picture, Team::Red);
    let corner = (start + 100.0).min(Vec2::new(SIZE.0 as f32, SIZE.1 as f32 - 50.0));
    desktop.xdotool(&format!(
        "mousemove {} {} mousedown 1 mousemove {} {} mouseup 1",
        start.x as u32 - 120,
        start.y as u32 - 90,
        corner.x as u32,
        corner.y as u32
    ));
    desktop.wait_for("the selection rings", |picture| rings_in(picture, start) > 30);
    desktop.click(3, among(&picture, Team::Blue));
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["winner"], "Red");
}

#[test]
fn a_right_click_on_an_enemy_who_holds_a_wall_sends_foot_up_ladders() {
    let folder = Folder::new();
    folder.field("walls: [(points: [(30, -110), (30, 110)], height: 3, walkway: true)]");
    let (_folder, mut desktop, picture) = skirmish_in(folder);
    let start = among(&picture, Team::Red);
    desktop.click(1, start);
    desktop.wait_for("the selection rings", |picture| rings_in(picture, start) > 30);
    desktop.click(3, among(&picture, Team::Blue));
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let result = desktop.result();
    assert!(result["winner"] == "Red" && number(&result["flags"][0]["height"]) > 0.0, "{result}");
}

#[test]
fn keys_merge_two_flags_and_a_hidden_enemy_is_not_drawn() {
    let folder = Folder::new();
    folder
        .terrain("brush", "conceals: true")
        .field(r#"zones: [(terrain: "brush", shape: Circle(at: (0, 0), radius: 10))]"#);
    let red = [("r1", -8.0), ("r2", 8.0)].map(|(id, z)| flag(id, "swordsmen", (-22.0, z), "soldiers: 20")).join(",");
    let blue = flag("b1", "spearmen", (0.0, 0.0), "orders: [Hide]");
    let armies = format!(
        r#"[(name: "Red", commander: Player, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{blue}])]"#
    );
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "plain", time_limit: 15, armies: {armies}"#));
    let mut desktop = Desktop::start(folder.command("play test --speed 8"));
    let picture = desktop.wait_for("the red army", |picture| troops(picture, Team::Red).len() > 200);
    assert_eq!(troops(&picture, Team::Blue).len(), 0);
    desktop.focus();
    desktop.xdotool("mousemove 300 150 mousedown 1 mousemove 800 450 mouseup 1");
    desktop.wait_for("the selection rings", |picture| rings_in(picture, among(picture, Team::Red)) > 10);
    desktop.keys("m space");
    desktop.see(RESULTS);
    desktop.keys("ctrl+q");
    let flags = &desktop.result()["flags"];
    assert_eq!((&flags[0]["state"], &flags[1]["living"]), (&"merged".into(), &40.into()));
}

#[test]
fn the_window_gives_the_headless_hash_at_any_frame_rate() {
    let folder = Folder::new();
    folder.unit(
        "raiders",
        r#"extends: "archers", add_attacks: [(name: "Sling", damage: "1d4", cooldown: 0.7, range: 30)]"#,
    );
    let (red, blue) = (flag("r1", "raiders", (-25.0, 20.0), ""), flag("b1", "knights", (25.0, 0.0), ""));
    let armies =
        format!(r#"[(name: "Red", commander: Ai, flags: [{red}]), (name: "Blue", commander: Ai, flags: [{blue}])]"#);
    folder.data("assets/scenarios", "test", &format!(r#"battlefield: "crossing", time_limit: 20, armies: {armies}"#));
    let headless: Value = serde_json::from_str(&folder.stdout("simulate test --seed 5 --json")).unwrap();
    assert!(number(&headless["flags"][1]["living"]) < 24.0, "the dice must have played a part");
    for pace in ["--speed 8 --max-fps 2", "--speed 2 --max-fps 60"] {
        let windowed = Desktop::start(folder.command(&format!("play test --seed 5 --unattended {pace}"))).result();
        assert_eq!(windowed, headless, "{pace}");
    }
}

#[test]
fn with_no_display_or_no_driver_play_says_what_is_missing() {
    let no_driver = [("DISPLAY", "unused"), ("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")];
    for (settings, cause) in [
        (&[][..], "no display"),
        (&[("DISPLAY", "no display's name")], "does not answer"),
        (&no_driver, "graphics driver"),
    ] {
        let (folder, others) = (Folder::empty(), settings.iter().copied());
        let output =
            folder.command("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(others).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains(cause) && said.contains("flagfall simulate") && !said.contains("panicked"), "{said}");
    }
}
