//! Whatever the `ron` crate reads is read, and means the same as its plain spelling.

use super::assert_cases;
use crate::support::{Folder, attack, flag};

const PLAIN: &str = r#"Unit(
    name: "Slingers",
    soldiers: 20,
    health: 100,
    speed: 2,
    attacks: [Attack(name: "Long sling", damage: 1.1, cooldown: 0.5, range: 97, ammo: 3)],
    levels: Levels(strength: 2),
    modifiers: [Modifier(stat: DamageDealt, add: -0.5, only: Not("Moving"))],
    expectations: [Beats(unit: "post")],
)"#;

#[test]
fn every_spelling_gives_the_battle_of_the_plain_one() {
    let folder = Folder::new();
    folder.scenario(2.0, &[flag("a", "slingers", (-30.0, 0.0), &attack("b"))], &[flag("b", "post", (30.0, 0.0), "")]);
    let fight = |text: &str| {
        let fought = folder.file("units/slingers.ron", text).simulate("test");
        (fought.result, fought.events)
    };
    let plain = fight(PLAIN);
    assert_ne!(fight(&PLAIN.replace("1.1", "1.2")), plain);
    for (usual, other) in [
        ("0.5, range", ".5, range"),
        ("0.5, range", "+.5e0, range"),
        ("0.5, range", "5_0E-2f64, range"),
        ("-0.5", "-.5"),
        ("speed: 2", "speed: 2."),
        ("speed: 2", "speed: 2.f32"),
        ("100", "1.e2"),
        ("100", "1_0_0"),
        ("20", "0x14"),
        ("20", "+0b1_0100i64"),
        ("20", "0o24"),
        ("ammo: 3", "ammo: 3u8"),
        ("ammo: 3", "ammo: Some /* few */ (3,)"),
        ("97", "b'a'"),
        ("97", r"b'\x61'"),
        ("1.1", "1.1f32"),
        ("Long sling", "Long \\\n        sling"),
        ("Long sling", "Long \\\r\n\tsling"),
        ("Long sling", r"\x4cong\u{20}sling"),
        ("\"Long sling\"", "r#########\"Long sling\"#########"),
        ("speed", "r#speed"),
        ("Unit(", "r#Unit\u{200e}("),
        ("Attack(", "r#Attack("),
        ("Beats(", "r#Beats("),
        ("DamageDealt", "r#DamageDealt"),
        ("Not(\"Moving\")", "r#Not(r\"Moving\",)"),
        ("Levels(strength: 2)", "Some(strength: 2)"),
        ("Unit(", "#![enable(implicit_some, unwrap_variant_newtypes,)] # ! [type = \"a\\\n b\"]\nUnit("),
    ] {
        let text = PLAIN.replace(usual, other);
        ron::from_str::<serde::de::IgnoredAny>(&text.replace("Some(strength", "(strength")).expect(other);
        assert_eq!(fight(&text), plain, "{other}");
    }
}

#[test]
fn a_fault_after_an_odd_spelling_is_in_its_true_place() {
    let cases = [
        ("speed: .5, health: ¦-.5", "`health` must be"),
        ("description: \"é\\\n  b\", r#speed: 0x2, ¦r#helth: 2.", "has no field `helth`"),
    ];
    assert_cases(&Folder::new(), "error", "units", "(extends: \"foot\", @)", &cases);
    let field = [("size: Vec2(0x40, 50.)", ""), ("size: Some(64, 50)", "")];
    assert_cases(&Folder::new(), "error", "assets/battlefields", "(name: \"A\", @)", &field);
}

#[test]
fn set_takes_every_spelling() {
    let folder = Folder::new();
    folder.file("units/a.ron", "(extends: \"foot\", r#speed: 2.)");
    folder.stdout(
        r##"set a speed=.5 soldiers=0x10 cost=3u8 name=r#"A"B"# description="So"good keywords=[] keywords.1=inf"##,
    );
    let wanted = r##"(extends: "foot", r#speed: .5, soldiers: 0x10, cost: 3u8, name: r#"A"B"#, description: "\"So\"good", keywords: ["inf"])"##;
    assert_eq!(folder.read("units/a.ron"), wanted);
    assert!(folder.failure("set a health=1,600").contains("write `1600`"));
}
