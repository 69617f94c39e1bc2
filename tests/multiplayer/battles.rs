use std::io::Write;

use super::{Peer, assert_verifies, endless_war};
use crate::support::{Folder, files_under, flag, number};

#[test]
fn guests_with_none_of_the_data_end_with_the_hosts_result_and_each_has_a_recording() {
    let (home, guests) = (endless_war(60.0), [(); 2].map(|()| Folder::empty()));
    // A guest's own file of the same id changes nothing.
    guests[1].unit("foot", "soldiers: 3, health: 1, speed: 9");
    let (host, invite) = Peer::host(&home, "test --speed 20 --record host.flagfall");
    let blue = Peer::start(&guests[0], &format!("join {invite} --army blue --name Ada --record own.flagfall"));
    host.hear("Ada has joined");
    let red = Peer::start(&guests[1], &format!("join {invite} --record own.flagfall"));

    let [blue, red, result] = [blue, red, host].map(Peer::result);
    assert!(blue == result && red == result && result["ended"] == "time_limit");
    let flags = result["flags"].as_array().unwrap();
    assert!(flags.iter().any(|flag| number(&flag["health"]) < 2e7), "the AIs in the seats have fought");
    assert_verifies(&home, "host.flagfall", &result);
    guests.iter().for_each(|guest| assert_verifies(guest, "own.flagfall", &result));
    let written = files_under(guests[0].root());
    assert!(
        written.iter().all(|path| path.extension().is_none_or(|ending| ending == "key" || ending == "flagfall")),
        "{written:?}"
    );
}

/// `BATTLES=100` fights more.
#[test]
fn eight_players_and_eight_spectators_stay_in_step_under_random_commands() {
    let home = Folder::new();
    let units = ["spearmen", "archers", "knights", "mages", "necromancers", "trolls", "healers", "catapults"];
    let armies = (0..8).map(|army| {
        let x = if army % 2 == 0 { -50.0 } else { 50.0 };
        let place = |rank: usize| (x * (1.0 + 0.5 * rank as f64), (army / 2) as f64 * 45.0 - 68.0);
        let flags =
            [0, 1, 2].map(|rank| flag(&format!("f{army}_{rank}"), units[(army + 3 * rank) % 8], place(rank), ""));
        format!(r#"(name: "Army {army}", side: "Side {}", flags: [{}])"#, army % 2, flags.join(","))
    });
    let armies = armies.collect::<Vec<_>>().join(",");
    home.data("assets/scenarios", "test", &format!(r#"battlefield: "plain", time_limit: 90, armies: [{armies}]"#));
    for battle in 0..std::env::var("BATTLES").map_or(1, |count| count.parse().unwrap()) {
        let homes = [(); 16].map(|()| Folder::empty());
        let (host, invite) =
            Peer::host(&home, &format!("test --players 8 --speed 60 --seed {battle} --record host.flagfall"));
        let join = |(index, home)| match index {
            0..8 => Peer::start(home, &format!("join {invite} --watch")),
            _ => Peer::start(home, &format!("join {invite} --at-random {}", 16 * battle + index)),
        };
        let guests: Vec<_> = homes.iter().enumerate().map(join).collect();
        let results: Vec<_> = guests.into_iter().map(Peer::result).collect();
        let result = host.result();
        assert!(results.iter().all(|each| *each == result), "battle {battle}");
        let moved =
            result["flags"].as_array().unwrap().iter().filter(|flag| number(&flag["at"][0]).abs() % 25.0 != 0.0);
        assert!(moved.count() > 12, "the Commands have been carried out");
    }
}

#[test]
fn a_refusal_exits_with_one_and_says_why() {
    let (home, first, other) = (endless_war(60.0), Folder::empty(), Folder::empty());
    let (mut host, invite) = Peer::host(&home, "test --console");
    let _first = Peer::start(&first, &format!("join {invite} --army Red --name Ada"));
    host.hear("Ada has joined");
    let refusal = |arguments: &str| other.failure(&format!("join {arguments} --headless --json"));
    assert!(refusal(&format!("{invite} --army red --name Ada")).contains("Red is taken by Ada"));
    assert!(refusal(&format!("{invite} --army Green")).contains("there are Red, Blue"));
    assert!(refusal(&invite[..invite.len() - 3]).contains("cut short"));
    assert!(refusal(&format!("{}AAAA", &invite[..invite.len() - 4])).contains("did not accept the invite"));

    writeln!(host.child.stdin.as_mut().unwrap(), "/kick ada").unwrap();
    host.until("a new invite", || host.lines().len() == 2);
    assert!(refusal(&invite).contains("has been replaced"));
    drop(host);
    assert!(refusal(&invite).contains("cannot be reached"));
    assert!(home.failure("host nowhere --headless --listen 127.0.0.1:0").contains("nowhere"));
}
