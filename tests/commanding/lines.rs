//! Commands given as the battle goes: dragged lines, deployment, and leaving a melee.

use bevy::prelude::*;
use flagfall::{Command, FlagView, March, Order, form_line};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{Folder, Live, bystander, flag};

const UNITS: [&str; 5] = ["swordsmen", "knights", "pikemen", "archers", "spearmen"];

/// Returns each Flag's route, once all have arrived.
fn drag(live: &mut Live, left: Vec2, right: Vec2) -> Vec<(Vec2, Vec2)> {
    let flags: Vec<_> = live.flags()[..UNITS.len()].iter().collect();
    let (starts, marches): (Vec<_>, _) = (flags.iter().map(|flag| flag.at()).collect(), form_line(&flags, left, right));
    marches.iter().for_each(|&(flag, march)| live.send(Command::Order { flag, order: Order::Move(march) }));
    live.tick(3600);
    let is_there =
        |flag: &FlagView| marches.iter().any(|(id, march)| *id == flag.id() && march.to.distance(flag.at()) < 0.01);
    assert!(live.flags()[..UNITS.len()].iter().all(is_there));
    starts.into_iter().zip(live.flags().iter().map(FlagView::at)).collect()
}

fn assert_none_cross(routes: &[(Vec2, Vec2)]) {
    let parts = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    assert!(
        routes.iter().all(|one| routes.iter().all(|other| !parts(*one, *other) || !parts(*other, *one))),
        "{routes:?}"
    );
}

fn line() -> Live {
    // Listed out of their order on the field.
    let red: Vec<_> =
        UNITS.iter().zip([0.0, -44.0, 22.0, 44.0, -22.0]).map(|(unit, z)| flag(unit, unit, (-120.0, z), "")).collect();
    Live::begin(Folder::new().scenario(80_000.0, &red, &[bystander()]))
}

#[test]
fn a_line_dragged_to_one_place_and_then_another_keeps_its_order_and_no_routes_cross() {
    let mut live = line();
    for (left, right) in
        [((-50.0, -60.0), (-40.0, 50.0)), ((60.0, -50.0), (20.0, 70.0)), ((-30.0, -40.0), (-30.0, 40.0))]
    {
        let (left, right) = (Vec2::from(left), Vec2::from(right));
        let routes = drag(&mut live, left, right);
        assert_none_cross(&routes);
        let along = |index: usize| (routes[index].1 - left).dot((right - left).normalize());
        assert!([1, 4, 0, 2, 3].map(along).is_sorted(), "{routes:?}");
        assert!(along(1) > 0.0 && along(3) < left.distance(right) && along(3) - along(1) > left.distance(right) * 0.7);
        assert!(routes.iter().all(|(_, at)| (right - left).perp_dot(*at - left) > 0.0), "they stand behind the line");
    }
}

#[test]
fn no_routes_cross_however_the_lines_are_dragged() {
    let (mut live, mut dice) = (line(), Pcg64Mcg::seed_from_u64(4));
    for _ in 0..12 {
        let middle = Vec2::new(dice.random_range(-80.0..80.0), dice.random_range(-25.0..25.0));
        let half = Vec2::from_angle(dice.random_range(0.0..6.3)) * dice.random_range(25.0..55.0);
        assert_none_cross(&drag(&mut live, middle - half, middle + half));
    }
}

#[test]
fn one_move_order_in_melee_is_obeyed_on_the_next_tick_and_the_flag_stays_out() {
    // Back, a short way back, sideways, and on past the enemy's corner.
    for to in [(-30.0, 0.0), (-8.0, 0.0), (-1.0, 30.0), (20.0, 40.0)].map(Vec2::from) {
        for stance in ["normal", "berserk"] {
            let eager =
                flag("a", "foot", (-2.0, 0.0), &format!(r#"stance: "{stance}", orders: [Attack(target: "b")]"#));
            let folder = Folder::new();
            let mut live = Live::begin(folder.rules("free_strikes: ()").scenario(
                600.0,
                &[eager],
                &[flag("b", "post", (2.0, 0.0), "")],
            ));
            assert!(live.tick(100) > 0);
            let (flag, start) = (live.flags()[0].id(), live.flags()[0].at());
            live.send(Command::Order { flag, order: Order::Move(March::to(to)) });
            live.tick(1);
            let now = live.flags()[0].at();
            assert!(start.distance(now) > 0.04 && now.distance(to) < start.distance(to), "{to}: from {start} to {now}");
            live.tick(800);
            assert_eq!((live.tick(400), live.flags()[0].at().distance(to) < 0.01), (0, true), "{to}, {stance}");
        }
    }
}

#[test]
fn a_flag_is_deployed_at_once_but_only_in_its_zone_and_before_the_battle() {
    let folder = Folder::new();
    let zone = "commander: Player, deployment: Rect(at: (-100, 0), size: (60, 100))";
    let mut live = Live::begin(folder.war(
        60.0,
        (zone, &[flag("a", "foot", (-100.0, 0.0), "")]),
        ("commander: Player", &[bystander()]),
    ));
    let deploy = |live: &mut Live, index: usize, to: (f32, f32)| {
        live.send(Command::Deploy { flag: live.flags()[index].id(), place: March::to(to.into()) });
        live.flags()[index].at().to_array()
    };
    assert_eq!(deploy(&mut live, 0, (-90.0, 30.0)), [-90.0, 30.0]);
    // It is two metres deep and ten wide.
    assert_eq!(deploy(&mut live, 0, (50.0, -90.0)), [-71.0, -45.0]);
    assert_eq!(deploy(&mut live, 0, (f32::NAN, 0.0)), [-71.0, -45.0]);
    assert_eq!(deploy(&mut live, 1, (100.0, 0.0)), [190.0, -90.0]);
    live.tick(1);
    assert_eq!(deploy(&mut live, 0, (-90.0, 30.0)), [-71.0, -45.0]);
}
