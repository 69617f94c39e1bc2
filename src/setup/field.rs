//! A battlefield from a seed.

use super::landform::{Landform, Noise, Ridge};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Footprint, Rng},
    defs::{Battlefield, Catalog, Rock, Season, Shape, Zone},
    files::defaults,
};

pub(super) const SIZE: Vec2 = Vec2::new(360.0, 260.0);
const RIVER_CHANCE: f64 = 0.25;
/// Of a field that has no river.
const STREAM_CHANCE: f64 = 0.6;
/// Water and rocks keep this near to the middle, which leaves the armies room to deploy.
const MIDDLE: f32 = 62.0;
/// Metres from the road of a defile to the middle of its woods.
pub(super) const DEFILE: f32 = 40.0;

/// What a generated field is mostly like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Landscape {
    Farmland,
    Hills,
    Forest,
    /// A road between two woods.
    Defile,
    Marsh,
    River,
}

struct FieldBuilder<'a> {
    dice: Rng,
    catalog: &'a Catalog,
    field: Battlefield,
}

/// Of `catalog`, only the ids are used. `scale` stretches the whole field. With no `landscape`, it has some of everything.
pub(super) fn generate(seed: u64, scale: f32, landscape: Option<Landscape>, catalog: &Catalog) -> Battlefield {
    use Landscape::*;
    let field = Battlefield { name: format!("Field {seed}"), size: SIZE, ..defaults(catalog) };
    let mut sketch = FieldBuilder { dice: Rng::of_seed(seed, 0), catalog, field };
    let has_river = landscape.map_or_else(|| sketch.dice.share() < RIVER_CHANCE, |landscape| landscape == River);
    let crossings = has_river.then(|| sketch.crossings());
    let course = match crossings {
        Some(crossings) => river_course(crossings),
        None if matches!(landscape, Some(Hills | Defile)) => Vec::new(),
        None if landscape == Some(Marsh) || sketch.dice.share() < STREAM_CHANCE => sketch.stream_course(),
        None => Vec::new(),
    };
    let ridges = match landscape {
        Some(Hills) => 7,
        Some(Farmland | Marsh) => 1,
        _ => 1 + sketch.dice.die(3),
    };
    let steepness = if landscape == Some(Hills) { 1.3 } else { 1.0 };
    let ridges = (0..ridges).map(|_| sketch.ridge(steepness)).collect();
    let land = Landform { size: SIZE, noise: Noise::new(&mut sketch.dice), ridges, course };
    sketch.field.heightmap = Some(land.heightmap(format!("{}.png", super::ID)));
    let ford = sketch.dice.die(3) as usize - 1;
    let lane = match landscape {
        Some(Defile) => vec![Vec2::X * SIZE.x / -2.0, Vec2::X * SIZE.x / 2.0],
        _ => sketch.lane(crossings.map(|crossings| crossings[if ford == 1 { 0 } else { 1 }])),
    };
    match landscape {
        None | Some(River) => sketch.crops(&lane, &land.course, 0.3),
        Some(Farmland) => sketch.crops(&lane, &land.course, 0.85),
        Some(_) => {}
    }
    // The most patches of marsh, thicket, large woods and small ones.
    let most = match landscape {
        None => [2, 2, 3, 3],
        Some(Forest) => [0, 1, 6, 4],
        Some(Marsh) => [6, 1, 0, 1],
        Some(Hills) => [0, 2, 0, 1],
        Some(Farmland | Defile | River) => [0, 1, 0, 2],
    };
    for ((terrain, radius), most) in
        [("marsh", 22.0), ("thicket", 15.0), ("forest", 26.0), ("forest", 20.0)].into_iter().zip(most)
    {
        let count = if landscape.is_some() { most } else { sketch.dice.die(most) - u32::from(terrain != "forest") };
        for _ in 0..count {
            let at = sketch.place_for_patch(terrain, radius, &land, landscape.is_some());
            sketch.patch(terrain, at, radius, &land);
        }
    }
    if landscape == Some(Defile) {
        for at in (0..5).flat_map(|step| [-1.0, 1.0].map(|side| Vec2::new(step as f32 * 28.0 - 50.0, side * DEFILE))) {
            sketch.patch("forest", at, 26.0, &land);
        }
    }
    for _ in 0..sketch.dice.die(5) {
        let mut at = sketch.place(Vec2::new(MIDDLE, SIZE.y / 2.0 - 15.0));
        let radius = to_tenths(sketch.between(1.8, 4.0));
        if landscape == Some(Defile) {
            continue;
        }
        if has_river {
            at.x = at.x.abs().max(MIDDLE - 12.0).copysign(at.x);
        }
        sketch.field.rocks.push(Rock { at: to_metres(at), radius, height: radius, ..default() });
    }
    if !has_river && !land.course.is_empty() {
        sketch.paint("stream", Shape::Path { points: land.course.clone(), width: 4.0 });
    }
    sketch.paint("road", Shape::Path { points: lane, width: 4.0 });
    if let Some(crossings) = crossings {
        sketch.river(land.course, crossings, ford);
    }
    // Rolled last, so that the lie of the land does not depend on them.
    let seasons = [Season::Spring, Season::Summer, Season::Summer, Season::Autumn, Season::Autumn, Season::Winter];
    sketch.field.season = sketch.dice.pick(&seasons).copied().unwrap_or_default();
    sketch.field.hour = sketch.between(7.0, 18.0).round();
    sketch.field.farmland = match landscape {
        None | Some(River) => to_tenths(sketch.between(0.0, 1.0)),
        Some(Farmland) => 1.0,
        Some(_) => 0.0,
    };
    stretched(sketch.field, scale)
}

