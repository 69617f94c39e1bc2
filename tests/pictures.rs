//! `shot`, and the model files that it draws.

use std::fs;

use crate::support::{
    Folder,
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
fn a_damaged_model_is_a_fault_and_never_a_panic() {
    let whole = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/models/banner.glb")).unwrap();
    let replaced = |old: &str, new: &str| {
        let at = whole.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        [&whole[..at], new.as_bytes(), &whole[at + old.len()..]].concat()
    };
    let damaged = [
        Vec::new(),
        b"glTF\x02\0\0\0\x04\0\0\0".to_vec(),
        whole[..whole.len() / 2].to_vec(),
        replaced("\"VEC3\"", "\"VEC2\""),
        replaced("\"count\":24", "\"count\":99"),
        replaced("\"children\":[1]", "\"children\":[0]"),
        replaced("\"rotation\"", "\"rotatiox\""),
    ];
    for bytes in damaged {
        let error = Folder::new().file("assets/models/mine.glb", bytes).failure("check");
        assert!(error.contains("assets/models/mine.glb") && error.contains("cannot be drawn"), "{error}");
    }
    Folder::new().file("assets/models/mine.glb", &whole).stdout("check");
}
