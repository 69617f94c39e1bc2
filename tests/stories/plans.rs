//! Each plan, for an army of loose Flags and for one of divisions, with shipped units under the standard rules.

use bevy::math::{DVec2, Vec2};
use flagfall::{Command, DivisionOrder};

use crate::support::{Folder, Fought, Live, flag, number};

const IDS: [&str; 3] = ["line-1", "line-2", "line-3"];

/// Red has three Flags of spearmen round (−120, 0), under the AI. Blue follows its orders.
fn fight(has_division: bool, seconds: f64, (army, more): (&str, &[String]), blue: &[String], triggers: &str) -> Fought {
    let folder = Folder::new();
    let loose = IDS.iter().zip([-22.0, 0.0, 22.0]).map(|(id, z)| flag(id, "spearmen", (-120.0, z), ""));
    let flags: Vec<_> = loose.filter(|_| !has_division).chain(more.iter().cloned()).collect();
    let division = r#"divisions: [(id: "line", at: (-120, 0), width: 66, flags: {"spearmen": 3})],"#;
    let army = format!("{} {army}", if has_division { division } else { "" });
    folder
        .war(seconds, (&army, &flags), ("commander: Scripted", blue))
        .with(&format!("triggers: [{triggers}]"))
        .simulate("test")
}

/// The farthest that any of the three ever is from a point, from this second on.
fn farthest(fought: &Fought, from: (f64, f64), since: usize) -> f64 {
    IDS.iter()
        .flat_map(|id| fought.path(id).split_off(since))
        .map(|at| at.distance(DVec2::from(from)))
        .fold(0.0, f64::max)
}

fn idle_enemy() -> [String; 1] {
    [flag("enemy", "post", (20.0, 0.0), "")]
}

#[test]
fn it_waits_or_defends_where_it_would_have_attacked() {
    for has_division in [false, true] {
        let strays =
            |plan: &str| farthest(&fight(has_division, 120.0, (plan, &[]), &idle_enemy(), ""), (-120.0, 0.0), 0);
        assert!(strays("") > 100.0 && strays("plan: Attack") > 100.0);
        for plan in ["plan: Wait", "plan: Defend(at: (-120, 0), radius: 40)", "plan: Wait, difficulty: Rush"] {
            assert!(strays(plan) < 30.0, "{plan}, {has_division}");
        }
    }
}

#[test]
fn it_goes_to_the_place_that_it_must_take_or_defend_and_stays() {
    for has_division in [false, true] {
        for plan in ["plan: Take(at: (-50, 55))", "plan: Defend(at: (-50, 55), radius: 40)"] {
            let fought = fight(has_division, 150.0, (plan, &[]), &[flag("enemy", "post", (100.0, -40.0), "")], "");
            assert!(farthest(&fought, (-50.0, 55.0), 90) < 40.0, "{plan}, {has_division}");
        }
    }
}

#[test]
fn defenders_fight_but_are_not_drawn_out() {
    let bait = [
        flag("bait", "swordsmen", (-60.0, 0.0), "orders: [Move(to: (-112, 0)), Wait(seconds: 8), Move(to: (150, 0))]"),
        flag("far", "post", (190.0, 90.0), ""),
    ];
    for has_division in [false, true] {
        let fought = fight(has_division, 150.0, ("plan: Defend(at: (-120, 0), radius: 35)", &[]), &bait, "");
        assert!(fought.damage_to("bait") > 0.0);
        assert!(farthest(&fought, (-120.0, 0.0), 0) < 45.0, "{has_division}");
    }
}

#[test]
fn a_trigger_changes_the_plan() {
    for (has_division, whose) in [(false, ""), (true, ""), (true, r#"division: "line","#)] {
        let trigger = format!(r#"(when: Time(60), then: [Plan(army: "Red", {whose} plan: Attack)])"#);
        let fought = fight(has_division, 200.0, ("plan: Wait", &[]), &idle_enemy(), &trigger);
        assert!(fought.path("line-2")[60].x < -110.0 && fought.damage_to("enemy") > 0.0, "{has_division} {whose}");
    }
}

#[test]
fn guards_keep_by_a_flag_that_a_trigger_has_ordered() {
    let king = [flag("king", "swordsmen", (-140.0, 0.0), "")];
    let trigger = r#"(when: Time(1), then: [Orders(flag: "king", orders: [Move(to: (-40, 50)), Wait(seconds: 200)])])"#;
    for has_division in [false, true] {
        let fought = fight(
            has_division,
            140.0,
            (r#"plan: Guard(flag: "king")"#, &king),
            &[flag("enemy", "post", (150.0, -60.0), "")],
            trigger,
        );
        assert!(fought.at("king").distance(DVec2::new(-40.0, 50.0)) < 6.0);
        assert!(farthest(&fought, (-40.0, 50.0), 130) < 50.0, "{has_division}");
    }
}

#[test]
fn the_ai_brings_its_charge_through_and_goes_for_a_king() {
    let wagon = [flag("wagon", "healers", (-140.0, 0.0), "")];
    let court = [
        flag("king", "catapults", (20.0, 30.0), ""),
        flag("decoy", "catapults", (20.0, -30.0), ""),
        flag("far", "post", (190.0, 90.0), ""),
    ];
    for has_division in [false, true] {
        let escort =
            fight(has_division, 300.0, (r#"goals: [Escort(flag: "wagon", to: (40, 70))]"#, &wagon), &idle_enemy(), "");
        assert_eq!(escort.result["by"], "escort", "{has_division}");
        let slaying = fight(has_division, 300.0, (r#"goals: [Slay(flag: "king")]"#, &[]), &court, "");
        assert_eq!(slaying.result["by"], "slaying", "{has_division}");
    }
}

#[test]
fn a_king_whom_the_enemy_must_slay_keeps_behind_the_line_whatever_his_unit() {
    let (king, enemy) = ([flag("king", "swordsmen", (-120.0, 44.0), "")], [flag("enemy", "post", (120.0, 0.0), "")]);
    let lead = |goals: &str| {
        let folder = Folder::new();
        let line = r#"divisions: [(id: "line", at: (-120, 0), width: 90, flags: {"spearmen": 3})]"#;
        folder.war(40.0, (line, &king), (&format!("commander: Scripted, goals: [{goals}]"), &enemy));
        let result = folder.json("simulate test");
        let x = |index: usize| number(&result["flags"][index]["at"][0]);
        x(0) - x(2)
    };
    let (hunted, free) = (lead(r#"Slay(flag: "king")"#), lead(""));
    assert!(hunted < -4.0 && free > hunted + 4.0, "{hunted} m, and {free} m");
}

#[test]
fn a_players_order_to_a_division_calls_back_those_whom_a_trigger_sent_off() {
    let folder = Folder::new();
    let line = r#"commander: Player, divisions: [(id: "line", at: (-120, 0), flags: {"spearmen": 1})]"#;
    folder
        .war(120.0, (line, &[]), ("commander: Scripted", &[flag("enemy", "post", (190.0, 90.0), "")]))
        .with(r#"triggers: [(when: Time(1), then: [Orders(flag: "line-1", orders: [Move(to: (100, 0))])])]"#);
    let mut live = Live::with_ai(&folder);
    live.tick(400);
    assert!(live.flags()[0].at().x > -100.0);
    let order = Some(DivisionOrder::Hold { at: Vec2::new(-120.0, 0.0), facing: 0.0, width: 20.0 });
    live.send(Command::Division { division: live.flags()[0].division().unwrap(), order });
    live.tick(900);
    assert!(live.flags()[0].at().x < -110.0, "{}", live.flags()[0].at());
}
