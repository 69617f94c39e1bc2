//! Where to stand: on the point, behind a crossing, or on the best ground nearby.

use bevy::prelude::*;

use super::{
    ArmyAi, Plan, Role,
    army::{AiFlag, centre_of},
    draw_up,
    plan::FrontLine,
};
use crate::{
    battle::{Command, FlagView, Footprint, traveller},
    defs::{Directive, Goal, March},
    field::Passage,
};

/// Metres between a crossing's end and the line that guards it.
const BRIDGEHEAD: f32 = 9.0;
/// Ground is sought on a lattice of this many steps each way, each this long.
const LATTICE: (i32, f32) = (3, 13.0);
/// What a metre's walk costs, as a share of the odds.
const TROUBLE: f64 = 0.0012;

impl<'a> ArmyAi<'a> {
    pub(super) fn deploy(&self) -> Vec<Command> {
        if !self.skill.keeps_ranks || !matches!(self.directive, Directive::Attack | Directive::Take { .. }) {
            return Vec::new();
        }
        let area = self.battle.army(self.army).deployment;
        let free: Vec<_> = self.own.iter().copied().filter(|squad| squad.orders.is_empty()).collect();
        let (Some(area), Some(centre)) = (area, centre_of(free.iter().copied())) else { return Vec::new() };
        let facing = (self.likely_place() - centre).normalize_or(free[0].footprint.facing);
        let flags: Vec<_> = free.iter().map(|squad| (squad.role, squad.footprint)).collect();
        let offsets = draw_up(&flags, Vec2::ZERO, facing);
        // The whole army has to fit.
        let bounds = offsets.iter().zip(&free).fold(Rect::EMPTY, |bounds, (offset, squad)| {
            let corners = Footprint { centre: *offset, facing, ..squad.footprint }.corners();
            corners.into_iter().fold(bounds, |bounds, corner| bounds.union_point(corner))
        });
        let least = area.min - bounds.min;
        let most = area.max - bounds.max;
        let fit = |at: Vec2| Vec2::select(least.cmple(most), at.max(least).min(most), least.midpoint(most));
        let start = fit(centre - bounds.center());
        let anchor = if self.skill.is_expert { self.best_ground(start, facing, 0.0, fit) } else { start };
        let deploy = |(squad, offset): (&AiFlag, Vec2)| Command::Deploy {
            flag: squad.id,
            place: March::to_face(anchor + offset, facing),
        };
        free.iter().zip(offsets).map(deploy).collect()
    }

    pub(super) fn choose_fronts(&self, plan: &Plan, front: Vec2, is_first: bool) -> Vec<FrontLine> {
        let front_line = |at: Vec2| {
            let facing = (plan.enemy - at).normalize_or(Vec2::X);
            vec![FrontLine { at, facing, crossing: None, share: 1.0 }]
        };
        let distance = front.distance(plan.enemy);
        let facing = (plan.enemy - front).normalize_or(Vec2::X);
        match (self.goal(), plan.fronts.as_slice()) {
            _ if self.directive == Directive::Wait => Vec::new(),
            (Some(Goal::Hold { at, radius, .. }), _) => front_line(at + facing * radius / 3.0),
            (Some(_), _) if !self.view.gates().nav_grid(self.army).connects(front, plan.enemy) => Vec::new(),
            _ if let Some(fronts) = self.crossings(plan, front) => fronts,
            // An army that must hold out stays where the scenario put it.
            (Some(_), _) => Vec::new(),
            (None, [kept]) if !is_first && distance < 70.0 => vec![*kept],
            (None, [kept]) if !is_first => front_line(kept.at),
            _ if self.skill.is_expert && distance > 120.0 => {
                front_line(self.best_ground(front, facing, TROUBLE, |at| at))
            }
            _ => front_line(front),
        }
    }

