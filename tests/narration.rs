//! The lines that float up from a Flag.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, Fought, attack, flag, number};

fn narrated(folder: &Folder, scenario: &str) -> (Fought, Vec<Value>) {
    let fought = folder.simulate(&format!("{scenario} --narration lines.jsonl"));
    let lines = fs::read_to_string(folder.path("lines.jsonl")).unwrap();
    (fought, lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn words(lines: &[Value]) -> Vec<&str> {
    lines.iter().map(|line| line["words"].as_str().unwrap()).collect()
}

#[test]
fn through_whole_battles_lines_keep_their_order_and_none_is_late_and_each_hit_shows_at_once() {
    for scenario in ["pitched_battle", "barrows"] {
        let (fought, lines) = narrated(&Folder::empty(), scenario);
        assert!(
            lines.iter().all(|line| (0.0..=1.000_01).contains(&(number(&line["time"]) - number(&line["happened"]))))
        );
        for flag in fought.result["flags"].as_array().unwrap() {
            let own = lines.iter().filter(|line| line["flag"] == flag["id"]);
            assert!(own.map(|line| number(&line["line"])).is_sorted(), "{flag}");
        }
        for hit in fought.events_of("attack").into_iter().filter(|hit| number(&hit["damage"]) > 0.0) {
            let tells =
                |line: &Value| line["flag"] == hit["to"] && (number(&line["time"]) - number(&hit["time"])).abs() < 1e-4;
            assert!(lines.iter().any(|line| tells(line) && line["words"].as_str().unwrap().starts_with('−')), "{hit}");
        }
        let wanted = if scenario == "barrows" { ["Poisoned!"; 2] } else { ["Routing!", "Flanked!"] };
        assert!(wanted.iter().all(|wanted| words(&lines).contains(wanted)), "{scenario}");
    }
}

#[test]
fn quick_hits_are_added_up_in_one_line() {
    let folder = Folder::new();
    folder
        .unit("gatling", r#"extends: "foot", attacks: [(name: "Gun", damage: 1, cooldown: 0.1, range: 100, ammo: 4)]"#);
    folder.scenario(3.0, &[flag("a", "gatling", (-20.0, 0.0), "")], &[flag("b", "post", (20.0, 0.0), "")]);
    let (_, mut lines) = narrated(&folder, "test");
    lines.retain(|line| line["flag"] == "b");
    assert_eq!(words(&lines), ["−20", "−40", "−60", "−80"]);
    assert!(lines.iter().all(|line| line["line"] == lines[0]["line"]));
}

#[test]
fn a_flood_is_spaced_out_and_what_would_come_late_is_dropped() {
    let folder = Folder::new();
    let dart = |index: usize| {
        folder.data("assets/statuses", &format!("ill{index}"), "duration: 9");
        format!(r#"(name: "Dart {index}", damage: 1, cooldown: 1, range: 100, ammo: 1, status: "ill{index}")"#)
    };
    folder.unit("darts", &format!(r#"extends: "foot", attacks: [{}]"#, (0..8).map(dart).collect::<Vec<_>>().join(",")));
    folder.scenario(6.0, &[flag("a", "darts", (-20.0, 0.0), &attack("b"))], &[flag("b", "post", (20.0, 0.0), "")]);
    let (fought, mut lines) = narrated(&folder, "test");
    lines.retain(|line| line["flag"] == "b");
    assert_eq!((fought.events_of("status").len(), lines.len(), words(&lines)[0]), (8, 3, "−160"));
    assert!(lines.windows(2).all(|pair| number(&pair[1]["time"]) - number(&pair[0]["time"]) > 0.39));
}
