//! Getting there: to a place in the line, round the enemy's, or on to his flank.

use bevy::prelude::*;

use super::{
    ArmyAi, Plan, Role,
    army::AiFlag,
    draw_up,
    plan::{FrontLine, Posture},
};
use crate::{
    battle::{Activity, Footprint, Order},
    defs::{Layout, March, StateTag},
};

/// A Flag this near to its place, and facing within this cosine, stays as it is.
const IN_PLACE: (f32, f32) = (6.0, 0.93);
/// Metres kept from an enemy who is being passed.
const CLEARANCE: f32 = 3.5;
/// It does not manoeuvre with a free enemy this near, or when that would take this much longer than to attack.
const WATCHED: f32 = 20.0;
const MOST_SECONDS_LOST: f32 = 14.0;
/// The same, for one that would only wait behind a friend.
const MOST_SECONDS_LOST_IF_BARRED: f32 = 45.0;
/// Metres that horse leave for a charge.
const RUN_UP: f32 = 8.0;

impl<'a> ArmyAi<'a> {
    pub(super) fn take_places(&self, idle: &[AiFlag<'a>], plan: &Plan) -> Vec<(AiFlag<'a>, Order)> {
        let line = self.own.iter().filter(|squad| squad.role == Role::Line);
        let pace = line.map(|squad| self.speed(squad)).fold(f32::MAX, f32::min);
        let mut orders = Vec::new();
        for (index, (front_line, squads)) in plan.fronts.iter().zip(self.share_out(&plan.fronts)).enumerate() {
            let role = |squad: &AiFlag| if plan.reserve == Some(squad.id) { Role::Support } else { squad.role };
            let flags: Vec<_> =
                squads.iter().map(|squad| (role(squad), squad.footprint.drilled(squad.wanted_shape))).collect();
            for (squad, place) in squads.into_iter().zip(draw_up(&flags, front_line.at, front_line.facing)) {
                let grid = self.view.gates().grid_of(&squad);
                let to = if grid.can_stand(front_line.at) { self.short_of(front_line.at, place) } else { place };
                let to = self.view.gates().nav_grid_of(&squad).nearest_reachable(squad.at(), to);
                let is_in_place =
                    squad.at().distance(to) < IN_PLACE.0 && squad.footprint.facing.dot(front_line.facing) > IN_PLACE.1;
                let is_busy = matches!(squad.activity, Activity::Shooting { .. });
                if (is_in_place && squad.orders.is_empty()) || is_busy || idle.iter().all(|other| other.id != squad.id)
                {
                    continue;
                }
                let keeps_pace = plan.posture == Posture::Advance && self.speed(&squad) >= pace;
                let march =
                    March { group: keeps_pace.then_some(index as u32), ..March::to_face(to, front_line.facing) };
                orders.push((squad, if squad.role.shoots() { Order::AttackMove(march) } else { Order::Move(march) }));
            }
        }
        orders
    }

    /// `to`, unless that is across a river or a wall from `from`.
    fn short_of(&self, from: Vec2, to: Vec2) -> Vec2 {
        const SMALL_OBSTACLE: f32 = 11.0;
        let grid = self.view.gates().grid(self.army);
        let (heading, length) = (to - from).normalize_and_length();
        let reach = grid.reach(from, heading, length);
        let is_small =
            || [-1.0, 1.0].iter().any(|side| grid.is_clear(from + heading.perp() * *side * SMALL_OBSTACLE, to));
        if reach >= length || is_small() { to } else { from + heading * (reach - CLEARANCE).max(0.0) }
    }

    /// Each post gets its share of each role, and those who are nearest to it.
    fn share_out(&self, fronts: &[FrontLine]) -> Vec<Vec<AiFlag<'a>>> {
        let mut shares = vec![Vec::new(); fronts.len()];
        for role in [Role::Line, Role::Shooter, Role::Horse, Role::Raider, Role::Leader, Role::Support] {
            let mut left: Vec<_> = self.own.iter().copied().filter(|squad| squad.role == role).collect();
            for (index, front_line) in fronts.iter().enumerate() {
                let rest = &fronts[index + 1..];
                let regret = |squad: &AiFlag| {
                    squad.at().distance(front_line.at)
                        - rest.iter().map(|other| squad.at().distance(other.at)).fold(1e4, f32::min)
                };
                left.sort_by(|a, b| regret(a).total_cmp(&regret(b)));
                let share = front_line.share / (front_line.share + rest.iter().map(|other| other.share).sum::<f32>());
                shares[index].extend(left.drain(..(left.len() as f32 * share).round() as usize));
            }
        }
        shares
    }

