//! What each order means: when it may be given, where it takes a Flag, and when it is over.

use bevy::prelude::*;

use crate::{
    battle::{
        AttackId, Battle, Flag, FlagId, FlagMut, FlagSnapshot, Footprint, Gates, Order, Scaling, ScalingStage, Strike,
        Structure, Target, flag::Sides, flag_index::FlagIndex, mechanics::movement::Intent,
    },
    defs::{Aim, MAX_SOLDIERS_IN_FLAG, March, StateTag, Wall},
};

use OrderStatus::{Done, Failed, Instant, Ongoing};

/// The Flag that follows an order, and its battle.
pub(in crate::battle) struct OrderContext<'a, 'f> {
    pub battle: &'a Battle,
    pub flag_index: &'a FlagIndex,
    pub gates: &'a Gates,
    pub own: &'a FlagSnapshot,
    pub flag: &'a FlagMut<'f>,
}

/// The Flag that an order names.
#[derive(Clone, Copy)]
pub(super) struct OtherFlag {
    pub flag: Flag,
    pub seen_by: Sides,
}

pub(super) enum OrderStatus {
    Ongoing,
    Done,
    /// With the reason, which the player is told.
    Failed(&'static str),
    /// It takes no time, and `instant.rs` carries it out.
    Instant,
}

/// Matches the orders that take no time.
macro_rules! instant {
    () => {
        Order::Run
            | Order::Walk
            | Order::Stance { .. }
            | Order::Formation { .. }
            | Order::Habit { .. }
            | Order::Gate { .. }
    };
}

impl Order {
    /// The Flag that it names, if any.
    pub(crate) fn other_flag(self) -> Option<FlagId> {
        match self {
            Self::Attack { target } | Self::Cast { target, .. } | Self::Merge { into: target } => Some(target),
            _ => None,
        }
    }

    /// A Command whose order is not valid is ignored. It may be a stranger's, so every number is checked.
    pub(super) fn is_valid(self, battle: &Battle, own: &Flag, other: Option<OtherFlag>) -> bool {
        let is_time = |seconds: Option<f64>| seconds.is_none_or(|seconds| seconds >= 0.0);
        let names_an_enemy = other.is_some_and(|other| other.flag.side != own.side && other.seen_by.has(own.side));
        let other = other.map(|other| other.flag);
        let aim_of = |index: usize| {
            let (_, id) = battle.catalog.units[own.unit].own_abilities().find(|(slot, _)| *slot == index)?;
            Some(&battle.catalog.abilities[id]).filter(|ability| !ability.aura).map(|ability| ability.target)
        };
        match self {
            Self::Move(march) | Self::AttackMove(march) => is_valid_march(march),
            Self::Withdraw { to: at } | Self::Climb { at } | Self::Batter { at } => is_valid_position(at),
            Self::Attack { .. } => names_an_enemy,
            Self::Wait { seconds } => is_time(Some(seconds)),
            Self::Brace { seconds } | Self::Rest { seconds } => is_time(seconds),
            Self::Hide { seconds, within } => {
                is_time(seconds) && within.is_none_or(|metres| (0.0..1e5).contains(&metres))
            }
            Self::Cast { ability, target } => match aim_of(ability) {
                Some(Aim::Enemy) => names_an_enemy,
                Some(Aim::Friend) => other.is_some_and(|other| other.side == own.side),
                Some(Aim::Caster) => target == own.id,
                Some(Aim::Ground) | None => false,
            },
            Self::CastAt { ability, at } => aim_of(ability) == Some(Aim::Ground) && is_valid_position(at),
            Self::Merge { .. } => {
                other.is_some_and(|other| other.id != own.id && other.army == own.army && other.unit == own.unit)
            }
            Self::Breach { gate } | Self::Gate { gate, .. } => gate.index() < battle.battlefield().gates.len(),
            Self::Run | Self::Walk | Self::Stance { .. } | Self::Formation { .. } | Self::Habit { .. } => true,
        }
    }

    /// Whether it could be in the Flag's queue. Whom it names may have hidden or changed since it was given.
    pub(super) fn may_be_held(self, battle: &Battle, own: &Flag) -> bool {
        match self {
            Self::Cast { ability, .. } => ability < battle.catalog.units[own.unit].abilities.len(),
            _ => self.other_flag().is_some() || self.is_valid(battle, own, None),
        }
    }

