//! What changes on the walls: cracks, ladders, gangways, and the shooters and pennants on towers.

use bevy::prelude::*;

use super::{
    blocks::{add_block, outline},
    walls::{STONE, tower_posts},
};
use crate::{
    battle::{Battle, BattleView, Scaling, ScalingStage},
    client::render::{
        BattleScene,
        banners::draw_banner,
        frame::{Frame, MeshInstance, facing},
        models::{MeshId, Vertex},
    },
    crowd::{AnimatorState, Quirks},
    field::Block,
};

const TIMBER: LinearRgba = LinearRgba::rgb(0.36, 0.22, 0.1);
/// A stretch that is about to fall has so many cracks on each face.
const CRACKS: f64 = 9.0;
const RUNG: f32 = 0.45;
const LADDER_WIDTH: f32 = 0.8;

/// A cube of stone and one of timber, each of side 1 about the origin.
pub(in crate::client::render) fn build_cubes() -> [Vec<Vertex>; 2] {
    [STONE, TIMBER].map(|colour| {
        let mut vertices = Vec::new();
        let square = outline(Vec2::ZERO, Vec2::X, Vec2::ONE).map(|corner| corner.extend(0.0).xzy());
        add_block(&mut vertices, square, -0.5, 0.5, colour);
        // A block that stands has no underside, but these tumble.
        let under = [0, 1, 2, 0, 2, 3]
            .map(|corner| Vertex::rigid(square[3 - corner] - Vec3::Y / 2.0, Vec3::NEG_Y, colour.to_vec3()));
        vertices.extend(under);
        vertices
    })
}

/// A cube that is drawn out from one point to another. `across` is level, and its `size` is that way and the other.
fn beam(frame: &mut Frame, mesh: MeshId, [from, to]: [Vec3; 2], across: Vec2, size: Vec2, brightness: f32) {
    let (along, length) = (to - from).normalize_and_length();
    let Some(across) = across.extend(0.0).xzy().reject_from(along).try_normalize() else { return };
    let mut beam = MeshInstance::new(
        from.midpoint(to),
        Quat::from_mat3(&Mat3::from_cols(across, along, across.cross(along))),
        1.0,
    );
    beam.scale = Vec3::new(size.x, length, size.y);
    beam.brightness = brightness;
    frame.draw(mesh, beam);
}

pub(in crate::client::render) fn draw_siege(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    time: Res<Time<Real>>,
    mut frame: ResMut<Frame>,
) {
    for (stretch, live) in battle.field.walls.stretches.iter().zip(&view.walls.stretches) {
        if live.strength < 1.0 && !battle.field.has_fallen(stretch.id) {
            draw_cracks(&battle, &scene, stretch.block, ((1.0 - live.strength) * CRACKS).ceil() as u64, &mut frame);
        }
    }
    for scaling in view.shown(&battle).filter_map(|flag| flag.climb.0) {
        match (scaling.stage, scaling.tower) {
            (ScalingStage::Climbing, None) => draw_ladders(&battle, &scene, &scaling, &mut frame),
            (ScalingStage::Docked, _) => {
                let ends = [scaling.top, scaling.face - 1.0]
                    .map(|out| battle.field.heights.lift(scaling.point(out, 0.0)) + Vec3::Y * (scaling.height + 0.02));
                let size = Vec2::new(scaling.pitch() * scaling.lanes as f32 + 0.4, 0.2);
                beam(&mut frame, scene.timber, ends, scaling.outward.perp(), size, 1.2);
            }
            _ => {}
        }
    }
    for (tower, live) in battle.battlefield().towers.iter().zip(&view.walls.towers) {
        let Some(holder) = live.holder.and_then(|id| view.get(id)) else { continue };
        let colour = battle.colour_of(holder.army).to_linear();
        let top = battle.field.heights.lift(tower.at) + Vec3::Y * tower.height;
        draw_banner(
            &scene,
            &time,
            scene.banners[holder.army.index()],
            MeshInstance::new(top, Quat::IDENTITY, 1.3).coloured(colour),
            &mut frame,
        );
        let mesh = scene.units[tower.unit.index()].soldier;
        for (post, number) in tower_posts(&battle, tower).zip(0..) {
            let mut shooter =
                MeshInstance::new(post, facing((post - top).xz().normalize_or(Vec2::X)), 1.0).coloured(colour);
            shooter.frames[0] = scene.library[mesh]
                .frame(AnimatorState::Idle, (view.seconds as f32 / 3.0 + number as f32 * 0.37).fract());
            frame.draw(mesh, shooter);
        }
    }
}

/// Each runs down one face, over from the top.
fn draw_cracks(battle: &Battle, scene: &BattleScene, block: Block, count: u64, frame: &mut Frame) {
    const BENDS: u64 = 5;
    for (crack, side) in (0..count).flat_map(|crack| [(crack, 1.0), (crack, -1.0)]) {
        let dice = |bend: u64| {
            Quirks::new(u64::from(block.centre.x.to_bits()) << 16 | crack << 8 | bend << 1 | u64::from(side > 0.0))
        };
        let point = |bend: u64, out: f32| {
            let along = ((dice(9).get(0) - 0.5) * 0.8 + (dice(bend).get(1) - 0.5) * 0.16) * block.size.x;
            let fallen = bend as f32 / BENDS as f32 * (0.45 + 0.55 * dice(9).get(1));
            let at = block.centre + block.along.rotate(Vec2::new(along, side * out));
            battle.field.heights.lift(at) + Vec3::Y * block.height * (1.0 - fallen)
        };
        let face = block.size.y / 2.0 + 0.04;
        let width = 0.1 + 0.025 * (count - crack) as f32;
        for bend in 0..BENDS {
            beam(
                frame,
                scene.stone,
                [point(bend, face), point(bend + 1, face)],
                block.along,
                Vec2::new(width, 0.1),
                0.12,
            );
        }
        let inner = point(0, 0.0) + block.along.extend(0.0).xzy() * (dice(9).get(2) - 0.5) * 2.0;
        beam(frame, scene.stone, [point(0, face), inner], block.along, Vec2::new(width, 0.06), 0.12);
    }
}

fn draw_ladders(battle: &Battle, scene: &BattleScene, scaling: &Scaling, frame: &mut Frame) {
    let across = scaling.outward.perp();
    for lane in 0..scaling.lanes {
        // Just behind the climbers, and reaching over the parapet.
        let place = |out: f32| battle.field.heights.lift(scaling.point(out - 0.25, scaling.lane(lane)));
        let foot = place(scaling.foot);
        let standing = (place(scaling.top + 0.25) + Vec3::Y * scaling.height - foot) * (1.0 + 1.4 / scaling.height);
        let lying = scaling.outward.extend(0.05).xzy() * standing.length();
        let length = lying.slerp(standing, scaling.share_raised());
        let aside = across.extend(0.0).xzy() * LADDER_WIDTH / 2.0;
        for rail in [foot + aside, foot - aside] {
            beam(frame, scene.timber, [rail, rail + length], across, Vec2::splat(0.13), 1.3);
        }
        let rungs = (length.length() / RUNG).min(60.0) as u32;
        for middle in (1..rungs).map(|rung| foot + length * rung as f32 / rungs as f32) {
            beam(frame, scene.timber, [middle - aside, middle + aside], scaling.outward, Vec2::splat(0.08), 1.3);
        }
    }
}
