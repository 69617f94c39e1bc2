//! `shot`, and what it draws.

use std::collections::HashSet;

use image::{Rgb, RgbImage};
use pathfinding::directed::bfs::bfs_reach;

use crate::support::{
    Folder, bystander, flag, number,
    picture::{Team, pixels_of},
};

/// Looser than a team's colour, so that what is dulled or far off counts.
fn is_reddish(pixel: &Rgb<u8>) -> bool {
    pixel[0] > 60 && f32::from(pixel[0]) > 1.15 * f32::from(pixel[1])
}

fn is_grass(pixel: &Rgb<u8>) -> bool {
    let [red, green, blue] = pixel.0.map(f32::from);
    green > 1.15 * red && green > 1.5 * blue
}

/// Reddish pixels that are no more than two apart belong to one patch.
fn count_red_patches(picture: &RgbImage) -> usize {
    let reddish = picture.enumerate_pixels().filter(|(.., pixel)| is_reddish(pixel));
    let mut left: HashSet<_> = reddish.map(|(x, y, _)| (x as i32, y as i32)).collect();
    let mut patches = 0;
    while let Some(&start) = left.iter().next() {
        let near = |&(x, y): &(i32, i32)| (x - 2..=x + 2).flat_map(move |x| (y - 2..=y + 2).map(move |y| (x, y)));
        let patch: HashSet<_> = bfs_reach(start, |pixel| near(pixel).filter(|other| left.contains(other))).collect();
        patch.iter().for_each(|pixel| _ = left.remove(pixel));
        patches += 1;
    }
    patches
}

/// The scenario `test` on bare grass, with one Flag in the middle.
fn lone_flag(unit: &str) -> Folder {
    let folder = Folder::new();
    folder.terrain("grass", r##"colour: "#7fa24e""##).unit("lone", unit);
    folder.scenario(5.0, &[flag("a", "lone", (0.0, 0.0), "")], &[bystander()]);
    folder
}

fn shot_with(folder: &Folder, options: &str) -> RgbImage {
    folder.stdout(&format!("shot test --out shot.png --no-hud {options}"));
    image::open(folder.path("shot.png")).unwrap().to_rgb8()
}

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
        picture.pixels().filter(|pixel| is_reddish(pixel)).count()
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
fn high_quality_adds_shadows_and_smooths_edges() {
    let folder = lone_flag(r#"extends: "post""#);
    let [low, high] = ["low", "high"].map(|quality| {
        shot_with(&folder, &format!("--quality {quality} --size 480x270 --look-at 0,0 --distance 16 --facing 120"))
    });
    // Below the horizon, where High also has woods.
    let shaded = |lit: &RgbImage, other: &RgbImage| {
        let pairs = lit.pixels().zip(other.pixels()).skip(480 * 90);
        pairs
            .filter(|(lit, other)| is_grass(lit) && is_grass(other) && f32::from(other[1]) < 0.8 * f32::from(lit[1]))
            .count()
    };
    assert!(shaded(&low, &high) > 2500, "{} pixels of shadow", shaded(&low, &high));
    assert!(shaded(&high, &low) < 100);

    // A smoothed edge has a blend of the two between red and grass.
    let hard_edges = |picture: &RgbImage| {
        let is_beside_grass = |x: u32, y| [x - 1, x + 1].iter().any(|x| is_grass(picture.get_pixel(*x, y)));
        pixels_of(picture, Team::Red).iter().filter(|at| is_beside_grass(at.x as u32, at.y as u32)).count()
    };
    assert!(
        hard_edges(&low) > 100 && hard_edges(&high) * 3 < hard_edges(&low),
        "{}, then {}",
        hard_edges(&low),
        hard_edges(&high)
    );
}

/// They are more than the instance buffer holds at first.
#[test]
fn each_of_1200_soldiers_is_in_the_picture() {
    let [one, all] = [1, 1200].map(|soldiers| {
        let folder = lone_flag(&format!(r#"extends: "post", soldiers: {soldiers}, width: 40, spacing: 4"#));
        count_red_patches(&shot_with(
            &folder,
            "--quality low --size 1280x900 --look-at -12,0 --distance 230 --facing 0",
        ))
    });
    // Ploughed fields are reddish too, and the banner runs a few men together.
    let patches = all + 1 - one;
    assert!(patches.abs_diff(1200) < 25, "{patches}");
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

#[test]
fn a_clip_has_the_frames_asked_for_and_stores_only_what_moves() {
    let folder = Folder::empty();
    folder.stdout("shot pitched_battle --at 20 --out clip.gif --seconds 0.5 --fps 10 --size 320x180 --quality low");
    let mut clip = gif::DecodeOptions::new().read_info(std::fs::File::open(folder.path("clip.gif")).unwrap()).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| clip.read_next_frame().unwrap().cloned()).collect();
    assert_eq!(frames.iter().map(|frame| (frame.width, frame.delay)).collect::<Vec<_>>(), [(320, 10); 5]);
    let changed = |frame: &gif::Frame| frame.buffer.iter().filter(|index| Some(**index) != frame.transparent).count();
    assert_eq!(changed(&frames[0]), 320 * 180);
    assert!((50..320 * 180 / 4).contains(&changed(&frames[4])), "{}", changed(&frames[4]));
    assert!(folder.failure("shot pitched_battle --out a.png --seconds 1").contains("must end in .gif"));
}

#[test]
fn from_afar_a_flag_is_still_a_block_of_its_colour_and_as_large_as_it_should_be() {
    let folder = lone_flag("soldiers: 6400, width: 80, spacing: 1.2, health: 1, speed: 0");
    let pixels = |metres: u32| {
        let picture = shot_with(&folder, &format!("--size 480x270 --quality low --look-at 0,0 --distance {metres}"));
        picture.pixels().filter(|pixel| is_reddish(pixel)).count() as f32
    };
    // Its 96 m square is seen from 48° above, and a metre covers 370 pixels at a metre from the eye.
    for metres in [450, 900] {
        let expected = (96.0 * 370.0 / metres as f32).powi(2) * 48_f32.to_radians().sin();
        assert!((0.8..1.25).contains(&(pixels(metres) / expected)), "{} at {metres} m", pixels(metres));
    }
}
