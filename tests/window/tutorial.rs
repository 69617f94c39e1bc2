//! The shipped lessons, played as they ask.

use bevy::math::Vec2;

use crate::support::{
    Folder,
    desktop::{BATTLE, Desktop, RESULTS, on_screen},
};

/// Right-clicks a place of the meadow, given in metres, on the minimap.
fn send_to(desktop: &mut Desktop, x: f32, z: f32) {
    desktop.click_in(3, "Minimap", Vec2::new(x, z) / MEADOW + 0.5);
}

const MEADOW: Vec2 = Vec2::new(220.0, 170.0);

#[test]
fn each_lesson_ends_when_the_player_does_what_it_asks() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("play first_command --speed 8"));
    desktop.see(BATTLE);
    desktop.focus();
    let reach = |desktop: &mut Desktop, lesson: u32| desktop.see(&format!("Lesson {lesson} of 12"));
    reach(&mut desktop, 1);
    assert!(desktop.shows("Pan with W A S D"));
    desktop.drag(2, on_screen(0.5, 0.4), on_screen(0.52, 0.4));
    reach(&mut desktop, 2);
    desktop.click(5, on_screen(0.5, 0.4));
    reach(&mut desktop, 3);
    desktop.press("Card 1");
    reach(&mut desktop, 4);
    send_to(&mut desktop, -30.0, -12.0);
    reach(&mut desktop, 5);
    desktop.keys("space");
    reach(&mut desktop, 6);
    desktop.xdotool("keydown shift");
    desktop.press("Card 2");
    desktop.xdotool("keyup shift");
    reach(&mut desktop, 7);
    let minimap = desktop.find("Minimap").bounds;
    let [left, right] = [-18.0, 18.0].map(|z| minimap.center() + minimap.size() * Vec2::new(-10.0, z) / MEADOW);
    desktop.drag(3, left, right);
    reach(&mut desktop, 8);
    desktop.keys("ctrl+1");
    reach(&mut desktop, 9);

    // Attack-moves, since the enemy is not to be clicked on the minimap.
    let attack_move = |desktop: &mut Desktop, x, z| {
        desktop.keys("f");
        send_to(desktop, x, z);
    };
    desktop.press("Card 3");
    attack_move(&mut desktop, 36.0, 0.0);
    reach(&mut desktop, 10);
    desktop.keys("space");
    desktop.press("Card 4");
    send_to(&mut desktop, 70.0, 40.0);
    desktop.xdotool("keydown shift");
    send_to(&mut desktop, 70.0, 0.0);
    attack_move(&mut desktop, 20.0, 0.0);
    desktop.xdotool("keyup shift");
    desktop.keys("1");
    attack_move(&mut desktop, 40.0, 0.0);
    desktop.keys("space");
    desktop
        .until("the last lesson", |desktop| (desktop.shows("Lesson 12 of 12") || desktop.shows(RESULTS)).then_some(()));
    desktop.see("That ends this lesson");
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result()["winner"], "Red");
}

#[test]
fn the_second_lesson_is_offered_once_the_first_is_won_and_teaches_what_it_says() {
    const PASTURE: Vec2 = Vec2::new(240.0, 170.0);
    let folder = Folder::empty();
    folder.file("config/flagfall/profile.ron", r#"(won: ["first_command"])"#);
    let mut desktop = Desktop::start(folder.command("menu --speed 8"));
    desktop.focus();
    desktop.press("Learn to command");
    let reach = |desktop: &mut Desktop, lesson: u32| desktop.see(&format!("Lesson {lesson} of 8"));
    reach(&mut desktop, 1);
    desktop.press("Card 1");
    desktop.click_in(3, "Minimap", Vec2::new(-20.0, 0.0) / PASTURE + 0.5);
    reach(&mut desktop, 2);
    desktop.keys("b");
    reach(&mut desktop, 3);
    desktop.keys("space");
    reach(&mut desktop, 5);
    desktop.keys("space");
    desktop.repeat_until(
        "the spell",
        |desktop| {
            desktop.press("Card 2");
            desktop.keys("c");
            desktop.press("Raiders 1st Swordsmen badge");
        },
        |desktop| desktop.shows("Lesson 6 of"),
    );
    desktop.press("Wing card");
    reach(&mut desktop, 7);
    desktop.press("Advance");
    reach(&mut desktop, 8);
}
