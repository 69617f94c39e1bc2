//! Badges, cards, tooltips and the log.

use bevy::math::{Rect, Vec2};

use crate::support::{
    Folder, attack,
    desktop::{BATTLE, Desktop},
    flag,
};

/// Of Red's three Flags of foot, the second is shot dead in 5 s. A fourth comes at 20 s.
fn doomed_middle() -> Folder {
    let folder = Folder::new();
    folder.unit("frail", r#"extends: "foot", health: 5, speed: 1"#);
    let red = [
        flag("a", "frail", (-20.0, -70.0), ""),
        flag("b", "frail", (-20.0, 0.0), ""),
        flag("c", "frail", (-20.0, 70.0), ""),
        flag("d", "foot", (-90.0, 0.0), "arrives: 20"),
    ];
    folder.unit("rifles", r#"extends: "gun", speed: 0, attacks: [(name: "Gun", damage: 1, cooldown: 1, range: 45)]"#);
    folder.war(
        900.0,
        ("commander: Player", &red),
        ("commander: Scripted", &[flag("z", "rifles", (20.0, 0.0), &attack("b"))]),
    );
    folder.with(r#"rules: "bare""#);
    folder
}

fn begin(folder: &Folder) -> Desktop {
    let mut desktop = Desktop::start(folder.command("play test"));
    desktop.see(BATTLE);
    desktop.focus();
    desktop
}

fn overlap(first: Rect, second: Rect) -> bool {
    !first.intersect(second).is_empty()
}

#[test]
fn a_lost_flags_card_stays_where_it_is_and_a_relief_is_counted_down_and_announced() {
    let folder = doomed_middle();
    let mut desktop = begin(&folder);
    let cards = |desktop: &mut Desktop| [1, 2, 3, 4].map(|number| desktop.find(&format!("Card {number}")).bounds);
    for words in ["1st frail", "3rd frail", "Idle", "in 0:20", "A relief comes for Red in 0:20"] {
        desktop.see(words);
    }
    let before = cards(&mut desktop);
    // A speed also unpauses.
    desktop.press("2×");
    desktop.see("destroyed");
    desktop.see("A relief has come for Red");
    assert_eq!(cards(&mut desktop), before);
}

#[test]
fn a_badge_is_named_only_while_it_is_pointed_at_or_selected_and_shift_selects_a_range_of_cards() {
    let folder = doomed_middle();
    let mut desktop = begin(&folder);
    let badge = desktop.find("Red 2nd frail badge").bounds;
    assert!(badge.width() < 30.0 && !desktop.shows("2nd frail 20"));
    desktop.xdotool(&format!("mousemove {} {}", badge.center().x as u32, badge.center().y as u32));
    desktop.see("2nd frail 20");
    desktop.press("Card 1");
    desktop.see_no("2nd frail 20");
    desktop.xdotool("keydown shift");
    desktop.press("Card 3");
    desktop.xdotool("keyup shift");
    desktop.see("2nd frail 20");
}

#[test]
fn neither_a_tooltip_nor_the_inspector_covers_a_control_and_the_orders_keep_their_places() {
    let folder = Folder::empty();
    let mut desktop = Desktop::start(folder.command("play barrows"));
    desktop.see(BATTLE);
    desktop.focus();
    desktop.press("Card 1");
    let brace = desktop.find("Brace").bounds;
    desktop.press("Card 5");
    desktop.see("Fireball");
    assert_eq!(desktop.find("Brace").bounds, brace);
    let tooltip = desktop.find("Tooltip").bounds;
    let cards = desktop.controls().into_iter().filter(|control| control.name.starts_with("Card "));
    assert!(cards.map(|card| card.bounds).chain([brace]).all(|control| !overlap(control, tooltip)), "{tooltip:?}");

    desktop.keys("F1");
    let inspector = desktop.find("Inspector").bounds;
    assert!(["Minimap", "Card 1", "Brace", "Pause"].iter().all(|name| !overlap(desktop.find(name).bounds, inspector)));
}

#[test]
fn a_seek_and_a_load_bring_back_the_log_and_a_load_the_groups_and_the_camera() {
    let folder = doomed_middle();
    let mut desktop = begin(&folder);
    desktop.press("Card 3");
    desktop.keys("ctrl+7 Escape");
    desktop.press("8×");
    desktop.see("Battle log");
    desktop.see_no("A relief comes");
    desktop.keys("space");
    desktop.click_in(1, "Timeline", Vec2::new(0.02, 0.5));
    desktop.see_no("Battle log");
    desktop.click_in(1, "Timeline", Vec2::new(0.995, 0.5));
    desktop.see("Battle log");
    // On the third Flag, which is then in the middle of the window.
    desktop.click_in(1, "Minimap", Vec2::new(0.45, 0.85));
    let is_in_middle = |desktop: &Desktop| {
        let is_it = |name: &str, at: Vec2| name == "Red 3rd frail badge" && at.distance(Vec2::new(480.0, 250.0)) < 30.0;
        desktop.controls().iter().any(|control| is_it(&control.name, control.bounds.center())).then_some(())
    };
    desktop.until("the camera on it", is_in_middle);
    desktop.keys("F5");
    desktop.see("Quick save made");
    desktop.keys("ctrl+q");
    desktop.result();

    let mut play = folder.command("play");
    play.arg(folder.path("share/flagfall/recordings/quick save.flagfall"));
    let mut desktop = Desktop::start(play);
    desktop.see("Battle log");
    desktop.until("the camera as it was", is_in_middle);
    desktop.focus();
    desktop.repeat_until("the group", |desktop| desktop.keys("7"), |desktop| desktop.shows("3rd frail 20"));
}