/// Ridges grow less in height than in width, and water and rocks are no harder to get past.
fn stretched(mut field: Battlefield, scale: f32) -> Battlefield {
    field.size *= scale;
    if let Some(map) = &mut field.heightmap {
        map.low *= scale.sqrt();
        map.high *= scale.sqrt();
    }
    field.rocks.iter_mut().for_each(|rock| rock.at *= scale);
    for zone in &mut field.zones {
        match &mut zone.shape {
            Shape::Polygon { points } | Shape::Path { points, .. } => {
                points.iter_mut().for_each(|point| *point *= scale)
            }
            Shape::Rect { at, size } => {
                *at *= scale;
                size.y *= scale;
            }
            Shape::Circle { at, .. } => *at *= scale,
        }
    }
    field
}

fn to_metres(point: Vec2) -> Vec2 {
    point.map(f32::round_ties_even)
}

fn to_tenths(metres: f32) -> f32 {
    ((f64::from(metres) * 10.0).round_ties_even() / 10.0) as f32
}

impl FieldBuilder<'_> {
    /// `terrain` is a shipped id, which no later layer can remove.
    fn paint(&mut self, terrain: &str, shape: Shape) {
        self.field.zones.push(Zone { terrain: self.catalog.terrain.find(terrain).unwrap_or_default(), shape });
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.share() as f32
    }

    fn place(&mut self, half: Vec2) -> Vec2 {
        Vec2::new(self.between(-half.x, half.x), self.between(-half.y, half.y))
    }

    fn ridge(&mut self, steepness: f32) -> Ridge {
        let middle = self.place(SIZE * 0.42);
        let half = Footprint::direction_of(self.between(0.0, 180.0)) * self.between(-15.0, 70.0).max(0.0);
        let reach = self.between(45.0, 70.0);
        Ridge { crest: [middle - half, middle + half], reach, height: reach * self.between(0.09, 0.15) * steepness }
    }

    /// A marsh lies by the water, if there is any. `spares_the_lines` keeps it off the ground where armies draw up.
    fn place_for_patch(&mut self, terrain: &str, radius: f32, land: &Landform, spares_the_lines: bool) -> Vec2 {
        let half = SIZE / 2.0 - 1.3 * radius - 6.0;
        let mut at = self.place(half);
        if let Some(water) = self.dice.pick(&land.course).filter(|_| terrain == "marsh") {
            at = (*water + at / if spares_the_lines { 3.0 } else { 10.0 }).clamp(-half, half);
        }
        if spares_the_lines {
            at.x *= (MIDDLE - 0.4 * radius) / half.x;
        }
        at
    }

    fn patch(&mut self, terrain: &str, at: Vec2, radius: f32, land: &Landform) {
        const CORNERS: u32 = 28;
        let corner = |index| {
            let outward = Footprint::direction_of(index as f32 * 360.0 / CORNERS as f32);
            let lobes = 0.4 * land.noise.at(at + outward * 1.3);
            to_metres(at + outward * radius * (lobes + self.between(0.9, 1.1)))
        };
        let points = (0..CORNERS).map(corner).collect();
        self.paint(terrain, Shape::Polygon { points });
    }

    /// It winds from one army's edge to the other's, and runs straight over the bridge.
    fn lane(&mut self, bridge: Option<Vec2>) -> Vec<Vec2> {
        let middle = bridge.unwrap_or_else(|| self.place(Vec2::new(20.0, 70.0)));
        let winding = Noise::new(&mut self.dice);
        let point = |step: i32| {
            let x = step as f32 * 20.0;
            let freedom = ((x - middle.x).abs() / 80.0 - 0.4).clamp(0.0, 1.0);
            to_metres(Vec2::new(x, middle.y + 32.0 * freedom * winding.at(Vec2::new(x / 85.0, 0.0))))
        };
        (-9..=9).map(point).collect()
    }

    /// Plots along the lane, clear of the water.
    fn crops(&mut self, lane: &[Vec2], course: &[Vec2], chance: f64) {
        for ends in lane[1..lane.len() - 1].chunks_exact(3).map(|stretch| [stretch[0], stretch[2]]) {
            for side in [Vec2::Y, Vec2::NEG_Y] {
                let far = side * self.between(24.0, 40.0) + Vec2::X * self.between(-4.0, 4.0);
                let points = [ends[0] + side * 5.0, ends[1] + side * 5.0, ends[1] + far, ends[0] + far].map(to_metres);
                let shape = Shape::Polygon { points: points.into() };
                if self.dice.share() < chance && course.iter().all(|water| shape.distance(*water) > 22.0) {
                    self.paint("crops", shape);
                }
            }
        }
    }

    fn stream_course(&mut self) -> Vec<Vec2> {
        let [from, to] = [(); 2].map(|()| self.between(-120.0, 120.0));
        let winding = Noise::new(&mut self.dice);
        let point = |step: u32| {
            let share = step as f32 / 26.0;
            let bends = 20.0 * winding.at(Vec2::new(share * 4.0, 0.0)) + 5.0 * winding.at(Vec2::new(share * 12.0, 5.0));
            to_metres(Vec2::new(from + (to - from) * share * 0.6 + bends, (share - 0.5) * SIZE.y))
        };
        (0..=26).map(point).collect()
    }

    fn crossings(&mut self) -> [Vec2; 3] {
        [-80.0, 0.0, 80.0].map(|z| Vec2::new(self.between(-14.0, 14.0), z + self.between(-14.0, 14.0)).round())
    }

    fn river(&mut self, points: Vec<Vec2>, crossings: [Vec2; 3], ford: usize) {
        const WIDTH: f32 = 12.0;
        self.paint("river", Shape::Path { points, width: WIDTH });
        for (index, at) in crossings.into_iter().enumerate() {
            let (terrain, size) = if index == ford {
                ("ford", Vec2::new(WIDTH + 2.0, 32.0))
            } else {
                ("bridge", Vec2::new(WIDTH + 6.0, 10.0))
            };
            self.paint(terrain, Shape::Rect { at, size });
        }
    }
}

