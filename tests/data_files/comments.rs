//! `set`, which saves as the inspector does, keeps the comments in what it replaces.

use crate::support::Folder;

const FILE: &str = r#"Unit(
    extends: "foot",
    keywords: [ // what it is
        // Not yet: "Elite",
        "Infantry", // on foot
        "Spear", /* long */
        "Shield", // round
        // more to come
    ],
    attacks: [
        Attack(
            name: "Spear",
            damage: 4, // of one soldier
            cooldown: 1,
        ),
    ],
    resistances: {"Fire": 2 /* straw */},
)
"#;

fn after(values: &str) -> String {
    let folder = Folder::new();
    folder.file("units/a.ron", FILE).stdout(&format!("set a {values}"));
    let changed = folder.read("units/a.ron");
    folder.file("units/a.ron", FILE.replace('\n', "\r\n")).stdout(&format!("set a {values}"));
    assert_eq!(folder.read("units/a.ron"), changed.replace('\n', "\r\n"));
    changed
}

#[test]
fn each_comment_stays_beside_its_item_or_where_that_was() {
    let old = r#""Infantry", // on foot
        "Spear", /* long */
        "Shield", // round
"#;
    let new = r#""Infantry", // on foot
        /* long */
        "Shield", // round
        "Noble",
"#;
    assert_eq!(after(r#"keywords=["Infantry","Shield","Noble"]"#), FILE.replace(old, new));
    assert_eq!(after(r#"keywords=["Infantry","Axe","Shield"]"#), FILE.replace("\"Spear\", /*", "\"Axe\", /*"));
    let attacks = after(r#"attacks=[(name:"Kick",damage:1,cooldown:2),(name:"Spear",cooldown:1,damage:9)]"#);
    assert!(
        attacks.contains("(name:\"Kick\",damage:1,cooldown:2),\n") && attacks.contains("damage:9, // of one soldier\n")
    );
}

#[test]
fn no_comment_is_lost_whatever_takes_the_values_place() {
    let comments = ["what it is", "Not yet", "on foot", "long", "round", "more to come", "of one soldier", "straw"];
    for values in [
        "keywords=[] attacks=[] resistances={}",
        "keywords=None attacks=None resistances=None",
        r#"keywords=Some(["A"]) attacks.Spear=(name:"B",damage:2,cooldown:2) resistances={"Cold":2}"#,
    ] {
        let changed = after(values);
        assert!(comments.iter().all(|comment| changed.contains(comment)) && changed != FILE, "{changed}");
    }
}

#[test]
fn an_inherited_list_is_copied_in_with_its_comments() {
    let folder = Folder::new();
    folder.file("units/a.ron", "(\n    extends: \"knights\",\n)\n").stdout("set a modifiers.1.percent=90");
    let wanted = "percent: 90, only: \"Charging\"), // the weight of the horse\n";
    assert!(folder.read("units/a.ron").contains(wanted), "{}", folder.read("units/a.ron"));
}
