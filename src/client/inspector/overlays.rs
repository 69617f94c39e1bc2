//! Lines over the field, for what a battle goes by and a player never sees.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{self, Color32, Context, LayerId, Painter, RichText, Ui, pos2};

use super::table::heading;
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::render::BattleCamera,
    defs::Stat,
};

/// A line is laid in pieces this long at most, so that it follows the ground.
const PIECE: f32 = 6.0;
/// Bounds the time of a frame on a vast field. The nearest are drawn.
const MAX_SHAPES: usize = 3000;

const LAYERS: [(&str, Color32, fn(&OverlayPainter)); 5] = [
    ("Navmesh", Color32::from_rgb(90, 225, 255), navmesh),
    ("Paths", Color32::from_rgb(255, 235, 80), paths),
    ("Colliders", Color32::from_rgb(255, 120, 235), colliders),
    ("Footprints", Color32::WHITE, footprints),
    ("Ranges", Color32::from_rgb(255, 150, 60), ranges),
];

#[derive(Resource, Default)]
pub(super) struct Overlays([bool; LAYERS.len()]);

struct OverlayPainter<'a> {
    battle: &'a Battle,
    view: &'a BattleView,
    camera: (&'a Camera, &'a GlobalTransform),
    painter: Painter,
    colour: Color32,
    /// The window's pixels in one of egui's points.
    zoom: f32,
}

pub(super) fn show_switches(ui: &mut Ui, world: &mut World) {
    heading(ui, "Overlays");
    ui.horizontal_wrapped(|ui| {
        for (is_on, (name, colour, _)) in world.resource_mut::<Overlays>().0.iter_mut().zip(LAYERS) {
            ui.checkbox(is_on, RichText::new(name).color(colour));
        }
    });
    if world.resource::<Overlays>().0[0] && world.resource::<Battle>().field.navmesh_triangles().next().is_none() {
        ui.label("This field is all open ground of one kind, so it needs no navmesh.");
    }
}

pub(super) fn draw(context: &Context, world: &mut World) {
    let mut cameras = world.query_filtered::<(&Camera, &GlobalTransform), With<BattleCamera>>();
    let Ok(camera) = cameras.single(world) else { return };
    for (_, (_, colour, draw)) in world.resource::<Overlays>().0.into_iter().zip(LAYERS).filter(|(is_on, _)| *is_on) {
        let painter = context.layer_painter(LayerId::background());
        draw(&OverlayPainter {
            battle: world.resource(),
            view: world.resource(),
            camera,
            painter,
            colour,
            zoom: context.zoom_factor(),
        });
    }
}

impl OverlayPainter<'_> {
    fn stroke(&self, ends: [Vec3; 2], width: f32) {
        if let [Ok(from), Ok(to)] = ends.map(|end| self.camera.0.world_to_viewport(self.camera.1, end)) {
            let ends = [from, to].map(|end| pos2(end.x, end.y) / self.zoom);
            self.painter.line_segment(ends, egui::Stroke::new(width, self.colour));
        }
    }

    fn along_ground(&self, points: impl IntoIterator<Item = Vec2>, width: f32) {
        for pair in points.into_iter().collect::<Vec<_>>().windows(2) {
            let pieces = (pair[0].distance(pair[1]) / PIECE).ceil().clamp(1.0, 40.0);
            let point = |piece: u32| self.battle.field.floor(pair[0].lerp(pair[1], piece as f32 / pieces));
            (0..pieces as u32).for_each(|piece| self.stroke([point(piece), point(piece + 1)], width));
        }
    }

    fn nearest<T>(&self, all: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec2, most: usize) -> Vec<T> {
        let mut all: Vec<_> = all.collect();
        if all.len() > most {
            all.select_nth_unstable_by_key(most, |item| place(item).distance(self.camera.1.translation().xz()) as u32);
            all.truncate(most);
        }
        all
    }

    fn flags(&self) -> Vec<&FlagView> {
        self.nearest(self.view.living_flags(), |flag| flag.at(), MAX_SHAPES / 10)
    }
}

fn navmesh(pen: &OverlayPainter) {
    for [a, b, c] in pen.nearest(pen.battle.field.navmesh_triangles(), |corners| corners[0], MAX_SHAPES) {
        pen.along_ground([a, b, c, a], 1.0);
    }
}

fn paths(pen: &OverlayPainter) {
    pen.flags()
        .into_iter()
        .for_each(|flag| pen.along_ground([flag.at()].into_iter().chain(flag.ahead.iter().copied()), 2.0));
}

fn colliders(pen: &OverlayPainter) {
    const LINES: u32 = 16;
    let half = pen.battle.battlefield().size / 2.0;
    for at in (0..=LINES).map(|line| half * (2.0 * line as f32 / LINES as f32 - 1.0)) {
        pen.along_ground([Vec2::new(at.x, -half.y), Vec2::new(at.x, half.y)], 0.5);
        pen.along_ground([Vec2::new(-half.x, at.y), Vec2::new(half.x, at.y)], 0.5);
    }
    let outlines = pen.battle.field.colliders.outlines(pen.view.gates.shut);
    for (corners, height) in pen.nearest(outlines, |(corners, _)| corners[0].xz(), MAX_SHAPES / 3) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let up = Vec3::Y * height;
            [[from, to], [from + up, to + up], [from, from + up]].into_iter().for_each(|ends| pen.stroke(ends, 1.2));
        }
    }
}

fn footprints(pen: &OverlayPainter) {
    for footprint in pen.flags().into_iter().map(|flag| flag.footprint) {
        pen.along_ground(footprint.corners().into_iter().cycle().take(5), 1.5);
        pen.along_ground(
            [footprint.centre, footprint.centre + footprint.facing * (footprint.half_size().x + 3.0)],
            1.5,
        );
    }
}

fn ranges(pen: &OverlayPainter) {
    const STEPS: u32 = 60;
    for flag in pen.flags() {
        let shots = flag.cooldowns.armed(pen.battle).map(|(_, attack)| attack).filter(|attack| !attack.is_melee());
        let shots =
            shots.flat_map(|attack| [flag.stats(pen.battle).making(attack).stat(Stat::Range) as f32, attack.min_range]);
        let spells =
            pen.battle.catalog.units[flag.unit].abilities.iter().map(|id| pen.battle.catalog.abilities[*id].range);
        for range in shots.chain(spells).filter(|range| (1.5..4000.0).contains(range)) {
            let bearing = |step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / STEPS as f32);
            pen.along_ground((0..=STEPS).map(|step| flag.footprint.beyond(bearing(step), range)), 1.2);
        }
    }
}
