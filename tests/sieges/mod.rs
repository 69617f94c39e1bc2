//! Walls to stand on, climb and bring down, and the AI before and behind them.

mod ai;
mod breaches;
mod climbing;
mod files;
mod walkways;

use crate::support::{Folder, Fought, number};

/// A wall right across the field, 7 m high and 5 m thick, with stairs on its east side at z = 30.
fn rampart(fields: &str) -> Folder {
    let folder = Folder::new();
    let wall = "(points: [(0, -110), (0, 110)], height: 7, thickness: 5, walkway: true, health: 1000)";
    folder.field(&format!("walls: [{wall}], stairs: [(at: (6, 30))], {fields}"));
    folder.unit("horse", r#"extends: "foot", keywords: ["Cavalry"]"#);
    folder
}

fn orders(list: &str) -> String {
    format!("orders: [{list}]")
}

fn height(fought: &Fought, id: &str) -> f64 {
    number(&fought.flag(id)["height"])
}
