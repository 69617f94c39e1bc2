use super::{Peer, endless_war};
use crate::support::{
    Folder,
    desktop::{BATTLE, Desktop, RESULTS},
};

#[test]
fn a_player_joins_from_the_menu_talks_fights_and_has_the_hosts_result() {
    let (home, own) = (endless_war(40.0), Folder::empty());
    let (host, invite) = Peer::host(&home, "test --players 1 --speed 4");
    let mut desktop = Desktop::start(own.command("menu"));
    desktop.focus();
    desktop.press("Play together");
    desktop.press("Invite box");
    desktop.until("the focus", |desktop| {
        desktop.controls().into_iter().find(|control| control.name == "Invite box" && control.has_focus)
    });
    let is_typed = |desktop: &Desktop| desktop.controls().iter().any(|control| control.value.as_ref() == Some(&invite));
    let paste = |desktop: &mut Desktop| {
        desktop.xdotool(&format!("keydown ctrl key a sleep 1 keyup ctrl sleep 1 type {invite}"))
    };
    desktop.repeat_until("the invite", paste, is_typed);
    desktop.keys("Return");
    desktop.press("Take Blue");
    desktop.find("Take Red");
    desktop.press("Ready");

    desktop.see(BATTLE);
    desktop.keys("Return");
    desktop.until("the focus", |desktop| {
        desktop.controls().into_iter().find(|control| control.name == "Chat box" && control.has_focus)
    });
    // In a battle, the space would also begin it, were it not being typed.
    desktop.keys("g o space o n Return");
    host.hear("> Player: go on");
    desktop.see("It begins when all are ready");
    desktop.press("Ready");
    desktop.see(RESULTS);
    desktop.see("To the lobby");
    desktop.keys("ctrl+q");
    assert_eq!(desktop.result(), host.result());
}