    /// Asked as each tick begins. An order whose intent is a march also ends when the Flag arrives.
    pub(super) fn status(self, context: &OrderContext) -> OrderStatus {
        let OrderContext { battle, flag_index, gates, own, flag } = *context;
        let done_if = |is_done: bool| if is_done { Done } else { Ongoing };
        let done_after =
            |seconds: Option<f64>| done_if(seconds.is_some_and(|limit| flag.orders.elapsed >= battle.ticks_in(limit)));
        match self {
            Self::Move(_) | Self::AttackMove(_) | Self::Withdraw { .. } => Ongoing,
            Self::Attack { target } => done_if(!flag_index[target].is_alive() && !flag_index[target].is_awaited()),
            Self::Cast { target, .. } if !flag_index[target].is_alive() => Failed("the target is not on the field"),
            Self::Merge { into } if !flag_index[into].stands() => {
                Failed("the other Flag is routing or not on the field")
            }
            Self::Merge { into } if own.is_summoned || flag_index[into].is_summoned => {
                Failed("a summoned Flag cannot merge")
            }
            Self::Breach { .. } | Self::Batter { .. } => context.status_of_battering(self.structure(battle)),
            Self::Climb { at } => {
                let is_up =
                    own.climb.scaling().is_none() && gates.nav_grid_of(own).walkway_at(own.footprint.centre).is_some();
                done_if(is_up && own.footprint.distance_to(at) < Wall::REACH)
            }
            Self::Cast { .. } | Self::CastAt { .. } | Self::Merge { .. } => Ongoing,
            Self::Wait { seconds } => done_after(Some(seconds)),
            Self::Brace { seconds } | Self::Hide { seconds, .. } | Self::Rest { seconds } => done_after(seconds),
            instant!() => Instant,
        }
    }

    /// What it makes the Flag do with its feet in this tick.
    pub(in crate::battle) fn intent(self, context: &OrderContext) -> Intent {
        let OrderContext { battle, flag_index, gates, own, flag } = *context;
        let FlagMut { orders, targets, tags, abilities, .. } = flag;
        let march = |to| Intent::March { to, facing: None };
        let is_unseen = |target: FlagId| !flag_index[target].is_seen_by(own.side) && targets.foe != Some(target);
        let is_foe_moving = || targets.foe.is_some_and(|foe| flag_index[foe].velocity != Vec2::ZERO);
        match self {
            Self::Move(March { to, facing, .. }) => Intent::March { to, facing },
            Self::Withdraw { to } => Intent::Withdraw { to },
            Self::Cast { target, .. } if tags.is(StateTag::Casting) => Intent::Face(target),
            Self::CastAt { at, .. } if tags.is(StateTag::Casting) => Intent::Watch(at),
            // These hold their ground, and are not drawn after a foe who leaves.
            Self::Brace { .. } | Self::Wait { .. } if is_foe_moving() => Intent::Stand,

            // The arms above outrank a melee, and those below wait for it to end.
            _ if let Some(foe) = targets.foe
                && targets.engaged
                && !orders.breaking_off =>
            {
                Intent::Close(foe)
            }

            Self::AttackMove(March { to, facing, .. }) => {
                let shot_at = targets.main_aims(flag.cooldowns).find_map(|(_, aim)| aim.flag());
                targets.quarry.map(Intent::Close).or(shot_at.map(Intent::Face)).unwrap_or(Intent::March { to, facing })
            }
            Self::Attack { target } if !flag_index[target].is_alive() => Intent::Stand,
            Self::Attack { target } | Self::Cast { target, .. } if is_unseen(target) => {
                march(flag_index[target].known_place(own.side))
            }
            Self::Attack { target } if context.is_aiming_at(Target::Flag(target)) || context.is_stuck() => {
                Intent::Face(target)
            }
            Self::Attack { target } => Intent::Close(target),
            Self::Cast { target, .. } if abilities.is_out_of_range => Intent::Approach(target),
            Self::CastAt { at, .. } if abilities.is_out_of_range => march(at),
            Self::Merge { into } => Intent::Approach(into),
            Self::Breach { .. } | Self::Batter { .. } => self.structure(battle).map_or(Intent::Stand, |structure| {
                let at = structure.foot(battle, own.footprint.centre);
                let middle = structure.footprint(battle, gates).centre;
                if context.is_aiming_at(Target::Structure(structure)) { Intent::Watch(middle) } else { march(at) }
            }),
            Self::Climb { .. } => match flag.climb.0 {
                Some(Scaling { stage: ScalingStage::Approaching, station, outward, .. }) => {
                    Intent::March { to: station, facing: Some(Footprint::degrees_of(-outward)) }
                }
                _ => Intent::Stand,
            },
            Self::Cast { .. }
            | Self::CastAt { .. }
            | Self::Wait { .. }
            | Self::Brace { .. }
            | Self::Hide { .. }
            | Self::Rest { .. }
            | instant!() => Intent::Stand,
        }
    }

