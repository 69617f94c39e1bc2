//! The shipped campaign, and a designer's from the first release.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, files_under, number};

/// These are eight of the two hundred that the manual has figures for.
#[test]
fn marches_grow_into_a_siege_meet_no_roster_twice_running_and_never_stall() {
    let folder = Folder::empty();
    let played = [("crown", 100), ("clans", 102), ("barrow_host", 104), ("ember_horde", 106)]
        .map(|(faction, seed)| folder.json(&format!("campaign --auto --runs 2 --seed {seed} --faction {faction}")));
    assert!(files_under(folder.root()).is_empty());
    let marches: Vec<_> = played.iter().flat_map(|played| played["marches"].as_array().unwrap()).collect();
    let won = marches.iter().filter(|march| march["won"] == true).count();
    assert!((1..marches.len()).contains(&won), "{won} were won");
    let mut all = Vec::new();
    for march in marches {
        let fought = march["fought"].as_array().unwrap();
        assert!(march["time_limits"] == 0 && number(&fought[0]["soldiers"]) < 300.0, "{march}");
        let differ = |pair: &[Value]| pair[0]["foe"] != pair[1]["foe"] && pair[0]["roster"] != pair[1]["roster"];
        assert!(fought.windows(2).all(differ), "{march}");
        let last = &fought[fought.len() - 1];
        assert!(march["won"] == false || (last["kind"] == "siege" && number(&last["soldiers"]) >= 3000.0), "{march}");
        all.extend(fought);
    }
    let kinds: BTreeSet<_> = all.iter().filter_map(|battle| battle["kind"].as_str()).collect();
    assert_eq!(Vec::from_iter(kinds), ["ambush", "crossing", "escort", "pitched", "rearguard", "relief", "siege"]);
    all.retain(|battle| battle["won"] == true);
    assert!(2 * all.iter().filter(|battle| battle["items"][0].is_string()).count() >= all.len());
}

#[test]
fn a_campaign_of_the_first_release_is_played_alike_each_time_with_its_own_foes_and_no_more() {
    let folder = Folder::empty();
    folder.file("assets/campaigns/old.ron", include_str!("first_release_campaign.ron")).file("units/.keep", "");
    assert!(folder.stdout("check --strict").contains("No faults"));
    let told = [0, 1, 3, 0].map(|seed| folder.stdout(&format!("campaign old --auto --seed {seed}")));
    assert_eq!(told[0], told[3]);
    let told = told.concat();
    for words in
        ["Outlaws", "buries", "recruits.", "joins the warband", "rests for a day", "reaches level 2", "takes up"]
    {
        assert!(told.contains(words), "wanted `{words}` in {told}");
    }
    assert!(!told.contains("You chose") && !told.contains("Ambush") && !told.contains("the host"), "{told}");
}
