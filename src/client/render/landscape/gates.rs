//! The leaves of gates, which swing, and their holders' pennants.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    blocks::{add_block, outline},
    walls::gate_top,
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::render::{
        BattleScene,
        banners::draw_banner,
        frame::{Frame, MeshInstance, facing},
        models::Vertex,
    },
    crowd::Quirks,
    defs::GateState,
};

const OAK: LinearRgba = LinearRgba::rgb(0.2, 0.11, 0.05);
const IRON: LinearRgba = LinearRgba::rgb(0.05, 0.05, 0.055);
const SECONDS_TO_SWING: f32 = 0.8;

/// One leaf of a gate, a metre wide and high, hinged at the origin and reaching along +x.
pub(in crate::client::render) fn build_gate_leaf() -> Vec<Vertex> {
    const PLANKS: u32 = 7;
    let mut vertices = Vec::new();
    let mut part = |x: f32, size: Vec2, [low, high]: [f32; 2], colour| {
        let outline = outline(Vec2::new(x, 0.0), Vec2::X, size).map(|corner| Vec3::new(corner.x, 0.0, corner.y));
        add_block(&mut vertices, outline, low, high, colour);
    };
    for plank in 0..PLANKS {
        let shade = 0.8 + 0.5 * Quirks::new(plank.into()).get(0);
        part((plank as f32 + 0.5) / PLANKS as f32, Vec2::new(0.95 / PLANKS as f32, 0.3), [0.0, 1.0], OAK * shade);
    }
    for height in [0.2, 0.72] {
        part(0.5, Vec2::new(1.0, 0.38), [height, height + 0.07], IRON);
    }
    vertices
}

pub(in crate::client::render) fn draw_gates(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    time: Res<Time<Real>>,
    mut frame: ResMut<Frame>,
    mut swung: Local<Vec<f32>>,
) {
    let heights = &battle.field.heights;
    swung.resize(view.gates.all.len(), 0.0);
    for ((gate, built), swung) in view.gates.all.iter().zip(&battle.battlefield().gates).zip(&mut *swung) {
        let is_passing = |flag: &FlagView| {
            let is_moving_in = flag.velocity != Vec2::ZERO && gate.footprint.gap(&flag.footprint).metres < 3.0;
            view.gates.lets_through(gate.id, flag.army)
                && flag.rise == 0.0
                && (is_moving_in || gate.footprint.gap(&flag.footprint).metres < 0.0)
        };
        let wanted = f32::from(!gate.is_shut() || view.living_flags().any(is_passing));
        // An offscreen frame takes no time, and shows the gate as it should be.
        let step = if time.delta_secs() > 0.0 { time.delta_secs() / SECONDS_TO_SWING } else { 1.0 };
        *swung += (wanted - *swung).clamp(-step, step);
        for side in [1.0_f32, -1.0] {
            let outward = built.through.perp() * side;
            let hinge = built.at + outward * built.width / 2.0;
            let rotation = match gate.state {
                GateState::Broken => {
                    facing(-outward.perp())
                        * Quat::from_rotation_y(0.3 * side)
                        * Quat::from_rotation_x(side * FRAC_PI_2)
                }
                _ => facing(-outward.perp()) * Quat::from_rotation_y(side * *swung * FRAC_PI_2),
            };
            let mut leaf = MeshInstance::new(heights.lift(hinge), rotation, 1.0);
            leaf.scale = Vec3::new(built.width / 2.0, built.height, 1.0);
            leaf.brightness = 0.5 + 0.5 * (gate.health / built.body.health) as f32;
            frame.draw(scene.gate_leaf, leaf);
            if let Some(army) = gate.holder
                && gate.state != GateState::Broken
            {
                let top = gate_top(&battle, built, side);
                let pennant = MeshInstance::new(top, Quat::IDENTITY, 0.6).coloured(battle.colour_of(army).to_linear());
                draw_banner(&scene, &time, scene.banners[army.index()], pennant, &mut frame);
            }
        }
    }
}