    /// An order to attack, or first to go round to where the attack should come from.
    pub(super) fn go_for(&self, squad: AiFlag, enemy: AiFlag) -> Order {
        // Shooters leave the gate to those who fight hand to hand, if there are any.
        let by_hand = squad.role.shoots() && !self.has_brawlers();
        // A shooter that has come to a stand under an order to attack has no line over the wall.
        let has_no_line = match squad.orders.first() {
            Some(Order::Attack { .. }) => squad.activity == Activity::Holding,
            order => matches!(order, Some(Order::Breach { .. })),
        };
        if let Some(order) = self.breach(squad, enemy.at(), by_hand && has_no_line) {
            return order;
        }
        let attack = Order::Attack { target: enemy.id };
        let is_foot = squad.role == Role::Line;
        let manoeuvres = if is_foot { self.skill.is_expert } else { self.skill.knows_tactics && squad.role.brawls() };
        // Nobody shows his side to an enemy who is free to charge it.
        let is_watched =
            || self.foes_within(squad.flag, WATCHED).any(|foe| foe.role.brawls() && !foe.is(StateTag::Engaged));
        if !manoeuvres || !enemy.stands() || squad.is(StateTag::Engaged) || is_watched() {
            return attack;
        }
        let flank = self.flank_of(squad, enemy);
        let Some(aim) = flank.or((!is_foot && self.is_screened(squad, enemy)).then(|| enemy.at())) else {
            return attack;
        };
        let Some(to) = self.end_of_melee(squad, enemy).or_else(|| self.way_round(squad, aim, enemy)) else {
            return attack;
        };
        let seconds_lost = (squad.at().distance(to) + to.distance(aim) - squad.gap_to(&enemy)) / self.speed(&squad);
        let is_open = to != enemy.at() && self.view.gates().grid_of(&squad).is_clear(squad.at(), to);
        let most = if self.is_barred(squad, enemy) { MOST_SECONDS_LOST_IF_BARRED } else { MOST_SECONDS_LOST };
        let is_worth_it = is_open && seconds_lost < most && to.distance(squad.at()) > 2.0;
        if is_worth_it { Order::Move(March::to(to)) } else { attack }
    }

    /// A place beside an enemy who is held from the front, for one who is still before him.
    pub(super) fn flank_of(&self, squad: AiFlag, enemy: AiFlag) -> Option<Vec2> {
        let theirs = &enemy.footprint;
        let is_before =
            self.battle.rules().flanking.as_ref()?.front <= theirs.gap(&squad.footprint).direction.dot(theirs.facing);
        if !enemy.is(StateTag::Engaged) || !is_before || theirs.layout == Layout::Square {
            return None;
        }
        let out = theirs.half_size().y + squad.footprint.radius() + if squad.role == Role::Line { 1.5 } else { RUN_UP };
        let places = [-out, out]
            .map(|aside| theirs.centre + theirs.facing.rotate(Vec2::new(-theirs.half_size().x - 1.0, aside)));
        let is_free = |at: &Vec2| self.foes().all(|foe| foe.footprint.distance_to(*at) > squad.footprint.radius());
        let behind = theirs.centre - theirs.facing * (theirs.half_size().x + squad.footprint.radius() + 10.0);
        let nearest =
            places.into_iter().filter(is_free).min_by(|a, b| a.distance(squad.at()).total_cmp(&b.distance(squad.at())));
        nearest.or(Some(behind).filter(|at| squad.role != Role::Line && is_free(at)))
    }

