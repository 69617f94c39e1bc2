//! Where the armies stand and what they are after, in each kind of a campaign's battle.

use bevy::prelude::*;

use super::{
    field::{DEFILE, SIZE},
    pitched::{PitchedBattle, ZONE, nearest_open, shapes},
};
use crate::{
    battle::Footprint,
    defs::{
        BattleKind, Catalog, DeploymentArea, Directive, FlagId, FlagSetup, Goal, March, Order, Role, Scenario,
        StoryAction, StoryTrigger, When,
    },
};

const SECONDS_TO_HOLD_THE_BANK: f64 = 60.0;
/// On a field of the usual size. On a larger one the enemy has farther to come.
const SECONDS_TO_HOLD_OUT: f64 = 240.0;
const SECONDS_TO_THE_SECOND_WAVE: f64 = 60.0;
/// Metres between two Flags of a column, or of those who lie in wait.
const INTERVAL: f32 = 5.0;

impl PitchedBattle<'_> {
    /// An army's zone and facing, where they are not those of a pitched battle.
    pub(super) fn zone_of_kind(&self, field: Vec2, army: usize) -> Option<(DeploymentArea, Vec2)> {
        let (at, size, facing) = match (self.kind, army) {
            (BattleKind::Escort, 1) => (Vec2::new(0.2, -0.34), Vec2::new(0.5, 0.3), Vec2::Y),
            (BattleKind::Relief, 0) => (Vec2::X * -ZONE.0, ZONE.1, Vec2::X),
            (BattleKind::Relief, 1) => (Vec2::ZERO, ZONE.1, Vec2::X),
            (BattleKind::Relief, _) => (Vec2::X * 0.41, Vec2::new(0.16, 0.6), Vec2::NEG_X),
            _ => return None,
        };
        Some((DeploymentArea { at: at * field, size: size * field }, facing))
    }

    pub(super) fn lay_out_kind(&self, catalog: &Catalog, scenario: &mut Scenario) {
        let field = &catalog.battlefields[self.field];
        let scale = field.size.x / SIZE.x;
        let along_the_middle = |share: f32| nearest_open(field, catalog, Vec2::X * share * field.size.x);
        let [own, enemy, others @ ..] = &mut scenario.armies[..] else { return };
        match self.kind {
            BattleKind::Pitched => {}
            BattleKind::Ambush => self.lay_ambush(catalog, scenario),
            BattleKind::Crossing => {
                let at = along_the_middle(0.15);
                own.goals.push(Goal::Hold { at, radius: (22.0 * scale).round(), seconds: SECONDS_TO_HOLD_THE_BANK });
                enemy.plan = Some(Directive::Defend { at, radius: (45.0 * scale).round() });
            }
            BattleKind::Rearguard => {
                own.goals.push(Goal::Survive { seconds: SECONDS_TO_HOLD_OUT + 60.0 * f64::from(scale - 1.0) });
                enemy.flags.iter_mut().skip(2).step_by(3).for_each(|flag| flag.arrives = SECONDS_TO_THE_SECOND_WAVE);
            }
            BattleKind::Escort => {
                let flag = FlagId(own.flags.len().saturating_sub(1) as u32);
                own.goals.push(Goal::Escort { flag, to: along_the_middle(0.45), radius: 18.0 });
            }
            BattleKind::Relief => {
                // Each would otherwise draw itself up afresh, facing the middle.
                enemy.deployment_area = None;
                let at = along_the_middle(0.38);
                for ally in others {
                    ally.deployment_area = None;
                    ally.plan = Some(Directive::Defend { at, radius: (60.0 * scale).round() });
                }
                // Left to the AI, they would all turn on the larger army.
                let flags = (0..enemy.flags.len()).skip(2).step_by(3);
                let marches = flags.map(|index| (FlagId((own.flags.len() + index) as u32), at));
                scenario.triggers.extend(march_at_once("onset", marches));
            }
        }
    }

    /// One Flag bars the road, the rest lie in the woods on both sides, and the enemy comes along it in a column.
    fn lay_ambush(&self, catalog: &Catalog, scenario: &mut Scenario) {
        let field = &catalog.battlefields[self.field];
        let scale = field.size.x / SIZE.x;
        let shapes_of = |army: usize| shapes(catalog, self.rules, &self.armies[army], self.unit_size, Vec2::X);
        let inside = |at: Vec2| nearest_open(field, catalog, at.clamp(field.size * -0.47, field.size * 0.47));

        let own = shapes_of(0);
        let bait = own.iter().position(|(role, _)| *role == Role::Line);
        let mut reached = [-45.0 * scale; 2];
        let mut sides = [0, 1].into_iter().cycle();
        for (index, (flag, (_, footprint))) in scenario.armies[0].flags.iter_mut().zip(own).enumerate() {
            if Some(index) == bait {
                flag.at = inside(Vec2::X * -62.0 * scale);
                continue;
            }
            let side = sides.next().unwrap_or_default();
            let outward = [-1.0, 1.0][side];
            let breadth = 2.0 * footprint.half_size().y + INTERVAL;
            flag.at = inside(Vec2::new(reached[side] + breadth / 2.0, outward * (DEFILE - 6.0) * scale));
            flag.facing = Footprint::degrees_of(Vec2::NEG_Y * outward).round();
            reached[side] += breadth;
            if catalog.rules[self.rules].hiding.is_some() && catalog.terrain[field.terrain_at(flag.at)].conceals {
                flag.orders.push(Order::Hide { seconds: None, within: None });
            }
        }

        let column = shapes_of(1);
        let abreast = column.len().div_ceil(6).max(1);
        let mut x = 50.0 * scale;
        for (flags, shapes) in scenario.armies[1].flags.chunks_mut(abreast).zip(column.chunks(abreast)) {
            let size = 2.0 * shapes.iter().map(|(_, shape)| shape.half_size()).fold(Vec2::ZERO, Vec2::max) + INTERVAL;
            let middle = (flags.len() - 1) as f32 / 2.0;
            for (flag, file) in flags.iter_mut().zip(0..) {
                flag.at = inside(Vec2::new(x + size.x / 2.0, (file as f32 - middle) * size.y));
            }
            x += size.x;
        }
        scenario.armies.iter_mut().for_each(|army| army.deployment_area = None);

        // Left to the AI, it would form a line and comb the woods.
        let first = scenario.armies[0].flags.len() as u32;
        let march = |(flag, id): (&FlagSetup, u32)| (FlagId(id), inside(flag.at - Vec2::X * 100.0 * scale));
        let column = march_at_once("column", scenario.armies[1].flags.iter().zip(first..).map(march));
        scenario.triggers.extend(column);
    }
}

/// Sends each Flag to its place as the battle begins, fighting whoever is on the way.
fn march_at_once(id: &str, marches: impl Iterator<Item = (FlagId, Vec2)>) -> Option<StoryTrigger> {
    let order = |(flag, to)| StoryAction::Orders { flag, orders: vec![Order::AttackMove(March::to(to))] };
    let then: Vec<_> = marches.map(order).collect();
    (!then.is_empty()).then(|| StoryTrigger { id: id.into(), when: When::Time { seconds: 0.0 }, then })
}
