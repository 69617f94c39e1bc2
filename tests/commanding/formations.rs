//! Formations are data files.

use super::{orders, size};
use crate::support::{Folder, assert_near, attack, bystander, flag};

#[test]
fn each_shipped_formation_has_its_shape() {
    // Sixty spearmen, eleven wide and 1.2 m apart.
    for (formation, ranks, files, spacing) in [
        ("line", 6, 11, 1.2),
        ("column", 15, 4, 1.2),
        ("wedge", 8, 13, 1.2),
        ("square", 8, 8, 1.2),
        ("loose", 6, 11, 1.92),
    ] {
        let forming = flag("a", "spearmen", (-30.0, 0.0), &orders(&format!(r#"Formation(formation: "{formation}")"#)));
        let fought = Folder::new().fight(20.0, &[forming], &[bystander()]);
        let soldiers = fought.soldiers("a").pop().unwrap();
        assert_near(size(&soldiers).x.into(), f64::from(ranks - 1) * spacing, 0.4);
        assert_near(size(&soldiers).y.into(), f64::from(files - 1) * spacing, 0.4);
        let foremost = soldiers.iter().map(|at| at.x).fold(f64::MIN, f64::max);
        let front_rank = soldiers.iter().filter(|at| at.x > foremost - 0.5).count();
        assert_eq!(front_rank, if formation == "wedge" { 1 } else { files as usize }, "{formation}");
        assert_eq!(fought.events_of("formation")[0]["formation"], formation);
    }
}

#[test]
fn a_square_has_no_rear() {
    let how = |formation: &str| {
        let target = flag("b", "spearmen", (10.0, 0.0), &format!(r#"facing: 0, formation: "{formation}""#));
        Folder::new()
            .rules("flanking: ()")
            .fight(12.0, &[flag("a", "foot", (-5.0, 0.0), &attack("b"))], &[target])
            .attacks_by("a")[0]["how"]
            .to_string()
    };
    assert_eq!((&*how("line"), &*how("square")), (r#"["Rear"]"#, "[]"));
}

#[test]
fn a_modded_formation_gives_its_modifiers_and_keywords_to_those_that_it_suits() {
    let folder = Folder::new();
    folder.data(
        "assets/formations",
        "tortoise",
        r#"layout: Square, only_for: "Shielded", modifiers: [(stat: DamageTaken, percent: -75)]"#,
    );
    folder.unit("legion", r#"extends: "post", keywords: ["Shielded"], formation: "tortoise""#);
    folder.unit("sapper", r#"extends: "gun", modifiers: [(stat: DamageDealt, percent: 100, against: "Tortoise")]"#);
    let damage = |unit| {
        folder
            .fight(2.0, &[flag("a", unit, (-30.0, 0.0), "")], &[flag("b", "legion", (30.0, 0.0), "")])
            .first_damage_by("a")
    };
    assert_eq!((damage("gun"), damage("sapper")), (5.0, 10.0));
    let error = folder.unit("rabble", r#"extends: "post", formation: "tortoise""#).failure("check");
    assert!(error.contains("rabble cannot form tortoise") && error.contains("rabble.ron:1:"), "{error}");
}

#[test]
fn mistakes_in_formations_deployments_and_lessons_are_named() {
    let mistakes = [
        ("assets/formations", "layout: Wedge, width: 2", "takes its width from its soldiers"),
        ("assets/formations", "layout: Wegde", "did you mean `Wedge`"),
        ("assets/formations", "spacing: 0", "`spacing` must be a number from 0.5"),
        (
            "assets/scenarios",
            r#"battlefield: "plain", armies: [(name: "A", deployment: (at: (190, 0), size: (40, 40)))]"#,
            "reaches off the field",
        ),
        ("assets/scenarios", r#"battlefield: "plain", armies: [(name: "A", difficulty: Hrad)]"#, "did you mean `Hard`"),
        (
            "assets/scenarios",
            r#"battlefield: "plain", armies: [(name: "A")], lessons: [(text: "Go", until: Moev)]"#,
            "did you mean `Move`",
        ),
    ];
    for (folder, fields, message) in mistakes {
        let error = Folder::new().data(folder, "bad", fields).failure("check");
        assert!(error.contains(message) && error.contains("bad.ron:1:"), "{error}");
    }
}
