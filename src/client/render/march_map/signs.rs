//! The little pictures on a march's map. Each is drawn round a point.

use bevy::prelude::*;

use super::{INK, PARCHMENT, RED, canvas::Canvas};
use crate::{
    defs::{BattleKind, Occasion},
    setup::Landscape,
};

const STONE: Vec3 = Vec3::new(0.74, 0.72, 0.67);
const WHITE: Vec3 = Vec3::new(0.98, 0.96, 0.88);
const ROOF: Vec3 = Vec3::new(0.68, 0.3, 0.2);
const GOLD: Vec3 = Vec3::new(1.0, 0.82, 0.3);

fn around<const N: usize>(at: Vec2, scale: f32, points: [(f32, f32); N]) -> [Vec2; N] {
    points.map(|point| at + Vec2::from(point) * scale)
}

impl Canvas {
    /// A tree, a hill, reeds or a ploughed strip. `lot` runs from 0 to 1.
    pub(super) fn scenery(&mut self, landscape: Landscape, at: Vec2, lot: f32) {
        let scale = 0.8 + 0.45 * lot;
        let faint = INK.lerp(PARCHMENT, 0.35);
        match landscape {
            Landscape::Forest | Landscape::Defile => {
                self.line(&around(at, scale, [(0.0, 0.0), (0.0, 3.0)]), 1.2, faint);
                let leaves = Vec3::new(0.33, 0.47, 0.27) * (0.9 + 0.3 * lot);
                self.polygon(&around(at, scale, [(0.0, -10.0), (4.2, 0.5), (-4.2, 0.5)]), leaves, leaves * 0.6);
            }
            Landscape::Hills if lot > 0.62 => {
                let [light, dark] = [Vec3::new(0.87, 0.78, 0.58), Vec3::new(0.68, 0.57, 0.39)];
                self.polygon(&around(at, scale, [(-11.0, 3.0), (-4.0, -5.0), (0.0, -7.0), (2.0, 3.0)]), light, light);
                self.polygon(&around(at, scale, [(0.0, -7.0), (4.0, -4.5), (11.0, 3.0), (2.0, 3.0)]), dark, dark);
                let crest = [(-11.0, 3.0), (-4.0, -5.0), (0.0, -7.0), (4.0, -4.5), (11.0, 3.0)];
                self.line(&around(at, scale, crest), 1.0, faint);
            }
            Landscape::Marsh if lot > 0.45 => {
                self.line(&around(at, scale, [(-5.0, 1.0), (5.0, 1.0)]), 1.3, Vec3::new(0.42, 0.58, 0.62));
                for lean in [-2.5, 0.0, 2.5] {
                    self.line(&around(at, scale, [(lean * 0.4, 0.0), (lean, -4.5)]), 0.8, Vec3::new(0.3, 0.4, 0.28));
                }
            }
            Landscape::Farmland if lot > 0.7 => {
                for row in [-3.0, -1.0, 1.0, 3.0] {
                    let furrow = [(-6.0 - row * 0.6, row), (6.0 - row * 0.6, row)];
                    self.line(&around(at, scale, furrow), 0.9, Vec3::new(0.7, 0.57, 0.28));
                }
            }
            _ => {}
        }
    }

    fn house(&mut self, at: Vec2, scale: f32) {
        self.polygon(&around(at, scale, [(-4.0, -1.0), (4.0, -1.0), (4.0, 5.0), (-4.0, 5.0)]), WHITE, INK);
        self.polygon(&around(at, scale, [(-5.2, -1.0), (0.0, -6.5), (5.2, -1.0)]), ROOF, INK);
    }

    fn tower(&mut self, at: Vec2, scale: f32) {
        for x in [-4.0, 0.0, 4.0] {
            let merlon = [(x - 1.2, -10.0), (x + 1.2, -10.0), (x + 1.2, -6.0), (x - 1.2, -6.0)];
            self.polygon(&around(at, scale, merlon), STONE, INK);
        }
        self.polygon(&around(at, scale, [(-5.2, -7.0), (5.2, -7.0), (5.8, 8.0), (-5.8, 8.0)]), STONE, INK);
        self.line(&around(at, scale, [(0.0, 3.5), (0.0, 7.0)]), 2.8 * scale, INK);
    }

