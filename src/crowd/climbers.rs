//! Moves the soldiers of a Flag that is going over a wall: to a ladder, up it, and to a place on the walkway.
//!
//! They cross blocked ground, so they are led one by one and not by the kernels. How high each is follows from how far he is
//! from the wall.

use bevy::prelude::*;

use super::{blocks::Movement, lanes::LANES, squad::Squad};
use crate::{
    battle::{FlagView, Scaling},
    defs::StateTag,
    field::NavGrid,
};

/// A soldier this many metres to one side of a lane is in it.
const IN_LANE: f32 = 0.05;
/// Metres from one to the next of those who queue at the foot of a ladder, and how many do.
const QUEUE: (f32, f32) = (0.9, 2.0);
/// He steps off the ladder this far in from the face of the wall.
const LANDING: f32 = 1.2;
/// Metres a second, at the most.
const CLIMBING_PACE: f32 = 3.0;

impl Scaling {
    /// Metres out from its head, and along the wall.
    fn to_local(self, point: Vec2) -> Vec2 {
        Vec2::new((point - self.head).dot(self.outward), self.outward.perp_dot(point - self.head))
    }

    /// Metres above the ground of a climber who is here. Returns `None` if he is at neither a ladder nor its head.
    #[cfg(feature = "client")]
    pub(crate) fn rise_at(&self, point: Vec2) -> Option<f32> {
        let Vec2 { x: out, y: along } = self.to_local(point);
        let is_on_it = (self.face - LANDING..self.foot).contains(&out) && along.abs() <= self.pitch() - self.lane(0);
        is_on_it.then(|| self.height * ((self.foot - out) / (self.foot - self.top)).min(1.0))
    }

    /// Where he heads for now. Between the ground and the walkway he keeps to a lane.
    fn waypoint(&self, at: Vec2, goal: Vec2, own_lane: u32) -> Vec2 {
        let (from, to) = (self.to_local(at), self.to_local(goal));
        let landing = self.face - LANDING;
        let is_between = from.x > landing + IN_LANE && from.x < self.foot - IN_LANE;
        let is_on_top = |local: Vec2| {
            local.x <= landing + IN_LANE || (local.x < self.face && local.y.abs() > self.pitch() - self.lane(0))
        };
        if (is_on_top(from) && is_on_top(to)) || from.x.min(to.x) >= self.foot - IN_LANE {
            return goal;
        }
        let lanes = (0..self.lanes).map(|lane| self.lane(lane));
        let nearest = || lanes.min_by(|a, b| (a - from.y).abs().total_cmp(&(b - from.y).abs())).unwrap_or(0.0);
        let lane = if is_between { nearest() } else { self.lane(own_lane) };
        let out = if (from.y - lane).abs() > IN_LANE { from.x } else { to.x };
        self.point(out.clamp(landing, self.foot), lane)
    }
}

impl Squad {
    pub(super) fn lead_climbers(&mut self, flag: &FlagView, scaling: &Scaling, nav_grid: &NavGrid, seconds: f32) {
        let grid = &nav_grid.grid;
        let up = scaling.on_the_wall(flag.footprint, nav_grid);
        let mut places = nav_grid.walkway_at(up.centre).map(|spot| up.places_along(spot, grid)).into_iter().flatten();
        let is_fighting = flag.is(StateTag::Engaged);
        for index in 0..self.members.len() {
            let at = self.position_of(index);
            let share = scaling.share_climbed(index);
            let lane = index as u32 % scaling.lanes;
            let in_lane = |out: f32| scaling.point(out, scaling.lane(lane));
            let behind = -share * scaling.intervals();
            let goal = match share {
                1.0.. if is_fighting => in_lane(scaling.face - LANDING),
                1.0.. => places.next().unwrap_or(scaling.head),
                0.0.. => in_lane(scaling.foot.lerp(scaling.top, share)),
                _ if behind < QUEUE.1 => in_lane(scaling.foot + behind * QUEUE.0),
                _ => self.slot_of(index),
            };
            let is_on_the_ladder = (scaling.top..scaling.foot).contains(&scaling.to_local(at).x);
            let steepness = (scaling.height / (scaling.foot - scaling.top)).max(1.0);
            let pace = if is_on_the_ladder { CLIMBING_PACE / steepness } else { self.drill.top_speed };
            let next = at.move_towards(scaling.waypoint(at, goal, lane), pace * seconds);
            let walked = at.distance(next) * if is_on_the_ladder { steepness } else { 1.0 };

            let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
            let walks = walked > 0.2 * seconds;
            block.at.set(lane, next);
            block.velocity.set(lane, Vec2::ZERO);
            block
                .heading
                .set(lane, if walks && !is_on_the_ladder { (next - at).normalize() } else { -scaling.outward });
            let (motion, cycles) = match walks {
                true => (Movement::Walk, walked / self.drill.strides[0]),
                false if is_fighting && share >= 1.0 => (Movement::Strike, index as f32 * 0.618 % 1.0),
                false => (Movement::Stand, seconds / self.drill.standing_seconds),
            };
            block.motion[lane] = motion as i32;
            block.cycles[lane] = cycles;
        }
        let last = self.position_of(self.members.len() - 1);
        (self.members.len()..self.blocks.len() * LANES)
            .for_each(|spare| self.blocks[spare / LANES].at.set(spare % LANES, last));
        self.is_in_order = false;
    }
}
