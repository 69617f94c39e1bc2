//! Getting there: to a place in the line, round the enemy's, or on to his flank.

use bevy::prelude::*;

use super::{
    General, Plan, Role, draw_up,
    general::Piece,
    plan::{Post, Posture},
};
use crate::{
    battle::{Activity, Footprint, Order},
    data::{Cue, Layout, March},
};

/// A Flag this near to its place, and facing within this cosine, stays as it is.
const IN_PLACE: (f32, f32) = (6.0, 0.93);
/// Metres kept from an enemy who is being passed.
const BERTH: f32 = 3.5;
/// It does not manoeuvre with a free enemy this near, or when that would take this much longer than to attack.
const WATCHED: f32 = 20.0;
const MOST_SECONDS_LOST: f32 = 14.0;
/// Metres that horse leave for a charge.
const RUN_UP: f32 = 8.0;

impl<'a> General<'a> {
    pub(super) fn take_places(&self, idle: &[Piece<'a>], plan: &Plan) -> Vec<(Piece<'a>, Order)> {
        let line = self.own.iter().filter(|piece| piece.role == Role::Line);
        let pace = line.map(|piece| self.speed(piece)).fold(f32::MAX, f32::min);
        let mut orders = Vec::new();
        for (index, (post, pieces)) in plan.posts.iter().zip(self.share_out(&plan.posts)).enumerate() {
            let role = |piece: &Piece| if plan.reserve == Some(piece.id) { Role::Support } else { piece.role };
            let flags: Vec<_> =
                pieces.iter().map(|piece| (role(piece), piece.footprint.drilled(piece.drill))).collect();
            for (piece, place) in pieces.into_iter().zip(draw_up(&flags, post.at, post.facing)) {
                let grid = self.view.gates().grid(self.army);
                let to = if grid.can_stand(post.at) { self.short_of(post.at, place) } else { place };
                let to = self.view.gates().ways(self.army).nearest_reachable(piece.at(), to);
                let is_in_place =
                    piece.at().distance(to) < IN_PLACE.0 && piece.footprint.facing.dot(post.facing) > IN_PLACE.1;
                let is_busy = matches!(piece.activity, Activity::Shooting { .. });
                if (is_in_place && piece.orders.is_empty()) || is_busy || idle.iter().all(|other| other.id != piece.id)
                {
                    continue;
                }
                let keeps_pace = plan.posture == Posture::Advance && self.speed(&piece) >= pace;
                let march = March { group: keeps_pace.then_some(index as u32), ..March::to_face(to, post.facing) };
                orders.push((piece, if piece.role.shoots() { Order::AttackMove(march) } else { Order::Move(march) }));
            }
        }
        orders
    }

    /// `to`, unless that is across a river or a wall from `from`.
    fn short_of(&self, from: Vec2, to: Vec2) -> Vec2 {
        const SMALL_OBSTACLE: f32 = 11.0;
        let (grid, (heading, length)) = (self.view.gates().grid(self.army), (to - from).normalize_and_length());
        let reach = grid.reach(from, heading, length);
        let is_small =
            || [-1.0, 1.0].iter().any(|side| grid.is_clear(from + heading.perp() * *side * SMALL_OBSTACLE, to));
        if reach >= length || is_small() { to } else { from + heading * (reach - BERTH).max(0.0) }
    }

    /// Each post gets its share of each role, and those who are nearest to it.
    fn share_out(&self, posts: &[Post]) -> Vec<Vec<Piece<'a>>> {
        let mut shares = vec![Vec::new(); posts.len()];
        for role in [Role::Line, Role::Shooter, Role::Horse, Role::Raider, Role::Leader, Role::Support] {
            let mut left: Vec<_> = self.own.iter().copied().filter(|piece| piece.role == role).collect();
            for (index, post) in posts.iter().enumerate() {
                let rest = &posts[index + 1..];
                let regret = |piece: &Piece| {
                    piece.at().distance(post.at)
                        - rest.iter().map(|other| piece.at().distance(other.at)).fold(1e4, f32::min)
                };
                left.sort_by(|a, b| regret(a).total_cmp(&regret(b)));
                let share = post.share / (post.share + rest.iter().map(|other| other.share).sum::<f32>());
                shares[index].extend(left.drain(..(left.len() as f32 * share).round() as usize));
            }
        }
        shares
    }

