//! The plugins in someone else's Bevy app.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::Arc,
};

use bevy::prelude::*;
use flagfall::{
    Animator, AnimatorState, Battle, BattleEvent, BattlePlugin, BattleView, Body, Catalog, Command, CommandQueue,
    CrowdPlugin, DataFiles, Edit, Issuer, March, MoraleState, Order, SubUnit,
};

use crate::support::{Folder, flag};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it hands every call to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn melee() -> App {
    let folder = Folder::new();
    let red = [
        flag("a", "spearmen", (-8.0, 0.0), r#"orders: [Attack(target: "b")]"#),
        flag("c", "archers", (-40.0, 0.0), ""),
    ];
    folder.scenario(600.0, &red, &[flag("b", "swordsmen", (8.0, 0.0), "soldiers: 80")]);
    let mut files = DataFiles::shipped();
    files.lay_over(folder.root());
    let mut app = App::new();
    app.add_plugins((BattlePlugin, CrowdPlugin));
    app.edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    });
    Battle::new(Arc::new(Catalog::load(&files).unwrap()), "test", 0).unwrap().begin(app.world_mut());
    app.update();
    app
}

fn tick(app: &mut App, ticks: usize) {
    for _ in 0..ticks {
        app.world_mut().resource_mut::<Messages<BattleEvent>>().clear();
        app.world_mut().run_schedule(FixedUpdate);
    }
}

fn soldiers_who(app: &mut App, state: AnimatorState) -> Vec<(Entity, Vec2, f32)> {
    let mut soldiers = app.world_mut().query_filtered::<(Entity, &Body, &Animator), With<SubUnit>>();
    let doing = soldiers.iter(app.world()).filter(|(.., animator)| animator.state() == state);
    doing.map(|(entity, body, animator)| (entity, body.at(), animator.phase())).collect()
}

#[test]
fn each_soldier_is_an_entity_with_his_own_animation_and_stays_where_he_falls() {
    let mut app = melee();
    assert_eq!(soldiers_who(&mut app, AnimatorState::Idle).len(), 180);
    tick(&mut app, 30);
    assert!(soldiers_who(&mut app, AnimatorState::Move).len() >= 60);
    assert_eq!(soldiers_who(&mut app, AnimatorState::Shoot).len(), 40);
    tick(&mut app, 200);
    let mut phases: Vec<u32> =
        soldiers_who(&mut app, AnimatorState::Attack).iter().map(|(.., phase)| (phase * 20.0) as u32).collect();
    phases.sort_unstable();
    phases.dedup();
    assert!(phases.len() > 5, "the front ranks swing out of step");

    let fallen = soldiers_who(&mut app, AnimatorState::Die);
    let living: u32 = app.world().resource::<BattleView>().flags().iter().map(|flag| flag.living()).sum();
    assert!(!fallen.is_empty());
    assert_eq!(fallen.len() as u32, 180 - living);
    tick(&mut app, 200);
    let later = soldiers_who(&mut app, AnimatorState::Die);
    assert!(fallen.iter().all(|&(entity, at, _)| later.contains(&(entity, at, 1.0))));
}

#[test]
fn a_command_is_applied_while_paused() {
    let mut app = melee();
    let flag = app.world().resource::<BattleView>().flags()[0].id();
    let mut edit = Edit::default();
    edit.soldiers = Some(75);
    app.world_mut().resource_mut::<CommandQueue>().send(Command::Edit { flag, edit });
    app.update();
    let view = app.world().resource::<BattleView>();
    assert_eq!((view.flags()[0].living(), view.seconds()), (75, 0.0));
}

#[test]
fn ticks_of_fighting_and_dying_allocate_nothing() {
    let mut app = melee();
    tick(&mut app, 200);
    let (fallen, before) = (soldiers_who(&mut app, AnimatorState::Die).len(), ALLOCATIONS.get());
    tick(&mut app, 200);
    assert_eq!(ALLOCATIONS.get() - before, 0);
    assert!(soldiers_who(&mut app, AnimatorState::Die).len() > fallen);
}

