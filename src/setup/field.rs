//! A battlefield from a seed.

use bevy::prelude::*;

use crate::{
    battle::{Footprint, Rng},
    defs::{Battlefield, Catalog, Hill, Rock, Season, Shape, Zone},
    files::defaults,
};

pub(super) const SIZE: Vec2 = Vec2::new(360.0, 260.0);
const RIVER_CHANCE: f64 = 0.25;
/// Water and rocks keep this near to the middle, which leaves the armies room to deploy.
const MIDDLE: f32 = 62.0;

struct FieldBuilder<'a> {
    dice: Rng,
    catalog: &'a Catalog,
    field: Battlefield,
}

/// Of `catalog`, only the ids are used. `scale` stretches the whole field.
pub(super) fn generate(seed: u64, scale: f32, catalog: &Catalog) -> Battlefield {
    let field = Battlefield { name: format!("Field {seed}"), size: SIZE, ..defaults(catalog) };
    let mut sketch = FieldBuilder { dice: Rng::of_seed(seed, 0), catalog, field };
    let has_river = sketch.dice.share() < RIVER_CHANCE;
    for _ in 0..2 + sketch.dice.die(4) {
        let radius = sketch.between(40.0, 70.0);
        let steepness = sketch.between(0.1, 0.19);
        let mut at = sketch.place(SIZE / 2.0 - radius);
        if has_river {
            // Water does not run over a hill.
            at.x = at.x.abs().max(radius + 24.0).copysign(at.x);
        }
        let height = to_tenths(radius * steepness);
        sketch.field.hills.push(Hill { at: to_metres(at), radius: radius.round_ties_even(), height });
    }
    for (terrain, most, radius) in [("marsh", 2, 22.0), ("thicket", 2, 15.0), ("forest", 3, 26.0), ("forest", 3, 20.0)]
    {
        for _ in u32::from(terrain != "forest")..sketch.dice.die(most) {
            sketch.patch(terrain, radius);
        }
    }
    for _ in 0..sketch.dice.die(5) {
        let mut at = sketch.place(Vec2::new(MIDDLE, SIZE.y / 2.0 - 15.0));
        let radius = to_tenths(sketch.between(1.8, 4.0));
        if has_river {
            at.x = at.x.abs().max(MIDDLE - 12.0).copysign(at.x);
        }
        sketch.field.rocks.push(Rock { at: to_metres(at), radius, height: radius, ..default() });
    }
    if has_river {
        sketch.river();
    }
    // Rolled last, so that the lie of the land does not depend on them.
    let seasons = [Season::Spring, Season::Summer, Season::Summer, Season::Autumn, Season::Autumn, Season::Winter];
    sketch.field.season = sketch.dice.pick(&seasons).copied().unwrap_or_default();
    sketch.field.hour = sketch.between(7.0, 18.0).round();
    sketch.field.farmland = to_tenths(sketch.between(0.0, 1.0));
    stretched(sketch.field, scale)
}

/// Hills grow less in height than in width, and water and rocks are no harder to get past.
fn stretched(mut field: Battlefield, scale: f32) -> Battlefield {
    field.size *= scale;
    for hill in &mut field.hills {
        hill.at *= scale;
        hill.radius *= scale;
        hill.height *= scale.sqrt();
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

    fn patch(&mut self, terrain: &str, radius: f32) {
        const CORNERS: u32 = 11;
        let at = self.place(SIZE / 2.0 - 1.3 * radius - 6.0);
        let corner = |index| {
            to_metres(
                at + Footprint::direction_of(index as f32 * 360.0 / CORNERS as f32) * radius * self.between(0.8, 1.25),
            )
        };
        let points = (0..CORNERS).map(corner).collect();
        self.paint(terrain, Shape::Polygon { points });
    }

    /// It runs straight at each crossing, so that a bridge always spans it.
    fn river(&mut self) {
        const WIDTH: f32 = 12.0;
        let ford = self.dice.die(3) - 1;
        let crossings =
            [-80.0, 0.0, 80.0].map(|z| Vec2::new(self.between(-14.0, 14.0), z + self.between(-14.0, 14.0)).round());
        let course = crossings.iter().flat_map(|at| [*at - Vec2::Y * 20.0, *at + Vec2::Y * 20.0]);
        let ends = [crossings[0].with_y(-SIZE.y / 2.0 - 10.0), crossings[2].with_y(SIZE.y / 2.0 + 10.0)];
        let points = [ends[0]].into_iter().chain(course).chain([ends[1]]).collect();
        self.paint("river", Shape::Path { points, width: WIDTH });
        for (at, index) in crossings.into_iter().zip(0..) {
            let (terrain, size) = if index == ford {
                ("ford", Vec2::new(WIDTH + 2.0, 32.0))
            } else {
                ("bridge", Vec2::new(WIDTH + 6.0, 10.0))
            };
            self.paint(terrain, Shape::Rect { at, size });
        }
    }
}
