//! Warbands that march together.

use super::Peer;
use crate::support::Folder;

/// Two players march two certain victories, in which each warband's one enemy leaves 100 gold. Returns the save.
fn march(chests: &str) -> String {
    let (home, homes) = (Folder::new(), [(); 2].map(|()| Folder::empty()));
    let fighter = |health: u32, damage: f64| {
        format!(
            r#"cost: 100, soldiers: 10, health: {health}, speed: 40, attacks: [(name: "Blow", damage: {damage}, cooldown: 1)]"#
        )
    };
    home.unit("hero", &fighter(1_000_000, 10.0)).unit("straw", &fighter(10, 1e-9));
    let campaign = format!(
        r#"rules: "bare", flags: ["hero"], loot: (gold: 1, chests: {chests}, reach: 1000, takes: 0),
        ways: [(name: "Left"), (name: "Right")], foes: [(name: "Straw men", units: ["straw"])],
        stages: [(points: 100, reward: 7), (points: 100, reward: 11)], last_foe: (name: "More straw", units: ["straw"])"#
    );
    home.data("assets/campaigns", "short", &campaign);
    let (host, invite) = Peer::host(&home, "short --campaign --speed 40 --save party.ron");
    let guests = homes.each_ref().map(|home| Peer::start(home, &format!("join {invite}")));
    let results = guests.map(Peer::result);
    assert_eq!(host.lines().len(), 3, "the invite, and two battles");
    let result = host.result();
    assert!(results.iter().all(|each| *each == result));
    assert_eq!(result["winners"], serde_json::json!(["Warband 1", "Warband 2"]));

    // Each has his own warband when the host opens the save again, and a stranger has none.
    let (host, invite) = Peer::host(&home, "short --campaign --save party.ron");
    assert!(Folder::empty().failure(&format!("join {invite} --headless")).contains("every army is taken"));
    let _back = Peer::start(&homes[1], &format!("join {invite}"));
    host.hear("is back");
    home.read("party.ron")
}

fn gold(save: &str) -> Vec<u32> {
    save.lines().filter_map(|line| line.trim().strip_prefix("gold: ")?.trim_end_matches(',').parse().ok()).collect()
}

#[test]
fn a_chest_goes_to_whoever_takes_it_to_the_side_or_to_its_owner() {
    let saves = ["Anyone", "Side", "Owner"].map(march);
    assert!(saves.iter().all(|save| save.matches("marches: 1,").count() == 2 && gold(save).iter().sum::<u32>() == 436));
    assert!(gold(&saves[0]).iter().all(|gold| gold % 100 == 18), "{:?}", gold(&saves[0]));
    assert_eq!([gold(&saves[1]), gold(&saves[2])], [[218, 218], [218, 218]]);
}
