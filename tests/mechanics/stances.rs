//! Stances: their modifiers, aggro radius and leash.

use crate::support::{Folder, assert_near, flag, number};

#[test]
fn berserkers_hit_harder_take_more_and_shrug_off_stuns() {
    let folder = Folder::new();
    folder.unit("axe", r#"extends: "foot", armour: 3, attacks: [(name: "Axe", damage: 5, cooldown: 1)]"#);
    folder.unit("mace", r#"extends: "foot", attacks: [(name: "Mace", damage: 5, cooldown: 99, status: "stun")]"#);
    for (stance, dealt, taken, stunned) in [("normal", 5.0, 2.0, 2.5), ("berserk", 10.0, 4.0, 0.65)] {
        let axe = flag("a", "axe", (-1.2, 0.0), &format!(r#"stance: "{stance}""#));
        let fought = folder.fight(5.0, &[axe], &[flag("b", "mace", (1.2, 0.0), "")]);
        assert_eq!((fought.first_damage_by("a") / 20.0, fought.first_damage_by("b") / 20.0), (dealt, taken));
        assert_near(fought.when("status_ended", "a"), stunned, 1e-6);
    }
}

#[test]
fn each_shipped_stance_trades_accuracy_against_defence() {
    let folder = Folder::new();
    folder.rules("hit: D20").unit(
        "host",
        r#"extends: "foot", soldiers: 2000, width: 50, attacks: [(name: "Club", damage: 1, cooldown: 0.2)]"#,
    );
    for (stance, hits, is_hit) in
        [("normal", 0.55, 0.55), ("defensive", 0.55, 0.4), ("aggressive", 0.65, 0.65), ("berserk", 0.35, 0.55)]
    {
        let red = flag("a", "host", (-20.2, 0.0), &format!(r#"orders: [Stance(stance: "{stance}")]"#));
        let fought = folder.fight(10.0, &[red], &[flag("b", "host", (20.2, 0.0), "")]);
        let rate = |id| fought.each(id, "hits").iter().sum::<f64>() / fought.each(id, "soldiers").iter().sum::<f64>();
        assert_near(rate("a"), hits, 0.01);
        assert_near(rate("b"), is_hit, 0.01);
        assert_eq!(fought.events_of("stance")[0]["stance"], stance);
    }
}

#[test]
fn a_flag_goes_for_enemies_within_its_aggro_radius() {
    let folder = Folder::new();
    folder.data("assets/stances", "keen", "aggro: 20, leash: 40");
    for (x, attacks) in [(20.0, true), (25.0, false)] {
        let fight = |folder: &Folder| {
            folder.fight(20.0, &[flag("a", "foot", (0.0, 0.0), "")], &[flag("b", "post", (x, 0.0), "")])
        };
        let (on, off) = folder.on_and_off(r#"stance: "keen""#, "", fight);
        assert_eq!((on.damage_to("b") > 0.0, off.damage_to("b") > 0.0), (attacks, false));
    }
}

#[test]
fn a_chase_ends_at_the_leash_and_the_flag_returns() {
    let folder = Folder::new();
    folder.data("assets/stances", "keen", "aggro: 20, leash: 30").unit("bait", r#"extends: "post", speed: 2"#);
    let bait = flag("b", "bait", (10.0, 0.0), "facing: 0, orders: [Move(to: (190, 0))]");
    let fought = folder.fight(60.0, &[flag("a", "foot", (0.0, 0.0), r#"stance: "keen""#)], &[bait]);
    assert_near(fought.path("a").iter().map(|at| at.x).fold(0.0, f64::max), 30.0, 1.0);
    assert_near(fought.when("leashed", "a"), 15.0, 0.2);
    assert_eq!((fought.at("a").to_array(), number(&fought.flag("a")["facing"])), ([0.0, 0.0], 0.0));
}

#[test]
fn nobody_without_orders_follows_a_withdrawal_and_shooters_follow_nobody() {
    let folder = Folder::new();
    folder
        .rules(r#"stance: "normal""#)
        .unit("archer", r#"extends: "gun", add_attacks: [(name: "Knife", damage: 1, cooldown: 1)]"#);
    for (unit, order, follows) in [("foot", "Move", true), ("foot", "Withdraw", false), ("archer", "Move", false)] {
        let leaver = flag("b", "foot", (1.2, 0.0), &format!("orders: [Wait(seconds: 2), {order}(to: (60, 0))]"));
        let fought = folder.fight(8.0, &[flag("a", unit, (-1.2, 0.0), "")], &[leaver]);
        assert_eq!(fought.at("a").x > 0.0, follows, "{unit} and {order}");
    }
}
