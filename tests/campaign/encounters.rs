//! Choices between battles, detours and the host.

use super::{AUTO, easy_stages, small, values};
use crate::support::Folder;

/// The campaign has two battles, and the only encounter that is likely between them has these choices.
fn with_choices(campaign: &str, at: &str, choices: &str) -> Folder {
    let folder = small(&format!("{campaign}, {}", easy_stages(2)));
    let fields = format!(r#"text: "At {{name}}.", at: {at}, weight: 1000, choices: [{choices}]"#);
    folder.data("assets/encounters", &at.to_lowercase(), &fields);
    folder
}

fn after(choices: &str) -> (String, String) {
    let folder = with_choices("encounters: 1", "Road", choices);
    (folder.stdout(AUTO), folder.read("warband.ron"))
}

#[test]
fn a_mods_encounter_gives_and_takes_what_it_says() {
    let (told, save) = after(r#"(name: "Deal", gold: -0.4, item: "sun_banner", unit: "hero", levels: 2)"#);
    assert!(told.contains("You chose: Deal") && told.contains("2nd hero learns"), "{told}");
    assert_eq!([values(&save, "gold")[0], values(&save, "gear")[0]], ["160", r#"["sun_banner"]"#]);
    assert_eq!(values(&save, "best_level")[1], "3");

    let folder = with_choices("encounters: 1, rest: 0", "Road", r#"(name: "Climb", wounds: 0.3)"#);
    assert_eq!(folder.json(AUTO)["fought"][1]["soldiers"], 7);
}

#[test]
fn a_choice_that_cannot_be_paid_for_is_not_made_and_does_not_stop_the_march() {
    let (told, save) = after(r#"(name: "Dear", gold: -3, unit: "giant"), (name: "Cheap", gold: -0.1)"#);
    assert!(told.contains("You chose: Cheap") && values(&save, "gold") == ["190"], "{told}");
    let (told, save) = after(r#"(name: "Dear", gold: -3)"#);
    assert!(
        !told.contains("You chose") && told.contains("The march is won") && values(&save, "gold") == ["200"],
        "{told}"
    );
}

#[test]
fn the_host_catches_a_warband_that_has_lost_its_lead_and_that_battle_pays_nothing() {
    let fought = |lead: u32| {
        let folder = small(&format!("encounters: 1, host: (lead: {lead}), {}", easy_stages(2)));
        let fields = r#"text: "Mud.", weight: 1000, choices: [(name: "Wait", days: -1)]"#;
        let marched = folder.data("assets/encounters", "mud", fields).json(AUTO);
        (marched["fought"][1]["kind"].clone(), marched["gold"].clone())
    };
    assert_eq!([fought(2), fought(1)], [("pitched".into(), 200.into()), ("rearguard".into(), 100.into())]);
}

#[test]
fn a_detour_costs_a_day_and_is_made_only_with_days_in_hand() {
    let told = |lead: u32| {
        let folder = with_choices(&format!("stops: 1, host: (lead: {lead})"), "Town", r#"(name: "Visit", gold: 1)"#);
        for at in ["Shrine", "Fort"] {
            folder.data("assets/encounters", at, &format!(r#"extends: "town", at: {at}"#));
        }
        folder.stdout(AUTO)
    };
    let [far, near] = [3, 1].map(told);
    assert!(far.contains("and loses a day") && far.matches("You chose: Visit").count() == 1, "{far}");
    assert!(!near.contains("turns aside"), "{near}");
}

#[test]
fn a_shrine_takes_a_cursed_item_off() {
    let told = |lifts: bool| {
        let folder = with_choices("encounters: 1", "Road", &format!(r#"(name: "Pray", lifts_curses: {lifts})"#));
        folder.file("units/hero.ron", folder.read("units/hero.ron").replacen('(', r#"(items: ["red_draught"], "#, 1));
        // The AI takes up whatever it finds in the baggage.
        folder.stdout(AUTO).contains("takes up The red draught")
    };
    assert_eq!([told(true), told(false)], [true, false]);
}
