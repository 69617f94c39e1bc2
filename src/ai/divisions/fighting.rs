//! What each Flag of a division does about the enemies and friends round it.

use std::collections::BTreeMap;

use super::{FlagPlan, MappedArmy, marching::Duty};
use crate::{
    ai::{
        ArmyAi, Plan,
        army::{AiFlag, is_doing, is_within},
        flag_map::{MapCell, nearest},
    },
    battle::{Activity, Command, CommandQueue, DivisionId, FlagId, FlagView, Order, Threads},
    defs::{Role, StateTag},
};

/// A Flag goes for an enemy within so many metres: as it keeps ranks, and once its division is fighting.
const REACH: (f32, f32) = (16.0, 60.0);
/// It weighs only this many of the nearest.
const CANDIDATES: usize = 5;
/// So many Flags go for an enemy's front, one to fight and one to wait. The rest keep their depth.
const MOST_AT_A_FRONT: usize = 2;
/// One that has nobody to go for keeps within so many metres of the enemy, and a leader within so many.
const KEEP_UP: (f32, f32) = (30.0, 42.0);
/// A new target must be this much better than the old one, and one whose side or back is open is this much better.
const LOYALTY: f64 = 1.25;
const EXPOSED: f64 = 1.6;
/// At worse odds than these, horse do not charge an enemy's front.
const PRUDENCE: f64 = 0.9;
/// A Flag below these shares of its stamina or its morale makes way for a fresh friend who waits behind it.
const SPENT: (f64, f64) = (0.12, 0.3);
/// It backs away so many metres, and stays out for so many seconds.
const RELIEF: (f32, f64) = (24.0, 45.0);

/// What a Flag is to do next.
enum FlagChoice {
    Order(Order),
    TakePlace,
    Stand,
    CarryOn,
}

/// The Flags of one cell, and what has been decided for them.
struct CellWork<'a> {
    cell: MapCell,
    flags: Vec<(&'a FlagView, DivisionId, Duty, FlagPlan)>,
    commands: Vec<Command>,
}

impl<'a> MappedArmy<'a> {
    pub(super) fn handle_flags(&self, plan: &mut Plan, queue: &mut CommandQueue, threads: &Threads) {
        let mut cells = BTreeMap::<MapCell, Vec<_>>::new();
        for flag in self.view.flags().filter(|flag| self.obeys(flag) && self.is_turn_of(MapCell::of(flag.at()))) {
            let own = plan.divisions.flags[flag.id.index()];
            let Some(division) = own.division.filter(|id| self.view.division(*id).order.is_some()) else { continue };
            let duty = plan.divisions.by_division.get(&division).map_or(Duty::Free, |plan| plan.duty);
            if duty != Duty::Free {
                cells.entry(MapCell::of(flag.at())).or_default().push((flag, division, duty, own));
            }
        }
        let mut cells: Vec<_> =
            cells.into_iter().map(|(cell, flags)| CellWork { cell, flags, commands: Vec::new() }).collect();
        threads.for_each_chunk(&mut cells, 1, |_, cell| self.handle_cell(&mut cell[0], plan));
        for CellWork { flags, commands, .. } in cells {
            flags.into_iter().for_each(|(flag, .., own)| *plan.divisions.of_flag(flag.id) = own);
            commands.into_iter().for_each(|command| self.send(queue, command));
        }
    }

    fn handle_cell(&self, CellWork { cell, flags, commands }: &mut CellWork<'a>, plan: &Plan) {
        let local = self.around(*cell);
        for &mut (flag, division, duty, ref mut own) in flags {
            let squad = self.ai_flag(flag);
            let order = match self.choose(&local, squad, duty, own, plan) {
                FlagChoice::Order(order) => {
                    own.is_sent = false;
                    Some(order).filter(|order| !is_doing(flag, *order))
                }
                FlagChoice::TakePlace => {
                    if std::mem::replace(&mut own.is_sent, true) {
                        None
                    } else {
                        own.place.map(Order::Move)
                    }
                }
                FlagChoice::Stand if !flag.orders.is_empty() => {
                    commands.push(Command::Halt { flag: flag.id });
                    None
                }
                FlagChoice::Stand | FlagChoice::CarryOn => None,
            };
            // A player's Flags keep the habits and stances that he gave them, and rows leave no room to change formation.

            let settings = if self.is_the_ais(division) { local.settings(squad, plan) } else { Vec::new() };
            let settings = settings.into_iter().filter(|order| !matches!(order, Order::Formation { .. }));
            commands.extend(order.into_iter().chain(settings).map(|order| Command::Order { flag: flag.id, order }));
        }
    }

