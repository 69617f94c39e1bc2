//! Plans by divisions: a line that advances as one, shooters, horse on the wings, and a reserve.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DivisionPlans, MappedArmy, Members, centre_of, marching::Duty};
use crate::{
    ai::flag_map::nearest,
    battle::{Command, CommandQueue, DivisionId, DivisionOrder, FlagView, Footprint, Frontline},
    defs::{Goal, Role, StateTag},
};

/// The line goes forward so many metres at a time, once it is within so many of its last place, or after so long.
const STEP: (f32, f32, f64) = (80.0, 35.0, 50.0);
/// The battle is joined when the enemy's line is this near, or this share of its own is fighting.
const JOINED: (f32, f32) = (60.0, 0.1);
/// It stands to receive an enemy who is this near and coming on at so many metres a second.
const RECEIVE: (f32, f32) = (150.0, 0.6);
/// Foot who stand this far behind the foremost are a reserve.
const RESERVE_DEPTH: f32 = 35.0;
/// The reserve follows this far behind the division that has lost the most.
const SUPPORT_DEPTH: f32 = 90.0;
/// Horse go for enemy horse this near.
const HORSE_REACH: f32 = 130.0;
/// It makes its line so many times as wide as the enemy's, but no more than so many times as wide as it was.
const OVERLAP: (f32, f32) = (1.2, 1.5);
/// An order to within this many metres of the same place is not given again.
const SAME_PLACE: f32 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Task {
    Line,
    Shoot,
    Wing,
    /// It has been sent round the enemy's flank, or into a gap.
    Committed,
    Reserve,
}

/// A division's part in the army's order of battle.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Post {
    task: Task,
    /// From the middle of the army's front: ahead, and to the right.
    offset: Vec2,
    width: f32,
    /// The health that it had at first.
    strength: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct General {
    /// Where the enemy is, was last seen, or drew up.
    pub last_seen: Option<Vec2>,
    /// It has looked there, and found nobody.
    pub is_searching: bool,
    /// It still has Flags whose work is to fight on foot.
    pub has_line: bool,
    /// Those that have been told to attack, and so are no reserve wherever they stand.
    pub released: BTreeSet<DivisionId>,
    front: Option<Frontline>,
    /// How many times as wide as at first its line stands.
    stretch: f32,
    stepped_at: f64,
    joined_at: Option<f64>,
    posts: BTreeMap<DivisionId, Post>,
}

fn strength_of(flags: &[&FlagView]) -> f64 {
    flags.iter().map(|flag| flag.health.pool).sum()
}

fn to_local(front: Frontline, point: Vec2) -> Vec2 {
    Vec2::new(front.facing.x, -front.facing.y).rotate(point - front.at)
}

