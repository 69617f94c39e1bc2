//! Turns a Flag's task in a siege into an order, given the enemies round it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{SiegeAi, defence::CRACKED, wards::Entrance};
use crate::{
    ai::{
        ArmyAi, Plan,
        army::{AiFlag, is_doing},
        flag_map::{MapCell, nearest},
    },
    battle::{Activity, Command, CommandQueue, FlagView, Order, Structure},
    defs::{March, Role, StateTag},
};

/// A Flag goes for an enemy in its ward who is within so many metres: from a post, and on its way.
const REACH: (f32, f32) = (14.0, 35.0);
/// So many go for one enemy.
const MOST_AT_ONE: usize = 3;
/// A Flag this near to its place stays as it is: at a post, and where it only waits.
const IN_PLACE: (f32, f32) = (5.0, 22.0);
/// Metres inside a gap that a Flag makes for.
const INSIDE: f32 = 16.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) enum SiegeTask {
    #[default]
    Stand,
    Batter(Entrance),
    Climb(Entrance),
    Enter(Entrance),
    /// So many metres outside.
    Await(Entrance, f32),
    /// It shoots from so many metres outside.
    Cover(Entrance, f32),
    Advance(Vec2),
    /// It goes for the nearest enemy, wherever he is.
    Hunt,
    /// It stands on the wall.
    Man(Entrance),
    /// It stands so many metres inside.
    Plug(Entrance, f32),
    /// It goes for those who are inside the walls of this depth.
    Clear(u32),
    /// It waits near a place inside those.
    Reserve(Vec2, u32),
}

impl SiegeTask {
    pub fn entrance(self) -> Option<Entrance> {
        match self {
            Self::Batter(entrance) | Self::Climb(entrance) | Self::Enter(entrance) | Self::Man(entrance) => {
                Some(entrance)
            }
            Self::Await(entrance, _) | Self::Cover(entrance, _) | Self::Plug(entrance, _) => Some(entrance),
            Self::Stand | Self::Advance(_) | Self::Hunt | Self::Clear(_) | Self::Reserve(..) => None,
        }
    }

    /// The depth of the walls that a defender keeps behind.
    fn line(self) -> Option<u32> {
        match self {
            Self::Man(entrance) | Self::Plug(entrance, _) => Some(entrance.depth),
            Self::Clear(line) | Self::Reserve(_, line) => Some(line),
            _ => None,
        }
    }

    pub fn is_the_post_of(self, other: Self) -> bool {
        match (self, other) {
            (Self::Man(own), Self::Man(other)) => own.at.distance(other.at) < 12.0,
            (Self::Plug(own, metres), Self::Plug(other, others)) => own.index == other.index && metres == others,
            _ => false,
        }
    }
}