    fn choose(&self, local: &ArmyAi<'a>, squad: AiFlag<'a>, duty: Duty, own: &mut FlagPlan, plan: &Plan) -> FlagChoice {
        let foe = match squad.activity {
            Activity::Fighting { foe } => self.view.flag(foe).filter(|foe| foe.stands()),
            _ => None,
        };
        let back_away = |foe: &FlagView| Order::Withdraw {
            to: squad.at() - squad.footprint.gap(&foe.footprint).direction * RELIEF.0,
        };
        let is_backing_away = matches!(squad.orders.first(), Some(Order::Withdraw { .. }));
        let is_resting = self.view.seconds() < own.rests_until;
        if duty == Duty::BreakOff {
            return match foe {
                Some(_) if is_backing_away => FlagChoice::CarryOn,
                Some(foe) => FlagChoice::Order(back_away(foe)),
                None => FlagChoice::TakePlace,
            };
        }
        if is_resting && (is_backing_away || foe.is_none()) {
            return FlagChoice::CarryOn;
        }
        if let Some(order) = local.priority_order(squad, &mut own.disengages_until) {
            return FlagChoice::Order(order);
        }
        if let Some(foe) = foe {
            if self.skill.is_expert && !is_resting && self.is_due_relief(local, squad) {
                own.rests_until = self.view.seconds() + RELIEF.1;
                return FlagChoice::Order(back_away(foe));
            }
            return FlagChoice::Order(Order::Attack { target: foe.id });
        }
        let nearest =
            || nearest(local.foes().map(|foe| foe.flag), squad.at()).or_else(|| self.map.nearest_foe(squad.at()));
        let close_with = |foe: &FlagView| {
            FlagChoice::Order(local.breach(squad, foe.at(), false).unwrap_or(Order::Attack { target: foe.id }))
        };
        let is_directed = own.division.is_some_and(|id| plan.divisions.directed.contains_key(&id));
        if !self.skill.keeps_ranks && !is_directed {
            return nearest().map_or(FlagChoice::TakePlace, close_with);
        }
        let reach = if duty == Duty::Fight { REACH.1 } else { REACH.0 };
        // Leaders, and shooters with nothing left to shoot, fight only when there is nobody else to.
        let hangs_back = self.battle.role_of(&squad).rank() != 0 && plan.divisions.general.has_line;
        // One that holds its ground must not be drawn off it, from one enemy to the next.
        let has_strayed = is_directed
            && duty != Duty::Fight
            && own.place.is_some_and(|place| place.to.distance(squad.at()) > REACH.0);
        if squad.role.brawls()
            && !hangs_back
            && !has_strayed
            && let Some(enemy) = self.choose_enemy(local, squad, reach, own.target, plan)
        {
            own.target = Some(enemy.id);
            return FlagChoice::Order(local.go_for(squad, enemy));
        }
        if duty != Duty::Fight {
            return FlagChoice::TakePlace;
        }
        let near_enough = match squad.role {
            Role::Shooter | Role::Raider if matches!(squad.activity, Activity::Shooting { .. } | Activity::Evading) => {
                f32::MAX
            }
            Role::Shooter | Role::Raider => KEEP_UP.0.min(0.8 * squad.range),
            Role::Support => f32::MAX,
            _ if hangs_back => KEEP_UP.1,
            _ => KEEP_UP.0,
        };
        own.is_sent = false;
        let is_far =
            |foe: &&FlagView| squad.gap_to(foe) > near_enough || local.breach(squad, foe.at(), false).is_some();
        if near_enough == f32::MAX {
            FlagChoice::Stand
        } else {
            nearest().filter(is_far).map_or(FlagChoice::Stand, close_with)
        }
    }

    fn is_due_relief(&self, local: &ArmyAi<'a>, squad: AiFlag<'a>) -> bool {
        let is_spent = |flag: &FlagView, times: f64| {
            flag.stamina < SPENT.0 * times
                || flag.morale.value < SPENT.1 * times * self.battle.catalog.units[flag.unit].morale
        };
        let is_ready = |friend: &AiFlag| {
            friend.crowding.waits_behind == 1
                && friend.role == Role::Line
                && !is_spent(friend, 2.0)
                && is_within(&squad, friend, 3.0)
        };
        squad.role == Role::Line && is_spent(&squad, 1.0) && local.own.iter().any(is_ready)
    }

    fn choose_enemy(
        &self,
        local: &ArmyAi<'a>,
        squad: AiFlag<'a>,
        reach: f32,
        last: Option<FlagId>,
        plan: &Plan,
    ) -> Option<AiFlag<'a>> {
        let distance = |a: &FlagView, b: &FlagView| a.at().distance(b.at());
        let mut near: Vec<_> =
            local.foes().filter(|foe| distance(&squad, foe) < reach + squad.radius + foe.radius).collect();
        near.sort_by(|a, b| distance(&squad, a).total_cmp(&distance(&squad, b)));
        let worth = |enemy: AiFlag<'a>| {
            let side = enemy.footprint.side_toward(squad.at());
            let is_front = side.dot(enemy.facing()) > 0.5;
            let is_before_it = |friend: &&AiFlag| {
                friend.orders.first() == Some(&Order::Attack { target: enemy.id })
                    && friend.id != squad.id
                    && distance(friend, &enemy) < distance(&squad, &enemy)
                    && enemy.footprint.side_toward(friend.at()) == side
            };
            let rivals = local.own.iter().filter(is_before_it).count();
            if rivals >= if is_front { MOST_AT_A_FRONT } else { 1 }
                || !is_within(&squad, &enemy, reach)
                || !local.can_get_at(squad, enemy)
            {
                return None;
            }
            let mut worth = local.prize(&enemy) / f64::from(distance(&squad, &enemy) + 5.0) / (1.0 + rivals as f64);
            if squad.role == Role::Horse && self.skill.knows_tactics {
                let odds = local.odds(&squad, &enemy);
                let is_hard =
                    is_front && enemy.role == Role::Line && odds < PRUDENCE && plan.divisions.general.has_line;
                worth *= if is_hard { 0.0 } else { odds.min(3.0).sqrt() };
            }
            if self.skill.knows_tactics && !is_front && enemy.is(StateTag::Engaged) {
                worth *= EXPOSED;
            }
            if last == Some(enemy.id) {
                worth *= LOYALTY;
            }
            (worth > 0.0).then_some((worth, enemy))
        };
        near.into_iter().take(CANDIDATES).filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, enemy)| enemy)
    }
}
