//! When a battle ends, and who has won.

use bevy::prelude::*;
use serde::Serialize;

use super::{ArmyId, Battle, Flag, Footprint, damage::Blows, tick::Clock};

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Outcome {
    /// Only this army is left.
    Victory(ArmyId),
    /// No army is left.
    Mutual,
    /// The scenario's time ran out.
    TimeLimit,
}

pub(super) fn judge(
    battle: Res<Battle>,
    blows: Res<Blows>,
    flags: Query<(&Flag, &Footprint)>,
    mut clock: ResMut<Clock>,
) {
    clock.tick += 1;
    let mut armies = flags.iter().filter(|(_, footprint)| footprint.soldiers > 0).map(|(flag, _)| flag.army);
    let first = armies.next();
    if blows.0.is_empty() && armies.all(|army| Some(army) == first) {
        clock.outcome = Some(first.map_or(Outcome::Mutual, Outcome::Victory));
    } else if clock.tick >= battle.ticks_in(battle.scenario().time_limit) {
        clock.outcome = Some(Outcome::TimeLimit);
    }
}