    /// It is aimed at a Flag, a gate or a wall, and not at a place.
    pub(in crate::battle) fn has_a_target(self) -> bool {
        self.other_flag().is_some() || self.batters()
    }

    /// Whether it fails when the Flag makes no headway for a while.
    pub(super) fn can_stall(self) -> bool {
        match self {
            Self::Move(_) | Self::AttackMove(_) | Self::Withdraw { .. } => true,
            Self::Breach { .. } | Self::Batter { .. } | Self::Climb { .. } => true,
            Self::Attack { .. } | Self::Cast { .. } | Self::CastAt { .. } | Self::Merge { .. } => true,
            Self::Wait { .. } | Self::Brace { .. } | Self::Hide { .. } | Self::Rest { .. } | instant!() => false,
        }
    }

    pub(super) fn is_instant(self) -> bool {
        matches!(self, instant!())
    }

    /// The Flag leaves a melee for it, and shoots only what can be shot on the move.
    pub(super) fn ignores_enemies(self) -> bool {
        matches!(self, Self::Move(_) | Self::Withdraw { .. })
    }

    /// It takes a while to settle into, so giving it again must not begin it again.
    pub(super) fn is_posture(self) -> bool {
        matches!(self, Self::Brace { .. } | Self::Hide { .. } | Self::Rest { .. })
    }
}

impl OrderContext<'_, '_> {
    fn status_of_battering(&self, structure: Option<Structure>) -> OrderStatus {
        let Some(structure) = structure else { return Failed("there is no wall there that can be broken") };
        let mut attacks = self.flag.cooldowns.armed(self.battle);
        let mut can_hurt =
            || attacks.any(|(_, attack)| Strike::on_structure(self.battle, self.own, attack, structure).best() > 0.0);
        match structure {
            Structure::Gate(gate) if self.gates.lets_through(gate, self.own.army) => Done,
            Structure::Gate(_) if !can_hurt() => Failed("it has nothing that can hurt the gate"),
            Structure::Wall(stretch) if self.battle.field.has_fallen(stretch) => Done,
            Structure::Wall(_) if structure.body(self.battle).health == 0.0 => Failed("that wall cannot be broken"),
            Structure::Wall(_) if !can_hurt() => Failed("it has nothing that can hurt the wall"),
            _ => Ongoing,
        }
    }

    fn is_aiming_at(&self, target: Target) -> bool {
        !self.flag.targets.engaged && self.flag.targets.main_aims(self.flag.cooldowns).any(|(_, aim)| aim == target)
    }

    /// It cannot back out of its least range, and has no real weapon to close with.
    fn is_stuck(&self) -> bool {
        self.flag.targets.is_too_near
            && self.flag.cooldowns.weapon(self.battle).is_none_or(|(id, _)| id == AttackId::UNARMED)
    }
}

pub(in crate::battle) fn is_valid_position(to: Vec2) -> bool {
    to.is_finite() && to.abs().max_element() < 1e5
}

pub(in crate::battle) fn is_valid_march(March { to, facing, width, .. }: March) -> bool {
    is_valid_position(to)
        && facing.is_none_or(f32::is_finite)
        && width.is_none_or(|width| width <= MAX_SOLDIERS_IN_FLAG)
}
