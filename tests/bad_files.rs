//! Bad data gives its file, line, column and cause.

use crate::support::{Folder, bystander, flag};

/// `text` has a `¦` just before what is wrong.
#[track_caller]
fn assert_fault(file: &str, text: &str, cause: &str) {
    let before = text.split('¦').next().unwrap();
    let place =
        format!("{file}:{}:{}\n", before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let error = Folder::new().file(file, text.replace('¦', "")).failure("check");
    assert!(
        error.contains(&place) && error.contains(cause) && error.contains("1 fault"),
        "wanted `{cause}` at {place}{error}"
    );
}

#[test]
fn a_bad_unit_field_is_pointed_at() {
    for (fields, cause) in [
        ("¦helth: 3", "did you mean `health`?"),
        ("description: \"é\", soldiers: ¦0", "whole number from 1 to 10000"),
        ("soldiers: ¦2.5", "whole number"),
        ("health: ¦NaN", "`health` must be a number"),
        ("speed: ¦-1", "`speed` must be a number from 0"),
        ("speed: ¦\"fast\"", "`speed` must be a number"),
        ("speed: 1, ¦speed: 2", "given twice"),
        ("keywords: ¦\"Spear\"", "a list"),
        ("resistances: {\"Fire\": 1, ¦\"fire\": 2}", "given twice"),
        ("model: ¦\"hosreman\"", "did you mean `horseman`?"),
        ("attacks: [¦Attack(name: \"A\", damage: 1)]", "needs `cooldown`"),
        ("attacks: [(name: \"A\", damage: ¦\"2x6\", cooldown: 1)]", "not dice"),
        ("attacks: [(name: \"A\", damage: ¦\"101d6\", cooldown: 1)]", "1 to 100 dice"),
        ("attacks: [(name: \"A\", damage: 1, cooldown: ¦0)]", "`cooldown` must be"),
        ("attacks: [¦Modifier(stat: Speed)]", "expected `Attack`"),
        ("modifiers: [(stat: ¦DamageDelt)]", "did you mean `DamageDealt`?"),
        ("modifiers: [(stat: Speed, only: ¦Cavalry)]", "must be a condition"),
        ("add_keywords: [¦3]", "a name in double quotes"),
        ("speed: 1\n  ¦health: 2", "expected `,`"),
        ("speed: 1,¦5", "decimal comma"),
        ("modifiers: [(stat: Speed, percent: 50¦%)]", "`%`"),
        ("name: ¦“Spear”", "curly quote"),
    ] {
        assert_fault("units/bad.ron", &format!("Unit(\n  extends: \"spearmen\",\n  {fields}\n)"), cause);
    }
}

#[test]
fn a_bad_file_is_pointed_at() {
    for (file, text, cause) in [
        ("units/bad.ron", "¦", "empty"),
        ("units/bad.ron", "Unit(name: \"A\"¦,\n", "ends too soon"),
        ("units/bad.ron", "¦Unit(name: \"A\", soldiers: 1, speed: 1)", "needs `health`"),
        ("units/bad.ron", "¦Terrain(name: \"A\")", "expected `Unit`"),
        ("units/bad.ron", "(extends: ¦\"speermen\")", "did you mean `spearmen`?"),
        ("units/bad.ron", "(extends: ¦\"bad\")", "no earlier layer"),
        ("assets/rules/bad.ron", "(name: \"A\", hit: ¦D21)", "did you mean `D20`?"),
        ("assets/battlefields/bad.ron", "(name: \"A\", size: (¦5000, 20))", "10 to 4000"),
        (
            "assets/battlefields/bad.ron",
            "(name: \"A\", size: (50, 20), zones: [(terrain: \"road\", shape: ¦Square(at: (0, 0)))])",
            "`Circle`, `Rect`",
        ),
    ] {
        assert_fault(file, text, cause);
    }
}

#[test]
fn a_bad_flag_is_pointed_at() {
    for (fields, cause) in [
        (r#"id: "b", unit: ¦"knigts", at: (50, 0)"#, "did you mean `knights`?"),
        (r#"id: "b", unit: "knights", at: ¦(500, 0)"#, "off the field"),
        (r#"id: "b", unit: "knights", at: ¦(0, 0)"#, "impassable ground: River"),
        (r#"id: ¦"A", unit: "knights", at: (50, 0)"#, "two Flags"),
        (r#"id: "b", unit: "knights", at: (50, 0), orders: [Attack(target: ¦"c")]"#, "no Flag `c`"),
        (r#"id: "b", unit: "knights", at: (50, 0), orders: [Attack(target: ¦"b")]"#, "own army"),
    ] {
        let red = flag("a", "archers", (-50.0, 0.0), "");
        let text = format!(
            "(name: \"A\", battlefield: \"crossing\", armies: [\n(name: \"R\", flags: [{red}]),\n(name: \"B\", flags: [({fields})])])"
        );
        assert_fault("assets/scenarios/bad.ron", &text, cause);
    }
}

#[test]
fn one_pass_reports_every_file_and_an_inherited_fault_once() {
    let folder = Folder::new();
    folder
        .unit("parent", "soldiers: 0, health: 1, speed: -1")
        .unit("child", r#"extends: "parent""#)
        .file("units/torn.ron", "Unit(");
    folder
        .unit("hen", r#"extends: "egg""#)
        .unit("egg", r#"extends: "hen""#)
        .file("units/sub/Post.ron", "()")
        .file("units/latin.ron", b"(name: \"\xe9p\xe9e\")");
    folder.scenario(1.0, &[flag("a", "child", (0.0, 0.0), "")], &[bystander()]);
    for command in ["check", "simulate test"] {
        let error = folder.failure(command);
        assert_eq!(error.matches("units/parent.ron:1:").count(), 2, "{error}");
        for wanted in ["units/torn.ron:1:", "egg → hen → egg", "`post` is taken", "units/latin.ron:1:9", "7 faults"]
        {
            assert!(error.contains(wanted), "wanted `{wanted}` in {error}");
        }
    }
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let deep = format!(
        "(name: \"A\", modifiers: [(stat: Speed, only: {}\"A\"{})])",
        "Not(".repeat(50_000),
        ")".repeat(50_000)
    );
    for (contents, cause) in
        [(deep, "nest more than 64"), ("[".repeat(100_000), "nest more than 64"), (" ".repeat(5 << 20), "4 MiB")]
    {
        let error = Folder::new().file("assets/terrain/bad.ron", contents).failure("check");
        assert!(error.contains(cause) && error.len() < 2000, "{error}");
    }
}
