//! Hills, rocks, buildings, and walls with their parts.

use bevy::math::{Rect, Vec2};

use super::{LintContext, Written, attacks::check_resistances, zones};
use crate::defs::{Battlefield, Gate, Shape, nearest_edge};

/// Returns whether it is off the field.
pub(super) fn warn_if_off_field(written: Written, field: &Battlefield, bounds: Rect, noun: &str) -> bool {
    let corner = field.size / 2.0;
    let is_off = bounds.min.cmpge(corner).any() || bounds.max.cmple(-corner).any();
    if is_off {
        let Vec2 { x, y: z } = corner;
        let help = format!("(0, 0) is its middle: x runs from -{x} to {x}, and z from -{z} to {z}");
        written.warn(&format!("this {noun} is wholly off the field"), &help);
    }
    is_off
}

pub(super) fn check(context: &LintContext, file: Written, field: &Battlefield) {
    let circle = |at, radius| Rect::from_center_half_size(at, Vec2::splat(radius));
    if let Some(map) = &field.heightmap {
        let high = file.get("heightmap").get("high");
        high.warn_if(map.high == map.low, "`high` is the same as `low`, so this ground is flat", "make it higher");
    }
    for (written, hill) in file.get("hills").items().into_iter().zip(&field.hills) {
        warn_if_off_field(written, field, circle(hill.at, hill.radius), "hill");
        written.get("height").warn_if_zero("this hill is flat");
        let cause = "this hill is far higher than it is wide, so nobody can climb it";
        written.warn_if(hill.height.abs() > 3.0 * hill.radius, cause, "are `radius` and `height` the wrong way round?");
    }
    for (written, rock) in file.get("rocks").items().into_iter().zip(&field.rocks) {
        warn_if_off_field(written, field, circle(rock.at, rock.radius), "rock");
    }
    for (written, wall) in file.get("walls").items().into_iter().zip(&field.walls) {
        warn_if_off_field(
            written,
            field,
            Shape::Path { points: wall.points.clone(), width: wall.thickness }.bounds(),
            "wall",
        );
        let is_a_dot = wall.points.iter().all(|point| *point == wall.points[0]);
        written.warn_if(is_a_dot, "this wall has no length", "give it two different `points`");
    }
    for (written, gate) in file.get("gates").items().into_iter().zip(&field.gates) {
        check_resistances(context, written);
        let stretches = field.walls.iter().flat_map(|wall| wall.points.windows(2)).map(|pair| (pair[0], pair[1]));
        let stands_free = nearest_edge(gate.at, stretches) >= Gate::CUTS && !written.has("facing");
        let help = "move it onto one; if it is meant to stand alone, give it a `facing`";
        written.get("at").warn_if(stands_free, "there is no wall within 3 m of this gate", help);
    }
    for (written, building) in file.get("buildings").items().into_iter().zip(&field.buildings) {
        warn_if_off_field(written, field, circle(building.at, building.size.length() / 2.0), "building");
    }
    for (written, tower) in file.get("towers").items().into_iter().zip(&field.towers) {
        warn_if_off_field(written, field, circle(tower.at, tower.width), "tower");
        let is_unarmed = context.catalog.units.sound(tower.unit).is_some_and(|unit| unit.first_shot().is_none());
        written.get("unit").warn_if(is_unarmed, "this tower cannot shoot", "none of this unit's attacks has a `range`");
    }
    for (written, stair) in file.get("stairs").items().into_iter().zip(&field.stairs) {
        let foot = stair.top + stair.down * (stair.rise + 1.5);
        let is_blocked = !field.contains(foot) || field.obstacle_at(foot, &context.catalog.terrain).is_some();
        let help = format!("they reach {} m out from the wall: move them, or what is in their way", stair.rise);
        written.warn_if(is_blocked, "nobody can get to the foot of these stairs", &help);
    }
    zones::check(file.get("zones"), field, &context.catalog.terrain);
}
