//! Draws what is strewn over each patch of ground, and the circle that an ability is being aimed at.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance},
    landscape::ramp,
};
use crate::{
    battle::{Battle, BattleView},
    client::state::{Aiming, FieldHover},
    crowd::Quirks,
    defs::Aim,
};

const MOST_OF_A_KIND: f32 = 160.0;
const SECONDS_TO_GROW: f32 = 0.6;

pub(super) fn draw_patches(
    (battle, view, scene): (Res<Battle>, Res<BattleView>, Res<BattleScene>),
    (aiming, hover): (Res<Aiming>, Res<FieldHover>),
    mut frame: ResMut<Frame>,
) {
    let now = view.seconds + battle.tick * f64::from(frame.between_ticks);
    for patch in &view.patches {
        let [age, left] = [now - battle.seconds_at(patch.begins), battle.seconds_at(patch.ends) - now];
        let size = ramp(0.0, SECONDS_TO_GROW, age.min(left) as f32).max(0.01);
        let kinds =
            battle.catalog.terrain[patch.terrain].scatter.iter().zip(&scene.patch_scatter[patch.terrain.index()]);
        for ((scatter, mesh), kind) in kinds.zip(0..) {
            let count = (TAU / 2.0 * (patch.radius / scatter.spacing).powi(2)).clamp(1.0, MOST_OF_A_KIND);
            for index in 0..count as u32 {
                // A sunflower's spiral covers a circle evenly.
                let at = patch.at
                    + Vec2::from_angle(index as f32 * 2.4 + kind as f32)
                        * patch.radius
                        * ((index as f32 + 0.5) / count).sqrt();
                let turn = Quat::from_rotation_y(Quirks::new(index.into()).get(0) * TAU);
                let instance = MeshInstance::new(battle.field.floor(at), turn, size).coloured(LinearRgba::WHITE);
                frame.draw(*mesh, if scatter.glows { instance.unlit() } else { instance });
            }
        }
    }

    let (Aiming::Ability(id), Some(ground)) = (*aiming, hover.ground) else { return };
    let ability = &battle.catalog.abilities[id];
    let radius = ability.area.unwrap_or(1.0).max(ability.leaves.as_ref().map_or(0.0, |patch| patch.radius));
    let centre = hover.flag.map(|id| view.flag(id).at()).or((ability.target == Aim::Ground).then_some(ground));
    for way in (0..48).map(|point| Vec2::from_angle(point as f32 * TAU / 48.0)) {
        let Some(at) = centre.map(|centre| battle.field.floor(centre + way * radius)) else { return };
        let size = 0.004 * at.distance(frame.eye);
        frame.draw(
            scene.spark,
            MeshInstance::new(at + Vec3::Y * size, Quat::IDENTITY, size)
                .coloured(LinearRgba::rgb(1.0, 0.7, 0.1))
                .unlit(),
        );
    }
}
