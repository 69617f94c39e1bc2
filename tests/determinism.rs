//! The same seed gives the same battle.

use serde_json::Value;

use crate::support::{Folder, flag};

fn with_dice() -> Folder {
    let folder = Folder::new();
    folder.unit("swordsmen", r#"extends: "swordsmen", attacks: [(name: "Sword", damage: "1d3", cooldown: 2)]"#);
    folder
}

#[test]
fn a_seed_gives_one_hash_on_every_run_with_subunits_and_without() {
    let folder = with_dice();
    let without = |seed: u32| {
        serde_json::from_str::<Value>(&folder.stdout(&format!("simulate crossing --json --seed {seed}"))).unwrap()
    };
    let first = without(7);
    for _ in 0..3 {
        assert_eq!(without(7), first);
    }
    assert_eq!(folder.simulate("crossing --seed 7").result, first);
    assert_ne!(without(8)["hash"], first["hash"]);
}

#[test]
fn no_side_gains_from_being_listed_first() {
    let folder = with_dice();
    let west = [flag("w", "swordsmen", (-20.0, 3.0), r#"orders: [Attack(target: "e")]"#)];
    let east = [flag("e", "swordsmen", (25.0, -8.0), r#"orders: [Attack(target: "w")]"#)];
    let (one, other) = (folder.fight(200.0, &west, &east), folder.fight(200.0, &east, &west));
    assert_eq!(one.result["ticks"], other.result["ticks"]);
    for (id, key) in [("w", "health"), ("e", "health"), ("w", "at"), ("e", "at")] {
        assert_eq!(one.flag(id)[key], other.flag(id)[key]);
    }
}
