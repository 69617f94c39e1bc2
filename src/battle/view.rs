//! The battle as the crowd, the AI and the screen may see it.

use bevy::prelude::*;

use super::{
    ArmyId, Battle, Cooldowns, Flag, FlagId, Footprint, Health, Order, Orders, Outcome, Roster, Targets, flag::Route,
    tick::Clock,
};
use crate::data::{Attack, Id, Terrain, Unit};

/// The state of the battle after its latest tick or command.
#[derive(Resource, Default)]
pub struct BattleView {
    pub(crate) tick: u64,
    pub(crate) seconds: f64,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) flags: Vec<FlagView>,
}

impl BattleView {
    /// Seconds fought so far.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// `None` while the battle goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every Flag, destroyed ones too, in the scenario's order.
    pub fn flags(&self) -> &[FlagView] {
        &self.flags
    }

    pub(crate) fn flag(&self, id: FlagId) -> &FlagView {
        &self.flags[id.index()]
    }

    pub(crate) fn living_flags(&self) -> impl Iterator<Item = &FlagView> + Clone {
        self.flags.iter().filter(|flag| flag.living() > 0)
    }
}

/// One Flag in a [`BattleView`].
pub struct FlagView {
    pub(crate) id: FlagId,
    pub(crate) army: ArmyId,
    pub(crate) unit: Id<Unit>,
    pub(crate) ground: Id<Terrain>,
    pub(crate) footprint: Footprint,
    pub(crate) health: Health,
    pub(crate) velocity: Vec2,
    pub(crate) activity: Activity,
    /// It has a ranged attack with ammunition left.
    pub(crate) can_shoot: bool,
    /// The ground has squeezed it, so it follows its path like a column.
    pub(crate) narrowed: bool,
    pub(crate) orders: Vec<Order>,
    /// Its route and its trail, each starting nearest to it.
    pub(crate) ahead: Vec<Vec2>,
    pub(crate) behind: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Activity {
    Holding,
    Marching,
    Fighting { foe: FlagId },
    Shooting { target: FlagId, attack: usize },
}

impl Activity {
    /// The attack that a Flag of this unit is making on `victim`, if any.
    pub fn attack_on(self, victim: FlagId, unit: &Unit) -> Option<&Attack> {
        match self {
            Self::Fighting { foe } if foe == victim => unit.attacks.iter().find(|attack| attack.range.is_none()),
            Self::Shooting { target, attack } if target == victim => unit.attacks.get(attack),
            _ => None,
        }
    }
}

impl FlagView {
    /// What commands and events call it.
    pub fn id(&self) -> FlagId {
        self.id
    }

    /// Whose it is.
    pub fn army(&self) -> ArmyId {
        self.army
    }

    /// Its soldiers who are still standing.
    pub fn living(&self) -> u32 {
        self.footprint.soldiers
    }

    /// Its centre, as `(x, z)`.
    pub fn at(&self) -> Vec2 {
        self.footprint.centre
    }
}

pub(super) fn publish_view(
    battle: Res<Battle>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    flags: Query<(&Flag, &Footprint, &Health, &Cooldowns, &Orders, &Targets, &Route)>,
    mut view: ResMut<BattleView>,
) {
    view.tick = clock.tick;
    view.seconds = battle.seconds_at(clock.tick);
    view.outcome = clock.outcome;
    for (flag, &footprint, &health, cooldowns, orders, targets, route) in flags.iter_many(&roster.0) {
        let aim = targets.aims.iter().enumerate().find_map(|(attack, aim)| Some((attack, (*aim)?)));
        let velocity = if clock.outcome.is_some() { Vec2::ZERO } else { route.velocity };
        let activity = match (targets.foe.filter(|_| targets.engaged), aim) {
            _ if clock.outcome.is_some() => Activity::Holding,
            (Some(foe), _) => Activity::Fighting { foe },
            (_, Some((attack, target))) => Activity::Shooting { target, attack },
            _ if velocity != Vec2::ZERO => Activity::Marching,
            _ => Activity::Holding,
        };
        // The lists are reused from tick to tick.
        let (mut queue, mut ahead, mut behind) = view.flags.get_mut(flag.id.index()).map_or_else(
            || (Vec::with_capacity(4), Vec::with_capacity(4), Vec::with_capacity(route.behind.capacity())),
            |old| (std::mem::take(&mut old.orders), std::mem::take(&mut old.ahead), std::mem::take(&mut old.behind)),
        );
        refill(&mut queue, &orders.queue);
        refill(&mut ahead, &route.ahead);
        refill(&mut behind, &route.behind);
        let mut attacks = battle.catalog.units[flag.unit].attacks.iter().zip(&cooldowns.0);
        let fresh = FlagView {
            id: flag.id,
            army: flag.army,
            unit: flag.unit,
            ground: battle.field.terrain_at(footprint.centre),
            footprint,
            health,
            velocity,
            activity,
            can_shoot: attacks.any(|(attack, timer)| attack.range.is_some() && timer.ammo != Some(0)),
            narrowed: footprint.files() < orders.width.min(footprint.soldiers),
            orders: queue,
            ahead,
            behind,
        };
        match view.flags.get_mut(flag.id.index()) {
            Some(old) => *old = fresh,
            None => view.flags.push(fresh),
        }
    }
}

fn refill<T: Copy>(list: &mut Vec<T>, source: &std::collections::VecDeque<T>) {
    list.clear();
    list.extend(source);
}
