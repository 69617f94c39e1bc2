//! The same as `warnings`, for battlefields and scenarios.

use super::{assert_cases, findings};
use crate::support::{Folder, flag};

const RIVER: &str = r#"(terrain: "river", shape: Path(points: [(0, -100), (0, 100)], width: 14))"#;

#[test]
fn battlefields() {
    let zone = |terrain: &str, shape: &str| format!(r#"(terrain: "{terrain}", shape: {shape})"#);
    let circle = |terrain: &str, radius: u32| zone(terrain, &format!("Circle(at: (50, 0), radius: {radius})"));
    let bridge = |size: &str| zone("bridge", &format!("Rect(at: (0, 0), size: {size})"));
    let zones = [
        (format!("¦{}", zone("forest", "Circle(at: (300, 0), radius: 20)")), "off the field"),
        (zone("forest", "Circle(at: (110, 0), radius: 20)"), ""),
        (format!("¦{}", zone("forest", "Rect(at: (0.5, 0.5), size: (0.2, 0.2))")), "smaller than one cell"),
        (format!("¦{}", zone("forest", "Polygon(points: [(0, 0), (9, 9), (20, 20)])")), "one line"),
        (format!("¦{}", circle("grass", 9)), "there already"),
        (format!("{}, {}", circle("forest", 20), circle("grass", 9)), ""),
        (format!("¦{}, {}", circle("shrine", 9), circle("forest", 20)), "covers all"),
        (format!("¦{}, {RIVER}", bridge("(20, 8)")), "cuts this crossing"),
        (format!("{RIVER}, ¦{}", bridge("(20, 2)")), "too narrow"),
        (format!("{RIVER}, ¦{}", bridge("(8, 20)")), "bank to bank"),
        (format!("{RIVER}, {}", bridge("(20, 8)")), ""),
        (format!("{}, {}", circle("ford", 20), circle("river", 9)), ""),
        (format!("¦{}", circle("bridge", 9)), "planks"),
    ];
    let zones = zones.map(|(zones, words)| (format!("zones: [{zones}]"), words));
    let mut cases: Vec<_> = zones.iter().map(|(fields, words)| (fields.as_str(), *words)).collect();
    cases.extend([
        ("hills: [¦(at: (200, 0), radius: 30, height: 4)]", "off the field"),
        ("hills: [(at: (0, 0), radius: 30, height: ¦0)]", "flat"),
        ("hills: [¦(at: (0, 0), radius: 8, height: 60)]", "wrong way round"),
        ("rocks: [¦(at: (0, 150), radius: 3)]", "off the field"),
        ("walls: [¦(points: [(150, 0), (150, 50)])]", "off the field"),
        ("walls: [¦(points: [(5, 0), (5, 0)])]", "no length"),
        (r#"walls: [(points: [(0, -50), (0, 50)])], gates: [(id: "a", at: ¦(5, 0))]"#, "no wall"),
        (r#"gates: [(id: "a", at: (5, 0), facing: 0, resistances: {"Fire": ¦200})]"#, "a percentage"),
    ]);
    assert_cases(&Folder::new(), "warning", "assets/battlefields", r#"(name: "A", size: (200, 200), @)"#, &cases);
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.field(&format!(
        r#"zones: [{RIVER}, (terrain: "forest", shape: Circle(at: (-80, 50), radius: 20))],
        hills: [(at: (-150, -60), radius: 20, height: 30)],
        gates: [(id: "east", at: (90, 0), facing: 0, resistances: {{"Pierce": 0}})]"#
    ));
    folder
}

#[test]
fn flags_and_their_orders() {
    let template = r#"(name: "A", battlefield: "plain", time_limit: 300, gates: [(id: "east", army: "Blue")], armies: [
        (name: "Blue", flags: [(id: "b", unit: "foot", at: (50, 0))]),
        (name: "Red", commander: Scripted, flags: [(id: "r", unit: "foot", at: (-50, 0)), (id: "s", @)]),
    ])"#;
    let own = [
        ("arrives: ¦300", "before this Flag arrives"),
        ("respawn: (after: ¦400)", "before it can respawn"),
        ("recruits: [(time: ¦400, soldiers: 5)]", "before these recruits"),
        ("arrives: 60, recruits: [(time: ¦30, soldiers: 5)]", "are lost"),
        ("facing: ¦3.14", "radians"),
        ("facing: 22.5, arrives: 299", ""),
        ("orders: [¦Hide]", "nowhere to hide"),
        ("orders: [Move(to: (-80, 50)), Hide, Attack(target: \"b\"), Hide]", ""),
        ("orders: [Wait(seconds: 200), Wait(seconds: 100), ¦Attack(target: \"b\")]", "before this order begins"),
        ("orders: [Wait(seconds: 900)]", ""),
        ("orders: [Move(to: (-20, 0)), ¦Run]", "put it first"),
        ("orders: [Move(to: (-20, 0), group: ¦1)]", "no other Flag"),
        ("orders: [¦Skirmish]", "those who shoot"),
        ("orders: [¦Gate(gate: \"east\", state: Open)]", "the enemy holds"),
    ];
    let own = own.map(|(fields, words)| (format!(r#"unit: "spearmen", at: (-50, 40), {fields}"#), words));
    let mut cases: Vec<_> = own.iter().map(|(fields, words)| (fields.as_str(), *words)).collect();
    cases.extend([
        (r#"unit: "foot", at: ¦(-50, 0.5)"#, "one spot"),
        (r#"unit: "foot", at: (-52, 0)"#, ""),
        (r#"unit: "foot", at: ¦(-140, -60)"#, "too steep"),
        (r#"unit: "necromancers", at: (-50, 40), orders: [¦Cast(ability: "reanimate", target: "r")]"#, "`only_on`"),
        (r#"unit: "healers", at: (-50, 40), orders: [Cast(ability: "mend", target: "r")]"#, ""),
        (r#"unit: "foot", at: (-50, 0), arrives: 30"#, ""),
        (r#"unit: "post", at: (-50, 40), orders: [¦Move(to: (-20, 0))]"#, "cannot move"),
    ]);
    assert_cases(&folder(), "warning", "assets/scenarios", template, &cases);

    let cases = [
        (r#"unit: "foot", at: (-80, 50), orders: [¦Hide]"#, "`hiding: ()`"),
        (r#"unit: "foot", at: (-80, 50), orders: [¦Brace]"#, "`charges: ()`"),
        (r#"unit: "foot", at: (-80, 50), orders: [¦Rest]"#, "`regeneration: ()`"),
        (r#"unit: "foot", at: (-80, 50), asleep: ¦true"#, "`regeneration: ()`"),
        (r#"unit: "healers", at: (-80, 50), orders: [¦Attack(target: "b")]"#, "nothing to attack with"),
        (r#"unit: "archers", at: (-80, 50), orders: [¦Breach(gate: "east")]"#, "can hurt the gate"),
    ];
    assert_cases(&folder(), "warning", "assets/scenarios", &template.replacen("(", "(rules: \"bare\", ", 1), &cases);
}

#[test]
fn armies_and_the_rest() {
    let armies = [
        ("goals: [Survive(seconds: ¦2400)]", "before this goal"),
        ("goals: [Survive(seconds: 1800)]", ""),
        ("goals: [Hold(at: ¦(0, 0), radius: 5, seconds: 60)]", "can stand"),
        ("goals: [Hold(at: (0, 0), seconds: 60)]", ""),
        ("side: ¦\"Leauge\"", "did you mean `League`?"),
        ("side: ¦\"Blue\"", "did you mean `League`?"),
        ("side: \"League 2\"", ""),
        ("commander: Scripted, difficulty: ¦Hard", "`Scripted`"),
        ("deployment: ¦(at: (-150, 0), size: (40, 40))", "none of this army's Flags"),
        ("deployment: ¦(at: (-20, 0), size: (140, 140))", "overlaps"),
        ("colour: ¦\"#2c68d6\"", "this colour too"),
    ];
    let template = r##"(name: "A", battlefield: "plain", armies: [
        (name: "Blue", side: "League", colour: "#2c68d6", deployment: (at: (50, 0), size: (40, 40)),
            flags: [(id: "b", unit: "foot", at: (50, 0))]),
        (name: "Red", flags: [(id: "r", unit: "foot", at: (-80, 50))], @),
    ])"##;
    assert_cases(&folder(), "warning", "assets/scenarios", template, &armies);
    let orders = [("¦[Move(to: (-20, 0))]", "`commander: Scripted`"), ("[Hide, Attack(target: \"b\")]", "")];
    let ordered = template.replace("50))], @)", "50), orders: @)])");
    assert_cases(&folder(), "warning", "assets/scenarios", &ordered, &orders);

    let rest = [
        ("weather: \"fog\", time_of_day: ¦\"fog\"", "counts once"),
        ("lessons: ¦[(text: \"Go\", until: Move)]", "no player"),
        ("pickups: [(id: \"a\", at: (20, 0), lasts: ¦2)]", "gone before"),
        ("pickups: [(id: \"a\", at: ¦(0, 0))]", "within `reach`"),
        ("gates: [(id: \"east\"), ¦(id: \"east\", state: Open)]", "only one"),
        ("time_limit: 10", ""),
    ];
    let whole = template.replace("], @)", "])").replacen("(", "(@, ", 1);
    assert_cases(&folder(), "warning", "assets/scenarios", &whole, &rest);
    let played = whole.replace("side:", "commander: Player, side:");
    assert_cases(&folder(), "warning", "assets/scenarios", &played, &[("time_limit: ¦10", "did you mean 600?")]);

    let blue = r#"(name: "Blue", flags: [(id: "b", unit: "foot", at: (50, 0))])"#;
    let few = [(&*format!("¦[{blue}]"), "only one side"), (&format!("[{blue}, ¦(name: \"Red\")]"), "no Flags")];
    assert_cases(&folder(), "warning", "assets/scenarios", r#"(name: "A", battlefield: "plain", armies: @)"#, &few);
}

#[test]
fn one_flag_on_anothers_spot_is_found_among_twenty_thousand() {
    let folder = Folder::new();
    let place = |index: u32| (f64::from(index % 200) * 1.5 - 150.0, f64::from(index / 200) * 1.5 - 75.0);
    let host: Vec<_> = (0..19_999).map(|index| flag(&index.to_string(), "post", place(index), "soldiers: 1")).collect();
    let found = findings(folder.scenario(1.0, &host, &[flag("late", "post", place(7777), "soldiers: 1")]), "");
    assert!(found.len() == 1 && found[0].contains("one spot"), "{found:#?}");
}
