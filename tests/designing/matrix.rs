//! `balance`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn the_matrix_names_what_stands_out_and_keeps_names_as_text() {
    let folder = Folder::empty();
    let modifiers = r#"[(stat: Speed, add: 1), (stat: Speed, add: 2, against: "Gate")]"#;
    folder.file(
        "units/gods.ron",
        format!(
            r#"(extends: "knights", name: "<script>alert('&')</script>", health: 1e6, cost: 1, modifiers: {modifiers},
        attacks: [(name: "Bolt", damage: 1e6, cooldown: 1, range: 500, always_hits: true)])"#
        ),
    );
    folder
        .file("units/=moths.ron", r#"(name: "=cmd|' /C calc'!A0", soldiers: 1, health: 0.001, speed: 50, cost: 100)"#);
    let balance = folder.json("balance gods =moths --runs 4 --usual-size --csv m.csv --html m.html --battles 0");
    assert_eq!((&balance["dominant"], &balance["useless"]), (&json!(["gods"]), &json!(["=moths"])));
    assert_eq!(
        balance["never_applied"].as_array().unwrap().iter().map(|idle| &idle["words"]).collect::<Vec<_>>(),
        ["+2 speed against gates"]
    );
    assert_eq!((balance["rows"].as_array().unwrap().len(), balance["opponents"].as_array().unwrap().len()), (2, 42));

    let (sheet, page) = (folder.read("m.csv"), folder.read("m.html"));
    let rows: Vec<Vec<String>> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(sheet.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows[1][..5], ["'=moths", "'=cmd|' /C calc'!A0", "100", "0", ""]);
    assert_eq!((&*rows[0][4], &*rows[2][4]), ("'=moths", "100"));
    assert!(
        page.contains("&#60;script&#62;alert(&#39;&#38;&#39;)")
            && !["<script", "http", "src=", "href="].iter().any(|text| page.contains(text))
    );
    assert_eq!(page.matches("<td style").count(), 2 * 42);
    assert!(folder.stdout("balance gods --runs 4 --usual-size").contains("gods dominates"));
}

#[test]
fn against_shows_only_the_matchups_that_changed() {
    let folder = Folder::empty();
    let unit = |damage| {
        format!(
            r#"(name: "Duds", soldiers: 1, health: 1, speed: 50, attacks: [(name: "Bolt", damage: {damage}, cooldown: 1, range: 500, always_hits: true)])"#
        )
    };
    folder.file("old/units/duds.ron", unit(0.0)).file("units/duds.ron", unit(1e9)).file("units/fresh.ron", unit(1.0));
    let report = folder.json("balance --against old --runs 6 --usual-size");
    let changes = report["changes"].as_array().unwrap();
    assert_eq!((changes.len(), &report["added"]), (47, &json!(["fresh"])), "{report}");
    assert!(
        changes
            .iter()
            .all(|change| change["units"][0] == "duds" && change["flipped"] == true && change["after"] == 1.0)
    );
    assert!(
        folder
            .stdout("balance knights --against old --runs 6 --usual-size")
            .starts_with("flipped  duds now beat knights: from 0% to 100%\nadded")
    );
    assert!(folder.stdout("balance --against .").starts_with("No matchup has changed"));
}