impl<'a> SiegeAi<'a, '_> {
    pub(super) fn carry_out(&self, tasks: &mut [(SiegeTask, f64)], plan: &Plan, queue: &mut CommandQueue) {
        let mut cells = BTreeMap::<MapCell, Vec<_>>::new();
        for flag in self.own_flags().filter(|flag| self.is_turn_of(MapCell::of(flag.at()))) {
            cells.entry(MapCell::of(flag.at())).or_default().push(flag);
        }
        for (cell, flags) in cells {
            let local = self.around(cell);
            for flag in flags {
                let squad = self.ai_flag(flag);
                let (task, disengages_until) = &mut tasks[flag.id.index()];
                let is_at_work = matches!(task, SiegeTask::Climb(_) | SiegeTask::Batter(_)) || flag.climb.0.is_some();
                let urgent = if is_at_work { None } else { local.priority_order(squad, disengages_until) };
                match urgent.or_else(|| self.order_for(&local, squad, *task)) {
                    Some(order) if !is_doing(flag, order) => self.send(queue, Command::Order { flag: flag.id, order }),
                    None if !flag.orders.is_empty() => self.send(queue, Command::Halt { flag: flag.id }),
                    _ => {}
                }
                let runs = self.skill.knows_tactics && flag.stamina > 0.5 && self.is_in_haste(squad, *task);
                let pace = (runs != flag.running).then_some(if runs { Order::Run } else { Order::Walk });
                // Streets and walls leave no room to change formation.
                let settings = local
                    .settings(squad, plan)
                    .into_iter()
                    .filter(|order| !matches!(order, Order::Formation { .. } | Order::Run | Order::Walk));
                settings.chain(pace).for_each(|order| self.send(queue, Command::Order { flag: flag.id, order }));
            }
        }
    }

    /// It is crossing open ground under the walls, or is on its way to hold them.
    fn is_in_haste(&self, squad: AiFlag, task: SiegeTask) -> bool {
        let is_marching = squad.activity == Activity::Marching && squad.role.brawls();
        match task {
            SiegeTask::Climb(entrance) | SiegeTask::Enter(entrance) => {
                is_marching && self.is_on_foot(&squad) && squad.at().distance(entrance.at) < 80.0
            }
            SiegeTask::Man(_) | SiegeTask::Plug(..) => is_marching,
            _ => false,
        }
    }

    /// Returns `None` if it should stand.
    fn order_for(&self, local: &ArmyAi<'a>, squad: AiFlag<'a>, task: SiegeTask) -> Option<Order> {
        if squad.climb.scaling().is_some() {
            return squad.orders.first().copied();
        }
        if let Activity::Fighting { foe } = squad.activity
            && !self.is_siege_tower(&squad)
            && self.view.flag(foe).is_some_and(|foe| foe.stands())
        {
            return Some(Order::Attack { target: foe });
        }
        // An engine that has shot its last would only block the way.
        if !squad.mobility.climbs()
            && squad.range == 0.0
            && !squad.cooldowns.is_brawler(self.battle)
            && !self.is_siege_tower(&squad)
            && squad.role == Role::Line
        {
            return None;
        }
        let reach = match task {
            SiegeTask::Batter(_) | SiegeTask::Climb(_) if !self.is_on_foot(&squad) => 0.0,
            SiegeTask::Plug(..) if self.is_near_its_post(squad, task) => REACH.0 / 3.0,
            SiegeTask::Man(_) | SiegeTask::Plug(..) | SiegeTask::Batter(_) | SiegeTask::Climb(_) => REACH.0,
            SiegeTask::Reserve(_, line) if self.depth_of(&squad) >= line => 0.0,
            _ if squad.role == Role::Leader => REACH.0,
            _ => REACH.1,
        };
        match self.enemy_at_hand(local, squad, reach, task.line()) {
            Some(enemy) => Some(Order::Attack { target: enemy.id }),
            None => self.order_with_no_enemy_at_hand(local, squad, task),
        }
    }

    fn order_with_no_enemy_at_hand(&self, local: &ArmyAi<'a>, squad: AiFlag<'a>, task: SiegeTask) -> Option<Order> {
        let current = squad.orders.first().copied();
        let nav_grid = self.view.gates().nav_grid_of(&squad);
        let is_shooting = matches!(squad.activity, Activity::Shooting { .. });
        let go = |march: March, near_enough: f32, order: fn(March) -> Order| {
            let is_on_its_way =
                current.and_then(Order::march).is_some_and(|old| old.to.distance(march.to) < near_enough);
            let is_there = || {
                squad.footprint.distance_to(march.to) < near_enough
                    && nav_grid.grid.is_clear(squad.at(), nav_grid.nearest_open(march.to))
            };
            if is_on_its_way { current } else { (!is_there()).then_some(order(march)) }
        };
        let outside = |entrance: Entrance, metres: f32| {
            let away = (squad.at() - entrance.at).normalize_or(-entrance.inward);
            let to = entrance.at + (away - entrance.inward / 2.0).normalize_or(away) * metres;
            March::to_face(nav_grid.nearest_reachable(squad.at(), to), -away)
        };
        let attack = |foe: &FlagView| local.breach(squad, foe.at(), false).unwrap_or(Order::Attack { target: foe.id });
        match task {
            SiegeTask::Stand => None,
            SiegeTask::Batter(entrance) => local
                .breach(squad, entrance.point(3.0), true)
                .filter(|order| entrance.is_gate() && !order.batters())
                .or(Some(match entrance.structure {
                    Structure::Gate(gate) if self.is_on_foot(&squad) => Order::Breach { gate },
                    _ => Order::Batter { at: entrance.at },
                })),
            SiegeTask::Climb(entrance) => Some(Order::Climb { at: entrance.at }),
            SiegeTask::Enter(entrance) => {
                let to = nav_grid.grid.toward(entrance.at, entrance.point(INSIDE));
                Some(if squad.role.shoots() { Order::AttackMove(March::to(to)) } else { Order::Move(March::to(to)) })
            }
            SiegeTask::Await(entrance, metres) if squad.at().distance(entrance.at) < metres + IN_PLACE.1 => None,
            SiegeTask::Await(entrance, metres) => go(outside(entrance, metres), IN_PLACE.1, Order::Move),
            SiegeTask::Cover(..) if is_shooting => None,
            SiegeTask::Cover(entrance, metres) => go(outside(entrance, metres), IN_PLACE.1 / 2.0, Order::AttackMove),
            SiegeTask::Advance(at) => {
                match nearest(self.map.foes_within(at, REACH.1).filter(|foe| self.depth_of(foe) == 0), squad.at()) {
                    Some(foe) if squad.role.brawls() && local.can_get_at(squad, self.ai_flag(foe)) => Some(attack(foe)),
                    _ => go(March::to(at), IN_PLACE.0, Order::AttackMove),
                }
            }
            SiegeTask::Hunt => match self.quarry(&squad) {
                Some(foe) if squad.role != Role::Support && local.can_get_at(squad, self.ai_flag(foe)) => {
                    Some(attack(foe))
                }
                _ => go(March::to(self.keep), IN_PLACE.1, Order::AttackMove),
            },
            SiegeTask::Man(entrance)
                if is_shooting
                    && squad.rise > 0.0
                    && self.depth_of(&squad) + 1 == entrance.depth
                    && !self.is_on_a_crack(&squad) =>
            {
                None
            }
            SiegeTask::Man(entrance) if squad.rise > 0.0 && squad.role.shoots() => {
                // It would shoot no better a little farther on, and nothing at all on its way.
                let near_enough =
                    if self.is_on_a_crack(&squad) { IN_PLACE.0 } else { IN_PLACE.0.max(0.3 * squad.range) };
                let is_there = squad.footprint.distance_to(entrance.at) < near_enough && current.is_none();
                if is_there {
                    None
                } else {
                    go(March::to_face(entrance.at, -entrance.inward), near_enough, Order::Move)
                }
            }
            SiegeTask::Man(entrance) => go(March::to_face(entrance.at, -entrance.inward), 1.0, Order::Move),
            SiegeTask::Plug(entrance, metres) => {
                let to = nav_grid.grid.toward(entrance.point(2.0), entrance.point(metres));
                go(March::to_face(to, -entrance.inward), IN_PLACE.0 / 2.0, Order::Move)
            }
            SiegeTask::Clear(_) if is_shooting => None,
            SiegeTask::Clear(line) => {
                let intruders = self.foes().filter(|foe| {
                    self.depth_of(foe) < line && (foe.rise == 0.0 || self.is_on_foot(&squad) || squad.role.shoots())
                });
                nearest(intruders.filter(|foe| squad.cooldowns.can_hurt(self.battle, &squad, foe)), squad.at())
                    .map(attack)
            }
            SiegeTask::Reserve(_, line) if is_shooting && self.depth_of(&squad) < line => None,
            SiegeTask::Reserve(at, line) => {
                let at =
                    if self.depths.of(self.wards.at(at)).is_some_and(|depth| depth < line) { at } else { self.keep };
                let is_there = self.depth_of(&squad) < line
                    && squad.at().distance(at) < 2.0 * IN_PLACE.1
                    && !self.is_on_a_crack(&squad);
                if is_there && current.is_none() { None } else { go(March::to(at), IN_PLACE.1, Order::Move) }
            }
        }
    }

    /// It does not turn back from an enemy who is farther in for one who is behind it.
    fn quarry(&self, flag: &FlagView) -> Option<&'a FlagView> {
        let depth = self.depth_of(flag);
        let is_ahead = |foe: &&FlagView| self.depth_of(foe) <= depth;
        let first = self.map.nearest_foe(flag.at());
        first.filter(is_ahead).or_else(|| nearest(self.foes().filter(is_ahead), flag.at())).or(first)
    }

    fn is_near_its_post(&self, squad: AiFlag, task: SiegeTask) -> bool {
        task.entrance().is_some_and(|entrance| squad.footprint.distance_to(entrance.at) < REACH.0)
    }

    /// It stands on a stretch that is being battered.
    fn is_on_a_crack(&self, flag: &FlagView) -> bool {
        let mut near = self.battle.field.walls.stretches_near(flag.at(), flag.radius);
        flag.rise > 0.0
            && near.any(|stretch| {
                self.view.walls().stretches[stretch.id.index()].strength < CRACKED
                    && flag.footprint.distance_to(stretch.block.centre) < 6.0
                    && !self.battle.field.has_fallen(stretch.id)
            })
    }

    /// The nearest that it can come at without going round, and that too many are not at already. A defender is not drawn
    /// out beyond his `line`.
    fn enemy_at_hand(
        &self,
        local: &ArmyAi<'a>,
        squad: AiFlag<'a>,
        reach: f32,
        line: Option<u32>,
    ) -> Option<&'a FlagView> {
        if !squad.role.brawls() || reach == 0.0 {
            return None;
        }
        let grid = self.view.gates().grid_of(&squad);
        let will_do = |foe: &AiFlag| {
            let at = foe.front_for(&squad).centre;
            let is_on_one_wall = squad.rise > 0.0
                && self.battle.field.walkways.rise_at(at) > 0.0
                && self.wards.at(at) == self.wards.at(squad.at());
            let is_near = squad.gap_to(foe) <= if is_on_one_wall { reach.max(REACH.0) } else { reach };
            let is_at_him = |friend: &&AiFlag| {
                friend.id != squad.id && friend.orders.first() == Some(&Order::Attack { target: foe.id })
            };
            let is_behind_a_gate =
                || self.battle.field.colliders.crosses_a_gate(squad.at(), at, self.view.gates().shut);
            let is_inside =
                |line: u32| is_on_one_wall || self.depth_of(foe) < line || squad.gap_to(foe) < REACH.0 / 3.0;
            is_near
                && line.is_none_or(is_inside)
                && !foe.is(StateTag::Airborne)
                && (is_on_one_wall || (grid.is_clear(squad.at(), at) && !is_behind_a_gate()))
                && local.own.iter().filter(is_at_him).count() < MOST_AT_ONE
                && squad.cooldowns.can_hurt(self.battle, &squad, foe)
        };
        nearest(local.foes().filter(will_do).map(|foe| foe.flag), squad.at())
    }
}
