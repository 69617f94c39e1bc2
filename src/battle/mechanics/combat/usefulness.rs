//! Whether an attack would do its side any good. Flags that choose for themselves and the AI both ask this.

use super::{Strike, area::struck_by_area};
use crate::{
    battle::{Battle, FlagSnapshot, Gates},
    defs::{Attack, Stat, StateTag, Status},
    field::Mobility,
    files::Id,
};

/// By its damage, or else by the status that it gives. One whose damage would heal cannot.
pub(crate) fn can_hurt(battle: &Battle, own: &FlagSnapshot, attack: &Attack, target: &FlagSnapshot) -> bool {
    if attack.is_melee() && target.is(StateTag::Airborne) && own.mobility != Mobility::FLYING {
        return false;
    }
    let best = Strike::between(battle, own, attack, target).best();
    best > 0.0
        || (best == 0.0 && attack.status.is_some_and(|(id, chance)| chance > 0.0 && afflicts(battle, id, target)))
}

/// False if the Flag would shrug the status off, is immune to its damage, or would be healed by that.
pub(in crate::battle) fn afflicts(battle: &Battle, status: Id<Status>, target: &FlagSnapshot) -> bool {
    let status = &battle.catalog.statuses[status];
    let target = target.stats(battle);
    let resistance = if status.harm.damage.flat > 0.0 { target.unit.resistance(status.harm.resisted_as) } else { 1.0 };
    target.stat_against(Stat::StatusDuration, &status.keywords) > 0.0 && (resistance > 0.0 || status.stuns)
}

/// The health that one attack would take from each side.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExpectedDamage {
    pub foes: f64,
    pub friends: f64,
}

impl ExpectedDamage {
    /// `near` has at least the Flags that its area might cover, and not the target.
    pub fn of_attack<'a>(
        (battle, gates): (&'a Battle, &'a Gates),
        own: &'a FlagSnapshot,
        attack: &'a Attack,
        target: &'a FlagSnapshot,
        near: impl Iterator<Item = &'a FlagSnapshot>,
    ) -> Self {
        Self::on(
            battle,
            (own, own.strikers(attack)),
            attack,
            struck_by_area((battle, gates), own, attack, target, near),
        )
    }

    /// It leaves out those whom its side cannot see.
    pub(in crate::battle) fn on<'a>(
        battle: &Battle,
        (own, strikers): (&FlagSnapshot, u32),
        attack: &Attack,
        struck: impl Iterator<Item = &'a FlagSnapshot>,
    ) -> Self {
        /// So that an attack that only gives a status still counts heads.
        const LEAST: f64 = 1e-6;
        let mut toll = Self::default();
        for other in struck.filter(|other| other.is_seen_by(own.side)) {
            let damage = Strike::between(battle, own, attack, other).expected() * f64::from(strikers);
            let damage = if damage == 0.0 && can_hurt(battle, own, attack, other) { LEAST } else { damage };
            *if other.side == own.side { &mut toll.friends } else { &mut toll.foes } += damage.min(other.health.pool);
        }
        toll
    }

    /// It would cost friends more than foes, or heal foes more than it hurts them.
    pub fn backfires(self) -> bool {
        self.friends.max(0.0) > self.foes
    }
}
