//! What a click on a wall, or a drag along one, means to each Flag.

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, FlagId, FlagView, Order, Strike, Structure},
    defs::March,
};

/// Metres between the places at which Flags that are sent together set their ladders.
const LADDERS_APART: f32 = 13.0;
/// They all go up through a siege tower that is sent this near.
const BY_A_TOWER: f32 = 10.0;

/// The order that a place on a wall gives a Flag, if it has any use for one.
fn order_at_wall(battle: &Battle, view: &BattleView, flag: &FlagView, at: Vec2) -> Option<Order> {
    let stretch = battle.field.walls.stretch_at(at)?;
    let unit = &battle.catalog.units[flag.unit];
    let along = stretch.block.along;
    let middle = stretch.block.centre + along * along.dot(at - stretch.block.centre);
    let spot = battle.field.open.walkway_at(middle).or(battle.field.open.walkway_at(stretch.block.centre));
    let structure = Structure::Wall(stretch.id);
    let can_batter = structure.body(battle).health > 0.0
        && flag
            .cooldowns
            .armed(battle)
            .any(|(_, attack)| Strike::on_structure(battle, flag, attack, structure).best() > 0.0);
    match spot {
        Some(spot) if unit.is_a_siege_tower() => Some(Order::Climb { at: spot.at }),
        Some(spot) if flag.mobility.climbs() && !unit.flies => {
            let is_outside = flag.rise == 0.0 && spot.outward().dot(flag.at() - spot.at) > 0.0;
            let can_walk = view.gates.nav_grid_of(flag).connects(flag.at(), spot.at);
            Some(if can_walk && !is_outside { Order::Move(March::to(spot.at)) } else { Order::Climb { at: spot.at } })
        }
        _ => can_batter.then_some(Order::Batter { at: stretch.block.centre }),
    }
}

/// Those who climb spread out along the wall, and all do between the ends of a drag. The rest are left out.
pub(super) fn orders_at_wall(
    battle: &Battle,
    view: &BattleView,
    flags: &[&FlagView],
    (from, to): (Vec2, Option<Vec2>),
) -> Vec<(FlagId, Order)> {
    let is_a_tower_there = |flag: &FlagView| {
        flag.climb.0.is_some_and(|scaling| scaling.tower == Some(flag.id) && scaling.head.distance(from) < BY_A_TOWER)
    };
    let is_a_tower = |flag: &&FlagView| battle.catalog.units[flag.unit].is_a_siege_tower();
    let spreads = !flags.iter().any(is_a_tower) && !view.living_flags().any(is_a_tower_there);
    let along = to
        .map(|to| to - from)
        .or(battle.field.walls.stretch_at(from).map(|stretch| stretch.block.along))
        .unwrap_or_default();
    let mut able: Vec<_> =
        flags.iter().filter_map(|flag| Some((*flag, order_at_wall(battle, view, flag, from)?))).collect();
    able.sort_by(|a, b| a.0.at().dot(along).total_cmp(&b.0.at().dot(along)));
    let count = able.len() as f32;
    let order = |((flag, order), index): ((&FlagView, Order), u32)| {
        let share = (index as f32 + 0.5) / count;
        let at = match (to, order) {
            (Some(to), _) => from.lerp(to, share),
            (None, Order::Climb { at }) if spreads && let Some(spot) = battle.field.walkways.spot_at(at) => {
                spot.moved((share - 0.5) * count * LADDERS_APART * spot.along.dot(along).signum()).at
            }
            _ => return (flag.id, order),
        };
        (flag.id, order_at_wall(battle, view, flag, at).unwrap_or(order))
    };
    able.into_iter().zip(0..).map(order).collect()
}
