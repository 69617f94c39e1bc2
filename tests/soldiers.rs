//! What each soldier is seen to do in a fight.

use flagfall::AnimatorState::{Attack, Cheer, Die, Hit, Move, Run};

use crate::support::{Folder, Live, Soldier, attack, flag};

fn nearest<'a>(to: &Soldier, others: impl Iterator<Item = &'a Soldier>) -> &'a Soldier {
    others.min_by(|a, b| a.at.distance(to.at).total_cmp(&b.at.distance(to.at))).unwrap()
}

fn of_flag(soldiers: &[Soldier], flag: usize) -> impl Iterator<Item = &Soldier> {
    soldiers.iter().filter(move |soldier| soldier.flag == flag)
}

fn depth(soldiers: &[Soldier], flag: usize) -> f32 {
    let xs = || of_flag(soldiers, flag).map(|soldier| soldier.at.x);
    xs().fold(f32::MIN, f32::max) - xs().fold(f32::MAX, f32::min)
}

#[test]
fn front_ranks_pair_off_and_take_turns_while_rear_ranks_press_forward() {
    let folder = Folder::new();
    folder.unit(
        "foot",
        r#"soldiers: 60, width: 10, health: 1000000, speed: 2, attacks: [(name: "Club", damage: 1, cooldown: 100)]"#,
    );
    // Their files do not line up.
    folder.scenario(60.0, &[flag("a", "foot", (-8.0, 0.0), &attack("b"))], &[flag("b", "foot", (8.0, 0.45), "")]);
    let mut live = Live::with_crowd(&folder);
    let at_ease = depth(&live.soldiers(), 0);
    live.tick(300);
    let soldiers = live.soldiers();
    let fighting = |flag| of_flag(&soldiers, flag).filter(|soldier| soldier.state == Attack);
    assert_eq!((fighting(0).count(), fighting(1).count()), (10, 10));
    for red in fighting(0) {
        let blue = nearest(red, fighting(1));
        assert_eq!(nearest(blue, fighting(0)).entity, red.entity);
        assert!(red.at.distance(blue.at) < 1.7 && (red.at.y - blue.at.y).abs() < 0.25, "{} {}", red.at, blue.at);
        assert!(((red.phase - blue.phase).abs() - 0.5).abs() < 0.05, "{} {}", red.phase, blue.phase);
    }
    assert!(depth(&soldiers, 0) < at_ease - 0.4, "{} from {at_ease}", depth(&soldiers, 0));
}

#[test]
fn those_who_flinch_and_die_are_on_the_side_that_is_struck_in_the_tick_of_the_blow() {
    let folder = Folder::new();
    folder.unit("block", "soldiers: 100, width: 10, health: 10, speed: 0");
    folder.scenario(
        60.0,
        &[flag("a", "foot", (0.0, -14.0), &format!("facing: 90, {}", attack("b")))],
        &[flag("b", "block", (0.0, 0.0), "")],
    );
    let mut live = Live::with_crowd(&folder);
    let edge = of_flag(&live.soldiers(), 1).map(|soldier| soldier.at.y).fold(0.0, f32::min);
    while live.tick(1) == 0 {
        assert!(live.soldiers().iter().all(|soldier| ![Hit, Die].contains(&soldier.state)));
    }
    let soldiers = live.soldiers();
    let struck: Vec<_> = soldiers.iter().filter(|soldier| [Hit, Die].contains(&soldier.state)).collect();
    assert!(struck.len() > 2 && struck.iter().filter(|soldier| soldier.state == Die).count() == 2);
    assert!(struck.iter().all(|soldier| soldier.flag == 1 && soldier.at.y < edge + 0.8));
}

#[test]
fn a_boulder_kills_those_who_stand_together() {
    let folder = Folder::new();
    folder.unit("block", "soldiers: 400, width: 20, health: 10, speed: 0");
    folder.unit("engine", r#"soldiers: 1, health: 9, speed: 0, attacks: [(name: "Rock", damage: 90, cooldown: 99, range: 200, missile: "boulder")]"#);
    folder.scenario(60.0, &[flag("a", "engine", (-50.0, 0.0), "")], &[flag("b", "block", (0.0, 0.0), "")]);
    let mut live = Live::with_crowd(&folder);
    while live.tick(1) == 0 {}
    let dead: Vec<_> =
        live.soldiers().into_iter().filter(|soldier| soldier.state == Die).map(|soldier| soldier.at).collect();
    assert_eq!(dead.len(), 9);
    assert!(dead.iter().all(|at| at.distance(dead[0]) < 5.5), "{dead:?}");
}

#[test]
fn routers_scatter_at_a_run_and_the_victors_cheer() {
    let folder = Folder::new();
    folder.unit("cowards", r#"extends: "spearmen", morale: 12"#);
    let blue = [flag("b", "cowards", (10.0, 0.0), ""), flag("c", "post", (190.0, -90.0), "")];
    folder.war(
        200.0,
        ("commander: Scripted", &[flag("a", "archers", (-40.0, 0.0), "")]),
        ("commander: Scripted", &blue),
    );
    let mut live = Live::with_crowd(&folder);
    let in_ranks = depth(&live.soldiers(), 1);
    while live.flags()[1].at().x < 30.0 && live.seconds() < 150.0 {
        live.tick(1);
    }
    let mut soldiers = live.soldiers();
    soldiers.retain(|soldier| soldier.flag == 1 && soldier.state != Die);
    assert!(depth(&soldiers, 1) > 2.0 * in_ranks, "{} from {in_ranks}", depth(&soldiers, 1));
    let count = |state| soldiers.iter().filter(|soldier| soldier.state == state).count();
    assert!(count(Run) > 3 * count(Move));

    folder.unit("straw", "soldiers: 1, health: 1, speed: 0");
    let mut live = Live::with_crowd(folder.scenario(
        60.0,
        &[flag("a", "gun", (-20.0, 0.0), "")],
        &[flag("b", "straw", (20.0, 0.0), "")],
    ));
    live.tick(80);
    assert!(of_flag(&live.soldiers(), 0).all(|soldier| soldier.state == Cheer));
}
