//! One army's general, for the length of one thought.

use bevy::prelude::*;

use super::{Plan, Role, Skill, plan::Posture};
use crate::battle::{ArmyId, ArmyView, Battle, BattleView, Command, CommandQueue, FlagView, Order, Standing};

/// A march to within this of the same place is not ordered again.
const SAME_PLACE: f32 = 5.0;

#[derive(Clone, Copy, Deref)]
pub(super) struct Piece<'a> {
    #[deref]
    pub flag: &'a FlagView,
    pub role: Role,
    /// Of its longest shot, as modified where it stands. Zero when it has nothing to shoot.
    pub range: f32,
}

pub(super) struct General<'a> {
    pub battle: &'a Battle,
    pub view: ArmyView<'a>,
    pub army: ArmyId,
    pub skill: Skill,
    /// Those that will take an order.
    pub own: Vec<Piece<'a>>,
    /// Those in sight, routers too.
    pub enemies: Vec<Piece<'a>>,
}

impl<'a> General<'a> {
    pub fn new(battle: &'a Battle, view: &'a BattleView, army: ArmyId) -> Self {
        let view = view.of_army(army);
        let pieces = |flags: Vec<&'a FlagView>| {
            let arms = flags
                .iter()
                .map(|flag| (&battle.catalog.units[flag.unit], flag.cooldowns.armed(battle).map(|(_, attack)| attack)));
            let roles = Role::of_all(battle.rules(), arms);
            let piece = |(&flag, role): (&&'a FlagView, Role)| {
                let range = flag.cooldowns.longest_range(battle, flag);
                Piece { flag, role: role.with_range(range), range }
            };
            flags.iter().zip(roles).map(piece).collect()
        };
        Self {
            battle,
            view,
            army,
            skill: Skill::of(battle.difficulty_of(army)),
            own: pieces(view.flags().filter(|flag| flag.army == army && flag.stands()).collect()),
            enemies: pieces(view.flags().filter(|flag| flag.side != view.side).collect()),
        }
    }

    pub fn think(&self, plan: &mut Plan, queue: &mut CommandQueue) {
        if self.own.is_empty() {
            return;
        }
        self.revise(plan);
        let (mut orders, mut free) = (Vec::new(), Vec::new());
        for &piece in &self.own {
            match self.duty(piece, plan) {
                Some(order) => orders.push((piece, order)),
                None => free.push(piece),
            }
        }
        let mut idle = Vec::new();
        for piece in self.match_up(&free, plan, &mut orders) {
            match self.errand(piece) {
                Some(order) => orders.push((piece, order)),
                None => idle.push(piece),
            }
        }
        let ordered = orders.len();
        match plan.posture {
            Posture::Assault if self.has_no_prey() || self.goal().is_some() => {
                orders.extend(self.search(&idle, &plan.search))
            }
            Posture::Advance if self.has_no_prey() => orders.extend(self.search(&idle, &plan.search)),
            _ => orders.extend(self.take_places(&idle, plan)),
        }
        let is_left = |piece: &&Piece| orders[ordered..].iter().all(|(other, _)| other.id != piece.id);
        for piece in idle.iter().filter(|piece| self.has_stale_order(piece)).filter(is_left) {
            queue.send(Command::Halt { flag: piece.id });
        }
        let changes = orders.into_iter().filter(|(piece, order)| !is_doing(piece, *order));
        let habits =
            self.own.iter().flat_map(|piece| self.drill(*piece, plan).into_iter().map(|order| (*piece, order)));
        changes.chain(habits).for_each(|(piece, order)| queue.send(Command::Order { flag: piece.id, order }));
    }

    /// For a Flag that has nobody to fight. It may still follow an enemy who has gone out of sight.
    fn has_stale_order(&self, flag: &FlagView) -> bool {
        match flag.orders.first() {
            Some(Order::Attack { target }) => self.goal().is_some() || self.view.flag(*target).is_some(),
            order => matches!(order, Some(Order::Brace { .. } | Order::Cast { .. })),
        }
    }

    /// The enemies in sight who are not routing.
    pub fn foes(&self) -> impl Iterator<Item = Piece<'a>> + Clone {
        self.enemies.iter().copied().filter(|enemy| enemy.stands())
    }

    pub fn has_brawlers(&self) -> bool {
        self.own.iter().any(|piece| piece.role.brawls())
    }

    /// It has a weapon for this enemy, and with the gates open could come near enough to use it.
    pub fn can_get_at(&self, piece: Piece, enemy: Piece) -> bool {
        let open = &self.battle.field.open;
        if !open.connects(piece.at(), enemy.at()) {
            let range = self.range_against(&piece, &enemy);
            return range > 0.0
                && enemy.footprint.distance_to(open.nearest_reachable(piece.at(), enemy.at())) <= range + piece.radius;
        }
        match piece.role.shoots() {
            true => {
                self.range_against(&piece, &enemy) > 0.0 || piece.cooldowns.brawls_with(self.battle, &piece, &enemy)
            }
            false => piece.cooldowns.can_hurt(self.battle, &piece, &enemy),
        }
    }

    /// An army with no weapons at all may yet have spells, so to it anyone is.
    fn is_prey(&self, enemy: Piece) -> bool {
        self.own.iter().any(|piece| self.can_get_at(*piece, enemy))
            || self.own.iter().all(|piece| piece.role == Role::Support)
    }

    /// Whoever is in sight, it can do nothing to them.
    pub fn has_no_prey(&self) -> bool {
        !self.foes().any(|foe| self.is_prey(foe))
    }

    pub fn is_blind(&self) -> bool {
        self.foes().next().is_none()
    }

    /// The other Flags in sight, of every side, that may lie within `metres` of this one.
    pub fn near(&self, flag: &'a FlagView, metres: f32) -> impl Iterator<Item = &'a Standing> + use<'a> {
        let reach = metres + flag.radius;
        let is_near =
            move |other: &&FlagView| other.id != flag.id && other.at().distance(flag.at()) <= reach + other.radius;
        self.view.flags().filter(is_near).map(|other| &**other)
    }

    pub fn foes_within(&self, flag: &'a FlagView, metres: f32) -> impl Iterator<Item = Piece<'a>> {
        self.foes().filter(move |enemy| is_within(flag, enemy, metres))
    }
}

pub(super) fn is_within(flag: &FlagView, other: &FlagView, metres: f32) -> bool {
    let at_most = metres + flag.radius + other.radius;
    other.at().distance(flag.at()) <= at_most && flag.gap_to(other) <= metres
}

pub(super) fn centre_of<'a>(pieces: impl Iterator<Item = Piece<'a>>) -> Option<Vec2> {
    let (sum, count) = pieces.fold((Vec2::ZERO, 0.0), |(sum, count), piece| (sum + piece.at(), count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn is_doing(flag: &FlagView, order: Order) -> bool {
    match (flag.orders.first(), order) {
        (Some(Order::Move(old)), Order::Move(new)) | (Some(Order::AttackMove(old)), Order::AttackMove(new)) => {
            old.to.distance(new.to) < SAME_PLACE && old.group == new.group
        }
        (old, new) => old == Some(&new),
    }
}
