//! Snapshot, restore and continue is the same as never having stopped.

use std::sync::Arc;

use bevy::prelude::*;
use flagfall::{AiPlugin, Battle, BattleEvent, BattlePlugin, BattleView, Catalog, Command, CommandQueue, Snapshot};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::support::{Folder, checkout, files_under, flag};

const TICKS: usize = 900;

fn ids(folder: &str) -> Vec<String> {
    files_under(&checkout(folder)).iter().map(|file| file.file_stem().unwrap().to_str().unwrap().into()).collect()
}

fn pick(dice: &mut Pcg64, choices: &[String]) -> String {
    choices[dice.random_range(0..choices.len())].clone()
}

fn generate(dice: &mut Pcg64) -> (Folder, Battle) {
    let (folder, units) = (Folder::new(), ids("units"));
    let z = dice.random_range(-30..30);
    folder.field(&format!(
        r#"hills: [(at: (20, {z}), radius: 40, height: 5)], zones: [(terrain: "forest", shape: Circle(at: (-30, {z}), radius: 18))],
        walls: [(points: [(0, 20), (0, 70)])], gates: [(id: "gate", at: (0, 45), health: 400)]"#
    ));
    let mut army = |name: &str, side: f64| {
        let extras =
            ["", "", "respawn: (after: 3)", "arrives: 9", "recruits: [(time: 20, soldiers: 5)]", "asleep: true"]
                .map(String::from);
        let count = dice.random_range(2..6);
        let mut place = |rank: u32| {
            let at = (side * dice.random_range(12.0..45.0), f64::from(rank) * 22.0 - 45.0);
            flag(&format!("{name}{rank}"), &pick(dice, &units), at, &pick(dice, &extras))
        };
        (0..count).map(&mut place).collect::<Vec<_>>()
    };
    let (red, blue) = (army("r", -1.0), army("b", 1.0));
    let rules = pick(dice, &["standard", "standard", "standard", "opposed", "bare"].map(String::from));
    folder.war(600.0, ("difficulty: Hard", &red), ("difficulty: Normal", &blue)).with(&format!("rules: {rules:?}"));
    let battle = Battle::new(Arc::new(Catalog::load(&folder.files()).unwrap()), "test", dice.random()).unwrap();
    (folder, battle)
}

/// Many make no sense, which is part of the test.
fn random_command(dice: &mut Pcg64) -> Command {
    let [flag, other, small] = [12, 12, 4].map(|most| dice.random_range(0..most));
    let (to, unit) = ([dice.random_range(-70.0..70.0), dice.random_range(-70.0..70.0)], pick(dice, &ids("units")));
    let orders = [
        json!({"Move": {"to": to, "group": small}}),
        json!({"AttackMove": {"to": to}}),
        json!({"Attack": {"target": other}}),
        json!({"Withdraw": {"to": to}}),
        json!({"Cast": {"ability": small, "target": other}}),
        json!({"Cast": {"ability": 0, "target": flag}}),
        json!({"Merge": {"into": other}}),
        json!({"Hide": {}}),
        json!({"Rest": {}}),
        json!({"Brace": {}}),
        json!({"Breach": {"gate": 0}}),
        json!({"Gate": {"gate": 0, "state": "Open"}}),
        json!({"Stance": {"stance": small}}),
        json!({"Formation": {"formation": small}}),
        json!("Run"),
    ];
    let order = orders[dice.random_range(0..orders.len())].clone();
    let patch = format!("(extends: {unit:?}, health: {}, speed: 3, abilities: [])", dice.random_range(50..400));
    let shipped = std::fs::read_to_string(checkout(&format!("units/{unit}.ron"))).unwrap();
    let command = match dice.random_range(0..20) {
        0 => json!({"Spawn": {"unit": unit, "army": small % 2, "place": {"to": to}}}),
        1 => json!({"Edit": {"flag": flag, "edit": {"at": to, "soldiers": other * 5, "present": small > 0}}}),
        2 => json!({"Reload": [{"kind": "Unit", "id": unit, "layers": [["old.ron", shipped], ["new.ron", patch]]}]}),
        3 => json!({"Halt": {"flag": flag}}),
        4..8 => json!({"Queue": {"flag": flag, "order": order}}),
        _ => json!({"Order": {"flag": flag, "order": order}}),
    };
    serde_json::from_value(command).unwrap()
}

fn world() -> World {
    let mut app = App::new();
    app.add_plugins((BattlePlugin, AiPlugin)).edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    });
    std::mem::take(app.world_mut())
}

fn step(world: &mut World, command: &Option<Command>) -> Vec<BattleEvent> {
    if let Some(command) = command {
        world.resource_mut::<CommandQueue>().send(command.clone());
        world.run_schedule(PreUpdate);
    }
    world.run_schedule(FixedUpdate);
    world.resource_mut::<Messages<BattleEvent>>().drain().collect()
}

#[test]
fn a_restored_battle_goes_on_as_an_unbroken_one_does() {
    let (mut dice, mut volleys, mut restores) = (Pcg64::seed_from_u64(7), 0, 0);
    let mut worlds = [world(), world(), world()];
    for round in 0..24 {
        let (_folder, battle) = generate(&mut dice);
        let commands: Vec<_> = (0..TICKS).map(|_| dice.random_bool(0.06).then(|| random_command(&mut dice))).collect();
        let [unbroken, broken, spare] = &mut worlds;
        battle.clone().begin(unbroken);
        battle.begin(broken);
        for (tick, command) in commands.iter().enumerate() {
            if dice.random_bool(0.03) {
                // Into a world that last held some other moment, or some other battle.
                Snapshot::of(broken).restore(spare);
                std::mem::swap(broken, spare);
                restores += usize::from(broken.resource::<BattleView>().outcome().is_none());
            }
            let events = step(unbroken, command);
            let rerun = step(broken, command);
            // What is said as a battle opens is no part of a snapshot.
            assert!(tick == 0 || rerun == events, "battle {round}, tick {tick}");
            volleys += events.iter().filter(|event| matches!(event, BattleEvent::Volley { .. })).count();
        }
        assert_eq!(Snapshot::of(broken).hash(), Snapshot::of(unbroken).hash(), "battle {round}");
    }
    assert!(volleys > 100 && restores > 400, "{volleys} volleys and {restores} restores");
}