#[test]
fn a_host_finds_stances_formations_and_gates_by_their_ids() {
    let battle = Battle::new(Arc::new(Catalog::load(&DataFiles::shipped()).unwrap()), "siege", 0).unwrap();
    assert!(battle.stance("Defensive").is_some_and(|id| Some(id) != battle.stance("aggressive")));
    assert!(battle.formation("wedge").is_some_and(|id| Some(id) != battle.formation("square")));
    assert_eq!([battle.gate("east").is_some(), battle.gate("nowhere").is_some()], [true, false]);
}

#[test]
fn a_host_can_tell_what_each_flag_is_and_which_way_it_and_its_soldiers_face() {
    let mut app = melee();
    tick(&mut app, 100);
    let mut soldiers = app.world_mut().query::<(&SubUnit, &Body)>();
    let battle = app.world().resource::<Battle>();
    let view = app.world().resource::<BattleView>();
    let units: Vec<_> = view.flags().iter().map(|flag| battle.unit_id(flag.unit())).collect();
    assert_eq!(units, ["spearmen", "archers", "swordsmen"]);
    assert_eq!(battle.unit_name(view.flags()[1].unit()), "Archers");
    assert_eq!(battle.field_size(), Vec2::new(400.0, 200.0));
    for (flag, x) in view.flags().iter().zip([1.0, 1.0, -1.0]) {
        assert!(flag.facing().x * x > 0.99, "{}", flag.facing());
        assert!(flag.morale() > 0.0 && flag.morale_state() == MoraleState::Steady);
    }
    assert!(soldiers.iter(app.world()).all(|(_, body)| body.heading().is_normalized()));
    // One who steps aside to close a gap looks where he is going.
    let faces_front =
        |(soldier, body): &(&SubUnit, &Body)| body.heading().dot(view.get(soldier.flag()).unwrap().facing()) > 0.5;
    assert!(soldiers.iter(app.world()).filter(faces_front).count() * 10 >= soldiers.iter(app.world()).count() * 9);
}

/// Whether the first Flag of a scenario whose first army is the player's obeys an order and an edit, and the last an order.
fn obeys(issuer: impl Fn(&BattleView) -> Issuer) -> [bool; 3] {
    let folder = Folder::new();
    let red = [flag("a", "foot", (-80.0, 0.0), "")];
    folder.war(60.0, ("commander: Player", &red), ("commander: Scripted", &[flag("b", "foot", (80.0, 0.0), "")]));
    let mut app = App::new();
    app.add_plugins(BattlePlugin);
    Battle::new(Arc::new(Catalog::load(&folder.files()).unwrap()), "test", 0).unwrap().begin(app.world_mut());
    let view = app.world().resource::<BattleView>();
    let issuer = issuer(view);
    let mut edit = Edit::default();
    edit.soldiers = Some(7);
    let order = Order::Move(March::to(Vec2::ZERO));
    let mut commands: Vec<_> = view.flags().iter().map(|flag| Command::Order { flag: flag.id(), order }).collect();
    commands.push(Command::Edit { flag: view.flags()[0].id(), edit });
    for command in commands {
        app.world_mut().resource_mut::<CommandQueue>().send_as(issuer, command);
    }
    tick(&mut app, 40);
    let flags = app.world().resource::<BattleView>().flags();
    [flags[0].at().x > -79.0, flags[0].living() == 7, flags[1].at().x < 79.0]
}

#[test]
fn the_battle_refuses_an_order_for_anothers_flag_and_an_edit_from_anyone_but_the_host() {
    assert_eq!(obeys(|_| Issuer::Host), [true, true, true]);
    assert_eq!(obeys(|_| Issuer::Player), [true, false, false]);
    assert_eq!(obeys(|view| Issuer::Army(view.flags()[0].army())), [true, false, false]);
    assert_eq!(obeys(|view| Issuer::Army(view.flags()[1].army())), [false, false, true]);
}
