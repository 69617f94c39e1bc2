//! What players of battle games expect of their troops, and of the enemy's general.

mod ai;
mod ai_pursuit;
mod divisions;
mod formations;
mod habits;
mod lines;
mod targets;
mod traffic;

use bevy::math::{DVec2, Rect, Vec2};

/// The least upright rectangle that holds the soldiers.
fn bounds(soldiers: &[DVec2]) -> Rect {
    soldiers.iter().fold(Rect::EMPTY, |bounds, at| bounds.union_point(at.as_vec2()))
}

fn size(soldiers: &[DVec2]) -> Vec2 {
    bounds(soldiers).size()
}

fn orders(list: &str) -> String {
    format!("orders: [{list}]")
}