impl<'a> MappedArmy<'a> {
    pub(super) fn command_divisions(
        &self,
        divisions: &[&Members<'a>],
        plans: &mut DivisionPlans,
        queue: &mut CommandQueue,
    ) {
        let all: Vec<_> = divisions.iter().flat_map(|members| members.flags.iter().copied()).collect();
        if all.is_empty() {
            plans.general = General {
                last_seen: plans.general.last_seen,
                has_line: true,
                released: std::mem::take(&mut plans.general.released),
                ..default()
            };
            return;
        }
        let foot: Vec<_> = all.iter().copied().filter(|flag| self.battle.role_of(flag) == Role::Line).collect();
        let line = if foot.is_empty() { &all } else { &foot };
        let general = &mut plans.general;
        general.has_line = !foot.is_empty();
        let is_blind = self.map.foes.is_empty();
        let enemy = if is_blind {
            general.last_seen.unwrap_or_else(|| self.whole().likely_place())
        } else {
            centre_of(&self.map.foes)
        };
        general.last_seen = Some(enemy);
        let has_looked = general.is_searching
            || nearest(all.iter().copied(), enemy).is_some_and(|flag| flag.at().distance(enemy) < JOINED.0);
        general.is_searching = is_blind && has_looked && self.whole().goal().is_none();

        let is_its_own = |members: &&Members| self.is_the_ais(members.id);
        let divisions: Vec<_> = divisions.iter().copied().filter(is_its_own).collect();
        general.posts.retain(|id, _| self.is_the_ais(*id) && !plans.directed.contains_key(id));
        if general.posts.is_empty() {
            let facing = Frontline::facing_of(line);
            let toward = (enemy - centre_of(line)).normalize_or(facing);
            let facing = if facing.dot(toward) > 0.9 { facing } else { toward };
            general.front = Some(Frontline::of(line, facing, breadth_of(line, facing)));
            general.stretch = 1.0;
        }
        let Some(front) = general.front else { return };
        for members in &divisions {
            let is_released = general.released.contains(&members.id);
            general.posts.entry(members.id).or_insert_with(|| self.post_of(members, front, is_released));
        }
        if general.joined_at.is_none() {
            self.approach(line, general);
        }
        for members in &divisions {
            let order = if plans.general.is_searching { None } else { self.order_for(members, &divisions, plans) };
            if !is_much_the_same(order, self.view.division(members.id).order) {
                self.send(queue, Command::Division { division: members.id, order });
            }
        }
    }

    fn post_of(&self, members: &Members, army_front: Frontline, is_released: bool) -> Post {
        let width = self.view.division(members.id).width;
        let offset = to_local(army_front, Frontline::of(&members.flags, army_front.facing, width).at);
        let count =
            |roles: &[Role]| members.flags.iter().filter(|flag| roles.contains(&self.battle.role_of(flag))).count();
        let foot = count(&[Role::Line]);
        let task = if count(&[Role::Horse, Role::Raider]) > foot.max(count(&[Role::Shooter])) {
            Task::Wing
        } else if count(&[Role::Shooter]) > 2 * foot {
            Task::Shoot
        } else if offset.x < -RESERVE_DEPTH && !is_released {
            Task::Reserve
        } else {
            Task::Line
        };
        Post { task, offset, width, strength: strength_of(&members.flags) }
    }

    /// Moves the army's front toward the enemy, until the battle is joined.
    fn approach(&self, line: &[&'a FlagView], general: &mut General) {
        let (Some(mut front), Some(enemy)) = (general.front, general.last_seen) else { return };
        let now = self.view.seconds();
        let foot: Vec<_> = self.foes().filter(|foe| self.battle.role_of(foe) == Role::Line).collect();
        let theirs = if foot.is_empty() { &self.map.foes } else { &foot };
        let their_front = if theirs.is_empty() { enemy } else { Frontline::of(theirs, -front.facing, 0.0).at };
        let own_front = Frontline::of(line, front.facing, 0.0).at;
        let gap = (their_front - own_front).dot(front.facing);
        let fighting = line.iter().filter(|flag| flag.is(StateTag::Engaged)).count() as f32 / line.len() as f32;
        let is_elsewhere = to_local(front, enemy).y.abs() > gap.abs() + front.width;
        let goal = self.whole().goal();
        if !self.skill.keeps_ranks
            || fighting > JOINED.1
            || (gap < JOINED.0 && !theirs.is_empty())
            || (is_elsewhere && goal.is_none())
        {
            general.joined_at = Some(now);
            return;
        }
        let closing =
            theirs.iter().map(|foe| -foe.velocity.dot(front.facing)).sum::<f32>() / theirs.len().max(1) as f32;
        let receives = self.skill.knows_tactics && gap < RECEIVE.0 && closing > RECEIVE.1;
        let is_ready = (front.at - own_front).dot(front.facing) < STEP.1 || now - general.stepped_at > STEP.2;
        let aim = match goal {
            Some(Goal::Survive { .. }) => return,
            Some(Goal::Hold { at, .. }) => to_local(front, at),
            _ => to_local(front, their_front) - Vec2::X * 0.6 * JOINED.0,
        };
        if receives || !is_ready || aim.x < 5.0 {
            return;
        }
        let follows = self.skill.knows_tactics || goal.is_some();
        let aside = if follows { aim.y.clamp(-STEP.0 / 3.0, STEP.0 / 3.0) } else { 0.0 };
        front.at += front.facing.rotate(Vec2::new(aim.x.min(STEP.0), aside));
        if self.skill.is_expert && !foot.is_empty() {
            let wanted = OVERLAP.0 * breadth_of(&foot, front.facing) / front.width;
            general.stretch =
                wanted.clamp(general.stretch, (general.stretch + 0.2).min(OVERLAP.1).max(general.stretch));
        }
        general.front = Some(front);
        general.stepped_at = now;
    }

    fn order_for(
        &self,
        members: &Members<'a>,
        all: &[&Members<'a>],
        plans: &mut DivisionPlans,
    ) -> Option<DivisionOrder> {
        let DivisionPlans { general, by_division, .. } = plans;
        let front = general.front?;
        let post = *general.posts.get(&members.id)?;
        let centre = centre_of(&members.flags);
        let hold =
            |at: Vec2, width: f32| DivisionOrder::Hold { at, facing: Footprint::degrees_of(front.facing), width };
        let is_horse = |foe: &&FlagView| self.battle.role_of(foe) == Role::Horse;
        if post.task == Task::Wing
            && self.skill.knows_tactics
            && let Some(horse) =
                nearest(self.map.foes_within(centre, HORSE_REACH + post.width / 2.0).filter(is_horse), centre)
        {
            return Some(DivisionOrder::Attack { at: horse.at() });
        }
        let goal = self.whole().goal();
        let (Some(joined_at), false) = (general.joined_at, matches!(goal, Some(Goal::Survive { .. }))) else {
            let width = if post.task == Task::Line { post.width * general.stretch } else { post.width };
            return Some(hold(front.at + front.facing.rotate(post.offset * Vec2::new(1.0, general.stretch)), width));
        };
        let now = self.view.division(members.id).order;
        let is_done = by_division.get(&members.id).is_none_or(|plan| plan.has_arrived || plan.duty == Duty::Fight);
        match post.task {
            Task::Committed if !is_done && now.is_some() => now,
            Task::Wing
                if self.skill.knows_tactics
                    && let Some(at) = self.behind_flank(centre, front) =>
            {
                general.posts.insert(members.id, Post { task: Task::Committed, ..post });
                Some(DivisionOrder::Flank { at })
            }
            Task::Reserve if self.skill.keeps_ranks => {
                let share = |members: &Members, post: &Post| strength_of(&members.flags) / post.strength;
                let line = general.posts.iter().filter(|(_, post)| post.task == Task::Line);
                // One that has no Flag left has left a gap where it stood.
                let shares = line.map(|(id, post)| match all.iter().find(|members| members.id == *id) {
                    Some(members) => (share(members, post), Frontline::of(&members.flags, front.facing, 0.0).at),
                    None => (0.0, front.at + front.facing.rotate(post.offset)),
                });
                // It answers for the nearer part of the line first.
                let need = |(share, at): &(f64, Vec2)| share + f64::from(at.distance(centre)) / 2000.0;
                let Some((share, at)) = shares.min_by(|a, b| need(a).total_cmp(&need(b))) else {
                    return Some(DivisionOrder::Advance);
                };
                let is_attacked = members
                    .flags
                    .iter()
                    .any(|flag| flag.is(StateTag::Engaged) && self.battle.role_of(flag) == Role::Line);
                if share < self.skill.commits_below
                    || is_attacked
                    || self.view.seconds() - joined_at > self.skill.commits_after
                {
                    general.posts.insert(members.id, Post { task: Task::Committed, ..post });
                    return Some(DivisionOrder::Attack { at });
                }
                let support = at - front.facing * SUPPORT_DEPTH;
                let is_in_support =
                    matches!(now, Some(DivisionOrder::Hold { at, .. }) if at.distance(support) < 2.0 * SAME_PLACE);
                if is_in_support || !self.skill.knows_tactics { now } else { Some(hold(support, post.width)) }
            }
            _ if let Some(Goal::Hold { at, .. }) = goal => Some(DivisionOrder::Attack { at }),
            _ => Some(DivisionOrder::Advance),
        }
    }

    /// A place at the back of the end of the enemy's line that is on this side.
    fn behind_flank(&self, from: Vec2, front: Frontline) -> Option<Vec2> {
        let outward = front.facing.perp() * to_local(front, from).y.signum();
        let foot = self.foes().filter(|foe| self.battle.role_of(foe) == Role::Line);
        let end = foot.max_by(|a, b| a.at().dot(outward).total_cmp(&b.at().dot(outward)))?;
        Some(end.at() - outward * 4.0 * end.radius + front.facing * 3.0 * end.radius)
    }
}

/// Across the way that they face, leaving a few strays aside.
fn breadth_of(flags: &[&FlagView], facing: Vec2) -> f32 {
    let edge = |side: Vec2| Frontline::of(flags, side, 0.0).at.dot(side);
    ((edge(facing.perp()) + edge(-facing.perp())) / 0.8).max(1.0)
}

pub(super) fn is_much_the_same(new: Option<DivisionOrder>, old: Option<DivisionOrder>) -> bool {
    match (new, old) {
        (Some(DivisionOrder::Hold { at: new, .. }), Some(DivisionOrder::Hold { at: old, .. })) => {
            new.distance(old) < SAME_PLACE / 5.0
        }
        (Some(DivisionOrder::Attack { at: new }), Some(DivisionOrder::Attack { at: old })) => {
            new.distance(old) < SAME_PLACE
        }
        _ => new == old,
    }
}
