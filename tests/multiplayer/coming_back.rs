use super::{Peer, assert_verifies, endless_war, line::Line};
use crate::support::{Folder, number};

/// Until the host's recording has more than so many seconds.
fn wait_for_seconds(host: &Peer, seconds: f64) {
    host.until("the fighting", || {
        let bytes = std::fs::read(host.folder.path("host.flagfall")).unwrap_or_default();
        let header = serde_json::from_slice::<serde_json::Value>(bytes.split(|byte| *byte == b'\n').next().unwrap());
        header.is_ok_and(|header| number(&header["summary"]["seconds"]) > seconds)
    });
}

fn join<'a>(home: &'a Folder, invite: &str, rest: &str) -> Peer<'a> {
    Peer::start(home, &format!("join {invite} {rest} --record own.flagfall"))
}

#[test]
fn one_who_is_killed_has_his_army_back_and_a_spectator_comes_late() {
    let (home, homes) = (endless_war(400.0), [(); 3].map(|()| Folder::empty()));
    let (host, invite) = Peer::host(&home, "test --speed 20 --record host.flagfall");
    let red = join(&homes[0], &invite, "--army Red --name Ada");
    let blue = join(&homes[1], &invite, "--army Blue --name Bo");
    wait_for_seconds(&host, 5.0);
    drop(blue);
    red.hear("Bo has dropped. The AI commands");
    assert!(homes[2].failure(&format!("join {invite} --army Blue --name Bo --headless")).contains("has begun"));
    let blue = join(&homes[1], &invite, "--name Bo");
    let spectator = join(&homes[2], &invite, "--watch");
    red.hear("Bo is back");

    let results = [red, blue, spectator, host].map(Peer::result);
    assert!(results.iter().all(|result| *result == results[0]));
    homes.iter().for_each(|home| assert_verifies(home, "own.flagfall", &results[0]));
}

#[test]
fn a_battle_goes_on_while_a_line_is_cut_and_the_guest_comes_back_by_himself() {
    let (home, homes) = (endless_war(200.0), [(); 2].map(|()| Folder::empty()));
    let (host, invite) = Peer::host(&home, "test --speed 20 --record host.flagfall");
    let line = Line::to(&invite);
    let red = join(&homes[0], &invite, "--army Red --name Ada");
    let blue = join(&homes[1], &line.invite, "--army Blue --name Bo");
    wait_for_seconds(&host, 5.0);
    line.set_cut(true);
    let result = red.result();
    blue.hear("The line to the host is lost");
    line.set_cut(false);
    assert!([blue, host].map(Peer::result).iter().all(|each| *each == result));
    assert_verifies(&homes[1], "own.flagfall", &result);
}

#[test]
fn a_host_who_is_killed_goes_on_from_his_recording_under_the_same_invite() {
    let (home, homes) = (endless_war(300.0), [(); 2].map(|()| Folder::empty()));
    let (host, invite) = Peer::host(&home, "test --speed 20 --record host.flagfall");
    let guests = homes.each_ref().map(|home| join(home, &invite, ""));
    wait_for_seconds(&host, 5.0);
    drop(host);
    guests.iter().for_each(|guest| guest.hear("The line to the host is lost"));

    let (host, again) = Peer::host(&home, "host.flagfall --speed 60");
    assert_eq!(again, invite);
    let results = guests.map(Peer::result);
    let result = host.result();
    assert!(results.iter().all(|each| *each == result) && result["seconds"] == 300.0);
    assert_verifies(&home, "host.flagfall", &result);
    assert_verifies(&homes[0], "own.flagfall", &result);
    assert!(std::fs::read_dir(home.path("share/flagfall/multiplayer/hosted")).unwrap().next().is_none());
    assert!(home.failure("host host.flagfall --headless --listen 127.0.0.1:0").contains("is over"));
}
