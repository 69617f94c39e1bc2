use serde_json::json;

use super::firings;
use crate::support::{Folder, assert_near, attack, bystander, flag, number};

fn with_frail_troops() -> Folder {
    let folder = Folder::new();
    folder.unit("frail", "soldiers: 10, health: 20, speed: 2");
    folder
}

#[test]
fn each_condition_fires_its_trigger_once_and_at_its_moment() {
    let folder = with_frail_troops();
    let red = [
        flag("gun", "gun", (-40.0, 0.0), ""),
        flag("walker", "foot", (-100.0, -80.0), "orders: [Move(to: (-20, -80))]"),
    ];
    let blue = [flag("frail", "frail", (20.0, 0.0), ""), flag("far", "frail", (190.0, 90.0), "")];
    folder.scenario(40.0, &red, &blue).with(
        r#"triggers: [
            (id: "at once", when: After(trigger: "time")),
            (id: "time", when: Time(5), then: [Say("A horn sounds.")]),
            (id: "later", when: After(trigger: "time", seconds: 2.5)),
            (id: "dead", when: Destroyed("frail")),
            (id: "losses", when: Losses(army: "Blue", share: 0.25)),
            (id: "enters", when: Enters(army: "Red", at: (-40, -80), radius: 9)),
            (id: "all", when: All([Time(3), Destroyed(flag: "frail")])),
            (id: "any", when: Any([Time(30), Destroyed("frail")])),
            (id: "not yet", when: All([Time(3), Not(Destroyed("frail"))])),
            (id: "too late", when: All([Time(30), Not(Destroyed("frail"))])),
            (id: "other army", when: Enters(army: "Blue", at: (-40, -80))),
        ]"#,
    );
    let fought = folder.simulate("test");
    let death = fought.when("destroyed", "frail") + 0.05;
    let expected = [
        ("time", 5.0),
        ("at once", 5.0),
        ("later", 7.5),
        ("dead", death),
        ("all", death),
        ("any", death),
        ("not yet", 3.0),
    ];
    for (id, time) in expected.into_iter().chain([("losses", death - 5.0)]) {
        assert_eq!(firings(&fought, id).len(), 1, "{id}");
        assert_near(firings(&fought, id)[0], time, 1e-6);
    }
    assert_near(firings(&fought, "enters")[0], 25.0, 0.6);
    assert!(firings(&fought, "too late").is_empty() && firings(&fought, "other army").is_empty());
    assert_eq!(fought.events_of("said"), [&json!({"type": "said", "time": 5.0, "text": "A horn sounds."})]);
}

