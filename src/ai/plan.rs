//! What the army as a whole is doing: holding its ground, advancing in line, or going in.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyAi, Role,
    army::{AiFlag, centre_of, is_within},
    deployment::rows_for,
    divisions::DivisionPlans,
    search_map::SearchMap,
    siege::SiegePlan,
};
use crate::{
    battle::{Activity, FlagId},
    defs::{Directive, Goal, StateTag},
};

/// Seconds for which it waits for an enemy who does not come: in the open, and behind a crossing.
const PATIENCE: (f64, f64) = (12.0, 45.0);
/// It goes in once much of the enemy's melee strength is this near: while it holds, and while it advances.
const CONTACT: (f32, f32) = (26.0, 40.0);
const MUCH: f64 = 0.4;
/// One side outshoots the other by this many times.
const SUPERIOR: f64 = 1.3;
/// Shots tell if they take this share of the enemy's might in a second, and as much again for each so many seconds of that.
const TELLING: (f64, f64) = (0.0005, 15.0);
/// An advance that comes no nearer for this long breaks ranks and goes in.
const SECONDS_WITHOUT_GAIN: f64 = 25.0;
/// Metres ahead of its line that an advance is aimed.
const BOUND: f32 = 30.0;
const SECONDS_BETWEEN_SURVEYS: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Posture {
    #[default]
    Hold,
    Advance,
    Assault,
}

/// The middle of a front.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct FrontLine {
    pub at: Vec2,
    pub facing: Vec2,
    /// It guards a crossing that lies this far ahead.
    pub crossing: Option<f32>,
    /// Its share of the army.
    pub share: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Plan {
    pub posture: Posture,
    /// With none, its Flags stay where they are.
    pub fronts: Vec<FrontLine>,
    /// Where the enemy's main body is, or was last seen.
    pub enemy: Vec2,
    pub search: SearchMap,
    pub reserve: Option<FlagId>,
    /// The enemy that each Flag was last sent for.
    pub last_targets: BTreeMap<FlagId, FlagId>,
    /// The time until which each Flag rides clear of a bad melee.
    pub disengaging: BTreeMap<FlagId, f64>,
    /// When the enemy last came nearer or was shot at to some effect, and how near he has come.
    last_activity: f64,
    nearest: Option<f32>,
    surveyed: Option<f64>,
    joined: Option<f64>,
    /// Seconds for which it has stood to let its shooters work.
    duelled: f64,
    has_begun: bool,
    /// The scenario's plan, as it last followed it.
    directive: Directive,
    /// For an army that has any.
    pub divisions: DivisionPlans,
    pub siege: SiegePlan,
}

impl<'a> ArmyAi<'a> {
    pub(super) fn update_plan(&self, plan: &mut Plan) {
        let now = self.view.seconds();
        let main_body = centre_of(self.foes().filter(|foe| foe.role == Role::Line)).or_else(|| centre_of(self.foes()));
        if !plan.has_begun {
            plan.has_begun = true;
            plan.enemy = self.likely_place();
            plan.search.leads = self.first_leads();
        }
        if std::mem::replace(&mut plan.directive, self.directive) != self.directive {
            plan.posture = Posture::Hold;
            plan.fronts.clear();
            plan.surveyed = None;
        }
        if self.follows_a_flag() && self.goal().is_some() {
            plan.surveyed = None;
        }
        plan.enemy = main_body.unwrap_or(plan.enemy);
        // An army with a goal has no need to find the enemy.
        if self.goal().is_none() {
            self.update(&mut plan.search);
        }
        let front = if self.skill.keeps_ranks { self.front(plan.enemy) } else { None };
        let Some(front) = front else {
            plan.posture = Posture::Assault;
            plan.reserve = None;
            return plan.fronts.clear();
        };

        let distance = front.distance(plan.enemy);
        let is_shooting = self.shots_tell(plan);
        if plan.nearest.is_none_or(|nearest| distance < nearest - 3.0) || is_shooting {
            plan.last_activity = now;
            plan.nearest = Some(distance.min(plan.nearest.unwrap_or(distance)));
        }
        let before = plan.posture;
        plan.posture = self.posture(plan, front, is_shooting);
        if before == Posture::Hold && plan.posture != Posture::Hold {
            plan.last_activity = now;
        }
        let facing = (plan.enemy - front).normalize_or(self.own[0].footprint.facing);
        let ahead = |metres: f32| vec![FrontLine { at: front + facing * metres, facing, crossing: None, share: 1.0 }];
        match plan.posture {
            Posture::Hold if before != Posture::Hold && self.goal().is_none() => plan.fronts = ahead(0.0),
            Posture::Hold if plan.surveyed.is_none_or(|then| now - then >= SECONDS_BETWEEN_SURVEYS) => {
                plan.fronts = self.choose_fronts(plan, front, plan.surveyed.is_none());
                plan.surveyed = Some(now);
            }
            Posture::Hold => {}
            Posture::Advance => plan.fronts = ahead(BOUND),
            Posture::Assault => plan.fronts = ahead(0.0),
        }
        if is_shooting && plan.posture == Posture::Hold {
            plan.duelled += self.skill.seconds_between_thoughts;
        }
        self.update_reserve(plan, front);
    }

    /// Whether its shooters wear the enemy down fast enough to stand still for. The longer it has, the more that takes.
    fn shots_tell(&self, plan: &Plan) -> bool {
        let toll = |squad: &AiFlag| match squad.activity {
            Activity::Shooting { target, .. } if squad.role == Role::Shooter => {
                self.view.flag(target).map(|target| self.harm(squad, target, true) * self.might(target))
            }
            _ => None,
        };
        let might: f64 = self.foes().map(|foe| self.might(&foe)).sum();
        self.own.iter().filter_map(toll).sum::<f64>() > might * TELLING.0 * (1.0 + plan.duelled / TELLING.1)
    }