    /// A post at each crossing that the enemy's Flags are making for, if it can get there first.
    fn crossings(&self, plan: &Plan, front: Vec2) -> Option<Vec<FrontLine>> {
        if !self.skill.knows_tactics {
            return None;
        }
        let coming = self.foes().filter(|foe| foe.role.brawls()).map(|foe| (foe.flag, foe.at()));
        let supposed = self.is_blind().then(|| (self.own[0].flag, plan.enemy));
        let coming: Vec<_> = coming.chain(supposed).collect();
        let mut fronts: Vec<FrontLine> = Vec::new();
        for &(flag, from) in &coming {
            let nearest =
                self.own.iter().map(|own| own.at()).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
            let Some(passage) = self.crossing_between(flag, from, nearest) else { continue };
            let at = passage.exit + passage.heading * BRIDGEHEAD;
            let share = 1.0 / coming.len() as f32;
            match fronts.iter_mut().find(|front_line| front_line.at.distance(at) < 25.0) {
                Some(front_line) => front_line.share += share,
                None => fronts.push(FrontLine { at, facing: -passage.heading, crossing: Some(BRIDGEHEAD), share }),
            }
        }
        let is_in_time = |front_line: &FrontLine| {
            plan.fronts.iter().any(|held| held.crossing.is_some())
                || front.distance(front_line.at) < plan.enemy.distance(front_line.at)
        };
        fronts.retain(is_in_time);
        (fronts.iter().map(|front_line| front_line.share).sum::<f32>() > 0.5).then_some(fronts)
    }

    /// The first passage on the way that there is no walking round.
    pub(super) fn crossing_between(&self, walker: &FlagView, from: Vec2, to: Vec2) -> Option<Passage> {
        let nav_grid = self.view.gates().nav_grid(self.army);
        let from = nav_grid.nearest_open(from);
        if nav_grid.grid.is_clear(from, to) && nav_grid.grid.passage(from, [to].into_iter(), f32::MAX).is_none() {
            return None;
        }
        let path = self.battle.field.path(nav_grid, from, to, &traveller(self.battle, walker, 6.0));
        let passage = nav_grid.grid.passage(from, path.into_iter(), f32::MAX)?;
        let is_barred = |aside: f32| {
            let shift = passage.heading.perp() * aside;
            let overrun = passage.heading * 25.0;
            !nav_grid.grid.is_clear(passage.mouth + shift - overrun, passage.exit + shift + overrun)
        };
        [-30.0, -18.0, 18.0, 30.0].into_iter().all(is_barred).then_some(passage)
    }

    fn best_ground(&self, near: Vec2, facing: Vec2, trouble: f64, fit: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let steps = -LATTICE.0..=LATTICE.0;
        let grid = self.view.gates().grid(self.army);
        let offsets = steps.clone().flat_map(|ahead| steps.clone().map(move |aside| IVec2::new(ahead, aside)));
        let places = offsets.map(|offset| fit(near + facing.rotate(offset.as_vec2() * LATTICE.1)));
        let has_room = |at: &Vec2| grid.is_clear(near, *at) && grid.can_stand(*at - facing * 35.0);
        let merit = |at: Vec2| {
            let along = [-24.0, 0.0, 24.0].map(|aside| self.advantage(at + facing.perp() * aside, facing));
            along.iter().sum::<f64>() / 3.0 - (trouble + 1e-6) * f64::from(at.distance(near))
        };
        places.filter(has_room).map(|at| (merit(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(near, |(_, at)| at)
    }

    /// The logarithm of the odds that heights, woods and the like would give a line here.
    fn advantage(&self, at: Vec2, facing: Vec2) -> f64 {
        // An enemy who is not in sight is taken to be like itself.
        let theirs = if self.is_blind() { &self.own } else { &self.enemies };
        let champion = |army: &[AiFlag<'a>], role: Role| {
            let of_role = || army.iter().copied().filter(|squad| squad.role == role);
            let best = of_role().max_by(|a, b| self.might(a).total_cmp(&self.might(b)))?;
            Some((best, of_role().count() as f64 / army.len() as f64))
        };
        let (Some((ours, _)), Some((foe, _))) = (champion(&self.own, Role::Line), champion(theirs, Role::Line)) else {
            return 0.0;
        };
        let posed = |squad: AiFlag, ahead: f32| {
            squad.moved(self.battle, at + facing * ahead, if ahead > 0.0 { -facing } else { facing })
        };
        let blow = |from: AiFlag, here: f32, to: AiFlag, there: f32| {
            let harm = self.harm_as(&from, &posed(from, here), &posed(to, there), from.role.shoots());
            f64::from(ops::ln(harm.max(1e-9) as f32))
        };
        let volleys =
            champion(&self.own, Role::Shooter).map_or(0.0, |(shooter, share)| share * blow(shooter, -15.0, foe, 35.0));
        let answer =
            champion(theirs, Role::Shooter).map_or(0.0, |(shooter, share)| share * blow(shooter, 60.0, ours, -3.0));
        blow(ours, -3.0, foe, 6.0) - blow(foe, 6.0, ours, -3.0) + volleys - answer
    }
}
