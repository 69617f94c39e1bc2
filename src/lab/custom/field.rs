//! A battlefield from a seed.

use std::fmt::Write;

use bevy::prelude::*;

use crate::battle::{Footprint, Stream};

const SIZE: Vec2 = Vec2::new(360.0, 260.0);
const RIVER_CHANCE: f64 = 0.25;
/// Water and rocks keep this near to the middle, which leaves the armies room to deploy.
const MIDDLE: f32 = 62.0;

struct Sketch {
    dice: Stream,
    hills: String,
    zones: String,
    rocks: String,
}

/// The text of its file.
pub(super) fn generate(seed: u64) -> String {
    let mut sketch = Sketch { dice: Stream::of_seed(seed, 0), hills: default(), zones: default(), rocks: default() };
    let has_river = sketch.dice.share() < RIVER_CHANCE;
    for _ in 0..2 + sketch.dice.die(4) {
        let (radius, steepness) = (sketch.between(40.0, 70.0), sketch.between(0.1, 0.19));
        let mut at = sketch.place(SIZE / 2.0 - radius);
        if has_river {
            // Water does not run over a hill.
            at.x = at.x.abs().max(radius + 24.0).copysign(at.x);
        }
        let _ = write!(sketch.hills, "(at: {}, radius: {radius:.0}, height: {:.1}),", pair(at), radius * steepness);
    }
    for (terrain, most, radius) in [("marsh", 2, 22.0), ("thicket", 2, 15.0), ("forest", 3, 26.0), ("forest", 3, 20.0)]
    {
        for _ in u32::from(terrain != "forest")..sketch.dice.die(most) {
            sketch.patch(terrain, radius);
        }
    }
    for _ in 0..sketch.dice.die(5) {
        let (mut at, radius) = (sketch.place(Vec2::new(MIDDLE, SIZE.y / 2.0 - 15.0)), sketch.between(1.8, 4.0));
        if has_river {
            at.x = at.x.abs().max(MIDDLE - 12.0).copysign(at.x);
        }
        let _ = write!(sketch.rocks, "(at: {}, radius: {radius:.1}),", pair(at));
    }
    if has_river {
        sketch.river();
    }
    let Sketch { hills, zones, rocks, .. } = sketch;
    format!(r#"(name: "Field {seed}", size: {}, hills: [{hills}], zones: [{zones}], rocks: [{rocks}])"#, pair(SIZE))
}

fn pair(point: Vec2) -> String {
    format!("({:.0}, {:.0})", point.x, point.y)
}

impl Sketch {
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
            pair(at + Footprint::direction_of(index as f32 * 360.0 / CORNERS as f32) * radius * self.between(0.8, 1.25))
        };
        let points = (0..CORNERS).map(corner).collect::<Vec<_>>().join(",");
        let _ = write!(self.zones, r#"(terrain: "{terrain}", shape: Polygon(points: [{points}])),"#);
    }

    /// It runs straight at each crossing, so that a bridge always spans it.
    fn river(&mut self) {
        const WIDTH: f32 = 12.0;
        let ford = self.dice.die(3) - 1;
        let crossings =
            [-80.0, 0.0, 80.0].map(|z| Vec2::new(self.between(-14.0, 14.0), z + self.between(-14.0, 14.0)).round());
        let course = crossings.iter().flat_map(|at| [*at - Vec2::Y * 20.0, *at + Vec2::Y * 20.0]);
        let ends = [crossings[0].with_y(-SIZE.y / 2.0 - 10.0), crossings[2].with_y(SIZE.y / 2.0 + 10.0)];
        let points = [ends[0]].into_iter().chain(course).chain([ends[1]]).map(pair).collect::<Vec<_>>().join(",");
        let _ = write!(self.zones, r#"(terrain: "river", shape: Path(width: {WIDTH}, points: [{points}])),"#);
        for (at, index) in crossings.into_iter().zip(0..) {
            let (terrain, size) = if index == ford {
                ("ford", Vec2::new(WIDTH + 2.0, 32.0))
            } else {
                ("bridge", Vec2::new(WIDTH + 6.0, 10.0))
            };
            let _ =
                write!(self.zones, r#"(terrain: "{terrain}", shape: Rect(at: {}, size: {})),"#, pair(at), pair(size));
        }
    }
}