    /// An order to attack, or first to go round to where the attack should come from.
    pub(super) fn go_for(&self, piece: Piece, enemy: Piece) -> Order {
        // Shooters leave the gate to those who fight hand to hand, if there are any.
        let by_hand = piece.role.shoots() && !self.has_brawlers();
        // A shooter that has come to a stand under an order to attack has no line over the wall.
        let is_baffled = match piece.orders.first() {
            Some(Order::Attack { .. }) => piece.activity == Activity::Holding,
            order => matches!(order, Some(Order::Breach { .. })),
        };
        if let Some(order) = self.breach(piece, enemy.at(), by_hand && is_baffled) {
            return order;
        }
        let attack = Order::Attack { target: enemy.id };
        let is_foot = piece.role == Role::Line;
        let manoeuvres = if is_foot { self.skill.is_veteran } else { self.skill.knows_tactics && piece.role.brawls() };
        // Nobody shows his side to an enemy who is free to charge it.
        let is_watched = || self.foes_within(piece.flag, WATCHED).any(|foe| foe.role.brawls() && !foe.is(Cue::Engaged));
        if !manoeuvres || !enemy.stands() || piece.is(Cue::Engaged) || is_watched() {
            return attack;
        }
        let flank = self.flank_of(piece, enemy);
        let Some(aim) = flank.or((!is_foot && self.is_screened(piece, enemy)).then(|| enemy.at())) else {
            return attack;
        };
        let Some(to) = self.way_round(piece, aim, enemy) else { return attack };
        let seconds_lost = (piece.at().distance(to) + to.distance(aim) - piece.gap_to(&enemy)) / self.speed(&piece);
        let is_open = to != enemy.at() && self.view.gates().grid(self.army).is_clear(piece.at(), to);
        let is_worth_it = is_open && seconds_lost < MOST_SECONDS_LOST && to.distance(piece.at()) > 2.0;
        if is_worth_it { Order::Move(March::to(to)) } else { attack }
    }

    /// A place beside an enemy who is held from the front, for one who is still before him.
    fn flank_of(&self, piece: Piece, enemy: Piece) -> Option<Vec2> {
        let theirs = &enemy.footprint;
        let is_before =
            self.battle.rules().flanking.as_ref()?.front <= theirs.gap(&piece.footprint).direction.dot(theirs.facing);
        if !enemy.is(Cue::Engaged) || !is_before || theirs.layout == Layout::Square {
            return None;
        }
        let out = theirs.half_size().y + piece.footprint.radius() + if piece.role == Role::Line { 1.5 } else { RUN_UP };
        let places = [-out, out]
            .map(|aside| theirs.centre + theirs.facing.rotate(Vec2::new(-theirs.half_size().x - 1.0, aside)));
        let is_free = |at: &Vec2| self.foes().all(|foe| foe.footprint.distance_to(*at) > piece.footprint.radius());
        let behind = theirs.centre - theirs.facing * (theirs.half_size().x + piece.footprint.radius() + 10.0);
        let nearest =
            places.into_iter().filter(is_free).min_by(|a, b| a.distance(piece.at()).total_cmp(&b.distance(piece.at())));
        nearest.or(Some(behind).filter(|at| piece.role != Role::Line && is_free(at)))
    }

    /// The next place to make for, so as to reach `aim` without brushing any other enemy.
    fn way_round(&self, piece: Piece, aim: Vec2, enemy: Piece) -> Option<Vec2> {
        const MOST_PASSED: usize = 6;
        let (from, margin) = (piece.at(), piece.footprint.half_size().y + 1.0);
        let in_the_way = |to: Vec2| {
            let others = self.foes().filter(move |foe| foe.id != enemy.id || aim != enemy.at());
            others
                .map(|foe| foe.footprint)
                .find(|footprint| footprint.bars(from, to, margin.min(footprint.distance_to(from) / 2.0)))
        };
        // Swings to one side until the way is open.
        let swing = |side: f32| {
            let mut to = aim;
            for _ in 0..MOST_PASSED {
                let Some(footprint) = in_the_way(to) else { return Some(to) };
                to = corner(footprint, from, side, margin + BERTH);
            }
            None
        };
        let length = |to: &Vec2| from.distance(*to) + to.distance(aim);
        [-1.0, 1.0].into_iter().filter_map(swing).min_by(|a, b| length(a).total_cmp(&length(b)))
    }

    /// Whether another enemy stands between the two.
    pub(super) fn is_screened(&self, piece: Piece, enemy: Piece) -> bool {
        let screens = |foe: Piece| {
            foe.id != enemy.id
                && foe.at().distance(piece.at()) < enemy.at().distance(piece.at())
                && foe.footprint.bars(piece.at(), enemy.at(), 2.0)
        };
        self.foes().any(screens)
    }
}

/// The corner of a footprint and its margin that lies farthest to one side, as seen `from`.
fn corner(footprint: Footprint, from: Vec2, side: f32, margin: f32) -> Vec2 {
    let (half, toward) = (footprint.half_size() + margin, (footprint.centre - from).normalize_or(Vec2::X));
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|signs| footprint.centre + footprint.facing.rotate(half * Vec2::from(signs)));
    // It grows with the angle from `toward`, as the sine does not.
    let bearing = |at: &Vec2| {
        let heading = (*at - from).normalize_or(toward);
        (1.0 - heading.dot(toward)).copysign(toward.perp_dot(heading) * side)
    };
    corners.into_iter().max_by(|a, b| bearing(a).total_cmp(&bearing(b))).unwrap_or(from)
}
