//! Other keyboards than the US one. Keys are sent by their X key codes, which are places.

use crate::support::{
    Folder,
    desktop::{BATTLE, Desktop, RESULTS},
    flag, number,
};
use bevy::math::Vec2;

/// Selects all, attack-moves toward the enemy, and quits, with the keys at these places.
fn march(layout: &str, settings: &str, [all, attack_move, quit]: [u8; 3]) {
    let folder = Folder::new();
    folder.file("config/flagfall/settings.ron", settings);
    let (red, blue) = ([flag("a", "foot", (0.0, 0.0), "")], [flag("z", "post", (-190.0, 0.0), "")]);
    folder.war(5.0, ("commander: Player", &red), ("commander: Scripted", &blue)).with(r#"rules: "bare""#);
    let mut desktop = Desktop::with_layout(folder.command("play test --speed 8"), layout);
    desktop.see(BATTLE);
    desktop.focus();
    desktop.repeat_until(
        "the Flag's details",
        |desktop| desktop.keys(&format!("37+{all}")),
        |desktop| desktop.shows("Details"),
    );
    desktop.keys(&attack_move.to_string());
    desktop.click_in(1, "Minimap", Vec2::new(0.9, 0.5));
    desktop.keys("space");
    desktop.see(RESULTS);
    desktop.keys(&format!("37+{quit}"));
    assert!(number(&desktop.result()["flags"][0]["at"][0]) > 3.0, "{layout}");
}

#[test]
fn on_azerty_ctrl_a_selects_all_and_a_stored_key_keeps_its_place() {
    march("fr", include_str!("../recordings/samples/settings_1.ron"), [24, 47, 38]);
}

#[test]
fn on_dvorak_an_order_is_on_its_letter() {
    march("us -variant dvorak", "()", [38, 29, 53]);
}

#[test]
fn in_another_script_the_keys_are_where_the_latin_letters_are_printed() {
    march("gr", "()", [38, 41, 24]);
}
