//! Flanks, high ground, charges and stamina.

use crate::support::{Folder, Fought, assert_near, attack, bystander, flag, number};

#[test]
fn an_attack_comes_from_the_front_the_flank_or_the_rear() {
    let modifiers = r#"modifiers: [(stat: DamageDealt, percent: 50, only: "Flank"), (stat: DamageDealt, percent: 100, only: "Rear")]"#;
    for (facing, damage) in [(180, 20.0), (90, 30.0), (270, 30.0), (0, 40.0)] {
        let target = [flag("b", "post", (10.0, 0.0), &format!("facing: {facing}"))];
        let fight = |folder: &Folder| folder.fight(12.0, &[flag("a", "foot", (-10.0, 0.0), &attack("b"))], &target);
        let (on, off) = Folder::new().on_and_off("flanking: ()", modifiers, fight);
        assert_eq!((on.first_damage_by("a"), off.first_damage_by("a")), (damage, 20.0), "facing {facing}");
    }
}

#[test]
fn the_end_of_a_long_line_is_still_its_front() {
    let folder = Folder::new();
    folder.rules("flanking: ()").unit("line", r#"extends: "post", soldiers: 60, width: 60"#);
    let fought = folder.fight(1.0, &[flag("a", "foot", (-2.0, 30.0), "")], &[flag("b", "line", (0.1, 0.0), "")]);
    assert_eq!(fought.attacks_by("a")[0]["how"], serde_json::json!([]));
}

#[test]
fn a_flag_struck_from_behind_turns_to_its_foe_in_time() {
    let fight = |folder: &Folder| {
        folder.fight(30.0, &[flag("a", "foot", (-1.2, 0.0), "")], &[flag("b", "foot", (1.2, 0.0), "facing: 0")])
    };
    let (on, off) = Folder::new().on_and_off("flanking: (turns_after: 4)", "", fight);
    let from_behind = on.attacks_by("a").iter().filter(|attack| attack["how"][0] == "Rear").count();
    assert_eq!((from_behind, number(&on.flag("b")["facing"]), number(&off.flag("b")["facing"])), (4, 180.0, 0.0));
}

#[test]
fn the_shipped_shields_cover_only_the_front() {
    let folder = Folder::new();
    folder.rules("flanking: ()").unit(
        "bow",
        r#"extends: "gun", attacks: [(name: "Bow", damage: 10, cooldown: 9, range: 99, keywords: ["Missile"])]"#,
    );
    let damage = |facing: &str| {
        folder
            .fight(1.0, &[flag("a", "bow", (-20.0, 0.0), "")], &[flag("b", "swordsmen", (20.0, 0.0), facing)])
            .first_damage_by("a")
    };
    assert_near(damage("facing: 180") / damage("facing: 0"), 0.55, 1e-9);
    assert_eq!(damage("facing: 90"), damage("facing: 0"));
}

#[test]
fn high_ground_helps_in_proportion_to_the_slope() {
    let modifiers = r#"modifiers: [(stat: DamageDealt, percent: 40, only: "Downhill"), (stat: DamageDealt, percent: -20, only: "Uphill")]"#;
    let folder = Folder::new();
    folder.field("hills: [(at: (-20, 0), radius: 30, height: 4)]");
    let fight = |folder: &Folder| {
        folder.fight(0.5, &[flag("a", "gun", (-20.0, 0.0), "")], &[flag("b", "gun", (20.0, 0.0), "")])
    };
    let (on, off) = folder.on_and_off("high_ground: (slope: 0.2)", modifiers, fight);
    assert_near(on.first_damage_by("a"), 24.0, 1e-4);
    assert_near(on.first_damage_by("b"), 18.0, 1e-4);
    assert_eq!((off.first_damage_by("a"), off.first_damage_by("b")), (20.0, 20.0));
}

fn charge_from(folder: &Folder, x: f64) -> Fought {
    folder.fight(30.0, &[flag("a", "foot", (x, 0.0), &attack("b"))], &[flag("b", "post", (2.0, 0.0), "")])
}

#[test]
fn a_charge_needs_a_run_up_and_its_bonus_fades() {
    let (folder, bonus) = (Folder::new(), r#"modifiers: [(stat: DamageDealt, percent: 100, only: "Charging")]"#);
    let (on, off) = folder.on_and_off("charges: (fades: 4)", bonus, |folder| charge_from(folder, -20.0));
    assert_eq!(on.each("a", "damage")[..6], [40.0, 35.0, 30.0, 25.0, 20.0, 20.0]);
    assert_eq!(on.when("charged", "a"), on.each("a", "time")[0]);
    assert_eq!(off.first_damage_by("a"), 20.0);
    assert_eq!(charge_from(folder.rules(&format!("charges: (), {bonus}")), -6.0).first_damage_by("a"), 20.0);
}

#[test]
fn under_the_standard_rules_braced_spears_blunt_a_charge_from_the_front_only() {
    let folder = Folder::new();
    folder.rules(r#"extends: "standard", hit: Always"#);
    folder.unit("horse", r#"extends: "knights", attacks: [(name: "Lance", damage: 10, cooldown: 2)]"#);
    let damage = |fields: &str| {
        let fought = folder.fight(
            20.0,
            &[flag("a", "horse", (-40.0, 0.0), &attack("b"))],
            &[flag("b", "spearmen", (5.0, 0.0), fields)],
        );
        let first = fought.attacks_by("a")[0];
        number(&first["damage"]) / number(&first["frontage"]) / number(&first["soldiers"])
    };
    let ratio = |facing: u32| {
        let fields = format!(r#"facing: {facing}, stance: "defensive""#);
        damage(&format!("{fields}, orders: [Brace]")) / damage(&fields)
    };
    assert_near(ratio(180), 0.8 * 0.45, 0.01);
    assert_near(ratio(0), 1.0, 0.01);
}

#[test]
fn running_is_faster_costs_stamina_and_leaves_a_flag_fighting_worse() {
    let folder = Folder::new();
    folder.unit("runner", r#"extends: "foot", stamina: 10"#);
    let modifiers = r#"modifiers: [(stat: Speed, percent: 100, only: "Running"), (stat: DamageDealt, percent: -50, only: "Tired")]"#;
    let run = |folder: &Folder| {
        let runner = flag("a", "runner", (-45.0, 0.0), r#"orders: [Run, Attack(target: "b")]"#);
        folder.fight(20.0, &[runner], &[flag("b", "post", (3.0, 0.0), ""), bystander()])
    };
    let (on, off) = folder.on_and_off("fatigue: (regain: 0, tired_below: 0.5)", modifiers, run);
    assert_near(on.curve("a", "stamina")[5], 0.5, 0.01);
    assert_near(on.when("exhausted", "a"), 10.0, 0.1);
    let pace = |fought: &Fought, second: usize| fought.path("a")[second + 1].x - fought.path("a")[second].x;
    assert_near(pace(&on, 2), 4.0, 0.01);
    assert_near(pace(&on, 11), 2.0, 0.01);
    assert_near(pace(&off, 10), 4.0, 0.01);
    assert_eq!((on.first_damage_by("a"), off.first_damage_by("a")), (10.0, 20.0));
}