#[test]
fn a_rout_fires_a_trigger() {
    let folder = Folder::empty();
    let red = [flag("knights", "knights", (-30.0, 0.0), &attack("archers"))];
    folder.field("").war(
        120.0,
        ("commander: Scripted", &red),
        ("commander: Scripted", &[flag("archers", "archers", (30.0, 0.0), "")]),
    );
    folder.unit("spare", r#"extends: "archers""#).with(r#"triggers: [(id: "flight", when: Routs("archers"))]"#);
    let fought = folder.simulate("test");
    assert_near(firings(&fought, "flight")[0], fought.when("routing", "archers") + 0.05, 0.051);
}

#[test]
fn those_held_back_come_only_when_called_and_take_the_orders_given_them() {
    let folder = Folder::new();
    let red = [
        flag("relief", "foot", (-100.0, 0.0), "held_back: true"),
        flag("never", "foot", (-100.0, 50.0), "held_back: true"),
    ];
    let division =
        r#"commander: Scripted, divisions: [(id: "wing", at: (-100, -50), held_back: true, flags: {"foot": 2})]"#;
    folder.war(30.0, (division, &red), ("commander: Scripted", &[bystander()]));
    folder.with(
        r#"triggers: [(when: Time(10), then: [Arrive("relief"), Orders(flag: "relief", orders: [Move(to: (-80, 0))]), Arrive("wing")])]"#,
    );
    let fought = folder.simulate("test");
    ["relief", "wing-1", "wing-2"].into_iter().for_each(|id| assert_near(fought.when("arrived", id), 10.0, 0.051));
    assert_near(fought.at("relief").x, -80.0, 0.5);
    assert_eq!(fought.flag("never")["state"], "coming");
}

#[test]
fn a_side_lasts_for_a_relief_that_is_sure_to_come_and_not_for_another() {
    let folder = with_frail_troops();
    let blue = [flag("frail", "frail", (20.0, 0.0), ""), flag("relief", "post", (190.0, 90.0), "held_back: true")];
    let ended = |triggers: &str| {
        folder.scenario(40.0, &[flag("gun", "gun", (-40.0, 0.0), "")], &blue).with(&format!("triggers: [{triggers}]"));
        folder.json("simulate test")["ended"].clone()
    };
    let avenged = r#"(id: "dead", when: Destroyed("frail")), (when: After(trigger: "dead", seconds: 20), then: [Arrive("relief")])"#;
    assert_eq!(ended(avenged), "time_limit");
    assert_eq!(ended(r#"(when: Enters(army: "Red", at: (100, 0)), then: [Arrive("relief")])"#), "victory");
    assert_eq!(ended(r#"(when: Time(100), then: [Arrive("relief")])"#), "victory");
}

#[test]
fn new_weather_counts_from_its_trigger_on_and_a_recording_has_it_all() {
    let folder = Folder::new();
    folder.data("assets/weather", "murk", "modifiers: [(stat: DamageDealt, percent: -50)]");
    folder.scenario(20.0, &[flag("gun", "gun", (-40.0, 0.0), "")], &[flag("post", "post", (20.0, 0.0), "")]);
    folder.with(r#"triggers: [(when: Time(9.5), then: [Weather("murk"), Say("It darkens.")])]"#);
    let fought = folder.simulate("test --record battle.flagfall");
    let damage = fought.each("gun", "damage");
    assert_eq!((damage[9], damage[10], damage[19]), (20.0, 10.0, 10.0));
    assert!(folder.stdout("replay battle.flagfall --verify").contains("all 400 ticks"));
    for from in [5, 15] {
        assert_eq!(folder.json(&format!("simulate battle.flagfall --from {from}")), fought.result);
    }
}

#[test]
fn a_trigger_can_win_the_battle_for_a_side_by_its_name() {
    let folder = Folder::new();
    let red = (r#"commander: Scripted, side: "The League""#, &[flag("post", "post", (-20.0, 0.0), "")][..]);
    folder
        .war(20.0, red, ("commander: Scripted", &[bystander()]))
        .with(r#"triggers: [(when: Time(4), then: [Win("Red")])]"#);
    let result = folder.json("simulate test");
    let facts = ["winner", "side", "by", "seconds"].map(|key| result[key].clone());
    assert_eq!(facts, [json!("Red"), json!("The League"), json!("trigger"), json!(4.0)]);
    assert!(folder.stdout("simulate test").starts_with("The League wins after 4.0 s"));
}

#[test]
fn a_king_can_be_slain_and_a_wagon_escorted() {
    let folder = with_frail_troops();
    let red =
        [flag("gun", "gun", (-40.0, 0.0), ""), flag("wagon", "foot", (-100.0, 80.0), "orders: [Move(to: (-20, 80))]")];
    let blue = [flag("king", "frail", (20.0, 0.0), ""), bystander()];
    let fight = |goal: &str| {
        folder.war(300.0, (&format!("commander: Scripted, goals: [{goal}]"), &red), ("commander: Scripted", &blue));
        folder.with(r#"rules: "bare""#).simulate("test")
    };
    let slaying = fight(r#"Slay(flag: "king")"#);
    assert_eq!([&slaying.result["winner"], &slaying.result["by"]], ["Red", "slaying"]);
    assert_near(number(&slaying.result["seconds"]), slaying.when("destroyed", "king"), 0.051);
    let escort = fight(r#"Escort(flag: "wagon", to: (-30, 80), radius: 9)"#);
    assert_eq!([&escort.result["winner"], &escort.result["by"]], ["Red", "escort"]);
    assert_near(escort.at("wagon").x, -40.0, 0.2);
}

#[test]
fn a_story_that_cannot_be_meant_is_named_at_its_place() {
    let folder = Folder::new();
    let check = |army: &str, triggers: &str| {
        let red = [flag("foot", "foot", (-20.0, 0.0), ""), flag("late", "foot", (-60.0, 0.0), "held_back: true")];
        folder.war(60.0, (army, &red), ("", &[bystander()])).with(&format!("triggers: [{triggers}]"));
        let output = folder.run("check --strict");
        assert_eq!(output.status.code(), Some(1), "{army} {triggers}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let cases = [
        (r#"goals: [Slay(flag: "foot")]"#, "", "`foot` is on this army's own side"),
        (r#"goals: [Escort(flag: "bystander", to: (0, 0))]"#, "", "`bystander` is an enemy"),
        (r#"plan: Guard(flag: "fot")"#, "", "did you mean `foot`?"),
        ("plan: Defend(at: (900, 0))", "", "off the field"),
        ("", "", "no trigger brings these troops on"),
        ("", r#"(when: Time(1), then: [Arrive("foot")])"#, "on the field from the start"),
        ("", r#"(when: Time(1), then: [Arrive("lat")])"#, "there is no Flag or division `lat`"),
        ("", r#"(when: Losses(army: "Rde", share: 0.5))"#, "there is no army `Rde`"),
        ("", r#"(when: Losses(army: "Red", share: 30))"#, "`share` must be"),
        ("", r#"(id: "a", when: After(trigger: "b")), (id: "b", when: After(trigger: "a"))"#, "can never fire"),
        ("", r#"(id: "a", when: Time(1)), (id: "A", when: Time(2))"#, "two triggers are called"),
        ("", r#"(when: Time(1), then: [Say("")])"#, "1 to 500 letters"),
        ("", r#"(when: Time(1), then: [Orders(flag: "foot", orders: [Attack(target: "late")])])"#, "own army"),
        ("", "(when: Time)", "Time(..)"),
    ];
    for (army, triggers, cause) in cases {
        let said = check(army, triggers);
        assert!(said.contains(cause) && said.contains("test.ron:1:"), "{cause}: {said}");
    }
}