/// It runs straight at each crossing, so that a bridge always spans it.
fn river_course(crossings: [Vec2; 3]) -> Vec<Vec2> {
    let course = crossings.iter().flat_map(|at| [*at - Vec2::Y * 20.0, *at + Vec2::Y * 20.0]);
    let ends = [crossings[0].with_y(-SIZE.y / 2.0 - 10.0), crossings[2].with_y(SIZE.y / 2.0 + 10.0)];
    [ends[0]].into_iter().chain(course).chain([ends[1]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::DataFiles;

    #[test]
    fn water_runs_downhill_in_a_valley_and_no_slope_is_a_cliff() {
        let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
        let mut courses = 0;
        for seed in 0..40 {
            let field = generate(seed, if seed % 4 == 0 { 5.0 } else { 1.0 }, None, &catalog);
            for zone in &field.zones {
                let ("stream" | "river", Shape::Path { points, .. }) =
                    (catalog.terrain.text_id(zone.terrain), &zone.shape)
                else {
                    continue;
                };
                courses += 1;
                let along =
                    points.windows(2).flat_map(|pair| (0..8).map(|step| pair[0].lerp(pair[1], step as f32 / 8.0)));
                let along: Vec<_> = along.filter(|at| field.contains(*at)).collect();
                assert!(along.is_sorted_by(|a, b| field.height_at(*a) >= field.height_at(*b) - 1e-3), "seed {seed}");
                let banks =
                    along.iter().flat_map(|at| [-0.15, 0.15].map(|side| (*at, *at + Vec2::X * side * field.size.x)));
                assert!(
                    banks.into_iter().all(|(water, bank)| field.height_at(bank) > field.height_at(water) - 0.01),
                    "seed {seed}"
                );
            }
            let places =
                (0..900).map(|index| (Vec2::new((index % 30) as f32, (index / 30) as f32) / 30.0 - 0.5) * field.size);
            let rise = |at: Vec2| Vec2::AXES.map(|axis| field.height_at(at + axis) - field.height_at(at));
            let steepest = places.map(|at| Vec2::from(rise(at)).length()).fold(0.0, f32::max);
            assert!((0.03..0.7).contains(&steepest), "seed {seed}: {steepest}");
        }
        assert!(courses > 15, "{courses}");
    }
}
