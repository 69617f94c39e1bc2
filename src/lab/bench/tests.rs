//! What speed must not change.

use std::sync::Arc;

use bevy::prelude::*;
use fearless_simd::Level;

use crate::{
    ai::AiPlugin,
    battle::{Battle, BattlePlugin, BattleState, Threads, run_tick},
    crowd::{Animator, Body, CrowdPlugin, InstructionSet, Squads, SubUnit, run_crowd},
    defs::{Catalog, DataFiles},
};

/// Two armies of 72 Flags, who start near enough to fight at once. That is enough for the work to be shared.
fn battle(commander: &str, gap: f32) -> Battle {
    let army = |side: f32, facing: u32| {
        let flags = r#"{"spearmen": 48, "archers": 24}"#;
        let division =
            format!(r#"(id: "{facing}", at: ({}, 0), facing: {facing}, width: 340, flags: {flags})"#, side * gap);
        format!(r#"(name: "{facing}", commander: {commander}, divisions: [{division}])"#)
    };
    let scenario = format!(r#"(name: "Melee", battlefield: "melee", armies: [{}, {}])"#, army(-0.5, 0), army(0.5, 180));
    let mut files = DataFiles::shipped();
    files.lay_texts([
        ("assets/battlefields/melee.ron", r#"(name: "Melee", size: (400, 400))"#.to_owned()),
        ("assets/scenarios/melee.ron", scenario),
    ]);
    Battle::new(Arc::new(Catalog::load(&files).unwrap()), "melee", 0).unwrap()
}

fn fight(battle: Battle, threads: usize, instructions: Level, ticks: usize) -> App {
    let mut app = App::new();
    app.add_plugins((BattlePlugin, AiPlugin, CrowdPlugin));
    app.insert_resource(Threads::new(threads).unwrap()).insert_resource(InstructionSet(instructions));
    battle.begin(app.world_mut());
    run_crowd(app.world_mut());
    for _ in 0..ticks {
        run_tick(app.world_mut());
        run_crowd(app.world_mut());
    }
    app
}

/// `Debug` prints each field, and every digit of a float.
fn soldiers_of(app: &mut App) -> Vec<String> {
    let world = app.world_mut();
    world.query::<(&SubUnit, &Body, &Animator)>().iter(world).map(|soldier| format!("{soldier:?}")).collect()
}

#[test]
fn neither_threads_nor_the_instruction_set_change_any_flag_or_soldier() {
    let battle = battle("Ai", 50.0);
    let mut apps =
        [(1, Level::baseline()), (3, Level::new())].map(|(threads, level)| fight(battle.clone(), threads, level, 200));
    assert_eq!(BattleState::of(apps[0].world()).hash(), BattleState::of(apps[1].world()).hash());
    let [plain, fast] = apps.each_mut().map(soldiers_of);
    assert_eq!([plain.len(), fast.len()], [7680; 2]);
    assert_eq!(plain.iter().zip(&fast).find(|(plain, fast)| plain != fast), None);
    for state in ["Attack", "Die", "Move", "Shoot"] {
        assert!(fast.iter().any(|soldier| soldier.contains(&format!("{{ state: {state}"))), "nobody plays {state}");
    }
}

#[test]
fn squads_with_nothing_to_do_sleep_and_still_breathe() {
    let mut app = fight(battle("Scripted", 300.0), 1, Level::new(), 40);
    assert!(!app.world().resource::<Squads>().is_any_stirring());
    let world = app.world_mut();
    let mut soldiers = world.query::<(&Body, &Animator)>();
    assert!(soldiers.iter(world).all(|(body, animator)| body.at == body.before && animator.advanced > 0.0));
}
