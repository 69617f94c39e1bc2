//! Marks on the ground: rings under selected soldiers, their Flags' routes and ranges, and points to hold.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Stage,
    frame::{Frame, Instance, facing, on_slope},
    models::MeshId,
};
use crate::{
    battle::{Activity, Battle, BattleView, FlagView, Order},
    client::session::{Hover, Selection},
    crowd::{Body, Squads},
    data::{Goal, Stat},
};

const SELECTED: LinearRgba = LinearRgba::rgb(1.0, 0.82, 0.2);
const HOVERED: LinearRgba = LinearRgba::rgb(0.9, 0.9, 0.9);
const HOSTILE: LinearRgba = LinearRgba::rgb(1.0, 0.2, 0.06);

struct Chalk<'a> {
    battle: &'a Battle,
    stage: &'a Stage,
    frame: &'a mut Frame,
}

pub(super) fn draw_marks(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    selection: Res<Selection>,
    hover: Res<Hover>,
    squads: Res<Squads>,
    bodies: Query<&Body>,
    mut frame: ResMut<Frame>,
) {
    let share = frame.between_ticks;
    let mut chalk = Chalk { battle: &battle, stage: &stage, frame: &mut frame };
    for progress in &view.goals {
        if let Goal::Hold { at, radius, .. } = progress.goal {
            let holder = view
                .goals
                .iter()
                .find(|other| other.held && matches!(other.goal, Goal::Hold { at: there, .. } if there == at));
            chalk.point(at, radius, holder.map_or(HOVERED, |holder| battle.colour_of(holder.army).to_linear()));
        }
    }
    let commanding = selection.0.iter().any(|id| battle.is_players(view.flag(*id).army));
    let hovered = hover.flag.filter(|id| !selection.0.contains(id)).map(|id| {
        let is_target = commanding && battle.is_foe(view.flag(id).army);
        (id, if is_target { HOSTILE } else { HOVERED })
    });
    for (id, colour) in selection.0.iter().map(|id| (*id, SELECTED)).chain(hovered) {
        let flag = view.flag(id);
        for body in bodies.iter_many(squads.members(id)) {
            chalk.mark(stage.ring, body.before.lerp(body.at, share), Vec2::Y, flag.footprint.spacing * 0.46, colour);
        }
    }
    for flag in selection.0.iter().map(|id| view.flag(*id)).filter(|flag| flag.living() > 0) {
        chalk.range(flag);
        if battle.is_players(flag.army) {
            chalk.orders(&view, flag);
        }
    }
}

impl Chalk<'_> {
    fn mark(&mut self, mesh: MeshId, at: Vec2, heading: Vec2, size: f32, colour: LinearRgba) {
        let heights = &self.battle.field.heights;
        let instance =
            Instance::new(heights.lift(at) + Vec3::Y * 0.14, on_slope(heights.slope(at)) * facing(heading), size)
                .coloured(colour);
        self.frame.draw(mesh, instance.unlit());
    }

    fn point(&mut self, centre: Vec2, radius: f32, colour: LinearRgba) {
        let size = 1.2 * self.size_at(centre);
        let marks = (radius * TAU / (2.0 * size)).clamp(12.0, 240.0) as u32;
        for outward in (0..marks).map(|index| Vec2::from_angle(index as f32 * TAU / marks as f32)) {
            self.mark(self.stage.chevron, centre + outward * radius, -outward, size, colour);
        }
    }

    /// Marks grow with distance, so that they read from any height.
    fn size_at(&self, at: Vec2) -> f32 {
        (self.battle.field.heights.lift(at).distance(self.frame.eye) / 110.0).max(0.8)
    }

    /// Counted back from the end, so that the marks stay put as the Flag walks over them.
    fn trail(&mut self, points: &[Vec2], colour: LinearRgba) {
        let Some(&end) = points.last() else { return };
        let size = self.size_at(end);
        let mut along = 2.0 * size;
        for pair in points.windows(2).rev() {
            let (heading, length) = (pair[1] - pair[0]).normalize_and_length();
            while along < length {
                self.mark(self.stage.chevron, pair[1] - heading * along, heading, size, colour);
                along += 2.2 * size;
            }
            along -= length;
        }
    }

    fn orders(&mut self, view: &BattleView, flag: &FlagView) {
        let mut points = vec![flag.at()];
        points.extend(&flag.ahead);
        for (index, order) in flag.orders.iter().enumerate() {
            let (goal, colour) = match *order {
                Order::Move { to, .. } | Order::Withdraw { to } => {
                    (view.gates.ways(flag.army).nearest_reachable(flag.at(), to), SELECTED)
                }
                Order::Attack { target } | Order::Cast { target, .. } | Order::Merge { into: target } => {
                    let target = view.flag(target);
                    (target.known_place(flag.side), if target.side == flag.side { SELECTED } else { HOSTILE })
                }
                Order::Breach { gate } => (view.gates.all[gate.index()].footprint.centre, HOSTILE),
                _ => continue,
            };
            // Until a tick has planned the route, as while paused, a straight line stands for it.
            if points.len() == 1 {
                points.push(goal);
            }
            if index > 0 || !matches!((order, flag.activity), (Order::Attack { .. }, Activity::Fighting { .. })) {
                self.trail(&points, colour);
            }
            if matches!(order, Order::Move { .. } | Order::Withdraw { .. }) {
                self.mark(self.stage.ring, goal, Vec2::Y, 1.5 * self.size_at(goal), colour);
            }
            points = vec![goal];
        }
    }

    fn range(&mut self, flag: &FlagView) {
        let fighter = flag.fighter(self.battle);
        let ranged = flag.cooldowns.armed(self.battle).map(|(_, attack)| attack).filter(|attack| !attack.is_melee());
        let Some(range) = ranged.map(|attack| fighter.making(attack).stat(Stat::Range) as f32).reduce(f32::max) else {
            return;
        };
        let marks = (range * 1.5).clamp(24.0, 240.0) as u32;
        for outward in (0..marks).map(|index| Vec2::from_angle(index as f32 * TAU / marks as f32)) {
            let edge = flag.footprint.nearest(flag.at() + outward * range);
            let at =
                edge + (flag.at() + outward * (range + flag.footprint.radius()) - edge).normalize_or(outward) * range;
            if self.battle.battlefield().contains(at) {
                self.mark(self.stage.chevron, at, outward, 0.7 * self.size_at(at), HOVERED);
            }
        }
    }
}
