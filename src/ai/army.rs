//! A small army, or one part of a large one, for the length of one thought.

use bevy::prelude::*;
use std::sync::Arc;

use super::{AiSkill, Plan, Role, directives::in_force, plan::Posture};
use crate::{
    battle::{ArmyId, ArmyView, Battle, BattleView, Command, CommandQueue, FlagSnapshot, FlagView, Issuer, Order},
    defs::Directive,
    field::{Mobility, NavGrid},
};

/// A march to within this of the same place is not ordered again.
const SAME_PLACE: f32 = 5.0;

#[derive(Clone, Copy, Deref)]
pub(super) struct AiFlag<'a> {
    #[deref]
    pub flag: &'a FlagView,
    pub role: Role,
    /// Of its longest shot, as modified where it stands. Zero when it has nothing to shoot.
    pub range: f32,
}

pub(super) struct ArmyAi<'a> {
    pub battle: &'a Battle,
    pub view: ArmyView<'a>,
    pub army: ArmyId,
    pub skill: AiSkill,
    pub directive: Directive,
    /// Those that will take an order.
    pub own: Vec<AiFlag<'a>>,
    /// Those in sight, routers too.
    pub enemies: Vec<AiFlag<'a>>,
    /// Every Flag that it takes into account, of every side.
    pub around: Vec<&'a FlagView>,
}

