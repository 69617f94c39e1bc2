//! A designer's Commands.

use bevy::math::Vec2;
use flagfall::{AnimatorState, Command, Edit, March};

use crate::support::{Folder, Live, bystander, flag};

fn edit(live: &mut Live, index: usize, change: impl FnOnce(&mut Edit)) {
    let mut edit = Edit::default();
    change(&mut edit);
    live.send(Command::Edit { flag: live.flags()[index].id(), edit });
}

fn range() -> Live {
    let folder = Folder::new();
    folder.unit("butt", "soldiers: 10, health: 10, speed: 0");
    Live::with_crowd(folder.scenario(
        600.0,
        &[flag("a", "gun", (-30.0, 0.0), "")],
        &[flag("b", "butt", (30.0, 0.0), ""), bystander()],
    ))
}

fn standing(live: &mut Live, flag: usize) -> Vec<Vec2> {
    let soldiers =
        live.soldiers().into_iter().filter(|soldier| soldier.flag == flag && soldier.state != AnimatorState::Die);
    soldiers.map(|soldier| soldier.at).collect()
}

#[test]
fn a_flag_is_moved_healed_and_removed_with_no_time_passing() {
    let mut live = range();
    assert_eq!((live.tick(200), live.flags()[1].living()), (5, 0));
    edit(&mut live, 1, |edit| (edit.health, edit.at) = (Some(1e9), Some(Vec2::new(0.0, 50.0))));
    assert_eq!((live.flags()[1].health(), live.seconds()), (100.0, 10.0));
    let soldiers = standing(&mut live, 1);
    assert!(soldiers.len() == 10 && soldiers.iter().all(|at| at.distance(Vec2::new(0.0, 50.0)) < 5.0), "{soldiers:?}");

    edit(&mut live, 1, |edit| edit.present = Some(false));
    assert_eq!((live.tick(40), standing(&mut live, 1).len()), (0, 0));
    edit(&mut live, 1, |edit| edit.present = Some(true));
    assert_eq!((live.flags()[1].living(), live.tick(20)), (10, 1));
}

#[test]
fn a_spawned_flag_fights_for_its_army() {
    let mut live = range();
    let army = live.flags()[1].army();
    live.send(Command::Spawn { unit: "GUN".into(), army, place: March::to(Vec2::new(0.0, -40.0)) });
    assert_eq!((live.flags()[3].army(), standing(&mut live, 3).len()), (army, 20));
    live.tick(20);
    assert_eq!(live.flags()[0].health(), 20.0 * 1e6 - 20.0);
}

#[test]
fn what_makes_no_sense_is_ignored() {
    let mut live = range();
    edit(&mut live, 0, |edit| {
        (edit.health, edit.morale, edit.at, edit.facing) =
            (Some(f64::NAN), Some(f64::INFINITY), Some(Vec2::NAN), Some(f32::NAN))
    });
    let commands = [
        r#"{"Edit": {"flag": 99, "edit": {"soldiers": 1}}}"#,
        r#"{"Spawn": {"unit": "nobody", "army": 0, "place": {"to": [0, 0]}}}"#,
        r#"{"Spawn": {"unit": "gun", "army": 200, "place": {"to": [0, 0]}}}"#,
        r#"{"Reload": [{"kind": "Unit", "id": "gun", "layers": [["gun.ron", "("]]}]}"#,
    ];
    commands.into_iter().for_each(|command| live.send(serde_json::from_str(command).unwrap()));
    assert_eq!((live.flags().len(), live.flags()[0].at(), live.blows(20)), (3, Vec2::new(-30.0, 0.0), vec![20.0]));
}

#[test]
fn a_spawned_flag_stands_as_wide_as_it_is_told() {
    let mut live = range();
    let mut place = March::to(Vec2::new(0.0, -40.0));
    place.width = Some(1);
    live.send(Command::Spawn { unit: "gun".into(), army: live.flags()[1].army(), place });
    assert!(standing(&mut live, 3).iter().all(|at| (at.y + 40.0).abs() < 0.6));
}

#[test]
fn a_flag_whose_stamina_is_filled_is_tired_no_more() {
    let folder = Folder::new();
    folder.scenario(600.0, &[flag("a", "gun", (-30.0, 0.0), "")], &[flag("b", "post", (30.0, 0.0), "")]);
    folder.rules(r#"fatigue: (regain: 0), modifiers: [(stat: DamageDealt, percent: -50, only: "Tired")]"#);
    let mut live = Live::begin(&folder);
    let mut blow_at = |stamina| {
        edit(&mut live, 0, |edit| edit.stamina = Some(stamina));
        live.tick(20);
        live.blows(20)
    };
    assert_eq!([blow_at(0.0), blow_at(1.0)], [[10.0], [20.0]]);
}

#[test]
fn a_hidden_flag_that_is_removed_and_brought_back_lies_in_ambush_no_more() {
    let folder = Folder::new();
    folder.terrain("brush", "conceals: true");
    folder.field(r#"zones: [(terrain: "brush", shape: Circle(at: (-30, 0), radius: 20))]"#);
    folder.rules(r#"hiding: (), modifiers: [(stat: DamageDealt, percent: 100, only: "Ambushing")]"#);
    let red = [flag("a", "gun", (-30.0, 0.0), "orders: [Hide]"), flag("c", "post", (-150.0, 80.0), "")];
    let mut live = Live::begin(folder.scenario(600.0, &red, &[flag("b", "post", (30.0, 0.0), "")]));
    assert_eq!(live.tick(20), 0);
    edit(&mut live, 0, |edit| edit.present = Some(false));
    live.tick(2);
    edit(&mut live, 0, |edit| (edit.present, edit.at) = (Some(true), Some(Vec2::new(0.0, 0.0))));
    live.tick(600);
    assert_eq!(live.blows(40), [20.0; 2]);
}
