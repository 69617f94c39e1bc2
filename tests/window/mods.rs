//! The Mods screen, and factions in the menus.

use std::{thread::sleep, time::Duration};

use crate::support::{
    Folder,
    desktop::{BATTLE, Desktop, troops},
    picture::Team,
};

fn open_menu(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("menu"));
    desktop.focus();
    desktop
}

/// Each replaces the knights with a unit of its own name.
fn pack(folder: &Folder, name: &str, needs: &str) {
    folder.file(&format!("{name}/mod.ron"), format!(r#"Mod(name: "{name}", version: "1", needs: [{needs}])"#));
    folder.file(
        &format!("{name}/units/knights.ron"),
        format!(r#"(extends: "swordsmen", name: "{name} riders", cost: 1)"#),
    );
    folder.stdout(&format!("pack {name} --out {name}.zip {}", if needs.is_empty() { "" } else { "--data one" }));
}

#[test]
fn dropped_mods_are_installed_ordered_and_remembered_and_a_broken_one_does_not_lock_the_player_out() {
    let folder = Folder::empty();
    for (name, needs) in [("one", ""), ("two", ""), ("needy", r#""one""#)] {
        pack(&folder, name, needs);
    }
    let sells = |desktop: &mut Desktop, unit: &str| {
        desktop.press("Custom battle");
        desktop.see(unit);
        desktop.press("Back");
        desktop.press("Mods");
    };
    let mut desktop = open_menu(&folder);
    desktop.drop_file(&folder.path("needy.zip"));
    desktop.see("Nothing is changed: this mod needs `one`");
    for file in ["one.zip", "two"] {
        desktop.drop_file(&folder.path(file));
        desktop.see(&format!("{}.zip is in use", &file[..3]));
    }
    desktop.see("The unit knights of two 1 hides that of one 1");
    desktop.drop_file(&folder.path("one/mod.ron"));
    desktop.see("mod.ron is not a mod");
    desktop.press("Up two 1");
    desktop.see("The unit knights of one 1 hides that of two 1");
    desktop.press("Back");
    sells(&mut desktop, "one riders");
    desktop.press("Switch one 1");
    desktop.see("one.zip is switched off");
    drop(desktop);

    sells(&mut open_menu(&folder), "two riders");

    folder.file("share/flagfall/mods/two.zip", "spoilt");
    let mut desktop = open_menu(&folder);
    desktop.see("Your mods have a fault");
}

#[test]
fn a_factions_army_is_bought_from_its_roster_within_its_limits_and_fights_under_its_name() {
    let folder = Folder::new();
    folder.data(
        "assets/factions",
        "Ogres",
        r##"units: ["trolls", "giant"], most: {"giant": 1}, colours: ["#d0342d"]"##,
    );
    let mut desktop = open_menu(&folder);
    desktop.press("Custom battle");
    desktop.see("Knights");
    for _ in 0..3 {
        desktop.press("Faction down");
    }
    desktop.see("in Ogres");
    assert!(!desktop.shows("Knights"));
    desktop.press("Clear");
    desktop.see("0 Flags");
    // Clicks that come in one frame all land where the last does, so it waits before it moves the pointer.
    desktop.press("Trolls");
    desktop.see("1 Flag, 6 soldiers");
    desktop.press("Giant");
    desktop.see("2 Flags, 7 soldiers");
    desktop.press("Giant");
    sleep(Duration::from_secs(2));
    desktop.press("Trolls");
    desktop.see("3 Flags, 13 soldiers");
    desktop.press("To the field");
    desktop.see(BATTLE);
    desktop.see("You command Ogres");
    desktop.wait_for("its colour", |picture| troops(picture, Team::Red).len() > 5);
}

#[test]
fn a_new_warband_is_raised_from_the_faction_that_is_chosen() {
    let folder = Folder::empty();
    let mut desktop = open_menu(&folder);
    desktop.press("Campaign");
    desktop.see("Swordsmen");
    desktop.press("Faction up");
    desktop.see("Ghouls");
    desktop.press("Hire");
    desktop.see("Vampires");
    assert!(folder.read("share/flagfall/warbands/standard.ron").contains("barrow_host"));
}
