//! `shot`, and what it draws.

use crate::support::{
    Folder, bystander, flag, number,
    picture::{Team, pixels_of},
};

#[test]
fn a_shot_with_no_display_shows_both_armies() {
    let folder = Folder::empty();
    let mut shot = folder.command("shot pitched_battle --at 25 --out battle.png --size 640x360 --quality low --no-hud");
    let output = shot.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let picture = image::open(folder.path("battle.png")).unwrap().to_rgb8();
    assert_eq!(picture.dimensions(), (640, 360));
    for team in [Team::Red, Team::Blue] {
        assert!(pixels_of(&picture, team).len() > 300);
    }
}

#[test]
fn trees_do_not_hide_troops() {
    let red = |scatter: &str| {
        let folder = Folder::new();
        folder.terrain("grass", &format!(r##"colour: "#7fa24e", scatter: [{scatter}]"##));
        folder.scenario(5.0, &[flag("a", "swordsmen", (0.0, 0.0), "")], &[bystander()]);
        // A veil of leaves dulls them, so anything reddish counts.
        let picture = folder.shot("--look-at 0,0 --distance 30");
        picture.pixels().filter(|pixel| pixel[0] > 60 && f32::from(pixel[0]) > 1.15 * f32::from(pixel[1])).count()
    };
    let (in_the_open, in_a_wood) = (red(""), red(r#"(model: "pine", spacing: 7)"#));
    assert!(in_a_wood * 10 > in_the_open * 6, "{in_a_wood} of {in_the_open}");
}

#[test]
fn a_banner_is_the_units_or_else_the_armys() {
    let folder = Folder::new();
    folder.unit("tented", r#"extends: "foot", banner: "banner""#);
    let pawns = |unit: &str| {
        let army = r#"commander: Scripted, banner: "missing.glb""#;
        folder.war(5.0, (army, &[flag("a", unit, (0.0, 0.0), "")]), ("commander: Scripted", &[bystander()]));
        pixels_of(&folder.shot("--look-at 0,0 --distance 10"), Team::StandIn).len()
    };
    assert!(pawns("foot") > 30);
    assert_eq!(pawns("tented"), 0);
}

#[test]
fn draw_calls_do_not_grow_with_the_soldiers() {
    let calls = |soldiers: u32| {
        let bench = format!("bench --render --soldiers {soldiers} --size 64x64 --quality low --json");
        number(&serde_json::from_str::<serde_json::Value>(&Folder::empty().stdout(&bench)).unwrap()["draw_calls"])
    };
    let (few, many) = (calls(1000), calls(8000));
    assert!(few > 4.0 && many <= few + 2.0, "{few}, then {many}");
}
