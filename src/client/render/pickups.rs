//! Draws what lies on the field, and how far a Flag has got with taking it.

use bevy::prelude::*;

use super::{
    Stage,
    decals::Chalk,
    frame::{Frame, Instance, facing},
};
use crate::{
    battle::{Battle, BattleView, Fate},
    data::Origin,
};

const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.7, 0.1);
/// Its circle blinks for so long before it is gone.
const LAST_SECONDS: f64 = 15.0;
/// It grows with distance up to so many times, so that it can still be found.
const MOST_SWOLLEN: f32 = 2.5;

pub(super) fn draw_pickups(battle: Res<Battle>, view: Res<BattleView>, stage: Res<Stage>, mut frame: ResMut<Frame>) {
    for ((pickup, fate), mesh) in battle.scenario().pickups.iter().zip(&view.pickups).zip(&stage.pickups) {
        let Fate::Lying { at, since, taker } = *fate else { continue };
        let (at, mut chalk) = (Vec2::from(at), Chalk { battle: &battle, stage: &stage, frame: &mut frame });
        let (radius, size) = (pickup.reach.max(2.0), (1.7 * chalk.size_at(at)).min(MOST_SWOLLEN));
        let left = pickup.lasts.map_or(f64::MAX, |lasts| lasts + battle.seconds_at(since) - view.seconds);
        if left > LAST_SECONDS || left.fract() < 0.6 {
            chalk.circle(at, radius, GOLD);
        }
        if let Some((_, began)) = taker {
            let share = (view.seconds - battle.seconds_at(began)) / pickup.takes.max(battle.tick);
            chalk.ring(at, radius * share.clamp(0.05, 1.0) as f32, GOLD);
        }
        let colour = match pickup.origin {
            Origin::DroppedBy(flag) => battle.colour_of(view.flags[flag].army),
            Origin::At(_) => Color::WHITE,
        };
        let turn = facing((frame.eye.xz() - at).normalize_or(Vec2::Y));
        frame.draw(*mesh, Instance::new(battle.field.heights.lift(at), turn, size).coloured(colour.to_linear()));
    }
}
