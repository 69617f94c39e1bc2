//! Factions, prices, and duels that begin otherwise than face to face.

use serde_json::Value;

use crate::support::{Folder, assert_near, bystander, flag, number};

fn for_sale(folder: &Folder) -> Vec<String> {
    let balance = folder.json("balance post --runs 1 --rules bare");
    balance["opponents"].as_array().unwrap().iter().map(|unit| unit["id"].as_str().unwrap().into()).collect()
}

/// Two small factions in place of the shipped ones, so that battles are quick.
fn two_factions() -> Folder {
    let folder = Folder::empty();
    folder.unit(
        "men",
        r#"cost: 100, soldiers: 10, health: 20, speed: 4, attacks: [(name: "Club", damage: "1d6", cooldown: 1)]"#,
    );
    folder
        .unit("twins", r#"extends: "men""#)
        .unit("brutes", r#"extends: "men", health: 60"#)
        .unit("post", "soldiers: 1, health: 1, speed: 0");
    folder.data("assets/factions", "plain", r#"units: ["men", "twins"], hides_shipped: true"#);
    folder.data("assets/factions", "strong", r#"units: ["brutes"]"#);
    folder
}

#[test]
fn a_unit_is_for_sale_if_a_faction_lists_it_or_its_mod_has_none() {
    let folder = Folder::new();
    let has = |id: &str| for_sale(&folder).iter().any(|other| other == id);
    assert_eq!(["knights", "foot", "captain", "risen"].map(has), [true, true, false, false]);
    folder
        .data("assets/factions", "mine", r#"units: ["gun"]"#)
        .file("assets/factions/clans.ron", r#"(extends: "clans", hidden: true)"#);
    assert_eq!(["knights", "gun", "foot", "giant"].map(has), [true, true, false, false]);
    assert_eq!(for_sale(&two_factions()), ["brutes", "men", "post", "twins"]);
}

#[test]
fn the_shipped_factions_share_no_unit_and_have_a_flier_a_giant_a_hero_and_an_engine() {
    let folder = Folder::empty();
    folder.stdout("export .");
    let mut units = Vec::new();
    for faction in ["barrow_host", "clans", "crown", "ember_horde"] {
        let text = folder.read(&format!("assets/factions/{faction}.ron"));
        let list = text.split_once("units: [").unwrap().1.split_once(']').unwrap().0;
        units.extend(list.split('"').skip(1).step_by(2).map(str::to_owned));
    }
    let count = units.len();
    units.sort();
    units.dedup();
    assert!(count >= 32 && units.len() == count, "{units:?}");
    let all: String = units.iter().map(|unit| folder.read(&format!("units/{unit}.ron"))).collect();
    let triggers = ["Start", "Hit", "Struck", "Charge", "Kill", "Destroyed"].map(|on| format!("on: {on}"));
    for used in ["flies: true", "officers:", "drain:", "Amphibious", "\"Engine\"", "\"Giant\"", "soldiers: 1,"]
        .iter()
        .copied()
        .chain(triggers.iter().map(|on| &**on))
    {
        assert!(all.contains(used), "{used}");
    }
}

#[test]
fn a_faction_is_checked_and_its_limits_hold_in_a_scenario_and_in_camp() {
    let folder = Folder::new();
    folder.data("assets/factions", "mine", r#"units: ["foot", "gnu"]"#);
    assert!(folder.failure("check").contains("did you mean `gun`?"));
    folder.data(
        "assets/factions",
        "mine",
        r#"units: ["swordsmen", "archers"], most: {"archers": 1}, warband: ["archers", "swordsmen"]"#,
    );
    let red = [0.0, 30.0].map(|z| flag(&format!("a{z}"), "archers", (-50.0, z), ""));
    folder.war(60.0, (r#"faction: "mine""#, &red), ("", &[bystander()]));
    assert!(folder.failure("check --strict").contains("mine may have 1 of `archers`, and this army has 2"));

    folder.file(
        "assets/campaigns/standard.ron",
        r#"(extends: "standard", gold: 5000, most_flags: 8, stages: [(points: 60)])"#,
    );
    folder.stdout("campaign --auto --faction mine --save band.ron");
    let save = folder.read("band.ron");
    assert_eq!(["archers", "swordsmen"].map(|unit| save.matches(&format!("unit: \"{unit}\"")).count()), [1, 7]);
    assert!(folder.failure("campaign --auto --faction nobody").contains("there is no faction `nobody`"));
}

#[cfg(feature = "client")]
#[test]
fn an_army_has_its_factions_colour_unless_an_earlier_army_has_one_like_it() {
    use crate::support::picture::{Team, pixels_of};
    let folder = Folder::new();
    folder.data("assets/factions", "mine", r##"units: ["post"], colours: ["#2c68d6", "#d0342c"]"##);
    let own = r#"commander: Scripted, faction: "mine""#;
    folder.war(9.0, (own, &[flag("a", "post", (-50.0, 0.0), "")]), (own, &[flag("b", "post", (50.0, 0.0), "")]));
    let colours = |x: i32| {
        let picture = folder.shot(&format!("--look-at {x},0 --distance 15"));
        [Team::Blue, Team::Red].map(|team| pixels_of(&picture, team).len() > 100)
    };
    assert_eq!([colours(-50), colours(50)], [[true, false], [false, true]]);
}

#[test]
fn price_finds_a_twin_worth_its_cost_and_a_brute_worth_more_from_any_start() {
    let folder = two_factions();
    let holds =
        |price: &Value, cost: f64| (number(&price["interval"][0])..=number(&price["interval"][1])).contains(&cost);
    folder.data("assets/factions", "strong", r#"units: ["brutes"], hidden: true"#);
    let twins = folder.json("price twins --battles 48 --budget 1000");
    assert!(twins["cost"] == 100 && holds(&twins, 100.0) && !holds(&twins, 200.0), "{twins}");
    let [cheap, dear] = [40, 600].map(|cost| {
        folder.stdout(&format!("set brutes cost={cost}"));
        folder.json("price brutes --battles 96 --budget 1000")
    });
    assert!(!holds(&cheap, 40.0) && !holds(&cheap, 100.0) && !holds(&dear, 600.0), "{cheap} {dear}");
    assert!(holds(&cheap, number(&dear["suggested"])) || holds(&dear, number(&cheap["suggested"])), "{cheap} {dear}");
}

#[test]
fn the_page_has_factions_and_prices_and_their_names_stay_text() {
    let folder = two_factions();
    folder.file("assets/factions/strong.ron", r#"(name: "<b>Strong", units: ["brutes"])"#);
    let factions = &folder.json("balance --factions --battles 6")["factions"];
    assert_eq!((factions.as_array().unwrap().len(), &factions[0]["wins"]), (1, &serde_json::json!([0, 6])));
    folder.stdout("balance --runs 2 --battles 6 --html page.html");
    let page = folder.read("page.html");
    assert!(
        page.contains("<h2>Factions")
            && page.contains("<h2>Prices")
            && page.contains("&#60;b&#62;Strong")
            && !page.contains("<b>")
    );
}

#[test]
fn bracing_helps_spears_and_a_flank_hurts_pikes_as_the_margin_shows() {
    let margin = |duel: &str| number(&Folder::empty().json(&format!("duel {duel} --equal-cost --runs 12"))["margin"]);
    assert!(margin("knights spearmen --braced") < margin("knights spearmen --flank") - 0.1);
    assert!(margin("knights pikemen --flank") > margin("knights pikemen") + 0.05);
    assert_near(margin("archers swordsmen"), -margin("swordsmen archers"), 0.1);
}

#[test]
fn two_heroes_meet_at_equal_cost_and_one_who_loses_to_a_single_unit_still_dominates() {
    let folder = Folder::new();
    folder.unit("small", r#"extends: "jarl", cost: 180"#).unit("great", r#"extends: "jarl", cost: 220"#);
    let soldiers = &folder.json("duel small great --equal-cost --runs 1")["soldiers"];
    assert_near(number(&soldiers[0]) * 180.0 / (number(&soldiers[1]) * 220.0), 1.0, 0.02);

    folder.unit(
        "hero",
        r#"extends: "jarl", health: 500000, attacks: [(name: "Ray", damage: 5000, cooldown: 1, range: 200)]"#,
    );
    folder.unit("bane", r#"extends: "hero", health: 50000000"#);
    let balance = folder.json("balance hero --runs 4");
    assert!(number(&balance["rows"][0]["loses"]) >= 1.0 && balance["dominant"][0] == "hero", "{}", balance["dominant"]);
}

#[test]
fn set_changes_any_kind_of_file() {
    let folder = Folder::new();
    folder.stdout("set fireball target=Ground look=Mist range=90 description=42");
    let text = folder.read("assets/abilities/fireball.ron");
    assert!(
        ["target: Ground,", "look: Mist,", "range: 90,", r#"description: "42","#, "// for each mage"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert!(folder.failure("set poison name=Venom").contains("`damage_types/poison` or `statuses/poison`"));
    folder.stdout("set statuses/poison duration=3");
    folder.stdout("set crown most.knights=1");
    folder.stdout("set scenarios/ridge armies.1.flags.1.unit=giant armies.2.difficulty=Hard");
    assert!(folder.failure("set marsh damage=-1").contains("left as it was"));
    folder.stdout("check");
}