    /// The middle of the line's front rank.
    fn front(&self, enemy: Vec2) -> Option<Vec2> {
        let mut line: Vec<_> =
            self.own.iter().copied().filter(|squad| squad.role == Role::Line && self.speed(squad) > 0.0).collect();
        let middle = centre_of(line.iter().copied())?;
        let facing = (enemy - middle).normalize_or_zero();
        // A large army stands in several rows. If its middle were taken for its front, it would fall back with each halt.
        line.sort_by(|a, b| b.at().dot(facing).total_cmp(&a.at().dot(facing)));
        let first_row = centre_of(line.iter().copied().take(line.len().div_ceil(rows_for(line.len()))))?;
        Some(middle + facing * ((first_row - middle).dot(facing) + 3.0))
    }

    fn posture(&self, plan: &Plan, front: Vec2, is_shooting: bool) -> Posture {
        let is_holding = plan.posture == Posture::Hold;
        let reach = match plan.posture {
            Posture::Hold => CONTACT.0,
            Posture::Advance => CONTACT.1,
            Posture::Assault => 2.0 * CONTACT.1,
        };
        let brawlers = || self.foes().filter(|foe| foe.role.brawls());
        let is_near = |foe: &AiFlag| {
            plan.has_crossed(foe.at())
                && self.own.iter().any(|own| own.role == Role::Line && is_within(own, foe, reach))
        };
        let near: f64 = brawlers().filter(is_near).map(|foe| self.might(&foe)).sum();
        if near > MUCH * brawlers().map(|foe| self.might(&foe)).sum::<f64>() {
            return Posture::Assault;
        }
        match self.goal() {
            Some(Goal::Hold { at, radius, .. }) if self.foes().any(|foe| foe.footprint.distance_to(at) <= radius) => {
                return Posture::Assault;
            }
            Some(_) => return Posture::Hold,
            None if self.is_late(front.distance(plan.enemy)) => return Posture::Assault,
            None => {}
        }

        let fire = |squads: &mut dyn Iterator<Item = AiFlag>| squads.map(|squad| self.power(&squad, true)).sum::<f64>();
        let ours = fire(&mut self.own.iter().copied().filter(|squad| squad.role.shoots()));
        let is_in_range = |foe: &AiFlag| foe.role.shoots() && self.own.iter().any(|own| is_within(foe, own, foe.range));
        let theirs = fire(&mut self.foes().filter(is_in_range));
        let is_outshot = theirs > if is_shooting { ours * SUPERIOR } else { 0.0 };
        let guards_crossing = plan.fronts.iter().any(|front_line| front_line.crossing.is_some());
        // An army that has not deployed, and sees nobody, is on the march.
        let is_marching = self.is_blind() && self.battle.army(self.army).deployment.is_none();
        let patience = match self.skill.knows_tactics && !self.is_pressed_for_time() && !is_marching {
            true if guards_crossing => PATIENCE.1,
            true => PATIENCE.0,
            false => 0.0,
        };
        // Uneven, or two like armies would both give up their ground at once.
        let patience = patience * (1.0 + self.jitter());
        let is_patient = self.view.seconds() - plan.last_activity < patience;
        let wins_the_duel = self.skill.knows_tactics && is_shooting && ours > theirs * SUPERIOR;
        let nav_grid = self.view.gates().nav_grid(self.army);
        if wins_the_duel && plan.posture != Posture::Assault || is_holding && is_patient && !is_outshot {
            Posture::Hold
        } else if plan.posture == Posture::Assault && !self.is_blind() && front.distance(plan.enemy) < 3.0 * CONTACT.1
            || front.distance(plan.enemy) < CONTACT.1
            || !is_holding && self.view.seconds() - plan.last_activity > SECONDS_WITHOUT_GAIN
            || brawlers().next().is_none() && !self.is_blind()
            || !nav_grid.connects(front, plan.enemy)
            || self.crossing_between(self.own[0].flag, plan.enemy, front).is_some()
        {
            Posture::Assault
        } else {
            Posture::Advance
        }
    }

    /// The reserve goes in once the lines have met and shown where it is needed.
    fn update_reserve(&self, plan: &mut Plan, front: Vec2) {
        const FEWEST: usize = 5;
        const SECONDS_HELD_BACK: f64 = 4.0;
        let now = self.view.seconds();
        let line = || self.own.iter().filter(|squad| squad.role == Role::Line);
        if plan.posture == Posture::Assault && line().any(|squad| squad.is(StateTag::Engaged)) {
            plan.joined.get_or_insert(now);
        }
        let is_needed = plan.joined.is_some_and(|then| now - then >= SECONDS_HELD_BACK);
        let kept = plan.reserve.filter(|id| line().any(|squad| squad.id == *id));
        let fastest = || {
            let merit = |squad: &AiFlag| self.speed(squad) - squad.at().distance(front) / 1000.0;
            line().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|squad| squad.id)
        };
        let keeps_one = self.skill.is_expert && !is_needed && line().count() >= FEWEST;
        plan.reserve = if keeps_one { kept.or_else(fastest) } else { None };
    }
}

impl Plan {
    /// False for a place that is still beyond the crossing that the army guards.
    pub fn has_crossed(&self, place: Vec2) -> bool {
        let nearest = self.fronts.iter().min_by(|a, b| a.at.distance(place).total_cmp(&b.at.distance(place)));
        nearest.is_none_or(|front_line| {
            front_line.crossing.is_none_or(|ahead| (place - front_line.at).dot(front_line.facing) < ahead + 2.0)
        })
    }
}