    pub(super) fn stop(&mut self, kind: Occasion, at: Vec2) {
        match kind {
            Occasion::Fort => self.tower(at, 1.0),
            Occasion::Shrine => {
                self.disc(at - Vec2::Y * 8.0, 3.6, INK);
                self.disc(at - Vec2::Y * 8.0, 2.8, GOLD);
                for x in [-4.5, 4.5] {
                    let pillar = [(x - 1.7, -2.0), (x + 1.7, -2.0), (x + 2.0, 8.0), (x - 2.0, 8.0)];
                    self.polygon(&around(at, 1.0, pillar), WHITE, INK);
                }
                self.polygon(&around(at, 1.0, [(-8.0, -5.0), (8.0, -5.0), (8.0, -1.5), (-8.0, -1.5)]), WHITE, INK);
            }
            _ => {
                around(at, 1.0, [(0.0, -3.0), (-7.0, 2.0), (6.5, 3.0)]).into_iter().for_each(|at| self.house(at, 0.95))
            }
        }
    }

    pub(super) fn stronghold(&mut self, at: Vec2) {
        self.tower(at - Vec2::Y * 9.0, 1.35);
        self.polygon(&around(at, 1.0, [(-17.0, -3.0), (17.0, -3.0), (17.0, 12.0), (-17.0, 12.0)]), STONE * 0.92, INK);
        self.line(&around(at, 1.0, [(0.0, 6.0), (0.0, 10.0)]), 5.5, INK);
        [-17.0, 17.0].into_iter().for_each(|x| self.tower(at + Vec2::new(x, 3.5), 1.1));
    }

    /// `danger` runs from 0 to 2, and is shown both by colour and by pips.
    pub(super) fn battle(&mut self, kind: BattleKind, at: Vec2, danger: usize) {
        let colour = [Vec3::new(0.25, 0.45, 0.3), Vec3::new(0.66, 0.46, 0.12), RED][danger.min(2)];
        self.disc(at, 13.0, INK);
        self.disc(at, 11.8, colour);
        for pip in 0..=danger {
            let at = at + Vec2::new((pip as f32 - danger as f32 / 2.0) * 6.0, -13.0);
            self.disc(at, 3.0, INK);
            self.disc(at, 2.0, WHITE);
        }
        let mut stroke = |points: &[(f32, f32)]| {
            self.line(&points.iter().map(|point| at + Vec2::from(*point)).collect::<Vec<_>>(), 1.7, WHITE)
        };
        match kind {
            BattleKind::Pitched => [-1.0, 1.0].into_iter().for_each(|side| {
                stroke(&[(-6.0 * side, 6.0), (6.0 * side, -6.0)]);
                stroke(&[(-6.0 * side, 1.6), (-1.6 * side, 6.0)]);
            }),
            BattleKind::Ambush => {
                stroke(&[(-8.0, 0.0), (-3.0, -4.0), (3.0, -4.0), (8.0, 0.0), (3.0, 4.0), (-3.0, 4.0), (-8.0, 0.0)]);
                stroke(&[(0.0, -1.5), (0.0, 1.5)]);
            }
            BattleKind::Crossing => [-3.0, 3.0].into_iter().for_each(|y| {
                stroke(&[(-7.0, y + 1.3), (-3.5, y - 1.3), (0.0, y + 1.3), (3.5, y - 1.3), (7.0, y + 1.3)])
            }),
            BattleKind::Rearguard => {
                stroke(&[(-5.0, -5.5), (5.0, -5.5), (5.0, 2.0), (0.0, 7.0), (-5.0, 2.0), (-5.0, -5.5)])
            }
            BattleKind::Escort => {
                stroke(&[(-7.0, 0.0), (7.0, 0.0)]);
                stroke(&[(2.0, -5.0), (7.0, 0.0), (2.0, 5.0)]);
            }
            BattleKind::Relief => stroke(&[(-4.0, 7.0), (-4.0, -6.5), (6.0, -3.0), (-4.0, 0.5)]),
        }
    }

    pub(super) fn banner(&mut self, foot: Vec2, colour: Vec3) {
        self.disc(foot, 4.5, INK);
        self.polygon(&around(foot, 1.0, [(0.0, -30.0), (21.0, -28.0), (21.0, -16.0), (0.0, -14.0)]), colour, INK);
        self.line(&around(foot, 1.0, [(0.0, 0.0), (0.0, -31.0)]), 2.2, INK);
        self.disc(foot - Vec2::Y * 33.0, 2.6, GOLD);
    }

    pub(super) fn spearman(&mut self, at: Vec2) {
        let dark = RED * 0.55;
        self.line(&around(at, 1.0, [(2.0, 4.0), (5.0, -11.0)]), 0.9, dark);
        self.line(&around(at, 1.0, [(0.0, -1.0), (0.0, 4.0)]), 3.4, dark);
        self.disc(at - Vec2::Y * 4.3, 1.7, dark);
    }
}