    /// A place beyond the nearer end of the line of Flags that are fighting, for one who is behind it.
    fn end_of_melee(&self, squad: AiFlag, enemy: AiFlag) -> Option<Vec2> {
        if !self.is_barred(squad, enemy) {
            return None;
        }
        let friends: Vec<_> = self.solid_friends(squad).collect();
        let onward = friends.iter().map(|friend| friend.facing()).sum::<Vec2>().try_normalize()?;
        let room = squad.radius + 1.0;
        let is_in_line = |flag: &&AiFlag| (flag.at() - enemy.at()).dot(onward).abs() < WATCHED;
        let foes: Vec<_> = self.foes().filter(|foe| foe.is(StateTag::Engaged)).collect();
        let line = || friends.iter().chain(&foes).filter(is_in_line);
        let metres_to_end = |side: Vec2| {
            let blocks = |metres: f32| {
                let spans = line().map(|flag| ((flag.at() - squad.at()).dot(side), flag.footprint.extent(side) + room));
                spans
                    .filter(|(middle, half)| (metres - middle).abs() < *half)
                    .map(|(middle, half)| middle + half + 0.1)
                    .reduce(f32::max)
            };
            std::iter::successors(Some(0.0), |metres| blocks(*metres)).last().unwrap_or(0.0)
        };
        let ways = [onward.perp(), -onward.perp()].map(|side| side * metres_to_end(side));
        let way = if ways[0].length() <= ways[1].length() { ways[0] } else { ways[1] };
        // Once it is level with the end, it goes forward until it is past its friends.
        let ahead = (enemy.at() - squad.at()).dot(onward).max(0.0);
        Some(squad.at() + way + if way.length() < IN_PLACE.0 { onward * ahead } else { Vec2::ZERO })
    }

    /// The next place to make for, so as to reach `aim` without brushing any other enemy.
    fn way_round(&self, squad: AiFlag, aim: Vec2, enemy: AiFlag) -> Option<Vec2> {
        const MOST_PASSED: usize = 6;
        let from = squad.at();
        let margin = squad.footprint.half_size().y + 1.0;
        let in_the_way = |to: Vec2| {
            let others = self.foes().filter(move |foe| foe.id != enemy.id || aim != enemy.at());
            others
                .map(|other| other.footprint)
                .find(|footprint| footprint.bars(from, to, margin.min(footprint.distance_to(from) / 2.0)))
        };
        // Swings to one side until the way is open.
        let swing = |side: f32| {
            let mut to = aim;
            for _ in 0..MOST_PASSED {
                let Some(footprint) = in_the_way(to) else { return Some(to) };
                to = corner(footprint, from, side, margin + CLEARANCE);
            }
            None
        };
        let length = |to: &Vec2| from.distance(*to) + to.distance(aim);
        [-1.0, 1.0].into_iter().filter_map(swing).min_by(|a, b| length(a).total_cmp(&length(b)))
    }

    /// Whether a friend who is fighting stands between the two.
    pub(super) fn is_barred(&self, squad: AiFlag, enemy: AiFlag) -> bool {
        let margin = squad.half_size().y / 2.0;
        self.solid_friends(squad).any(|friend| friend.footprint.bars(squad.at(), enemy.at(), margin))
    }

    /// Those whom it cannot march through.
    fn solid_friends(&self, squad: AiFlag) -> impl Iterator<Item = AiFlag<'a>> + use<'a, '_> {
        let id = squad.id;
        let keeps_lines = self.battle.rules().lines.is_some();
        self.own.iter().copied().filter(move |friend| keeps_lines && friend.id != id && friend.is(StateTag::Engaged))
    }

    /// Whether another enemy stands between the two.
    pub(super) fn is_screened(&self, squad: AiFlag, enemy: AiFlag) -> bool {
        let screens = |foe: AiFlag| {
            foe.id != enemy.id
                && foe.at().distance(squad.at()) < enemy.at().distance(squad.at())
                && foe.footprint.bars(squad.at(), enemy.at(), 2.0)
        };
        self.foes().any(screens)
    }
}

/// The corner of a footprint and its margin that lies farthest to one side, as seen `from`.
fn corner(footprint: Footprint, from: Vec2, side: f32, margin: f32) -> Vec2 {
    let half = footprint.half_size() + margin;
    let toward = (footprint.centre - from).normalize_or(Vec2::X);
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|signs| footprint.centre + footprint.facing.rotate(half * Vec2::from(signs)));
    // It grows with the angle from `toward`, as the sine does not.
    let bearing = |at: &Vec2| {
        let heading = (*at - from).normalize_or(toward);
        (1.0 - heading.dot(toward)).copysign(toward.perp_dot(heading) * side)
    };
    corners.into_iter().max_by(|a, b| bearing(a).total_cmp(&bearing(b))).unwrap_or(from)
}
