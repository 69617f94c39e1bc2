//! Makes the ground and its scenery: all of it for a battle, or the part that an editor has changed.

use bevy::prelude::*;

use super::{
    Country, GroundMesh, PropMeshes, Scenery,
    country::{DrawnZone, VALLEY},
    planting::Planter,
};
use crate::{
    battle::Battle,
    client::render::{Sky, models::MeshLibrary},
    defs::{Battlefield, Shape, Surface},
};

/// Metres round a change within which the ground may look otherwise: a wood's rim, and the shade of a tree there.
const MARGIN: f32 = 30.0;
/// A path is repainted in pieces of about this many metres, and not over all that it bounds.
const PIECE: f32 = 200.0;
const BEYOND_THE_HORIZON: f32 = 1e5;

pub(in crate::client::render) fn build_land(
    battle: &Battle,
    meshes: &PropMeshes,
    library: &MeshLibrary,
) -> (GroundMesh, Scenery) {
    let country = Country::new(battle.battlefield(), &battle.catalog);
    let toward_sun = Sky::of(battle).toward_sun;
    let mut ground = GroundMesh::build(&country, toward_sun);
    let props = Planter { battle, country: &country, meshes, library, relief: &ground.relief, areas: None }.plant();
    let mut scenery = Scenery::default();
    scenery.replace(&[], props, library);
    let whole = (Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(BEYOND_THE_HORIZON)), ground.picture.whole());
    scenery.stain(&mut ground, whole, library, toward_sun.xz());
    (ground, scenery)
}

/// What has been made again, and is yet to go to the GPU.
#[derive(Resource, Default)]
pub(in crate::client::render) struct Repairs {
    /// Each on the ground, and in the picture.
    pub parts: Vec<(Rect, URect)>,
    pub has_new_cells: bool,
    pub has_new_models: bool,
}

pub(in crate::client::render) fn repaint_land(
    battle: &Battle,
    areas: &[Rect],
    (ground, scenery): (&mut GroundMesh, &mut Scenery),
    (meshes, library): (&PropMeshes, &MeshLibrary),
    repairs: &mut Repairs,
) {
    let country = Country::new(battle.battlefield(), &battle.catalog);
    let toward_sun = Sky::of(battle).toward_sun;
    let areas: Vec<_> = areas.iter().map(|area| area.inflate(MARGIN)).collect();
    areas.iter().for_each(|area| ground.relief.resample(&country, *area));
    let planter = Planter { battle, country: &country, meshes, library, relief: &ground.relief, areas: Some(&areas) };
    scenery.replace(&areas, planter.plant(), library);
    let mut has_new_cells = false;
    for area in areas {
        let part = ground.texels_over(area);
        ground.paint(&country, part);
        scenery.stain(ground, (area, part), library, toward_sun.xz());
        has_new_cells |= ground.shape(&country, toward_sun, area);
        repairs.parts.push((area, part));
    }
    if has_new_cells {
        ground.list_cells();
        repairs.has_new_cells = true;
    }
}

/// Where a battle's field looks otherwise than `old` did, given where its ground has `moved`.
pub(in crate::client::render) fn changed_areas(old: &Battlefield, battle: &Battle, moved: Option<Rect>) -> Vec<Rect> {
    let new = battle.battlefield();
    let half = new.size / 2.0;
    // The height of the field's edge is carried out to the horizon.
    let run_on = |Rect { min, max }: Rect| Rect {
        min: Vec2::select(min.cmple(-half), Vec2::splat(-BEYOND_THE_HORIZON), min),
        max: Vec2::select(max.cmpge(half), Vec2::splat(BEYOND_THE_HORIZON), max),
    };
    let mut areas: Vec<_> = moved.map(run_on).into_iter().collect();
    let [before, after] = [old, new].map(|battlefield| Country::new(battlefield, &battle.catalog));
    let is_same = |a: &DrawnZone, b: &DrawnZone| a.shape == b.shape && std::ptr::eq(a.terrain, b.terrain);
    for zone in differing(&before.zones, &after.zones, is_same) {
        let is_water = zone.terrain.surface == Surface::Water;
        let has_valley = |area: &Rect| is_water && after.beyond(area.min.abs().max(area.max.abs())) > 0.0;
        areas.extend(
            pieces_of(&zone.shape).into_iter().map(|area| area.inflate(if has_valley(&area) { VALLEY } else { 0.0 })),
        );
    }
    let decks = differing(&old.zones, &new.zones, PartialEq::eq)
        .filter(|zone| battle.catalog.terrain[zone.terrain].surface == Surface::Deck);
    areas.extend(decks.flat_map(|zone| pieces_of(&zone.shape)));
    let rocks = differing(&old.rocks, &new.rocks, |a, b| format!("{a:?}") == format!("{b:?}"));
    areas.extend(rocks.map(|rock| Rect::from_center_half_size(rock.at, Vec2::splat(2.0 * rock.radius))));
    let buildings = differing(&old.buildings, &new.buildings, |a, b| format!("{a:?}") == format!("{b:?}"));
    areas.extend(
        buildings.map(|building| Rect::from_center_half_size(building.at, Vec2::splat(building.size.length()))),
    );
    for wall in differing(&old.walls, &new.walls, PartialEq::eq) {
        areas.extend(pieces_of(&Shape::Path { points: wall.points.clone(), width: wall.thickness }));
    }
    merged(areas)
}

/// Those of both lists that lie between the start and the end that the two have in common.
fn differing<'a, T>(old: &'a [T], new: &'a [T], is_same: impl Fn(&T, &T) -> bool) -> impl Iterator<Item = &'a T> {
    let start = old.iter().zip(new).take_while(|(a, b)| is_same(a, b)).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| is_same(a, b)).count();
    old[start..old.len() - end].iter().chain(&new[start..new.len() - end])
}

fn pieces_of(shape: &Shape) -> Vec<Rect> {
    let Shape::Path { points, width } = shape else { return vec![shape.bounds()] };
    let pieces = points.windows(2).flat_map(|pair| {
        let count = (pair[0].distance(pair[1]) / PIECE).ceil().clamp(1.0, 40.0);
        let point = move |piece: u32| pair[0].lerp(pair[1], piece as f32 / count);
        (0..count as u32).map(move |piece| Rect::from_corners(point(piece), point(piece + 1)).inflate(width / 2.0))
    });
    pieces.collect()
}

/// Joins neighbours wherever that is no more to paint.
fn merged(areas: Vec<Rect>) -> Vec<Rect> {
    let cost = |area: Rect| area.inflate(MARGIN).size().element_product();
    let mut all: Vec<Rect> = Vec::new();
    for area in areas {
        match all.iter_mut().find(|other| cost(other.union(area)) <= cost(**other) + cost(area)) {
            Some(other) => *other = other.union(area),
            None => all.push(area),
        }
    }
    all
}
