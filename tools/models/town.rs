//! The buildings of a town. Each is square, with its door towards +z, and goes below the ground to stand on a slope.

use crate::{
    buildings::{MASONRY, opening},
    rig::{Paint, ROOT, Rig},
};

const PLASTER: Paint = Paint::new("plaster", 0xe6dabd);
const TILES: Paint = Paint::new("tiles", 0xa9553a);
const SLATE: Paint = Paint::new("slate", 0x5c6470);

fn storey(rig: &mut Rig, paint: Paint, [foot, top]: [f32; 2], width: f32) {
    rig.on(ROOT, paint).solid(4, &[([0.0, foot, 0.0], [width; 2]), ([0.0, top, 0.0], [width; 2])]);
}

/// Its ridge runs along x, between two gables.
fn roof(rig: &mut Rig, [covering, gable]: [Paint; 2], [eaves, ridge]: [f32; 2], half: f32) {
    for side in [1.0, -1.0] {
        let drop = eaves - 0.25;
        rig.on(ROOT, covering).sheet(&[
            [-5.0, drop, 5.0 * side],
            [5.0, drop, 5.0 * side],
            [5.0, ridge, 0.0],
            [-5.0, ridge, 0.0],
        ]);
        rig.on(ROOT, gable).sheet(&[
            [half * side, eaves, half],
            [half * side, eaves, -half],
            [half * side, ridge - 0.1, 0.0],
        ]);
    }
    rig.on(ROOT, Paint::BARK).beam([-5.0, ridge, 0.0], [5.0, ridge, 0.0], 0.25);
}

/// Posts and a rail on each side.
fn timbers(rig: &mut Rig, [foot, top]: [f32; 2], half: f32) {
    for (side, along) in
        [1.0, -1.0].into_iter().flat_map(|side| [-1.0, -0.33, 0.33, 1.0].map(|along| (side * half, along * half)))
    {
        rig.on(ROOT, Paint::BARK).rod([along, foot, side], [along, top, side], 0.24).rod(
            [side, foot, along],
            [side, top, along],
            0.24,
        );
    }
    storey(rig, Paint::BARK, [foot - 0.12, foot + 0.12], 2.0 * half + 0.16);
}

fn windows(rig: &mut Rig, half: f32, [foot, top]: [f32; 2], places: &[f32]) {
    for (side, x) in (0..4).flat_map(|side| places.iter().map(move |x| (side, x))) {
        opening(rig, side, half, [x - 0.45, x + 0.45, foot, top]);
    }
}

/// Half-timbered, under red tiles.
pub fn house() -> Rig {
    let mut rig = Rig::new();
    storey(&mut rig, MASONRY, [-1.5, 0.8], 9.3);
    storey(&mut rig, PLASTER, [0.8, 4.2], 9.2);
    timbers(&mut rig, [0.9, 4.2], 4.6);
    roof(&mut rig, [TILES, PLASTER], [4.2, 7.6], 4.6);
    windows(&mut rig, 4.6, [1.9, 3.0], &[-3.0, 3.0]);
    opening(&mut rig, 0, 4.67, [-0.7, 0.7, -0.3, 2.4]);
    rig.on(ROOT, MASONRY).beam([3.2, 5.0, -1.6], [3.2, 8.0, -1.6], 0.8);
    rig
}

/// Of stone below and timber above, under slate.
pub fn hall() -> Rig {
    let mut rig = Rig::new();
    storey(&mut rig, MASONRY, [-1.5, 3.2], 9.0);
    storey(&mut rig, Paint::new("ochre", 0xd9b877), [3.2, 6.2], 9.5);
    timbers(&mut rig, [3.2, 6.2], 4.75);
    roof(&mut rig, [SLATE, PLASTER], [6.2, 10.0], 4.75);
    windows(&mut rig, 4.75, [4.2, 5.3], &[-3.1, 0.0, 3.1]);
    windows(&mut rig, 4.5, [1.3, 2.3], &[-2.8, 2.8]);
    opening(&mut rig, 0, 4.5, [-0.9, 0.9, -0.3, 2.4]);
    rig
}

/// A nave with a spire over its door.
pub fn temple() -> Rig {
    let mut rig = Rig::new();
    let pale = Paint::new("limestone", 0xd8d1bd);
    storey(&mut rig, pale, [-1.5, 5.0], 9.4);
    roof(&mut rig, [SLATE, pale], [5.0, 8.0], 4.7);
    windows(&mut rig, 4.7, [1.8, 4.0], &[-3.0, 3.0]);
    let at = |y: f32, width: f32| ([0.0, y, 3.2], [width; 2]);
    rig.on(ROOT, pale).solid(4, &[at(-1.5, 3.5), at(10.5, 3.3)]);
    rig.on(ROOT, Paint::new("copper", 0x5f9480)).solid(4, &[at(10.5, 3.6), at(15.0, 0.0)]);
    opening(&mut rig, 0, 4.95, [-0.8, 0.8, -0.3, 2.8]);
    opening(&mut rig, 0, 4.88, [-0.45, 0.45, 8.2, 9.8]);
    rig
}
