//! Photo mode, and the keys that save a picture and a clip.

use std::fs::File;

use crate::support::{
    Folder, attack,
    desktop::{BATTLE, Desktop, SIZE, on_screen},
    flag,
    picture::{Team, difference, pixels_of},
};

#[test]
fn photo_mode_hides_the_interface_and_saves_a_picture_and_a_clip() {
    let folder = Folder::new();
    let red = [flag("r", "foot", (-20.0, 0.0), &attack("b"))];
    folder.war(900.0, ("commander: Player", &red), ("commander: Scripted", &[flag("b", "post", (20.0, 0.0), "")]));
    let mut desktop = Desktop::start(folder.with(r#"rules: "bare""#).command("play test --speed 0.25"));
    desktop.see(BATTLE);
    desktop.focus();
    desktop.press("Begin");
    desktop.see("0:01 of");
    desktop.keys("F10");
    desktop.see("Photo mode");
    desktop.see_no(BATTLE);
    assert!(!desktop.shows("badge"));
    let before = desktop.screenshot();
    desktop.drag(1, on_screen(0.5, 0.5), on_screen(0.55, 0.45));
    desktop.wait_for("another view", |picture| difference(picture, &before) > 5000);

    desktop.keys("F7");
    desktop.see("flagfall-001.png");
    let picture = image::open(folder.path("share/flagfall/pictures/flagfall-001.png")).unwrap().to_rgb8();
    assert_eq!(picture.dimensions(), SIZE);
    assert!(pixels_of(&picture, Team::Red).len() > 100);
    assert!(
        picture.pixels().filter(|pixel| pixel.0.iter().all(|channel| *channel < 40)).count() < 500,
        "a panel is in it"
    );

    desktop.keys("F12");
    desktop.see("flagfall-001.gif");
    let file = File::open(folder.path("share/flagfall/pictures/flagfall-001.gif")).unwrap();
    let mut clip = gif::DecodeOptions::new().read_info(file).unwrap();
    assert_eq!((clip.width(), clip.height()), (960, 540));
    assert!(std::iter::from_fn(|| clip.read_next_frame().unwrap().map(drop)).count() >= 20);
    desktop.keys("Escape");
    desktop.see(BATTLE);
}
