//! A Flag that leaves a melee, or brushes past an enemy, is struck as it goes.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::AttackLauncher;
use crate::battle::{
    FlagComponent, FlagId, FlagMut, StepContext,
    mechanics::{movement::Intent, perception::MELEE_REACH},
    random::{Rng, RngPurpose},
};

/// A step that points more nearly at an enemy than this cosine is an advance on it.
const TOWARD: f32 = 0.5;

/// The enemies that have had their free strike, each with the tick on which it may have another.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Provoked(Vec<(FlagId, u64)>);

impl FlagComponent for Provoked {}

pub(in crate::battle) fn give_free_strikes(context: StepContext) {
    let (mut launcher, mut flags, _) = AttackLauncher::of(context);
    let AttackLauncher { battle, clock, flag_index, gates, .. } = launcher;
    let Some(rules) = &battle.rules().free_strikes else { return };
    for own in flag_index.living().filter(|own| own.velocity != Vec2::ZERO) {
        let FlagMut { targets, provoked, .. } = flags.get(own.id);
        let wanted = match own.intent {
            Intent::Withdraw { .. } => continue,
            // Keeping up with its foe is not leaving the others.
            Intent::Close(enemy) if targets.foe == Some(enemy) => continue,
            Intent::Close(enemy) => Some(enemy),
            _ => None,
        };
        provoked.0.retain(|(_, again)| clock.tick < *again);
        let (heading, speed) = own.velocity.normalize_and_length();
        // It was in reach before the step that it has just taken.
        let reach = MELEE_REACH + speed * battle.tick as f32;
        for enemy in flag_index.enemies_near(own, reach).filter(|enemy| enemy.tags.can_strike()) {
            let gap = own.gap(enemy);
            let is_passing = gap.metres <= reach && gap.direction.dot(heading) < TOWARD && wanted != Some(enemy.id);
            let has_struck = flags.get(own.id).provoked.0.iter().any(|(id, _)| *id == enemy.id);
            if !is_passing || has_struck || gates.part(battle, own, enemy) {
                continue;
            }
            let weapon = flags.get(enemy.id).cooldowns.weapon_against(battle, enemy, own);
            if let Some((attack, _)) = weapon {
                let mut rng = Rng::new(battle.seed, enemy.key, clock.tick, RngPurpose::FreeStrike(own.key));
                launcher.strike_freely(enemy, attack, own, &mut rng);
                flags.get(own.id).provoked.0.push((enemy.id, clock.tick + battle.ticks_in(rules.cooldown)));
            }
        }
    }
}
