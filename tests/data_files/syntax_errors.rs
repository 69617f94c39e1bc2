//! A syntax error is told once, by its cause and where that is.

use super::{assert_cases, findings};
use crate::support::Folder;

fn assert_errors(cases: &[(&str, &str)]) {
    let template = "Unit(\n    extends: \"foot\",\n    @\n    cost: 5,\n    description: \"Last\",\n)\n";
    assert_cases(&Folder::new(), "error", "units", template, cases);
}

#[test]
fn a_bracket_that_is_missing_or_extra_is_named() {
    assert_errors(&[
        ("keywords: ¦[\"A\", \"B\",", "`[`, is never closed"),
        ("keywords: ¦[\"A\", \"B\"", "`[`, is never closed"),
        ("attacks: [Attack¦(name: \"A\", damage: 1, cooldown: 1],", "`(`, is never closed"),
        (
            "attacks: [\n        Attack¦(name: \"A\", damage: 1,\n        Attack(name: \"B\"),\n    ],",
            "`(`, is never closed",
        ),
        ("attacks: ¦[\n        Attack(name: \"A\"),", "`[`, is never closed"),
        ("model: Model¦(file: \"troll.glb\",", "`(`, is never closed"),
        ("resistances: ¦{\"Fire\": 2,", "`{`, is never closed"),
        ("modifiers: [(stat: Speed, only: All(¦[\"A\", \"B\"), add: 1)],", "`[`, is never closed"),
        ("keywords: [\"A\"¦),", "should be a `]`"),
        ("keywords: \"A\", \"B\"¦],", "`]`, closes nothing"),
        ("attacks: [Attack(name: \"A\")¦)],", "`)`, closes nothing"),
        ("speed: 2¦),", "too soon"),
        ("attacks: [¦Attack name: \"A\")],", "is missing after `Attack`"),
        ("attacks: [Attack ¦{ name: \"A\" }],", "round brackets"),
        ("attacks: [¦name: \"A\"],", "round brackets"),
        ("keywords: \"A\", ¦\"B\",", "`[\"A\", \"B\"]`"),
    ]);
    let whole_files = [
        ("¦name: \"A\",\nspeed: 2", "round brackets"),
        ("¦{\"name\": \"A\"}", "round brackets"),
        ("(extends: \"foot\")\n¦(extends: \"gun\")", "one definition"),
        ("(extends: \"foot\")¦;", "follows the last bracket"),
        ("¦# It's mine (really\n(extends: \"foot\")", "not `#`"),
        ("¦```ron\n(extends: \"foot\")", "Markdown"),
        ("Unit(\n    extends: \"foot\"¦,\n", "closing bracket, `)`, is missing"),
    ];
    assert_cases(&Folder::new(), "error", "units", "@", &whole_files);
}

#[test]
fn a_comment_from_another_language_is_named() {
    assert_errors(&[
        ("¦# 1) it's \"fast\"", "starts with `//`, not `#`"),
        ("speed: 2, ¦#fast", "not `#`"),
        ("keywords: [ ¦# none\n    ],", "not `#`"),
        ("¦-- fast", "not `--`"),
        ("speed: 2, ¦; fast", "not `;`"),
        ("¦/ fast", "not `/`"),
        ("¦/* fast", "comment is never closed"),
        ("¦<<<<<<< HEAD", "merge conflict"),
    ]);
    let colour = [("¦#44552f", "`\"#44552f\"`")];
    assert_cases(&Folder::new(), "error", "assets/terrain", "(name: \"A\", colour: @)", &colour);
}

#[test]
fn a_number_as_it_is_written_on_paper_is_named() {
    assert_errors(&[
        ("health: ¦1,600,", "write `1600`"),
        ("health: ¦1,600,000.5,", "write `1600000.5`"),
        ("health: ¦1 600,", "write `1600`"),
        ("health: ¦1'600,", "write `1600`"),
        ("health: ¦1\u{202f}600,", "write `1600`"),
        ("resistances: {\"Fire\": 0,¦125},", "use a point: `0.125`"),
        ("health: 1,¦6,", "use a point: `1.6`"),
        ("health: 1.600,¦5,", "use a point: `1600.5`"),
        ("health: ¦1.600.000,", "one point at most"),
        ("speed: ¦2 m/s,", "no unit such as `m/s`"),
        ("stamina: ¦60s,", "no unit such as `s`"),
        ("speed: ¦1/2,", "one number"),
        ("speed: ¦2-3,", "one number"),
        ("attacks: [(name: \"A\", damage: ¦2d6 + 3, cooldown: 1)],", "`\"2d6 + 3\"`"),
        ("attacks: [(name: \"A\", damage: ¦d6+3, cooldown: 1)],", "`\"d6+3\"`"),
    ]);
    let size = [("¦(1,600, 900)", "write `1600`"), ("(400 ¦250)", "expected `,`")];
    assert_cases(&Folder::new(), "error", "assets/battlefields", "(name: \"A\", size: @)", &size);
}

#[test]
fn a_slip_in_text_or_a_fields_name_is_named() {
    assert_errors(&[
        ("name: ¦\"Hens,", "no closing quote"),
        ("keywords: [¦\"A, \"B\"],", "no closing quote"),
        ("name: ¦Hens\",", "no opening quote"),
        ("name: \"The ¦\"Bold\" hens\",", "`\\\"`"),
        ("name: ¦\"Hens,\n    model: (colour: \"#ff0000\"),", "no closing quote"),
        ("attacks: [(damage: ¦1d8+5\")],", "no opening quote"),
        ("name: ¦\"\"Hens\",", "doubled"),
        ("speed: 2, ¦Very fast", "neither a field nor a comment"),
        ("speed: 2, ¦🐔", "U+1F414"),
        ("resistances: {¦\"Fire\" 2},", "`:` is missing"),
        ("name: ¦'Hens',", "not single"),
        ("name: ¦Fat hens,", "double quotes"),
        ("name: \"Hens¦\\cocks\",", "backslash"),
        ("¦\"speed\": 2,", "takes no quotes"),
        ("¦speed 2,", "`:` is missing"),
        ("¦speed: ,", "has no value"),
        ("¦speed:", "has no value"),
        ("speed: 2,¦,", "no value before this comma"),
        ("¦add keywords: [\"A\"],", "`add_keywords`"),
        ("¦add-keywords: [\"A\"],", "`add_keywords`"),
        ("speed¦： 2,", "full-width"),
    ]);
}

#[test]
fn a_cause_is_told_before_its_consequences_or_in_their_place() {
    let cases = [
        ("(¦extend: \"foot\")", "did you mean `extends`?"),
        (
            "(extends: \"foot\", attacks: [(name: \"A\", damage: 1, cooldown: 1, missile: \"arrow\", ¦rnage: 9)])",
            "`range`?",
        ),
        ("¦Ability(name: \"A\")", "goes in `assets/abilities/`"),
    ];
    assert_cases(&Folder::new(), "error", "units", "@", &cases);

    let folder = Folder::new();
    folder.unit("a", r#"extends: "z", abilities: ["mend"]"#);
    folder.unit("z", r#"extends: "foot", resorces: [(name: "Mana", most: 100)]"#);
    let found = findings(&folder, "");
    assert!(found[0].contains("`resorces`") && found[1].contains("can never have"), "{found:#?}");

    let folder = Folder::new();
    folder.unit("a", r#"extends: "hen""#).file("units/hen.ron.txt", "()");
    let error = folder.failure("simulate crossing");
    assert!(error.find("take `.txt` off").unwrap() < error.find("no unit `hen`").unwrap(), "{error}");
}