impl<'a> ArmyAi<'a> {
    pub fn new(battle: &'a Battle, view: &'a BattleView, army: ArmyId) -> Self {
        let view = view.of_army(army);
        let squads = |flags: Vec<&'a FlagView>| {
            let arms = flags
                .iter()
                .map(|flag| (&battle.catalog.units[flag.unit], flag.cooldowns.armed(battle).map(|(_, attack)| attack)));
            let roles = Role::of_all(battle.rules(), arms);
            let squad = |(&flag, role): (&&'a FlagView, Role)| {
                let range = flag.cooldowns.longest_range(battle, flag);
                AiFlag { flag, role: battle.role_in_story(flag.id, role.with_range(range)), range }
            };
            flags.iter().zip(roles).map(squad).collect()
        };
        let directive = in_force(view.story().plan_of(battle, army, None).0, view);
        let skill = AiSkill::of(battle.difficulty_of(army));
        let obeys = |flag: &&FlagView| flag.army == army && flag.stands() && !view.story().has_ordered(flag.id);
        Self {
            battle,
            view,
            army,
            // Even the rashest keeps to a plan.
            skill: AiSkill { keeps_ranks: skill.keeps_ranks || directive != Directive::Attack, ..skill },
            directive,
            own: squads(view.flags().filter(obeys).collect()),
            enemies: squads(view.flags().filter(|flag| flag.side != view.side).collect()),
            around: view.flags().collect(),
        }
    }

    pub fn think(&self, plan: &mut Plan, queue: &mut CommandQueue) {
        if self.own.is_empty() {
            return;
        }
        self.update_plan(plan);
        let mut orders = Vec::new();
        let mut free = Vec::new();
        for &squad in &self.own {
            let disengages_until = plan.disengaging.entry(squad.id).or_default();
            match self.ward_order(squad).or_else(|| self.priority_order(squad, disengages_until)) {
                Some(order) => orders.push((squad, order)),
                None => free.push(squad),
            }
        }
        let mut idle = Vec::new();
        for squad in self.match_up(&free, plan, &mut orders) {
            match self.goal_order(squad) {
                Some(order) => orders.push((squad, order)),
                None => idle.push(squad),
            }
        }
        let ordered = orders.len();
        match plan.posture {
            Posture::Assault if self.has_no_targets() || self.goal().is_some() => {
                orders.extend(self.search(&idle, &plan.search))
            }
            Posture::Advance if self.has_no_targets() => orders.extend(self.search(&idle, &plan.search)),
            _ => orders.extend(self.take_places(&idle, plan)),
        }
        let is_left = |squad: &&AiFlag| orders[ordered..].iter().all(|(other, _)| other.id != squad.id);
        for squad in idle.iter().filter(|squad| self.has_stale_order(squad)).filter(is_left) {
            queue.send_as(Issuer::Army(self.army), Command::Halt { flag: squad.id });
        }
        let changes = orders.into_iter().filter(|(squad, order)| !is_doing(squad, *order));
        let habits =
            self.own.iter().flat_map(|squad| self.settings(*squad, plan).into_iter().map(|order| (*squad, order)));
        for (squad, order) in changes.chain(habits) {
            queue.send_as(Issuer::Army(self.army), Command::Order { flag: squad.id, order });
        }
    }

    /// For a Flag that has nobody to fight. It may still follow an enemy who has gone out of sight.
    fn has_stale_order(&self, flag: &FlagView) -> bool {
        match flag.orders.first() {
            Some(Order::Attack { target }) => self.goal().is_some() || self.view.flag(*target).is_some(),
            order => matches!(order, Some(Order::Brace { .. } | Order::Cast { .. } | Order::CastAt { .. })),
        }
    }

    /// The enemies in sight who are not routing.
    pub fn foes(&self) -> impl Iterator<Item = AiFlag<'a>> + Clone {
        self.enemies.iter().copied().filter(|enemy| enemy.stands())
    }

    pub fn has_brawlers(&self) -> bool {
        self.own.iter().any(|squad| squad.role.brawls())
    }

    /// Where it could walk with every gate open.
    pub fn open_ground(&self, squad: AiFlag) -> Arc<NavGrid> {
        let field = &self.battle.field;
        if squad.mobility.climbs() { field.open.clone() } else { field.nav_grid(default(), squad.mobility) }
    }

    /// It has a weapon for this enemy, and with the gates open could come near enough to use it.
    pub fn can_get_at(&self, squad: AiFlag, enemy: AiFlag) -> bool {
        let open = self.open_ground(squad);
        let can_cross = squad.mobility != Mobility::WALKING
            && self.view.gates().nav_grid_of(&squad).connects(squad.at(), enemy.at());
        if !can_cross && !open.connects(squad.at(), enemy.at()) {
            let range = self.range_against(&squad, &enemy);
            return range > 0.0
                && enemy.footprint.distance_to(open.nearest_reachable(squad.at(), enemy.at())) <= range + squad.radius;
        }
        match squad.role.shoots() {
            true => {
                self.range_against(&squad, &enemy) > 0.0 || squad.cooldowns.brawls_with(self.battle, &squad, &enemy)
            }
            false => squad.cooldowns.can_hurt(self.battle, &squad, &enemy),
        }
    }

    /// An army with no weapons at all may yet have spells, so to it anyone is.
    fn can_be_attacked(&self, enemy: AiFlag) -> bool {
        self.own.iter().any(|squad| self.can_get_at(*squad, enemy))
            || self.own.iter().all(|squad| squad.role == Role::Support)
    }

    /// Whoever is in sight, it can do nothing to them.
    pub fn has_no_targets(&self) -> bool {
        !self.foes().any(|foe| self.can_be_attacked(foe))
    }

    pub fn is_blind(&self) -> bool {
        self.foes().next().is_none()
    }

    /// The other Flags in sight, of every side, that may lie within `metres` of this one.
    pub fn near(&self, flag: &'a FlagView, metres: f32) -> impl Iterator<Item = &'a FlagSnapshot> + use<'a, '_> {
        let reach = metres + flag.radius;
        let is_near =
            move |other: &&FlagView| other.id != flag.id && other.at().distance(flag.at()) <= reach + other.radius;
        self.around.iter().copied().filter(is_near).map(|other| &**other)
    }

    pub fn foes_within(&self, flag: &'a FlagView, metres: f32) -> impl Iterator<Item = AiFlag<'a>> {
        self.foes().filter(move |enemy| is_within(flag, enemy, metres))
    }
}

pub(super) fn is_within(flag: &FlagView, other: &FlagView, metres: f32) -> bool {
    let at_most = metres + flag.radius + other.radius;
    other.at().distance(flag.at()) <= at_most && flag.gap_to(other) <= metres
}

pub(super) fn centre_of<'a>(squads: impl Iterator<Item = AiFlag<'a>>) -> Option<Vec2> {
    let (sum, count) = squads.fold((Vec2::ZERO, 0.0), |(sum, count), squad| (sum + squad.at(), count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub(super) fn is_doing(flag: &FlagView, order: Order) -> bool {
    match (flag.orders.first(), order) {
        (Some(Order::Move(old)), Order::Move(new)) | (Some(Order::AttackMove(old)), Order::AttackMove(new)) => {
            old.to.distance(new.to) < SAME_PLACE && old.group == new.group
        }
        (old, new) => old == Some(&new),
    }
}
